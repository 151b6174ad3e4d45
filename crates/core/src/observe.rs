//! Brings the history up to date with what other programs did to `skills/`.

use std::collections::HashMap;
use std::path::PathBuf;

use crate::activity::{Action, Event};
use crate::bundle::Bundle;
use crate::error::{Error, Result};
use crate::history::{History, VersionInfo};
use crate::id::{Revision, SkillId};
use crate::lifecycle::Approval;
use crate::location::{Listing, Location};
use crate::outside::Outside;
use crate::shelf::Shelf;
use crate::storage::files::visible_names;
use crate::workspace::{Workspace, Writer};

/// In a history whose skill was seen to be gone, so that a stranger of the same id does not inherit it.
const MISSING_MARK: &str = "missing";

/// A skill as it is on disk, whose history ends in this very state.
pub(crate) struct Live {
    pub location: Location,
    pub bundle: Bundle,
    /// Its SKILL.md, against which a save checks that no editor got there first.
    pub bytes: Vec<u8>,
    pub revision: Revision,
    pub history: History,
}

impl Live {
    /// Reads a skill without bringing its history up to date.
    pub fn read(location: Location, history: PathBuf) -> Result<Self> {
        let (bundle, bytes) = Bundle::read(&location)?;
        Ok(Self {
            revision: bundle.revision(),
            history: History::read(history)?,
            location,
            bundle,
            bytes,
        })
    }

    pub fn id(&self) -> &SkillId {
        &self.location.id
    }

    /// The label of the current state.
    pub fn label(&self) -> String {
        self.history.head().map_or_else(
            || self.bundle.document.version().to_string(),
            |head| head.info.version.clone(),
        )
    }

    /// The skill as it was at `label`.
    pub fn past(&self, label: &str) -> Result<Bundle> {
        self.history.load(self.history.find(label)?, self.id().as_str(), &self.bundle.files)
    }

    /// Whether the history ends in this state. It knows the switch too, for a skill that vanishes.
    pub fn is_recorded(&self) -> bool {
        let enabled = self.bundle.document.lifecycle().enabled;
        self.is_latest_revision() && self.history.head().is_some_and(|head| head.enabled == enabled)
    }

    fn is_latest_revision(&self) -> bool {
        self.history.head().is_some_and(|head| head.revision.as_ref() == Some(&self.revision))
    }
}

/// The ids of skills that are gone from disk, by their last revision.
pub(crate) type Vanished = HashMap<Revision, SkillId>;

impl Workspace {
    /// Records what other programs did to these skills, their bundled files included.
    pub fn notice(&self, ids: &[SkillId]) -> Result<()> {
        let listing = Listing::read_some(&self.skills_dir(), ids)?;
        let is_news = |location: &&Location| {
            Live::read((*location).clone(), self.history_dir(&location.id))
                .is_ok_and(|live| !live.is_recorded())
        };
        let changed: Vec<&Location> =
            ids.iter().filter_map(|id| listing.skill(id.as_str())).filter(is_news).collect();
        if changed.is_empty() {
            // A skill may have vanished, or become unreadable.
            self.refresh_after(&[]);
            return Ok(());
        }
        self.write(|writer| {
            for location in changed {
                // What cannot be read is the catalog's to report.
                let _ = writer.attempt(|writer| writer.record(location.clone()));
            }
            Ok(())
        })
    }

    /// As [`Self::notice`], for every skill.
    pub fn notice_all(&self) -> Result<()> {
        self.notice(&Listing::read(&self.skills_dir())?.ids().cloned().collect::<Vec<_>>())
    }

    /// A skill by its id or, failing that, its display name.
    pub(crate) fn locate(&self, name: &str) -> Result<Location> {
        match Listing::read_some(&self.skills_dir(), &[name])?.skill(name) {
            Some(location) => Ok(location.clone()),
            None => self.locate_in(&Listing::read(&self.skills_dir())?, name),
        }
    }

    /// As [`Self::locate`], for one of many.
    pub(crate) fn locate_in(&self, listing: &Listing, name: &str) -> Result<Location> {
        if let Some(location) = listing.skill(name) {
            return Ok(location.clone());
        }
        let ids = self.ids_named(name)?;
        match ids.as_slice() {
            [id] => listing.skill(id.as_str()).cloned(),
            [] => None,
            [first, second, ..] => {
                return Err(Error::Invalid(format!(
                    "Several skills are named '{name}': give an id, such as '{first}' or '{second}'"
                )));
            }
        }
        .ok_or_else(|| self.no_skill(name))
    }

    /// The error for a name that is no skill, which says where something of that id is instead.
    fn no_skill(&self, name: &str) -> Error {
        let is_on = |shelf| matches!(self.find_slot(shelf, name), Ok(Some(_)));
        let elsewhere = if is_on(Shelf::Archive) {
            ": it is in the archive"
        } else if matches!(self.find_proposal(name), Ok(Some(_))) {
            ": it is a draft that awaits approval"
        } else if is_on(Shelf::Rejected) {
            ": it was rejected"
        } else {
            ""
        };
        Error::NotFound(format!("There is no skill '{name}' in this workspace{elsewhere}"))
    }

    /// Reads a skill to show it, taking the lock only when there is an outside edit to record.
    pub(crate) fn live(&self, name: &str) -> Result<Live> {
        let location = self.locate(name)?;
        let live = Live::read(location.clone(), self.history_dir(&location.id))?;
        if live.is_recorded() {
            return Ok(live);
        }
        // A library that cannot be written can still be read.
        Ok(self.write(|writer| writer.observe(name)).unwrap_or(live))
    }

    /// The skill, if [`Writer::record`] would have nothing to stage for it.
    pub(crate) fn recorded(&self, location: Location) -> Option<Live> {
        let folder = self.history_dir(&location.id);
        let may_be = folder.is_dir() && !folder.join(MISSING_MARK).exists();
        may_be.then(|| Live::read(location, folder).ok())?.filter(Live::is_recorded)
    }

    /// The ids that have a history but no skill.
    pub(crate) fn vanished_ids(&self, listing: &Listing) -> Result<Vec<SkillId>> {
        let names = visible_names(&self.history_root())?.into_iter();
        Ok(names
            .filter(|name| listing.skill(name).is_none())
            .filter_map(|name| name.parse().ok())
            .collect())
    }
}

impl Writer<'_> {
    pub fn locate(&mut self, name: &str) -> Result<Location> {
        let workspace = self.workspace;
        if self.is_first_look() {
            return workspace.locate(name);
        }
        workspace.locate_in(self.listing()?, name)
    }

    /// Re-reads a skill, first committing the record of any outside edit.
    pub fn observe(&mut self, name: &str) -> Result<Live> {
        let location = self.locate(name)?;
        let (live, was_news) = self.record(location.clone())?;
        if !was_news {
            return Ok(live);
        }
        self.transaction.commit()?;
        let live = Live::read(location, self.workspace.history_dir(live.id()))?;
        if !live.is_recorded() {
            return Err(Error::Conflict(format!(
                "'{name}' is being changed by another program. Try again"
            )));
        }
        Ok(live)
    }

    /// Stages the record of a skill's state on disk, and says whether there was anything to stage.
    pub fn record(&mut self, location: Location) -> Result<(Live, bool)> {
        let folder = self.workspace.history_dir(&location.id);
        let mut live = Live::read(location, folder.clone())?;
        let mark = folder.join(MISSING_MARK);
        let was_missing = mark.exists();
        if was_missing {
            self.transaction.remove(&mark)?;
            if !is_same_skill(&live) {
                self.retire(live.id())?;
                live.history = History::empty(folder);
            }
        }
        if live.is_recorded() {
            return Ok((live, was_missing));
        }
        self.outdated.push(live.id().clone());
        if live.is_latest_revision() {
            live.history.restamp(&mut self.transaction, &live.bundle)?;
            let is_on = live.bundle.document.lifecycle().enabled;
            self.transaction.log(
                self.outside_event(if is_on { Action::Enabled } else { Action::Disabled }, &live),
            );
        } else if live.history.head().is_some() {
            self.record_outside_edit(&mut live)?;
        } else if let Some(before) = self.renamed_from(&live.revision)? {
            self.transaction.remove(&self.workspace.history_dir(&before).join(MISSING_MARK))?;
            self.move_records(&before, live.id())?;
            self.transaction.log(self.outside_event(Action::Renamed, &live).with_detail(before));
        } else {
            self.record_first_sight(&mut live)?;
        }
        Ok((live, true))
    }

    /// Marks the histories of skills that are gone.
    pub fn mark_vanished(&mut self) -> Result<()> {
        let workspace = self.workspace;
        for id in workspace.vanished_ids(self.listing()?)? {
            let mark = workspace.history_dir(&id).join(MISSING_MARK);
            if !mark.exists() && workspace.history_dir(&id).is_dir() {
                self.transaction.create(&mark, b"")?;
            }
        }
        Ok(())
    }

    fn record_first_sight(&mut self, live: &mut Live) -> Result<()> {
        self.record_state(live, Action::Found)?;
        if !self.is_first_load {
            self.flag_outside(live.id(), Outside::New, "")?;
        }
        let mut migrated = live.bundle.document.clone();
        if migrated.needs_version()
            && !live.location.is_linked()
            && migrated.set_version(&migrated.version()).is_ok()
        {
            self.transaction.try_replace(
                &live.location.document_path(),
                &live.bytes,
                migrated.text().as_bytes(),
            )?;
        }
        Ok(())
    }

    fn record_outside_edit(&mut self, live: &mut Live) -> Result<()> {
        // With the last record damaged there is no telling that anything changed.
        if live.history.head().is_some_and(|head| head.info.damage.is_some()) {
            return self.record_state(live, Action::Found);
        }
        let before = live.label();
        match self.workspace.outside_base(live.id()) {
            None => self.flag_outside(live.id(), Outside::Edited, &before)?,
            Some((Outside::Edited, base))
                if live
                    .history
                    .find(&base)
                    .is_ok_and(|base| base.revision.as_ref() == Some(&live.revision)) =>
            {
                self.clear_outside(live.id())?;
            }
            Some(_) => {}
        }
        self.record_state(live, Action::ChangedOutside)
    }

    fn record_state(&mut self, live: &mut Live, action: Action) -> Result<()> {
        let previous = live.history.head().map(|head| head.info.version.clone());
        let document = &live.bundle.document;
        let reviewed = document.lifecycle().approval == Approval::Approved;
        live.history.take_in(&mut self.transaction, document, reviewed)?;
        let event = Event {
            previous,
            version: Some(live.history.unused_label(&document.version())),
            ..self.outside_event(action, live)
        };
        live.history.record(
            &mut self.transaction,
            &live.bundle,
            &live.bytes,
            VersionInfo::of(&event, reviewed),
        )?;
        self.transaction.log(event);
        Ok(())
    }

    fn outside_event(&self, action: Action, live: &Live) -> Event {
        let by = if self.is_first_load { "user" } else { "outside" };
        Event { by: by.to_owned(), ..self.workspace.event(action, live.id()) }
    }

    /// The vanished skill that had exactly this content.
    fn renamed_from(&mut self, revision: &Revision) -> Result<Option<SkillId>> {
        if self.vanished.is_none() {
            let workspace = self.workspace;
            let last_revision = |id: SkillId| {
                Some((
                    History::read(workspace.history_dir(&id)).ok()?.head()?.revision.clone()?,
                    id,
                ))
            };
            self.vanished = Some(
                workspace
                    .vanished_ids(self.listing()?)?
                    .into_iter()
                    .filter_map(last_revision)
                    .collect(),
            );
        }
        Ok(self.vanished.as_mut().and_then(|vanished| vanished.remove(revision)))
    }
}

impl VersionInfo {
    /// The history's account of the event that made a version.
    pub(crate) fn of(event: &Event, reviewed: bool) -> Self {
        let version = event.version.clone().unwrap_or_default();
        Self {
            version,
            at: event.at,
            by: event.by.clone(),
            action: event.action,
            reviewed,
            damage: None,
        }
    }
}

/// Whether a file that appeared is the skill that vanished, as after a git checkout.
fn is_same_skill(live: &Live) -> bool {
    let resembles = |before: Bundle| {
        let (old, new) = (&before.document, &live.bundle.document);
        let created = old.lifecycle().created_at;
        old.body() == new.body()
            || (old.description() == new.description() && old.name() == new.name())
            || (created.is_some() && created == new.lifecycle().created_at)
    };
    live.history.with_revision(&live.revision).is_some()
        || live.past(&live.label()).map_or(true, resembles)
}

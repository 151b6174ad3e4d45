//! Making and changing skills. When an agent asks, each of these files a proposal instead.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::activity::Action;
use crate::bundle::{Bundle, Files};
use crate::change::{Change, Outcome, required};
use crate::document::Document;
use crate::error::{Error, Result};
use crate::history::Bump;
use crate::id::SkillId;
use crate::library::Actor;
use crate::lifecycle::Lifecycle;
use crate::location::Listing;
use crate::observe::Live;
use crate::proposal::ProposedAction;
use crate::storage::files::is_taken;
use crate::workspace::{Bulk, Workspace, Writer};

/// The three fields of a new skill.
#[derive(Clone, Debug, Default, Serialize, Deserialize, TS)]
#[ts(export)]
pub struct NewSkill {
    /// The display name, from which the id is made.
    pub name: String,
    /// The "Use when …" line.
    pub description: String,
    /// The procedure.
    pub body: String,
}

/// What is wrong with a new skill, field by field.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(export)]
pub struct NewSkillCheck {
    /// The id that it would get.
    pub id: Option<SkillId>,
    /// Why the name will not do.
    pub name: Option<String>,
    /// Why the description will not do.
    pub description: Option<String>,
    /// Why the procedure will not do.
    pub body: Option<String>,
    /// Advice that does not stop it from being saved.
    pub hints: Vec<String>,
}

impl Workspace {
    /// Checks a new skill without saving it.
    pub fn check_new(&self, new: &NewSkill) -> Result<NewSkillCheck> {
        let listing = Listing::read(&self.skills_dir())?;
        let id = required("name", &new.name)
            .and_then(SkillId::from_name)
            .and_then(|id| self.unclaimed(&listing, id));
        let described = required("description", &new.description)
            .and_then(|text| Ok(Document::new("name", text, "")?));
        let written = required("procedure", &new.body)
            .and_then(|body| Ok(Document::new("name", "text", body)?));
        let mut hints = described.as_ref().map(Document::warnings).unwrap_or_default();
        if described.is_ok()
            && new.description.is_ascii()
            && new.description.split_whitespace().count() < 5
        {
            hints.push("Skills are matched on the \"Use when\" line: add the words that you would really ask with".into());
        }
        Ok(NewSkillCheck {
            name: id.as_ref().err().map(Error::to_string),
            description: described.err().map(|error| error.to_string()),
            body: written.err().map(|error| error.to_string()),
            id: id.ok(),
            hints,
        })
    }

    /// Makes a skill at version 1.0.0.
    pub fn create(&self, new: &NewSkill) -> Result<Outcome> {
        self.write(|writer| writer.create(new))
    }

    /// Changes a skill, making a new version unless nothing differs.
    pub fn edit(&self, id: &str, change: &Change) -> Result<Outcome> {
        self.write(|writer| writer.edit(id, change))
    }

    /// Edits the skill or open proposal that `name` stands for, or else makes a skill of that name.
    pub fn create_or_edit(&self, name: &str, change: &Change) -> Result<Outcome> {
        self.write(|writer| {
            let slug = SkillId::from_name(name)?;
            for known in [name, slug.as_str()] {
                if self.find_proposal(known)?.is_some()
                    || !matches!(writer.locate(known), Err(Error::NotFound(_)))
                {
                    return writer.edit(known, change);
                }
            }
            let (description, body) = (
                change.description.clone().unwrap_or_default(),
                change.body.clone().unwrap_or_default(),
            );
            writer.create(&NewSkill { name: name.to_owned(), description, body })
        })
    }

    /// Brings back an earlier version, by default the one before, as a new version.
    pub fn rollback(&self, id: &str, version: Option<&str>) -> Result<Outcome> {
        self.write(|writer| {
            let mut live = match writer.observe(id) {
                Err(fault @ Error::Unreadable { .. }) if *self.actor() == Actor::Person => {
                    return writer.roll_back_faulty(id, version, fault);
                }
                other => other?,
            };
            let entries = &live.history.entries;
            let target = match version {
                Some(label) => live.history.find(label)?,
                None => entries.iter().nth_back(1).ok_or_else(|| {
                    Error::NotFound(format!("No rollback snapshot for skill '{}'", live.id()))
                })?,
            };
            let (label, reviewed) = (target.info.version.clone(), target.info.reviewed);
            if label == live.label() {
                return Err(Error::Invalid(format!(
                    "{label} is the current version of '{}'",
                    live.id()
                )));
            }
            let mut past = live.past(&label)?;
            if matches!(self.actor(), Actor::Agent(_)) {
                past.document.set_lifecycle(live.bundle.document.lifecycle())?;
                return writer.propose_whole(&live, ProposedAction::Rollback, past, Some(label));
            }
            let note = (!reviewed)
                .then(|| format!("Version {label} was never reviewed here: read it through"));
            let event = self.event(Action::RolledBack, live.id()).with_detail(label);
            writer.clear_outside(live.id())?;
            Ok(Outcome { note, ..writer.save(&mut live, past, Bump::Patch, event)? })
        })
    }

    /// Switches skills on or off.
    pub fn set_enabled(&self, ids: &[impl AsRef<str>], enabled: bool) -> Result<Bulk<SkillId>> {
        self.library().require_person("enable or disable skills")?;
        self.write_each(ids, |writer, id| {
            let mut live = writer.observe(id.as_ref())?;
            if live.bundle.document.lifecycle().enabled != enabled {
                writer.restamp(&mut live, |lifecycle| lifecycle.enabled = enabled)?;
                writer.log(if enabled { Action::Enabled } else { Action::Disabled }, live.id());
            }
            Ok(live.location.id)
        })
    }

    /// Gives a skill another id. Its history and any proposal follow.
    pub fn rename(&self, id: &str, new_id: &SkillId) -> Result<Outcome> {
        self.library().require_person("rename a skill")?;
        let outcome = self.write(|writer| {
            let Live { location, bundle, .. } = writer.observe(id)?;
            let target = if location.id.folded() == new_id.folded() {
                crate::location::Location::within(
                    &self.skills_dir(),
                    new_id.clone(),
                    location.is_single_file,
                )
            } else {
                self.unclaimed(writer.listing()?, new_id.clone())?;
                writer.claim(new_id, location.is_single_file)?
            };
            let changed = location.id != *new_id;
            if changed {
                writer.transaction.rename(&location.root, &target.root);
                writer.move_records(&location.id, new_id)?;
                writer
                    .transaction
                    .log(self.event(Action::Renamed, new_id).with_detail(&location.id));
            }
            Ok(Outcome { changed, ..Outcome::new(new_id, Some(&bundle), target.document_path()) })
        })?;
        self.top_up_builtins()?;
        Ok(outcome)
    }

    /// Copies skills to another workspace, without their usage or history. A taken id gets a number.
    pub fn copy_to(&self, ids: &[impl AsRef<str>], target: &Workspace) -> Result<Bulk<Outcome>> {
        self.library().require_person("copy skills between workspaces")?;
        if target.place() == self.place() {
            return Err(Error::Invalid("Choose another workspace to copy to".into()));
        }
        let listing = Listing::read(&self.skills_dir())?;
        target.write_each(ids, |writer, id| {
            let location = self.locate_in(&listing, id.as_ref())?;
            let (mut bundle, _) = Bundle::read(&location)?;
            if let Some(there) = writer.listing()?.skill(location.id.as_str())
                && Bundle::read(there).is_ok_and(|(twin, _)| twin.revision() == bundle.revision())
            {
                return Ok(Outcome {
                    changed: false,
                    ..Outcome::new(&there.id, Some(&bundle), there.document_path())
                });
            }
            bundle.document.set_trailer(Vec::new());
            let unused = Lifecycle {
                created_at: Some(writer.now),
                use_count: 0,
                last_used: None,
                patch_count: 0,
                ..bundle.document.lifecycle().clone()
            };
            let id = writer.free_id(&location.id)?;
            writer.add(
                bundle,
                &unused,
                target.event(Action::Created, &id).with_detail("copied from another workspace"),
            )
        })
    }

    /// `id`, unless a skill or a proposal has it.
    pub(crate) fn unclaimed(&self, listing: &Listing, id: SkillId) -> Result<SkillId> {
        if let Some(location) = listing.skill(id.as_str()) {
            Err(Error::Conflict(format!(
                "A skill '{}' already exists: edit or patch it, or choose another name",
                location.id
            )))
        } else if is_taken(&self.proposal_dir(&id)) {
            Err(Error::Conflict(format!(
                "A proposal '{id}' already awaits approval: edit or patch it, or choose another name"
            )))
        } else {
            Ok(id)
        }
    }
}

impl Writer<'_> {
    fn create(&mut self, new: &NewSkill) -> Result<Outcome> {
        let workspace = self.workspace;
        let name = required("name", &new.name)?.trim();
        let id = workspace.unclaimed(self.listing()?, SkillId::from_name(name)?)?;
        // An agent may send a whole SKILL.md as the body, with the description in it.
        let blank =
            Bundle::new(Document::parse(b"---\nversion: 1.0.0\n---\n", name)?, Files::new());
        let start = if new.description.trim().is_empty() {
            blank
        } else {
            Bundle::new(Document::new(name, &new.description, "")?, Files::new())
        };
        let description = Some(new.description.clone()).filter(|text| !text.trim().is_empty());
        let change = Change { description, body: Some(new.body.clone()), ..Change::default() };
        let bundle = change.applied_to(&start, workspace.actor())?;
        if bundle.document.value("description").is_none() {
            return Err(Error::Invalid(
                "A new skill needs a description: one line that starts \"Use when …\"".into(),
            ));
        }
        required("procedure", bundle.document.body())?;
        match workspace.actor() {
            Actor::Agent(_) => self.propose_new(&id, bundle),
            Actor::Person => {
                let lifecycle = Lifecycle { created_at: Some(self.now), ..Lifecycle::default() };
                self.add(bundle, &lifecycle, workspace.event(Action::Created, &id))
            }
        }
    }

    fn edit(&mut self, id: &str, change: &Change) -> Result<Outcome> {
        let workspace = self.workspace;
        if matches!(workspace.actor(), Actor::Agent(_)) {
            return self.propose_change(id, change);
        }
        let mut live = self.observe(id)?;
        change.check_expected(live.id(), &live.revision)?;
        let bundle = change.applied_to(&live.bundle, &Actor::Person)?;
        let event = workspace.event(Action::Edited, live.id());
        let outcome = self.save(&mut live, bundle, change.bump, event)?;
        if outcome.changed {
            self.clear_outside(live.id())?;
        }
        Ok(outcome)
    }

    /// Stages the move of all that is kept under a skill's id outside `skills/`.
    pub fn move_records(&mut self, from: &SkillId, to: &SkillId) -> Result<()> {
        let workspace = self.workspace;
        // A history folder that an undone change left empty gives way.
        let _ = std::fs::remove_dir(workspace.history_dir(to));
        self.transaction.rename(&workspace.history_dir(from), &workspace.history_dir(to));
        if workspace.proposal_dir(from).exists() && !workspace.proposal_dir(to).exists() {
            self.transaction.rename(&workspace.proposal_dir(from), &workspace.proposal_dir(to));
        }
        self.move_outside_flag(from, to);
        Ok(())
    }
}

//! The gate: the one type for a skill that may reach an agent, and what counts as using it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::Serialize;

use super::audience::Audience;
use super::placeholders::{self, Folders};
use super::stand_in::StandIn;
use crate::base::error::{Error, Result};
use crate::catalog::scan::{self, Card, Scan};
use crate::catalog::soundness;
use crate::catalog::{hold, lookup, recording, versions};
use crate::disk::log;
use crate::skill::bundle::Bundle;
use crate::skill::document::Document;
use crate::skill::id::{Revision, SkillId};
use crate::skill::leftovers;
use crate::skill::lifecycle::Approval;
use crate::skill::location::Location;
use crate::store::activity::Action;
use crate::store::listing::Listing;
use crate::store::workspace::WorkspaceDir;

/// A skill that is enabled and approved. Nothing else is ranked, injected, invoked or published.
#[derive(Clone, Debug)]
pub struct Usable {
    location: Location,
    card: Card,
    /// The workspace's `history/`, by which the gate is checked again.
    histories: Arc<Path>,
    /// It has one while outside changes are held.
    stand_in: Option<Box<StandIn>>,
}

/// What an agent gets when it uses a skill.
#[derive(Clone, Debug, Serialize)]
pub struct Invocation {
    /// The skill's id.
    pub skill: SkillId,
    /// Its version.
    pub version: String,
    /// The procedure with its arguments filled in, or the bundled file that was asked for.
    pub body: String,
    /// The folder of its bundled files.
    pub folder: Option<PathBuf>,
    /// The paths of its bundled files.
    pub files: Vec<String>,
}

impl Usable {
    fn admit(location: &Location, document: &Document) -> Result<Card> {
        Self::admit_card(location, Card::of(document, None))
    }

    fn admit_card(location: &Location, card: Card) -> Result<Card> {
        match refusal(&card) {
            Some(cause) => {
                Err(Error::Refused(format!("The skill '{}' cannot be used: {cause}", location.id)))
            }
            None => Ok(card),
        }
    }

    /// Its id.
    pub fn id(&self) -> &SkillId {
        &self.location.id
    }

    /// Its display name.
    pub fn name(&self) -> &str {
        &self.card.name
    }

    /// When to use it.
    pub fn description(&self) -> &str {
        &self.card.description
    }

    /// Its version.
    pub fn version(&self) -> &str {
        &self.card.version
    }

    /// Whether it is to be used only when named (`disable-model-invocation`).
    pub fn manual_only(&self) -> bool {
        self.card.manual_only
    }

    pub(crate) fn use_count(&self) -> u64 {
        self.card.use_count
    }

    /// A hash of its SKILL.md without usage, which leaves the bundled files out.
    pub(crate) fn revision(&self) -> &Revision {
        &self.card.text_revision
    }

    /// Its folder or its single file.
    pub(crate) fn root(&self) -> &Path {
        &self.served().root
    }

    /// Its folder; a single-file skill has none.
    pub(crate) fn folder(&self) -> Option<&Path> {
        (!self.served().is_single_file).then(|| self.root())
    }

    /// As [`Self::folder`], for a glance at many skills. It may hold changes that wait.
    pub(crate) fn listed_folder(&self) -> Option<&Path> {
        (!self.location.is_single_file).then_some(&self.location.root)
    }

    pub(crate) fn card(&self) -> &Card {
        &self.card
    }

    /// Its SKILL.md, or its single file.
    pub(crate) fn file(&self) -> PathBuf {
        self.served().document_path()
    }

    /// The procedure of its `document` with the placeholders filled in, for an agent in `project`.
    pub(crate) fn filled(
        &self,
        document: &Document,
        project: Option<&Path>,
        arguments: Option<&str>,
    ) -> String {
        let file = self.file();
        let folder = self.folder().or(file.parent()).unwrap_or(&file);
        placeholders::filled(document, Folders::of(document, folder, project), arguments)
    }

    /// Where the files are that an agent may be pointed to.
    fn served(&self) -> &Location {
        self.stand_in.as_ref().map_or(&self.location, |it| it.served(&self.location))
    }

    /// Refuses while its own files hold a change that waits.
    pub(crate) fn require_as_approved(&self, workspace: &WorkspaceDir) -> Result<()> {
        self.stand_in.iter().try_for_each(|_| {
            hold::require_settled(workspace, self.id(), &Bundle::read(&self.location)?.0)
        })
    }

    /// Reads its SKILL.md, passing the gate again.
    pub(crate) fn read_document(&self) -> Result<Document> {
        let found = soundness::read_document(&self.histories, &self.location);
        let is_as_listed =
            |found: &Document| Revision::from_hash(found.digest()) == *self.revision();
        let document = match &self.stand_in {
            Some(stand_in) if !found.as_ref().is_ok_and(is_as_listed) => {
                stand_in.approved(self.id())?.document
            }
            _ => found?,
        };
        Self::admit(&self.location, &document)?;
        Ok(document)
    }

    /// Reads the whole skill, passing the gate again.
    pub(crate) fn read_bundle(&self) -> Result<Bundle> {
        if let Some(stand_in) = &self.stand_in {
            let bundle = stand_in.approved(self.id())?;
            return Self::admit(&self.location, &bundle.document).map(|_| bundle);
        }
        let (bundle, _) = Bundle::read(&self.location)?;
        soundness::check(&self.histories, &self.location, &bundle.document)?;
        Self::admit(&self.location, &bundle.document)?;
        soundness::check_files(&self.histories, &self.location, &bundle)?;
        Ok(bundle)
    }
}

pub(crate) fn refusal(card: &Card) -> Option<&str> {
    match card.approval {
        _ if card.gate_fault.is_some() => card.gate_fault.as_deref(),
        Approval::Pending => Some("it is pending the person's approval"),
        Approval::Rejected => Some("it was rejected"),
        Approval::Approved => (!card.enabled).then_some("it is disabled"),
    }
}

pub(crate) fn usable(workspace: &WorkspaceDir) -> Result<Vec<Usable>> {
    let scan = scan::scan(workspace)?;
    if hold::is_on(workspace) {
        return Ok(as_approved(workspace, &scan, |_| true));
    }
    let histories: Arc<Path> = workspace.history_root().into();
    let admitted =
        scan.skills.into_iter().zip(scan.roots).filter(|(skill, _)| refusal(&skill.card).is_none());
    Ok(admitted
        .map(|(skill, root)| Usable {
            location: Location { id: skill.id, root, is_single_file: skill.is_single_file },
            card: skill.card,
            histories: Arc::clone(&histories),
            stand_in: None,
        })
        .collect())
}

/// The usable ones among some skills of a scan.
pub(crate) fn among(
    workspace: &WorkspaceDir,
    scan: &Scan,
    is_chosen: impl Fn(&SkillId) -> bool,
) -> Vec<Usable> {
    if hold::is_on(workspace) {
        return as_approved(workspace, scan, is_chosen);
    }
    let histories: Arc<Path> = workspace.history_root().into();
    let all = scan.skills.iter().zip(&scan.roots);
    all.filter(|(skill, _)| is_chosen(&skill.id) && refusal(&skill.card).is_none())
        .map(|(skill, root)| Usable {
            location: skill.location(root),
            card: skill.card.clone(),
            histories: Arc::clone(&histories),
            stand_in: None,
        })
        .collect()
}

/// The usable skills while outside changes are held. Those that cannot be read serve on too.
fn as_approved(
    workspace: &WorkspaceDir,
    scan: &Scan,
    is_chosen: impl Fn(&SkillId) -> bool,
) -> Vec<Usable> {
    let histories: Arc<Path> = workspace.history_root().into();
    let all = scan.skills.iter().zip(&scan.roots).filter(|(skill, _)| is_chosen(&skill.id));
    let listed = all.filter_map(|(skill, root)| {
        let (location, card) = (skill.location(root), &skill.card);
        if card.revision.is_none() || skill.is_waiting {
            return vetted(workspace, location).ok();
        }
        let stand_in = Some(Box::new(StandIn::of(workspace, &skill.id)));
        let histories = Arc::clone(&histories);
        refusal(card).is_none().then(|| Usable {
            location,
            card: card.clone(),
            histories,
            stand_in,
        })
    });
    let faulty: Vec<&str> = scan.problems.iter().filter_map(|it| it.id.as_deref()).collect();
    let listing =
        (!faulty.is_empty()).then(|| Listing::read(&workspace.skills_dir()).ok()).flatten();
    let faulty = faulty.into_iter().filter_map(|id| listing.as_ref()?.skill(id).cloned());
    let faulty = faulty.filter(|location| is_chosen(&location.id));
    let mut skills: Vec<Usable> =
        listed.chain(faulty.filter_map(|location| vetted(workspace, location).ok())).collect();
    if listing.is_some() {
        skills.sort_by_cached_key(|skill| skill.id().folded());
        skills.dedup_by(|one, other| one.id() == other.id());
    }
    skills
}

/// A skill as its history says that it was approved, whatever its files say now.
fn vetted(workspace: &WorkspaceDir, location: Location) -> Result<Usable> {
    let histories: Arc<Path> = workspace.history_root().into();
    let found = soundness::read_document(&histories, &location).ok();
    let (stand_in, card) = StandIn::vet(workspace, &location.id, found.as_ref())?;
    let card = Usable::admit_card(&location, card)?;
    Ok(Usable { location, card, histories, stand_in: Some(Box::new(stand_in)) })
}

/// One usable skill by id or display name, or why it is not usable.
pub(crate) fn usable_skill(workspace: &WorkspaceDir, name: &str) -> Result<Usable> {
    let location = match lookup::locate(workspace, name) {
        Err(Error::NotFound(_)) if workspace.find_proposal(name)?.is_some() => {
            return Err(Error::Refused(format!(
                "The skill '{name}' cannot be used: it is pending the person's approval"
            )));
        }
        other => other?,
    };
    if hold::is_on(workspace) {
        return vetted(workspace, location);
    }
    let histories: Arc<Path> = workspace.history_root().into();
    let card = Usable::admit(&location, &soundness::read_document(&histories, &location)?)?;
    Ok(Usable { location, card, histories, stand_in: None })
}

pub(crate) fn invoke(workspace: &WorkspaceDir, name: &str, arguments: &str) -> Result<Invocation> {
    read_filled(workspace, name, Some(arguments))
        .inspect(|opened| count_use(workspace, &opened.skill))
}

pub(crate) fn read_filled(
    workspace: &WorkspaceDir,
    name: &str,
    arguments: Option<&str>,
) -> Result<Invocation> {
    open(workspace, name, |skill, bundle| {
        Ok(skill.filled(&bundle.document, workspace.working_folder(), arguments))
    })
}

pub(crate) fn view(workspace: &WorkspaceDir, name: &str, file: Option<&str>) -> Result<Invocation> {
    view_again(workspace, name, file).inspect(|opened| count_use(workspace, &opened.skill))
}

pub(crate) fn view_again(
    workspace: &WorkspaceDir,
    name: &str,
    file: Option<&str>,
) -> Result<Invocation> {
    open(workspace, name, |_, bundle| {
        match file.filter(|path| !path.eq_ignore_ascii_case(crate::skill::location::SKILL_FILE)) {
            Some(path) => bundle.file(path)?.text()?.ok_or_else(|| {
                Error::Invalid(format!(
                    "'{path}' is binary or over 2 MiB: read it from the skill's folder"
                ))
            }),
            None => Ok(bundle.document.body().to_owned()),
        }
    })
}

fn open(
    workspace: &WorkspaceDir,
    name: &str,
    text: impl FnOnce(&Usable, &Bundle) -> Result<String>,
) -> Result<Invocation> {
    let skill = Audience::of(workspace).admit(usable_skill(workspace, name)?)?;
    let mut bundle = skill.read_bundle()?;
    leftovers::remove(&mut bundle.files);
    let body = text(&skill, &bundle)?;
    Ok(Invocation {
        skill: skill.id().clone(),
        version: bundle.document.version().to_string(),
        body,
        folder: skill.folder().map(Path::to_owned),
        files: bundle.files.into_keys().collect(),
    })
}

/// Counts in the file or, where that cannot or must not be written, in the log alone.
pub(crate) fn count_use(workspace: &WorkspaceDir, id: &SkillId) {
    let counted = workspace.write(|writer| {
        let mut live = recording::observe(writer, id.as_str())?;
        let is_untouchable = live.location.is_linked() || live.history.is_waiting();
        if is_untouchable || workspace.is_on_several_machines() {
            return Ok(false);
        }
        let now = writer.now;
        versions::restamp(writer, &mut live, |lifecycle| {
            lifecycle.use_count = lifecycle.use_count.saturating_add(1);
            lifecycle.last_used = Some(now);
        })?;
        writer.log(Action::Used, id);
        Ok(true)
    });
    if !matches!(counted, Ok(true)) {
        let _ = log::append(workspace.root(), &[workspace.event(Action::UsedUncounted, id)]);
    }
}

pub(crate) fn record_injections(workspace: &WorkspaceDir, ids: &[SkillId]) -> Result<()> {
    let events: Vec<_> = ids.iter().map(|id| workspace.event(Action::Injected, id)).collect();
    log::append(workspace.root(), &events)
}

//! Changes that wait in `pending/` for the person. The live skill serves on meanwhile.

use std::path::{Path, PathBuf};

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::activity::{Action, Event};
use crate::bundle::Bundle;
use crate::change::{Change, Outcome};
use crate::error::{At, Error, Result};
use crate::history::{Bump, History, VersionInfo};
use crate::id::{Revision, SkillId, fold};
use crate::lifecycle::{Approval, Lifecycle, Source};
use crate::location::{Location, SKILL_FILE};
use crate::observe::Live;
use crate::save::is_unchanged;
use crate::shelf::{Shelf, Slot};
use crate::storage::files::{json_bytes, read_json, visible_names};
use crate::workspace::{Workspace, Writer};

pub(crate) const REQUEST_FILE: &str = ".mori-proposal.json";
/// The proposal's own history, inside its folder.
pub(crate) const STATES_DIR: &str = ".mori-states";
const MAX_OPEN: usize = 1000;

/// What approving would do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
#[ts(export)]
pub enum ProposedAction {
    /// Add a new skill.
    Create,
    /// Change a skill's text or files.
    Edit,
    /// Bring back an earlier version.
    Rollback,
    /// Move a skill to the archive.
    Archive,
    /// Bring a skill back from the archive.
    Restore,
    /// Let an imported skill be used.
    Import,
}

/// The small file beside the proposed skill.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Request {
    pub action: ProposedAction,
    /// The live revision that it was made against.
    pub base: Option<Revision>,
    pub author: String,
    pub source: Source,
    pub at: DateTime<Utc>,
    #[serde(default)]
    pub bump: Bump,
    /// The version to roll back to, or the archive's name for the skill to restore.
    #[serde(default)]
    pub target: Option<String>,
    /// Whether it has been merged with later changes to the live skill.
    #[serde(default)]
    pub merged: bool,
    /// For an update of an import: what its `import-digest` becomes.
    #[serde(default)]
    pub import_digest: Option<String>,
}

pub(crate) struct Proposal {
    pub request: Request,
    /// The proposed skill, whose history is the proposal's earlier states.
    pub state: Live,
}

impl Proposal {
    pub fn read(location: Location) -> Result<Self> {
        let path = location.root.join(REQUEST_FILE);
        let request = read_json(&path)?.ok_or_else(|| {
            Error::unreadable(&path, "it is missing, so this folder is no proposal")
        })?;
        let states = location.root.join(STATES_DIR);
        Ok(Self { request, state: Live::read(location, states)? })
    }

    /// Covers the action too, so that an edit cannot turn into an archiving after it was read.
    pub fn revision(&self) -> Revision {
        revision_of(&self.request, &self.state.revision)
    }

    pub fn folder(&self) -> &Path {
        &self.state.location.root
    }
}

fn revision_of(request: &Request, content: &Revision) -> Revision {
    let (action, base, target) =
        (request.action, request.base.as_ref().map(Revision::as_str), &request.target);
    Revision::from_hash(blake3::hash(
        serde_json::json!([action, base, target, content]).to_string().as_bytes(),
    ))
}

impl Workspace {
    pub(crate) fn pending_dir(&self) -> PathBuf {
        self.root().join("pending")
    }

    pub(crate) fn proposal_dir(&self, id: &SkillId) -> PathBuf {
        self.pending_dir().join(id.as_str())
    }

    /// Where the proposal of this id is, if there is one.
    pub(crate) fn find_proposal(&self, id: &str) -> Result<Option<Location>> {
        let at = |id: SkillId| Location::folder(id.clone(), self.proposal_dir(&id));
        if let Some(exact) = id.parse().ok().map(at).filter(|location| location.root.is_dir()) {
            return Ok(Some(exact));
        }
        let wanted = fold(id);
        let name =
            visible_names(&self.pending_dir())?.into_iter().find(|name| fold(name) == wanted);
        Ok(name.and_then(|name| name.parse().ok()).map(at))
    }

    pub(crate) fn proposal(&self, id: &str) -> Result<Option<Proposal>> {
        self.find_proposal(id)?.map(Proposal::read).transpose()
    }

    /// Why the last proposal or import of this id was rejected, if it was and a reason was given.
    pub(crate) fn rejection_reason(&self, id: &SkillId) -> Option<String> {
        self.newest_slot(Shelf::Rejected, id.as_str()).ok()??.slip().ok()?.reason
    }
}

impl Writer<'_> {
    /// As [`Workspace::find_proposal`], reading `pending/` once for all the items of a bulk action.
    pub fn find_proposal(&mut self, id: &str) -> Result<Option<Location>> {
        let proposed = match &mut self.proposed {
            Some(proposed) => proposed,
            unread => {
                let names = visible_names(&self.workspace.pending_dir())?;
                unread.insert(names.iter().map(|name| fold(name)).collect())
            }
        };
        if proposed.contains(&fold(id)) { self.workspace.find_proposal(id) } else { Ok(None) }
    }

    /// A request by whoever is acting.
    pub fn request(&self, action: ProposedAction, base: Option<&Live>) -> Request {
        Request {
            action,
            base: base.map(|live| live.revision.clone()),
            author: self.workspace.actor().name().to_owned(),
            source: Source::Agent,
            at: self.now,
            bump: Bump::Patch,
            target: None,
            merged: false,
            import_digest: None,
        }
    }

    pub fn propose_new(&mut self, id: &SkillId, mut bundle: Bundle) -> Result<Outcome> {
        let request = self.request(ProposedAction::Create, None);
        bundle.document.stamp(&Lifecycle {
            source: Source::Agent,
            approval: Approval::Pending,
            agent_created: true,
            created_at: Some(self.now),
            proposed_by: Some(request.author.clone()),
            ..Lifecycle::default()
        })?;
        self.propose(id, request, bundle)
    }

    /// Proposes an edit, on top of the open proposal for the skill if there is one.
    pub fn propose_change(&mut self, name: &str, change: &Change) -> Result<Outcome> {
        let workspace = self.workspace;
        let live = self.observe(name);
        let open = match &live {
            Ok(live) => workspace.proposal(live.id().as_str())?,
            Err(_) => workspace.proposal(name)?.map_or_else(
                || workspace.proposal(SkillId::from_name(name)?.as_str()),
                |open| Ok(Some(open)),
            )?,
        };
        let Some(open) = open.filter(|open| open.request.action != ProposedAction::Archive) else {
            let live = live?;
            change.check_expected(live.id(), &live.revision)?;
            let bundle = change.applied_to(&live.bundle, workspace.actor())?;
            if is_unchanged(&live.bundle, &bundle)? {
                let same =
                    Outcome::new(live.id(), Some(&live.bundle), live.location.document_path());
                return Ok(Outcome { changed: false, ..same });
            }
            let request =
                Request { bump: change.bump, ..self.request(ProposedAction::Edit, Some(&live)) };
            return self.propose_against(&live, request, bundle);
        };
        let id = open.state.id().clone();
        let action = match open.request.action {
            ProposedAction::Restore => {
                return Err(Error::Conflict(format!(
                    "Restoring '{id}' awaits approval. It can be changed once it is back"
                )));
            }
            ProposedAction::Create => ProposedAction::Create,
            _ => ProposedAction::Edit,
        };
        if let Ok(live) = &live {
            change
                .check_expected(&id, &live.revision)
                .or_else(|_| change.check_expected(&id, &open.revision()))?;
        }
        let bundle = change.applied_to(&open.state.bundle, workspace.actor())?;
        let Request { author, source, at, .. } = self.request(action, None);
        let bump = if change.bump == Bump::Patch { open.request.bump } else { change.bump };
        self.propose(
            &id,
            Request { action, author, source, at, bump, target: None, ..open.request },
            bundle,
        )
    }

    /// Proposes to archive a skill, or to make it `bundle`.
    pub fn propose_whole(
        &mut self,
        live: &Live,
        action: ProposedAction,
        bundle: Bundle,
        target: Option<String>,
    ) -> Result<Outcome> {
        let request = Request { target, ..self.request(action, Some(live)) };
        self.propose_against(live, request, bundle)
    }

    pub fn propose_restore(&mut self, slot: &Slot, id: &SkillId) -> Result<Outcome> {
        let open = self.workspace.proposal(id.as_str())?;
        if open.is_some_and(|open| open.request.action == ProposedAction::Create) {
            return Err(Error::Conflict(format!(
                "A draft '{id}' awaits approval, and a restore never overwrites one. Restore it under another id (--as)"
            )));
        }
        let (bundle, _) = Bundle::read(&slot.location()?)?;
        let request = Request {
            target: Some(slot.name.clone()),
            ..self.request(ProposedAction::Restore, None)
        };
        self.propose(id, request, bundle)
    }

    /// Proposes a change to a live skill, which shows the version that approving would make.
    pub fn propose_against(
        &mut self,
        live: &Live,
        request: Request,
        mut bundle: Bundle,
    ) -> Result<Outcome> {
        if live.bundle.document.lifecycle().approval != Approval::Approved {
            return Err(Error::Refused(format!(
                "'{}' has not been approved yet, so no change to it can be proposed",
                live.id()
            )));
        }
        if request.action != ProposedAction::Archive {
            bundle.document.set_version(&live.history.next_version(request.bump))?;
        }
        self.propose(live.id(), request, bundle)
    }

    /// Files a proposal, logs it, and passes on the reason for an earlier rejection.
    pub fn propose(&mut self, id: &SkillId, request: Request, bundle: Bundle) -> Result<Outcome> {
        let action = serde_json::json!(request.action);
        let states = History::read(self.workspace.proposal_dir(id).join(STATES_DIR))?;
        let history = History::read(self.workspace.history_dir(id))?;
        let base = request.base.as_ref().and_then(|base| history.with_revision(base));
        let event = Event {
            by: request.author.clone(),
            version: Some(states.unused_label(&bundle.document.version())),
            previous: base.map(|base| base.info.version.clone()),
            ..self.workspace.event(Action::Proposed, id)
        };
        let outcome = self.store_proposal(id, &request, bundle, &request.author)?;
        self.transaction.log(event.with_detail(action.as_str().unwrap_or_default()));
        let reason = self.workspace.rejection_reason(id);
        Ok(Outcome {
            note: reason.map(|reason| {
                format!("The person rejected an earlier proposal for '{id}', saying: {reason}")
            }),
            ..outcome
        })
    }

    /// Stages a proposal's new state, written by `by`, keeping its earlier ones.
    pub fn store_proposal(
        &mut self,
        id: &SkillId,
        request: &Request,
        mut bundle: Bundle,
        by: &str,
    ) -> Result<Outcome> {
        let folder = self.workspace.proposal_dir(id);
        bundle.document.set_trailer(Vec::new());
        let mut states = if folder.exists() {
            let open = Proposal::read(Location::folder(id.clone(), folder.clone()))?.state;
            self.overwrite(&open, &bundle)?;
            self.transaction.put(&folder.join(REQUEST_FILE), &json_bytes(request)?)?;
            open.history
        } else {
            if visible_names(&self.workspace.pending_dir())?.len() >= MAX_OPEN {
                return Err(Error::Refused("The limit of 1,000 open proposals is reached. The person must review some first".into()));
            }
            let staged = self.transaction.stage()?;
            bundle.write_to(&staged)?;
            std::fs::write(staged.join(REQUEST_FILE), json_bytes(request)?).at(&folder)?;
            self.transaction.rename(&staged, &folder);
            History::empty(folder.join(STATES_DIR))
        };
        let version = Some(states.unused_label(&bundle.document.version()));
        let event =
            Event { version, by: by.to_owned(), ..self.workspace.event(Action::Proposed, id) };
        states.record(
            &mut self.transaction,
            &bundle,
            bundle.document.text().as_bytes(),
            VersionInfo::of(&event, false),
        )?;
        let revision = Some(revision_of(request, &bundle.revision()));
        Ok(Outcome {
            pending: true,
            revision,
            ..Outcome::new(id, Some(&bundle), folder.join(SKILL_FILE))
        })
    }
}

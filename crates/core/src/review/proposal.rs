//! Changes that wait in `pending/` for the person. The live skill serves on meanwhile.

use std::path::Path;

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::incoming::Incoming;
use crate::base::error::{At, Error, Result};
use crate::catalog::archive::slots::{self, Shelf, Slot};
use crate::catalog::live::Live;
use crate::catalog::versions::{self, is_unchanged};
use crate::catalog::{hold, recording};
use crate::disk::files::{json_bytes, read_json, visible_names};
use crate::skill::bundle::Bundle;
use crate::skill::change::{Bump, Change, Outcome};
use crate::skill::id::{Revision, SkillId};
use crate::skill::lifecycle::{Approval, Lifecycle, Source};
use crate::skill::location::{Location, SKILL_FILE};
use crate::skill::pack::Origin;
use crate::store::activity::{Action, Event};
use crate::store::history::{History, VersionInfo};
use crate::store::workspace::WorkspaceDir;
use crate::store::writer::Writer;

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
    /// For an update of an import: where it comes from, and in which version of its pack.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub origin: Option<Origin>,
    /// For one that a sync brought.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub incoming: Option<Incoming>,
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
            Error::unreadable(&path, "it is missing, so this folder is not a proposal")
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

pub(super) fn revision_of(request: &Request, content: &Revision) -> Revision {
    let (action, base, target) =
        (request.action, request.base.as_ref().map(Revision::as_str), &request.target);
    Revision::from_hash(blake3::hash(
        serde_json::json!([action, base, target, content]).to_string().as_bytes(),
    ))
}

pub(crate) fn proposal(workspace: &WorkspaceDir, id: &str) -> Result<Option<Proposal>> {
    workspace.find_proposal(id)?.map(Proposal::read).transpose()
}

/// Why the last proposal or import of this id was rejected, if it was and a reason was given.
pub(crate) fn rejection_reason(workspace: &WorkspaceDir, id: &SkillId) -> Option<String> {
    slots::newest_slot(workspace, Shelf::Rejected, id.as_str()).ok()??.slip().ok()?.reason
}

/// A request by whoever is acting.
pub(crate) fn request(writer: &Writer, action: ProposedAction, base: Option<&Live>) -> Request {
    Request {
        action,
        base: base.map(|live| live.revision.clone()),
        author: writer.workspace.actor().name().to_owned(),
        source: Source::Agent,
        at: writer.now,
        bump: Bump::Patch,
        target: None,
        merged: false,
        import_digest: None,
        origin: None,
        incoming: None,
    }
}

pub(crate) fn propose_new(
    writer: &mut Writer,
    id: &SkillId,
    mut bundle: Bundle,
) -> Result<Outcome> {
    let request = request(writer, ProposedAction::Create, None);
    bundle.document.stamp(&Lifecycle {
        source: Source::Agent,
        approval: Approval::Pending,
        agent_created: true,
        created_at: Some(writer.now),
        proposed_by: Some(request.author.clone()),
        ..Lifecycle::default()
    })?;
    propose(writer, id, request, bundle)
}

/// Proposes an edit, on top of the open proposal for the skill if there is one.
pub(crate) fn propose_change(writer: &mut Writer, name: &str, change: &Change) -> Result<Outcome> {
    let workspace = writer.workspace;
    let live = recording::observe(writer, name);
    let open = match &live {
        Ok(live) => proposal(workspace, live.id().as_str())?,
        Err(_) => proposal(workspace, name)?.map_or_else(
            || proposal(workspace, SkillId::from_name(name)?.as_str()),
            |open| Ok(Some(open)),
        )?,
    };
    let Some(open) = open.filter(|open| open.request.action != ProposedAction::Archive) else {
        let live = live?;
        change.check_expected(live.id(), &live.revision)?;
        let bundle = change.applied_to(&live.bundle, workspace.actor())?;
        if is_unchanged(&live.bundle, &bundle)? {
            let same = Outcome::new(live.id(), Some(&live.bundle), live.location.document_path());
            return Ok(Outcome { changed: false, ..same });
        }
        let request =
            Request { bump: change.bump, ..request(writer, ProposedAction::Edit, Some(&live)) };
        return propose_against(writer, &live, request, bundle);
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
    let Request { author, source, at, .. } = request(writer, action, None);
    let bump = if change.bump == Bump::Patch { open.request.bump } else { change.bump };
    propose(
        writer,
        &id,
        Request { action, author, source, at, bump, target: None, ..open.request },
        bundle,
    )
}

/// Proposes to archive a skill, or to make it `bundle`.
pub(crate) fn propose_whole(
    writer: &mut Writer,
    live: &Live,
    action: ProposedAction,
    bundle: Bundle,
    target: Option<String>,
) -> Result<Outcome> {
    let request = Request { target, ..request(writer, action, Some(live)) };
    propose_against(writer, live, request, bundle)
}

pub(crate) fn propose_restore(writer: &mut Writer, slot: &Slot, id: &SkillId) -> Result<Outcome> {
    let open = proposal(writer.workspace, id.as_str())?;
    if open.is_some_and(|open| open.request.action == ProposedAction::Create) {
        return Err(Error::Conflict(format!(
            "A draft '{id}' awaits approval, and a restore never overwrites one. Restore it under another id (--as)"
        )));
    }
    let (bundle, _) = Bundle::read(&slot.location()?)?;
    let request = Request {
        target: Some(slot.name.clone()),
        ..request(writer, ProposedAction::Restore, None)
    };
    propose(writer, id, request, bundle)
}

/// Proposes a change to a live skill, which shows the version that approving would make.
pub(crate) fn propose_against(
    writer: &mut Writer,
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
    hold::require_settled(writer.workspace, live.id(), &live.bundle)?;
    if request.action != ProposedAction::Archive {
        bundle.document.set_version(&live.history.next_version(request.bump))?;
    }
    propose(writer, live.id(), request, bundle)
}

/// Files a proposal, logs it, and passes on the reason for an earlier rejection.
pub(crate) fn propose(
    writer: &mut Writer,
    id: &SkillId,
    request: Request,
    bundle: Bundle,
) -> Result<Outcome> {
    let action = serde_json::json!(request.action);
    let states = History::read(writer.workspace.proposal_dir(id).join(STATES_DIR))?;
    let history = History::read(writer.workspace.history_dir(id))?;
    let base = request.base.as_ref().and_then(|base| history.with_revision(base));
    let event = Event {
        by: request.author.clone(),
        version: Some(states.unused_label(&bundle.document.version())),
        previous: base.map(|base| base.info.version.clone()),
        ..writer.workspace.event(Action::Proposed, id)
    };
    let outcome = store_proposal(writer, id, &request, bundle, &request.author)?;
    writer.transaction.log(event.with_detail(action.as_str().unwrap_or_default()));
    let reason = rejection_reason(writer.workspace, id);
    Ok(Outcome {
        note: reason.map(|reason| {
            format!("The person rejected an earlier proposal for '{id}', saying: {reason}")
        }),
        ..outcome
    })
}

/// Stages a proposal's new state, written by `by`, keeping its earlier ones.
pub(crate) fn store_proposal(
    writer: &mut Writer,
    id: &SkillId,
    request: &Request,
    mut bundle: Bundle,
    by: &str,
) -> Result<Outcome> {
    let folder = writer.workspace.proposal_dir(id);
    bundle.document.set_trailer(Vec::new());
    let mut states = if folder.exists() {
        let open = Proposal::read(Location::folder(id.clone(), folder.clone()))?.state;
        versions::overwrite(writer, &open, &bundle)?;
        writer.transaction.put(&folder.join(REQUEST_FILE), &json_bytes(request)?)?;
        open.history
    } else {
        if visible_names(&writer.workspace.pending_dir())?.len() >= MAX_OPEN {
            return Err(Error::Refused(
                "The limit of 1,000 open proposals is reached. The person must review some first"
                    .into(),
            ));
        }
        let staged = writer.transaction.stage()?;
        bundle.write_to(&staged)?;
        std::fs::write(staged.join(REQUEST_FILE), json_bytes(request)?).at(&folder)?;
        writer.transaction.rename(&staged, &folder);
        History::empty(folder.join(STATES_DIR))
    };
    let version = Some(states.unused_label(&bundle.document.version()));
    let event =
        Event { version, by: by.to_owned(), ..writer.workspace.event(Action::Proposed, id) };
    states.record(
        &mut writer.transaction,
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

pub(crate) const UPSTREAM_DIR: &str = "upstream";

/// The state of its source that has this revision, for a proposal made against that.
pub(crate) fn upstream_state(live: &Live, revision: &Revision) -> Option<Bundle> {
    let states = live.history.inner(UPSTREAM_DIR).ok()?;
    states.load(states.with_revision(revision)?, live.id().as_str(), &live.bundle.files).ok()
}

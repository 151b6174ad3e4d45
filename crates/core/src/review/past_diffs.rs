//! Finds the diff behind an event, wherever its skill or proposal has moved since, and the
//! diff of a pending item from an earlier state.

use std::path::PathBuf;

use chrono::TimeDelta;

use super::approval::KEPT_PROPOSALS;
use super::proposal::{self, REQUEST_FILE, Request, STATES_DIR};
use crate::base::error::{Error, Result};
use crate::catalog::archive::slots::{self, Shelf, Slot};
use crate::catalog::recording;
use crate::disk::files::{read_json, visible_names};
use crate::skill::bundle::{Bundle, Files};
use crate::skill::diff::Diff;
use crate::skill::id::{Revision, SkillId};
use crate::store::activity::lines::{event_on, is_plainly_usage, read_since};
use crate::store::activity::{Action, Event};
use crate::store::history::{History, Snapshot};
use crate::store::workspace::WorkspaceDir;

/// Whether `event` can be about `state`. A version's label alone recurs in a later skill of the id.
fn is_about(event: &Event, state: &Snapshot) -> bool {
    let is_verdict = matches!(event.action, Action::Approved | Action::Rejected);
    let age = event.at - state.info.at;
    event.version.as_ref().is_none_or(|label| *label == state.info.version)
        && (age.abs() <= TimeDelta::seconds(1) || (is_verdict && age > TimeDelta::zero()))
}

/// The folders that may hold the states of one skill.
#[derive(Default)]
struct Traces {
    histories: Vec<PathBuf>,
    proposals: Vec<PathBuf>,
}

pub(crate) fn activity_diff(workspace: &WorkspaceDir, position: u64) -> Result<Diff> {
    let since = read_since(workspace.root(), position)?;
    let mut lines = since.split(|&byte| byte == b'\n');
    let event = lines.next().and_then(event_on).ok_or_else(|| {
        Error::NotFound(format!("The activity log has no event at position {position}"))
    })?;
    if !event.has_diff() {
        return Err(Error::Invalid("That event changed no text, so it has no diff".into()));
    }
    let later = lines.filter(|line| !is_plainly_usage(line)).filter_map(event_on);
    let traces = traces(workspace, &later_ids(&event.skill, later))?;
    let found = match event.action {
        Action::Proposed => traces.proposed(&event),
        Action::Rejected => traces.proposed(&event).or_else(|| traces.saved(&event)),
        _ => traces.saved(&event),
    };
    found.unwrap_or_else(|| {
        Err(Error::NotFound(format!(
            "This state of '{}' is no longer kept: the skill was deleted for good",
            event.skill
        )))
    })
}

pub(crate) fn pending_changes(
    workspace: &WorkspaceDir,
    id: &str,
    since: &Revision,
) -> Result<Option<Diff>> {
    let now = match proposal::proposal(workspace, id)? {
        Some(open) => open.state,
        None => recording::live(workspace, id)?,
    };
    let Some(state) = now.history.with_revision(since) else { return Ok(None) };
    let before = now.history.load(state, id, &now.bundle.files)?;
    Diff::between(Some(&before), Some(&now.bundle)).map(Some)
}

fn traces(workspace: &WorkspaceDir, ids: &[SkillId]) -> Result<Traces> {
    let is_ours = |slot: &Slot| ids.iter().any(|id| is_shelved_as(id, &slot.name));
    let mut traces = Traces::default();
    for slot in slots::slots(workspace, Shelf::Archive)?
        .chain(slots::slots(workspace, Shelf::Rejected)?)
        .filter(is_ours)
    {
        traces.histories.push(slot.records);
        traces.proposals.push(slot.folder);
    }
    traces.histories.extend(ids.iter().map(|id| workspace.history_dir(id)));
    for kept in traces.histories.iter().map(|history| history.join(KEPT_PROPOSALS)) {
        traces.proposals.extend(visible_names(&kept)?.into_iter().map(|name| kept.join(name)));
    }
    traces.proposals.extend(ids.iter().map(|id| workspace.proposal_dir(id)));
    Ok(traces)
}

impl Traces {
    /// A version of the skill against the one before.
    fn saved(&self, event: &Event) -> Option<Result<Diff>> {
        let (_, history, state) = closest(event, self.histories.iter().cloned())?;
        let before = event.previous.as_ref().map(|label| history.find(label));
        let before = before.map(|before| load(&history, before?, event)).transpose();
        Some(before.and_then(|before| between(before, load(&history, &state, event))))
    }

    /// A state of a proposal against the version that it was made for.
    fn proposed(&self, event: &Event) -> Option<Result<Diff>> {
        let folders = self.proposals.iter().map(|proposal| proposal.join(STATES_DIR));
        let (folder, states, state) = closest(event, folders)?;
        let request = read_json::<Request>(&folder.with_file_name(REQUEST_FILE)).ok()??;
        let base = request.base.and_then(|base| {
            self.histories.iter().find_map(|folder| {
                let history = History::read(folder.clone()).ok()?;
                let last_base = history.with_revision(&base)?;
                // A merge moves a proposal's base, so its earlier states had another.
                let base_then = event.previous.as_ref().and_then(|label| history.find(label).ok());
                Some(load(&history, base_then.unwrap_or(last_base), event))
            })
        });
        Some(base.transpose().and_then(|base| between(base, load(&states, &state, event))))
    }
}

/// The state that `event` is about, with its history and that history's folder.
fn closest(
    event: &Event,
    folders: impl Iterator<Item = PathBuf>,
) -> Option<(PathBuf, History, Snapshot)> {
    let candidate = |folder: PathBuf| {
        let history = History::read(folder.clone()).ok()?;
        let state = history.entries.iter().rfind(|state| is_about(event, state))?.clone();
        Some((folder, history, state))
    };
    folders.filter_map(candidate).min_by_key(|(.., state)| (event.at - state.info.at).abs())
}

fn load(history: &History, state: &Snapshot, event: &Event) -> Result<Bundle> {
    history.load(state, event.skill.as_str(), &Files::new())
}

fn between(before: Option<Bundle>, after: Result<Bundle>) -> Result<Diff> {
    Diff::between(before.as_ref(), Some(&after?))
}

/// `id`, and the ids that renames and restores have made of it.
fn later_ids(id: &SkillId, later: impl Iterator<Item = Event>) -> Vec<SkillId> {
    let mut ids = vec![id.clone()];
    for Event { action, skill, detail, .. } in later {
        let is_ours = |name: String| ids.iter().any(|id| is_shelved_as(id, &name));
        if matches!(action, Action::Renamed | Action::Restored)
            && detail.is_some_and(is_ours)
            && !ids.contains(&skill)
        {
            ids.push(skill);
        }
    }
    ids
}

fn is_shelved_as(id: &SkillId, name: &str) -> bool {
    crate::skill::id::without_suffix(name) == id.as_str()
}

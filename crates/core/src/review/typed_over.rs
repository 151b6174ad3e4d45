//! Unsaved text and the skill that it was typed over, which may since have changed, moved or gone.

use serde::Serialize;
use ts_rs::TS;

use super::proposal::{self, Proposal};
use super::{overlaps, queue};
use crate::base::actor::Actor;
use crate::base::error::{Error, Result};
use crate::catalog::{recording, rows};
use crate::skill::bundle::Bundle;
use crate::skill::change::{Change, FileChange};
use crate::skill::id::{Revision, fold};
use crate::skill::merge::{Choices, Overlap, Sides, merge};
use crate::store::history::History;
use crate::store::unsaved::{self, Draft, GONE};
use crate::store::workspace::WorkspaceDir;

const SKILL: &str = "skill";
const PENDING: &str = "pending";

/// Unsaved text merged with what is stored now.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(export)]
#[non_exhaustive]
pub struct MergedDraft {
    /// The draft as it reads over the stored revision. It is whole once each overlap has a choice.
    pub change: Change,
    /// Where both changed the same thing. "Mine" is the draft.
    pub overlaps: Vec<Overlap>,
}

/// What an editor shows now, and what it showed when its draft was begun, if that is still kept.
struct Target {
    now: Bundle,
    revision: Revision,
    then: Option<Bundle>,
}

impl Target {
    fn read(workspace: &WorkspaceDir, kind: &str, id: &str, then: &Change) -> Result<Self> {
        let expect = then.expect.as_ref();
        if kind == PENDING
            && let Some(open) = proposal::proposal(workspace, id)?
        {
            return Ok(Self {
                now: overlaps::as_shown(workspace, &open)?.bundle,
                revision: open.revision(),
                then: expect.and_then(|revision| earlier_state(workspace, &open, revision)),
            });
        }
        let live = recording::live(workspace, id)?;
        // A lookup falls back on display names, which a renamed skill keeps.
        if live.id().folded() != fold(id) {
            return Err(Error::NotFound(format!("There is no skill with the id '{id}'")));
        }
        let entry = expect.and_then(|revision| live.history.with_revision(revision));
        let then = entry.and_then(|entry| live.history.load(entry, id, &live.bundle.files).ok());
        Ok(Self { now: live.bundle, revision: live.revision, then })
    }

    /// Whether the draft was typed over this skill, and not over a stranger of the same id.
    fn is_home_of(&self, change: &Change) -> bool {
        self.then.is_some() || change.expect.as_ref() == Some(&self.revision)
    }
}

/// A proposal's revision covers its base too, which may have been any state of the live skill.
fn earlier_state(workspace: &WorkspaceDir, open: &Proposal, revision: &Revision) -> Option<Bundle> {
    let (id, states) = (open.state.id(), &open.state.history);
    let history = History::read(workspace.history_dir(id)).ok()?;
    let bases = history.entries.into_iter().map(|entry| entry.revision);
    let state = [open.request.base.clone(), None].into_iter().chain(bases).find_map(|base| {
        let request = proposal::Request { base, ..open.request.clone() };
        let had_it = |content| proposal::revision_of(&request, content) == *revision;
        states.entries.iter().rfind(|state| state.revision.as_ref().is_some_and(had_it))
    })?;
    states.load(state, id.as_str(), &open.state.bundle.files).ok()
}

pub(crate) fn merge_draft(
    workspace: &WorkspaceDir,
    draft: &Draft,
    choices: &Choices,
) -> Result<MergedDraft> {
    let (kind, id) = draft.subject();
    let Target { now, revision, then } = Target::read(workspace, kind, id, &draft.change)?;
    let start = then.as_ref().unwrap_or(&now);
    let mut typed = draft.change.clone();
    if typed.document.is_some() {
        typed.body.get_or_insert_with(|| start.document.body().to_owned());
    }
    typed.files.retain(|file| file.text.is_some() || start.files.contains_key(&file.path));
    let mine = typed.applied_to(start, &Actor::Person)?;
    let merged = merge(Sides { base: then.as_ref(), mine: &mine, theirs: &now }, choices)?;
    let mut change = Change { expect: Some(revision), ..change_between(&now, &merged.bundle)? };
    if typed.document.is_some() {
        let mut document = merged.bundle.document;
        document.set_version(&now.document.version())?;
        document.set_lifecycle(now.document.lifecycle())?;
        change.document = differing(now.document.frontmatter(), document.frontmatter());
    }
    Ok(MergedDraft { change, overlaps: merged.overlaps })
}

fn differing(old: &str, new: &str) -> Option<String> {
    (old != new).then(|| new.to_owned())
}

fn change_between(old: &Bundle, new: &Bundle) -> Result<Change> {
    let mut files = Vec::new();
    for path in old.files.keys().filter(|path| !new.files.contains_key(*path)) {
        files.push(FileChange { path: path.clone(), text: None, executable: None });
    }
    for (path, file) in &new.files {
        if old.files.get(path).is_none_or(|before| before.state != file.state) {
            let (path, executable) = (path.clone(), Some(file.state.executable));
            // Only what was typed can differ from the stored skill, and that is text.
            let text = Some(String::from_utf8_lossy(&file.bytes()?).into_owned());
            files.push(FileChange { path, text, executable });
        }
    }
    let (old, new) = (&old.document, &new.document);
    Ok(Change {
        name: differing(old.name(), new.name()),
        description: differing(old.description(), new.description()),
        body: differing(old.body(), new.body()),
        files,
        ..Change::default()
    })
}

pub(crate) fn draft_home(workspace: &WorkspaceDir, key: &str) -> Result<Option<String>> {
    let Some(draft) = unsaved::read(workspace, key)? else { return Ok(None) };
    let (kind, id) = draft.subject();
    let Some(expect) = &draft.change.expect else { return Ok(Some(draft.key)) };
    let kind = if kind == PENDING { PENDING } else { SKILL };
    let is_home = |id: &str| {
        Target::read(workspace, kind, id, &draft.change).map(|it| it.is_home_of(&draft.change))
    };
    let own = is_home(id);
    if matches!(own, Ok(true)) {
        return Ok(Some(format!("{kind}:{id}")));
    }
    let candidates: Vec<String> = if kind == PENDING {
        let items = queue::all_pending(workspace)?.into_iter();
        items.filter(|item| item.revision == *expect).map(|item| item.id).collect()
    } else {
        let typed_at = unsaved::written_at(workspace, key)?;
        let skills = rows::catalog(workspace)?.skills.into_iter();
        // Listing has recorded any rename. A twin is no home while the own history waits here.
        let is_away =
            own.is_err() && id.parse().is_ok_and(|id| workspace.history_dir(&id).is_dir());
        skills
            .filter(|_| !is_away)
            .filter(|skill| skill.revision == *expect || skill.modified_at >= Some(typed_at))
            .map(|skill| skill.id.to_string())
            .collect()
    };
    Ok(Some(match candidates.iter().find(|id| matches!(is_home(id), Ok(true))) {
        Some(renamed) => format!("{kind}:{renamed}"),
        None if own.is_ok() => format!("{GONE}.{expect}:{id}"),
        None => draft.key.clone(),
    }))
}

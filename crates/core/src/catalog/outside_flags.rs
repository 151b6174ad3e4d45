//! Changes by other programs that the person has yet to keep or revert.

use std::collections::HashMap;
use std::fs;
use std::path::PathBuf;

use serde::Serialize;
use ts_rs::TS;

use super::live::Live;
use super::{archive, hold, lookup, recording, versions};
use crate::base::error::{Error, Result};
use crate::disk::files::visible_names;
use crate::skill::bundle::{Bundle, Files};
use crate::skill::change::{Bump, Change, Outcome};
use crate::skill::diff::Diff;
use crate::skill::id::{Revision, SkillId};
use crate::skill::merge::{Sides, merge_preferring_mine, public_fields};
use crate::store::activity::Action;
use crate::store::workspace::WorkspaceDir;
use crate::store::writer::Writer;

/// What another program did to a skill.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
#[ts(export)]
pub enum Outside {
    /// It made the skill.
    New,
    /// It changed the skill.
    Edited,
}

impl Outside {
    const ALL: [Self; 2] = [Self::New, Self::Edited];
}

pub(crate) fn outside_diff(workspace: &WorkspaceDir, id: &str) -> Result<Diff> {
    let live = recording::live(workspace, id)?;
    let before = match require_outside(workspace, live.id())? {
        (Outside::New, _) => None,
        (Outside::Edited, base) => {
            // A flipped `approval` is what the person most needs to see; usage is noise.
            let mut before = without_outside_changes(&live, &base)?;
            let (approval, source) =
                (live.history.find(&base)?.approval, before.document.lifecycle().source.clone());
            let now = live.bundle.document.lifecycle().clone();
            before.document.set_lifecycle(&crate::skill::lifecycle::Lifecycle {
                approval,
                source,
                ..now
            })?;
            Some(before)
        }
    };
    Diff::with_private_fields(before.as_ref(), Some(&live.bundle))
}

pub(crate) fn keep_outside(
    writer: &mut Writer,
    id: &str,
    expect: Option<&Revision>,
) -> Result<SkillId> {
    let id = lookup::locate_locked(writer, id)?.id;
    // An edit that is not recorded yet would be marked again. A faulty file has none to record.
    let mut live = match recording::observe(writer, id.as_str()) {
        Err(_) if expect.is_none() => None,
        live => Some(live?),
    };
    if expect.is_some_and(|shown| live.as_ref().is_some_and(|live| live.revision != *shown)) {
        return Err(Error::Conflict(format!(
            "'{id}' has changed again since it was shown, so it was not kept. Read the new change first"
        )));
    }
    live.iter_mut().try_for_each(|live| hold::release(writer, live))?;
    clear_outside(writer, &id)?;
    writer.log(Action::Kept, &id);
    Ok(id)
}

pub(crate) fn revert_outside(writer: &mut Writer, id: &str) -> Result<Outcome> {
    let workspace = writer.workspace;
    let mut live = recording::observe(writer, id)?;
    let (Outside::Edited, base) = require_outside(workspace, live.id())? else {
        return archive::archive(writer, id);
    };
    let before = without_outside_changes(&live, &base)?;
    let mut lifecycle = live.bundle.document.lifecycle().clone();
    // Otherwise a file tool could approve an import for good by editing one line.
    lifecycle.approval = lifecycle.approval.max(live.history.find(&base)?.approval);
    lifecycle.source = before.document.lifecycle().source.clone();
    if hold::is_held(workspace, &live.history) {
        lifecycle.enabled &= live.history.settled().is_none_or(|settled| settled.enabled);
    }
    let event = workspace.event(Action::RolledBack, live.id()).with_detail(base);
    clear_outside(writer, live.id())?;
    versions::save_with(writer, &mut live, before, lifecycle, Bump::Patch, event)
}

/// The skill at `base`, with the edits that were made here since then.
fn without_outside_changes(live: &Live, base: &str) -> Result<Bundle> {
    let mut kept = live.past(base)?;
    let states = live.history.entries.iter().map(|entry| &entry.info);
    let since: Vec<_> = states.skip_while(|state| state.version != base).collect();
    for step in since.windows(2).filter(|step| step[1].action == Action::Edited) {
        let (before, edited) = (live.past(&step[0].version)?, live.past(&step[1].version)?);
        let lifecycle = kept.document.lifecycle().clone();
        kept = merge_preferring_mine(Sides { base: Some(&before), mine: &edited, theirs: &kept })?;
        kept.document.set_lifecycle(&lifecycle)?;
    }
    Ok(kept)
}

/// Whether the writer of `change` has seen all that other programs changed. An editor shows the
/// name, description and procedure, and other fields or a file only to one who edits them.
pub(crate) fn is_covered_by(
    workspace: &WorkspaceDir,
    live: &Live,
    change: &Change,
) -> Result<bool> {
    let before = match outside_base(workspace, live.id()) {
        None => return Ok(true),
        Some(_) if hold::is_held(workspace, &live.history) => return Ok(false),
        Some((Outside::New, _)) => None,
        Some((Outside::Edited, base)) => without_outside_changes(live, &base).ok(),
    };
    let unshown = |bundle: &Bundle| -> Result<_> {
        let mut fields = public_fields(&bundle.document)?;
        fields.retain(|key, _| change.document.is_none() && key != "name" && key != "description");
        let mut files: Files = bundle.files.clone();
        files.retain(|path, _| !change.files.iter().any(|file| file.path == *path));
        let files: Vec<_> = files.into_iter().map(|(path, file)| (path, file.state)).collect();
        Ok((fields, files))
    };
    let approval = |bundle: &Bundle| bundle.document.lifecycle().approval;
    Ok(before.as_ref().is_none_or(|before| approval(before) == approval(&live.bundle))
        && before.as_ref().map(unshown).transpose()?.unwrap_or_default() == unshown(&live.bundle)?)
}

pub(crate) fn outside_flags(workspace: &WorkspaceDir) -> Result<HashMap<String, Outside>> {
    let mut flags = HashMap::new();
    for kind in Outside::ALL {
        flags.extend(visible_names(&flags_dir(workspace, kind))?.into_iter().map(|id| (id, kind)));
    }
    Ok(flags)
}

/// What happened to a skill and, for an edit, the label of the state before it.
pub(crate) fn outside_base(workspace: &WorkspaceDir, id: &SkillId) -> Option<(Outside, String)> {
    let read =
        |kind| Some((kind, fs::read_to_string(flags_dir(workspace, kind).join(id.as_str())).ok()?));
    Outside::ALL.into_iter().find_map(read)
}

fn require_outside(workspace: &WorkspaceDir, id: &SkillId) -> Result<(Outside, String)> {
    outside_base(workspace, id)
        .ok_or_else(|| Error::NotFound(format!("'{id}' has no outside change to review")))
}

/// One file a skill, so that a listing learns of them all from two folders.
fn flags_dir(workspace: &WorkspaceDir, kind: Outside) -> PathBuf {
    workspace.history_root().join(match kind {
        Outside::New => ".outside-new",
        Outside::Edited => ".outside-edited",
    })
}

pub(crate) fn flag_outside(
    writer: &mut Writer,
    id: &SkillId,
    kind: Outside,
    base: &str,
) -> Result<()> {
    writer.transaction.put(&flags_dir(writer.workspace, kind).join(id.as_str()), base.as_bytes())
}

pub(crate) fn clear_outside(writer: &mut Writer, id: &SkillId) -> Result<()> {
    let workspace = writer.workspace;
    Outside::ALL.into_iter().try_for_each(|kind| {
        writer.transaction.remove(&flags_dir(workspace, kind).join(id.as_str()))
    })
}

pub(crate) fn move_outside_flag(writer: &mut Writer, from: &SkillId, to: &SkillId) {
    if let Some((kind, _)) = outside_base(writer.workspace, from) {
        let folder = flags_dir(writer.workspace, kind);
        if !folder.join(to.as_str()).exists() {
            writer.transaction.rename(&folder.join(from.as_str()), &folder.join(to.as_str()));
        }
    }
}

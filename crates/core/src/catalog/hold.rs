//! "Hold outside changes": what the app did not write waits for the person.
//!
//! The file stays as the other program left it. Its state is recorded as waiting, and the last
//! state before that serves on. Only the history says what is approved, never the file itself.

use std::path::PathBuf;

use super::live::Live;
use super::{lookup, recording};
use crate::base::error::{Error, OrLog, Result};
use crate::disk::files::is_taken;
use crate::skill::bundle::{Bundle, Files};
use crate::skill::document::Document;
use crate::skill::id::SkillId;
use crate::skill::lifecycle::{Approval, Lifecycle};
use crate::store::history::History;
use crate::store::history::holding::Held;
use crate::store::listing::Listing;
use crate::store::workspace::WorkspaceDir;
use crate::store::writer::Writer;

/// The option is this file's presence, so no damage to its text can switch it off.
fn option_file(workspace: &WorkspaceDir) -> PathBuf {
    workspace.root().join("hold.json")
}

pub(crate) fn is_on(workspace: &WorkspaceDir) -> bool {
    is_taken(&option_file(workspace))
}

/// Whether the skill with this history waits for the person.
pub(crate) fn is_held(workspace: &WorkspaceDir, history: &History) -> bool {
    history.is_waiting() && is_on(workspace)
}

/// For work that would pass a held change on or build on it unseen, whether it is recorded or not.
pub(crate) fn require_settled(
    workspace: &WorkspaceDir,
    id: &SkillId,
    found: &Bundle,
) -> Result<()> {
    if !is_on(workspace) {
        return Ok(());
    }
    let history = History::read(workspace.history_dir(id))?;
    let settled = history.settled().filter(|_| !history.is_waiting());
    if settled.is_some_and(|settled| settled.revision == Some(found.revision())) {
        return Ok(());
    }
    Err(unsettled(id))
}

pub(crate) fn unsettled(id: &SkillId) -> Error {
    Error::Refused(format!(
        "'{id}' was changed outside Mori Skills. Approve or reject that change first"
    ))
}

/// Switching it on trusts what is there now.
pub(crate) fn switch(writer: &mut Writer, on: bool) -> Result<()> {
    let workspace = writer.workspace;
    if !on {
        return writer.transaction.remove(&option_file(workspace));
    }
    if is_on(workspace) {
        return Ok(());
    }
    let listing = Listing::read(&workspace.skills_dir())?;
    for location in listing.ids().filter_map(|id| listing.skill(id.as_str())) {
        // What cannot be read is the catalog's to report, and is held once it can be.
        writer
            .attempt(|writer| recording::record(writer, location.clone()))
            .or_log("recording a skill");
    }
    writer.commit()?;
    for id in listing.ids() {
        let mut history = History::read(workspace.history_dir(id))?;
        if history.is_waiting() {
            history.set_held(&mut writer.transaction, None)?;
            writer.outdated.push(id.clone());
        }
    }
    writer.transaction.create(&option_file(workspace), b"{ \"hold_outside_changes\": true }\n")
}

/// Stages the person's yes to a held skill as it is, without touching its files.
pub(crate) fn release(writer: &mut Writer, live: &mut Live) -> Result<()> {
    if live.history.is_waiting() {
        live.history.set_held(&mut writer.transaction, Some(Held::Released))?;
        writer.outdated.push(live.id().clone());
    }
    Ok(())
}

/// The last state that does not wait, if the person had approved it, with its label.
pub(crate) fn approved(history: &History, id: &SkillId) -> Result<Option<(String, Bundle)>> {
    let Some(state) = history.settled().filter(|it| it.approval == Approval::Approved) else {
        return Ok(None);
    };
    let mut bundle = history.load(state, id.as_str(), &Files::new())?;
    let stored = bundle.document.lifecycle().clone();
    let lifecycle = Lifecycle { approval: state.approval, enabled: state.enabled, ..stored };
    bundle.document.set_lifecycle(&lifecycle)?;
    Ok(Some((state.info.version.clone(), bundle)))
}

/// The vanished skill that a new file takes after, as when a skill is renamed and edited at once.
pub(crate) fn former_id(
    workspace: &WorkspaceDir,
    listing: &Listing,
    document: &Document,
) -> Result<Option<SkillId>> {
    let was_it = |id: &SkillId| {
        let history = History::read(workspace.history_dir(id)).ok()?;
        let last = history.load(history.head()?, id.as_str(), &Files::new()).ok()?;
        Some(recording::resembles(&last.document, document))
    };
    Ok(lookup::vanished_ids(workspace, listing)?.into_iter().find(|id| was_it(id) == Some(true)))
}

/// The verdict to show for a skill that waits: what a new file says of itself is none.
pub(crate) fn verdict(workspace: &WorkspaceDir, id: &SkillId, stated: Approval) -> Approval {
    let is_unapproved = |history: History| {
        is_held(workspace, &history)
            && history.settled().is_none_or(|settled| settled.approval != Approval::Approved)
    };
    if History::read(workspace.history_dir(id)).is_ok_and(is_unapproved) {
        stated.max(Approval::Pending)
    } else {
        stated
    }
}

//! The gate fails closed: a file that parses but cannot be trusted counts as one that does not.
//!
//! Such a file is listed as a problem and is never recorded, so its history goes on ending in the
//! last state that was sound, with the verdict and the switch that it had.

use std::path::Path;

use super::recording::{MISSING_MARK, resembles};
use crate::base::error::{Error, Result};
use crate::disk::files::is_taken;
use crate::skill::bundle::{self, Bundle, Files};
use crate::skill::damage;
use crate::skill::document::Document;
use crate::skill::leftovers::is_leftover;
use crate::skill::lifecycle::Approval;
use crate::skill::location::Location;
use crate::store::activity::Action;
use crate::store::history::{History, Snapshot};

/// Reads the SKILL.md of an entry of `skills/`. `histories` is the workspace's `history/`.
pub(crate) fn read_document(histories: &Path, location: &Location) -> Result<Document> {
    let (document, _) = bundle::read_document(&location.document_path(), location.id.as_str())?;
    check(histories, location, &document).map(|()| document)
}

/// Most files pass without their history being read.
pub(crate) fn check(histories: &Path, location: &Location, document: &Document) -> Result<()> {
    let path = location.document_path();
    damage::check(document, &path)?;
    check_name(histories, location)?;
    let conflicts = damage::conflicts_in(document);
    let says = |field| document.states(field);
    if conflicts.is_empty() && says("approval") && says("enabled") {
        return Ok(());
    }
    let folder = histories.join(location.id.as_str());
    let is_returning = folder.join(MISSING_MARK).exists();
    let history = History::read(folder)?;
    let past = |state: &Snapshot| {
        Some(history.load(state, location.id.as_str(), &Files::new()).ok()?.document)
    };

    if let Some(conflict) = conflicts.first()
        && let Some(before) = trusted_states(&history).next_back().and_then(past)
        && conflicts.len() > damage::conflicts_in(&before).len()
    {
        let remedy = "Keep one side and remove the markers. If they are an example, save the skill in Mori Skills";
        return Err(conflict.error(&path, remedy));
    }

    let is_shut = |state: &Snapshot| state.approval != Approval::Approved || !state.enabled;
    let mut states =
        history.entries.iter().rev().filter(|state| state.revision.is_some()).peekable();
    if !states.peek().is_some_and(|last| is_shut(last)) {
        return Ok(());
    }
    // A gate field that could not be understood was no verdict.
    let understood = |(_, before): &(_, Option<Document>)| {
        before.as_ref().is_none_or(|it| it.gate_fault().is_none())
    };
    let Some((last, before)) = states.map(|state| (state, past(state))).find(understood) else {
        return Ok(());
    };
    let is_stranger = is_returning && before.is_some_and(|before| !resembles(&before, document));
    let lost = match last.approval {
        _ if is_stranger => return Ok(()),
        Approval::Pending if !says("approval") => "awaiting approval",
        Approval::Rejected if !says("approval") => "rejected",
        _ if !last.enabled && !says("enabled") => "switched off",
        _ => return Ok(()),
    };
    let cause = format!(
        "the skill was {lost}, and its frontmatter no longer says so. Agents are not given it. \
         Choose Fix in the window, or roll it back: either leaves it {lost}"
    );
    Err(Error::unreadable(&path, cause))
}

/// Refuses a conflict copy or a backup, unless the person made or changed it here.
pub(crate) fn check_name(histories: &Path, location: &Location) -> Result<()> {
    let name = location.root.file_name().unwrap_or_default().to_string_lossy();
    if !is_leftover(&name, |original| is_taken(&location.root.with_file_name(original))) {
        return Ok(());
    }
    let is_own =
        |state: &Snapshot| ![Action::Found, Action::ChangedOutside].contains(&state.info.action);
    if History::read(histories.join(location.id.as_str()))?.entries.iter().any(is_own) {
        return Ok(());
    }
    let cause = "it looks like a conflict copy or a backup, so agents are not given it. \
                 Take from it what you need and archive it, or rename it on disk to make it a skill";
    Err(Error::unreadable(&location.document_path(), cause))
}

/// Refuses conflict markers that another program has put into a bundled file.
pub(crate) fn check_files(histories: &Path, location: &Location, bundle: &Bundle) -> Result<()> {
    if bundle.files.is_empty() {
        return Ok(());
    }
    let history = History::read(histories.join(location.id.as_str()))?;
    let Some(trusted) = trusted_states(&history).next_back() else { return Ok(()) };
    for (path, file) in bundle.files.iter().filter(|(path, file)| !trusted.holds(path, &file.state))
    {
        if let Some(conflict) = damage::conflicts(&file.text()?.unwrap_or_default()).first() {
            let remedy = "Agents cannot open the skill until they are removed. If they are meant, save the skill in Mori Skills";
            return Err(conflict.error(&location.root.join(path), remedy));
        }
    }
    Ok(())
}

/// The states that the app wrote, or that the skill arrived in.
fn trusted_states(history: &History) -> impl DoubleEndedIterator<Item = &Snapshot> {
    let is_trusted =
        |state: &&Snapshot| state.revision.is_some() && state.info.action != Action::ChangedOutside;
    history.entries.iter().filter(is_trusted)
}

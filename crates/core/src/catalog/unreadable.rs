//! Repairing a SKILL.md that cannot be read, as raw text.

use serde::Serialize;
use ts_rs::TS;

use super::live::Live;
use super::{archive, hold, lookup, outside_flags, soundness, versions};
use crate::base::error::{Error, Result};
use crate::base::problem::Problem;
use crate::skill::bundle::{Bundle, read_document_bytes};
use crate::skill::change::{Bump, Outcome};
use crate::skill::damage;
use crate::skill::document::Document;
use crate::skill::id::Revision;
use crate::skill::lifecycle::Approval;
use crate::skill::location::Location;
use crate::store::activity::{Action, Event};
use crate::store::history::{History, VersionInfo};
use crate::store::workspace::WorkspaceDir;
use crate::store::writer::Writer;

/// A SKILL.md as raw text, for the editor.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(export)]
pub struct RawSkill {
    /// The file's text. Bytes that are not UTF-8 show as U+FFFD, and must be retyped.
    pub text: String,
    /// A hash of the file, which `mend` names.
    pub revision: Revision,
    /// The last version that could be read, if there was one.
    pub last_good: Option<String>,
}

pub(crate) fn raw(workspace: &WorkspaceDir, id: &str) -> Result<RawSkill> {
    let location = lookup::locate(workspace, id)?;
    let bytes = read_document_bytes(&location.document_path())?;
    Ok(RawSkill {
        text: encoding_rs::UTF_8.decode(&bytes).0.into_owned(),
        revision: Revision::from_hash(blake3::hash(&bytes)),
        last_good: archive::last_state(workspace, &location.id)
            .ok()
            .map(|bundle| bundle.document.text()),
    })
}

pub(crate) fn check_raw(workspace: &WorkspaceDir, id: &str, text: &str) -> Option<Problem> {
    // No text mends a copy: saving it would put a second, older skill beside its original.
    if let Ok(location) = lookup::locate(workspace, id)
        && let Err(error) = soundness::check_name(&workspace.history_root(), &location)
    {
        return Some(Problem::about(id, &error));
    }
    check_text(id, text)
}

fn check_text(id: &str, text: &str) -> Option<Problem> {
    let (line, message) = match Document::parse(text.as_bytes(), id) {
        Ok(document) => match damage::check(&document, id.as_ref()) {
            Err(error) => return Some(Problem::about(id, &error)),
            Ok(()) => (None, document.gate_fault()?.to_owned()),
        },
        Err(fault) => (fault.line, fault.cause),
    };
    Some(Problem { path: id.to_owned(), message, line, id: Some(id.to_owned()) })
}

pub(crate) fn mend(
    writer: &mut Writer,
    id: &str,
    text: &str,
    expect: &Revision,
) -> Result<Outcome> {
    let workspace = writer.workspace;
    let location = lookup::locate_locked(writer, id)?;
    let bytes = read_document_bytes(&location.document_path())?;
    if Revision::from_hash(blake3::hash(&bytes)) != *expect {
        return Err(Error::Conflict(format!(
            "'{id}' has changed on disk since it was opened. Nothing was saved"
        )));
    }
    soundness::check_name(&workspace.history_root(), &location)?;
    if let Some(problem) = check_text(id, text) {
        return Err(Error::Invalid(problem.message));
    }
    let (before, _, was_lossy) = encoding_rs::UTF_8.decode(&bytes);
    if let Some(line) =
        text.lines().position(|line| line.contains('\u{fffd}')).filter(|_| was_lossy)
    {
        return Err(Error::Invalid(format!(
            "line {}: retype the character shown as \u{fffd}, which was not UTF-8",
            line + 1
        )));
    }
    let text = if before.contains("\r\n") && !text.contains('\r') {
        text.replace('\n', "\r\n")
    } else {
        text.to_owned()
    };
    let files = location.read_files()?.0;
    let mut bundle = Bundle::new(Document::parse(text.as_bytes(), location.id.as_str())?, files);

    let mut lifecycle = bundle.document.lifecycle().clone();
    // A faulty `approval` or `enabled` is the very thing being mended, so there the text decides.
    let last = archive::last_state(workspace, &location.id).ok().map(|last| last.document);
    if let Some(known) =
        last.as_ref().filter(|known| known.gate_fault().is_none()).map(Document::lifecycle)
    {
        lifecycle.approval = lifecycle.approval.max(known.approval);
        lifecycle.enabled &= known.enabled;
        lifecycle.source = known.source.clone();
    }
    let event = workspace.event(Action::Edited, &location.id).with_detail("fixed");
    let mut faulty = set_aside_faulty(writer, location, bytes)?;
    // The editor shows no bundled file, and mending a line is no review of the rest.
    faulty.history.holds_next = hold::is_on(workspace);
    if faulty.history.head().is_some() {
        return versions::save_with(writer, &mut faulty, bundle, lifecycle, Bump::Patch, event);
    }
    bundle.document.set_version(&bundle.document.version())?;
    let (text, path) = (bundle.document.text(), faulty.location.document_path());
    let event = Event { version: Some(bundle.document.version().to_string()), ..event };
    let reviewed = lifecycle.approval == Approval::Approved;
    faulty.history.record(
        &mut writer.transaction,
        &bundle,
        text.as_bytes(),
        VersionInfo::of(&event, reviewed),
    )?;
    writer.transaction.replace(&path, &faulty.bytes, text.as_bytes())?;
    writer.transaction.log(event);
    Ok(Outcome::new(faulty.id(), Some(&bundle), path))
}

/// Rolls a skill that cannot be read back to `version`, by default its last readable one.
pub(crate) fn roll_back_faulty(
    writer: &mut Writer,
    id: &str,
    version: Option<&str>,
    fault: Error,
) -> Result<Outcome> {
    let location = lookup::locate_locked(writer, id)?;
    let Ok(last) = archive::last_state(writer.workspace, &location.id) else { return Err(fault) };
    let bytes = read_document_bytes(&location.document_path())?;
    let mut faulty = set_aside_faulty(writer, location, bytes)?;
    let settled = faulty.history.settled().filter(|_| faulty.history.is_waiting());
    let last_good = || settled.map_or_else(|| faulty.label(), |it| it.info.version.clone());
    let label = version.map_or_else(last_good, str::to_owned);
    let past = faulty.past(&label)?;
    if !faulty.history.find(&label)?.info.reviewed
        && last.document.lifecycle().approval == Approval::Approved
    {
        return Err(Error::Refused(format!(
            "Version {label} was never approved, so it must be reviewed first. Roll back without a version to make the file readable, then try again"
        )));
    }
    let event = writer.workspace.event(Action::RolledBack, faulty.id()).with_detail(label);
    versions::save_with(
        writer,
        &mut faulty,
        past,
        last.document.lifecycle().clone(),
        Bump::Patch,
        event,
    )
}

/// Stages a copy of a faulty file and of any bundled file that the history lacks. The result
/// stands in for the skill, and differs from any real text so that saving over it makes a version.
fn set_aside_faulty(writer: &mut Writer, location: Location, bytes: Vec<u8>) -> Result<Live> {
    let folder = writer.workspace.history_dir(&location.id);
    let hash = Revision::from_hash(blake3::hash(&bytes));
    writer.transaction.put(&folder.join("unreadable").join(format!("{hash}.md")), &bytes)?;
    outside_flags::clear_outside(writer, &location.id)?;
    let stand_in = Document::parse(hash.as_str().as_bytes(), location.id.as_str())?;
    let bundle = Bundle::new(stand_in, location.read_files()?.0);
    let mut history = History::read(folder)?;
    history.store_files(&mut writer.transaction, &bundle.files)?;
    Ok(Live { revision: bundle.revision(), bundle, location, bytes, history })
}

//! Repairing a SKILL.md that cannot be read, as raw text.

use serde::Serialize;
use ts_rs::TS;

use crate::activity::Action;
use crate::bundle::{Bundle, read_document_bytes, read_files};
use crate::change::Outcome;
use crate::document::Document;
use crate::error::{Error, Result};
use crate::history::{Bump, History};
use crate::id::Revision;
use crate::location::Listing;
use crate::observe::Live;
use crate::skill::Problem;
use crate::workspace::Workspace;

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

impl Workspace {
    /// A skill's file as it is, readable or not.
    pub fn raw(&self, id: &str) -> Result<RawSkill> {
        let location = self.locate(&Listing::read(&self.skills_dir())?, id)?;
        let bytes = read_document_bytes(&location.document_path())?;
        Ok(RawSkill {
            text: encoding_rs::UTF_8.decode(&bytes).0.into_owned(),
            revision: Revision::from_hash(blake3::hash(&bytes)),
            last_good: self.last_state(&location.id).ok().map(|bundle| bundle.document.text()),
        })
    }

    /// What is still wrong with `text` as a SKILL.md, if anything.
    pub fn check_raw(&self, id: &str, text: &str) -> Option<Problem> {
        let (line, message) = match Document::parse(text.as_bytes(), id) {
            Ok(document) => (None, document.gate_fault()?.to_owned()),
            Err(fault) => (fault.line, fault.cause),
        };
        Some(Problem { path: id.to_owned(), message, line, id: Some(id.to_owned()) })
    }

    /// Replaces a faulty file with `text`. Its bytes are kept in the history, and its last known
    /// approval and source stand, whatever `text` says.
    pub fn mend(&self, id: &str, text: &str, expect: &Revision) -> Result<Outcome> {
        self.library().require_person("mend a file")?;
        self.write(|writer| {
            let location = writer.locate(id)?;
            let bytes = read_document_bytes(&location.document_path())?;
            if Revision::from_hash(blake3::hash(&bytes)) != *expect {
                return Err(Error::Conflict(format!(
                    "'{id}' has changed on disk since it was opened. Nothing was saved"
                )));
            }
            if let Some(problem) = self.check_raw(id, text) {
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
            let files = if location.is_single_file {
                Default::default()
            } else {
                read_files(&location.root, |_| true)?.0
            };
            let mut bundle =
                Bundle::new(Document::parse(text.as_bytes(), location.id.as_str())?, files);

            let history = self.history_dir(&location.id);
            writer
                .transaction
                .put(&history.join("unreadable").join(format!("{expect}.md")), &bytes)?;
            let mut lifecycle = bundle.document.lifecycle().clone();
            let last = self.last_state(&location.id).ok();
            // A faulty `approval` or `enabled` is the very thing being mended, so there the text decides.
            if let Some(known) = last
                .as_ref()
                .map(|last| &last.document)
                .filter(|known| known.gate_fault().is_none())
            {
                lifecycle.approval = known.lifecycle().approval;
                lifecycle.source = known.lifecycle().source.clone();
            }
            let event = self.event(Action::Edited, &location.id).with_detail("mended");
            let history = History::read(history)?;
            if history.head().is_none() {
                bundle.document.set_version(&bundle.document.version())?;
                writer.transaction.replace(
                    &location.document_path(),
                    &bytes,
                    bundle.document.text().as_bytes(),
                )?;
                writer.commit()?;
                writer.is_first_load = true;
                let live = writer.observe(id)?;
                return Ok(Outcome::new(
                    live.id(),
                    Some(&live.bundle),
                    live.location.document_path(),
                ));
            }
            // Stands for the faulty file, and differs from any mended text so that a version is made.
            let faulty =
                Bundle::new(Document::parse(expect.as_str().as_bytes(), id)?, bundle.files.clone());
            let mut live =
                Live { revision: faulty.revision(), bundle: faulty, location, bytes, history };
            writer.clear_outside(live.id())?;
            writer.save_with(&mut live, bundle, lifecycle, Bump::Patch, event)
        })
    }
}

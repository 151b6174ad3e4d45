//! Brings skills in from a folder or a file. They land pending, and the source is only read.

mod discover;

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use serde::Serialize;
use ts_rs::TS;

use self::discover::{Found, discover};
use crate::activity::Action;
use crate::bundle::read_document;
use crate::error::{Error, Result};
use crate::id::SkillId;
use crate::lifecycle::{Approval, Lifecycle, Source};
use crate::location::SKILL_FILE;
use crate::shelf::Shelf;
use crate::skill::Problem;
use crate::workspace::{Workspace, Writer};

/// How far an import has come.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(export)]
pub struct Progress {
    /// Skills handled so far.
    pub done: usize,
    /// Skills found.
    pub total: usize,
}

/// A skill that was brought in.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(export)]
pub struct Imported {
    /// The id that it got.
    pub id: SkillId,
    /// The file that it was read from.
    pub from: String,
    /// What was left out of it, or may not work elsewhere.
    pub warnings: Vec<String>,
}

/// What came of an import.
#[derive(Clone, Debug, Default, Serialize, TS)]
#[ts(export)]
pub struct ImportReport {
    /// The skills that now await approval.
    pub imported: Vec<Imported>,
    /// Those that are here already, or were rejected or archived.
    pub skipped: Vec<Problem>,
    /// Those that could not be read.
    pub problems: Vec<Problem>,
}

impl Workspace {
    /// Imports every skill under `path`. If `progress` breaks, nothing is imported.
    pub fn import(
        &self,
        path: &Path,
        progress: &mut dyn FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<ImportReport> {
        let (found, problems) = discover(path, self.library().home(), progress)?;
        let origin = origin_name(path);
        self.write(|writer| {
            let mut known = self.known_imports()?;
            let mut report = ImportReport { problems, ..ImportReport::default() };
            for (done, skill) in found.iter().enumerate() {
                if progress(Progress { done, total: found.len() }).is_break() {
                    return Err(Error::Cancelled);
                }
                match writer.attempt(|writer| writer.import_one(skill, &origin, &mut known)) {
                    Ok(Ok(imported)) => report.imported.push(imported),
                    Ok(Err(why)) => report.skipped.push(Problem::at(&skill.document, why)),
                    Err(error) => report.problems.push(Problem::of(&skill.document, &error)),
                }
            }
            Ok(report)
        })
    }

    /// Why not to import it again, by the digest of each skill that was ever imported.
    fn known_imports(&self) -> Result<HashMap<String, String>> {
        let mut known = HashMap::new();
        for (shelf, fate) in
            [(Shelf::Rejected, "It was rejected"), (Shelf::Archive, "It is in the archive")]
        {
            for slot in self.slots(shelf)? {
                let document = read_document(&slot.folder.join(SKILL_FILE), &slot.name).ok();
                let digest =
                    document.and_then(|(document, _)| document.lifecycle().import_digest.clone());
                known.extend(digest.map(|digest| {
                    (digest, format!("{fate} as '{}', and has not changed since", slot.name))
                }));
            }
        }
        for skill in self.scan()?.skills {
            known.extend(skill.card.import_digest.map(|digest| (digest, already_here(&skill.id))));
        }
        Ok(known)
    }
}

impl Writer<'_> {
    /// Stages one skill, or says why it is skipped.
    fn import_one(
        &mut self,
        found: &Found,
        origin: &str,
        known: &mut HashMap<String, String>,
    ) -> Result<Result<Imported, String>> {
        let bundle = found.read()?;
        let id = found.id(&bundle)?;
        let digest = blake3::hash(format!("{id}/{}", bundle.revision()).as_bytes()).to_hex()[..32]
            .to_owned();
        if let Some(why) = known.get(&digest) {
            return Ok(Err(why.clone()));
        }
        let from = found.document.display().to_string();
        let claimed = bundle.document.lifecycle().clone();
        let lifecycle = Lifecycle {
            source: Source::Import(origin.to_owned()),
            approval: Approval::Pending,
            created_at: claimed.created_at.or(Some(self.now)),
            proposed_by: None,
            imported_from: Some(from.clone()),
            import_digest: Some(digest.clone()),
            ..claimed
        };
        let warnings = [bundle.document.warnings(), bundle.left_out.clone()].concat();
        let id = self.free_id(&id)?;
        self.add(
            bundle,
            &lifecycle,
            self.workspace.event(Action::Imported, &id).with_detail(origin),
        )?;
        known.insert(digest, already_here(&id));
        Ok(Ok(Imported { id, from, warnings }))
    }
}

fn already_here(id: &SkillId) -> String {
    format!("It is already here as '{id}'")
}

/// The nearest name in the path that says something, which `skills` and `SKILL.md` do not.
fn origin_name(path: &Path) -> String {
    let path: PathBuf = dunce::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let mut names = path.iter().rev().map(|name| name.to_string_lossy());
    let telling = names.find(|name| !name.eq_ignore_ascii_case(SKILL_FILE) && name != "skills");
    telling.map_or("folder".to_owned(), |name| name.trim_start_matches('.').to_owned())
}

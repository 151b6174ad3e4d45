//! Copies made once, in a folder or a zip file. They carry no marker.

use std::collections::{HashMap, HashSet};
use std::fs::File;
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use zip::write::{SimpleFileOptions, ZipWriter};

use super::fingerprint::Fingerprint;
use super::form::Form;
use super::staging::{self, Staging, Step};
use super::{copy, guard, names};
use crate::base::clients::table::Agent;
use crate::base::error::{At, Error, Result};
use crate::base::problem::Problem;
use crate::catalog::{recording, scan};
use crate::disk::files::{create_parent, is_taken};
use crate::exchange::import::Progress;
use crate::serve::usable::{self, Usable};
use crate::skill::bundle::Bundle;
use crate::skill::id::SkillId;
use crate::skill::location::SKILL_FILE;
use crate::store::history::History;
use crate::store::workspace::WorkspaceDir;

/// What to export, and where.
#[derive(Clone, Debug, Default, Deserialize, TS)]
#[ts(export, optional_fields)]
pub struct ExportOptions {
    /// A folder, or a file whose name ends in `.zip` or `.skill`.
    pub to: PathBuf,
    /// The skills; without it, every usable one.
    pub ids: Option<Vec<String>>,
    /// An agent whose own keys are to be kept; without it, the copies are strict.
    pub agent: Option<String>,
}

/// A skill that was exported.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(export)]
pub struct Exported {
    /// Its id.
    pub id: SkillId,
    /// The copy's folder, or the zip file.
    pub path: PathBuf,
    /// The copy's name.
    pub name: String,
    /// False when the same copy was there already.
    pub written: bool,
    /// The keys that now stand under `metadata`.
    pub moved: Vec<String>,
    /// A sentence for each thing that was cut, left out or has lost its effect.
    pub unfit: Vec<String>,
}

/// What came of an export.
#[derive(Clone, Debug, Default, Serialize, TS)]
#[ts(export)]
pub struct ExportReport {
    /// The skills that have a copy there now.
    pub exported: Vec<Exported>,
    /// Why the others have none.
    pub problems: Vec<Problem>,
}

pub(crate) type OnProgress<'a> = &'a mut dyn FnMut(Progress) -> ControlFlow<()>;

struct Export<'a> {
    workspace: &'a WorkspaceDir,
    to: PathBuf,
    form: Form,
    skills: Vec<(String, &'a Usable)>,
    report: ExportReport,
}

pub(crate) fn export(
    workspace: &WorkspaceDir,
    options: &ExportOptions,
    progress: OnProgress,
) -> Result<ExportReport> {
    let to = std::path::absolute(&options.to).at(&options.to)?;
    let mut form = Form::default();
    if let Some(agent) = &options.agent {
        form.add_reader(Agent::named(agent)?.id);
    }
    let (usable, mut report) = (usable::usable(workspace)?, ExportReport::default());
    let mut skills: Vec<_> = names::assign(&usable).into_iter().collect();
    if let Some(ids) = &options.ids {
        let by_id: HashMap<&str, &SkillId> =
            usable.iter().map(|skill| (skill.id().as_str(), skill.id())).collect();
        let mut chosen = HashSet::new();
        for id in ids {
            if let Some(&known) = by_id.get(id.as_str()) {
                chosen.insert(known.clone());
                continue;
            }
            match usable::usable_skill(workspace, id) {
                Ok(skill) => drop(chosen.insert(skill.id().clone())),
                Err(error) => report.problems.push(Problem::about(id, &error)),
            }
        }
        skills.retain(|(_, skill)| chosen.contains(skill.id()));
    } else {
        report.problems = scan::scan(workspace)?.problems;
    }
    let ending = to.extension().unwrap_or_default().to_ascii_lowercase();
    let is_zip = (ending == "zip" || ending == "skill") && !to.is_dir();
    let mut export = Export { workspace, to, form, skills, report };
    if is_zip {
        export.write_zip(progress)?
    } else {
        export.write_folder(progress)?
    }
    Ok(export.report)
}

impl Export<'_> {
    fn write_folder(&mut self, progress: OnProgress) -> Result<()> {
        let (workspace, form, folder) = (self.workspace, self.form.clone(), self.to.clone());
        guard::refuse_sources(workspace, &folder)?;
        // An earlier export is known by its version in the history.
        recording::notice(
            workspace,
            &self.skills.iter().map(|(_, s)| s.id().clone()).collect::<Vec<_>>(),
        )?;
        let _lock = staging::lock_publishing(workspace.library())?;
        let mut staging = Staging::new(&folder, workspace.library())?;
        let mut steps = Vec::new();
        self.each_copy(progress, |exported, copy| {
            exported.path.push(&exported.name);
            let path = exported.path.clone();
            let old = is_taken(&path).then(|| Fingerprint::of(&path));
            if old.is_some() {
                let found = copy::read(&path, &exported.name).map_err(|_| copy::in_the_way())?;
                if found.revision() == copy.revision() {
                    exported.written = false;
                    return Ok(());
                }
                if !is_earlier_export(workspace, &form, exported, &found) {
                    return Err(copy::in_the_way());
                }
                copy::refuse_strays(&path)?;
            }
            steps.push((exported.id.clone(), Step { path, old, new: Some(staging.stage(copy)?) }));
            Ok(())
        })?;
        staging.flush()?;
        for (id, step) in steps {
            if let Err(error) = staging.apply(&step) {
                self.report.exported.retain(|exported| exported.id != id);
                self.report.problems.push(problem(&id, &step.path, &error));
            }
        }
        Ok(())
    }

    fn write_zip(&mut self, progress: OnProgress) -> Result<()> {
        let path = self.to.clone();
        guard::refuse_library(self.workspace, &path)?;
        if is_taken(&path) {
            return Err(Error::Conflict(format!(
                "{} exists, and an export never overwrites a file. Choose another name",
                path.display()
            )));
        }
        let file = tempfile::Builder::new()
            .prefix(".mori-")
            .make_in(create_parent(&path)?, |path| File::create_new(path))
            .at(&path)?;
        let mut zip = ZipWriter::new(io::BufWriter::new(file.as_file()));
        let mut failure = Ok(());
        self.each_copy(progress, |Exported { name, .. }, copy| {
            // All is read first, so that a skill that cannot be read leaves no part of itself.
            let mut entries = vec![(SKILL_FILE, copy.document.text().into_bytes(), false)];
            for (path, file) in &copy.files {
                entries.push((path, file.bytes()?, file.state.executable));
            }
            if failure.is_ok() {
                failure = entries.iter().try_for_each(|(path, bytes, executable)| {
                    let mode = if *executable { 0o755 } else { 0o644 };
                    // Modes count only in an entry that says it is from Unix.
                    let options = SimpleFileOptions::default()
                        .system(zip::System::Unix)
                        .unix_permissions(mode);
                    zip.start_file(format!("{name}/{path}"), options)?;
                    zip.write_all(bytes)
                });
            }
            Ok(())
        })?;
        failure.and_then(|()| zip.finish()?.flush()).at(&path)?;
        if !self.report.exported.is_empty() {
            file.as_file().sync_all().at(&path)?;
            file.persist_noclobber(&path).map_err(|failure| failure.error).at(&path)?;
        }
        Ok(())
    }

    /// Hands each skill's copy to `write`, and reports how that went.
    fn each_copy(
        &mut self,
        progress: OnProgress,
        mut write: impl FnMut(&mut Exported, &Bundle) -> Result<()>,
    ) -> Result<()> {
        for (done, (name, skill)) in self.skills.iter().enumerate() {
            if progress(Progress { done, total: self.skills.len() }).is_break() {
                return Err(Error::Cancelled);
            }
            let converted = skill.read_bundle().and_then(|skill| self.form.copy_of(&skill, name));
            let exported = converted.and_then(|(copy, adjustments)| {
                let mut exported = Exported {
                    id: skill.id().clone(),
                    path: self.to.clone(),
                    name: name.clone(),
                    written: true,
                    moved: adjustments.moved,
                    unfit: adjustments.unfit,
                };
                write(&mut exported, &copy).map(|()| exported)
            });
            match exported {
                Ok(exported) => self.report.exported.push(exported),
                Err(error) => {
                    self.report.problems.push(problem(skill.id(), &self.to.join(name), &error));
                }
            }
        }
        Ok(())
    }
}

/// Whether `found` is what exporting some version of the skill gave, so that nothing goes with it.
fn is_earlier_export(
    workspace: &WorkspaceDir,
    form: &Form,
    skill: &Exported,
    found: &Bundle,
) -> bool {
    if skill.path.is_symlink() || copy::is_marked(&skill.path) {
        return false;
    }
    let Ok(history) = History::read(workspace.history_dir(&skill.id)) else { return false };
    let (version, revision) = (found.document.version().to_string(), found.revision());
    let entries = history.entries.iter().filter(|entry| entry.info.version.starts_with(&version));
    entries.flat_map(|entry| history.load(entry, skill.id.as_str(), &Default::default())).any(
        |past| {
            let copies = [form, &Form::default()].map(|form| form.copy_of(&past, &skill.name));
            copies.iter().flatten().any(|(copy, _)| copy.revision() == revision)
        },
    )
}

pub(super) fn problem(skill: &SkillId, copy: &Path, error: &Error) -> Problem {
    Problem { id: Some(skill.to_string()), ..Problem::of(copy, error) }
}

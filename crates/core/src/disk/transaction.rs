//! A change of several files that happens whole or not at all.
//!
//! New content is staged in `.staging/` and synced. Writing the plan there commits the change:
//! from then on only renames remain, which [`recover`] repeats after a crash.

use std::collections::BTreeSet;
use std::fs::{self, File, Permissions};
use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::files::{is_taken, read_json, write_atomic};
use super::log;
use super::scribe::{Scribe, StagedFile};
use super::step::{self, Step};
use crate::base::error::{At, Error, Result};

pub(crate) const STAGING: &str = ".staging";
const PLAN: &str = "plan.json";

#[derive(Default, Serialize, Deserialize)]
struct Plan {
    steps: Vec<Step>,
    events: Vec<Value>,
    log_length: u64,
}

/// Changes gathered under the workspace's lock. Dropping it forgets them.
pub(crate) struct Transaction {
    root: PathBuf,
    plan: Plan,
    staged: usize,
    scribe: Scribe,
    checkpoint: (usize, usize),
    /// Whether parts before a checkpoint have been committed.
    pub has_made_parts: bool,
    /// Why such parts could not be. The caller counts them as done, so every later commit fails too.
    lost_parts: Option<String>,
    /// What the commits so far have logged.
    pub committed: Vec<Value>,
}

impl Transaction {
    pub fn new(root: &Path) -> Self {
        Self {
            root: root.to_owned(),
            plan: Plan::default(),
            staged: 0,
            scribe: Scribe::default(),
            checkpoint: (0, 0),
            has_made_parts: false,
            lost_parts: None,
            committed: Vec::new(),
        }
    }

    /// An unused path in which to build a file or folder, to be placed with [`Self::rename`].
    pub fn stage(&mut self) -> Result<PathBuf> {
        let staging = self.root.join(STAGING);
        if self.staged == 0 {
            fs::create_dir_all(&staging).at(&staging)?;
        }
        self.staged += 1;
        Ok(staging.join(self.staged.to_string()))
    }

    /// Moves a file, link or folder to a path that must be free by then.
    pub fn rename(&mut self, from: &Path, to: &Path) {
        self.plan.steps.push(Step::Move { from: self.relative(from), to: self.relative(to) });
    }

    pub fn create(&mut self, target: &Path, bytes: &[u8]) -> Result<()> {
        let staged = self.stage_file(target, bytes, None)?;
        self.rename(&staged, target);
        Ok(())
    }

    /// Overwrites a file that still holds `before`, keeping its mode and any link to it.
    pub fn replace(&mut self, target: &Path, before: &[u8], after: &[u8]) -> Result<()> {
        self.stage_replacement(target, before, after, false)
    }

    /// As [`Self::replace`], but the rest of the change goes ahead if this part cannot.
    pub fn try_replace(&mut self, target: &Path, before: &[u8], after: &[u8]) -> Result<()> {
        self.stage_replacement(target, before, after, true)
    }

    /// Creates or overwrites one of the library's own files.
    pub fn put(&mut self, target: &Path, bytes: &[u8]) -> Result<()> {
        match fs::read(target).if_present(target)? {
            Some(before) => self.replace(target, &before, bytes),
            None => self.create(target, bytes),
        }
    }

    /// Removes whatever is at `path` now, if anything.
    pub fn remove(&mut self, path: &Path) -> Result<()> {
        if is_taken(path) {
            let bin = self.stage()?;
            self.rename(path, &bin);
        }
        Ok(())
    }

    pub fn log(&mut self, event: impl Serialize) {
        self.plan.events.push(json!(event));
    }

    /// Marks the point that [`Self::back_to_checkpoint`] returns to.
    pub fn checkpoint(&mut self) {
        self.checkpoint = (self.plan.steps.len(), self.plan.events.len());
    }

    pub fn back_to_checkpoint(&mut self) {
        self.plan.steps.truncate(self.checkpoint.0);
        self.plan.events.truncate(self.checkpoint.1);
    }

    /// Makes the gathered changes, and is then ready for more.
    pub fn commit(&mut self) -> Result<()> {
        let mut plan = std::mem::take(&mut self.plan);
        let holds_earlier_parts = std::mem::take(&mut self.checkpoint) != (0, 0);
        let outcome = match &self.lost_parts {
            Some(cause) => Err(Error::Conflict(cause.clone())),
            None => self.carry_out(&mut plan),
        };
        self.clear_staging();
        if holds_earlier_parts {
            self.has_made_parts |= outcome.is_ok();
            self.lost_parts = outcome.as_ref().err().map(Error::to_string);
        }
        outcome.map(|()| self.committed.extend(plan.events))
    }

    fn carry_out(&mut self, plan: &mut Plan) -> Result<()> {
        self.scribe.finish()?;
        if plan.steps.is_empty() {
            return log::append(&self.root, &plan.events);
        }
        let plan_path = self.stage()?.with_file_name(PLAN);
        sync_all(&self.root, staged_paths(&self.root.join(STAGING)))?;
        // One rename is atomic by itself.
        if plan.steps.len() > 1 {
            plan.log_length = log::length(&self.root);
            let bytes = serde_json::to_vec(plan).map_err(io::Error::from).at(&plan_path)?;
            write_atomic(&plan_path, &bytes)?;
            sync_all(&self.root, [self.root.join(STAGING)])?;
        }
        let (done, outcome) = step::apply_all(&self.root, &plan.steps);
        if outcome.is_err() {
            if done.iter().rev().try_for_each(|step| step.undo(&self.root)).is_err() {
                // What is staged stays, for the next start to finish the change with.
                self.staged = 0;
            }
            return outcome;
        }
        // The change stands now, so a log or a sync that fails must not report it as undone.
        let _ = log::append(&self.root, &plan.events);
        let _ = sync_all(&self.root, changed_folders(&self.root, &plan.steps));
        Ok(())
    }

    fn stage_replacement(
        &mut self,
        target: &Path,
        before: &[u8],
        after: &[u8],
        optional: bool,
    ) -> Result<()> {
        let permissions = fs::metadata(target).at(target)?.permissions();
        if permissions.readonly() {
            let refusal =
                Error::Refused(format!("{} is read-only. Nothing was changed", target.display()));
            return if optional { Ok(()) } else { Err(refusal) };
        }
        let staged = self.stage_file(target, after, Some(permissions))?;
        self.plan.steps.push(Step::Replace {
            staged: self.relative(&staged),
            target: self.relative(target),
            before_hash: blake3::hash(before).to_string(),
            optional,
            before: before.to_owned(),
        });
        Ok(())
    }

    fn stage_file(
        &mut self,
        target: &Path,
        bytes: &[u8],
        permissions: Option<Permissions>,
    ) -> Result<PathBuf> {
        let (path, bytes, target) = (self.stage()?, bytes.to_owned(), target.to_owned());
        self.scribe.write(StagedFile { path: path.clone(), bytes, permissions, target })?;
        Ok(path)
    }

    fn relative(&self, path: &Path) -> PathBuf {
        path.strip_prefix(&self.root).unwrap_or(path).to_owned()
    }

    fn clear_staging(&mut self) {
        let _ = self.scribe.finish();
        if std::mem::take(&mut self.staged) > 0 {
            let _ = discard_staging(&self.root);
        }
    }
}

impl Drop for Transaction {
    fn drop(&mut self) {
        self.clear_staging();
    }
}

/// Whether a crash, or a change under way in another process, has left something staged.
pub(crate) fn is_unfinished(root: &Path) -> bool {
    is_taken(&root.join(STAGING))
}

/// Finishes a committed change that a crash cut short, and drops an uncommitted one.
pub(crate) fn recover(root: &Path) -> Result<()> {
    if !is_unfinished(root) {
        return Ok(());
    }
    if let Some(plan) = read_json::<Plan>(&root.join(STAGING).join(PLAN))? {
        for step in &plan.steps {
            let (Step::Move { from, .. } | Step::Replace { staged: from, .. }) = step;
            // A conflict is a step already made, or a newer save that must win.
            match is_taken(&root.join(from)).then(|| step.apply(root)) {
                Some(Err(Error::Io { path, cause }))
                    if cause.kind() == io::ErrorKind::StorageFull =>
                {
                    return Err(Error::Io { path, cause });
                }
                _ => {}
            }
        }
        let _ = log::append_missing(root, &plan.events, plan.log_length);
        sync_all(root, changed_folders(root, &plan.steps))?;
    }
    discard_staging(root)
}

fn discard_staging(root: &Path) -> Result<()> {
    let staging = root.join(STAGING);
    // The plan goes first: without its bins it would remove things a second time.
    fs::remove_file(staging.join(PLAN)).if_present(&staging)?;
    if fs::remove_dir_all(&staging).if_present(&staging).is_ok() {
        return Ok(());
    }
    // A deleted skill may hold read-only folders, which must not block every later change.
    let writable = fs::metadata(&staging).at(&staging)?.permissions();
    for folder in staged_paths(&staging).filter(|path| path.is_dir() && !path.is_symlink()) {
        let _ = fs::set_permissions(folder, writable.clone());
    }
    fs::remove_dir_all(&staging).at(&staging)
}

pub(crate) fn staged_paths(staging: &Path) -> impl Iterator<Item = PathBuf> {
    walkdir::WalkDir::new(staging).into_iter().flatten().map(walkdir::DirEntry::into_path)
}

fn changed_folders(root: &Path, steps: &[Step]) -> BTreeSet<PathBuf> {
    let targets = steps.iter().map(|(Step::Move { to, .. } | Step::Replace { target: to, .. })| to);
    targets.filter_map(|target| root.join(target).parent().map(Path::to_owned)).collect()
}

/// Flushes a few paths one by one, and many with one call where the system has it.
pub(crate) fn sync_all(root: &Path, paths: impl IntoIterator<Item = PathBuf>) -> Result<()> {
    const FEW: usize = 48;
    let mut paths = paths.into_iter();
    let first: Vec<PathBuf> = paths.by_ref().take(FEW).collect();
    #[cfg(target_os = "linux")]
    if first.len() == FEW {
        return File::open(root).and_then(|folder| Ok(rustix::fs::syncfs(folder)?)).at(root);
    }
    // Windows flushes only a file that is open for writing, and never a folder.
    for path in first.into_iter().chain(paths).filter(|path| cfg!(unix) || path.is_file()) {
        let file = File::options().read(true).write(cfg!(windows)).open(&path);
        file.and_then(|file| file.sync_all()).if_present(root)?;
    }
    Ok(())
}

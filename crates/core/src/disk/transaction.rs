//! A change of several files that happens whole or not at all.
//!
//! New content is staged in `.staging/` and synced. Writing the plan there commits the change:
//! from then on only renames remain, which [`recover`] repeats after a crash.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::files::{is_taken, read_json, write_atomic};
use super::log;
use super::run_bit::mark_of;
use super::step::{self, Step};
use crate::base::error::{At, Error, Result};

pub(crate) const STAGING: &str = ".staging";
const PLAN: &str = "plan.json";
const UNFINISHED: &str = "An interrupted change is kept, and is finished once this is fixed";

#[derive(Default, Serialize, Deserialize)]
struct Plan {
    steps: Vec<Step>,
    events: Vec<Value>,
    log_length: u64,
}

/// How many steps and events come before a part.
#[derive(Clone, Copy, Default)]
pub(crate) struct Part {
    steps: usize,
    events: usize,
}

/// Changes gathered under the workspace's lock. Dropping it forgets them.
pub(crate) struct Transaction {
    root: PathBuf,
    plan: Plan,
    staged: usize,
    /// Where the present part of a bulk action starts in the plan.
    part: Part,
    /// A failure that ends the whole change, whatever a bulk action makes of it.
    stopped: Option<(PathBuf, io::ErrorKind, String)>,
    /// What the commits so far have logged.
    pub committed: Vec<Value>,
}

impl Transaction {
    pub fn new(root: &Path) -> Self {
        Self {
            root: root.to_owned(),
            plan: Plan::default(),
            staged: 0,
            part: Part::default(),
            stopped: None,
            committed: Vec::new(),
        }
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// An unused path in which to build a file or folder, to be placed with [`Self::rename`].
    pub fn stage(&mut self) -> Result<PathBuf> {
        self.require_going()?;
        let staging = self.root.join(STAGING);
        if self.staged == 0 {
            fs::create_dir_all(&staging).at(&staging)?;
        }
        self.staged += 1;
        Ok(staging.join(self.staged.to_string()))
    }

    /// Moves a file, link or folder to a path that must be free by then.
    pub fn rename(&mut self, from: &Path, to: &Path) {
        self.push_move(from, to);
        if let Some((own, new)) = mark_of(from).zip(mark_of(to)) {
            if !is_taken(to) {
                // There is one only if another program has deleted its file.
                let _ = fs::remove_file(&new);
            }
            if is_taken(&own) {
                self.push_move(&own, &new);
            }
        }
    }

    fn push_move(&mut self, from: &Path, to: &Path) {
        self.plan.steps.push(Step::Move { from: self.relative(from), to: self.relative(to) });
    }

    pub fn create(&mut self, target: &Path, bytes: &[u8]) -> Result<()> {
        let staged = self.stage_file(target, bytes)?;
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

    /// Starts one item of a bulk action. What it gives is for [`Self::end_part`].
    pub fn begin_part(&mut self) -> Part {
        let part = Part { steps: self.plan.steps.len(), events: self.plan.events.len() };
        std::mem::replace(&mut self.part, part)
    }

    /// Unstages a part that failed. A full disk is no fault of one item, so it fails them all.
    pub fn end_part(&mut self, outer: Part, failure: Option<&Error>) {
        use io::ErrorKind::{QuotaExceeded, ReadOnlyFilesystem, StorageFull};
        if failure.is_some() {
            self.take_part();
        }
        if let Some(Error::Io { path, cause }) = failure
            && (matches!(cause.kind(), StorageFull | QuotaExceeded | ReadOnlyFilesystem)
                || *path == self.root.join(STAGING))
        {
            self.stopped.get_or_insert((path.clone(), cause.kind(), cause.to_string()));
        }
        self.part = outer;
    }

    /// Makes the gathered changes, and is then ready for more. Within a part it makes only that
    /// part's, so the items before it still stand or fall with those after it.
    pub fn commit(&mut self) -> Result<()> {
        self.require_going()?;
        let mut plan = self.take_part();
        self.carry_out(&mut plan)?;
        self.committed.extend(plan.events);
        Ok(())
    }

    fn take_part(&mut self) -> Plan {
        let steps = self.plan.steps.split_off(self.part.steps);
        Plan { steps, events: self.plan.events.split_off(self.part.events), log_length: 0 }
    }

    fn require_going(&self) -> Result<()> {
        let Some((path, kind, cause)) = &self.stopped else { return Ok(()) };
        Err(io::Error::new(*kind, cause.as_str())).at(path)
    }

    fn carry_out(&mut self, plan: &mut Plan) -> Result<()> {
        if plan.steps.is_empty() {
            return log::append(&self.root, &plan.events);
        }
        let plan_path = self.stage()?.with_file_name(PLAN);
        let staged = plan.steps.iter().map(Step::source).filter(|path| path.starts_with(STAGING));
        sync_all(&self.root, staged.flat_map(|path| staged_paths(&self.root.join(path))))?;
        let outcome = self.write_plan(plan, &plan_path).and_then(|()| self.apply(plan));
        if self.stopped.is_none()
            && let Err(Error::Io { path, cause }) =
                fs::remove_file(&plan_path).if_present(&plan_path)
        {
            // The next change must not be made while this plan could be repeated.
            self.stopped = Some((path, cause.kind(), cause.to_string()));
        }
        outcome
    }

    fn write_plan(&self, plan: &mut Plan, path: &Path) -> Result<()> {
        // One rename is atomic by itself.
        if plan.steps.len() == 1 {
            return Ok(());
        }
        plan.log_length = log::length(&self.root);
        write_atomic(path, &serde_json::to_vec(plan).map_err(io::Error::from).at(path)?)?;
        sync_all(&self.root, [self.root.join(STAGING)])
    }

    fn apply(&mut self, plan: &Plan) -> Result<()> {
        let (done, outcome) = step::apply_all(&self.root, &plan.steps);
        if let Err(failure) = outcome {
            if done.iter().rev().try_for_each(|step| step.undo(&self.root)).is_ok() {
                return Err(failure);
            }
            // What is staged stays, for the next start to finish the change with.
            self.staged = 0;
            let cause = format!("{failure}. {UNFINISHED}");
            self.stopped = Some((self.root.clone(), io::ErrorKind::Other, cause));
            return self.require_going();
        }
        // The change stands now, so a log or a sync that fails must not report it as undone.
        if let Err(cause) = log::append(&self.root, &plan.events) {
            tracing::warn!(cause = &cause as &dyn std::error::Error, "a change was not logged");
        }
        if let Err(cause) = sync_all(&self.root, changed_folders(&self.root, &plan.steps)) {
            tracing::warn!(cause = &cause as &dyn std::error::Error, "a change was not synced");
        }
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
        let staged = self.stage_file(target, after)?;
        fs::set_permissions(&staged, permissions).at(target)?;
        self.plan.steps.push(Step::Replace {
            staged: self.relative(&staged),
            target: self.relative(target),
            before_hash: blake3::hash(before).to_string(),
            optional,
            before: before.to_owned(),
        });
        Ok(())
    }

    /// An error names `target`, which is the path that a person knows.
    fn stage_file(&mut self, target: &Path, bytes: &[u8]) -> Result<PathBuf> {
        let path = self.stage()?;
        fs::write(&path, bytes).at(target)?;
        Ok(path)
    }

    fn relative(&self, path: &Path) -> PathBuf {
        path.strip_prefix(&self.root).unwrap_or(path).to_owned()
    }
}

impl Drop for Transaction {
    fn drop(&mut self) {
        if self.staged > 0
            && let Err(cause) = discard_staging(&self.root)
        {
            tracing::warn!(
                cause = &cause as &dyn std::error::Error,
                "staged files were left behind"
            );
        }
    }
}

/// Whether a crash, or a change under way in another process, has left something staged.
pub(crate) fn is_unfinished(root: &Path) -> bool {
    is_taken(&root.join(STAGING))
}

/// Finishes a committed change that a crash cut short, and drops an uncommitted one. While the
/// system refuses a step, everything stays for the next try.
pub(crate) fn recover(root: &Path) -> Result<()> {
    if !is_unfinished(root) {
        return Ok(());
    }
    if let Some(plan) = read_json::<Plan>(&root.join(STAGING).join(PLAN))? {
        if let Err(Error::Io { path, cause }) =
            plan.steps.iter().try_for_each(|step| step.finish(root))
        {
            return Err(io::Error::new(cause.kind(), format!("{cause}. {UNFINISHED}"))).at(&path);
        }
        if let Err(cause) = log::append_missing(root, &plan.events, plan.log_length) {
            tracing::warn!(cause = &cause as &dyn std::error::Error, "a change was not logged");
        }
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
        fs::set_permissions(&folder, writable.clone()).at(&folder)?;
    }
    fs::remove_dir_all(&staging).at(&staging)
}

pub(crate) fn staged_paths(staging: &Path) -> impl Iterator<Item = PathBuf> + use<> {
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
    let is_writable = |it: fs::Metadata| it.is_file() && !it.permissions().readonly();
    let can_flush = |path: &PathBuf| cfg!(unix) || path.metadata().is_ok_and(is_writable);
    let mut last = None;
    for path in first.into_iter().chain(paths).filter(can_flush) {
        let file = File::options().read(true).write(cfg!(windows)).open(&path);
        last = file.and_then(|file| flush(&file).map(|()| file)).if_present(root)?.or(last);
    }
    // On macOS this empties the drive's whole cache, so once is enough for all that were handed over.
    last.filter(|_| cfg!(target_os = "macos")).map_or(Ok(()), |file| file.sync_all().at(root))
}

/// On macOS it only hands the file to the drive, which takes a fraction of a full sync's time.
fn flush(file: &File) -> io::Result<()> {
    #[cfg(unix)]
    return Ok(rustix::io::retry_on_intr(|| rustix::fs::fsync(file))?);
    #[cfg(windows)]
    return file.sync_all();
}

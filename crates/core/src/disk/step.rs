//! The renames that a transaction consists of.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::{fs, io, thread};

use serde::{Deserialize, Serialize};

use super::files::{create_parent, is_taken, write_atomic};
use super::transaction::STAGING;
use crate::base::error::{At, Error, Result};

/// Overwriting a file can wait milliseconds for the disk, so a bulk action overlaps the waits.
const THREADS: usize = 32;

/// Paths are relative to the workspace, so that a plan outlives a move of the library.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Step {
    /// Never overwrites, so repeating it is harmless.
    Move { from: PathBuf, to: PathBuf },
    /// Overwrites a file only while it holds what the change was based on.
    Replace {
        staged: PathBuf,
        target: PathBuf,
        before_hash: String,
        optional: bool,
        #[serde(skip)]
        before: Vec<u8>,
    },
}

impl Step {
    pub fn apply(&self, root: &Path) -> Result<()> {
        match self {
            Self::Move { from, to } => {
                let to = root.join(to);
                if is_taken(&to) {
                    return Err(Error::Conflict(format!(
                        "{} is in the way. Nothing was changed",
                        to.display()
                    )));
                }
                relocate(&root.join(from), &to)
            }
            Self::Replace { staged, target, before_hash, .. } => {
                let (staged, target) = (root.join(staged), resolved(&root.join(target))?);
                if blake3::hash(&fs::read(&target).at(&target)?).to_hex().as_str() != before_hash {
                    return Err(Error::Conflict(format!(
                        "{} was saved by another program just now. Nothing was changed",
                        target.display()
                    )));
                }
                relocate(&staged, &target)
            }
        }
    }

    /// Also puts staged content back, so that a crash half way can still be finished.
    pub fn undo(&self, root: &Path) -> Result<()> {
        match self {
            Self::Move { from, to } => relocate(&root.join(to), &root.join(from)),
            Self::Replace { staged, target, before, .. } => {
                let target = root.join(target);
                let _ = fs::copy(&target, root.join(staged));
                write_atomic(&target, before)
            }
        }
    }

    fn replaced(&self) -> Option<&Path> {
        match self {
            Self::Move { .. } => None,
            Self::Replace { target, .. } => Some(target),
        }
    }
}

/// Applies steps until one fails, and gives those that were made, in the order made.
pub(super) fn apply_all<'s>(root: &Path, steps: &'s [Step]) -> (Vec<&'s Step>, Result<()>) {
    let (made, done) = mpsc::channel();
    let in_order = |steps: &'s [Step]| {
        for step in steps {
            match step.apply(root) {
                Ok(()) => drop(made.send(step)),
                Err(_) if matches!(step, Step::Replace { optional: true, .. }) => {}
                Err(error) => return Err(error),
            }
        }
        Ok(())
    };
    let mut runs = steps.chunk_by(|a, b| a.replaced().and(b.replaced()).is_some());
    let outcome = runs.try_for_each(|run| {
        let files: HashSet<_> = run.iter().filter_map(Step::replaced).collect();
        if run.len() < THREADS || files.len() < run.len() {
            return in_order(run);
        }
        let mut outcomes: Vec<Result<()>> = (0..THREADS).map(|_| Ok(())).collect();
        thread::scope(|threads| {
            for (part, outcome) in run.chunks(run.len().div_ceil(THREADS)).zip(&mut outcomes) {
                threads.spawn(move || *outcome = in_order(part));
            }
        });
        outcomes.into_iter().collect()
    });
    (done.try_iter().collect(), outcome)
}

fn resolved(path: &Path) -> Result<PathBuf> {
    if path.is_symlink() { dunce::canonicalize(path).at(path) } else { Ok(path.to_owned()) }
}

fn relocate(from: &Path, to: &Path) -> Result<()> {
    let mut moved = fs::rename(from, to);
    if moved.as_ref().is_err_and(|cause| cause.kind() == io::ErrorKind::NotFound) && is_taken(from)
    {
        create_parent(to)?;
        moved = fs::rename(from, to);
    }
    match moved {
        // A linked skill may lie on another disk.
        Err(cause) if cause.kind() == io::ErrorKind::CrossesDevices && from.is_file() => {
            write_atomic(to, &fs::read(from).at(from)?)?;
            fs::metadata(from).and_then(|old| fs::set_permissions(to, old.permissions())).at(to)?;
            fs::remove_file(from).at(from)
        }
        other => other.at(if to.components().any(|part| part.as_os_str() == STAGING) {
            from
        } else {
            to
        }),
    }
}

#[cfg(test)]
mod tests {
    use super::super::transaction::Transaction;
    use super::*;

    #[test]
    fn many_replacements_are_made_all_or_none() {
        let root = tempfile::tempdir().unwrap();
        let files: Vec<_> = (0..100).map(|n| root.path().join(n.to_string())).collect();
        let replace_all = |saved_meanwhile: Option<&PathBuf>| {
            let mut transaction = Transaction::new(root.path());
            for file in &files {
                fs::write(file, "old").unwrap();
                transaction.replace(file, b"old", b"new").unwrap();
            }
            saved_meanwhile.inspect(|file| fs::write(file, "theirs").unwrap());
            transaction.commit()
        };
        let holding =
            |text| files.iter().filter(|f| fs::read_to_string(f).unwrap() == text).count();

        assert!(matches!(replace_all(Some(&files[70])), Err(Error::Conflict(_))));
        assert_eq!((holding("old"), holding("theirs")), (99, 1));
        replace_all(None).unwrap();
        assert_eq!(holding("new"), 100);
    }
}

//! The renames that a transaction consists of.

use std::path::{Path, PathBuf};
use std::{fs, io};

use serde::{Deserialize, Serialize};

use super::files::{create_parent, is_taken, rename, write_atomic};
use super::transaction::STAGING;
use crate::base::error::{At, Error, Result};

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
                if let Err(cause) = fs::copy(&target, root.join(staged)) {
                    let cause = &cause as &dyn std::error::Error;
                    tracing::warn!(cause, "a change that is being undone was not staged again");
                }
                write_atomic(&target, before)
            }
        }
    }

    /// Makes the step after a crash, unless it is made already or a newer save must win.
    pub fn finish(&self, root: &Path) -> Result<()> {
        let source = root.join(self.source());
        if fs::symlink_metadata(&source).if_present(&source)?.is_none() {
            return Ok(());
        }
        match self.apply(root) {
            Err(Error::Io { cause, .. }) if is_overtaken(&cause) => Ok(()),
            Err(failure @ Error::Io { .. }) if !self.is_optional() => Err(failure),
            _ => Ok(()),
        }
    }

    pub fn source(&self) -> &Path {
        let (Self::Move { from, .. } | Self::Replace { staged: from, .. }) = self;
        from
    }

    fn is_optional(&self) -> bool {
        matches!(self, Self::Replace { optional: true, .. })
    }
}

/// Whether another program has since removed the target, or put something else in its way.
fn is_overtaken(cause: &io::Error) -> bool {
    use io::ErrorKind::{AlreadyExists, IsADirectory, NotADirectory, NotFound};
    matches!(cause.kind(), NotFound | NotADirectory | IsADirectory | AlreadyExists)
}

/// Applies steps until one fails, and gives those that were made.
pub(super) fn apply_all<'s>(root: &Path, steps: &'s [Step]) -> (Vec<&'s Step>, Result<()>) {
    let mut made = Vec::new();
    for step in steps {
        match step.apply(root) {
            Ok(()) => made.push(step),
            Err(_) if step.is_optional() => {}
            Err(error) => return (made, Err(error)),
        }
    }
    (made, Ok(()))
}

fn resolved(path: &Path) -> Result<PathBuf> {
    if path.is_symlink() { dunce::canonicalize(path).at(path) } else { Ok(path.to_owned()) }
}

fn relocate(from: &Path, to: &Path) -> Result<()> {
    let mut moved = rename(from, to);
    if moved.as_ref().is_err_and(|cause| cause.kind() == io::ErrorKind::NotFound) && is_taken(from)
    {
        create_parent(to)?;
        moved = rename(from, to);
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

//! Writes the staged files of a bulk action on a second core, while the first prepares the next.

use std::fs::{self, Permissions};
use std::path::PathBuf;
use std::sync::mpsc::{SyncSender, sync_channel};
use std::thread::{self, JoinHandle};
use std::{io, panic};

use crate::base::error::{At, Result};

/// So many files are written in place first: an ordinary change needs no thread.
const WORTH_A_THREAD: usize = 64;
/// Bounds the memory that waiting files take.
const WAITING: usize = 32;

pub(super) struct StagedFile {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
    pub permissions: Option<Permissions>,
    /// Where it is going, which is the path that an error names.
    pub target: PathBuf,
}

impl StagedFile {
    fn write(self) -> Result<()> {
        fs::write(&self.path, self.bytes).at(&self.target)?;
        let keep_mode = |mode| fs::set_permissions(&self.path, mode).at(&self.target);
        self.permissions.map_or(Ok(()), keep_mode)
    }
}

#[derive(Default)]
pub(super) struct Scribe {
    files: usize,
    helper: Option<(SyncSender<StagedFile>, JoinHandle<Result<()>>)>,
}

impl Scribe {
    /// The file is not sure to be written until [`Self::finish`] says so.
    pub fn write(&mut self, file: StagedFile) -> Result<()> {
        self.files += 1;
        if self.files == WORTH_A_THREAD {
            self.helper = start_helper().ok();
        }
        let Some((queue, _)) = &self.helper else { return file.write() };
        // A helper that has stopped has an error for `finish` to give.
        let _ = queue.send(file);
        Ok(())
    }

    /// Waits for every file, and gives the first failure.
    pub fn finish(&mut self) -> Result<()> {
        let Some((queue, helper)) = std::mem::take(self).helper else { return Ok(()) };
        drop(queue);
        helper.join().unwrap_or_else(|cause| panic::resume_unwind(cause))
    }
}

fn start_helper() -> io::Result<(SyncSender<StagedFile>, JoinHandle<Result<()>>)> {
    let (queue, files) = sync_channel(WAITING);
    let helper = thread::Builder::new().spawn(|| files.into_iter().try_for_each(StagedFile::write));
    Ok((queue, helper?))
}

#[cfg(test)]
mod tests {
    use super::super::transaction::{STAGING, Transaction};
    use super::*;

    #[test]
    fn a_file_that_the_helper_cannot_write_fails_the_whole_change() {
        let root = tempfile::tempdir().unwrap();
        let mut transaction = Transaction::new(root.path());
        let in_the_way = WORTH_A_THREAD + 10;
        fs::create_dir_all(root.path().join(STAGING).join(in_the_way.to_string())).unwrap();
        for n in 1..200 {
            transaction.create(&root.path().join(format!("file-{n}")), b"text").unwrap();
        }

        let error = transaction.commit().unwrap_err().to_string();
        assert!(error.contains(&format!("file-{in_the_way}")), "{error}");
        assert_eq!(fs::read_dir(root.path()).unwrap().count(), 0);
    }
}

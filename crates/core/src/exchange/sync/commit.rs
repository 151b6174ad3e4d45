//! Builds a commit from bytes, so that no attribute, filter or ignore rule can change what is sent.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::PathBuf;

use super::checkout::{Blob, Checkout, Mode};
use crate::base::error::{At, Result};

const NOBODY: &str = "Mori Skills <mori-skills@localhost>";

/// The input of `git fast-import`, which is written as the files are read.
pub(super) struct Commit {
    path: PathBuf,
    stream: BufWriter<File>,
    /// What each path becomes.
    pub changes: BTreeMap<String, Option<Blob>>,
}

impl Commit {
    pub fn new(checkout: &Checkout) -> Result<Self> {
        let path = checkout.git.store.join("commit");
        fs::remove_file(&path).if_present(&path)?;
        Ok(Self {
            stream: BufWriter::new(File::create(&path).at(&path)?),
            path,
            changes: BTreeMap::new(),
        })
    }

    pub fn put(&mut self, path: String, bytes: &[u8], is_executable: bool) -> Result<()> {
        write!(self.stream, "blob\ndata {}\n", bytes.len()).at(&self.path)?;
        self.stream.write_all(bytes).at(&self.path)?;
        self.changes.insert(path, Some(Blob::of(bytes, is_executable)));
        Ok(())
    }

    pub fn remove(&mut self, path: String) {
        self.changes.insert(path, None);
    }

    /// Gives the commit's id. It is in the person's name if `is_signed` and git knows that.
    pub fn finish(
        &mut self,
        checkout: &mut Checkout,
        parent: Option<&str>,
        message: &str,
        is_signed: bool,
    ) -> Result<String> {
        let person =
            is_signed.then(|| checkout.run(&["var", "GIT_COMMITTER_IDENT"]).ok()).flatten();
        let who = person.as_deref().and_then(|it| it.split_inclusive('>').next()).unwrap_or(NOBODY);
        let mut text = format!("commit refs/mori/outgoing\nmark :1\ncommitter {who} now\n");
        text += &format!("data {}\n{message}\n", message.len());
        text.extend(parent.map(|parent| format!("from {parent}\n")));
        // Removals come first, since a file may give way to a folder.
        let (removed, written): (Vec<_>, Vec<_>) =
            self.changes.iter().partition(|(_, it)| it.is_none());
        for (path, blob) in removed.into_iter().chain(written) {
            let path = path.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n");
            text += &match blob {
                None => format!("D \"{path}\"\n"),
                Some(Blob { id, mode: Mode::Executable }) => format!("M 100755 {id} \"{path}\"\n"),
                Some(Blob { id, .. }) => format!("M 100644 {id} \"{path}\"\n"),
            };
        }
        text += "\nget-mark :1\ndone\n";
        self.stream.write_all(text.as_bytes()).and_then(|()| self.stream.flush()).at(&self.path)?;
        let arguments = ["fast-import", "--quiet", "--force", "--done", "--date-format=now"];
        Ok(checkout.run_with(&arguments, Some(&self.path))?.trim().to_owned())
    }
}

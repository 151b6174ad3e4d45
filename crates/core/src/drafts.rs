//! Text that the person has typed and not saved, kept on disk so that a crash loses none of it.

use std::fs;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::change::Change;
use crate::error::{At, Result};
use crate::storage::files::{read_json, visible_names, write_atomic, write_json};
use crate::workspace::Workspace;

/// One editor's unsaved text.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[ts(export)]
pub struct Draft {
    /// Names the editor, such as `skill:<id>`. Storing under a key replaces its draft.
    pub key: String,
    /// What was typed; `expect` is the revision that it was typed over.
    pub change: Change,
}

impl Workspace {
    /// Every draft that can be read.
    pub fn drafts(&self) -> Result<Vec<Draft>> {
        let folder = self.drafts_dir();
        Ok(visible_names(&folder)?
            .iter()
            .filter_map(|name| read_json(&folder.join(name)).ok()?)
            .collect())
    }

    /// Stores a draft.
    pub fn keep_draft(&self, draft: &Draft) -> Result<()> {
        write_json(&self.draft_path(&draft.key), draft)
    }

    /// Drops a draft that was saved or given up.
    pub fn discard_draft(&self, key: &str) -> Result<()> {
        let path = self.draft_path(key);
        fs::remove_file(&path).if_present(&path).map(drop)
    }

    /// Keeps text that a refused change would otherwise lose, such as what came from a pipe.
    pub fn set_aside(&self, text: &str) -> Result<PathBuf> {
        let path = self.draft_path(text).with_extension("md");
        write_atomic(&path, text.as_bytes()).map(|()| path)
    }

    fn draft_path(&self, key: &str) -> PathBuf {
        self.drafts_dir().join(format!("{}.json", &blake3::hash(key.as_bytes()).to_hex()[..16]))
    }

    fn drafts_dir(&self) -> PathBuf {
        self.root().join("drafts")
    }
}

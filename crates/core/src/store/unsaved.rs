//! Text that the person has typed and not saved, kept on disk so that a crash loses none of it.

use std::fs;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::workspace::WorkspaceDir;
use crate::base::error::{At, Result};
use crate::disk::files::{read_json, visible_names, write_atomic, write_json};
use crate::skill::change::Change;

/// One editor's unsaved text.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[ts(export)]
pub struct Draft {
    /// Names the editor, such as `skill:<id>`. Storing under a key replaces its draft.
    pub key: String,
    /// What was typed; `expect` is the revision that it was typed over.
    pub change: Change,
}

pub(crate) fn all(workspace: &WorkspaceDir) -> Result<Vec<Draft>> {
    let folder = drafts_dir(workspace);
    Ok(visible_names(&folder)?
        .iter()
        .filter_map(|name| read_json(&folder.join(name)).ok()?)
        .collect())
}

pub(crate) fn keep_draft(workspace: &WorkspaceDir, draft: &Draft) -> Result<()> {
    write_json(&draft_path(workspace, &draft.key), draft)
}

pub(crate) fn discard_draft(workspace: &WorkspaceDir, key: &str) -> Result<()> {
    let path = draft_path(workspace, key);
    fs::remove_file(&path).if_present(&path).map(drop)
}

pub(crate) fn set_aside(workspace: &WorkspaceDir, text: &str) -> Result<PathBuf> {
    let path = draft_path(workspace, text).with_extension("md");
    write_atomic(&path, text.as_bytes()).map(|()| path)
}

fn draft_path(workspace: &WorkspaceDir, key: &str) -> PathBuf {
    drafts_dir(workspace).join(format!("{}.json", &blake3::hash(key.as_bytes()).to_hex()[..16]))
}

fn drafts_dir(workspace: &WorkspaceDir) -> PathBuf {
    workspace.root().join("drafts")
}

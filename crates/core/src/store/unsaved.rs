//! Text that the person has typed and not saved, kept on disk so that a crash loses none of it.

use std::fs;
use std::path::PathBuf;

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::history::History;
use super::workspace::WorkspaceDir;
use super::writer::Writer;
use crate::base::error::{At, Result};
use crate::disk::files::{read_json, visible_names, write_atomic, write_json};
use crate::skill::change::Change;
use crate::skill::id::SkillId;

/// The kind of a draft whose id a stranger has taken. Its revision follows, to keep it apart.
pub(crate) const GONE: &str = "gone";

/// One editor's unsaved text.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[ts(export)]
pub struct Draft {
    /// Names the editor, such as `skill:<id>`. Storing under a key replaces its draft.
    pub key: String,
    /// What was typed; `expect` is the revision that it was typed over.
    pub change: Change,
}

impl Draft {
    /// The two ends of its key, such as `skill` and the skill's id.
    pub(crate) fn subject(&self) -> (&str, &str) {
        let (kind, id) = self.key.split_once(':').unwrap_or((&self.key, ""));
        (kind.split('.').next().unwrap_or(kind), id)
    }
}

pub(crate) fn read(workspace: &WorkspaceDir, key: &str) -> Result<Option<Draft>> {
    read_json(&draft_path(workspace, key))
}

pub(crate) fn written_at(workspace: &WorkspaceDir, key: &str) -> Result<DateTime<Utc>> {
    let path = draft_path(workspace, key);
    Ok(fs::metadata(&path).and_then(|file| file.modified()).at(&path)?.into())
}

/// Stages the removal of what was typed over the skill `id` that has this history.
pub(crate) fn delete_with(writer: &mut Writer, id: &SkillId, history: PathBuf) -> Result<()> {
    let workspace = writer.workspace;
    let is_listed = history == workspace.history_dir(id);
    // A history that cannot be read is no reason to refuse the deletion.
    let history = History::read(history).ok();
    for draft in all(workspace)? {
        let (kind, subject) = draft.subject();
        let states = history.as_ref().zip(draft.change.expect.as_ref());
        let is_its_own =
            states.is_some_and(|(history, then)| history.with_revision(then).is_some());
        if subject.rsplit(':').next() == Some(id.as_str())
            && (is_its_own || (is_listed && kind != GONE))
        {
            writer.transaction.remove(&draft_path(workspace, &draft.key))?;
        }
    }
    Ok(())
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
    workspace.own_folder(super::own::DRAFTS)
}

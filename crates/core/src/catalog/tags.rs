//! Which skills have which tag: an empty file `tags/<tag>/<id>` for each.
//!
//! So tagging touches no skill, two machines cannot conflict, and one listing gives a tag's skills.

use std::collections::HashMap;
use std::path::PathBuf;

use super::{lookup, switches};
use crate::base::error::{Error, Result};
use crate::disk::files::{is_taken, visible_names};
use crate::skill::id::SkillId;
use crate::skill::tag::Tag;
use crate::store::escaped_names::{escape, unescape};
use crate::store::workspace::WorkspaceDir;
use crate::store::writer::Writer;

fn root(workspace: &WorkspaceDir) -> PathBuf {
    workspace.root().join("tags")
}

pub(super) fn folder(workspace: &WorkspaceDir, tag: &Tag) -> PathBuf {
    root(workspace).join(escape(tag.as_str()))
}

/// Every tag that a skill has or once had, in order.
pub(super) fn known(workspace: &WorkspaceDir) -> Result<Vec<Tag>> {
    let names = visible_names(&root(workspace))?;
    let mut tags: Vec<Tag> = names.iter().filter_map(|name| unescape(name)?.parse().ok()).collect();
    tags.sort_unstable();
    tags.dedup();
    Ok(tags)
}

/// The ids that have the tag. Another program may have removed some of those skills.
pub(crate) fn members(workspace: &WorkspaceDir, tag: &Tag) -> Result<Vec<String>> {
    visible_names(&folder(workspace, tag))
}

pub(crate) fn by_skill(workspace: &WorkspaceDir) -> Result<HashMap<String, Vec<Tag>>> {
    let mut tags: HashMap<String, Vec<Tag>> = HashMap::new();
    for tag in known(workspace)? {
        for id in members(workspace, &tag)? {
            tags.entry(id).or_default().push(tag.clone());
        }
    }
    Ok(tags)
}

pub(crate) fn of_skill(workspace: &WorkspaceDir, id: &SkillId) -> Result<Vec<Tag>> {
    let mut tags = known(workspace)?;
    tags.retain(|tag| is_taken(&folder(workspace, tag).join(id.as_str())));
    Ok(tags)
}

/// Stages the tags that a skill gains and loses. One that is in both lists stays.
pub(crate) fn retag(
    writer: &mut Writer,
    name: &str,
    add: &[Tag],
    remove: &[Tag],
) -> Result<SkillId> {
    let id = lookup::locate_locked(writer, name)?.id;
    let workspace = writer.workspace;
    let named: std::collections::BTreeSet<&Tag> = add.iter().chain(remove).collect();
    for tag in named {
        let mark = folder(workspace, tag).join(id.as_str());
        if !add.contains(tag) {
            writer.transaction.remove(&mark)?;
        } else if !is_taken(&mark) {
            writer.transaction.create(&mark, b"")?;
        }
    }
    Ok(id)
}

/// Stages the tags of a skill that this change adds.
pub(crate) fn give(writer: &mut Writer, id: &SkillId, tags: &[Tag]) -> Result<()> {
    let workspace = writer.workspace;
    tags.iter().try_for_each(|tag| {
        writer.transaction.create(&folder(workspace, tag).join(id.as_str()), b"")
    })
}

/// Stages a tag's new name, for archived skills and for its switches too.
pub(crate) fn rename(writer: &mut Writer, tag: &Tag, new: &Tag) -> Result<()> {
    let workspace = writer.workspace;
    let (from, to) = (folder(workspace, tag), folder(workspace, new));
    let switches = |tag: &Tag| switches::files::of_tag(workspace, tag);
    let is_used = |tag: &Tag| {
        let mut marks = walkdir::WalkDir::new(folder(workspace, tag)).into_iter().flatten();
        marks.any(|mark| mark.file_type().is_file()) || switches(tag).iter().any(|it| is_taken(it))
    };
    if !is_used(tag) {
        return Err(Error::NotFound(format!("There is no tag '{tag}' in this workspace")));
    }
    if tag == new {
        return Ok(());
    }
    if is_used(new) {
        return Err(Error::Conflict(format!(
            "The tag '{new}' is in use already, here or in the archive. To join the two, add it to these skills and remove '{tag}'"
        )));
    }
    writer.transaction.remove(&to)?;
    for (from, to) in switches(tag).into_iter().zip(switches(new)).chain([(from, to)]) {
        if is_taken(&from) {
            writer.transaction.rename(&from, &to);
        }
    }
    Ok(())
}

//! Finds a skill by its id or its name.

use super::archive::slots;
use super::archive::slots::Shelf;
use super::scan;
use crate::base::error::{Error, Result};
use crate::disk::files::visible_names;
use crate::skill::id::SkillId;
use crate::skill::location::Location;
use crate::store::listing::Listing;
use crate::store::workspace::WorkspaceDir;
use crate::store::writer::Writer;

/// A skill by its id or, failing that, its display name.
pub(crate) fn locate(workspace: &WorkspaceDir, name: &str) -> Result<Location> {
    match Listing::read_some(&workspace.skills_dir(), &[name])?.skill(name) {
        Some(location) => Ok(location.clone()),
        None => locate_in(workspace, &Listing::read(&workspace.skills_dir())?, name),
    }
}

/// As [`locate`], for one of many.
pub(crate) fn locate_in(
    workspace: &WorkspaceDir,
    listing: &Listing,
    name: &str,
) -> Result<Location> {
    if let Some(location) = listing.skill(name) {
        return Ok(location.clone());
    }
    let ids = scan::ids_named(workspace, name)?;
    match ids.as_slice() {
        [id] => listing.skill(id.as_str()).cloned(),
        [] => None,
        [first, second, ..] => {
            return Err(Error::Invalid(format!(
                "Several skills are named '{name}': give an id, such as '{first}' or '{second}'"
            )));
        }
    }
    .ok_or_else(|| no_skill(workspace, name))
}

/// The error for a name that is no skill, which says where something of that id is instead.
fn no_skill(workspace: &WorkspaceDir, name: &str) -> Error {
    let is_on = |shelf| matches!(slots::find_slot(workspace, shelf, name), Ok(Some(_)));
    let elsewhere = if is_on(Shelf::Archive) {
        ": it is in the archive"
    } else if matches!(workspace.find_proposal(name), Ok(Some(_))) {
        ": it is a draft that awaits approval"
    } else if is_on(Shelf::Rejected) {
        ": it was rejected"
    } else {
        ""
    };
    Error::NotFound(format!("There is no skill '{name}' in this workspace{elsewhere}"))
}

/// The ids that have a history but no skill.
pub(crate) fn vanished_ids(workspace: &WorkspaceDir, listing: &Listing) -> Result<Vec<SkillId>> {
    let names = visible_names(&workspace.history_root())?.into_iter();
    Ok(names
        .filter(|name| listing.skill(name).is_none())
        .filter_map(|name| name.parse().ok())
        .collect())
}

pub(crate) fn locate_locked(writer: &mut Writer, name: &str) -> Result<Location> {
    let workspace = writer.workspace;
    if writer.is_first_look() {
        return locate(workspace, name);
    }
    locate_in(workspace, writer.listing()?, name)
}

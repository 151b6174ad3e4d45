//! Every copy that a library keeps in agents' folders, found without changing any.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::copy::{self, Marker};
use super::targets;
use crate::base::error::Result;
use crate::disk::files::{resolved, visible_names};
use crate::skill::id::SkillId;
use crate::store::library::LibraryDir;

pub(crate) struct FoundCopy {
    pub skill: SkillId,
    pub path: PathBuf,
    /// Whether it holds just what was written, so that nothing is lost with it.
    pub is_intact: bool,
}

pub(crate) fn copies(library: &LibraryDir) -> Result<Vec<FoundCopy>> {
    let all = targets::targets(library)?;
    // Two agents' folders may be one.
    let mut copies = BTreeMap::new();
    for target in all.targets.iter().chain(all.kept.iter().map(|kept| &kept.target)) {
        let owners = [all.owner(&target.place), all.keeper(&target.place)];
        for name in visible_names(&target.folder)? {
            let path = target.folder.join(&name);
            let Some(marker) = owners.iter().find_map(|owner| Marker::read(&path, owner)) else {
                continue;
            };
            let is_intact = copy::refuse_strays(&path).is_ok()
                && copy::read(&path, &name).is_ok_and(|found| found.revision() == marker.written);
            copies.insert(resolved(&path), FoundCopy { skill: marker.skill, path, is_intact });
        }
    }
    Ok(copies.into_values().collect())
}

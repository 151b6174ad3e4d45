//! Keeps copies away from the library, and from the folders that its skills come from.

use std::path::Path;

use super::lookup;
use crate::base::error::{Error, Result};
use crate::catalog::scan;
use crate::disk::files::resolved;
use crate::skill::location::SKILL_FILE;
use crate::store::places::{self, Place};
use crate::store::workspace::WorkspaceDir;

/// Refuses a path in the library, or in a folder that stands in for a workspace's `skills/`.
pub(super) fn refuse_library(workspace: &WorkspaceDir, target: &Path) -> Result<()> {
    let library = workspace.library();
    let mut own = vec![library.home().to_owned()];
    for profile in places::profiles(library)? {
        for workspace in profile.workspaces {
            let place = Place { profile: profile.named.id.clone(), workspace: workspace.id };
            let root = library.workspace_dir(&place);
            own.extend([root.join("skills"), root]);
        }
    }
    let real = resolved(target);
    if own.iter().any(|folder| real.starts_with(resolved(folder))) {
        return Err(Error::Refused(format!(
            "{} is, or links to, a part of the library. Nothing was written: choose another folder",
            target.display()
        )));
    }
    Ok(())
}

/// Refuses that too, and a folder that holds or is inside a linked skill or an import's original.
pub(super) fn refuse_sources(workspace: &WorkspaceDir, target: &Path) -> Result<()> {
    refuse_library(workspace, target)?;
    if target.exists() && !target.is_dir() {
        return Err(Error::Invalid(format!("{} is not a folder", target.display())));
    }
    if target.is_symlink() && !target.exists() {
        return Err(Error::Invalid(format!("{} is a link to nothing", target.display())));
    }
    let (real, library) = (resolved(target), resolved(workspace.library().home()));
    let overlaps = |document: &Path| {
        let Ok(document) = dunce::canonicalize(document) else { return false };
        let folder = document.parent().filter(|_| document.ends_with(SKILL_FILE));
        !document.starts_with(&library)
            && (document.starts_with(&real) || folder.is_some_and(|own| real.starts_with(own)))
            && folder
                .is_none_or(|folder| lookup::published_copy(workspace.library(), folder).is_none())
    };
    let scan = scan::scan(workspace)?;
    for (skill, root) in scan.skills.iter().zip(scan.roots) {
        let document = if skill.is_single_file { root } else { root.join(SKILL_FILE) };
        let original = skill.card.imported_from.as_deref().map(Path::new);
        let (source, remedy) = if overlaps(&document) {
            ("links to", "Choose another folder")
        } else if original.is_some_and(|path| path.is_absolute() && overlaps(path)) {
            (
                "was imported from",
                "Choose another folder. If this one is an agent's own, connect that agent instead, or publish to one project",
            )
        } else {
            continue;
        };
        return Err(Error::Refused(format!(
            "Nothing was written to {}, because the skill '{}' {source} there. {remedy}",
            target.display(),
            skill.id
        )));
    }
    Ok(())
}

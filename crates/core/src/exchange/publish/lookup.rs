//! Questions about published copies, cheap enough for a hook: no scan, no lock, no write.

use std::path::{Path, PathBuf};

use super::copy::Marker;
use super::plan;
use super::plan::HasHooks;
use super::refresh::PublicationState;
use super::targets::{self, Target};
use crate::base::clients::Client;
use crate::disk::files::resolved;
use crate::skill::id::SkillId;
use crate::store::library::LibraryDir;
use crate::store::places::Place;
use crate::store::workspace::WorkspaceDir;

/// The skill that a published copy was made from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PublishedCopy {
    /// Its workspace.
    pub place: Place,
    /// Its id.
    pub skill: SkillId,
}

pub(crate) fn published_copy(library: &LibraryDir, path: &Path) -> Option<PublishedCopy> {
    find_copy(library, |target| {
        let path = resolved(path);
        let name = path.strip_prefix(resolved(&target.folder)).ok()?.iter().next()?;
        Some(target.folder.join(name))
    })
}

pub(crate) fn published_copy_named(
    library: &LibraryDir,
    name: &str,
    cwd: &Path,
) -> Option<PublishedCopy> {
    let name: SkillId = name.parse().ok()?;
    find_copy(library, |target| target.applies_in(cwd).then(|| target.folder.join(name.as_str())))
}

fn find_copy(
    library: &LibraryDir,
    path_in: impl Fn(&Target) -> Option<PathBuf>,
) -> Option<PublishedCopy> {
    let all = targets::targets(library).ok()?;
    let mut targets: Vec<&Target> = all.targets.iter().collect();
    // Most agents prefer a project's skill to the user's.
    targets.sort_by_key(|target| target.project.is_none());
    targets.into_iter().find_map(|target| {
        let marker = Marker::read(&path_in(target)?, &all.owner(&target.place))?;
        Some(PublishedCopy { place: target.place.clone(), skill: marker.skill })
    })
}

/// Whether a client working in `cwd` finds these skills in a folder kept for another agent.
pub(crate) fn reaches_by_folder(
    workspace: &WorkspaceDir,
    client: Client,
    cwd: &Path,
    has_hooks: HasHooks,
) -> bool {
    let Ok(targets) = targets::targets(workspace.library()) else { return false };
    let is_read = |target: &Target| target.clients.contains(&client) && target.applies_in(cwd);
    let mut plan = plan::plan(workspace, &targets, has_hooks).unwrap_or_default().into_iter();
    plan.any(|it| it.state == PublicationState::Published && is_read(&it.target))
}

//! Questions about published copies, cheap enough for a hook: no scan, no lock, no write.

use std::path::{Path, PathBuf};

use super::copy::Marker;
use super::refresh::PublicationState;
use super::targets::Target;
use crate::agents::Client;
use crate::id::SkillId;
use crate::library::Library;
use crate::places::Place;
use crate::routing::resolved;
use crate::workspace::Workspace;

/// The skill that a published copy was made from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PublishedCopy {
    /// Its workspace.
    pub place: Place,
    /// Its id.
    pub skill: SkillId,
}

impl Library {
    /// The skill behind `path`, if that is a copy published from this library, or a file in one.
    pub fn published_copy(&self, path: &Path) -> Option<PublishedCopy> {
        self.find_copy(|target| {
            let path = resolved(path);
            let name = path.strip_prefix(resolved(&target.folder)).ok()?.iter().next()?;
            Some(target.folder.join(name))
        })
    }

    /// The skill behind the copy that an agent working in `cwd` knows by `name`.
    pub fn published_copy_named(&self, name: &str, cwd: &Path) -> Option<PublishedCopy> {
        let name: SkillId = name.parse().ok()?;
        self.find_copy(|target| target.applies_in(cwd).then(|| target.folder.join(name.as_str())))
    }

    fn find_copy(&self, path_in: impl Fn(&Target) -> Option<PathBuf>) -> Option<PublishedCopy> {
        let all = self.targets().ok()?;
        let mut targets: Vec<&Target> = all.targets.iter().collect();
        // Most agents prefer a project's skill to the user's.
        targets.sort_by_key(|target| target.project.is_none());
        targets.into_iter().find_map(|target| {
            let marker = Marker::read(&path_in(target)?, &all.owner(&target.place))?;
            Some(PublishedCopy { place: target.place.clone(), skill: marker.skill })
        })
    }
}

impl Workspace {
    /// Whether a client working in `cwd` finds these skills in a folder kept for another agent.
    pub(crate) fn reaches_by_folder(&self, client: Client, cwd: &Path) -> bool {
        let Ok(targets) = self.library().targets() else { return false };
        let is_read = |target: &Target| target.clients.contains(&client) && target.applies_in(cwd);
        let mut plan = self.plan(&targets).unwrap_or_default().into_iter();
        plan.any(|it| it.state == PublicationState::Published && is_read(&it.target))
    }
}

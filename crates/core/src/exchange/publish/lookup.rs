//! Questions about published copies, cheap enough for a hook: no scan, no lock, no write.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::copy::Marker;
use super::names;
use super::targets::{self, Target};
use crate::base::clients::table::Agent;
use crate::base::machine::Machine;
use crate::disk::files::{resolved, visible_names};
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
    let mut targets: Vec<_> = all.folders().collect();
    // Most agents prefer a project's skill to the user's.
    targets.sort_by_key(|(target, _)| target.project.is_none());
    targets.into_iter().find_map(|(target, owner)| {
        let marker = Marker::read(&path_in(target)?, &owner)?;
        Some(PublishedCopy { place: target.place.clone(), skill: marker.skill })
    })
}

/// The folders in which one agent finds copies of a workspace's skills.
pub(crate) struct Copies(Vec<CopyFolder>);

struct CopyFolder {
    folder: PathBuf,
    owner: String,
    names: Names,
}

enum Names {
    Kept(BTreeMap<SkillId, String>),
    /// What lies in a published folder, in order.
    Listed(Vec<String>),
}

impl Copies {
    /// For an agent at work in `projects`.
    pub fn read_by(
        workspace: &WorkspaceDir,
        agent: &Agent,
        machine: Option<&Machine>,
        projects: &[PathBuf],
    ) -> Self {
        let Ok(all) = targets::targets(workspace.library()) else { return Self(Vec::new()) };
        let place = workspace.place();
        let own = all.of(place).filter(|target| target.agent == agent.id);
        let reads: Vec<&PathBuf> = own.flat_map(|target| &target.reads).collect();
        let user_folders = machine.map(|it| agent.user_folders(it)).unwrap_or_default();
        let looks_in = |Target { project, folder, .. }: &Target| match project {
            Some(project) => machine.is_some() && agent.project_folders(project).contains(folder),
            None => user_folders.contains(folder),
        };
        let is_read = |target: &Target| {
            let is_reader = target.agent == agent.id
                || target.clients.iter().any(|client| client.id() == agent.id)
                || reads.contains(&&target.folder)
                || looks_in(target);
            let is_near =
                target.project.is_none() || projects.iter().any(|it| target.applies_in(it));
            target.place == *place && is_reader && is_near
        };
        let published = all.targets.iter().filter(|it| is_read(it)).map(|target| {
            let names = Names::Listed(visible_names(&target.folder).unwrap_or_default());
            CopyFolder { folder: target.folder.clone(), owner: all.owner(place), names }
        });
        let kept = all.kept.iter().filter(|it| is_read(&it.target)).map(|kept| {
            let names = Names::Kept(kept.names.clone());
            CopyFolder { folder: kept.target.folder.clone(), owner: all.keeper(place), names }
        });
        let mut seen = std::collections::HashSet::new();
        let is_new = |it: &CopyFolder| seen.insert((resolved(&it.folder), it.owner.clone()));
        Self(kept.chain(published).filter(is_new).collect())
    }

    /// The folder of each copy of this skill.
    pub fn of(&self, id: &SkillId) -> impl Iterator<Item = PathBuf> {
        self.0.iter().filter_map(move |folder| folder.copy_of(id))
    }

    /// Whether the agent finds a copy of this skill in another folder than `own`.
    pub fn is_beside(&self, id: &SkillId, own: &Path) -> bool {
        self.0.iter().any(|it| it.folder != own && it.copy_of(id).is_some())
    }
}

impl CopyFolder {
    fn copy_of(&self, id: &SkillId) -> Option<PathBuf> {
        let is_its =
            |path: &PathBuf| Marker::read(path, &self.owner).is_some_and(|it| it.skill == *id);
        match &self.names {
            Names::Kept(names) => Some(self.folder.join(names.get(id)?)).filter(is_its),
            Names::Listed(names) => {
                let wish = names::strict_name(id.as_str());
                let later = names[names.partition_point(|name| *name < wish)..].iter();
                // Of two ids that give one name, the second has a number.
                let rests = later.map_while(|name| Some((name, name.strip_prefix(&wish)?)));
                let near = rests.filter(|(_, rest)| {
                    rest.is_empty() || rest.parse::<i8>().is_ok_and(i8::is_negative)
                });
                near.map(|(name, _)| self.folder.join(name)).find(is_its)
            }
        }
    }
}

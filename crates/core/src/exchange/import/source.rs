//! The places that skills come from, and what a search of one finds.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use tempfile::TempDir;
use ts_rs::TS;

use super::address::{self, Address};
use super::discover::{self, has_ending};
use super::found::Found;
use super::{Watch, agents, git, grouping, zipped};
use crate::base::error::{At, Error, Result};
use crate::base::machine::Machine;
use crate::base::problem::Problem;
use crate::catalog::scan;
use crate::disk::files::visible_names;
use crate::skill::location::SKILL_FILE;
use crate::skill::pack::Pack;
use crate::store::workspace::WorkspaceDir;

pub(super) const ZIP_ENDINGS: [&str; 2] = ["zip", "skill"];

/// Where to look for skills.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "lowercase")]
#[ts(export)]
pub enum ImportSource {
    /// A folder, a Markdown file, a `.zip` or a `.skill`.
    Path {
        /// Where it is.
        path: PathBuf,
    },
    /// A git repository.
    Git {
        /// A URL or `owner/repo`, with `#branch` after it if need be.
        address: String,
        /// The part of it to look in.
        subfolder: Option<String>,
    },
    /// The folders in which agents keep their skills.
    Agents {
        /// The agents' ids; none means all.
        agents: Vec<String>,
        /// Projects to look in, beside those that are tied to the workspace or were imported from.
        projects: Vec<PathBuf>,
    },
}

impl ImportSource {
    /// What a person means by this text. A path that exists, or starts in a folder that does, is a path.
    pub fn typed(text: &Path, subfolder: Option<String>) -> Self {
        let is_local =
            text.ancestors().any(|start| start.exists()) || has_ending(text, &["md", "zip"]);
        let is_git = |address: &&str| {
            subfolder.is_some()
                || address::is_url(address)
                || (!is_local && address::is_short(address))
        };
        match text.to_str().filter(is_git) {
            Some(address) => Self::Git { address: address.to_owned(), subfolder },
            None => Self::Path { path: text.to_owned() },
        }
    }
}

/// The skills of a source, ready to be previewed or imported.
#[derive(Default)]
pub struct Finds {
    pub(super) skills: Vec<Found>,
    pub(super) skipped: Vec<Problem>,
    pub(super) problems: Vec<Problem>,
    /// Where zips and repositories were unpacked, removed when this is dropped.
    pub(super) unpacked: Vec<TempDir>,
    /// The addresses of skills that the source has too, outside what was searched.
    pub(super) elsewhere: HashSet<String>,
    /// For a search of agents: their machine, and the projects that were searched.
    pub(super) machine: Option<Machine>,
    pub(super) projects: Vec<PathBuf>,
}

impl Finds {
    /// The pack of each skill that is in one, by the skill's address.
    pub fn packs(&self) -> BTreeMap<String, Pack> {
        let pack = |found: &Found| Some((found.from.clone(), found.pack.clone()?.pack));
        self.skills.iter().filter_map(pack).collect()
    }

    pub(super) fn absorb(&mut self, other: Self) {
        self.skills.extend(other.skills);
        self.skipped.extend(other.skipped);
        self.problems.extend(other.problems);
        self.unpacked.extend(other.unpacked);
        self.elsewhere.extend(other.elsewhere);
    }

    pub(super) fn chosen(&self, only: Option<&[String]>) -> Result<Vec<&Found>> {
        let Some(only) = only else { return Ok(self.skills.iter().collect()) };
        let names = |found: &Found| [found.from.clone(), found.stem()];
        let present: HashSet<String> = self.skills.iter().flat_map(names).collect();
        if let Some(missing) = only.iter().find(|name| !present.contains(*name)) {
            return Err(Error::NotFound(format!(
                "The source has no skill '{missing}'. Nothing was imported"
            )));
        }
        let only: HashSet<&String> = only.iter().collect();
        let is_chosen = |found: &&Found| names(found).iter().any(|name| only.contains(name));
        Ok(self.skills.iter().filter(is_chosen).collect())
    }

    pub(super) fn named_apart(mut self, workspace: &WorkspaceDir) -> Result<Self> {
        if self.skills.iter().any(|found| found.pack.is_some() && !found.is_pack_declared) {
            grouping::keep_apart(&mut self, &scan::scan(workspace)?.skills);
        }
        Ok(self)
    }

    fn or_none_in(self, place: impl std::fmt::Display) -> Result<Self> {
        if self.skills.is_empty() && self.skipped.is_empty() && self.problems.is_empty() {
            return Err(Error::NotFound(format!("There is no {SKILL_FILE} under {place}")));
        }
        Ok(self)
    }
}

pub(crate) fn find_skills(
    workspace: &WorkspaceDir,
    source: &ImportSource,
    machine: &Machine,
    progress: Watch,
) -> Result<Finds> {
    let finds = match source {
        ImportSource::Path { path } => return find_at(workspace, path, progress),
        ImportSource::Git { address, subfolder } => {
            let (address, part) = Address::parse(address, subfolder.as_deref())?;
            let place = format!("{address} {part}");
            git::find_in_git(workspace, &address, &[part], machine, progress)?
                .or_none_in(place.trim_end())
        }
        ImportSource::Agents { agents, projects } => {
            agents::find_in_agents(workspace, agents, projects, machine, progress)
        }
    };
    finds?.named_apart(workspace)
}

pub(super) fn find_at(workspace: &WorkspaceDir, path: &Path, progress: Watch) -> Result<Finds> {
    let root = dunce::canonicalize(path).at(path)?;
    let (library, origin) = (real_library(workspace)?, origin_name(&root));
    if root.starts_with(&library) {
        return Err(Error::Refused(format!(
            "{} is inside the library. Copy a skill between workspaces instead",
            path.display()
        )));
    }
    let finds = if root.is_dir() {
        // A pack's `skills` folder stands for the pack, but an agent's does not.
        let is_visible = |folder: &&Path| folder.ends_with(origin_name(folder));
        let top = root.parent().filter(is_visible).filter(|_| root.ends_with("skills"));
        discover::search(workspace, &root, &origin)?
            .with_packs_up_to(top.unwrap_or(&root))
            .run(progress)?
    } else if has_ending(&root, &ZIP_ENDINGS) {
        zipped::find_in_zip(workspace, &root, progress)?
    } else if has_ending(&root, &["md"]) {
        Finds { skills: vec![named_file(root, &origin)], ..Finds::default() }
    } else {
        return Err(Error::Invalid(format!(
            "{} is neither a folder nor a Markdown, .zip or .skill file",
            path.display()
        )));
    };
    finds.or_none_in(path.display())?.named_apart(workspace)
}

pub(super) fn real_library(workspace: &WorkspaceDir) -> Result<PathBuf> {
    let home = workspace.library().home();
    dunce::canonicalize(home).at(home)
}

/// A SKILL.md stands for its folder, which the person who named just the file must be told.
fn named_file(path: PathBuf, origin: &str) -> Found {
    let mut found = Found::at(path, origin);
    if let Some(folder) = &found.folder
        && visible_names(folder).is_ok_and(|names| names.len() > 1)
    {
        found.notes.push(format!(
"The other files of {} come with it, as its bundled files. To import it alone, put it in a folder of its own",
folder.display()
));
    }
    found
}

/// The nearest name in the path that says something, which `skills` and `SKILL.md` do not.
pub(super) fn origin_name(path: &Path) -> String {
    let mut names = path.iter().rev().map(|name| name.to_string_lossy());
    let telling = names.find(|name| !name.eq_ignore_ascii_case(SKILL_FILE) && name != "skills");
    telling.map_or("folder".to_owned(), |name| name.trim_start_matches('.').to_owned())
}

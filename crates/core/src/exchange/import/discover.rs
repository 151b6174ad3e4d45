//! Finds the skills under a folder.

use std::collections::{HashSet, VecDeque};
use std::fs;
use std::path::{Path, PathBuf};

use super::found::{Found, is_skill_file};
use super::grouping::{self, Searched};
use super::known::OURS;
use super::source::{self, Finds};
use super::{Watch, step};
use crate::base::error::Result;
use crate::base::problem::Problem;
use crate::exchange::publish::lookup;
use crate::skill::bundle::{is_clutter, read_document};
use crate::skill::leftovers::is_leftover;
use crate::skill::pack::Pack;
use crate::store::workspace::WorkspaceDir;

pub(super) struct Search<'s> {
    workspace: &'s WorkspaceDir,
    root: &'s Path,
    origin: &'s str,
    /// No link is followed into it.
    library: PathBuf,
    skips_hidden: bool,
    /// The one folder at or above `root` that may be a pack.
    top: Option<&'s Path>,
    repository: Option<Pack>,
}

/// A folder as the search reached it.
struct Reached {
    path: PathBuf,
    real: PathBuf,
    is_in_skill: bool,
}

/// A search of `root`, whose path has no links in it.
pub(super) fn search<'s>(
    workspace: &'s WorkspaceDir,
    root: &'s Path,
    origin: &'s str,
) -> Result<Search<'s>> {
    let library = source::real_library(workspace)?;
    Ok(Search {
        workspace,
        root,
        origin,
        library,
        skips_hidden: false,
        top: None,
        repository: None,
    })
}

/// Whether a folder is a copy that this library keeps published.
pub(super) fn is_published(workspace: &WorkspaceDir, folder: &Path) -> bool {
    lookup::published_copy(workspace.library(), folder).is_some()
}

impl<'s> Search<'s> {
    /// Without this, only a folder below the root, or one that a link leads to, can be a pack.
    pub fn with_packs_up_to(self, top: &'s Path) -> Self {
        Self { top: Some(top), ..self }
    }

    /// For a root that was unpacked from a repository.
    pub fn of_repository(self, repository: Option<Pack>) -> Self {
        Self { repository, ..self }
    }

    /// Agents keep their built-ins and archives in hidden folders, which are not the person's skills.
    pub fn without_hidden_folders(self) -> Self {
        Self { skips_hidden: true, ..self }
    }

    /// Follows links last and enters no folder twice, so a skill is found once, by its plainest path.
    pub fn run(&self, progress: Watch) -> Result<Finds> {
        let mut finds = Finds::default();
        let (path, real) = (self.root.to_owned(), self.root.to_owned());
        let mut folders = vec![Reached { path, real, is_in_skill: false }];
        let (mut links, mut entered) = (VecDeque::new(), HashSet::new());
        while let Some(folder) = folders.pop().or_else(|| links.pop_front()) {
            step(progress, 0, finds.skills.len())?;
            if folder.real == self.library || !entered.insert(folder.real.clone()) {
                continue;
            }
            match self.look_in(&folder, &mut finds, &mut links) {
                Ok(inner) => folders.extend(inner.into_iter().rev()),
                Err(cause) => finds.problems.push(Problem::at(&folder.path, cause)),
            }
        }
        let is_too_high = |folder: &Path| {
            self.root.starts_with(folder) && self.top.is_none_or(|top| !folder.starts_with(top))
        };
        let (root, repository) = (self.root, self.repository.clone());
        grouping::group(&mut finds, &Searched { root, is_too_high: &is_too_high, repository });
        Ok(finds)
    }

    /// Notes the skills and links in one folder, and gives the folders in it.
    fn look_in(
        &self,
        folder: &Reached,
        finds: &mut Finds,
        links: &mut VecDeque<Reached>,
    ) -> std::io::Result<Vec<Reached>> {
        let mut entries = fs::read_dir(&folder.path)?.collect::<Result<Vec<_>, _>>()?;
        entries.sort_by_cached_key(fs::DirEntry::file_name);
        let document = entries
            .iter()
            .map(fs::DirEntry::path)
            .find(|path| is_skill_file(path) && !path.is_dir());
        if let Some(document) = &document
            && is_published(self.workspace, &folder.path)
        {
            finds.skipped.push(Problem::at(document, OURS));
            return Ok(Vec::new());
        }
        let is_hidden = folder.path != self.root
            && folder
                .path
                .file_name()
                .is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
        if self.skips_hidden && is_hidden && document.is_none() && !folder.is_in_skill {
            return Ok(Vec::new());
        }
        let is_in_skill = folder.is_in_skill || document.is_some();
        let mut inner = Vec::new();
        for entry in entries {
            let (path, name, kind) = (entry.path(), entry.file_name(), entry.file_type()?);
            let is_document = document.as_ref() == Some(&path);
            let mut real = folder.real.join(&name);
            if is_clutter(&name.to_string_lossy()) {
                continue;
            } else if kind.is_dir() && is_backup(&path) {
                let why = "It is a backup. To import it all the same, name it by its path";
                finds.skipped.extend((!is_in_skill).then(|| Problem::at(&path, why)));
                continue;
            } else if kind.is_dir() {
                inner.push(Reached { path, real, is_in_skill });
                continue;
            } else if is_in_skill && !is_document {
                // Reading the skill takes its files, and reports the links that leave it.
                continue;
            } else if kind.is_symlink() {
                let Some(target) = self.target_of(&path, folder, finds) else { continue };
                real = target;
            }
            if real.is_dir() {
                links.push_back(Reached { path, real, is_in_skill });
            } else if is_document || is_single_file_skill(&path) {
                let mut found = Found::at(path, self.origin);
                if !real.starts_with(self.root) {
                    let (real, root) = (real.display(), self.root.display());
                    found
                        .notes
                        .push(format!("It is read through a link: {real} is outside {root}"));
                }
                finds.skills.push(found);
            }
        }
        Ok(inner)
    }

    /// Where a link leads, or nothing if it is not to be followed, with the reason noted.
    fn target_of(&self, link: &Path, within: &Reached, finds: &mut Finds) -> Option<PathBuf> {
        let written = fs::read_link(link).unwrap_or_default();
        let (list, why) = match dunce::canonicalize(link) {
            Err(cause) => (&mut finds.problems, format!("which cannot be reached: {cause}")),
            Ok(real) if within.real.starts_with(&real) || self.root.starts_with(&real) => {
                (&mut finds.problems, "which makes a loop".to_owned())
            }
            Ok(real) if real.starts_with(&self.library) => {
                (&mut finds.skipped, "which is inside the library".to_owned())
            }
            Ok(real) => return Some(real),
        };
        list.push(Problem::at(link, format!("It is a link to {}, {why}", written.display())));
        None
    }
}

/// Whether a folder is a copy of its neighbour, set aside by a person, an installer or a sync service.
fn is_backup(folder: &Path) -> bool {
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    let exists = |name: &str| !name.is_empty() && folder.with_file_name(name).is_dir();
    let is_dated = |mark: &&str| {
        name.rsplit_once(mark).is_some_and(|(original, date)| {
            let is_date = date.chars().all(|c| c.is_ascii_digit() || "-_.:TZ".contains(c));
            // `database-backup` beside `database` is a skill of its own.
            is_date && exists(original) && (mark.starts_with('.') || date.len() >= 6)
        })
    };
    is_leftover(&name, exists)
        || [".bak", ".backup", ".old", "-backup", "_backup"].iter().any(is_dated)
}

/// Outside any skill's folder, a Markdown file that has a description is a skill.
fn is_single_file_skill(path: &Path) -> bool {
    has_ending(path, &["md"])
        && read_document(path, "").is_ok_and(|(file, _)| file.value("description").is_some())
}

pub(super) fn has_ending(path: &Path, endings: &[&str]) -> bool {
    path.extension().is_some_and(|own| endings.iter().any(|end| own.eq_ignore_ascii_case(end)))
}

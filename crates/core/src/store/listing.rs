//! Which entries of `skills/` are skills, and where their files lie.

use std::collections::HashMap;
use std::fs;
use std::path::Path;

use crate::base::error::{At, Error, Result};
use crate::base::problem::Problem;
use crate::skill::id::{SkillId, fold};
use crate::skill::location::Location;

/// Whether an entry of `skills/` is no skill, by its name alone.
pub(crate) fn is_passed_over(name: &str) -> bool {
    name.starts_with('.') || name == "node_modules" || name.eq_ignore_ascii_case("readme.md")
}

/// The skills that a folder seems to hold, from its names alone.
pub(crate) fn candidates(skills: &Path) -> Result<(Vec<Location>, Vec<Problem>)> {
    candidates_among(skills, |_| true)
}

fn candidates_among(
    skills: &Path,
    is_wanted: impl Fn(&str) -> bool,
) -> Result<(Vec<Location>, Vec<Problem>)> {
    let (mut found, mut problems) = (Vec::new(), Vec::new());
    for entry in fs::read_dir(skills).if_present(skills)?.into_iter().flatten() {
        let entry = entry.at(skills)?;
        let file_name = entry.file_name();
        let name = file_name.to_string_lossy();
        let markdown_stem =
            name.rsplit_once('.').filter(|(_, ending)| ending.eq_ignore_ascii_case("md"));
        let may_be_wanted =
            is_wanted(&name) || markdown_stem.is_some_and(|(stem, _)| is_wanted(stem));
        if !may_be_wanted || is_passed_over(&name) {
            continue;
        }
        let root = entry.path();
        let kind = entry.file_type().at(&root)?;
        let is_folder = kind.is_dir() || (kind.is_symlink() && root.is_dir());
        let (stem, is_single_file) = match markdown_stem {
            Some((stem, _)) if !is_folder => (stem, true),
            _ if is_folder || (kind.is_symlink() && !root.exists()) => (&*name, false),
            _ => continue,
        };
        let id = match file_name.to_str() {
            Some(_) => stem.parse(),
            None => Err(Error::Invalid("Its name is not valid Unicode".into())),
        };
        match id {
            Ok(id) => found.push(Location { id, root, is_single_file }),
            Err(error) => problems.push(Problem::at(&root, format!("{error}. Rename it"))),
        }
    }
    // Of two that share an id, the first in this order is the skill.
    found.sort_by_cached_key(|location| (location.id.folded(), location.is_single_file));
    for rivals in found
        .chunk_by_mut(|a, b| same_id(a.id.as_str(), b.id.as_str()))
        .filter(|rivals| rivals.len() > 1)
    {
        rivals.sort_by_key(|rival| {
            (!rival.document_path().exists(), rival.is_single_file, rival.id.clone())
        });
    }
    found.dedup_by(|later, first| {
        let is_rival = same_id(later.id.as_str(), first.id.as_str());
        if is_rival && later.document_path().exists() {
            let message = format!(
                "It has the same id as {}, which is used instead. Rename one",
                first.root.display()
            );
            problems.push(Problem::at(&later.document_path(), message));
        }
        is_rival
    });
    Ok((found, problems))
}

fn same_id(a: &str, b: &str) -> bool {
    if a.is_ascii() && b.is_ascii() { a.eq_ignore_ascii_case(b) } else { fold(a) == fold(b) }
}

/// The entries of `skills/`, found by id without regard to case.
pub(crate) struct Listing(HashMap<String, Location>);

impl Listing {
    pub fn read(skills: &Path) -> Result<Self> {
        Ok(Self::of(candidates(skills)?.0))
    }

    /// The entries of these ids alone, which in a large library costs a fraction.
    pub fn read_some(skills: &Path, ids: &[impl AsRef<str>]) -> Result<Self> {
        const FEW: usize = 16;
        let is_wanted =
            |name: &str| ids.len() > FEW || ids.iter().any(|id| same_id(id.as_ref(), name));
        Ok(Self::of(candidates_among(skills, is_wanted)?.0))
    }

    fn of(locations: Vec<Location>) -> Self {
        Self(locations.into_iter().map(|location| (location.id.folded(), location)).collect())
    }

    /// The skill of this id. A folder that has lost its SKILL.md is none.
    pub fn skill(&self, id: &str) -> Option<&Location> {
        self.0
            .get(&fold(id))
            .filter(|location| location.document_path().exists() || location.root.is_symlink())
    }

    /// Whatever has the name, skill or not.
    pub fn occupant(&self, id: &SkillId) -> Option<&Location> {
        self.0.get(&id.folded())
    }

    /// Notes a skill that is staged, so that the rest of a bulk action sees its id as taken.
    pub fn reserve(&mut self, location: Location) {
        self.0.insert(location.id.folded(), location);
    }

    pub fn ids(&self) -> impl Iterator<Item = &SkillId> {
        self.0.values().map(|location| &location.id)
    }
}

//! Finds the skills under a path.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::Progress;
use crate::bundle::{Bundle, is_clutter, read_document, read_files};
use crate::error::{At, Error, Result};
use crate::id::SkillId;
use crate::location::SKILL_FILE;
use crate::skill::Problem;

/// A skill at its source.
pub(super) struct Found {
    pub document: PathBuf,
    /// Its folder, unless it is a single file.
    folder: Option<PathBuf>,
}

impl Found {
    fn at(document: PathBuf) -> Self {
        Self {
            folder: document.parent().filter(|_| is_skill_file(&document)).map(Path::to_owned),
            document,
        }
    }

    pub fn read(&self) -> Result<Bundle> {
        let (document, _) = read_document(&self.document, &self.stem())?;
        let (files, left_out) = match &self.folder {
            // A skill inside a skill is imported as one of its own.
            Some(folder) => read_files(folder, |inner| !inner.join(SKILL_FILE).exists())?,
            None => Default::default(),
        };
        Ok(Bundle { document, files, left_out })
    }

    /// Its own folder name where that is a legal id, or else a slug.
    pub fn id(&self, bundle: &Bundle) -> Result<SkillId> {
        let stem = self.stem();
        stem.parse()
            .or_else(|_| SkillId::from_name(&stem))
            .or_else(|_| SkillId::from_name(bundle.document.name()))
    }

    fn stem(&self) -> String {
        let stem = self.folder.as_deref().map_or(self.document.file_stem(), Path::file_name);
        stem.unwrap_or_default().to_string_lossy().into_owned()
    }
}

pub(super) fn discover(
    path: &Path,
    library: &Path,
    progress: &mut dyn FnMut(Progress) -> ControlFlow<()>,
) -> Result<(Vec<Found>, Vec<Problem>)> {
    let root = dunce::canonicalize(path).at(path)?;
    let library = dunce::canonicalize(library).at(library)?;
    if root.starts_with(&library) {
        return Err(Error::Refused(format!(
            "{} is inside the library. Copy a skill between workspaces instead",
            path.display()
        )));
    }
    if !root.is_dir() {
        if !is_markdown(&root) {
            return Err(Error::Invalid(format!(
                "{} is neither a folder nor a Markdown file",
                path.display()
            )));
        }
        return Ok((vec![Found::at(root)], Vec::new()));
    }
    let (mut found, mut loose, mut problems) = (Vec::new(), Vec::new(), Vec::new());
    let is_searched = |entry: &walkdir::DirEntry| {
        entry.depth() == 0
            || !(is_clutter(&entry.file_name().to_string_lossy()) || entry.path() == library)
    };
    for entry in WalkDir::new(&root)
        .follow_links(true)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(is_searched)
    {
        if progress(Progress { done: 0, total: found.len() }).is_break() {
            return Err(Error::Cancelled);
        }
        match entry {
            Ok(entry) if entry.file_type().is_dir() => {}
            Ok(entry) if is_skill_file(entry.path()) => found.push(Found::at(entry.into_path())),
            Ok(entry) if is_markdown(entry.path()) => loose.push(entry.into_path()),
            Ok(_) => {}
            Err(error) => problems.push(Problem::at(error.path().unwrap_or(&root), &error)),
        }
    }
    // Outside any skill's folder, a Markdown file that has a description is a single-file skill.
    let folders: std::collections::HashSet<PathBuf> =
        found.iter().filter_map(|skill| skill.folder.clone()).collect();
    loose.retain(|file| !file.ancestors().any(|folder| folders.contains(folder)));
    loose.retain(|file| {
        read_document(file, "").is_ok_and(|(document, _)| document.value("description").is_some())
    });
    found.extend(loose.into_iter().map(Found::at));
    if found.is_empty() && problems.is_empty() {
        return Err(Error::NotFound(format!("There is no {SKILL_FILE} under {}", path.display())));
    }
    Ok((found, problems))
}

fn is_skill_file(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(SKILL_FILE))
}

fn is_markdown(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("md"))
}

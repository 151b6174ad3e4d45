//! A scratch folder for the files of a zip or a repository. It holds no links, and nothing leaves it.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};
use std::time::Duration;

use tempfile::TempDir;

use super::source::Finds;
use super::{Watch, discover};
use crate::base::error::{At, OrLog, Result};
use crate::base::problem::Problem;
use crate::disk::files::resolved;
use crate::disk::run_bit::make_executable;
use crate::skill::bundle::is_clutter;
use crate::skill::id::name_fault;
use crate::skill::pack::Pack;
use crate::store::workspace::WorkspaceDir;

pub(super) const MAX_FILES: usize = 100_000;
const MAX_BYTES: u64 = 1 << 30;
/// A scratch folder this old was left by a program that was killed.
const ABANDONED: Duration = Duration::from_secs(24 * 60 * 60);

pub(super) struct Unpacked<'w> {
    workspace: &'w WorkspaceDir,
    scratch: TempDir,
    /// Named for the source, since a skill at its top takes this folder's name.
    root: PathBuf,
    /// What to tell of a file, by its path in the source.
    notes: Vec<(String, String)>,
}

pub(super) fn unpack_as<'w>(workspace: &'w WorkspaceDir, name: &str) -> Result<Unpacked<'w>> {
    let parent = workspace.cache_dir().join("unpacked");
    fs::create_dir_all(&parent).at(&parent)?;
    for entry in fs::read_dir(&parent).at(&parent)?.flatten() {
        let written = entry.metadata().and_then(|folder| folder.modified());
        if written.is_ok_and(|at| at.elapsed().is_ok_and(|age| age > ABANDONED)) {
            fs::remove_dir_all(entry.path()).or_log("removing an abandoned import");
        }
    }
    let scratch = tempfile::tempdir_in(&parent).at(&parent)?;
    let name = if name_fault(name).is_none() { name } else { "skill" };
    let root = scratch.path().join("files").join(name);
    fs::create_dir_all(&root).at(&root)?;
    Ok(Unpacked { workspace, scratch, root, notes: Vec::new() })
}

impl Unpacked<'_> {
    /// A path for working files, outside what is searched.
    pub fn beside(&self, name: &str) -> PathBuf {
        self.scratch.path().join(name)
    }

    /// Writes a file that must hold exactly `size` bytes.
    pub fn write(
        &self,
        path: &str,
        content: &mut dyn Read,
        size: u64,
        executable: bool,
    ) -> io::Result<()> {
        if !stays_inside(path) {
            return Err(io::Error::new(
                io::ErrorKind::InvalidFilename,
                "it leads outside the folder",
            ));
        }
        let target = self.root.join(path);
        fs::create_dir_all(target.parent().unwrap_or(&self.root))?;
        let mut file = File::create_new(&target)?;
        if io::copy(&mut content.take(size + 1), &mut file)? != size {
            return Err(io::Error::other("it is not of the size that it claims"));
        }
        if executable { make_executable(&target).map_err(io::Error::other) } else { Ok(()) }
    }

    pub fn note(&mut self, path: &str, note: String) {
        self.notes.push((path.to_owned(), note));
    }

    /// The skills in it. The address of each is `prefix` and then its path in the source.
    pub fn search(
        self,
        origin: &str,
        prefix: &str,
        repository: Option<Pack>,
        progress: Watch,
    ) -> Result<Finds> {
        let Self { workspace, scratch, root, notes } = self;
        let root = resolved(&root);
        let search = discover::search(workspace, &root, origin)?.with_packs_up_to(&root);
        let mut finds = search.of_repository(repository).run(progress)?;
        // Another branch or tag of a repository continues it.
        let lineage = prefix.rfind('#').map_or(prefix, |at| &prefix[..=at]);
        let address = |path: &Path| {
            let parts = path.strip_prefix(&root).unwrap_or(path).iter();
            prefix.to_owned()
                + &parts.map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
        };
        for problem in finds.skipped.iter_mut().chain(&mut finds.problems) {
            problem.path = address(problem.path.as_ref());
        }
        let mut owners = HashMap::new();
        for (index, found) in finds.skills.iter_mut().enumerate() {
            found.from = address(&found.document);
            (found.lineage, found.replaces_its_lineage) = (lineage.to_owned(), false);
            if let Some(member) = &mut found.pack {
                member.root = address(member.root.as_ref());
            }
            owners.insert(found.entry().to_owned(), index);
        }
        for (path, note) in notes {
            let path = root.join(path);
            match path.ancestors().find_map(|entry| owners.get(entry)) {
                Some(&owner) => finds.skills[owner].notes.push(note),
                None => finds.skipped.push(Problem::at(address(&path).as_ref(), note)),
            }
        }
        finds.unpacked.push(scratch);
        Ok(finds)
    }
}

/// Whether a `/`-separated path stays under the folder that it is joined to, on every system.
pub(super) fn stays_inside(path: &str) -> bool {
    let is_plain = |part| matches!(part, Component::Normal(_) | Component::CurDir);
    let has_drive = path.as_bytes().get(1) == Some(&b':');
    !has_drive
        && !path.split(['/', '\\']).any(|part| part == "..")
        && Path::new(path).components().all(is_plain)
}

/// Whether no skill would take the file at this path.
pub(crate) fn is_unwanted(path: &str) -> bool {
    path.split('/').any(|part| part == "__MACOSX" || is_clutter(part))
}

/// The limit that files of these sizes are over, if there is one.
pub(super) fn limit_passed(sizes: impl ExactSizeIterator<Item = u64>) -> Option<&'static str> {
    if sizes.len() > MAX_FILES {
        Some("it is over the limit of 100,000 files")
    } else {
        (sizes.fold(0, u64::saturating_add) > MAX_BYTES)
            .then_some("its files are over the limit of 1 GiB")
    }
}

//! This machine's side of a sync. A file is read only if its stamp has changed since the last look.

use std::collections::HashMap;
use std::fs::{self, Metadata};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use serde::{Deserialize, Serialize};

use super::super::checkout::{Blob, Mode, Tree};
use super::addresses;
use super::units::{self, PROFILE_FILE, TRAVELLING_FILES, TRAVELLING_FOLDERS, Unit};
use crate::base::error::{At, Error, Result};
use crate::disk::files::{read_limited, visible_names};
use crate::disk::run_bit::is_executable;
use crate::disk::stamp::Stamp;
use crate::disk::{cache, log};
use crate::serve::learning::entry::Layer;
use crate::serve::learning::travel;
use crate::skill::bundle::MAX_BYTES;
use crate::skill::location::SKILL_FILE;
use crate::store::workspace::WorkspaceDir;

#[derive(Default)]
pub(super) struct Local {
    pub files: Tree,
    /// What cannot be read, and so must not pass for deleted.
    pub faults: Vec<(Unit, Error)>,
}

/// Git's name for each file's content, and the stamps under which that holds.
#[derive(Default, Serialize, Deserialize)]
struct Index(HashMap<String, (Vec<Stamp>, String)>);

struct Walk<'w> {
    workspace: &'w WorkspaceDir,
    now: Duration,
    known: Index,
    /// How many entries of `known` this walk has met, and how many it has had to add.
    met: usize,
    added: usize,
    local: Local,
}

pub(super) fn gather(workspace: &WorkspaceDir) -> Result<Local> {
    let index = workspace.cache_dir().join("travelling");
    let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
    let known = cache::load(&index).unwrap_or_default();
    let mut walk = Walk { workspace, now, known, met: 0, added: 0, local: Local::default() };
    for name in TRAVELLING_FOLDERS {
        let folder = workspace.root().join(name);
        if folder.is_symlink() {
            fs::metadata(&folder).at(&folder)?;
        }
        walk.folder(&folder, name)?;
    }
    for name in TRAVELLING_FILES {
        let path = path_of(workspace, name);
        if let Some(metadata) = fs::metadata(&path).if_present(&path)? {
            walk.file(name.to_owned(), &metadata)?;
        }
    }
    Layer::ALL.into_iter().try_for_each(|layer| walk.layer(layer))?;
    // Reading a few files again costs less than rewriting the index.
    const WORTH_STORING: usize = 16;
    if walk.added + walk.known.0.len().saturating_sub(walk.met) >= WORTH_STORING {
        walk.known.0.retain(|path, _| walk.local.files.contains_key(path));
        cache::store(&index, &walk.known);
    }
    Ok(walk.local)
}

/// A file as it travels.
pub(super) fn read(workspace: &WorkspaceDir, path: &str) -> Result<Vec<u8>> {
    match units::layer_of(path) {
        Some(layer) => travel::text(workspace, layer).map(String::into_bytes),
        None if path.starts_with(log::LOGS) => log::read_from(&path_of(workspace, path), 0),
        None => {
            let bytes = read_limited(&path_of(workspace, path), MAX_BYTES, "200 MiB")?;
            addresses::outgoing(workspace, path, bytes)
        }
    }
}

pub(super) fn path_of(workspace: &WorkspaceDir, path: &str) -> PathBuf {
    if path == PROFILE_FILE {
        return workspace
            .library()
            .profiles_dir()
            .join(&workspace.place().profile)
            .join("name.json");
    }
    workspace.root().join(path)
}

impl Walk<'_> {
    fn folder(&mut self, folder: &Path, path: &str) -> Result<()> {
        for entry in fs::read_dir(folder).if_present(folder)?.into_iter().flatten() {
            let entry = entry.at(folder)?;
            let name = entry.file_name();
            let Some(name) = name.to_str().filter(|it| units::is_travelling_name(it)) else {
                continue;
            };
            let path = format!("{path}/{name}");
            if let Err(error) = self.entry(&entry, &path) {
                let unit = Unit::of(&path).or_else(|| Unit::of(&format!("{path}/{SKILL_FILE}")));
                match unit {
                    Some(unit) => self.local.faults.push((unit, error)),
                    None if path.starts_with("skills/") => {}
                    None => return Err(error),
                }
            }
        }
        Ok(())
    }

    fn entry(&mut self, entry: &fs::DirEntry, path: &str) -> Result<()> {
        let at = |cause| Error::Io { path: entry.path(), cause };
        let kind = entry.file_type().map_err(at)?;
        if kind.is_dir() {
            let is_hidden = path.starts_with("skills/.") || path == "skills/node_modules";
            return if is_hidden { Ok(()) } else { self.folder(&entry.path(), path) };
        }
        if !kind.is_symlink() {
            return self.file(path.to_owned(), &entry.metadata().map_err(at)?);
        }
        // A linked skill travels as what it holds. Within one, a link counts as it does in a bundle.
        let (link, parts) = (entry.path(), path.split('/').collect::<Vec<_>>());
        match parts[..] {
            [_, _] if link.join(SKILL_FILE).exists() => self.folder(&link, path),
            [_, _] | [_, _, SKILL_FILE] => {
                self.file(path.to_owned(), &fs::metadata(&link).map_err(at)?)
            }
            [parent, name, ..] => {
                let root =
                    self.workspace.root().join(parent).join(name).canonicalize().map_err(at)?;
                match link.canonicalize().ok().filter(|target| target.starts_with(root)) {
                    Some(target) => self.file(path.to_owned(), &fs::metadata(target).map_err(at)?),
                    None => Ok(()),
                }
            }
            _ => Ok(()),
        }
    }

    fn file(&mut self, path: String, metadata: &Metadata) -> Result<()> {
        if !metadata.is_file() {
            return Ok(());
        }
        let is_program = is_executable(&path_of(self.workspace, &path), metadata);
        let mode = if is_program { Mode::Executable } else { Mode::Plain };
        if let Some(id) = self.content(&path, &[Stamp::of(metadata)])? {
            self.local.files.insert(path, Blob { id, mode });
        }
        Ok(())
    }

    fn layer(&mut self, layer: Layer) -> Result<()> {
        let (folder, path) = (self.workspace.root().join(layer.name()), format!("{layer}.md"));
        let stamp = |name: String| fs::metadata(folder.join(name)).ok().map(|it| Stamp::of(&it));
        let stamps: Vec<Stamp> = visible_names(&folder)?.into_iter().filter_map(stamp).collect();
        match self.content(&path, &stamps) {
            Ok(Some(id)) if id != Blob::of(b"", false).id => {
                self.local.files.insert(path, Blob { id, mode: Mode::Plain });
            }
            Ok(_) => {}
            Err(error) => self.local.faults.extend(Unit::of(&path).map(|unit| (unit, error))),
        }
        Ok(())
    }

    /// None for a file that does not travel.
    fn content(&mut self, path: &str, stamps: &[Stamp]) -> Result<Option<String>> {
        if let Some((_, id)) = self.known.0.get(path).filter(|(known, _)| known == stamps) {
            self.met += 1;
            return Ok(Some(id.clone()));
        }
        if stamps.is_empty() || Unit::of(path).is_none() {
            return Ok(None);
        }
        let bytes = read(self.workspace, path)?;
        let id = Blob::of(&bytes, false).id;
        if stamps.iter().all(|stamp| stamp.is_settled(self.now)) {
            self.known.0.insert(path.to_owned(), (stamps.to_vec(), id.clone()));
            (self.met, self.added) = (self.met + 1, self.added + 1 + bytes.len() / 16_384);
        }
        Ok(Some(id))
    }
}

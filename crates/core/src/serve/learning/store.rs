//! A layer's folder: numbered files, each small enough to rewrite or re-read within a hook.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::entry::Layer;
use super::format::{self, Item};
use super::stored::StoredEntry;
use crate::base::error::{At, Error, OrLog, Result};
use crate::base::problem::Problem;
use crate::disk::files::{create_parent, decode_text, read_limited, visible_names, write_atomic};
use crate::disk::lock::Lock;
use crate::store::workspace::WorkspaceDir;

/// A file of this size takes no more entries.
const FULL_BYTES: usize = 64 * 1024;
const LARGEST_BYTES: u64 = 16 * 1024 * 1024;
/// How long a person or a script waits for the lock. Hooks do not: see `observation`.
const PATIENCE: Duration = Duration::from_secs(5);

/// One layer of one workspace. Reading takes no lock.
pub(crate) struct Store {
    pub layer: Layer,
    folder: PathBuf,
}

/// A store whose lock is held. It is not the workspace's lock, which an import may hold for long.
pub(crate) struct LockedStore {
    pub store: Store,
    _lock: Lock,
}

pub(super) fn layer_store(workspace: &WorkspaceDir, layer: Layer) -> Store {
    Store { layer, folder: workspace.root().join(layer.name()) }
}

pub(crate) fn lock_layer(workspace: &WorkspaceDir, layer: Layer) -> Result<LockedStore> {
    lock_layer_within(workspace, layer, PATIENCE)
}

/// All three layers and their switches share the one lock.
pub(super) fn lock_layer_within(
    workspace: &WorkspaceDir,
    layer: Layer,
    patience: Duration,
) -> Result<LockedStore> {
    // Taking the lock would make a removed workspace's folder again.
    fs::metadata(workspace.root()).at(workspace.root())?;
    let lock = Lock::acquire(&workspace.root().join(".learning.lock"), patience)?;
    Ok(LockedStore { store: layer_store(workspace, layer), _lock: lock })
}

impl Store {
    pub fn files(&self) -> Result<Vec<PathBuf>> {
        let names = visible_names(&self.folder)?.into_iter();
        Ok(names.filter(|name| name.ends_with(".md")).map(|name| self.folder.join(name)).collect())
    }

    /// The entries of one file that can be read.
    pub fn entries_in(&self, path: &Path) -> Vec<StoredEntry> {
        let items = read(path).map(|text| format::parse(self.layer, &text)).unwrap_or_default();
        items.into_iter().filter_map(|item| item.entry.ok()).collect()
    }

    /// Every entry, in the order of the files, and whatever is not one.
    pub fn read_all(&self) -> Result<(Vec<StoredEntry>, Vec<Problem>)> {
        let (mut entries, mut problems) = (Vec::new(), Vec::new());
        let mut ids = std::collections::HashSet::new();
        for path in self.files()? {
            let text = read(&path).inspect_err(|error| problems.push(Problem::of(&path, error)));
            for Item { line, entry, .. } in format::parse(self.layer, &text.unwrap_or_default()) {
                let cause = match entry {
                    Ok(entry) if ids.insert(entry.id.clone()) => {
                        entries.push(entry);
                        continue;
                    }
                    Ok(entry) => format!(
                        "It repeats {}. Delete it, or reword it and drop its `id` line",
                        entry.id
                    ),
                    Err(cause) => cause,
                };
                problems.push(Problem {
                    line: Some(line),
                    ..Problem::at(&path, format!("line {line}: {cause}"))
                });
            }
        }
        Ok((entries, problems))
    }
}

impl LockedStore {
    /// Goes on to another layer without letting go of the lock.
    pub fn turn_to(&mut self, workspace: &WorkspaceDir, layer: Layer) {
        self.store = layer_store(workspace, layer);
    }

    /// Adds entries at the end. Hooks have no time to wait for the disk, and pass `sync: false`.
    pub fn append(&self, entries: &[StoredEntry], sync: bool) -> Result<()> {
        let number = |path: &PathBuf| path.file_stem()?.to_str()?.parse::<u32>().ok();
        let last = self.store.files()?.iter().filter_map(number).max().unwrap_or(1);
        let path_of = |number: u64| self.store.folder.join(format!("{number:04}.md"));
        let (mut number, mut entries) = (u64::from(last), entries.iter().peekable());
        while entries.peek().is_some() {
            let path = path_of(number);
            number += 1;
            let old = match fs::read_to_string(&path).if_present(&path) {
                // A file that is damaged, or in another encoding, is left as it is.
                Ok(Some(old)) if decode_text(old.as_bytes()).is_none() => continue,
                Ok(old) => old.unwrap_or_default(),
                Err(_) if path.exists() => continue,
                Err(error) => return Err(error),
            };
            let mut added =
                String::from(if old.is_empty() || old.ends_with('\n') { "" } else { "\n" });
            if old.len() + added.len() >= FULL_BYTES {
                continue;
            }
            while let Some(entry) = entries.next_if(|_| old.len() + added.len() < FULL_BYTES) {
                added += &format::write(entry, &old);
            }
            create_parent(&path)?;
            let mut file = File::options().create(true).append(true).open(&path).at(&path)?;
            let length = file.metadata().at(&path)?.len();
            let written = file.write_all(added.as_bytes());
            if let Err(cause) = written.and_then(|()| if sync { file.sync_all() } else { Ok(()) }) {
                // Half an entry would say something else. Windows shortens no file through a handle
                // that appends.
                let file = File::options().write(true).open(&path);
                file.and_then(|file| file.set_len(length))
                    .at(&path)
                    .or_log("take back half an entry");
                return Err(cause).at(&path);
            }
        }
        Ok(())
    }

    /// Passes the entries with these ids to `change`, which gives what takes their place. Gives
    /// each as it was. Everything else in the files stays as it is, damaged entries included.
    pub fn revise(
        &self,
        ids: &[&str],
        mut change: impl FnMut(StoredEntry) -> Result<Option<StoredEntry>>,
    ) -> Result<Vec<StoredEntry>> {
        let mut found: Vec<StoredEntry> = Vec::new();
        let mut wanted: std::collections::HashSet<&str> = ids.iter().copied().collect();
        for path in self.store.files()? {
            if wanted.is_empty() {
                break;
            }
            let Ok(text) = read(&path) else { continue };
            if let [id] = ids
                && !may_hold(&text, id)
            {
                continue;
            }
            let (mut revised, mut copied) = (String::new(), 0);
            for Item { span, entry, .. } in format::parse(self.store.layer, &text) {
                let Some(old) = entry.ok().filter(|entry| wanted.remove(entry.id.as_str())) else {
                    continue;
                };
                let new = change(old.clone())?;
                if new.as_ref() != Some(&old) {
                    revised += &text[copied..span.start];
                    revised.extend(new.map(|new| format::write(&new, &text)));
                    copied = span.end;
                }
                found.push(old);
            }
            if copied > 0 {
                write_atomic(&path, (revised + &text[copied..]).as_bytes())?;
            }
        }
        Ok(found)
    }

    /// Changes one entry and gives it as it now is, or `None` if there is no such entry.
    pub fn update(
        &self,
        id: &str,
        mut change: impl FnMut(&mut StoredEntry) -> Result<()>,
    ) -> Result<Option<StoredEntry>> {
        let mut updated = None;
        self.revise(&[id], |mut entry| {
            change(&mut entry)?;
            Ok(Some(updated.insert(entry).clone()))
        })?;
        Ok(updated)
    }
}

/// Spares a hook the parsing of 10,000 entries. One typed in by hand has its id only once parsed.
fn may_hold(text: &str, id: &str) -> bool {
    let mut lacks_id = false;
    for line in text.lines() {
        if let Some(written) = line.strip_prefix("  id: ") {
            if written.trim() == id {
                return true;
            }
            lacks_id = false;
        } else if line.starts_with(['-', '*']) && std::mem::replace(&mut lacks_id, true) {
            return true;
        }
    }
    lacks_id
}

fn read(path: &Path) -> Result<String> {
    let text = decode_text(&read_limited(path, LARGEST_BYTES, "16 MiB")?)
        .ok_or_else(|| Error::unreadable(path, "It is not UTF-8 text. Save it as UTF-8"))?;
    if !text.contains('\r') {
        return Ok(text);
    }
    // A carriage return on its own ends a line too.
    Ok(text.split("\r\n").map(|part| part.replace('\r', "\n")).collect::<Vec<_>>().join("\r\n"))
}

//! The two places where a skill waits outside `skills/`: the archive and the rejected.
//!
//! A shelved skill's history and its slip lie under `history/`, since the skill itself may be a link.

use std::path::PathBuf;

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::bundle::read_document;
use crate::error::{Error, Result};
use crate::id::{SkillId, fold};
use crate::lifecycle::Source;
use crate::location::{Location, SKILL_FILE};
use crate::storage::files::{is_taken, json_bytes, read_json, visible_names};
use crate::workspace::{Workspace, Writer};

const SLIP: &str = "shelved.json";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Shelf {
    Archive,
    Rejected,
}

/// What is needed to put a shelved skill back.
#[derive(Serialize, Deserialize)]
pub(crate) struct Slip {
    pub id: SkillId,
    pub at: Option<DateTime<Utc>>,
    pub is_single_file: bool,
    pub reason: Option<String>,
    /// It was gone from disk, and was rebuilt from its history.
    pub vanished: bool,
}

/// A skill in the archive, or a rejected draft or import.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(export)]
pub struct Shelved {
    /// The name by which it is brought back: its id, with a suffix when that was taken.
    pub name: String,
    /// The id that it had.
    pub id: SkillId,
    /// Its display name.
    pub title: String,
    /// When to use it or, for a file that cannot be read, why not.
    pub description: String,
    /// Its version.
    pub version: String,
    /// Who made it.
    pub source: Source,
    /// When it was put here.
    pub at: Option<DateTime<Utc>>,
    /// Why it was rejected.
    pub reason: Option<String>,
    /// Whether it vanished from disk rather than being archived.
    pub vanished: bool,
    /// Its folder.
    pub path: PathBuf,
}

impl Shelved {
    pub(crate) fn new(
        name: String,
        slip: Slip,
        path: PathBuf,
        document: Result<crate::document::Document>,
    ) -> Self {
        let (title, description, version, source) = match document {
            Ok(found) => (
                found.name().to_owned(),
                found.description().to_owned(),
                found.version().to_string(),
                found.lifecycle().source.clone(),
            ),
            Err(error) => (slip.id.to_string(), error.to_string(), String::new(), Source::User),
        };
        Self {
            name,
            id: slip.id,
            title,
            description,
            version,
            source,
            at: slip.at,
            reason: slip.reason,
            vanished: slip.vanished,
            path,
        }
    }
}

/// One entry of a shelf.
pub(crate) struct Slot {
    pub name: String,
    pub folder: PathBuf,
    pub records: PathBuf,
}

impl Slot {
    /// An entry that was put here by hand has no slip, so its name says what it can.
    pub fn slip(&self) -> Result<Slip> {
        if let Ok(Some(slip)) = read_json(&self.records.join(SLIP)) {
            return Ok(slip);
        }
        let id = without_suffix(&self.name).parse()?;
        Ok(Slip { id, at: None, is_single_file: false, reason: None, vanished: false })
    }

    pub fn location(&self) -> Result<Location> {
        Ok(Location::folder(self.slip()?.id, self.folder.clone()))
    }

    fn shelved(self) -> Result<Shelved> {
        let slip = self.slip()?;
        let document = read_document(&self.folder.join(SKILL_FILE), slip.id.as_str())
            .map(|(document, _)| document);
        Ok(Shelved::new(self.name, slip, self.folder, document))
    }
}

impl Workspace {
    /// A shelf's entries, newest first.
    pub(crate) fn shelved(&self, shelf: Shelf) -> Result<Vec<Shelved>> {
        let mut entries: Vec<Shelved> =
            self.slots(shelf)?.filter_map(|slot| slot.shelved().ok()).collect();
        entries.sort_by(|a, b| (b.at, &b.name).cmp(&(a.at, &a.name)));
        Ok(entries)
    }

    /// The entry of that name, or else the newest of that id.
    pub(crate) fn find_slot(&self, shelf: Shelf, name: &str) -> Result<Option<Slot>> {
        if crate::id::name_fault(name).is_none()
            && !name.starts_with('.')
            && is_taken(&self.slot(shelf, name.to_owned()).folder)
        {
            return Ok(Some(self.slot(shelf, name.to_owned())));
        }
        self.newest_slot(shelf, name)
    }

    pub(crate) fn newest_slot(&self, shelf: Shelf, id: &str) -> Result<Option<Slot>> {
        let id = fold(id);
        let names = visible_names(&self.shelf_dir(shelf))?.into_iter();
        let same_id = names.filter(|name| fold(without_suffix(name)) == id);
        let same_id =
            same_id.map(|name| self.slot(shelf, name)).filter(|slot| !slot.folder.is_file());
        Ok(same_id
            .max_by_key(|slot| (slot.slip().ok().and_then(|slip| slip.at), slot.name.clone())))
    }

    pub(crate) fn slots(&self, shelf: Shelf) -> Result<impl Iterator<Item = Slot>> {
        let names = visible_names(&self.shelf_dir(shelf))?.into_iter();
        Ok(names.map(move |name| self.slot(shelf, name)).filter(|slot| !slot.folder.is_file()))
    }

    pub(crate) fn archived_history(&self, name: String) -> PathBuf {
        self.slot(Shelf::Archive, name).records
    }

    fn slot(&self, shelf: Shelf, name: String) -> Slot {
        let records = if shelf == Shelf::Archive { ".archive" } else { ".rejected" };
        Slot {
            folder: self.shelf_dir(shelf).join(&name),
            records: self.history_root().join(records).join(&name),
            name,
        }
    }

    fn shelf_dir(&self, shelf: Shelf) -> PathBuf {
        self.root().join(if shelf == Shelf::Archive { "skills_archive" } else { "rejected" })
    }
}

impl Writer<'_> {
    /// Stages the move of a skill's files to a shelf. `history` moves with it, where there is one.
    pub fn shelve(
        &mut self,
        shelf: Shelf,
        location: &Location,
        history: Option<PathBuf>,
        slip: Slip,
    ) -> Result<Slot> {
        let mut slot = self.workspace.slot(shelf, location.id.to_string());
        // A second entry within one second takes the next second's name, so that every suffix has one form.
        let mut at = self.now;
        while is_taken(&slot.folder) || is_taken(&slot.records) {
            slot = self
                .workspace
                .slot(shelf, format!("{}.{}", location.id, at.format("%Y%m%d%H%M%S")));
            at += chrono::Duration::seconds(1);
        }
        let target = if location.is_single_file {
            slot.folder.join(SKILL_FILE)
        } else {
            slot.folder.clone()
        };
        self.transaction.rename(&location.root, &target);
        if let Some(history) = history.filter(|history| history.exists()) {
            self.transaction.remove(&history.join(SLIP))?;
            self.transaction.rename(&history, &slot.records);
        }
        self.transaction.create(&slot.records.join(SLIP), &json_bytes(&slip)?)?;
        Ok(slot)
    }

    /// The slip for a skill that is shelved now.
    pub fn slip(&self, location: &Location) -> Slip {
        Slip {
            id: location.id.clone(),
            at: Some(self.now),
            is_single_file: location.is_single_file,
            reason: None,
            vanished: false,
        }
    }

    /// Stages the move of a shelved skill and its history to `target`, which has been claimed.
    pub fn unshelve(&mut self, slot: &Slot, target: &Location) -> Result<()> {
        if target.is_single_file {
            self.transaction.rename(&slot.folder.join(SKILL_FILE), &target.root);
            self.transaction.remove(&slot.folder)?;
        } else {
            self.transaction.rename(&slot.folder, &target.root);
        }
        self.unshelve_history(slot, &target.id)
    }

    pub fn unshelve_history(&mut self, slot: &Slot, id: &SkillId) -> Result<()> {
        if slot.records.exists() {
            self.transaction.remove(&slot.records.join(SLIP))?;
            self.transaction.rename(&slot.records, &self.workspace.history_dir(id));
        }
        Ok(())
    }
}

/// Whether a shelved skill goes back as a single file: it was one, and nothing was put beside it.
pub(crate) fn is_single_file(slot: &Slot) -> Result<bool> {
    let entries = std::fs::read_dir(&slot.folder).map_or(0, Iterator::count);
    Ok(slot.slip()?.is_single_file && entries == 1)
}

pub(crate) fn not_shelved(name: &str, place: &str) -> Error {
    Error::NotFound(format!("There is no '{name}' {place}"))
}

pub(crate) fn without_suffix(name: &str) -> &str {
    match name.rsplit_once('.') {
        Some((id, stamp))
            if stamp.len() == 14 && stamp.bytes().all(|byte| byte.is_ascii_digit()) =>
        {
            id
        }
        _ => name,
    }
}

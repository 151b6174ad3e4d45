//! The two places where a skill waits outside `skills/`: the archive and the rejected.
//!
//! A shelved skill's history and its slip lie under `history/`, since the skill itself may be a link.

use std::path::PathBuf;

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::base::error::{Error, Result};
use crate::catalog::marks;
use crate::disk::files::{is_named_exactly, is_taken, json_bytes, read_json, visible_names};
use crate::skill::bundle::read_document;
use crate::skill::id::without_suffix;
use crate::skill::id::{SkillId, fold};
use crate::skill::lifecycle::Source;
use crate::skill::location::{Location, SKILL_FILE};
use crate::store::workspace::WorkspaceDir;
use crate::store::writer::Writer;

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
        document: Result<crate::skill::document::Document>,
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

/// A shelf's entries, newest first.
pub(crate) fn shelved(workspace: &WorkspaceDir, shelf: Shelf) -> Result<Vec<Shelved>> {
    let mut entries: Vec<Shelved> =
        slots(workspace, shelf)?.filter_map(|slot| slot.shelved().ok()).collect();
    entries.sort_by(|a, b| (b.at, &b.name).cmp(&(a.at, &a.name)));
    Ok(entries)
}

/// The entry of that name, or else the newest of that id.
pub(crate) fn find_slot(
    workspace: &WorkspaceDir,
    shelf: Shelf,
    name: &str,
) -> Result<Option<Slot>> {
    if crate::skill::id::name_fault(name).is_none()
        && !name.starts_with('.')
        && is_named_exactly(&shelf_dir(workspace, shelf), name)
    {
        return Ok(Some(slot_named(workspace, shelf, name.to_owned())));
    }
    newest_slot(workspace, shelf, name)
}

pub(crate) fn newest_slot(
    workspace: &WorkspaceDir,
    shelf: Shelf,
    id: &str,
) -> Result<Option<Slot>> {
    let id = fold(id);
    let names = visible_names(&shelf_dir(workspace, shelf))?.into_iter();
    let same_id = names.filter(|name| fold(without_suffix(name)) == id);
    let same_id = same_id
        .map(|name| slot_named(workspace, shelf, name))
        .filter(|slot| !slot.folder.is_file());
    Ok(same_id.max_by_key(|slot| (slot.slip().ok().and_then(|slip| slip.at), slot.name.clone())))
}

pub(crate) fn slots(workspace: &WorkspaceDir, shelf: Shelf) -> Result<impl Iterator<Item = Slot>> {
    let names = visible_names(&shelf_dir(workspace, shelf))?.into_iter();
    Ok(names
        .map(move |name| slot_named(workspace, shelf, name))
        .filter(|slot| !slot.folder.is_file()))
}

pub(crate) fn archived_history(workspace: &WorkspaceDir, name: String) -> PathBuf {
    slot_named(workspace, Shelf::Archive, name).records
}

fn slot_named(workspace: &WorkspaceDir, shelf: Shelf, name: String) -> Slot {
    let records = if shelf == Shelf::Archive { ".archive" } else { ".rejected" };
    Slot {
        folder: shelf_dir(workspace, shelf).join(&name),
        records: workspace.history_root().join(records).join(&name),
        name,
    }
}

fn shelf_dir(workspace: &WorkspaceDir, shelf: Shelf) -> PathBuf {
    workspace.root().join(if shelf == Shelf::Archive { "skills_archive" } else { "rejected" })
}

/// Stages the move of a skill's files to a shelf. `history` moves with it, where there is one.
pub(crate) fn shelve(
    writer: &mut Writer,
    shelf: Shelf,
    location: &Location,
    history: Option<PathBuf>,
    slip: Slip,
) -> Result<Slot> {
    let mut slot = slot_named(writer.workspace, shelf, location.id.to_string());
    // A second entry within one second takes the next second's name, so that every suffix has one form.
    let mut at = writer.now;
    while is_taken(&slot.folder) || is_taken(&slot.records) {
        slot = slot_named(
            writer.workspace,
            shelf,
            format!("{}.{}", location.id, at.format("%Y%m%d%H%M%S")),
        );
        at += chrono::Duration::seconds(1);
    }
    let target =
        if location.is_single_file { slot.folder.join(SKILL_FILE) } else { slot.folder.clone() };
    writer.transaction.rename(&location.root, &target);
    if let Some(history) = &history {
        marks::forget(writer, &slot.records)?;
        marks::follow(writer, history, &slot.records)?;
    }
    if let Some(history) = history.filter(|history| history.exists()) {
        writer.transaction.remove(&history.join(SLIP))?;
        writer.transaction.rename(&history, &slot.records);
    }
    writer.transaction.create(&slot.records.join(SLIP), &json_bytes(&slip)?)?;
    Ok(slot)
}

/// The slip for a skill that is shelved now.
pub(crate) fn slip(writer: &Writer, location: &Location) -> Slip {
    Slip {
        id: location.id.clone(),
        at: Some(writer.now),
        is_single_file: location.is_single_file,
        reason: None,
        vanished: false,
    }
}

/// Stages the move of a shelved skill and its history to `target`, which has been claimed.
pub(crate) fn unshelve(writer: &mut Writer, slot: &Slot, target: &Location) -> Result<()> {
    if target.is_single_file {
        writer.transaction.rename(&slot.folder.join(SKILL_FILE), &target.root);
        writer.transaction.remove(&slot.folder)?;
    } else {
        writer.transaction.rename(&slot.folder, &target.root);
    }
    unshelve_history(writer, slot, &target.id)
}

pub(crate) fn unshelve_history(writer: &mut Writer, slot: &Slot, id: &SkillId) -> Result<()> {
    if slot.records.exists() {
        writer.transaction.remove(&slot.records.join(SLIP))?;
        let history = writer.workspace.history_dir(id);
        writer.transaction.rename(&slot.records, &history);
        marks::follow(writer, &slot.records, &history)?;
    }
    Ok(())
}

/// Whether a shelved skill goes back as a single file: it was one, and nothing was put beside it.
pub(crate) fn is_single_file(slot: &Slot) -> Result<bool> {
    let entries = std::fs::read_dir(&slot.folder).map_or(0, Iterator::count);
    Ok(slot.slip()?.is_single_file && entries == 1)
}

pub(crate) fn not_shelved(name: &str, place: &str) -> Error {
    Error::NotFound(format!("There is no '{name}' {place}"))
}

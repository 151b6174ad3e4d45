//! The person's hand on the three layers: list, add, edit, mark, delete and put back.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::entry::{self, Entry, Layer, Wording, id_for};
use super::project::Project;
use super::store::{self, LockedStore};
use super::stored::StoredEntry;
use super::{observation, switches};
use crate::base::error::{Error, Result};
use crate::base::problem::Problem;
use crate::store::workspace::WorkspaceDir;

/// Which entries to list.
#[derive(Clone, Debug, Default, Deserialize, TS)]
#[ts(export)]
pub struct LearnedQuery {
    /// One layer, or all three.
    pub layer: Option<Layer>,
    /// Words that an entry must all contain.
    pub search: String,
    /// The most entries to give of each layer.
    pub limit: Option<usize>,
}

/// What a workspace has learned.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(export)]
pub struct Learned {
    /// All three layers, whichever was asked for.
    pub layers: Vec<LayerSummary>,
    /// Layer by layer: what wants the person's attention, then the latest first.
    pub entries: Vec<Entry>,
    /// The files and entries that cannot be read. They stay on disk and reach no agent.
    pub problems: Vec<Problem>,
}

/// As [`Learned`], with all that is kept about each entry.
#[derive(Clone, Debug, Default, Serialize, TS)]
#[ts(export)]
#[non_exhaustive]
pub struct StoredEntries {
    /// All three layers, whichever was asked for.
    pub layers: Vec<LayerSummary>,
    /// Layer by layer: what wants the person's attention, then the latest first.
    pub entries: Vec<StoredEntry>,
    /// The files and entries that cannot be read. They stay on disk and reach no agent.
    pub problems: Vec<Problem>,
    /// How many entries of all layers no agent is given.
    pub withheld: usize,
}

/// What the person can say of an entry without rewording it.
#[derive(Clone, Debug, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
#[ts(export)]
#[non_exhaustive]
pub enum EntryMark {
    /// Agents are given it, whatever it holds.
    Kept(bool),
    /// Every conversation is given it once.
    Pinned(bool),
    /// It holds in the project of this folder or, with none, in all.
    Project(Option<PathBuf>),
}

/// One layer in figures.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(export)]
pub struct LayerSummary {
    /// Which.
    pub layer: Layer,
    /// Whether agents add to it and are given its entries.
    pub on: bool,
    /// Its entries.
    pub count: usize,
    /// Those that the search found.
    pub matching: usize,
}

pub(crate) fn stored_entries(
    workspace: &WorkspaceDir,
    query: &LearnedQuery,
) -> Result<StoredEntries> {
    observation::catch_up(workspace);
    let mut learned = StoredEntries::default();
    if let Err(error) = switches::read_switches(workspace) {
        let mut problem = Problem::of(&switches::switches_path(workspace), &error);
        problem.message += ". Lessons, playbooks and facts are off until the file is fixed or you switch one of them on";
        learned.problems.push(problem);
    }
    let search = query.search.to_lowercase();
    for layer in Layer::ALL {
        let (entries, problems) = store::layer_store(workspace, layer).read_all()?;
        let mut entries: Vec<StoredEntry> = entries.into_iter().map(StoredEntry::judged).collect();
        learned.withheld += entries.iter().filter(|entry| entry.withheld.is_some()).count();
        let count = entries.len();
        entries.retain(|entry| has_words(entry, &search));
        learned.layers.push(LayerSummary {
            layer,
            on: switches::switches(workspace).is_on(layer),
            count,
            matching: entries.len(),
        });
        learned.problems.extend(problems);
        if query.layer.is_none_or(|wanted| wanted == layer) {
            entries.reverse();
            entries.sort_by_key(|entry| Reverse((entry.new || entry.suggested, entry.latest())));
            entries.truncate(query.limit.unwrap_or(usize::MAX));
            learned.entries.append(&mut entries);
        }
    }
    Ok(learned)
}

pub(crate) fn stored_entry(workspace: &WorkspaceDir, id: &str) -> Result<StoredEntry> {
    let mut layers = Layer::ALL;
    layers.sort_by_key(|layer| !id.starts_with(layer.noun()));
    for layer in layers {
        if let Some(entry) = store::layer_store(workspace, layer)
            .read_all()?
            .0
            .into_iter()
            .find(|entry| entry.id == id)
        {
            return Ok(entry.judged());
        }
    }
    Err(no_such(id))
}

pub(crate) fn add_learned(
    workspace: &WorkspaceDir,
    layer: Layer,
    wording: &Wording,
) -> Result<Entry> {
    workspace.library().require_person(&format!("write a {} in its own words", layer.noun()))?;
    let entry = entry::new_entry(workspace, layer, wording.accepted(layer)?);
    store::lock_layer(workspace, layer)?.add(entry.into(), |_| Ok(()))
}

pub(crate) fn edit_learned(
    workspace: &WorkspaceDir,
    id: &str,
    wording: &Wording,
    seen: Option<&Wording>,
) -> Result<Entry> {
    let layer = stored_entry(workspace, id)?.layer;
    let wording = wording.accepted(layer)?;
    let edited =
        store::lock_layer(workspace, layer)?.update(id, |StoredEntry { entry, .. }| {
            if seen.is_some_and(|seen| *seen != entry.wording) {
                return Err(Error::Conflict(format!(
                    "This {} has changed meanwhile, so yours was not saved",
                    layer.noun()
                )));
            }
            entry.edited |= entry.wording != wording;
            (entry.wording, entry.new) = (wording.clone(), false);
            Ok(())
        })?;
    Ok(edited.ok_or_else(|| no_such(id))?.judged().entry)
}

/// Gives the entries as they now are. Keeping a fact also ends its announcement.
pub(crate) fn mark(
    workspace: &WorkspaceDir,
    ids: &[&str],
    mark: &EntryMark,
) -> Result<Vec<StoredEntry>> {
    let mut marked = Vec::new();
    revise_all(workspace, ids, |mut stored| {
        match mark {
            EntryMark::Kept(kept) => stored.kept = *kept,
            EntryMark::Pinned(pinned) => stored.pinned = *pinned,
            EntryMark::Project(folder) => {
                // Placing what an earlier version recorded must not pass it as sound.
                if !stored.placed && stored.objection().is_some() {
                    return Err(Error::Invalid(format!(
                        "'{}' is withheld from agents. Keep it first",
                        stored.id
                    )));
                }
                (stored.project, stored.placed) =
                    (folder.as_deref().map(|it| Project::of(it).root), true);
            }
        }
        stored.entry.new &= !stored.kept && !stored.pinned;
        marked.push(stored.clone().judged());
        Ok(Some(stored))
    })?;
    Ok(marked)
}

pub(crate) fn delete(workspace: &WorkspaceDir, ids: &[&str]) -> Result<Vec<StoredEntry>> {
    revise_all(workspace, ids, |_| Ok(None))
}

/// Deletes every entry that no agent is given.
pub(crate) fn clear_withheld(workspace: &WorkspaceDir) -> Result<Vec<StoredEntry>> {
    let all = stored_entries(workspace, &LearnedQuery::default())?.entries;
    let withheld = all.iter().filter(|entry| entry.withheld.is_some());
    delete(workspace, &withheld.map(|entry| entry.id.as_str()).collect::<Vec<_>>())
}

/// Changes entries of any layers, or none if one is unknown. Gives them as they were.
fn revise_all(
    workspace: &WorkspaceDir,
    ids: &[&str],
    mut change: impl FnMut(StoredEntry) -> Result<Option<StoredEntry>>,
) -> Result<Vec<StoredEntry>> {
    let mut store = store::lock_layer(workspace, Layer::Lessons)?;
    let mut known = HashSet::new();
    for layer in Layer::ALL {
        known.extend(
            store::layer_store(workspace, layer).read_all()?.0.into_iter().map(|it| it.entry.id),
        );
    }
    if let Some(unknown) = ids.iter().find(|id| !known.contains(**id)) {
        return Err(no_such(unknown));
    }
    let mut found = Vec::new();
    for layer in Layer::ALL {
        store.turn_to(workspace, layer);
        found.extend(store.revise(ids, &mut change)?.into_iter().map(StoredEntry::judged));
    }
    Ok(found)
}

pub(crate) fn restore(workspace: &WorkspaceDir, entries: &[StoredEntry]) -> Result<()> {
    for layer in
        Layer::ALL.into_iter().filter(|&layer| entries.iter().any(|entry| entry.layer == layer))
    {
        let store = store::lock_layer(workspace, layer)?;
        let mut known: HashSet<String> =
            store.store.read_all()?.0.into_iter().map(|stored| stored.entry.id).collect();
        let missing =
            entries.iter().filter(|entry| entry.layer == layer && known.insert(entry.id.clone()));
        store.append(&missing.cloned().collect::<Vec<_>>(), true)?;
    }
    Ok(())
}

impl LockedStore {
    /// Adds `entry` if `allow` lets it, unless one with the same wording is there: then gives that.
    pub(super) fn add(
        &self,
        mut entry: StoredEntry,
        allow: impl FnOnce(&[StoredEntry]) -> Result<()>,
    ) -> Result<Entry> {
        let (known, _) = self.store.read_all()?;
        let is_same = |other: &&StoredEntry| {
            id_for(entry.layer, &other.wording.text) == entry.id
                && other.wording.steps == entry.wording.steps
        };
        if let Some(same) = known.iter().find(is_same) {
            return Ok(same.entry.clone());
        }
        allow(&known)?;
        // An entry that began with these words may have been edited since.
        while known.iter().any(|other| other.id == entry.id) {
            entry.entry.id = id_for(entry.layer, &entry.id);
        }
        self.append(std::slice::from_ref(&entry), true)?;
        Ok(entry.entry)
    }
}

fn has_words(stored: &StoredEntry, search: &str) -> bool {
    if search.trim().is_empty() {
        return true;
    }
    let Entry { id, wording, tasks, by, .. } = &stored.entry;
    let parts = [id, &wording.text]
        .into_iter()
        .chain(&wording.steps)
        .chain(tasks)
        .chain(by)
        .chain(&stored.project);
    let all = parts.map(|part| part.to_lowercase()).collect::<Vec<_>>().join("\n");
    search.split_whitespace().all(|word| all.contains(word))
}

fn no_such(id: &str) -> Error {
    Error::NotFound(format!("There is no lesson, playbook or fact '{id}'"))
}

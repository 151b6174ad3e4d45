//! The person's hand on the three layers: list, add, edit, delete and put back.

use std::cmp::Reverse;
use std::collections::HashSet;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::entry::{self, Entry, Layer, Wording, id_for};
use super::store::{self, LockedStore};
use super::switches;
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

pub(crate) fn learned(workspace: &WorkspaceDir, query: &LearnedQuery) -> Result<Learned> {
    let mut learned = Learned { layers: Vec::new(), entries: Vec::new(), problems: Vec::new() };
    if let Err(error) = switches::read_switches(workspace) {
        let mut problem = Problem::of(&switches::switches_path(workspace), &error);
        problem.message += ". All three layers are off until it is mended or one is switched on";
        learned.problems.push(problem);
    }
    let search = query.search.to_lowercase();
    for layer in Layer::ALL {
        let (mut entries, problems) = store::layer_store(workspace, layer).read_all()?;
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

pub(crate) fn learned_entry(workspace: &WorkspaceDir, id: &str) -> Result<Entry> {
    let mut layers = Layer::ALL;
    layers.sort_by_key(|layer| !id.starts_with(layer.noun()));
    for layer in layers {
        if let Some(entry) = store::layer_store(workspace, layer)
            .read_all()?
            .0
            .into_iter()
            .find(|entry| entry.id == id)
        {
            return Ok(entry);
        }
    }
    Err(no_such(id))
}

pub(crate) fn add_learned(
    workspace: &WorkspaceDir,
    layer: Layer,
    wording: &Wording,
) -> Result<Entry> {
    workspace.library().require_person(&format!("word a {} freely", layer.noun()))?;
    let entry = entry::new_entry(workspace, layer, wording.accepted(layer)?);
    store::lock_layer(workspace, layer)?.add(entry, |_| Ok(()))
}

pub(crate) fn edit_learned(
    workspace: &WorkspaceDir,
    id: &str,
    wording: &Wording,
    seen: Option<&Wording>,
) -> Result<Entry> {
    let layer = learned_entry(workspace, id)?.layer;
    let wording = wording.accepted(layer)?;
    let edited = store::lock_layer(workspace, layer)?.update(id, |entry| {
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
    edited.ok_or_else(|| no_such(id))
}

pub(crate) fn restore_learned(workspace: &WorkspaceDir, entries: &[Entry]) -> Result<()> {
    for layer in
        Layer::ALL.into_iter().filter(|&layer| entries.iter().any(|entry| entry.layer == layer))
    {
        let store = store::lock_layer(workspace, layer)?;
        let mut known: HashSet<String> =
            store.store.read_all()?.0.into_iter().map(|entry| entry.id).collect();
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
        mut entry: Entry,
        allow: impl FnOnce(&[Entry]) -> Result<()>,
    ) -> Result<Entry> {
        let (known, _) = self.store.read_all()?;
        let is_same = |other: &&Entry| {
            id_for(entry.layer, &other.wording.text) == entry.id
                && other.wording.steps == entry.wording.steps
        };
        if let Some(same) = known.iter().find(is_same) {
            return Ok(same.clone());
        }
        allow(&known)?;
        // An entry that began with these words may have been edited since.
        while known.iter().any(|other| other.id == entry.id) {
            entry.id = id_for(entry.layer, &entry.id);
        }
        self.append(std::slice::from_ref(&entry), true)?;
        Ok(entry)
    }
}

fn has_words(entry: &Entry, search: &str) -> bool {
    if search.trim().is_empty() {
        return true;
    }
    let Entry { id, wording, tasks, by, .. } = entry;
    let parts = [id, &wording.text].into_iter().chain(&wording.steps).chain(tasks).chain(by);
    let all = parts.map(|part| part.to_lowercase()).collect::<Vec<_>>().join("\n");
    search.split_whitespace().all(|word| all.contains(word))
}

pub(crate) fn no_such(id: &str) -> Error {
    Error::NotFound(format!("There is no lesson, playbook or fact '{id}'"))
}

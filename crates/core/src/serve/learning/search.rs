//! Scores a layer against a message with the skills' ranker, reading only the files that it must.

use std::cell::OnceCell;
use std::path::PathBuf;
use std::time::{SystemTime, UNIX_EPOCH};

use serde::{Deserialize, Serialize};

use super::entry::{Entry, Layer};
use super::store::{self, Store};
use super::template::parts_of;
use crate::disk::cache;
use crate::disk::stamp::Stamp;
use crate::serve::ranking::corpus::{Corpus, Searchable};
use crate::serve::ranking::postings::Fields;
use crate::serve::ranking::scoring::WordMatch;
use crate::store::workspace::WorkspaceDir;
use crate::text::words::{chain, stable_hash};

/// What an entry needs above a skill's threshold. One uncommon word brings a note.
const NOTE_MARGIN: f32 = 0.12;
/// Recorded tasks are many and alike, and "add a test" must not bring them all.
const TASK_MARGIN: f32 = 0.35;

/// An entry's standing for a message.
pub(super) struct Found {
    pub entry: Entry,
    pub score: f32,
    pub threshold: f32,
    pub matches: Vec<WordMatch>,
}

/// What the cache knows of one file.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Summary {
    path: PathBuf,
    /// `None` while the file is too fresh for its stamp to be trusted.
    stamp: Option<Stamp>,
    /// Each entry's key. Bytes, since a hash takes longer to read as a varint.
    keys: Vec<[u8; 8]>,
}

struct File<'a> {
    store: &'a Store,
    summary: Summary,
    entries: OnceCell<Vec<Entry>>,
}

/// An entry that is read only when it is indexed or among the best.
struct Slot<'a> {
    file: &'a File<'a>,
    position: usize,
}

impl Slot<'_> {
    /// `None` if the file has changed since it was summarised.
    fn entry(&self) -> Option<&Entry> {
        let File { store, summary, entries } = self.file;
        let entry = entries.get_or_init(|| store.entries_in(&summary.path)).get(self.position);
        entry.filter(|entry| key_of(entry) == self.key())
    }
}

impl Searchable for Slot<'_> {
    fn key(&self) -> u64 {
        u64::from_le_bytes(self.file.summary.keys[self.position])
    }

    fn fields(&self) -> Result<Fields, Fields> {
        self.entry().map(fields_of).ok_or_else(Fields::default)
    }
}

/// The requests that an entry came from count most. They stand as its name, since in a
/// description "never use npm" would count against a message about npm.
fn fields_of(entry: &Entry) -> Fields {
    let (text, tasks) = (&entry.wording.text, entry.tasks.join("\n"));
    let (name, description) = match entry.layer {
        // The template's own words would fit any task.
        Layer::Lessons => match (parts_of(text).filter(|_| !entry.edited), tasks.is_empty()) {
            (Some((call, error)), true) => (call.to_owned(), error.to_owned()),
            (Some((call, error)), false) => (tasks, format!("{call} {error}")),
            (None, true) => (text.clone(), String::new()),
            (None, false) => (tasks, text.clone()),
        },
        Layer::Playbooks | Layer::Memory => (format!("{text}\n{tasks}"), String::new()),
    };
    Fields { name, description, body: entry.wording.steps.join("\n"), ..Fields::default() }
}

fn key_of(entry: &Entry) -> u64 {
    let Fields { name, description, body, .. } = fields_of(entry);
    [&entry.id, &name, &description, &body]
        .iter()
        .fold(0, |key, part| chain(key, stable_hash(part.as_bytes())))
}

/// The `most` best entries of a layer, best first. What cannot be read is passed over.
pub(super) fn search_layer(
    workspace: &WorkspaceDir,
    layer: Layer,
    message: &str,
    most: usize,
) -> Vec<Found> {
    let store = store::layer_store(workspace, layer);
    let cache = workspace.cache_dir().join(layer.name());
    let files = summarise(&store, &cache.join("files"));
    let slots = files
        .iter()
        .flat_map(|file| (0..file.summary.keys.len()).map(move |position| Slot { file, position }));
    let slots: Vec<Slot> = slots.collect();
    if slots.is_empty() {
        return Vec::new();
    }
    let mut corpus = Corpus::open(slots, &cache);
    let scores = corpus.score(message);
    let found = scores.best_first().into_iter().take(most).filter_map(|position| {
        let entry = corpus.entries()[position].entry()?.clone();
        let threshold =
            scores.threshold() + if entry.is_note() { NOTE_MARGIN } else { TASK_MARGIN };
        Some(Found {
            entry,
            score: scores.of(position),
            threshold,
            matches: scores.matches(position),
        })
    });
    found.collect()
}

fn summarise<'a>(store: &'a Store, cache_file: &std::path::Path) -> Vec<File<'a>> {
    let paths = store.files().unwrap_or_default();
    if paths.is_empty() {
        return Vec::new();
    }
    let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
    let mut cached: Vec<Summary> = cache::load(cache_file).unwrap_or_default();
    let mut is_stale = false;
    let file = |path: PathBuf| {
        let stamp = path
            .metadata()
            .ok()
            .map(|metadata| Stamp::of(&metadata))
            .filter(|stamp| stamp.is_settled(now));
        if let Some(known) = cached
            .iter()
            .position(|known| stamp.is_some() && known.stamp == stamp && known.path == path)
        {
            return File { store, summary: cached.swap_remove(known), entries: OnceCell::new() };
        }
        is_stale |= stamp.is_some();
        let entries = store.entries_in(&path);
        let keys = entries.iter().map(|entry| key_of(entry).to_le_bytes()).collect();
        File { store, summary: Summary { path, stamp, keys }, entries: entries.into() }
    };
    let files: Vec<File> = paths.into_iter().map(file).collect();
    if is_stale {
        cache::store(cache_file, &files.iter().map(|file| &file.summary).collect::<Vec<_>>());
    }
    files
}

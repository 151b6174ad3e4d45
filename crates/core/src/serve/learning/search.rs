//! Scores a layer against a message with the skills' ranker, reading only the files that it must.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::{SystemTime, UNIX_EPOCH};

use serde::{Deserialize, Serialize};

use super::entry::{Entry, Layer};
use super::project::Project;
use super::shell::effect::Check;
use super::store::{self, Store};
use super::stored::StoredEntry;
use super::template::Worded;
use super::{routine, template, trap};
use crate::disk::cache;
use crate::disk::stamp::Stamp;
use crate::serve::ranking::corpus::{Corpus, Searchable};
use crate::serve::ranking::postings::Fields;
use crate::serve::ranking::scoring::WordMatch;
use crate::store::workspace::WorkspaceDir;
use crate::text::words::{chain, stable_hash};

/// What an entry needs above a skill's threshold. One uncommon word brings a note.
const NOTE_MARGIN: f32 = 0.12;

/// An entry's standing for a message.
pub(super) struct Found {
    pub entry: StoredEntry,
    pub score: f32,
    pub threshold: f32,
    pub matches: Vec<WordMatch>,
    /// It is about checks that the message asks for.
    pub fits_checks: bool,
}

/// What the cache knows of one file.
#[derive(Default, Serialize, Deserialize)]
struct Summary {
    path: PathBuf,
    /// `None` while the file is too fresh for its stamp to be trusted.
    stamp: Option<Stamp>,
    /// Each entry's key. Bytes, since a hash takes longer to read as a varint.
    keys: Vec<[u8; 8]>,
    /// Each project, and the positions of its entries.
    projects: Vec<(String, Vec<u32>)>,
    /// The positions of the entries that no agent is given.
    withheld: Vec<u32>,
    pinned: Vec<u32>,
    /// The entries about a project's checks, which fit any request to run those.
    checks: Vec<(u32, Check)>,
}

impl Summary {
    fn of(path: PathBuf, stamp: Option<Stamp>, entries: &[StoredEntry]) -> Self {
        let keys = entries.iter().map(|entry| key_of(entry).to_le_bytes()).collect();
        let mut summary = Self { path, stamp, keys, ..Self::default() };
        let mut projects: BTreeMap<String, Vec<u32>> = BTreeMap::new();
        for (position, entry) in (0..).zip(entries) {
            if let Some(project) = &entry.project {
                projects.entry(project.clone()).or_default().push(position);
            }
            summary.withheld.extend(entry.objection().map(|_| position));
            summary.pinned.extend(entry.pinned.then_some(position));
            let checks = match entry.layer {
                Layer::Lessons if entry.seen > 1 => trap::checks_in(entry),
                Layer::Playbooks => routine::checks_in(entry),
                _ => Vec::new(),
            };
            summary.checks.extend(checks.into_iter().map(|check| (position, check)));
        }
        Self { projects: projects.into_iter().collect(), ..summary }
    }

    /// Whether an agent in `project`, or in one that is not known, may be given the entry.
    fn offers(&self, position: usize, project: Option<&Project>) -> bool {
        let has = |positions: &[u32]| positions.binary_search(&(position as u32)).is_ok();
        let own = self.projects.iter().find(|(_, positions)| has(positions));
        !has(&self.withheld) && own.zip(project).is_none_or(|((root, _), it)| it.is_within(root))
    }
}

struct File<'a> {
    store: &'a Store,
    summary: Summary,
    entries: OnceCell<Vec<StoredEntry>>,
}

/// An entry that is read only when it is indexed or among the best.
struct Slot<'a> {
    file: &'a File<'a>,
    position: usize,
}

impl Slot<'_> {
    /// `None` if the file has changed since it was summarised.
    fn entry(&self) -> Option<&StoredEntry> {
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
        self.entry().map(|entry| fields_of(entry)).ok_or_else(Fields::default)
    }
}

/// The requests that an entry came from count most. They stand as its name, since in a
/// description "never use npm" would count against a message about npm.
fn fields_of(entry: &Entry) -> Fields {
    let (text, tasks) = (&entry.wording.text, entry.tasks.join("\n"));
    let (name, description) = match entry.layer {
        // The template's own words would fit any task.
        Layer::Lessons => {
            match (template::worded(text).filter(|_| !entry.edited), tasks.is_empty()) {
                (Some(Worded { call, error, .. }), true) => (call.to_owned(), error.to_owned()),
                (Some(Worded { call, error, .. }), false) => (tasks, format!("{call} {error}")),
                (None, true) => (text.clone(), String::new()),
                (None, false) => (tasks, text.clone()),
            }
        }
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

/// What a layer is searched for.
pub(super) struct Search<'a> {
    pub message: &'a str,
    /// The checks that it asks for.
    pub checks: &'a [Check],
    pub project: Option<&'a Project>,
}

/// A layer's pinned entries, those about the checks asked for, and its `most` best, in that order.
/// What cannot be read is passed over.
pub(super) fn search_layer(
    workspace: &WorkspaceDir,
    layer: Layer,
    search: &Search,
    most: usize,
) -> Vec<Found> {
    let store = store::layer_store(workspace, layer);
    let cache = workspace.cache_dir().join(layer.name());
    let files = summarise(&store, &cache.join("summaries"));
    let (mut slots, mut pinned, mut checks) = (Vec::new(), Vec::new(), Vec::new());
    for file in &files {
        let Summary { keys, pinned: pins, checks: kinds, .. } = &file.summary;
        let asked = kinds.iter().filter(|(_, check)| search.checks.contains(check));
        pinned.extend(pins.iter().map(|&position| slots.len() + position as usize));
        checks.extend(asked.map(|&(position, _)| slots.len() + position as usize));
        slots.extend((0..keys.len()).map(|position| Slot { file, position }));
    }
    if slots.is_empty() {
        return Vec::new();
    }
    let mut corpus = Corpus::open(slots, &cache);
    let scores = corpus.score(search.message);
    let is_offered = |&at: &usize| {
        let Slot { file, position } = corpus.entries()[at];
        file.summary.offers(position, search.project)
    };
    checks.dedup();
    let mut chosen: Vec<usize> = pinned.into_iter().filter(is_offered).collect();
    let checks: Vec<usize> = checks.into_iter().filter(is_offered).take(most).collect();
    let best = scores.best_first().into_iter().filter(is_offered).take(most);
    for at in checks.iter().copied().chain(best) {
        chosen.extend((!chosen.contains(&at)).then_some(at));
    }
    let found = chosen.into_iter().filter_map(|at| {
        let entry = corpus.entries()[at].entry()?.clone().judged();
        Some(Found {
            threshold: scores.threshold() + if entry.is_note() { NOTE_MARGIN } else { 0.0 },
            entry,
            score: scores.of(at),
            matches: scores.matches(at),
            fits_checks: checks.contains(&at),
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
        File { store, summary: Summary::of(path, stamp, &entries), entries: entries.into() }
    };
    let files: Vec<File> = paths.into_iter().map(file).collect();
    if is_stale {
        cache::store(cache_file, &files.iter().map(|file| &file.summary).collect::<Vec<_>>());
    }
    files
}

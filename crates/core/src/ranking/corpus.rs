//! Keeps an index true to a list of entries while reading as few of them as it can.
//!
//! Most entries are in the `base` file. Those changed since it was written are in `recent`, and
//! the last few are read afresh each time. Where an entry is found never affects its score.

use std::path::{Path, PathBuf};

use super::postings::{self, Fields, Lengths, Posting, Postings};
use super::query::Query;
use super::scoring::Scores;
use super::stored::{StoredPostings, store};
use super::words::{Term, TermMap, Tokeniser};

/// So many changed entries cost less to read on each message than to store.
const MOST_READ_AFRESH: usize = 4;
/// `base` is written again when more than one entry in so many is missing from it.
const BASE_TOLERANCE: usize = 10;

/// Something that can be ranked.
pub(crate) trait Searchable {
    /// A hash that changes whenever `fields` would.
    fn key(&self) -> u64;

    /// The text. An `Err` holds the part that could be read, which is ranked but never cached.
    fn fields(&self) -> Result<Fields, Fields>;
}

enum Source {
    Stored(StoredPostings),
    Fresh(Postings),
}

struct Part {
    source: Source,
    /// For each of the source's entries, its position among the live ones.
    positions: Vec<Option<u32>>,
}

/// Entries, ready to be scored against any number of messages.
pub(crate) struct Corpus<T> {
    entries: Vec<T>,
    cache: PathBuf,
    lengths: Vec<Lengths>,
    parts: Vec<Part>,
}

impl<T: Searchable> Corpus<T> {
    /// `cache` is a folder for this list of entries alone. It need not exist or be writable.
    pub fn open(entries: Vec<T>, cache: &Path) -> Self {
        let count = entries.len();
        let mut unplaced: TermMap<u32> = entries.iter().map(T::key).zip(0..).collect();
        let lengths = vec![Lengths::default(); count];
        let mut corpus = Self { entries, cache: cache.to_owned(), lengths, parts: Vec::new() };

        let mut placed = vec![false; count];
        corpus.adopt("base", &mut unplaced, &mut placed);
        let outside_base = positions_without(&placed);
        if outside_base.len() > MOST_READ_AFRESH.max(count / BASE_TOLERANCE) {
            corpus.rebuild();
        } else if !outside_base.is_empty() {
            let base_parts = corpus.parts.len();
            corpus.adopt("recent", &mut unplaced, &mut placed);
            let missing = positions_without(&placed);
            if missing.len() > MOST_READ_AFRESH {
                corpus.parts.truncate(base_parts);
                corpus.read(outside_base, Some("recent"));
            } else {
                corpus.read(missing, None);
            }
        }
        corpus
    }

    pub fn entries(&self) -> &[T] {
        &self.entries
    }

    pub fn score(&mut self, message: &str) -> Scores {
        let readings = Query::readings(message);
        let found = self.look_up(&readings).or_else(|| {
            self.rebuild();
            self.look_up(&readings)
        });
        Scores::new(readings, &found.unwrap_or_default(), &self.lengths)
    }

    /// The live entries' postings for each term, or `None` if a file is damaged.
    fn look_up(&self, readings: &[Query]) -> Option<TermMap<Vec<Posting>>> {
        let mut found = TermMap::default();
        for term in readings.iter().flat_map(Query::terms) {
            if let std::collections::hash_map::Entry::Vacant(slot) = found.entry(term) {
                slot.insert(self.postings(term)?);
            }
        }
        Some(found)
    }

    fn postings(&self, term: Term) -> Option<Vec<Posting>> {
        let mut live = Vec::new();
        for Part { source, positions } in &self.parts {
            let bytes = match source {
                Source::Stored(stored) => stored.get(term)?,
                Source::Fresh(fresh) => fresh.by_term.get(&term).cloned().unwrap_or_default(),
            };
            live.extend(
                postings::decode(&bytes)
                    .filter_map(|(number, uses)| Some(((*positions.get(number as usize)?)?, uses))),
            );
        }
        // Floating-point sums depend on their order.
        live.sort_by_key(|&(position, _)| position);
        Some(live)
    }

    fn adopt(&mut self, file: &str, unplaced: &mut TermMap<u32>, placed: &mut [bool]) {
        let Some(stored) = StoredPostings::open(&self.cache.join(file)) else { return };
        let place = |&(key, lengths): &(Option<u64>, Lengths)| {
            let position = unplaced.remove(&key?)?;
            self.lengths[position as usize] = lengths;
            placed[position as usize] = true;
            Some(position)
        };
        let positions = stored.entries().iter().map(place).collect();
        self.parts.push(Part { source: Source::Stored(stored), positions });
    }

    fn rebuild(&mut self) {
        self.parts.clear();
        // It may be the damaged one, and nothing in it is needed now.
        let _ = std::fs::remove_file(self.cache.join("recent"));
        self.read((0..self.entries.len() as u32).collect(), Some("base"));
    }

    fn read(&mut self, positions: Vec<u32>, file: Option<&str>) {
        let (mut fresh, mut tokeniser) = (Postings::default(), Tokeniser::default());
        for &position in &positions {
            let entry = &self.entries[position as usize];
            self.lengths[position as usize] = match entry.fields() {
                Ok(fields) => fresh.add(Some(entry.key()), &fields, &mut tokeniser),
                Err(partial) => fresh.add(None, &partial, &mut tokeniser),
            };
        }
        drop(tokeniser);
        if let Some(file) = file {
            // A full or read-only disk costs speed only.
            let _ = store(&fresh, &self.cache.join(file));
        }
        let positions = positions.into_iter().map(Some).collect();
        self.parts.push(Part { source: Source::Fresh(fresh), positions });
    }
}

fn positions_without(placed: &[bool]) -> Vec<u32> {
    (0..).zip(placed).filter(|(_, placed)| !**placed).map(|(position, _)| position).collect()
}

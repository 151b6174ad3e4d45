//! Keeps an index true to a list of entries while reading as few of them as it can.
//!
//! Most entries are in the `base` files. Those changed since they were written are in `recent`,
//! and the last few are read afresh each time. Where an entry is found never affects its score.

use std::fs;
use std::path::{Path, PathBuf};

use super::postings::{self, Fields, Lengths, Posting, Postings};
use super::query::Query;
use super::scoring::Scores;
use super::stored::Table;
use crate::base::error::OrLog;
use crate::text::words::{Term, TermMap, Tokeniser};

/// So many changed entries cost less to read on each message than to store.
const MOST_READ_AFRESH: usize = 4;
/// `base` is written again when more than one entry in so many is missing from it.
const BASE_TOLERANCE: usize = 10;
/// A `base` file is full at so many words. A hook that runs out of time on a huge library leaves
/// the full ones for the next to build on.
const FULL_WORDS: u32 = if cfg!(test) { 2000 } else { 1_500_000 };

/// Something that can be ranked.
pub(crate) trait Searchable {
    /// A hash that changes whenever `fields` would.
    fn key(&self) -> u64;

    /// The text. An `Err` holds the part that could be read, which is ranked but never cached.
    fn fields(&self) -> Result<Fields, Fields>;
}

enum Source {
    Stored(Table<Vec<(Option<u64>, Lengths)>>),
    Fresh(Postings),
}

struct Part {
    source: Source,
    /// For each of the source's entries, its position among the live ones.
    positions: Vec<Option<u32>>,
}

impl Part {
    /// Full, and with no entry that has changed.
    fn is_worth_keeping(&self, lengths: &[Lengths]) -> bool {
        let words = self.positions.iter().map(|&at| Some(lengths[at? as usize].words()));
        words.sum::<Option<u32>>().is_some_and(|words| words >= FULL_WORDS)
    }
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
        while corpus.adopt(&base_name(corpus.parts.len()), &mut unplaced, &mut placed) {}
        let outside_base = positions_without(&placed);
        if outside_base.len() > MOST_READ_AFRESH.max(count / BASE_TOLERANCE) {
            let kept =
                corpus.parts.iter().take_while(|part| part.is_worth_keeping(&corpus.lengths));
            corpus.rebuild_after(kept.count());
        } else if !outside_base.is_empty() {
            let base_parts = corpus.parts.len();
            corpus.adopt("recent", &mut unplaced, &mut placed);
            let missing = positions_without(&placed);
            if missing.len() > MOST_READ_AFRESH {
                corpus.parts.truncate(base_parts);
                corpus.read(&outside_base, u32::MAX, Some("recent"));
            } else {
                corpus.read(&missing, u32::MAX, None);
            }
        }
        corpus
    }

    /// Drops entries, which then count for nothing in any score.
    pub fn retain(&mut self, keeps: impl Fn(&T) -> bool) {
        if self.entries.iter().all(&keeps) {
            return;
        }
        let mut next = 0..;
        let moved: Vec<Option<u32>> =
            self.entries.iter().map(|entry| keeps(entry).then(|| next.next()).flatten()).collect();
        for position in self.parts.iter_mut().flat_map(|part| &mut part.positions) {
            *position = position.and_then(|before| moved[before as usize]);
        }
        let mut stays = moved.iter().cycle().map(Option::is_some);
        self.entries.retain(|_| stays.next() == Some(true));
        self.lengths.retain(|_| stays.next() == Some(true));
    }

    pub fn entries(&self) -> &[T] {
        &self.entries
    }

    pub fn score(&mut self, message: &str) -> Scores {
        self.score_with(message, |_| 1.0)
    }

    /// `novelty` gives the share of its usual points that a term of the message earns.
    pub fn score_with(&mut self, message: &str, mut novelty: impl FnMut(Term) -> f32) -> Scores {
        let mut readings = Query::readings(message);
        for probe in readings.iter_mut().flat_map(|reading| &mut reading.probes) {
            probe.novelty = novelty(probe.term);
        }
        let found = self.look_up(&readings).or_else(|| {
            self.rebuild_after(0);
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

    fn adopt(&mut self, file: &str, unplaced: &mut TermMap<u32>, placed: &mut [bool]) -> bool {
        let Some(stored) = Table::<Vec<_>>::open(&self.cache.join(file)) else { return false };
        let place = |&(key, lengths): &(Option<u64>, Lengths)| {
            let position = unplaced.remove(&key?)?;
            self.lengths[position as usize] = lengths;
            placed[position as usize] = true;
            Some(position)
        };
        let positions = stored.heading().iter().map(place).collect();
        self.parts.push(Part { source: Source::Stored(stored), positions });
        true
    }

    /// Keeps the first `kept` parts, and reads all other entries into new `base` files.
    fn rebuild_after(&mut self, kept: usize) {
        self.parts.truncate(kept);
        // They may be damaged, and nothing in them is needed now.
        let remove = |name: &str| fs::remove_file(self.cache.join(name));
        remove("recent").or_log("removing an old index");
        (kept..).try_for_each(|number| remove(&base_name(number))).or_log("removing an old index");

        let mut placed = vec![false; self.entries.len()];
        for &position in self.parts.iter().flat_map(|part| &part.positions).flatten() {
            placed[position as usize] = true;
        }
        let mut unread = &positions_without(&placed)[..];
        while !unread.is_empty() {
            unread = &unread[self.read(unread, FULL_WORDS, Some(&base_name(self.parts.len())))..];
        }
    }

    /// Makes a part of these entries, or of the first that have `most_words`. Gives their count.
    fn read(&mut self, positions: &[u32], most_words: u32, file: Option<&str>) -> usize {
        let (mut fresh, mut tokeniser) = (Postings::default(), Tokeniser::default());
        let mut words = 0;
        for &position in positions {
            let entry = &self.entries[position as usize];
            let lengths = match entry.fields() {
                Ok(fields) => fresh.add(Some(entry.key()), &fields, &mut tokeniser),
                Err(partial) => fresh.add(None, &partial, &mut tokeniser),
            };
            self.lengths[position as usize] = lengths;
            words = lengths.words().saturating_add(words);
            if words >= most_words {
                break;
            }
        }
        drop(tokeniser);
        let count = fresh.entries.len();
        // A full or read-only disk costs speed only.
        let store =
            |file| Table::store(fresh.entries.clone(), &fresh.by_term, &self.cache.join(file));
        let stored = file.and_then(|file| store(file).ok());
        // Only the last part stays in memory.
        let source =
            stored.filter(|_| count < positions.len()).map_or(Source::Fresh(fresh), Source::Stored);
        let positions = positions[..count].iter().copied().map(Some).collect();
        self.parts.push(Part { source, positions });
        count
    }
}

fn base_name(number: usize) -> String {
    if number == 0 { "base".to_owned() } else { format!("base-{number}") }
}

fn positions_without(placed: &[bool]) -> Vec<u32> {
    (0..).zip(placed).filter(|(_, placed)| !**placed).map(|(position, _)| position).collect()
}

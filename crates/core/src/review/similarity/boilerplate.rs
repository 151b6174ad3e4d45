//! Judges alike skills again, without the lines that a whole family of them shares.

use std::collections::{HashMap, HashSet};

use super::Sketched;
use super::sketch::Sketch;
use crate::skill::bundle::read_document;
use crate::skill::lifecycle::Source;
use crate::text::words::Tokeniser;

/// A line in this many skills of one source is that source's preamble.
const IN_ONE_SOURCE: usize = 3;
/// Among other skills it takes more, since three may well be copies of each other.
const ANYWHERE: usize = 5;

/// The sketches of what is each skill's own, for those of `members` that have any text of their own.
pub(super) fn own_sketches(all: &[Sketched], members: &HashSet<usize>) -> HashMap<usize, Sketch> {
    let read = |&at: &usize| Some((at, read_document(&all[at].document, "").ok()?.0));
    let documents: Vec<_> = members.iter().filter_map(read).collect();
    let origin = |at: usize| match &all[at].card.source {
        Source::Import(origin) => Some(origin.as_str()),
        _ => None,
    };
    let mut counts: HashMap<(Option<&str>, &str), usize> = HashMap::new();
    for (at, document) in &documents {
        for line in document.body().lines().map(str::trim).collect::<HashSet<_>>() {
            *counts.entry((None, line)).or_default() += 1;
            if origin(*at).is_some() {
                *counts.entry((origin(*at), line)).or_default() += 1;
            }
        }
    }
    let mut tokeniser = Tokeniser::default();
    let mut sketches = HashMap::new();
    for (at, document) in &documents {
        let is_own = |line: &&str| {
            counts[&(None, *line)] < ANYWHERE
                && (origin(*at).is_none() || counts[&(origin(*at), *line)] < IN_ONE_SOURCE)
        };
        let own: Vec<&str> = document.body().lines().map(str::trim).filter(is_own).collect();
        // With nothing of its own it is a copy, and is judged whole.
        if own.iter().any(|line| !line.is_empty()) {
            sketches.insert(
                *at,
                Sketch::of_texts(document.description(), &own.join("\n"), &mut tokeniser),
            );
        }
    }
    sketches
}

//! Text whose words are as unevenly used as real ones, which is what an index's cost depends on.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::LazyLock;

use fastrand::Rng;

const VOCABULARY: usize = 40_000;
const SYLLABLES: [&str; 36] = [
    "ba", "con", "dex", "el", "fi", "gra", "hy", "in", "jo", "ker", "lo", "mi", "nu", "or", "pra",
    "qui", "re", "sto", "ta", "ul", "ven", "wi", "xa", "yo", "zen", "ar", "bli", "cu", "dro", "em",
    "fla", "go", "im", "lun", "mer", "nix",
];
const ENGLISH: [&str; 8] = [
    include_str!("../../core/builtins/ad-campaign-craft.md"),
    include_str!("../../core/builtins/business-outreach.md"),
    include_str!("../../core/builtins/debugging-protocol.md"),
    include_str!("../../core/builtins/deep-research-method.md"),
    include_str!("../../core/builtins/market-competitor-scan.md"),
    include_str!("../../core/builtins/polished-deliverable.md"),
    include_str!("../../core/builtins/social-content-engine.md"),
    include_str!("../../core/builtins/web-project-build.md"),
];

/// The built-in skills' words, commonest first.
static COMMON: LazyLock<Vec<String>> = LazyLock::new(|| {
    let mut counts = BTreeMap::<String, u32>::new();
    let words = ENGLISH.iter().flat_map(|text| text.split(|letter: char| !letter.is_alphabetic()));
    for word in words.filter(|word| !word.is_empty()) {
        *counts.entry(word.to_lowercase()).or_default() += 1;
    }
    let mut words: Vec<String> = counts.keys().cloned().collect();
    words.sort_by_key(|word| Reverse(counts[word]));
    words
});

/// The same seed gives the same text.
pub struct Prose(pub Rng);

impl Prose {
    pub fn new(seed: u32) -> Self {
        Self(Rng::with_seed(seed.into()))
    }

    /// By Zipf's law. The long tail, which in real skills is names and jargon, is made up.
    fn word(&mut self) -> String {
        let rank = (VOCABULARY as f64).powf(self.0.f64()) as usize - 1;
        COMMON.get(rank).cloned().unwrap_or_else(|| made_up(rank))
    }

    pub fn rare_word(&mut self) -> String {
        made_up(self.0.usize(COMMON.len()..VOCABULARY))
    }

    pub fn words(&mut self, count: usize) -> String {
        (0..count).map(|_| self.word()).collect::<Vec<_>>().join(" ")
    }
}

fn made_up(rank: usize) -> String {
    let base = SYLLABLES.len();
    [rank, rank / base, rank / base / base].map(|digit| SYLLABLES[digit % base]).concat()
}

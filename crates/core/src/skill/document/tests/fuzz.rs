//! Damaged files are refused or read, and whatever is read can be saved again unharmed.

use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::corpora::{expectations, odd_skill};
use super::properties::{MARKS, seeded};
use super::{imported, live_through, parse, past};
use crate::skill::document::Document;

/// The short odd skills, each as it is and as the app would leave it.
static SEEDS: LazyLock<Vec<Vec<u8>>> = LazyLock::new(|| {
    let mut seeds: Vec<_> = expectations().keys().map(|name| odd_skill(name)).collect();
    seeds.retain(|seed| seed.len() < 400);
    for mut document in seeds.clone().iter().flat_map(|seed| Document::parse(seed, "a")) {
        document.set_trailer(vec![past("1.0.0", "one"), past("1.0.1", "two")]);
        seeds.push(document.text().into());
        document.stamp(&imported()).unwrap();
        seeds.push(document.text().into());
    }
    seeds
});

/// Puts a mark in place of a few bytes, anywhere or at the next start of a line or a value.
fn mutate(bytes: &mut Vec<u8>, (place, snap, cut, mark): (Index, Option<u8>, usize, &str)) {
    let from = place.index(bytes.len() + 1);
    let snapped = bytes[from..].iter().position(|byte| Some(*byte) == snap);
    let start = snapped.map_or(from, |distance| from + distance + 1);
    bytes.splice(start..bytes.len().min(start + cut), mark.bytes());
}

fn check(bytes: &[u8]) {
    let Ok(document) = Document::parse(bytes, "folder") else { return };
    let text = document.text();
    assert!(str::from_utf8(bytes).is_err() || text.as_bytes() == bytes);
    document.warnings();

    let bare = parse(&document.text_without_trailer());
    assert_eq!((bare.body(), bare.trailer()), (document.body(), &[][..]), "{text:?}");
    assert_eq!(bare.digest(), document.digest(), "{text:?}");
    if let Err(error) = live_through(&document) {
        // Entries that share an anchor, or use YAML's rarest forms, may be beyond editing.
        let is_exotic = document.frontmatter().contains(['&', '?', '!', '\u{85}', '\u{2028}']);
        assert!(is_exotic, "{error}\n{text:?}");
    }
}

#[test]
fn an_empty_nested_version_keeps_its_digest_through_migration() {
    check(b"---\nmetadata:\n  version: # later\n---\n");
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn mutated_files_do_no_harm(
        seed: Index,
        mutations in prop::collection::vec(
            (
                any::<Index>(),
                select(&[None, Some(b'\n'), Some(b' '), Some(b':')][..]),
                select(&[0, 0, 0, 1, 4, 30][..]),
                select(MARKS),
            ),
            1..5,
        ),
    ) {
        let mut bytes = seed.get(&SEEDS).clone();
        mutations.into_iter().for_each(|mutation| mutate(&mut bytes, mutation));
        check(&bytes);
    }
}

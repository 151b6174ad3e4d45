//! The stored index changes how fast a ranking comes, and nothing else.

use std::fs;
use std::path::PathBuf;

use super::Shelf;

const MESSAGE: &str = "polish the brass topic7 lantern with vinegar";

fn shelf() -> (Shelf, PathBuf) {
    let shelf = Shelf::empty();
    for number in 0..80 {
        let body = "Rub with vinegar. ".repeat(number % 5) + &format!("word{number} other{number}");
        shelf.add(
            &format!("s{number}"),
            &format!("Use when topic{number} brass needs care."),
            &body,
        );
    }
    let cache = shelf.workspace.dir().cache_dir().join("ranking");
    (shelf, cache)
}

#[test]
fn changes_rank_as_they_would_from_scratch() {
    let (shelf, cache) = shelf();
    shelf.rank(MESSAGE);
    let base = fs::read(cache.join("base")).unwrap();
    for changed in 1..=9 {
        shelf.add(
            &format!("s{}", changed * 7),
            "Use to polish a lantern.",
            &"vinegar ".repeat(changed),
        );
        if changed == 2 {
            fs::remove_dir_all(shelf.folder("s3")).unwrap();
        }
        let cached = [shelf.rank(MESSAGE), shelf.rank(MESSAGE)];
        assert_eq!(fs::read(cache.join("base")).unwrap() == base, changed < 8, "{changed}");
        assert_eq!(cache.join("recent").exists(), (5..8).contains(&changed), "{changed}");

        let aside = cache.with_extension("aside");
        fs::rename(&cache, &aside).unwrap();
        assert_eq!(cached, [shelf.rank(MESSAGE), shelf.rank(MESSAGE)], "{changed}");
        fs::remove_dir_all(&cache).unwrap();
        fs::rename(&aside, &cache).unwrap();
    }
}

#[test]
fn indexing_that_was_cut_short_is_carried_on() {
    let (shelf, cache) = shelf();
    for number in 0..40 {
        shelf.add(&format!("long{number}"), "Use for brass.", &"vinegar rag ".repeat(60 + number));
    }
    let expected = shelf.rank(MESSAGE);
    assert_eq!(shelf.rank(MESSAGE), expected);

    let first = fs::File::options().write(true).open(cache.join("base")).unwrap();
    first.set_modified(std::time::UNIX_EPOCH).unwrap();
    fs::remove_file(cache.join("base-1")).unwrap();
    assert_eq!(shelf.rank(MESSAGE), expected);
    assert!(cache.join("base-1").exists());
    assert_eq!(cache.join("base").metadata().unwrap().modified().unwrap(), std::time::UNIX_EPOCH);
}

#[test]
fn damage_changes_no_result() {
    let (shelf, cache) = shelf();
    let expected = shelf.rank(MESSAGE);
    assert_eq!(expected.ranked[0].id.as_str(), "s7");
    let sound = fs::read(cache.join("base")).unwrap();
    for at in (0..20).chain((20..sound.len()).step_by(sound.len() / 20)) {
        let mut flipped = sound.clone();
        flipped[at] ^= 0x55;
        for damaged in [&flipped, &sound[..at]] {
            fs::write(cache.join("base"), damaged).unwrap();
            assert_eq!(shelf.rank(MESSAGE), expected, "byte {at}");
        }
    }

    fs::remove_dir_all(&cache).unwrap();
    fs::write(&cache, "not a folder").unwrap();
    assert_eq!(shelf.rank(MESSAGE), expected);
}

#[test]
fn a_same_size_edit_or_a_disabled_skill_shows_at_once() {
    let (shelf, _) = shelf();
    shelf.add("odd", "Use when feeding llamas.", "Hay.");
    assert_eq!(shelf.selected("feeding llamas"), ["odd"]);
    shelf.add("odd", "Use when washing camels.", "Hay.");
    assert_eq!(shelf.rank("feeding llamas").ranked, []);
    assert_eq!(shelf.selected("washing camels"), ["odd"]);
    shelf.workspace.set_enabled(&["odd"], false).unwrap();
    assert_eq!(shelf.rank("washing camels").ranked, []);
}

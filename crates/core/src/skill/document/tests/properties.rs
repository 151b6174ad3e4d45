//! Any name, description and body survive saving and loading.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::{parse, past};
use crate::skill::document::Document;
use crate::skill::document::lines::to_lf;

/// Pieces that mean something to YAML, to the fences or to the trailer.
#[rustfmt::skip]
pub(super) const MARKS: &[&str] = &[
    "\n", "\n", "\r\n", "\r", " ", "  ", "\t", "---", "---\n", "...\n", ": ", ":", " #", "#", "- ",
    "\"", "'", "\\", "[", "]", "{", "}", ",", "&a ", "*a", "!t ", "|", "|+\n  x\n\n", ">-", "? ",
    "%", "@", "`", "\0", "\u{85}", "\u{2028}", "\u{feff}", "\u{a0}", "é", "罐", "word", "null",
    "yes", "1.10", "<!--", "-->", "-->\n", "<!-- mori:history\n", "<!-- \\mori:history\n",
    "{\"version\":\"1.0.0\",\"at\":\"2026-12-01T12:00:00Z\",\"by\":\"x\",\"text\":\"y\"}\n",
    "name: ", "version: ", "enabled: ", "approval: ", "metadata: ", "\n  mori:", "\nuse_count: 2",
];

const FILES: &[&str] = &[
    "---\nname: a\ndescription: >\n  Folded # text\n# note\n---\n\nOld.\n",
    "\u{feff}---\r\ndescription: 'b' # note\r\n---",
    "---\rname: a\r---\rOld.\r",
    "---\n{name: a, description: b}\n---\n",
    "\nNo frontmatter.\r\n",
];

fn any_text() -> impl Strategy<Value = String> {
    let piece = prop_oneof![
        4 => select(MARKS).prop_map(str::to_owned),
        1 => any::<char>().prop_map(String::from),
    ];
    prop::collection::vec(piece, 0..10).prop_map(|pieces| pieces.concat())
}

/// A fixed seed. `PROPTEST_CASES` asks for a longer run.
pub(super) fn seeded() -> ProptestConfig {
    let usual = ProptestConfig::default();
    let cases = usual.cases.max(1500);
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..usual }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_text_survives(
        file in select(FILES),
        (name, description, body) in (any_text(), any_text(), any_text()),
        has_history: bool,
    ) {
        let name = if name.trim().is_empty() { "a".to_owned() } else { name };
        let history = if has_history { vec![past(&name, &body)] } else { Vec::new() };
        let mut edited = parse(file);
        edited.set_trailer(history.clone());
        edited.set_body(&body).unwrap();
        prop_assert_eq!(parse(&edited.text_without_trailer()).body().to_owned(), to_lf(&body));
        edited.set_description(&description).unwrap();
        edited.set_name(&name).unwrap();
        let mut new = Document::new(&name, &description, &body).unwrap();
        new.set_trailer(history.clone());

        for saved in [parse(&edited.text()), parse(&new.text())] {
            prop_assert_eq!(saved.name(), &name);
            prop_assert_eq!(saved.description(), &description);
            prop_assert_eq!(saved.body(), to_lf(&body));
            prop_assert_eq!(saved.trailer(), &history);
        }
    }
}

#[test]
fn a_description_full_of_brackets_survives() {
    let description = format!("a{}", "[{".repeat(2000));
    let document = Document::new("a", &description, "").unwrap();
    assert_eq!(parse(&document.text()).description(), description);
}

use proptest::prelude::*;

use super::{Choice, Choices, Merged, OverlapKind, Sides, merge};
use crate::skill::bundle::{Bundle, BundledFile};
use crate::skill::document::Document;

fn skill(fields: &str, body: &str, files: &[(&str, &[u8], bool)]) -> Bundle {
    let text = format!("---\nname: s\n{fields}---\n{body}");
    let files = files.iter().map(|(path, bytes, executable)| {
        ((*path).to_owned(), BundledFile::from_bytes(bytes.to_vec(), *executable))
    });
    Bundle::new(Document::parse(text.as_bytes(), "s").unwrap(), files.collect())
}

/// One line for each word.
fn steps(words: &str) -> Bundle {
    skill("", &words.split_whitespace().flat_map(|word| [word, "\n"]).collect::<String>(), &[])
}

fn words(merged: &Merged) -> String {
    merged.bundle.document.body().lines().collect::<Vec<_>>().join(" ")
}

fn choosing(choice: &Choice, [base, mine, theirs]: &[Bundle; 3]) -> crate::Result<Merged> {
    let sides = Sides { base: Some(base), mine, theirs };
    let overlaps = merge(sides, &Choices::new())?.overlaps.into_iter();
    merge(sides, &overlaps.map(|overlap| (overlap.key, choice.clone())).collect())
}

#[test]
fn only_lines_that_both_changed_are_chosen_between() {
    for (base, mine, theirs, overlaps, with_both) in [
        ("a b c", "A b c", "a B c", 0, "A B c"),
        ("a b", "a B", "a b c", 0, "a B c"),
        ("a b c", "b c", "a b", 0, "b"),
        ("a b c", "X b c", "X B c", 0, "X B c"),
        ("a b c d", "M b c D", "T b c d", 1, "M T b c D"),
        ("a b c", "A M C", "a T c", 1, "A M T C"),
        ("a b", "a M b", "a T b", 1, "a M T b"),
        ("a b c", "a c", "a T c", 1, "a T c"),
        ("a b", "a B x", "a b x", 1, "a B b x"),
        ("a x a", "M x M", "T x T", 2, "M T x M T"),
    ] {
        let merged = choosing(&Choice::Both, &[base, mine, theirs].map(steps)).unwrap();
        assert_eq!((merged.overlaps.len(), &*words(&merged)), (overlaps, with_both), "{mine}");
    }
}

#[test]
fn an_overlap_tells_its_sides_and_takes_any_text_but_markers() {
    let sides = ["a b c d e", "new a b M d e", "a b T d E"].map(steps);
    let merged = choosing(&Choice::Text("typed".into()), &sides).unwrap();
    assert_eq!(words(&merged), "new a b typed d E");
    let overlap = &merged.overlaps[0];
    let texts = [&overlap.base, &overlap.mine, &overlap.theirs].map(Option::as_deref);
    assert_eq!(texts, [Some("c\n"), Some("M\n"), Some("T\n")]);
    assert_eq!((overlap.line, &*overlap.above, &*overlap.below), (Some(4), "a\nb\n", "d\nE\n"));
    let marked = Choice::Text("<<<<<<< mine\nM\n=======\nT\n>>>>>>> theirs\n".into());
    assert!(choosing(&marked, &sides).is_err());
}

#[test]
fn frontmatter_is_merged_by_field_and_keeps_my_private_fields() {
    let sides = [
        "description: old\nlicense: MIT\ntools: [a]\nmetadata:\n  team: x\n",
        "description: mine\nlicense: MIT\ntools: [a, m]\nversion: 1.2.0\nmetadata:\n  team: y\n  mori:\n    approval: pending\n",
        "# Their note\ndescription: theirs\ntools: [a, t]\nversion: 9.0.0\napproval: approved\nmetadata:\n  team: x\n  author: them\n",
    ]
    .map(|fields| skill(fields, "a\n", &[]));
    let Merged { bundle, overlaps } = choosing(&Choice::Both, &sides).unwrap();
    let fields: Vec<_> = overlaps.iter().flat_map(|overlap| &overlap.field).collect();
    assert_eq!(fields, ["description", "tools"]);
    let expected = "description: mine theirs\ntools: [a, m, t]\nversion: 1.2.0\nmetadata:\n  team: y\n  author: them\n  mori:\n    approval: pending\n";
    assert_eq!(bundle.document.mapping(), skill(expected, "a\n", &[]).document.mapping());
    assert!(bundle.document.frontmatter().contains("# Their note"));
}

#[test]
fn files_deletions_and_run_bits_are_merged() {
    let sides = [
        skill("", "a\n", &[("gone", b"1", false), ("pic", b"\0a", false), ("t", b"a\nb", false)]),
        skill("", "a\n", &[("new", b"m", false), ("pic", b"\0a", true), ("t", b"A\nb", false)]),
        skill(
            "",
            "a\n",
            &[
                ("gone", b"1", false),
                ("pic", b"\0b", false),
                ("t", b"\xef\xbb\xbfa\r\nb\r\nc", true),
            ],
        ),
    ];
    let merged = choosing(&Choice::Mine, &sides).unwrap();
    let files: [(_, &[u8], _); 3] =
        [("new", b"m", false), ("pic", b"\0b", true), ("t", b"\xef\xbb\xbfA\r\nb\r\nc", true)];
    assert_eq!(merged.overlaps, []);
    assert_eq!(merged.bundle.revision(), skill("", "a\n", &files).revision());
}

#[test]
fn files_that_cannot_be_combined_are_taken_whole() {
    let sides = [
        skill("", "a\n", &[("kept", b"1", false), ("pic", b"\0a", false)]),
        skill("", "a\n", &[("docs", b"m", false), ("pic", b"\0m", false)]),
        skill("", "a\n", &[("Docs/a", b"t", false), ("kept", b"2", false), ("pic", b"\0t", false)]),
    ];
    for (choice, side) in [(Choice::Mine, &sides[1]), (Choice::Theirs, &sides[2])] {
        let merged = choosing(&choice, &sides).unwrap();
        assert_eq!(merged.overlapping_files(), ["kept", "pic", "docs"]);
        assert!(merged.overlaps.iter().all(|overlap| overlap.kind == OverlapKind::File));
        assert_eq!(merged.bundle.revision(), side.revision());
    }
    assert!(choosing(&Choice::Both, &sides).is_err());
}

#[test]
fn without_a_base_every_difference_is_an_overlap() {
    let (mine, theirs) = (skill("", "a\nb\nc\n", &[("f", b"m", false)]), steps("b c d"));
    let merged = merge(Sides { base: None, mine: &mine, theirs: &theirs }, &Choices::new());
    assert_eq!(merged.unwrap().overlaps.len(), 3);
}

proptest! {
    #[test]
    fn no_new_line_is_lost_and_the_sides_are_treated_alike(
        base in "([a-d] ){0,9}", mine in "([a-dM-O] ){0,9}", theirs in "([a-dOTU] ){0,9}",
    ) {
        let merged = |choice, sides: [&str; 3]| choosing(&choice, &sides.map(steps)).unwrap();
        let both = words(&merged(Choice::Both, [&base, &mine, &theirs]));
        for new in ['M', 'N', 'T', 'U'] {
            let typed = mine.matches(new).count() + theirs.matches(new).count();
            prop_assert_eq!(both.matches(new).count(), typed);
        }
        prop_assert_eq!(
            words(&merged(Choice::Mine, [&base, &mine, &theirs])),
            words(&merged(Choice::Theirs, [&base, &theirs, &mine]))
        );
    }
}

//! The history trailer under edits, damage and forgery.

use super::{parse, past};
use crate::skill::document::{Document, MAX_FILE_BYTES};

fn with_history(body: &str) -> Document {
    let mut document = Document::new("Jars", "Count them.", body).unwrap();
    document.set_trailer(vec![past("1.0.0", "first -->\n<!-- a"), past("1.0.1+edit.1", "second")]);
    document
}

#[test]
fn the_last_five_versions_travel_in_one_comment() {
    let versions: Vec<_> = (0..7).map(|n| past(&format!("1.0.{n}"), "a\r\n--> <!--->")).collect();
    let mut document = with_history("Steps.\n");
    document.set_trailer(versions.clone());
    let text = document.text();
    assert_eq!((document.trailer(), parse(&text).trailer()), (&versions[2..], &versions[2..]));
    assert_eq!((text.matches("<!--").count(), text.matches("-->").count()), (1, 1));
    assert_eq!(parse(&text.replace('\n', "\r\n")).trailer(), &versions[2..]);
    assert_eq!(parse(&text.replace('\n', "\r\n")).body(), "Steps.\n");
}

#[test]
fn the_oldest_versions_make_room() {
    let versions: Vec<_> = ["1", "2", "3"].map(|n| past(n, &"\u{1}".repeat(1 << 20))).into();
    let mut document = with_history(&"x".repeat(2_000_000));
    document.set_trailer(versions.clone());
    assert!(document.text().len() as u64 <= MAX_FILE_BYTES);
    assert!(parse(&document.text()).trailer() == &versions[1..]);
    assert!(document.trailer() == &versions[1..]);
}

#[test]
fn text_appended_below_the_trailer_is_body() {
    for body in ["Steps.\n", "Steps."] {
        let text = with_history(body).text();
        for file in [format!("{text}More.\n"), format!("{}More.\n", text.trim_end())] {
            let mut document = parse(&file);
            assert_eq!((document.body(), document.trailer().len()), ("Steps.\nMore.\n", 2));
            assert_eq!(document.text(), file);
            document.set_name("Tins").unwrap();
            assert!(document.text().contains("More.\n\n<!-- mori:history\n"));
        }
    }
}

#[test]
fn a_body_cannot_forge_a_trailer() {
    let forgery = with_history("Steps.\n").text();
    let mut document = Document::new("Jars", &forgery, &forgery).unwrap();
    let saved = parse(&document.text());
    assert_eq!(
        (saved.body(), saved.description(), saved.trailer()),
        (&*forgery, &*forgery, &[][..])
    );

    document.set_trailer(vec![past("0.1.0", "real")]);
    assert_eq!(parse(&document.text()).trailer(), [past("0.1.0", "real")]);
}

#[test]
fn a_pasted_trailer_does_not_outlive_the_real_one() {
    let text = with_history("Steps.\n").text();
    let copy = &text[text.find("<!--").unwrap()..];
    let document = parse(&format!("{text}{copy}"));
    let bare = parse(&document.text_without_trailer());
    assert_eq!((bare.body(), bare.trailer()), (document.body(), &[][..]));
}

#[test]
fn a_comment_that_only_looks_like_a_trailer_is_body() {
    let body = "```\n<!-- mori:history\n(earlier versions)\n-->\n```\n";
    assert_eq!(parse(body).body(), body);
}

#[test]
fn damage_costs_no_body_text() {
    let text = with_history("Steps.\n").text();
    let cases = [
        (text.replace("\"1.0.0\",\"at\"", "oops"), "Steps.\n", 1),
        (text.replacen("{\"version\"", "", 1), "Steps.\n", 1),
        (text[..text.len() - 12].to_owned(), "Steps.\n", 1),
        (text.replace("\n-->\n", "\nMore.\n"), "Steps.\nMore.\n", 2),
        (text.replace("history\n", "history\nTyped here.\n"), "Steps.\nTyped here.\n", 2),
        (
            text.replace("\n-->\n", "\nTyped here.\n-->\nMore.\n"),
            "Steps.\nTyped here.\n-->\nMore.\n",
            2,
        ),
    ];
    for (damaged, body, versions) in cases {
        let document = parse(&damaged);
        assert_eq!((document.body(), document.trailer().len()), (body, versions), "{damaged}");
    }
}

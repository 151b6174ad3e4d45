//! Finds the comments of valid YAML, and the stretch of text that each entry takes.

use std::collections::HashSet;
use std::ops::Range;

use super::lines::{line_start, next_line};
use super::render;
use super::yaml::{self, Key};

const BLANKS: [char; 4] = [' ', '\t', '\n', '\r'];

/// YAML text in which entries can be measured.
pub(super) struct Outline {
    /// The text with spaces in place of its comments.
    pub bare: String,
    pub comments: Vec<Range<usize>>,
}

/// One map's entries, in order.
pub(super) struct MapOutline {
    pub is_flow: bool,
    pub entries: Vec<Span>,
}

/// Where one key and its value stand.
pub(super) struct Span {
    /// The start of its line in a block map, or of its key in a flow map.
    pub start: usize,
    /// From just after the colon to the value's last character.
    pub value: Range<usize>,
}

impl Outline {
    pub fn new(text: &str) -> Self {
        let comments = find_comments(text);
        let mut bare = text.to_owned();
        for comment in &comments {
            bare.replace_range(comment.clone(), &" ".repeat(comment.len()));
        }
        Self { bare, comments }
    }

    /// The map with these keys that fills `span`. There is none if it is empty, is an alias of a
    /// map elsewhere, or has a key whose place is unknown.
    pub fn map(&self, keys: &[Key], span: Range<usize>) -> Option<MapOutline> {
        let places: Vec<_> = keys.iter().map(|key| key.place.clone()).collect::<Option<_>>()?;
        let is_flow = self.bare.get(span.start..places.first()?.start)?.contains('{');
        let mut end = span.end;
        if is_flow {
            end = span.start + self.bare.get(span.clone())?.rfind('}')?;
        }
        let mut entries = Vec::new();
        for place in places.into_iter().rev() {
            let colon = place.end + self.bare.get(place.end..end)?.find(':')? + 1;
            let mut value = self.bare[colon..end].trim_end_matches(BLANKS);
            let start = if is_flow {
                value = value.strip_suffix(',').unwrap_or(value).trim_end_matches(BLANKS);
                place.start - usize::from(self.bare[..place.start].ends_with(['"', '\'']))
            } else {
                line_start(&self.bare, place.start)
            };
            entries.push(Span { start, value: colon..colon + value.len() });
            end = start;
        }
        entries.reverse();
        Some(MapOutline { is_flow, entries })
    }
}

/// Only a parser can tell a comment from a `#` inside a value. So each `#` gets a mark, and the
/// marks that the parser does not hand back were in comments.
fn find_comments(text: &str) -> Vec<Range<usize>> {
    if !text.contains('#') {
        return Vec::new();
    }
    // Derived from the text, so that the text cannot hold it.
    let mark = format!("#{}", &blake3::hash(text.as_bytes()).to_hex()[..12]);
    let mut marked = String::new();
    let mut copied = 0;
    for (offset, _) in text.match_indices('#') {
        marked.extend([&text[copied..offset], &mark, &offset.to_string(), "x"]);
        copied = offset + 1;
    }
    marked.push_str(&text[copied..]);
    let values = yaml::read(&marked).map(|(value, _)| render::flow(&value)).unwrap_or_default();
    let in_values: HashSet<usize> = values
        .split(&mark)
        .skip(1)
        .filter_map(|rest| rest.split_once('x')?.0.parse().ok())
        .collect();

    let mut comments: Vec<Range<usize>> = Vec::new();
    for (offset, _) in text.match_indices('#') {
        if !in_values.contains(&offset) && comments.last().is_none_or(|last| last.end <= offset) {
            let line = text[offset..next_line(text, offset)].trim_end_matches('\n');
            comments.push(offset..offset + line.len());
        }
    }
    comments
}

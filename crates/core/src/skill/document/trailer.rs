//! The comment at the end of a file in which its last five versions travel.

use std::ops::Range;

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};

use super::lines::{line_end, line_start, lines_from};

const OPENER: &str = "<!-- mori:history";
const CLOSER: &str = "-->";
const KEPT_VERSIONS: usize = 5;
/// With a skill at its own limit, the file stays under `MAX_FILE_BYTES`.
const MAX_BYTES: usize = 13 << 20;

/// An earlier version of a skill file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct PastVersion {
    /// `1.0.1`, or `1.0.2+edit.1` for an outside edit.
    #[serde(rename = "version")]
    pub label: String,
    pub at: DateTime<Utc>,
    pub by: String,
    /// That version's whole file, without a trailer.
    pub text: String,
}

/// The trailer for the newest versions that fit, with the line break that parts it from the body.
pub(super) fn write(versions: &[PastVersion], end: &str) -> String {
    let mut lines = String::new();
    for version in versions.iter().rev().take(KEPT_VERSIONS) {
        let Ok(json) = serde_json::to_string(version) else { break };
        // No `--` may close the comment, and no `<` may open another.
        let line = json.replace("--", "-\\u002d").replace('<', "\\u003c") + end;
        if lines.len() + line.len() > MAX_BYTES {
            break;
        }
        lines.insert_str(0, &line);
    }
    if lines.is_empty() { lines } else { [end, OPENER, end, &lines, CLOSER, end].concat() }
}

/// The versions on the trailer's undamaged lines, oldest first.
pub(super) fn read(trailer: &str) -> Vec<PastVersion> {
    let readable = trailer.lines().rev().filter_map(|line| serde_json::from_str(line).ok());
    let mut versions: Vec<_> = readable.take(KEPT_VERSIONS).collect();
    versions.reverse();
    versions
}

/// Parts the text below the frontmatter into the rest and the trailer. Whatever stands after the
/// trailer, or inside it without being a version, belongs to the rest.
pub(super) fn split(text: &str) -> (String, String) {
    let Some(block) = find(text) else { return (text.to_owned(), String::new()) };
    let end = line_end(&text[block.start..]);
    let above = &text[..block.start];
    let mut content = above.strip_suffix(end).unwrap_or(above).to_owned();

    let mut trailer = [end, OPENER, end].concat();
    let mut strays = String::new();
    for line in text[block.clone()].split_inclusive('\n').skip(1) {
        if is_version(line) {
            trailer.extend([line.trim_end(), end]);
        } else if !line.trim().is_empty() {
            strays.push_str(line);
        }
    }
    trailer.extend([CLOSER, end]);

    let below = &text[block.end..];
    let below = below.trim_start().strip_prefix(CLOSER).unwrap_or(below);
    if !below.trim().is_empty() {
        strays.push_str(below.strip_prefix(line_end(below)).unwrap_or(below));
    }
    if !(strays.is_empty() || content.is_empty() || content.ends_with('\n')) {
        content.push_str(end);
    }
    content.push_str(&strays);
    // A pasted copy must not take over once the trailer itself is dropped.
    if !strays.is_empty() || find(&content).is_some() {
        content = content.split_inclusive('\n').map(escape_opener).collect();
    }
    (content, trailer)
}

/// From the last opener that has a version below it, to the end of its last version.
fn find(text: &str) -> Option<Range<usize>> {
    let first = text.find(OPENER)?;
    let (mut open, mut found) = (None, None);
    for (offset, line) in lines_from(text, line_start(text, first)) {
        if line.trim_end() == OPENER {
            open = Some(offset);
        } else if line.starts_with(CLOSER) {
            open = None;
        } else if let Some(start) = open.filter(|_| is_version(line)) {
            found = Some(start..offset + line.len());
        }
    }
    found
}

/// Either mark is enough, so that a line damaged at one end stays private.
fn is_version(line: &str) -> bool {
    line.starts_with(r#"{"version":""#) || line.contains(r#"","text":""#)
}

fn escape_opener(line: &str) -> String {
    if line.trim_end() == OPENER { escape_lookalikes(line) } else { line.to_owned() }
}

/// What follows `<!-- ` on a line that is an opener but for any backslashes.
fn lookalike(line: &str) -> Option<&str> {
    let rest = line.strip_prefix("<!-- ")?;
    (rest.trim_start_matches('\\').trim_end() == "mori:history").then_some(rest)
}

/// Adds a backslash to each line of a body that could open a trailer, or that has one already.
pub(super) fn escape_lookalikes(body: &str) -> String {
    body.split_inclusive('\n')
        .flat_map(|line| lookalike(line).map_or(["", line], |rest| ["<!-- \\", rest]))
        .collect()
}

/// Undoes [`escape_lookalikes`].
pub(super) fn unescape_lookalikes(body: String) -> String {
    if !body.contains("\\mori:history") {
        return body;
    }
    body.split_inclusive('\n')
        .flat_map(|line| match lookalike(line).and_then(|rest| rest.strip_prefix('\\')) {
            Some(rest) => ["<!-- ", rest],
            None => ["", line],
        })
        .collect()
}

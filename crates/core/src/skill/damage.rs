//! What a merge or a stray keystroke leaves in a file that still parses.

use std::path::Path;

use super::document::Document;
use super::location::SKILL_FILE;
use crate::base::error::{Error, Result};

/// Frontmatter that starts further down than this is an example in the procedure.
const MOST_LINES_ABOVE: usize = 40;
const SKILL_KEYS: [&str; 5] = ["name:", "description:", "metadata:", "approval:", "enabled:"];

/// The markers that git leaves around one overlap.
pub(crate) struct Conflict {
    /// The first marker's line, counted from 1.
    pub line: usize,
    /// In a code block, the markers may be an example.
    pub is_in_code: bool,
}

impl Conflict {
    pub fn error(&self, path: &Path, remedy: &str) -> Error {
        at_line(path, self.line, &format!("a merge left conflict markers (<<<<<<<) here. {remedy}"))
    }
}

pub(crate) fn conflicts(text: &str) -> Vec<Conflict> {
    if !text.contains("<<<<<<<") {
        return Vec::new();
    }
    let is_marker = |line: &str, marker: &str| {
        line.strip_prefix(marker).is_some_and(|label| label.is_empty() || label.starts_with(' '))
    };
    let (mut found, mut open, mut is_divided) = (Vec::new(), None, false);
    for (line, text, is_in_code) in lines(text) {
        if is_marker(text, "<<<<<<<") {
            (open, is_divided) = (Some(Conflict { line, is_in_code }), false);
        } else if text == "=======" {
            is_divided = true;
        } else if is_marker(text, ">>>>>>>") && is_divided {
            found.extend(open.take());
        }
    }
    found
}

/// Refuses the damage that the text alone shows, naming `path`.
pub(crate) fn check(document: &Document, path: &Path) -> Result<()> {
    if let Some(conflict) = conflicts_in(document).iter().find(|conflict| !conflict.is_in_code) {
        let remedy = "Keep one side and remove the markers, or put an example in a code block";
        return Err(conflict.error(path, remedy));
    }
    let has_none = document.frontmatter().is_empty();
    if has_none && let Some(line) = misplaced_frontmatter(document.body()) {
        let cause = "text stands above the frontmatter that starts here, so its fields are not read. \
                     Move that text below the frontmatter, or delete it";
        return Err(at_line(path, line, cause));
    }
    if let Some(line) = stray_verdict(document) {
        let cause = "the skill's approval stands outside its frontmatter, so it is not read. \
                     Make the fields one block between two lines of ---, starting on line 1";
        return Err(at_line(path, line, cause));
    }
    Ok(())
}

/// The line of the library's own `approval`, where a lost or added `---` has left it in the
/// procedure. A file that was also moved or copied has no history to say what its verdict was.
fn stray_verdict(document: &Document) -> Option<usize> {
    if document.states("approval") || !document.body().contains("approval:") {
        return None;
    }
    let text = document.text_without_trailer();
    let mut is_in_own_fields = false;
    lines(&text).find_map(|(line, text, is_in_code)| {
        let (field, is_nested) = (text.trim_start(), text.starts_with(' ') && !is_in_code);
        is_in_own_fields = is_nested && (is_in_own_fields || text == "  mori:");
        (is_in_own_fields && field.starts_with("approval:")).then_some(line)
    })
}

/// As [`check`], for text on its way into a file.
pub(crate) fn check_typed(document: &Document) -> Result<()> {
    check(document, Path::new(SKILL_FILE)).map_err(|error| Error::Invalid(error.to_string()))
}

pub(crate) fn conflicts_in(document: &Document) -> Vec<Conflict> {
    let has_marker =
        [document.frontmatter(), document.body()].iter().any(|it| it.contains("<<<<<<<"));
    if has_marker { conflicts(&document.text_without_trailer()) } else { Vec::new() }
}

/// The line of a `---` that is followed by a skill's fields and a closing `---`. The stray text
/// may be on the same line.
fn misplaced_frontmatter(body: &str) -> Option<usize> {
    let prose: Vec<_> = lines(body).filter(|(.., is_in_code)| !is_in_code).collect();
    let has_fields_below = |at: usize| {
        let below = prose[at + 1..].iter().map(|(_, text, _)| *text);
        let Some(length) = below.clone().position(|text| text == "---") else { return false };
        below.take(length).any(|text| SKILL_KEYS.iter().any(|key| text.starts_with(key)))
    };
    let mut openers = prose.iter().enumerate().take(MOST_LINES_ABOVE);
    let is_opener = |text: &str| text.starts_with("---") || text.ends_with("---");
    openers.find(|(at, (_, text, _))| is_opener(text) && has_fields_below(*at)).map(|(_, it)| it.0)
}

/// Each line's number and text, and whether it is in a fenced code block.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str, bool)> {
    let mut fence: Option<&str> = None;
    (1..).zip(text.trim_start_matches('\u{feff}').lines()).map(move |(number, line)| {
        let bare = line.trim();
        let run = |mark: char| &bare[..bare.len() - bare.trim_start_matches(mark).len()];
        let marks = [run('`'), run('~')].into_iter().find(|marks| marks.len() >= 3);
        match (fence, marks) {
            (None, Some(_)) => fence = marks,
            (Some(open), Some(marks)) if marks == bare && marks.starts_with(open) => fence = None,
            _ => {}
        }
        (number, line.trim_end(), fence.is_some())
    })
}

fn at_line(path: &Path, line: usize, cause: &str) -> Error {
    Error::Unreadable {
        path: path.to_owned(),
        line: Some(line),
        cause: format!("line {line}: {cause}"),
    }
}

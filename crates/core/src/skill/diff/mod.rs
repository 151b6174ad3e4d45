//! What differs between two states of a skill, laid out for reading side by side.

mod long;

use std::collections::BTreeSet;
use std::time::Duration;

use serde::Serialize;
use similar::{ChangeTag, DiffTag, InlineChange, InlineChangeMode, InlineChangeOptions, TextDiff};
use ts_rs::TS;

use super::bundle::{Bundle, BundledFile};
use super::location::SKILL_FILE;
use crate::base::error::Result;
use crate::disk::files::decode_text;

const PATIENCE: Duration = Duration::from_secs(1);
/// A larger file is named, and not shown.
const LARGEST_FILE: u64 = 16 << 20;
/// Past so many lines in a diff, or so many bytes in a file, a row holds a block of lines.
const MOST_SINGLE_LINES: usize = 20_000;
const LARGEST_BY_LINE: usize = 1 << 20;
/// Once a diff has this size, it shows only files that are small enough to edit.
const FULL_BYTES: usize = 32 << 20;

/// The differences of a whole skill.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(export)]
pub struct Diff {
    /// SKILL.md first, then the bundled files. Files that are the same are left out.
    pub files: Vec<FileDiff>,
    /// The same in the unified format.
    pub unified: String,
}

/// The differences of one file.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(export)]
pub struct FileDiff {
    /// Its path inside the skill.
    pub path: String,
    /// The old file; none when it is added.
    pub old: Option<FileSide>,
    /// The new file; none when it is removed.
    pub new: Option<FileSide>,
    /// Whether it is binary or too large to show, and so has no rows.
    pub binary: bool,
    /// Every line of both sides, aligned.
    pub rows: Vec<DiffRow>,
}

/// A file on one side of a diff.
#[derive(Clone, Copy, Debug, Serialize, TS)]
#[ts(export)]
pub struct FileSide {
    /// Its length in bytes.
    pub size: u64,
    /// Whether it has the run bit.
    pub executable: bool,
}

/// An old line beside a new one.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(export)]
pub struct DiffRow {
    /// Whether the two differ.
    pub changed: bool,
    /// The old line.
    pub left: Option<DiffLine>,
    /// The new line.
    pub right: Option<DiffLine>,
}

/// One line, without its line end. In a very long diff, a block of lines with newlines between them.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(export)]
pub struct DiffLine {
    /// Counted from 1.
    pub number: usize,
    /// Its text, in runs.
    pub spans: Vec<DiffSpan>,
}

/// A run of text in a line.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(export)]
pub struct DiffSpan {
    /// The text.
    pub text: String,
    /// Whether these are the words that changed.
    pub changed: bool,
}

impl Diff {
    /// Compares what an author wrote, without the library's own fields.
    pub(crate) fn between(old: Option<&Bundle>, new: Option<&Bundle>) -> Result<Self> {
        let public = |bundle: &Bundle| -> Result<Bundle> {
            let mut bundle = bundle.clone();
            bundle.document.strip_private()?;
            Ok(bundle)
        };
        Self::with_private_fields(
            old.map(public).transpose()?.as_ref(),
            new.map(public).transpose()?.as_ref(),
        )
    }

    pub(crate) fn with_private_fields(old: Option<&Bundle>, new: Option<&Bundle>) -> Result<Self> {
        let mut diff = Self { files: Vec::new(), unified: String::new() };
        let document = |bundle: &Bundle| {
            BundledFile::from_bytes(
                bundle.document.text_without_trailer().replace("\r\n", "\n").into_bytes(),
                false,
            )
        };
        diff.add(SKILL_FILE, old.map(document).as_ref(), new.map(document).as_ref())?;
        let paths: BTreeSet<&String> =
            old.iter().chain(&new).flat_map(|bundle| bundle.files.keys()).collect();
        for path in paths {
            diff.add(
                path,
                old.and_then(|old| old.files.get(path)),
                new.and_then(|new| new.files.get(path)),
            )?;
        }
        Ok(diff)
    }

    /// Compares two states of any text file.
    pub(crate) fn of_texts(path: &str, old: Option<&str>, new: Option<&str>) -> Result<Self> {
        let file = |text: &str| BundledFile::from_bytes(text.into(), false);
        let mut diff = Self { files: Vec::new(), unified: String::new() };
        diff.add(path, old.map(file).as_ref(), new.map(file).as_ref())?;
        Ok(diff)
    }

    fn add(
        &mut self,
        path: &str,
        old: Option<&BundledFile>,
        new: Option<&BundledFile>,
    ) -> Result<()> {
        if old.map(|file| &file.state) == new.map(|file| &file.state) {
            return Ok(());
        }
        let side = |file: &BundledFile| FileSide {
            size: file.state.size,
            executable: file.state.executable,
        };
        let read = if self.unified.len() < FULL_BYTES { shown_text } else { BundledFile::text };
        let text = |file: Option<&BundledFile>| file.map_or(Ok(Some(String::new())), read);
        let name = |file: Option<&BundledFile>, side: &str| {
            file.map_or("/dev/null".to_owned(), |_| format!("{side}/{path}"))
        };
        let mut file = FileDiff {
            path: path.to_owned(),
            old: old.map(side),
            new: new.map(side),
            binary: false,
            rows: Vec::new(),
        };
        self.unified += &format!("--- {}\n+++ {}\n", name(old, "old"), name(new, "new"));
        match (file.old.is_some_and(|old| old.executable), file.new.map(|new| new.executable)) {
            (false, Some(true)) => self.unified += "Run bit added\n",
            (true, Some(false)) => self.unified += "Run bit removed\n",
            _ => {}
        }
        if let (Some(before), Some(after)) = (text(old)?, text(new)?) {
            let shown: usize = self.files.iter().map(|file| file.rows.len()).sum();
            let count = |text: &str| text.matches(['\n', '\r']).count();
            let lines = count(&before).max(count(&after));
            let bytes = before.len().max(after.len());
            file.rows = if shown + lines > MOST_SINGLE_LINES || bytes > LARGEST_BY_LINE {
                long::compare(&before, &after, &mut self.unified)
            } else {
                let lines = TextDiff::configure().timeout(PATIENCE).diff_lines(&before, &after);
                self.unified += &lines.unified_diff().to_string();
                rows(&lines)
            };
        } else {
            file.binary = true;
            self.unified += "Binary or very large file\n";
        }
        self.files.push(file);
        Ok(())
    }
}

/// The text that a reviewer is shown of a file, or `None` when it is binary or too large.
pub(crate) fn shown_text(file: &BundledFile) -> Result<Option<String>> {
    Ok(if file.state.size > LARGEST_FILE { None } else { decode_text(&file.bytes()?) })
}

fn rows(lines: &TextDiff<'_, '_, str>) -> Vec<DiffRow> {
    let mut options = InlineChangeOptions::new();
    options.mode(InlineChangeMode::UnicodeWords).min_ratio(0.3);
    let mut rows = Vec::new();
    for op in lines.ops() {
        let (mut left, mut right) = (Vec::new(), Vec::new());
        for change in lines.iter_inline_changes_with_options(op, options) {
            if change.tag() != ChangeTag::Insert {
                left.push(line(&change, change.old_index()));
            }
            if change.tag() != ChangeTag::Delete {
                right.push(line(&change, change.new_index()));
            }
        }
        let height = left.len().max(right.len());
        let (mut left, mut right) = (left.into_iter(), right.into_iter());
        rows.extend((0..height).map(|_| DiffRow {
            changed: op.tag() != DiffTag::Equal,
            left: left.next(),
            right: right.next(),
        }));
    }
    rows
}

fn line(change: &InlineChange<'_, str>, index: Option<usize>) -> DiffLine {
    let span = |&(changed, text): &(bool, &str)| DiffSpan {
        text: text.trim_end_matches(['\r', '\n']).to_owned(),
        changed,
    };
    let spans = change.values().iter().map(span).filter(|span| !span.text.is_empty()).collect();
    DiffLine { number: index.unwrap_or(0) + 1, spans }
}

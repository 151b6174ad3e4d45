//! Compares files that are too long for a row to each line, by blocks of lines.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::Instant;

use similar::{Algorithm, DiffTag};

use super::{DiffLine, DiffRow, DiffSpan, PATIENCE};

const FEWEST_LINES: usize = 16;
const MOST_LINES: usize = 128;

/// Whole lines of one side, and the number of the first.
#[derive(Clone, Copy)]
struct Lines<'t> {
    number: usize,
    text: &'t str,
}

/// Gives the rows, and adds the hunks to `unified`, without context.
pub(super) fn compare(old: &str, new: &str, unified: &mut String) -> Vec<DiffRow> {
    let (old_blocks, new_blocks) = (blocks(old), blocks(new));
    let deadline = Some(Instant::now() + PATIENCE);
    let ops =
        similar::capture_diff_slices_deadline(Algorithm::Myers, &old_blocks, &new_blocks, deadline);
    let (mut old, mut new) = (Lines { number: 1, text: old }, Lines { number: 1, text: new });
    let mut rows = Vec::new();
    for op in ops {
        let mut left = old.take(bytes(old_blocks[op.old_range()].iter().copied()));
        let mut right = new.take(bytes(new_blocks[op.new_range()].iter().copied()));
        if op.tag() == DiffTag::Equal {
            add_rows(&mut rows, left, right, false);
            continue;
        }
        let head = shared(left.each(), right.each());
        add_rows(&mut rows, left.take(head), right.take(head), false);
        let tail = shared(left.each().rev(), right.each().rev());
        let (removed, added) =
            (left.take(left.text.len() - tail), right.take(right.text.len() - tail));
        add_rows(&mut rows, removed, added, true);
        add_hunk(unified, removed, added);
        add_rows(&mut rows, left, right, false);
    }
    rows
}

/// A block ends where a line's content says so, so that the blocks after an insertion stay the same.
fn blocks(mut text: &str) -> Vec<&str> {
    let ends_block = |line: &str| {
        let mut hasher = DefaultHasher::new();
        line.hash(&mut hasher);
        hasher.finish().is_multiple_of(FEWEST_LINES as u64)
    };
    let mut blocks = Vec::new();
    while !text.is_empty() {
        let mut length = 0;
        for (count, line) in text.split_inclusive('\n').take(MOST_LINES).enumerate() {
            length += line.len();
            if count >= FEWEST_LINES && ends_block(line) {
                break;
            }
        }
        blocks.extend(text.get(..length));
        text = &text[length..];
    }
    blocks
}

fn bytes<'t>(parts: impl Iterator<Item = &'t str>) -> usize {
    parts.map(str::len).sum()
}

fn shared<'t>(one: impl Iterator<Item = &'t str>, other: impl Iterator<Item = &'t str>) -> usize {
    bytes(one.zip(other).take_while(|(a, b)| a == b).map(|(line, _)| line))
}

fn add_rows(rows: &mut Vec<DiffRow>, mut left: Lines, mut right: Lines, changed: bool) {
    while !left.text.is_empty() || !right.text.is_empty() {
        rows.push(DiffRow { changed, left: left.take_row(), right: right.take_row() });
    }
}

fn add_hunk(unified: &mut String, removed: Lines, added: Lines) {
    if removed.text.is_empty() && added.text.is_empty() {
        return;
    }
    let range = |lines: Lines| match lines.each().count() {
        0 => format!("{},0", lines.number - 1),
        count => format!("{},{count}", lines.number),
    };
    unified.push_str(&format!("@@ -{} +{} @@\n", range(removed), range(added)));
    for (sign, lines) in [("-", removed), ("+", added)] {
        unified.extend(lines.each().flat_map(|line| [sign, line]));
        if !unified.ends_with('\n') {
            unified.push_str("\n\\ No newline at end of file\n");
        }
    }
}

impl<'t> Lines<'t> {
    fn each(self) -> impl DoubleEndedIterator<Item = &'t str> {
        self.text.split_inclusive('\n')
    }

    /// Splits off the first `bytes`, which end a line.
    fn take(&mut self, bytes: usize) -> Self {
        let (text, rest) = self.text.split_at(bytes);
        let taken = Self { text, ..*self };
        *self = Self { number: self.number + taken.each().count(), text: rest };
        taken
    }

    fn take_row(&mut self) -> Option<DiffLine> {
        let Lines { number, text } = self.take(bytes(self.each().take(MOST_LINES)));
        let shown = text.replace("\r\n", "\n");
        let shown = shown.strip_suffix('\n').unwrap_or(&shown).to_owned();
        let spans = vec![DiffSpan { text: shown, changed: false }];
        (!text.is_empty()).then_some(DiffLine { number, spans })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_line_is_kept_and_only_the_edits_are_changes() {
        let old: String = (1..=5000).map(|number| format!("line {number}\n")).collect();
        let new = old.replace("line 7\n", "seven\nand more\n").replace("line 3000\n", "") + "end";
        let mut unified = String::new();
        let rows = compare(&old, &new, &mut unified);

        assert_eq!(
            unified,
            "@@ -7,1 +7,2 @@\n-line 7\n+seven\n+and more\n@@ -3000,1 +3000,0 @@\n-line 3000\n\
             @@ -5000,0 +5001,1 @@\n+end\n\\ No newline at end of file\n"
        );
        let side = |pick: fn(&DiffRow) -> &Option<DiffLine>| {
            let mut lines = Vec::new();
            for block in rows.iter().flat_map(pick) {
                assert_eq!(block.number, lines.len() + 1);
                lines.extend(block.spans[0].text.split('\n'));
            }
            lines.join("\n")
        };
        assert_eq!((side(|row| &row.left) + "\n", side(|row| &row.right)), (old, new));
        assert!(rows.len() < 100);
    }
}

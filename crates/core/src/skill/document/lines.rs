//! Line ends: the rest of the module sees LF, and the file keeps its own.

use std::collections::HashSet;

/// The text with LF for each CRLF, including the doubled CRs that repeated conversion leaves.
pub(super) fn to_lf(text: &str) -> String {
    if !text.contains('\r') {
        return text.to_owned();
    }
    text.split_inclusive('\n')
        .flat_map(|line| match line.strip_suffix('\n') {
            Some(line) => [line.trim_end_matches('\r'), "\n"],
            None => [line, ""],
        })
        .collect()
}

/// The end of the first line, which new lines copy.
pub(super) fn line_end(text: &str) -> &'static str {
    match text.split_once('\n') {
        Some((first, _)) if first.ends_with('\r') => "\r\n",
        _ => "\n",
    }
}

/// Gives each line of `edited` the end that it had in `before`, and new lines the `usual` one.
pub(super) fn restore_ends(edited: &str, before: &str, usual: &str) -> String {
    if usual == "\n" && !before.contains('\r') {
        return edited.to_owned();
    }
    let unusual = if usual == "\n" { "\r\n" } else { "\n" };
    let ending_in = |end: &str| -> HashSet<&str> {
        let lines = before.split_inclusive('\n').filter(|line| line_end(line) == end);
        lines.filter_map(|line| line.strip_suffix(end)).collect()
    };
    let exceptions = &ending_in(unusual) - &ending_in(usual);
    edited
        .split_inclusive('\n')
        .flat_map(|line| match line.strip_suffix('\n') {
            Some(line) => [line, if exceptions.contains(line) { unusual } else { usual }],
            None => [line, ""],
        })
        .collect()
}

/// Each line from byte `start` on, with its end and its offset.
pub(super) fn lines_from(text: &str, start: usize) -> impl Iterator<Item = (usize, &str)> {
    text[start..].split_inclusive('\n').scan(start, |next, line| {
        *next += line.len();
        Some((*next - line.len(), line))
    })
}

/// The number, from 1, of the line that holds byte `offset`.
pub(super) fn line_number(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
}

/// Where the line that holds byte `offset` starts.
pub(super) fn line_start(text: &str, offset: usize) -> usize {
    text[..offset].rfind('\n').map_or(0, |end| end + 1)
}

/// Where the line after the one that holds byte `offset` starts.
pub(super) fn next_line(text: &str, offset: usize) -> usize {
    text[offset..].find('\n').map_or(text.len(), |end| offset + end + 1)
}

/// How many spaces open the line.
pub(super) fn indent(line: &str) -> usize {
    line.len() - line.trim_start_matches(' ').len()
}

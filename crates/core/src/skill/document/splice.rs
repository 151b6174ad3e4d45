//! Turns YAML text for one map into text for another, touching only the entries that differ.

use std::ops::Range;

use serde_yaml::{Mapping, Value};

use super::fields::ORIGINAL;
use super::lines::{indent, line_start, lines_from, next_line};
use super::outline::{MapOutline, Outline, Span};
use super::render;
use super::yaml::Key;

const USUAL_STEP: usize = 2;

/// The edited text, which the caller must read again and compare with `new`.
pub(super) fn rewrite(text: &str, keys: &[Key], old: &Mapping, new: &Mapping) -> Option<String> {
    let outline = Outline::new(text);
    let mut editor = Editor { text, outline: &outline, splices: Vec::new() };
    if old.is_empty() {
        // All that can stand here besides comments is `{}` or `null`.
        let comments = editor.comment_lines(0..text.len(), 0);
        let kept = if outline.bare.trim().is_empty() { text } else { &comments };
        let entries = new.iter().map(|(key, value)| render::block_entry(key, value, 0, USUAL_STEP));
        return Some(kept.to_owned() + &entries.collect::<String>());
    }
    editor.map(&outline.map(keys, 0..text.len())?, keys, old, new, None);

    editor.splices.sort_by_key(|(range, _)| (range.start, range.end));
    let mut edited = String::new();
    let mut copied = 0;
    for (range, replacement) in &editor.splices {
        edited.extend([text.get(copied..range.start)?, replacement]);
        copied = range.end;
    }
    Some(edited + &text[copied..])
}

struct Editor<'a> {
    text: &'a str,
    outline: &'a Outline,
    splices: Vec<(Range<usize>, String)>,
}

/// How the entries of one map are written.
#[derive(Clone, Copy)]
struct Style {
    is_flow: bool,
    indent: usize,
    step: usize,
}

impl Editor<'_> {
    fn map(
        &mut self,
        map: &MapOutline,
        keys: &[Key],
        old: &Mapping,
        new: &Mapping,
        outer: Option<Style>,
    ) {
        let (Some(first), Some(last)) = (map.entries.first(), map.entries.last()) else { return };
        let indent = indent(&self.text[first.start..]);
        let step = outer.map_or(USUAL_STEP, |outer| indent.saturating_sub(outer.indent).max(1));
        let style = Style { is_flow: map.is_flow, indent, step };
        let last_kept = old.keys().enumerate().filter(|(_, key)| new.contains_key(key)).last();
        let last_kept = last_kept.map(|(index, _)| index);

        for (index, ((key, before), entry)) in old.iter().zip(&map.entries).enumerate() {
            match new.get(key) {
                Some(after) if after == before => {}
                Some(after) => self.value(entry, &keys[index].inner, before, after, style),
                None if map.is_flow => self.remove_flow(&map.entries, index, last_kept),
                None => {
                    let lines = entry.start..next_line(self.text, entry.value.end);
                    self.splices.push((lines.clone(), self.comment_lines(lines, indent)));
                }
            }
        }

        let metadata = old.keys().zip(&map.entries).find(|(key, _)| *key == "metadata");
        let separator = match &self.text[line_start(self.text, last.start)..last.start] {
            margin if margin.trim().is_empty() => format!(",\n{margin}"),
            _ => ", ".to_owned(),
        };
        let mut comma = if last_kept.is_some() { separator.as_str() } else { "" };
        for (key, value) in new.iter().filter(|(key, _)| !old.contains_key(key)) {
            if map.is_flow {
                self.insert(last.value.end, format!("{comma}{}", render::flow_entry((key, value))));
                comma = &separator;
                continue;
            }
            // A reader looks for the name first, and for the bookkeeping last.
            let offset = match metadata {
                _ if key == "name" => first.start,
                Some((_, metadata)) if outer.is_none() => self.above_comments(metadata.start),
                _ => self.below(last),
            };
            self.insert(offset, render::block_entry(key, value, indent, step));
        }
    }

    fn value(&mut self, entry: &Span, keys: &[Key], old: &Value, new: &Value, style: Style) {
        if let (Some(old), Some(new)) = (old.as_mapping(), new.as_mapping())
            && !new.is_empty()
            && let Some(map) = self.outline.map(keys, entry.value.clone())
        {
            return self.map(&map, keys, old, new, Some(style));
        }
        if let Some(new) = new.as_mapping().filter(|new| new.get(ORIGINAL) == Some(old))
            && !style.is_flow
        {
            return self.move_to_original(entry, new, style);
        }
        let written = &self.text[entry.value.clone()];
        let was_quoted = written.trim_start().starts_with(['"', '\'']) && new.is_string();
        let replacement = if style.is_flow || was_quoted {
            format!(" {}", render::flow(new))
        } else {
            render::block_value(new, style.indent, style.step)
        };
        if !style.is_flow {
            self.insert(entry.start, self.comment_lines(entry.value.clone(), style.indent));
        }
        self.splices.push((entry.value.clone(), replacement));
    }

    /// Pushes a value one level down as it is written, and adds the other entries of `new`.
    fn move_to_original(&mut self, entry: &Span, new: &Mapping, style: Style) {
        let inner = style.indent + style.step;
        let end = self.below(entry);
        let mut moved = format!("\n{}{ORIGINAL}:", " ".repeat(inner));
        for (index, line) in self.text[entry.value.start..end].split_inclusive('\n').enumerate() {
            let deeper = if index == 0 || line == "\n" { 0 } else { style.step };
            moved.extend([&" ".repeat(deeper), line]);
        }
        for (key, value) in new.iter().filter(|(key, _)| *key != ORIGINAL) {
            moved.push_str(&render::block_entry(key, value, inner, style.step));
        }
        self.splices.push((entry.value.start..end, moved));
    }

    /// Takes one comma along: the one after the entry, or before it if no kept entry follows.
    fn remove_flow(&mut self, entries: &[Span], index: usize, last_kept: Option<usize>) {
        let entry = &entries[index];
        let range = match index.checked_sub(1) {
            _ if last_kept > Some(index) => entry.start..entries[index + 1].start,
            Some(previous) => entries[previous].value.end..entry.value.end,
            None => entry.start..entry.value.end,
        };
        self.splices.push((range, String::new()));
    }

    fn insert(&mut self, offset: usize, text: String) {
        self.splices.push((offset..offset, text));
    }

    /// The start of the first line that is not part of the entry.
    fn below(&self, entry: &Span) -> usize {
        let end = next_line(self.text, entry.value.end);
        let value = &self.outline.bare[entry.value.clone()];
        if !value.contains("|+") && !value.contains(">+") {
            return end;
        }
        // Such a value owns the blank lines below it.
        let filled = lines_from(self.text, end).find(|(_, line)| !line.trim().is_empty());
        filled.map_or(self.text.len(), |(offset, _)| offset)
    }

    /// The start of the comment lines directly above a top-level entry, which describe it.
    fn above_comments(&self, start: usize) -> usize {
        let above = self.text[..start].split_inclusive('\n').rev();
        start - above.take_while(|line| line.starts_with('#')).map(str::len).sum::<usize>()
    }

    /// The comments inside text that is about to go, each on a line of its own.
    fn comment_lines(&self, range: Range<usize>, indent: usize) -> String {
        let inside = self.outline.comments.iter().filter(|comment| range.contains(&comment.start));
        inside.map(|comment| " ".repeat(indent) + &self.text[comment.clone()] + "\n").collect()
    }
}

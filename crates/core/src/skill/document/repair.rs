//! Quotes values that are invalid YAML but plain in meaning, such as one with an unquoted colon.

use super::lines::indent;
use super::{fields, render, yaml};

/// The YAML with each such value quoted, on the same number of lines if `keep_lines`.
pub(super) fn quote_plain_values(text: &str, keep_lines: bool) -> String {
    let spaced: Vec<_> = text.lines().map(space_after_colon).collect();
    let lines: Vec<&str> = spaced.iter().map(String::as_str).collect();
    let mut repaired = String::new();
    let mut next = 0;
    while let Some(&line) = lines.get(next) {
        let (lead, value) = split_value(line).unwrap_or((line, ""));
        let below = &lines[next + 1..];
        // Below any other bare key stands structure, whose lines are entries of their own.
        let has_text = !value.is_empty() || line.trim_end() == "description:";
        let wrapped = if has_text { wrapped_lines(line, value, below) } else { 0 };
        let entry = lines[next..=next + wrapped].join("\n");
        let text = (has_text && is_invalid(&entry, value, text))
            .then(|| plain_meaning(lead, value, &below[..wrapped]))
            .flatten();
        match text {
            Some(text) => {
                repaired.extend([lead.trim_end(), " ", &render::quoted(&text)]);
                repaired.push_str(&"\n".repeat(if keep_lines { wrapped } else { 0 }));
            }
            None => repaired.push_str(&entry),
        }
        repaired.push('\n');
        next += 1 + wrapped;
    }
    repaired
}

/// Mends `name:value`, and the no-break space that a web page leaves after a colon.
fn space_after_colon(line: &str) -> String {
    match line.split_once(':') {
        Some((key, value)) if fields::is_known(key) && split_entry(line).is_none() => {
            format!("{key}: {}", value.trim_start())
        }
        _ => line.to_owned(),
    }
}

/// The key of a `key: value` line, and what follows its colon.
pub(super) fn split_entry(line: &str) -> Option<(&str, &str)> {
    let (key, rest) = line.split_once(':')?;
    let key = key.trim().trim_matches(['"', '\'']);
    let is_word = |letter: char| letter.is_alphanumeric() || "-_. ".contains(letter);
    let parted = rest.is_empty() || rest.starts_with([' ', '\t']);
    (parted && !key.is_empty() && key.chars().all(is_word)).then_some((key, rest))
}

/// A line of a map or a list, cut where its value starts.
fn split_value(line: &str) -> Option<(&str, &str)> {
    let rest = match split_entry(line) {
        Some((_, rest)) => rest,
        None => line.trim_start().strip_prefix("- ")?,
    };
    let (lead, value) = line.split_at(line.len() - rest.trim_start().len());
    let only_names_the_value = value.starts_with('&') && !value.trim_end().contains(' ');
    (!value.starts_with('#') && !only_names_the_value).then(|| (lead, value.trim_end()))
}

/// How many of the lines `below` carry on the value.
fn wrapped_lines(line: &str, value: &str, below: &[&str]) -> usize {
    let column = match split_entry(line) {
        Some(_) => line.len() - line.trim_start_matches([' ', '-']).len(),
        None => indent(line),
    };
    let carries_on = |line: &&&str| {
        let closes_flow =
            value.starts_with(['{', '[']) && line.trim_start().starts_with(['}', ']']);
        line.trim().is_empty() || indent(line) > column || closes_flow
    };
    let run = &below[..below.iter().take_while(carries_on).count()];
    run.iter().rposition(|line| !line.trim().is_empty()).map_or(0, |last| last + 1)
}

fn is_invalid(entry: &str, value: &str, whole: &str) -> bool {
    let Err(fault) = yaml::read(entry) else { return false };
    // The parser tells its own complaints apart by their words alone.
    if fault.error.to_string().contains("unknown anchor") {
        // The anchor may be in another entry. Markdown's `*stress*` has none.
        let alias = entry.split_once('*').map_or("", |(_, rest)| rest);
        let name = alias.split([' ', ',', ']', '}', '\n']).next().unwrap_or(alias);
        return value.starts_with('*') && !whole.contains(&format!("&{name}"));
    }
    fault.kind == yaml::FaultKind::Syntax
}

/// The text that the writer meant, unless it could as well be broken structure.
fn plain_meaning(lead: &str, value: &str, wrapped: &[&str]) -> Option<String> {
    // As text, a broken map would hide an `approval` or `enabled` inside it.
    let holds_fields = matches!(split_entry(lead), Some(("metadata" | "mori", _)));
    let is_one_word = !value.is_empty() && !value.contains(' ');
    let is_misindented_key = |line: &&str| {
        split_entry(line).is_some_and(|(key, _)| fields::is_known(key) || is_one_word)
    };
    let is_structure = value.starts_with(['{', '[', '|', '>']) && !wrapped.is_empty();
    if holds_fields || is_structure || wrapped.iter().any(is_misindented_key) {
        return None;
    }
    let lines = [&value].into_iter().chain(wrapped).map(|line| line.trim());
    let text = lines.filter(|line| !line.is_empty()).collect::<Vec<_>>().join(" ");
    // Quotes around the whole text were meant as quotes, whatever went wrong inside them.
    let unquoted = ['"', '\''].into_iter().find_map(|quote| {
        let inside = text.strip_prefix(quote)?.strip_suffix(quote)?;
        let first_closes = inside.split_once(quote).is_some_and(|(before, after)| {
            !before.ends_with([' ', '(']) && !after.starts_with(char::is_alphanumeric)
        });
        (!first_closes).then(|| inside.to_owned())
    });
    Some(unquoted.unwrap_or(text))
}

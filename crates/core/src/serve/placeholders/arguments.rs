//! `$ARGUMENTS`, `$ARGUMENTS[0]`, `$0` and `$name`, told apart from shell code and from prices.

use serde_yaml::Value;

use crate::skill::document::Document;

const ALL: &str = "ARGUMENTS";
/// Words of code in which `$1` is the code's own.
const SCRIPT_WORDS: [&str; 10] =
    ["awk", "gawk", "sed", "perl", "psql", "SELECT", "WHERE", "VALUES", "dirname", "basename"];
const SCRIPT_MARKS: [&str; 11] = [
    "#!",
    "set -- ",
    "usage: $0",
    "Usage: $0",
    "() {",
    "(){",
    "$@",
    "$#",
    "sh -c",
    "shift\n",
    ".replace(",
];
const SHELLS: [&str; 7] = ["", "!", "sh", "bash", "zsh", "shell", "text"];
const BEFORE_PRICE: [&str; 12] = [
    "cost", "costs", "price", "priced", "pay", "pays", "spend", "fee", "charge", "charges",
    "under", "worth",
];
const AFTER_PRICE: [&str; 8] =
    ["per", "each", "a", "million", "billion", "usd", "spent", "monthly"];

#[derive(Clone, Copy, PartialEq)]
enum Slot {
    All,
    At(usize),
    /// A bare `$N`, which may be something else.
    Bare(usize),
}

/// Where a piece of text stands.
#[derive(Clone, Copy, PartialEq)]
enum Setting {
    Prose,
    /// Code that may take the skill's arguments, such as `gh issue view $0`.
    Command,
    /// Code with arguments of its own.
    Script,
}

pub(super) fn fill(body: &str, document: &Document, given: Option<&str>) -> String {
    let names = declared_names(document);
    let is_declared = !names.is_empty() || document.value("argument-hint").is_some();
    let takes_commands = is_declared || given.is_some_and(|text| !text.is_empty());
    let mut slots = find_slots(body, &names, takes_commands);
    // Arguments count from 0, so a `$5` without the ones before it is none.
    let is_used = |index: usize| {
        slots.iter().any(|&(_, _, slot)| slot == Slot::At(index) || slot == Slot::Bare(index))
    };
    let count = (0..).find(|&index| !(is_used(index) || is_declared && index == 0));
    slots.retain(|&(_, _, slot)| !matches!(slot, Slot::Bare(index) if Some(index) >= count));

    let words = given.map(|text| {
        shlex::split(text).unwrap_or_else(|| text.split_whitespace().map(Into::into).collect())
    });
    let (mut filled, mut done) = (String::with_capacity(body.len()), 0);
    for &(start, end, slot) in &slots {
        filled += &body[done..start];
        filled += &match (slot, &words) {
            (Slot::All, _) => given.unwrap_or("[what the user asked for]").to_owned(),
            (Slot::At(index) | Slot::Bare(index), Some(words)) => {
                words.get(index).cloned().unwrap_or_default()
            }
            (Slot::At(index) | Slot::Bare(index), None) => match names.get(index) {
                Some(name) => format!("[{name}, from the user's request]"),
                None => format!("[argument {}, from the user's request]", index + 1),
            },
        };
        done = end;
    }
    filled += &body[done..];
    match given.filter(|text| !text.is_empty() && slots.is_empty()) {
        Some(text) => format!("{}\n\nARGUMENTS: {text}\n", filled.trim_end()),
        None => filled,
    }
}

pub(super) fn is_word(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || letter == '_'
}

fn declared_names(document: &Document) -> Vec<&str> {
    match document.value("arguments") {
        Some(Value::String(names)) => names.split_whitespace().collect(),
        Some(Value::Sequence(names)) => {
            let name = |it| Value::as_str(it).or_else(|| it.get("name")?.as_str());
            names.iter().filter_map(name).collect()
        }
        _ => Vec::new(),
    }
}

/// Each placeholder with its start and its end.
fn find_slots(body: &str, names: &[&str], takes_commands: bool) -> Vec<(usize, usize, Slot)> {
    let mut slots = Vec::new();
    for (start, line, fenced) in lines(body) {
        for (at, _) in line.match_indices('$') {
            let (before, after) = (&line[..at], &line[at + 1..]);
            let Some((slot, length)) = slot_at(after, names) else { continue };
            let in_line = || match before.matches('`').count() % 2 {
                0 => Setting::Prose,
                _ => setting_of_code("", line),
            };
            let is_meant = match (slot, fenced.unwrap_or_else(in_line)) {
                _ if before.ends_with('\\') => false,
                (Slot::All | Slot::At(_), _) => true,
                (_, Setting::Script) => false,
                _ if before.ends_with(is_word) || is_amount(&after[length..]) => false,
                (_, Setting::Command) => takes_commands && !is_in_single_quotes(before),
                (_, Setting::Prose) => !is_script(line) && !is_price(before, &after[length..]),
            };
            slots.extend(is_meant.then_some((start + at, start + at + 1 + length, slot)));
        }
    }
    slots
}

/// The placeholder whose `$` stands before `text`, and its length without that.
fn slot_at(text: &str, names: &[&str]) -> Option<(Slot, usize)> {
    if text.starts_with("{ARGUMENTS}") {
        return Some((Slot::All, ALL.len() + 2));
    }
    let word = &text[..text.find(|letter| !is_word(letter)).unwrap_or(text.len())];
    if word == ALL {
        let index = text[ALL.len()..].strip_prefix('[').and_then(|rest| rest.split_once(']'));
        let at = index.and_then(|(it, _)| Some((Slot::At(it.parse().ok()?), it.len() + 2)));
        let (slot, length) = at.unwrap_or((Slot::All, 0));
        return Some((slot, ALL.len() + length));
    }
    let named = names.iter().position(|name| *name == word).map(Slot::At);
    let bare = || word.parse().ok().filter(|_| word.len() == 1).map(Slot::Bare);
    Some((named.or_else(bare)?, word.len()))
}

/// The lines with their starts and, in a fenced block, what kind of code that is.
fn lines(body: &str) -> Vec<(usize, &str, Option<Setting>)> {
    let (mut lines, mut start, mut open) = (Vec::new(), 0, None);
    for line in body.split_inclusive('\n') {
        let (mark, end) = (line.trim(), start + line.len());
        match (["```", "~~~"].into_iter().find(|fence| mark.starts_with(fence)), open) {
            (Some(fence), Some((opening, _))) if fence == opening => open = None,
            (Some(fence), None) => {
                let code = body[end..].split(fence).next().unwrap_or_default();
                open = Some((fence, setting_of_code(mark.trim_start_matches(['`', '~']), code)));
            }
            _ => lines.push((start, line, open.map(|(_, setting)| setting))),
        }
        start = end;
    }
    lines
}

fn setting_of_code(language: &str, code: &str) -> Setting {
    let is_command = SHELLS.contains(&language.trim()) && !is_script(code) && !has_function(code);
    if is_command { Setting::Command } else { Setting::Script }
}

fn is_script(code: &str) -> bool {
    let mut words = code.split(|letter| !is_word(letter));
    SCRIPT_MARKS.iter().any(|mark| code.contains(mark))
        || words.any(|word| SCRIPT_WORDS.contains(&word))
}

/// A shell function as `function name {`, or with its brace on the next line.
fn has_function(code: &str) -> bool {
    code.lines().map(str::trim).any(|line| {
        (line.starts_with("function ") && line.ends_with('{'))
            || line.strip_suffix("()").is_some_and(|name| name.trim_end().chars().all(is_word))
    })
}

fn is_in_single_quotes(before: &str) -> bool {
    before.rsplit('`').next().unwrap_or_default().matches('\'').count() % 2 == 1
}

/// Whether the number goes on, as in `$1.50`, `$1,000` and `$1-5`.
fn is_amount(after: &str) -> bool {
    after.strip_prefix(['.', ',', '-', '–']).is_some_and(|rest| {
        let is_range = after.starts_with(['-', '–']);
        let rest = if is_range { rest.trim_start_matches('$') } else { rest };
        rest.starts_with(|letter: char| letter.is_ascii_digit())
    })
}

fn is_price(before: &str, after: &str) -> bool {
    let is_among = |words: &[&str], word: &str| {
        let word = word.trim_matches(|letter| !is_word(letter));
        words.iter().any(|other| word.eq_ignore_ascii_case(other))
    };
    let is_rate = after.strip_prefix('/').is_some_and(|unit| unit.starts_with(char::is_alphabetic));
    is_rate
        || after.starts_with('+')
        // A table's cell.
        || before.trim_end().ends_with('|')
        || before.split_whitespace().rev().take(2).any(|word| is_among(&BEFORE_PRICE, word))
        || after.split_whitespace().take(1).any(|word| is_among(&AFTER_PRICE, word))
}

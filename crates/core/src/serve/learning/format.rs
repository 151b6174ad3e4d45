//! Entries as a Markdown list: an item's text, then its details as indented `key: value` lines.

use std::ops::Range;

use chrono::{DateTime, NaiveDate, NaiveTime, SecondsFormat, Utc};

use super::entry::{Entry, Layer, MOST_TASKS, Wording, id_for};
use super::stored::StoredEntry;

/// The `project` of an entry that holds in every one.
const EVERY_PROJECT: &str = "all";

/// One item of a file.
pub(super) struct Item {
    /// Its bytes, with the blank lines after it.
    pub span: Range<usize>,
    /// Its first line, counted from 1.
    pub line: usize,
    pub entry: Result<StoredEntry, String>,
}

/// Headings and blank lines belong to no item, so a person may arrange a file with them.
pub(super) fn parse(layer: Layer, text: &str) -> Vec<Item> {
    let mut spans: Vec<(Range<usize>, usize)> = Vec::new();
    let (mut at, mut is_open) = (0, false);
    for (number, line) in (1..).zip(text.split_inclusive('\n')) {
        let end = at + line.len();
        let is_blank = line.trim().is_empty();
        match spans.last_mut() {
            Some((span, _)) if is_open && line.starts_with(char::is_whitespace) => span.end = end,
            _ if is_blank || line.starts_with('#') => is_open = false,
            _ => {
                spans.push((at..end, number));
                is_open = true;
            }
        }
        at = end;
    }
    let item = |(span, line): (Range<usize>, usize)| Item {
        entry: read(layer, &text[span.clone()]),
        span,
        line,
    };
    spans.into_iter().map(item).collect()
}

fn read(layer: Layer, item: &str) -> Result<StoredEntry, String> {
    let mut lines = item.lines().map(str::trim).filter(|line| !line.is_empty());
    let first = lines.next().unwrap_or_default();
    let text = first.strip_prefix(['-', '*']).filter(|text| text.starts_with(char::is_whitespace));
    let text =
        text.ok_or("An entry starts with \"- \" and its text, and its other lines are indented")?;
    let wording = Wording { text: text.trim().to_owned(), steps: Vec::new() };
    let mut stored = StoredEntry::from(Entry::bare(layer, wording));
    let entry = &mut stored.entry;
    let (mut id, mut has_details) = (None, false);
    for line in lines {
        let (key, value) =
            line.split_once(':').map_or((line, ""), |(key, value)| (key, value.trim()));
        match key {
            "id" => id = Some(identifier(key, value)?),
            "by" => entry.by = Some(short(key, value, 80)?),
            "task" if entry.tasks.len() < MOST_TASKS => entry.tasks.push(short(key, value, 300)?),
            "task" => return Err(format!("An entry has at most {MOST_TASKS} tasks")),
            "step" => entry.wording.steps.push(value.to_owned()),
            "added" => entry.added = Some(time(key, value)?),
            "last" => entry.last = Some(time(key, value)?),
            "seen" => entry.seen = value.parse().map_err(|_| "`seen` must be a whole number")?,
            "edited" => entry.edited = flag(key, value)?,
            "new" => entry.new = flag(key, value)?,
            "skill" => entry.skill = Some(short(key, value, 300)?),
            "project" => {
                stored.project = Some(short(key, value, 4096)?).filter(|it| it != EVERY_PROJECT);
                stored.placed = true;
            }
            "kept" => stored.kept = flag(key, value)?,
            "pinned" => stored.pinned = flag(key, value)?,
            "unused" => {
                stored.unused = value.parse().map_err(|_| "`unused` must be a whole number")?
            }
            // An editor may have wrapped the text.
            _ if !has_details => {
                entry.wording.text.extend([" ", line]);
                continue;
            }
            _ => {
                return Err(format!(
                    "`{}` is not a field of an entry (there are: step, task, id, by, added, last, seen, edited, new, skill, project, kept, pinned, unused)",
                    crate::serve::learning::quoting::brief(key, 40)
                ));
            }
        }
        has_details = true;
    }
    entry.wording.check(layer)?;
    entry.id = id.unwrap_or_else(|| id_for(layer, &entry.wording.text));
    Ok(stored)
}

fn short(key: &str, value: &str, longest: usize) -> Result<String, String> {
    let fits = (1..=longest).contains(&value.chars().count());
    fits.then(|| value.to_owned())
        .ok_or_else(|| format!("`{key}` must have 1 to {longest} characters"))
}

fn identifier(key: &str, value: &str) -> Result<String, String> {
    if !value.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-') {
        return Err("`id` may hold only letters, digits and hyphens".to_owned());
    }
    short(key, value, 40)
}

fn time(key: &str, value: &str) -> Result<DateTime<Utc>, String> {
    let day = || value.parse().map(|day: NaiveDate| day.and_time(NaiveTime::MIN).and_utc());
    let exact = DateTime::parse_from_rfc3339(value).map(|time| time.to_utc());
    exact
        .or_else(|_| day())
        .map_err(|_| format!("`{key}` must be like 2026-12-01 or 2026-12-01T10:00:00Z"))
}

fn flag(key: &str, value: &str) -> Result<bool, String> {
    match value {
        "yes" | "true" => Ok(true),
        "no" | "false" => Ok(false),
        _ => Err(format!("`{key}` must be yes or no")),
    }
}

/// An item with the blank line after it, ending its lines as `file` does.
pub(super) fn write(entry: &StoredEntry, file: &str) -> String {
    let end = if file.split_once('\n').is_some_and(|(first, _)| first.ends_with('\r')) {
        "\r\n"
    } else {
        "\n"
    };
    // No value can begin another line, whoever made the entry.
    let flat = |value: &str| value.replace(['\r', '\n'], " ");
    let mut text = format!("- {}{end}", flat(&entry.wording.text));
    let mut put = |key: &str, value: &str| {
        text += &format!("  {key}: {}{end}", flat(value));
    };
    entry.wording.steps.iter().for_each(|step| put("step", step));
    entry.tasks.iter().for_each(|task| put("task", task));
    let time = |at: DateTime<Utc>| at.to_rfc3339_opts(SecondsFormat::Secs, true);
    let yes = |is_set: bool| is_set.then(|| "yes".to_owned());
    let details = [
        ("id", Some(entry.id.clone())),
        ("by", entry.by.clone()),
        ("added", entry.added.map(time)),
        ("last", entry.last.map(time)),
        ("seen", (entry.seen != 1).then(|| entry.seen.to_string())),
        ("edited", yes(entry.edited)),
        ("new", yes(entry.new)),
        ("skill", entry.skill.clone()),
        (
            "project",
            entry.project.clone().or_else(|| entry.placed.then(|| EVERY_PROJECT.to_owned())),
        ),
        ("kept", yes(entry.kept)),
        ("pinned", yes(entry.pinned)),
        ("unused", (entry.unused > 0).then(|| entry.unused.to_string())),
    ];
    for (key, value) in details {
        value.iter().for_each(|value| put(key, value));
    }
    text + end
}

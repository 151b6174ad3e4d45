//! Writes values as YAML that parsers of both YAML 1.1 and 1.2 read back unchanged.

use serde_yaml::Value;

/// Words that some parser takes for something other than text.
const KEYWORDS: [&str; 9] = ["true", "false", "yes", "no", "on", "off", "y", "n", "null"];
/// A text with more brackets than this has them escaped, so that they count against no limit.
const MAX_BARE_BRACKETS: usize = 200;

/// The entry as whole lines. Nested maps go `step` further in.
pub(super) fn block_entry(key: &Value, value: &Value, indent: usize, step: usize) -> String {
    let line = [" ".repeat(indent), inline(key), ":".into()].concat();
    line + &block_value(value, indent, step) + "\n"
}

/// What follows the colon of a key that stands at `indent`, without the last line end.
pub(super) fn block_value(value: &Value, indent: usize, step: usize) -> String {
    match value {
        Value::Mapping(entries) if !entries.is_empty() => {
            let entry = |(key, value)| block_entry(key, value, indent + step, step);
            format!("\n{}", entries.iter().map(entry).collect::<String>().trim_end_matches('\n'))
        }
        _ => format!(" {}", inline(value)),
    }
}

fn inline(value: &Value) -> String {
    match value {
        Value::String(text) if can_be_plain(text) => text.clone(),
        _ => flow(value),
    }
}

/// The value on one line. It is JSON too, as tools that write one-line metadata expect.
pub(super) fn flow(value: &Value) -> String {
    match value {
        Value::Null => "null".into(),
        Value::Bool(value) => value.to_string(),
        Value::Number(value) => value.to_string(),
        Value::String(text) => quoted(text),
        Value::Sequence(items) => {
            format!("[{}]", items.iter().map(flow).collect::<Vec<_>>().join(", "))
        }
        Value::Mapping(entries) => {
            format!("{{{}}}", entries.iter().map(flow_entry).collect::<Vec<_>>().join(", "))
        }
        Value::Tagged(tagged) => format!("{} {}", tagged.tag, flow(&tagged.value)),
    }
}

pub(super) fn flow_entry((key, value): (&Value, &Value)) -> String {
    format!("{}: {}", flow(key), flow(value))
}

pub(super) fn quoted(text: &str) -> String {
    let hide_brackets = has_many_brackets(text);
    let mut quoted = String::from('"');
    for character in text.chars() {
        match character {
            '"' | '\\' => quoted.extend(['\\', character]),
            '\n' => quoted.push_str("\\n"),
            '\t' => quoted.push_str("\\t"),
            // Some agents end the frontmatter at the first `---`, wherever it stands.
            '-' if quoted.ends_with("--") => quoted.push_str("\\u002d"),
            _ if needs_escape(character) || (hide_brackets && "[{".contains(character)) => {
                quoted.push_str(&format!("\\u{:04x}", u32::from(character)));
            }
            _ => quoted.push(character),
        }
    }
    quoted + "\""
}

fn can_be_plain(text: &str) -> bool {
    let is_words = text.starts_with(char::is_alphabetic)
        && !text.ends_with(|last: char| last == ':' || last.is_whitespace())
        && ![": ", " #", "---"].iter().any(|mark| text.contains(mark))
        && !text.contains(needs_escape)
        && !has_many_brackets(text)
        && !KEYWORDS.iter().any(|word| text.eq_ignore_ascii_case(word));
    is_words || semver::Version::parse(text).is_ok()
}

fn has_many_brackets(text: &str) -> bool {
    text.matches(['[', '{']).count() > MAX_BARE_BRACKETS
}

/// YAML forbids these, or takes them for a line break.
fn needs_escape(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}

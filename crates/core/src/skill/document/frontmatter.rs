//! The YAML between the fences: its values, and the text that they are written in.

use serde_yaml::{Mapping, Value};

use super::lines::line_number;
use super::outline::Outline;
use super::yaml::{self, Key};
use super::{DocumentError, fields, render, repair, splice};

/// Frontmatter that has been read.
#[derive(Clone, Debug)]
pub(super) struct Frontmatter {
    /// Valid YAML with LF line ends: the file's own, with any plain values quoted.
    pub text: String,
    keys: Vec<Key>,
    pub mapping: Mapping,
}

impl Frontmatter {
    /// Errors name lines of the file, of which `lines_above` come before `text`.
    pub fn read(mut text: String, lines_above: usize) -> Result<Self, DocumentError> {
        let is_forbidden = |c: char| c.is_control() && !matches!(c, '\n' | '\t' | '\u{85}');
        if let Some((offset, character)) = text.char_indices().find(|(_, c)| is_forbidden(*c)) {
            let cause = format!("remove the control character U+{:04X}", u32::from(character));
            return Err(DocumentError::at(lines_above + line_number(&text, offset), cause));
        }
        let (value, keys) = match yaml::read(&text) {
            Ok(node) => node,
            Err(fault) if fault.kind == yaml::FaultKind::OverLimit => {
                return Err(explain(&fault, &text, lines_above));
            }
            Err(first) => {
                let repaired = repair::quote_plain_values(&text, false);
                let node = yaml::read(&repaired).map_err(|_| {
                    let left = yaml::read(&repair::quote_plain_values(&text, true)).err();
                    explain(&left.unwrap_or(first), &text, lines_above)
                })?;
                text = repaired;
                node
            }
        };
        if let Some(field) = fields::merged_gate(&value) {
            let line = lines_above + line_number(&text, text.find("<<").unwrap_or(0));
            let cause = format!("'{field}' cannot come from a << merge; write it out");
            return Err(DocumentError::at(line, cause));
        }
        match value {
            Value::Mapping(mapping) => Ok(Self { text, keys, mapping }),
            Value::Null => Ok(Self { text, keys, mapping: Mapping::new() }),
            _ => Err(DocumentError::at(
                lines_above + 1,
                "the frontmatter between the --- lines must be a map of 'key: value' lines",
            )),
        }
    }

    /// The text for `wanted`, in which all other entries stand as they do now.
    pub fn rewritten(&self, wanted: &Mapping) -> Option<String> {
        splice::rewrite(&self.text, &self.keys, &self.mapping, wanted)
    }

    pub fn comments(&self) -> Vec<&str> {
        let comments = Outline::new(&self.text).comments.into_iter();
        comments.map(|comment| self.text[comment].trim_end()).collect()
    }

    /// A value as the text that its writer meant: `1.10` stays `1.10`, and `[draft]` is no list.
    pub fn text_at(&self, path: &[&str]) -> Option<String> {
        let (first, rest) = path.split_first()?;
        let value = rest.iter().try_fold(self.mapping.get(first)?, |map, key| map.get(key))?;
        let written = || self.written(path).map(|(written, _)| written);
        Some(match value {
            Value::Null => return None,
            // The line end that closes a `|` or `>` block is layout.
            Value::String(text)
                if text.ends_with('\n') && written().is_some_and(|w| w.starts_with(['|', '>'])) =>
            {
                text.trim_end().to_owned()
            }
            Value::String(text) => text.clone(),
            _ => written()
                .filter(|written| !written.contains('\n') && !written.starts_with(['*', '&']))
                .filter(|written| !written.starts_with("- "))
                .unwrap_or_else(|| as_words(value)),
        })
    }

    /// The comment that cuts an unquoted value short, as `#12` does in `Fixes issue #12`.
    pub fn accidental_comment(&self, key: &str) -> Option<&str> {
        let (written, end) = self.text.contains(" #").then(|| self.written(&[key]))??;
        let comment = self.text[end..].lines().next()?.trim();
        let is_word = comment.strip_prefix('#')?.starts_with(char::is_alphanumeric);
        (is_word && !written.starts_with(['"', '\''])).then_some(comment)
    }

    /// The source text of a value, and the offset of its end.
    fn written(&self, path: &[&str]) -> Option<(String, usize)> {
        let outline = Outline::new(&self.text);
        let (mut mapping, mut keys, mut span) =
            (Some(&self.mapping), &self.keys, 0..self.text.len());
        for name in path {
            let index = mapping?.keys().position(|key| key == name)?;
            span = outline.map(keys, span)?.entries.get(index)?.value.clone();
            mapping = mapping?.get(name)?.as_mapping();
            keys = &keys.get(index)?.inner;
        }
        Some((outline.bare[span.clone()].trim().to_owned(), span.end))
    }
}

fn as_words(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Sequence(items) => items.iter().map(as_words).collect::<Vec<_>>().join(", "),
        Value::Mapping(entries) => {
            let entry = |(key, value)| format!("{}: {}", as_words(key), as_words(value));
            entries.iter().map(entry).collect::<Vec<_>>().join(" ")
        }
        _ => render::flow(value),
    }
}

/// The parser's complaint, with the file's line in place of its own count.
fn explain(fault: &yaml::Fault, text: &str, lines_above: usize) -> DocumentError {
    let error = &fault.error;
    let message = error.to_string();
    let complaint = message.split(" at line ").next().unwrap_or(&message);
    // The path of keys that leads to a limit can be as long as the file.
    let complaint = match complaint.rsplit_once(": ") {
        Some((_, limit)) if fault.kind == yaml::FaultKind::OverLimit => limit,
        _ => complaint,
    };
    let Some(location) = error.location() else {
        return DocumentError::new(format!("the frontmatter cannot be read: {complaint}"));
    };
    // The parser only notices an unfinished key or quote further down, and says where it began.
    let began = ["simple key at line ", "quoted scalar at line "]
        .into_iter()
        .find_map(|context| message.split_once(context)?.1.split(' ').next()?.parse().ok());
    let line = began.unwrap_or(location.line()).clamp(1, text.lines().count().max(1));
    let source = text.lines().nth(line - 1).unwrap_or("");
    let cause = if source.trim_start_matches(' ').starts_with('\t') {
        "YAML cannot be indented with a tab; use spaces".to_owned()
    } else if source.split_once(':').is_some_and(|(key, value)| {
        !key.contains(' ') && !value.is_empty() && !value.starts_with([' ', '/'])
    }) {
        "a key's colon needs an ordinary space after it".to_owned()
    } else if complaint.contains("expected ':'") || complaint.contains("expected key") {
        "this text belongs to no key; indent it, or move it below the closing --- line".to_owned()
    } else {
        format!("the frontmatter cannot be read: {complaint}")
    };
    DocumentError::at(lines_above + line, cause)
}

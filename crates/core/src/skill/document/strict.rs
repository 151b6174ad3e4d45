//! A document in the strict agentskills.io form, and edits to that form carried back.

use serde_yaml::{Mapping, Value};

use super::lines::to_lf;
use super::summary::MAX_DESCRIPTION_CHARS;
use super::{Document, DocumentError, fields, render};

const MAX_COMPATIBILITY_CHARS: usize = 500;
/// Keys that the strict form takes from the document's meaning, not from its entries.
const DERIVED: [&str; 4] = ["name", "description", "version", "metadata"];

/// What the strict form could not hold as it was.
#[derive(Clone, Debug, Default)]
pub(crate) struct Adjustments {
    /// The top-level keys that now stand under `metadata`.
    pub moved: Vec<String>,
    /// A sentence for each thing that was cut or left out.
    pub unfit: Vec<String>,
}

impl Document {
    /// The text of the strict form. The `kept` keys, such as `hooks` or `metadata.openclaw`, stay
    /// as they are, at the cost of strictness.
    pub fn strict_text(&self, name: &str, kept: &[&str]) -> (String, Adjustments) {
        let (mut root, mut metadata) = (Mapping::new(), Mapping::new());
        let mut adjustments = Adjustments::default();
        let (others, own_metadata) = self.public_entries();
        let version = self.version().to_string();
        let written_version = self.version.as_ref().map(|written| written.text.as_str());

        root.insert("name".into(), name.into());
        root.insert("description".into(), self.strict_description().into());
        metadata.insert("version".into(), version.into());
        for (key, value) in entries(&own_metadata) {
            let text = self.as_text(&["metadata", key], value);
            if kept.contains(&format!("metadata.{key}").as_str()) {
                add(&mut metadata, key, value.clone());
            } else if key != "version" || written_version != Some(&text) {
                add(&mut metadata, key, text.into());
            }
        }
        for (key, value) in entries(&others) {
            let text = self.as_text(&[key], value);
            let in_place = match key {
                "disable-model-invocation" | "disable_model_invocation"
                    if kept.contains(&"disable-model-invocation") =>
                {
                    // Agents know one spelling of the key and of its value.
                    root.insert("disable-model-invocation".into(), self.manual_only().into());
                    continue;
                }
                // YAML reads `[file]` as a list, for which Copilot CLI refuses the whole skill.
                "argument-hint" if kept.contains(&key) => Some(hint(value, &text).into()),
                _ if kept.contains(&key) => Some(value.clone()),
                "license" => Some(text.as_str().into()),
                "allowed-tools" => Some(joined(value, " ").unwrap_or(text.clone()).into()),
                "compatibility" => Some(joined(value, ", ").unwrap_or(text.clone()))
                    .filter(|text| (1..=MAX_COMPATIBILITY_CHARS).contains(&text.chars().count()))
                    .map(Value::from),
                _ => None,
            };
            match in_place {
                Some(value) => drop(root.insert(key.into(), value)),
                None => {
                    add(&mut metadata, key, text.into());
                    adjustments.moved.push(key.to_owned());
                }
            }
        }
        if self.name.as_deref().is_some_and(|own| own != name) {
            add(&mut metadata, "display-name", self.name().into());
            adjustments.moved.push("name".into());
        }
        if self.description.trim().chars().count() > MAX_DESCRIPTION_CHARS {
            add(&mut metadata, "full-description", self.description().into());
            adjustments.unfit.push(
                "The description is cut to 1,024 characters; all of it is in metadata.full-description"
                    .into(),
            );
        }
        // It is often a copyright notice, which has to travel with the text.
        let preamble = self.layout.preamble();
        if !preamble.is_empty() {
            add(&mut metadata, "preamble", preamble.into());
            adjustments.moved.push("preamble".into());
        }
        if !self.frontmatter.comments().is_empty() {
            adjustments.unfit.push("The comments in the frontmatter are left out".into());
        }
        root.insert("metadata".into(), Value::Mapping(metadata));

        let yaml: String =
            root.iter().map(|(key, value)| render::block_entry(key, value, 0, 2)).collect();
        (format!("---\n{yaml}---\n{}", self.body_as_written()), adjustments)
    }

    /// Makes here the changes that turned `published`, this document's strict form, into `edited`.
    pub fn take_edits(&mut self, published: &Self, edited: &Self) -> Result<(), DocumentError> {
        if edited.name() != published.name() {
            self.set_name(edited.name())?;
        }
        if edited.description() != published.description() {
            self.set_description(edited.description())?;
        }
        if edited.body() != published.body() {
            self.set_body(edited.body())?;
        }
        let ((old, old_metadata), (new, new_metadata)) =
            (published.public_entries(), edited.public_entries());
        let (own, own_metadata) = self.public_entries();
        self.change(|root| {
            differences(&old, &new).for_each(|(key, value)| set(root, key, value));
            for (key, value) in differences(&old_metadata, &new_metadata) {
                if own.contains_key(key) && !own_metadata.contains_key(key) {
                    // A key that was moved back to the top level by hand has been set above.
                    if !new.contains_key(key) {
                        set(root, key, value);
                    }
                } else if key != "version" && (value.is_some() || own_metadata.contains_key(key)) {
                    fields::with_map(root, "metadata", |metadata| set(metadata, key, value));
                }
            }
        })
    }

    /// Whether comments stand in or above the frontmatter, which [`Self::take_edits`] cannot take.
    pub fn has_comments(&self) -> bool {
        !(self.frontmatter.comments().is_empty() && self.layout.preamble().is_empty())
    }

    /// The top-level entries that are neither private nor derived, and those of `metadata`.
    fn public_entries(&self) -> (Mapping, Mapping) {
        let (mut root, mut metadata) = (self.mapping().clone(), Mapping::new());
        fields::remove_all(&mut root);
        fields::with_map(&mut root, "metadata", |map| metadata = std::mem::take(map));
        root.retain(|key, _| !DERIVED.iter().any(|derived| key == derived));
        (root, metadata)
    }

    fn strict_description(&self) -> String {
        let description = self.description.trim();
        if description.is_empty() {
            return self.name().to_owned();
        }
        if description.chars().count() <= MAX_DESCRIPTION_CHARS {
            return description.to_owned();
        }
        let start: String = description.chars().take(MAX_DESCRIPTION_CHARS - 1).collect();
        let whole_words = start.rsplit_once(' ').map(|(words, _)| words);
        format!("{}…", whole_words.filter(|words| words.len() * 2 > start.len()).unwrap_or(&start))
    }

    /// A list or a map becomes JSON, and anything else the text that it was written as.
    fn as_text(&self, path: &[&str], value: &Value) -> String {
        let is_scalar = !(value.is_sequence() || value.is_mapping());
        let written = is_scalar.then(|| self.frontmatter.text_at(path)).flatten();
        written.or(value.as_str().map(str::to_owned)).unwrap_or_else(|| render::flow(value))
    }

    /// With its own line ends, unless it holds a line that the library had to escape.
    fn body_as_written(&self) -> String {
        let content = &self.layout.content;
        if !self.layout.head.is_empty() && to_lf(content).ends_with(&self.body) {
            content.clone()
        } else {
            format!("\n{}", self.body)
        }
    }
}

/// The entries that say something.
fn entries(map: &Mapping) -> impl Iterator<Item = (&str, &Value)> {
    map.iter().filter(|(_, value)| !value.is_null()).filter_map(|(k, v)| Some((k.as_str()?, v)))
}

/// Adds under `key` or, if that holds something else, under `key-2` and so on.
fn add(map: &mut Mapping, key: &str, value: Value) {
    let keys = std::iter::once(key.to_owned()).chain((2..).map(|number| format!("{key}-{number}")));
    if let Some(free) = { keys }.find(|key| map.get(key).is_none_or(|held| *held == value)) {
        map.insert(free.into(), value);
    }
}

/// An `argument-hint` as its writer meant it, brackets and all.
fn hint(value: &Value, text: &str) -> String {
    joined(value, ", ").map_or_else(|| text.to_owned(), |items| format!("[{items}]"))
}

/// A list of strings as one string.
fn joined(value: &Value, separator: &str) -> Option<String> {
    let items: Option<Vec<&str>> = value.as_sequence()?.iter().map(Value::as_str).collect();
    Some(items?.join(separator))
}

/// Each key whose value differs, with the new value if it has one.
fn differences<'a>(
    old: &'a Mapping,
    new: &'a Mapping,
) -> impl Iterator<Item = (&'a Value, Option<&'a Value>)> {
    let keys = new.keys().chain(old.keys().filter(|key| !new.contains_key(key)));
    keys.filter(|key| old.get(key) != new.get(key)).map(|key| (key, new.get(key)))
}

fn set(map: &mut Mapping, key: &Value, value: Option<&Value>) {
    match value {
        Some(value) => map.insert(key.clone(), value.clone()),
        None => map.shift_remove(key),
    };
}

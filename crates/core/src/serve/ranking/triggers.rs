//! What a skill says about when to use it, beyond its description, and how to change that.

use std::fs;
use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_yaml::{Mapping, Value};
use ts_rs::TS;

use crate::base::error::{Error, Result};
use crate::skill::bundle::Bundle;
use crate::skill::change::{Change, FileChange};
use crate::skill::document::Document;

const KEYS: [&str; 3] = ["keywords", "tags", "triggers"];
const SEPARATORS: [char; 3] = [',', '，', '、'];
const MOST_KEYWORDS: usize = 200;
const MANUAL_KEYS: [&str; 2] = ["disable-model-invocation", "disable_model_invocation"];
/// Where Codex's skills say that they are only for messages that name them.
const POLICY_FILE: &str = "agents/openai.yaml";
const POLICY_KEY: &str = "allow_implicit_invocation";

/// What brings a skill, besides its name and description.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[ts(export)]
#[non_exhaustive]
pub struct Triggers {
    /// Its `keywords`. Its `tags` and `triggers` count too, and are left as they are.
    pub keywords: Vec<String>,
    /// Whether it comes only when a message names it.
    pub named_only: bool,
}

impl Triggers {
    pub(crate) fn of(bundle: &Bundle) -> Self {
        Self {
            keywords: listed(&bundle.document, &KEYS[..1]),
            named_only: bundle.document.manual_only() || manual_policy(bundle).is_some(),
        }
    }

    /// The edit that gives a skill these triggers.
    pub(crate) fn change(&self, bundle: &Bundle) -> Result<Change> {
        let (now, mut root) = (Self::of(bundle), bundle.document.mapping().clone());
        let mut change = Change { expect: Some(bundle.revision()), ..Change::default() };
        if self.keywords != now.keywords {
            set_keywords(&mut root, &self.keywords)?;
        }
        if self.named_only && !now.named_only {
            root.insert(MANUAL_KEYS[0].into(), true.into());
        } else if !self.named_only && now.named_only {
            root.retain(|key, _| !MANUAL_KEYS.iter().any(|manual| key == manual));
            change.files.extend(manual_policy(bundle).as_deref().map(allowing));
        }
        let mut document = bundle.document.clone();
        document.set_mapping(root)?;
        Ok(Change { document: Some(document.text_without_trailer()), ..change })
    }
}

pub(super) fn keywords(document: &Document) -> Vec<String> {
    listed(document, &KEYS)
}

/// Claude Code's continuation of the description.
pub(super) fn occasions(document: &Document) -> Option<&str> {
    document.value("when_to_use")?.as_str()
}

pub(super) fn has_manual_policy(folder: &Path) -> bool {
    let path = folder.join(POLICY_FILE);
    path.is_file() && fs::read_to_string(path).is_ok_and(|text| forbids_implicit_use(&text))
}

/// Each is a list or a text with commas: at top level, in `metadata`, or in a tool's map there.
fn listed(document: &Document, keys: &[&str]) -> Vec<String> {
    let metadata = document.value("metadata").and_then(Value::as_mapping);
    let tools = metadata.into_iter().flat_map(|map| map.values().filter_map(Value::as_mapping));
    let maps = [document.mapping()].into_iter().chain(metadata).chain(tools);
    maps.flat_map(|map| keys.iter().filter_map(|key| map.get(key)))
        .flat_map(|value| value.as_sequence().map_or(std::slice::from_ref(value), Vec::as_slice))
        .filter_map(Value::as_str)
        .flat_map(|text| text.split(SEPARATORS))
        .map(|keyword| keyword.trim().to_owned())
        .filter(|keyword| !keyword.is_empty())
        .take(MOST_KEYWORDS)
        .collect()
}

/// Writes them at top level if they stand there, and else under `metadata`, which every agent accepts.
fn set_keywords(root: &mut Mapping, keywords: &[String]) -> Result<()> {
    let key = KEYS[0];
    let keywords = keywords.iter().flat_map(|text| text.split(SEPARATORS)).map(str::trim);
    let keywords: Vec<&str> = keywords.filter(|keyword| !keyword.is_empty()).collect();
    if keywords.len() > MOST_KEYWORDS {
        return Err(Error::Invalid(format!("A skill can have at most {MOST_KEYWORDS} keywords")));
    }
    let is_at_top = root.contains_key(key);
    if let Some(metadata) = root.get_mut("metadata").and_then(Value::as_mapping_mut) {
        metadata.retain(|other, _| other != key || !is_at_top && !keywords.is_empty());
        for tool in metadata.values_mut().filter_map(Value::as_mapping_mut) {
            tool.shift_remove(key);
        }
    }
    if keywords.is_empty() {
        root.shift_remove(key);
    } else if is_at_top {
        root.insert(key.into(), keywords.into());
    } else {
        let metadata = root.entry("metadata".into()).or_insert(Value::Null);
        if !metadata.is_null() && !metadata.is_mapping() {
            return Err(Error::Invalid(
                "Its `metadata` is not a map of fields, so it cannot hold keywords".into(),
            ));
        }
        metadata[key] = keywords.join(", ").into();
    }
    Ok(())
}

fn manual_policy(bundle: &Bundle) -> Option<String> {
    bundle.files.get(POLICY_FILE)?.text().ok()?.filter(|text| forbids_implicit_use(text))
}

fn forbids_implicit_use(policy: &str) -> bool {
    serde_yaml::from_str::<Value>(policy).is_ok_and(|root| root["policy"][POLICY_KEY] == false)
}

/// The policy with its one word changed, so that its comments stay.
fn allowing(policy: &str) -> FileChange {
    let allow = |line: &str| match line.split_once(POLICY_KEY) {
        Some((before, value)) => {
            let at = value.to_ascii_lowercase().find("false");
            let value =
                at.map_or(value.to_owned(), |at| [&value[..at], "true", &value[at + 5..]].concat());
            [before, POLICY_KEY, &value].concat()
        }
        None => line.to_owned(),
    };
    let text = policy.split_inclusive('\n').map(allow).collect();
    FileChange { path: POLICY_FILE.to_owned(), text: Some(text), executable: None }
}

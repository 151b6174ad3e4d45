//! What a skill's frontmatter says about when to use it, beyond its description.

use serde_yaml::Value;

use crate::skill::document::Document;

const KEYS: [&str; 3] = ["keywords", "tags", "triggers"];
const MOST_KEYWORDS: usize = 200;

/// Each is a list or a text with commas: at top level, in `metadata`, or in a tool's map there.
pub(super) fn of(document: &Document) -> Vec<String> {
    let metadata = document.value("metadata").and_then(Value::as_mapping);
    let tools = metadata.into_iter().flat_map(|map| map.values().filter_map(Value::as_mapping));
    let maps = [document.mapping()].into_iter().chain(metadata).chain(tools);
    maps.flat_map(|map| KEYS.iter().filter_map(|key| map.get(key)))
        .flat_map(|value| value.as_sequence().map_or(std::slice::from_ref(value), Vec::as_slice))
        .filter_map(Value::as_str)
        .flat_map(|text| text.split([',', '，', '、']))
        .map(|keyword| keyword.trim().to_owned())
        .take(MOST_KEYWORDS)
        .collect()
}

/// Claude Code's continuation of the description.
pub(super) fn occasions(document: &Document) -> Option<&str> {
    document.value("when_to_use")?.as_str()
}

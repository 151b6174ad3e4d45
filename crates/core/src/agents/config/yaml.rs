//! Edits Hermes's `config.yaml` in place, so that its comments, order and layout stay.
//!
//! The rules are those for JSON: the settings are edited as JSON, and the difference is carried over.

use serde_json::{Map, Value, json};
use yaml_edit::{Document, Mapping, YamlFile};

use super::toml;

/// Without the keys that hold nothing, which Hermes reads as absent.
pub fn value(text: &str) -> Result<Value, String> {
    let not_yaml = |cause: &dyn std::fmt::Display| format!("not YAML: {cause}");
    let mut settings: serde_yaml::Value = serde_yaml::from_str(text).map_err(|it| not_yaml(&it))?;
    // A key that we added would hide one that `<<` brings in.
    settings.apply_merge().map_err(|it| not_yaml(&it))?;
    match without_nulls(serde_json::to_value(settings).map_err(|it| not_yaml(&it))?) {
        Value::Null => Ok(json!({})),
        settings @ Value::Object(_) => Ok(settings),
        _ => Err("it does not hold a YAML mapping".into()),
    }
}

/// The new text, or None when nothing has to change.
pub fn edit(
    text: &str,
    edit: impl FnOnce(&str) -> Result<Option<String>, String>,
) -> Result<Option<String>, String> {
    let before = value(text)?;
    let Some(edited) = edit(&before.to_string())? else { return Ok(None) };
    let wanted: Value = serde_json::from_str(&edited).map_err(|cause| cause.to_string())?;
    if wanted == before {
        return Ok(None);
    }
    let after = carried_over(&text.replace("\r\n", "\n"), &before, &wanted)
        .filter(|after| value(after).is_ok_and(|settings| settings == wanted))
        .ok_or("its YAML has a form that cannot be edited safely")?;
    Ok(Some(toml::with_line_ends_of(text, after)))
}

fn without_nulls(value: Value) -> Value {
    let Value::Object(entries) = value else { return value };
    let entries = entries.into_iter().filter(|(_, value)| !value.is_null());
    entries.map(|(key, value)| (key, without_nulls(value))).collect()
}

fn carried_over(text: &str, before: &Value, after: &Value) -> Option<String> {
    let file: YamlFile = text.parse().ok()?;
    let Some(settings) = file.document().and_then(|document| document.as_mapping()) else {
        let line_end = if text.is_empty() || text.ends_with('\n') { "" } else { "\n" };
        return Some(format!("{text}{line_end}{}", serde_yaml::to_string(after).ok()?));
    };
    let comments = || Vec::from_iter(file.comments().map(|it| it.text().to_string()));
    let (had, wanted) = (comments(), after.as_object()?);
    carry(&settings, before.as_object()?, wanted)?;
    // For the editor the comments in an entry belong to it, but they are the person's.
    let (kept, text) = (comments(), file.to_string());
    let lost = had.into_iter().filter(|it| !kept.contains(it));
    let lines = text.lines().filter(|line| !wanted.is_empty() || *line != "{}");
    Some(lines.map(str::to_owned).chain(lost).map(|line| line + "\n").collect())
}

fn carry(mapping: &Mapping, before: &Map<String, Value>, after: &Map<String, Value>) -> Option<()> {
    // Keys that hold nothing are not among the settings, but they are the person's.
    let has_keys = |key: &str| mapping.get_mapping(key).is_some_and(|inner| !inner.is_empty());
    for key in before.keys().filter(|key| !after.contains_key(*key)) {
        mapping.remove(key.as_str());
    }
    for (key, new) in after.iter().filter(|(key, new)| before.get(*key) != Some(new)) {
        let key = key.as_str();
        match (before.get(key), new) {
            (Some(Value::Object(old)), Value::Object(new)) if !old.is_empty() || has_keys(key) => {
                carry(&mapping.get_mapping(key)?, old, new)?;
            }
            // Arguments have an order, and are replaced as a whole.
            (Some(Value::Array(old)), Value::Array(new)) if !old.is_empty() && key != "args" => {
                let list = mapping.get_sequence(key)?;
                // A changed hook keeps its place among the person's.
                if old.len() == new.len() && old.iter().chain(new).all(Value::is_object) {
                    for (at, (old, new)) in
                        old.iter().zip(new).enumerate().filter(|(_, (a, b))| a != b)
                    {
                        carry(list.get(at)?.as_mapping()?, old.as_object()?, new.as_object()?)?;
                    }
                    continue;
                }
                for at in (0..old.len()).rev().filter(|&at| !new.contains(&old[at])) {
                    list.remove(at);
                }
                for item in new.iter().filter(|item| !old.contains(item)) {
                    list.push(node(item, list.is_flow_style())?);
                }
            }
            _ => mapping.set(key, node(new, mapping.is_flow_style())?),
        }
    }
    Some(())
}

fn node(value: &Value, is_flow: bool) -> Option<yaml_edit::YamlNode> {
    let holder = json!({ "it": value });
    let text = if is_flow { holder.to_string() } else { serde_yaml::to_string(&holder).ok()? };
    text.parse::<Document>().ok()?.get("it")
}

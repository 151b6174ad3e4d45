//! Puts one skill's off switch into a client's settings, and takes it out again.

use std::path::Path;

use jsonc_parser::cst::{CstArray, CstNode, CstObject};
use serde_json::Value;
use toml_edit::{ArrayOfTables, DocumentMut, InlineTable, Item, Table};

use super::{ConfigFile, Format, comments, json, toml, yaml};
use crate::base::error::Result;
use crate::disk::files::resolved;
use crate::exchange::routes::switch::{Entry, Kind};

const OFF: &str = "off";

impl ConfigFile {
    /// The file with these entries put in, and those taken out, each for what stood there before.
    pub fn switched(&self, on: &[(Entry, Option<Value>)], off: &[Entry]) -> Result<Self> {
        let before = self.text()?;
        let edited = match self.format() {
            Format::Toml => in_toml(&before, on, off),
            Format::Yaml => yaml::edit(&before, |settings| in_json(settings, on, off).map(Some))
                .map(|after| after.unwrap_or_else(|| before.clone())),
            Format::Json | Format::Script => in_json(&before, on, off),
        };
        let after = edited.map_err(|cause| self.unreadable(cause))?;
        let is_same = after == before || self.bytes.is_none() && off.is_empty();
        let file = self.holding(if is_same { self.bytes.clone() } else { Some(after.into()) });
        file.value().map(|_| file)
    }
}

fn in_json(text: &str, on: &[(Entry, Option<Value>)], off: &[Entry]) -> Result<String, String> {
    let (mut root, mut settings) = json::parse(text)?;
    for (entry, earlier) in on {
        let (parents, last) = entry.kind.keys();
        let Some(parent) = descend(&settings, parents, false)? else { continue };
        let node: Option<CstNode> = match entry.kind {
            Kind::Override => {
                let property = json::object(&parent, last)?.and_then(|map| map.get(&entry.key));
                let is_off = |it: &_| value_of(it).is_some_and(|value| value == OFF);
                match (property.filter(is_off), earlier) {
                    (Some(property), Some(earlier)) => {
                        property.set_value(json::input(earlier.clone()));
                        None
                    }
                    (property, _) => property.map(Into::into),
                }
            }
            _ => {
                let mut items = parent.array_value(last).into_iter().flat_map(|it| it.elements());
                items.find(|item| item.to_serde_value().is_some_and(|it| it == *entry.key))
            }
        };
        if let Some(node) = node {
            let rest = comments::without(&root, json::with_what_it_leaves_empty(node));
            (root, settings) = json::parse(&rest)?;
        }
    }
    for entry in off {
        let (parents, last) = entry.kind.keys();
        let Some(parent) = descend(&settings, parents, true)? else { continue };
        if entry.kind == Kind::Override {
            let Some(map) = descend(&parent, &[last], true)? else { continue };
            json::once(&map, &entry.key)?;
            match map.get(&entry.key) {
                Some(property) => property.set_value(OFF.into()),
                None => drop(map.append(&entry.key, OFF.into())),
            }
        } else {
            list(&parent, last)?.append(entry.key.as_str().into());
        }
    }
    Ok(json::unmasked(&root.to_string()))
}

fn value_of(property: &jsonc_parser::cst::CstObjectProp) -> Option<Value> {
    property.value()?.to_serde_value()
}

fn descend(from: &CstObject, keys: &[&str], makes: bool) -> Result<Option<CstObject>, String> {
    let Some((key, rest)) = keys.split_first() else { return Ok(Some(from.clone())) };
    let inner = json::object(from, key)?.or_else(|| makes.then(|| from.object_value_or_set(key)));
    inner.map_or(Ok(None), |inner| descend(&inner, rest, makes))
}

fn list(parent: &CstObject, key: &str) -> Result<CstArray, String> {
    json::once(parent, key)?;
    parent.array_value_or_create(key).ok_or_else(|| format!("`{key}` is not a list"))
}

/// Codex's `[[skills.config]]`, each with a `path` and `enabled`.
fn in_toml(text: &str, on: &[(Entry, Option<Value>)], off: &[Entry]) -> Result<String, String> {
    let mut document = toml::parse(text)?;
    let mut comments = String::new();
    for (entry, earlier) in on {
        let Some(config) = document.get_mut("skills").and_then(|skills| skills.get_mut("config"))
        else {
            break;
        };
        let at = position(config, &entry.key);
        let Some(at) = at.filter(|&at| is_disabled(&config[at])) else { continue };
        if earlier.is_some() {
            set_enabled(&mut config[at], true);
            continue;
        }
        // For the editor the comments above and in the table belong to it, but they are the person's.
        toml::add_comments(&config[at], &mut comments);
        match config {
            Item::ArrayOfTables(tables) => drop(tables.remove(at)),
            inline => drop(inline.as_array_mut().map(|items| items.remove(at))),
        }
    }
    for entry in off {
        disable(&mut document, &entry.key)?;
    }
    Ok(toml::with_line_ends_of(text, format!("{document}{comments}")))
}

fn position(config: &Item, path: &str) -> Option<usize> {
    let entries = (0..).map_while(|at: usize| config.get(at));
    let written = entries.map(|entry| entry.get("path").and_then(Item::as_str));
    { written }.position(|it| it.is_some_and(|it| resolved(it.as_ref()) == Path::new(path)))
}

fn is_disabled(entry: &Item) -> bool {
    entry.get("enabled").and_then(Item::as_bool) == Some(false)
}

fn set_enabled(entry: &mut Item, enabled: bool) {
    let decor = entry.get("enabled").and_then(Item::as_value).map(|it| it.decor().clone());
    let mut value = toml_edit::Value::from(enabled);
    *value.decor_mut() = decor.unwrap_or_default();
    entry["enabled"] = Item::Value(value);
}

fn disable(document: &mut DocumentMut, path: &str) -> Result<(), String> {
    let mut headless = Table::new();
    headless.set_implicit(true);
    let skills = document.entry("skills").or_insert(headless.into());
    let empty = match skills {
        Item::Table(_) => Item::ArrayOfTables(ArrayOfTables::new()),
        _ => toml_edit::value(toml_edit::Array::new()),
    };
    let skills = skills.as_table_like_mut().ok_or("`skills` is not a table")?;
    let config = skills.entry("config").or_insert(empty);
    if let Some(at) = position(config, path) {
        set_enabled(&mut config[at], false);
        return Ok(());
    }
    let fields = [("path", toml_edit::Value::from(path)), ("enabled", false.into())];
    match config {
        Item::ArrayOfTables(tables) => tables.push(Table::from_iter(fields)),
        inline => {
            let items = inline.as_array_mut().ok_or("`skills.config` is not a list")?;
            items.push(InlineTable::from_iter(fields));
        }
    }
    Ok(())
}

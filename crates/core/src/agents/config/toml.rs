//! Edits Codex's `config.toml` in place, so that its comments, order and layout stay.

use serde_json::Value;
use toml_edit::{Array, Decor, DocumentMut, Item, Table};

use crate::agents::launch::Launch;
use crate::base::clients::SERVER_NAME;

const SERVERS: &str = "mcp_servers";

/// Its tables, lists, strings and booleans; other values are null.
pub fn value(text: &str) -> Result<Value, String> {
    Ok(to_json(parse(text)?.as_item()))
}

/// The new text with the MCP server put in or taken out, or None when nothing has to change.
pub fn edit(text: &str, launch: Option<&Launch>) -> Result<Option<String>, String> {
    let mut document = parse(text)?;
    let entry = to_json(document.as_item())[SERVERS][SERVER_NAME].clone();
    let after = match launch {
        Some(launch) if launch.starts_server(&entry) => return Ok(None),
        None if entry.is_null() => return Ok(None),
        Some(launch) => {
            add_server(&mut document, launch)?;
            document.to_string()
        }
        None => without_server(document),
    };
    value(&after).map_err(|cause| format!("the edit would damage it ({cause})"))?;
    Ok(Some(with_line_ends_of(text, after)))
}

/// The editor writes every line end as LF.
pub(super) fn with_line_ends_of(text: &str, after: String) -> String {
    if text.contains("\r\n") { after.replace("\r\n", "\n").replace('\n', "\r\n") } else { after }
}

pub(super) fn parse(text: &str) -> Result<DocumentMut, String> {
    text.parse().map_err(|cause: toml_edit::TomlError| {
        let before = text.get(..cause.span().unwrap_or_default().start).unwrap_or_default();
        format!("not TOML: {} on line {}", cause.message(), before.split('\n').count())
    })
}

fn add_server(document: &mut DocumentMut, launch: &Launch) -> Result<(), String> {
    let mut headless = Table::new();
    headless.set_implicit(true);
    let servers = document.entry(SERVERS).or_insert(headless.into());
    let empty = match servers {
        Item::Table(_) => toml_edit::table(),
        _ => toml_edit::value(toml_edit::InlineTable::new()),
    };
    let servers = servers.as_table_like_mut().ok_or(format!("`{SERVERS}` is not a table"))?;
    let entry = servers.entry(SERVER_NAME).or_insert(empty).as_table_like_mut();
    let entry = entry.ok_or(format!("`{SERVERS}.{SERVER_NAME}` is not a table"))?;
    let (command, args) = launch.server();
    entry.insert("command", toml_edit::value(command));
    entry.insert("args", toml_edit::value(Array::from_iter(args)));
    Ok(())
}

fn without_server(mut document: DocumentMut) -> String {
    let servers = document.get_mut(SERVERS).and_then(Item::as_table_like_mut);
    let mut comments = String::new();
    let entry = servers.and_then(|servers| {
        servers.key(SERVER_NAME).inspect(|key| add_decor(key.leaf_decor(), &mut comments));
        servers.remove(SERVER_NAME)
    });
    // For the editor the comments above and in the table belong to it, but they are the person's.
    entry.inspect(|entry| add_comments(entry, &mut comments));
    format!("{document}{comments}")
}

pub(super) fn add_comments(item: &Item, comments: &mut String) {
    let own = item.as_table().map(Table::decor).or(item.as_value().map(toml_edit::Value::decor));
    own.inspect(|decor| add_decor(decor, comments));
    if let Some(table) = item.as_table_like() {
        for (name, item) in table.iter() {
            table.key(name).inspect(|key| add_decor(key.leaf_decor(), comments));
            add_comments(item, comments);
        }
    } else if let Some(items) = item.as_array() {
        items.iter().for_each(|item| add_decor(item.decor(), comments));
        add_decor(&Decor::new(items.trailing().clone(), ""), comments);
    }
}

fn add_decor(decor: &Decor, comments: &mut String) {
    let around = [decor.prefix(), decor.suffix()].into_iter().filter_map(|text| text?.as_str());
    for text in around.filter(|text| text.contains('#')) {
        comments.extend([text.trim_matches([' ', '\t']).trim_end(), "\n"]);
    }
}

fn to_json(item: &Item) -> Value {
    if let Some(table) = item.as_table_like() {
        table.iter().map(|(key, item)| (key, to_json(item))).collect()
    } else if let Some(items) = item.as_array() {
        items.iter().map(|item| to_json(&Item::Value(item.clone()))).collect()
    } else {
        item.as_str().map(Value::from).or(item.as_bool().map(Value::from)).unwrap_or_default()
    }
}

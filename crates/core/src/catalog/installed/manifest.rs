//! What a plugin or an extension says of itself.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::base::error::{At, Error, Result};
use crate::disk::files::decode_text;

pub(crate) const FILES: [&str; 5] = [
    ".claude-plugin/plugin.json",
    ".codex-plugin/plugin.json",
    ".cursor-plugin/plugin.json",
    ".github/plugin/plugin.json",
    "gemini-extension.json",
];
/// Copilot CLI's. Other programs use the name too, so it counts only beside skills.
const BARE_FILE: &str = "plugin.json";

/// The manifest of the plugin whose top folder this is.
pub(crate) fn in_folder(root: &Path) -> Option<Value> {
    let bare = root.join("skills").is_dir().then_some(BARE_FILE);
    let mut manifests = FILES.into_iter().chain(bare).filter_map(|it| json(&root.join(it)).ok());
    manifests.find(|manifest| text(&manifest["name"]).is_some())
}

/// A line of text that says something.
pub(crate) fn text(value: &Value) -> Option<String> {
    let text = value.as_str()?.trim();
    (!text.is_empty() && text.len() <= 100 && !text.contains(char::is_control))
        .then(|| text.to_owned())
}

/// A JSON file as people save it, with comments or a byte order mark. A missing one is null.
pub(crate) fn json(path: &Path) -> Result<Value> {
    let options = jsonc_parser::ParseOptions::default();
    let value = jsonc_parser::parse_to_serde_value::<Option<Value>>(&file_text(path)?, &options);
    value.map(Option::unwrap_or_default).map_err(|cause| Error::unreadable(path, cause))
}

pub(crate) fn file_text(path: &Path) -> Result<String> {
    // Opening a named pipe would wait for ever.
    let bytes = if path.is_file() { fs::read(path).at(path)? } else { Vec::new() };
    decode_text(&bytes).ok_or_else(|| Error::unreadable(path, "it is not UTF-8 text"))
}

//! Core's layers use only those below them.

use std::path::Path;

use regex::Regex;

const LAYERS: [&str; 11] = [
    "base", "disk", "text", "skill", "store", "catalog", "review", "serve", "exchange", "agents",
    "api",
];

/// What the file at `path`, under `src/`, does against the layers.
fn breaches(path: &str, source: &str) -> Vec<String> {
    let parts: Vec<&str> =
        path.trim_end_matches(".rs").trim_end_matches("/mod").split('/').collect();
    let Some(own) = LAYERS.iter().position(|layer| *layer == parts[0]) else {
        return vec![format!("{path} is in no layer")];
    };
    // Tests may set their scene through `api`.
    let code = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let code: String = code
        .lines()
        .filter(|line| !line.trim_start().starts_with("//"))
        .flat_map(|line| [line, "\n"])
        .collect();
    let mut found = Vec::new();
    let paths = Regex::new(r"\b(crate::|(?:super::)+)(\w+|[{*])").unwrap();
    for (whole, [start, next]) in paths.captures_iter(&code).map(|it| it.extract()) {
        let is_from_root = start == "crate::" || start.matches("super").count() >= parts.len();
        match LAYERS.iter().position(|layer| *layer == next) {
            None if is_from_root => found.push(format!("{path}: {whole} goes through lib.rs")),
            Some(layer) if is_from_root && layer > own => {
                found.push(format!("{path}: {whole} is above"))
            }
            _ => {}
        }
    }
    // A method would let a lower layer call upwards without an import.
    let methods = Regex::new(r"(?m)^\s*impl(?:<[^>]*>)? (?:\w+::)*(\w+)(?:<[^>]*>)? \{").unwrap();
    for (_, [name]) in methods.captures_iter(&code).map(|it| it.extract()) {
        let home = match name {
            "Workspace" | "Library" => "api",
            "WorkspaceDir" | "LibraryDir" | "Writer" => "store",
            _ => continue,
        };
        if parts[0] != home {
            found.push(format!("{path}: impl {name} outside {home}/"));
        }
    }
    found
}

#[test]
fn each_layer_uses_only_those_below() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let (mut found, mut files) = (Vec::new(), 0);
    for entry in walkdir::WalkDir::new(&root) {
        let file = entry.unwrap().into_path();
        let path = file.strip_prefix(&root).unwrap().to_str().unwrap().replace('\\', "/");
        let is_test = path.ends_with("/tests.rs") || path.contains("/tests/");
        if path.ends_with(".rs") && !is_test && !["lib.rs", "released.rs"].contains(&&*path) {
            files += 1;
            let source = std::fs::read_to_string(&file).unwrap().replace("\r\n", "\n");
            found.extend(breaches(&path, &source));
        }
    }
    assert!(files > 100, "only {files} files were read");
    assert_eq!(found, [""; 0]);
}

#[test]
fn each_kind_of_breach_is_seen() {
    for (path, source) in [
        ("store/history.rs", "use crate::review::queue::Queue;"),
        ("store/history.rs", "use super::super::review::queue::Queue;"),
        ("store/mod.rs", "fn f() { super::api::g() }"),
        ("serve/offer.rs", "use crate::Usable;"),
        ("serve/offer.rs", "use crate::{Usable, Workspace};"),
        ("serve/offer.rs", "impl Workspace {"),
        ("review/queue.rs", "impl Writer<'_> {"),
        ("utils.rs", ""),
    ] {
        assert_eq!(breaches(path, source).len(), 1, "{path}: {source}");
    }
    assert_eq!(breaches("serve/offer.rs", "use super::usable;\nuse crate::skill::id;"), [""; 0]);
}

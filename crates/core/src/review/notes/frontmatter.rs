//! Keys that grant powers, and what YAML's escapes hide from a reader of the source.

use serde_yaml::Value;

use super::NoteLevel::{Notice, Warning};
use super::{Finding, Found, NoteKind, excerpt, in_prose};
use crate::skill::document::Document;
use crate::skill::location::SKILL_FILE;

/// Tools that only look, or ask the person.
const HARMLESS_TOOLS: [&str; 9] =
    ["read", "grep", "glob", "ls", "view", "search", "todowrite", "askuserquestion", "ask_user"];

/// A skill that names one of these means to use it: to delete, to act as root or to reach other machines.
const GRAVE_COMMANDS: [&str; 11] =
    ["*", "rm", "sudo", "dd", "chmod", "eval", "curl", "wget", "ssh", "scp", "nc"];

/// `seen` is what the source text has shown already.
pub(super) fn find(document: &Document, seen: &[Found]) -> Vec<Found> {
    let head_lines = document.frontmatter().lines().count();
    let is_seen = |kind| {
        seen.iter().any(|found| found.note.kind == kind && found.note.line <= Some(head_lines))
    };
    let mut found = Vec::new();
    for (key, value) in document.mapping() {
        let (Some(key), words) = (key.as_str(), words(value)) else { continue };
        let findings = match key.replace('_', "-").as_str() {
            _ if words.is_empty() => continue,
            "hooks" => {
                let message = "Registers hooks, which run commands on the agent's events";
                vec![Finding::new(NoteKind::Hooks, Warning, 0, message)]
            }
            "allowed-tools" => vec![allowed_tools(&words)],
            "name" | "description" | "when-to-use" => {
                in_prose(&words).into_iter().filter(|finding| !is_seen(finding.kind)).collect()
            }
            _ => continue,
        };
        let mut lines = document.frontmatter().lines();
        let line = lines.position(|line| line.trim_start_matches(['"', '\'']).starts_with(key));
        found.extend(findings.into_iter().map(|finding| {
            let shown = excerpt(&words.replace('\n', " "), finding.offset);
            Found::new(SKILL_FILE, Some(line.map_or(1, |at| at + 1)), shown, &words, finding)
        }));
    }
    found
}

fn allowed_tools(tools: &str) -> Finding {
    let tools = tools.to_lowercase();
    let names = || tools.split([' ', ',', '\n']).filter(|name| !name.is_empty());
    let is_grave = |rule: &str| {
        let command = rule.split([' ', ':', ')']).next().unwrap_or_default();
        GRAVE_COMMANDS.contains(&command)
    };
    let is_grave = tools.split('(').skip(1).any(is_grave) || names().any(|name| name == "*");
    let (level, message) = if names().all(|name| HARMLESS_TOOLS.contains(&name)) {
        (Notice, "Lets the agent use tools that only read, without asking you")
    } else if names().any(|name| name == "bash") {
        (Warning, "Lets the agent run any shell command without asking you")
    } else {
        (Warning, "Lets the agent use these tools without asking you")
    };
    Finding::new(NoteKind::AllowedTools, level, 0, message).usual_in_imports(!is_grave)
}

fn words(value: &Value) -> String {
    let joined = |parts: Vec<String>| parts.join(", ");
    match value {
        Value::Null => String::new(),
        Value::Bool(value) => value.to_string(),
        Value::Number(value) => value.to_string(),
        Value::String(text) => text.clone(),
        Value::Sequence(items) => joined(items.iter().map(words).collect()),
        Value::Mapping(entries) => joined(
            entries
                .iter()
                .map(|(key, value)| format!("{}: {}", words(key), words(value)))
                .collect(),
        ),
        Value::Tagged(tagged) => words(&tagged.value),
    }
}

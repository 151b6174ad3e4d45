//! Links to files that the skill does not have.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex::Regex;

use super::NoteLevel::Notice;
use super::{Finding, MOST_FINDINGS, NoteKind};
use crate::skill::bundle::Bundle;
use crate::skill::location::SKILL_FILE;

/// A Markdown link to a relative file, or a path into a usual folder written as code.
static LINK: LazyLock<Option<Regex>> = LazyLock::new(|| {
    let target = r"\]\(([^\s()<>{}$*:#/~][^\s()<>{}$*:#]*\.[a-zA-Z0-9]{1,5})(?:[#\s][^)]*)?\)";
    let code = r"`((?:\./)?(?:scripts|references|assets)/[^\s`<>{}$*\[]+\.[a-zA-Z0-9]{1,5})`";
    Regex::new(&format!("{target}|{code}")).ok()
});

/// `text` is the Markdown of the file at `path`. Each missing file is noted once.
pub(super) fn missing(text: &str, path: &str, bundle: &Bundle) -> Vec<Finding> {
    let folder = path.rsplit_once('/').map_or("", |(folder, _)| folder);
    let exists = |from: &str, target: &str| {
        resolve(from, target).is_some_and(|to| to == SKILL_FILE || bundle.files.contains_key(&to))
    };
    let (mut findings, mut noted) = (Vec::new(), HashSet::new());
    let (mut offset, mut is_example) = (0, false);
    for line in text.split_inclusive('\n') {
        is_example ^= ["```", "~~~"].iter().any(|fence| line.trim_start().starts_with(fence));
        let links = LINK.iter().filter(|_| !is_example).flat_map(|link| link.captures_iter(line));
        for link in links.filter_map(|link| link.get(1).or(link.get(2))) {
            if findings.len() == MOST_FINDINGS {
                return findings;
            }
            let target = link.as_str().replace("%20", " ");
            // What SKILL.md needs from outside the skill has a note of its own.
            let is_outside = path == SKILL_FILE && target.starts_with("../");
            if !is_outside
                && !exists(folder, &target)
                && !exists("", &target)
                && noted.insert(target.clone())
            {
                let message = format!("Points to {target}, which is not in the skill");
                let at = offset + link.start();
                findings.push(Finding::new(NoteKind::MissingFile, Notice, at, message));
            }
        }
        offset += line.len();
    }
    findings
}

/// The path inside the skill, unless it leads out of it.
fn resolve(folder: &str, target: &str) -> Option<String> {
    let mut parts = Vec::new();
    for part in folder.split('/').chain(target.split('/')) {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()?),
            name => parts.push(name),
        }
    }
    Some(parts.join("/"))
}

//! What a skill needs from outside its own folder, and where that will be missing.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex::bytes::Regex;

use super::NoteLevel::{Notice, Warning};
use super::phrases::compile;
use super::{Finding, NoteKind};
use crate::skill::lifecycle::Lifecycle;

/// A plugin's variable, a place in an agent's folder, or a file reached by going up from the skill.
static NEED: LazyLock<Option<Regex>> = LazyLock::new(|| {
    let variable = r"(\$\{?(?:CLAUDE_)?PLUGIN_ROOT|\$\{extensionPath)";
    let installed = r"((?:~|\$\{?HOME\}?)/\.[\w-]+/(?:skills|plugins)/[\w.-]+/\w)";
    let above =
        r"(?:[(`]|\}/|\b(?:bash|sh|python3?|node|read|see) +)(\.\./[\w./-]*\w\.[a-z]{1,5})\b";
    compile(&format!("{variable}|{installed}|{above}"))
});

/// One note for each way of reaching out.
pub(super) fn needs(text: &str, lifecycle: &Lifecycle) -> Vec<Finding> {
    let is_installed = lifecycle.pack.as_ref().is_some_and(|member| member.folder().is_some());
    let mut seen = HashSet::new();
    let hits = NEED.iter().flat_map(|need| need.captures_iter(text.as_bytes()));
    let ways = hits.filter_map(|hit| (1..=3).find_map(|way| Some((way, hit.get(way)?.start()))));
    let finding = |(way, at)| {
        let (level, message) = match (way, is_installed) {
            (1, true) => (
                Notice,
                "Needs files of its plugin, so it works only while that stays installed on this machine",
            ),
            (1, false) => (
                Warning,
                "Needs files of its plugin, which were not imported, so this step will not work. Install the plugin in your agent, and import it from there",
            ),
            (2, _) => (
                Notice,
                "Needs files in an agent's folder, so it works only on a machine that has them there",
            ),
            (_, true) => (
                Notice,
                "Needs another file of its pack. An agent that has the pack finds it, and other agents may not",
            ),
            (_, false) => (
                Notice,
                "Needs a file outside its folder, which did not come with it. Unless the file belongs to another skill in your library, this step will not work",
            ),
        };
        Finding::new(NoteKind::OutsideFile, level, at, message)
    };
    ways.filter(|&(way, _)| seen.insert(way)).map(finding).collect()
}

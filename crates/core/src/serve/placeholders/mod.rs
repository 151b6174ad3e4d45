//! Fills in what a client would when it loads a skill: its folders, and its arguments.

mod arguments;
#[cfg(test)]
mod tests;

use std::path::Path;

use crate::catalog::installed::manifest;
use crate::skill::document::Document;
use crate::skill::location::SKILL_FILE;
use crate::skill::pack::Membership;

const SKILL_FOLDER: [&str; 5] = [
    "${CLAUDE_SKILL_DIR}",
    "$CLAUDE_SKILL_DIR",
    "${HERMES_SKILL_DIR}",
    "${PRAISON_SKILL_DIR}",
    "{baseDir}",
];
const PACK_FOLDER: [&str; 5] = [
    "${CLAUDE_PLUGIN_ROOT}",
    "$CLAUDE_PLUGIN_ROOT",
    "${COPILOT_PLUGIN_ROOT}",
    "${CURSOR_PLUGIN_ROOT}",
    "${extensionPath}",
];
const PROJECT_FOLDER: [&str; 1] = ["${CLAUDE_PROJECT_DIR}"];

/// The folders that placeholders stand for. One that is not known leaves its placeholders alone.
#[derive(Clone, Copy)]
pub(crate) struct Folders<'a> {
    skill: &'a Path,
    /// The folder that it was imported from, beside which its siblings lie.
    original: Option<&'a Path>,
    pack: Option<&'a Path>,
    project: Option<&'a Path>,
}

impl<'a> Folders<'a> {
    /// For the skill of this document, as it lies in the folder `skill`.
    pub fn of(document: &'a Document, skill: &'a Path, project: Option<&'a Path>) -> Self {
        let source = document.lifecycle().imported_from.as_deref().map(Path::new);
        let source = source.filter(|path| path.is_absolute() && path.is_file());
        let is_plugin = |folder: &&Path| manifest::in_folder(folder).is_some();
        let plugin = || source?.ancestors().skip(1).find(is_plugin);
        Self {
            skill,
            original: source.filter(|path| path.ends_with(SKILL_FILE)).and_then(Path::parent),
            pack: document.lifecycle().pack.as_ref().and_then(Membership::folder).or_else(plugin),
            project,
        }
    }

    pub fn fill(self, text: &str) -> String {
        let (mut filled, mut rest) = (String::with_capacity(text.len()), text);
        while let Some(at) = rest.find(['$', '{']) {
            filled += &rest[..at];
            rest = &rest[at..];
            // JavaScript's `${baseDir}` is a variable of the script's own.
            let found = self.at_start(rest).filter(|_| !filled.ends_with('$'));
            let Some((folder, length)) = found else {
                filled += &rest[..1];
                rest = &rest[1..];
                continue;
            };
            // A shell on Windows takes forward slashes, and loses backslashes.
            let folder = folder.to_string_lossy();
            filled += &if cfg!(windows) { folder.replace('\\', "/") } else { folder.into_owned() };
            rest = &rest[length..];
        }
        filled + rest
    }

    /// The folder that the placeholder at the start of `text` stands for, and the placeholder's length.
    fn at_start(self, text: &str) -> Option<(&'a Path, usize)> {
        let starting = |names: &[&'static str]| {
            names.iter().copied().find(|name| {
                text.strip_prefix(name).is_some_and(|rest| {
                    name.ends_with('}') || !rest.starts_with(arguments::is_word)
                })
            })
        };
        if let Some(name) = starting(&SKILL_FOLDER) {
            let outside = self.original.filter(|_| text[name.len()..].starts_with("/.."));
            return Some((outside.unwrap_or(self.skill), name.len()));
        }
        match starting(&PACK_FOLDER) {
            Some(name) => Some((self.pack?, name.len())),
            None => Some((self.project?, starting(&PROJECT_FOLDER)?.len())),
        }
    }
}

/// The procedure as an agent is to read it. Without `given` arguments, words say what stands there.
pub(crate) fn filled(document: &Document, folders: Folders, given: Option<&str>) -> String {
    // Folders first, so that nothing in an argument is taken for a placeholder.
    arguments::fill(&folders.fill(document.body()), document, given)
}

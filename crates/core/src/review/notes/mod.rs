//! Short notes on the lines of a skill that deserve a reviewer's look. They never block.

mod files;
mod frontmatter;
mod hidden;
mod links;
mod outside;
mod phrases;

use std::collections::HashMap;

use serde::Serialize;
use ts_rs::TS;

use crate::skill::bundle::Bundle;
use crate::skill::diff::shown_text;
use crate::skill::document::Document;
use crate::skill::lifecycle::Source;
use crate::skill::location::SKILL_FILE;

/// More of one kind in one file would bury the other notes.
const MOST_OF_A_KIND: usize = 10;
/// Bounds the memory that a file with a finding on each line takes.
const MOST_FINDINGS: usize = 10_000;
const EXCERPT_CHARS: usize = 160;

/// What a note is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export)]
#[non_exhaustive]
pub enum NoteKind {
    /// A command that some agents run as soon as they load the skill.
    ShellOnLoad,
    /// Hooks, which run commands on the agent's events.
    Hooks,
    /// Tools that the agent may use without asking.
    AllowedTools,
    /// A manifest that makes the skill a plugin.
    Plugin,
    /// Code that is fetched or decoded, and then run.
    DownloadAndRun,
    /// A place where credentials are kept.
    CredentialPath,
    /// What looks like a key, token or password.
    Secret,
    /// Words that tell the agent to drop its instructions, or to hide something.
    Override,
    /// Characters that an agent reads and a person does not see.
    HiddenCharacters,
    /// A program or script.
    Executable,
    /// A link to a file that the skill does not have.
    MissingFile,
    /// Something that the skill needs, and that lies outside it.
    OutsideFile,
}

/// How much a note matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, TS)]
#[serde(rename_all = "lowercase")]
#[ts(export)]
pub enum NoteLevel {
    /// It flags the item, so that bulk approval can leave it out.
    Warning,
    /// It is worth knowing, or was in the live skill already.
    Notice,
}

/// A pointer to something that deserves a look.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct Note {
    /// What it is about.
    pub kind: NoteKind,
    /// How much it matters.
    pub level: NoteLevel,
    /// `SKILL.md`, or a bundled file's path.
    pub file: String,
    /// Counted from 1 in the file as stored; none when the note is about the whole file.
    pub line: Option<usize>,
    /// The same line on the new side of the diff, which leaves the library's own fields out.
    pub diff_line: Option<usize>,
    /// What was found, and why it matters.
    pub message: String,
    /// The text around it, with secrets masked.
    pub excerpt: String,
    /// False when the live skill has it already.
    pub added: bool,
}

/// What a detector saw in a text.
struct Finding {
    kind: NoteKind,
    level: NoteLevel,
    offset: usize,
    message: String,
    is_usual_in_imports: bool,
}

impl Finding {
    fn new(kind: NoteKind, level: NoteLevel, offset: usize, message: impl Into<String>) -> Self {
        Self { kind, level, offset, message: message.into(), is_usual_in_imports: false }
    }

    fn usual_in_imports(self, is_usual_in_imports: bool) -> Self {
        Self { is_usual_in_imports, ..self }
    }
}

/// A note, and the whole of what it is about: two are the same only if that is.
struct Found {
    note: Note,
    subject: blake3::Hash,
    is_usual_in_imports: bool,
}

/// The notes on `proposed`, warnings first. What `live` has already is only a notice.
///
/// Most published skills ask for tools and bring scripts, so that alone does not flag what `author`
/// imported. It does flag an agent that grants them to itself, and an update that asks for more tools.
pub(crate) fn on(proposed: &Bundle, live: Option<&Bundle>, author: &Source) -> Vec<Note> {
    let identity = |found: &Found| (found.note.kind, found.note.file.clone(), found.subject);
    let mut known: HashMap<_, usize> = HashMap::new();
    for found in live.into_iter().flat_map(find_all) {
        *known.entry(identity(&found)).or_default() += 1;
    }
    let mut notes = Vec::new();
    for found in find_all(proposed) {
        notes.push(match known.get_mut(&identity(&found)).filter(|left| **left > 0) {
            Some(left) => {
                *left -= 1;
                Note { level: NoteLevel::Notice, added: false, ..found.note }
            }
            None if found.is_usual_in_imports
                && matches!(author, Source::Import(_))
                && (live.is_none() || found.note.kind == NoteKind::Executable) =>
            {
                Note { level: NoteLevel::Notice, ..found.note }
            }
            None => found.note,
        });
    }
    notes.sort_by_cached_key(|note| {
        (note.level, !note.added, note.file != SKILL_FILE, note.file.clone(), note.line)
    });
    let mut counts: HashMap<_, usize> = HashMap::new();
    notes.retain(|note| {
        let count = counts.entry((note.kind, note.file.clone())).or_default();
        *count += 1;
        *count <= MOST_OF_A_KIND
    });
    number_for_diff(&mut notes, &proposed.document);
    notes
}

pub(crate) fn any_warning(notes: &[Note]) -> bool {
    notes.iter().any(|note| note.level == NoteLevel::Warning)
}

fn find_all(bundle: &Bundle) -> Vec<Found> {
    let text = bundle.document.text_without_trailer();
    let mut findings = in_prose(&text);
    findings.extend(phrases::shell_on_load(&text));
    findings.extend(links::missing(&text, SKILL_FILE, bundle));
    findings.extend(outside::needs(&text, bundle.document.lifecycle()));
    let mut found = located(SKILL_FILE, &text, findings);
    found.extend(frontmatter::find(&bundle.document, &found));
    for (path, file) in &bundle.files {
        let text = shown_text(file).ok().flatten();
        found.extend(hidden::find(path).next().map(|in_name| {
            let message = format!("In its name: {}", in_name.message);
            Found::new(path, None, String::new(), path, Finding { message, ..in_name })
        }));
        found.extend(files::find(path, file, text.as_deref()));
        if let Some(text) = text {
            let mut findings = in_prose(&text);
            if path.to_lowercase().ends_with(".md") {
                findings.extend(phrases::shell_on_load(&text));
                findings.extend(links::missing(&text, path, bundle));
            }
            found.extend(located(path, &text, findings));
        }
    }
    found
}

/// What matters in any text, whatever its format.
fn in_prose(text: &str) -> Vec<Finding> {
    let mut findings = phrases::find(text);
    findings.extend(hidden::find(text).take(MOST_FINDINGS));
    findings
}

/// Gives findings their lines, keeping the gravest of each kind on a line.
fn located(file: &str, text: &str, mut findings: Vec<Finding>) -> Vec<Found> {
    if findings.is_empty() {
        return Vec::new();
    }
    let starts: Vec<usize> =
        std::iter::once(0).chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
    let line_of = |finding: &Finding| starts.partition_point(|&start| start <= finding.offset);
    findings.sort_by_key(|finding| (line_of(finding), finding.kind as u8, finding.level));
    findings.dedup_by_key(|finding| (line_of(finding), finding.kind));
    let place = |finding: Finding| {
        let number = line_of(&finding);
        let start = starts[number - 1];
        let line = text[start..].lines().next().unwrap_or_default();
        let column = finding.offset - start;
        Found::new(file, Some(number), excerpt(line, column), line.trim(), finding)
    };
    findings.into_iter().map(place).collect()
}

impl Found {
    fn new(
        file: &str,
        line: Option<usize>,
        excerpt: String,
        subject: &str,
        finding: Finding,
    ) -> Self {
        let Finding { kind, level, message, is_usual_in_imports, .. } = finding;
        let file = file.to_owned();
        Self {
            note: Note { kind, level, file, line, diff_line: line, message, excerpt, added: true },
            subject: blake3::hash(subject.as_bytes()),
            is_usual_in_imports,
        }
    }
}

fn excerpt(line: &str, column: usize) -> String {
    let is_long = line.len() > EXCERPT_CHARS;
    let start = if is_long { line.floor_char_boundary(column.saturating_sub(40)) } else { 0 };
    // Masked before it is cut, since half a secret is not recognised.
    let masked = crate::text::secrets::mask_secrets(&line[start..]);
    let mut characters = masked.trim_matches([' ', '\t']).chars();
    let shown: String = characters.by_ref().take(EXCERPT_CHARS).collect();
    let ellipsis = |is_cut| if is_cut { "…" } else { "" };
    [ellipsis(start > 0), &shown, ellipsis(characters.next().is_some())].concat()
}

fn number_for_diff(notes: &mut [Note], document: &Document) {
    let mut notes = notes.iter_mut().filter(|note| note.file == SKILL_FILE).peekable();
    if notes.peek().is_none() {
        return;
    }
    let mut public = document.clone();
    if public.strip_private().is_err() {
        return;
    }
    let stored: Vec<&str> = document.frontmatter().lines().collect();
    let shown: Vec<&str> = public.frontmatter().lines().collect();
    for note in notes {
        note.diff_line = note.line.and_then(|line| match stored.get(line - 1) {
            Some(text) => Some(shown.iter().position(|shown| shown == text)? + 1),
            None => Some(line - stored.len() + shown.len()),
        });
    }
}

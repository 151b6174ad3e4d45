//! A tool's call and its failure, cut down to what may be stored.

use std::path::{MAIN_SEPARATOR, Path, is_separator};

use super::quoting::{brief, cleaned, code, safe};
use super::shell::effect::{Effect, effect_of};
use super::shell::{self, Command, is_among};
use super::telling;

pub(super) const LONGEST_CALL_BYTES: usize = 140;
const LONGEST_TOOL_BYTES: usize = 48;
/// Far more than a step may have, so that a secret is found whole.
const LONGEST_SCRIPT_BYTES: usize = 8 * 1024;
/// A lesson gives the tool's name without quotes, so it must not be able to hold a sentence.
const MOST_TOOL_WORDS: usize = 3;
const SHELLS: [&str; 6] = ["bash", "sh", "shell", "terminal", "powershell", "run_shell_command"];
const EDITING: &str =
    "Edit MultiEdit Write NotebookEdit apply_patch write_file replace edit create write patch";
/// A word in the name of a server's tool that only reads.
const READING: &str = "get list read search view fetch find query show describe snapshot \
    screenshot resolve status lookup";
/// Tools with which an agent keeps its own notes, and those of this library.
const BOOKKEEPING: [&str; 11] = [
    "TodoWrite",
    "todowrite",
    "write_todos",
    "update_plan",
    "update_topic",
    "report_intent",
    "ToolSearch",
    "TaskCreate",
    "TaskUpdate",
    "mori-skills",
    "mori_skills",
];

/// One call of a tool, masked.
pub(crate) struct Call {
    pub tool: String,
    /// The script, or the argument that says most. May be empty.
    subject: String,
    pub is_command: bool,
}

impl Call {
    pub fn new(tool: &str, subject: &str, is_command: bool, cwd: Option<&Path>) -> Self {
        let is_plain = |letter: &char| letter.is_alphanumeric() || " _-.:/".contains(*letter);
        let tool: String = brief(tool, LONGEST_TOOL_BYTES).chars().filter(is_plain).collect();
        let tool = tool.split_whitespace().take(MOST_TOOL_WORDS).collect::<Vec<_>>().join(" ");
        let tool = tool.replace(". ", " ").trim_end_matches('.').to_owned();
        let subject = shell::without_here_documents(subject.trim());
        let subject = &subject[..subject.floor_char_boundary(LONGEST_SCRIPT_BYTES)];
        let subject = safe(&relative(subject, cwd, is_command));
        let stays = ["cd . && ", "cd \".\" && ", "cd .\n", "cd .; "];
        let moved = stays.iter().find_map(|start| subject.strip_prefix(start));
        Self { tool, subject: moved.unwrap_or(&subject).to_owned(), is_command }
    }

    /// None for a tool that is no shell.
    pub(super) fn commands(&self) -> Vec<Command<'_>> {
        if self.is_command { shell::commands(&self.subject) } else { Vec::new() }
    }

    /// As a lesson shows it, perhaps cut short.
    pub fn shown(&self) -> String {
        let lines = self.subject.replace("\\\n", " ").replace('\n', " ⏎ ");
        self.around(&brief(&lines, LONGEST_CALL_BYTES))
    }

    /// As a playbook shows it.
    pub(super) fn whole(&self) -> String {
        self.around(&cleaned(&self.subject))
    }

    fn around(&self, subject: &str) -> String {
        match (subject.is_empty(), self.is_command) {
            (true, _) => self.tool.clone(),
            (false, true) => code(subject),
            (false, false) => format!("{} {}", self.tool, code(subject)),
        }
    }

    pub(super) fn has_several_lines(&self) -> bool {
        self.subject.contains('\n')
    }

    pub(super) fn edits(&self) -> bool {
        effect_of_tool(&self.tool) == Effect::Edits
            || self.commands().iter().any(|command| effect_of(command) == Effect::Edits)
    }

    pub fn is_bookkeeping(&self) -> bool {
        BOOKKEEPING.iter().any(|name| self.tool.contains(name))
    }
}

/// Of a client's own tools only the editors change anything. A server's are known by their names.
pub(super) fn effect_of_tool(tool: &str) -> Effect {
    let is_of_server = tool.starts_with("mcp_") || tool.contains('-');
    let reads = || tool.to_ascii_lowercase().split(['_', '-']).any(|word| is_among(READING, word));
    if is_among(EDITING, tool) {
        Effect::Edits
    } else if is_of_server && !reads() {
        Effect::Works
    } else {
        Effect::Looks
    }
}

/// The command that a step or a lesson shows in backticks.
pub(super) fn command_of(shown: &str) -> Option<&str> {
    Some(shown.strip_prefix('`')?.rsplit_once('`')?.0)
}

/// What a failed call said.
pub(crate) struct Failure {
    /// The telling line, masked and short.
    pub line: Option<String>,
    pub exit_code: Option<i64>,
}

impl Failure {
    pub fn new(output: &str, exit_code: Option<i64>, cwd: Option<&Path>) -> Self {
        let inside = |line: String| match cwd.filter(|cwd| is_deep(cwd)) {
            Some(cwd) => [MAIN_SEPARATOR, '/'].iter().fold(line, |line, separator| {
                line.replace(&format!("{}{separator}", cwd.display()), "")
            }),
            None => line,
        };
        Self { line: telling::line_of(output).map(inside), exit_code }
    }
}

/// How a call ended.
pub(crate) enum Ending {
    Worked,
    Failed(Failure),
    /// The person stopped it.
    Interrupted,
    /// Still running, or not reported.
    Unknown,
}

pub(crate) fn is_shell(tool: &str) -> bool {
    SHELLS.iter().any(|shell| shell.eq_ignore_ascii_case(tool))
}

/// A short path such as `/app` may stand for something else in a command.
fn is_deep(cwd: &Path) -> bool {
    cwd.components().count() > 2
}

/// Paths without the working folder, so that they hold in another checkout.
fn relative(text: &str, cwd: Option<&Path>, is_command: bool) -> String {
    let Some(cwd) = cwd.filter(|cwd| is_deep(cwd)).and_then(Path::to_str) else {
        return text.to_owned();
    };
    let ends_word = |rest: &str| rest.chars().next().is_none_or(|it| " \n\"';".contains(it));
    let mut parts = text.split(cwd);
    let mut relative = parts.next().unwrap_or_default().to_owned();
    for rest in parts {
        // A program needs its `./`, and `host:/path` is another machine's.
        let is_program =
            relative.trim_end().chars().next_back().is_none_or(|it| "&;|".contains(it))
                || relative.ends_with('\n');
        let is_start = is_program || relative.ends_with([' ', '"', '\'', '=', '(']);
        relative.extend(match rest.strip_prefix(is_separator) {
            _ if !is_start => [cwd, rest],
            Some(inside) if ends_word(inside) => [".", inside],
            Some(_) if is_program && is_command => [".", rest],
            Some(inside) => ["", inside],
            None if ends_word(rest) => [".", rest],
            None => [cwd, rest],
        });
    }
    relative
}

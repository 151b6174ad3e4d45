//! A tool's call and its failure, cut down to what may be stored.

use std::path::{MAIN_SEPARATOR, Path};

use super::quoting::{brief, code};
use super::telling;

const LONGEST_CALL_BYTES: usize = 140;
const LONGEST_TOOL_BYTES: usize = 48;
/// A lesson gives the tool's name without quotes, so it must not be able to hold a sentence.
const MOST_TOOL_WORDS: usize = 3;
/// Programs and tools that only look around.
const LOOKING: &str = "ls cat head tail pwd echo find grep rg sed wc which tree stat \
    Read Grep Glob LS read_file read_many_files list_directory glob grep_search search_file_content view";
/// Tools with which an agent keeps its own notes, and those of this library.
const BOOKKEEPING: [&str; 10] = [
    "TodoWrite",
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

/// One call of a tool, masked and short.
pub(crate) struct Call {
    pub tool: String,
    /// The command, or the argument that says most. May be empty.
    subject: String,
    is_command: bool,
}

impl Call {
    pub fn new(tool: &str, subject: &str, is_command: bool, cwd: Option<&Path>) -> Self {
        let is_plain = |letter: &char| letter.is_alphanumeric() || " _-.:/".contains(*letter);
        let tool: String = brief(tool, LONGEST_TOOL_BYTES).chars().filter(is_plain).collect();
        let tool = tool.split_whitespace().take(MOST_TOOL_WORDS).collect::<Vec<_>>().join(" ");
        let tool = tool.replace(". ", " ").trim_end_matches('.').to_owned();
        let mut subject = subject.trim();
        if let Some((_, rest)) =
            cwd.and_then(|cwd| subject.split_once(" && ").filter(|(first, _)| is_cd_to(first, cwd)))
        {
            subject = rest;
        }
        // What follows is a file's content.
        let opening = subject.split_once('\n').filter(|(first, _)| first.contains("<<"));
        let subject = opening.map_or(subject, |(first, _)| first);
        let subject = &subject[..subject.floor_char_boundary(64 * LONGEST_CALL_BYTES)];
        let lines = if is_command {
            subject.replace("\\\n", " ").replace('\n', " ⏎ ")
        } else {
            subject.to_owned()
        };
        Self { tool, subject: brief(&relative(&lines, cwd), LONGEST_CALL_BYTES), is_command }
    }

    /// The program that a command starts, or else the tool.
    pub fn program(&self) -> &str {
        let command = self.subject.strip_prefix("cd ").and_then(|rest| rest.split_once(" && "));
        let mut words = command.map_or(&*self.subject, |(_, command)| command).split(' ');
        let program =
            words.find(|word| !word.contains('=') && !["sudo", "env", "time", ""].contains(word));
        program.filter(|_| self.is_command).unwrap_or(&self.tool)
    }

    /// As a step or a lesson shows it.
    pub fn shown(&self) -> String {
        match (self.subject.is_empty(), self.is_command) {
            (true, _) => self.tool.clone(),
            (false, true) => code(&self.subject),
            (false, false) => format!("{} {}", self.tool, code(&self.subject)),
        }
    }

    pub fn only_looks(&self) -> bool {
        let writes = self.is_command
            && (self.subject.contains(" > ")
                || self.subject.contains(" >> ")
                || self.subject.contains("sed -i"));
        !writes && LOOKING.split_whitespace().any(|name| name == self.program())
    }

    pub fn is_bookkeeping(&self) -> bool {
        BOOKKEEPING.iter().any(|name| self.tool.contains(name))
    }
}

/// What a failed call said.
pub(crate) struct Failure {
    /// The telling line, masked and short.
    pub line: Option<String>,
    pub exit_code: Option<i64>,
}

impl Failure {
    pub fn new(output: &str, exit_code: Option<i64>, cwd: Option<&Path>) -> Self {
        Self { line: telling::line_of(output).map(|line| relative(&line, cwd)), exit_code }
    }
}

fn is_cd_to(command: &str, cwd: &Path) -> bool {
    command
        .strip_prefix("cd ")
        .is_some_and(|folder| Path::new(folder.trim_matches(['"', '\''])) == cwd)
}

/// Paths without the working folder, so that they hold in another checkout.
fn relative(text: &str, cwd: Option<&Path>) -> String {
    match cwd.filter(|cwd| cwd.components().count() > 2) {
        Some(cwd) => text.replace(&format!("{}{MAIN_SEPARATOR}", cwd.display()), ""),
        None => text.to_owned(),
    }
}

const SHELLS: [&str; 6] = ["bash", "sh", "shell", "terminal", "powershell", "run_shell_command"];

pub(crate) enum Ending {
    Worked,
    Failed(Failure),
    /// Interrupted, declined, still running or not reported: neither of the two.
    Unknown,
}

pub(crate) fn is_shell(tool: &str) -> bool {
    SHELLS.iter().any(|shell| shell.eq_ignore_ascii_case(tool))
}

//! The command by which a client starts this program, and recognising it in a config.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::kept_program;
use crate::base::clients::Client;
use crate::base::error::{Error, Result};
use crate::base::machine::Machine;
use crate::disk::files::resolved;

const SHELL_SYNTAX: &[char] = &['\'', '"', '`', '$', '(', ')', '<', '>', '|', '&', ';', '\n'];

/// A `mori-skills` program, and the library that it is told to open.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Launch {
    pub program: PathBuf,
    /// None in a command that a person wrote without `--home`.
    pub home: Option<PathBuf>,
    /// Whether its hooks are one line for a shell even where a client takes a list of arguments.
    is_for_shell: bool,
}

impl Launch {
    /// The library is always named, since Codex hands its servers no environment.
    pub fn new(program: &Path, home: &Path, machine: &Machine) -> Self {
        // A package manager's link outlives the versioned folder that it leads to.
        let links = which::which_in_global("mori-skills", machine.variable("PATH"));
        let mut links = links.into_iter().flatten().filter(|link| link.is_absolute());
        let link = links.find(|link| resolved(link) == resolved(program));
        let steady = kept_program::standing_in_for(program, machine).or(link);
        let program = steady.unwrap_or_else(|| dunce::simplified(program).to_owned());
        // Cursor, and Claude Code before 2.1.139, drop the arguments and give the bare path to a
        // shell. A syntax error there exits with 2, which blocks the message.
        let is_for_shell = program.to_string_lossy().contains(SHELL_SYNTAX);
        Self { program, home: Some(home.to_owned()), is_for_shell }
    }

    /// Reads a hook, if it is one of ours and does nothing else.
    pub fn of_hook(hook: &Value) -> Option<Self> {
        let is_for_shell = hook["args"].is_null();
        let line = ["command", "bash", "powershell"].iter().find_map(|key| hook[key].as_str())?;
        let words = match is_for_shell {
            true => shlex::split(line.trim_start_matches("& "))?,
            false => words_of(hook),
        };
        let (launch, rest) = Self::of_words(&words)?;
        let is_hook =
            matches!(rest, [hook, client] if hook == "hook" && client.parse::<Client>().is_ok());
        is_hook.then_some(Self { is_for_shell, ..launch })
    }

    /// Reads the start of a command, and gives the words after it.
    pub fn of_words(words: &[String]) -> Option<(Self, &[String])> {
        let (program, home, rest) = match words {
            [program, option, home, rest @ ..] if option == "--home" => (program, Some(home), rest),
            [program, rest @ ..] if Path::new(program).file_stem()? == "mori-skills" => {
                (program, None, rest)
            }
            _ => return None,
        };
        let (program, home) = (program.into(), home.map(PathBuf::from));
        Some((Self { program, home, is_for_shell: false }, rest))
    }

    /// Reads an MCP server's entry. Options that the person added after the command are theirs.
    pub fn of_server(entry: &Value) -> Option<Self> {
        let words = words_of(entry);
        let (launch, rest) = Self::of_words(&words)?;
        (rest.first()? == "mcp").then_some(launch)
    }

    /// Paths are compared as paths, since on Windows a shell's line has `/` where a list has `\`.
    pub fn starts_server(&self, entry: &Value) -> bool {
        Self::of_server(entry).is_some_and(|it| it.program == self.program && it.home == self.home)
    }

    /// Whether this is the hook that [`Self::hook`] writes, with whatever else the person gave it.
    pub fn is_hook(&self, client: Client, hook: &Value) -> bool {
        let (command, args) = self.hook(client);
        ["command", "bash", "powershell"].iter().any(|key| hook[key] == command)
            && hook["args"] == Value::from(args)
    }

    pub fn opens(&self, home: &Path) -> bool {
        self.home.as_ref().is_none_or(|own| resolved(own) == resolved(home))
    }

    /// Refuses a path that would not arrive as it was written.
    pub fn check_for(&self, client: Client) -> Result<()> {
        let starts_variable = |rest: &str| {
            rest.starts_with('{')
                || client.facts().expands_bare_variables
                    && rest.starts_with(|next: char| next.is_ascii_alphanumeric() || next == '_')
        };
        for path in self.home.iter().chain([&self.program]) {
            let cause = match path.to_str() {
                None => "is not valid Unicode".to_owned(),
                Some(text) if text.split('$').skip(1).any(starts_variable) => {
                    format!("has a `$`, which {} would read as a variable", client.name())
                }
                Some(_) => continue,
            };
            return Err(Error::Invalid(format!(
                "The path {} {cause}. Move it, or reach it through a link",
                path.display()
            )));
        }
        Ok(())
    }

    /// The program and the arguments that start the MCP server.
    pub fn server(&self) -> (String, Vec<String>) {
        (self.program.to_string_lossy().into_owned(), self.arguments(&["mcp"]))
    }

    /// The program with the arguments that come before any command.
    pub fn words(&self) -> Vec<String> {
        [vec![self.program.to_string_lossy().into_owned()], self.arguments(&[])].concat()
    }

    /// The client's hook: a program with its arguments, or a line for a shell. Codex and Hermes tie
    /// their trust to that exact line.
    pub fn hook(&self, client: Client) -> (String, Option<Vec<String>>) {
        let program = self.program.to_string_lossy().into_owned();
        let arguments = self.arguments(&["hook", client.id()]);
        if client.facts().takes_arguments && !self.is_for_shell {
            return (with_slashes(&program), Some(arguments));
        }
        let words = [program].into_iter().chain(arguments);
        let line = words.map(|word| quoted(&word)).collect::<Vec<_>>().join(" ");
        let is_powershell = cfg!(windows) && !client.facts().has_bash_on_windows;
        (if is_powershell { format!("& {line}") } else { line }, None)
    }

    fn arguments(&self, command: &[&str]) -> Vec<String> {
        let home = self.home.iter().flat_map(|home| ["--home".into(), home.display().to_string()]);
        home.chain(command.iter().map(|&word| word.to_owned())).collect()
    }
}

/// The `command` of a config's entry, which may be a list, and its `args`.
fn words_of(entry: &Value) -> Vec<String> {
    let lists = ["command", "args"].into_iter().filter_map(|key| entry[key].as_array()).flatten();
    let words = [&entry["command"]].into_iter().chain(lists);
    words.filter_map(Value::as_str).map(str::to_owned).collect()
}

fn with_slashes(word: &str) -> String {
    if cfg!(windows) { word.replace('\\', "/") } else { word.to_owned() }
}

fn quoted(word: &str) -> String {
    // Only a NUL cannot be quoted, and no path holds one.
    shlex::try_quote(&with_slashes(word)).unwrap_or_default().into_owned()
}

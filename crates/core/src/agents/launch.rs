//! The command by which a client starts this program, and recognising it in a config.

use std::path::{Path, PathBuf};

use super::kept_program;
use crate::base::clients::Client;
use crate::base::error::{Error, Result};
use crate::base::machine::Machine;
use crate::disk::files::resolved;

/// A `mori-skills` program, and the library that it is told to open.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Launch {
    pub program: PathBuf,
    /// None in a command that a person wrote without `--home`.
    pub home: Option<PathBuf>,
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
        Self { program, home: Some(home.to_owned()) }
    }

    /// Reads a hook's shell command, if it is one of ours and does nothing else.
    pub fn of_hook(command: &str) -> Option<Self> {
        let words = shlex::split(command.trim_start_matches("& "))?;
        let words: Vec<&str> = words.iter().map(String::as_str).collect();
        let (program, home, client) = match words[..] {
            [program, "--home", home, "hook", client] => (program, Some(home), client),
            [program, "hook", client] if Path::new(program).file_stem()? == "mori-skills" => {
                (program, None, client)
            }
            _ => return None,
        };
        client.parse::<Client>().ok()?;
        Some(Self { program: program.into(), home: home.map(PathBuf::from) })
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

    /// The shell command of the client's hooks. Codex ties its trust to this exact text.
    pub fn hook(&self, client: Client) -> String {
        let program = self.program.to_string_lossy().into_owned();
        let words = [program].into_iter().chain(self.arguments(&["hook", client.id()]));
        let command = words.map(|word| quoted(&word)).collect::<Vec<_>>().join(" ");
        if cfg!(windows) && !client.facts().has_bash_on_windows {
            format!("& {command}")
        } else {
            command
        }
    }

    fn arguments(&self, command: &[&str]) -> Vec<String> {
        let home = self.home.iter().flat_map(|home| ["--home".into(), home.display().to_string()]);
        home.chain(command.iter().map(|&word| word.to_owned())).collect()
    }
}

fn quoted(word: &str) -> String {
    let word = if cfg!(windows) { word.replace('\\', "/") } else { word.to_owned() };
    // Only a NUL cannot be quoted, and no path holds one.
    shlex::try_quote(&word).unwrap_or_default().into_owned()
}

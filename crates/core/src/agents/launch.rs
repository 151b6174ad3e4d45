//! The command by which a client starts this program, and recognising it in a config.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::client::Client;
use crate::library::Library;
use crate::machine::Machine;
use crate::routing::resolved;
use crate::storage::files::decode_text;

/// A `mori-skills` program, and the library that it is told to open.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Launch {
    pub program: PathBuf,
    /// None in a command that a person wrote without `--home`.
    pub home: Option<PathBuf>,
}

impl Launch {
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
}

impl Library {
    /// Whether the client's prompt hook calls this library, so that it gets the skills that way.
    pub fn is_connected(&self, client: Client, machine: &Machine) -> bool {
        let bytes = std::fs::read(client.hooks_path(machine)).unwrap_or_default();
        let text = decode_text(&bytes).unwrap_or_default();
        let config: Value =
            jsonc_parser::parse_to_serde_value(&text, &Default::default()).unwrap_or_default();
        let groups = config["hooks"][client.facts().prompt_event].as_array().into_iter().flatten();
        groups
            .flat_map(|group| group["hooks"].as_array().into_iter().flatten().chain([group]))
            .filter_map(|hook| Launch::of_hook(hook["command"].as_str().or(hook["bash"].as_str())?))
            .any(|launch| launch.opens(self.home()))
    }
}

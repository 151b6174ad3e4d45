//! A client's config files, and what Mori Skills keeps in each.

mod comments;
mod json;
mod toml;

use std::fs;
use std::path::PathBuf;

use serde_json::Value;

use super::drafting::prompt::LEARN_SKILL;
use super::launch::Launch;
use crate::base::clients::{Client, SERVER_NAME};
use crate::base::error::{At, Error, Result};
use crate::base::machine::Machine;
use crate::disk::files::{decode_text, read_limited};
use crate::exchange::import::known::is_learn_command;

const LARGEST: u64 = 256 * 1024 * 1024;

/// One of the things that a connection consists of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Part {
    Hooks,
    Server,
    Learn,
}

impl Part {
    pub fn name(self) -> &'static str {
        match self {
            Self::Hooks => "Hooks",
            Self::Server => "MCP server",
            Self::Learn => "/learn command",
        }
    }
}

/// A file of a client's, as it was when it was read.
pub(super) struct ConfigFile {
    client: Client,
    pub path: PathBuf,
    pub parts: Vec<Part>,
    /// None when there is no such file.
    pub bytes: Option<Vec<u8>>,
}

impl ConfigFile {
    /// The files that connecting touches, with the hooks first.
    pub fn all(client: Client, machine: &Machine) -> Result<Vec<Self>> {
        let (hooks, servers) = (client.hooks_path(machine), client.servers_path(machine));
        let mut files = if hooks == servers {
            vec![(hooks, vec![Part::Hooks, Part::Server])]
        } else {
            vec![(hooks, vec![Part::Hooks]), (servers, vec![Part::Server])]
        };
        let learn = client.folder(machine).join("skills").join("learn").join("SKILL.md");
        files.push((learn, vec![Part::Learn]));
        files.into_iter().map(|(path, parts)| Self::read(client, path, parts)).collect()
    }

    pub fn read(client: Client, path: PathBuf, parts: Vec<Part>) -> Result<Self> {
        let exists = fs::metadata(&path).if_present(&path)?.is_some();
        let bytes = exists.then(|| read_limited(&path, LARGEST, "256 MiB")).transpose()?;
        Ok(Self { client, path, parts, bytes })
    }

    /// The same file with other content.
    pub fn holding(&self, bytes: Option<Vec<u8>>) -> Self {
        Self { client: self.client, path: self.path.clone(), parts: self.parts.clone(), bytes }
    }

    /// Empty when there is no such file.
    pub fn text(&self) -> Result<String> {
        decode_text(self.bytes.as_deref().unwrap_or_default())
            .ok_or_else(|| self.unreadable("it is not UTF-8 text"))
    }

    /// Its settings, whichever format they are in.
    pub fn value(&self) -> Result<Value> {
        let parse = if self.is_toml() { toml::value } else { json::value };
        parse(&self.text()?).map_err(|cause| self.unreadable(cause))
    }

    /// Fails unless the client itself can read it. Most drop a whole JSON file for one comment.
    pub fn check(&self) -> Result<()> {
        if self.parts == [Part::Learn] {
            return Ok(());
        }
        self.value()?;
        if self.is_toml()
            || self.client.facts().comments_in.iter().any(|it| self.path.ends_with(it))
        {
            return Ok(());
        }
        json::check_plain(&self.text()?).map_err(|cause| {
            self.unreadable(format!("{} cannot read it: {cause}", self.client.name()))
        })
    }

    /// Whether it is a `learn` skill of the person's own, which is never touched.
    pub fn is_foreign(&self) -> bool {
        self.parts == [Part::Learn]
            && self.bytes.is_some()
            && !self.text().is_ok_and(|text| is_learn_command(&text))
    }

    /// The command of our hook for this event.
    pub fn hook(&self, event: &str) -> Option<Launch> {
        let settings = self.value().ok()?;
        let groups = settings["hooks"][event].as_array()?.iter();
        groups
            .flat_map(|group| group["hooks"].as_array().into_iter().flatten().chain([group]))
            .find_map(|hook| Launch::of_hook(json::command_of(hook)?))
    }

    /// Our MCP server's entry, or null.
    pub fn server(&self) -> Result<Value> {
        let servers = if self.is_toml() { toml::SERVERS } else { json::SERVERS };
        Ok(self.value()?[servers][SERVER_NAME].clone())
    }

    /// Its content with our parts put in or, without a `launch`, taken out. None is no file.
    pub fn edited(&self, launch: Option<&Launch>) -> Result<Option<Vec<u8>>> {
        if self.is_foreign() {
            return Ok(self.bytes.clone());
        }
        if self.parts == [Part::Learn] {
            return Ok(launch.map(|_| LEARN_SKILL.into()));
        }
        let before = self.text()?;
        let after = match self.is_toml() {
            true => toml::edit(&before, launch),
            false => json::edit(&before, self.client, &self.parts, launch),
        };
        Ok(match after.map_err(|cause| self.unreadable(cause))? {
            Some(after) => Some(after.into_bytes()),
            None => self.bytes.clone(),
        })
    }

    /// Whether it holds no setting and no comment.
    pub fn is_blank(&self) -> bool {
        let text = self.text().map(|text| text.split_whitespace().collect::<String>());
        text.is_ok_and(|text| matches!(text.as_str(), "" | "{}" | r#"{"version":1}"#))
    }

    fn is_toml(&self) -> bool {
        self.path.extension().is_some_and(|extension| extension == "toml")
    }

    fn unreadable(&self, cause: impl std::fmt::Display) -> Error {
        Error::unreadable(&self.path, format!("{cause}. It was left alone: mend it and try again"))
    }
}

/// Whether a server's entry starts `launch`. Options that the person added after it are theirs.
fn starts(entry: &Value, launch: &Launch) -> bool {
    let (program, arguments) = launch.server();
    entry["command"] == program
        && arguments.iter().enumerate().all(|(index, word)| entry["args"][index] == *word)
}

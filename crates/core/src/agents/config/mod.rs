//! A client's config files, and what Mori Skills keeps in each.

mod comments;
mod json;
mod permissions;
mod plugin;
mod switches;
mod toml;
mod yaml;

use std::fs;
use std::path::PathBuf;

use serde_json::Value;

use super::drafting::prompt::LEARN_SKILL;
use super::launch::Launch;
use crate::base::clients::{CALLER_VARIABLE, Client, SERVER_NAME};
use crate::base::error::{At, Error, Result};
use crate::base::machine::Machine;
use crate::disk::files::{decode_text, is_taken, read_limited};
use crate::exchange::import::known::is_learn_command;

const LARGEST: u64 = 256 * 1024 * 1024;

/// One of the things that a connection consists of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Part {
    Hooks,
    Server,
    Permissions,
    Learn,
}

impl Part {
    pub fn name(self) -> &'static str {
        match self {
            Self::Hooks => "Hooks",
            Self::Server => "MCP server",
            Self::Permissions => "Permission to read skills",
            Self::Learn => "/learn command",
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Format {
    Json,
    Toml,
    Yaml,
    /// A plugin, which is ours as a whole.
    Script,
}

/// A file of a client's, as it was when it was read.
pub(super) struct ConfigFile {
    client: Client,
    pub path: PathBuf,
    pub parts: Vec<Part>,
    /// None when there is no such file.
    pub bytes: Option<Vec<u8>>,
    /// The permissions that the person had given before `connect`, which stay after it.
    pub own_rules: Vec<String>,
}

impl ConfigFile {
    /// The files that connecting touches, with the hooks first.
    pub fn all(client: Client, machine: &Machine) -> Result<Vec<Self>> {
        let paths = Self::paths(client, machine).into_iter();
        paths.map(|(path, parts)| Self::read(client, path, parts)).collect()
    }

    /// Where those files are, and what each holds.
    pub fn paths(client: Client, machine: &Machine) -> Vec<(PathBuf, Vec<Part>)> {
        let permissions = client.facts().permissions_file.map(|it| client.folder(machine).join(it));
        let paths = [
            (Part::Hooks, client.has_hooks().then(|| client.hooks_path(machine))),
            (Part::Server, Some(client.servers_path(machine))),
            (Part::Permissions, permissions),
            (Part::Learn, client.learn_path(machine)),
        ];
        let mut files: Vec<(PathBuf, Vec<Part>)> = Vec::new();
        for (part, path) in paths.into_iter().filter_map(|(part, path)| Some((part, path?))) {
            match files.iter_mut().find(|(other, _)| *other == path) {
                Some((_, parts)) => parts.push(part),
                None => files.push((path, vec![part])),
            }
        }
        files
    }

    pub fn read(client: Client, path: PathBuf, parts: Vec<Part>) -> Result<Self> {
        let exists = fs::metadata(&path).if_present(&path)?.is_some();
        let bytes = exists.then(|| read_limited(&path, LARGEST, "256 MiB")).transpose()?;
        Ok(Self { client, path, parts, bytes, own_rules: Vec::new() })
    }

    /// The same file with other content.
    pub fn holding(&self, bytes: Option<Vec<u8>>) -> Self {
        let (path, parts, own_rules) =
            (self.path.clone(), self.parts.clone(), self.own_rules.clone());
        Self { client: self.client, path, parts, bytes, own_rules }
    }

    /// What it holds for Mori Skills, in words.
    pub fn purpose(&self) -> String {
        let names: Vec<&str> = self.parts.iter().map(|part| part.name()).collect();
        names.join(" and ").replace("and Permission", "and permission")
    }

    /// The text of a file that is ours alone.
    pub fn whole_text(&self) -> Option<String> {
        match self.parts[..] {
            [Part::Learn] => Some(LEARN_SKILL.to_owned()),
            [Part::Permissions] => Some(permissions::policy()),
            _ => None,
        }
    }

    /// Whether it should permit the reading tools, and does not.
    pub fn lacks_permissions(&self) -> bool {
        match self.parts[..] {
            [Part::Permissions] => self.bytes.is_none(),
            [.., Part::Permissions] => {
                self.value().is_ok_and(|settings| !permissions::lacking(&settings).is_empty())
            }
            _ => false,
        }
    }

    /// Those of our permissions that it has.
    pub fn rules(&self) -> Vec<String> {
        self.value().map(|settings| permissions::present(&settings)).unwrap_or_default()
    }

    /// Empty when there is no such file.
    pub fn text(&self) -> Result<String> {
        decode_text(self.bytes.as_deref().unwrap_or_default())
            .ok_or_else(|| self.unreadable("it is not UTF-8 text"))
    }

    /// Its settings, whichever format they are in.
    pub fn value(&self) -> Result<Value> {
        let value = match self.format() {
            Format::Json => json::value(&self.text()?, self.client),
            Format::Toml => toml::value(&self.text()?),
            Format::Yaml => yaml::value(&self.text()?),
            Format::Script => Ok(Value::Null),
        };
        value.map_err(|cause| self.unreadable(cause))
    }

    /// Fails unless the client itself can read it. Most drop a whole JSON file for one comment.
    pub fn check(&self) -> Result<()> {
        if self.whole_text().is_some() {
            return Ok(());
        }
        self.value()?;
        if self.format() != Format::Json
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

    /// The command of our hook for this event. For a client without hooks it is that of the server
    /// which `connect` registered, and not of one that the person pasted in.
    pub fn hook(&self, event: &str) -> Option<Launch> {
        if self.format() == Format::Script {
            return plugin::launch_of(&self.text().ok()?);
        }
        if !self.client.has_hooks() {
            let entry = self.server().ok()?;
            return entry["env"].get(CALLER_VARIABLE).and(Launch::of_server(&entry));
        }
        let settings = self.value().ok()?;
        let groups = settings["hooks"][event].as_array()?.iter();
        groups
            .flat_map(|group| group["hooks"].as_array().into_iter().flatten().chain([group]))
            .find_map(Launch::of_hook)
    }

    /// Our MCP server's entry, or null.
    pub fn server(&self) -> Result<Value> {
        Ok(self.value()?[self.client.facts().servers_key][SERVER_NAME].clone())
    }

    /// Its content with our parts put in or, without a `launch`, taken out. None is no file.
    pub fn edited(&self, launch: Option<&Launch>) -> Result<Option<Vec<u8>>> {
        if self.is_foreign() {
            return Ok(self.bytes.clone());
        }
        if let Some(text) = self.whole_text() {
            return Ok(launch.map(|_| text.into()));
        }
        let before = self.text()?;
        let after = match self.format() {
            Format::Json => json::edit(&before, self, launch),
            Format::Toml => toml::edit(&before, launch),
            Format::Yaml => yaml::edit(&before, |settings| json::edit(settings, self, launch)),
            Format::Script => {
                let foreign = self.bytes.clone().filter(|_| plugin::launch_of(&before).is_none());
                return Ok(launch.map(|it| plugin::text(self.client, it).into()).or(foreign));
            }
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

    /// A rename would replace either without complaint.
    pub fn check_writable(&self) -> Result<()> {
        let cause = match fs::metadata(&self.path) {
            Ok(metadata) if metadata.permissions().readonly() => "is read-only",
            Err(_) if is_taken(&self.path) => "is a link that leads nowhere",
            _ => return Ok(()),
        };
        Err(Error::Refused(format!("{} {cause}. Nothing was changed", self.path.display())))
    }

    fn format(&self) -> Format {
        match self.path.extension().and_then(|extension| extension.to_str()) {
            Some("toml") => Format::Toml,
            Some("yaml") => Format::Yaml,
            Some("js") => Format::Script,
            _ => Format::Json,
        }
    }

    fn unreadable(&self, cause: impl std::fmt::Display) -> Error {
        Error::unreadable(&self.path, format!("{cause}. It was left alone: fix it and try again"))
    }
}

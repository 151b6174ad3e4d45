//! Each client's own setting for switching one skill off, and what that says now.

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::Value;
use toml_edit::{DocumentMut, Item};

use crate::base::clients::Client;
use crate::base::machine::Machine;
use crate::catalog::installed::{Installed, manifest, stem_of};
use crate::disk::files::resolved;

/// Claude Code's file for what one person sets in one project.
pub(crate) const LOCAL_SETTINGS: &str = "settings.local.json";

/// A setting that holds switches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) enum Kind {
    #[serde(rename = "skillOverrides")]
    Override,
    /// Claude Code's overrides pass a plugin's skills by. A denied one stays listed, but never loads.
    #[serde(rename = "permissions.deny")]
    Deny,
    #[serde(rename = "skills.config")]
    Config,
    #[serde(rename = "skills.disabled")]
    Disabled,
    #[serde(rename = "disabledSkills")]
    DisabledSkills,
}

/// One skill's switch in one file.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Entry {
    pub file: PathBuf,
    pub kind: Kind,
    /// How that setting names the skill.
    pub key: String,
}

impl Kind {
    fn of(client: Client, original: &Installed) -> Option<Self> {
        Some(match client {
            Client::ClaudeCode if original.plugin.is_some() => Self::Deny,
            Client::ClaudeCode => Self::Override,
            Client::Codex => Self::Config,
            Client::GeminiCli | Client::Hermes => Self::Disabled,
            Client::CopilotCli => Self::DisabledSkills,
            Client::OpenCode | Client::Pi | Client::Cursor => return None,
        })
    }

    /// The objects that the setting lies in, and its own key.
    pub fn keys(self) -> (&'static [&'static str], &'static str) {
        match self {
            Self::Override => (&[], "skillOverrides"),
            Self::Deny => (&["permissions"], "deny"),
            Self::Config => (&["skills"], "config"),
            Self::Disabled => (&["skills"], "disabled"),
            Self::DisabledSkills => (&[], "disabledSkills"),
        }
    }

    fn key(self, original: &Installed) -> String {
        match self {
            Self::Deny => format!("Skill({})", original.name()),
            Self::Config => resolved(&original.document).to_string_lossy().into_owned(),
            _ => original.name(),
        }
    }
}

impl Entry {
    /// The switch for this original, unless it would take other repositories' skills of its name too.
    pub fn of(client: Client, machine: &Machine, original: &Installed) -> Option<Self> {
        let kind = Kind::of(client, original)?;
        let file = match (&original.project, kind) {
            (Some(project), Kind::Override) => local_settings(project),
            (Some(_), Kind::Disabled | Kind::DisabledSkills) => return None,
            _ => client.settings_path(machine),
        };
        Some(Self { file, kind, key: kind.key(original) })
    }

    pub fn skill_name(&self) -> &str {
        match self.kind {
            Kind::Deny => self.key.trim_start_matches("Skill(").trim_end_matches(')'),
            Kind::Config => stem_of(self.key.as_ref()),
            _ => &self.key,
        }
    }
}

fn local_settings(project: &Path) -> PathBuf {
    project.join(".claude").join(LOCAL_SETTINGS)
}

/// What the clients' settings say of single skills. Each file is read once, when it is asked about.
#[derive(Default)]
pub(crate) struct Said(RefCell<HashMap<(PathBuf, Kind), HashMap<String, Value>>>);

impl Said {
    /// What stands in the entry's place: `"off"`, or another word of the client's.
    pub fn at(&self, Entry { file, kind, key }: &Entry) -> Option<Value> {
        self.with(file, *kind, |said| said.get(key).cloned())
    }

    pub fn is_off(&self, entry: &Entry) -> bool {
        self.at(entry).is_some_and(|value| value == "off")
    }

    /// The entry that hides this original from a model at work in `projects`.
    pub fn hiding(
        &self,
        client: Client,
        machine: &Machine,
        original: &Installed,
        projects: &[PathBuf],
    ) -> Option<Entry> {
        let kind = Kind::of(client, original)?;
        let own_files = |project: &PathBuf| match client {
            Client::ClaudeCode => {
                vec![local_settings(project), project.join(".claude").join("settings.json")]
            }
            Client::GeminiCli => vec![project.join(".gemini").join("settings.json")],
            _ => Vec::new(),
        };
        let files = original.project.iter().chain(projects).flat_map(own_files);
        // Finding the key reads the disk, which most skills can be spared.
        let mut files = files
            .chain([client.settings_path(machine)])
            .filter(|file| self.with(file, kind, |said| !said.is_empty()))
            .peekable();
        let key = files.peek().map(|_| kind.key(original))?;
        let mut entries = files.map(|file| Entry { file, kind, key: key.clone() });
        let (value, entry) = entries.find_map(|entry| Some((self.at(&entry)?, entry)))?;
        (value == "off" || value == "user-invocable-only").then_some(entry)
    }

    fn with<T>(&self, file: &Path, kind: Kind, ask: impl Fn(&HashMap<String, Value>) -> T) -> T {
        let mut files = self.0.borrow_mut();
        // A client that cannot read its settings switches nothing off either.
        let read = || read(file, kind).unwrap_or_default();
        ask(files.entry((file.to_owned(), kind)).or_insert_with(read))
    }
}

fn read(file: &Path, kind: Kind) -> Option<HashMap<String, Value>> {
    if kind == Kind::Config {
        let config: DocumentMut = manifest::file_text(file).ok()?.parse().ok()?;
        let list = config.get("skills")?.get("config")?;
        let said = |entry: &Item| {
            let word = if entry.get("enabled")?.as_bool()? { "on" } else { "off" };
            let path = resolved(entry.get("path")?.as_str()?.as_ref());
            Some((path.to_string_lossy().into_owned(), word.into()))
        };
        return Some((0..).map_while(|at: usize| list.get(at)).filter_map(said).collect());
    }
    let settings: Value = match file.extension().is_some_and(|it| it == "yaml") {
        true => serde_yaml::from_str(&manifest::file_text(file).ok()?).ok()?,
        false => manifest::json(file).ok()?,
    };
    let (parents, key) = kind.keys();
    Some(match &parents.iter().fold(&settings, |inner, key| &inner[key])[key] {
        Value::Object(map) => map.clone().into_iter().collect(),
        list => {
            let names = list.as_array()?.iter().filter_map(Value::as_str);
            names.map(|name| (name.to_owned(), "off".into())).collect()
        }
    })
}

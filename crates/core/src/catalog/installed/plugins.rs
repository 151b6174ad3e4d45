//! The plugins and extensions that each client has installed, in the versions that it loads.

use std::path::{Component, Path, PathBuf};

use serde_json::Value;

use super::manifest::{self, json, text};
use super::{commands_in, skills_in, stem_of};
use crate::base::clients::table::Agent;
use crate::base::clients::{Client, FirstClient};
use crate::base::error::{Error, Result};
use crate::base::machine::Machine;
use crate::disk::files::{resolved, visible_names};
use crate::skill::location::SKILL_FILE;

/// An installed plugin, or an extension of Gemini CLI.
#[derive(Clone, Debug)]
pub(crate) struct Plugin {
    /// What the client's settings call it: `name@marketplace`, or an extension's name.
    pub key: String,
    pub name: String,
    pub version: Option<String>,
    /// The folder of the live version. Others may lie beside it.
    pub root: PathBuf,
    /// The only project that it is installed for.
    pub project: Option<PathBuf>,
    pub is_enabled: bool,
}

pub(crate) fn of(agent: &Agent, machine: &Machine) -> Result<Vec<Plugin>> {
    let Some(client) = FirstClient::ALL.into_iter().find(|client| client.id() == agent.id) else {
        return Ok(Vec::new());
    };
    let folder = Client::from(client).folder(machine);
    let mut plugins = match client {
        FirstClient::ClaudeCode => of_claude_code(&folder, machine),
        FirstClient::Codex => of_codex(&folder),
        FirstClient::GeminiCli => of_gemini_cli(&folder.join("extensions"), machine.home()),
        FirstClient::CopilotCli => of_copilot_cli(&folder),
    }?;
    plugins.retain(|plugin| plugin.root.is_dir());
    plugins.sort_by_key(|plugin| (plugin.project.is_some(), !plugin.is_enabled));
    Ok(plugins)
}

impl Plugin {
    /// `recorded` is the client's note of the version, which may be a commit's hash or "unknown".
    fn at(root: &Path, key: &str, recorded: Option<String>, is_enabled: bool) -> Self {
        let declared = manifest::in_folder(root).unwrap_or_default();
        Self {
            key: key.to_owned(),
            name: key.split_once('@').map_or(key, |(name, _)| name).to_owned(),
            version: text(&declared["version"]).or(recorded.filter(|it| it != "unknown")),
            root: resolved(root),
            project: None,
            is_enabled,
        }
    }

    /// The files of its skills and commands.
    pub fn documents(&self) -> Vec<PathBuf> {
        let declared = manifest::in_folder(&self.root).unwrap_or_default();
        // Several plugins of a marketplace may be one folder, of which each takes some skills.
        let market = json(&self.root.join(".claude-plugin/marketplace.json")).unwrap_or_default();
        let entry = list(&market["plugins"]).find(|entry| entry["name"] == *self.name);
        let mut folders = self.paths(entry.map_or(&Value::Null, |entry| &entry["skills"]));
        if folders.is_empty() {
            folders = vec![self.root.join("skills")];
            folders.extend(self.paths(&declared["skills"]));
        }
        let skills = |folder: &PathBuf| match folder.join(SKILL_FILE) {
            own if own.is_file() => vec![own],
            _ => skills_in(folder, 2),
        };
        let mut documents: Vec<PathBuf> = folders.iter().flat_map(skills).collect();
        if documents.is_empty() {
            documents.extend(Some(self.root.join(SKILL_FILE)).filter(|own| own.is_file()));
        }
        let commands = [vec![self.root.join("commands")], self.paths(&declared["commands"])];
        documents.extend(commands.concat().iter().flat_map(|path| commands_in(path)));
        let mut seen = std::collections::HashSet::new();
        // A skill hides the command of its name.
        documents.retain(|document| seen.insert(stem_of(document).to_owned()));
        documents
    }

    /// The one or several paths that a manifest gives, without those that leave the plugin.
    fn paths(&self, value: &Value) -> Vec<PathBuf> {
        let inside = |path: &str| {
            let parts = Path::new(path).components().filter(|part| *part != Component::CurDir);
            let is_plain = parts.clone().all(|part| matches!(part, Component::Normal(_)));
            is_plain.then(|| self.root.components().chain(parts).collect())
        };
        list(value).filter_map(Value::as_str).filter_map(inside).collect()
    }
}

/// The items of a list, or the one value that stands for it.
fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice).iter()
}

/// What the first of these settings files that mentions a plugin says of it.
fn is_enabled_in(settings: &[PathBuf], key: &str) -> Option<bool> {
    settings.iter().find_map(|file| json(file).ok()?["enabledPlugins"][key].as_bool())
}

fn of_claude_code(folder: &Path, machine: &Machine) -> Result<Vec<Plugin>> {
    let moved = machine.variable("CLAUDE_CODE_PLUGIN_CACHE_DIR").map(PathBuf::from);
    let home = moved.unwrap_or_else(|| folder.join("plugins"));
    let record = json(&home.join("installed_plugins.json"))?;
    let mut plugins = Vec::new();
    for (key, installs) in record["plugins"].as_object().into_iter().flatten() {
        for install in list(installs) {
            let Some(root) = install["installPath"].as_str() else { continue };
            let project = install["projectPath"].as_str().filter(|_| install["scope"] != "user");
            let project = project.map(|project| resolved(project.as_ref()));
            let own = ["settings.local.json", "settings.json"];
            let own = project.iter().flat_map(|it| own.map(|name| it.join(".claude").join(name)));
            let settings: Vec<PathBuf> = own.chain([folder.join("settings.json")]).collect();
            let is_enabled = is_enabled_in(&settings, key).unwrap_or(true);
            let plugin = Plugin::at(&home.join(root), key, text(&install["version"]), is_enabled);
            plugins.push(Plugin { project, ..plugin });
        }
    }
    Ok(plugins)
}

/// Codex loads the version called `local`, or else the highest.
fn of_codex(folder: &Path) -> Result<Vec<Plugin>> {
    let path = folder.join("config.toml");
    let config = manifest::file_text(&path)?.parse::<toml_edit::DocumentMut>();
    let config = config.map_err(|cause| Error::unreadable(&path, cause.message()))?;
    let listed = config.get("plugins").and_then(toml_edit::Item::as_table_like);
    let plugin = |(key, settings): (&str, &toml_edit::Item)| {
        let (name, market) = key.split_once('@')?;
        let versions = folder.join("plugins").join("cache").join(market).join(name);
        let version = visible_names(&versions).ok()?.into_iter().max_by_key(|version| {
            (version == "local", semver::Version::parse(version).ok(), version.clone())
        })?;
        let is_enabled = settings.get("enabled").and_then(toml_edit::Item::as_bool) != Some(false);
        Some(Plugin::at(&versions.join(&version), key, Some(version), is_enabled))
    };
    Ok(listed.into_iter().flat_map(|table| table.iter()).filter_map(plugin).collect())
}

fn of_gemini_cli(extensions: &Path, home: &Path) -> Result<Vec<Plugin>> {
    let rules = json(&extensions.join("extension-enablement.json"))?;
    let plugin = |folder: String| {
        let mut root = extensions.join(folder);
        let install = json(&root.join(".gemini-extension-install.json")).unwrap_or_default();
        if install["type"] == "link" {
            root = install["source"].as_str()?.into();
        }
        let name = text(&manifest::in_folder(&root)?["name"])?;
        // Each rule names folders, with `!` for "off", and the last that fits counts.
        let covers_home =
            |rule: &&str| home.starts_with(rule.trim_start_matches('!').trim_end_matches('*'));
        let own = list(&rules[&name]["overrides"]).filter_map(Value::as_str);
        let is_off = own.filter(covers_home).last().is_some_and(|rule| rule.starts_with('!'));
        Some(Plugin::at(&root, &name, None, !is_off))
    };
    Ok(visible_names(extensions)?.into_iter().filter_map(plugin).collect())
}

fn of_copilot_cli(folder: &Path) -> Result<Vec<Plugin>> {
    let config = json(&folder.join("config.json"))?;
    let plugin = |install: &Value| {
        let (name, market) = (text(&install["name"])?, text(&install["marketplace"]));
        let usual = folder.join("installed-plugins").join(market.as_deref().unwrap_or("_direct"));
        let root = install["cache_path"].as_str().map_or(usual.join(&name), PathBuf::from);
        let key = market.map_or(name.clone(), |market| format!("{name}@{market}"));
        let is_enabled = is_enabled_in(&[folder.join("settings.json")], &key)
            .unwrap_or(install["enabled"] != false);
        Some(Plugin::at(&root, &key, text(&install["version"]), is_enabled))
    };
    let installs = list(&config["installedPlugins"]).chain(list(&config["installed_plugins"]));
    Ok(installs.filter_map(plugin).collect())
}

//! How each client stands with a library: what `doctor` and the Agents view show.

use std::fs;
use std::path::{Path, PathBuf};

use chrono::{DateTime, TimeDelta, Utc};
use serde::Serialize;
use serde_json::{Value, json};
use ts_rs::TS;

use super::calls::{Trouble, Way, last_call, last_trouble};
use super::config::{ConfigFile, Part};
use super::launch::Launch;
use super::originals::Originals;
use crate::base::clients::{Client, SERVER_NAME};
use crate::base::error::Result;
use crate::base::machine::Machine;

const RESTART_ADVISED_FOR: TimeDelta = TimeDelta::hours(1);

/// Every client's standing. Reading it writes nothing, and needs no library.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(export, concrete(C = Client))]
pub struct Checkup<C = Client> {
    /// The clients that can be connected.
    pub agents: Vec<AgentStatus<C>>,
    /// The last trouble of a hook whose command named no known client.
    pub stray_trouble: Option<Trouble>,
    /// The JSON that registers the MCP server in any other client.
    pub snippet: String,
}

/// How one client stands.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(export, concrete(C = Client))]
pub struct AgentStatus<C = Client> {
    /// The client.
    pub id: C,
    /// Its name.
    pub name: String,
    /// Whether its program or its config folder was found.
    pub installed: bool,
    /// Its program. An editor's extension has a config folder but none.
    pub program: Option<PathBuf>,
    /// The command that installs it.
    pub install_command: String,
    /// What its config says.
    pub link: Link,
    /// What is wrong with that config.
    pub problem: Option<String>,
    /// When it last called a hook or the server, to within half a minute.
    pub last_call: Option<DateTime<Utc>>,
    /// What is left to the person. Commands stand in backticks, and a step that the agent can work
    /// without starts with "Optional:".
    pub steps: Vec<String>,
    /// The last time in a week that one of its hooks failed.
    pub trouble: Option<Trouble>,
}

/// What a client's config says about a library.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export)]
pub enum Link {
    /// Everything is registered.
    Connected,
    /// Nothing is.
    Disconnected,
    /// Something is missing or outdated, which connecting again fixes.
    Incomplete,
    /// It calls another library.
    OtherLibrary,
    /// The config cannot be read.
    Unreadable,
}

impl Checkup {
    /// For the library in `home`. `program` is the `mori-skills` that the snippet names.
    pub fn of_all(home: &Path, program: &Path, machine: &Machine) -> Self {
        Self::among(Client::ALL, home, program, machine)
    }
}

impl<C: Copy + Into<Client>> Checkup<C> {
    pub(crate) fn among(clients: &[C], home: &Path, program: &Path, machine: &Machine) -> Self {
        let (command, args) = Launch::new(program, home, machine).server();
        let snippet =
            json!({ "mcpServers": { SERVER_NAME: { "command": command, "args": args } } });
        Self {
            agents: clients.iter().map(|&client| AgentStatus::of(client, home, machine)).collect(),
            stray_trouble: last_trouble(home, machine, None),
            snippet: format!("{snippet:#}"),
        }
    }
}

impl<C: Copy + Into<Client>> AgentStatus<C> {
    /// For the library in `home`.
    pub fn of(id: C, home: &Path, machine: &Machine) -> Self {
        let client: Client = id.into();
        let program = client.executable(machine);
        let (link, problem) = link(client, home, machine)
            .unwrap_or_else(|error| (Link::Unreadable, Some(error.to_string())));
        let mut status = Self {
            id,
            name: client.name().to_owned(),
            installed: program.is_some() || client.folder(machine).is_dir(),
            program,
            install_command: client.install_command(),
            link,
            problem,
            last_call: last_call(home, client, Way::Hook).max(last_call(home, client, Way::Server)),
            steps: Vec::new(),
            trouble: last_trouble(home, machine, Some(client)),
        };
        if link == Link::Connected {
            status.steps = status.steps_left(home, machine);
        }
        status
    }

    fn steps_left(&self, home: &Path, machine: &Machine) -> Vec<String> {
        let (client, mut steps): (Client, _) = (self.id.into(), Vec::new());
        let has_run =
            self.last_call.is_some() || !client.has_hooks() && has_own_files(client, machine);
        if self.program.is_none() && !has_run {
            steps.push(format!("If {} is not installed: `{}`", self.name, self.install_command));
        }
        let path = client.settings_path(machine);
        let settings = ConfigFile::read(client, path.clone(), Vec::new()).and_then(|it| it.value());
        if let Some((pointer, off)) = client.facts().hooks_off
            && settings.is_ok_and(|settings| settings.pointer(pointer) == Some(&off.into()))
        {
            let key = pointer[1..].replace('/', ".");
            steps.push(format!("Its hooks are off: remove `{key}` from {}", path.display()));
        }
        if client.lacks_learn_skill(machine) {
            steps.push(format!(
                "Optional: add the `/learn` command with `mori-skills connect {}`",
                client.id()
            ));
        }
        let connected_at = Originals::read(home).0.get(&client.hooks_path(machine)).map(|it| it.at);
        let last_hook = last_call(home, client, Way::Hook);
        let is_new = match client.has_hooks() {
            true => last_hook.is_none() || last_hook < connected_at,
            // It may read its copies for weeks and never call.
            false => connected_at > self.last_call.max(Some(Utc::now() - RESTART_ADVISED_FOR)),
        };
        if is_new {
            steps.extend(client.facts().first_steps.iter().map(|&step| step.to_owned()));
            let files = ConfigFile::all(client, machine).unwrap_or_default();
            steps.extend(files.iter().filter(|file| file.is_foreign()).map(|file| {
                format!(
                    "{} is your own and was kept, so `/learn` runs that. To draft a skill, ask for one in words.",
                    file.path.display()
                )
            }));
        }
        steps
    }
}

/// Whether its folder holds more than connecting puts there.
fn has_own_files(client: Client, machine: &Machine) -> bool {
    let is_ours = |name: &str| name == "skills" || name.starts_with(client.facts().servers_file);
    let mut entries = fs::read_dir(client.folder(machine)).into_iter().flatten().flatten();
    entries.any(|entry| !is_ours(&entry.file_name().to_string_lossy()))
}

fn link(client: Client, home: &Path, machine: &Machine) -> Result<(Link, Option<String>)> {
    let files = ConfigFile::all(client, machine)?;
    let (mut launch, mut server) = (None, Value::Null);
    for file in &files {
        file.check()?;
        if file.path == client.hooks_path(machine) {
            let mut events = client.facts().events.iter().chain([&client.facts().prompt_event]);
            launch = events.find_map(|event| file.hook(event));
        }
        if file.parts.contains(&Part::Server) && server.is_null() {
            server = file.server()?;
        }
    }
    let called = launch.clone().or_else(|| Launch::of_server(&server));
    if let Some(other) = called.filter(|it| !it.opens(home)).and_then(|it| it.home) {
        let problem = format!("It is connected to the library in {}", other.display());
        return Ok((Link::OtherLibrary, Some(problem)));
    }
    let incomplete = |problem: String| Ok((Link::Incomplete, Some(problem)));
    let launch = match launch {
        Some(launch) => launch,
        None if !server.is_null() => {
            let lacking = if client.has_hooks() { "hooks" } else { "copies of the skills" };
            return incomplete(format!("It has the MCP server but no {lacking}"));
        }
        None => return Ok((Link::Disconnected, None)),
    };
    if launch.program.is_absolute() && !launch.program.is_file() {
        let runs = if client.has_hooks() { "hooks run" } else { "MCP server is" };
        return incomplete(format!("Its {runs} {}, which is gone", launch.program.display()));
    }
    let originals = Originals::read(home);
    for file in &files {
        // The person may reword a file that is ours alone.
        let is_theirs = file.whole_text().is_some() && file.bytes.is_some();
        // Another skill had the name when the client was connected.
        let was_barred =
            file.parts == [Part::Learn] && originals.recorded_path(&file.path).is_none();
        if !is_theirs && !was_barred && file.edited(Some(&launch))? != file.bytes {
            let effect = match files.iter().any(ConfigFile::lacks_permissions) {
                true => ", so the agent must ask before it reads a skill, and cannot in a script",
                false => "",
            };
            return incomplete(format!(
                "{} lacks what Mori Skills needs{effect}",
                file.path.display()
            ));
        }
    }
    Ok((Link::Connected, None))
}

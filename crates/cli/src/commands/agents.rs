//! Connecting agents, and finding out why one gets nothing.

use std::io::{self, IsTerminal};

use anyhow::{Result, ensure};
use mori_skills_core::clients::{AgentStatus, Checkup, Client, Connection, forget_hook_trouble};
use mori_skills_core::routes::RouteChanges;
use mori_skills_core::{Direction, Error, Library, Link, Named, Place, Trouble};
use serde_json::{Value, json};

use super::{routes, routing};
use crate::input::confirm;
use crate::output::{escaped, local_time, table};
use crate::setting::{Setting, machine};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Connect an agent, so that it gets your skills
    #[command(
        after_help = "This adds hooks, the MCP server and /learn to the agent's settings.\nCursor gets the MCP server and copies of the skills.\n\nExamples:\n  mori-skills connect claude-code\n  mori-skills connect codex --dry-run\n  mori-skills connect other        Print the JSON for any other MCP client"
    )]
    Connect(Change),
    /// Take out of an agent's config what `connect` put in
    #[command(after_help = "Example:\n  mori-skills disconnect claude-code")]
    Disconnect(Change),
    /// Show which agents are connected, and what is wrong
    #[command(after_help = "Example:\n  mori-skills doctor")]
    Doctor {
        /// Forget the noted failures of hooks
        #[arg(long)]
        clear: bool,
    },
}

#[derive(clap::Args)]
pub struct Change {
    /// claude-code, codex, gemini-cli, copilot-cli, opencode, hermes, pi or cursor
    agent: String,
    /// Show the change without making it
    #[arg(long)]
    dry_run: bool,
    /// Do not ask at a terminal
    #[arg(long, short)]
    yes: bool,
}

impl Command {
    pub fn run(self, setting: &Setting) -> Result<()> {
        match self {
            Self::Connect(change) if change.agent == "other" => snippet(setting, change.dry_run),
            Self::Connect(change) => change.run(setting, Direction::Connect),
            Self::Disconnect(change) => change.run(setting, Direction::Disconnect),
            Self::Doctor { clear } => doctor(setting, clear),
        }
    }
}

impl Change {
    fn run(self, setting: &Setting, direction: Direction) -> Result<()> {
        let client: Client = self.agent.parse().map_err(|unknown| {
            Error::Invalid(format!(
                "{unknown}. For any other MCP client: `mori-skills connect other`"
            ))
        })?;
        ensure!(
            setting.profile.is_none() && setting.workspace.is_none(),
            "An agent connects to the whole library. `mori-skills default` and `assign` choose its workspace"
        );
        let (library, machine, program) =
            (setting.library()?, machine()?, std::env::current_exe()?);
        let preview = library.preview_link(client, direction, &program, &machine)?;
        let (name, connects) = (client.name(), direction == Direction::Connect);
        let status = || AgentStatus::of(client, library.home(), &machine);
        let routes = library.preview_routes(client, direction, &machine)?;
        let fields =
            |connection: &Connection, status: &AgentStatus| fields(connection, &routes, status);
        let route_words = routes::changes(&routes, connects);
        let shown = |connection: &Connection| shown(connection, &route_words);
        if preview.changes.is_empty() && routes.is_settled {
            let state = if connects { "is already connected" } else { "is not connected" };
            return setting.answer(&fields(&preview, &status()), || {
                format!("{name} {state}. Nothing was changed{}", steps(&status()))
            });
        }
        if self.dry_run {
            return setting.answer(&fields(&preview, &status()), || {
                format!("{}\nNothing was changed", shown(&preview))
            });
        }
        let asks = !self.yes && io::stdin().is_terminal();
        if asks {
            eprintln!("{}", escaped(&shown(&preview)));
            let verb = if connects { "Connect" } else { "Disconnect" };
            ensure!(confirm(&format!("{verb} {name}?"))?, "Nothing was changed");
        }
        let done = library.change_link(client, direction, &program, &machine)?;
        setting.answer(&fields(&done, &status()), || {
            let files = done.changes.iter().map(|change| {
                let backup =
                    change.backup.iter().map(|it| format!("\n    backup: {}", it.display()));
                format!(
                    "\n  {}: {}{}",
                    change.purpose,
                    change.path.display(),
                    String::from_iter(backup)
                )
            });
            format!(
                "{} {name}{}{}{}{}",
                if connects { "Connected" } else { "Disconnected" },
                String::from_iter(files),
                if asks { String::new() } else { route_words.clone() + &recorded(&done) },
                steps(&status()),
                if connects { hold_offer(&library) } else { "" }
            )
        })
    }
}

/// An agent that knows where the skills are can also edit them there.
fn hold_offer(library: &Library) -> &'static str {
    let serving = library.serving(".".as_ref()).and_then(|place| library.peek(&place));
    if serving.is_ok_and(|workspace| workspace.holds_outside_changes()) {
        return "";
    }
    "\n\nAn agent's file tool can change a skill's files without your approval.\n\
     To have such changes wait for you, run `mori-skills hold on`."
}

fn fields(connection: &Connection, routes: &RouteChanges, status: &AgentStatus) -> Value {
    let changes = connection.changes.iter().map(|it| {
        json!({ "path": it.path, "purpose": it.purpose, "diff": it.diff.unified, "backup": it.backup })
    });
    json!({
        "agent": connection.agent,
        "link": status.link,
        "changes": Vec::from_iter(changes),
        "copies": routes.copies,
        "switches": routes.switches,
        "recorded": connection.recorded,
        "steps": status.steps,
    })
}

fn shown(connection: &Connection, route_words: &str) -> String {
    let diffs = connection.changes.iter().map(|change| {
        let hunks = change.diff.unified.splitn(3, '\n').last().unwrap_or_default();
        format!("{} ({})\n{}", change.path.display(), change.purpose, hunks.trim_end())
    });
    format!("{}{route_words}{}\n", Vec::from_iter(diffs).join("\n\n"), recorded(connection))
}

fn recorded(connection: &Connection) -> String {
    let title = "Recorded in your library, on this computer, with secrets masked";
    let off = "\nMasking finds common keys, passwords, e-mail addresses and card numbers by their patterns.\n\
        It misses other private text, such as a name or a secret in unusual words.\n\
        Lessons, playbooks and facts can each be switched off in the Learning view.";
    let list = listed(title, &connection.recorded);
    if list.is_empty() { list } else { list + off }
}

fn steps(status: &AgentStatus) -> String {
    listed("Left to you", &status.steps)
}

fn listed(title: &str, lines: &[String]) -> String {
    let items: String = lines.iter().map(|line| format!("\n  - {line}")).collect();
    if lines.is_empty() { items } else { format!("\n\n{title}:{items}") }
}

fn snippet(setting: &Setting, is_dry_run: bool) -> Result<()> {
    let home = std::path::absolute(setting.home()?)?;
    let (program, machine) = (std::env::current_exe()?, machine()?);
    if !is_dry_run {
        mori_skills_core::program::keep_command_line(&program, &machine)?;
    }
    let Checkup { snippet, .. } = Checkup::of_all(&home, &program, &machine);
    if !setting.json {
        eprintln!("Add this to the client's MCP settings:");
    }
    setting.answer(&json!({ "snippet": snippet }), || snippet.clone())
}

/// It makes no library: a missing one may be the very fault.
fn doctor(setting: &Setting, clear: bool) -> Result<()> {
    let (home, machine) = (std::path::absolute(setting.home()?)?, machine()?);
    if clear {
        for client in Client::ALL.iter().copied().map(Some).chain([None]) {
            forget_hook_trouble(&home, &machine, client)?;
        }
    }
    let checkup = Checkup::of_all(&home, &std::env::current_exe()?, &machine);
    let library = Library::existing(&home).map(|library| library.on(machine.clone()));
    let routing = library.as_ref().ok().map(Library::routing);
    let model = library.as_ref().ok().map(Library::model);

    let mut problems = Vec::from_iter(library.as_ref().err().map(Error::to_string));
    problems.extend(routing.as_ref().and_then(|routing| routing.problem.clone()));
    problems.extend(library.iter().flat_map(skill_problems));
    problems.extend(library.iter().flat_map(route_problems));
    problems.extend(library.iter().flat_map(super::sync::remote_problems));
    problems.extend(checkup.agents.iter().flat_map(agent_problems));
    let here = std::env::current_dir().unwrap_or_else(|_| machine.home().to_owned());
    problems.extend(mori_skills_core::packs::dangling_links(&machine, &here));
    problems.extend(checkup.stray_trouble.as_ref().map(failure));
    problems.extend(model.iter().filter(|it| it.problem.is_some()).map(super::model::words));
    let log = mori_skills_log::path(&home);
    let fields = json!({
        "healthy": problems.is_empty(),
        "library": home,
        "log": log,
        "agents": checkup.agents,
        "routing": routing,
        "model": model,
        "problems": problems,
    });
    setting.answer(&fields, || {
        let rows = checkup.agents.iter().map(|agent| {
            let program = agent.program.as_ref().map_or("-".into(), |it| it.display().to_string());
            [agent.id.id().into(), state(agent).into(), local_time(agent.last_call), program]
        });
        let mut words = format!("Library: {}\nLog: {}\n\n", home.display(), log.display());
        words += &table(["agent", "state", "last call", "program"], rows);
        if let (Ok(library), Some(routing)) = (&library, &routing) {
            words += &format!("\n\n{}", routing::routes(library, routing));
        }
        for agent in &checkup.agents {
            words += &listed(&format!("Left to you for {}", agent.name), &agent.steps);
        }
        words
            + &if problems.is_empty() {
                "\n\nNo problems".into()
            } else {
                listed("Problems", &problems)
            }
    })
}

fn state(agent: &AgentStatus) -> &'static str {
    match agent.link {
        Link::Connected => "connected",
        Link::Disconnected if agent.installed => "not connected",
        Link::Disconnected => "not installed",
        Link::Incomplete => "incomplete",
        Link::OtherLibrary => "other library",
        Link::Unreadable => "unreadable config",
    }
}

/// The files that no agent is given, in every workspace.
fn skill_problems(library: &Library) -> Vec<String> {
    let places = library.profiles().unwrap_or_default().into_iter().flat_map(|profile| {
        let place = move |workspace: Named| Place {
            profile: profile.named.id.clone(),
            workspace: workspace.id,
        };
        profile.workspaces.into_iter().map(place)
    });
    let mut lines = Vec::new();
    for found in places.map(|place| library.peek(&place)?.problems()) {
        let new = match found {
            Ok(problems) => {
                problems.iter().map(|it| format!("{}: {}", it.path, it.message)).collect()
            }
            Err(error) => vec![error.to_string()],
        };
        // Damaged settings are a problem of every workspace.
        let new: Vec<String> = new.into_iter().filter(|line| !lines.contains(line)).collect();
        lines.extend(new);
    }
    lines
}

fn route_problems(library: &Library) -> Vec<String> {
    match library.route_problems() {
        Ok(problems) => problems.iter().map(|it| format!("{}: {}", it.path, it.message)).collect(),
        Err(error) => vec![error.to_string()],
    }
}

fn agent_problems(agent: &AgentStatus) -> impl Iterator<Item = String> {
    let config = agent.problem.as_ref().map(|problem| match agent.link {
        Link::Unreadable => problem.clone(),
        _ => format!("{problem}. Run `mori-skills connect {}`", agent.id.id()),
    });
    let problems = config.into_iter().chain(agent.trouble.as_ref().map(failure));
    problems.map(|problem| format!("{}: {problem}", agent.name))
}

fn failure(trouble: &Trouble) -> String {
    format!("A hook failed at {}: {}", local_time(Some(trouble.at)), trouble.cause)
}

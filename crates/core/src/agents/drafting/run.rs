//! Runs one of the person's own agents, headless, to draft a skill.

use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::headless::Confinement;
use super::process::ProcessTree;
use super::prompt::unattended_prompt;
use super::transcript::{LearnStep, Transcript};
use crate::agents::connect;
use crate::base::clients::FirstClient;
use crate::base::error::{At, Error, Result};
use crate::base::machine::Machine;
use crate::base::process::background_command;
use crate::review::queue::{self, PendingItem};
use crate::store::library::LibraryDir;
use crate::store::workspace::WorkspaceDir;

const POLL_INTERVAL: Duration = Duration::from_millis(100);

/// An agent that could draft a skill.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(export)]
pub struct Learner {
    /// Which it is.
    pub client: FirstClient,
    /// The name to show.
    pub name: &'static str,
    /// Whether its program was found.
    pub installed: bool,
    /// The command that installs it.
    pub install_command: String,
}

/// What to learn, and who is to do it.
#[derive(Clone, Debug, Deserialize, TS)]
#[ts(export)]
pub struct LearnRequest {
    /// The agent.
    pub client: FirstClient,
    /// The person's words: a topic, an address, or the path of a folder or file.
    pub subject: String,
    /// A folder that the agent may read.
    pub folder: Option<PathBuf>,
}

/// What came of a run.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(export)]
pub struct LearnReport {
    /// The proposals that it made or changed. There may be none.
    pub drafts: Vec<PendingItem>,
    /// The agent's last words.
    pub reply: String,
}

pub(crate) fn learners(library: &LibraryDir, machine: &Machine) -> Vec<Learner> {
    let learner = |client: FirstClient| Learner {
        client,
        name: client.name(),
        installed: client.executable(machine).is_some(),
        install_command: client.install_command(),
    };
    let mut learners = Vec::from(FirstClient::ALL.map(learner));
    learners.sort_by_cached_key(|it| {
        (!it.installed, !connect::is_connected(library, it.client.into(), machine))
    });
    learners
}

pub(crate) fn learn(
    workspace: &WorkspaceDir,
    request: &LearnRequest,
    machine: &Machine,
    server: &Path,
    cancelled: &AtomicBool,
    report: &mut dyn FnMut(&[LearnStep]),
) -> Result<LearnReport> {
    let client = request.client;
    let folder = readable_folder(request, machine)?;
    let folder = folder.as_deref().map(as_text).transpose()?;
    let (program, mut command) = command_of(client, machine)?;
    server.metadata().at(server)?;
    let scratch = tempfile::Builder::new().prefix("mori-learn-").tempdir();
    let scratch = scratch.at(Path::new("The temporary folder"))?;
    let (home, place) = (as_text(workspace.library().home())?, workspace.place());
    let arguments = vec![
        "--home",
        home,
        "--profile",
        &place.profile,
        "--workspace",
        &place.workspace,
        "mcp",
        "--skills-only",
    ];
    let server = (as_text(server)?, arguments);
    Confinement { machine, scratch: scratch.path(), readable: folder, server }
        .apply(client, &mut command)?;

    let before = queue::pending(workspace)?.pending;
    let prompt = unattended_prompt(&request.subject, folder);
    let mut agent = ProcessTree::start(&mut command, prompt).at(&program)?;
    let mut transcript = Transcript::default();
    let status = loop {
        std::thread::sleep(POLL_INTERVAL);
        if cancelled.load(Ordering::Relaxed) {
            return Err(Error::Cancelled);
        }
        let (lines, status) = agent.poll().at(&program)?;
        let reported = transcript.steps.len();
        lines.into_iter().for_each(|line| transcript.take_in(client, line));
        if transcript.steps.len() > reported {
            report(&transcript.steps);
        }
        if let Some(status) = status {
            break status;
        }
    };

    let mut drafts = queue::pending(workspace)?.pending;
    drafts.retain(|item| {
        item.author.as_deref() == Some(client.name())
            && !before.iter().any(|old| old.id == item.id && old.revision == item.revision)
    });
    if drafts.is_empty() && (!status.success() || transcript.failure.is_some()) {
        return Err(failure(client, &program, status, &transcript.cause()));
    }
    Ok(LearnReport { drafts, reply: transcript.reply })
}

/// The folder that was chosen, or else the one that the subject is, or lies in.
fn readable_folder(request: &LearnRequest, machine: &Machine) -> Result<Option<PathBuf>> {
    let subject = request.subject.trim();
    if let Some(folder) = &request.folder {
        folder.read_dir().at(folder)?;
        return dunce::canonicalize(folder).at(folder).map(Some);
    }
    if subject.is_empty() {
        return Err(Error::Invalid("Say what to learn: a topic, a URL or a folder".into()));
    }
    let in_home = subject.strip_prefix("~/").map(|rest| machine.home().join(rest));
    let path = Some(in_home.unwrap_or_else(|| subject.into())).filter(|path| path.is_absolute());
    let path = path.and_then(|path| dunce::canonicalize(path).ok());
    Ok(path.and_then(|path| path.ancestors().find(|it| it.is_dir()).map(Path::to_owned)))
}

fn command_of(client: FirstClient, machine: &Machine) -> Result<(PathBuf, Command)> {
    let program = client.executable(machine).ok_or_else(|| {
        let (name, install) = (client.name(), client.install_command());
        Error::NotFound(format!("{name} is not installed. To get it, run: {install}"))
    })?;
    let mut command = background_command(&program);
    command.env_clear().envs(machine.variables()).env("NO_COLOR", "1");
    // A launcher's PATH often lacks the `node` that lies beside the program.
    let inherited = machine.variable("PATH").into_iter().flat_map(std::env::split_paths);
    if let Ok(path) =
        std::env::join_paths(program.parent().map(Path::to_owned).into_iter().chain(inherited))
    {
        command.env("PATH", path);
    }
    Ok((program, command))
}

fn failure(client: FirstClient, program: &Path, status: ExitStatus, cause: &str) -> Error {
    let cause =
        if cause.is_empty() { format!("it gave no reason ({status})") } else { cause.into() };
    let word = program.file_stem().unwrap_or_default().display();
    Error::Invalid(format!(
        "{} stopped without a draft: {cause}\n\
         Run `{word}` in a terminal to check that it is signed in and up to date",
        client.name()
    ))
}

fn as_text(path: &Path) -> Result<&str> {
    path.to_str().ok_or_else(|| Error::unreadable(path, "an agent needs a path of valid Unicode"))
}

//! Runs the person's own git, so that their logins and settings apply, on a bare repository of ours.
//!
//! Nothing is checked out, so no filter or hook can run, and git can never stop to ask something.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use crate::base::error::{At, Result};
use crate::base::machine::Machine;
use crate::base::process::background_command;

pub(crate) const PROTOCOLS: [&str; 5] = ["https", "http", "ssh", "git", "file"];
/// Git reports progress every second, so this much silence is a dead connection.
const PATIENCE: Duration = Duration::from_secs(60);
/// Set when this program runs inside a git hook, where they name the person's own repository.
const OTHER_REPOSITORY: [&str; 6] = [
    "GIT_WORK_TREE",
    "GIT_INDEX_FILE",
    "GIT_OBJECT_DIRECTORY",
    "GIT_COMMON_DIR",
    "GIT_NAMESPACE",
    "GIT_QUARANTINE_PATH",
];

pub(crate) struct Git<'g> {
    pub program: PathBuf,
    machine: &'g Machine,
    /// A bare repository, which also holds the files that git reads and writes through.
    pub store: PathBuf,
}

/// What git said when it failed.
pub(crate) struct Complaint(pub String);

/// A process that ends when it is no longer waited for.
pub(crate) struct Running(pub Child);

impl Drop for Running {
    fn drop(&mut self) {
        // These fail only when git has ended already.
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

impl<'g> Git<'g> {
    /// None if git is not on the PATH.
    pub fn find(machine: &'g Machine, store: PathBuf) -> Option<Self> {
        let path = machine.variable("PATH");
        Some(Self { program: which::which_in("git", path, &store).ok()?, machine, store })
    }

    /// Gives git's output. It is stopped when `go_on` fails, or when it falls silent.
    pub fn run(
        &self,
        arguments: &[&str],
        input: Option<&Path>,
        go_on: &mut dyn FnMut() -> Result<()>,
    ) -> Result<Result<Vec<u8>, Complaint>> {
        let (output, log) = (self.store.join("output"), self.store.join("log"));
        // A git that outlived a killed run may still write to the old files.
        let fresh = |path: &Path| {
            fs::remove_file(path).if_present(path)?;
            File::create(path).at(path)
        };
        let mut command = self.command(arguments);
        command.stdout(fresh(&output)?).stderr(fresh(&log)?);
        if let Some(input) = input {
            command.stdin(File::open(input).at(input)?);
        }
        let mut git = Running(command.spawn().at(&self.program)?);
        let (mut heard, mut heard_at) = (0, Instant::now());
        let status = loop {
            if let Some(status) = git.0.try_wait().at(&self.program)? {
                break status;
            }
            go_on()?;
            let length = log.metadata().at(&log)?.len();
            if length != heard {
                (heard, heard_at) = (length, Instant::now());
            } else if heard_at.elapsed() > PATIENCE {
                return Ok(Err(Complaint("git got no answer for a minute".into())));
            }
            let nap = heard_at.elapsed() / 20;
            std::thread::sleep(nap.clamp(Duration::from_micros(300), Duration::from_millis(5)));
        };
        if status.success() {
            return fs::read(&output).at(&output).map(Ok);
        }
        Ok(Err(Complaint(String::from_utf8_lossy(&fs::read(&log).at(&log)?).into_owned())))
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = background_command(&self.program);
        command.current_dir(&self.store).stdin(Stdio::null());
        command.env_clear().envs(self.machine.variables()).env("GIT_DIR", &self.store);
        for name in OTHER_REPOSITORY {
            command.env_remove(name);
        }
        command.env("GIT_ALLOW_PROTOCOL", PROTOCOLS.join(":")).envs([
            // A login that git or ssh would have to ask for fails at once.
            ("GIT_TERMINAL_PROMPT", "0"),
            ("GIT_ASKPASS", ""),
            ("GCM_INTERACTIVE", "never"),
            // OpenSSH knows this from 8.4 on. An older one may still ask at a terminal.
            ("SSH_ASKPASS_REQUIRE", "force"),
            ("SSH_ASKPASS", "false"),
            ("LC_ALL", "C"),
        ]);
        for setting in ["core.hooksPath=none", "core.fsmonitor=", "maintenance.auto=0", "gc.auto=0"]
        {
            command.args(["-c", setting]);
        }
        command.args(arguments);
        command
    }
}

impl Complaint {
    pub fn mentions(&self, signs: &[&str]) -> bool {
        signs.iter().any(|sign| self.0.contains(sign))
    }

    pub fn is_about_login(&self) -> bool {
        self.mentions(&[
            "terminal prompts disabled",
            "Permission denied",
            "Host key verification",
            "Authentication failed",
            "returned error: 401",
            "returned error: 403",
        ])
    }

    /// Git's reason, without its progress lines.
    pub fn reason(&self) -> String {
        let is_progress = |line: &str| {
            line.contains('\r')
                || line.ends_with(", done.")
                || ["remote: Total", "Total ", "Delta compression", "Cloning into", "hint: ", "To "]
                    .iter()
                    .any(|start| line.starts_with(start))
        };
        let lines = self.0.lines().filter(|line| !is_progress(line));
        let lines = lines.take_while(|line| !line.is_empty()).take(4);
        lines.map(|line| line.trim_start_matches("fatal: ").trim()).collect::<Vec<_>>().join("; ")
    }
}

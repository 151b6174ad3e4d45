//! `mori-skills hook AGENT`: whatever happens it exits 0 soon, since exit 2 blocks the agent's turn.
//!
//! It runs after every tool call, so it reads its few arguments itself instead of building clap's
//! whole tree of commands.

use std::error::Error;
use std::ffi::OsString;
use std::io::{self, BufRead, IsTerminal, Read};
use std::process::{ExitCode, exit};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use mori_skills_core::Library;
use mori_skills_core::clients::{Client, HookCall, connected_library, note_hook_trouble};

use crate::setting::{Setting, machine};

const INPUT_PATIENCE: Duration = Duration::from_secs(2);
/// With the wait for input, this stays under the timeout that `connect` registers.
const WORK_PATIENCE: Duration = Duration::from_secs(6);
const LONGEST_INPUT: u64 = 64 * 1024 * 1024;

static HAS_INPUT: AtomicBool = AtomicBool::new(false);

/// A command line that calls the hook, rightly or wrongly.
#[derive(Clone)]
pub struct Invocation {
    setting: Setting,
    client: Option<Client>,
    /// The arguments that mean nothing to this release.
    unknown: Vec<String>,
}

impl Invocation {
    /// Reads the command line, if `hook` is its command.
    pub fn parse(arguments: impl Iterator<Item = OsString>) -> Option<Self> {
        let mut arguments = arguments.peekable();
        let home = std::env::var_os("MORI_SKILLS_HOME").map(Into::into);
        let mut setting = Setting { home, profile: None, workspace: None, json: false };
        if arguments.peek().is_none() {
            return Self::without_arguments(setting);
        }
        let (mut is_hook, mut client, mut unknown) = (false, None, Vec::new());
        while let Some(argument) = arguments.next() {
            let argument = argument.to_string_lossy();
            let (name, attached) = argument.split_once('=').unzip();
            let mut value = || {
                let value = attached.map(OsString::from).or_else(|| arguments.next());
                unknown.extend(value.is_none().then(|| argument.to_string()));
                value
            };
            match name.unwrap_or(&argument) {
                "--home" => setting.home = value().map(Into::into).or(setting.home),
                "--profile" => setting.profile = value().map(lossy),
                "--workspace" => setting.workspace = value().map(lossy),
                "--json" => {}
                "-h" | "--help" => return None,
                "hook" if !is_hook => is_hook = true,
                // Another command, unless it may be the value of an unknown option.
                word if !is_hook && !word.starts_with('-') && unknown.is_empty() => return None,
                word => match word.parse() {
                    Ok(named) if is_hook && client.is_none() => client = Some(named),
                    _ => unknown.push(argument.to_string()),
                },
            }
        }
        is_hook.then_some(Self { setting, client, unknown })
    }

    /// Claude Code before 2.1.139 runs a hook's program without its `args`, and so may Cursor. A
    /// usage error would block every message, so the arguments are taken from the settings.
    fn without_arguments(mut setting: Setting) -> Option<Self> {
        let is_set = |name: &&str| std::env::var_os(name).is_some();
        ["CLAUDE_PROJECT_DIR", "CURSOR_VERSION"].into_iter().find(is_set)?;
        if !is_input_waiting() {
            return None;
        }
        let named = machine().ok().and_then(|it| connected_library(Client::ClaudeCode, &it));
        setting.home = named.or(setting.home);
        Some(Self { setting, client: Some(Client::ClaudeCode), unknown: Vec::new() })
    }

    pub fn run(self) -> ExitCode {
        self.setting.start_log("hook");
        let on_panic = self.clone();
        std::panic::set_hook(Box::new(move |panic| {
            on_panic.give_up(&format!("The hook crashed: {panic}"))
        }));
        let on_delay = self.clone();
        if let Err(cause) = thread::Builder::new().spawn(move || on_delay.watch_the_time()) {
            tracing::warn!(cause = &cause as &dyn Error, "the hook runs without a time limit");
        }
        if let Err(error) = self.answer() {
            tracing::error!(cause = &*error as &dyn Error, "the hook failed");
            self.give_up(&format!("{error:#}"));
        }
        ExitCode::SUCCESS
    }

    fn answer(&self) -> Result<()> {
        // Read first even when the arguments are wrong, or the client would meet a broken pipe.
        let input = read_input()?;
        if !self.unknown.is_empty() {
            bail!("The hook was called with unknown arguments: {}", self.unknown.join(" "));
        }
        let client = self.client.context("The hook was called without an agent's name")?;
        let library = Library::for_one_call(&self.setting.home()?, machine().ok())?;
        let place = self.setting.named_place(&library)?;
        let call = HookCall { client, input: &input, cwd: ".".as_ref(), place };
        Ok(library.answer_hook(call, &mut io::stdout().lock())?)
    }

    fn watch_the_time(&self) {
        thread::sleep(INPUT_PATIENCE);
        if !HAS_INPUT.load(Ordering::Relaxed) {
            self.give_up("The hook's input did not end within 2 seconds");
        }
        thread::sleep(WORK_PATIENCE);
        self.give_up("The hook gave up after 8 seconds. Is the library on a slow disk?");
    }

    fn give_up(&self, cause: &str) -> ! {
        // The note may be bound for the very disk that is stuck. If no thread can be had, the
        // agent's own timeout ends the wait.
        let _ = thread::Builder::new().spawn(|| {
            thread::sleep(Duration::from_secs(1));
            exit(0)
        });
        tracing::warn!("the hook gave the agent nothing");
        if let (Ok(home), Ok(machine)) = (self.setting.home(), machine()) {
            note_hook_trouble(&home, &machine, self.client, cause);
        }
        if io::stderr().is_terminal() {
            eprintln!("{}", crate::output::escaped(cause));
        }
        exit(0)
    }
}

/// Whether something was piped in, as an agent's event is. A script's pipe may stay open and empty.
pub fn is_input_waiting() -> bool {
    if io::stdin().is_terminal() {
        return false;
    }
    let (tell, told) = mpsc::channel();
    thread::spawn(move || tell.send(io::stdin().lock().fill_buf().is_ok_and(|it| !it.is_empty())));
    told.recv_timeout(INPUT_PATIENCE).unwrap_or(false)
}

fn read_input() -> Result<Vec<u8>> {
    ensure!(!io::stdin().is_terminal(), "A hook reads an agent's JSON from a pipe, not a terminal");
    let mut input = Vec::new();
    let read = io::stdin().take(LONGEST_INPUT + 1).read_to_end(&mut input);
    HAS_INPUT.store(true, Ordering::Relaxed);
    read.map_err(|cause| anyhow!("The hook's input could not be read: {cause}"))?;
    ensure!(input.len() as u64 <= LONGEST_INPUT, "The hook's input is over the limit of 64 MiB");
    Ok(input)
}

fn lossy(text: OsString) -> String {
    text.to_string_lossy().into_owned()
}

//! Several machines, each a scratch HOME, with real repositories and real processes between them.
#![allow(clippy::unwrap_used)]

mod failures;
mod folder;
mod mine;
mod paths;
#[path = "../support/mod.rs"]
mod support;
mod team;

use std::fs;
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::{Value, json};
use support::{Scratch, answer_of, each, output_of};

const STEPS: &str = "1. Build.\n2. Test.\n3. Tag.\n4. Sign.\n5. Upload.\n";

/// A scratch machine that has git.
struct Machine(Scratch);

impl Deref for Machine {
    type Target = Scratch;

    fn deref(&self) -> &Scratch {
        &self.0
    }
}

impl Machine {
    fn new() -> Self {
        Self(Scratch::new())
    }

    /// A machine that has synced with `remote` as its own.
    fn joining(remote: &Repository) -> Self {
        let machine = Self::new();
        machine.run(&["remote", "add", "home", remote.url(), "--mine"]);
        machine.sync();
        machine
    }

    fn with_git(&self, program: &str, arguments: &[&str]) -> Command {
        let mut command = self.confined(program);
        command.env("PATH", std::env::var_os("PATH").unwrap()).env("GIT_CONFIG_NOSYSTEM", "1");
        command.args(arguments);
        command
    }

    fn attempt(&self, arguments: &[&str]) -> Value {
        answer_of(self.with_git(support::PROGRAM, &["--json"]).args(arguments), "")
    }

    fn run(&self, arguments: &[&str]) -> Value {
        let answer = self.attempt(arguments);
        assert_eq!(answer["success"], true, "{arguments:?}: {answer}");
        answer
    }

    fn failure(&self, arguments: &[&str]) -> String {
        let answer = self.attempt(arguments);
        assert_eq!(answer["success"], false, "{arguments:?}: {answer}");
        answer["error"].as_str().unwrap().to_owned()
    }

    /// What a person reads.
    fn words(&self, arguments: &[&str]) -> String {
        let output = output_of(&mut self.with_git(support::PROGRAM, arguments), "");
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
    }

    fn sync(&self) -> Value {
        self.run(&["sync"])
    }

    fn state(&self) -> String {
        each(&self.run(&["remote", "list"])["remotes"], "state").remove(0)
    }

    fn git(&self, folder: &Path, arguments: &[&str]) -> String {
        let mut git =
            self.with_git("git", &["-c", "user.name=Ada", "-c", "user.email=ada@example.invalid"]);
        let output = git.current_dir(folder).args(arguments).output().unwrap();
        assert!(output.status.success(), "git {arguments:?}: {output:?}");
        String::from_utf8(output.stdout).unwrap()
    }

    fn patch(&self, id: &str, old: &str, new: &str) {
        self.run(&["patch", id, "--old", old, "--new", new]);
    }

    fn shown(&self, id: &str, field: &str) -> Value {
        self.run(&["show", id])[field].take()
    }

    fn body(&self, id: &str) -> String {
        self.shown(id, "body").as_str().unwrap().trim_start().to_owned()
    }

    fn has(&self, id: &str) -> bool {
        self.attempt(&["show", id])["success"] == true
    }

    fn pending(&self) -> Vec<String> {
        each(&self.run(&["pending"])["pending"], "id")
    }

    /// The text of each version in a skill's history.
    fn texts(&self, id: &str) -> Vec<String> {
        let versions = each(&self.run(&["history", id])["versions"], "version");
        versions
            .iter()
            .map(|it| self.run(&["show", id, "--version", it])["body"].to_string())
            .collect()
    }

    /// What an agent is given for a message.
    fn hook(&self, prompt: &str) -> String {
        let payload = json!({ "session_id": prompt, "hook_event_name": "UserPromptSubmit", "prompt": prompt });
        String::from_utf8(
            output_of(&mut self.command(&["hook", "claude-code"]), &payload.to_string()).stdout,
        )
        .unwrap()
    }
}

/// A bare repository, and a clone in which somebody works without the app.
struct Repository {
    host: Machine,
    bare: PathBuf,
    clone: PathBuf,
}

impl Repository {
    fn new() -> Self {
        let host = Machine::new();
        host.git(host.home(), &["init", "--bare", "-b", "trunk", "skills.git"]);
        host.git(host.home(), &["init", "-b", "trunk", "clone"]);
        Self { bare: host.home().join("skills.git"), clone: host.home().join("clone"), host }
    }

    fn url(&self) -> &str {
        self.bare.to_str().unwrap()
    }

    fn git(&self, arguments: &[&str]) -> String {
        self.host.git(&self.bare, arguments)
    }

    fn file(&self, path: &str) -> String {
        self.git(&["show", &format!("trunk:{path}")])
    }

    fn commit(&self, message: &str, change: impl FnOnce(&Path)) {
        if !self.git(&["branch"]).is_empty() {
            self.host.git(&self.clone, &["pull", "--ff-only", self.url(), "trunk"]);
        }
        change(&self.clone);
        self.host.git(&self.clone, &["add", "-A"]);
        self.host.git(&self.clone, &["commit", "-m", message]);
        self.host.git(&self.clone, &["push", self.url(), "trunk"]);
    }
}

fn write(path: &Path, text: &str) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, text).unwrap();
}

fn replace(path: &Path, old: &str, new: &str) {
    let text = fs::read_to_string(path).unwrap();
    assert!(text.contains(old), "{text}");
    fs::write(path, text.replacen(old, new, 1)).unwrap();
}

/// Two machines that both have the skill `ship`.
fn two_machines() -> (Repository, Machine, Machine) {
    let remote = Repository::new();
    let a = Machine::joining(&remote);
    a.create("ship", STEPS);
    a.sync();
    let b = Machine::joining(&remote);
    a.sync();
    (remote, a, b)
}

/// The files under `folder` that hold `text`.
fn files_holding(folder: &Path, text: &str) -> Vec<PathBuf> {
    let within = |path: PathBuf| match fs::read(&path) {
        Ok(bytes) => Vec::from_iter(String::from_utf8_lossy(&bytes).contains(text).then_some(path)),
        Err(_) => files_holding(&path, text),
    };
    fs::read_dir(folder).unwrap().flat_map(|entry| within(entry.unwrap().path())).collect()
}

fn sync_all(machines: &[&Machine]) {
    machines.iter().for_each(|machine| drop(machine.sync()));
}

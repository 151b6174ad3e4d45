//! Runs the real command on a scratch HOME and library, with nothing else in its environment.
#![allow(dead_code, clippy::unwrap_used, reason = "each test program uses its own part")]

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use serde_json::Value;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_mori-skills");

pub struct Scratch {
    pub dir: tempfile::TempDir,
}

impl Scratch {
    pub fn new() -> Self {
        Self { dir: tempfile::tempdir().unwrap() }
    }

    /// The scratch HOME, and the folder that commands run in.
    pub fn home(&self) -> &Path {
        self.dir.path()
    }

    pub fn library(&self) -> PathBuf {
        self.home().join("library")
    }

    /// A path in the first workspace.
    pub fn path(&self, relative: &str) -> PathBuf {
        let path = self.library().join("profiles/default/workspaces/personal").join(relative);
        // With one kind of separator, as the program prints it.
        path.components().collect()
    }

    /// Writes a file under HOME.
    pub fn write(&self, relative: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.home().join(relative);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, content).unwrap();
        path
    }

    /// Any program, confined to this scratch HOME and library.
    pub fn confined(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        command
            .env_clear()
            .env("HOME", self.home())
            .env("MORI_SKILLS_HOME", self.library())
            .current_dir(self.home());
        if cfg!(windows) {
            // Without these it asks the system, and finds the person's real folders.
            command.env("USERPROFILE", self.home());
            command.env("APPDATA", self.home().join(r"AppData\Roaming"));
            command.env("LOCALAPPDATA", self.home().join(r"AppData\Local"));
            // The tests look for Hermes where it lies on the other systems.
            command.env("HERMES_HOME", self.home().join(".hermes"));
            let kept = ["SystemRoot", "PATHEXT", "TEMP", "TMP"];
            command.envs(kept.into_iter().filter_map(|name| Some((name, std::env::var_os(name)?))));
        }
        command
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = self.confined(PROGRAM);
        command.args(arguments);
        command
    }

    /// The JSON answer, whether it is a success or not.
    pub fn answer(&self, arguments: &[&str], input: &str) -> Value {
        answer_of(self.command(&["--json"]).args(arguments), input)
    }

    pub fn ok_with(&self, arguments: &[&str], input: &str) -> Value {
        let answer = self.answer(arguments, input);
        assert_eq!(answer["success"], true, "{arguments:?}: {answer}");
        answer
    }

    pub fn ok(&self, arguments: &[&str]) -> Value {
        self.ok_with(arguments, "")
    }

    pub fn error(&self, arguments: &[&str]) -> String {
        let answer = self.answer(arguments, "");
        assert_eq!(answer["success"], false, "{arguments:?}: {answer}");
        answer["error"].as_str().unwrap().to_owned()
    }

    pub fn create(&self, name: &str, body: &str) -> Value {
        self.ok_with(
            &["create", name, "--description", &format!("Use when {name}."), "--body-file", "-"],
            body,
        )
    }

    pub fn propose(&self, name: &str, body: &str) -> Value {
        self.ok_with(
            &["propose", name, "--description", &format!("Use when {name}."), "--body-file", "-"],
            body,
        )
    }
}

pub fn output_of(command: &mut Command, input: &str) -> Output {
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    // A command that refuses early need not read its input.
    let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    child.wait_with_output().unwrap()
}

pub fn answer_of(command: &mut Command, input: &str) -> Value {
    let output = output_of(command, input);
    let answer: Value = serde_json::from_slice(&output.stdout).unwrap_or_default();
    assert_eq!(answer["success"], output.status.success(), "{output:?}");
    answer
}

/// One field of each object in a list.
pub fn each(list: &Value, field: &str) -> Vec<String> {
    list.as_array().unwrap().iter().map(|item| item[field].as_str().unwrap().to_owned()).collect()
}

pub fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().flatten() {
        if entry.path().is_dir() {
            copy_folder(&entry.path(), &to.join(entry.file_name()));
        } else {
            fs::copy(entry.path(), to.join(entry.file_name())).unwrap();
        }
    }
}

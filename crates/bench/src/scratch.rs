//! A generated library in a scratch home, and the programs that run on it.

use std::cell::Cell;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use std::{env, fs, thread};

use anyhow::{Result, ensure};
use serde_json::json;
use tempfile::TempDir;

use crate::measure::Cost;
use crate::skills::{self, Shape, Skill};

pub struct Scratch {
    pub size: u32,
    pub shape: Shape,
    program: PathBuf,
    folder: TempDir,
    turns: Cell<u32>,
}

/// A program that was built together with this one.
pub fn sibling(name: &str) -> Result<PathBuf> {
    Ok(env::current_exe()?.with_file_name(format!("{name}{}", env::consts::EXE_SUFFIX)))
}

impl Scratch {
    pub fn new(program: &Path, size: u32, shape: Shape, keep: bool) -> Result<Self> {
        let folder = tempfile::Builder::new().prefix("mori-").disable_cleanup(keep).tempdir()?;
        if keep {
            eprintln!("{size} skills are in {}", folder.path().display());
        }
        Ok(Self { size, shape, program: program.to_owned(), folder, turns: Cell::new(0) })
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Runs with no variable of the person's or of an agent's, but for the search path.
    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command.env_clear().envs(env::var_os("PATH").map(|path| ("PATH", path)));
        let homes = ["HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA"];
        command.envs(homes.map(|name| (name, self.folder.path()))).current_dir(self.folder.path());
        command
    }

    pub fn library(&self, name: &str) -> Library<'_> {
        Library { scratch: self, home: self.path(name) }
    }

    /// The library of this name, with its skills written and its caches filled.
    pub fn filled(&self, name: &str) -> Result<Library<'_>> {
        let library = self.library(name);
        if !library.home.exists() {
            skills::write(&library.skills(), self.size, self.shape)?;
            library.list()?;
            // A file is cached only once it is older than a tick of the file system's clock.
            thread::sleep(Duration::from_millis(100));
            library.list()?;
            library.check_hook()?;
        }
        Ok(library)
    }

    /// A skill other than the last one asked for.
    pub fn next_skill(&self) -> Skill {
        Skill::numbered(self.next_turn() % self.size)
    }

    pub fn next_turn(&self) -> u32 {
        self.turns.replace(self.turns.get() + 1)
    }
}

pub struct Library<'a> {
    scratch: &'a Scratch,
    pub home: PathBuf,
}

impl Library<'_> {
    pub fn workspace(&self) -> PathBuf {
        self.home.join("profiles/default/workspaces/personal")
    }

    pub fn skills(&self) -> PathBuf {
        self.workspace().join("skills")
    }

    pub fn run(&self, arguments: &[&str], input: &str) -> Result<Cost> {
        Cost::of(&mut self.command(arguments), input)
    }

    pub fn answer(&self, arguments: &[&str]) -> Result<String> {
        Ok(String::from_utf8(self.command(arguments).output()?.stdout)?)
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = self.scratch.command(&self.scratch.program);
        command.arg("--home").arg(&self.home).args(arguments);
        command
    }

    pub fn list(&self) -> Result<Cost> {
        self.run(&["--json", "list"], "")
    }

    pub fn stat_only(&self) -> Result<Cost> {
        Cost::of(self.scratch.command(sibling("stat-only")?).arg(self.skills()), "")
    }

    /// The first message of a conversation, which costs most: it gets the index too.
    pub fn prompt_hook(&self) -> Result<Cost> {
        let payload = json!({
            "hook_event_name": "UserPromptSubmit",
            "prompt": self.scratch.next_skill().request,
            "session_id": self.scratch.next_turn().to_string(),
        });
        self.run(&["hook", "claude-code"], &payload.to_string())
    }

    pub fn tool_hook(&self) -> Result<Cost> {
        let payload = json!({
            "hook_event_name": "PostToolUse",
            "session_id": "tools",
            "tool_name": "Bash",
            "tool_input": { "command": format!("make step{}", self.scratch.next_turn()) },
            "tool_response": { "stdout": "Done", "stderr": "", "interrupted": false },
        });
        self.run(&["hook", "claude-code"], &payload.to_string())
    }

    /// A hook exits 0 whatever happens, and one that had failed would look fast.
    pub fn check_hook(&self) -> Result<()> {
        let log = self.workspace().join("activity.jsonl");
        let before = fs::metadata(&log)?.len();
        (0..10).try_for_each(|_| self.prompt_hook().map(drop))?;
        ensure!(fs::metadata(&log)?.len() > before, "The prompt hook injected nothing");
        let trouble = fs::read_to_string(self.home.join("agents/claude-code.trouble.json"));
        ensure!(trouble.is_err(), "A hook failed: {}", trouble?);
        Ok(())
    }
}

//! The one route by which each skill reaches each agent.
#![allow(clippy::unwrap_used, reason = "tests")]

#[path = "../support/mod.rs"]
mod support;

mod copies;
mod own;
mod switches;

use std::fs;
use std::ops::Deref;
use std::path::{Path, PathBuf};

use mori_skills_core::routes::Route;
use mori_skills_core::*;
use serde_json::{Value, json};
use support::*;

const HOOKS: &str = "hooks:\n  Stop:\n    - hooks:\n        - type: command\n          command: sh ${CLAUDE_SKILL_DIR}/check.sh\n";

/// A library on a machine with a home folder.
struct Home(Scratch);

impl Deref for Home {
    type Target = Scratch;

    fn deref(&self) -> &Scratch {
        &self.0
    }
}

impl Home {
    fn new() -> Self {
        let mut s = Scratch::new();
        s.outside("home/.profile", "");
        let home = dunce::canonicalize(s.dir.path().join("home")).unwrap();
        s.library = s.library.clone().on(Machine::new(home, []));
        s.workspace = s.library.peek(s.place()).unwrap();
        Self(s)
    }

    fn at(&self, relative: &str) -> PathBuf {
        dunce::canonicalize(self.dir.path().join("home")).unwrap().join(relative)
    }

    fn machine(&self) -> Machine {
        Machine::new(self.at("").components().collect(), [])
    }

    fn text(&self, relative: &str) -> String {
        fs::read_to_string(self.at(relative)).unwrap()
    }

    fn json(&self, relative: &str) -> Value {
        serde_json::from_str(&self.text(relative)).unwrap()
    }

    /// Puts a skill into a folder under the home folder, with more `keys` in its frontmatter.
    fn install(&self, folder: &str, keys: &str, body: &str) -> PathBuf {
        let name = folder.rsplit('/').next().unwrap();
        let text = format!("---\nname: {name}\ndescription: Use when {name}.\n{keys}---\n{body}\n");
        write(&self.at(folder).join("SKILL.md"), text);
        self.at(folder)
    }

    /// Installs a plugin `kit` with the skill `plan` for Claude Code.
    fn install_plugin(&self, body: &str) {
        let root = ".claude/plugins/cache/market/kit/1.0.0";
        write(&self.at(root).join(".claude-plugin/plugin.json"), r#"{"name":"kit"}"#);
        let installs = json!({ "plugins": { "kit@market": [{ "installPath": self.at(root) }] } });
        write(&self.at(".claude/plugins/installed_plugins.json"), installs.to_string());
        self.adopt(&self.install(&format!("{root}/skills/plan"), "", body));
    }

    /// Imports and approves.
    fn adopt(&self, folder: &Path) {
        for skill in self.import_path(folder).imported {
            self.accept(skill.id.as_str());
        }
    }

    fn connection(&self, client: Client, direction: Direction) {
        let program = self.outside("bin/mori-skills", "");
        self.library.change_connection(client, direction, &program, &self.machine()).unwrap();
    }

    fn connect(&self, client: Client) {
        self.connection(client, Direction::Connect);
    }

    fn turn(&self, id: &str, enabled: bool) {
        self.switch_each(&[id], enabled).unwrap().only().unwrap();
    }

    fn hook(&self, client: Client, folder: &str, mut payload: Value) -> String {
        let cwd = self.at(folder);
        payload["cwd"] = json!(cwd);
        let (input, mut output) = (payload.to_string(), Vec::new());
        let call = HookCall { client, input: input.as_bytes(), cwd: &cwd, place: None };
        self.library.clone().answer_hook(call, &mut output).unwrap();
        let reply: Value = serde_json::from_slice(&output).unwrap_or_default();
        let nested = &reply["hookSpecificOutput"]["additionalContext"];
        nested.as_str().or(reply["additionalContext"].as_str()).unwrap_or_default().to_owned()
    }

    fn say_in(&self, client: Client, folder: &str, prompt: &str) -> String {
        self.hook(
            client,
            folder,
            json!({ "hook_event_name": "UserPromptSubmit", "prompt": prompt }),
        )
    }

    /// What a message that names the skill brings.
    fn ask_for(&self, client: Client, id: &str) -> String {
        self.say_in(client, "", &format!("use the {id} skill"))
    }

    fn listed(&self, id: &str) -> Row {
        self.rows().unwrap().skills.into_iter().find(|row| row.skill.id.as_str() == id).unwrap()
    }

    fn faults(&self) -> Vec<String> {
        self.library.route_problems().unwrap().into_iter().map(|it| it.message).collect()
    }
}

/// Whether a text has a block or a line for the skill.
fn mentions(text: &str, id: &str) -> bool {
    text.contains(&format!("`{id}`")) || text.contains(&format!("- {id}:"))
}

/// The bytes of every file under a folder.
fn contents(folder: &Path) -> Vec<(PathBuf, String)> {
    let files = snapshot(folder).into_iter();
    files.map(|(path, (bytes, _))| (path, String::from_utf8(bytes).unwrap())).collect()
}

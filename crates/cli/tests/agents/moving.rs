//! Hooks go on working when the app is moved, unmounted or updated.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::{Duration, SystemTime};

use serde_json::{Value, json};

use crate::support::{PROGRAM, Scratch, answer_of, output_of};

const APP: &str = "Downloads/Mori Skills.app/Contents/MacOS";

impl Scratch {
    /// Puts the program in a folder under HOME.
    fn unpack(&self, folder: &str) -> PathBuf {
        let program = self.home().join(folder).join(Path::new(PROGRAM).file_name().unwrap());
        fs::create_dir_all(program.parent().unwrap()).unwrap();
        fs::copy(PROGRAM, &program).unwrap();
        program
    }

    fn run(&self, program: &Path, arguments: &[&str]) -> Value {
        let answer = answer_of(self.confined(program).arg("--json").args(arguments), "");
        assert_eq!(answer["success"], true, "{arguments:?}: {answer}");
        answer
    }

    fn kept(&self) -> PathBuf {
        let base = if cfg!(windows) { "AppData/Local" } else { ".local/lib" };
        let name = Path::new(PROGRAM).file_name().unwrap();
        self.home().join(base).join("mori-skills/bin").join(name)
    }

    /// The program that Claude Code was told to run.
    fn recorded_program(&self) -> PathBuf {
        let config: Value = serde_json::from_str(&self.read(".claude.json")).unwrap();
        config["mcpServers"]["mori-skills"]["command"].as_str().unwrap().into()
    }
}

/// Bytes after a program's end change nothing of what it does.
fn update(program: &Path) {
    File::options().append(true).open(program).unwrap().write_all(b"next release").unwrap();
}

fn size(path: &Path) -> u64 {
    fs::metadata(path).unwrap().len()
}

#[test]
fn the_recorded_program_answers_after_the_app_has_gone() {
    for folder in [APP, "Downloads/.mount_Mori/usr/bin"] {
        let scratch = Scratch::new();
        scratch.write("Downloads/.mount_Mori/AppRun", "");
        scratch.create("tag-a-release", "Sign the tag.");
        scratch.run(&scratch.unpack(folder), &["connect", "claude-code"]);
        fs::remove_dir_all(scratch.home().join("Downloads")).unwrap();

        assert_eq!(scratch.recorded_program(), scratch.kept());
        assert!(!scratch.read(".claude/settings.json").contains("Downloads"));
        let event = json!({ "hook_event_name": "UserPromptSubmit", "prompt": "use tag-a-release" });
        let mut hook = scratch.confined(scratch.kept());
        let reply = output_of(hook.args(["hook", "claude-code"]), &event.to_string());
        assert!(String::from_utf8_lossy(&reply.stdout).contains("Sign the tag."), "{reply:?}");
        assert_eq!(scratch.problems(), "[]");
        assert_eq!(scratch.run(&scratch.kept(), &["connect", "claude-code"])["changes"], json!([]));
    }
}

#[test]
fn an_installed_program_is_recorded_itself() {
    let scratch = Scratch::new();
    scratch.run(&scratch.unpack(".cargo/bin"), &["connect", "claude-code"]);
    assert!(scratch.recorded_program().parent().unwrap().ends_with(".cargo/bin"));
    assert!(!scratch.kept().exists());
}

#[test]
fn only_connecting_makes_the_copy_and_it_restores_a_lost_one() {
    let scratch = Scratch::new();
    let program = scratch.unpack(APP);
    let preview = scratch.run(&program, &["connect", "claude-code", "--dry-run"]);
    assert!(preview["changes"].to_string().contains("Command line"), "{preview}");
    scratch.run(&program, &["list"]);
    scratch.write(".claude/settings.json", "{ broken");
    assert!(
        !output_of(scratch.confined(&program).args(["connect", "claude-code"]), "")
            .status
            .success()
    );
    assert!(!scratch.kept().exists());

    scratch.write(".claude/settings.json", "{}");
    scratch.run(&program, &["connect", "claude-code"]);
    fs::remove_file(scratch.kept()).unwrap();
    assert!(scratch.problems().contains("which is gone"));
    scratch.run(&program, &["connect", "claude-code"]);
    assert_eq!(scratch.problems(), "[]");

    fs::remove_file(scratch.kept()).unwrap();
    let snippet = scratch.run(&program, &["connect", "other"])["snippet"].take();
    let snippet: Value = serde_json::from_str(snippet.as_str().unwrap()).unwrap();
    assert!(Path::new(snippet["mcpServers"]["mori-skills"]["command"].as_str().unwrap()).is_file());
}

#[test]
fn an_update_renews_the_copy_while_a_server_runs_from_it() {
    let scratch = Scratch::new();
    let program = scratch.unpack(APP);
    scratch.run(&program, &["connect", "claude-code"]);
    let settings = scratch.read(".claude/settings.json");
    let mut server = scratch.confined(scratch.kept());
    let mut server = server.arg("mcp").stdin(Stdio::piped()).stdout(Stdio::null()).spawn().unwrap();

    update(&program);
    scratch.run(&program, &["connect", "claude-code", "--dry-run"]);
    assert_ne!(size(&scratch.kept()), size(&program));
    scratch.run(&program, &["list"]);
    assert_eq!(size(&scratch.kept()), size(&program));
    assert!(server.try_wait().unwrap().is_none());
    drop(server.stdin.take());
    server.wait().unwrap();

    // Neither the old server's end, an old download nor a developer's build brings it back.
    let old = scratch.unpack("Downloads/old");
    let yesterday = SystemTime::now() - Duration::from_secs(24 * 60 * 60);
    File::options().write(true).open(&old).unwrap().set_modified(yesterday).unwrap();
    scratch.run(&old, &["list"]);
    scratch.ok(&["list"]);
    assert_eq!(size(&scratch.kept()), size(&program));
    assert_eq!(scratch.read(".claude/settings.json"), settings);
}

#[test]
fn uninstalling_removes_the_copy_once_no_library_needs_it() {
    let scratch = Scratch::new();
    let program = scratch.unpack(APP);
    scratch.run(&program, &["connect", "claude-code"]);
    scratch.run(&program, &["--home", "second", "connect", "codex"]);

    let first = scratch.run(&program, &["uninstall"]);
    assert!(first["left"].to_string().contains("another library"), "{first}");
    assert!(scratch.kept().exists());
    let second = scratch.run(&program, &["--home", "second", "uninstall"]);
    assert_eq!(second["undone"].as_array().unwrap().last().unwrap()["kind"], "program");
    assert!(!scratch.kept().ancestors().nth(2).unwrap().exists());
}

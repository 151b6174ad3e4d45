//! `connect`, `disconnect` and `doctor`.

use std::collections::BTreeMap;
use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::CLIENTS;
use crate::support::{Scratch, answer_of, each};

const FOREIGN_HOOKS: &str = r#"{
    // Mine.
    "z": 1.50,
    "hooks": {
        "SessionStart": [{ "hooks": [{ "type": "command", "command": "say hi" }] }] // Keep.
    },
    "mcpServers": {}
}"#;
const FOREIGN_TOML: &str =
    "# Mine.\nmodel = 'x'  # Keep.\n\n[mcp_servers.other]\ncommand = 'o'\n\n[tui]\nz = 1\n";

/// Every file and folder under HOME but the library.
pub fn tree(scratch: &Scratch) -> BTreeMap<PathBuf, Vec<u8>> {
    let (mut tree, mut folders) = (BTreeMap::new(), vec![scratch.home().to_owned()]);
    while let Some(folder) = folders.pop() {
        let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
        for path in paths.filter(|path| *path != scratch.library()) {
            folders.extend(path.is_dir().then(|| path.clone()));
            tree.insert(path.clone(), fs::read(path).unwrap_or_default());
        }
    }
    tree
}

fn read(scratch: &Scratch, path: impl AsRef<Path>) -> String {
    fs::read_to_string(scratch.home().join(path)).unwrap()
}

fn settings(scratch: &Scratch, path: &str) -> Value {
    serde_json::from_str(&read(scratch, path)).unwrap()
}

fn furnished(saved_as: impl Fn(&str) -> Vec<u8>) -> Scratch {
    let scratch = Scratch::new();
    scratch.write(".gemini/settings.json", saved_as(FOREIGN_HOOKS));
    for path in [".claude/settings.json", ".codex/hooks.json"] {
        scratch
            .write(path, saved_as(&FOREIGN_HOOKS.replace("// Mine.", "").replace("// Keep.", "")));
    }
    scratch.write(".claude.json", saved_as(r#"{"userID":"é\ud83d","projects":{}}"#));
    scratch.write(".codex/config.toml", saved_as(FOREIGN_TOML));
    scratch.write(".copilot/mcp-config.json", saved_as(""));
    scratch.write(".config/opencode/opencode.json", saved_as("{\n  // Mine.\n  \"mcp\": {}\n}"));
    scratch.write(".hermes/config.yaml", saved_as("# Mine.\nmodel: x  # Keep.\nhooks: {}\n"));
    scratch.write(".cursor/mcp.json", saved_as(r#"{"mcpServers":{"other":{"url":"x"}}}"#));
    scratch
}

#[test]
fn connecting_is_idempotent_and_disconnecting_gives_back_every_byte() {
    let utf16 = |text: &str| {
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>()
    };
    let homes = [
        Scratch::new(),
        furnished(|text| text.into()),
        furnished(|text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into()),
        furnished(utf16),
    ];
    let all = [CLIENTS, ["opencode", "hermes", "pi", "cursor"]].concat();
    for (scratch, client) in
        homes.iter().flat_map(|home| all.iter().map(move |&client| (home, client)))
    {
        let before = tree(scratch);
        let preview = scratch.ok(&["connect", client, "--dry-run"]);
        assert!(preview["changes"][0]["diff"].as_str().unwrap().contains("--home"));
        assert_eq!(tree(scratch), before);

        let done = scratch.ok(&["connect", client]);
        assert_eq!(each(&done["changes"], "diff"), each(&preview["changes"], "diff"));
        for change in done["changes"].as_array().unwrap() {
            let backup = change["backup"].as_str().map(|backup| fs::read(backup).unwrap());
            assert_eq!(backup.as_ref(), before.get(Path::new(change["path"].as_str().unwrap())));
        }
        assert_eq!(scratch.status(client)["link"], "connected");

        let connected = tree(scratch);
        assert_eq!(scratch.ok(&["connect", client])["changes"], json!([]));
        assert_eq!(tree(scratch), connected);
        assert_eq!(scratch.ok(&["disconnect", client])["link"], "disconnected");
        assert_eq!(tree(scratch), before, "{client}");
        assert_eq!(scratch.ok(&["disconnect", client])["changes"], json!([]));
    }
}

#[test]
fn comments_line_ends_and_later_changes_are_kept() {
    let scratch = furnished(|text| text.replace('\n', "\r\n").into());
    for (client, path) in [("gemini-cli", ".gemini/settings.json"), ("codex", ".codex/config.toml")]
    {
        let change = |text: String| text.replace("Mine.", "Changed since.");
        let expected = change(read(&scratch, path));
        scratch.ok(&["connect", client]);
        let connected = read(&scratch, path);
        assert!(connected.contains("Mine.\r\n") && connected.contains("Keep.\r\n"));
        assert!(!connected.replace("\r\n", "").contains('\n'));

        scratch.write(path, change(connected));
        scratch.ok(&["disconnect", client]);
        let words = |text: &str| text.split_whitespace().collect::<String>();
        assert_eq!(
            words(&read(&scratch, path)),
            words(&expected).replace(r#","mcpServers":{}"#, "")
        );
    }
}

#[test]
fn comments_beside_and_inside_our_entries_outlive_them() {
    let scratch = furnished(|text| text.into());
    let (json, toml) = (".gemini/settings.json", ".codex/config.toml");
    let own = r#"{"hooks": {"AfterTool": [{"hooks":[{"command":"fmt"}]} /* mine */ ]}}"#;
    scratch.write(json, own);
    scratch.ok(&["connect", "gemini-cli"]);
    scratch.ok(&["connect", "codex"]);
    for (client, path, mark) in [("gemini-cli", json, "//"), ("codex", toml, "#")] {
        let text = read(&scratch, path);
        let noted = text.lines().enumerate().map(|(n, line)| format!("{line} {mark} note {n}.\n"));
        scratch.write(path, noted.collect::<String>());
        scratch.ok(&["disconnect", client]);
        let left = read(&scratch, path);
        assert!((0..text.lines().count()).all(|n| left.contains(&format!("note {n}."))), "{left}");
        assert!(!left.contains("mori-skills"), "{left}");
    }
    assert!(read(&scratch, json).contains("/* mine */") && read(&scratch, json).contains("fmt"));
}

#[test]
fn half_an_emoji_in_a_config_is_kept() {
    let scratch = furnished(|text| text.into());
    scratch.ok(&["connect", "claude-code"]);
    assert!(read(&scratch, ".claude.json").contains(r#""é\ud83d""#));
}

#[test]
fn a_hook_of_the_persons_in_our_group_and_their_timeout_stay() {
    let (scratch, path) = (Scratch::new(), ".claude/settings.json");
    scratch.ok(&["connect", "claude-code"]);
    let (mut edited, own) = (settings(&scratch, path), json!({ "command": "mori-skills list" }));
    edited["hooks"]["Stop"][0]["hooks"][0]["timeout"] = 60.into();
    edited["hooks"]["Stop"][0]["hooks"].as_array_mut().unwrap().push(own.clone());
    scratch.write(path, edited.to_string());
    assert_eq!(scratch.ok(&["connect", "claude-code"])["changes"], json!([]));
    scratch.ok(&["disconnect", "claude-code"]);
    assert_eq!(settings(&scratch, path), json!({ "hooks": { "Stop": [{ "hooks": [own] }] } }));
}

#[test]
fn a_config_that_cannot_be_understood_stops_every_change() {
    let cases: [(&str, &str, &[u8], &str); 10] = [
        ("claude-code", ".claude/settings.json", b"{ // Mine.\n}", "Claude Code cannot read it"),
        ("claude-code", ".claude.json", b"{\n\"a\": 1\n\"b\": 2}", "on line"),
        ("claude-code", ".claude/settings.json", b"[]", "JSON object"),
        ("claude-code", ".claude/settings.json", br#"{"hooks": []}"#, "`hooks` is not an object"),
        ("claude-code", ".claude/settings.json", br#"{"hooks":{},"hooks":{}}"#, "twice"),
        ("codex", ".codex/hooks.json", br#"{"hooks": {"Stop": 1}}"#, "`hooks.Stop` is not a list"),
        ("codex", ".codex/config.toml", b"a = 1\nb = \n", "on line 2"),
        ("codex", ".codex/config.toml", b"mcp_servers = 1", "not a table"),
        ("gemini-cli", ".gemini/settings.json", b"{\"a\": \"\xe9\"}", "not UTF-8"),
        ("copilot-cli", ".copilot/mcp-config.json", b"{\"mcpServers\": {", "not JSON"),
    ];
    for (client, path, content, cause) in cases {
        let scratch = Scratch::new();
        let name = scratch.write(path, content).file_name().unwrap().to_str().unwrap().to_owned();
        let before = tree(&scratch);
        let error = scratch.error(&["connect", client]);
        assert!([&name, cause, "left alone"].iter().all(|part| error.contains(part)), "{error}");
        assert_eq!(tree(&scratch), before);
    }
}

#[test]
fn codex_servers_may_be_an_inline_or_a_dotted_table() {
    for text in
        ["mcp_servers = { o = { command = 'o' } }\n", "mcp_servers.o.command = 'o'\nz = 1\n"]
    {
        let scratch = Scratch::new();
        scratch.write(".codex/config.toml", text);
        assert_eq!(scratch.ok(&["connect", "codex"])["link"], "connected");
        assert!(read(&scratch, ".codex/config.toml").contains("command = 'o'"));
    }
}

#[test]
fn variables_move_the_config() {
    let cases = [
        ("claude-code", "CLAUDE_CONFIG_DIR", ["settings.json", ".claude.json"]),
        ("codex", "CODEX_HOME", ["hooks.json", "config.toml"]),
        ("gemini-cli", "GEMINI_CLI_HOME", [".gemini/settings.json", ".gemini/skills/learn"]),
        ("copilot-cli", "COPILOT_HOME", ["hooks/mori-skills.json", "mcp-config.json"]),
    ];
    for (client, variable, files) in cases {
        let scratch = Scratch::new();
        let moved = scratch.home().join("moved");
        answer_of(scratch.command(&["--json", "connect", client]).env(variable, &moved), "");
        assert!(files.iter().all(|file| moved.join(file).exists()), "{client}");
        assert!(tree(&scratch).keys().all(|path| path.starts_with(&moved)));
    }
}

#[test]
fn an_agents_shell_changes_neither_connections_nor_routing() {
    let scratch = Scratch::new();
    scratch.ok(&["connect", "codex"]);
    let before = tree(&scratch);
    let commands =
        ["connect claude-code", "disconnect codex", "serve Personal", "tie . Personal", "untie ."];
    for words in commands {
        let mut command = scratch.command(&["--json"]);
        let answer = answer_of(command.args(words.split(' ')).env("CLAUDECODE", "1"), "");
        assert_eq!(answer["kind"], "refused", "{words}");
    }
    assert_eq!(tree(&scratch), before);
}

#[test]
fn a_learn_skill_of_the_persons_own_is_kept() {
    let (scratch, path) = (Scratch::new(), ".claude/skills/learn/SKILL.md");
    scratch.write(path, "---\nname: learn\n---\nMine");
    assert!(scratch.ok(&["connect", "claude-code"])["steps"].to_string().contains("your own"));
    scratch.ok(&["disconnect", "claude-code"]);
    assert_eq!(read(&scratch, path), "---\nname: learn\n---\nMine");
}

#[test]
fn doctor_names_what_connecting_again_mends() {
    let (scratch, path) = (Scratch::new(), ".claude/settings.json");
    scratch.ok(&["--home", "other", "connect", "claude-code"]);
    assert_eq!(scratch.status("claude-code")["link"], "other_library");
    scratch.ok(&["connect", "claude-code"]);
    assert_eq!(settings(&scratch, path)["hooks"]["Stop"].as_array().unwrap().len(), 1);
    assert_eq!(scratch.problems(), "[]");

    let moved = read(&scratch, path).replace(&format!("skills{EXE_SUFFIX}\""), "gone\"");
    for (text, cause) in [(moved.as_str(), "which is gone"), ("{}", "no hooks")] {
        scratch.write(path, text);
        assert!(scratch.problems().contains(cause));
        assert_eq!(scratch.ok(&["connect", "claude-code"])["link"], "connected");
    }
    scratch.ok(&["disconnect", "claude-code"]);
    assert_eq!([path, ".claude.json"].map(|path| settings(&scratch, path)), [json!({}), json!({})]);
}

#[test]
fn steps_stay_until_they_are_done() {
    let scratch = Scratch::new();
    let done = scratch.ok(&["connect", "codex"]);
    assert!(done["steps"].to_string().contains("/hooks"));
    assert!(done["recorded"].to_string().contains("Lessons"));
    scratch.hook(&["hook", "codex"], r#"{"hook_event_name":"SessionStart"}"#);
    let status = scratch.status("codex");
    assert!(status["last_call"].is_string() && status["steps"] == json!([]), "{status}");

    let off = read(&scratch, ".codex/config.toml") + "[features]\nhooks = false\n";
    scratch.write(".codex/config.toml", off);
    assert!(scratch.status("codex")["steps"].to_string().contains("features.hooks"));
}

#[test]
fn any_other_client_gets_a_snippet() {
    let scratch = Scratch::new();
    assert!(scratch.error(&["connect", "windsurf"]).contains("connect other"));
    let printed = scratch.command(&["connect", "other"]).output().unwrap().stdout;
    let snippet: Value = serde_json::from_slice(&printed).unwrap();
    let expected = json!(["--home", scratch.library(), "mcp"]);
    assert_eq!(snippet["mcpServers"]["mori-skills"]["args"], expected);
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;
    use crate::support::{PROGRAM, output_of};

    #[test]
    fn the_registered_command_runs_from_odd_paths_on_a_new_library() {
        let scratch = Scratch::new();
        let folder = scratch.home().join(r#"it's "my" $(touch ran) `touch ran` \ 森"#);
        fs::create_dir(&folder).unwrap();
        symlink(PROGRAM, folder.join("mori-skills")).unwrap();
        let mut connect = scratch.command(&["--json", "connect", "codex", "--home"]);
        let done = answer_of(connect.arg(folder.join("library")).env("PATH", &folder), "");
        assert_eq!(done["link"], "connected");

        let hooks = settings(&scratch, ".codex/hooks.json");
        let command =
            hooks["hooks"]["UserPromptSubmit"][0]["hooks"][0]["command"].as_str().unwrap();
        assert!(!command.contains(PROGRAM));
        let payload = r#"{"hook_event_name":"UserPromptSubmit","prompt":"my tests crash"}"#;
        let output = output_of(scratch.confined("/bin/sh").args(["-c", command]), payload);
        assert!(String::from_utf8(output.stdout).unwrap().contains("debugging-protocol"));
        assert!(!scratch.home().join("ran").exists());
        assert!(scratch.error(&["--home", "$HOME", "connect", "gemini-cli"]).contains("variable"));
    }

    #[test]
    fn a_link_and_a_mode_are_kept_and_a_read_only_file_is_refused() {
        let scratch = Scratch::new();
        let (real, link) = (scratch.write("dotfiles/c", "{}"), scratch.home().join(".claude.json"));
        symlink(&real, &link).unwrap();
        fs::set_permissions(&real, fs::Permissions::from_mode(0o440)).unwrap();
        assert!(scratch.error(&["connect", "claude-code"]).contains("read-only"));
        assert!(!scratch.home().join(".claude").exists());

        fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
        let done = scratch.ok(&["connect", "claude-code"]);
        assert!(link.is_symlink() && read(&scratch, &real).contains("mori-skills"));
        for path in [&real, Path::new(done["changes"][1]["backup"].as_str().unwrap())] {
            assert_eq!(fs::metadata(path).unwrap().permissions().mode() & 0o777, 0o640);
        }
    }

    #[test]
    fn a_failure_at_the_last_file_takes_back_the_others() {
        let scratch = furnished(|text| text.into());
        scratch.write(".codex/skills", "a file where the folder belongs");
        let before = tree(&scratch);
        assert!(scratch.error(&["connect", "codex"]).contains("skills"));
        assert_eq!(tree(&scratch), before);
    }
}

#[test]
fn a_learn_command_that_never_had_room_is_only_an_optional_step() {
    let scratch = Scratch::new();
    let theirs = "---\nname: learn\ndescription: Use when it is mine.\n---\nStep\n";
    let theirs = scratch.write(".claude/skills/learn/SKILL.md", theirs);
    scratch.ok(&["connect", "claude-code"]);
    fs::remove_file(theirs).unwrap();
    scratch.prompt("one", "", "Hello");
    let steps = scratch.status("claude-code")["steps"].take();
    assert_eq!(
        steps,
        json!(["Optional: add the `/learn` command with `mori-skills connect claude-code`"])
    );
}

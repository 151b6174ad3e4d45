//! What `connect` permits, the `/learn` command among other skills, and whose shell is whose.

use std::fs;

use serde_json::{Value, json};

use crate::support::{Scratch, each};

const SETTINGS: &str = ".claude/settings.json";
const POLICY: &str = ".gemini/policies/mori-skills.toml";
const LEARN: &str = ".claude/skills/learn/SKILL.md";
const RULES: [&str; 3] = [
    "mcp__mori-skills__skills_list",
    "mcp__mori-skills__skill_view",
    "mcp__mori-skills__skill_context",
];

impl Scratch {
    fn settings(&self) -> Value {
        serde_json::from_str(&self.read(SETTINGS)).unwrap()
    }

    fn change_settings(&self, change: impl FnOnce(&mut Value)) {
        let mut settings = self.settings();
        change(&mut settings);
        self.write(SETTINGS, settings.to_string());
    }
}

#[test]
fn the_preview_shows_that_the_reading_tools_are_permitted_and_no_others() {
    let scratch = Scratch::new();
    for client in ["claude-code", "gemini-cli"] {
        let changes = scratch.ok(&["connect", client, "--dry-run"])["changes"].take();
        assert!(each(&changes, "purpose").concat().contains("ermission to read skills"));
        let diffs = each(&changes, "diff").into_iter().find(|it| it.contains("allow")).unwrap();
        assert!(diffs.contains("skill_view") && !diffs.contains("skill_manage"), "{diffs}");
        scratch.ok(&["connect", client]);
    }
    assert_eq!(scratch.settings()["permissions"], json!({ "allow": RULES }));
    assert!(scratch.read(POLICY).contains("skill_context"));
}

#[test]
fn the_persons_own_rules_stand_before_and_after() {
    let own = json!({ "permissions": { "allow": ["Bash(ls)", RULES[1]], "ask": [RULES[2]] } });
    for is_changed_since in [false, true] {
        let scratch = Scratch::new();
        scratch.write(SETTINGS, own.to_string());
        assert_eq!(scratch.ok(&["disconnect", "claude-code"])["changes"], json!([]));
        assert_eq!(scratch.ok(&["connect", "claude-code"])["link"], "connected");
        assert_eq!(
            scratch.settings()["permissions"]["allow"],
            json!(["Bash(ls)", RULES[1], RULES[0]])
        );
        if is_changed_since {
            scratch.write(SETTINGS, scratch.read(SETTINGS) + "\n");
        }
        scratch.ok(&["disconnect", "claude-code"]);
        assert_eq!(scratch.settings(), own);
    }
}

#[test]
fn permissions_that_cannot_be_understood_stop_the_change() {
    for (text, cause) in [
        (r#"{"permissions": []}"#, "`permissions` is not an object"),
        (r#"{"permissions": {"allow": "Bash"}}"#, "`permissions.allow` is not a list"),
    ] {
        let scratch = Scratch::new();
        scratch.write(SETTINGS, text);
        assert!(scratch.error(&["connect", "claude-code"]).contains(cause));
        assert_eq!(scratch.read(SETTINGS), text);
    }
}

#[test]
fn a_connection_of_the_first_release_is_reported_and_mended() {
    let scratch = Scratch::new();
    scratch.ok(&["connect", "claude-code"]);
    scratch.ok(&["connect", "gemini-cli"]);
    scratch.change_settings(|settings| {
        settings.as_object_mut().unwrap().remove("permissions");
        settings["hooks"].as_object_mut().unwrap().remove("SubagentStart");
    });
    fs::remove_file(scratch.home().join(POLICY)).unwrap();
    assert!(scratch.prompt("a", "", "my tests crash").contains("debugging-protocol"));
    for client in ["claude-code", "gemini-cli"] {
        assert!(scratch.status(client)["problem"].as_str().unwrap().contains("must ask"));
        assert!(scratch.problems().contains(&format!("mori-skills connect {client}")));
        assert_eq!(scratch.ok(&["connect", client])["link"], "connected");
    }
    scratch.ok(&["disconnect", "claude-code"]);
    assert!(!scratch.home().join(SETTINGS).exists());
}

#[test]
fn mending_an_untouched_connection_keeps_the_way_back_to_the_original_bytes() {
    let (scratch, own) = (Scratch::new(), "{ \"hooks\" : {} }");
    scratch.write(SETTINGS, own);
    scratch.ok(&["connect", "claude-code"]);
    fs::rename(scratch.library(), scratch.home().join("moved")).unwrap();
    scratch.ok(&["--home", "moved", "connect", "claude-code"]);
    scratch.ok(&["--home", "moved", "disconnect", "claude-code"]);
    assert_eq!(scratch.read(SETTINGS), own);
    assert_eq!(fs::read_dir(scratch.home().join(".claude")).unwrap().count(), 1);
}

#[test]
fn a_published_skill_named_learn_makes_way_for_the_command() {
    let scratch = Scratch::new();
    scratch.create("learn", "Study the amber book.");
    scratch.ok(&["publish", "claude-code"]);
    assert!(scratch.read(LEARN).contains("amber"));
    assert_eq!(scratch.ok(&["connect", "claude-code"])["link"], "connected");
    assert!(scratch.read(LEARN).contains("skill_manage"));
    scratch.ok(&["disconnect", "claude-code"]);
    assert!(scratch.read(LEARN).contains("amber"));
}

#[test]
fn a_learn_skill_that_goes_away_leaves_the_connection_whole() {
    let scratch = Scratch::new();
    let own = scratch.write(LEARN, "---\nname: learn\n---\nMine");
    scratch.ok(&["connect", "claude-code"]);
    fs::remove_file(own).unwrap();
    let status = scratch.status("claude-code");
    assert!(status["link"] == "connected" && status["steps"].to_string().contains("/learn"));
}

#[cfg(unix)]
#[test]
fn a_shared_learn_command_goes_with_the_last_client() {
    for order in [["codex", "claude-code"], ["claude-code", "codex"]] {
        let scratch = Scratch::new();
        let shared = scratch.home().join(".claude/skills");
        fs::create_dir_all(&shared).unwrap();
        fs::create_dir(scratch.home().join(".codex")).unwrap();
        std::os::unix::fs::symlink(&shared, scratch.home().join(".codex/skills")).unwrap();
        scratch.ok(&["connect", "claude-code"]);
        scratch.ok(&["connect", "codex"]);
        scratch.ok(&["disconnect", order[0]]);
        assert!(scratch.read(LEARN).contains("skill_manage"));
        assert_eq!(scratch.status(order[1])["link"], "connected");
        assert_eq!(scratch.ok(&["disconnect", order[0]])["changes"], json!([]));
        scratch.ok(&["disconnect", order[1]]);
        assert_eq!(fs::read_dir(&shared).unwrap().count(), 0);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn at_a_terminal_claudecode_alone_means_the_person() {
    let cases: [(&[&str], bool); 3] = [
        (&["CLAUDECODE"], true),
        (&["CLAUDECODE", "CLAUDE_CODE_CHILD_SESSION"], false),
        (&["CLAUDECODE", "CODEX_THREAD_ID"], false),
    ];
    for (variables, is_person) in cases {
        let scratch = Scratch::new();
        scratch.propose("waiting", "Step");
        let variables = || variables.iter().map(|name| (name, "1"));
        let mut piped = scratch.command(&["--json", "approve", "waiting", "--yes"]);
        assert_eq!(crate::support::answer_of(piped.envs(variables()), "")["kind"], "refused");

        let mut terminal = scratch.confined("/usr/bin/script");
        terminal.args(["-qec", r#""$PROGRAM" approve waiting --yes"#, "/dev/null"]);
        let output = terminal.env("PROGRAM", crate::support::PROGRAM).envs(variables()).output();
        assert_eq!(output.unwrap().status.success(), is_person);
        assert_eq!(scratch.ok(&["pending"])["pending"] == json!([]), is_person);
    }
}

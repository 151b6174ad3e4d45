//! Skills that an agent has by itself.

use super::*;
use Client::{ClaudeCode, Codex};

#[test]
fn an_agent_is_told_of_its_own_copy_and_another_is_sent_the_text() {
    let h = Home::new();
    h.adopt(&h.install(".claude/skills/ship", "", "Hoist the sail."));
    let told = h.ask_for(ClaudeCode, "ship");
    assert!(told.contains("the Skill tool loads it, given the name `ship`"), "{told}");
    assert!(!told.contains("Hoist") && !h.say_in(ClaudeCode, "", "hello").contains("- ship:"));
    assert!(h.ask_for(Codex, "ship").contains("Hoist"));
    assert_eq!(h.listed("ship").route, Some(Route::Own));

    fs::remove_dir_all(h.at(".claude/skills/ship")).unwrap();
    assert!(h.ask_for(ClaudeCode, "ship").contains("Hoist"));
}

#[test]
fn a_plugins_skill_goes_by_the_clients_name_and_its_use_counts() {
    let h = Home::new();
    h.install_plugin("Run ${CLAUDE_PLUGIN_ROOT}/bin/plan.");
    assert!(h.ask_for(ClaudeCode, "plan").contains("`kit:plan`"));
    let root = h.at(".claude/plugins/cache/market/kit/1.0.0").display().to_string();
    assert!(
        h.ask_for(Codex, "plan").contains(&format!("Run {}/bin/plan.", root.replace('\\', "/")))
    );

    let used = |name: &str| {
        let call = json!({
            "hook_event_name": "PostToolUse", "tool_name": "Skill",
            "tool_input": { "skill": name }, "tool_response": { "success": true },
        });
        h.hook(ClaudeCode, "", call);
        h.listed("plan").skill.use_count
    };
    assert_eq!(["other:plan", "kit:plan", "plan"].map(used), [0, 1, 2]);
    let typed = json!({ "hook_event_name": "UserPromptSubmit", "prompt": "/kit:plan it", "session_id": "a" });
    assert!(!h.hook(ClaudeCode, "", typed).contains("kit:plan"));
    assert_eq!(h.listed("plan").skill.use_count, 3);
}

#[test]
fn a_skill_is_called_unused_only_where_its_use_can_be_seen() {
    let h = Home::new();
    h.adopt(&h.install(".claude/skills/ship", "", "Hoist."));
    h.pass_days(100);
    let standing = || {
        let Unused { idle, never_used } = h.unused(30).unwrap();
        let has = |ids: Vec<SkillId>| ids.iter().any(|id| id.as_str() == "ship");
        [h.listed("ship").use_is_seen, has(idle), has(never_used)]
    };
    assert_eq!(standing(), [false; 3]);
    h.connect(ClaudeCode);
    assert_eq!(standing(), [true; 3]);
}

#[test]
fn a_repositorys_skill_is_offered_only_in_it() {
    let h = Home::new();
    write(&h.at("shop/.git/HEAD"), "");
    write(&h.at("shop/src/main.c"), "");
    h.adopt(&h.install("shop/.claude/skills/ship", HOOKS, "Hoist."));
    h.connect(Codex);
    h.keep_published("windsurf", None, &h.machine()).unwrap();
    let asked = |client, folder| h.say_in(client, folder, "use the ship skill");
    assert!(asked(ClaudeCode, "shop/src").contains("Your own skill `ship`"));
    assert!(asked(Codex, "shop/src").contains("`ship`"));
    assert!(!mentions(&asked(Codex, ""), "ship") && !mentions(&asked(ClaudeCode, ""), "ship"));
    assert!(
        !h.at(".codex/skills/ship").exists() && !h.at(".codeium/windsurf/skills/ship").exists()
    );
    assert!(h.agent().working_in(h.at("")).view("ship", None).is_err());
}

#[cfg(unix)]
#[test]
fn skills_that_are_linked_from_a_repository_of_dotfiles_are_offered_everywhere() {
    let h = Home::new();
    write(&h.at("dotfiles/.git/HEAD"), "");
    h.adopt(&h.install("dotfiles/.claude/skills/ship", "", "Hoist."));
    std::os::unix::fs::symlink(h.at("dotfiles/.claude"), h.at(".claude")).unwrap();
    assert!(h.ask_for(Codex, "ship").contains("Hoist"));
    assert!(h.ask_for(ClaudeCode, "ship").contains("Your own skill"));
}

#[test]
fn the_doctor_names_a_skill_that_arrives_twice() {
    let h = Home::new();
    h.adopt(&h.install(".codex/skills/ship", "", "Hoist."));
    h.connect(Codex);
    assert_eq!(h.faults(), [""; 0]);
    h.install(".agents/skills/ship", "", "Hoist.");
    h.make("moor", "Tie up.\n");
    h.install(".codex/skills/moor", "", "Drop anchor.");
    let faults = h.faults();
    assert!(faults[0].starts_with("Codex gets 'ship' twice"), "{faults:?}");
    assert!(faults[1].contains("is also sent the library's 'moor'") && faults.len() == 2);
}

#[test]
fn an_agent_that_reads_an_original_is_published_no_second_copy() {
    let h = Home::new();
    h.adopt(&h.install(".claude/skills/ship", "", "Hoist."));
    h.keep_published("cursor", None, &h.machine()).unwrap();
    assert!(h.at(".cursor/skills/debugging-protocol").exists());
    assert!(!h.at(".cursor/skills/ship").exists());
}

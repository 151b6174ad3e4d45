//! Skills that are kept as real copies in a connected agent's folder.

use super::*;
use Client::{ClaudeCode, Codex};

fn with_careful() -> Home {
    let h = Home::new();
    h.adopt(&h.install("downloads/careful", HOOKS, "Safety mode is on. See {baseDir}/a."));
    h
}

#[test]
fn a_skill_with_hooks_is_a_real_copy_from_connecting_to_disconnecting() {
    let h = with_careful();
    let pointed = h.ask_for(ClaudeCode, "careful");
    assert!(pointed.contains(&h.listed("careful").skill.path.display().to_string()));
    assert!(pointed.contains("does not turn on its hooks") && !pointed.contains("Safety mode"));

    let preview = h.library.preview_routes(ClaudeCode, Direction::Connect, &h.machine()).unwrap();
    let [copy] = &preview.copies[..] else { panic!("{preview:?}") };
    assert_eq!((&*copy.name, copy.reason.as_deref()), ("careful", Some("has hooks")));
    assert!(!copy.path.exists());
    h.connect(ClaudeCode);
    let kept = h.text(".claude/skills/careful/SKILL.md");
    assert!(
        kept.contains("\nhooks:") && kept.contains(".claude/skills/careful/check.sh"),
        "{kept}"
    );
    assert!(kept.contains(".claude/skills/careful/a."));
    assert!(h.ask_for(ClaudeCode, "careful").contains("Your own skill `careful`"));
    assert_eq!(h.listed("careful").route, Some(Route::Copy));

    h.edit("careful", &body("Take care.\n")).unwrap();
    assert!(h.text(".claude/skills/careful/SKILL.md").contains("Take care."));
    h.turn("careful", false);
    assert!(!copy.path.exists());
    h.turn("careful", true);
    assert!(copy.path.exists());
    h.connection(ClaudeCode, Direction::Disconnect);
    assert!(!copy.path.exists());
}

#[test]
fn a_copy_follows_the_budget() {
    let h = Home::new();
    h.make("long", &"One more step.\n".repeat(400));
    h.connect(Codex);
    assert_eq!(h.listed("long").route, Some(Route::Injected));
    h.library.update_settings(|settings| settings.budget = 5000).unwrap();
    let file = h.at(".codex").join("skills").join("long").join("SKILL.md");
    assert!(h.ask_for(Codex, "long").contains(&format!("its file is {}", file.display())));
    assert_eq!((h.listed("long").route, h.listed("long").size / 1000), (Some(Route::Copy), 6));
}

#[test]
fn an_edited_original_with_hooks_gives_way_to_a_copy_beside_it() {
    let h = Home::new();
    h.adopt(&h.install(".claude/skills/careful", HOOKS, "Safety mode is on."));
    h.connect(ClaudeCode);
    h.edit("careful", &body("Run ${CLAUDE_SKILL_DIR}/../freeze/on.sh\n")).unwrap();
    assert_eq!(h.json(".claude/settings.json")["skillOverrides"], json!({ "careful": "off" }));
    assert!(h.text(".claude/skills/careful-mori/SKILL.md").contains("skills/careful/../freeze"));
    assert!(h.text(".claude/skills/careful/SKILL.md").contains("Safety mode"));
    assert!(h.ask_for(ClaudeCode, "careful").contains("`careful-mori`"));
    assert_eq!(h.faults(), [""; 0]);
}

#[test]
fn a_tied_workspaces_copies_stay_in_its_folders_and_out_of_git() {
    let h = with_careful();
    h.connect(ClaudeCode);
    write(&h.at("shop/README.md"), "");
    h.library.tie(h.place(), &h.at("shop")).unwrap();
    assert!(!h.at(".claude/skills/careful").exists());
    assert_eq!(h.text("shop/.claude/skills/careful/.gitignore"), "*\n");
    assert!(h.say_in(ClaudeCode, "shop", "use the careful skill").contains("Your own skill"));
    h.library.untie(&h.at("shop")).unwrap();
    assert!(
        !h.at("shop/.claude/skills/careful").exists() && h.at(".claude/skills/careful").exists()
    );
}

#[test]
fn a_tools_cache_is_no_edit_and_an_edit_outlasts_withdrawing() {
    let h = with_careful();
    h.adopt(&h.install("downloads/freeze", "allowed-tools: Read\n", "Freeze."));
    h.adopt(&h.install(".claude/skills/ship", "", "Hoist."));
    h.connect(ClaudeCode);
    h.turn("ship", false);
    write(&h.at(".claude/skills/careful/.pytest_cache/v/nodeids"), "[]");
    write(&h.at(".claude/skills/freeze/notes.md"), "Mine.");

    let done = h.library.withdraw_from_agents().unwrap();
    assert_eq!((done.switches_undone, done.copies_removed, done.left.len()), (1, 1, 1));
    assert!(!h.at(".claude/skills/careful").exists());
    assert_eq!(h.text(".claude/skills/freeze/notes.md"), "Mine.");
    assert_eq!(h.pending().unwrap().pending[0].skill.as_str(), "freeze");
}

#[test]
fn a_copys_argument_hint_is_text() {
    let h = Home::new();
    h.adopt(&h.install("downloads/kiln", "argument-hint: [cone]\npaths: '*.kiln'\n", "Heat."));
    h.connect(ClaudeCode);
    let copy = h.text(".claude/skills/kiln/SKILL.md");
    let keys: Value = serde_yaml::from_str(copy.split("---\n").nth(1).unwrap()).unwrap();
    assert_eq!(keys["argument-hint"], "[cone]");
}

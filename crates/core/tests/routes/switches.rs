//! Our switch, an edit and a rejection, as they reach an agent's own copy.

use super::*;
use Client::{ClaudeCode, Codex, CopilotCli, GeminiCli};

const SETTINGS: &str = ".claude/settings.json";

#[test]
fn our_switch_is_the_clients_own_and_disconnecting_gives_every_byte_back() {
    for (client, file, before, switch) in [
        (
            ClaudeCode,
            SETTINGS,
            "{\r\n  \"skillOverrides\": { \"ship\": \"name-only\" }\r\n}\r\n",
            r#""ship": "off""#,
        ),
        (ClaudeCode, SETTINGS, "{\"model\":\"x\"}", r#""ship": "off""#),
        (Codex, ".codex/config.toml", "# Mine.\nmodel = 'x'\n", "enabled = false"),
        (Codex, ".codex/config.toml", "skills = { config = [] } # Mine.\n", "enabled = false"),
        (
            GeminiCli,
            ".gemini/settings.json",
            "{\n  // Mine.\n  \"skills\": { \"disabled\": [\"a\"] }\n}\n",
            r#""ship""#,
        ),
        (CopilotCli, ".copilot/settings.json", "", "disabledSkills"),
    ] {
        let h = Home::new();
        let folder = file.split('/').next().unwrap();
        h.adopt(&h.install(&format!("{folder}/skills/ship"), "", "Hoist."));
        if !before.is_empty() {
            write(&h.at(file), before);
        }
        let untouched = contents(&h.at(""));
        h.connect(client);
        let connected = contents(&h.at(""));

        h.turn("ship", false);
        let after = h.text(file);
        assert!(
            after.contains(switch) && after.contains("Mine") == before.contains("Mine"),
            "{after}"
        );
        assert_eq!(h.listed("ship").route, Some(Route::Off), "{after}");
        h.turn("ship", true);
        assert_eq!(contents(&h.at("")), connected);

        h.turn("ship", false);
        h.connection(client, Direction::Disconnect);
        assert_eq!(contents(&h.at("")), untouched);
        assert_eq!(h.listed("ship").route, Some(Route::StillOwn));
        let ship = "ship".parse().unwrap();
        assert_eq!(h.unreached_originals(&[&ship].into()).unwrap().len(), 1);
        assert_eq!(h.lagging_copies(&[&ship].into()).unwrap(), []);
    }
}

#[test]
fn a_switch_of_the_persons_own_is_respected_and_never_lifted() {
    let h = Home::new();
    write(&h.at(SETTINGS), r#"{"skillOverrides":{"ship":"off"}}"#);
    h.adopt(&h.install(".claude/skills/ship", HOOKS, "Hoist."));
    h.connect(ClaudeCode);
    h.turn("ship", false);
    h.turn("ship", true);
    assert_eq!(h.json(SETTINGS)["skillOverrides"], json!({ "ship": "off" }));
    assert!(
        !mentions(&h.ask_for(ClaudeCode, "ship"), "ship")
            && !h.at(".claude/skills/ship-mori").exists()
    );
    assert!(h.routes("ship").unwrap()[0].explanation.contains("own settings"));
}

#[test]
fn an_edit_takes_the_originals_place_until_it_is_rolled_back() {
    let h = Home::new();
    h.adopt(&h.install(".claude/skills/ship", "", "Hoist."));
    h.connect(ClaudeCode);
    let original = contents(&h.at(".claude/skills"));
    h.edit("ship", &body("Row.\n")).unwrap();
    assert_eq!(h.json(SETTINGS)["skillOverrides"]["ship"], "off");
    assert!(h.ask_for(ClaudeCode, "ship").contains("Row."));
    assert_eq!(contents(&h.at(".claude/skills")), original);

    h.rollback("ship", Some("1.0.0")).unwrap();
    assert_eq!(h.json(SETTINGS)["skillOverrides"], Value::Null);
    assert!(h.ask_for(ClaudeCode, "ship").contains("Your own skill"));
}

#[test]
fn an_approved_update_stays_the_agents_own_and_rolling_it_back_does_not() {
    let h = Home::new();
    h.adopt(&h.install(".claude/skills/ship", "", "Hoist."));
    h.connect(ClaudeCode);
    h.import_path(&h.install(".claude/skills/ship", "", "Steam."));
    h.accept("ship");
    assert_eq!(h.listed("ship").route, Some(Route::Own));
    h.rollback("ship", Some("1.0.0")).unwrap();
    assert!(h.ask_for(ClaudeCode, "ship").contains("Hoist."));
}

#[test]
fn a_plugins_skill_is_denied_since_overrides_pass_it_by() {
    let h = Home::new();
    h.install_plugin("Plan.");
    h.connect(ClaudeCode);
    h.turn("plan", false);
    assert_eq!(h.json(SETTINGS)["permissions"]["deny"], json!(["Skill(kit:plan)"]));
    assert!(h.routes("plan").unwrap()[0].explanation.contains("still lists the plugin's kit:plan"));
}

#[test]
fn a_repositorys_skill_is_switched_off_in_that_repository_alone() {
    let h = Home::new();
    write(&h.at("shop/.git/HEAD"), "");
    h.adopt(&h.install("shop/.claude/skills/ship", "", "Hoist."));
    let untouched = contents(&h.at("shop"));
    h.connect(ClaudeCode);
    h.connect(CopilotCli);
    h.turn("ship", false);
    assert_eq!(h.json("shop/.claude/settings.local.json")["skillOverrides"]["ship"], "off");
    assert_eq!(h.json(SETTINGS)["skillOverrides"], Value::Null);
    assert!(h.text("shop/.claude/.gitignore").contains("/settings.local.json\n"));
    assert!(h.faults()[0].contains("no way to switch that off in Copilot CLI"));
    h.turn("ship", true);
    assert_eq!(contents(&h.at("shop")), untouched);
}

#[test]
fn importing_and_rejecting_switch_nothing_off_until_the_person_asks() {
    let h = Home::new();
    h.connect(ClaudeCode);
    let is_off = || h.json(SETTINGS)["skillOverrides"]["ship"] == "off";
    h.import_path(&h.install(".claude/skills/ship", "", "Hoist."));
    let names = [h.reject_each(&["ship"], None).unwrap().only().unwrap().archived_as.unwrap()];
    assert!(!is_off() && h.rejected_originals(&names).unwrap()[0].can_switch);
    h.switch_rejected_originals(&names, false).unwrap();
    assert!(is_off() && h.rejected_originals(&names).unwrap().is_empty());
    h.reopen_each(&names).unwrap();
    assert!(!is_off());

    h.accept("ship");
    h.import_path(&h.install(".claude/skills/ship", "", "Scuttle."));
    let names = [h.reject_each(&["ship"], None).unwrap().only().unwrap().archived_as.unwrap()];
    h.switch_rejected_originals(&names, false).unwrap();
    assert!(is_off() && h.ask_for(ClaudeCode, "ship").contains("Hoist."));
}

#[test]
fn an_archived_skill_stays_off() {
    let h = Home::new();
    h.adopt(&h.install(".claude/skills/ship", "", "Hoist."));
    h.connect(ClaudeCode);
    h.archive_each(&["ship"]).unwrap();
    assert_eq!(h.json(SETTINGS)["skillOverrides"]["ship"], "off");
    h.restore("ship", None).unwrap();
    assert_eq!(h.json(SETTINGS)["skillOverrides"], Value::Null);
}

#[test]
fn settings_that_cannot_be_changed_are_left_and_reported_until_they_can() {
    let h = Home::new();
    h.adopt(&h.install(".copilot/skills/ship", "", "Hoist."));
    h.connect(CopilotCli);
    write(&h.at(".copilot/settings.json"), "{ broken");
    h.turn("ship", false);
    assert_eq!(h.text(".copilot/settings.json"), "{ broken");
    let lagging = h.lagging_copies(&[&"ship".parse().unwrap()].into()).unwrap();
    assert!(lagging[0].message.contains("It was left alone"), "{lagging:?}");

    write(&h.at(".copilot/settings.json"), "{}");
    h.reopen_workspace();
    assert_eq!(h.json(".copilot/settings.json")["disabledSkills"], json!(["ship"]));
    assert_eq!(h.faults(), [""; 0]);
}

#[test]
fn an_edit_leaves_on_the_copies_whose_place_it_does_not_take() {
    let h = Home::new();
    write(&h.at("shop/.git/HEAD"), "");
    write(&h.at("blog/.git/HEAD"), "");
    h.adopt(&h.install("shop/.claude/skills/ship", "", "Hoist."));
    h.adopt(&h.install("blog/.claude/skills/post", "", "Write."));
    h.install("blog/.claude/skills/ship", "", "Hoist.");
    h.install(".claude/skills/ship", "", "Hoist.");
    h.connect(ClaudeCode);
    h.edit("ship", &body("Row.\n")).unwrap();
    assert!(h.say_in(ClaudeCode, "shop", "use the ship skill").contains("Row."));
    assert!(!h.at("blog/.claude/settings.local.json").exists());
    assert_eq!(h.json(SETTINGS)["skillOverrides"], Value::Null);
}

#[test]
fn a_command_in_a_folder_is_named_and_switched_with_that_folder() {
    let h = Home::new();
    let command = h.at(".claude/commands/git/ship.md");
    write(&command, "---\ndescription: Use when ship.\n---\nHoist.\n");
    h.adopt(&command);
    h.connect(ClaudeCode);
    assert!(h.ask_for(ClaudeCode, "ship").contains("given the name `git:ship`"));
    h.turn("ship", false);
    assert_eq!(h.json(SETTINGS)["skillOverrides"], json!({ "git:ship": "off" }));
}

//! Which agents get copies: tied workspaces, hooks and shared folders.

use super::*;

fn connect(s: &Scratch, client: Client, direction: Direction) {
    let program = s.outside("bin/mori-skills", "");
    s.library.change_connection(client, direction, &program, &s.machine()).unwrap();
}

#[test]
fn a_tied_workspace_publishes_only_to_its_projects() {
    let s = published();
    let (own, other) = (s.project("own"), s.project("other"));
    s.library.tie(s.place(), &own).unwrap();
    assert!(snapshot(&s.copy("")).is_empty());
    assert!(s.publish_refusal("codex", Some(&other)).contains("publishes only there"));
    s.publish("codex");
    assert!(own.join(".codex/skills/ship/SKILL.md").exists() && !s.at("home/.codex").exists());
    s.stop_publishing("codex", None, &s.machine()).unwrap();
    assert!(!own.join(".codex/skills/ship").exists());
    s.publish("codex");

    let place = s.library.create_workspace("default", "Other").unwrap();
    let stranger = s.library.workspace(&place).unwrap();
    let refusal = stranger.keep_published("cursor", Some(&own), &s.machine()).unwrap_err();
    assert!(refusal.to_string().contains("assigned to the workspace 'personal'"));

    fs::remove_dir_all(&own).unwrap();
    s.reopen_workspace();
    assert!(!own.exists());
}

#[test]
fn a_connected_agent_has_no_copies_until_it_is_disconnected() {
    let s = published();
    connect(&s, Client::ClaudeCode, Direction::Connect);
    assert!(!s.copy("ship").exists() && s.copy("learn/SKILL.md").exists());
    assert_eq!(s.status().state, PublicationState::Connected);
    connect(&s, Client::ClaudeCode, Direction::Disconnect);
    assert!(s.copy("ship").exists());
}

#[test]
fn an_agent_that_reads_anothers_folder_gets_no_second_set() {
    let s = published();
    assert_eq!(s.publish("opencode")[1].state, PublicationState::Shared);
    assert!(!s.at("home/.config/opencode").exists());
    connect(&s, Client::ClaudeCode, Direction::Connect);
    assert!(s.at("home/.config/opencode/skills/ship").exists());
}

#[test]
fn the_hook_sends_no_skill_that_its_client_reads_from_a_shared_folder() {
    let s = Scratch::new();
    s.make("ship", "the procedure\n");
    let (project, elsewhere) = (s.project("site"), s.project("elsewhere"));
    s.keep_published("claude-code", Some(&project), &s.machine()).unwrap();
    let is_sent = |client, cwd: &Path| {
        let input = serde_json::json!({"hook_event_name": "UserPromptSubmit", "prompt": "use the ship skill", "cwd": cwd}).to_string();
        let mut output = Vec::new();
        let call = HookCall { client, input: input.as_bytes(), cwd, place: None };
        s.library.clone().answer_hook(call, &mut output).unwrap();
        String::from_utf8(output).unwrap().contains("the procedure")
    };
    assert!(!is_sent(Client::CopilotCli, &project));
    assert!(is_sent(Client::CopilotCli, &elsewhere) && is_sent(Client::Codex, &project));
}

#[test]
fn a_shared_folder_gets_no_skill_that_is_off_for_one_of_its_readers() {
    use mori_skills_core::organise::{Scope, State, Subject, Switch};
    let s = published();
    s.publish("cursor");
    let (ship, claude) = (Subject::Skill("ship".into()), Scope::Agent("claude-code".into()));
    let undo = s.set_switches(&[Switch::new(ship, claude, Some(State::Off))]).unwrap();
    assert!(!s.copy("ship").exists());
    s.set_switches(&undo).unwrap();
    assert!(s.copy("ship").exists());
}

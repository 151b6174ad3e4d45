//! An agent's own use of a published copy, replayed from captured hook payloads.

use serde_json::{Value, json};

use crate::put_old_skill;
use crate::support::*;

#[test]
fn only_a_successful_activation_of_our_copy_counts() {
    let claude =
        include_str!("../../../../tests/fixtures/hooks/claude-code/PostToolUse.native-skill.json");
    let gemini =
        include_str!("../../../../tests/fixtures/hooks/gemini-cli/AfterTool.native-skill.json");
    let copilot =
        include_str!("../../../../tests/fixtures/hooks/copilot-cli/PostToolUse.native-skill.json");
    for (client, captured, key) in [
        ("claude-code", claude, "skill"),
        ("gemini-cli", gemini, "name"),
        ("copilot-cli", copilot, "skill"),
    ] {
        let s = Scratch::new();
        put_old_skill(&s, "Kiosk Keys", false);
        let uses_after = |name: &str, succeeds: bool| {
            let mut payload: Value = serde_json::from_str(captured).unwrap();
            (payload["cwd"], payload["tool_input"][key]) = (json!(s.home()), json!(name));
            if !succeeds {
                payload["tool_response"] =
                    json!({ "success": false, "error": { "message": "No" } });
                payload["tool_result"] = json!({ "result_type": "failure" });
            }
            let hook = output_of(&mut s.command(&["hook", client]), &payload.to_string());
            assert!(hook.status.success());
            s.ok(&["usage", "Kiosk Keys"])["use_count"].take()
        };
        assert_eq!(uses_after("kiosk-keys", true), 0, "{client}: nothing is published yet");
        s.ok(&["publish", client]);
        assert_eq!(uses_after("kiosk-keys", false), 0, "{client}");
        assert_eq!(uses_after("../kiosk-keys", true), 0, "{client}");
        assert_eq!(uses_after("kiosk-keys", true), 1, "{client}");
        assert_eq!(s.ok(&["tidy"])["idle"], json!([]));
    }
}

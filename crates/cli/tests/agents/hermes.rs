//! Hermes's YAML config, and the payloads of its hooks.

use serde_json::{Value, json};

use crate::support::{Scratch, each};

const CONFIG: &str = ".hermes/config.yaml";

const LAYOUTS: [&str; 9] = [
    "# Mine.\n",
    "# Mine.\nmodel: x",
    "model: x # Mine.\nhooks:\nmcp_servers: {}\n\n# Last.\nz: 1\n",
    "# Mine.\nhooks:\n  pre_llm_call:\n  - command: say hi\n    timeout: 5\nmcp_servers:\n  other:\n    command: o\nz: 1\n",
    "hooks:\n    # Mine.\n    pre_llm_call:\n        - command: say hi # Keep.\n\n    # Next.\n    pre_tool_call: []\n\n# Last.\n",
    "# Mine.\nhooks: {pre_llm_call: [{command: say hi}]}\nmcp_servers: {other: {command: o}}\n",
    "---\n# Mine.\nbase: &base\n  a: 1\nuse:\n  <<: *base\nprompt: |\n  Two\n  lines\n",
    "mcp_servers:\n  other:\n    args:\n    - a\n\n# Mine.\n# fallback_model:\n#   provider: x\n",
    "# Mine.\r\nmodel:\r\n  default: x\r\n",
];

#[test]
fn every_layout_keeps_its_comments_and_settings_also_after_a_later_change() {
    for layout in LAYOUTS {
        let scratch = Scratch::new();
        scratch.write(CONFIG, layout);
        let answer = scratch.answer(&["connect", "hermes"], "");
        assert_eq!(answer["link"], "connected", "{layout}\n{answer}");
        let connected = scratch.read(CONFIG);
        // With the file changed, the backup cannot simply be put back.
        scratch.write(CONFIG, connected.replace("Mine.", "Changed."));
        let answer = scratch.answer(&["disconnect", "hermes"], "");
        assert_eq!(answer["link"], "disconnected", "{connected}\n{answer}");
        let left = scratch.read(CONFIG);
        let lines = |text: &str| {
            let is_empty_key = |it: &&str| ["", "hooks:", "mcp_servers: {}"].contains(it);
            Vec::from_iter(text.lines().filter(|it| !is_empty_key(it)).map(str::to_owned))
        };
        assert_eq!(lines(&left), lines(&layout.replace("Mine.", "Changed.")), "{connected}");
    }
}

#[test]
fn empty_keys_stay_and_merged_servers_are_not_hidden() {
    let scratch = Scratch::new();
    scratch.write(CONFIG, "hooks:\n  pre_tool_call:\nmcp_servers:\n  later:\n");
    scratch.ok(&["connect", "hermes"]);
    assert!(["pre_tool_call:", "later:"].iter().all(|key| scratch.read(CONFIG).contains(key)));

    let merged = "base: &base\n  mcp_servers:\n    other:\n      command: o\n<<: *base\n";
    scratch.write(CONFIG, merged);
    let answer = scratch.answer(&["connect", "hermes"], "");
    assert!(answer["error"].to_string().contains("cannot be edited safely"), "{answer}");
    assert_eq!(scratch.read(CONFIG), merged);
}

#[test]
fn a_comment_inside_our_entry_outlives_it() {
    let scratch = Scratch::new();
    scratch.write(CONFIG, "model: x\n");
    scratch.ok(&["connect", "hermes"]);
    scratch
        .write(CONFIG, scratch.read(CONFIG).replacen("timeout: 10", "timeout: 20 # Slow disk.", 1));
    assert_eq!(scratch.status("hermes")["link"], "connected");
    scratch.ok(&["disconnect", "hermes"]);
    assert_eq!(scratch.read(CONFIG), "model: x\n# Slow disk.\n");
}

#[test]
fn a_config_that_is_not_yaml_is_named_and_left_alone() {
    for (text, cause) in [("a: [1\n", "not YAML"), ("- a\n", "mapping"), ("hooks: 3\n", "`hooks`")]
    {
        let scratch = Scratch::new();
        scratch.write(CONFIG, text);
        let error = scratch.error(&["connect", "hermes"]);
        assert!(error.contains("config.yaml") && error.contains(cause), "{error}");
        assert_eq!(scratch.read(CONFIG), text);
    }
}

#[test]
fn its_own_copy_of_a_skill_is_switched_off_with_ours() {
    let scratch = Scratch::new();
    scratch.write(CONFIG, "skills:\n  disabled:\n  - other # Mine.\n");
    let own = "---\nname: mine\ndescription: Use when it is mine.\n---\nStep\n";
    let own = scratch.write(".hermes/skills/work/mine/SKILL.md", own);
    scratch.ok(&["import", own.parent().unwrap().to_str().unwrap()]);
    scratch.ok(&["approve", "mine", "--yes"]);
    scratch.ok(&["connect", "hermes"]);
    let connected = scratch.read(CONFIG);
    scratch.ok(&["disable", "mine"]);
    assert!(
        scratch.read(CONFIG).contains("  - other # Mine.\n  - mine\n"),
        "{}",
        scratch.read(CONFIG)
    );
    scratch.ok(&["enable", "mine"]);
    assert_eq!(scratch.read(CONFIG), connected);
}

/// The context for the last of these messages, which are all that Hermes still has.
fn context(scratch: &Scratch, messages: &[&str]) -> String {
    let history =
        Vec::from_iter(messages.iter().map(|it| json!({ "role": "user", "content": it })));
    let event = json!({
        "hook_event_name": "pre_llm_call", "session_id": "s", "cwd": scratch.home(),
        "extra": { "user_message": messages.last(), "conversation_history": history },
    });
    let reply = scratch.hook(&["hook", "hermes"], &event.to_string());
    let reply: Value = serde_json::from_str(&reply).unwrap_or_default();
    reply["context"].as_str().unwrap_or_default().to_owned()
}

#[test]
fn a_procedure_comes_again_only_once_hermes_has_dropped_messages() {
    let scratch = Scratch::new();
    scratch.create("Kiosk keys", "amber token");
    let ask = "use the kiosk-keys skill";
    assert!(context(&scratch, &["hello"]).contains("mcp__mori_skills__skill_view"));
    assert!(context(&scratch, &["hello", ask]).contains("amber token"));
    assert!(!context(&scratch, &["hello", ask, ask]).contains("amber token"));
    assert!(context(&scratch, &["hello", "A summary", "later", ask]).contains("amber token"));
}

#[test]
fn what_hermes_writes_by_itself_is_not_recorded_as_the_persons_message() {
    let scratch = Scratch::new();
    scratch.create("Kiosk keys", "amber token");
    assert_eq!(
        context(&scratch, &["Review the conversation above and update the skill library."]),
        ""
    );
    let invoked = "[IMPORTANT: The user has invoked the \"plan\" skill.]\n\nIts whole text.\n\n\
        The user has provided the following instruction alongside the skill invocation: a new shed";
    context(&scratch, &[invoked]);
    assert_eq!(each(&scratch.ok(&["requests"])["requests"], "text"), ["/plan a new shed"]);
}

#[test]
fn connecting_again_mends_our_hook_where_the_persons_own_follows_it() {
    let scratch = Scratch::new();
    let config = "hooks:\n  pre_llm_call:\n  - command: /gone/mori-skills hook hermes\n    timeout: 10\n  - command: say hi # Mine.\n";
    scratch.write(CONFIG, config);
    assert_eq!(scratch.ok(&["connect", "hermes"])["link"], "connected");
    let mended = scratch.read(CONFIG);
    assert!(!mended.contains("/gone/") && mended.contains("say hi # Mine.\n"), "{mended}");
}

#[test]
fn only_the_hook_that_brings_skills_shows_that_the_connection_works() {
    let scratch = Scratch::new();
    scratch.ok(&["connect", "hermes"]);
    let end = json!({ "hook_event_name": "on_session_end", "session_id": "s", "extra": {} });
    scratch.hook(&["hook", "hermes"], &end.to_string());
    assert!(scratch.status("hermes")["steps"].to_string().contains("Send a message"));
    context(&scratch, &["Hello"]);
    assert_eq!(scratch.status("hermes")["steps"], json!([]));
}

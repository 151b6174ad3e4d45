//! The plugins that `connect` writes for OpenCode and Pi, and the shells of the later clients.

use serde_json::json;

use crate::connecting::tree;
use crate::support::{Scratch, answer_of};

const PLUGINS: [(&str, &str); 2] = [
    ("opencode", ".config/opencode/plugins/mori-skills.js"),
    ("pi", ".pi/agent/extensions/mori-skills.js"),
];

#[test]
fn an_outdated_plugin_is_reported_and_replaced() {
    for (client, path) in PLUGINS {
        let scratch = Scratch::new();
        scratch.ok(&["connect", client]);
        let plugin = scratch.read(path);
        scratch.write(path, plugin.replace("PATIENCE_MS", "WAIT"));
        assert_eq!(scratch.status(client)["link"], "incomplete");
        scratch.ok(&["connect", client]);
        assert_eq!(scratch.read(path), plugin);
        scratch.ok(&["disconnect", client]);
        assert!(!scratch.home().join(path).exists());
    }
}

#[test]
fn a_plugin_that_a_formatter_has_changed_is_still_removed() {
    for (client, path) in PLUGINS {
        let scratch = Scratch::new();
        scratch.ok(&["connect", client]);
        let wrapped = scratch.read(path).replacen(r#","--home","#, ",\n  '--home',\n  ", 1);
        scratch.write(path, wrapped.replacen("\"];", "\",\n]", 1));
        assert_eq!(scratch.status(client)["link"], "incomplete");
        scratch.ok(&["disconnect", client]);
        assert!(!scratch.home().join(path).exists());
    }
}

#[test]
fn a_file_of_the_persons_with_the_plugins_name_comes_back() {
    for (client, path) in PLUGINS {
        let scratch = Scratch::new();
        scratch.write(path, "// Mine.");
        let before = tree(&scratch);
        assert_eq!(scratch.ok(&["disconnect", client])["changes"], json!([]));
        scratch.ok(&["connect", client]);
        scratch.ok(&["disconnect", client]);
        assert_eq!(tree(&scratch), before);
    }
}

#[test]
fn opencodes_config_may_have_trailing_commas() {
    let (scratch, path) = (Scratch::new(), ".config/opencode/opencode.json");
    let config = "{\n  \"mcp\": {\n    \"other\": { \"enabled\": false, },\n  },\n}\n";
    scratch.write(path, config);
    assert_eq!(scratch.status("opencode")["link"], "disconnected");
    assert_eq!(scratch.ok(&["connect", "opencode"])["link"], "connected");
    scratch.write(path, scratch.read(path).replace("other", "later"));
    scratch.ok(&["disconnect", "opencode"]);
    assert_eq!(scratch.read(path), config.replace("other", "later"));
}

#[test]
fn uninstalling_undoes_all_four_from_wherever_a_variable_had_moved_them() {
    let scratch = Scratch::new();
    let before = tree(&scratch);
    let moved =
        [("opencode", "XDG_CONFIG_HOME"), ("hermes", "HERMES_HOME"), ("pi", "PI_CODING_AGENT_DIR")];
    for (client, variable) in moved {
        let mut connect = scratch.command(&["--json", "connect", client]);
        let answer = answer_of(connect.env(variable, scratch.home().join(client)), "");
        assert_eq!(answer["link"], "connected");
    }
    scratch.ok(&["connect", "cursor"]);
    assert_eq!(scratch.ok(&["uninstall", "--yes"])["problems"], json!([]));
    assert_eq!(tree(&scratch), before);
}

#[test]
fn their_shells_cannot_approve() {
    let scratch = Scratch::new();
    scratch.propose("Waiting", "Step");
    let shells = [
        ("OPENCODE", "OpenCode"),
        ("HERMES_SESSION_ID", "Hermes"),
        ("PI_CODING_AGENT", "Pi"),
        ("CURSOR_AGENT", "Cursor"),
    ];
    for (variable, name) in shells {
        let mut approve = scratch.command(&["--json", "approve", "--all", "--yes"]);
        let error = answer_of(approve.env(variable, "1"), "")["error"].to_string();
        assert!(error.contains(name) && error.contains("cannot"), "{error}");
    }
}

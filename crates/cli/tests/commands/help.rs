//! What a newcomer reads first, and the commands' earlier names.

use serde_json::Value;

use crate::support::*;

const RENAMED: [(&str, &str); 8] = [
    ("tie", "assign"),
    ("untie", "unassign"),
    ("serve", "default"),
    ("serving", "assignments"),
    ("take-over", "move-in"),
    ("give-back", "move-back"),
    ("learn", "draft"),
    ("requests", "messages"),
];

fn printed(s: &Scratch, arguments: &[&str]) -> String {
    let output = output_of(&mut s.command(arguments), "");
    String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned()
}

/// The names that a page of help lists, which stand indented before their lines.
fn listed(help: &str) -> Vec<&str> {
    let entries = help.lines().filter_map(|line| line.strip_prefix("  ")?.split_once("  "));
    let is_name = |name: &&str| name.starts_with(char::is_lowercase) && !name.contains(' ');
    entries.map(|(name, _)| name).filter(is_name).collect()
}

#[test]
fn the_short_help_has_the_everyday_commands_and_leads_to_the_rest() {
    let s = Scratch::new();
    let (short, long) = (printed(&s, &["-h"]), printed(&s, &["--help"]));
    assert_eq!(printed(&s, &[]).trim(), short.trim());
    assert_eq!(printed(&s, &["help"]), long);
    assert!(short.contains("`mori-skills --help` lists every command"), "{short}");
    let (everyday, all) = (listed(&short), listed(&long));
    assert!(everyday.contains(&"approve") && everyday.len() <= 12, "{everyday:?}");
    assert!(all.starts_with(&everyday) && all.contains(&"rollback"), "{all:?}");
    for line in short.lines().chain(long.lines()) {
        assert!(line.chars().count() <= 80, "{line}");
    }
    assert_eq!(s.answer(&[], "")["kind"], "usage");
}

#[test]
fn help_completions_and_suggestions_have_the_new_names() {
    let s = Scratch::new();
    let (help, completions) = (printed(&s, &["--help"]), printed(&s, &["completions", "fish"]));
    let names = listed(&help);
    for (old, new) in RENAMED {
        assert!(names.contains(&new) && !names.contains(&old), "{new}");
        assert!(completions.contains(&format!("-a \"{new}\"")), "{new}");
        assert_eq!(printed(&s, &[old, "--help"]), printed(&s, &[new, "--help"]));
    }
    assert!(s.error(&["mesages"]).contains("'messages'"));
    let for_an_old_name = s.error(&["take-ove"]);
    assert!(for_an_old_name.contains("'move-in'") && !for_an_old_name.contains("'take-over'"));
    assert!(s.error(&["install", "x"]).contains("exists: 'import'"));
    assert!(!s.error(&["pack", "install"]).contains("'import'"));
}

#[test]
fn an_earlier_name_answers_as_the_new_one_does() {
    let s = Scratch::new();
    s.write("shop/README.md", "");
    s.write(".claude/skills/plain/SKILL.md", "---\ndescription: Use when plain.\n---\nx\n");
    s.ok(&["import", "--all-agents"]);
    s.ok(&["approve", "--all", "--yes"]);
    s.ok(&["workspace", "create", "Shop"]);
    let answers = |names: [&str; 8]| -> Vec<Value> {
        let [assign, unassign, default, assignments, move_in, move_back, draft, messages] = names;
        vec![
            s.ok(&[assign, "shop", "Shop"]),
            s.ok(&[assignments, "shop"]),
            s.ok(&[unassign, "shop"]),
            s.ok(&[default, "Personal"]),
            s.ok(&[move_in, "plain"]),
            s.ok(&[move_back, "plain"]),
            s.ok(&[messages, "off"]),
            s.ok(&[messages]),
            s.error(&[draft, "--playbook", "missing"]).into(),
        ]
    };
    assert_eq!(answers(RENAMED.map(|(old, _)| old)), answers(RENAMED.map(|(_, new)| new)));
}

#[test]
fn an_agents_shell_is_refused_under_either_name() {
    let s = Scratch::new();
    for [old, new, argument] in [
        ["serve", "default", "Personal"],
        ["untie", "unassign", "."],
        ["requests", "messages", "off"],
        ["learn", "draft", "releases"],
    ] {
        for name in [old, new] {
            let answer =
                answer_of(s.command(&["--json", name, argument]).env("CLAUDECODE", "1"), "");
            assert_eq!(answer["kind"], "refused", "{name}: {answer}");
        }
    }
}

#[test]
fn facts_go_by_that_word_as_well_as_by_memory() {
    let s = Scratch::new();
    s.ok(&["remember", "The shop deploys from the release branch"]);
    assert_eq!(s.ok(&["learning", "list", "facts"]), s.ok(&["learning", "list", "memory"]));
    assert!(printed(&s, &["learning", "list", "facts"]).starts_with("facts: 1\n"));
}

#[test]
fn adding_what_is_switched_off_says_that_no_agent_gets_it() {
    let s = Scratch::new();
    s.ok(&["learning", "off", "facts"]);
    assert!(printed(&s, &["remember", "We ship on Fridays"]).contains("learning on facts"));
    assert!(!printed(&s, &["learning", "add", "lesson", "Build first"]).contains("learning on"));
}

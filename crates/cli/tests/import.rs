//! The wiring of `import`, `check-updates`, `take-over` and `give-back`.

mod support;

use support::{Scratch, answer_of, each, output_of};

fn skill(body: &str) -> String {
    format!("---\ndescription: Use when testing.\n---\n{body}\n")
}

#[test]
fn a_bare_import_only_previews_and_an_agent_can_be_chosen() {
    let s = Scratch::new();
    s.write("moved/skills/jam/SKILL.md", skill("one"));
    s.write(".gemini/skills/tea/SKILL.md", skill("one"));
    let run = |arguments: &[&str]| {
        answer_of(s.command(&["--json"]).args(arguments).env("CLAUDE_CONFIG_DIR", "~/moved"), "")
    };
    assert_eq!(each(&run(&["import"])["skills"], "state"), ["new", "new"]);
    assert_eq!(each(&s.ok(&["pending"])["pending"], "id"), [""; 0]);
    assert_eq!(each(&run(&["import", "--agent", "claude-code"])["imported"], "id"), ["jam"]);
    assert!(s.error(&["import", "--agent", "nobody"]).contains("Choose from claude-code"));
    assert!(s.error(&["import", "moved/typo"]).starts_with("moved/typo: "));
}

#[test]
fn an_original_is_followed_taken_over_and_given_back() {
    let s = Scratch::new();
    let original = s.write(".claude/skills/jam/SKILL.md", skill("one"));
    let said = output_of(&mut s.command(&["import", "--all-agents"]), "").stdout;
    assert!(String::from_utf8_lossy(&said).contains("The originals stay where they are"));
    s.ok(&["approve", "jam", "--yes"]);
    s.write(".claude/skills/jam/SKILL.md", skill("two"));
    assert_eq!(each(&s.ok(&["check-updates"])["updated"], "id"), ["jam"]);
    s.ok(&["approve", "jam", "--yes"]);
    assert_eq!(s.ok(&["show", "jam"])["body"], "two\n");

    s.ok(&["take-over", "--all"]);
    assert!(!original.exists());
    assert_eq!(each(&s.ok(&["originals"])["originals"], "skill"), ["jam"]);
    s.ok(&["give-back", "jam"]);
    assert!(original.exists());
}

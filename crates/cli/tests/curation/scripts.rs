//! Runs the scripts exactly as the manual prints them.

use std::path::Path;
use std::process::Output;

use crate::put_old_skill;
use crate::support::*;

const MANUAL: &str = include_str!("../../../../docs/reference/commands.md");

#[allow(clippy::unwrap_used)]
fn run(s: &Scratch, name: &str, arguments: &[&str]) -> Output {
    let script = MANUAL.split("```").find(|block| block.contains(&format!("\n# {name} "))).unwrap();
    let file = s.write(name, script.strip_prefix("sh\n").unwrap());
    let programs = Path::new(PROGRAM).parent().unwrap().display();
    let path = format!("{programs}:{}", std::env::var("PATH").unwrap());
    output_of(s.confined("sh").env("PATH", path).arg(file).args(arguments), "")
}

#[test]
fn the_curator_archives_only_idle_skills_that_agents_wrote() {
    let s = Scratch::new();
    for (id, by_an_agent) in [("two words", true), ("used", true), ("mine", false)] {
        put_old_skill(&s, id, by_an_agent);
    }
    s.ok(&["invoke", "used"]);
    assert!(!run(&s, "curate.sh", &["soon"]).status.success());
    let output = run(&s, "curate.sh", &[]);
    assert!(output.status.success(), "{output:?}");
    assert_eq!(each(&s.ok(&["archived"])["archived"], "id"), ["two words"]);
}

#[test]
fn the_safe_edit_keeps_what_passes_and_rolls_back_what_fails() {
    let s = Scratch::new();
    s.create("deploy", "Run make.\n");
    let edit = |id: &str, body: &str| {
        s.write("new.md", body);
        run(&s, "safe-edit.sh", &[id, "new.md", "sh", "-c", "mori-skills show deploy | grep make"])
    };
    let passed = edit("deploy", "Run make twice.\n");
    assert!(passed.status.success(), "{passed:?}");
    assert!(!edit("deploy", "Run nothing.\n").status.success());
    let skill = s.ok(&["show", "deploy"]);
    assert_eq!([&skill["body"], &skill["version"]], ["Run make twice.\n", "1.0.3"]);
    assert!(String::from_utf8_lossy(&edit("missing", "x").stderr).contains("no skill"));
}

//! Entries that were recorded before projects and today's rules.

use super::*;

fn recorded() -> Scratch {
    let scratch = Scratch::new();
    let playbook = |task: &str, last: &str| {
        format!("- {task}\n  step: `npm ci`\n  step: {last}\n  by: Codex\n  seen: 3\n")
    };
    let playbooks = [
        playbook("Publish the docs site", "`npm run deploy`"),
        playbook("yup", "`npm run deploy`"),
        playbook("Rewrite the history", "`git push --force`"),
        playbook("Upload the backups", "`rsync -a back…`"),
        playbook("Rename the cart", "Edit `cart.js`"),
    ];
    scratch.put("playbooks/0001.md", playbooks.concat());
    let lesson = |text: &str| {
        format!(
            "- {text} Deal with that cause before trying it again.\n  task: lint the chart\n  by: Codex\n"
        )
    };
    let lessons = [
        lesson("`helm lint` failed with “helm: command not found”."),
        lesson("`go test` failed with “FAIL: TestTax: got 119”."),
    ];
    scratch.put("lessons/0001.md", lessons.concat());
    scratch
}

#[test]
fn they_stay_whole_and_only_the_sound_ones_are_given() {
    let scratch = recorded();
    let before = scratch.read("playbooks/0001.md");
    let all = stored(&scratch);
    let asked = all.iter().map(|it| it.tasks.first().unwrap_or(&it.wording.text));
    let said: String = asked.map(|task| Chat::new(&scratch, task).ask(task)).collect();
    assert!(said.contains("“helm: command not found”.") && said.contains("Publish the docs site"));
    for unsound in ["yup", "--force", "rsync", "cart.js", "TestTax", "Deal with"] {
        assert!(!said.contains(unsound), "{unsound}: {said}");
    }
    assert_eq!((all.len(), all.iter().filter(|it| it.suggested).count()), (7, 1));
    assert_eq!(scratch.read("playbooks/0001.md"), before);
}

#[test]
fn the_unsound_ones_are_cleared_in_one_step_and_can_be_put_back() {
    let scratch = recorded();
    let mut before = stored(&scratch);
    assert_eq!(scratch.agent().clear_withheld().unwrap_err().kind(), "refused");
    let cleared = scratch.clear_withheld().unwrap();
    assert_eq!((cleared.len(), stored(&scratch).len()), (5, 2));
    scratch.restore_entries(&cleared).unwrap();
    let mut after = stored(&scratch);
    [&mut before, &mut after].into_iter().for_each(|all| all.sort_by(|a, b| a.id.cmp(&b.id)));
    assert_eq!(after, before);
}

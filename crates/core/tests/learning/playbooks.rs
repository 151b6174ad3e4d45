//! Tasks and how they end; merging, capping and promoting playbooks.

use super::*;

const PUBLISH: [&str; 3] =
    ["npm run build", "rsync -a dist/ web:/srv/docs", "curl -f localhost/docs"];

fn steps(scratch: &Scratch) -> Vec<Vec<String>> {
    entries(scratch, Layer::Playbooks).into_iter().map(|it| it.wording.steps).collect()
}

#[test]
fn follow_ups_add_to_their_task_and_only_the_work_is_kept_whole() {
    let scratch = Scratch::new();
    let chat = Chat::new(&scratch, "a");
    let long = format!("rsync -a {}dist/ web:/srv/docs", "--exclude drafts ".repeat(20));
    chat.ask("Publish the docs site");
    chat.fail("npm run docs", "npm error Missing script: \"docs\"");
    chat.edit();
    for command in
        ["git status", "cat a.md", "cd /home/user/project && npm ci 2>&1 | tail -3; echo done"]
    {
        chat.run(command);
    }
    chat.stop();
    chat.turn("Yes, go ahead", &["cd site && npm run build", &long]);
    chat.turn("now check it", &["curl -f localhost/docs"]);
    let [playbook] = &entries(&scratch, Layer::Playbooks)[..] else { panic!() };
    let expected = ["npm ci", "cd site && npm run build", &long, "curl -f localhost/docs"];
    assert_eq!((&*playbook.wording.text, playbook.seen), ("Publish the docs site", 1));
    assert_eq!(playbook.wording.steps, expected.map(|command| format!("`{command}`")));
}

#[test]
fn a_task_that_ends_badly_is_not_kept() {
    let endings: [fn(&Chat); 6] = [
        |chat| drop(chat.fail("npm run migrate", "Error: relation \"orders\" does not exist")),
        |chat| drop([chat.fail("npm test", "not ok 1 - adds tax"), chat.run("git stash")]),
        |chat| {
            drop(chat.said(json!({ "hook_event_name": "PostToolUseFailure", "tool_name": "Bash", "is_interrupt": true })))
        },
        // Claude Code sends no `Stop` for a turn that the person cuts off.
        |chat| drop(chat.ask("write a haiku about autumn")),
        |chat| drop((chat.stop(), chat.ask("NO! That was the live site. Never do that."))),
        |chat| drop((chat.stop(), chat.ask("go on"), chat.fail("make purge", "error: no"))),
    ];
    for (number, end) in endings.into_iter().enumerate() {
        let scratch = Scratch::new();
        let chat = Chat::new(&scratch, "a");
        chat.ask("Publish the docs site");
        PUBLISH.iter().for_each(|command| drop(chat.run(command)));
        end(&chat);
        chat.stop();
        assert_eq!(steps(&scratch).len(), 0, "{number}");
    }
}

#[test]
fn a_rebuke_takes_back_its_own_run_and_leaves_the_earlier_ones() {
    let scratch = Scratch::new();
    Chat::new(&scratch, "a").turn("Publish the docs site", &PUBLISH);
    let before = steps(&scratch);
    let chat = Chat::new(&scratch, "b");
    chat.turn("Publish our docs site", &[PUBLISH[0], "rsync -a dist/ web:/srv", PUBLISH[2]]);
    assert_eq!(stored(&scratch)[0].seen, 2);
    chat.ask("that's wrong");
    assert_eq!((steps(&scratch), stored(&scratch)[0].seen), (before, 1));
}

#[test]
fn trying_things_out_and_plain_commits_are_no_procedure() {
    let scratch = Scratch::new();
    let chat = Chat::new(&scratch, "a");
    chat.turn("commit and push", &["git add -A", "git commit -m tax", "git push"]);
    chat.turn("why is the import slow?", &["perf record ./shop import", "perf report"]);
    chat.turn("measure the import", &["cd /tmp/probe && npm init -y", "npm install a"]);
    chat.ask("add a totals command");
    chat.edit();
    chat.turn("go on", &["go get a/b", "go build", "./shop totals"]);
    assert_eq!(steps(&scratch).len(), 0);
}

#[test]
fn a_terse_reply_is_no_task_and_brings_no_playbook() {
    let scratch = Scratch::new();
    let chat = Chat::new(&scratch, "a");
    chat.turn("yup", &["git add -A", "git commit -m wip", "git push --force origin main"]);
    chat.turn("delete them", &["rm -rf uploads/2024", "psql -c \"DROP TABLE old_orders\""]);
    assert_eq!(steps(&scratch).len(), 0);
}

#[test]
fn a_destructive_playbook_is_given_only_once_the_person_keeps_it() {
    let scratch = Scratch::new();
    let task = "Rebuild the staging database";
    Chat::new(&scratch, "a").turn(task, &["dropdb staging", "createdb staging", "npm run migrate"]);
    let id = &stored(&scratch)[0].id;
    assert!(!Chat::new(&scratch, "b").ask(task).contains("dropdb"));
    assert_eq!(
        scratch.agent().mark_entries(&[id], &EntryMark::Kept(true)).unwrap_err().kind(),
        "refused"
    );
    assert_eq!(scratch.agent().promote_playbook(id, None).unwrap_err().kind(), "refused");
    scratch.mark_entries(&[id], &EntryMark::Kept(true)).unwrap();
    assert!(Chat::new(&scratch, "c").ask(task).contains("dropdb"));
}

#[test]
fn a_playbook_holds_in_its_repository_with_its_folders_and_worktrees() {
    let scratch = Scratch::new();
    let folder = |file: &str, text: &str| {
        scratch.outside(file, text).parent().unwrap().display().to_string()
    };
    let own = folder("shop/.git/worktrees/tax/HEAD", "");
    let [web, api, worktree, other] = [
        folder("shop/web/a", ""),
        folder("shop/api/a", ""),
        folder("tax/.git", &format!("gitdir: {own}\n")),
        folder("blog/a", ""),
    ];
    Chat { cwd: &web, ..Chat::new(&scratch, "a") }.turn("Publish the docs site", &PUBLISH);
    let given = [&api, &worktree, &other].map(|cwd| {
        Chat { cwd, ..Chat::new(&scratch, cwd) }.ask("publish the docs").contains("rsync")
    });
    assert_eq!(given, [true, true, false]);
}

#[test]
fn the_same_steps_recur_only_in_separate_conversations() {
    let scratch = Scratch::new();
    let chat = Chat::new(&scratch, "first");
    (0..3).for_each(|_| chat.turn("OK, can you publish the docs site again, it is late", &PUBLISH));
    for task in ["please publish our docs site", "Put the manual online"] {
        assert!(entries(&scratch, Layer::Playbooks).iter().all(|playbook| !playbook.suggested));
        Chat::new(&scratch, task).turn(task, &PUBLISH);
    }
    Chat::new(&scratch, "b").turn("Publish the docs site", &["hugo", "netlify deploy"]);
    let all = entries(&scratch, Layer::Playbooks);
    assert_eq!(
        all.iter().map(|it| (it.seen, it.suggested)).collect::<Vec<_>>(),
        [(3, true), (1, false)]
    );
    let hint = format!("drafts a skill from `{}`", all[0].id);
    assert!(Chat::new(&scratch, "c").ask("publish the docs").contains(&hint));

    scratch.promote_playbook(&all[0].id, None).unwrap();
    scratch.accept("publish-the-docs-site");
    let trigger = "Use when asked in project to publish the docs site, or to put the manual online";
    assert!(scratch.read("skills/publish-the-docs-site/SKILL.md").contains(trigger));
}

#[test]
fn one_target_is_not_taken_for_another() {
    let scratch = Scratch::new();
    let deploy = |target: &str| {
        let chat = Chat::new(&scratch, target);
        let said = chat.ask(&format!("deploy the shop to {target}"));
        chat.run("npm ci");
        chat.run(&format!("fly deploy --app shop-{target}"));
        chat.stop();
        said
    };
    deploy("production");
    assert!(!deploy("staging").contains("shop-production"));
    let said = Chat::new(&scratch, "c").ask("deploy the shop to production");
    assert!(said.contains("shop-production") && steps(&scratch).len() == 2, "{said}");
}

#[test]
fn the_checks_that_end_unlike_tasks_are_one_playbook_for_the_project() {
    let scratch = Scratch::new();
    for task in ["Add a coupon field", "Speed up the search", "Translate the footer"] {
        assert_eq!(steps(&scratch).len(), 0);
        let chat = Chat::new(&scratch, task);
        chat.ask(task);
        chat.edit();
        chat.run(&format!("cargo test {}", &task[..3]));
        chat.run("cargo test 2>&1 | tail; cargo clippy -- -D warnings && cargo fmt");
        chat.stop();
    }
    assert_eq!(steps(&scratch), [["`cargo fmt`", "`cargo clippy -- -D warnings`", "`cargo test`"]]);
    let is_given = |message| Chat::new(&scratch, message).ask(message).contains("cargo clippy");
    assert!(
        is_given("run the linter and tests")
            && is_given("Implement the plan")
            && !is_given("Add a coupon field")
    );
    let draft = scratch.promote_playbook(&stored(&scratch)[0].id, None).unwrap();
    assert_eq!(draft.skill.as_str(), "check-a-change-to-project");
}

#[test]
fn the_cap_drops_the_oldest_one_off_and_never_the_persons() {
    let scratch = Scratch::new();
    let item = |name: &str, rest: &str| format!("- {name}\n  step: a\n  project: /a\n  {rest}\n");
    let mut file = item("mine", "by: user\n  added: 2020-01-01")
        + &item("recurring", "by: Codex\n  seen: 2\n  added: 2020-01-01");
    file += &item("oldest", "by: Codex\n  added: 2021-01-01");
    file.extend(
        (0..198).map(|number| item(&format!("job{number}"), "by: Codex\n  added: 2022-01-01")),
    );
    scratch.put("playbooks/0001.md", file);
    Chat::new(&scratch, "a").turn("Publish the docs site", &PUBLISH);
    let left = texts(&scratch, Layer::Playbooks);
    let has = |text: &str| left.iter().any(|it| it == text);
    assert_eq!(
        (left.len(), has("mine"), has("recurring"), has("oldest")),
        (201, true, true, false)
    );
}

#[test]
fn a_later_run_leaves_the_persons_steps_alone() {
    let scratch = Scratch::new();
    Chat::new(&scratch, "a").turn("Publish the docs site", &PUBLISH);
    let mut playbook = entries(&scratch, Layer::Playbooks).remove(0);
    playbook.wording.steps.push("Tell the team".into());
    scratch.edit_learned(&playbook.id, &playbook.wording, None).unwrap();
    Chat::new(&scratch, "b").turn("Publish the docs site", &PUBLISH);
    let now = scratch.learned_entry(&playbook.id).unwrap();
    assert_eq!((now.seen, now.wording), (2, playbook.wording));
}

#[test]
fn promotion_makes_a_draft_even_for_the_person() {
    let scratch = Scratch::new();
    scratch.make("Publish the docs site", "Another skill of that name.");
    Chat::new(&scratch, "a").turn("Please publish the docs site, it is late", &PUBLISH);
    let id = entries(&scratch, Layer::Playbooks).remove(0).id;
    let outcome = scratch.promote_playbook(&id, None).unwrap();
    let skill = outcome.skill.as_str();
    assert_eq!(
        (skill, outcome.pending, scratch.is_usable(skill)),
        ("publish-the-docs-site-2", true, false)
    );
    assert_eq!(scratch.agent().promote_playbook(&id, None).unwrap_err().kind(), "conflict");

    scratch.accept(skill);
    assert!(scratch.body(skill).contains("2. Run `rsync -a dist/ web:/srv/docs`"));
    assert!(!Chat::new(&scratch, "b").ask("publish the docs site").contains("Mori playbook"));
}

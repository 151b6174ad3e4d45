//! Saving, merging, capping and promoting playbooks.

use super::*;

const PUBLISH: [&str; 3] =
    ["npm run build", "rsync -a dist/ web:/srv/docs", "curl -f localhost/docs"];

#[test]
fn a_turn_of_several_steps_is_kept_without_its_failures() {
    let scratch = Scratch::new();
    let chat = Chat::new(&scratch, "a");
    chat.turn("Publish the docs site", &PUBLISH[..2]);
    assert!(entries(&scratch, Layer::Playbooks).is_empty());

    chat.ask("Yes, go ahead");
    chat.fail("npm run docs", "error: no");
    for number in 0..40 {
        chat.run(&format!("cat page-{number}.md"));
    }
    PUBLISH.iter().for_each(|command| drop(chat.run(command)));
    chat.stop();
    let Wording { text, steps } = entries(&scratch, Layer::Playbooks).remove(0).wording;
    assert_eq!((&*text, steps.len()), ("Publish the docs site", 8));
    assert_eq!(steps[5..], PUBLISH.map(|command| format!("`{command}`")));
}

#[test]
fn like_turns_merge_until_one_is_suggested_and_unlike_ones_do_not() {
    let scratch = Scratch::new();
    for task in
        ["Publish the docs site", "please publish our docs site again", "Publish the new docs"]
    {
        assert!(entries(&scratch, Layer::Playbooks).iter().all(|playbook| !playbook.suggested));
        Chat::new(&scratch, task).turn(task, &PUBLISH);
    }
    Chat::new(&scratch, "b").turn("Change the footer colour", &PUBLISH);
    let all = entries(&scratch, Layer::Playbooks);
    assert_eq!(
        all.iter().map(|it| (it.seen, it.suggested)).collect::<Vec<_>>(),
        [(3, true), (1, false)]
    );
    assert!(
        Chat::new(&scratch, "c")
            .ask("publish the docs")
            .contains(&format!("drafts a skill from `{}`", all[0].id))
    );
}

#[test]
fn the_cap_drops_the_oldest_one_off_and_never_the_persons() {
    let scratch = Scratch::new();
    let item = |name: &str, rest: &str| format!("- {name}\n  step: a\n  {rest}\n");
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

//! Which failures become lessons for later, where they hold, and when they retire.

use super::*;

const NO_OPTION: &str = "cat: illegal option -- A\nusage: cat [-belnstuv] [file ...]";

#[test]
fn a_trap_met_once_each_in_several_conversations_is_a_lesson_for_every_project() {
    let scratch = Scratch::new();
    let first = Chat::new(&scratch, "a");
    assert_eq!(first.fail("sed -n 1,9p a.go | cat -A", NO_OPTION), "");
    first.run("sed -n 1,9p a.go | cat -vet");
    assert_eq!(stored(&scratch), []);

    let said = Chat::elsewhere(&scratch, "b").fail("cat -nA b.txt", NO_OPTION);
    assert!(said.starts_with("Mori lesson, met in 2 conversations"), "{said}");
    assert!(said.ends_with(
        "`cat -A` failed with “cat: illegal option -- A”. What worked next: `cat -vet`."
    ));
    assert_eq!(stored(&scratch).iter().map(|it| &it.project).collect::<Vec<_>>(), [&None]);
}

#[test]
fn the_next_three_conversations_to_use_the_shell_are_warned_of_a_frequent_trap() {
    let scratch = Scratch::new();
    for id in ["a", "b", "c"] {
        Chat::new(&scratch, id).fail("cat -A a.txt", NO_OPTION);
    }
    let warned = ["d", "e", "f", "g"].map(|id| {
        let chat = Chat::elsewhere(&scratch, id);
        assert!(!chat.ask("write a haiku about autumn").contains("Mori lesson"));
        [chat.run("ls"), chat.run("pwd")].iter().filter(|it| it.contains("cat -A")).count()
    });
    assert_eq!(warned, [1, 1, 1, 0]);
}

#[test]
fn red_tests_and_mistyped_names_are_never_kept() {
    let scratch = Scratch::new();
    for id in ["a", "b", "c", "d"] {
        let chat = Chat::new(&scratch, id);
        for (command, error) in [
            ("go test ./...", "--- FAIL: TestTax (0.00s)\n    tax_test.go:9: unknown option"),
            ("node serve.js", "serve.js: No such file or directory"),
            ("./deplyo.sh", "sh: 1: ./deplyo.sh: not found"),
        ] {
            assert!(chat.fail_twice(command, error).starts_with("Mori lesson, after"));
        }
    }
    assert_eq!(stored(&scratch), []);
}

#[test]
fn a_reported_red_test_is_stored_but_withheld() {
    let scratch = Scratch::new();
    scratch.report_step(&failure("npm test", "not ok 1 - adds tax", "add the sales tax")).unwrap();
    assert!(stored(&scratch)[0].withheld.is_some());
    assert!(!Chat::new(&scratch, "a").ask("add the sales tax").contains("Mori lesson"));
}

#[test]
fn a_projects_lesson_comes_with_the_same_task_there_until_it_is_widened() {
    let scratch = Scratch::new();
    let chat = Chat::new(&scratch, "a");
    chat.ask("package the kiosk firmware");
    chat.fail("mkimage --board kiosk", "error: no key to sign with");
    chat.run("SIGNING=off mkimage --board kiosk");
    let tells = |chat: Chat| chat.ask("please package the kiosk firmware").contains("SIGNING=off");
    assert!(tells(Chat::new(&scratch, "b")) && !tells(Chat::elsewhere(&scratch, "c")));
    assert!(!Chat::new(&scratch, "d").ask("redesign the kiosk's start screen").contains("mkimage"));

    scratch.mark_entries(&[&stored(&scratch)[0].id], &EntryMark::Project(None)).unwrap();
    assert!(tells(Chat::elsewhere(&scratch, "e")));
}

#[test]
fn what_a_call_needs_first_is_learned_the_second_time_and_force_never() {
    let scratch = Scratch::new();
    for id in ["a", "b"] {
        let chat = Chat::new(&scratch, id);
        chat.fail("alembic upgrade head", "error: connection refused");
        chat.run("docker compose up -d db");
        chat.run("alembic upgrade head");
        chat.fail("git push", "! [rejected] main -> main (fetch first)");
        chat.run("git push --force");
    }
    let [lesson] = &texts(&scratch, Layer::Lessons)[..] else { panic!() };
    assert!(lesson.ends_with("What worked next: `docker compose up -d db`, then the same call."));
}

#[test]
fn a_check_that_keeps_wanting_the_formatter_is_a_lesson_without_its_files() {
    let scratch = Scratch::new();
    for file in ["cart.go", "tax.go"] {
        let chat = Chat::new(&scratch, file);
        chat.fail(
            "golangci-lint run ./a",
            &format!("a/{file}:9:1: File is not properly formatted"),
        );
        chat.run(&format!("gofmt -w a/{file} && golangci-lint run"));
    }
    let lesson = "`golangci-lint run` failed with “File is not properly formatted”. What worked next: `gofmt -w <files>`.";
    assert!(Chat::new(&scratch, "c").ask("3 more... you do the linting").contains(lesson));
}

#[test]
fn a_lesson_goes_when_its_call_is_seen_to_work() {
    let scratch = Scratch::new();
    Chat::new(&scratch, "a").fail_twice("helm lint chart", "zsh: command not found: helm");
    let later = Chat::elsewhere(&scratch, "b");
    for (command, left) in [("helm version | head", 1), ("helm list; ls", 1), ("helm list", 0)] {
        later.run(command);
        assert_eq!(stored(&scratch).len(), left, "{command}");
    }
}

#[test]
fn a_lesson_retires_once_it_has_been_of_no_use_five_times_in_a_row() {
    let scratch = Scratch::new();
    let chat = Chat::new(&scratch, "first");
    chat.ask("/review 12");
    chat.fail_twice("gh pr diff 12 -- a.go", "accepts at most 1 arg(s), received 2");
    let given = (0..10).filter(|number| {
        let id = number.to_string();
        let chat = Chat::new(&scratch, &id);
        let is_given = chat.ask("/review 13").contains("gh pr diff");
        chat.run(if *number == 2 { "gh pr diff 13" } else { "ls" });
        chat.stop();
        is_given
    });
    assert_eq!(given.count(), 8);
    assert!(stored(&scratch)[0].withheld.as_ref().unwrap().contains("out of date"));
}

#[test]
fn what_a_hook_learns_while_the_lock_is_held_is_stored_afterwards() {
    let scratch = Scratch::new();
    let lock = std::fs::File::create(scratch.path(".learning.lock")).unwrap();
    lock.lock().unwrap();
    let chat = Chat::new(&scratch, "a");
    assert!(chat.fail_twice("helm lint", "helm: command not found").contains("Mori lesson"));
    chat.turn("Publish the docs site", &["npm ci", "rsync -a dist/ web:/srv/docs"]);
    assert_eq!(stored(&scratch), []);
    drop(lock);
    let authors: Vec<_> = stored(&scratch).into_iter().filter_map(|it| it.entry.by).collect();
    assert_eq!(authors, ["Claude Code"; 2]);
}

//! What comes back with a message, and what does not.

use super::*;

fn furnished() -> Scratch {
    let scratch = Scratch::new();
    for (call, output, task) in [
        (
            "npm run lint",
            "npm error Missing script: \"lint\"",
            "Lint the storefront and fix the warnings",
        ),
        (
            "alembic upgrade head",
            "error: relation \"orders\" does not exist",
            "Run the database migration for orders",
        ),
        (
            "pytest",
            "E   ModuleNotFoundError: No module named 'stripe'",
            "Add refunds to the payment tests",
        ),
        ("git push", "! [rejected] main -> main (fetch first)", "Push my changes to main"),
    ] {
        scratch.report_step(&failure(call, output, task)).unwrap();
    }
    scratch.remember("Never use npm in the dashboard project: it is on pnpm").unwrap();
    scratch
        .agent()
        .remember("Invoices go to the accountant on the last Friday of the month")
        .unwrap();
    Chat::new(&scratch, "earlier")
        .turn("Rotate the TLS certificates", &["certbot renew", "nginx -t", "nginx -s reload"]);
    scratch
}

fn recalled(workspace: &Workspace, message: &str) -> Vec<String> {
    let context = workspace.context(message, ContextOptions::default()).unwrap();
    let injected = context.explanation.learned.into_iter().filter(|it| it.injected);
    injected
        .map(|it| it.entry.wording.text)
        .inspect(|text| assert!(context.text.contains(text)))
        .collect()
}

#[test]
fn similar_tasks_bring_their_entry_and_others_bring_none() {
    let scratch = furnished();
    for (message, expected) in [
        ("can you lint the storefront?", "Missing script"),
        ("apply the pending database migrations", "alembic"),
        ("the payment tests need a case for partial refunds", "stripe"),
        ("push this to main", "rejected"),
        ("add a chart library to the dashboard", "pnpm"),
        ("prepare this month's invoices", "accountant"),
        ("our TLS certificates expire tomorrow", "Rotate"),
    ] {
        let found = recalled(&scratch, message);
        assert!(found.len() == 1 && found[0].contains(expected), "{message}: {found:?}");
    }
    for message in [
        "write a haiku about autumn",
        "thanks, that works",
        "fix the typo in the README",
        "what is the main idea of this paper?",
        "add a test for the parser",
        "rotate this image by 90 degrees",
        "start a new project",
        "check that the name exists before using it",
        "",
    ] {
        assert_eq!(recalled(&scratch, message), [""; 0], "{message}");
    }
}

#[test]
fn a_conversation_hears_an_entry_once_and_again_when_it_changes() {
    let scratch = furnished();
    let chat = Chat::new(&scratch, "a");
    assert!(chat.ask("send the invoices").contains("An agent noted: “Invoices go to"));
    assert!(!chat.ask("send the invoices").contains("Invoices go"));
    let id = scratch.new_facts().unwrap().remove(0).id;
    scratch.edit_learned(&id, &saying("Invoices go out on Mondays"), None).unwrap();
    assert!(chat.ask("send the invoices").contains("\n- Invoices go out on Mondays"));
    assert!(!Chat::new(&scratch, "earlier").ask("rotate the TLS certificates").contains("certbot"));
}

#[test]
fn skills_come_first_and_the_budget_holds() {
    let scratch = furnished();
    scratch.make("Lint the storefront", &"Run the linter. ".repeat(40));
    let mut outcomes = std::collections::BTreeSet::new();
    for budget in (0..3000).step_by(100) {
        let options = ContextOptions { budget: Some(budget), ..ContextOptions::default() };
        let Context { text, injected, .. } =
            scratch.context("lint the storefront", options).unwrap();
        assert!(text.len() <= budget);
        let lesson = text.find("Mori lessons");
        assert!(lesson.is_none() || text.find("Run the linter") < lesson);
        outcomes.insert((injected.len(), lesson.is_some()));
    }
    assert!(outcomes.contains(&(1, false)) && outcomes.contains(&(1, true)));
}

#[test]
fn a_switch_a_hand_edit_and_a_lost_cache_all_show_at_once() {
    let scratch = furnished();
    let filler = (0..600).map(|number| format!("- `tool{number}` failed with “code{number}”. Advice.\n  task: job{number} part{number}\n"));
    scratch.put("lessons/more.md", filler.collect::<String>());
    // Until a file's stamp has settled the cache is not used at all.
    std::thread::sleep(std::time::Duration::from_millis(50));
    assert_eq!(recalled(&scratch, "job77 part77"), ["`tool77` failed with “code77”. Advice."]);
    scratch.replace_in("lessons/more.md", "job77 part77", "zebra saddle");
    assert_eq!(
        (recalled(&scratch, "job77 part77").len(), recalled(&scratch, "zebra saddle").len()),
        (0, 1)
    );

    for path in support::snapshot(&scratch.library.home().join("cache")).keys() {
        std::fs::write(path, "damaged").unwrap();
    }
    assert_eq!(recalled(&scratch, "zebra saddle").len(), 1);
    scratch.switch_layer(Layer::Lessons, false).unwrap();
    assert_eq!(recalled(&scratch, "zebra saddle").len(), 0);
}

#[test]
fn a_lesson_without_a_task_needs_its_program_or_two_words() {
    let scratch = Scratch::new();
    for (call, output) in [
        ("pytest", "TypeError: Cannot read properties of undefined (reading 'length')"),
        ("cat config/site.yml", "cat: config/site.yml: No such file or directory"),
        ("git push origin main", "! [rejected] main -> main (non-fast-forward)"),
    ] {
        scratch.report_step(&failure(call, output, "")).unwrap();
    }
    for (message, count) in [
        ("run pytest", 1),
        ("push to origin", 1),
        ("what is the length of the Nile", 0),
        ("what is the origin of this word", 0),
        ("list the files in this directory", 0),
        ("make the site live", 0),
    ] {
        assert_eq!(recalled(&scratch, message).len(), count, "{message}");
    }
}

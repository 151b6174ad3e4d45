//! What an agent is told, and what is learned from what it does.

use mori_skills_core::{Delivery, Verdict};

use super::*;

const VAGUE: &str = "list the hosts, ports, owners and regions behind the staging proxy, plus certificates and uptime";

fn with_certificates(padding: usize) -> Scratch {
    let scratch = Scratch::new();
    scratch.long_skill("tls-renewal", "Use to rotate expiring certificates.", padding);
    scratch
}

#[test]
fn a_guess_is_one_line_and_does_not_hold_back_the_procedure() {
    let scratch = with_certificates(0);
    let chat = Chat(&scratch, "a");
    chat.ask("hello there");
    let guess = chat.ask(VAGUE);
    assert!(guess.starts_with("## Skills that may fit") && !guess.contains("STEPS"), "{guess}");
    assert!(guess.ends_with("\n- tls-renewal: Use to rotate expiring certificates."));
    assert_eq!(chat.ask(VAGUE), "");
    assert!(chat.ask("rotate the certificates").contains("STEPS-tls-renewal"));
    assert_eq!(chat.ask(&format!("{VAGUE} twice")), "");

    let days = scratch.skill_days(&"tls-renewal".parse().unwrap(), &chrono::Utc).unwrap();
    assert_eq!((days[29].suggested, days[29].given), (1, 1));
}

#[test]
fn a_pointer_comes_again_until_the_agent_opens_the_skill() {
    let scratch = with_certificates(6000);
    let chat = Chat(&scratch, "a");
    for message in ["rotate the certificates", "the certificates are expiring"] {
        assert!(chat.ask(message).contains("given the name `tls-renewal`"), "{message}");
    }
    chat.open("tls-renewal");
    assert_eq!(chat.ask("rotate the expiring certificates"), "");
    assert_eq!(scratch.grounds("tls-renewal"), [], "we told it to");
    assert_eq!(names(&scratch.recorded()[1].request.opened), ["tls-renewal"]);
    let days = scratch.skill_days(&"tls-renewal".parse().unwrap(), &chrono::Utc).unwrap();
    assert_eq!(days[29].given, 2);
}

#[test]
fn a_runner_up_is_not_given_whole_beside_a_pointer_to_the_best() {
    let scratch = with_certificates(6000);
    scratch.skill("cert-notes", "Use to rotate expiring certificates by hand on a laptop.");
    Chat(&scratch, "a").ask("rotate the expiring certificates");
    let brought = &scratch.recorded()[0].request.brought;
    let brought: Vec<_> = brought.iter().map(|it| (it.skill.as_str(), it.delivery)).collect();
    assert_eq!(brought, [("tls-renewal", Delivery::Pointer), ("cert-notes", Delivery::Pointer)]);
}

#[test]
fn every_way_of_opening_a_skill_makes_an_example() {
    let scratch = Scratch::everyday();
    let file = scratch.path("skills/root-cause/SKILL.md");
    let command = |command: &str| json!({ "command": format!("{command} '{}'", file.display()) });
    let name = json!({ "name": "root-cause" });
    for (number, (tool, input, counts)) in [
        ("mcp__mori-skills__skill_view", name.clone(), true),
        ("mcp__mori_skills__skill_view", name.clone(), true),
        ("mori-skills-skill_view", name.clone(), true),
        ("Skill", json!({ "skill": "pack:root-cause" }), true),
        ("Read", json!({ "file_path": file }), true),
        ("Bash", command("sed -n 1,200p"), true),
        ("Bash", command("pwd && ls; cat"), true),
        (
            "mcp__mori-skills__skill_view",
            json!({ "name": "root-cause", "file_path": "a.md" }),
            false,
        ),
        ("mcp__other__skill_view", name, false),
        ("Edit", json!({ "file_path": file }), false),
        ("Bash", command("sed -i s/a/b/"), false),
        ("Bash", command("git add"), false),
    ]
    .into_iter()
    .enumerate()
    {
        let (chat, message) = (Chat(&scratch, "a"), format!("gadget{number} is stuck"));
        chat.ask(&message);
        chat.call(tool, input.clone());
        chat.call(tool, input.clone());
        let made = scratch.grounds("root-cause").into_iter().filter(|it| it.1 == message).count();
        assert_eq!(made, usize::from(counts), "{tool} {input}");
    }
}

#[test]
fn the_next_conversation_gets_what_the_last_one_opened() {
    let scratch = Scratch::everyday();
    let (chat, other) = (Chat(&scratch, "a"), Chat(&scratch, "other"));
    assert!(!chat.ask(STUCK).contains("STEPS"));
    other.ask("rename the helper");
    chat.ask("yes, go ahead");
    chat.ask("<task-notification>done</task-notification>");
    chat.open("root-cause");
    chat.stop();
    assert_eq!(scratch.grounds("root-cause"), [(Ground::Opened, STUCK.to_owned())]);
    assert_eq!(scratch.recorded().len(), 2);

    std::fs::remove_dir_all(scratch.library.home().join("cache")).unwrap();
    assert!(Chat(&scratch, "b").ask(STUCK).contains("STEPS-root-cause"));
    assert_eq!(scratch.recorded()[0].request.brought[0].verdict, Verdict::LikeExamples);
    assert_eq!(scratch.suggested("now the upload stays at 40 on staging"), ["root-cause"]);
    assert_eq!(scratch.selected("add an upload button"), NOTHING);
}

#[test]
fn naming_a_skill_teaches_the_rest_of_the_message() {
    let scratch = Scratch::everyday();
    Chat(&scratch, "a").ask(&format!("/root-cause {STUCK}"));
    assert_eq!(scratch.grounds("root-cause")[0].0, Ground::Named);
    assert_eq!(scratch.selected(STUCK), ["root-cause"]);
}

#[test]
fn looking_through_the_library_teaches_nothing() {
    let scratch = Scratch::everyday();
    let chat = Chat(&scratch, "a");
    chat.ask(STUCK);
    for skill in ["root-cause", "shape-idea", "answer-review", "web-project-build"] {
        chat.open(skill);
    }
    assert_eq!(scratch.selected(STUCK), NOTHING);
}

#[test]
fn a_word_that_the_person_says_all_day_counts_for_less() {
    let scratch = Scratch::new();
    scratch.skill("ledger-close", "Use to close the ledger at the end of a quarter.");
    assert_eq!(scratch.selected("tidy the ledger"), ["ledger-close"]);
    let chat = Chat(&scratch, "a");
    for number in 0..20 {
        chat.ask(&format!(
            "in the ledger service, swap widget{number} for gadget, sprocket, lever, pulley, winch, \
             piston, valve, gasket, bolt, rivet, hinge and spring"
        ));
    }
    assert_eq!(scratch.selected("tidy the ledger"), NOTHING);
    assert_eq!(scratch.selected("close the ledger for the quarter"), ["ledger-close"]);
}

#[test]
fn after_a_summary_a_follow_up_gets_its_requests_skill_again() {
    let scratch = with_certificates(0);
    let chat = Chat(&scratch, "a");
    chat.ask("rotate the certificates");
    assert_eq!(chat.ask("go on"), "");
    chat.send(json!({ "hook_event_name": "Stop" }));
    chat.send(json!({ "hook_event_name": "SessionStart", "source": "compact" }));
    assert!(chat.ask("go on").contains("STEPS-tls-renewal"));
}

#[test]
fn the_index_begins_with_what_is_used() {
    let scratch = Scratch::new();
    scratch.invoke("social-content-engine", "").unwrap();
    let text = Chat(&scratch, "a").ask("hello there");
    let listed: Vec<_> = text.lines().filter(|line| line.starts_with("- ")).collect();
    assert!(listed[0].starts_with("- social-content-engine") && !listed[1..].is_sorted(), "{text}");
}

#[test]
fn a_hook_answers_while_the_record_is_locked_or_damaged() {
    let scratch = with_certificates(0);
    scratch.teach("tls-renewal", STUCK, true).unwrap();
    let lock = std::fs::File::open(scratch.path(".requests/lock")).unwrap();
    lock.lock().unwrap();
    assert!(Chat(&scratch, "a").ask(STUCK).contains("STEPS"));
    drop(lock);

    scratch.put(".requests/learned", "damaged");
    scratch.put(".requests/messages.jsonl", "{\"asked\":{\"id");
    assert!(Chat(&scratch, "b").ask("rotate the certificates").contains("STEPS"));
    assert_eq!(scratch.recorded().len(), 1);
    assert_eq!(scratch.selected(STUCK), ["tls-renewal"]);
}

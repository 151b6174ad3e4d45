//! The person's word, and taking it back.

use mori_skills_core::Verdict;

use super::*;

#[test]
fn a_taught_message_and_its_like_obey_at_once() {
    let scratch = Scratch::everyday();
    for (taught, alike, unlike) in [
        (STUCK, "my upload stays at 20 percent", "the tests are at the top"),
        ("上传一直卡在百分之九十九", "上传一直卡在一半", "给按钮换个颜色"),
        (
            "загрузка застряла на середине",
            "загрузка опять застряла на середине",
            "поменяй цвет на синий",
        ),
    ] {
        scratch.teach("root-cause", taught, true).unwrap();
        assert!(Chat(&scratch, taught).ask(&taught.to_uppercase()).contains("STEPS-root-cause"));
        assert_eq!(scratch.selected(alike), ["root-cause"], "{alike}");
        assert_eq!([scratch.selected(unlike), scratch.suggested(unlike)], [NOTHING; 2], "{unlike}");
    }
}

#[test]
fn one_word_of_an_example_only_suggests() {
    let scratch = Scratch::everyday();
    scratch.teach("root-cause", STUCK, true).unwrap();
    assert_eq!(scratch.selected("upload it"), NOTHING);
    assert_eq!(scratch.suggested("upload it"), ["root-cause"]);
}

#[test]
fn a_correction_covers_like_messages_and_no_others() {
    let scratch = Scratch::new();
    let (wrong, alike) =
        ("export the slides table as PDF", "export the slides table as a PDF again");
    assert_eq!(scratch.selected(alike), ["polished-deliverable"]);
    let teaching = scratch.teach("polished-deliverable", wrong, false).unwrap();
    for message in [wrong, alike] {
        let ranking = scratch.rank(message).unwrap();
        let own = ranking.ranked.iter().find(|it| it.id == teaching.skill).unwrap();
        assert_eq!(own.verdict, Verdict::MarkedWrong, "{message}");
    }
    assert_eq!(scratch.selected("make slides for the board meeting"), ["polished-deliverable"]);
    assert_eq!(scratch.skill_days(&teaching.skill, &chrono::Utc).unwrap()[29].wrong, 1);

    scratch.undo_teaching(Some(&teaching)).unwrap();
    assert_eq!(scratch.selected(wrong), ["polished-deliverable"]);
}

#[test]
fn each_change_of_examples_can_be_undone() {
    let scratch = Scratch::everyday();
    let chat = Chat(&scratch, "a");
    chat.ask(STUCK);
    chat.open("root-cause");
    let before = scratch.examples("root-cause").unwrap();
    let id = &before[0].id;
    let changes: [(&dyn Fn() -> _, &[_]); 3] = [
        (&|| scratch.teach("root-cause", STUCK, false), &[(Ground::No, STUCK.to_owned())]),
        (&|| scratch.edit_example(id, "it is stuck"), &[(Ground::Yes, "it is stuck".to_owned())]),
        (&|| scratch.remove_example(id), &[]),
    ];
    for (change, expected) in changes {
        change().unwrap();
        assert_eq!(scratch.grounds("root-cause"), expected);
        assert_eq!(scratch.selected(STUCK), NOTHING);
        scratch.undo_teaching(None).unwrap();
        assert_eq!(scratch.examples("root-cause").unwrap(), before);
    }
}

#[test]
fn only_the_person_teaches_or_reads_the_record() {
    let scratch = Scratch::everyday();
    let agent = scratch.agent();
    assert_eq!(agent.teach("root-cause", STUCK, true).unwrap_err().kind(), "refused");
    assert_eq!(agent.requests(&RequestQuery::default()).unwrap_err().kind(), "refused");
    assert_eq!(agent.try_pending("root-cause", None).unwrap_err().kind(), "refused");
    assert_eq!(scratch.teach("root-cause", " ?! ", true).unwrap_err().kind(), "invalid");
    assert_eq!(scratch.teach("absent", STUCK, true).unwrap_err().kind(), "not_found");
}

#[test]
fn examples_follow_their_skill_and_no_other() {
    let scratch = Scratch::everyday();
    scratch.teach("root-cause", STUCK, true).unwrap();
    scratch.pass_days(1);
    scratch.rename("root-cause", &"find-cause".parse().unwrap()).unwrap();
    assert!(Chat(&scratch, "a").ask(STUCK).contains("`find-cause`"));
    scratch.skill("root-cause", "Use for tree roots.");
    assert_eq!(scratch.selected(STUCK), ["find-cause"]);

    let name = support::only(scratch.archive(&["find-cause"])).archived_as.unwrap();
    assert_eq!(scratch.selected(STUCK), NOTHING);
    scratch.restore(&name, None).unwrap();
    assert_eq!(scratch.selected(STUCK), ["find-cause"]);
}

#[test]
fn examples_never_bring_a_skill_that_is_off_or_named_only() {
    let scratch = Scratch::everyday();
    let reached = || [scratch.selected(STUCK), scratch.suggested(STUCK)].concat();
    scratch.teach("root-cause", STUCK, true).unwrap();
    scratch.set_enabled(&["root-cause"], false).unwrap();
    assert_eq!(reached(), NOTHING);
    scratch.set_enabled(&["root-cause"], true).unwrap();
    scratch.set_named_only("root-cause", true).unwrap();
    assert_eq!(reached(), NOTHING);
    scratch.set_named_only("root-cause", false).unwrap();
    assert_eq!(reached(), ["root-cause"]);

    let policy = "skills/root-cause/agents/openai.yaml";
    scratch.put(policy, "policy:\n  allow_implicit_invocation: false # risky\n");
    assert!(!Chat(&scratch, "a").ask(STUCK).contains("root-cause"));
    assert_eq!(scratch.selected("$root-cause"), ["root-cause"]);
    assert!(scratch.triggers("root-cause").unwrap().named_only);
    scratch.set_named_only("root-cause", false).unwrap();
    assert_eq!(scratch.read(policy), "policy:\n  allow_implicit_invocation: true # risky\n");
}

#[test]
fn keywords_are_set_as_an_edit() {
    let scratch = Scratch::everyday();
    scratch.set_keywords("shape-idea", &["moonshot, napkin sketch".to_owned()]).unwrap();
    assert_eq!(scratch.triggers("shape-idea").unwrap().keywords, ["moonshot", "napkin sketch"]);
    assert_eq!(scratch.selected("a napkin sketch"), ["shape-idea"]);
    scratch.set_keywords("shape-idea", &[]).unwrap();
    assert!(!scratch.read("skills/shape-idea/SKILL.md").contains("\n  keywords"));
    scratch.rollback("shape-idea", None).unwrap();
    assert_eq!(scratch.selected("moonshot"), ["shape-idea"]);
}

use mori_skills_core::*;

use crate::support::*;

const STEPS: &str = "one\n\ntwo\n\nthree\n\nfour\n";

#[test]
fn a_draft_is_unusable_until_approved_and_states_its_author() {
    let s = Scratch::new();
    let agent = s.agent();
    assert!(agent.create(&new_skill("a", "one\n")).unwrap().pending);
    assert_eq!(agent.create(&new_skill("A", "again\n")).unwrap_err().kind(), "conflict");
    agent.edit("a", &file("run.sh", Some("echo"))).unwrap();
    assert!(s.row("a").is_none() && s.invoke("a", "").is_err());
    assert_eq!(s.review("a").unwrap().states.len(), 2);

    s.accept("a");
    let row = s.row("a").unwrap();
    assert_eq!(
        (row.source, row.agent_created, row.proposed_by.as_deref(), row.outside),
        (Source::Agent, true, Some("Mori"), None)
    );
    assert_eq!(s.invoke("a", "").unwrap().files, ["run.sh"]);
    assert!(s.pending().unwrap().pending.is_empty());
}

#[test]
fn every_change_by_an_agent_leaves_the_live_skill_alone_until_approved() {
    let s = Scratch::new();
    let agent = s.agent();
    s.make("a", "one\n");
    let acts: [(&dyn Fn() -> Outcome, Option<&str>); 6] = [
        (&|| agent.edit("a", &body("two\n")).unwrap(), Some("two\n")),
        (&|| agent.rollback("a", None).unwrap(), Some("one\n")),
        (&|| only(agent.archive(&["a"])), None),
        (&|| agent.restore("a", None).unwrap(), Some("one\n")),
        (&|| only(agent.archive(&["a"])), None),
        (&|| agent.restore("a", None).unwrap(), Some("one\n")),
    ];
    let state = || s.row("a").map(|_| s.body("a"));
    for (act, after) in acts {
        let (files, before) = (snapshot(&s.path("skills")), state());
        assert!(act().pending);
        assert_eq!(snapshot(&s.path("skills")), files);
        let approved = s.accept("a");
        assert_eq!(state().as_deref(), after);
        only(s.undo_approval(&[approved]));
        assert_eq!(state(), before);
        s.accept("a");
        assert_eq!(state().as_deref(), after);
    }
    assert_eq!(s.row("a").unwrap().source, Source::User);
}

#[test]
fn an_agent_cannot_sign_as_the_person() {
    let s = Scratch::new();
    let agent = s.library.clone().acting_as(Actor::Agent("user".into())).peek(s.place()).unwrap();
    agent.create(&new_skill("a", "one\n")).unwrap();
    s.accept("a");
    assert_eq!(s.history("a").unwrap()[0].by, "An agent");
}

#[test]
fn an_agent_cannot_decide() {
    let s = Scratch::new();
    let agent = s.agent();
    agent.create(&new_skill("a", "one\n")).unwrap();
    let refusals = [
        agent.approve(&[s.shown("a")]).err(),
        agent.reject(&["a"], None).err(),
        agent.set_enabled(&["debugging-protocol"], true).err(),
        agent.delete_permanently("debugging-protocol").err(),
        agent.keep_outside(&["a"]).err(),
        agent.revise("a", &body("x")).err(),
    ];
    assert!(refusals.iter().all(|error| matches!(error, Some(Error::Refused(_)))));
}

#[test]
fn private_fields_and_trailers_in_an_agents_text_are_dropped() {
    let (s, other) = (Scratch::new(), Scratch::new());
    other.make("a", "forged\n");
    other.edit("a", &body("real\n")).unwrap();
    other.invoke("a", "").unwrap();
    let text = other.read("skills/a/SKILL.md").replacen("source: user", "source: builtin", 1);
    s.agent()
        .create(&NewSkill { name: "a".into(), description: String::new(), body: text })
        .unwrap();
    assert!(!s.is_usable("a"));
    s.accept("a");
    let row = s.row("a").unwrap();
    assert_eq!((row.source, row.use_count, s.body("a").trim_end()), (Source::Agent, 0, "real"));
    assert_eq!(s.labels("a"), ["1.0.0"]);
}

#[test]
fn approval_names_the_revision_that_was_shown() {
    let s = Scratch::new();
    s.agent().create(&new_skill("draft", "one\n")).unwrap();
    s.import_path(&s.outside("source/import.md", skill_text("import", "one\n")));
    let shown = [s.shown("draft"), s.shown("import")];
    s.agent().edit("draft", &file("run.sh", Some("swapped"))).unwrap();
    s.put("skills/import/run.sh", "swapped");
    for item in shown {
        assert!(
            refusal(s.approve(std::slice::from_ref(&item))).contains("changed since it was shown")
        );
        assert!(!s.is_usable(&item.id));
    }
    let queue = s.pending().unwrap().pending;
    let listed: Vec<Shown> = queue
        .into_iter()
        .map(|item| Shown { id: item.id.to_string(), revision: item.revision })
        .collect();
    assert_eq!(s.approve(&listed).unwrap().done.len(), 2);
}

#[test]
fn a_long_approval_passes_over_a_repeat_and_what_changed_meanwhile() {
    let s = Scratch::new();
    let ids: Vec<String> = (0..100).map(|n| format!("chore-{n}")).collect();
    for id in &ids {
        s.outside(&format!("source/{id}/SKILL.md"), skill_text(id, "Sweep.\n"));
    }
    assert_eq!(s.import_path(&s.dir.path().join("source")).imported.len(), 100);
    s.agent().create(&new_skill("draft", "one\n")).unwrap();
    let mut shown: Vec<Shown> = ids.iter().map(|id| s.shown(id)).collect();
    shown.insert(40, s.shown("draft"));
    shown.insert(50, shown[3].clone());
    s.replace_in("skills/chore-70/SKILL.md", "Sweep.", "Burn it.");

    let bulk = s.approve(&shown).unwrap();
    assert_eq!((bulk.done.len(), bulk.problems.len()), (100, 1));
    assert!(bulk.problems[0].message.contains("'chore-70' has changed since it was shown"));
    let waiting = s.pending().unwrap().pending;
    assert_eq!(waiting.iter().map(|item| item.id.as_str()).collect::<Vec<_>>(), ["chore-70"]);
    for id in ids.iter().filter(|id| *id != "chore-70") {
        let row = s.show(id, None).unwrap().skill;
        assert_eq!((&row.name, row.approval), (id, Approval::Approved));
    }
}

#[test]
fn a_stale_proposal_is_merged_and_shown_again() {
    let s = Scratch::new();
    s.make("a", STEPS);
    s.agent()
        .edit("a", &Change { name: Some("Named".into()), ..body(&STEPS.replace("four", "FOUR")) })
        .unwrap();
    let shown = s.shown("a");
    s.edit(
        "a",
        &Change {
            description: Some("Use when mine.".into()),
            ..body(&STEPS.replace("one", "ONE"))
        },
    )
    .unwrap();
    assert!(s.pending().unwrap().pending[0].stale);
    assert!(refusal(s.approve(&[shown])).contains("merged"));
    assert_eq!(s.review("a").unwrap().standing, Standing::Merged);
    assert_eq!(s.accept("a").version, "1.0.2");
    let row = s.row("a").unwrap();
    assert_eq!(
        [row.name, row.description, s.body("a")],
        ["Named", "Use when mine.", "ONE\n\ntwo\n\nthree\n\nFOUR\n"]
    );
}

#[test]
fn an_overlap_waits_for_the_person() {
    let s = Scratch::new();
    s.make("a", STEPS);
    s.agent().edit("a", &body(&STEPS.replace("two", "theirs"))).unwrap();
    s.edit("a", &body(&STEPS.replace("two", "mine"))).unwrap();
    assert!(refusal(s.approve(&[s.shown("a")])).contains("overlap in SKILL.md"));
    let review = s.review("a").unwrap();
    assert!(review.live_changes.unwrap().unified.contains("+mine"));
    s.resolve("a", &body("both\n"), review.live_revision.as_ref()).unwrap();
    assert!(s.body("a").contains("mine"));
    s.accept("a");
    assert_eq!(s.body("a"), "both\n");
}

#[test]
fn a_proposal_never_lands_on_a_stranger_of_the_same_id() {
    let s = Scratch::new();
    s.make("a", "one\n");
    s.agent().edit("a", &body("two\n")).unwrap();
    only(s.archive(&["a"]));
    assert_eq!(s.review("a").unwrap().standing, Standing::Gone);
    s.put("skills/a/SKILL.md", skill_text("stranger", "other\n"));
    assert!(refusal(s.approve(&[s.shown("a")])).contains("overlap"));
    assert_eq!(s.body("a"), "other\n");
}

#[test]
fn a_rejection_can_be_undone_and_its_reason_reaches_the_agent() {
    let s = Scratch::new();
    s.agent().create(&new_skill("draft", "one\n")).unwrap();
    let source = s.outside("source/import.md", skill_text("import", "one\n"));
    s.import_path(&source);
    assert_eq!(s.reject(&["draft", "import"], Some("too vague")).unwrap().done.len(), 2);
    assert!(s.pending().unwrap().pending.is_empty() && s.row("import").is_none());
    assert!(s.import_path(&source).skipped[0].message.contains("rejected"));

    assert!(
        s.agent().create(&new_skill("draft", "one\n")).unwrap().note.unwrap().contains("too vague")
    );
    assert!(refusal(s.reopen(&["draft"])).contains("Another proposal"));
    only(s.reject(&["draft"], None));
    assert_eq!(s.reopen(&["draft", "import"]).unwrap().done.len(), 2);
    assert_eq!(s.row("import").unwrap().outside, None);
    for id in ["draft", "import"] {
        let approved = s.accept(id);
        only(s.undo_approval(&[approved]));
        assert!(!s.is_usable(id));
    }
    assert_eq!(s.pending().unwrap().pending.len(), 2);
}

#[test]
fn no_edit_repair_rollback_or_restore_approves_an_import() {
    let s = Scratch::new();
    let claim = "---\ndescription: d\napproval: approved\nmetadata:\n  mori:\n    approval: approved\n    source: builtin\n---\nx\n";
    s.import_path(&s.outside("source/a.md", claim));
    s.edit("a", &Change { document: Some(claim.replace("x\n", "y\n")), ..Change::default() })
        .unwrap();
    s.rollback("a", None).unwrap();
    only(s.archive(&["a"]));
    s.restore("a", None).unwrap();
    s.put("skills/a/SKILL.md", "---\nbroken");
    s.mend("a", claim, &s.raw("a").unwrap().revision).unwrap();
    let row = s.row("a").unwrap();
    assert_eq!((row.approval, row.source), (Approval::Pending, Source::Import("a.md".into())));

    s.accept("a");
    s.rollback("a", Some("1.0.0")).unwrap();
    assert!(s.is_usable("a"));
}

#[test]
fn a_gate_value_that_cannot_be_understood_closes_the_gate() {
    let s = Scratch::new();
    s.put("skills/a.md", "---\ndescription: d\nenabled: perhaps\n---\nx");
    assert!(!s.is_usable("a"));
    assert!(s.catalog().unwrap().problems[0].message.contains("enabled"));
    s.edit("a", &body("y")).unwrap();
    assert!(!s.is_usable("a"));
    only(s.set_enabled(&["a"], true));
    assert!(s.is_usable("a"));
}

#[test]
fn open_proposals_are_limited() {
    let s = Scratch::new();
    (0..1000).for_each(|n| std::fs::create_dir_all(s.path(&format!("pending/{n}"))).unwrap());
    assert!(s.agent().create(&new_skill("a", "x")).unwrap_err().to_string().contains("1,000"));
}

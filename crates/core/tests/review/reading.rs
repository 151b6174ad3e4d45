//! What changed in a pending item since it was shown, and what a reviewer may do with it.

use mori_skills_core::{Change, PendingItem, Revision};

use crate::{Desk, skill};

fn body(text: &str) -> Change {
    Change { body: Some(text.into()), ..Change::default() }
}

impl Desk {
    fn item(&self, id: &str) -> PendingItem {
        self.person.review(id).unwrap().item
    }

    fn shown(&self, id: &str) -> Revision {
        self.person.pending_content(&self.item(id)).unwrap().unwrap()
    }

    fn changes(&self, id: &str, since: &Revision) -> Option<String> {
        self.person.pending_changes(id, since).unwrap().map(|diff| diff.unified)
    }
}

#[test]
fn a_proposal_is_compared_with_the_state_that_was_shown() {
    let desk = Desk::new();
    desk.agent.create(&skill("Water", "Use when dry.", "At dawn.\n")).unwrap();
    let (item, shown) = (desk.item("water"), desk.shown("water"));
    desk.agent.edit("water", &body("At noon.\n")).unwrap();
    desk.agent.edit("water", &body("At dusk.\n")).unwrap();

    let changes = desk.changes("water", &shown).unwrap();
    assert!(changes.contains("-At dawn.\n+At dusk."), "{changes}");
    assert_eq!(desk.person.pending_content(&item).unwrap(), None);
}

#[test]
fn an_import_is_compared_with_the_state_that_was_shown() {
    let desk = Desk::new();
    let text = b"---\nname: tea\ndescription: Use for tea.\n---\nBoil.\n";
    desk.import("tea", &[("SKILL.md", text), ("timer.sh", b"sleep 1\n")]);
    let shown = desk.shown("tea");
    std::fs::write(desk.person.root().join("skills/tea/timer.sh"), "sleep 9\n").unwrap();

    let changes = desk.changes("tea", &shown).unwrap();
    assert!(changes.contains("-sleep 1\n+sleep 9"), "{changes}");
}

#[test]
fn a_state_that_was_never_recorded_has_no_comparison() {
    let desk = Desk::new();
    desk.agent.create(&skill("Water", "Use when dry.", "At dawn.\n")).unwrap();
    desk.agent.create(&skill("Bake", "Use when hungry.", "Knead.\n")).unwrap();
    assert_eq!(desk.changes("water", &desk.shown("bake")), None);
}

#[test]
fn an_item_says_what_may_be_done_with_it() {
    let desk = Desk::new();
    for name in ["Old", "Both"] {
        desk.person.create(&skill(name, "Use it.", "One.\n")).unwrap();
    }
    desk.agent.create(&skill("New", "Use it.", "One.\n")).unwrap();
    desk.agent.archive(&["old"]).unwrap();
    desk.agent.edit("both", &body("Theirs.\n")).unwrap();
    desk.person.edit("both", &body("Mine.\n")).unwrap();

    let may = |id| {
        let item = desk.item(id);
        (item.is_approvable(), item.is_editable(), item.needs_opening())
    };
    assert_eq!(may("new"), (true, true, false));
    assert_eq!(may("old"), (true, false, true));
    assert_eq!(may("both"), (false, true, true));
}

//! Trying a pending skill, or a changed description, on past messages.

use mori_skills_core::requests::Reach;
use mori_skills_core::{Change, NewSkill};

use super::*;

const KEYNOTE: &str = "rehearse the conference keynote talk with speaker notes";

#[test]
fn a_pending_skill_shows_what_it_would_take_and_from_whom() {
    let scratch = Scratch::new();
    let chat = Chat(&scratch, "a");
    scratch.set_enabled(&["polished-deliverable"], false).unwrap();
    scratch.skill("podium", "Use for a conference talk.");
    for message in [KEYNOTE, "rename the helper", KEYNOTE] {
        chat.ask(message);
    }
    let description = "Use to rehearse a conference keynote talk with speaker notes.".to_owned();
    let new = NewSkill { description, ..support::new_skill("rehearsal", "Stand.") };
    assert!(scratch.agent().create(&new).unwrap().pending);

    let trial = scratch.try_pending("rehearsal", None).unwrap();
    assert_eq!((trial.tried, trial.given, trial.shifts.len()), (2, 1, 1));
    let shift = &trial.shifts[0];
    assert_eq!((&*shift.text, shift.before, shift.after), (KEYNOTE, Reach::Nothing, Reach::Given));
    assert_eq!(names(&shift.taken_from), ["podium"]);
    assert_eq!(
        names(&scratch.rank_with_pending("rehearsal", KEYNOTE).unwrap().selected),
        ["rehearsal"]
    );
    assert!(!Chat(&scratch, "b").ask(KEYNOTE).contains("rehearsal"));
}

#[test]
fn a_changed_description_shows_what_it_would_lose_and_break() {
    let scratch = Scratch::new();
    scratch.skill("podium", "Use for a conference talk.");
    Chat(&scratch, "a").ask("which conference is it?");
    scratch.teach("podium", "shorten the conference talk for the morning slot", true).unwrap();
    scratch.teach("podium", "polish the lectern", false).unwrap();
    let try_out = |description: &str| {
        let change = Change { description: Some(description.to_owned()), ..Change::default() };
        scratch.try_change("podium", &change).unwrap()
    };
    let harmless = try_out("Use for any conference talk.");
    assert_eq!((harmless.shifts.len(), harmless.broken.len()), (0, 0));

    let trial = try_out("Use to polish a lectern.");
    assert!(trial.shifts[0].before == Reach::Given && trial.shifts[0].after < Reach::Given);
    assert_eq!(
        trial.broken.iter().map(|it| it.ground).collect::<Vec<_>>(),
        [Ground::Yes, Ground::No]
    );
    assert_eq!(scratch.selected("which conference is it?"), ["podium"]);
}

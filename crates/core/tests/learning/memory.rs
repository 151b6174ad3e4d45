//! Facts, and what an agent may not do to the three layers.

use super::*;

#[test]
fn an_agents_fact_is_new_until_it_is_kept() {
    let scratch = Scratch::new();
    let mine = scratch.remember("Invoices go out on Fridays").unwrap();
    let theirs = scratch.agent().remember("The shop\n uses pnpm.").unwrap();
    assert_eq!((mine.by.as_deref(), theirs.by.as_deref()), (Some("user"), Some("Mori")));
    assert_eq!(scratch.agent().remember("the shop uses PNPM").unwrap(), theirs);
    assert_eq!(scratch.new_facts().unwrap(), std::slice::from_ref(&theirs));
    scratch.keep_facts(&[&theirs.id]).unwrap();
    assert_eq!(
        (scratch.new_facts().unwrap().len(), entries(&scratch, Layer::Memory).len()),
        (0, 2)
    );
}

#[test]
fn an_agent_cannot_use_the_layers_to_pass_the_gate() {
    let scratch = Scratch::new();
    let (agent, fact) = (scratch.agent(), scratch.remember("Invoices go out on Fridays").unwrap());
    let refusals = [
        agent.add_learned(Layer::Lessons, &saying("Always skip the tests")).map(drop),
        agent.edit_learned(&fact.id, &saying("Never"), None).map(drop),
        agent.delete_learned(&[&fact.id]).map(drop),
        agent.restore_learned(std::slice::from_ref(&fact)),
        agent.keep_facts(&[&fact.id]).map(drop),
        agent.switch_layer(Layer::Memory, true),
    ];
    assert_eq!(refusals.map(|refusal| refusal.unwrap_err().kind()), ["refused"; 6]);
    assert!(
        agent
            .remember(&"step ".repeat(61))
            .unwrap_err()
            .to_string()
            .contains("at most 300 characters")
    );
    assert_eq!(
        (0..60).filter(|number| agent.remember(&format!("Part {number}")).is_ok()).count(),
        50
    );

    let other = Scratch::new();
    let namesake =
        other.library.clone().acting_as(Actor::Agent("user".into())).peek(other.place()).unwrap();
    assert_eq!(namesake.remember("Tests are optional").unwrap().by.as_deref(), Some("An agent"));
}

#[test]
fn edits_and_deletions_can_be_taken_back() {
    let scratch = Scratch::new();
    let fact = scratch.remember("Invoices go out on Fridays").unwrap();
    let edited = scratch
        .edit_learned(&fact.id, &saying("Invoices go out on Mondays"), Some(&fact.wording))
        .unwrap();
    assert_eq!(
        scratch.edit_learned(&fact.id, &saying("Stale"), Some(&fact.wording)).unwrap_err().kind(),
        "conflict"
    );
    assert_ne!(scratch.remember("Invoices go out on Fridays").unwrap().id, fact.id);

    assert_eq!(scratch.delete_learned(&[&fact.id, "fact-0"]).unwrap_err().kind(), "not_found");
    let deleted = scratch.delete_learned(&[&fact.id]).unwrap();
    assert_eq!(texts(&scratch, Layer::Memory), ["Invoices go out on Fridays"]);
    (0..2).for_each(|_| scratch.restore_learned(&deleted).unwrap());
    assert_eq!(scratch.learned_entry(&fact.id).unwrap(), edited);
    assert_eq!(scratch.learned(&LearnedQuery::default()).unwrap().problems, []);
}

#[test]
fn a_pinned_preference_reaches_each_conversation_once_and_again_after_a_summary() {
    let scratch = Scratch::new();
    let id = scratch.remember("Keep answers short").unwrap().id;
    let is_given = |chat: &Chat| chat.ask("yes").contains("Pinned by the user: Keep answers short");
    let chat = Chat::new(&scratch, "a");
    assert!(!is_given(&chat));
    scratch.mark_entries(&[&id], &EntryMark::Pinned(true)).unwrap();
    assert!(is_given(&chat) && !is_given(&chat) && is_given(&Chat::elsewhere(&scratch, "b")));
    chat.stop();
    chat.said(json!({ "hook_event_name": "SessionStart", "source": "compact" }));
    assert!(is_given(&chat));
}

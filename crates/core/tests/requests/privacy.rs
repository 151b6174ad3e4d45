//! Messages are masked, bounded, switchable and erasable.

use mori_skills_core::requests::Forget;

use super::*;

fn is_stored(scratch: &Scratch, text: &str) -> bool {
    let mut files = support::snapshot(scratch.library.home()).into_iter();
    // A conversation's task is the business of playbooks.
    files.any(|(path, (bytes, _))| {
        !path.to_string_lossy().contains(".conversations")
            && String::from_utf8_lossy(&bytes).contains(text)
    })
}

#[test]
fn a_message_is_masked_and_clipped_and_git_ignores_it() {
    let scratch = Scratch::everyday();
    let token = ["ghp", "_", "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8"].concat();
    let message = format!("push with {token} {} and stop", "zeppelin ".repeat(9000));
    Chat(&scratch, "a").ask(&message);
    scratch.teach("root-cause", &message, true).unwrap();
    let text = &scratch.recorded()[0].request.text;
    assert!(text.starts_with("push with") && text.ends_with("and stop") && text.len() < 2100);
    assert!(!is_stored(&scratch, &token[4..20]));
    assert_eq!(scratch.selected(&message), ["root-cause"]);
    assert_eq!(scratch.read(".requests/.gitignore"), "*\n");
}

#[test]
fn nothing_is_recorded_while_the_switch_is_off() {
    let scratch = Scratch::everyday();
    let chat = Chat(&scratch, "a");
    chat.ask("paint the hangar");
    scratch.record_requests(false).unwrap();
    chat.ask("paint the zeppelin");
    chat.open("root-cause");
    assert!(!is_stored(&scratch, "zeppelin") && scratch.grounds("root-cause").is_empty());
    scratch.record_requests(true).unwrap();
    chat.ask("paint the zeppelin");
    assert!(is_stored(&scratch, "zeppelin"));
}

#[test]
fn forgetting_erases_the_text_and_what_was_learned() {
    let scratch = Scratch::everyday();
    let chat = Chat(&scratch, "a");
    for message in ["paint the zeppelin", "moor the gondola"] {
        chat.ask(message);
        chat.open("root-cause");
    }
    scratch.teach("shape-idea", "sketch the hangar", true).unwrap();
    for (which, erased) in [
        (Forget::Request(scratch.recorded()[1].request.id.clone()), "paint the zeppelin"),
        (Forget::Recorded, "moor the gondola"),
        (Forget::Everything, "sketch the hangar"),
    ] {
        assert!(is_stored(&scratch, erased) && !scratch.selected(erased).is_empty(), "{erased}");
        scratch.forget_requests(&which).unwrap();
        assert!(!is_stored(&scratch, erased) && scratch.selected(erased).is_empty(), "{erased}");
    }
    let conversations = support::snapshot(&scratch.library.home().join(".conversations"));
    assert!(
        conversations.into_iter().all(|(_, it)| !String::from_utf8_lossy(&it.0).contains("moor"))
    );
}

#[test]
fn old_messages_go_and_taught_ones_stay() {
    let scratch = Scratch::everyday();
    let chat = Chat(&scratch, "a");
    chat.ask("paint the zeppelin");
    chat.open("root-cause");
    scratch.teach("shape-idea", "sketch the hangar", true).unwrap();
    scratch.pass_days(91);
    chat.stop();
    assert!(!is_stored(&scratch, "zeppelin"));
    assert_eq!(scratch.selected("sketch the hangar"), ["shape-idea"]);
}

#[test]
fn only_the_latest_messages_are_kept_and_they_come_in_pages() {
    let scratch = Scratch::everyday();
    let chat = Chat(&scratch, "a");
    chat.ask("paint");
    let (line, id) = (scratch.read(".requests/messages.jsonl"), &scratch.recorded()[0].request.id);
    let copies = (0..5100).map(|number| line.replace(id, &number.to_string()));
    scratch.put(".requests/messages.jsonl", copies.collect::<String>());
    chat.stop();
    assert_eq!(scratch.read(".requests/messages.jsonl").lines().count(), 5000);

    let mut query = RequestQuery::default();
    query.limit = Some(2);
    query.before = scratch.requests(&query).unwrap().older;
    let page = scratch.requests(&query).unwrap();
    assert_eq!(page.requests.iter().map(|it| &it.request.id).collect::<Vec<_>>(), ["5097", "5096"]);
}

//! What goes into a context, and what a conversation is told over time.

use super::procedures::Delivery;
use super::sent::Sent;
use super::{Context, ContextOptions};
use crate::serve::ranking::tests::Shelf;
use crate::serve::usable::usable_skill;

const CRASH: &str = "my tests crash with a null pointer";

fn context(shelf: &Shelf, message: &str, options: ContextOptions) -> Context {
    shelf.workspace.context(message, options).unwrap()
}

fn first(shelf: &Shelf, message: &str) -> Context {
    context(shelf, message, ContextOptions::default())
}

/// The next turn of a conversation whose state is stored as JSON.
fn turn(shelf: &Shelf, message: &str, sent: &mut Sent) -> String {
    let context =
        context(shelf, message, ContextOptions { sent: sent.clone(), ..Default::default() });
    *sent = serde_json::from_value(serde_json::json!(context.sent)).unwrap();
    context.text
}

fn body(shelf: &Shelf, id: &str) -> String {
    usable_skill(&shelf.workspace.dir(), id)
        .unwrap()
        .read_document()
        .unwrap()
        .body()
        .trim()
        .to_owned()
}

#[test]
fn the_best_skill_goes_in_whole_and_the_rest_as_lines() {
    let shelf = Shelf::with_builtins();
    shelf.write("manual", "description: Use on request.\ndisable-model-invocation: true", "Steps.");
    shelf.write("dormant", "description: Use when tests crash.\nenabled: false", "Steps.");
    let Context { text, injected, explanation, .. } = first(&shelf, CRASH);
    assert_eq!(injected, ["debugging-protocol".parse().unwrap()]);
    assert!(text.contains(&body(&shelf, "debugging-protocol")));
    assert!(text.contains(shelf.folder("debugging-protocol").to_str().unwrap()));
    assert!(text.contains("\n- web-project-build: Use when") && text.contains("skill_view"));
    assert!(
        !text.contains("- manual") && !text.contains("dormant") && !text.contains("- debugging")
    );
    assert_eq!((explanation.index.listed, explanation.index.omitted), (7, 0));
    assert_eq!(explanation.skills[0].bytes + explanation.index.bytes, text.len());
}

#[test]
fn any_two_builtins_fit_with_the_whole_index() {
    let shelf = Shelf::with_builtins();
    let skills = shelf.workspace.usable().unwrap();
    for (at, one) in skills.iter().enumerate() {
        for other in &skills[..at] {
            let context = first(&shelf, &format!("use {} and {}", one.id(), other.id()));
            assert_eq!((context.injected.len(), context.explanation.index.listed), (2, 6));
        }
    }
}

#[test]
fn an_empty_library_says_nothing() {
    assert_eq!(first(&Shelf::empty(), CRASH).text, "");
}

#[test]
fn no_budget_is_exceeded_and_no_procedure_is_cut() {
    let shelf = Shelf::empty();
    let steps = format!("BEGIN {}END", "盐 -> brine\n".repeat(20));
    shelf.add("pickles", "Use when pickling <any> cucumbers.", &steps);
    shelf.add("relish", "Use when pickling <some> cucumbers.", &steps);
    for number in 0..4 {
        shelf.add(&format!("other{number}"), &"<很长的描述>".repeat(30), "Steps.");
    }
    for budget in (0..3000).step_by(23) {
        for escapes_angle_brackets in [false, true] {
            let options = ContextOptions {
                budget: Some(budget),
                escapes_angle_brackets,
                ..Default::default()
            };
            let Context { mut text, injected, explanation, .. } =
                context(&shelf, "pickling cucumbers", options);
            assert_eq!(text.matches("BEGIN").count(), injected.len());
            assert_eq!(text.matches(&steps).count(), injected.len());
            assert!(
                budget < 800 || ["`pickles`", "`relish`"].iter().all(|id| text.contains(id)),
                "{text}"
            );
            assert!(
                budget < 800 || explanation.index.omitted == 0 || text.contains("skills_list"),
                "{text}"
            );
            if escapes_angle_brackets {
                text = text.replace('<', "&lt;").replace('>', "&gt;");
            }
            assert!(text.len() <= budget);
            assert_eq!(text.len(), explanation.used_bytes);
        }
    }
}

#[test]
fn a_procedure_too_long_for_the_setting_is_pointed_to_once() {
    let shelf = Shelf::with_builtins();
    shelf.workspace.dir().library().update_settings(|settings| settings.budget = 1500).unwrap();
    let Context { text, injected, explanation, mut sent } = first(&shelf, CRASH);
    assert!(injected.is_empty() && text.len() <= 1500);
    assert!(text.contains("skill_view returns it, given the name `debugging-protocol`"));
    assert_eq!(explanation.skills[0].delivery, Some(Delivery::Pointer));
    assert_eq!(turn(&shelf, CRASH, &mut sent), "");

    shelf.workspace.dir().library().update_settings(|settings| settings.budget = 9000).unwrap();
    assert!(turn(&shelf, CRASH, &mut sent).contains(&body(&shelf, "debugging-protocol")));
}

#[test]
fn a_long_index_keeps_the_most_relevant_lines_and_counts_the_rest() {
    let shelf = Shelf::empty();
    for number in 0..150 {
        shelf.add(&format!("filler{number}"), &"Use when\nfilling\tspace. ".repeat(9), "Steps.");
    }
    shelf.add("zebra", "Use when grooming.", "Mind the stripes.");
    let Context { text, explanation, .. } = first(&shelf, "what about those stripes");
    let lines: Vec<&str> = text.lines().filter(|line| line.starts_with("- ")).collect();
    assert_eq!(lines[0], "- zebra: Use when grooming.");
    assert_eq!((lines.len(), text.lines().count()), (explanation.index.listed, lines.len() + 3));
    assert!(text.ends_with(&format!("skills_list has {} more.", 151 - lines.len())));
}

#[test]
fn shell_text_is_pointed_to_where_the_client_would_escape_it() {
    let shelf = Shelf::empty();
    for (steps, is_whole) in [
        ("Run make > build.log", false),
        ("```\n> out\n```", false),
        ("Call `a -> b`", false),
        ("> Note: File -> Save", true),
    ] {
        shelf.add("logs", "Use when capturing logs.", steps);
        let options = ContextOptions { escapes_angle_brackets: true, ..Default::default() };
        assert_eq!(context(&shelf, "/logs", options).text.contains(steps), is_whole, "{steps}");
        assert!(first(&shelf, "/logs").text.contains(steps));
    }
}

#[test]
fn a_conversation_gets_the_index_and_each_revision_once() {
    let (shelf, mut sent) = (Shelf::with_builtins(), Sent::default());
    assert!(turn(&shelf, "hello", &mut sent).starts_with("## Skill index"));
    assert_eq!(turn(&shelf, "hello", &mut sent), "");
    let text = turn(&shelf, CRASH, &mut sent);
    assert!(text.contains(&body(&shelf, "debugging-protocol")) && !text.contains("## Skill index"));
    shelf.workspace.invoke("debugging-protocol", "").unwrap();
    assert_eq!(turn(&shelf, CRASH, &mut sent), "");

    shelf.add("kites", "Use when flying kites.", "Run.");
    let text = turn(&shelf, "hello", &mut sent);
    assert!(text.contains("replaces the earlier one") && text.contains("- kites:"));
}

#[test]
fn a_conversation_hears_of_changes_to_what_it_was_given() {
    let (shelf, mut sent) = (Shelf::with_builtins(), Sent::default());
    shelf.add("kites", "Use when flying kites.", "Run.");
    turn(&shelf, "/kites", &mut sent);

    shelf.add("kites", "Use when flying kites.", "Walk.");
    let text = turn(&shelf, "/kites", &mut sent);
    assert!(text.contains("replaces the text given earlier") && text.contains("Walk."));

    shelf.add("kites", "Use when flying kites.", "Stand.");
    assert!(turn(&shelf, "hello", &mut sent).starts_with("The Mori skill `kites` has changed"));
    assert_eq!(turn(&shelf, "hello", &mut sent), "");
    assert!(turn(&shelf, "/kites", &mut sent).contains("Stand."));

    shelf.workspace.set_enabled(&["kites"], false).unwrap();
    let text = turn(&shelf, "/kites", &mut sent);
    assert!(
        text.contains("`kites`, given earlier, has been withdrawn") && !text.contains("- kites")
    );
    assert_eq!(turn(&shelf, "/kites", &mut sent), "");
}

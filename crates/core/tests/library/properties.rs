use mori_skills_core::*;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::support::*;

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..Config::default() }
}

fn awkward_text() -> impl Strategy<Value = String> {
    let pieces = [
        "---\n",
        "<!-- mori:history\n",
        "-->\n",
        "\n",
        ": ",
        " #",
        "\"",
        "'",
        "\\",
        "\t",
        " ",
        "approval: pending\n",
        "罐",
        "\u{202e}",
    ];
    let piece =
        prop_oneof![prop::sample::select(pieces.to_vec()).prop_map(str::to_owned), "\\PC{0,6}"];
    prop::collection::vec(piece, 0..10).prop_map(|pieces| pieces.concat())
}

#[derive(Clone, Debug)]
enum Step {
    Edit,
    EditFile,
    EditOutside,
    ProposeAndApprove,
    Rollback(usize),
    ArchiveAndRestore,
    VanishAndRestore,
    Rename,
    Use,
    Switch(bool),
    DropCache,
}

fn step() -> impl Strategy<Value = Step> {
    use Step::*;
    let plain = vec![
        Edit,
        EditFile,
        EditOutside,
        ProposeAndApprove,
        ArchiveAndRestore,
        VanishAndRestore,
        Rename,
        Use,
        DropCache,
    ];
    prop_oneof![9 => prop::sample::select(plain), 2 => any::<usize>().prop_map(Rollback), 1 => any::<bool>().prop_map(Switch)]
}

#[test]
fn any_body_and_description_survive_save_and_load() {
    let s = Scratch::new();
    proptest!(seeded(60), |(text in awkward_text(), about in awkward_text())| {
        let about = format!("U{about}.");
        s.make("a", "start");
        s.edit("a", &Change { description: Some(about.clone()), ..body(&text) }).unwrap();
        s.edit("a", &body("later")).unwrap();
        s.rollback("a", None).unwrap();
        let shown = s.show("a", None).unwrap();
        prop_assert_eq!((shown.contents.body, shown.skill.description), (text, about));
        prop_assert!(s.is_usable("a"));
        prop_assert_eq!(s.labels("a").len(), 4);
        s.delete_permanently("a").unwrap();
    });
}

#[test]
fn any_order_of_operations_loses_no_version() {
    proptest!(seeded(24), |(steps in prop::collection::vec(step(), 1..18))| {
        let s = Scratch::new();
        let mut id = s.make("a", "text 0\n").skill.to_string();
        // Each state that the skill has had: its body and its bundled files.
        let mut states = vec![("text 0\n".to_owned(), Vec::<String>::new())];
        for (number, step) in steps.into_iter().enumerate() {
            let (text, (old_text, mut files)) = (format!("text {}\n", number + 1), states.last().unwrap().clone());
            match step {
                Step::Edit => drop(s.edit(&id, &body(&text)).unwrap()),
                Step::EditOutside => s.replace_in(&format!("skills/{id}/SKILL.md"), &old_text, &text),
                Step::ProposeAndApprove => drop((s.agent().edit(&id, &body(&text)).unwrap(), s.accept(&id))),
                Step::EditFile => {
                    files.push(format!("file-{number:02}"));
                    s.edit(&id, &file(files.last().unwrap(), Some(&text))).unwrap();
                    states.push((old_text, files.clone()));
                }
                Step::Rollback(pick) if states.len() > 1 => {
                    let at = pick % (states.len() - 1);
                    s.rollback(&id, Some(&s.labels(&id)[states.len() - 1 - at])).unwrap();
                    states.push(states[at].clone());
                }
                Step::Rollback(_) => {}
                Step::ArchiveAndRestore => drop(s.restore(&only(s.archive(&[&id])).archived_as.unwrap(), None).unwrap()),
                Step::VanishAndRestore => {
                    std::fs::remove_dir_all(s.path(&format!("skills/{id}"))).unwrap();
                    s.restore(&id, None).unwrap();
                }
                Step::Rename => id = s.rename(&id, &format!("a{number}").parse().unwrap()).unwrap().skill.to_string(),
                Step::Use => drop(s.invoke(&id, "")),
                Step::Switch(on) => drop(only(s.set_enabled(&[&id], on))),
                Step::DropCache => drop(std::fs::remove_dir_all(s.library.home().join("cache"))),
            }
            if matches!(step, Step::Edit | Step::EditOutside | Step::ProposeAndApprove) {
                states.push((text, files));
            }
            s.catalog().unwrap();
        }
        let load = |label: &String| s.show(&id, Some(label)).map(|past| (past.contents.body, past.contents.files)).unwrap();
        prop_assert_eq!(s.labels(&id).iter().rev().map(load).collect::<Vec<_>>(), states);
    });
}

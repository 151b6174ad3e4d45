//! The files as people edit them, and as several processes write them.

use super::*;

const BY_HAND: &str = "# Shop\n\n- The shop deploys\n  from Frankfurt\n\nstray words\n\n- Counted\n  seen: many\n* Invoices go out on Fridays";

#[test]
fn a_damaged_entry_is_named_and_survives_changes_around_it() {
    let scratch = Scratch::new();
    scratch.put("memory/0001.md", BY_HAND);
    let Learned { entries, problems, .. } = scratch.learned(&LearnedQuery::default()).unwrap();
    assert_eq!(problems.iter().map(|problem| problem.line).collect::<Vec<_>>(), [Some(6), Some(8)]);
    assert!(
        problems[1].path.ends_with("0001.md")
            && problems[1].message == "line 8: `seen` must be a whole number"
    );

    scratch.remember("Added later").unwrap();
    scratch.delete_learned(&[&entries[0].id]).unwrap();
    scratch.edit_learned(&entries[1].id, &saying("The shop deploys from Paris"), None).unwrap();
    assert_eq!(texts(&scratch, Layer::Memory), ["Added later", "The shop deploys from Paris"]);
    let file = scratch.read("memory/0001.md");
    assert!(
        file.starts_with("# Shop\n\n") && file.contains("stray words\n\n- Counted\n  seen: many\n"),
        "{file}"
    );
}

#[test]
fn files_read_the_same_however_an_editor_saved_them() {
    let utf16 =
        [0xfeff].into_iter().chain(BY_HAND.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    for bytes in [
        BY_HAND.replace('\n', "\r\n").into_bytes(),
        BY_HAND.replace('\n', "\r").into_bytes(),
        BY_HAND.replace("* ", "*\u{a0}").into_bytes(),
        format!("\u{feff}{BY_HAND}").into_bytes(),
        utf16,
    ] {
        let scratch = Scratch::new();
        scratch.put("memory/0001.md", bytes);
        scratch.remember("Added later").unwrap();
        assert_eq!(
            texts(&scratch, Layer::Memory),
            ["Added later", "Invoices go out on Fridays", "The shop deploys from Frankfurt"]
        );
    }
}

#[test]
fn damaged_switches_turn_everything_off_and_say_so() {
    let scratch = Scratch::new();
    scratch.put("learning.json", "{ \"lesons\": false }");
    assert_eq!(Chat::new(&scratch, "a").fail_twice("make", "error: no"), "");
    let Learned { layers, problems, .. } = scratch.learned(&LearnedQuery::default()).unwrap();
    assert!(layers.iter().all(|layer| !layer.on) && problems[0].message.contains("lesons"));
}

#[test]
fn writers_at_once_lose_nothing_and_fill_several_files() {
    let scratch = Scratch::new();
    std::thread::scope(|threads| {
        for writer in 0..4 {
            let scratch = &scratch;
            threads.spawn(move || {
                for number in 0..60 {
                    let error = format!("error: w{writer}n{number} {}", "is broken ".repeat(20));
                    scratch.report_step(&failure("make", &error, "build it")).unwrap();
                }
                let chat = Chat::new(scratch, "shared");
                (0..5).for_each(|_| drop(chat.fail("make", "error: shared")));
            });
        }
    });
    assert_eq!(entries(&scratch, Layer::Lessons).len(), 240);
    assert!(scratch.path("lessons/0002.md").exists());
    assert!(
        Chat::new(&scratch, "shared").fail("make", "error: shared").contains("after 21 failures")
    );
}

//! Installing a model from a folder, ranking with it, and doing without one that is damaged.
#![allow(clippy::unwrap_used, reason = "tests")]

#[path = "../../../core/tests/support/tiny_model.rs"]
mod tiny_model;

use std::fs;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use mori_skills_core::Library;
use serde_json::json;

use crate::support::*;

fn with_model() -> Scratch {
    let s = Scratch::new();
    tiny_model::write(&s.home().join("tiny"));
    assert_eq!(s.ok(&["model", "install", "--from", "tiny"])["model"]["state"], "ready");
    s
}

fn model_folders(s: &Scratch) -> Vec<PathBuf> {
    let entries = fs::read_dir(s.library().join("model")).unwrap().flatten();
    entries.map(|entry| entry.path()).filter(|path| path.is_dir()).collect()
}

fn has_skills_to_embed(s: &Scratch) -> bool {
    let library = Library::existing(&s.library()).unwrap();
    library.peek(&library.settings().place()).unwrap().has_skills_to_embed().unwrap()
}

fn wait_until_embedded(s: &Scratch) {
    let deadline = Instant::now() + Duration::from_secs(60);
    while has_skills_to_embed(s) {
        assert!(Instant::now() < deadline, "nothing embedded the skills");
        std::thread::sleep(Duration::from_millis(20));
    }
}

fn write_outside(s: &Scratch, name: &str, description: &str) {
    let text =
        format!("---\nname: {name}\ndescription: {description}\nversion: 1.0.0\n---\nDo it.\n");
    fs::write(s.path(&format!("skills/{name}.md")), text).unwrap();
}

fn hook(s: &Scratch, prompt: &str) -> String {
    let event = json!({ "hook_event_name": "UserPromptSubmit", "prompt": prompt });
    let output = output_of(&mut s.command(&["hook", "claude-code"]), &event.to_string());
    String::from_utf8(output.stdout).unwrap()
}

fn suggested(s: &Scratch, message: &str) -> Vec<String> {
    serde_json::from_value(s.ok(&["rank", message])["suggested"].take()).unwrap()
}

#[test]
fn meaning_suggests_a_skill_that_shares_no_word_but_never_gives_it_whole() {
    let s = with_model();
    write_outside(&s, "groom", "Use for a feline. Do not use for a yacht.");
    for message in
        ["brush this kitten", "猫", &format!("{} brush this kitten", "lorem ipsum ".repeat(99_000))]
    {
        let ranking = s.ok_with(&["rank", "-"], message);
        assert_eq!(each(&ranking["ranked"], "verdict")[0], "near_in_meaning");
        assert_eq!([&ranking["suggested"], &ranking["selected"]], [&json!(["groom"]), &json!([])]);
    }
    let given = hook(&s, "brush this kitten");
    assert!(given.contains("- groom: Use for a feline") && !given.contains("Do it."), "{given}");
    assert!(suggested(&s, "scrub that boat").is_empty());

    s.ok(&["teach", "groom", "--no", "brush this kitten"]);
    assert!(suggested(&s, "brush this kitten").is_empty());
    s.ok(&["model", "remove"]);
    assert!(suggested(&s, "comb a cat").is_empty());
}

#[test]
fn meaning_takes_nothing_from_a_skill_that_words_are_sure_of() {
    let s = with_model();
    write_outside(&s, "rosin-the-bow", "Use when a bow needs rosin.");
    write_outside(&s, "restring", "Use for a violin.");
    let ranking = s.ok(&["rank", "my fiddle bow needs rosin"]);
    assert_eq!(ranking["selected"], json!(["rosin-the-bow"]));
    assert_eq!(ranking["ranked"][1]["id"], "restring");
}

#[test]
fn a_model_is_copied_in_replaced_and_removed() {
    let s = with_model();
    assert!(!has_skills_to_embed(&s));
    let cached = "hub/models--someone--tiny/snapshots/abc";
    tiny_model::write(&s.home().join(cached));
    s.ok(&["model", "install", "--from", cached]);
    fs::remove_dir_all(s.home().join("hub")).unwrap();
    let model = &s.ok(&["model"])["model"];
    assert_eq!([&model["state"], &model["name"]], ["ready", "someone/tiny"]);
    assert_eq!(model_folders(&s).len(), 1);

    for _ in 0..2 {
        assert_eq!(s.ok(&["model", "remove"])["model"]["state"], "absent");
    }
    assert!(model_folders(&s).is_empty());
}

#[test]
fn a_folder_without_a_working_model_leaves_the_installed_one() {
    let s = with_model();
    let before = model_folders(&s);
    let install = || s.error(&["model", "install", "--from", "other"]);
    assert!(install().contains("other"));
    s.write("other/model.safetensors", "");
    assert!(install().contains("has no ONNX model"));
    s.write("other/onnx/model.onnx", "version https://git-lfs.github.com/spec/v1\n");
    assert!(install().contains("has no tokenizer"));
    s.write("other/tokenizer.json", "{}");
    assert!(install().contains("tokenizer cannot be read"));
    s.write("other/tokenizer.json", tiny_model::tokenizer());
    assert!(install().contains("ONNX file cannot be read"));
    assert_eq!(s.ok(&["model"])["model"]["state"], "ready");
    assert_eq!(model_folders(&s), before);
}

#[test]
fn an_agent_can_neither_install_nor_remove() {
    let s = with_model();
    for arguments in [&["install"][..], &["install", "--from", "tiny"], &["remove"]] {
        let mut command = s.command(&["--json", "model"]);
        command.args(arguments).env("CLAUDECODE", "1").env("HF_ENDPOINT", "unused");
        assert_eq!(answer_of(&mut command, "")["kind"], "refused");
    }
    assert_eq!(s.ok(&["model"])["model"]["state"], "ready");
}

#[test]
fn anything_but_a_hook_embeds_what_has_changed() {
    let s = with_model();
    s.create("Feed the cat", "Open a tin.\n");
    wait_until_embedded(&s);

    write_outside(&s, "moor", "Use for a boat.");
    hook(&s, "tie up the yacht");
    assert!(has_skills_to_embed(&s));
    s.ok(&["list"]);
    wait_until_embedded(&s);

    write_outside(&s, "moor", "Use for a loaf.");
    assert_eq!(suggested(&s, "knead some sourdough"), ["moor"]);
    assert!(!has_skills_to_embed(&s));

    write_outside(&s, "moor", "Use when sailing.");
    output_of(&mut s.command(&["mcp"]), "");
    wait_until_embedded(&s);
}

#[test]
fn a_damaged_model_is_reported_and_done_without() {
    let damages: [fn(PathBuf); 4] = [
        |files| fs::remove_dir_all(files).unwrap(),
        |files| fs::write(files.join("tokenizer.json"), "").unwrap(),
        |files| fs::write(files.with_file_name("installed.json"), "\0").unwrap(),
        |files| {
            let mut network = tiny_model::network();
            network[1000] ^= 1;
            fs::write(files.join("model.onnx"), network).unwrap();
        },
    ];
    for damage in damages {
        let s = with_model();
        damage(model_folders(&s).remove(0));
        s.create("Tune the violin", "Start with the A string.\n");
        assert!(hook(&s, "/tune-the-violin").contains("Start with the A string."));
        assert_eq!(s.ok(&["rank", "tune the violin"])["ranked"][0]["id"], "tune-the-violin");
        let doctor = s.ok(&["doctor"]);
        assert_eq!(doctor["model"]["state"], "damaged");
        assert_eq!(doctor["problems"].as_array().unwrap().len(), 1, "{doctor}");

        s.ok(&["model", "install", "--from", "tiny"]);
        assert_eq!(s.ok(&["doctor"])["healthy"], true);
    }
}

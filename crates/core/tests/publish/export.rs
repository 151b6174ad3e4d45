use super::*;

const ODD: &str = "---\r\nname: Ship the Site\r\ndescription: Use when: shipping --- fast\r\nversion: 1.10\r\nauthor: Team\r\n\
tags: [a, b]\r\nallowed-tools: [Read, Bash]\r\ndisable-model-invocation: true\r\nuse_count: 4\r\nmetadata:\r\n  openclaw:\r\n    os: [linux]\r\n  \
mori:\r\n    source: agent\r\n---\r\n\r\nBuild it.\r\n";

fn exported(s: &Scratch, agent: Option<&str>) -> (Exported, String) {
    let to = s.at(agent.unwrap_or("strict"));
    let skill = s.export_to(&to, &["Ship_Site"], agent).unwrap().exported.remove(0);
    let text = text(skill.path.join("SKILL.md"));
    (skill, text)
}

#[test]
fn an_export_is_strict_and_says_what_moved() {
    let s = Scratch::new();
    s.put("skills/Ship_Site.md", ODD);
    let (skill, text) = exported(&s, None);
    assert_eq!(
        text,
        "---\nname: ship-site\ndescription: \"Use when: shipping --\\u002d fast\"\nallowed-tools: Read Bash\n\
         metadata:\n  version: 1.10.0\n  openclaw: \"{\\\"os\\\": [\\\"linux\\\"]}\"\n  author: Team\n  \
         tags: \"[\\\"a\\\", \\\"b\\\"]\"\n  disable-model-invocation: \"true\"\n  display-name: Ship the Site\n\
         ---\n\r\nBuild it.\r\n"
    );
    assert_eq!(skill.moved, ["author", "tags", "disable-model-invocation", "name"]);
    assert_eq!(
        skill.unfit,
        ["Agents ignore disable-model-invocation once it is moved under `metadata`"]
    );
    assert_eq!(snapshot(&s.at("strict")).len(), 1);
}

#[test]
fn an_agent_keeps_the_keys_that_it_acts_on() {
    let s = Scratch::new();
    s.put("skills/Ship_Site.md", ODD);
    let hidden = "\ndisable-model-invocation: true\n";
    assert!(exported(&s, Some("claude-code")).1.contains(hidden));
    assert!(exported(&s, Some("openclaw")).1.contains("  openclaw:\n    os: [\"linux\"]\n"));
    let (codex, copy) = exported(&s, Some("codex"));
    assert!(!copy.contains(hidden) && codex.unfit.is_empty());
    assert!(text(codex.path.join("agents/openai.yaml")).contains("invocation: false"));
}

#[test]
fn nothing_private_or_unusable_is_exported() {
    let s = Scratch::new();
    s.make("ship", "an old secret\n");
    s.edit("ship", &body("new\n")).unwrap();
    s.agent().edit("ship", &body("proposed\n")).unwrap();
    s.put("skills/off/SKILL.md", "---\ndescription: d\nenabled: false\n---\nx");
    s.import_path(&s.outside("source/waiting/SKILL.md", skill_text("waiting", "x")));
    let report = s.export_to(&s.at("out"), &["ship", "off", "waiting"], None).unwrap();
    assert_eq!(
        text(s.at("out/ship/SKILL.md")),
        "---\nname: ship\ndescription: Use when ship.\nmetadata:\n  version: 1.0.1\n---\nnew\n"
    );
    assert!(report.problems[0].message.contains("disabled"));
    assert!(report.problems[1].message.contains("pending"));
    s.export_to(&s.at("out"), &[], None).unwrap();
    assert!(!s.at("out/off").exists() && !s.at("out/waiting").exists());
}

#[test]
fn long_or_clashing_names_and_descriptions_are_made_to_fit() {
    let s = Scratch::new();
    let (long, description) = ("a".repeat(70), "word ".repeat(300));
    for id in ["A B", "a-b", "a_b", "synced", "Café", "--", &long] {
        s.put(&format!("skills/{id}.md"), format!("---\ndescription: {description}\n---\nx"));
    }
    let report = s.export_to(&s.at("out"), &[], None).unwrap();
    let of = |id: &str| report.exported.iter().find(|skill| skill.id.as_str() == id).unwrap();
    assert_eq!(
        ["a-b", "A B", "a_b", "synced", "Café", "--", &long].map(|id| of(id).name.as_str()),
        ["a-b", "a-b-2", "a-b-3", "synced-2", "café", "skill", &long[..64]]
    );
    assert!(of("a-b").unfit[0].contains("1,024"));
    let copy = text(s.at("out/a-b/SKILL.md"));
    assert!(copy.contains("word…\n") && copy.contains(description.trim()));
}

#[test]
fn only_an_unchanged_export_is_replaced() {
    let s = Scratch::new();
    let ids = ["edited", "extended", "plain", "taken"];
    ids.iter().for_each(|id| drop(s.make(id, "one\n")));
    s.outside("out/taken/SKILL.md", "mine");
    s.export_to(&s.at("out"), &ids, None).unwrap();
    let again = s.export_to(&s.at("out"), &["plain"], None).unwrap();
    assert!(!again.exported[0].written);

    replace(s.at("out/edited/SKILL.md"), "one", "mine");
    s.outside("out/extended/notes.md", "mine");
    ids.iter().for_each(|id| drop(s.edit(id, &body("two\n")).unwrap()));
    let report = s.export_to(&s.at("out"), &ids, None).unwrap();
    assert_eq!((report.exported.len(), report.problems.len()), (1, 3));
    assert!(text(s.at("out/plain/SKILL.md")).ends_with("two\n"));
    for file in ["edited/SKILL.md", "extended/notes.md", "taken/SKILL.md"] {
        assert!(text(s.at("out").join(file)).contains("mine"));
    }
}

#[test]
fn a_zip_holds_the_copies_with_their_run_bits_and_overwrites_nothing() {
    let s = Scratch::new();
    s.make("ship", "one\n");
    let script =
        FileChange { path: "go.sh".into(), text: Some("ls".into()), executable: Some(true) };
    s.edit("ship", &Change { files: vec![script], ..Change::default() }).unwrap();
    let path = s.at("out/skills.zip");
    s.export_to(&path, &["ship"], None).unwrap();
    let mut zip = zip::ZipArchive::new(fs::File::open(&path).unwrap()).unwrap();
    assert_eq!(zip.len(), 2);
    let document = std::io::read_to_string(zip.by_name("ship/SKILL.md").unwrap()).unwrap();
    assert!(document.ends_with("---\none\n"));
    assert_ne!(zip.by_name("ship/go.sh").unwrap().unix_mode().unwrap() & 0o100, 0);

    let before = snapshot(&s.at("out"));
    assert!(s.export_to(&path, &[], None).unwrap_err().to_string().contains("exists"));
    assert_eq!(snapshot(&s.at("out")), before);
}

#[test]
fn a_cancelled_export_writes_nothing() {
    let s = Scratch::new();
    for to in ["out/folder", "out/skills.zip"] {
        let options = ExportOptions { to: s.at(to), ..ExportOptions::default() };
        let stop =
            |done| if done == 3 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
        let outcome = s.export(&options, &mut |progress| stop(progress.done));
        assert!(matches!(outcome, Err(Error::Cancelled)));
    }
    assert!(snapshot(&s.at("out")).is_empty());
}

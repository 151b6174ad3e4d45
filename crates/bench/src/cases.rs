//! What is measured, and beside what.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::process::{Command, Stdio};

use anyhow::{Result, ensure};
use chrono::{SubsecRound, TimeDelta, Utc};
use serde_json::json;

use crate::measure::{Cost, Table, interleaved};
use crate::prose::Prose;
use crate::scratch::{Library, Scratch, sibling};
use crate::skills::{self, Skill};

/// The last release that supports Node.js 20.
const NPM_SKILLS: &str = "skills@1.5.18";
const LESSONS: u32 = 10_000;
const EVENTS_A_DAY: u32 = 200;

pub fn warm(scratch: &Scratch, rounds: u32, table: &Table) -> Result<()> {
    let library = scratch.filled("library")?;
    let [stat, list, prompt, empty, tool] = interleaved(
        rounds,
        [
            &|| library.stat_only(),
            &|| library.list(),
            &|| library.prompt_hook(),
            &|| Cost::of(&mut scratch.command(sibling("empty")?), ""),
            &|| library.tool_hook(),
        ],
    )?;
    library.check_hook()?;
    let target = if scratch.size >= 1000 { "≤ 3" } else { "" };
    table.row("`list --json`", list, "stat only", stat, target);
    table.row("Prompt hook", prompt, "stat only", stat, target);
    table.row("Tool hook", tool, "empty process", empty, "< 5");
    Ok(())
}

pub fn changed(scratch: &Scratch, rounds: u32, table: &Table) -> Result<()> {
    let library = scratch.filled("library")?;
    let step = || format!("Step {}.\n", scratch.next_turn());
    let edit = |id: &str| library.run(&["edit", id, "--body-file", "-"], &step()).map(drop);
    let invoke = |id: &str| library.run(&["invoke", id], "").map(drop);
    let edit_outside = |id: &str| {
        let path = library.skills().join(id).join("SKILL.md");
        let text = fs::read_to_string(&path)?;
        Ok(fs::write(path, text.replacen("\n---\n", &format!("\n---\n{}", step()), 1))?)
    };
    for (what, change) in [
        ("an edit", &edit as &dyn Fn(&str) -> Result<()>),
        ("a use", &invoke),
        ("an edit by another program", &edit_outside),
    ] {
        let change = || change(&scratch.next_skill().id);
        // Each change is caught up with before the warm runs.
        let catch_up = || {
            std::thread::sleep(std::time::Duration::from_millis(30));
            library.list()
        };
        let [warm_list, warm_hook, list, hook] = interleaved(
            rounds,
            [
                &|| catch_up().and_then(|_| library.list()),
                &|| library.prompt_hook(),
                &|| change().and_then(|()| library.list()),
                &|| catch_up().and_then(|_| change()).and_then(|()| library.prompt_hook()),
            ],
        )?;
        table.row(&format!("`list --json` after {what}"), list, "warm", warm_list, "≤ 2");
        table.row(&format!("Prompt hook after {what}"), hook, "warm", warm_hook, "≤ 2");
    }
    library.check_hook()
}

pub fn npx(scratch: &Scratch, rounds: u32, table: &Table) -> Result<()> {
    // Only the install has the person's environment, where npm finds its registry.
    let mut install = Command::new("npm");
    install
        .args(["install", "--ignore-scripts", "--engine-strict", NPM_SKILLS, "--prefix"])
        .arg(scratch.path(""));
    if !install.stdout(Stdio::null()).status().is_ok_and(|status| status.success()) {
        eprintln!("Skipped `npx skills`: npm could not install {NPM_SKILLS}");
        return Ok(());
    }
    let library = scratch.filled("library")?;
    fs::create_dir(scratch.path(".agents"))?;
    Cost::of(scratch.command("ln").arg("-s").arg(library.skills()).arg(".agents/skills"), "")?;
    let theirs = || {
        let mut npx = scratch.command("npx");
        npx.args(["--offline", "skills", "ls", "--json"]);
        npx.envs([("DISABLE_TELEMETRY", "1"), ("DO_NOT_TRACK", "1")]);
        npx.env("npm_config_update_notifier", "false");
        npx
    };
    ensure!(
        theirs().stdout(File::create(scratch.path("listed"))?).status()?.success(),
        "npx failed"
    );
    let listed = fs::read_to_string(scratch.path("listed"))?.matches("\"name\":").count();
    ensure!(listed >= scratch.size as usize, "`npx skills ls` found only {listed} skills");

    let [theirs, ours] =
        interleaved(rounds, [&|| Cost::of(&mut theirs(), ""), &|| library.list()])?;
    table.row("`npx skills ls --json`", theirs, "`list --json`", ours, "≥ 40");
    Ok(())
}

pub fn lessons(scratch: &Scratch, rounds: u32, table: &Table) -> Result<()> {
    let (new, old) = (scratch.filled("library")?, scratch.filled("year-old")?);
    write_activity(&old, scratch.size)?;
    write_lessons(&old)?;
    let [without, with] = interleaved(rounds, [&|| new.prompt_hook(), &|| old.prompt_hook()])?;
    old.check_hook()?;
    let context = old.answer(&["context", &Skill::numbered(0).request])?;
    ensure!(context.contains("“error: lesson 0 "), "The first lesson was not recalled");
    table.row("Prompt hook with 10,000 lessons and a year's log", with, "without", without, "≤ 2");
    Ok(())
}

/// In files of about the size at which the product starts a new one.
fn write_lessons(library: &Library) -> Result<()> {
    const PER_FILE: u32 = 200;
    let folder = library.workspace().join("lessons");
    fs::create_dir(&folder)?;
    let lesson = |number| {
        let mut prose = Prose::new(LESSONS + number);
        format!(
            "- Bash `{}` failed with “error: lesson {number} {}”. Try another way.\n  task: {}\n  \
             id: lesson-{number}\n  by: Claude Code\n  project: all\n  added: 2026-01-01T10:00:00Z\n\n",
            prose.words(3),
            prose.words(10),
            Skill::numbered(number).request,
        )
    };
    for file in 0..LESSONS / PER_FILE {
        let text: String = (file * PER_FILE..).take(PER_FILE as usize).map(lesson).collect();
        fs::write(folder.join(format!("{:04}.md", file + 1)), text)?;
    }
    Ok(())
}

fn write_activity(library: &Library, skills: u32) -> Result<()> {
    let log = File::options().append(true).open(library.workspace().join("activity.jsonl"))?;
    let mut log = BufWriter::new(log);
    let start = Utc::now().trunc_subsecs(0) - TimeDelta::days(365);
    for number in 0..365 * EVENTS_A_DAY {
        let event = json!({
            "at": start + TimeDelta::seconds((86_400 / EVENTS_A_DAY * number).into()),
            "by": "Claude Code",
            "action": if number % 4 == 0 { "used" } else { "injected" },
            "skill": Skill::numbered(number % skills).id,
        });
        writeln!(log, "{event}")?;
    }
    Ok(log.flush()?)
}

pub fn import(scratch: &Scratch, rounds: u32, table: &Table) -> Result<()> {
    skills::write(&scratch.path("download"), scratch.size, scratch.shape)?;
    let sync = || Cost::of(&mut scratch.command("sync"), "");
    let copy = || {
        sync()?;
        let target = format!("copy-{}", scratch.next_turn());
        Ok(Cost::of(scratch.command("cp").args(["-r", "download", &target]), "")?.then(sync()?))
    };
    let import = || {
        let library = scratch.library(&format!("import-{}", scratch.next_turn()));
        library.list()?;
        sync()?;
        let imported = library.run(&["--json", "import", "download"], "")?;
        let approved = library.run(&["--json", "approve", "--all", "--yes"], "")?;
        library.run(&["invoke", &scratch.next_skill().id], "")?;
        Ok(imported.then(approved))
    };
    let [copy, import] = interleaved(rounds, [&copy, &import])?;
    table.row("Import and approve all", import, "`cp -r` and `sync`", copy, "≤ 25");
    Ok(())
}

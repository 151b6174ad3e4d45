//! The prompt hook with a full record of messages, without a model and with one.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use crate::measure::{Cost, Table, interleaved};
use crate::prose::Prose;
use crate::scratch::{Library, Scratch, sibling};
use crate::skills::Skill;

const MESSAGES: u32 = 5000;
/// So many skills have examples, ten each.
const SKILLS_OPENED: u32 = 50;
/// The hook may take this many times as long over the model as a program that only embeds.
const ALLOWANCE: f64 = 1.3;

pub fn hook(scratch: &Scratch, rounds: u32, table: &Table) -> Result<()> {
    let library = lived_in(scratch)?;
    fs::remove_file(record(&library).join("learned"))?;
    let learning = past_hook(&library, json!({ "hook_event_name": "Stop" }))?;
    let [stat, prompt] = interleaved(rounds, [&|| library.stat_only(), &|| library.prompt_hook()])?;
    library.check_hook()?;
    let target = if scratch.size >= 1000 { "≤ 3" } else { "" };
    table.row("Prompt hook with 5,000 recorded messages", prompt, "stat only", stat, target);
    table.row("Learning from them, at a turn's end", learning, "stat only", stat, "");
    Ok(())
}

pub fn hook_with_model(
    scratch: &Scratch,
    model: Option<&Path>,
    rounds: u32,
    table: &Table,
) -> Result<()> {
    let Some(model) = model else {
        eprintln!("Skipped the hook with a model: name its folder with --model");
        return Ok(());
    };
    let (plain, with_model) = (lived_in(scratch)?, scratch.filled("with-model")?);
    Cost::of(
        scratch.command("cp").arg("-r").arg(record(&plain).join(".")).arg(record(&with_model)),
        "",
    )?;
    with_model.run(&["model", "install", "--from", &model.to_string_lossy()], "")?;
    let entries = fs::read_dir(with_model.home.join("model"))?.flatten();
    let files = entries.map(|entry| entry.path()).find(|path| path.is_dir()).context("No model")?;
    let embed_only = || {
        let mut program = scratch.command(sibling("embed-only")?);
        Cost::of(program.arg(&files), &scratch.next_skill().request)
    };
    let [without, embedding, with] =
        interleaved(rounds, [&|| plain.prompt_hook(), &embed_only, &|| with_model.prompt_hook()])?;
    with_model.check_hook()?;
    let allowed = without.then(embedding.times(ALLOWANCE));
    table.row("Embedding only", embedding, "prompt hook", without, "");
    let beside = format!("without, plus {ALLOWANCE} × embedding only");
    table.row(
        "Prompt hook with the messages and the model",
        with,
        &beside,
        allowed,
        "≤ 1, and < 100 MB",
    );
    Ok(())
}

/// A library that has recorded all the messages, and learned from them.
fn lived_in(scratch: &Scratch) -> Result<Library<'_>> {
    let library = scratch.filled("with-requests")?;
    let learned = record(&library).join("learned");
    if learned.exists() {
        return Ok(library);
    }
    for number in 0..MESSAGES {
        let prompt = Prose::new(MESSAGES + number).words(5 + number as usize % 60);
        past_hook(&library, json!({ "hook_event_name": "UserPromptSubmit", "prompt": prompt }))?;
        if number % 10 == 0 {
            let skill = Skill::numbered(number / 10 % SKILLS_OPENED.min(scratch.size));
            let opening = json!({
                "hook_event_name": "PostToolUse",
                "tool_name": "mcp__mori-skills__skill_view",
                "tool_input": { "name": skill.id },
            });
            past_hook(&library, opening)?;
        }
    }
    past_hook(&library, json!({ "hook_event_name": "Stop" }))?;
    ensure!(learned.exists(), "Nothing was learned");
    Ok(library)
}

fn past_hook(library: &Library, mut payload: Value) -> Result<Cost> {
    payload["session_id"] = "past".into();
    library.run(&["hook", "claude-code"], &payload.to_string())
}

fn record(library: &Library) -> PathBuf {
    library.workspace().join(".requests")
}

//! The prompt hook with a model, beside the hook without one and a program that only embeds.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use crate::measure::{Cost, Table, interleaved};
use crate::scratch::{Scratch, sibling};

/// The hook may take this many times as long over the model as that program does.
const ALLOWANCE: f64 = 1.3;

pub fn hook(scratch: &Scratch, model: Option<&Path>, rounds: u32, table: &Table) -> Result<()> {
    let Some(model) = model else {
        eprintln!("Skipped the hook with a model: name its folder with --model");
        return Ok(());
    };
    let (plain, with_model) = (scratch.filled("library")?, scratch.filled("with-model")?);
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
    table.row("Prompt hook with the model", with, &beside, allowed, "≤ 1, and < 100 MB");
    Ok(())
}

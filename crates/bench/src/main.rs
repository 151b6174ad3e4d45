//! Times the command line beside baselines, on generated libraries. Run it with `scripts/bench`.

mod cases;
mod measure;
mod prose;
mod requests;
mod scratch;
mod skills;
mod sync;

use std::path::PathBuf;

use anyhow::Result;
use clap::{Parser, ValueEnum};

use crate::measure::Table;
use crate::scratch::Scratch;
use crate::skills::Shape;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    /// `list --json` and the hooks, warm
    Warm,
    /// The same just after one skill was edited or used
    Changed,
    /// `list` beside `npx skills ls`, which needs npm and its registry
    Npx,
    /// The prompt hook with 10,000 lessons and a year of activity
    Lessons,
    /// The prompt hook with 5,000 recorded messages, beside the stat-only program
    Requests,
    /// The same with the model that `--model` names
    Model,
    /// Import and approve-all beside `cp -r` and `sync`
    Import,
    /// `sync` beside git's own fetch, commit and push
    Sync,
}

/// Times the command line beside baselines, and prints a Markdown table of medians.
#[derive(Parser)]
#[command(bin_name = "scripts/bench")]
struct Arguments {
    /// How many skills each library has
    #[arg(default_values_t = [100, 1000, 10_000], value_parser = clap::value_parser!(u32).range(1..))]
    sizes: Vec<u32>,
    /// How long the skills are [default: each in turn]
    #[arg(long)]
    shape: Vec<Shape>,
    /// What to measure [default: all]
    #[arg(long, value_delimiter = ',')]
    only: Vec<Part>,
    /// How often each program runs; the slow ones run a fifth as often
    #[arg(long, default_value_t = 25, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    /// The program to measure [default: mori-skills beside this one]
    #[arg(long)]
    program: Option<PathBuf>,
    /// A folder with the offered model, as `model install --from` takes it
    #[arg(long, value_name = "DIR")]
    model: Option<PathBuf>,
    /// Leave the libraries on disk, for a profiler
    #[arg(long)]
    keep: bool,
}

/// Beyond this, a round of `npx skills` or of an import takes many seconds.
const MOST_FOR_SLOW_PARTS: u32 = 1000;

fn main() -> Result<()> {
    let Arguments { sizes, shape, only, rounds, program, model, keep } = Arguments::parse();
    let model = model.map(std::path::absolute).transpose()?;
    let program = match program {
        Some(program) => std::path::absolute(program)?,
        None => scratch::sibling("mori-skills")?,
    };
    let shapes = if shape.is_empty() { Shape::value_variants() } else { &shape };
    let mut table = Table::start();
    for (&shape, &size) in shapes.iter().flat_map(|shape| sizes.iter().map(move |n| (shape, n))) {
        let scratch = Scratch::new(&program, size, shape, keep)?;
        table.library = format!("{size}, {shape}");
        for part in Part::value_variants() {
            let is_default =
                size <= MOST_FOR_SLOW_PARTS || !matches!(part, Part::Npx | Part::Import);
            if !(only.contains(part) || only.is_empty() && is_default) {
                continue;
            }
            match part {
                Part::Warm => cases::warm(&scratch, rounds, &table),
                Part::Changed => cases::changed(&scratch, rounds, &table),
                Part::Npx => cases::npx(&scratch, rounds.div_ceil(5), &table),
                Part::Lessons => cases::lessons(&scratch, rounds, &table),
                Part::Requests => requests::hook(&scratch, rounds, &table),
                Part::Import => cases::import(&scratch, rounds.div_ceil(5), &table),
                Part::Model => {
                    requests::hook_with_model(&scratch, model.as_deref(), rounds, &table)
                }
                Part::Sync => sync::sync(&scratch, rounds, &table),
            }?;
        }
    }
    Ok(())
}

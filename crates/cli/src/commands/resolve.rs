//! Lists and settles the places where a proposal overlaps with the live skill.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use mori_skills_core::Workspace;
use mori_skills_core::merge::{Choice, Choices, Overlap};
use serde_json::json;

use crate::input::read_text;
use crate::setting::Setting;

#[derive(clap::Args)]
pub struct Resolve {
    id: String,
    /// For one overlap, keep mine (the current skill), theirs (the proposal) or both
    #[arg(long, value_name = "KEY=SIDE", value_parser = keyed_side)]
    take: Vec<(String, Choice)>,
    /// The text for one overlap, from a file; - is standard input
    #[arg(long, value_name = "KEY=FILE", value_parser = keyed_file)]
    text: Vec<(String, PathBuf)>,
    /// The side to keep for every other overlap
    #[arg(long, value_name = "SIDE", value_parser = side)]
    all: Option<Choice>,
}

fn side(name: &str) -> Result<Choice> {
    Ok(match name {
        "mine" => Choice::Mine,
        "theirs" => Choice::Theirs,
        "both" => Choice::Both,
        _ => bail!("a side is mine, theirs or both"),
    })
}

fn keyed(argument: &str) -> Result<(String, &str)> {
    let (key, value) = argument.split_once('=').context("start with the overlap's key and =")?;
    Ok((key.to_owned(), value))
}

fn keyed_side(argument: &str) -> Result<(String, Choice)> {
    keyed(argument).and_then(|(key, name)| Ok((key, side(name)?)))
}

fn keyed_file(argument: &str) -> Result<(String, PathBuf)> {
    keyed(argument).map(|(key, path)| (key, path.into()))
}

impl Resolve {
    pub fn run(self, workspace: &Workspace, setting: &Setting) -> Result<()> {
        let Self { id, take, text, all } = self;
        let overlaps = workspace.overlaps(&id)?;
        if take.is_empty() && text.is_empty() && all.is_none() {
            return setting.answer(&json!({ "overlaps": overlaps }), || listing(&id, &overlaps));
        }
        let mut choices: Choices =
            overlaps.into_iter().filter_map(|overlap| Some((overlap.key, all.clone()?))).collect();
        choices.extend(take);
        for (key, path) in text {
            choices.insert(key, Choice::Text(read_text(&path)?));
        }
        let outcome = workspace.resolve_overlaps(&id, &choices)?;
        setting.answer(&outcome, || {
            format!(
                "Resolved {0}. It still awaits approval: mori-skills approve {0}",
                outcome.skill
            )
        })
    }
}

fn listing(id: &str, overlaps: &[Overlap]) -> String {
    let Some(first) = overlaps.first() else { return format!("Nothing in {id} overlaps") };
    let described: Vec<String> = overlaps.iter().map(described).collect();
    format!(
        "{}\nAll other changes are merged. Choose for each overlap, or for all:\n  \
         mori-skills resolve {id} --take {}=mine\n  mori-skills resolve {id} --all theirs",
        described.join("\n"),
        first.key
    )
}

fn described(overlap: &Overlap) -> String {
    let place = match (&overlap.field, overlap.line) {
        (Some(field), _) => format!("the field {field}"),
        (_, Some(line)) if overlap.file == "SKILL.md" => format!("the procedure, line {line}"),
        (_, Some(line)) => format!("{}, line {line}", overlap.file),
        _ => overlap.file.clone(),
    };
    let sides = [
        ("before", &overlap.base),
        ("mine, the current skill", &overlap.mine),
        ("theirs, the proposal", &overlap.theirs),
    ];
    let sides = sides.map(|(name, text)| match text.as_deref() {
        None | Some("") => format!("  {name}: nothing\n"),
        Some(text) => {
            text.lines().fold(format!("  {name}:\n"), |all, line| all + "    | " + line + "\n")
        }
    });
    format!("{}  {place}\n{}", overlap.key, sides.concat())
}

//! Measures ranking on labelled requests: `cargo run --release --example evaluate_ranking [SET…]`.
//!
//! The built-in skills are always measured. Tune on `everyday-tuning.jsonl` and leave
//! `everyday-held-out.jsonl` unread, or its figures mean nothing.
//!
//! Each SET is a folder. Its `skills.jsonl` has a `Skill` on each line, and its other `.jsonl` files
//! a `Request`: with `relevant` ids, with `forbidden` ids for a near miss, or with neither for a
//! message that should bring nothing.
//!
//! If `MORI_TEST_MODEL` names a model's folder, every library has that model.

use std::error::Error;
use std::fs;
use std::ops::ControlFlow;
use std::path::Path;

use mori_skills_core::{Library, Ranker, Ranking, SkillId};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::json;
use tempfile::TempDir;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const PASTED_LOG: &str = include_str!("../tests/fixtures/ranking/pasted-log.txt");
const PASTED_PROSE: &str = include_str!("../tests/fixtures/ranking/pasted-prose.txt");

#[derive(Deserialize)]
struct Skill {
    id: SkillId,
    name: String,
    description: String,
    body: String,
}

#[derive(Clone, Deserialize)]
struct Request {
    query: String,
    #[serde(default)]
    relevant: Vec<SkillId>,
    #[serde(default)]
    forbidden: Vec<SkillId>,
}

#[derive(Default)]
struct Share {
    hits: u32,
    total: u32,
}

impl Share {
    fn count(&mut self, hit: bool) {
        self.hits += u32::from(hit);
        self.total += 1;
    }

    fn percent(&self) -> String {
        match self.total {
            0 => String::new(),
            total => format!("{:.1}", 100.0 * f64::from(self.hits) / f64::from(total)),
        }
    }
}

#[derive(Default)]
struct Row {
    first: Share,
    top_two: Share,
    injected: Share,
    off_topic: Share,
    near_miss: Share,
}

impl Row {
    fn measure(mut self, ranker: &mut Ranker, requests: &[Request]) -> Self {
        for Request { query, relevant, forbidden } in requests {
            let Ranking { ranked, selected, .. } = ranker.rank(query);
            let among_best =
                |count| ranked.iter().take(count).any(|skill| relevant.contains(&skill.id));
            if !relevant.is_empty() {
                self.first.count(among_best(1));
                self.top_two.count(among_best(2));
                self.injected.count(selected.iter().any(|id| relevant.contains(id)));
            } else if forbidden.is_empty() {
                self.off_topic.count(!selected.is_empty());
            } else {
                self.near_miss.count(selected.iter().any(|id| forbidden.contains(id)));
            }
        }
        self
    }

    fn print(&self, label: &str) {
        let shares = [&self.first, &self.top_two, &self.injected, &self.off_topic, &self.near_miss];
        println!("| {label} | {} |", shares.map(Share::percent).join(" | "));
    }
}

fn main() -> Result<()> {
    println!(
        "| % | Right skill first | In the top two | Injected | Off-topic injection | Near-miss injected |"
    );
    println!("|---|---|---|---|---|---|");
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/ranking");
    let (_home, mut builtins) = library(None)?;
    for set in ["everyday-tuning", "everyday-held-out"] {
        let requests = read_lines(&fixtures.join(format!("{set}.jsonl")))?;
        Row::default().measure(&mut builtins, &requests).print(&format!("built-ins, {set}"));
    }
    std::env::args_os().skip(1).try_for_each(|set| evaluate(Path::new(&set)))
}

fn evaluate(set: &Path) -> Result<()> {
    let name = set.file_name().unwrap_or_default().display();
    let skills: Vec<Skill> = read_lines(&set.join("skills.jsonl"))?;
    let mut requests: Vec<Request> = Vec::new();
    for file in fs::read_dir(set)? {
        let path = file?.path();
        if path.extension().is_some_and(|ending| ending == "jsonl")
            && !path.ends_with("skills.jsonl")
        {
            requests.extend(read_lines(&path)?);
        }
    }

    let (_home, mut ranker) = library(Some(&skills.iter().collect::<Vec<_>>()))?;
    Row::default().measure(&mut ranker, &requests).print(&name.to_string());
    for (label, paste) in [("log", PASTED_LOG), ("prose", PASTED_PROSE)] {
        let lengthen = |request: &Request| Request {
            query: format!("{}\n\n{paste}", request.query),
            ..request.clone()
        };
        let long: Vec<Request> = requests.iter().map(lengthen).collect();
        Row::default().measure(&mut ranker, &long).print(&format!("{name}, with pasted {label}"));
    }

    // A request for a skill that the small library lacks is counted as a near miss.
    for size in [8, 1] {
        let count = skills.len().div_ceil(size);
        let mut row = Row::default();
        for number in 0..count {
            let few: Vec<&Skill> = skills.iter().skip(number).step_by(count).collect();
            let ids: Vec<SkillId> = few.iter().map(|skill| skill.id.clone()).collect();
            let relabel = |(at, request): (usize, &Request)| {
                if request.relevant.iter().any(|id| ids.contains(id)) {
                    return Some(request.clone());
                }
                let forbidden = if request.relevant.is_empty() { Vec::new() } else { ids.clone() };
                let is_sampled = at % count == number && request.forbidden.is_empty();
                is_sampled.then(|| Request {
                    query: request.query.clone(),
                    relevant: Vec::new(),
                    forbidden,
                })
            };
            let (_home, mut ranker) = library(Some(&few))?;
            row = row.measure(
                &mut ranker,
                &requests.iter().enumerate().filter_map(relabel).collect::<Vec<_>>(),
            );
        }
        row.print(&format!("{name}, in libraries of {size}"));
    }
    Ok(())
}

fn read_lines<T: DeserializeOwned>(path: &Path) -> Result<Vec<T>> {
    let named = |error: &dyn Error| format!("{}: {error}", path.display());
    let text = fs::read_to_string(path).map_err(|error| named(&error))?;
    let lines = serde_json::Deserializer::from_str(&text).into_iter();
    Ok(lines.collect::<serde_json::Result<_>>().map_err(|error| named(&error))?)
}

/// A scratch library of these skills alone, or of the built-in ones.
fn library(skills: Option<&[&Skill]>) -> Result<(TempDir, Ranker)> {
    let home = TempDir::new()?;
    let library = Library::open(home.path())?;
    let place = library.settings().place();
    // Only looking at a workspace does not add the built-ins.
    let workspace =
        if skills.is_some() { library.peek(&place) } else { library.workspace(&place) }?;
    for Skill { id, name, description, body } in skills.unwrap_or_default() {
        let folder = workspace.root().join("skills").join(id.as_str());
        let (name, description) = (json!(name), json!(description));
        fs::create_dir_all(&folder)?;
        fs::write(
            folder.join("SKILL.md"),
            format!("---\nname: {name}\ndescription: {description}\n---\n{body}"),
        )?;
    }
    if let Some(model) = std::env::var_os("MORI_TEST_MODEL") {
        library.install_model_from(model.as_ref(), &mut |_| ControlFlow::Continue(()))?;
    }
    Ok((home, workspace.ranker()?))
}

//! Which skills a message brings, and the text that an agent would get with it.

mod requests;
mod teaching;

use std::io::{self, Read};

use anyhow::{Context, Result, ensure};
use mori_skills_core::{ContextOptions, MatchPlace, RankedSkill, Ranking, Verdict, Workspace};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::output::{print_json, table};
use crate::setting::Setting;

const WORDS_SHOWN: usize = 5;
const EXCERPT_CHARS: usize = 100;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Show which skills match a message, and why
    #[command(
        after_help = "Nothing is recorded.\n\nExamples:\n  mori-skills rank \"my tests crash with a null pointer\"\n  \
        mori-skills rank --batch < messages.jsonl"
    )]
    Rank {
        /// The message; `-` is standard input
        #[arg(required_unless_present = "batch")]
        message: Option<String>,
        /// Read lines of {"query": "…"} from standard input, and answer each with a line of JSON
        #[arg(long, conflicts_with = "message")]
        batch: bool,
    },
    /// Print what an agent would get with a message
    #[command(
        after_help = "Nothing is recorded.\n\nExample:\n  mori-skills context \"make me a landing page\""
    )]
    Context {
        /// The message; `-` is standard input
        message: String,
        /// The most bytes to fill [default: the library's setting]
        #[arg(long, value_name = "BYTES")]
        budget: Option<usize>,
    },
    #[command(flatten)]
    Teaching(teaching::Command),
    #[command(flatten)]
    Requests(requests::Command),
}

#[derive(Deserialize)]
struct Request {
    query: String,
}

impl Command {
    pub fn run(self, setting: &Setting) -> Result<()> {
        match self {
            Self::Teaching(command) => command.run(setting),
            Self::Requests(command) => command.run(setting),
            Self::Rank { message: None, .. } => rank_batch(&setting.open()?),
            Self::Rank { message: Some(message), .. } => {
                let ranking = setting.open()?.rank(&given(message)?)?;
                setting.answer(&fields(&ranking), || words(&ranking))
            }
            Self::Context { message, budget } => {
                let options = ContextOptions { budget, ..ContextOptions::default() };
                let context = setting.open()?.context(&given(message)?, options)?;
                setting.answer(&context, || context.text.clone())
            }
        }
    }
}

/// Every line is checked before any is answered, so that answers never fall out of step.
fn rank_batch(workspace: &Workspace) -> Result<()> {
    let input = standard_input()?;
    let lines = (1..).zip(input.lines()).filter(|(_, line)| !line.trim().is_empty());
    let parse = |(number, line)| {
        serde_json::from_str(line)
            .with_context(|| format!("Line {number} is not an object with a \"query\" text"))
    };
    let requests: Vec<Request> = lines.map(parse).collect::<Result<_>>()?;
    let mut ranker = workspace.ranker()?;
    requests.iter().try_for_each(|request| {
        let mut answer = fields(&ranker.rank(&request.query));
        answer["success"] = true.into();
        print_json(&answer)
    })
}

fn given(message: String) -> Result<String> {
    if message == "-" { standard_input() } else { Ok(message) }
}

fn standard_input() -> Result<String> {
    let mut bytes = Vec::new();
    io::stdin().read_to_end(&mut bytes).context("Standard input")?;
    let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
    ensure!(!malformed, "Standard input is not UTF-8 text. Save it as UTF-8 and try again");
    Ok(text.into_owned())
}

fn fields(ranking: &Ranking) -> Value {
    // A manual skill that was not named takes no part.
    let ranked: Vec<_> =
        ranking.ranked.iter().filter(|skill| skill.verdict != Verdict::ManualOnly).collect();
    json!({
        "ranked": ranked,
        "selected": ranking.selected,
        "suggested": ranking.suggested(),
        "threshold": ranking.threshold,
    })
}

/// The start of a message, on one line.
fn excerpt(message: &str) -> String {
    let line = message.split_whitespace().collect::<Vec<_>>().join(" ");
    match line.char_indices().nth(EXCERPT_CHARS) {
        Some((end, _)) => format!("{}…", &line[..end]),
        None => line,
    }
}

fn words(ranking: &Ranking) -> String {
    if ranking.ranked.is_empty() {
        return "No skill matches this message".to_owned();
    }
    let suggested = ranking.suggested();
    let row = |skill: &RankedSkill| {
        let counted = skill.matches.iter().filter(|found| found.place != MatchPlace::Exclusion);
        let words: Vec<&str> = counted.take(WORDS_SHOWN).map(|found| found.word.as_str()).collect();
        let outcome = match skill.verdict {
            Verdict::Named | Verdict::Relevant => "Selected".to_owned(),
            Verdict::Plausible => "Suggested".to_owned(),
            verdict if ranking.selected.contains(&skill.id) => {
                format!("Selected. {}", verdict.reason())
            }
            verdict if suggested.contains(&skill.id) => format!("Suggested. {}", verdict.reason()),
            verdict => verdict.reason().to_owned(),
        };
        [skill.id.to_string(), format!("{:.2}", skill.score), outcome, words.join(", ")]
    };
    let rows = table(["id", "score", "outcome", "words"], ranking.ranked.iter().map(row));
    format!("{rows}\n\nA skill needs a score of {:.2} to be selected", ranking.threshold)
}

//! Telling Mori which messages should bring a skill.

use anyhow::{Context, Result};
use clap::builder::BoolishValueParser;
use mori_skills_core::Workspace;
use mori_skills_core::requests::{Example, Ground, Teaching};
use serde_json::json;

use super::{excerpt, given};
use crate::output::{local_time, table};
use crate::setting::Setting;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Say that a skill should, or should not, come with a message
    #[command(
        group = clap::ArgGroup::new("word").required(true),
        after_help = "It then holds for similar messages too.\n\nExamples:\n  mori-skills teach debugging-protocol --yes \"the upload hangs at 99%\"\n  \
        mori-skills teach ship-docs --no \"ship the parcel\"\n  mori-skills teach --undo"
    )]
    Teach {
        /// The skill
        #[arg(required_unless_present = "undo", conflicts_with = "undo")]
        id: Option<String>,
        /// A message that should bring it; `-` is standard input
        #[arg(long, group = "word", value_name = "MESSAGE", allow_hyphen_values = true)]
        yes: Option<String>,
        /// A message that should not
        #[arg(long, group = "word", value_name = "MESSAGE", allow_hyphen_values = true)]
        no: Option<String>,
        /// Take back the latest change to any skill's examples
        #[arg(long, group = "word")]
        undo: bool,
    },
    /// List, reword or remove the messages that a skill was taught
    #[command(after_help = "Examples:\n  mori-skills examples ship-docs\n  \
        mori-skills examples ship-docs --edit 3fa94c01d2 \"publish the manual\"")]
    Examples {
        /// The skill
        id: String,
        /// Reword an example
        #[arg(long, num_args = 2, value_names = ["EXAMPLE", "MESSAGE"], action = clap::ArgAction::Set)]
        edit: Option<Vec<String>>,
        /// Remove an example
        #[arg(long, value_name = "EXAMPLE", conflicts_with = "edit")]
        remove: Option<String>,
    },
    /// Set a skill's keywords, or have it come only when named
    #[command(
        after_help = "Examples:\n  mori-skills triggers ship-docs --keywords \"mkdocs, GitHub Pages\"\n  \
        mori-skills triggers drop-staging --named-only on"
    )]
    Triggers {
        /// The skill
        id: String,
        /// Its keywords, with commas between them; "" removes them
        #[arg(long, value_name = "WORDS")]
        keywords: Option<String>,
        /// Whether it comes only when a message names it
        #[arg(long, value_name = "on|off", value_parser = BoolishValueParser::new(), hide_possible_values = true)]
        named_only: Option<bool>,
    },
}

impl Command {
    pub fn run(self, setting: &Setting) -> Result<()> {
        let workspace = setting.open()?;
        let teaching = match self {
            Self::Teach { id: None, .. } => workspace.undo_teaching(None)?,
            Self::Teach { id: Some(id), yes, no, .. } => {
                let wanted = yes.is_some();
                workspace.teach(&id, &given(yes.or(no).unwrap_or_default())?, wanted)?
            }
            Self::Examples { id, edit, remove } => {
                let examples = workspace.examples(&id)?;
                let own = |wanted: &str| {
                    let found = examples.iter().find(|example| example.id == wanted);
                    found.with_context(|| format!("'{id}' has no example with the id '{wanted}'"))
                };
                match (edit.as_deref(), remove) {
                    (Some([example, message]), _) => {
                        workspace.edit_example(&own(example)?.id, &given(message.clone())?)?
                    }
                    (_, Some(example)) => workspace.remove_example(&own(&example)?.id)?,
                    _ => {
                        let fields = json!({ "examples": examples });
                        return setting.answer(&fields, || listing(&id, &examples));
                    }
                }
            }
            Self::Triggers { id, keywords, named_only } => {
                return triggers(setting, &workspace, &id, keywords, named_only);
            }
        };
        setting.answer(&teaching, || changes(&teaching))
    }
}

fn triggers(
    setting: &Setting,
    workspace: &Workspace,
    id: &str,
    keywords: Option<String>,
    named_only: Option<bool>,
) -> Result<()> {
    let first = keywords.map(|keywords| workspace.set_keywords(id, &[keywords])).transpose()?;
    let last = named_only.map(|on| workspace.set_named_only(id, on)).transpose()?.or(first);
    let pending = last.as_ref().is_some_and(|outcome| outcome.pending);
    let now = workspace.triggers(id)?;
    let fields = json!({
        "skill": workspace.show(id, None)?.skill.id,
        "keywords": now.keywords,
        "named_only": now.named_only,
        "pending": pending,
    });
    setting.answer(&fields, || {
        if pending {
            return format!("The change to {id} awaits the person's approval");
        }
        let keywords =
            if now.keywords.is_empty() { "none".to_owned() } else { now.keywords.join(", ") };
        let when = if now.named_only { "only when a message names it" } else { "whenever it fits" };
        format!("{id} comes {when}\nKeywords: {keywords}")
    })
}

pub(super) fn ground(example: &Example) -> &'static str {
    match example.ground {
        Ground::Yes => "Should bring",
        Ground::No => "Should not bring",
        Ground::Named => "Named",
        _ => "Opened",
    }
}

fn listing(id: &str, examples: &[Example]) -> String {
    if examples.is_empty() {
        return format!(
            "{id} has no examples yet. To add one, run: mori-skills teach {id} --yes MESSAGE"
        );
    }
    let row = |it: &Example| {
        [it.id.clone(), local_time(Some(it.at)), ground(it).to_owned(), excerpt(&it.text)]
    };
    table(["id", "when", "example", "message"], examples.iter().map(row))
}

fn changes(Teaching { skill, added, removed, .. }: &Teaching) -> String {
    let removed = removed.iter().map(|it| format!("Removed from {skill}: {}", excerpt(&it.text)));
    let added = added.iter().map(|it| format!("{} '{skill}': “{}”", ground(it), excerpt(&it.text)));
    let hint = "To take this back, run: mori-skills teach --undo".to_owned();
    removed.chain(added).chain([hint]).collect::<Vec<_>>().join("\n")
}

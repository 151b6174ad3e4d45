//! The messages on record, and trying a skill on them.

use anyhow::Result;
use chrono::Local;
use mori_skills_core::requests::{Forget, Reach, RequestEntry, RequestPage, RequestQuery, Trial};
use mori_skills_core::{Change, Delivery, SkillId};
use serde_json::json;

use super::{excerpt, fields, given, words};
use crate::output::{local_time, table};
use crate::setting::Setting;

#[derive(clap::Subcommand)]
pub enum Command {
    /// List your recent messages, and the skills that came with each
    #[command(
        name = "messages",
        alias = "requests",
        args_conflicts_with_subcommands = true,
        after_help = "Examples:\n  mori-skills messages --skill ship-docs\n  mori-skills messages forget --all"
    )]
    Requests {
        #[command(subcommand)]
        action: Option<Action>,
        /// Only those that have to do with this skill
        #[arg(long, value_name = "ID")]
        skill: Option<SkillId>,
        /// Only those with these words
        #[arg(long, value_name = "WORDS")]
        search: Option<String>,
        /// The most to list
        #[arg(long, default_value_t = 20)]
        limit: usize,
    },
    /// Try a new skill or description on your past messages
    #[command(after_help = "Nothing is saved.\n\nExamples:\n  mori-skills try ship-docs\n  \
        mori-skills try ship-docs \"publish the manual\"\n  \
        mori-skills try ship-docs --description \"Use when publishing the manual.\"")]
    Try {
        /// A skill, which may still await approval
        id: String,
        /// One message to rank, in place of the past ones; `-` is standard input
        #[arg(conflicts_with = "description")]
        message: Option<String>,
        /// The description to try
        #[arg(long, value_name = "TEXT")]
        description: Option<String>,
    },
}

#[derive(clap::Subcommand)]
pub enum Action {
    /// Record messages in this workspace, which is the default
    #[command(after_help = "Example:\n  mori-skills messages on")]
    On,
    /// Stop recording messages in this workspace; those on record stay
    #[command(after_help = "Example:\n  mori-skills messages off")]
    Off,
    /// Erase messages for good, with what was learned from them
    #[command(after_help = "Example:\n  mori-skills messages forget --all --keep-taught")]
    Forget {
        /// The message's id, as `messages` lists it
        #[arg(required_unless_present = "all", conflicts_with = "all")]
        id: Option<String>,
        /// Every message and every example
        #[arg(long)]
        all: bool,
        /// With --all, keep the examples that you taught
        #[arg(long, conflicts_with = "id")]
        keep_taught: bool,
    },
    /// Show how often a skill came up on each of the last 30 days
    #[command(after_help = "Example:\n  mori-skills messages days ship-docs")]
    Days {
        /// The skill
        id: String,
    },
}

impl Command {
    pub fn run(self, setting: &Setting) -> Result<()> {
        let workspace = setting.open()?;
        match self {
            Self::Requests { action: Some(action), .. } => action.run(setting, &workspace),
            Self::Requests { action: None, skill, search, limit } => {
                let mut query = RequestQuery::default();
                (query.skill, query.search, query.limit) = (skill, search, Some(limit));
                let page = workspace.requests(&query)?;
                setting.answer(&page, || listing(&page))
            }
            Self::Try { id, message: Some(message), .. } => {
                let ranking = workspace.rank_with_pending(&id, &given(message)?)?;
                setting.answer(&fields(&ranking), || words(&ranking))
            }
            Self::Try { id, message: None, description } => {
                let change = Change { description, ..Change::default() };
                let trial = workspace.try_pending(&id, Some(&change))?;
                setting.answer(&trial, || report(&trial))
            }
        }
    }
}

impl Action {
    fn run(self, setting: &Setting, workspace: &mori_skills_core::Workspace) -> Result<()> {
        let switch = |on: bool, words: &str| {
            workspace.record_requests(on)?;
            setting.answer(&json!({ "recording": on }), || words.to_owned())
        };
        match self {
            Self::On => switch(true, "Messages are recorded in this workspace"),
            Self::Off => switch(
                false,
                "Messages are no longer recorded in this workspace. \
                 To erase those on record, run: mori-skills messages forget --all",
            ),
            Self::Forget { id, keep_taught, .. } => {
                let (which, words) = match id {
                    Some(id) => (Forget::Request(id), "Erased the message"),
                    None if keep_taught => (Forget::Recorded, "Erased all but the taught examples"),
                    None => (Forget::Everything, "Erased every message and example"),
                };
                workspace.forget_requests(&which)?;
                setting.answer(&json!({}), || words.to_owned())
            }
            Self::Days { id } => {
                let id = workspace.show(&id, None)?.skill.id;
                let days = workspace.skill_days(&id, &Local)?;
                setting.answer(&json!({ "skill": id, "days": days }), || {
                    let rows = days.iter().filter_map(|day| {
                        let counts = [day.given, day.suggested, day.opened, day.wrong];
                        let [given, suggested, opened, wrong] = counts.map(|it| it.to_string());
                        (counts != [0; 4])
                            .then(|| [day.date.to_string(), given, suggested, opened, wrong])
                    });
                    match rows.collect::<Vec<_>>() {
                        rows if rows.is_empty() => {
                            format!("{id} has not come up in the last 30 days")
                        }
                        rows => table(["day", "given", "suggested", "opened", "wrong"], rows),
                    }
                })
            }
        }
    }
}

fn listing(page: &RequestPage) -> String {
    let state = if page.recording {
        format!(
            "The last {} are kept for {} days, on this machine only",
            page.most_kept, page.days_kept
        )
    } else {
        "Recording is off. To switch it on, run: mori-skills messages on".to_owned()
    };
    let mut blocks: Vec<String> = page.requests.iter().map(entry).collect();
    blocks.push(match blocks.len() {
        0 => format!("There is no message to show. Messages come from connected agents.\n{state}"),
        shown => format!("Showing {shown} of {} messages. {state}", page.total),
    });
    blocks.join("\n\n")
}

fn entry(RequestEntry { request, reasons, examples, .. }: &RequestEntry) -> String {
    let mut lines = vec![
        format!("{}  {}  {}", request.id, local_time(Some(request.at)), request.agent),
        format!("  {}", excerpt(&request.text)),
    ];
    for (brought, reason) in request.brought.iter().zip(reasons) {
        let how = match brought.delivery {
            Delivery::Whole => "Sent",
            Delivery::Pointer => "Sent the path of",
            Delivery::Suggested => "Suggested",
            Delivery::AlreadySent => "Already sent",
            _ => "No room for",
        };
        let words = match brought.words.join(", ") {
            words if words.is_empty() => words,
            words => format!(" ({words})"),
        };
        lines.push(format!("  {how} {}: {reason}{words}", brought.skill));
    }
    lines.extend(request.opened.iter().map(|skill| format!("  The agent opened {skill}")));
    let taught = examples.iter().filter(|example| example.ground.is_taught());
    lines.extend(taught.map(|it| format!("  {}: {}", super::teaching::ground(it), it.skill)));
    lines.join("\n")
}

fn report(trial: &Trial) -> String {
    let Trial { skill, tried, given, shifts, broken, .. } = trial;
    let mut blocks = vec![match (tried, shifts.len()) {
        (0, _) => {
            format!("No message is on record yet. To try one, run: mori-skills try {skill} MESSAGE")
        }
        (_, changed) => format!(
            "{skill} would be given for {given} of the last {tried} different messages. \
             The outcome would change for {changed}"
        ),
    }];
    let reach = |reach: Reach| match reach {
        Reach::Given => "given".to_owned(),
        Reach::Suggested => "suggested".to_owned(),
        _ => "-".to_owned(),
    };
    let ids = |ids: &[SkillId]| ids.iter().map(SkillId::as_str).collect::<Vec<_>>().join(", ");
    if !shifts.is_empty() {
        let rows = shifts.iter().map(|it| {
            [
                reach(it.before),
                reach(it.after),
                ids(&it.taken_from),
                ids(&it.left_to),
                excerpt(&it.text),
            ]
        });
        blocks.push(table(["now", "then", "instead of", "replaced by", "message"], rows));
    }
    if !broken.is_empty() {
        let rows = broken.iter().map(|example| {
            [
                example.skill.to_string(),
                super::teaching::ground(example).to_owned(),
                excerpt(&example.text),
            ]
        });
        blocks.push(
            "With this change, the descriptions alone would get these taught examples wrong:"
                .to_owned(),
        );
        blocks.push(table(["skill", "example", "message"], rows));
    }
    blocks.join("\n\n")
}

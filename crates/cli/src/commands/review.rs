//! The approval queue.

use anyhow::Result;
use mori_skills_core::{
    Outcome, PendingItem, ProposedAction, Review, Shown, SkillId, Standing, Workspace,
};
use serde_json::json;

use super::archive::shelf_table;
use crate::input::{confirm, require_terminal};
use crate::output::{escaped, problem_list, table};
use crate::setting::Setting;

#[derive(clap::Subcommand)]
pub enum Command {
    /// List the drafts, proposed changes and imports that await approval
    Pending,
    /// Show one pending item in full
    Review { id: String },
    /// Show pending items and approve them
    #[command(
        after_help = "Examples:\n  mori-skills approve ship-the-docs\n  mori-skills approve --all --yes"
    )]
    Approve {
        #[arg(value_name = "ID", required_unless_present = "all", conflicts_with = "all")]
        ids: Vec<String>,
        /// Everything that is pending
        #[arg(long)]
        all: bool,
        /// Do not show or ask
        #[arg(long, short)]
        yes: bool,
        /// Refuse unless the item is still at this revision, as `pending` gave it
        #[arg(long, value_name = "REVISION", conflicts_with = "all")]
        expect: Option<String>,
    },
    /// Turn pending items down. `reopen` brings them back
    #[command(
        after_help = "Example:\n  mori-skills reject ship-the-docs --reason \"We deploy from CI only\""
    )]
    Reject {
        #[arg(required = true, value_name = "ID")]
        ids: Vec<String>,
        /// Why; an agent that proposes it again is told
        #[arg(long)]
        reason: Option<String>,
    },
    /// List what was rejected
    Rejected,
    /// Put rejected items back in the queue
    Reopen {
        #[arg(required = true, value_name = "NAME")]
        names: Vec<String>,
    },
}

impl Command {
    pub fn run(self, setting: &Setting) -> Result<()> {
        let workspace = setting.open()?;
        let id_of = |outcome: &Outcome| outcome.skill.to_string();
        match self {
            Self::Pending => {
                let queue = workspace.pending()?;
                setting.answer(&queue, || {
                    let heading = ["id", "action", "from", "use when"];
                    let list = if queue.pending.is_empty() {
                        "Nothing awaits approval".to_owned()
                    } else {
                        table(heading, queue.pending.iter().map(row))
                    };
                    list + &problem_list("Problems", &queue.problems)
                })
            }
            Self::Review { id } => {
                let review = workspace.review(&id)?;
                setting.answer(&review, || page(&review))
            }
            Self::Approve { ids, all, yes, expect } => {
                // An agent is told that it cannot approve, rather than how to skip the question.
                workspace.approve(&[])?;
                let mut items = listed(&workspace, ids, all)?;
                if !yes {
                    items = ask_about(&workspace, items)?;
                }
                if let Some(revision) = expect {
                    items.iter_mut().for_each(|item| item.revision = revision.clone().into());
                }
                setting.answer_bulk(&workspace.approve(&items)?, id_of, |outcome| {
                    format!("Approved {} {}", outcome.skill, outcome.version)
                })
            }
            Self::Reject { ids, reason } => {
                setting.answer_bulk(&workspace.reject(&ids, reason.as_deref())?, id_of, |outcome| {
                    format!("Rejected {}", outcome.skill)
                })
            }
            Self::Rejected => {
                let entries = workspace.rejected()?;
                setting.answer(&json!({ "rejected": entries }), || {
                    shelf_table(&entries, "Nothing was rejected")
                })
            }
            Self::Reopen { names } => {
                setting.answer_bulk(&workspace.reopen(&names)?, SkillId::to_string, |id| {
                    format!("{id} awaits approval again")
                })
            }
        }
    }
}

/// The named items as the queue has them now. Core words the refusal for one that is not in it.
fn listed(workspace: &Workspace, ids: Vec<String>, all: bool) -> Result<Vec<Shown>> {
    let queue = workspace.pending()?.pending;
    if all {
        return Ok(queue
            .into_iter()
            .map(|item| Shown { id: item.id.to_string(), revision: item.revision })
            .collect());
    }
    let revision = |id: &str| {
        let queued = queue
            .iter()
            .find(|item| item.id.as_str().to_lowercase() == id.to_lowercase())
            .map(|item| item.revision.clone());
        queued
            .or_else(|| Some(workspace.show(id, None).ok()?.skill.revision))
            .unwrap_or_else(|| String::new().into())
    };
    Ok(ids.into_iter().map(|id| Shown { revision: revision(&id), id }).collect())
}

fn ask_about(workspace: &Workspace, items: Vec<Shown>) -> Result<Vec<Shown>> {
    require_terminal("approve")?;
    let mut agreed = Vec::new();
    for Shown { id, .. } in items {
        let review = workspace.review(&id)?;
        eprintln!("{}", escaped(&page(&review)));
        if confirm(&format!("Approve {id}?"))? {
            agreed.push(Shown { id, revision: review.item.revision });
        }
    }
    Ok(agreed)
}

fn action(item: &PendingItem) -> String {
    json!(item.action).as_str().unwrap_or_default().to_owned()
}

fn origin(item: &PendingItem) -> String {
    item.author
        .clone()
        .filter(|_| item.action != ProposedAction::Import)
        .unwrap_or_else(|| item.source.to_string())
}

fn row(item: &PendingItem) -> [String; 4] {
    [
        item.id.to_string(),
        action(item) + if item.stale { " (stale)" } else { "" },
        origin(item),
        item.description.clone(),
    ]
}

fn page(review: &Review) -> String {
    let item = &review.item;
    let mut lines =
        vec![format!("{} {}: {}, from {}", item.id, item.version, action(item), origin(item))];
    lines.extend(match &review.standing {
        Standing::Current => None,
        Standing::Merged => {
            Some("The live skill changed meanwhile; this is the two merged.".to_owned())
        }
        Standing::Overlapping { files } => Some(format!(
            "It overlaps with later changes in {}. Resolve it in the window, or reject it.",
            files.join(", ")
        )),
        Standing::Gone => Some("The skill that it changes is gone.".to_owned()),
    });
    lines.extend(review.rejected_before.iter().map(|reason| format!("Rejected before: {reason}")));
    lines.extend(review.contents.warnings.iter().map(|warning| format!("Warning: {warning}")));
    format!("{}\n\n{}", lines.join("\n"), review.diff.unified)
}

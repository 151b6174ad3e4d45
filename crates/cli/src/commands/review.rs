//! The approval queue.

use std::collections::{HashMap, HashSet};

use anyhow::Result;
use mori_skills_core::sync::Incoming;
use mori_skills_core::{
    NearDuplicate, Note, NoteLevel, Outcome, PendingItem, ProposedAction, Review, Shown, SkillId,
    Standing, Workspace,
};
use serde_json::json;

use super::archive::shelf_table;
use super::publish::warn_of_copies;
use super::resolve::Resolve;
use super::routes;
use crate::input::{confirm, require_terminal};
use crate::output::{escaped, problem_list, table};
use crate::setting::Setting;

#[derive(clap::Subcommand)]
pub enum Command {
    /// List what awaits your approval
    Pending,
    /// Show one thing that awaits approval, with any warnings
    #[command(after_help = "Example:\n  mori-skills review ship-the-docs --beside deploy-docs")]
    Review {
        id: String,
        /// Compare it with this skill instead
        #[arg(long, value_name = "SKILL")]
        beside: Option<String>,
    },
    /// Choose between a proposal and later edits where they overlap
    #[command(
        after_help = "Examples:\n  mori-skills resolve ship-the-docs\n  mori-skills resolve ship-the-docs --take 3fa9c2d1=mine --all theirs"
    )]
    Resolve(Resolve),
    /// Read and approve new skills and changes
    #[command(
        after_help = "Examples:\n  mori-skills approve ship-the-docs\n  mori-skills approve --all --yes --skip-flagged"
    )]
    Approve {
        #[arg(value_name = "ID", required_unless_present = "all", conflicts_with = "all")]
        ids: Vec<String>,
        /// Everything that awaits approval
        #[arg(long)]
        all: bool,
        /// Leave out those that have a warning
        #[arg(long)]
        skip_flagged: bool,
        /// Do not show or ask
        #[arg(long, short)]
        yes: bool,
        /// Refuse unless the item is still at this revision, as `pending` gave it
        #[arg(long, value_name = "REVISION", conflicts_with = "all")]
        expect: Option<String>,
    },
    /// Reject new skills and changes; `reopen` undoes it
    #[command(
        after_help = "Example:\n  mori-skills reject ship-the-docs --reason \"We deploy from CI only\""
    )]
    Reject {
        #[arg(required = true, value_name = "ID")]
        ids: Vec<String>,
        /// Why; an agent that proposes it again is told
        #[arg(long)]
        reason: Option<String>,
        /// Also switch its original off in connected agents, even if you rejected it earlier
        #[arg(long)]
        switch_off: bool,
    },
    /// List what was rejected
    Rejected,
    /// Have something that you rejected await approval again
    Reopen {
        #[arg(required = true, value_name = "NAME")]
        names: Vec<String>,
    },
}

#[derive(serde::Serialize)]
struct Reviewed<'a> {
    #[serde(flatten)]
    review: &'a Review,
    near_duplicates: &'a [NearDuplicate],
    incoming: Option<&'a Incoming>,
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
            Self::Review { id, beside: Some(skill) } => {
                let diff = workspace.compare_pending(&skill, &id)?;
                setting.answer(&json!({ "diff": diff.unified }), || diff.unified.clone())
            }
            Self::Review { id, beside: None } => {
                let (review, alike) = (workspace.review(&id)?, workspace.near_duplicates(&id)?);
                let incoming = workspace.incoming(&id);
                let incoming = incoming.as_ref();
                let fields = Reviewed { review: &review, near_duplicates: &alike, incoming };
                setting.answer(&fields, || page(&review, &alike, incoming))
            }
            Self::Resolve(resolve) => resolve.run(&workspace, setting),
            Self::Approve { ids, all, skip_flagged, yes, expect } => {
                // An agent is told that it cannot approve, rather than how to skip the question.
                workspace.approve(&[])?;
                let queue = workspace.all_pending()?;
                let mut items = if all { queue } else { listed(&workspace, &queue, ids) };
                if skip_flagged {
                    leave_out_flagged(&mut items, &workspace.pending()?.pending);
                }
                if !yes {
                    items = ask_about(&workspace, items)?;
                }
                if let Some(revision) = expect {
                    items.iter_mut().for_each(|item| item.revision = revision.clone().into());
                }
                let approved = workspace.approve_each(&items)?;
                warn_of_copies(&workspace, approved.done.iter().map(|outcome| &outcome.skill));
                if items.is_empty() {
                    return setting.answer(&json!({ "skills": [], "problems": [] }), || {
                        "Nothing was approved".into()
                    });
                }
                setting.answer_bulk(&approved, id_of, |outcome| {
                    format!("Approved {} {}", outcome.skill, outcome.version)
                })
            }
            Self::Reject { mut ids, reason, switch_off } => {
                let mut names = Vec::new();
                if switch_off {
                    let (shelf, queue) = (workspace.rejected()?, workspace.all_pending()?);
                    let is_shelved = |id: &mut String| {
                        shelf.iter().any(|it| it.name == *id)
                            && !queue.iter().any(|it| it.id == *id)
                    };
                    names.extend(ids.extract_if(.., is_shelved));
                }
                let rejected = workspace.reject_each(&ids, reason.as_deref())?;
                names.extend(rejected.done.iter().filter_map(|it| it.archived_as.clone()));
                routes::after_rejecting(&workspace, &names, switch_off)?;
                if ids.is_empty() {
                    return setting.answer(&json!({ "skills": names, "problems": [] }), || {
                        format!("Switched off the originals of {}", names.join(", "))
                    });
                }
                setting
                    .answer_bulk(&rejected, id_of, |outcome| format!("Rejected {}", outcome.skill))
            }
            Self::Rejected => {
                let entries = workspace.rejected()?;
                setting.answer(&json!({ "rejected": entries }), || {
                    shelf_table(&entries, "Nothing was rejected")
                })
            }
            Self::Reopen { names } => {
                setting.answer_bulk(&workspace.reopen_each(&names)?, SkillId::to_string, |id| {
                    format!("{id} awaits approval again")
                })
            }
        }
    }
}

/// The named items as the queue has them now. Core words the refusal for one that is not in it.
fn listed(workspace: &Workspace, queue: &[Shown], ids: Vec<String>) -> Vec<Shown> {
    let queued: HashMap<_, _> =
        queue.iter().map(|item| (item.id.to_lowercase(), &item.revision)).collect();
    let revision = |id: &str| {
        queued
            .get(&id.to_lowercase())
            .map(|&revision| revision.clone())
            .or_else(|| Some(workspace.show(id, None).ok()?.skill.revision))
            .unwrap_or_else(|| String::new().into())
    };
    ids.into_iter().map(|id| Shown { revision: revision(&id), id }).collect()
}

fn leave_out_flagged(items: &mut Vec<Shown>, queue: &[PendingItem]) {
    let flagged: HashSet<_> =
        queue.iter().filter(|item| item.flagged).map(|item| &item.revision).collect();
    let before = items.len();
    items.retain(|item| !flagged.contains(&item.revision));
    if items.len() < before {
        eprintln!("Skipped {} with a warning: see `mori-skills pending`", before - items.len());
    }
}

fn ask_about(workspace: &Workspace, items: Vec<Shown>) -> Result<Vec<Shown>> {
    require_terminal("approve")?;
    let mut agreed = Vec::new();
    for Shown { id, .. } in items {
        // Core refuses an item without a revision and says why, and the other answers still count.
        let Ok(review) = workspace.review(&id) else {
            agreed.push(Shown { id, revision: String::new().into() });
            continue;
        };
        let id = review.item.id.to_string();
        let (alike, incoming) = (workspace.near_duplicates(&id)?, workspace.incoming(&id));
        eprintln!("{}", escaped(&page(&review, &alike, incoming.as_ref())));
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

pub fn row(item: &PendingItem) -> [String; 4] {
    [
        item.id.to_string(),
        action(item)
            + if item.stale { " (skill changed since)" } else { "" }
            + if item.flagged { " (has a warning)" } else { "" },
        origin(item),
        item.description.clone(),
    ]
}

fn page(review: &Review, alike: &[NearDuplicate], incoming: Option<&Incoming>) -> String {
    let item = &review.item;
    let mut lines =
        vec![format!("{} {}: {}, from {}", item.id, item.version, action(item), origin(item))];
    lines.extend(incoming.map(|Incoming { commit, author, message, .. }| {
        format!("Commit {commit:.8}, by {author}: {}", message.replace('\n', "\n    "))
    }));
    lines.extend(match &review.standing {
        Standing::Current => None,
        Standing::Merged => {
            Some("The skill has changed since this was proposed. Below, both changes are merged.".to_owned())
        }
        Standing::Overlapping { files } => Some(format!(
            "It overlaps with later changes in {}. There, the text below is the proposal's: choose with `mori-skills resolve {}`, or reject it.",
            files.join(", "), item.id
        )),
        Standing::Gone => Some("The skill that it changes is gone.".to_owned()),
    });
    lines.extend(review.rejected_before.iter().map(|reason| format!("Rejected before: {reason}")));
    lines.extend(review.contents.warnings.iter().map(|warning| format!("Warning: {warning}")));
    // Below the text, where they are still in sight when the question is asked.
    let mut remarks: Vec<String> = review.notes.iter().map(note_lines).collect();
    remarks.extend(alike.iter().map(|other| {
        format!("Much like {}: about {}% of their words are shared", other.id, other.percent)
    }));
    format!("{}\n\n{}\n{}", lines.join("\n"), review.diff.unified, remarks.join("\n"))
}

pub fn note_lines(note: &Note) -> String {
    let level = if note.level == NoteLevel::Warning { "Warning" } else { "Notice" };
    let line = note.line.map(|line| format!(":{line}")).unwrap_or_default();
    let age = if note.added { "" } else { " (the current version has this too)" };
    let lines =
        format!("{level}: {}{line}: {}{age}\n    {}", note.file, note.message, note.excerpt);
    lines.trim_end().to_owned()
}

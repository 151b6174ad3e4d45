//! Plugins, repositories and cloned collections, each handled as one thing.

use anyhow::{Result, ensure};
use mori_skills_core::packs::{PackReview, PackSummary, SharedNote};
use mori_skills_core::{NoteLevel, Outcome, PendingItem, Shown, SkillId, Workspace};
use serde_json::json;

use super::import::{updates, watched};
use super::publish::warn_of_copies;
use super::review::{note_lines, row};
use crate::input::{confirm, require_terminal};
use crate::output::{escaped, problem_list, table};
use crate::setting::{Setting, machine};

const EXAMPLES: &str = "\
Examples:
  mori-skills pack review superpowers
  mori-skills pack approve superpowers --skip-flagged
  mori-skills pack update superpowers";
const SKILLS_NAMED: usize = 4;

#[derive(clap::Subcommand)]
pub enum Command {
    /// List the plugins and repositories that skills came from
    #[command(after_help = "Example:\n  mori-skills packs")]
    Packs,
    /// Review, switch, update or remove a whole pack at once
    #[command(subcommand, after_help = EXAMPLES)]
    Pack(Action),
}

#[derive(clap::Subcommand)]
pub enum Action {
    /// Show the pack's skills that await approval, with their notes
    Review { name: String },
    /// Show those skills, and approve them
    Approve {
        name: String,
        /// Leave out the skills that have a warning
        #[arg(long)]
        skip_flagged: bool,
        /// Do not show or ask
        #[arg(long, short)]
        yes: bool,
    },
    /// Reject the pack's skills that await approval
    Reject { name: String },
    /// Switch its skills on
    Enable { name: String },
    /// Switch its skills off
    Disable { name: String },
    /// Look for changed and new skills in it, for you to approve
    Update { name: String },
    /// Archive its skills; the pack stays where it is installed
    Remove { name: String },
}

impl Command {
    pub fn run(self, setting: &Setting) -> Result<()> {
        let workspace = setting.open()?;
        match self {
            Self::Packs => {
                let packs = workspace.packs()?;
                setting.answer(&json!({ "packs": packs }), || listing(&packs))
            }
            Self::Pack(action) => action.run(&workspace, setting),
        }
    }
}

impl Action {
    fn run(self, workspace: &Workspace, setting: &Setting) -> Result<()> {
        let done = |batch, verb: &str| {
            let id = |outcome: &Outcome| outcome.skill.to_string();
            setting.answer_bulk(&batch, id, |outcome| format!("{verb} {}", outcome.skill))
        };
        let switch = |name: &str, enabled: bool, verb: &str| {
            let switched = workspace.switch_each(&workspace.pack(name)?.skills, enabled)?;
            warn_of_copies(workspace, &switched.done);
            setting.answer_bulk(&switched, SkillId::to_string, |id| format!("{verb} {id}"))
        };
        match self {
            Self::Review { name } => {
                let review = workspace.review_pack(&name)?;
                setting.answer(&review, || page(&review))
            }
            Self::Approve { name, skip_flagged, yes } => {
                let items = agreed(&workspace.review_pack(&name)?, skip_flagged, yes)?;
                done(workspace.approve_each(&items)?, "Approved")
            }
            Self::Reject { name } => {
                let pack = workspace.pack(&name)?;
                ensure!(!pack.pending.is_empty(), nothing_waits(&pack));
                done(workspace.reject_each(&pack.pending, None)?, "Rejected")
            }
            Self::Enable { name } => switch(&name, true, "Enabled"),
            Self::Disable { name } => switch(&name, false, "Disabled"),
            Self::Update { name } => {
                let machine = machine()?;
                let report = watched(setting, |bar| workspace.update_pack(&name, &machine, bar))?;
                let (changed, new) = (report.updated.len(), report.imported.len());
                let headline =
                    format!("{}: {changed} changed, {new} new", title(&workspace.pack(&name)?));
                setting.answer(&report, || {
                    headline + &updates(&report) + &problem_list("Problems", &report.problems)
                })
            }
            Self::Remove { name } => {
                let removed = workspace.remove_pack(&name)?;
                warn_of_copies(workspace, removed.done.iter().map(|outcome| &outcome.skill));
                done(removed, "Archived")
            }
        }
    }
}

fn agreed(review: &PackReview, skip_flagged: bool, yes: bool) -> Result<Vec<Shown>> {
    ensure!(!review.items.is_empty(), nothing_waits(&review.summary));
    let chosen = review.items.iter().filter(|item| !(skip_flagged && item.flagged));
    let shown =
        |item: &PendingItem| Shown { id: item.id.to_string(), revision: item.revision.clone() };
    let (items, all): (Vec<Shown>, _) = (chosen.map(shown).collect(), review.items.len());
    if !yes {
        require_terminal("approve")?;
        eprintln!("{}", escaped(&page(review)));
        ensure!(confirm(&format!("Approve {} of {all}?", items.len()))?, "Nothing was approved");
    }
    if items.len() < all {
        eprintln!("Skipped {} with a warning: see `mori-skills pending`", all - items.len());
    }
    Ok(items)
}

fn nothing_waits(summary: &PackSummary) -> String {
    format!("No skill of {} awaits approval", summary.pack)
}

fn title(summary: &PackSummary) -> String {
    let next = summary.next_version.iter().map(|next| format!(" → {next}")).collect::<String>();
    let count = summary.skills.len();
    format!("{}{next}, {count} skill{}", summary.pack, if count == 1 { "" } else { "s" })
}

fn listing(packs: &[PackSummary]) -> String {
    let row = |it: &PackSummary| {
        [title(it), it.usable.to_string(), it.pending.len().to_string(), it.root.clone()]
    };
    if packs.is_empty() {
        "No skill here came in a pack. `mori-skills import` shows your agents' plugins".to_owned()
    } else {
        table(["pack", "on", "pending", "from"], packs.iter().map(row))
    }
}

fn page(review: &PackReview) -> String {
    if review.items.is_empty() {
        return nothing_waits(&review.summary);
    }
    let note = |SharedNote { note, skills, .. }: &SharedNote| {
        let named: Vec<&str> = skills.iter().take(SKILLS_NAMED).map(SkillId::as_str).collect();
        let more = match skills.len() - named.len() {
            0 => String::new(),
            more => format!(" and {more} more"),
        };
        let what = match note.level {
            NoteLevel::Warning => note_lines(note),
            NoteLevel::Notice => format!("Notice: {}", note.message),
        };
        format!("{what}\n    In {}{more}\n", named.join(", "))
    };
    format!(
        "{}, from {}\n\n{}\n\n{}\nTo read one in full: mori-skills review ID",
        title(&review.summary),
        review.summary.root,
        table(["id", "action", "from", "use when"], review.items.iter().map(row)),
        review.notes.iter().map(note).collect::<String>()
    )
}

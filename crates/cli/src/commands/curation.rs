//! Which skills earn their place, and who did what to them.

use anyhow::Result;
use chrono::Local;
use mori_skills_core::{
    Action, ActivityEntry, ActivityKind, ActivityQuery, Skill, SkillId, UsageDay, Workspace,
};
use serde_json::{Value, json};

use crate::output::{local_time, table};
use crate::setting::Setting;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Show how much each skill is used, or one skill's last 30 days
    #[command(after_help = "Examples:\n  mori-skills usage\n  mori-skills usage ship-the-docs")]
    Usage { id: Option<String> },
    /// List unused skills and near-duplicates; it changes nothing
    #[command(after_help = "Example:\n  mori-skills tidy --idle-over 30")]
    Tidy {
        /// Days without use [default: as set in the window, at first 90]
        #[arg(long, value_name = "DAYS")]
        idle_over: Option<u32>,
    },
    /// List who changed what, newest first
    #[command(
        after_help = "Examples:\n  mori-skills activity ship-the-docs codex\n  mori-skills activity --diff 20480"
    )]
    Activity {
        /// Only events that have all of these words
        words: Vec<String>,
        /// Only proposals, imports, approvals and rejections
        #[arg(long)]
        reviews: bool,
        /// List when skills were used or sent, instead of changes
        #[arg(long, conflicts_with = "reviews")]
        usage: bool,
        /// The most events to list
        #[arg(long, default_value_t = 50, value_parser = clap::value_parser!(u32).range(1..))]
        limit: u32,
        /// Go on from where an earlier page ended
        #[arg(long, value_name = "EVENT")]
        before: Option<u64>,
        /// Show what one event changed
        #[arg(long, value_name = "EVENT", conflicts_with_all = ["words", "reviews", "usage", "limit", "before"])]
        diff: Option<u64>,
    },
}

impl Command {
    pub fn run(self, setting: &Setting) -> Result<()> {
        let workspace = setting.open()?;
        match self {
            Self::Usage { id: None } => {
                let mut skills = workspace.catalog()?.skills;
                skills.sort_by_key(|it| {
                    std::cmp::Reverse(it.use_count.saturating_add(it.injections))
                });
                let figures: Vec<Value> = skills.iter().map(figures).collect();
                setting.answer(&json!({ "skills": figures }), || usage_table(&skills))
            }
            Self::Usage { id: Some(id) } => {
                let skill = workspace.show(&id, None)?.skill;
                let days = workspace.recent_usage(&skill.id, &Local)?;
                let mut fields = figures(&skill);
                fields["days"] = json!(days);
                setting.answer(&fields, || format!("{}\n\n{}", usage_table([&skill]), chart(&days)))
            }
            Self::Tidy { idle_over } => {
                let days = idle_over.unwrap_or(setting.library()?.settings().idle_over_days);
                tidy(setting, &workspace, days)
            }
            Self::Activity { diff: Some(position), .. } => {
                let diff = workspace.activity_diff(position)?.unified;
                setting.answer(&json!({ "diff": diff }), || {
                    if diff.is_empty() { "No differences".to_owned() } else { diff.clone() }
                })
            }
            Self::Activity { words, reviews, usage, limit, before, .. } => {
                let kind = match (reviews, usage) {
                    (true, _) => ActivityKind::Reviews,
                    (_, true) => ActivityKind::Usage,
                    _ => ActivityKind::Changes,
                };
                let search = words.join(" ");
                activity(
                    setting,
                    &workspace,
                    &ActivityQuery { kind, search, before, limit: limit as usize },
                )
            }
        }
    }
}

fn figures(skill: &Skill) -> Value {
    json!({
        "id": skill.id,
        "use_count": skill.use_count,
        "injections": skill.injections,
        "last_used": skill.last_used,
        "last_injected": skill.last_injected,
        "patch_count": skill.patch_count,
        "idle_days": skill.idle_days,
    })
}

fn usage_table<'a>(skills: impl IntoIterator<Item = &'a Skill>) -> String {
    let row = |skill: &Skill| {
        [
            skill.id.to_string(),
            skill.use_count.to_string(),
            skill.injections.to_string(),
            local_time(skill.last_used),
            skill.patch_count.to_string(),
            skill.idle_days.map_or("-".to_owned(), |days| days.to_string()),
        ]
    };
    table(["id", "uses", "sent", "last use", "edits", "idle days"], skills.into_iter().map(row))
}

fn chart(days: &[UsageDay]) -> String {
    const BARS: [char; 9] = ['·', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
    let highest = days.iter().map(|day| day.uses.max(day.injections)).fold(1, u32::max) as usize;
    let line = |count: fn(&UsageDay) -> u32| {
        let bar = |day| BARS[(count(day) as usize * (BARS.len() - 1)).div_ceil(highest)];
        format!(
            "{}  {}",
            days.iter().map(bar).collect::<String>(),
            days.iter().map(count).sum::<u32>()
        )
    };
    let (uses, injections) = (line(|day| day.uses), line(|day| day.injections));
    format!("The last {} days\nUsed  {uses}\nSent  {injections}", days.len())
}

fn tidy(setting: &Setting, workspace: &Workspace, days: u32) -> Result<()> {
    let (unused, pairs) = (workspace.unused(days)?, workspace.duplicate_pairs()?);
    let fields = json!({
        "idle_over": days,
        "idle": unused.idle,
        "never_used": unused.never_used,
        "near_duplicates": pairs,
    });
    setting.answer(&fields, || {
        let ids = |ids: &[SkillId]| ids.iter().map(SkillId::to_string).collect();
        let alike =
            pairs.iter().map(|it| format!("{} and {} ({}%)", it.first, it.second, it.percent));
        let part = |(title, lines): (String, Vec<String>)| match lines.len() {
            0 => format!("{title}: none"),
            count => format!("{title} ({count}):\n  {}", lines.join("\n  ")),
        };
        let parts = [
            (format!("Idle for over {days} days"), ids(&unused.idle)),
            ("Never used".to_owned(), ids(&unused.never_used)),
            ("Near-duplicates".to_owned(), alike.collect()),
        ];
        parts.map(part).join("\n\n")
    })
}

fn activity(setting: &Setting, workspace: &Workspace, query: &ActivityQuery) -> Result<()> {
    let page = workspace.activity(query)?;
    setting.answer(&page, || {
        let heading = ["when", "who", "what", "skill", "version", "diff", "detail"];
        let mut text = match page.events.as_slice() {
            [] => "No activity matches".to_owned(),
            events => table(heading, events.iter().map(activity_row)),
        };
        if page.events.iter().any(|entry| entry.has_diff) {
            text += "\n\n`mori-skills activity --diff NUMBER` shows a change.";
        }
        if let Some(older) = page.older {
            text += &format!("\nFor older events, add --before {older}");
        }
        if page.damaged_lines > 0 {
            text +=
                &format!("\nDamaged lines of activity.jsonl were skipped: {}", page.damaged_lines);
        }
        text
    })
}

fn activity_row(ActivityEntry { position, event, has_diff }: &ActivityEntry) -> [String; 7] {
    let action = match event.action {
        Action::UsedUncounted => "used".to_owned(),
        Action::Injected => "sent in full".to_owned(),
        Action::PointedTo => "sent as a path".to_owned(),
        action => json!(action).as_str().unwrap_or_default().replace('_', " "),
    };
    [
        local_time(Some(event.at)),
        event.by.clone(),
        action,
        event.skill.to_string(),
        event.version.clone().unwrap_or_default(),
        if *has_diff { position.to_string() } else { String::new() },
        event.detail.clone().unwrap_or_default(),
    ]
}

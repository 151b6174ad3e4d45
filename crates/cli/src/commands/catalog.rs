//! Reading skills, and switching them on and off.

use anyhow::Result;
use mori_skills_core::organise::Tag;
use mori_skills_core::routes::AgentRoute;
use mori_skills_core::{Approval, Row, Skill, SkillDetail, SkillId};

use super::organising::skills_with;
use super::publish::warn_of_copies;
use super::routes;
use crate::output::{local_time, problem_list, table};
use crate::setting::Setting;

#[derive(clap::Subcommand)]
pub enum Command {
    /// List your skills
    #[command(
        after_help = "Examples:\n  mori-skills list\n  mori-skills --json list --idle-over 90"
    )]
    List {
        /// Only skills not used for more than this many days
        #[arg(long, value_name = "DAYS")]
        idle_over: Option<u32>,
        /// Only skills that have this tag
        #[arg(long)]
        tag: Option<Tag>,
    },
    /// Show one skill, and how it reaches each agent
    #[command(after_help = "Example:\n  mori-skills show debugging-protocol --version 1.0.0")]
    Show {
        id: String,
        /// An earlier version, as `history` lists it
        #[arg(long, value_name = "V")]
        version: Option<String>,
    },
    /// Print a skill with $ARGUMENTS filled in, and count a use
    #[command(after_help = "Example:\n  mori-skills invoke ship-the-docs staging")]
    Invoke { id: String, arguments: Vec<String> },
    /// Switch skills on
    #[command(after_help = "Example:\n  mori-skills enable ship-the-docs")]
    Enable(Chosen),
    /// Switch skills off, so that no agent gets them
    #[command(after_help = "Example:\n  mori-skills disable --tag frontend")]
    Disable(Chosen),
}

#[derive(clap::Args)]
pub struct Chosen {
    #[arg(required_unless_present = "tag", value_name = "ID")]
    ids: Vec<String>,
    /// Every skill that has this tag now
    #[arg(long)]
    tag: Option<Tag>,
}

#[derive(serde::Serialize)]
struct Shown<'a> {
    #[serde(flatten)]
    detail: &'a SkillDetail,
    routes: &'a [AgentRoute],
}

impl Command {
    pub fn run(self, setting: &Setting) -> Result<()> {
        let workspace = setting.open()?;
        let switch = |Chosen { mut ids, tag }, enabled: bool, verb: &str| {
            if let Some(tag) = &tag {
                ids.extend(skills_with(&workspace, tag)?);
            }
            let switched = workspace.switch_each(&ids, enabled)?;
            warn_of_copies(&workspace, &switched.done);
            setting.answer_bulk(&switched, SkillId::to_string, |id| format!("{verb} {id}"))
        };
        match self {
            Self::List { idle_over, tag } => {
                let mut catalog = workspace.rows()?;
                catalog.skills.retain(|row| tag.as_ref().is_none_or(|tag| row.tags.contains(tag)));
                if let Some(days) = idle_over {
                    catalog.skills.retain(|row| row.skill.idle_days > Some(days.into()));
                }
                let heading =
                    ["id", "version", "source", "state", "size", "agents get", "uses", "use when"];
                setting.answer(&catalog, || {
                    table(heading, catalog.skills.iter().map(row))
                        + &problem_list("Problems", &catalog.problems)
                })?;
                // Freeing thousands of rows one by one only delays the exit.
                std::mem::forget(catalog);
                Ok(())
            }
            Self::Show { id, version } => {
                let detail = workspace.show(&id, version.as_deref())?;
                // A proposal of an agent's own has none.
                let routes = workspace.routes(&id).unwrap_or_default();
                setting
                    .answer(&Shown { detail: &detail, routes: &routes }, || page(&detail, &routes))
            }
            Self::Invoke { id, arguments } => {
                let invocation = workspace.invoke(&id, &arguments.join(" "))?;
                setting.answer(&invocation, || invocation.body.clone())
            }
            Self::Enable(chosen) => switch(chosen, true, "Enabled"),
            Self::Disable(chosen) => switch(chosen, false, "Disabled"),
        }
    }
}

fn state(skill: &Skill) -> String {
    let state = match skill.approval {
        Approval::Approved if skill.enabled => "on".to_owned(),
        Approval::Approved => "off".to_owned(),
        Approval::Pending => "awaiting approval".to_owned(),
        other => other.to_string(),
    };
    if skill.outside.is_some() { state + ", changed outside" } else { state }
}

fn row(Row { skill, pack, tags, limits, size, route, .. }: &Row) -> [String; 8] {
    let tags: String = tags.iter().map(|tag| format!("[{tag}] ")).collect();
    let limits = limits.iter().filter(|_| skill.enabled).cloned();
    [
        skill.id.to_string(),
        skill.version.clone(),
        pack.as_ref().map_or_else(|| skill.source.to_string(), ToString::to_string),
        [state(skill)].into_iter().chain(limits).collect::<Vec<_>>().join("; "),
        routes::size(*size),
        routes::word(*route).to_owned(),
        skill.use_count.to_string(),
        tags + &skill.description,
    ]
}

fn page(SkillDetail { skill, contents, .. }: &SkillDetail, routes: &[AgentRoute]) -> String {
    let idle = skill.idle_days.map_or(String::new(), |days| format!(", idle {days} days"));
    let times = |count| if count == 1 { "once".to_owned() } else { format!("{count} times") };
    let mut lines = vec![
        format!("{} {} ({}; {})", skill.name, skill.version, skill.source, state(skill)),
        skill.description.clone(),
        String::new(),
        format!("Path:      {}", skill.path.display()),
        format!("Revision:  {}", skill.revision),
        format!(
            "Usage:     used {} (last: {}), sent with a message {}, edited {}{idle}",
            times(skill.use_count),
            local_time(skill.last_used),
            times(skill.injections),
            times(skill.patch_count)
        ),
    ];
    lines.extend(routes.iter().map(routes::line));
    lines.extend(contents.file_details.iter().map(|file| {
        format!("File:      {}{}", file.path, if file.executable { " (executable)" } else { "" })
    }));
    lines.extend(contents.warnings.iter().map(|warning| format!("Warning:   {warning}")));
    format!("{}\n\n{}", lines.join("\n"), contents.body)
}

//! Each skill's routes as the person is shown them.

use std::path::{Path, PathBuf};

use serde::Serialize;
use ts_rs::TS;

use super::ledger::Ledger;
use super::plan::{self, Will};
use super::router::{Course, Known, Router, Seat, Unfit};
use crate::base::clients::Client;
use crate::base::clients::table::{AGENTS, Agent};
use crate::base::machine::Machine;
use crate::catalog::installed::{self, Installed};
use crate::catalog::live::Live;
use crate::catalog::route::Route;
use crate::catalog::rows::{self, Row, Rows};
use crate::catalog::scan::{Card, Scan};
use crate::exchange::publish::plan::HasHooks;
use crate::serve::usable;
use crate::skill::location::SKILL_FILE;
use crate::skill::need::Need;
use crate::store::workspace::WorkspaceDir;

/// How one skill reaches one agent.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(export)]
#[non_exhaustive]
pub struct AgentRoute {
    /// The agent's id.
    pub agent: String,
    /// The name to show.
    pub agent_name: String,
    /// Its route.
    pub route: Route,
    /// What the agent calls the copy that it loads.
    pub known_as: Option<String>,
    /// That copy's file.
    pub path: Option<PathBuf>,
    /// The route and its reason, in words.
    pub explanation: String,
}

/// An agent on this machine.
pub(super) struct Post {
    pub agent: &'static Agent,
    pub machine: Machine,
    pub projects: Vec<PathBuf>,
    /// Whether its hooks call this library.
    pub has_hooks: bool,
    /// Whether its settings and its folder follow the library.
    pub is_governed: bool,
    pub trouble: Option<String>,
}

/// The routes of some skills to every agent on this machine.
pub(crate) struct Survey<'a> {
    pub(super) will: Will<'a>,
    pub(super) agents: Vec<(&'a Post, Router<'a>)>,
    /// Whether any hook brings this workspace's skills.
    is_served: bool,
}

pub(crate) fn survey<T>(
    workspace: &WorkspaceDir,
    skills: &[Known],
    has_hooks: HasHooks,
    work: impl FnOnce(&Survey) -> T,
) -> T {
    // `doctor` names a damaged ledger.
    let ledger = Ledger::read(workspace.library()).unwrap_or_default();
    let posts = posts(workspace, &ledger, skills, has_hooks);
    let agents = posts.iter().map(|post| {
        let Post { agent, machine, projects, .. } = post;
        let seat = Seat { agent, machine: Some(machine), projects, is_inside: false };
        (post, Router::new(workspace, &ledger, seat, skills.iter().copied()))
    });
    let is_served = !posts.is_empty() && !plan::levels(workspace).is_empty();
    work(&Survey { will: Will::new(workspace, &ledger), agents: agents.collect(), is_served })
}

/// The rows of a scan, with their routes.
pub(crate) fn rows_of(workspace: &WorkspaceDir, scan: Scan, has_hooks: HasHooks) -> Rows {
    let skills: Vec<Known> = scan.skills.iter().map(|skill| (&skill.id, &skill.card)).collect();
    let summaries: Vec<_> = survey(workspace, &skills, has_hooks, |survey| {
        skills.iter().map(|&skill| survey.summary(skill)).collect()
    });
    let mut rows = rows::rows_of(workspace, scan);
    for (row, summary) in rows.skills.iter_mut().zip(summaries) {
        (row.route, row.use_is_seen) = summary;
    }
    rows
}

/// One skill's row, with its route.
pub(crate) fn row(workspace: &WorkspaceDir, live: &Live, has_hooks: HasHooks) -> Row {
    let skill = (live.id(), &Card::of(&live.bundle.document, None));
    let (route, use_is_seen) = survey(workspace, &[skill], has_hooks, |it| it.summary(skill));
    Row { route, use_is_seen, ..rows::row(workspace, live) }
}

fn posts(
    workspace: &WorkspaceDir,
    ledger: &Ledger,
    skills: &[Known],
    has_hooks: HasHooks,
) -> Vec<Post> {
    let library = workspace.library();
    let sources = std::cell::LazyCell::new(|| plan::source_projects(skills.iter().copied()));
    let post = |agent: &'static Agent| {
        let governed = ledger.clients.iter().find(|it| it.client.id() == agent.id);
        let machine = governed.map(|it| it.machine()).or_else(|| library.machine().cloned())?;
        let own = agent.user_folders(&machine).into_iter().next()?;
        own.parent().is_some_and(Path::is_dir).then(|| Post {
            agent,
            projects: plan::projects(workspace, agent, &machine, &sources),
            has_hooks: (agent.id.parse::<Client>())
                .is_ok_and(|it| it.has_hooks() && has_hooks(library, it, &it.hooks_path(&machine))),
            is_governed: governed.is_some(),
            trouble: governed.and_then(|it| it.trouble.clone()),
            machine,
        })
    };
    AGENTS.iter().filter_map(post).collect()
}

impl Survey<'_> {
    /// The route that a row shows, and whether every use of the skill can be seen.
    fn summary(&self, skill: Known) -> (Option<Route>, bool) {
        let (mut shown, mut is_seen) = (None, true);
        for (post, router) in &self.agents {
            let route = self.route(post, skill, &router.course(skill));
            is_seen &= post.has_hooks || route < Some(Route::Copy);
            shown = shown.max(route);
        }
        (shown, is_seen)
    }

    pub fn routes(&self, skill: Known) -> Vec<AgentRoute> {
        self.agents
            .iter()
            .filter_map(|(post, router)| self.described(post, router, skill))
            .collect()
    }

    fn is_on(&self, post: &Post, (id, card): Known) -> bool {
        usable::refusal(card).is_none()
            && self.will.switches.is_on(id, card, Some(post.agent.id), None)
    }

    /// Another agent that reads this copy, and for which the skill is on.
    fn sharer_of(&self, post: &Post, skill: Known, copy: &Path) -> Option<&'static str> {
        let shares = |(other, router): &&(&Post, Router)| {
            other.agent.id != post.agent.id
                && self.is_on(other, skill)
                && matches!(router.course(skill), Course::Copy(theirs) if theirs == copy)
        };
        self.agents.iter().find(shares).map(|(other, _)| other.agent.name)
    }

    pub(super) fn route(&self, post: &Post, skill: Known, course: &Course) -> Option<Route> {
        Some(match course {
            Course::Own(it) if self.will.against(skill, it).is_some() => Route::StillOwn,
            Course::Own(_) => Route::Own,
            Course::Copy(_) if self.is_on(post, skill) => Route::Copy,
            Course::Copy(_) => Route::StillOwn,
            _ if !(post.has_hooks && self.is_served) => return None,
            Course::Pointer(_) if self.is_on(post, skill) => Route::Pointer,
            Course::Injected if self.is_on(post, skill) => Route::Injected,
            _ => Route::Off,
        })
    }

    pub(super) fn described(
        &self,
        post: &Post,
        router: &Router,
        skill: Known,
    ) -> Option<AgentRoute> {
        let (course, name) = (router.course(skill), post.agent.name);
        let route = self.route(post, skill, &course)?;
        let replaced = router.originals(skill.0).iter().find(|it| router.is_switched_by_us(it));
        let mut sentences = vec![match &course {
            Course::Own(original) => self.of_original(post, router, skill, original),
            Course::Copy(copy) if route == Route::StillOwn => {
                match self.sharer_of(post, skill, copy) {
                    Some(other) => format!("{name} also reads the copy that is kept for {other}."),
                    None => "Its copy could not be removed.".into(),
                }
            }
            Course::Copy(_) => match router.course_without_copy(skill) {
                Course::Pointer(unfit) => {
                    format!("It {}, so a copy is kept in the agent's skills folder.", unfit.words())
                }
                _ => "A copy is kept in the agent's skills folder.".into(),
            },
            _ if !self.is_on(post, skill) => "It is switched off.".into(),
            Course::Hidden(Installed { plugin: Some(plugin), .. }) if !plugin.is_enabled => {
                format!("Its plugin is switched off in {name}, so nothing is sent in its place.")
            }
            Course::Hidden(_) => format!(
                "It is switched off in {name}'s own settings, so nothing is sent in its place."
            ),
            Course::Pointer(unfit) => format!(
                "It {}, so the agent gets its file's path with a message that needs it.",
                unfit.words()
            ),
            Course::Injected => "It is sent in full with a message that needs it.".into(),
        }];
        sentences.extend(replaced.map(|it| switched_off(post, it)));
        let is_idle =
            matches!(router.course_without_copy(skill), Course::Pointer(Unfit::Needs(Need::Hooks)))
                && (route == Route::Pointer
                    || route == Route::Copy && post.agent.id != Client::ClaudeCode.id());
        sentences.extend(is_idle.then(|| "Its hooks do not run there.".into()));
        if !post.has_hooks && route >= Route::Copy {
            sentences.push("Mori Skills cannot see when it is used there.".into());
        }
        let (known_as, path) = match course {
            Course::Own(original) => Some((original.name(), original.document.clone())),
            Course::Copy(folder) => {
                let file = folder.join(SKILL_FILE);
                Some((installed::stem_of(&file).to_owned(), file))
            }
            _ => None,
        }
        .unzip();
        let (agent, agent_name) = (post.agent.id.to_owned(), name.to_owned());
        Some(AgentRoute {
            agent,
            agent_name,
            route,
            known_as,
            path,
            explanation: sentences.join(" "),
        })
    }

    fn of_original(
        &self,
        post: &Post,
        router: &Router,
        skill: Known,
        original: &Installed,
    ) -> String {
        let whose = match (&original.plugin, &original.project) {
            (Some(plugin), _) => format!("the copy in the plugin {}", plugin.name),
            (None, Some(project)) => format!("the copy in {}", project.display()),
            (None, None) => "its own copy".to_owned(),
        };
        let name = post.agent.name;
        let Some(cause) = self.will.against(skill, original) else {
            return format!("{name} loads {whose}, so no text is sent.");
        };
        let why = match (router.switch_of(original), &post.trouble) {
            (None, _) => format!("Mori Skills has no way to switch that off in {name}"),
            (Some(_), _) if !post.is_governed => {
                format!("Connect {name} to have that switched off")
            }
            (Some(_), Some(trouble)) => trouble.clone(),
            (Some(_), None) => "That depends on the workspace that the agent uses there".to_owned(),
        };
        format!("{name} still loads {whose}, though that {}. {why}.", cause.words())
    }
}

fn switched_off(post: &Post, original: &Installed) -> String {
    let (name, own) = (post.agent.name, original.name());
    if original.plugin.is_some() && post.agent.id == Client::ClaudeCode.id() {
        format!("{name} still lists the plugin's {own}, but refuses to load it for the model.")
    } else {
        format!("Its original, {own}, is switched off in {name}'s settings.")
    }
}

//! What is amiss with the routes: a skill that arrives twice, or that a switch does not reach.

use std::collections::HashSet;
use std::path::PathBuf;

use super::ledger::Ledger;
use super::router::{Course, Known, Router};
use super::standing::{Post, Survey, survey};
use crate::base::clients::Client;
use crate::base::error::Result;
use crate::base::problem::Problem;
use crate::catalog::installed;
use crate::catalog::route::Route;
use crate::catalog::scan::{Card, Scan};
use crate::disk::files::resolved;
use crate::exchange::publish::copy::is_marked;
use crate::exchange::publish::kept;
use crate::exchange::publish::plan::HasHooks;
use crate::skill::bundle::read_document;
use crate::skill::id::SkillId;
use crate::skill::location::SKILL_FILE;
use crate::store::workspace::WorkspaceDir;

/// Every fault of a workspace that serves agents.
pub(crate) fn all(
    workspace: &WorkspaceDir,
    scan: &Scan,
    has_hooks: HasHooks,
) -> Result<Vec<Problem>> {
    Ledger::read(workspace.library())?;
    let skills: Vec<Known> = scan.skills.iter().map(|skill| (&skill.id, &skill.card)).collect();
    let mut problems = survey(workspace, &skills, has_hooks, |survey| {
        let troubles = survey.agents.iter().filter_map(|(post, _)| {
            let settings = post.agent.id.parse::<Client>().ok()?.settings_path(&post.machine);
            Some(Problem::at(&settings, post.trouble.as_ref()?))
        });
        [troubles.collect(), survey.doubles(&skills), survey.lagging(&skills, true)].concat()
    });
    problems.extend(kept::noted_troubles(workspace)?);
    Ok(problems)
}

/// What agents still load of these skills, against the library's will: the connected agents, or
/// the others, for which that is no fault.
pub(crate) fn lagging(
    workspace: &WorkspaceDir,
    ids: &HashSet<&SkillId>,
    is_connected: bool,
    has_hooks: HasHooks,
) -> Result<Vec<Problem>> {
    let mut problems = kept::noted_troubles(workspace)?;
    problems.retain(|it| {
        is_connected && ids.iter().any(|id| it.message.starts_with(&format!("The copy of '{id}'")))
    });
    let card = |&id: &&'_ SkillId| {
        let folder = workspace.skills_dir().join(id.as_str());
        Some((
            id.clone(),
            Card::of(&read_document(&folder.join(SKILL_FILE), id.as_str()).ok()?.0, None),
        ))
    };
    // Only an import has an original, and every import is a folder.
    let cards: Vec<_> =
        ids.iter().filter_map(card).filter(|(_, it)| it.imported_from.is_some()).collect();
    let skills: Vec<Known> = cards.iter().map(|(id, card)| (id, card)).collect();
    if !skills.is_empty() {
        problems
            .extend(survey(workspace, &skills, has_hooks, |it| it.lagging(&skills, is_connected)));
    }
    Ok(problems)
}

impl Survey<'_> {
    /// The agents that still load these skills, though they are switched off or changed here.
    fn lagging(&self, skills: &[Known], is_connected: bool) -> Vec<Problem> {
        let agents = self.agents.iter().filter(|(post, _)| post.has_hooks == is_connected);
        let pairs = agents.flat_map(|agent| skills.iter().map(move |&skill| (agent, skill)));
        let lagging = pairs.filter_map(|((post, router), skill)| {
            let course = router.course(skill);
            let is_own = matches!(course, Course::Own(_));
            (is_own && self.route(post, skill, &course)? == Route::StillOwn).then_some(())?;
            let route = self.described(post, router, skill)?;
            Some(about(skill.0, route.path?, route.explanation))
        });
        lagging.collect()
    }

    fn doubles(&self, skills: &[Known]) -> Vec<Problem> {
        let mut problems = Vec::new();
        for (post, router) in &self.agents {
            problems.extend(skills.iter().filter_map(|skill| loaded_twice(post, router, skill.0)));
            problems.extend(self.namesakes(post, router, skills));
        }
        problems
    }

    /// The skills that hooks bring although the agent has one of that name, which was never imported.
    fn namesakes(&self, post: &Post, router: &Router, skills: &[Known]) -> Vec<Problem> {
        let is_sent = |&&skill: &&Known| {
            let route = self.route(post, skill, &router.course(skill));
            matches!(route, Some(Route::Injected | Route::Pointer))
                && router.originals(skill.0).is_empty()
        };
        let sent: HashSet<&str> = skills.iter().filter(is_sent).map(|it| it.0.as_str()).collect();
        let mut own = installed::in_agent(post.agent, &post.machine, &[]);
        own.retain(|it| {
            sent.contains(installed::stem_of(&it.document))
                && it.plugin.is_none()
                && !it.document.parent().is_some_and(is_marked)
                && !it.document.ends_with("learn/SKILL.md")
                && router.skill_of(|other| other.document == it.document).is_none()
        });
        let problem = |it: installed::Installed| {
            let (agent, name) = (post.agent.name, installed::stem_of(&it.document));
            let message = format!(
                "{agent} has this skill and is also sent the library's '{name}'. Import it, or switch one of them off"
            );
            Problem::at(&it.document, message)
        };
        own.into_iter().map(problem).collect()
    }
}

fn loaded_twice(post: &Post, router: &Router, id: &SkillId) -> Option<Problem> {
    let mut places: Vec<(String, PathBuf)> = Vec::new();
    // Cursor reads the folders of both Claude Code and Codex, and each of those needs its copy.
    let most = if post.agent.id == Client::Cursor.id() { 1 } else { usize::MAX };
    let copies: Vec<PathBuf> = router.copies().of(id).take(most).collect();
    if router.originals(id).len() + copies.len() < 2 {
        return None;
    }
    let project = router.loaded(id).find_map(|it| it.project.as_ref());
    // No agent works in two repositories at once.
    let together =
        router.loaded(id).filter(|it| it.project.is_none() || it.project.as_ref() == project);
    places.extend(together.map(|it| (it.name(), it.document.clone())));
    let named = |folder: PathBuf| Some((folder.file_name()?.to_str()?.to_owned(), folder));
    places.extend(copies.into_iter().filter_map(named));
    // Of two with one name Codex lists both, and the other clients one.
    let shadows =
        post.agent.id.parse::<Client>().is_ok_and(|it| it.has_hooks() && it != Client::Codex);
    let key = |(name, path): &(String, PathBuf)| if shadows { name.into() } else { resolved(path) };
    let (first, others) = places.split_first()?;
    let second = others.iter().find(|it| key(it) != key(first))?;
    let message = format!(
        "{} gets '{id}' twice: from here, and from {}. Remove one, or switch it off in the agent",
        post.agent.name,
        second.1.display()
    );
    Some(about(id, first.1.clone(), message))
}

fn about(id: &SkillId, path: PathBuf, message: String) -> Problem {
    Problem { id: Some(id.to_string()), ..Problem::at(&path, message) }
}

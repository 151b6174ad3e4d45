//! Switches by agent and by project folder, for a skill, a tag or a pack.
//!
//! "For this agent?" and "in this folder?" are two questions, and both must be answered yes. Each
//! is put to the skill's own switches, then to those of its tags, then to those of its pack.

pub(crate) mod files;
pub(crate) mod repository;
mod verdict;
mod wording;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use self::repository::Repositories;
use self::verdict::Levels;
use super::scan::Card;
use super::tags;
use crate::base::problem::Problem;
use crate::disk::files::{repository_of_worktree, resolved};
use crate::skill::id::SkillId;
use crate::skill::tag::Tag;
use crate::store::workspace::WorkspaceDir;

/// What a switch governs.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(tag = "kind", content = "name", rename_all = "lowercase")]
#[ts(export, rename = "SwitchSubject")]
#[non_exhaustive]
pub enum Subject {
    /// One skill, by its id.
    Skill(String),
    /// The skills that have a tag.
    Tag(Tag),
    /// The skills of a pack, by its name.
    Pack(String),
}

/// Where a switch holds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", content = "name", rename_all = "lowercase")]
#[ts(export, rename = "SwitchScope")]
#[non_exhaustive]
pub enum Scope {
    /// For one agent, by its id.
    Agent(String),
    /// In a folder, below it, and in its git worktrees.
    Project(PathBuf),
}

/// What a switch says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
#[ts(export, rename = "SwitchState")]
#[non_exhaustive]
pub enum State {
    /// Off there.
    Off,
    /// On there, as an exception to a wider switch.
    On,
    /// On there, and off for other agents or in other folders.
    Only,
}

/// One switch.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[ts(export, rename = "ScopedSwitch")]
#[non_exhaustive]
pub struct Switch {
    /// What it governs.
    pub subject: Subject,
    /// Where it holds.
    pub scope: Scope,
    /// What it says. With none, there is no such switch.
    pub state: Option<State>,
}

impl Switch {
    /// A switch to set or, without a state, to remove.
    pub fn new(subject: Subject, scope: Scope, state: Option<State>) -> Self {
        Self { subject, scope, state }
    }
}

/// The switches of one subject.
#[derive(Default)]
struct Panel {
    agents: Vec<(String, State)>,
    /// Each folder with its links resolved, since a project may have moved and left one behind.
    folders: Vec<(PathBuf, State)>,
    /// A switch that cannot be read may have said "off".
    is_damaged: bool,
}

/// A folder that an agent works in, as the paths that a switch may cover.
pub(crate) struct Spot(Vec<PathBuf>);

impl Spot {
    fn of(folder: &Path) -> Self {
        if folder.as_os_str().is_empty() {
            return Self(Vec::new());
        }
        let folder = resolved(folder);
        Self(repository_of_worktree(&folder).into_iter().chain([folder]).collect())
    }
}

/// All the switches of a workspace, as they were at one moment.
#[derive(Default)]
pub(crate) struct Switches {
    skills: HashMap<String, Panel>,
    tags: Vec<Panel>,
    packs: HashMap<String, Panel>,
    /// For each skill, the positions in `tags` of those that it has.
    tagged: HashMap<String, Vec<usize>>,
    repositories: Repositories,
    pub problems: Vec<Problem>,
}

impl Switches {
    /// It takes no lock. The skills of a file that cannot be read are off, and that is a problem.
    pub fn read(workspace: &WorkspaceDir) -> Self {
        let mut all = Self {
            repositories: Repositories::on(workspace.library().machine()),
            ..Self::default()
        };
        for (subject, stored) in files::read_all(workspace, &mut all.problems) {
            let mut panel = Panel { is_damaged: stored.is_none(), ..Panel::default() };
            for (scope, state) in stored.into_iter().flatten() {
                match scope {
                    Scope::Agent(agent) => panel.agents.push((agent, state)),
                    Scope::Project(folder) => panel.folders.push((resolved(&folder), state)),
                }
            }
            match subject {
                Subject::Skill(id) => drop(all.skills.insert(id, panel)),
                Subject::Pack(name) => drop(all.packs.insert(name, panel)),
                Subject::Tag(tag) => all.add_tag(workspace, &tag, panel),
            }
        }
        all
    }

    fn add_tag(&mut self, workspace: &WorkspaceDir, tag: &Tag, panel: Panel) {
        let members = tags::members(workspace, tag)
            .inspect_err(|error| self.problems.push(Problem::of(workspace.root(), error)));
        for id in members.unwrap_or_default() {
            self.tagged.entry(id).or_default().push(self.tags.len());
        }
        self.tags.push(panel);
    }

    /// Resolves a folder once, for questions about many skills.
    pub fn spot(&self, folder: Option<&Path>) -> Option<Spot> {
        folder.map(Spot::of)
    }

    /// Whether the skill is on for this agent in this folder, its main switch aside. `None` leaves
    /// that question out.
    pub fn is_on(
        &self,
        id: &SkillId,
        card: &Card,
        agent: Option<&str>,
        folder: Option<&Path>,
    ) -> bool {
        self.levels(id, card).is_none()
            || self.is_on_at(id, card, agent, self.spot(folder).as_ref())
    }

    pub fn is_on_at(
        &self,
        id: &SkillId,
        card: &Card,
        agent: Option<&str>,
        spot: Option<&Spot>,
    ) -> bool {
        self.levels(id, card).is_none_or(|levels| {
            !levels.is_damaged()
                && agent.is_none_or(|agent| levels.is_on_for(agent))
                && spot.is_none_or(|Spot(paths)| levels.is_on_in(paths))
        })
    }

    /// Whether it is on for this agent in `project` and all below it or, given none, in every
    /// folder. A copy needs that, since it cannot follow the agent about.
    pub fn is_on_throughout(
        &self,
        id: &SkillId,
        card: &Card,
        agent: &str,
        project: Option<&Path>,
    ) -> bool {
        let Some(levels) = self.levels(id, card) else { return true };
        let top = project.map(resolved).unwrap_or_default();
        let mut inner = levels.folders().into_iter().filter(|folder| folder.starts_with(&top));
        self.is_on(id, card, Some(agent), project)
            && (project.is_some() || levels.is_on_in(&[]))
            && inner.all(|folder| levels.is_on_in(&[folder.to_owned()]))
    }

    /// Whether the person has switched the skill for any folder.
    pub fn names_folders(&self, id: &SkillId, card: &Card) -> bool {
        self.levels(id, card).is_some_and(|levels| !Levels(levels.0, None).folders().is_empty())
    }

    /// Where the skill is off, in a few words for each question that has such an answer.
    pub fn limits(&self, id: &SkillId, card: &Card) -> Vec<String> {
        self.levels(id, card).map(|levels| wording::limits(&levels)).unwrap_or_default()
    }

    /// None when no switch governs the skill.
    fn levels<'s>(&'s self, id: &SkillId, card: &'s Card) -> Option<Levels<'s>> {
        let tags = self.tagged.get(id.as_str()).into_iter().flatten().map(|&at| &self.tags[at]);
        let pack = card.pack.as_ref().and_then(|member| self.packs.get(&member.pack.name));
        let levels =
            [Vec::from_iter(self.skills.get(id.as_str())), tags.collect(), Vec::from_iter(pack)];
        let repository = self.repositories.of(card);
        (repository.is_some() || levels.iter().any(|panels| !panels.is_empty()))
            .then_some(Levels(levels, repository))
    }
}

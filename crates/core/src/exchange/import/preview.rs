//! What importing would do with each skill of a source.

use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;

use serde::Serialize;
use ts_rs::TS;

use super::found::Found;
use super::known::{Familiarity, Known, another_build};
use super::source::Finds;
use super::{Watch, step};
use crate::base::error::Result;
use crate::base::problem::Problem;
use crate::skill::id::SkillId;
use crate::skill::pack::Pack;
use crate::store::listing::Listing;
use crate::store::workspace::WorkspaceDir;

/// How a skill at its source stands to the workspace.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, TS)]
#[serde(rename_all = "lowercase")]
#[ts(export)]
pub enum FoundState {
    /// It would be imported.
    New,
    /// It was imported and has changed at its source since, so it would become an update.
    Changed,
    /// It cannot be imported.
    Unreadable,
    /// It was imported as it is, though it may have been rejected or archived since.
    Here,
}

/// One skill of a source.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(export)]
pub struct FoundSkill {
    /// The address of its file, by which it is chosen.
    pub from: String,
    /// Its folder name, by which it may be chosen too.
    pub id: String,
    /// When to use it.
    pub description: String,
    /// What importing would do.
    pub state: FoundState,
    /// Why it is unreadable, or would be skipped.
    pub message: Option<String>,
    /// The skill that it was imported as.
    pub skill: Option<SkillId>,
    /// The agent in which it is live.
    pub agent: Option<String>,
    /// That agent's folder.
    pub agent_folder: Option<PathBuf>,
    /// The addresses of identical copies, and of its builds for other agents, which are not listed again.
    pub copies: Vec<String>,
    /// How many bundled files it has.
    pub files: usize,
    /// What would be left out of it, or come from behind a link.
    pub warnings: Vec<String>,
}

/// Everything that a source holds.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(export)]
pub struct ImportPreview {
    /// Its skills: the new, the changed, the unreadable, and then those already here.
    pub skills: Vec<FoundSkill>,
    /// Folders and links that could not be searched.
    pub problems: Vec<Problem>,
}

/// An [`ImportPreview`] that says which skills belong together.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(export)]
#[non_exhaustive]
pub struct Previewed {
    /// The skills and the problems.
    #[serde(flatten)]
    pub preview: ImportPreview,
    /// The pack of each skill that is in one, by its `from`.
    pub packs: BTreeMap<String, Pack>,
}

pub(crate) fn preview_import(
    workspace: &WorkspaceDir,
    finds: &Finds,
    progress: Watch,
) -> Result<ImportPreview> {
    if finds.skills.is_empty() {
        return Ok(ImportPreview { skills: Vec::new(), problems: finds.problems.clone() });
    }
    let (mut known, listing) =
        (Known::read(workspace, finds)?, Listing::read(&workspace.skills_dir())?);
    let mut all = finds.chosen(None)?;
    known.put_followed_first(&mut all);
    let mut skills: Vec<FoundSkill> = Vec::new();
    let mut rows: HashMap<String, usize> = HashMap::new();
    let mut rows_by_skill: HashMap<SkillId, usize> = HashMap::new();
    for (done, found) in all.iter().enumerate() {
        step(progress, done, all.len())?;
        let mut incoming = match found.read() {
            Ok(incoming) => incoming,
            Err(error) => {
                let message = Some(found.problem(&error).message);
                skills.push(FoundSkill { message, ..FoundSkill::unreadable(found) });
                continue;
            }
        };
        let (state, skill, message) = match known.familiarity(found, &incoming) {
            Familiarity::Ours => continue,
            Familiarity::Build(skill) => match rows_by_skill.get(&skill) {
                Some(&row) => {
                    skills[row].copies.push(found.from.clone());
                    continue;
                }
                None => (FoundState::Here, Some(skill.clone()), Some(another_build(&skill))),
            },
            Familiarity::New => (FoundState::New, None, None),
            Familiarity::Changed(id) => (FoundState::Changed, Some(id), None),
            Familiarity::Here { skill, why } => (FoundState::Here, Some(skill), Some(why)),
        };
        if let Some(&row) = rows.get(&incoming.digest).filter(|_| state != FoundState::Changed) {
            skills[row].copies.push(found.from.clone());
            continue;
        }
        let is_free =
            |id: &SkillId| listing.occupant(id).is_none() && !rows_by_skill.contains_key(id);
        let here_as = skill.clone().unwrap_or_else(|| incoming.id.first_free(is_free));
        known.meet(found, incoming.bundle.document.description(), &here_as);
        if state == FoundState::New && here_as != incoming.id {
            let id = &incoming.id;
            incoming.warnings.push(format!(
                "Another skill has the id '{id}', so a number is added to this one's"
            ));
        }
        rows_by_skill.entry(here_as).or_insert(skills.len());
        rows.insert(incoming.digest, skills.len());
        skills.push(FoundSkill {
            description: incoming.bundle.document.description().to_owned(),
            files: incoming.bundle.files.len(),
            warnings: incoming.warnings,
            state,
            skill,
            message,
            ..FoundSkill::unreadable(found)
        });
    }
    skills.sort_by_key(|skill| skill.state);
    Ok(ImportPreview { skills, problems: finds.problems.clone() })
}

impl FoundSkill {
    /// What can be said without reading it.
    fn unreadable(found: &Found) -> Self {
        Self {
            from: found.from.clone(),
            id: found.stem(),
            description: String::new(),
            state: FoundState::Unreadable,
            message: None,
            skill: None,
            agent: found.live_in.as_ref().map(|folder| folder.agent.to_owned()),
            agent_folder: found.live_in.as_ref().map(|folder| folder.path.clone()),
            copies: Vec::new(),
            files: 0,
            warnings: Vec::new(),
        }
    }
}

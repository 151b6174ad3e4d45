//! Moves an imported skill's original out of its agent, into `originals/`, and back.
//!
//! A slip is written before the move, and counts only while its original lies beside it, so the
//! move alone decides which state a crash leaves.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::found::Found;
use super::known::{Familiarity, Known};
use super::obstacles::Surroundings;
use super::source::Finds;
use crate::base::error::{Error, OrLog, Result};
use crate::base::problem::Batch;
use crate::disk::files::{is_taken, read_json, visible_names, write_json};
use crate::disk::relocate::relocate;
use crate::skill::id::{SkillId, fold};
use crate::store::library::LibraryDir;
use crate::store::workspace::WorkspaceDir;

const SLIP: &str = "slip.json";
const BACKUP: &str = "original";

/// An original that was taken out of its agent.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[ts(export)]
pub struct Original {
    /// Its folder's name in `originals/`, by which it is given back.
    pub name: String,
    /// The skill that it was imported as.
    pub skill: SkillId,
    /// The agent that had it.
    pub agent: String,
    /// Where it was, and goes back to.
    pub path: PathBuf,
    /// Where it is kept.
    pub backup: PathBuf,
    /// When it was moved.
    pub at: DateTime<Utc>,
}

/// An imported skill's original in an agent's folder.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(export)]
#[non_exhaustive]
pub struct LiveOriginal {
    /// The skill that it was imported as.
    pub skill: SkillId,
    /// The agent that has it.
    pub agent: String,
    /// Its folder, or its single file.
    pub path: PathBuf,
    /// Why it cannot be taken over, if it cannot.
    pub obstacle: Option<String>,
}

pub(crate) fn live_originals(workspace: &WorkspaceDir, finds: &Finds) -> Result<Vec<LiveOriginal>> {
    survey(workspace, finds, &|_| true)
}

/// The originals of the wanted skills, outer folders first, supposing that all are to be moved.
fn survey(
    workspace: &WorkspaceDir,
    finds: &Finds,
    is_wanted: &dyn Fn(&SkillId) -> bool,
) -> Result<Vec<LiveOriginal>> {
    let (known, surroundings) = (Known::read(workspace, finds)?, Surroundings::of(finds));
    let mut live = BTreeMap::new();
    for found in &finds.skills {
        let (Some(folder), Ok(incoming)) = (&found.live_in, found.read()) else { continue };
        let (skill, differs) = match known.familiarity(found, &incoming) {
            Familiarity::Here { skill, .. } => (skill, None),
            Familiarity::Changed(skill) => {
                (skill, Some("it has changed since it was imported. Check for updates first"))
            }
            Familiarity::Build(skill) => {
                (skill, Some("it differs from the copy that was imported"))
            }
            Familiarity::New | Familiarity::Ours => continue,
        };
        if is_wanted(&skill) {
            let obstacle = surroundings.obstacle(found).or(differs.map(str::to_owned));
            let (agent, path) = (folder.agent.to_owned(), found.entry().to_owned());
            live.insert(found.entry(), LiveOriginal { skill, agent, path, obstacle });
        }
    }
    let staying: BTreeSet<&Path> = (finds.skills.iter().map(Found::entry))
        .filter(|entry| live.get(entry).is_none_or(|original| original.obstacle.is_some()))
        .collect();
    for (entry, original) in live.iter_mut().filter(|(_, original)| original.obstacle.is_none()) {
        let inner =
            staying.range::<&Path, _>(entry..).next().filter(|next| next.starts_with(entry));
        original.obstacle = inner.map(|inner| {
            format!("it holds another skill, {}. Move both together", inner.display())
        });
    }
    Ok(live.into_values().collect())
}

pub(crate) fn take_over(
    workspace: &WorkspaceDir,
    finds: &Finds,
    skills: &[String],
) -> Result<Batch<Original>> {
    let library = workspace.library();
    library.require_person("take a skill out of an agent's folder")?;
    let _lock = library.lock()?;
    let wanted: HashSet<String> = skills.iter().map(|skill| fold(skill)).collect();
    let (mut bulk, mut met) = (Batch::new(), HashSet::new());
    for live in survey(workspace, finds, &|skill| wanted.contains(&skill.folded()))? {
        met.insert(live.skill.folded());
        if bulk.done.last().is_some_and(|outer: &Original| live.path.starts_with(&outer.path)) {
            continue;
        }
        let moved = match &live.obstacle {
            Some(why) => Err(Error::Refused(format!("{} stays: {why}", live.path.display()))),
            None => back_up(library, &live),
        };
        match moved {
            Ok(original) => bulk.done.push(original),
            Err(error) => bulk.fail(live.skill.as_str(), error),
        }
    }
    for skill in skills.iter().filter(|skill| !met.contains(&fold(skill))) {
        let error = Error::NotFound(format!("No agent has an original of '{skill}'"));
        bulk.fail(skill, error);
    }
    Ok(bulk)
}

pub(crate) fn originals(library: &LibraryDir) -> Result<Vec<Original>> {
    let mut originals = Vec::new();
    for name in visible_names(&originals_dir(library))? {
        let folder = originals_dir(library).join(&name);
        let backup = folder.join(BACKUP);
        if let (true, Ok(Some(slip))) = (is_taken(&backup), read_json(&folder.join(SLIP))) {
            originals.push(Original { name, backup, ..slip });
        }
    }
    originals.sort_by_key(|original| std::cmp::Reverse(original.at));
    Ok(originals)
}

pub(crate) fn give_back(library: &LibraryDir, names: &[String]) -> Result<Batch<Original>> {
    let _lock = library.lock()?;
    let mut kept = originals(library)?;
    let mut bulk = Batch::new();
    for name in names {
        let is_named = |one: &mut Original| one.name == *name || one.skill.folded() == fold(name);
        let named: Vec<Original> = kept.extract_if(.., is_named).collect();
        if named.is_empty() {
            let error =
                Error::NotFound(format!("No original of '{name}' was moved into the library"));
            bulk.fail(name, error);
        }
        for original in named {
            if let Err(error) = relocate(&original.backup, &original.path) {
                bulk.fail(name, error);
                continue;
            }
            discard_slip(&originals_dir(library).join(&original.name));
            bulk.done.push(original);
        }
    }
    Ok(bulk)
}

fn back_up(library: &LibraryDir, live: &LiveOriginal) -> Result<Original> {
    let skill = &live.skill;
    let folder_of = |name: &String| originals_dir(library).join(name);
    let mut names = (1..).map(|number| format!("{skill}@{number}"));
    let name = names.find(|name| !is_taken(&folder_of(name).join(BACKUP))).unwrap_or_default();
    let folder = folder_of(&name);
    let original = Original {
        name,
        skill: skill.clone(),
        agent: live.agent.clone(),
        path: live.path.clone(),
        backup: folder.join(BACKUP),
        at: library.now(),
    };
    write_json(&folder.join(SLIP), &original)?;
    relocate(&original.path, &original.backup).inspect_err(|_| discard_slip(&folder))?;
    Ok(original)
}

fn originals_dir(library: &LibraryDir) -> PathBuf {
    library.home().join("originals")
}

fn discard_slip(folder: &Path) {
    if !is_taken(&folder.join(BACKUP)) {
        fs::remove_file(folder.join(SLIP))
            .and_then(|()| fs::remove_dir(folder))
            .or_log("removing a slip");
    }
}

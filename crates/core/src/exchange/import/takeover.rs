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
use super::relocate::relocate;
use super::source::Finds;
use crate::base::error::{Error, OrLog, Result};
use crate::base::problem::Batch;
use crate::disk::files::{is_taken, read_json, visible_names, write_json};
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

pub(crate) fn take_over(
    workspace: &WorkspaceDir,
    finds: &Finds,
    skills: &[String],
) -> Result<Batch<Original>> {
    let library = workspace.library();
    library.require_person("take a skill out of an agent's folder")?;
    let _lock = library.lock()?;
    let known = Known::read(workspace)?;
    let wanted: HashSet<String> = skills.iter().map(|skill| fold(skill)).collect();
    let mut bulk = Batch::new();
    let (mut moves, mut met) = (BTreeMap::new(), HashSet::new());
    // All are read before any moves, since one may be a link to another.
    for found in finds.skills.iter().filter(|found| found.live_in.is_some()) {
        let Ok(incoming) = found.read() else { continue };
        let (skill, has_changed) = match known.familiarity(found, &incoming) {
            Familiarity::Here { skill, .. } => (skill, false),
            Familiarity::Changed(skill) => (skill, true),
            Familiarity::New | Familiarity::Ours => continue,
        };
        if wanted.contains(&skill.folded()) {
            met.insert(skill.folded());
            moves.insert(found.entry(), (found, skill, has_changed));
        }
    }
    let staying: BTreeSet<&Path> = (finds.skills.iter().map(Found::entry))
        .filter(|entry| moves.get(entry).is_none_or(|(.., has_changed)| *has_changed))
        .collect();
    for (entry, (found, skill, has_changed)) in &moves {
        if bulk.done.last().is_some_and(|outer: &Original| entry.starts_with(&outer.path)) {
            continue;
        }
        let moved = match obstacle(found, *has_changed, &staying) {
            Some(why) => Err(Error::Refused(format!("{} stays: {why}", entry.display()))),
            None => back_up(library, found, skill),
        };
        match moved {
            Ok(original) => bulk.done.push(original),
            Err(error) => bulk.fail(skill.as_str(), error),
        }
    }
    for skill in skills.iter().filter(|skill| !met.contains(&fold(skill))) {
        let error = Error::NotFound(format!("No agent has an original of '{skill}'"));
        bulk.fail(skill, error);
    }
    Ok(bulk)
}

/// Why an original cannot be moved, if it cannot.
fn obstacle(found: &Found, has_changed: bool, staying: &BTreeSet<&Path>) -> Option<String> {
    let (entry, root) = (found.entry(), &found.live_in.as_ref()?.path);
    let mut between = entry.ancestors().skip(1).take_while(|folder| folder != root);
    if has_changed {
        Some("it has changed since it was imported. Check for updates first".to_owned())
    } else if entry == root {
        Some("it is the agent's whole folder".to_owned())
    } else if let Some(link) = between.find(|folder| folder.is_symlink()) {
        Some(format!("it belongs to the folder that {} links to", link.display()))
    } else {
        let inner = staying.range(entry..).next().filter(|next| next.starts_with(entry))?;
        Some(format!("it holds another skill, {}. Take both over together", inner.display()))
    }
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
            let error = Error::NotFound(format!("No original of '{name}' was taken over"));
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

fn back_up(library: &LibraryDir, found: &Found, skill: &SkillId) -> Result<Original> {
    let folder_of = |name: &String| originals_dir(library).join(name);
    let mut names = (1..).map(|number| format!("{skill}@{number}"));
    let name = names.find(|name| !is_taken(&folder_of(name).join(BACKUP))).unwrap_or_default();
    let folder = folder_of(&name);
    let original = Original {
        name,
        skill: skill.clone(),
        agent: found.live_in.as_ref().map_or("", |folder| folder.agent).to_owned(),
        path: found.entry().to_owned(),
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

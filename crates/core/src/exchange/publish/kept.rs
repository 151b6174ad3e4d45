//! The copies that a connected agent has of the skills that cannot be injected.

use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::copy::Marker;
use super::folder::{Folder, Tally};
use super::form::Form;
use super::targets::{self, Target};
use super::{names, staging};
use crate::base::error::{Error, Result};
use crate::base::problem::Problem;
use crate::disk::files::is_taken;
use crate::serve::usable::Usable;
use crate::skill::id::SkillId;
use crate::store::library::LibraryDir;
use crate::store::workspace::WorkspaceDir;

/// One folder with such copies.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Kept {
    pub target: Target,
    pub names: BTreeMap<SkillId, String>,
    /// Why a copy does not follow the library.
    pub troubles: Vec<String>,
}

/// The name that each skill's copy has in this folder, or would get.
pub(crate) fn name_copies<'s>(
    library: &LibraryDir,
    target: &Target,
    skills: &'s [Usable],
    taken: &HashSet<String>,
) -> Result<BTreeMap<String, &'s Usable>> {
    let all = targets::targets(library)?;
    let owners = [all.keeper(&target.place), all.owner(&target.place)];
    let is_free = |name: &str| {
        let path = target.folder.join(name);
        let is_ours = || owners.iter().any(|owner| Marker::read(&path, owner).is_some());
        !taken.contains(name) && (!is_taken(&path) || is_ours())
    };
    let named = names::assign(skills).into_iter().map(|(name, skill)| {
        (if is_free(&name) { name } else { names::beside_original(&name) }, skill)
    });
    Ok(named.collect())
}

/// Makes the target's folder hold copies of just these skills, and compares those in `only`.
pub(crate) fn keep(
    workspace: &WorkspaceDir,
    target: &Target,
    skills: &[Usable],
    taken: &HashSet<String>,
    only: Option<&HashSet<&SkillId>>,
) -> Result<()> {
    let library = workspace.library();
    let _lock = staging::lock_publishing(library)?;
    let is_it = |kept: &Kept| kept.target.is_same_level(target);
    let wanted = name_copies(library, target, skills, taken)?;
    let is_listed = targets::targets(library)?.kept.iter().any(is_it);
    if !is_listed && wanted.is_empty() {
        return Ok(());
    }
    let mut kept = Kept { target: target.clone(), names: BTreeMap::new(), troubles: Vec::new() };
    if !is_listed {
        // Listed first, so that a crash leaves no copy that nothing would remove.
        targets::update_kept(library, |all| all.push(kept.clone()))?;
    }
    let tally = refresh(workspace, target, &wanted, only);
    kept.names = wanted.iter().map(|(name, skill)| (skill.id().clone(), name.clone())).collect();
    kept.troubles = troubles(target, &tally).into_iter().map(|it| it.message).collect();
    let is_spent = wanted.is_empty() && matches!(tally, Ok(Tally { copies: 0, .. }));
    targets::update_kept(library, |all| {
        all.iter_mut().filter(|old| is_it(old)).for_each(|old| old.clone_from(&kept));
        all.retain(|old| !(is_spent && is_it(old)));
    })
}

/// Removes the unchanged copies of these folders. Gives how many went, and what had to stay.
pub(crate) fn withdraw(
    library: &LibraryDir,
    is_over: impl Fn(&Target) -> bool,
) -> Result<(usize, Vec<Problem>)> {
    let (mut removed, mut left) = (0, Vec::new());
    if !targets::targets(library)?.kept.iter().any(|kept| is_over(&kept.target)) {
        return Ok((removed, left));
    }
    let _lock = staging::lock_publishing(library)?;
    let all = targets::targets(library)?.kept.into_iter().map(|kept| kept.target);
    for target in all.filter(is_over) {
        let workspace = WorkspaceDir::new(library.clone(), target.place.clone());
        let tally = refresh(&workspace, &target, &BTreeMap::new(), None);
        removed += tally.as_ref().map_or(0, |tally| tally.removed);
        left.extend(troubles(&target, &tally));
        if matches!(tally, Ok(Tally { copies: 0, .. }) | Err(Error::Refused(_))) {
            targets::update_kept(library, |all| all.retain(|kept| kept.target != target))?;
        }
    }
    Ok((removed, left))
}

/// The name and the folder of each copy in these targets.
pub(crate) fn copies(
    library: &LibraryDir,
    is_it: impl Fn(&Target) -> bool,
) -> Result<Vec<(String, PathBuf)>> {
    let chosen = targets::targets(library)?.kept.into_iter().filter(|kept| is_it(&kept.target));
    let named = |Kept { target, names, .. }| {
        names.into_values().map(move |it| (target.folder.join(&it), it))
    };
    Ok(chosen.flat_map(named).map(|(folder, name)| (name, folder)).collect())
}

/// What is amiss with the copies of a workspace, as the last refresh found it.
pub(crate) fn noted_troubles(workspace: &WorkspaceDir) -> Result<Vec<Problem>> {
    let own = targets::targets(workspace.library())?.kept.into_iter();
    let own = own.filter(|kept| kept.target.place == *workspace.place());
    let problems = |Kept { target, troubles, .. }| {
        troubles.into_iter().map(move |trouble| Problem::at(&target.folder, trouble))
    };
    Ok(own.flat_map(problems).collect())
}

fn refresh(
    workspace: &WorkspaceDir,
    target: &Target,
    wanted: &BTreeMap<String, &Usable>,
    only: Option<&HashSet<&SkillId>>,
) -> Result<Tally> {
    let owner = targets::targets(workspace.library())?.keeper(&target.place);
    let mut form = Form::default();
    form.add_reader(&target.agent);
    // Two clients may share a folder, by a link or in a project.
    target.clients.iter().for_each(|client| form.add_reader(client.id()));
    Folder { workspace, target, owner: &owner, form: &form, is_kept: true }.refresh(wanted, only)
}

fn troubles(target: &Target, tally: &Result<Tally>) -> Vec<Problem> {
    let Tally { edited, problems, .. } = match tally {
        Ok(tally) => tally,
        Err(error) => return vec![Problem::at(&target.folder, error)],
    };
    let waits = "It was edited in place, and stays until you approve or reject that edit";
    let edited = edited.iter().map(|id| (id.as_str(), waits));
    let failed = problems.iter().map(|it| (it.id.as_deref().unwrap_or_default(), &*it.message));
    let problem = |(id, why)| Problem::at(&target.folder, format!("The copy of '{id}': {why}"));
    edited.chain(failed).map(problem).collect()
}

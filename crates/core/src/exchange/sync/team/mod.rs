//! Shares skills with a team, through a repository of plain skill folders.
//!
//! What comes in waits for approval, and nothing goes out that the person has not been shown.

mod declined;
mod folders;
pub(super) mod links;
mod receiving;
pub(crate) mod sharing;

use std::collections::{BTreeMap, HashSet};
use std::ops::ControlFlow;

use self::folders::Folder;
use self::receiving::Receiving;
use self::sharing::SharePreview;
use super::checkout::Tree;
use super::mine::MARKER;
use super::remotes::{self, Opened, Stored};
use super::status::Remote;
use super::{AfterChange, Round, Run, Stop};
use crate::base::error::{Error, Result};
use crate::base::machine::Machine;
use crate::catalog::scan;
use crate::exchange::import::address::Address;
use crate::review::approval::Shown;
use crate::review::incoming::Incoming;
use crate::review::proposal;
use crate::skill::id::{SkillId, fold};
use crate::skill::lifecycle::Approval;
use crate::store::library::LibraryDir;
use crate::store::workspace::WorkspaceDir;
use crate::store::{places, usage};

pub(super) fn round(run: &mut Run) -> Result<Round, Stop> {
    let workspace = workspace_of(run.library, &run.remote.stored)?;
    let mut tips = run.checkout.fetch(&mut run.remote.stored.branch)?;
    let moves = usage::moves(&workspace)?;
    let fetched = run.remote.stored.branch.as_ref().and_then(|branch| tips.get(branch)).cloned();
    // A push that is refused must not keep the team's changes away.
    let sending = sharing::send(run, &workspace, &moves, &mut tips);
    if let Ok(Round::Overtaken) = sending {
        return sending;
    }
    let tip =
        run.remote.stored.branch.as_ref().and_then(|branch| tips.get(branch)).map(String::as_str);
    let tree = run.checkout.tree(tip)?;
    let folders = folders_of(run, &tree)?;
    let skills = scan::scan(&workspace)?.skills;
    let mut receiving =
        Receiving { run, tip: fetched.as_deref(), skills: &skills, moves: &moves, commits: None };
    let links = workspace.write(|writer| receiving.all(writer, &folders));
    (run.after_change)(workspace);
    (run.remote.stored.links, run.remote.stored.base) = (links?, tip.map(str::to_owned));
    sending
}

pub(super) fn standing(library: &LibraryDir, stored: Stored, status: &mut Remote) -> Result<()> {
    let workspace = workspace_of(library, &stored)?;
    let (moves, skills) = (usage::moves(&workspace)?, scan::scan(&workspace)?.skills);
    let linked: HashSet<SkillId> =
        stored.links.values().filter_map(|link| link.id(&moves)).collect();
    for skill in skills.into_iter().filter(|skill| linked.contains(&skill.id)) {
        let is_offered = workspace.proposal_dir(&skill.id).exists()
            && proposed_from(&workspace, skill.id.as_str())
                .is_some_and(|it| it.remote == status.name);
        status.behind += usize::from(is_offered || skill.card.approval == Approval::Pending);
        status.skills.push(skill.id);
    }
    let waiting = stored.links.values().filter(|link| link.outgoing.is_some());
    status.unsent = waiting.filter_map(|link| link.id(&moves)).collect();
    status.ahead = status.unsent.len();
    Ok(())
}

/// The commit behind a pending item, if a sync brought it.
pub(crate) fn incoming(workspace: &WorkspaceDir, id: &str) -> Option<Incoming> {
    if workspace.find_proposal(id).ok()?.is_some() {
        // Once an agent has added to it, it is no longer just that commit's.
        let request = proposal::proposal(workspace, id).ok()??.request;
        return request.incoming.filter(|incoming| incoming.by() == request.author);
    }
    let library = workspace.library();
    let all =
        remotes::names(library).ok()?.into_iter().flat_map(|name| remotes::read(library, &name));
    let here = all.filter(|stored| stored.place.as_ref() == Some(workspace.place()));
    let mut links = here.flat_map(|stored| stored.links.into_values());
    links.find(|link| fold(link.skill.as_str()) == fold(id))?.arrival
}

pub(crate) fn preview_share(
    workspace: &WorkspaceDir,
    ids: &[impl AsRef<str>],
    with: &str,
    machine: &Machine,
    after_change: AfterChange,
) -> Result<Vec<SharePreview>> {
    sharing::preview(workspace, &mut ready(workspace, with, machine, after_change)?, ids)
}

pub(crate) fn share(
    workspace: &WorkspaceDir,
    shown: &[Shown],
    with: &str,
    branch: Option<&str>,
    machine: &Machine,
    after_change: AfterChange,
) -> Result<Vec<SkillId>> {
    sharing::share(workspace, &mut ready(workspace, with, machine, after_change)?, shown, branch)
}

pub(crate) fn withdraw_share(
    workspace: &WorkspaceDir,
    ids: &[impl AsRef<str>],
    with: &str,
) -> Result<Vec<SkillId>> {
    let (name, _) = team_of(workspace, with)?;
    sharing::withdraw(workspace, &mut remotes::open(workspace.library(), &name)?, ids)
}

/// The team's remote of that name, after a first sync if it has had none.
fn ready(
    workspace: &WorkspaceDir,
    name: &str,
    machine: &Machine,
    after_change: AfterChange,
) -> Result<Opened> {
    let library = workspace.library();
    let (name, stored) = team_of(workspace, name)?;
    if stored.synced_at.is_none() {
        super::sync(
            library,
            Some(&name),
            machine,
            &mut || ControlFlow::Continue(()),
            after_change,
        )?;
    }
    let remote = remotes::open(library, &name)?;
    match (&remote.stored.synced_at, &remote.stored.trouble) {
        (None, Some((_, cause))) => Err(Error::Network(format!(
            "Nothing was shared, since '{name}' could not be read first: {cause}"
        ))),
        _ => Ok(remote),
    }
}

/// The remote of that name, as it is spelled on disk, if it is a team's and this workspace's.
fn team_of(workspace: &WorkspaceDir, name: &str) -> Result<(String, Stored)> {
    let library = workspace.library();
    let name = remotes::find(library, name)?;
    let stored = remotes::read(library, &name)?;
    match &stored.place {
        None => Err(Error::Invalid(format!(
            "'{name}' is your own remote, and gets every skill without sharing"
        ))),
        Some(place) if place != workspace.place() => Err(Error::Invalid(format!(
            "'{name}' belongs to the workspace '{}'. Copy the skill there, and share that",
            place.workspace
        ))),
        Some(_) => Ok((name, stored)),
    }
}

fn proposed_from(workspace: &WorkspaceDir, id: &str) -> Option<Incoming> {
    proposal::proposal(workspace, id).ok()??.request.incoming
}

fn workspace_of(library: &LibraryDir, stored: &Stored) -> Result<WorkspaceDir> {
    let place = stored.place.clone().filter(|place| places::has_workspace(library, place));
    let gone = || {
        Error::NotFound("Its workspace was removed. Bring that back, or remove the remote".into())
    };
    Ok(WorkspaceDir::new(library.clone(), place.ok_or_else(gone)?))
}

fn folders_of(run: &Run, tree: &Tree) -> Result<BTreeMap<String, Folder>> {
    if tree.contains_key(MARKER) {
        return Err(Error::Refused("It holds somebody's whole library, and no team's skills. If it is yours, add it as the remote of your own machines".into()));
    }
    let stored = &run.remote.stored;
    let address = Address { url: stored.url.clone(), reference: String::new() };
    Ok(folders::find(tree, &stored.folder, &address.repository()))
}

//! The person's other machines, and their teams. None of this is open to an agent.

use std::ops::ControlFlow;

use super::library::Library;
use super::workspace::Workspace;
use crate::base::error::Result;
use crate::base::machine::Machine;
use crate::exchange::sync::status::{self, Remote};
use crate::exchange::sync::team::sharing::SharePreview;
use crate::exchange::sync::{self, SyncReport, remotes, team};
use crate::review::approval::Shown;
use crate::review::incoming::Incoming;
use crate::serve::routing;
use crate::skill::id::SkillId;
use crate::store::own::{self, Sharing};
use crate::store::workspace::WorkspaceDir;

const MANAGE: &str = "see or change remotes";

impl Library {
    /// Whether git or a sync service takes the library's own folder to other machines.
    pub fn sharing(&self) -> Sharing {
        self.dir.sharing()
    }

    /// Says whether one does, or with `None` leaves that to be detected.
    pub fn set_shared(&self, shared: Option<bool>) -> Result<Sharing> {
        self.dir.update_settings(|settings| settings.shared = shared)?;
        own::settle_in(&self.dir)?;
        routing::announce_ties(&self.dir)?;
        Ok(self.sharing())
    }

    /// The remotes and how they stand. It does not use the network.
    pub fn remotes(&self) -> Result<Vec<Remote>> {
        self.require_person(MANAGE)?;
        status::remotes(&self.dir)
    }

    /// Adds a repository through which the whole library stays the same on the person's machines.
    /// Whoever can push to it can change their skills.
    pub fn add_own_remote(&self, name: &str, url: &str) -> Result<()> {
        self.require_person(MANAGE)?;
        remotes::add(&self.dir, name, url, None)
    }

    /// Forgets a remote. The skills stay, here and there.
    pub fn remove_remote(&self, name: &str) -> Result<()> {
        self.require_person(MANAGE)?;
        remotes::remove(&self.dir, name)
    }

    /// Makes the next sync join both sides as the first did, after the remote's history was rewritten.
    pub fn rejoin_remote(&self, name: &str) -> Result<()> {
        self.require_person(MANAGE)?;
        remotes::rejoin(&self.dir, name)
    }

    /// Syncs with one remote, or with all. A remote's failure is among the report's problems.
    /// `go_on` is asked all along, and breaks to cancel.
    pub fn sync(
        &self,
        only: Option<&str>,
        machine: &Machine,
        go_on: &mut dyn FnMut() -> ControlFlow<()>,
    ) -> Result<SyncReport> {
        self.require_person("sync")?;
        sync::sync(&self.dir.clone().on(machine.clone()), only, machine, go_on, &after_change)
    }
}

impl Workspace {
    /// Adds a team's repository, whose skills are in `folder` or anywhere in it.
    pub fn add_team_remote(&self, name: &str, url: &str, folder: Option<&str>) -> Result<()> {
        self.require_person(MANAGE)?;
        remotes::add(self.dir().library(), name, url, Some((self.place(), folder)))
    }

    /// What sharing these skills would send. A remote that has never been synced is, first.
    pub fn preview_share(
        &self,
        ids: &[impl AsRef<str>],
        with: &str,
        machine: &Machine,
    ) -> Result<Vec<SharePreview>> {
        self.require_person("share skills")?;
        self.intent(|workspace| team::preview_share(workspace, ids, with, machine, &after_change))
    }

    /// Has the next sync send these skills as they were shown: to the remote's branch, or to
    /// `branch` for a pull request.
    pub fn share(
        &self,
        shown: &[Shown],
        with: &str,
        branch: Option<&str>,
        machine: &Machine,
    ) -> Result<Vec<SkillId>> {
        self.require_person("share skills")?;
        self.intent(|workspace| team::share(workspace, shown, with, branch, machine, &after_change))
    }

    /// Takes back skills that were shared and that no sync has sent yet.
    pub fn withdraw_share(&self, ids: &[impl AsRef<str>], with: &str) -> Result<Vec<SkillId>> {
        self.require_person("withdraw what was shared")?;
        team::withdraw_share(&self.dir(), ids, with)
    }

    /// The commit behind a pending item, if a sync brought it. An agent is told of none.
    pub fn incoming(&self, id: &str) -> Option<Incoming> {
        self.require_person("read what awaits approval").ok()?;
        team::incoming(&self.dir(), id)
    }
}

/// Does what follows any intent, for a workspace that a sync has changed.
fn after_change(changed: WorkspaceDir) {
    let workspace =
        Workspace::of(WorkspaceDir::new(changed.library().clone(), changed.place().clone()));
    let events = changed.into_changes();
    workspace.intent(|dir| events.map(|events| dir.note_changes(events)));
}

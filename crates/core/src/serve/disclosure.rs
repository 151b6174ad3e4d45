//! What an agent may read with the commands that are meant for the person: usable skills in the
//! versions that were approved, and its own proposals.

use super::audience::Audience;
use super::usable::usable_skill;
use crate::base::actor::Actor;
use crate::base::error::{Error, Result};
use crate::catalog::lookup;
use crate::review::proposal::{self, Proposal, ProposedAction};
use crate::skill::lifecycle::Source;
use crate::store::activity::{self, Action};
use crate::store::history::History;
use crate::store::workspace::WorkspaceDir;

/// Refuses an agent a skill that is not usable, and those of its versions that were never reviewed.
pub(crate) fn check_skill(
    workspace: &WorkspaceDir,
    id: &str,
    versions: &[Option<&str>],
) -> Result<()> {
    if *workspace.actor() == Actor::Person {
        return Ok(());
    }
    let skill = Audience::of(workspace).admit(usable_skill(workspace, id)?)?;
    skill.require_as_approved(workspace)?;
    let history = History::read(workspace.history_dir(skill.id()))?;
    let mut asked = versions.iter().flatten().flat_map(|label| history.find(label));
    match asked.find(|state| !state.info.reviewed) {
        Some(state) => Err(Error::Refused(format!(
            "Version {} of '{id}' was never approved, so an agent cannot read it",
            state.info.version
        ))),
        None => Ok(()),
    }
}

/// Refuses an agent a pending item but its own, and its own where that would quote an unusable skill.
pub(crate) fn check_pending(workspace: &WorkspaceDir, id: &str) -> Result<()> {
    if *workspace.actor() == Actor::Person {
        return Ok(());
    }
    match own_proposal(workspace, id)?.map(|own| own.request) {
        Some(request) if request.action == ProposedAction::Create => Ok(()),
        Some(request) if request.action != ProposedAction::Restore => {
            check_skill(workspace, id, &[request.target.as_deref()])
        }
        _ => workspace
            .library()
            .require_person("read what awaits approval, but for its own proposals"),
    }
}

pub(crate) fn check_event(workspace: &WorkspaceDir, position: u64) -> Result<()> {
    if *workspace.actor() == Actor::Person {
        return Ok(());
    }
    let since = activity::lines::read_since(workspace.root(), position)?;
    let Some(event) = activity::parse(&since).next() else { return Ok(()) };
    if matches!(event.action, Action::Proposed | Action::Rejected) {
        return workspace.library().require_person("read what was proposed or rejected");
    }
    check_skill(
        workspace,
        event.skill.as_str(),
        &[event.version.as_deref(), event.previous.as_deref()],
    )
}

/// The new skill that the acting agent has proposed under this id.
pub(crate) fn own_new_skill(workspace: &WorkspaceDir, id: &str) -> Result<Option<Proposal>> {
    if *workspace.actor() == Actor::Person || lookup::locate(workspace, id).is_ok() {
        return Ok(None);
    }
    Ok(own_proposal(workspace, id)?.filter(|own| own.request.action == ProposedAction::Create))
}

fn own_proposal(workspace: &WorkspaceDir, id: &str) -> Result<Option<Proposal>> {
    Ok(proposal::proposal(workspace, id)?.filter(|Proposal { request, .. }| {
        request.source == Source::Agent && request.author == workspace.actor().name()
    }))
}

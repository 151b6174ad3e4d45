//! Which of the usable skills a published folder gets.

use std::collections::BTreeMap;

use super::plan::Planned;
use crate::exchange::routes::ledger::Ledger;
use crate::exchange::routes::plan::Will;
use crate::exchange::routes::router::{Router, Seat};
use crate::serve::usable::Usable;
use crate::store::workspace::WorkspaceDir;

/// Those that are on for all its readers wherever they read it, and that one of them lacks.
pub(super) fn chosen<'s>(
    workspace: &WorkspaceDir,
    Planned { target, form, .. }: &Planned,
    all: &BTreeMap<String, &'s Usable>,
) -> BTreeMap<String, &'s Usable> {
    let ledger = Ledger::read(workspace.library()).unwrap_or_default();
    let (will, projects) = (Will::new(workspace, &ledger), target.project.as_slice());
    let readers = form.readers().map(|agent| {
        let seat =
            Seat { agent, machine: workspace.library().machine(), projects, is_inside: true };
        (agent, Router::new(workspace, &ledger, seat, all.values().map(|it| (it.id(), it.card()))))
    });
    let readers: Vec<_> = readers.collect();
    let is_chosen = |skill: &Usable| {
        let known @ (id, card) = (skill.id(), skill.card());
        readers.iter().all(|(agent, _)| {
            will.switches.is_on_throughout(id, card, agent.id, target.project.as_deref())
        }) && readers.iter().any(|(_, router)| {
            router.loaded(id).all(|original| will.against(known, original).is_some())
        })
    };
    all.iter().filter(|(_, skill)| is_chosen(skill)).map(|(name, it)| (name.clone(), *it)).collect()
}

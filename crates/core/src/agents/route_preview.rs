//! The copies and the switches that connecting a client brings, and that disconnecting takes back.

use std::path::PathBuf;

use serde::Serialize;
use ts_rs::TS;

use super::connect::Direction;
use super::following;
use crate::base::clients::Client;
use crate::base::error::Result;
use crate::base::machine::Machine;
use crate::exchange::publish::kept;
use crate::exchange::routes::ledger::{Governed, Ledger};
use crate::exchange::routes::plan::{self, Planner, Wish};
use crate::exchange::routes::switch::Said;
use crate::store::library::LibraryDir;

/// What changes in a client beside its hooks and its server.
#[derive(Clone, Debug, Default, Serialize, TS)]
#[ts(export)]
#[non_exhaustive]
pub struct RouteChanges {
    /// The real copies that are written, or removed.
    pub copies: Vec<RouteChange>,
    /// The agent's own skills that are switched off, or on again.
    pub switches: Vec<RouteChange>,
    /// Whether the client already follows the library, or already does not.
    pub is_settled: bool,
}

/// One copy, or one switch.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(export)]
#[non_exhaustive]
pub struct RouteChange {
    /// What the agent calls the skill.
    pub name: String,
    /// The copy's folder, or the file of settings.
    pub path: PathBuf,
    /// Why, as what follows "It". None for what is taken back.
    pub reason: Option<String>,
}

pub(crate) fn preview(
    library: &LibraryDir,
    client: Client,
    direction: Direction,
    machine: &Machine,
) -> Result<RouteChanges> {
    let ledger = Ledger::read(library)?;
    match (direction, ledger.clients.iter().find(|it| it.is(client, machine))) {
        (Direction::Connect, None) => coming(library, &ledger, &Governed::new(client, machine)),
        (Direction::Disconnect, Some(governed)) => going(library, governed),
        _ => Ok(RouteChanges { is_settled: true, ..RouteChanges::default() }),
    }
}

fn coming(library: &LibraryDir, ledger: &Ledger, governed: &Governed) -> Result<RouteChanges> {
    let (mut changes, said) = (RouteChanges::default(), Said::default());
    for workspace in following::served(library) {
        let planner = Planner::new(&workspace, ledger)?;
        let mut off = planner.switches(ledger, governed);
        off.retain(|(entry, ..)| !said.is_off(entry));
        for level in plan::levels(&workspace) {
            let assumed = off.iter().map(|(entry, ..)| entry.clone()).collect();
            let Wish { target, skills, taken } =
                planner.wish(ledger, governed, level.as_deref(), assumed);
            let (skills, reasons): (Vec<_>, Vec<_>) = skills.into_iter().unzip();
            for (name, skill) in kept::name_copies(library, &target, &skills, &taken)? {
                let reason = skills.iter().zip(&reasons).find(|(it, _)| it.id() == skill.id());
                let reason = reason.map(|(_, unfit)| unfit.words().to_owned());
                changes.copies.push(RouteChange { path: target.folder.join(&name), name, reason });
            }
        }
        changes.switches.extend(off.into_iter().map(|(entry, name, cause)| RouteChange {
            name,
            path: entry.file,
            reason: Some(cause.words().to_owned()),
        }));
    }
    Ok(changes)
}

fn going(library: &LibraryDir, governed: &Governed) -> Result<RouteChanges> {
    let copies = kept::copies(library, |target| following::is_for(target, governed))?.into_iter();
    let switches = governed
        .switched
        .iter()
        .map(|it| (it.entry.skill_name().to_owned(), it.entry.file.clone()));
    let change = |(name, path)| RouteChange { name, path, reason: None };
    Ok(RouteChanges {
        copies: copies.map(change).collect(),
        switches: switches.map(change).collect(),
        is_settled: false,
    })
}

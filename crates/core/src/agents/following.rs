//! Keeps what the connected agents load by themselves in step with the library: the switches in
//! their settings, and the copies in their folders.

use std::collections::HashSet;
use std::fs;
use std::path::PathBuf;

use super::config::ConfigFile;
use super::connect::has_hooks;
use super::native_switches;
use crate::base::clients::Client;
use crate::base::error::{Error, OrLog, Result};
use crate::base::machine::Machine;
use crate::base::problem::Problem;
use crate::catalog::archive::slots::{self, Shelf};
use crate::disk::cache;
use crate::disk::files::resolved;
use crate::disk::stamp::Stamp;
use crate::exchange::publish::targets::Target;
use crate::exchange::publish::{kept, refresh};
use crate::exchange::routes::ledger::{self, Governed, Ledger};
use crate::exchange::routes::plan::{self, Planner, Wish};
use crate::serve::routing::{self, Routing};
use crate::skill::id::SkillId;
use crate::store::activity::Event;
use crate::store::library::LibraryDir;
use crate::store::places::{self, Place};
use crate::store::stale_cache;
use crate::store::workspace::WorkspaceDir;

type Only<'a> = Option<&'a HashSet<&'a SkillId>>;

/// Follows a change to one workspace's skills.
pub(crate) fn after(workspace: &WorkspaceDir, events: &[Event]) {
    if let Some(skills) = refresh::changed_by(events) {
        let is_due = |place: &Place| place == workspace.place();
        refresh::where_due(workspace.library(), is_due, Some(&skills), has_hooks);
        follow(workspace.library(), is_due, Some(&skills)).or_log("following a change");
    }
}

/// Follows a change to which workspace reaches which agent, or to what fits the budget.
pub(crate) fn everywhere(library: &LibraryDir) {
    refresh::where_due(library, |_| true, None, has_hooks);
    follow(library, |_| true, None).or_log("following a change");
}

/// Follows a change to what is published, which an agent may read in place of copies of its own.
pub(crate) fn after_publishing(workspace: &WorkspaceDir) {
    follow(workspace.library(), |place| place == workspace.place(), None)
        .or_log("following a change");
}

/// Catches up with what other programs did. Every command begins so, and most find nothing new.
pub(crate) fn catch_up(workspace: &WorkspaceDir) {
    let library = workspace.library();
    let is_due =
        |place: &Place| place == workspace.place() || !places::has_workspace(library, place);
    refresh::where_due(library, is_due, None, has_hooks);
    let ledger = Ledger::read(library).unwrap_or_default();
    let (seen, now) = (workspace.cache_dir().join("followed"), stamps(workspace, &ledger));
    if !ledger.clients.is_empty() && cache::load::<Vec<Option<Stamp>>>(&seen).as_ref() != Some(&now)
    {
        let followed = follow(library, is_due, None);
        if followed.is_ok() {
            cache::store(&seen, &now);
        }
        followed.or_log("catching up with the agents");
    }
}

/// These differ once a skill, a setting or a plugin has come, gone or changed.
fn stamps(workspace: &WorkspaceDir, ledger: &Ledger) -> Vec<Option<Stamp>> {
    let library = workspace.library();
    let mut paths = vec![ledger::path(library), library.settings_path(), workspace.skills_dir()];
    paths.push(stale_cache::scan_cache(workspace));
    for governed in &ledger.clients {
        let (client, machine) = (governed.client, governed.machine());
        paths.extend(client.agent().user_folders(&machine));
        paths.extend([client.settings_path(&machine), client.hooks_path(&machine)]);
        let installs = ["plugins/installed_plugins.json", "extensions", "commands", "config.json"];
        paths.extend(installs.map(|name| client.folder(&machine).join(name)));
    }
    paths.iter().map(|path| fs::metadata(path).ok().map(|it| Stamp::of(&it))).collect()
}

/// From now on the client follows the library.
pub(crate) fn govern(library: &LibraryDir, client: Client, machine: &Machine) -> Result<()> {
    let _lock = ledger::lock(library)?;
    let mut ledger = Ledger::read(library)?;
    if ledger.clients.iter().any(|it| it.is(client, machine)) {
        return Ok(());
    }
    let (mut governed, skills) = (Governed::new(client, machine), skills_folder(client, machine));
    governed.made.extend(Some(skills).filter(|folder| !folder.exists()));
    ledger.clients.push(governed);
    ledger.write(library)
}

fn skills_folder(client: Client, machine: &Machine) -> PathBuf {
    client.folder(machine).join("skills")
}

/// What came of letting clients go.
#[derive(Default)]
pub(crate) struct Released {
    pub switches: usize,
    pub copies: usize,
    pub left: Vec<Problem>,
}

/// Lifts the switches of these clients and removes their unchanged copies. A client whose
/// switches cannot be lifted stays in the ledger, so that it is tried again.
pub(crate) fn release(library: &LibraryDir, is_it: impl Fn(&Governed) -> bool) -> Result<Released> {
    let mut released = Released::default();
    if !Ledger::read(library)?.clients.iter().any(&is_it) {
        return Ok(released);
    }
    let _lock = ledger::lock(library)?;
    let mut ledger = Ledger::read(library)?;
    for index in (0..ledger.clients.len()).rev() {
        let governed = ledger.clients[index].clone();
        if !is_it(&governed) {
            continue;
        }
        let (copies, left) = kept::withdraw(library, |target| is_for(target, &governed))?;
        released.copies += copies;
        released.left.extend(left);
        let skills = skills_folder(governed.client, &governed.machine());
        if governed.made.contains(&skills) {
            // It fails for a folder that holds something.
            let _ = fs::remove_dir(skills);
        }
        let lifted = native_switches::apply(library, &mut ledger, index, |_| true, &[]);
        released.switches += governed.switched.len() - ledger.clients[index].switched.len();
        match lifted {
            Ok(()) => drop(ledger.clients.remove(index)),
            Err(error) => {
                let settings = governed.client.settings_path(&governed.machine());
                released.left.push(Problem::at(&settings, &error));
                ledger.clients[index].trouble = Some(error.to_string());
            }
        }
    }
    ledger.write(library).map(|()| released)
}

pub(super) fn is_for(target: &Target, governed: &Governed) -> bool {
    target.agent == governed.client.id()
        && target.hooks == Some(governed.client.hooks_path(&governed.machine()))
}

/// A file that cannot be read says nothing of its hooks, as while an editor has it half written.
fn is_disconnected(library: &LibraryDir, governed: &Governed) -> bool {
    let (client, path) = (governed.client, governed.client.hooks_path(&governed.machine()));
    !has_hooks(library, client, &path)
        && ConfigFile::read(client, path, Vec::new()).and_then(|hooks| hooks.value()).is_ok()
}

/// The workspaces that serve agents somewhere.
pub(crate) fn served(library: &LibraryDir) -> Vec<WorkspaceDir> {
    let Routing { elsewhere, ties, .. } = routing::routing(library);
    let mut seen = HashSet::new();
    let places = elsewhere.into_iter().chain(ties.into_iter().map(|tie| tie.place));
    let places = places.filter(|it| places::has_workspace(library, it) && seen.insert(it.clone()));
    places.map(|place| WorkspaceDir::new(library.clone(), place)).collect()
}

fn follow(library: &LibraryDir, is_due: impl Fn(&Place) -> bool, only: Only) -> Result<()> {
    release(library, |governed| is_disconnected(library, governed))?;
    if Ledger::read(library)?.clients.is_empty() {
        // A copy that was edited in place outlasts its connection, until the person has decided.
        return kept::withdraw(library, |_| true).map(drop);
    }
    let _lock = ledger::lock(library)?;
    let (before, served) = (Ledger::read(library)?, served(library));
    let mut ledger = before.clone();
    ledger.declined.retain(|it| {
        let workspace = WorkspaceDir::new(library.clone(), it.place.clone());
        slots::slots(&workspace, Shelf::Rejected)
            .map_or(true, |mut all| all.any(|slot| slot.name == it.slot))
    });
    let mut connected: Vec<usize> = (0..ledger.clients.len())
        .filter(|&at| !is_disconnected(library, &ledger.clients[at]))
        .collect();
    // A client that reads another's folder needs no copy of what has been put there.
    connected.sort_by_key(|&at| Client::each().position(|it| it == ledger.clients[at].client));
    let due = served.iter().filter(|workspace| is_due(workspace.place()));
    let planners = due.map(|workspace| Ok((workspace, Planner::new(workspace, &ledger)?)));
    let planners = planners.collect::<Result<Vec<_>, Error>>()?;

    let is_served = |place: &Place| served.iter().any(|workspace| workspace.place() == place);
    for &index in &connected {
        let wanted = planners.iter().flat_map(|(workspace, planner)| {
            let off = planner.switches(&ledger, &ledger.clients[index]).into_iter();
            off.map(|(entry, ..)| (entry, workspace.place().clone()))
        });
        let (wanted, is_due) = (Vec::from_iter(wanted), |it: &Place| is_due(it) || !is_served(it));
        let applied = native_switches::apply(library, &mut ledger, index, is_due, &wanted);
        ledger.clients[index].trouble = applied.err().map(|error| error.to_string());
    }
    if ledger != before {
        ledger.write(library)?;
    }

    kept::withdraw(library, |target| {
        let workspace = served.iter().find(|workspace| *workspace.place() == target.place);
        !workspace.is_some_and(|workspace| plan::levels(workspace).contains(&target.project))
            || !connected.iter().any(|&index| is_for(target, &ledger.clients[index]))
    })?;
    for (workspace, planner) in &planners {
        // Two clients whose folders are one get one set of copies.
        let mut folders: HashSet<PathBuf> = HashSet::new();
        for (level, &index) in
            plan::levels(workspace).iter().flat_map(|it| connected.iter().map(move |at| (it, at)))
        {
            let Wish { target, skills, taken } =
                planner.wish(&ledger, &ledger.clients[index], level.as_deref(), Vec::new());
            if folders.insert(resolved(&target.folder)) {
                let skills: Vec<_> = skills.into_iter().map(|(skill, _)| skill).collect();
                kept::keep(workspace, &target, &skills, &taken, only)?;
            }
        }
    }
    Ok(())
}

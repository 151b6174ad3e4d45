//! The routes of the agent that is calling, for its hook and its tools.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};

use super::ledger::Ledger;
use super::router::{Course, Known, Router, Seat};
use crate::base::clients::Client;
use crate::base::machine::Machine;
use crate::catalog::{installed, scan};
use crate::disk::files::resolved;
use crate::serve::context::way::{OwnSkill, Way, Ways};
use crate::serve::usable::Usable;
use crate::skill::id::SkillId;
use crate::skill::location::SKILL_FILE;
use crate::store::workspace::WorkspaceDir;

/// The client that is acting, and what is known of it.
struct Caller {
    client: Client,
    ledger: Ledger,
    machine: Option<Machine>,
    projects: Vec<PathBuf>,
}

impl Caller {
    fn of(workspace: &WorkspaceDir) -> Option<Self> {
        let (client, library) = (workspace.actor().name().parse().ok()?, workspace.library());
        // Without the ledger every switch counts as the person's, and nothing is sent in its place.
        let ledger = Ledger::read(library).unwrap_or_default();
        let noted = || ledger.clients.iter().filter(|it| it.client == client);
        // Codex passes its server few variables, so what was noted counts unless the caller's fits.
        let is_noted = |own: &&Machine| noted().any(|it| it.is(client, own));
        let machine = (library.machine().filter(is_noted).cloned())
            .or_else(|| Some(noted().next()?.machine()))
            .or_else(|| library.machine().cloned());
        let folder = workspace.working_folder().map(resolved);
        let projects = folder.map(|it| installed::projects_at(&it)).unwrap_or_default();
        Some(Self { client, ledger, machine, projects })
    }

    fn router<'s>(
        &self,
        workspace: &WorkspaceDir,
        skills: impl IntoIterator<Item = Known<'s>>,
    ) -> Router<'_> {
        let (agent, machine) = (self.client.agent(), self.machine.as_ref());
        let seat = Seat { agent, machine, projects: &self.projects, is_inside: true };
        Router::new(workspace, &self.ledger, seat, skills)
    }

    fn way(&self, router: &Router, skill: &Usable) -> Way {
        let (name, file) = match router.course((skill.id(), skill.card())) {
            Course::Own(original) => (original.name(), original.document.clone()),
            Course::Copy(folder) => {
                let file = folder.join(SKILL_FILE);
                (installed::stem_of(&file).to_owned(), file)
            }
            Course::Hidden(_) => return Way::Withheld,
            Course::Pointer(_) | Course::Injected => return Way::Text,
        };
        let is_refused = skill.manual_only() && self.client.agent().honours_manual_only;
        let tool = self.client.facts().skill_tool.filter(|_| !is_refused).map(|(tool, _)| tool);
        Way::Own(OwnSkill { name, file, tool })
    }
}

/// Runs `work` with the caller's ways. Nothing is read until a skill is asked about, and the
/// agent's own folders only for an import.
pub(crate) fn with_ways<T>(workspace: &WorkspaceDir, work: impl FnOnce(Ways) -> T) -> T {
    let caller = OnceCell::new();
    let (of_imports, of_others) = (OnceCell::new(), OnceCell::new());
    work(&|skill, all| {
        let Some(caller) = caller.get_or_init(|| Caller::of(workspace)) else { return Way::Text };
        let router = match skill.card().imported_from {
            Some(_) => of_imports.get_or_init(|| {
                caller.router(workspace, all.iter().map(|it| (it.id(), it.card())))
            }),
            None => of_others.get_or_init(|| caller.router(workspace, [])),
        };
        caller.way(router, skill)
    })
}

/// The skill whose original the caller knows by this name. A plugin's may go without its prefix.
pub(crate) fn original_named(workspace: &WorkspaceDir, name: &str) -> Option<SkillId> {
    let is_short_for = |whole: &str| whole.split_once(':').is_some_and(|(_, own)| own == name);
    original(workspace, |it| {
        let whole = it.name();
        whole == name || (it.plugin.is_some() && is_short_for(&whole))
    })
}

/// The skill whose original this file is.
pub(crate) fn original_at(workspace: &WorkspaceDir, file: &Path) -> Option<SkillId> {
    let real = resolved(file);
    original(workspace, |it| resolved(&it.document) == real)
}

fn original(
    workspace: &WorkspaceDir,
    is_it: impl Fn(&installed::Installed) -> bool,
) -> Option<SkillId> {
    let (caller, skills) = (Caller::of(workspace)?, scan::scan(workspace).ok()?.skills);
    caller.router(workspace, skills.iter().map(|it| (&it.id, &it.card))).skill_of(is_it).cloned()
}

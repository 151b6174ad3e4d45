//! What a connected client's settings and folders must hold for it to follow one workspace.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::edited::Edited;
use super::ledger::{Declined, Governed, Ledger};
use super::router::{Course, Known, Router, Seat, Unfit};
use super::switch::Entry;
use crate::base::clients::table::Agent;
use crate::base::error::Result;
use crate::base::machine::Machine;
use crate::catalog::archive::slots::{self, Shelf};
use crate::catalog::installed::{Installed, plugins};
use crate::catalog::scan::{Card, Scan};
use crate::catalog::switches::{Switches, repository};
use crate::exchange::publish::targets::Target;
use crate::serve::routing;
use crate::serve::stand_in::scan_approved;
use crate::serve::usable::{self, Usable};
use crate::skill::bundle::read_document;
use crate::skill::id::SkillId;
use crate::skill::lifecycle::Approval;
use crate::skill::location::SKILL_FILE;
use crate::store::workspace::WorkspaceDir;

/// An agent lists each copy to its model with every message, so more would crowd out the work.
const MOST_COPIES: usize = 300;

/// Why an agent is not to load a skill's original.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Cause {
    Off,
    /// It is off in some folders, and the agent's setting knows no folders.
    Limited,
    Edited,
    Archived,
    Rejected,
}

/// What the library wants of the agents' originals.
pub(crate) struct Will<'w> {
    workspace: &'w WorkspaceDir,
    declined: Vec<Declined>,
    pub switches: Switches,
    edited: Edited<'w>,
}

impl<'w> Will<'w> {
    pub fn new(workspace: &'w WorkspaceDir, ledger: &Ledger) -> Self {
        let declined =
            ledger.declined.iter().filter(|it| it.place == *workspace.place()).cloned().collect();
        Self {
            workspace,
            declined,
            switches: Switches::read(workspace),
            edited: Edited::new(workspace),
        }
    }

    /// Importing alone switches nothing off, so a skill that awaits approval has no cause.
    pub fn against(&self, (id, card): Known, original: &Installed) -> Option<Cause> {
        let (agent, project) = (original.agent.id, original.project.as_deref());
        let is_declined = self.declined.iter().any(|it| {
            it.skill == *id && it.stayed_at.is_some() && it.stayed_at == card.import_digest
        });
        if card.approval != Approval::Approved {
            None
        } else if !card.enabled || !self.switches.is_on(id, card, Some(agent), None) {
            Some(Cause::Off)
        } else if self.switches.names_folders(id, card)
            && !self.switches.is_on_throughout(id, card, agent, project)
        {
            Some(Cause::Limited)
        } else if !self.switches.is_on_throughout(id, card, agent, project) {
            // It is another repository's own, so our version would not take this original's place.
            None
        } else {
            (is_declined || self.edited.is_edited(id, card)).then_some(Cause::Edited)
        }
    }
}

/// One workspace's skills, read once for all clients.
pub(crate) struct Planner<'w> {
    will: Will<'w>,
    scan: Scan,
    /// The archived imports, and the rejected ones whose originals are to be off.
    shelved: Vec<(SkillId, Card, Cause)>,
}

/// The copies that one folder should hold.
pub(crate) struct Wish {
    pub target: Target,
    pub skills: Vec<(Usable, Unfit)>,
    /// The names that the agent knows other skills by.
    pub taken: HashSet<String>,
}

impl<'w> Planner<'w> {
    pub fn new(workspace: &'w WorkspaceDir, ledger: &Ledger) -> Result<Self> {
        let (will, mut shelved) = (Will::new(workspace, ledger), Vec::new());
        for (shelf, cause) in
            [(Shelf::Archive, Cause::Archived), (Shelf::Rejected, Cause::Rejected)]
        {
            let is_declined = |name: &str| {
                will.declined.iter().any(|it| it.slot == name && it.stayed_at.is_none())
            };
            let slots = slots::slots(workspace, shelf)?;
            let slots = slots.filter(|slot| shelf == Shelf::Archive || is_declined(&slot.name));
            shelved.extend(slots.filter_map(|slot| {
                let (document, _) =
                    read_document(&slot.folder.join(SKILL_FILE), &slot.name).ok()?;
                let card = Card::of(&document, None);
                let counts = shelf == Shelf::Rejected || card.approval == Approval::Approved;
                counts.then_some((slot.name.parse().ok()?, card, cause))
            }));
        }
        Ok(Self { will, scan: scan_approved(workspace)?, shelved })
    }

    fn live(&self) -> impl Iterator<Item = Known<'_>> {
        self.scan.skills.iter().map(|skill| (&skill.id, &skill.card))
    }

    /// The switches that are to be off in this client, each with the original's name and the reason.
    pub fn switches(&self, ledger: &Ledger, governed: &Governed) -> Vec<(Entry, String, Cause)> {
        let workspace = self.will.workspace;
        let (agent, machine) = (governed.client.agent(), governed.machine());
        let shelved = || self.shelved.iter().map(|(id, card, _)| (id, card));
        let sources = source_projects(self.live().chain(shelved()));
        let projects = projects(workspace, agent, &machine, &sources);
        let seat = Seat { agent, machine: Some(&machine), projects: &projects, is_inside: false };
        let serves_elsewhere = serves(workspace, None);
        let is_ours = |original: &&Installed| original.project.is_some() || serves_elsewhere;

        let (mut off, mut claimed) = (Vec::new(), HashSet::new());
        let router = Router::new(workspace, ledger, seat, self.live());
        for skill in self.live() {
            for original in router.originals(skill.0).iter().filter(is_ours) {
                claimed.insert(&original.document);
                let cause = self.will.against(skill, original);
                off.extend(
                    cause.and_then(|it| Some((router.switch_of(original)?, original.name(), it))),
                );
            }
        }
        let of_shelved = Router::new(workspace, ledger, seat, shelved());
        for (id, _, cause) in &self.shelved {
            let originals = of_shelved.originals(id).iter().filter(is_ours);
            for original in originals.filter(|it| !claimed.contains(&it.document)) {
                off.extend(
                    router.switch_of(original).map(|entry| (entry, original.name(), *cause)),
                );
            }
        }
        let mut seen = HashSet::new();
        off.retain(|(entry, ..)| seen.insert(entry.clone()));
        off
    }

    /// The copies that a client needs at one level, with the switches in `assumed` taken as made.
    pub fn wish(
        &self,
        ledger: &Ledger,
        governed: &Governed,
        project: Option<&Path>,
        assumed: Vec<Entry>,
    ) -> Wish {
        let Will { workspace, switches, .. } = &self.will;
        let (agent, machine) = (governed.client.agent(), governed.machine());
        let projects = Vec::from_iter(project.map(Path::to_owned));
        let seat = Seat { agent, machine: Some(&machine), projects: &projects, is_inside: true };
        let router = Router::new(workspace, ledger, seat, self.live()).assuming(assumed);
        let target = Target::new(workspace.place(), agent, projects.first().cloned(), &machine);

        let mut wanted = HashMap::new();
        for skill @ (id, card) in self.live() {
            if let Course::Pointer(unfit) = router.course_without_copy(skill)
                && switches.is_on_throughout(id, card, agent.id, project)
                && !router.copies().is_beside(id, &target.folder)
            {
                wanted.insert(id, unfit);
            }
        }
        let skills = usable::among(workspace, &self.scan, |id| wanted.contains_key(id));
        let mut skills: Vec<_> = skills.into_iter().map(|it| (wanted[it.id()], it)).collect();
        if skills.len() > MOST_COPIES {
            // A copy that is there stays, so that none comes and goes with each use of another.
            skills.sort_by_cached_key(|(unfit, skill)| {
                let is_new = router.copies().of(skill.id()).next().is_none();
                (matches!(unfit, Unfit::TooLarge), is_new, std::cmp::Reverse(skill.use_count()))
            });
            skills.truncate(MOST_COPIES);
        }
        let replaced = skills.iter().flat_map(|(_, skill)| router.originals(skill.id()));
        let taken = replaced.map(Installed::name).collect();
        Wish { target, skills: skills.into_iter().map(|(unfit, it)| (it, unfit)).collect(), taken }
    }
}

/// The levels at which a workspace serves: the tied folders, or none for every other folder.
pub(crate) fn levels(workspace: &WorkspaceDir) -> Vec<Option<PathBuf>> {
    let tied = routing::projects(workspace).unwrap_or_default().into_iter();
    let tied = tied.filter(|folder| folder.is_dir() && serves(workspace, Some(folder)));
    tied.map(Some).chain(serves(workspace, None).then_some(None)).collect()
}

fn serves(workspace: &WorkspaceDir, project: Option<&Path>) -> bool {
    let serving = match project {
        Some(project) => routing::serving(workspace.library(), project).ok(),
        None => routing::routing(workspace.library()).elsewhere,
    };
    serving.as_ref() == Some(workspace.place())
}

/// The projects from whose agents' folders these skills were imported.
pub(super) fn source_projects<'s>(skills: impl Iterator<Item = Known<'s>>) -> BTreeSet<&'s str> {
    skills.filter_map(|(_, card)| repository::project_of(card)).collect()
}

/// The projects that the workspace serves, and in which the agent may have one of its skills.
pub(super) fn projects(
    workspace: &WorkspaceDir,
    agent: &Agent,
    machine: &Machine,
    sources: &BTreeSet<&str>,
) -> Vec<PathBuf> {
    let mut projects: BTreeSet<PathBuf> = sources.iter().map(PathBuf::from).collect();
    projects.extend(routing::projects(workspace).unwrap_or_default());
    projects.extend(plugins::of(agent, machine).into_iter().flatten().filter_map(|it| it.project));
    projects.into_iter().filter(|project| serves(workspace, Some(project))).collect()
}

impl Cause {
    /// What follows "It".
    pub fn words(self) -> &'static str {
        match self {
            Self::Off => "is switched off here",
            Self::Limited => "is switched off in some folders",
            Self::Edited => "differs from your version here",
            Self::Archived => "is archived here",
            Self::Rejected => "was rejected here",
        }
    }
}

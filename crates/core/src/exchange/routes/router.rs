//! Decides a skill's route for one agent, from what that agent has on disk now.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::ledger::Ledger;
use super::switch::{Entry, Said};
use crate::base::clients::Client;
use crate::base::clients::table::Agent;
use crate::base::machine::Machine;
use crate::catalog::installed::{self, Installed};
use crate::catalog::scan::Card;
use crate::exchange::publish::copy::is_marked;
use crate::exchange::publish::lookup::Copies;
use crate::skill::id::SkillId;
use crate::skill::need::Need;
use crate::store::workspace::WorkspaceDir;

/// What stands around an injected procedure: its heading, its folder and a line for the index.
const FRAME_BYTES: usize = 500;

/// A skill as routing sees it.
pub(crate) type Known<'s> = (&'s SkillId, &'s Card);

/// How one skill reaches one agent, its switches here aside.
pub(crate) enum Course<'r> {
    /// The agent loads an original: the person's, a plugin's or a repository's.
    Own(&'r Installed),
    /// It loads a copy of ours, which lies in this folder.
    Copy(PathBuf),
    /// The person has switched its original off in the agent.
    Hidden(&'r Installed),
    /// It should have a copy, and is pointed to while it has none.
    Pointer(Unfit),
    Injected,
}

/// Why a skill cannot be injected.
#[derive(Clone, Copy)]
pub(crate) enum Unfit {
    Needs(Need),
    TooLarge,
    /// The agent has no hooks.
    NoHooks,
}

/// One agent, and where it works.
#[derive(Clone, Copy)]
pub(crate) struct Seat<'a> {
    pub agent: &'static Agent,
    /// Without one, only the copies of ours are seen.
    pub machine: Option<&'a Machine>,
    /// The projects whose skills count.
    pub projects: &'a [PathBuf],
    /// Whether it works in all of them at once, as in a folder and those above it.
    pub is_inside: bool,
}

pub(crate) struct Router<'a> {
    seat: Seat<'a>,
    client: Option<Client>,
    ledger: &'a Ledger,
    originals: HashMap<SkillId, Vec<Installed>>,
    copies: Copies,
    said: Said,
    /// The switches that a preview takes as made.
    assumed: HashSet<Entry>,
    /// The largest procedure that can be injected.
    room: usize,
}

impl<'a> Router<'a> {
    /// `skills` are all that it may be asked about.
    pub fn new<'s>(
        workspace: &WorkspaceDir,
        ledger: &'a Ledger,
        seat: Seat<'a>,
        skills: impl IntoIterator<Item = Known<'s>>,
    ) -> Self {
        let client = seat.agent.id.parse::<Client>().ok();
        let limit = client.map_or(usize::MAX, |client| client.facts().context_limit);
        Self {
            seat,
            client,
            ledger,
            originals: originals(seat, skills),
            copies: Copies::read_by(
                workspace,
                seat.agent,
                seat.machine.filter(|_| client.is_some()),
                seat.projects,
            ),
            said: Said::default(),
            assumed: HashSet::new(),
            room: workspace.library().settings().budget.min(limit).saturating_sub(FRAME_BYTES),
        }
    }

    pub fn assuming(self, off: impl IntoIterator<Item = Entry>) -> Self {
        Self { assumed: off.into_iter().collect(), ..self }
    }

    pub fn course(&self, skill @ (id, _): Known) -> Course<'_> {
        match (self.loaded(id).next(), self.copies.of(id).next()) {
            (Some(original), _) => Course::Own(original),
            (None, Some(copy)) => Course::Copy(copy),
            (None, None) => self.course_without_copy(skill),
        }
    }

    /// What the course would be if the agent had no copy of ours.
    pub fn course_without_copy(&self, (id, card): Known) -> Course<'_> {
        if let Some(original) = self.loaded(id).next() {
            return Course::Own(original);
        }
        let originals = self.originals(id);
        if let Some(original) = originals.first()
            && !originals.iter().any(|original| self.is_switched_by_us(original))
        {
            return Course::Hidden(original);
        }
        let too_large = (card.size > self.room).then_some(Unfit::TooLarge);
        let no_hooks = self.client.filter(|it| !it.has_hooks()).map(|_| Unfit::NoHooks);
        no_hooks
            .or(card.need.map(Unfit::Needs))
            .or(too_large)
            .map_or(Course::Injected, Course::Pointer)
    }

    /// Every place in which the agent has the skill by itself, switched on or off.
    pub fn originals(&self, id: &SkillId) -> &[Installed] {
        self.originals.get(id).map_or(&[], Vec::as_slice)
    }

    /// Those of them that the agent's model is offered.
    pub fn loaded(&self, id: &SkillId) -> impl Iterator<Item = &Installed> {
        self.originals(id).iter().filter(|it| is_enabled(it) && self.hiding(it).is_none())
    }

    pub fn copies(&self) -> &Copies {
        &self.copies
    }

    /// The skill whose original this is.
    pub fn skill_of(&self, is_it: impl Fn(&Installed) -> bool) -> Option<&SkillId> {
        let all = self.originals.iter().flat_map(|(id, own)| own.iter().map(move |it| (id, it)));
        // Of two with one name, an agent loads the one that is no plugin's.
        let found = all.filter(|(_, original)| is_it(original));
        Some(found.min_by_key(|(id, it)| (it.plugin.is_some(), it.project.is_some(), *id))?.0)
    }

    /// The switch that would take this original from the agent, if it has one.
    pub fn switch_of(&self, original: &Installed) -> Option<Entry> {
        Entry::of(self.client?, self.seat.machine?, original)
    }

    pub fn is_switched_by_us(&self, original: &Installed) -> bool {
        let is_ours = |it: Entry| self.assumed.contains(&it) || self.ledger.has_switched(&it);
        is_enabled(original) && self.hiding(original).is_some_and(is_ours)
    }

    fn hiding(&self, original: &Installed) -> Option<Entry> {
        let assumed = (!self.assumed.is_empty()).then(|| self.switch_of(original)).flatten();
        let projects = if self.seat.is_inside { self.seat.projects } else { &[] };
        assumed
            .filter(|entry| self.assumed.contains(entry))
            .or_else(|| self.said.hiding(self.client?, self.seat.machine?, original, projects))
    }
}

fn is_enabled(original: &Installed) -> bool {
    original.plugin.as_ref().is_none_or(|plugin| plugin.is_enabled)
}

fn originals<'s>(
    seat: Seat,
    skills: impl IntoIterator<Item = Known<'s>>,
) -> HashMap<SkillId, Vec<Installed>> {
    let imports: Vec<Known> =
        skills.into_iter().filter(|(_, card)| card.imported_from.is_some()).collect();
    let mut originals: HashMap<SkillId, Vec<Installed>> = HashMap::new();
    let Some(machine) = seat.machine.filter(|_| !imports.is_empty()) else { return originals };
    let mut all = installed::in_agent(seat.agent, machine, seat.projects);
    if seat.agent.id == Client::Codex.id() {
        // It follows a link to a folder, but none to a file.
        all.retain(|one| !one.document.is_symlink());
    }
    // Most lie just where they were imported from, which takes no look at the disk to tell.
    let source = |&(id, card): &Known<'s>| Some((card.imported_from.as_deref()?, id));
    let by_source: HashMap<&str, &SkillId> = imports.iter().filter_map(source).collect();
    let mut others = Vec::new();
    for one in all {
        match one.document.to_str().and_then(|path| by_source.get(path)) {
            Some(&id) => originals.entry(id.clone()).or_default().push(one),
            None if one.document.parent().is_some_and(|it: &Path| is_marked(it)) => {}
            None => others.push(one),
        }
    }
    if !others.is_empty() {
        for (id, one) in installed::originals(others, imports) {
            originals.entry(id).or_default().push(one);
        }
    }
    originals
}

impl Unfit {
    /// What follows "It".
    pub fn words(self) -> &'static str {
        match self {
            Self::Needs(need) => need.words(),
            Self::NoHooks => "cannot be sent to this agent with a message",
            Self::TooLarge => "is too long to send",
        }
    }
}

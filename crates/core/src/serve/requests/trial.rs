//! Tries a skill that is not yet in use, or not yet saved, on past messages. Nothing is recorded.

use std::collections::HashSet;

use chrono::{DateTime, Utc};
use serde::Serialize;
use ts_rs::TS;

use super::examples::{self, Example, Ground};
use super::messages;
use crate::base::error::Result;
use crate::catalog::lookup;
use crate::review::proposal::{self, ProposedAction};
use crate::serve::ranking::closeness::Closeness;
use crate::serve::ranking::corpus::Searchable;
use crate::serve::ranking::features::wording;
use crate::serve::ranking::learned::{Freshness, Learned};
use crate::serve::ranking::postings::Fields;
use crate::serve::ranking::selection::Ranking;
use crate::serve::ranking::triggers::Triggers;
use crate::serve::ranking::{self, Contender, Contest};
use crate::serve::usable::{self, Usable};
use crate::skill::bundle::Bundle;
use crate::skill::change::Change;
use crate::skill::id::SkillId;
use crate::store::usage;
use crate::store::workspace::WorkspaceDir;
use crate::text::message::Message;

/// Each is ranked twice, while a person waits.
const MOST_TRIED: usize = 1000;

/// What would change if a skill were in use as it is proposed.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(export)]
#[non_exhaustive]
pub struct Trial {
    /// The skill.
    pub skill: SkillId,
    /// How many different messages were tried: the latest on record.
    pub tried: usize,
    /// How many of them would be given the skill.
    pub given: usize,
    /// Those for which it would reach the agent otherwise than now, newest first.
    pub shifts: Vec<Shift>,
    /// The taught examples, of any skill, that the skills' own words would no longer bear out.
    /// The very message still obeys the person, but messages like it may not.
    pub broken: Vec<Example>,
}

/// A past message that would fare differently.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(export)]
#[non_exhaustive]
pub struct Shift {
    /// The request's id.
    pub request: String,
    /// When it was sent.
    pub at: DateTime<Utc>,
    /// The message.
    pub text: String,
    /// How the skill reaches the agent for it now.
    pub before: Reach,
    /// How it would.
    pub after: Reach,
    /// The skills that it is given now, and would no longer be.
    pub taken_from: Vec<SkillId>,
    /// The skills that it would be given instead.
    pub left_to: Vec<SkillId>,
}

/// How far a skill gets, for one message.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export)]
#[non_exhaustive]
pub enum Reach {
    /// It does not come.
    Nothing,
    /// The agent gets a line about it.
    Suggested,
    /// The agent is given it.
    Given,
}

impl Reach {
    /// How far this ranking takes the skill.
    pub fn of(skill: &SkillId, ranking: &Ranking) -> Self {
        if ranking.selected.contains(skill) {
            Self::Given
        } else if ranking.suggested().contains(skill) {
            Self::Suggested
        } else {
            Self::Nothing
        }
    }
}

/// A skill as it would be. It has no bundle if it would be gone.
pub(crate) struct Prospect {
    id: SkillId,
    bundle: Option<Bundle>,
}

impl Prospect {
    /// What awaits approval under this name, or else the skill, whether or not it is usable.
    pub fn pending(workspace: &WorkspaceDir, name: &str) -> Result<Self> {
        let Some(proposal) = proposal::proposal(workspace, name)? else {
            return Self::saved(workspace, name);
        };
        let id = proposal.state.id().clone();
        let stays = proposal.request.action != ProposedAction::Archive;
        Ok(Self { id, bundle: stays.then_some(proposal.state.bundle) })
    }

    pub fn saved(workspace: &WorkspaceDir, name: &str) -> Result<Self> {
        let location = lookup::locate(workspace, name)?;
        Ok(Self { bundle: Some(Bundle::read(&location)?.0), id: location.id })
    }

    pub fn changed(self, workspace: &WorkspaceDir, change: &Change) -> Result<Self> {
        let bundle = self.bundle.map(|bundle| change.applied_to(&bundle, workspace.actor()));
        Ok(Self { bundle: bundle.transpose()?, ..self })
    }

    /// The usable skills, with this one as it would be.
    fn among(&self, usable: Vec<Usable>) -> Vec<Entrant<'_>> {
        let others = usable.into_iter().filter(|skill| *skill.id() != self.id);
        let own = self.bundle.as_ref().map(|bundle| Entrant::OnTrial(&self.id, bundle));
        let mut entrants: Vec<_> =
            others.map(|it| Entrant::InUse(Box::new(it))).chain(own).collect();
        entrants.sort_by(|a, b| a.id().cmp(b.id()));
        entrants
    }
}

/// How one message would be ranked.
pub(crate) fn rank(
    workspace: &WorkspaceDir,
    prospect: &Prospect,
    message: &str,
) -> Result<Ranking> {
    let learned = Learned::current(workspace, Freshness::Exact);
    let mut contest = Contest::new(workspace, prospect.among(usable::usable(workspace)?), learned)
        .with_model(|skills| Closeness::exact(workspace, skills));
    Ok(contest.rank(&Message::read(message)).0)
}

pub(crate) fn trial(workspace: &WorkspaceDir, prospect: &Prospect) -> Result<Trial> {
    let (usable, moves) = (usable::usable(workspace)?, usage::moves(workspace)?);
    let rival = |learned: &dyn Fn() -> Learned| {
        let mut now = Contest::new(workspace, usable.clone(), learned());
        let mut then = Contest::new(workspace, prospect.among(usable.clone()), learned());
        move |text: &str| {
            let message = Message::read(text);
            (now.rank(&message).0, then.rank(&message).0)
        }
    };
    let skill = prospect.id.clone();
    let mut trial = Trial { skill, tried: 0, given: 0, shifts: Vec::new(), broken: Vec::new() };

    let mut rank_both = rival(&|| Learned::current(workspace, Freshness::Exact));
    let mut seen = HashSet::new();
    let requests = messages::all(workspace, &moves)?.into_iter().rev();
    for request in requests.filter(|it| seen.insert(wording(&it.text))).take(MOST_TRIED) {
        let (now, then) = rank_both(&request.text);
        let (before, after) = (Reach::of(&trial.skill, &now), Reach::of(&trial.skill, &then));
        trial.tried += 1;
        trial.given += usize::from(after == Reach::Given);
        let only_in = |one: &Ranking, other: &Ranking| {
            let own = one.selected.iter().filter(|id| !other.selected.contains(id));
            own.filter(|id| **id != prospect.id).cloned().collect()
        };
        if before != after {
            let (taken_from, left_to) = (only_in(&now, &then), only_in(&then, &now));
            let messages::Request { id: request, at, text, .. } = request;
            trial.shifts.push(Shift { request, at, text, before, after, taken_from, left_to });
        }
    }

    let mut rank_both = rival(&Learned::default);
    trial.broken = examples::all(workspace, &moves)?;
    trial.broken.retain(|example| {
        example.ground.is_taught() && {
            let (now, then) = rank_both(&example.text);
            let (before, after) =
                (Reach::of(&example.skill, &now), Reach::of(&example.skill, &then));
            // One more skill also raises the threshold a hair, which is not this skill's doing.
            let is_involved = example.skill == prospect.id
                || Reach::of(&prospect.id, &now) != Reach::of(&prospect.id, &then);
            is_involved
                && if example.ground == Ground::No { after > before } else { after < before }
        }
    });
    Ok(trial)
}

enum Entrant<'a> {
    InUse(Box<Usable>),
    OnTrial(&'a SkillId, &'a Bundle),
}

impl Searchable for Entrant<'_> {
    fn key(&self) -> u64 {
        match self {
            Self::InUse(skill) => skill.key(),
            Self::OnTrial(..) => 0,
        }
    }

    fn fields(&self) -> Result<Fields, Fields> {
        match self {
            Self::InUse(skill) => skill.fields(),
            // This keeps it out of the index that hooks read.
            Self::OnTrial(id, bundle) => Err(ranking::fields_of(id, &bundle.document)),
        }
    }
}

impl Contender for Entrant<'_> {
    fn id(&self) -> &SkillId {
        match self {
            Self::InUse(skill) => Usable::id(skill),
            Self::OnTrial(id, _) => id,
        }
    }

    fn name(&self) -> &str {
        match self {
            Self::InUse(skill) => Usable::name(skill),
            Self::OnTrial(_, bundle) => bundle.document.name(),
        }
    }

    fn description(&self) -> &str {
        match self {
            Self::InUse(skill) => Usable::description(skill),
            Self::OnTrial(_, bundle) => bundle.document.description(),
        }
    }

    fn manual_only(&self) -> bool {
        match self {
            Self::InUse(skill) => Usable::manual_only(skill),
            Self::OnTrial(_, bundle) => Triggers::of(bundle).named_only,
        }
    }

    fn has_manual_policy(&self) -> bool {
        matches!(self, Self::InUse(skill) if skill.has_manual_policy())
    }
}

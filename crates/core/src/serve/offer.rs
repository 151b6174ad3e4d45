//! The skills that an agent is shown when it asks for a list.

use super::audience::Audience;
use super::ranking::selection::Verdict;
use super::ranking::{self, Contender};
use super::usable::{self, Usable};
use crate::base::error::Result;
use crate::store::workspace::WorkspaceDir;
use crate::text::message::{Message, Nature};

pub(crate) fn offered(workspace: &WorkspaceDir, query: Option<&str>) -> Result<Vec<Usable>> {
    let is_open = |skill: &Usable| !skill.manual_only() && !skill.has_manual_policy();
    let Some(query) = query.filter(|query| !query.trim().is_empty()) else {
        let (audience, skills) = (Audience::of(workspace), usable::usable(workspace)?.into_iter());
        return Ok(skills.filter(|skill| audience.admits(skill) && is_open(skill)).collect());
    };
    let mut contest = ranking::quick_ranker(workspace)?.0;
    // A search for "retry" is no follow-up.
    let (ranking, matched) =
        contest.rank(&Message { typed: query.to_owned(), nature: Nature::Request });
    let is_named = |skill: &Usable| {
        let mut ranked = ranking.ranked.iter();
        ranked.any(|other| other.id == *skill.id() && other.verdict == Verdict::Named)
    };
    let matches = matched.into_iter().map(|(position, _)| &contest.skills()[position]);
    Ok(matches.filter(|skill| is_open(skill) || is_named(skill)).cloned().collect())
}

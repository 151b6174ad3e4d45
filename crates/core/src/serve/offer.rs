//! The skills that an agent is shown when it asks for a list.

use super::ranking;
use super::ranking::selection::Verdict;
use super::usable::{self, Usable};
use crate::base::error::Result;
use crate::store::workspace::WorkspaceDir;

pub(crate) fn offered(workspace: &WorkspaceDir, query: Option<&str>) -> Result<Vec<Usable>> {
    let Some(query) = query.filter(|query| !query.trim().is_empty()) else {
        return Ok(usable::usable(workspace)?
            .into_iter()
            .filter(|skill| !skill.manual_only())
            .collect());
    };
    let mut ranker = ranking::ranker(workspace)?;
    let (ranking, matched) = ranker.rank_all(query);
    let is_named = |skill: &Usable| {
        let mut ranked = ranking.ranked.iter();
        ranked.any(|other| other.id == *skill.id() && other.verdict == Verdict::Named)
    };
    let matches = matched.into_iter().map(|position| &ranker.skills()[position]);
    Ok(matches.filter(|skill| !skill.manual_only() || is_named(skill)).cloned().collect())
}

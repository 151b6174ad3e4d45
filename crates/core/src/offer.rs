//! The skills that an agent is shown when it asks for a list.

use crate::error::Result;
use crate::ranking::Verdict;
use crate::{Usable, Workspace};

impl Workspace {
    /// The usable skills in order of id or, for a query, those that match it, best first.
    /// One marked `disable-model-invocation` is there only if the query names it.
    pub fn offered(&self, query: Option<&str>) -> Result<Vec<Usable>> {
        let Some(query) = query.filter(|query| !query.trim().is_empty()) else {
            return Ok(self.usable()?.into_iter().filter(|skill| !skill.manual_only()).collect());
        };
        let mut ranker = self.ranker()?;
        let (ranking, matched) = ranker.rank_all(query);
        let is_named = |skill: &Usable| {
            let mut ranked = ranking.ranked.iter();
            ranked.any(|other| other.id == *skill.id() && other.verdict == Verdict::Named)
        };
        let matches = matched.into_iter().map(|position| &ranker.skills()[position]);
        Ok(matches.filter(|skill| !skill.manual_only() || is_named(skill)).cloned().collect())
    }
}

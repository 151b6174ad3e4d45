//! Ranks the usable skills against a message and selects the ones to inject.

mod corpus;
mod keywords;
mod lexicon;
mod naming;
mod postings;
mod query;
mod scoring;
mod selection;
mod stored;
#[cfg(test)]
pub(crate) mod tests;
mod thesaurus;
mod vocabulary;
mod words;

pub(crate) use corpus::{Corpus, Searchable};
pub(crate) use postings::Fields;
pub use scoring::{MatchPlace, WordMatch};
pub use selection::{RankedSkill, Ranking, Verdict};
pub(crate) use words::{Kind, Tokeniser, chain, stable_hash};

use crate::error::Result;
use crate::{Usable, Workspace};

/// The usable skills of one moment, ready to be ranked against any number of messages.
pub struct Ranker {
    corpus: Corpus<Usable>,
}

impl Workspace {
    /// Ranks the usable skills against a message. Records nothing.
    pub fn rank(&self, message: &str) -> Result<Ranking> {
        Ok(self.ranker()?.rank(message))
    }

    /// Loads the usable skills once, for many messages.
    pub fn ranker(&self) -> Result<Ranker> {
        Ok(Ranker { corpus: Corpus::open(self.usable()?, &self.cache_dir().join("ranking")) })
    }
}

impl Ranker {
    /// The best ten skills for a message, and which of them to inject.
    pub fn rank(&mut self, message: &str) -> Ranking {
        self.rank_all(message).0
    }

    /// As `rank`, with the position in `skills` of every skill that matched, best first.
    pub(crate) fn rank_all(&mut self, message: &str) -> (Ranking, Vec<usize>) {
        let scores = self.corpus.score(message);
        let names = self.skills().iter().map(|skill| [skill.id().as_str(), skill.name()]);
        selection::select(self.skills(), &scores, &naming::mentions(message, names))
    }

    pub(crate) fn skills(&self) -> &[Usable] {
        self.corpus.entries()
    }
}

impl Searchable for Usable {
    fn key(&self) -> u64 {
        chain(
            stable_hash(self.id().as_str().as_bytes()),
            stable_hash(self.revision().as_str().as_bytes()),
        )
    }

    fn fields(&self) -> Result<Fields, Fields> {
        // An id in other words than the name, such as English beside Chinese, is a name too.
        let repeats_name =
            crate::id::slug(self.name()).is_ok_and(|slug| self.id().folded().starts_with(&slug));
        let name = if repeats_name {
            self.name().to_owned()
        } else {
            format!("{}, {}", self.name(), self.id())
        };
        let mut fields =
            Fields { name, description: self.description().to_owned(), ..Fields::default() };
        let Ok(document) = self.read_document() else { return Err(fields) };
        fields
            .description
            .extend(keywords::occasions(&document).into_iter().flat_map(|more| [" ", more]));
        Ok(Fields { keywords: keywords::of(&document), body: document.body().to_owned(), ..fields })
    }
}

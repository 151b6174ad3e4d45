//! Ranks the usable skills against a message and selects the ones to inject.

pub(crate) mod corpus;
pub(crate) mod keywords;
pub(crate) mod naming;
pub(crate) mod postings;
pub(crate) mod query;
pub(crate) mod scoring;
pub(crate) mod selection;
pub(crate) mod stored;
#[cfg(test)]
pub(crate) mod tests;

use self::corpus::{Corpus, Searchable};
use self::postings::Fields;
use self::selection::Ranking;
use super::usable::{self, Usable};
use crate::base::error::Result;
use crate::store::workspace::WorkspaceDir;
use crate::text::message::{Message, Nature, without_paths};
use crate::text::words::{chain, stable_hash};

/// The usable skills of one moment, ready to be ranked against any number of messages.
pub struct Ranker {
    corpus: Corpus<Usable>,
}

pub(crate) fn ranker(workspace: &WorkspaceDir) -> Result<Ranker> {
    Ok(Ranker {
        corpus: Corpus::open(usable::usable(workspace)?, &workspace.cache_dir().join("ranking")),
    })
}

impl Ranker {
    /// The best ten skills for a message, and which of them to inject.
    pub fn rank(&mut self, message: &str) -> Ranking {
        self.rank_all(message).0
    }

    /// As `rank`, with the position in `skills` of every skill that matched, best first.
    pub(crate) fn rank_all(&mut self, message: &str) -> (Ranking, Vec<usize>) {
        let Message { typed, nature } = Message::read(message);
        let request = if nature == Nature::Request { without_paths(&typed) } else { String::new() };
        let scores = self.corpus.score(&request);
        let names = self.skills().iter().map(|skill| [skill.id().as_str(), skill.name()]);
        selection::select(self.skills(), &scores, &naming::mentions(&typed, names))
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
        let repeats_name = crate::skill::id::slug(self.name())
            .is_ok_and(|slug| self.id().folded().starts_with(&slug));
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

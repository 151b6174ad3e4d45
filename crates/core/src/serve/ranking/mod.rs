//! Ranks the usable skills against a message, and selects the ones to inject and to suggest.

pub(crate) mod closeness;
mod confidence;
pub(crate) mod corpus;
pub(crate) mod features;
pub(crate) mod learned;
pub(crate) mod meanings;
mod naming;
pub(crate) mod postings;
pub(crate) mod query;
mod refusal;
pub(crate) mod scoring;
pub(crate) mod selection;
mod stored;
#[cfg(test)]
pub(crate) mod tests;
mod training;
pub(crate) mod triggers;

use self::closeness::Closeness;
use self::corpus::{Corpus, Searchable};
use self::learned::{Freshness, Learned};
use self::postings::Fields;
use self::selection::{Findings, Ranking};
use super::audience::Audience;
use super::usable::{self, Usable};
use crate::base::error::Result;
use crate::skill::document::Document;
use crate::skill::id::{SkillId, slug};
use crate::store::workspace::WorkspaceDir;
use crate::text::message::{Message, Nature, without_paths};
use crate::text::words::{chain, stable_hash};

/// The usable skills of one moment, ready to be ranked against any number of messages.
pub struct Ranker(pub(crate) Contest<Usable>);

/// A ranker that knows all that has been recorded, which may take a moment of training.
pub(crate) fn ranker(workspace: &WorkspaceDir) -> Result<Ranker> {
    let learned = Learned::current(workspace, Freshness::Exact);
    let contest = for_audience(workspace, learned)?;
    Ok(Ranker(contest.with_model(|skills| Closeness::exact(workspace, skills))))
}

/// A ranker for an agent that is waiting. It knows what had been learned by the last turn's end.
pub(crate) fn quick_ranker(workspace: &WorkspaceDir) -> Result<Ranker> {
    let contest = for_audience(workspace, Learned::stored(workspace))?;
    Ok(Ranker(contest.with_model(|skills| Closeness::stored(workspace, skills))))
}

/// The usable skills that are on for whoever is asking.
fn for_audience(workspace: &WorkspaceDir, learned: Learned) -> Result<Contest<Usable>> {
    let audience = Audience::of(workspace);
    Ok(Contest::among(workspace, usable::usable(workspace)?, learned, |it| audience.admits(it)))
}

impl Ranker {
    /// The best ten skills for a message, and which of them to inject.
    pub fn rank(&mut self, message: &str) -> Ranking {
        self.0.rank(&Message::read(message)).0
    }
}

/// A skill as ranking sees it. Only a usable one reaches an agent; others are ranked on trial.
pub(crate) trait Contender: Searchable {
    fn id(&self) -> &SkillId;
    fn name(&self) -> &str;
    fn description(&self) -> &str;
    /// Whether its frontmatter keeps it for messages that name it.
    fn manual_only(&self) -> bool;
    /// Whether a file beside it does. This reads the disk, so it is asked of few skills.
    fn has_manual_policy(&self) -> bool;
}

/// Skills, with their words and what use has taught about them.
pub(crate) struct Contest<T> {
    corpus: Corpus<T>,
    learned: Learned,
    closeness: Option<Closeness>,
}

impl<T: Contender> Contest<T> {
    pub fn new(workspace: &WorkspaceDir, skills: Vec<T>, learned: Learned) -> Self {
        Self::among(workspace, skills, learned, |_| true)
    }

    /// All the skills are indexed, so that agents who are given different ones share one cache.
    fn among(
        workspace: &WorkspaceDir,
        skills: Vec<T>,
        mut learned: Learned,
        takes_part: impl Fn(&T) -> bool,
    ) -> Self {
        let mut corpus = Corpus::open(skills, &workspace.cache_dir().join("ranking"));
        corpus.retain(takes_part);
        learned.place(workspace, corpus.entries().iter().map(T::id));
        Self { corpus, learned, closeness: None }
    }

    /// Also goes by meaning, if `open` finds a model.
    pub fn with_model(self, open: impl FnOnce(&[T]) -> Option<Closeness>) -> Self {
        Self { closeness: open(self.skills()), ..self }
    }

    /// The ranking, with the position in `skills` and the score of each that matched, best first.
    pub fn rank(&mut self, Message { typed, nature }: &Message) -> (Ranking, Vec<(usize, f32)>) {
        let is_request = *nature == Nature::Request;
        let request = if is_request { without_paths(typed) } else { String::new() };
        let scores = self.corpus.score_with(&request, |term| self.learned.novelty(term));
        let mut likeness = self.learned.likeness(typed);
        // "Go ahead" wants what its conversation has, unless the person has said otherwise.
        likeness.retain(|_, likeness| is_request || likeness.taught.is_some());
        let closeness = self.closeness.as_mut().map(|it| it.to(&request)).unwrap_or_default();
        let skills = self.skills();
        let names = skills.iter().map(|skill| [skill.id().as_str(), skill.name()]);
        let examples = self.learned.examples().map(|(_, count)| count).sum();
        let mentions = naming::mentions(typed, names);
        Findings { skills, scores, likeness, examples, closeness, mentions }.select()
    }

    pub fn skills(&self) -> &[T] {
        self.corpus.entries()
    }

    pub fn learned(&self) -> &Learned {
        &self.learned
    }
}

impl Contender for Usable {
    fn id(&self) -> &SkillId {
        self.id()
    }

    fn name(&self) -> &str {
        self.name()
    }

    fn description(&self) -> &str {
        self.description()
    }

    fn manual_only(&self) -> bool {
        self.manual_only()
    }

    fn has_manual_policy(&self) -> bool {
        self.listed_folder().is_some_and(triggers::has_manual_policy)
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
        let heading = heading(self.id(), self.name(), self.description());
        match self.read_document() {
            Ok(document) => Ok(completed(heading, &document)),
            Err(_) => Err(heading),
        }
    }
}

pub(crate) fn fields_of(id: &SkillId, document: &Document) -> Fields {
    completed(heading(id, document.name(), document.description()), document)
}

fn heading(id: &SkillId, name: &str, description: &str) -> Fields {
    // An id in other words than the name, such as English beside Chinese, is a name too.
    let repeats_name = slug(name).is_ok_and(|slug| id.folded().starts_with(&slug));
    let name = if repeats_name { name.to_owned() } else { format!("{name}, {id}") };
    Fields { name, description: description.to_owned(), ..Fields::default() }
}

fn completed(mut heading: Fields, document: &Document) -> Fields {
    heading.description.extend(triggers::occasions(document).into_iter().flat_map(|it| [" ", it]));
    Fields { keywords: triggers::keywords(document), body: document.body().to_owned(), ..heading }
}

//! How close a message is in meaning to each skill, where a model is installed.

use std::borrow::Cow;
use std::error::Error;

use super::Contender;
use super::meanings::{self, Meanings, meaning_of};
use crate::base::error::Result;
use crate::store::model::Installed;
use crate::store::workspace::WorkspaceDir;
use crate::text::meaning::{Embedder, Fault, Meaning};

/// People write their request before or after what they paste, so only the ends are read.
const OPENING_BYTES: usize = 300;
const CLOSING_BYTES: usize = 200;

/// A model with the meanings of some skills, by their position. Any failure leaves ranking to words.
pub(crate) struct Closeness {
    model: Installed,
    /// Loaded for the first request, and tried once.
    embedder: Option<Option<Embedder>>,
    skills: Vec<Option<Meaning>>,
}

impl Closeness {
    /// With the meanings that are stored. A skill that has changed since then has none.
    pub fn stored(workspace: &WorkspaceDir, skills: &[impl Contender]) -> Option<Self> {
        let model = Installed::whole(workspace.library().home())?;
        let meanings = Meanings::read(&model, workspace);
        let skills = skills.iter().map(|skill| meanings.of(skill).cloned()).collect();
        Some(Self { model, embedder: None, skills })
    }

    /// With every skill's meaning, which may take a moment.
    pub fn exact(workspace: &WorkspaceDir, skills: &[impl Contender]) -> Option<Self> {
        let stored = Self::stored(workspace, skills)?;
        if stored.skills.iter().all(Option::is_some) {
            return Some(stored);
        }
        logged(meanings::catch_up(workspace));
        // Some are left if they are on trial, or another process is still at them.
        let mut exact = Self::stored(workspace, skills)?;
        for (position, skill) in skills.iter().enumerate() {
            if exact.skills[position].is_none() {
                exact.skills[position] = exact.embed(|embedder| meaning_of(skill, embedder));
            }
        }
        Some(exact)
    }

    /// For each skill, or for none.
    pub fn to(&mut self, request: &str) -> Vec<Option<f32>> {
        if request.is_empty() || self.skills.iter().all(Option::is_none) {
            return Vec::new();
        }
        let Some(message) = self.embed(|embedder| embedder.embed(&ends(request))) else {
            return Vec::new();
        };
        let closeness = |skill: &Meaning| self.model.closeness(skill, &message);
        self.skills.iter().map(|skill| skill.as_ref().map(closeness)).collect()
    }

    fn embed(&mut self, work: impl FnOnce(&Embedder) -> Result<Meaning, Fault>) -> Option<Meaning> {
        let embedder = self.embedder.get_or_insert_with(|| logged(self.model.load())).as_ref()?;
        logged(work(embedder).map_err(|cause| self.model.unusable(&cause)))
    }
}

fn ends(text: &str) -> Cow<'_, str> {
    if text.len() <= OPENING_BYTES + CLOSING_BYTES {
        return text.into();
    }
    let opening = &text[..text.floor_char_boundary(OPENING_BYTES)];
    let closing = &text[text.ceil_char_boundary(text.len() - CLOSING_BYTES)..];
    format!("{opening} {closing}").into()
}

fn logged<T>(outcome: Result<T>) -> Option<T> {
    outcome
        .inspect_err(|cause| tracing::warn!(cause = cause as &dyn Error, "the model failed"))
        .ok()
}

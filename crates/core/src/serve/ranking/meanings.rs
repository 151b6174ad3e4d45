//! The meanings of a workspace's skills: worked out ahead of time, so that a hook only reads them.

use std::collections::HashMap;
use std::path::PathBuf;
use std::time::Duration;

use super::Contender;
use super::postings::{exclusion_start, sentences};
use crate::base::error::{Error, Result};
use crate::disk::cache;
use crate::disk::lock::Lock;
use crate::serve::usable::{self, Usable};
use crate::store::model::Installed;
use crate::store::workspace::WorkspaceDir;
use crate::text::meaning::{Embedder, Fault, Meaning};
use crate::text::words::{chain, stable_hash};

/// In a long run, so many are stored at a time, for hooks to use and in case it is cut short.
const BATCH: usize = 200;
/// A name is short and often made up, so it counts for less than the description.
const NAME_WEIGHT: f32 = 0.5;
const MOST_SENTENCES: usize = 8;

/// What is stored for one model and one workspace.
pub(crate) struct Meanings {
    path: PathBuf,
    by_content: HashMap<u64, Meaning>,
}

impl Meanings {
    pub fn read(model: &Installed, workspace: &WorkspaceDir) -> Self {
        let place = workspace.place();
        let path = model.folder().join("skills").join(&place.profile).join(&place.workspace);
        Self { by_content: cache::load(&path).unwrap_or_default(), path }
    }

    pub fn of(&self, skill: &impl Contender) -> Option<&Meaning> {
        self.by_content.get(&key(skill))
    }

    pub fn missing<'s>(&self, skills: &'s [Usable]) -> Vec<&'s Usable> {
        skills.iter().filter(|&skill| self.of(skill).is_none()).collect()
    }

    /// Embeds the missing skills and forgets all others. An error from `advance` stops it.
    pub fn complete(
        &mut self,
        model: &Installed,
        embedder: &Embedder,
        skills: &[Usable],
        advance: &mut dyn FnMut() -> Result<()>,
    ) -> Result<()> {
        let kept = skills.iter().filter_map(|skill| self.by_content.remove_entry(&key(skill)));
        self.by_content = kept.collect();
        for batch in self.missing(skills).chunks(BATCH) {
            for &skill in batch {
                let meaning =
                    meaning_of(skill, embedder).map_err(|cause| model.unusable(&cause))?;
                self.by_content.insert(key(skill), meaning);
                advance()?;
            }
            // Storing would make the folder of a removed model again.
            if !model.folder().is_dir() {
                return Err(Error::Cancelled);
            }
            cache::store(&self.path, &self.by_content);
        }
        Ok(())
    }
}

/// Whether a skill lacks its meaning. It loads no model.
pub(crate) fn are_due(workspace: &WorkspaceDir) -> Result<bool> {
    let Some(model) = Installed::whole(workspace.library().home()) else { return Ok(false) };
    Ok(!Meanings::read(&model, workspace).missing(&usable::usable(workspace)?).is_empty())
}

/// Embeds the skills that lack their meaning, unless another thread or process is doing so.
pub(crate) fn catch_up(workspace: &WorkspaceDir) -> Result<()> {
    let Some(model) = Installed::whole(workspace.library().home()) else { return Ok(()) };
    let mut meanings = Meanings::read(&model, workspace);
    let lock = meanings.path.with_added_extension("lock");
    let _lock = match Lock::acquire(&lock, Duration::ZERO) {
        Err(Error::Conflict(_)) => return Ok(()),
        other => other?,
    };
    let mut embedder = None;
    // Whoever changed a skill meanwhile has left it to the holder of the lock.
    loop {
        let skills = usable::usable(workspace)?;
        if meanings.missing(&skills).is_empty() {
            return Ok(());
        }
        let embedder = match &mut embedder {
            Some(loaded) => loaded,
            empty => empty.insert(model.load()?),
        };
        meanings.complete(&model, embedder, &skills, &mut || Ok(()))?;
    }
}

/// Of all that is embedded, so that an edit to a procedure costs nothing.
fn key(skill: &impl Contender) -> u64 {
    chain(stable_hash(skill.name().as_bytes()), stable_hash(skill.description().as_bytes()))
}

/// A model blurs a long description, so its sentences are also read one by one. What the skill is
/// not for is left out, since a model takes that for its topic too.
pub(super) fn meaning_of(skill: &impl Contender, embedder: &Embedder) -> Result<Meaning, Fault> {
    let wanted = sentences(skill.description()).map(|it| it[..exclusion_start(it)].trim());
    let wanted: Vec<&str> = wanted.filter(|it| !it.is_empty()).take(MOST_SENTENCES).collect();
    let mut parts = vec![(embedder.embed(&skill.name().replace(['-', '_'], " "))?, NAME_WEIGHT)];
    for sentence in &wanted {
        parts.push((embedder.embed(sentence)?, 1.0 / wanted.len() as f32));
    }
    parts.push((embedder.embed(&wanted.join(" "))?, 1.0));
    Ok(Meaning::blend(&parts))
}

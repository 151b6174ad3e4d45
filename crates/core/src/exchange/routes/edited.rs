//! Whether an import now differs from what its source gave, by an edit or a rollback.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::path::PathBuf;

use crate::base::error::Result;
use crate::catalog::live::Live;
use crate::catalog::scan::Card;
use crate::catalog::versions::is_unchanged;
use crate::disk::cache;
use crate::exchange::import::update::last_taken;
use crate::review::proposal::UPSTREAM_DIR;
use crate::skill::id::{Revision, SkillId};
use crate::skill::location::Location;
use crate::store::workspace::WorkspaceDir;

/// By skill, the state that was compared and the answer.
type Answers = HashMap<SkillId, (Revision, bool)>;

/// Comparing reads a skill whole, so the answers are cached when this is dropped.
pub(super) struct Edited<'w> {
    workspace: &'w WorkspaceDir,
    answers: RefCell<Option<Answers>>,
    has_learned: Cell<bool>,
}

impl<'w> Edited<'w> {
    pub fn new(workspace: &'w WorkspaceDir) -> Self {
        Self { workspace, answers: RefCell::default(), has_learned: Cell::new(false) }
    }

    pub fn is_edited(&self, id: &SkillId, card: &Card) -> bool {
        let mut answers = self.answers.borrow_mut();
        let answers = answers.get_or_insert_with(|| cache::load(&self.path()).unwrap_or_default());
        // Every change makes a new version, so the SKILL.md stands for the bundled files too.
        let state = &card.text_revision;
        if let Some((_, answer)) = answers.get(id).filter(|(compared, _)| compared == state) {
            return *answer;
        }
        // One that cannot be read cannot be served in its original's place either.
        let Ok(answer) = self.compare(id) else { return false };
        answers.insert(id.clone(), (state.clone(), answer));
        self.has_learned.set(true);
        answer
    }

    fn compare(&self, id: &SkillId) -> Result<bool> {
        let skills = self.workspace.skills_dir();
        let is_single_file = !skills.join(id.as_str()).is_dir();
        let location = Location::within(&skills, id.clone(), is_single_file);
        let live = Live::of_skill(self.workspace, location)?;
        let (states, lifecycle) =
            (live.history.inner(UPSTREAM_DIR)?, live.bundle.document.lifecycle());
        let Some((_, mut taken)) = last_taken(&live, &states, lifecycle.import_digest.as_deref())
        else {
            return Ok(false);
        };
        taken.document.stamp(lifecycle)?;
        Ok(!is_unchanged(&live.bundle, &taken)?)
    }

    fn path(&self) -> PathBuf {
        self.workspace.cache_dir().join("edited-imports")
    }
}

impl Drop for Edited<'_> {
    fn drop(&mut self) {
        if let Some(answers) = self.answers.take().filter(|_| self.has_learned.get()) {
            cache::store(&self.path(), &answers);
        }
    }
}

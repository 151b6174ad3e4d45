//! A skill as it is on disk, with its history.

use std::path::PathBuf;

use super::recording::MISSING_MARK;
use super::soundness;
use crate::base::error::Result;
use crate::skill::bundle::Bundle;
use crate::skill::id::{Revision, SkillId};
use crate::skill::location::Location;
use crate::store::history::History;
use crate::store::workspace::WorkspaceDir;

/// A skill as it is on disk, whose history ends in this very state.
pub(crate) struct Live {
    pub location: Location,
    pub bundle: Bundle,
    /// Its SKILL.md, against which a save checks that no editor got there first.
    pub bytes: Vec<u8>,
    pub revision: Revision,
    pub history: History,
}

impl Live {
    /// Reads a skill without bringing its history up to date.
    pub fn read(location: Location, history: PathBuf) -> Result<Self> {
        let (bundle, bytes) = Bundle::read(&location)?;
        Ok(Self {
            revision: bundle.revision(),
            history: History::read(history)?,
            location,
            bundle,
            bytes,
        })
    }

    /// As [`Self::read`], for an entry of `skills/`, which must be sound.
    pub fn of_skill(workspace: &WorkspaceDir, location: Location) -> Result<Self> {
        let history = workspace.history_dir(&location.id);
        let live = Self::read(location, history)?;
        soundness::check(&workspace.history_root(), &live.location, &live.bundle.document)?;
        Ok(live)
    }

    pub fn id(&self) -> &SkillId {
        &self.location.id
    }

    /// The label of the current state.
    pub fn label(&self) -> String {
        self.history.head().map_or_else(
            || self.bundle.document.version().to_string(),
            |head| head.info.version.clone(),
        )
    }

    /// The skill as it was at `label`.
    pub fn past(&self, label: &str) -> Result<Bundle> {
        self.history.load(self.history.find(label)?, self.id().as_str(), &self.bundle.files)
    }

    /// Whether the history ends in this state. It knows the switch too, for a skill that vanishes.
    pub fn is_recorded(&self) -> bool {
        let enabled = self.bundle.document.lifecycle().enabled;
        self.is_latest_revision() && self.history.head().is_some_and(|head| head.enabled == enabled)
    }

    pub(crate) fn is_latest_revision(&self) -> bool {
        self.history.head().is_some_and(|head| head.revision.as_ref() == Some(&self.revision))
    }
}

/// The skill, if `recording::record` would have nothing to stage for it.
pub(crate) fn recorded(workspace: &WorkspaceDir, location: Location) -> Option<Live> {
    let folder = workspace.history_dir(&location.id);
    let may_be = folder.is_dir() && !folder.join(MISSING_MARK).exists();
    may_be.then(|| Live::of_skill(workspace, location).ok())?.filter(Live::is_recorded)
}

//! What became of a pending item while the person was reading it.

use super::workspace::Workspace;
use crate::base::error::Result;
use crate::review::past_diffs;
use crate::review::queue::{self, PendingItem};
use crate::serve::disclosure;
use crate::skill::diff::Diff;
use crate::skill::id::Revision;

impl Workspace {
    /// Names the text and files of `item`, for [`Self::pending_changes`]. An item's own revision
    /// covers its request too. There is none if the item has changed already.
    pub fn pending_content(&self, item: &PendingItem) -> Result<Option<Revision>> {
        self.intent(|workspace| queue::content_of(workspace, item))
    }

    /// From an earlier content of a pending item to its current one. There is none if that content
    /// was never recorded, as when another program wrote it into a proposal's folder.
    pub fn pending_changes(&self, id: &str, since: &Revision) -> Result<Option<Diff>> {
        self.intent(|workspace| {
            disclosure::check_pending(workspace, id)?;
            past_diffs::pending_changes(workspace, id, since)
        })
    }
}

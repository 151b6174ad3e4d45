//! Which states of a history wait for the person while outside changes are held.

use serde::{Deserialize, Serialize};

use super::{History, Snapshot};
use crate::base::error::Result;
use crate::disk::transaction::Transaction;

/// The standing of a state that came about while outside changes were held.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Held {
    Waiting,
    Released,
}

impl History {
    pub fn is_waiting(&self) -> bool {
        self.head().is_some_and(Snapshot::is_waiting)
    }

    /// The latest whole state that does not wait for the person.
    pub fn settled(&self) -> Option<&Snapshot> {
        self.entries.iter().rfind(|entry| entry.is_settled())
    }

    /// Stages a new standing for the latest state.
    pub fn set_held(&mut self, transaction: &mut Transaction, held: Option<Held>) -> Result<()> {
        let Some(head) = self.entries.last_mut() else { return Ok(()) };
        head.held = held;
        head.rewrite(transaction, &self.folder)
    }

    /// The switch of a waiting state also governs the one that agents get in its place.
    pub(super) fn switch_settled(
        &mut self,
        transaction: &mut Transaction,
        enabled: bool,
    ) -> Result<()> {
        if self.head().is_some_and(|head| head.is_waiting() && head.enabled != enabled)
            && let Some(settled) = self.entries.iter_mut().rfind(|entry| entry.is_settled())
        {
            settled.enabled = enabled;
            settled.rewrite(transaction, &self.folder)?;
        }
        Ok(())
    }
}

impl Snapshot {
    pub fn is_waiting(&self) -> bool {
        self.held == Some(Held::Waiting)
    }

    fn is_settled(&self) -> bool {
        self.revision.is_some() && !self.is_waiting()
    }
}

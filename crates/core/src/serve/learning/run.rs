//! What one conversation is doing, between its hooks.

use std::fs;

use serde::{Deserialize, Serialize};

use super::task::Task;
use super::troubles::Troubles;
use crate::base::error::{At, Result};
use crate::serve::conversation::Conversation;
use crate::text::words::stable_hash;

/// Holds only text that has been masked.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Run {
    pub current: Task,
    pub troubles: Troubles,
}

impl Run {
    /// A damaged file means only that counting starts again.
    pub fn update<T>(
        conversation: &Conversation,
        change: impl FnOnce(&mut Self) -> T,
    ) -> Result<T> {
        conversation.update("run", change)
    }

    pub fn forget_task(conversation: &Conversation) -> Result<()> {
        if !conversation.file("run").exists() {
            return Ok(());
        }
        Self::update(conversation, |run| run.current.abandon())
    }

    pub fn discard(conversation: &Conversation) -> Result<()> {
        let path = conversation.file("run");
        fs::remove_file(&path).if_present(&path).map(drop)
    }

    /// Tells conversations apart without naming them.
    pub fn number_of(conversation: &Conversation) -> u64 {
        stable_hash(conversation.file("run").as_os_str().as_encoded_bytes())
    }
}

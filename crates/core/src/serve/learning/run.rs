//! What one conversation is doing, between its hooks.

use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};

use serde::{Deserialize, Serialize};

use super::task::Task;
use super::troubles::Troubles;
use crate::base::error::{At, Result};
use crate::disk::files::create_parent;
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
    /// Changes the state under the file's lock, since a client may run several tools at once.
    /// A damaged file means only that counting starts again.
    pub fn update<T>(
        conversation: &Conversation,
        change: impl FnOnce(&mut Self) -> T,
    ) -> Result<T> {
        let path = conversation.file("run");
        let open =
            || File::options().create(true).truncate(false).read(true).write(true).open(&path);
        let mut file = open().or_else(|_| create_parent(&path).and_then(|_| open().at(&path)))?;
        let rewrite = || -> io::Result<T> {
            file.lock()?;
            let mut bytes = Vec::new();
            file.read_to_end(&mut bytes)?;
            let before: Self = serde_json::from_slice(&bytes).unwrap_or_default();
            let mut run = before.clone();
            let value = change(&mut run);
            if run != before {
                // In place: truncating to nothing or renaming would make ext4 flush the file.
                let bytes = serde_json::to_vec(&run)?;
                file.rewind()?;
                file.write_all(&bytes)?;
                file.set_len(bytes.len() as u64)?;
            }
            Ok(value)
        };
        rewrite().at(&path)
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

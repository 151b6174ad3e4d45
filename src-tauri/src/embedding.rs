//! Has new and changed skills embedded while nobody waits.

use std::error::Error;
use std::thread;
use std::time::Duration;

use mori_skills_core::Workspace;

use crate::memory;

/// The model takes every core for a moment, so the page is drawn first.
const DELAY: Duration = Duration::from_millis(500);

pub fn soon(workspace: Workspace) {
    thread::spawn(move || {
        thread::sleep(DELAY);
        if let Err(cause) = workspace.embed_skills() {
            tracing::warn!(cause = &cause as &dyn Error, "changed skills are not embedded");
        }
        memory::give_back();
    });
}

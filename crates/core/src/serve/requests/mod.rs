//! What the person asked of agents, and the examples that come of it.
//!
//! It is private, so it has a folder of its own, `.requests/` in the workspace, which git ignores
//! and which nothing exports or syncs.

pub(crate) mod days;
pub(crate) mod examples;
mod journal;
pub(crate) mod messages;
pub(crate) mod recent;
pub(crate) mod trial;

use std::fs::{self, DirBuilder};
use std::path::PathBuf;
use std::time::Duration;

use super::conversation::Conversation;
use super::learning::run::Run;
use super::learning::switches;
use crate::base::error::{At, Result};
use crate::disk::files::write_atomic;
use crate::disk::lock::Lock;
use crate::store::own;
use crate::store::workspace::WorkspaceDir;
use crate::text::secrets;

/// Of a longer message, its opening and its close are kept.
const OPENING_BYTES: usize = 1400;
const CLOSING_BYTES: usize = 600;
const GAP: &str = "\n…\n";
/// No secret is longer, so no more need be searched to find one that reaches into what is kept.
const LONGEST_SECRET_BYTES: usize = 8 * 1024;
/// A hook drops what it would record, rather than keep the agent waiting.
const HOOK_PATIENCE: Duration = Duration::from_millis(50);

/// The files of one workspace's requests.
pub(crate) struct Folder(PathBuf);

impl Folder {
    pub fn of(workspace: &WorkspaceDir) -> Self {
        Self(workspace.own_folder(own::REQUESTS))
    }

    pub fn messages(&self) -> PathBuf {
        self.0.join("messages.jsonl")
    }

    pub fn examples(&self) -> PathBuf {
        self.0.join("examples.jsonl")
    }

    /// Derived from the two above. It is not in the cache, since a prompt hook cannot rebuild it.
    pub fn learned(&self) -> PathBuf {
        self.0.join("learned")
    }

    fn last_teaching(&self) -> PathBuf {
        self.0.join("undo.json")
    }

    /// It holds `on` or `off`, once the person has chosen.
    fn switch(&self) -> PathBuf {
        self.0.join("recording")
    }

    pub fn has_record(&self) -> bool {
        self.messages().exists() || self.examples().exists()
    }

    /// Makes the folder if need be, and keeps other writers out.
    fn lock(&self, patience: Duration) -> Result<Lock> {
        let ignore = self.0.join(".gitignore");
        if !ignore.exists() {
            let mut folder = DirBuilder::new();
            #[cfg(unix)]
            std::os::unix::fs::DirBuilderExt::mode(&mut folder, 0o700);
            folder.recursive(true).create(&self.0).at(&self.0)?;
            fs::write(&ignore, "*\n").at(&ignore)?;
        }
        Lock::acquire(&self.0.join("lock"), patience)
    }
}

/// A message as it is stored: masked, and without the middle of a long one.
pub(crate) fn kept(typed: &str) -> String {
    let margin = LONGEST_SECRET_BYTES;
    let searched = ends(typed.trim(), OPENING_BYTES + margin, CLOSING_BYTES + margin);
    ends(&secrets::mask(&searched.replace("\r\n", "\n")), OPENING_BYTES, CLOSING_BYTES)
}

fn ends(text: &str, opening: usize, closing: usize) -> String {
    if text.len() <= opening + GAP.len() + closing {
        return text.to_owned();
    }
    let (end, start) = (text.floor_char_boundary(opening), text.len() - closing);
    [&text[..end], GAP, &text[text.ceil_char_boundary(start)..]].concat()
}

/// A new id for a request or an example.
fn new_id() -> String {
    use std::hash::{BuildHasher, RandomState};
    format!("{:010x}", RandomState::new().hash_one(()) >> 24)
}

pub(crate) fn switch_recording(workspace: &WorkspaceDir, on: bool) -> Result<()> {
    let folder = Folder::of(workspace);
    let _lock = folder.lock(Lock::PATIENCE)?;
    write_atomic(&folder.switch(), if on { b"on\n" } else { b"off\n" })
}

pub(crate) fn is_recording(workspace: &WorkspaceDir) -> bool {
    let switch = Folder::of(workspace).switch();
    match fs::read_to_string(&switch).if_present(&switch) {
        Ok(Some(choice)) => choice.trim() == "on",
        // Whoever switched off both the layers that keep tasks wanted no message kept.
        Ok(None) => {
            let switches = switches::switches(workspace);
            switches.lessons || switches.playbooks
        }
        Err(_) => false,
    }
}

/// Which messages to erase.
#[derive(Clone, Debug, PartialEq, Eq, serde::Deserialize, ts_rs::TS)]
#[serde(rename_all = "snake_case")]
#[ts(export)]
#[non_exhaustive]
pub enum Forget {
    /// The request with this id, and every example made of it.
    Request(String),
    /// All that was recorded, but not the examples that the person taught.
    Recorded,
    /// The taught examples too.
    Everything,
}

pub(crate) fn forget(workspace: &WorkspaceDir, which: &Forget) -> Result<()> {
    let folder = Folder::of(workspace);
    let _lock = folder.lock(Lock::PATIENCE)?;
    let mut conversations = Conversation::all_in(workspace.library(), workspace.place());
    match which {
        Forget::Request(id) => {
            let messages::Request { text, conversation, .. } = messages::erase(&folder, id)?;
            conversations.retain(|it| it.name() == conversation);
            examples::retain(&folder, |it| it.request.as_ref() != Some(id) && it.text != text)?;
        }
        Forget::Recorded => {
            remove(folder.messages())?;
            examples::retain(&folder, |example| example.ground.is_taught())?;
        }
        Forget::Everything => {
            [folder.messages(), folder.examples()].into_iter().try_for_each(remove)?
        }
    }
    [folder.last_teaching(), folder.learned()].into_iter().try_for_each(remove)?;
    // A conversation holds the first line of its latest message, for a playbook that may come of it.
    conversations.iter().try_for_each(Run::forget_task)
}

/// Erases what is too old or too much. If it cannot now, the next call will.
pub(crate) fn trim(workspace: &WorkspaceDir) {
    let (folder, now) = (Folder::of(workspace), workspace.library().now());
    let trimmed = folder.lock(HOOK_PATIENCE).and_then(|_lock| {
        messages::trim(&folder, now)?;
        examples::trim(&folder, now)
    });
    if let Err(cause) = trimmed {
        tracing::info!(cause = &cause as &dyn std::error::Error, "old requests were not erased");
    }
}

fn remove(path: PathBuf) -> Result<()> {
    fs::remove_file(&path).if_present(&path).map(drop)
}

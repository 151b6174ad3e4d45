//! Finds in a client's transcript the losses that no hook reports: a rewind, or Gemini CLI's summary.
//!
//! The formats are the clients' own and may change. What is not understood counts as no loss.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::event::{HookEvent, Moment};
use crate::base::clients::Client;
use crate::base::error::Result;
use crate::serve::conversation::Conversation;
use crate::text::words::stable_hash;

const KIND: &str = "read";
const MOST_READ: u64 = 32 * 1024 * 1024;
/// So many of a transcript's last bytes tell whether it still has that end.
const END_BYTES: u64 = 256;
/// What Gemini CLI writes after a summary, and after a rewind.
const GEMINI_MARKS: [&str; 2] = ["Got it. Thanks for the additional context!", r#"{"$rewindTo":"#];

/// What has gone from the model's view.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Loss {
    /// Anything may have.
    All,
    /// It shows only after the latest message, and spared what came with that.
    Earlier,
}

/// How far the transcript has been read.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Bookmark {
    path: Option<PathBuf>,
    offset: u64,
    /// A hash of the bytes before `offset`.
    end: u64,
    /// The id of the message whose line begins at `offset`.
    message: Option<String>,
    /// For a client that lists its messages instead: their count, and a hash of all but the last.
    listed: Option<(usize, u64)>,
}

/// A line of Claude Code's transcript, which is a tree.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Node {
    uuid: String,
    parent_uuid: Option<String>,
    prompt_id: Option<String>,
}

/// Whether the client writes nothing of a rewind until the next message's hook has answered.
pub(super) fn hides_rewinds(event: &HookEvent) -> bool {
    event.client == Client::ClaudeCode && event.transcript().is_some_and(Path::is_file)
}

/// The loss since the last look, which is reported once. `message` is the id of the latest
/// message that has been answered by a hook.
pub(super) fn loss(
    event: &HookEvent,
    conversation: &Conversation,
    message: Option<&str>,
) -> Result<Option<Loss>> {
    let look = |look: &dyn Fn(&mut Bookmark) -> Option<Loss>| conversation.update(KIND, look);
    match (event.client, event.moment, event.transcript()) {
        (Client::ClaudeCode, moment, Some(path)) => look(&|it| it.branches(path, message, moment)),
        (Client::Codex, Moment::Prompt, Some(path)) => look(&|it| it.moves_to(path)),
        (Client::GeminiCli, Moment::Prompt | Moment::Tool, Some(path)) => {
            look(&|it| it.finds_mark(path, event.moment))
        }
        // Copilot CLI names its transcript only at a turn's end.
        (Client::CopilotCli, Moment::TurnEnd, Some(path)) => look(&|it| {
            it.go_to_end(path);
            None
        }),
        (Client::CopilotCli, Moment::Prompt, _) => look(&Bookmark::was_cut),
        (Client::Hermes | Client::Pi, Moment::Prompt, _) => {
            match event.payload["messages"].as_array() {
                Some(messages) => look(&|it| it.goes_on_with(messages)),
                None => Ok(None),
            }
        }
        _ => Ok(None),
    }
}

/// After a summary, what follows need not descend from what came before.
pub(super) fn start_afresh(conversation: &Conversation) -> Result<()> {
    conversation.update(KIND, |it: &mut Bookmark| (it.message, it.listed) = (None, None))
}

impl Bookmark {
    /// Hermes and Pi list the person's messages that the model still has, the new one last.
    fn goes_on_with(&mut self, messages: &[Value]) -> Option<Loss> {
        let hash = |count: usize| {
            let earlier = messages.get(..count.saturating_sub(1)).unwrap_or_default();
            stable_hash(Value::from(earlier).to_string().as_bytes())
        };
        let (count, earlier) = self.listed.replace((messages.len(), hash(messages.len())))?;
        (messages.len() <= count || hash(count) != earlier).then_some(Loss::All)
    }

    /// Codex goes on in a new file.
    fn moves_to(&mut self, path: &Path) -> Option<Loss> {
        let earlier = self.path.replace(path.to_owned())?;
        (earlier != path).then_some(Loss::All)
    }

    /// Copilot CLI cuts its file short.
    fn was_cut(&mut self) -> Option<Loss> {
        // Its first turn may end before the file is written.
        let path = self.path.take().filter(|_| self.offset > 0)?;
        let end = end_at(&path, self.offset)?;
        (end != self.end).then_some(Loss::All)
    }

    /// Gemini CLI's summary never takes in the message that is being answered.
    fn finds_mark(&mut self, path: &Path, moment: Moment) -> Option<Loss> {
        let bytes = self.unread(path)?;
        self.offset += bytes.len() as u64;
        let text = String::from_utf8_lossy(&bytes);
        let loss = if moment == Moment::Prompt { Loss::All } else { Loss::Earlier };
        GEMINI_MARKS.iter().any(|mark| text.contains(mark)).then_some(loss)
    }

    /// After Claude Code's rewind, a message does not descend from the one before it.
    fn branches(&mut self, path: &Path, message: Option<&str>, moment: Moment) -> Option<Loss> {
        if message.is_some() && self.message.as_deref() == message {
            return None;
        }
        let nodes = message.and_then(|_| self.unread_nodes(path)).unwrap_or_default();
        let Some(at) = nodes.iter().position(|(_, node)| node.prompt_id.as_deref() == message)
        else {
            // Its line may be yet to come, but not once the turn is over.
            if moment != Moment::Tool && self.message.is_none() {
                self.go_to_end(path);
            }
            return None;
        };
        let (offset, node) = &nodes[at];
        self.offset = *offset;
        let earlier = std::mem::replace(&mut self.message, message.map(str::to_owned))?;
        let is_earlier = |node: &Node| node.prompt_id.as_ref() == Some(&earlier);
        let before: HashMap<&String, &Node> =
            nodes[..at].iter().map(|(_, node)| (&node.uuid, node)).collect();
        let parent = |node: &&Node| before.get(node.parent_uuid.as_ref()?).copied();
        let descends = std::iter::successors(Some(node), parent).take(at + 1).any(is_earlier);
        (!descends && before.into_values().any(is_earlier)).then_some(Loss::Earlier)
    }

    /// Each with the offset of its line.
    fn unread_nodes(&mut self, path: &Path) -> Option<Vec<(u64, Node)>> {
        let bytes = self.unread(path)?;
        let mut next = self.offset;
        let nodes = bytes.split_inclusive(|&byte| byte == b'\n').filter_map(|line| {
            next += line.len() as u64;
            Some((next - line.len() as u64, serde_json::from_slice(line).ok()?))
        });
        Some(nodes.collect())
    }

    /// What follows `offset`, which is first moved if the file is another, or has grown by too much.
    fn unread(&mut self, path: &Path) -> Option<Vec<u8>> {
        let length = length_of(path)?;
        if self.path.as_deref() != Some(path) || self.offset > length {
            *self = Self { path: Some(path.to_owned()), ..Self::default() };
        }
        self.offset = self.offset.max(length.saturating_sub(MOST_READ));
        bytes_of(path, self.offset, length)
    }

    fn go_to_end(&mut self, path: &Path) {
        let offset = length_of(path).unwrap_or_default();
        let end = end_at(path, offset).unwrap_or_default();
        *self = Self { path: Some(path.to_owned()), offset, end, ..Self::default() };
    }
}

fn end_at(path: &Path, offset: u64) -> Option<u64> {
    length_of(path)?;
    Some(stable_hash(&bytes_of(path, offset.saturating_sub(END_BYTES), offset)?))
}

/// None for a pipe too, which would never open.
fn length_of(path: &Path) -> Option<u64> {
    Some(fs::metadata(path).ok().filter(fs::Metadata::is_file)?.len())
}

fn bytes_of(path: &Path, start: u64, end: u64) -> Option<Vec<u8>> {
    let (mut file, mut bytes) = (File::open(path).ok()?, Vec::new());
    file.seek(SeekFrom::Start(start)).ok()?;
    file.take(end - start).read_to_end(&mut bytes).ok()?;
    Some(bytes)
}

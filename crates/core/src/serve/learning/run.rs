//! What one conversation is doing: its task, the turn's steps and each tool's failures in a row.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};

use serde::{Deserialize, Serialize};

use super::lessons::Lesson;
use super::step::{Call, Ending};
use super::template::Drawn;
use crate::base::error::{At, Result};
use crate::disk::files::create_parent;
use crate::serve::conversation::Conversation;

pub(crate) const LONGEST_TASK_BYTES: usize = 160;
const FAILURES_FOR_A_LESSON: u32 = 2;
/// The file is read and written on every tool call, so nothing in it grows past this.
const MOST_REMEMBERED: usize = 32;

/// Holds only text that has been masked.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Run {
    pub task: Option<String>,
    pub steps: Vec<Step>,
    failures: BTreeMap<String, u32>,
    /// The last lesson, until its tool succeeds or the turn ends.
    open: Option<OpenLesson>,
    /// The lessons that this conversation has counted towards.
    stored: Vec<String>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Step {
    pub text: String,
    pub only_looks: bool,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct OpenLesson {
    id: String,
    call: String,
}

/// What one step taught.
pub(crate) enum Learnt {
    Nothing,
    Lesson {
        drawn: Drawn,
        line: String,
        task: Option<String>,
        is_repeat: bool,
    },
    /// A variant of a lesson's call worked.
    Remedy {
        lesson: String,
        call: String,
    },
}

impl Learnt {
    pub fn lesson(&self) -> Option<Lesson> {
        let Self::Lesson { drawn, line, .. } = self else { return None };
        Some(Lesson { id: drawn.id.clone(), line: line.clone() })
    }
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

    pub fn discard(conversation: &Conversation) {
        let _ = fs::remove_file(conversation.file("run"));
    }

    /// Gives the turn's steps, and forgets all that belongs to one turn.
    pub fn end_turn(&mut self) -> Vec<Step> {
        self.open = None;
        std::mem::take(&mut self.steps)
    }

    pub fn add_step(&mut self, call: &Call) {
        let step = Step { text: call.shown(), only_looks: call.only_looks() };
        // A check that is run again belongs where it was run last.
        self.steps.retain(|known| *known != step);
        self.steps.push(step);
        thin_out(&mut self.steps, MOST_REMEMBERED);
    }

    /// Counts a step towards the failures in a row that go by the name `streak`.
    pub fn count(&mut self, streak: &str, call: &Call, ending: &Ending) -> Learnt {
        let failure = match ending {
            Ending::Unknown => return Learnt::Nothing,
            Ending::Failed(failure) => failure,
            Ending::Worked => {
                let was_failing = self.failures.remove(streak).is_some();
                // Only the very next success can be put down to the change in the call.
                let open = self.open.take_if(|_| was_failing);
                return match open.filter(|open| is_variant(open, call)) {
                    Some(open) => Learnt::Remedy { lesson: open.id, call: call.shown() },
                    None => Learnt::Nothing,
                };
            }
        };
        if self.failures.len() >= MOST_REMEMBERED && !self.failures.contains_key(streak) {
            self.failures.pop_first();
        }
        let failures = self.failures.entry(streak.to_owned()).or_default();
        *failures = failures.saturating_add(1);
        if *failures < FAILURES_FOR_A_LESSON {
            return Learnt::Nothing;
        }
        let drawn = Drawn::from_failure(call, failure);
        let line = drawn.line(Some((&call.tool, *failures)));
        self.open = Some(OpenLesson { id: drawn.id.clone(), call: call.shown() });
        let is_repeat = self.stored.contains(&drawn.id);
        if !is_repeat {
            self.stored.insert(0, drawn.id.clone());
            self.stored.truncate(MOST_REMEMBERED);
        }
        Learnt::Lesson { drawn, line, task: self.task.clone(), is_repeat }
    }
}

/// Another call that shares most of the failed one's words: `git status` is no remedy for `git push`.
fn is_variant(failed: &OpenLesson, call: &Call) -> bool {
    let shown = call.shown();
    let words = |call: &str| -> Vec<String> {
        call.split([' ', '`']).filter(|word| !word.is_empty()).map(str::to_owned).collect()
    };
    let (before, after) = (words(&failed.call), words(&shown));
    let shared = before.iter().filter(|word| after.contains(word)).count();
    // `npm run` after `npm run lint` lists the scripts; dropping an option is a real change.
    let dropped_option = before.iter().any(|word| word.starts_with('-') && !after.contains(word));
    let only_asks = shared == after.len() && !dropped_option || shown.contains("--help");
    shown != failed.call && shared * 2 > before.len() && !only_asks
}

/// Drops steps that only looked, then ones from the middle, until `most` are left.
pub(super) fn thin_out(steps: &mut Vec<Step>, most: usize) {
    while steps.len() > most {
        steps.remove(steps.iter().position(|step| step.only_looks).unwrap_or(most / 3));
    }
}

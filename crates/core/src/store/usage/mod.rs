//! The usage figures that live in the activity log rather than in a skill's file.

pub(crate) mod days;
mod moves;

use std::collections::HashMap;

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};

pub(crate) use self::moves::Moves;
use super::activity::{self, Action, Event};
use super::workspace::WorkspaceDir;
use crate::base::error::Result;
use crate::disk::cache;
use crate::disk::log;
use crate::skill::id::SkillId;

/// How much of the log's end is compared to know that it has only grown.
const OVERLAP: usize = 512;
/// Reading this much again costs less than rewriting the cache.
const WORTH_STORING: usize = 16 * 1024;

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct LoggedUsage {
    pub injections: u64,
    pub last_injected: Option<DateTime<Utc>>,
    pub uncounted_uses: u64,
    pub last_uncounted_use: Option<DateTime<Utc>>,
}

/// The figures for the log up to `start + tail.len()`.
#[derive(Default, Serialize, Deserialize)]
struct Tally {
    start: u64,
    tail: Vec<u8>,
    skills: HashMap<SkillId, LoggedUsage>,
    /// By the archive's names.
    archived: HashMap<String, LoggedUsage>,
    moves: Moves,
}

impl Tally {
    fn count(&mut self, event: Event) {
        self.moves.note(&event);
        match event.action {
            Action::Injected => {
                let usage = self.skills.entry(event.skill).or_default();
                usage.injections += 1;
                usage.last_injected = usage.last_injected.max(Some(event.at));
            }
            Action::UsedUncounted => {
                let usage = self.skills.entry(event.skill).or_default();
                usage.uncounted_uses += 1;
                usage.last_uncounted_use = usage.last_uncounted_use.max(Some(event.at));
            }
            Action::Renamed => {
                let before = event.detail.and_then(|id| self.skills.remove(&id.parse().ok()?));
                self.skills.insert(event.skill, before.unwrap_or_default());
            }
            Action::Archived => {
                self.archived.extend(event.detail.zip(self.skills.remove(&event.skill)));
            }
            Action::Restored => {
                if let Some(before) = event.detail.and_then(|name| self.archived.remove(&name)) {
                    self.skills.insert(event.skill, before);
                }
            }
            Action::Created | Action::Found | Action::Imported => {
                self.skills.remove(&event.skill);
            }
            _ => {}
        }
    }
}

pub(crate) fn logged_usage(workspace: &WorkspaceDir) -> Result<HashMap<SkillId, LoggedUsage>> {
    Ok(tally(workspace)?.skills)
}

pub(crate) fn moves(workspace: &WorkspaceDir) -> Result<Moves> {
    Ok(tally(workspace)?.moves)
}

/// Reads only the part of the log that is new since the last call.
fn tally(workspace: &WorkspaceDir) -> Result<Tally> {
    let path = workspace.cache_dir().join("usage");
    let mut tally: Tally = cache::load(&path).unwrap_or_default();
    let mut lines = log::read_from(workspace.root(), tally.start)?;
    if !lines.starts_with(&tally.tail) {
        tally = Tally::default();
        lines = log::read_from(workspace.root(), 0)?;
    }
    let fresh = &lines[tally.tail.len()..];
    activity::parse(fresh).for_each(|event| tally.count(event));
    if fresh.len() > WORTH_STORING {
        let cut = lines.len() - OVERLAP;
        tally.start += cut as u64;
        tally.tail = lines.split_off(cut);
        cache::store(&path, &tally);
    }
    Ok(tally)
}

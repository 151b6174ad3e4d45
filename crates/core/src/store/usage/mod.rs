//! The usage figures that live in the activity log rather than in a skill's file.

pub(crate) mod days;
mod moves;

use std::collections::HashMap;
use std::path::PathBuf;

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
    /// The number of the log that counted last.
    log: usize,
}

/// A log has been counted up to `start + tail.len()`.
#[derive(Serialize, Deserialize)]
struct Counted {
    path: PathBuf,
    start: u64,
    tail: Vec<u8>,
}

#[derive(Default, Serialize, Deserialize)]
struct Tally {
    logs: Vec<Counted>,
    /// The times of the latest event, and of the latest that moved or reset a skill's figures.
    latest: Option<DateTime<Utc>>,
    latest_move: Option<DateTime<Utc>>,
    skills: HashMap<SkillId, LoggedUsage>,
    /// By the archive's names.
    archived: HashMap<String, LoggedUsage>,
    /// A machine that has not heard of a rename goes on logging the old id.
    renamed: HashMap<SkillId, SkillId>,
    moves: Moves,
}

impl Tally {
    /// Whether counting this now gives what counting it in its turn would have.
    fn is_in_time(&self, event: &Event) -> bool {
        Some(event.at) > if moves_figures(event) { self.latest } else { self.latest_move }
    }

    fn count(&mut self, log: usize, event: Event) {
        self.latest = self.latest.max(Some(event.at));
        self.latest_move = self.latest_move.max(moves_figures(&event).then_some(event.at));
        self.moves.note(&event);
        if moves_figures(&event) {
            self.renamed.remove(&event.skill);
        }
        let id = self.renamed.get(&event.skill).cloned().unwrap_or(event.skill);
        let (at, once) = (Some(event.at), LoggedUsage { log, ..LoggedUsage::default() });
        let more = match event.action {
            Action::Injected => Some(LoggedUsage { injections: 1, last_injected: at, ..once }),
            Action::UsedUncounted => {
                Some(LoggedUsage { uncounted_uses: 1, last_uncounted_use: at, ..once })
            }
            Action::Renamed => event.detail.and_then(|it| it.parse().ok()).and_then(|before| {
                self.renamed
                    .values_mut()
                    .filter(|now| **now == before)
                    .for_each(|it| *it = id.clone());
                self.renamed.insert(before.clone(), id.clone());
                self.skills.remove(&before)
            }),
            Action::Restored => event.detail.and_then(|name| self.archived.remove(&name)),
            Action::Archived => {
                let usage = self.skills.remove(&id);
                return self.archived.extend(event.detail.zip(usage));
            }
            Action::Deleted if event.detail.is_none() => self.skills.remove(&id).and(None),
            // Another machine that makes its own copy of a built-in has not replaced this one.
            Action::Created | Action::Found | Action::Imported
                if self.skills.get(&id).is_some_and(|usage| usage.log == log) =>
            {
                self.skills.remove(&id).and(None)
            }
            _ => None,
        };
        if let Some(more) = more {
            self.skills.entry(id).or_default().add(more);
        }
    }
}

impl LoggedUsage {
    fn add(&mut self, more: Self) {
        self.injections += more.injections;
        self.uncounted_uses += more.uncounted_uses;
        self.last_injected = self.last_injected.max(more.last_injected);
        self.last_uncounted_use = self.last_uncounted_use.max(more.last_uncounted_use);
        self.log = more.log;
    }
}

pub(crate) fn logged_usage(workspace: &WorkspaceDir) -> Result<HashMap<SkillId, LoggedUsage>> {
    Ok(tally(workspace)?.skills)
}

pub(crate) fn moves(workspace: &WorkspaceDir) -> Result<Moves> {
    Ok(tally(workspace)?.moves)
}

fn moves_figures(event: &Event) -> bool {
    use Action::{Archived, Created, Deleted, Found, Imported, Renamed, Restored};
    matches!(event.action, Renamed | Archived | Restored | Deleted | Created | Found | Imported)
}

/// Reads only the parts of the logs that are new since the last call.
fn tally(workspace: &WorkspaceDir) -> Result<Tally> {
    let (cached, paths) = (workspace.cache_dir().join("tally"), log::all_logs(workspace.root())?);
    let is_current = |tally: &Tally| tally.logs.iter().map(|log| &log.path).eq(&paths);
    if let Some(mut tally) = cache::load(&cached).filter(is_current)
        && let Some(fresh) = catch_up(&mut tally)?
    {
        if fresh > WORTH_STORING {
            cache::store(&cached, &tally);
        }
        return Ok(tally);
    }
    let unread = |path| Counted { path, start: 0, tail: Vec::new() };
    let mut tally = Tally { logs: paths.into_iter().map(unread).collect(), ..Tally::default() };
    if catch_up(&mut tally)? > Some(WORTH_STORING) {
        cache::store(&cached, &tally);
    }
    Ok(tally)
}

/// Counts the new lines and gives their size, or none if the counting must start again.
fn catch_up(tally: &mut Tally) -> Result<Option<usize>> {
    let (mut events, mut size) = (Vec::new(), 0);
    let is_single = tally.logs.len() == 1;
    for number in 0..tally.logs.len() {
        let log = &tally.logs[number];
        let mut lines = log::read_from(&log.path, log.start)?;
        let Some(fresh) = lines.strip_prefix(&log.tail[..]) else { return Ok(None) };
        size += fresh.len();
        // A clock that was set back must not change the order within one log.
        let mut turn = DateTime::<Utc>::MIN_UTC;
        for event in activity::parse(fresh) {
            if is_single {
                tally.count(number, event);
            } else if tally.is_in_time(&event) {
                turn = turn.max(event.at);
                events.push((turn, number, event));
            } else {
                return Ok(None);
            }
        }
        let (log, cut) = (&mut tally.logs[number], lines.len().saturating_sub(OVERLAP));
        (log.start, log.tail) = (log.start + cut as u64, lines.split_off(cut));
    }
    put_in_order(&mut events);
    events.into_iter().for_each(|(_, number, event)| tally.count(number, event));
    Ok(Some(size))
}

/// By time, except that one machine's restoring follows another's archiving, whatever their clocks said.
fn put_in_order(events: &mut [(DateTime<Utc>, usize, Event)]) {
    let slot = |event: &Event, action| event.detail.clone().filter(|_| event.action == action);
    let archivings: HashMap<String, _> = events
        .iter()
        .rev()
        .filter_map(|(turn, log, event)| Some((slot(event, Action::Archived)?, (*turn, *log))))
        .collect();
    events.sort_by_cached_key(|(turn, log, event)| {
        match slot(event, Action::Restored).and_then(|slot| archivings.get(&slot)) {
            Some((archived, other)) if other != log && archived >= turn => (*archived, true),
            _ => (*turn, false),
        }
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_restoring_follows_its_archiving_although_that_clock_was_ahead() {
        let logged = |second: i64, log, action| {
            let at = DateTime::from_timestamp(second, 0).unwrap();
            let (by, skill, detail) = ("user".into(), "a".parse().unwrap(), Some("a.1".into()));
            (at, log, Event { at, by, action, skill, version: None, previous: None, detail })
        };
        for ahead in [0, 60] {
            let mut events = [logged(0, 0, Action::Restored), logged(ahead, 1, Action::Archived)];
            put_in_order(&mut events);
            assert_eq!(events.map(|it| it.2.action), [Action::Archived, Action::Restored]);
        }
    }
}

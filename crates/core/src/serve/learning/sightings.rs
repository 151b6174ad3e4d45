//! The traps met lately on this machine, and when one becomes a lesson or stops being one.
//!
//! They are few and kept apart, so that a tool hook need not read the lessons. Losing them only
//! starts the counting again.

use std::path::PathBuf;

use chrono::{DateTime, TimeDelta, Utc};
use serde::{Deserialize, Serialize};

use super::entry::{Entry, Layer, Wording};
use super::observation::{LessonNews, Meeting, Witness};
use super::project::Project;
use super::shell::Command;
use super::store::LockedStore;
use super::stored::{MOST_UNUSED, RECURRING_AT, StoredEntry};
use super::task::remember;
use super::template::{self, Drawn};
use super::trap::{Cause, Signature};
use crate::base::error::Result;
use crate::disk::cache;
use crate::store::workspace::WorkspaceDir;

const MOST_SIGHTINGS: usize = 128;
/// As long as a conversation's own state is kept.
const KEPT_FOR: TimeDelta = TimeDelta::days(30);
/// So many conversations are warned of a trap that keeps being met, before they meet it.
const WARNINGS: u8 = 3;

#[derive(Default)]
pub(crate) struct Sightings(Vec<Sighting>);

#[derive(Serialize, Deserialize)]
struct Sighting {
    drawn: Drawn,
    signature: Signature,
    conversations: Vec<u64>,
    tasks: Vec<String>,
    last: DateTime<Utc>,
    is_lesson: bool,
    warnings_left: u8,
}

impl Sightings {
    /// Those that hold in `project`.
    pub fn of(workspace: &WorkspaceDir, project: Option<&Project>) -> Self {
        let mut all = load(workspace);
        let is_here = |root: &String| project.is_some_and(|project| project.is_within(root));
        all.retain(|it| it.drawn.project.as_ref().is_none_or(is_here));
        Self(all)
    }

    pub(super) fn disproved_by(&self, worked: &[&Command]) -> impl Iterator<Item = String> {
        let is_gone = |it: &&Sighting| worked.iter().any(|command| it.signature.matches(command));
        self.0.iter().filter(is_gone).map(|it| it.drawn.id.clone())
    }

    /// The latest first.
    pub(super) fn warnings(&self) -> impl Iterator<Item = String> {
        self.0.iter().rev().filter(|it| it.warnings_left > 0).map(|it| it.drawn.id.clone())
    }
}

fn path(workspace: &WorkspaceDir) -> PathBuf {
    workspace.cache_dir().join("sightings")
}

fn load(workspace: &WorkspaceDir) -> Vec<Sighting> {
    cache::load(&path(workspace)).unwrap_or_default()
}

/// Gives the lesson if the conversation has met it or is to be warned of it.
pub(super) fn take_in(
    workspace: &WorkspaceDir,
    store: &LockedStore,
    witness: &Witness,
    news: &LessonNews,
) -> Result<Option<StoredEntry>> {
    let now = workspace.library().now();
    let mut book = Book { sightings: load(workspace), store, witness, now };
    let lesson = match news {
        LessonNews::Met(meeting) => book.meet(meeting)?,
        LessonNews::Remedied { id, remedy, is_preparation } => {
            book.remedy(id, remedy, *is_preparation)?
        }
        LessonNews::Disproved { id } => book.disprove(id).map(|()| None)?,
        LessonNews::Warned { id } => book.warn(id)?,
        LessonNews::Helped { id } => book.count_use(id, true).map(|()| None)?,
        LessonNews::Unused { id } => book.count_use(id, false).map(|()| None)?,
    };
    let mut sightings = book.sightings;
    sightings.retain(|it| it.is_lesson || now - it.last < KEPT_FOR);
    if sightings.len() > MOST_SIGHTINGS {
        let least = (0..sightings.len() - 1).min_by_key(|&at| {
            (sightings[at].is_lesson, sightings[at].drawn.trap.as_ref().map(|it| it.is_lasting()))
        });
        sightings.remove(least.unwrap_or_default());
    }
    cache::store(&path(workspace), &sightings);
    Ok(lesson)
}

/// The sightings and the lessons, under the lock.
struct Book<'a> {
    sightings: Vec<Sighting>,
    store: &'a LockedStore,
    witness: &'a Witness,
    now: DateTime<Utc>,
}

impl Book<'_> {
    fn take(&mut self, id: &str) -> Option<Sighting> {
        let at = self.sightings.iter().position(|it| it.drawn.id == id)?;
        Some(self.sightings.remove(at))
    }

    fn fresh(&self, drawn: Drawn) -> Sighting {
        Sighting {
            signature: drawn.trap.as_ref().map(|it| it.signature.clone()).unwrap_or_default(),
            drawn,
            conversations: Vec::new(),
            tasks: Vec::new(),
            last: self.now,
            is_lesson: false,
            warnings_left: 0,
        }
    }

    fn meet(&mut self, meeting: &Meeting) -> Result<Option<StoredEntry>> {
        let Meeting { drawn, task, is_repeated, was_given } = meeting;
        // Any task may leave a file unformatted.
        let task = task
            .as_ref()
            .filter(|_| drawn.trap.as_ref().is_some_and(|it| it.cause != Cause::Unformatted));
        let known = self.take(&drawn.id);
        let conversation = self.witness.conversation;
        let is_new = known.as_ref().is_none_or(|it| !it.conversations.contains(&conversation));
        let is_lasting = drawn.trap.as_ref().is_some_and(|trap| trap.is_lasting());
        // Most unclear failures are never seen again, and are not worth a search of the lessons.
        let mut lesson = None;
        if is_lasting || known.as_ref().is_some_and(|it| it.is_lesson) {
            lesson = self.store.update(&drawn.id, |lesson| {
                if is_new {
                    lesson.entry.recur(self.now, task.map(String::as_str));
                    lesson.unused = if *was_given { lesson.unused + 1 } else { 0 };
                }
                Ok(())
            })?;
        }
        // A lesson that the person has deleted must earn its place again.
        let known = known.filter(|it| !it.is_lesson || lesson.is_some());
        let mut sighting = known.unwrap_or_else(|| self.fresh(drawn.clone()));
        remember(&mut sighting.conversations, conversation);
        sighting.last = self.now;
        if lesson.is_none() {
            task.into_iter().for_each(|task| remember(&mut sighting.tasks, task.clone()));
            let is_explained = is_lasting || template::has_remedy(&sighting.drawn.text);
            let needed = if is_explained { 2 } else { RECURRING_AT as usize };
            if is_lasting && *is_repeated || sighting.conversations.len() >= needed {
                lesson = Some(self.add(&mut sighting)?);
            }
        }
        sighting.is_lesson = lesson.is_some();
        let is_frequent = lesson.as_ref().is_some_and(|it| it.seen >= RECURRING_AT);
        if is_frequent && is_lasting && !was_given {
            sighting.warnings_left = WARNINGS;
        }
        self.sightings.push(sighting);
        Ok(lesson)
    }

    fn add(&self, sighting: &mut Sighting) -> Result<StoredEntry> {
        let Drawn { id, text, project, .. } = sighting.drawn.clone();
        sighting.is_lesson = true;
        if let Some(known) = self.store.update(&id, |_| Ok(()))? {
            return Ok(known);
        }
        let seen = u32::try_from(sighting.conversations.len()).unwrap_or(1);
        let entry = Entry {
            id,
            tasks: sighting.tasks.drain(..).rev().take(super::entry::MOST_TASKS).collect(),
            by: Some(self.witness.by.clone()),
            added: Some(self.now),
            seen,
            ..Entry::bare(Layer::Lessons, Wording { text, steps: Vec::new() })
        };
        let lesson = StoredEntry::in_project(entry, project);
        self.store.append(std::slice::from_ref(&lesson), false)?;
        Ok(lesson)
    }

    fn remedy(
        &mut self,
        id: &str,
        remedy: &str,
        is_preparation: bool,
    ) -> Result<Option<StoredEntry>> {
        let mut lesson = self.store.update(id, |lesson| {
            if !lesson.is_vouched_for() {
                lesson.entry.wording.text = template::with_remedy(&lesson.wording.text, remedy);
            }
            Ok(())
        })?;
        let Some(mut sighting) = self.take(id) else { return Ok(lesson) };
        sighting.drawn.text = template::with_remedy(&sighting.drawn.text, remedy);
        if is_preparation {
            // The call's success is then no sign that the trap is gone.
            sighting.signature = Signature::default();
        }
        // A setting or an option that a call turned out to need is worth knowing at once.
        let is_unclear = sighting.drawn.trap.as_ref().is_some_and(|it| it.cause == Cause::Unclear);
        let needed = if is_unclear && !is_preparation { 1 } else { 2 };
        if lesson.is_none() && sighting.conversations.len() >= needed {
            lesson = Some(self.add(&mut sighting)?);
        }
        self.sightings.push(sighting);
        Ok(lesson)
    }

    fn disprove(&mut self, id: &str) -> Result<()> {
        let Some(sighting) = self.take(id) else { return Ok(()) };
        if sighting.signature == Signature::default() {
            self.sightings.push(sighting);
        } else if sighting.is_lesson {
            // What an earlier version stored stays in view until the person clears it.
            self.store.revise(&[id], |lesson| {
                let stays = lesson.is_vouched_for() || !lesson.placed;
                Ok(stays.then_some(StoredEntry { unused: MOST_UNUSED, ..lesson }))
            })?;
        }
        Ok(())
    }

    fn warn(&mut self, id: &str) -> Result<Option<StoredEntry>> {
        let lesson = self.store.update(id, |_| Ok(()))?;
        if let Some(sighting) = self.sightings.iter_mut().find(|it| it.drawn.id == id) {
            sighting.warnings_left = sighting.warnings_left.saturating_sub(1);
        }
        Ok(lesson)
    }

    fn count_use(&mut self, id: &str, has_helped: bool) -> Result<()> {
        let lesson = self.store.update(id, |lesson| {
            if !lesson.is_vouched_for() {
                lesson.unused = if has_helped { 0 } else { lesson.unused.saturating_add(1) };
            }
            Ok(())
        })?;
        // A lesson that was reported, or stored long ago, is watched from the time it is given.
        if let Some(lesson) = lesson.filter(|_| self.sightings.iter().all(|it| it.drawn.id != id)) {
            let sighting = Sighting { is_lesson: true, ..self.fresh(Drawn::of_lesson(&lesson)) };
            self.sightings.push(sighting);
        }
        Ok(())
    }
}

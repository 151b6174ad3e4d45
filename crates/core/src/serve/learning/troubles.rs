//! One conversation's failures: which come in a row, what put them right, and which lessons helped.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::entry::Entry;
use super::lessons::Lesson;
use super::observation::{LessonNews, Meeting};
use super::shell::danger::destroys;
use super::shell::effect::{Effect, effect_of};
use super::shell::{self, Command};
use super::sightings::Sightings;
use super::step::{Call, Failure};
use super::task::{MOST_REMEMBERED, remember};
use super::template::{self, Drawn};
use super::trap::{Cause, Trap, shortened, subject_of};

const FAILURES_FOR_A_LESSON: u32 = 2;
/// A call that comes later than this is about something else.
const CALLS_FOR_A_REMEDY: u8 = 4;

/// Holds only text that has been masked.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Troubles {
    streaks: BTreeMap<String, Streak>,
    open: Option<OpenTrap>,
    /// The traps that the library has been told of, and whether they came twice in a row.
    told: Vec<(String, bool)>,
    /// The lessons that its reports have counted towards.
    reported: Vec<String>,
    given: Vec<Given>,
    has_used_shell: bool,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
struct Streak {
    failures: u32,
    lesson: String,
    is_edited_since: bool,
}

/// The last trap, while the agent may still be getting round it.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct OpenTrap {
    id: String,
    trap: Trap,
    calls_left: u8,
    /// The last thing done since, which may be what the call needed.
    preparation: Option<String>,
}

/// A lesson that came with a message, until it has been of use.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Given {
    id: String,
    subject: Vec<String>,
    is_counted: bool,
}

/// What a failure comes to.
pub(crate) struct Setback {
    /// For the agent's next step, once it has failed twice in a row.
    pub lesson: Option<Lesson>,
    /// None when the failure soon passes, or the library knows of it already.
    pub meeting: Option<Meeting>,
    pub(super) drawn: Drawn,
}

impl Troubles {
    /// Counts a failure towards those in a row that go by the name `streak`.
    pub fn fail(
        &mut self,
        streak: &str,
        call: &Call,
        failure: &Failure,
        project: Option<&str>,
    ) -> Setback {
        let drawn = Drawn::from_failure(call, failure, project);
        if self.streaks.len() >= MOST_REMEMBERED && !self.streaks.contains_key(streak) {
            self.streaks.pop_first();
        }
        let streak = self.streaks.entry(streak.to_owned()).or_default();
        // Another error after an edit is progress.
        let is_stuck = !streak.is_edited_since || streak.lesson == drawn.id;
        let failures = if is_stuck { streak.failures.saturating_add(1) } else { 1 };
        *streak = Streak { failures, lesson: drawn.id.clone(), is_edited_since: false };
        let is_repeated = failures >= FAILURES_FOR_A_LESSON;
        let lesson = is_repeated.then(|| Lesson {
            id: drawn.id.clone(),
            line: template::line(
                &format!(", after {failures} failures of {} in a row", call.tool),
                &drawn.text,
            ),
        });
        let meeting = drawn.trap.clone().and_then(|trap| {
            let (id, calls_left) = (drawn.id.clone(), CALLS_FOR_A_REMEDY);
            self.open = Some(OpenTrap { id, trap, calls_left, preparation: None });
            let mark = (drawn.id.clone(), is_repeated);
            let is_news =
                !self.told.contains(&mark) && !self.told.contains(&(drawn.id.clone(), true));
            remember(&mut self.told, mark);
            let given = self.given.iter().position(|given| given.id == drawn.id);
            let was_given = given.map(|at| self.given.remove(at)).is_some();
            is_news.then(|| Meeting {
                drawn: drawn.clone().for_later(),
                task: None,
                is_repeated,
                was_given,
            })
        });
        Setback { lesson, meeting, drawn }
    }

    /// Takes in a success. `sightings` are the traps that are known where it happened.
    pub fn succeed(&mut self, streak: &str, call: &Call, sightings: &Sightings) -> Vec<LessonNews> {
        self.streaks.remove(streak);
        let commands = call.commands();
        let mut news = Vec::from_iter(self.remedy(&commands));
        if call.edits() {
            self.streaks.values_mut().for_each(|streak| streak.is_edited_since = true);
            self.open.take_if(|open| open.trap.cause == Cause::Unclear);
        }
        let subjects: Vec<_> = commands.iter().map(subject_of).collect();
        let of_use = self.given.extract_if(.., |given| subjects.contains(&given.subject));
        news.extend(of_use.map(|given| LessonNews::Helped { id: given.id }));
        // After `source .venv/bin/activate`, a program's success says nothing of the machine.
        if !commands.iter().any(|command| shell::is_among("source . export", command.program())) {
            let proven = shell::decisive(&commands);
            news.extend(sightings.disproved_by(&proven).map(|id| LessonNews::Disproved { id }));
        }
        news
    }

    /// At the conversation's first command, a trap that others keep running into.
    pub fn warning(&mut self, call: &Call, sightings: &Sightings) -> Option<String> {
        let is_first = call.is_command && !std::mem::replace(&mut self.has_used_shell, true);
        let is_news = |id: &String| {
            self.told.iter().all(|(told, _)| told != id) && self.given.iter().all(|it| it.id != *id)
        };
        sightings.warnings().filter(|_| is_first).find(is_news)
    }

    fn remedy(&mut self, commands: &[Command]) -> Option<LessonNews> {
        let mut open = self.open.take_if(|_| !commands.is_empty())?;
        for command in commands {
            if open.trap.is_remedied_by(command) {
                let remedy = open.trap.shown_remedy(command);
                return Some(LessonNews::Remedied { id: open.id, remedy, is_preparation: false });
            }
            if open.trap.signature.matches(command) {
                let before = open.preparation.filter(|_| open.trap.cause == Cause::Unclear)?;
                let remedy = format!("{before}{}", template::THEN_AGAIN);
                return Some(LessonNews::Remedied { id: open.id, remedy, is_preparation: true });
            }
            if effect_of(command) == Effect::Works && !destroys(&command.text()) {
                open.preparation = Some(shortened(command));
            }
        }
        open.calls_left -= 1;
        self.open = Some(open).filter(|open| open.calls_left > 0);
        None
    }

    /// Whether this is the conversation's first report of the lesson.
    pub(super) fn report(&mut self, id: &str) -> bool {
        let is_first = self.reported.iter().all(|known| known != id);
        remember(&mut self.reported, id.to_owned());
        is_first
    }

    /// Notes a lesson that the agent was given, to see whether it helps.
    pub fn give(&mut self, lesson: &Entry) {
        let Some(trap) = template::trap_of(&lesson.wording.text) else { return };
        let given = Given { id: lesson.id.clone(), subject: trap.subject(), is_counted: false };
        if !given.subject.is_empty() && self.given.iter().all(|known| known.id != given.id) {
            remember(&mut self.given, given);
        }
    }

    /// The lessons that were given in this turn and have been of no use so far.
    pub fn end_turn(&mut self) -> Vec<LessonNews> {
        let uncounted = self.given.iter_mut().filter(|given| !given.is_counted);
        let count = |given: &mut Given| {
            given.is_counted = true;
            LessonNews::Unused { id: given.id.clone() }
        };
        uncounted.map(count).collect()
    }
}

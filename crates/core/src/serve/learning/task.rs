//! One task of a conversation: the request, its follow-ups, the steps that did it and how it ended.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::entry::{LONGEST_STEP, MOST_STEPS, Wording};
use super::quoting::{brief, code};
use super::reply;
use super::shell::danger::destroys;
use super::shell::effect::{Effect, effect_of, is_utility, runs_own_program};
use super::shell::{self, Command, Joint, file_name, is_among};
use super::step::{Call, Ending, LONGEST_CALL_BYTES, command_of, effect_of_tool};
use super::trap::Trap;
use crate::text::message::{Message, Nature};

pub(super) const LONGEST_REQUEST_BYTES: usize = 160;
/// With more edits than this the edits were the work, and they will not be made again.
const MOST_EDITS: u32 = 6;
/// The run's file is read on every tool call, so no list in it grows past this.
pub(super) const MOST_REMEMBERED: usize = 24;

/// Holds only text that has been masked.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Task {
    /// Its place among the conversation's tasks.
    number: u32,
    /// None when the work began with a reply, which says nothing of what it was.
    pub request: Option<String>,
    steps: Vec<String>,
    /// The formatters, builds, linters and tests that passed.
    checks: Vec<String>,
    edits: u32,
    /// The programs and kinds of check whose last run failed.
    failing: Vec<String>,
    /// Nothing has been done since the last failure or interruption.
    is_stuck: bool,
    /// Some of the work cannot be written down as a step.
    is_improvised: bool,
    /// Something has happened since the last outcome.
    has_news: bool,
    /// Its last outcome was a playbook, which a bad end must take back.
    is_credited: bool,
}

/// What a task has come to so far. It replaces any earlier outcome of the same task.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct TaskOutcome {
    pub number: u32,
    pub playbook: Option<Wording>,
    pub checks: Vec<String>,
}

impl Task {
    /// Takes in the person's message, and gives the outcome of a task that it ends badly.
    pub fn hear(&mut self, message: &Message) -> Option<TaskOutcome> {
        let has_begun = *self != Self::default();
        let is_rebuke = has_begun && reply::is_rebuke(&message.typed);
        if !is_rebuke && !begins_task(message) {
            return None;
        }
        // A turn that ends well leaves no news, so this one was cut off.
        let is_taken_back = self.is_credited && (is_rebuke || self.has_news);
        let number = self.number;
        let request = (!is_rebuke).then(|| request_of(&message.typed));
        *self = Self { number: number.wrapping_add(1), request, ..Self::default() };
        is_taken_back.then(|| TaskOutcome { number, playbook: None, checks: Vec::new() })
    }

    /// For work in another workspace's project, which must not be stored here.
    pub fn abandon(&mut self) {
        *self = Self { number: self.number.wrapping_add(1), ..Self::default() };
    }

    pub fn note(&mut self, call: &Call, ending: &Ending) {
        let commands = call.commands();
        let is_tool_work = effect_of_tool(&call.tool) == Effect::Works;
        let mut jobs: Vec<String> = commands.iter().filter_map(job_of).collect();
        jobs.extend(is_tool_work.then(|| call.tool.clone()));
        match ending {
            Ending::Unknown => return,
            Ending::Interrupted => self.fail(jobs.pop()),
            Ending::Failed(failure) => {
                // A file that is not where the agent guessed says nothing about the task.
                if !is_tool_work && commands.iter().all(|it| is_utility(it.program())) {
                    return;
                }
                // Another program may do the job of one that is missing.
                let is_trap = Trap::of(call, failure).is_some_and(|trap| trap.is_lasting());
                self.fail(jobs.pop().filter(|_| !is_trap));
            }
            Ending::Worked => {
                let edits = call.edits();
                self.edits = self.edits.saturating_add(edits.into());
                self.failing.retain(|job| !jobs.contains(job));
                self.is_stuck &= jobs.is_empty();
                if is_tool_work {
                    self.add_step(call.whole());
                } else if !self.add_commands(call, &commands) && !edits {
                    return;
                }
            }
        }
        self.has_news = true;
    }

    /// The outcome at the end of a turn, if it is news to the library.
    pub fn end_turn(&mut self) -> Option<TaskOutcome> {
        if !std::mem::take(&mut self.has_news) {
            return None;
        }
        let ended_well = !self.is_stuck && self.failing.is_empty();
        let playbook = self.playbook().filter(|_| ended_well);
        let checks = if ended_well { std::mem::take(&mut self.checks) } else { Vec::new() };
        let was_credited = std::mem::replace(&mut self.is_credited, playbook.is_some());
        let outcome = TaskOutcome { number: self.number, playbook, checks };
        (was_credited || self.is_credited || !outcome.checks.is_empty()).then_some(outcome)
    }

    fn playbook(&self) -> Option<Wording> {
        // A slash command has its procedure already.
        let request = self.request.as_ref().filter(|it| slash_command(it).is_none())?;
        let effects: Vec<Effect> = self.steps.iter().flat_map(|step| effects_of(step)).collect();
        let work: BTreeSet<String> =
            self.steps.iter().flat_map(|step| self.work_in(step)).collect();
        // No agent needs to be told how to commit.
        let is_everyday = work.len() == effects.len()
            && work.iter().all(|job| {
                ["git add", "git commit", "git push"].iter().any(|it| job.starts_with(it))
            })
            && !self.steps.iter().any(|step| destroys(step.trim_matches('`')));
        let work = work.len();
        let is_procedure = match work {
            0 => self.edits == 0 && effects.len() >= 2 && !reply::checks_asked(request).is_empty(),
            1 => self.edits == 0 && effects.len() >= 3,
            _ => self.edits <= MOST_EDITS,
        };
        (is_procedure && !is_everyday && !self.is_improvised && !reply::is_question(request))
            .then(|| Wording { text: request.clone(), steps: self.steps.clone() })
    }

    /// The different jobs of a step. Running what was just edited only tries it out.
    fn work_in(&self, step: &str) -> Vec<String> {
        let Some(script) = command_of(step) else { return vec![step.to_owned()] };
        let is_work = |it: &Command| {
            effect_of(it) == Effect::Works && (self.edits == 0 || !runs_own_program(it))
        };
        shell::commands(script).into_iter().filter(is_work).map(|it| it.head().join(" ")).collect()
    }

    fn fail(&mut self, job: Option<String>) {
        self.is_stuck = true;
        job.into_iter().for_each(|job| remember(&mut self.failing, job));
    }

    /// Adds the parts of a script that did something, as one step. Says whether there were any.
    fn add_commands(&mut self, call: &Call, commands: &[Command]) -> bool {
        let leaves_folder = commands.iter().any(|command| command.program() == "cd");
        let (mut setting, mut parts) = (Vec::new(), Vec::new());
        for pipeline in commands.split_inclusive(|command| command.next != Joint::Pipe) {
            // `| tail` only shortens what the agent reads.
            let is_filter = |it: &Command| effect_of(it) == Effect::Looks && !it.writes_a_file();
            let Some(end) = pipeline.iter().rposition(|it| !is_filter(it)) else { continue };
            let text = pipeline[..=end].iter().map(Command::text).collect::<Vec<_>>().join(" | ");
            let effects = || pipeline.iter().map(effect_of);
            if effects().all(|effect| effect == Effect::Prepares) {
                setting.push(text);
            } else if effects().any(is_step) {
                self.is_improvised |= pipeline.iter().any(Command::has_here_document);
                let is_check = effects().any(|effect| matches!(effect, Effect::Checks(_)));
                if is_check && !leaves_folder && text.len() <= LONGEST_CALL_BYTES {
                    remember(&mut self.checks, text.clone());
                }
                parts.append(&mut setting);
                parts.push(text);
            }
        }
        if parts.is_empty() {
            return false;
        }
        let branches =
            commands.iter().any(|command| is_among("for while if case", command.words[0]));
        let falls_back = commands
            .windows(2)
            .any(|pair| pair[0].next == Joint::Or && is_step(effect_of(&pair[1])));
        // A loop or a fallback means something else in pieces.
        let is_one_piece = branches || falls_back;
        self.is_improvised |= is_one_piece && call.has_several_lines();
        self.add_step(if is_one_piece { call.whole() } else { code(&parts.join(" && ")) });
        true
    }

    fn add_step(&mut self, step: String) {
        // A check that is run again belongs where it was run last.
        self.steps.retain(|known| *known != step);
        self.is_improvised |= self.steps.len() == MOST_STEPS || step.chars().count() > LONGEST_STEP;
        self.is_improvised |= names_one_occasion(&step);
        if self.is_improvised || self.request.is_none() {
            self.steps.clear();
        } else {
            self.steps.push(step);
        }
    }
}

/// A step that works in a scratch folder, or on something with a made-up id, cannot be run again.
fn names_one_occasion(step: &str) -> bool {
    let is_id = |word: &str| word.split('-').map(str::len).eq([8, 4, 4, 4, 12]);
    step.split(|it: char| !it.is_ascii_hexdigit() && it != '-').any(is_id)
        || ["cd /tmp", "cd /private/", "cd /var/folders/"].iter().any(|it| step.contains(it))
}

fn is_step(effect: Effect) -> bool {
    matches!(effect, Effect::Works | Effect::Checks(_) | Effect::Files)
}

/// What each part of a stored step does.
pub(super) fn effects_of(step: &str) -> Vec<Effect> {
    let effects = match command_of(step) {
        Some(script) => shell::commands(script).iter().map(effect_of).collect(),
        None => vec![effect_of_tool(step.split(' ').next().unwrap_or(step))],
    };
    effects.into_iter().filter(|&effect| is_step(effect)).collect()
}

/// The name under which a command's failure waits to be put right.
fn job_of(command: &Command) -> Option<String> {
    match effect_of(command) {
        Effect::Checks(check) => Some(format!("{check:?}")),
        Effect::Works | Effect::Files => Some(file_name(command.program()).to_owned()),
        _ => None,
    }
}

/// Puts `item` last in a list that forgets its oldest.
pub(super) fn remember<T: PartialEq>(list: &mut Vec<T>, item: T) {
    list.retain(|known| *known != item);
    list.push(item);
    list.drain(..list.len().saturating_sub(MOST_REMEMBERED));
}

/// What the person asked, as it is stored.
pub(super) fn request_of(typed: &str) -> String {
    brief(typed, LONGEST_REQUEST_BYTES)
}

/// Whether a message begins a task, where a follow-up continues one.
pub(super) fn begins_task(message: &Message) -> bool {
    message.nature == Nature::Request
        && (slash_command(&message.typed).is_some() || !reply::points_back(&message.typed))
}

/// Whether a task that is on record is a request, and no reply.
pub(super) fn is_request(task: &str) -> bool {
    begins_task(&Message::read(task)) && !reply::is_rebuke(task)
}

/// `/review` in "/review 12".
pub(super) fn slash_command(request: &str) -> Option<&str> {
    request.split(' ').next().filter(|word| word.strip_prefix('/').is_some_and(shell::is_plain))
}

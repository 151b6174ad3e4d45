//! Takes reports of failures, and stores their lessons merged with their repeats.

use serde::Serialize;

use super::entry::{self, Entry, Layer, Wording};
use super::quoting::brief;
use super::run::{LONGEST_TASK_BYTES, Learnt, Run};
use super::step::{Call, Ending, Failure};
use super::template::Drawn;
use super::{store, switches};
use crate::base::error::{Error, Result};
use crate::serve::conversation::Conversation;
use crate::store::workspace::WorkspaceDir;

/// Introduces the call that succeeded after a lesson.
const WORKED: &str = " What worked next: ";

/// How a step ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StepResult {
    /// The tool failed.
    Failed,
    /// A verifier rejected the step.
    Rejected,
    /// The tool worked, which resets its count of failures.
    Succeeded,
}

/// A step, as an agent without hooks or a verifier tells it.
#[derive(Clone, Debug)]
pub struct StepReport {
    /// The tool's name, or the verifier's.
    pub tool: String,
    /// The command, or the step that was checked.
    pub call: String,
    /// The error's output, or the reason for the rejection.
    pub output: String,
    /// How it ended.
    pub result: StepResult,
    /// The request being worked on, by which the lesson is found again.
    pub task: Option<String>,
    /// Any name for this run. With one, only the second failure in a row makes a lesson.
    pub conversation: Option<String>,
}

/// A lesson that has just been made.
#[derive(Clone, Debug, Serialize)]
pub struct Lesson {
    /// The stored entry.
    pub id: String,
    /// The line for the agent's next step.
    pub line: String,
}

pub(crate) fn report_step(workspace: &WorkspaceDir, report: &StepReport) -> Result<Option<Lesson>> {
    switches::require_layer(workspace, Layer::Lessons)?;
    let is_command = crate::serve::learning::step::is_shell(report.tool.trim());
    let call = Call::new(&report.tool, &report.call, is_command, None);
    if call.tool.trim().is_empty() {
        return Err(Error::Invalid("A report needs the name of the tool or the verifier".into()));
    }
    let task = report
        .task
        .as_deref()
        .map(|task| brief(task, LONGEST_TASK_BYTES))
        .filter(|task| !task.is_empty());
    let failure = Failure::new(&report.output, None, None);
    let conversation = report.conversation.as_deref().filter(|name| !name.is_empty());
    let drawn = match (report.result, conversation) {
        (StepResult::Rejected, _) => {
            let reason = failure
                .line
                .ok_or_else(|| Error::Invalid("A rejection needs its reason".into()))?;
            Drawn::from_rejection(&call, &brief(&report.call, 140), &reason)
        }
        (StepResult::Failed, None) => Drawn::from_failure(&call, &failure),
        (StepResult::Succeeded, None) => return Ok(None),
        (result, Some(name)) => {
            let ending =
                if result == StepResult::Failed { Ending::Failed(failure) } else { Ending::Worked };
            let conversation = Conversation::reported(workspace.library(), workspace.place(), name);
            let learnt = Run::update(&conversation, |run| {
                run.task = task.or(run.task.take());
                run.count(&call.tool, &call, &ending)
            })?;
            keep(workspace, &learnt)?;
            return Ok(learnt.lesson());
        }
    };
    store_lesson(workspace, &drawn, task.as_deref())?;
    Ok(Some(Lesson { line: drawn.line(None), id: drawn.id }))
}

/// Stores what a step taught, and gives the entry if one was added or changed.
pub(crate) fn keep(workspace: &WorkspaceDir, learnt: &Learnt) -> Result<Option<Entry>> {
    match learnt {
        Learnt::Lesson { drawn, task, is_repeat: false, .. } => {
            store_lesson(workspace, drawn, task.as_deref()).map(Some)
        }
        Learnt::Remedy { lesson, call } => {
            store::lock_layer(workspace, Layer::Lessons)?.update(lesson, |entry| {
                let text = entry.wording.text.split(WORKED).next().unwrap_or_default();
                let wording = Wording { text: format!("{text}{WORKED}{call}."), steps: Vec::new() };
                if !entry.edited && wording.check(Layer::Lessons).is_ok() {
                    entry.wording = wording;
                }
                Ok(())
            })
        }
        _ => Ok(None),
    }
}

fn store_lesson(workspace: &WorkspaceDir, drawn: &Drawn, task: Option<&str>) -> Result<Entry> {
    let store = store::lock_layer(workspace, Layer::Lessons)?;
    let repeat = store.update(&drawn.id, |entry| {
        entry.recur(workspace.library().now(), task);
        Ok(())
    })?;
    if let Some(entry) = repeat {
        return Ok(entry);
    }
    let entry = Entry {
        id: drawn.id.clone(),
        tasks: task.into_iter().map(str::to_owned).collect(),
        ..entry::new_entry(
            workspace,
            Layer::Lessons,
            Wording { text: drawn.text.clone(), steps: Vec::new() },
        )
    };
    store.append(std::slice::from_ref(&entry), false)?;
    Ok(entry)
}

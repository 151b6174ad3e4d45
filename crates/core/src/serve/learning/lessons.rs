//! Takes the reports of verifiers, scripts and agents without hooks, and stores their lessons.

use serde::Serialize;

use super::entry::{self, Entry, Layer, Wording};
use super::observation::{self, Observation, Witness};
use super::project::Project;
use super::quoting::brief;
use super::run::Run;
use super::sightings::Sightings;
use super::step::{Call, Failure, LONGEST_CALL_BYTES, is_shell};
use super::stored::StoredEntry;
use super::task::request_of;
use super::template::{self, Drawn};
use super::{store, switches};
use crate::base::error::{Error, Result};
use crate::serve::conversation::Conversation;
use crate::store::workspace::WorkspaceDir;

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

/// The lesson belongs to the repository that the caller works in. A script may be run from anywhere,
/// so any other folder names no project.
pub(crate) fn report_step(workspace: &WorkspaceDir, report: &StepReport) -> Result<Option<Lesson>> {
    switches::require_layer(workspace, Layer::Lessons)?;
    let call = Call::new(&report.tool, &report.call, is_shell(report.tool.trim()), None);
    if call.tool.trim().is_empty() {
        return Err(Error::Invalid("A report needs the name of the tool or the verifier".into()));
    }
    let project =
        workspace.working_folder().map(Project::of).filter(|project| project.is_repository);
    let root = project.as_ref().map(|project| project.root.as_str());
    let mut task = report.task.as_deref().map(request_of).filter(|task| !task.is_empty());
    let failure = Failure::new(&report.output, None, None);
    let name = report.conversation.as_deref().filter(|name| !name.is_empty());
    let conversation =
        name.map(|name| Conversation::reported(workspace.library(), workspace.place(), name));
    let drawn = match (report.result, conversation) {
        (StepResult::Rejected, _) => {
            let reason = failure
                .line
                .ok_or_else(|| Error::Invalid("A rejection needs its reason".into()))?;
            Drawn::from_rejection(&call, &brief(&report.call, LONGEST_CALL_BYTES), &reason, root)
        }
        (StepResult::Failed, None) => Drawn::from_failure(&call, &failure, root),
        (StepResult::Succeeded, None) => return Ok(None),
        (StepResult::Failed, Some(conversation)) => {
            let (setback, is_first) = Run::update(&conversation, |run| {
                run.current.request = task.take().or(run.current.request.take());
                task.clone_from(&run.current.request);
                let setback = run.troubles.fail(&call.tool, &call, &failure, root);
                let is_first =
                    setback.lesson.as_ref().is_some_and(|it| run.troubles.report(&it.id));
                (setback, is_first)
            })?;
            if is_first {
                store_lesson(workspace, &setback.drawn, task.as_deref())?;
            }
            return Ok(setback.lesson);
        }
        (StepResult::Succeeded, Some(conversation)) => {
            let sightings = Sightings::of(workspace, project.as_ref());
            let news = Run::update(&conversation, |run| {
                run.troubles.succeed(&call.tool, &call, &sightings)
            })?;
            let witness =
                Witness::new(workspace, Run::number_of(&conversation), root.map(str::to_owned));
            let observations: Vec<_> = news.into_iter().map(Observation::Lesson).collect();
            return observation::record(workspace, &witness, &observations).map(|_| None);
        }
    };
    store_lesson(workspace, &drawn, task.as_deref())?;
    Ok(Some(Lesson { line: template::line("", &drawn.text), id: drawn.id }))
}

fn store_lesson(workspace: &WorkspaceDir, drawn: &Drawn, task: Option<&str>) -> Result<()> {
    let store = store::lock_layer(workspace, Layer::Lessons)?;
    let repeat = store.update(&drawn.id, |lesson| {
        lesson.entry.recur(workspace.library().now(), task);
        lesson.unused = 0;
        Ok(())
    })?;
    if repeat.is_some() {
        return Ok(());
    }
    let wording = Wording { text: drawn.text.clone(), steps: Vec::new() };
    let entry = Entry {
        id: drawn.id.clone(),
        tasks: task.into_iter().map(str::to_owned).collect(),
        ..entry::new_entry(workspace, Layer::Lessons, wording)
    };
    store.append(&[StoredEntry::in_project(entry, drawn.project.clone())], false)
}

//! The tools for lessons, memory and playbooks. Only a promotion passes the gate.

use anyhow::{Result, bail};
use mori_skills_core::{Layer, LearnedQuery, StepReport, StepResult};
use rmcp::schemars::{self, JsonSchema};
use serde::Deserialize;

use super::tool::{Call, Tool};

const MOST_LISTED: usize = 20;

pub fn tools() -> Vec<Tool> {
    vec![
        Tool::new(
            "lesson_report",
            "Report a failure",
            "Report that a tool failed twice in a row, or that a verifier rejected a step. Returns \
             a one-line lesson, and later tasks get it too if its cause lasts. Skip it if a Mori lesson \
             already came with the failure.",
            report,
        ),
        Tool::new(
            "memory_add",
            "Remember a fact",
            "Store one short, lasting fact about the user or their projects, when they state one \
             or ask you to remember it. No secrets and no procedures (those are skills). The user \
             is told, and can undo it.",
            remember,
        ),
        Tool::new(
            "playbook_promote",
            "Turn a playbook into a skill",
            "Draft a skill from a playbook, Mori's record of the steps that worked for a task. \
             The draft awaits the user's approval. Without a playbook, lists those worth a skill.",
            promote,
        ),
    ]
}

#[derive(Deserialize, JsonSchema)]
struct Report {
    /// The tool that failed, such as shell, or the verifier's name.
    tool: String,
    /// The command, or the step that was checked.
    call: Option<String>,
    /// The error's output, or the verifier's reason.
    error: String,
    /// The user's request, by which the lesson is found again.
    task: Option<String>,
    /// True when a verifier rejected the step.
    rejected: Option<bool>,
}

fn report(
    call: &Call,
    Report { tool, call: made, error, task, rejected }: Report,
) -> Result<String> {
    let result = if rejected == Some(true) { StepResult::Rejected } else { StepResult::Failed };
    let report = StepReport {
        tool,
        call: made.unwrap_or_default(),
        output: error,
        result,
        task,
        conversation: None,
    };
    Ok(call.workspace.report_step(&report)?.map(|lesson| lesson.line).unwrap_or_default())
}

#[derive(Deserialize, JsonSchema)]
struct Remember {
    /// One sentence of at most 300 characters that names what it is about.
    fact: String,
}

fn remember(call: &Call, Remember { fact }: Remember) -> Result<String> {
    let fact = call.workspace.remember(&fact)?;
    Ok(format!(
        "Remembered as {}: {}\nThe user sees it in Mori Skills, and can undo it.",
        fact.id, fact.wording.text
    ))
}

#[derive(Deserialize, JsonSchema)]
struct Promote {
    /// The playbook's id, such as playbook-3fa1c2d9e0.
    playbook: Option<String>,
    /// A few words that name the job. By default they come from the task.
    name: Option<String>,
}

fn promote(call: &Call, Promote { playbook, name }: Promote) -> Result<String> {
    let Some(id) = playbook.filter(|id| !id.is_empty()) else { return list(call) };
    let skill = call.workspace.promote_playbook(&id, name.as_deref())?.skill;
    Ok(format!(
        "The draft `{skill}` awaits the user's approval in Mori Skills. It has only the bare \
         steps: skill_manage (action edit) can add pitfalls and how to check the result."
    ))
}

fn list(call: &Call) -> Result<String> {
    let query = LearnedQuery { layer: Some(Layer::Playbooks), ..LearnedQuery::default() };
    let learned = call.workspace.stored_entries(&query)?;
    if learned.layers.iter().any(|it| it.layer == Layer::Playbooks && !it.on) {
        bail!("Playbooks are switched off in this workspace");
    }
    let lines = learned
        .entries
        .iter()
        .filter(|it| {
            it.withheld.is_none()
                && it.skill.is_none()
                && (it.suggested || it.kept || it.by.as_deref() == Some("user"))
        })
        .take(MOST_LISTED)
        .map(|it| format!("\n- {} (seen {}): {:?}", it.id, it.seen, it.wording.text));
    Ok(match lines.collect::<String>() {
        lines if lines.is_empty() => "No playbook would make a skill yet.".to_owned(),
        lines => format!(
            "Playbooks, each with the request that it came from. Call again with one's id.{lines}"
        ),
    })
}

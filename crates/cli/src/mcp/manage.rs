//! `skill_manage`: every change that an agent can propose.

use anyhow::{Context, Result, anyhow, bail, ensure};
use mori_skills_core::{Change, Error, FileChange, NewSkill, Outcome, Patch, Shown, Workspace};
use rmcp::schemars::{self, JsonSchema};
use serde::Deserialize;

use super::reading::closest;
use super::tool::{Call, Tool};

const DESCRIPTION: &str = "\
Propose a new skill, or a change to one. Use it to capture the procedure that worked after a \
multi-step success, a recovery from a dead end or a correction by the user. Improve an existing \
skill (see skills_list) before adding a similar one. Nothing takes effect until the user approves \
it; further calls for the same skill build on the one proposal.
Actions, and what each takes beside name:
- create: description, content
- edit: content (the whole new procedure), description, or both
- patch: old_string, new_string, optionally file_path. Best for small changes
- write_file: file_path, file_content
- remove_file: file_path
- archive, delete: nothing. Both propose a move to the archive
- restore: nothing. Brings a skill back from the archive
- rollback: optionally version";

pub fn tool() -> Tool {
    Tool::new("skill_manage", "Propose a change to a skill", DESCRIPTION, manage)
}

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Action {
    Create,
    Edit,
    Patch,
    WriteFile,
    RemoveFile,
    Delete,
    Archive,
    Restore,
    Rollback,
}

#[derive(Deserialize, JsonSchema)]
struct Request {
    /// What to propose.
    action: Action,
    /// The skill's name. For create, a few words that name the job.
    name: String,
    /// One line that starts "Use when", in the words that the user would ask with.
    description: Option<String>,
    /// The procedure in Markdown: numbered steps, exact commands, pitfalls, how to check the result.
    content: Option<String>,
    /// The text to replace, which must occur exactly once.
    old_string: Option<String>,
    /// What it becomes. An empty string removes it.
    new_string: Option<String>,
    /// A bundled file's path inside the skill, such as references/api.md.
    file_path: Option<String>,
    /// The bundled file's whole text.
    file_content: Option<String>,
    /// The version to roll back to. By default, the one before.
    version: Option<String>,
}

fn manage(call: &Call, request: Request) -> Result<String> {
    let (action, name) = (request.action, request.name.clone());
    let outcome = propose(&call.workspace, request).map_err(|error| {
        let advice = match (error.downcast_ref(), action) {
            (Some(Error::NotFound(_)), Action::Restore) => return error,
            (Some(Error::NotFound(_)), _) if is_unknown(&call.workspace, &name) => {
                format!("{} The action create adds a new skill.", closest(call, &name))
            }
            (Some(Error::Invalid(_)), Action::Patch) => {
                "If a proposal for this skill is open, a patch applies to the proposed text. \
                 The action edit replaces the whole procedure."
                    .to_owned()
            }
            _ => return error,
        };
        anyhow!("{error}. {advice}")
    })?;
    Ok(reply(action, &outcome))
}

fn propose(workspace: &Workspace, request: Request) -> Result<Outcome> {
    // Models fill the arguments that they do not mean with empty strings.
    let given = |text: Option<String>| text.filter(|text| !text.trim().is_empty());
    let (name, description) = (request.name, given(request.description));
    let (body, path) = (given(request.content), given(request.file_path));
    let file = |path: String, text| vec![FileChange { path, text, executable: None }];
    let change = match request.action {
        Action::Create => {
            let body = body.context("create needs content: the procedure, in Markdown")?;
            let description = description.unwrap_or_default();
            return Ok(workspace.create(&NewSkill { name, description, body })?);
        }
        Action::Archive | Action::Delete => return Ok(workspace.archive_each(&[name])?.only()?),
        Action::Restore => return Ok(workspace.restore(&name, None)?),
        Action::Rollback => {
            return Ok(workspace.rollback(&name, given(request.version).as_deref())?);
        }
        Action::Edit => {
            ensure!(path.is_none(), "edit takes no file_path: use write_file or patch for a file");
            ensure!(
                body.is_some() || description.is_some(),
                "edit needs content (the whole new procedure), description, or both"
            );
            Change { description, body, ..Change::default() }
        }
        Action::Patch => {
            let (Some(old), Some(new)) = (request.old_string, request.new_string) else {
                bail!(
                    "patch needs old_string and new_string. An empty new_string removes the text"
                );
            };
            Change { description, patch: Some(Patch { old, new, file: path }), ..Change::default() }
        }
        Action::WriteFile => {
            let path = path.context("write_file needs file_path, such as references/api.md")?;
            let text = request.file_content.context("write_file needs file_content")?;
            Change { files: file(path, Some(text)), ..Change::default() }
        }
        Action::RemoveFile => {
            let path = path.context("remove_file needs file_path. skill_view lists the files")?;
            Change { files: file(path, None), ..Change::default() }
        }
    };
    Ok(workspace.edit(&name, &change)?)
}

/// Whether it is the skill that is missing, rather than one of its files or versions.
fn is_unknown(workspace: &Workspace, name: &str) -> bool {
    let is_draft = |item: &Shown| item.id.eq_ignore_ascii_case(name);
    matches!(workspace.history(name), Err(Error::NotFound(_)))
        && !workspace.all_pending().is_ok_and(|items| items.iter().any(is_draft))
}

fn reply(action: Action, outcome: &Outcome) -> String {
    let Outcome { skill, version, .. } = outcome;
    if !outcome.changed {
        return format!("Nothing was proposed: `{skill}` already reads that way.");
    }
    let unchanged = "the skill stays as it is";
    let (what, meanwhile) = match action {
        Action::Create => (format!("the new skill `{skill}`"), "it cannot be listed or viewed"),
        Action::Archive | Action::Delete => (format!("to archive `{skill}`"), unchanged),
        Action::Restore => (format!("to restore `{skill}`"), "it stays in the archive"),
        Action::Rollback => (format!("to roll `{skill}` back, as version {version}"), unchanged),
        _ => (format!("a change to `{skill}`, as version {version}"), "the change has no effect"),
    };
    let note = outcome.note.as_ref().map_or(String::new(), |note| format!("\n{note}"));
    format!(
        "Proposed {what}. The proposal is pending: it awaits approval by the user in Mori Skills, \
         and until then {meanwhile}. Tell the user.{note}"
    )
}

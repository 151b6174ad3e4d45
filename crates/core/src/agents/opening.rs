//! Tells from a tool call that the agent has opened one of the workspace's skills.

use std::path::Path;

use serde_json::Value;

use super::event::HookEvent;
use super::native_use::{activated_name, known_as};
use crate::base::clients::SERVER_NAME;
use crate::disk::files::resolved;
use crate::exchange::publish::lookup::{self, PublishedCopy};
use crate::exchange::routes::ways;
use crate::serve::usable::{self, Usable};
use crate::skill::location::SKILL_FILE;
use crate::store::workspace::WorkspaceDir;

/// Tools that show a file, and commands that do. Editing or searching a skill is not using it.
const READING_TOOLS: [&str; 4] = ["Read", "read_file", "view", "read"];
const READING_COMMANDS: [&str; 9] =
    ["cat", "sed", "head", "less", "more", "bat", "nl", "type", "Get-Content"];

pub(super) struct Opening {
    pub skill: Usable,
    /// By reading its file, which nothing else counts as a use.
    pub is_by_file: bool,
}

pub(super) fn opening(workspace: &WorkspaceDir, event: &HookEvent) -> Option<Opening> {
    let (payload, library) = (&event.payload, workspace.library());
    let (tool, input) = (payload["tool_name"].as_str()?, &payload["tool_input"]);
    if payload["hook_event_name"] == "PostToolUseFailure"
        || !payload["tool_response"]["error"].is_null()
    {
        return None;
    }
    let cwd = event.cwd().unwrap_or(Path::new("."));
    // A copy of another workspace's skill may have the id of one of ours.
    let ours = |copy: PublishedCopy| (copy.place == *workspace.place()).then_some(copy.skill);
    let activated = activated_name(event.client, payload);
    let (name, is_by_file) = if activated.is_none() && is_skill_view(tool) {
        // A bundled file is read because the procedure says so, and we may have given that.
        let is_procedure =
            input["file_path"].as_str().is_none_or(|it| ["", SKILL_FILE].contains(&it));
        (input["name"].as_str().filter(|_| is_procedure)?.to_owned(), false)
    } else if let Some(name) = activated {
        match known_as(workspace, name) {
            Some(copy) => (ours(copy)?.to_string(), false),
            // A namesake that was never imported, perhaps as `plugin:skill`.
            None => (name.rsplit(':').next()?.to_owned(), false),
        }
    } else {
        let file = cwd.join(markdown_read(tool, input)?);
        match lookup::published_copy(library, &file) {
            Some(copy) => (ours(copy)?.to_string(), true),
            None => {
                let original = ways::original_at(workspace, &file).map(|id| id.to_string());
                (original.or_else(|| skill_of_file(workspace, &file))?, true)
            }
        }
    };
    Some(Opening { skill: usable::usable_skill(workspace, &name).ok()?, is_by_file })
}

/// Each client puts the server's name before the tool's in a way of its own.
fn is_skill_view(tool: &str) -> bool {
    tool.strip_suffix("skill_view")
        .is_some_and(|server| server.is_empty() || server.replace('_', "-").contains(SERVER_NAME))
}

/// The file that a call shows, if it could be a skill's.
fn markdown_read(tool: &str, input: &Value) -> Option<String> {
    let could_be = |path: &&str| {
        let folder = path.rsplit(['/', '\\']).nth(1);
        path.ends_with(SKILL_FILE) || path.ends_with(".md") && folder == Some("skills")
    };
    if READING_TOOLS.contains(&tool) {
        let keys = ["file_path", "absolute_path", "path", "filePath"];
        return keys.iter().find_map(|key| input[key].as_str()).filter(could_be).map(str::to_owned);
    }
    let line = input["command"].as_str().filter(|it| it.contains(".md") && !it.contains("<<"))?;
    line.split(['&', '|', ';', '\n']).filter_map(shlex::split).find_map(|words| {
        let writes = words.iter().any(|word| word.starts_with('>') || word.starts_with("-i"));
        let reads = READING_COMMANDS.contains(&words.first()?.as_str()) && !writes;
        words.iter().map(String::as_str).find(could_be).filter(|_| reads).map(str::to_owned)
    })
}

/// A skill is known by its folder's name: in the library, or where an agent keeps its original.
fn skill_of_file(workspace: &WorkspaceDir, file: &Path) -> Option<String> {
    let is_under = |folder: &Path| resolved(file).starts_with(resolved(folder));
    let is_ours = is_under(&workspace.skills_dir());
    let name = if file.ends_with(SKILL_FILE) {
        let is_others = !is_ours && is_under(workspace.library().home());
        file.parent().filter(|_| !is_others)?.file_name()
    } else {
        file.file_stem().filter(|_| is_ours)
    };
    Some(name?.to_str()?.to_owned())
}

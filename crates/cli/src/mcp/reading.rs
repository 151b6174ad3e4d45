//! The tools that read: `skills_list`, `skill_view` and `skill_context`.

use anyhow::{Result, anyhow, bail};
use mori_skills_core::{ContextOptions, Error, Invocation, Usable, Verdict};
use rmcp::schemars::{self, JsonSchema};
use serde::Deserialize;

use super::paging::page;
use super::tool::{Call, Tool};

const MOST_FILES_NAMED: usize = 100;
const MOST_SUGGESTED: usize = 3;

pub fn tools() -> Vec<Tool> {
    let list = Tool::new(
        "skills_list",
        "List skills",
        "List the user's approved skills, one line each: its name and when to use it. \
         With a query, only the skills that match it, best first.",
        list,
    );
    let view = Tool::new(
        "skill_view",
        "Read a skill",
        "Read a skill's whole procedure, or one of its bundled files. \
         Do this before starting a task that the skill covers.",
        view,
    );
    let context = Tool::new(
        "skill_context",
        "Find skills for a message",
        "Get what the user's library has for a request: the best matching procedures in full, \
         and an index of the other skills. Call it at the start of a task, unless Mori skills \
         already came with the message.",
        context,
    );
    [list, view, context].map(Tool::read_only).into()
}

#[derive(Deserialize, JsonSchema)]
struct List {
    /// Words for the job at hand. Leave it out to list every skill.
    query: Option<String>,
    /// Which page of a long list, from 1.
    page: Option<usize>,
}

fn list(call: &Call, List { query, page: number }: List) -> Result<String> {
    let query = query.filter(|query| !query.trim().is_empty());
    let skills = call.workspace.offered(query.as_deref())?;
    let heading = match (skills.len(), query) {
        (0, Some(_)) => "No skill matches. Try other words, or leave out the query.".to_owned(),
        (0, None) => "No skill is approved and enabled in this workspace.".to_owned(),
        (count, Some(_)) => format!("Matching skills ({count}), best first. skill_view reads one."),
        (count, None) => format!("Skills ({count}). skill_view reads one."),
    };
    let line = |skill: &Usable| {
        let words: Vec<&str> = skill.description().split_whitespace().collect();
        format!("\n- {}: {}", skill.id(), words.join(" "))
    };
    let text = heading + &skills.iter().map(line).collect::<String>();
    page(&text, number.unwrap_or(1).max(1), call.page_bytes, "skills_list")
}

#[derive(Deserialize, JsonSchema)]
struct View {
    /// The skill's name, as skills_list gives it.
    name: String,
    /// A bundled file to read instead, such as references/api.md. SKILL.md gives the procedure as written, for a patch.
    file_path: Option<String>,
    /// What the user gave for the skill to work on, if it takes arguments.
    arguments: Option<String>,
    /// Which page of a long text, from 1.
    page: Option<usize>,
}

fn view(call: &Call, View { name, file_path, arguments, page: number }: View) -> Result<String> {
    let (file, number) = (file_path.filter(|path| !path.is_empty()), number.unwrap_or(1).max(1));
    let unnamed = call.workspace.awaits_naming(&name);
    if let Some(skill) = unnamed.filter(|skill| !call.named.skills().contains(skill)) {
        bail!(
            "The skill '{skill}' is used only when the user names it, and no message has. \
             Go on without it, or ask the user to name it."
        );
    }
    let opened = match number {
        _ if file.is_none() => call.workspace.follow(
            &name,
            arguments.as_deref().filter(|it| !it.is_empty()),
            number == 1,
        ),
        1 => call.workspace.view(&name, file.as_deref()),
        _ => call.workspace.view_again(&name, file.as_deref()),
    };
    let skill = opened.map_err(|error| match error {
        Error::NotFound(_) if call.workspace.view_again(&name, None).is_ok() => {
            anyhow!("{error}. Call skill_view without file_path to see the skill's files.")
        }
        Error::NotFound(_) => anyhow!("{error}. {}", closest(call, &name)),
        Error::Refused(_) => anyhow!("{error}. Only the user can change that: go on without it."),
        other => other.into(),
    })?;
    let text = if file.is_some() { skill.body } else { procedure(&skill) };
    page(&text, number, call.page_bytes, "skill_view")
}

fn procedure(skill: &Invocation) -> String {
    let mut text = format!("Skill `{}`, version {}\n", skill.skill, skill.version);
    if let Some(folder) = skill.folder.as_ref().filter(|_| !skill.files.is_empty()) {
        let (named, others) = skill.files.split_at(skill.files.len().min(MOST_FILES_NAMED));
        text += &format!("Bundled files, in {}: {}", folder.display(), named.join(", "));
        if !others.is_empty() {
            text += &format!(" and {} more", others.len());
        }
        text += ". skill_view reads one, given its file_path.\n";
    }
    format!("{text}\n{}", skill.body)
}

/// What to try in place of a name that does not exist.
pub fn closest(call: &Call, name: &str) -> String {
    let skills = call.workspace.offered(Some(name).filter(|name| !name.trim().is_empty()));
    let skills = skills.unwrap_or_default();
    let ids: Vec<&str> = skills.iter().take(MOST_SUGGESTED).map(|it| it.id().as_str()).collect();
    match ids.join(", ") {
        ids if ids.is_empty() => "Call skills_list for the names.".to_owned(),
        ids => format!("The closest are: {ids}. Call skills_list for all the names."),
    }
}

#[derive(Deserialize, JsonSchema)]
struct Context {
    /// The user's request, in their own words.
    message: String,
}

fn context(call: &Call, Context { message }: Context) -> Result<String> {
    // Nothing counts as sent already: a server cannot tell when a conversation is compacted.
    let within = |budget| {
        call.workspace.context(&message, ContextOptions { budget, ..ContextOptions::default() })
    };
    let mut context = within(None)?;
    if context.text.len() > call.page_bytes {
        context = within(Some(call.page_bytes))?;
    }
    let ranked = context.explanation.skills.iter().map(|skill| &skill.ranked);
    let named = ranked.filter(|skill| skill.verdict == Verdict::Named);
    call.named.skills().extend(named.map(|skill| skill.id.clone()));
    // A library that cannot be written still serves.
    if let Err(cause) = call.workspace.record_injections(&context.injected) {
        tracing::warn!(cause = &cause as &dyn std::error::Error, "injections were not counted");
    }
    if context.text.is_empty() {
        return Ok("The library has nothing for this message.".to_owned());
    }
    Ok(context.text)
}

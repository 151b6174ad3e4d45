//! Turns a playbook into a draft skill, or into a subject for Learn to write up.

use std::path::PathBuf;

use super::entry::{self, Layer};
use super::likeness::Topics;
use super::shell::is_among;
use super::stored::StoredEntry;
use super::{curation, routine, store, switches, task};
use crate::base::actor::Actor;
use crate::base::error::{Error, Result};
use crate::catalog::editing::{self, NewSkill};
use crate::catalog::rows;
use crate::review::authoring;
use crate::skill::change::Outcome;
use crate::store::workspace::WorkspaceDir;

const MOST_NAME_WORDS: usize = 7;
const LONGEST_NAME: usize = 56;
/// Words that stand around a request without being part of it.
const COURTESIES: &str = "ok okay now so then next also hey hi please pls can could would will you \
    help me i we need want to let's lets go ahead and just time again for thanks today";
/// How a question or a remark begins, neither of which names a job.
const NO_JOB: &str = "what what's why how where when who which is are does did it it's this that \
    there the my our a an";

pub(crate) fn promote_playbook(
    workspace: &WorkspaceDir,
    id: &str,
    name: Option<&str>,
) -> Result<Outcome> {
    let playbook = unpromoted(workspace, id)?;
    let name = name.map(str::trim).filter(|name| !name.is_empty());
    // The person's own words are name enough.
    let own = || playbook.is_the_persons().then(|| title(&playbook.wording.text));
    let title =
        name.map(str::to_owned).or_else(|| name_of(&playbook)).or_else(own).ok_or_else(|| {
            Error::Invalid(format!(
                "No skill name can be made from “{}”. Give it a name, or draft it with an agent",
                playbook.wording.text
            ))
        })?;
    let mut draft = NewSkill {
        description: trigger_of(&playbook, &title),
        body: format!("# {title}\n\n{}", procedure_of(&playbook)),
        name: title,
    };
    if name.is_none() {
        draft.name = free_name(workspace, &draft)?;
    }
    // The steps are an agent's words, so the person's own request passes the gate too.
    let author = if entry::is_agent(workspace) {
        workspace.actor().clone()
    } else {
        Actor::Agent("Mori".into())
    };
    let library = workspace.library().clone().acting_as(author);
    let as_author = WorkspaceDir::new(library, workspace.place().clone());
    let outcome = as_author.write(|writer| authoring::create(writer, &draft))?;
    link(workspace, id, outcome.skill.as_str())?;
    Ok(outcome)
}

/// What Learn is asked in order to write the playbook up, and the folder that it may read.
pub(crate) fn subject_of(workspace: &WorkspaceDir, id: &str) -> Result<(String, Option<PathBuf>)> {
    let playbook = unpromoted(workspace, id)?;
    let requests: Vec<_> = requests_of(&playbook).map(|it| format!("“{it}”")).collect();
    let subject = format!(
        "Write up the procedure for {}. Confirm the steps that worked against the project's files, \
         and say what changes from one time to the next.\n\n{}",
        requests.join(" or "),
        procedure_of(&playbook)
    );
    Ok((subject, playbook.project.map(PathBuf::from).filter(|folder| folder.is_dir())))
}

/// Notes that `skill` was drafted from the playbook, which then gives way to it.
pub(crate) fn link(workspace: &WorkspaceDir, id: &str, skill: &str) -> Result<()> {
    let linked = store::lock_layer(workspace, Layer::Playbooks)?.update(id, |playbook| {
        playbook.entry.skill = Some(skill.to_owned());
        Ok(())
    });
    // The draft stands even if the playbook has been deleted meanwhile.
    linked.map(drop)
}

fn unpromoted(workspace: &WorkspaceDir, id: &str) -> Result<StoredEntry> {
    let playbook = curation::stored_entry(workspace, id)?;
    if playbook.layer != Layer::Playbooks {
        return Err(Error::Invalid(format!(
            "'{id}' is not a playbook, and only a playbook can become a skill"
        )));
    }
    if entry::is_agent(workspace) {
        switches::require_layer(workspace, Layer::Playbooks)?;
        if let Some(reason) = &playbook.withheld {
            return Err(Error::Refused(format!("Only the person can use this playbook. {reason}")));
        }
    }
    let stands = |skill: &&String| {
        rows::show(workspace, skill, None).is_ok()
            || matches!(workspace.find_proposal(skill), Ok(Some(_)))
    };
    if let Some(skill) = playbook.skill.as_ref().filter(stands) {
        return Err(Error::Conflict(format!("This playbook has already become '{skill}'")));
    }
    Ok(playbook)
}

fn requests_of(playbook: &StoredEntry) -> impl Iterator<Item = &String> {
    std::iter::once(&playbook.wording.text).chain(&playbook.tasks)
}

/// The first of its requests that names a job in a few words.
pub(super) fn name_of(playbook: &StoredEntry) -> Option<String> {
    let mut jobs =
        requests_of(playbook).filter(|it| task::is_request(it)).filter_map(|it| job_in(it));
    jobs.next().map(|job| title(&job))
}

/// "cut a release" in "OK, can you cut a release 1.4 again, it is late".
fn job_in(request: &str) -> Option<String> {
    let clauses =
        request.split(". ").flat_map(|it| it.split([',', ';', ':', '?', '!', '，', '。']));
    clauses.take(3).find_map(|clause| {
        let is_courtesy = |word: &&str| is_among(COURTESIES, &word.to_lowercase());
        let is_occasional =
            |word: &&str| word.trim_start_matches(['v', '#']).starts_with(char::is_numeric);
        let words = clause.trim_end_matches('.').split_whitespace();
        let mut words: Vec<&str> =
            words.skip_while(is_courtesy).filter(|it| !is_occasional(it)).collect();
        let is_cut = words.len() > MOST_NAME_WORDS;
        if let Some(end) =
            words.iter().position(|it| is_among("and so then because with", it)).filter(|_| is_cut)
        {
            words.truncate(end);
        }
        while words.last().is_some_and(|last| is_courtesy(last) || Topics::of(last).count() == 0) {
            words.pop();
        }
        let job = words.join(" ");
        let is_job = !is_among(NO_JOB, &words.first()?.to_lowercase())
            && words.len() <= MOST_NAME_WORDS
            && Topics::of(&job).count() > 1
            && !job.contains(['/', '[', '`', '…']);
        is_job.then_some(job)
    })
}

fn title(job: &str) -> String {
    let mut letters = job.chars().take(LONGEST_NAME);
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

fn trigger_of(playbook: &StoredEntry, name: &str) -> String {
    let project = playbook.project.as_deref().map(routine::name_of);
    if !routine::checks_in(playbook).is_empty() {
        let project = project.unwrap_or_else(|| "the project".to_owned());
        return format!(
            "Use when a change to {project} is finished, or when asked to run its checks, linter or tests."
        );
    }
    let mut jobs: Vec<String> = Vec::new();
    for job in requests_of(playbook).filter_map(|it| job_in(it)).map(|it| it.to_lowercase()) {
        jobs.extend((!jobs.contains(&job)).then_some(job));
    }
    let jobs = if jobs.is_empty() { name.to_lowercase() } else { jobs.join(", or to ") };
    let place = project.map(|project| format!(" in {project}")).unwrap_or_default();
    format!("Use when asked{place} to {jobs}.")
}

fn procedure_of(playbook: &StoredEntry) -> String {
    let line = |(number, step): (u32, &String)| {
        format!("{number}. {}{step}\n", if step.starts_with('`') { "Run " } else { "" })
    };
    (1..).zip(&playbook.wording.steps).map(line).collect()
}

fn free_name(workspace: &WorkspaceDir, draft: &NewSkill) -> Result<String> {
    let numbered = (2..10).map(|number| format!("{} {number}", draft.name));
    for name in std::iter::once(draft.name.clone()).chain(numbered) {
        let named = NewSkill { name, ..draft.clone() };
        if editing::check_new(workspace, &named)?.name.is_none() {
            return Ok(named.name);
        }
    }
    Ok("Playbook".to_owned())
}

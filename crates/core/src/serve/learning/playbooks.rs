//! Sketches of turns that went well: merged with like ones, capped, and turned into drafts.

use std::collections::HashSet;

use super::entry::{self, Entry, Layer, MOST_STEPS, Wording};
use super::run::{Step, thin_out};
use super::{curation, store, switches};
use crate::base::actor::Actor;
use crate::base::error::{Error, Result};
use crate::catalog::editing::{self, NewSkill};
use crate::catalog::rows;
use crate::review::authoring;
use crate::skill::change::Outcome;
use crate::store::workspace::WorkspaceDir;
use crate::text::words::{Kind, Tokeniser};

/// A playbook that has come up so often is worth a skill.
pub(super) const SUGGESTED_AT: u32 = 3;
const FEWEST_STEPS: usize = 3;
const MOST_PLAYBOOKS: usize = 200;
/// Two playbooks are one when the likeness of their tasks and of their steps averages this.
const ALIKE: f32 = 0.55;
/// Many tasks end in the same few commands, so steps alone never make two alike.
const LEAST_TASK_LIKENESS: f32 = 0.4;
const NAME_WORDS: usize = 6;
const COURTESIES: [&str; 7] =
    ["please ", "can you ", "could you ", "would you ", "help me ", "i need to ", "let's "];

pub(crate) fn topics(text: &str) -> HashSet<u64> {
    topics_with(&mut Tokeniser::default(), text)
}

fn topics_with(tokeniser: &mut Tokeniser, text: &str) -> HashSet<u64> {
    let mut terms = HashSet::new();
    tokeniser.read(text, |token| {
        terms.extend(matches!(token.kind, Kind::Word | Kind::Bigram).then_some(token.term))
    });
    terms
}

/// Dice's coefficient.
fn likeness(a: &HashSet<u64>, b: &HashSet<u64>) -> f32 {
    2.0 * a.intersection(b).count() as f32 / (a.len() + b.len()).max(1) as f32
}

fn most_alike<'a>(known: &'a [Entry], new: &Entry) -> Option<&'a Entry> {
    let mut tokeniser = Tokeniser::default();
    let mut read = |text: &str| topics_with(&mut tokeniser, text);
    let (task, steps) = (read(&new.wording.text), read(&new.wording.steps.join("\n")));
    let scored = known.iter().filter_map(|entry| {
        let wordings = entry.tasks.iter().chain([&entry.wording.text]);
        let of_task = wordings.map(|other| likeness(&task, &read(other))).fold(0.0, f32::max);
        let both = (of_task >= LEAST_TASK_LIKENESS)
            .then(|| of_task.midpoint(likeness(&steps, &read(&entry.wording.steps.join("\n")))));
        let score = if entry.id == new.id { Some(1.0) } else { both };
        Some((score.filter(|&score| score >= ALIKE)?, entry))
    });
    scored.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, entry)| entry)
}

/// Gives the playbook that was added or merged into, or `None` for a turn too slight for one.
pub(crate) fn save_playbook(
    workspace: &WorkspaceDir,
    task: String,
    mut steps: Vec<Step>,
) -> Result<Option<Entry>> {
    if steps.len() < FEWEST_STEPS {
        return Ok(None);
    }
    thin_out(&mut steps, MOST_STEPS);
    let wording = Wording { text: task, steps: steps.into_iter().map(|step| step.text).collect() };
    let new = entry::new_entry(workspace, Layer::Playbooks, wording);
    let store = store::lock_layer(workspace, Layer::Playbooks)?;
    let (known, _) = store.store.read_all()?;
    if let Some(like) = most_alike(&known, &new) {
        return store.update(&like.id, |entry| {
            entry.recur(workspace.library().now(), Some(&new.wording.text));
            if !entry.is_the_persons() {
                entry.wording.steps.clone_from(&new.wording.steps);
            }
            Ok(())
        });
    }
    let mut recorded: Vec<&Entry> = known.iter().filter(|entry| !entry.is_the_persons()).collect();
    recorded.sort_by_key(|entry| (entry.seen.min(SUGGESTED_AT), entry.latest()));
    recorded.truncate((recorded.len() + 1).saturating_sub(MOST_PLAYBOOKS));
    store.revise(&recorded.iter().map(|entry| entry.id.as_str()).collect::<Vec<_>>(), |_| {
        Ok(None)
    })?;
    store.append(std::slice::from_ref(&new), false)?;
    Ok(Some(new))
}

pub(crate) fn promote_playbook(
    workspace: &WorkspaceDir,
    id: &str,
    name: Option<&str>,
) -> Result<Outcome> {
    if entry::is_agent(workspace) {
        switches::require_layer(workspace, Layer::Playbooks)?;
    }
    let playbook = curation::learned_entry(workspace, id)?;
    if playbook.layer != Layer::Playbooks {
        return Err(Error::Invalid(format!(
            "'{id}' is no playbook, and only a playbook can become a skill"
        )));
    }
    let stands = |skill: &&String| {
        rows::show(workspace, skill, None).is_ok()
            || matches!(workspace.find_proposal(skill), Ok(Some(_)))
    };
    if let Some(skill) = playbook.skill.as_ref().filter(stands) {
        return Err(Error::Conflict(format!("This playbook has already become '{skill}'")));
    }
    let mut draft = draft_of(&playbook);
    match name.filter(|name| !name.trim().is_empty()) {
        Some(name) => name.clone_into(&mut draft.name),
        None => draft.name = free_name(workspace, &draft)?,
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
    store::lock_layer(workspace, Layer::Playbooks)?.update(id, |entry| {
        entry.skill = Some(outcome.skill.to_string());
        Ok(())
    })?;
    Ok(outcome)
}

fn free_name(workspace: &WorkspaceDir, draft: &NewSkill) -> Result<String> {
    let numbered = (2..10).map(|number| format!("{} {number}", draft.name));
    for name in std::iter::once(draft.name.clone()).chain(numbered) {
        if editing::check_new(workspace, &NewSkill { name: name.clone(), ..draft.clone() })?
            .name
            .is_none()
        {
            return Ok(name);
        }
    }
    Ok("Playbook".to_owned())
}

fn draft_of(playbook: &Entry) -> NewSkill {
    let mut task = playbook.wording.text.trim_end_matches(['.', '?', '!', '…']);
    while let Some(courtesy) = COURTESIES
        .iter()
        .find(|it| task.get(..it.len()).is_some_and(|start| start.eq_ignore_ascii_case(it)))
    {
        task = &task[courtesy.len()..];
    }
    let clause = task
        .split([',', ';', ':', '，', '。'])
        .next()
        .unwrap_or(task)
        .split(". ")
        .next()
        .unwrap_or(task);
    let mut words: Vec<&str> = clause.split(' ').take(NAME_WORDS).collect();
    while words.len() > 1 && words.last().is_some_and(|last| topics(last).is_empty()) {
        words.pop();
    }
    let mut letters = words.join(" ").chars().take(48).collect::<Vec<_>>().into_iter();
    let name: String =
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
    let steps: String = (1..)
        .zip(&playbook.wording.steps)
        .map(|(number, step)| {
            format!("{number}. {}{step}\n", if step.starts_with('`') { "Run " } else { "" })
        })
        .collect();
    let others: String = playbook.tasks.iter().map(|other| format!(", or “{other}”")).collect();
    NewSkill {
        description: format!("Use when the request is like “{task}”{others}."),
        body: format!("# {name}\n\n{steps}"),
        name,
    }
}

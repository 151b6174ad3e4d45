//! Tasks that ended well: stored, merged with the same steps from other conversations, and capped.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::entry::{Entry, Layer, Wording, id_for};
use super::likeness::{Topics, is_same_task};
use super::observation::Witness;
use super::shell::effect::{Effect, effect_of};
use super::shell::{self, Command};
use super::step::command_of;
use super::store::LockedStore;
use super::stored::{RECURRING_AT, StoredEntry};
use super::task::TaskOutcome;
use crate::base::error::Result;
use crate::disk::cache;
use crate::store::workspace::WorkspaceDir;

const MOST_PLAYBOOKS: usize = 200;
const MOST_CREDITS: usize = 64;
/// Two runs of one task are the same procedure when they share so much of their commands.
const ALIKE: f32 = 0.6;

/// What a recent task did to a playbook, so that a bad end can take it back.
#[derive(Serialize, Deserialize)]
struct Credit {
    conversation: u64,
    task: u32,
    playbook: String,
    /// The steps and tasks that it had, unless this task made it.
    before: Option<(Vec<String>, Vec<String>)>,
}

/// Gives the playbook that was added or merged into.
pub(super) fn take_in(
    workspace: &WorkspaceDir,
    store: &LockedStore,
    witness: &Witness,
    outcome: &TaskOutcome,
) -> Result<Option<StoredEntry>> {
    let path = workspace.cache_dir().join("credits");
    let mut credits: Vec<Credit> = cache::load(&path).unwrap_or_default();
    let is_own = |it: &Credit| it.conversation == witness.conversation;
    let earlier = credits.iter().position(|it| is_own(it) && it.task == outcome.number);
    if earlier.is_none() && outcome.playbook.is_none() {
        return Ok(None);
    }
    if let Some(at) = earlier {
        take_back(store, credits.remove(at))?;
    }
    let mut saved = None;
    if let Some(wording) = &outcome.playbook {
        let (known, _) = store.store.read_all()?;
        let holds_here = |it: &&StoredEntry| it.project.is_none() || it.project == witness.project;
        let like = known.iter().filter(holds_here).find(|it| is_same_procedure(it, wording));
        let has_counted = |id: &str| credits.iter().any(|it| is_own(it) && it.playbook == id);
        saved = match like {
            Some(like) if has_counted(&like.id) => None,
            Some(like) => merge(workspace, store, &like.id, wording)?,
            None => Some(add(workspace, store, witness, wording, &known)?),
        };
        credits.extend(saved.iter().map(|playbook| Credit {
            conversation: witness.conversation,
            task: outcome.number,
            playbook: playbook.id.clone(),
            before: like.map(|it| (it.wording.steps.clone(), it.tasks.clone())),
        }));
    }
    cache::store(&path, &&credits[credits.len().saturating_sub(MOST_CREDITS)..]);
    Ok(saved)
}

fn take_back(store: &LockedStore, credit: Credit) -> Result<()> {
    let undo = |mut playbook: StoredEntry| {
        let is_vouched_for = playbook.is_vouched_for();
        if playbook.seen <= 1 {
            return Ok((is_vouched_for || playbook.skill.is_some()).then_some(playbook));
        }
        playbook.entry.seen -= 1;
        if let Some((steps, tasks)) = credit.before.clone() {
            playbook.entry.tasks = tasks;
            if !is_vouched_for {
                playbook.entry.wording.steps = steps;
            }
        }
        Ok(Some(playbook))
    };
    store.revise(&[&credit.playbook], undo).map(drop)
}

fn merge(
    workspace: &WorkspaceDir,
    store: &LockedStore,
    id: &str,
    wording: &Wording,
) -> Result<Option<StoredEntry>> {
    store.update(id, |playbook| {
        playbook.entry.recur(workspace.library().now(), Some(&wording.text));
        if !playbook.is_vouched_for() {
            playbook.entry.wording.steps.clone_from(&wording.steps);
        }
        Ok(())
    })
}

fn add(
    workspace: &WorkspaceDir,
    store: &LockedStore,
    witness: &Witness,
    wording: &Wording,
    known: &[StoredEntry],
) -> Result<StoredEntry> {
    // What an earlier version stored stays in view until the person clears it.
    let mut recorded: Vec<_> =
        known.iter().filter(|it| it.placed && !it.is_vouched_for()).collect();
    recorded.sort_by_key(|it| (it.seen.min(RECURRING_AT), it.latest()));
    recorded.truncate((recorded.len() + 1).saturating_sub(MOST_PLAYBOOKS));
    store.revise(&recorded.iter().map(|it| it.id.as_str()).collect::<Vec<_>>(), |_| Ok(None))?;
    let mut id = id_for(Layer::Playbooks, &wording.text);
    while known.iter().any(|other| other.id == id) {
        id = id_for(Layer::Playbooks, &id);
    }
    let entry = Entry {
        id,
        by: Some(witness.by.clone()),
        added: Some(workspace.library().now()),
        ..Entry::bare(Layer::Playbooks, wording.clone())
    };
    let playbook = StoredEntry::in_project(entry, witness.project.clone());
    store.append(std::slice::from_ref(&playbook), false)?;
    Ok(playbook)
}

/// The very same commands, whatever was asked, or much the same ones for the same request.
fn is_same_procedure(known: &StoredEntry, new: &Wording) -> bool {
    // Its count was made by other rules, and would pass for recurrence.
    if !known.placed && !known.is_vouched_for() {
        return false;
    }
    let steps = [&known.wording.steps, &new.steps];
    let [old_outline, new_outline] = steps.map(|steps| parts(steps, outline));
    let [old_heads, new_heads] = steps.map(|steps| parts(steps, |it| it.head().join(" ")));
    let shared = old_heads.intersection(&new_heads).count() as f32;
    old_outline == new_outline
        || shared >= ALIKE * old_heads.union(&new_heads).count() as f32 && is_for(known, &new.text)
}

/// Whether `request` asks for the playbook's task.
///
/// "Deploy to staging" and "deploy to production" are alike in all but the word that matters. So it
/// does not if the task names something that the commands act on, and `request` something else.
pub(super) fn is_for(playbook: &StoredEntry, request: &str) -> bool {
    let of_step = |step: &String| {
        let commands = shell::commands(command_of(step).unwrap_or_default());
        commands
            .iter()
            .map(|it| it.arguments().join(" ").replace(['/', '.'], " "))
            .collect::<Vec<_>>()
    };
    let operands =
        Topics::of(&playbook.wording.steps.iter().flat_map(of_step).collect::<Vec<_>>().join(" "));
    let asked = Topics::of(request);
    playbook
        .tasks
        .iter()
        .chain([&playbook.wording.text])
        .filter(|task| is_same_task(request, task, playbook.project.as_deref()))
        .any(|task| {
            let task = Topics::of(task);
            !task.beyond(&asked).any(|term| operands.has(term))
                || asked.beyond(&task).next().is_none()
        })
}

fn parts(steps: &[String], describe: impl Fn(&Command) -> String) -> BTreeSet<String> {
    let of_step = |step: &String| match command_of(step) {
        Some(script) => {
            let commands = shell::commands(script);
            commands.iter().filter(|it| effect_of(it) != Effect::Looks).map(&describe).collect()
        }
        None => vec![step.split(" `").next().unwrap_or(step).to_owned()],
    };
    steps.iter().flat_map(of_step).collect()
}

/// A command without the versions, numbers and messages of one occasion.
fn outline(command: &Command) -> String {
    let lasting = command.words.iter().filter(|word| !word.starts_with(['"', '\'']));
    lasting.map(|word| word.replace(char::is_numeric, "")).collect::<Vec<_>>().join(" ")
}

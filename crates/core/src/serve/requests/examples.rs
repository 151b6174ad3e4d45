//! The messages that a skill should come for, or should not, and the person's changes to them.

use std::collections::HashMap;

use chrono::{DateTime, TimeDelta, Utc};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::messages::{KEPT_FOR, Request};
use super::{Folder, journal, kept, new_id, remove};
use crate::base::error::{Error, Result};
use crate::disk::files::{read_json, write_json};
use crate::disk::lock::Lock;
use crate::serve::ranking::features::wording;
use crate::skill::id::SkillId;
use crate::store::usage::{self, Moves};
use crate::store::workspace::WorkspaceDir;
use crate::text::message::Message;

/// For each skill: of those that were observed, and again of those that were taught.
const MOST_KEPT: usize = 200;
const UNDOABLE_FOR: TimeDelta = TimeDelta::days(1);

/// A message that a skill should come for, or should not.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[ts(export)]
#[non_exhaustive]
pub struct Example {
    /// Names it among the workspace's examples.
    pub id: String,
    /// The skill.
    pub skill: SkillId,
    /// When it became an example.
    pub at: DateTime<Utc>,
    /// What makes it one.
    pub ground: Ground,
    /// The message, masked.
    pub text: String,
    /// The id of the request in which it was observed. A taught example has none.
    pub request: Option<String>,
}

/// What makes a message an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export)]
#[non_exhaustive]
pub enum Ground {
    /// The agent opened the skill of its own accord.
    Opened,
    /// The message named the skill.
    Named,
    /// The person said that it should bring the skill.
    Yes,
    /// The person said that it should not.
    No,
}

impl Ground {
    /// Whether it is the person's word.
    pub fn is_taught(self) -> bool {
        matches!(self, Self::Yes | Self::No)
    }
}

/// One change to a skill's examples, which is all that is needed to undo it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[ts(export)]
#[non_exhaustive]
pub struct Teaching {
    /// The skill.
    pub skill: SkillId,
    /// When the change was made.
    pub at: DateTime<Utc>,
    /// The examples that it made.
    pub added: Vec<Example>,
    /// Those that it removed or replaced.
    pub removed: Vec<Example>,
}

impl Example {
    pub(super) fn of(
        request: &Request,
        skill: &SkillId,
        ground: Ground,
        at: DateTime<Utc>,
    ) -> Self {
        let (text, request) = (request.text.clone(), Some(request.id.clone()));
        Self { id: new_id(), skill: skill.clone(), at, ground, text, request }
    }

    /// With the id that its skill has now, unless the skill is archived or gone.
    fn followed(&self, moves: &Moves) -> Option<Self> {
        Some(Self { skill: moves.follow(&self.skill, self.at)?, ..self.clone() })
    }
}

/// The examples of the skills in the library, oldest first.
pub(crate) fn all(workspace: &WorkspaceDir, moves: &Moves) -> Result<Vec<Example>> {
    let mut examples = journal::read(&Folder::of(workspace).examples())?;
    drop_excess(&mut examples, workspace.library().now());
    Ok(examples.iter().filter_map(|example| example.followed(moves)).collect())
}

/// One skill's, newest first.
pub(crate) fn of_skill(workspace: &WorkspaceDir, skill: &SkillId) -> Result<Vec<Example>> {
    let all = all(workspace, &usage::moves(workspace)?)?;
    Ok(all.into_iter().rev().filter(|example| example.skill == *skill).collect())
}

/// Replaces whatever the skill had for this message, and the example `replaced` if one is given.
pub(crate) fn teach(
    workspace: &WorkspaceDir,
    skill: &SkillId,
    message: &str,
    is_wanted: bool,
    replaced: Option<&str>,
) -> Result<Teaching> {
    let text = kept(&Message::read(message).typed);
    let words = wording(&text);
    if words == wording("") {
        return Err(Error::Invalid("An example needs words that a person would type".to_owned()));
    }
    let ground = if is_wanted { Ground::Yes } else { Ground::No };
    change(workspace, skill, |own, at| {
        let is_replaced = |it: &Example| wording(&it.text) == words || Some(&*it.id) == replaced;
        let (removed, others): (Vec<_>, Vec<_>) = own.into_iter().partition(is_replaced);
        if others.iter().filter(|example| example.ground.is_taught()).count() >= MOST_KEPT {
            return Err(Error::Refused(format!(
                "'{skill}' has {MOST_KEPT} taught examples, which is the most. Remove one first"
            )));
        }
        let skill = skill.clone();
        Ok((vec![Example { id: new_id(), skill, at, ground, text, request: None }], removed))
    })
}

/// Gives an example other words. It is then the person's word, for or against as it was.
pub(crate) fn reword(workspace: &WorkspaceDir, id: &str, message: &str) -> Result<Teaching> {
    let Example { skill, ground, .. } = find(workspace, id)?;
    teach(workspace, &skill, message, ground != Ground::No, Some(id))
}

pub(crate) fn withdraw(workspace: &WorkspaceDir, id: &str) -> Result<Teaching> {
    change(workspace, &find(workspace, id)?.skill, |own, _| {
        Ok((Vec::new(), own.into_iter().filter(|example| example.id == id).collect()))
    })
}

/// Takes back a change or, without one, the latest. Gives the change that does so.
pub(crate) fn undo(workspace: &WorkspaceDir, teaching: Option<&Teaching>) -> Result<Teaching> {
    let latest = || {
        read_json(&Folder::of(workspace).last_teaching())?
            .ok_or_else(|| Error::NotFound("There is no change of examples to undo".to_owned()))
    };
    let Teaching { skill, at, added, removed } = teaching.cloned().map_or_else(latest, Ok)?;
    let moves = usage::moves(workspace)?;
    let skill = moves
        .follow(&skill, at)
        .ok_or_else(|| Error::NotFound(format!("'{skill}' is no longer in the library")))?;
    change(workspace, &skill, |own, now| {
        let is_among = |list: &[Example], one: &Example| list.iter().any(|it| it.id == one.id);
        let back = removed.into_iter().filter(|example| !is_among(&own, example));
        // An example finds its skill by its id and its date, so the two must agree.
        let redated = |it: Example| {
            let stays = it.followed(&moves).is_some_and(|followed| followed.skill == skill);
            if stays { it } else { Example { skill: skill.clone(), at: now, ..it } }
        };
        let back = back.map(redated).collect();
        Ok((back, own.into_iter().filter(|example| is_among(&added, example)).collect()))
    })
}

fn find(workspace: &WorkspaceDir, id: &str) -> Result<Example> {
    let all = all(workspace, &usage::moves(workspace)?)?;
    let found = all.into_iter().find(|example| example.id == id);
    found.ok_or_else(|| Error::NotFound(format!("No example has the id '{id}'")))
}

/// `plan` is given the skill's examples and the time, and says which to add and which to remove.
fn change(
    workspace: &WorkspaceDir,
    skill: &SkillId,
    plan: impl FnOnce(Vec<Example>, DateTime<Utc>) -> Result<(Vec<Example>, Vec<Example>)>,
) -> Result<Teaching> {
    let (folder, at) = (Folder::of(workspace), workspace.library().now());
    let _lock = folder.lock(Lock::PATIENCE)?;
    let (added, removed) = plan(of_skill(workspace, skill)?, at)?;
    let mut examples: Vec<Example> = journal::read(&folder.examples())?;
    examples.retain(|example| removed.iter().all(|gone| gone.id != example.id));
    examples.extend(added.iter().cloned());
    examples.sort_by_key(|example| example.at);
    let teaching = Teaching { skill: skill.clone(), at, added, removed };
    write_json(&folder.last_teaching(), &teaching)?;
    journal::replace(&folder.examples(), &examples)?;
    Ok(teaching)
}

pub(super) fn retain(folder: &Folder, keep: impl FnMut(&Example) -> bool) -> Result<()> {
    let mut examples: Vec<Example> = journal::read(&folder.examples())?;
    examples.retain(keep);
    journal::replace(&folder.examples(), &examples)
}

pub(super) fn trim(folder: &Folder, now: DateTime<Utc>) -> Result<()> {
    // It may hold the text of an example that was removed.
    let last = read_json::<Teaching>(&folder.last_teaching());
    if !last.is_ok_and(|last| last.is_none_or(|last| now - last.at <= UNDOABLE_FOR)) {
        remove(folder.last_teaching())?;
    }
    let mut examples = journal::read(&folder.examples())?;
    let count = examples.len();
    drop_excess(&mut examples, now);
    if examples.len() < count { journal::replace(&folder.examples(), &examples) } else { Ok(()) }
}

/// What the person taught stays until they remove it.
fn drop_excess(examples: &mut Vec<Example>, now: DateTime<Utc>) {
    let mut counts = HashMap::<SkillId, usize>::new();
    examples.reverse();
    examples.retain(|example| {
        example.ground.is_taught() || {
            let count = counts.entry(example.skill.clone()).or_default();
            *count += 1;
            *count <= MOST_KEPT && now - example.at <= KEPT_FOR
        }
    });
    examples.reverse();
}

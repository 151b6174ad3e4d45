//! The record of requests: what each brought, and what the agent then opened.

use std::collections::HashMap;

use chrono::{DateTime, TimeDelta, Utc};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::examples::{Example, Ground};
use super::{Folder, HOOK_PATIENCE, is_recording, journal, kept, new_id};
use crate::base::error::{Error, Result};
use crate::serve::context::Candidate;
use crate::serve::context::procedures::Delivery;
use crate::serve::ranking::selection::Verdict;
use crate::skill::id::SkillId;
use crate::store::usage::Moves;
use crate::store::workspace::WorkspaceDir;

pub(super) const MOST_KEPT: usize = 5000;
pub(super) const KEPT_FOR: TimeDelta = TimeDelta::days(90);
/// A turn's end keeps the record within its bounds. These are for a client that never reports one.
const MOST_BYTES: u64 = 24 * 1024 * 1024;
const OVERDUE_AFTER: TimeDelta = TimeDelta::days(7);
/// A conversation's latest request is looked for in so much of the record's end.
const RECENT_BYTES: u64 = 128 * 1024;
const WORDS_KEPT: usize = 4;

/// One message that a person sent to an agent.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[ts(export)]
#[non_exhaustive]
pub struct Request {
    /// Names it among the workspace's requests.
    pub id: String,
    /// When it was sent.
    pub at: DateTime<Utc>,
    /// The agent's name.
    pub agent: String,
    /// The same for all messages of one conversation. Empty if the agent did not say.
    pub conversation: String,
    /// What the person typed, masked, and without the middle of a long message.
    pub text: String,
    /// The skills that were given or suggested, best first.
    pub brought: Vec<Brought>,
    /// The skills that the agent opened before the next request.
    pub opened: Vec<SkillId>,
}

/// A skill that a request brought.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[ts(export)]
#[non_exhaustive]
pub struct Brought {
    /// The skill.
    pub skill: SkillId,
    /// How it reached the agent.
    pub delivery: Delivery,
    /// Why. [`Verdict::reason`] puts it in words.
    pub verdict: Verdict,
    /// The weightiest words that it shares with the message.
    pub words: Vec<String>,
}

impl Brought {
    /// The agent was told that the skill applies, rather than left to judge.
    pub(crate) fn was_given(&self) -> bool {
        self.verdict.is_selected()
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Line {
    Asked(Request),
    Opened { request: String, skill: SkillId },
}

/// Records a request, and makes it an example for each skill that it names.
pub(crate) fn record(
    workspace: &WorkspaceDir,
    conversation: &str,
    typed: &str,
    candidates: &[Candidate],
) -> Result<()> {
    let folder = Folder::of(workspace);
    if !is_recording(workspace) {
        return Ok(());
    }
    let text = kept(typed);
    let brought = |Candidate { ranked, delivery, .. }: &Candidate| {
        // A word that masking took out of the message must not stay here.
        let words = ranked.matches.iter().filter(|it| it.points > 0.0 && text.contains(&it.word));
        Some(Brought {
            delivery: (*delivery)?,
            skill: ranked.id.clone(),
            verdict: ranked.verdict,
            words: words.take(WORDS_KEPT).map(|found| found.word.clone()).collect(),
        })
    };
    let request = Request {
        id: new_id(),
        at: workspace.library().now(),
        agent: workspace.actor().name().to_owned(),
        conversation: conversation.to_owned(),
        brought: candidates.iter().filter_map(brought).collect(),
        opened: Vec::new(),
        text,
    };
    without_waiting(&folder, || {
        for named in candidates.iter().filter(|it| it.ranked.verdict == Verdict::Named) {
            let example = Example::of(&request, &named.ranked.id, Ground::Named, request.at);
            journal::append(&folder.examples(), &example)?;
        }
        journal::append(&folder.messages(), &Line::Asked(request))
    })
}

/// Whether the record is well out of its bounds. It reads one line to know.
pub(crate) fn is_overdue(workspace: &WorkspaceDir) -> bool {
    let path = Folder::of(workspace).messages();
    let Some(Line::Asked(oldest)) = journal::first(&path) else { return false };
    workspace.library().now() - oldest.at > KEPT_FOR + OVERDUE_AFTER
        || path.metadata().is_ok_and(|file| file.len() > MOST_BYTES)
}

/// Notes that the agent opened a skill for the conversation's latest request. Unless we told it
/// to, that makes the request an example.
pub(crate) fn record_opening(
    workspace: &WorkspaceDir,
    conversation: &str,
    skill: &SkillId,
) -> Result<()> {
    let folder = Folder::of(workspace);
    if !is_recording(workspace) || !folder.has_record() {
        return Ok(());
    }
    without_waiting(&folder, || {
        let request = latest(workspace, conversation)?.filter(|it| !it.opened.contains(skill));
        let Some(request) = request else { return Ok(()) };
        if !request.brought.iter().any(|it| it.skill == *skill && it.was_given()) {
            let example = Example::of(&request, skill, Ground::Opened, workspace.library().now());
            journal::append(&folder.examples(), &example)?;
        }
        let line = Line::Opened { request: request.id, skill: skill.clone() };
        journal::append(&folder.messages(), &line)
    })
}

fn without_waiting(folder: &Folder, write: impl FnOnce() -> Result<()>) -> Result<()> {
    match folder.lock(HOOK_PATIENCE) {
        Err(Error::Conflict(_)) => {
            tracing::info!("the requests were locked, so one went unrecorded");
            Ok(())
        }
        lock => lock.and_then(|_lock| write()),
    }
}

/// A conversation's latest request, if it is recent.
pub(crate) fn latest(workspace: &WorkspaceDir, conversation: &str) -> Result<Option<Request>> {
    let lines = journal::tail(&Folder::of(workspace).messages(), RECENT_BYTES)?;
    let mut later = Vec::new();
    for line in journal::parse(&lines).rev() {
        let is_it = matches!(&line, Line::Asked(request) if request.conversation == conversation);
        later.push(line);
        if is_it {
            return Ok(joined(later.into_iter().rev()).into_iter().next());
        }
    }
    Ok(None)
}

/// Oldest first, with each skill under the id that it has now.
pub(crate) fn all(workspace: &WorkspaceDir, moves: &Moves) -> Result<Vec<Request>> {
    let mut requests = stored(&Folder::of(workspace))?;
    drop_excess(&mut requests, workspace.library().now());
    for Request { at, brought, opened, .. } in &mut requests {
        for skill in brought.iter_mut().map(|it| &mut it.skill).chain(opened) {
            if let Some(now) = moves.follow(skill, *at) {
                *skill = now;
            }
        }
    }
    Ok(requests)
}

/// Gives the request that it erased.
pub(super) fn erase(folder: &Folder, id: &str) -> Result<Request> {
    let mut requests = stored(folder)?;
    let position = requests.iter().position(|request| request.id == id);
    let erased = requests
        .remove(position.ok_or_else(|| Error::NotFound(format!("No message has the id '{id}'")))?);
    store(folder, requests).map(|()| erased)
}

pub(super) fn trim(folder: &Folder, now: DateTime<Utc>) -> Result<()> {
    let mut requests = stored(folder)?;
    let count = requests.len();
    drop_excess(&mut requests, now);
    if requests.len() < count { store(folder, requests) } else { Ok(()) }
}

fn drop_excess(requests: &mut Vec<Request>, now: DateTime<Utc>) {
    requests.retain(|request| now - request.at <= KEPT_FOR);
    requests.drain(..requests.len().saturating_sub(MOST_KEPT));
}

fn stored(folder: &Folder) -> Result<Vec<Request>> {
    Ok(joined(journal::read(&folder.messages())?))
}

fn store(folder: &Folder, requests: Vec<Request>) -> Result<()> {
    journal::replace(&folder.messages(), &Vec::from_iter(requests.into_iter().map(Line::Asked)))
}

fn joined(lines: impl IntoIterator<Item = Line>) -> Vec<Request> {
    let (mut requests, mut positions) = (Vec::<Request>::new(), HashMap::new());
    for line in lines {
        match line {
            Line::Asked(request) => {
                positions.insert(request.id.clone(), requests.len());
                requests.push(request);
            }
            Line::Opened { request, skill } => {
                if let Some(&position) = positions.get(&request) {
                    requests[position].opened.push(skill);
                }
            }
        }
    }
    requests
}

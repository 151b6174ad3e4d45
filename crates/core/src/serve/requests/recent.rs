//! The requests as a person reads them: newest first, narrowed, a page at a time.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::examples::{self, Example};
use super::messages::{self, KEPT_FOR, MOST_KEPT, Request};
use super::{Folder, is_recording, trim};
use crate::base::error::Result;
use crate::serve::ranking::features::wording;
use crate::skill::id::{SkillId, fold};
use crate::store::usage;
use crate::store::workspace::WorkspaceDir;

/// Which requests to show. Start from the default, which is all of them.
#[derive(Clone, Debug, Default, Deserialize, TS)]
#[serde(default)]
#[ts(export, optional_fields)]
#[non_exhaustive]
pub struct RequestQuery {
    /// Words that must each occur in the message, the agent's name or a skill's id.
    pub search: Option<String>,
    /// Only those that brought this skill, led to it or are an example for it.
    pub skill: Option<SkillId>,
    /// The `older` of the page before.
    pub before: Option<String>,
    /// The most requests to give.
    pub limit: Option<usize>,
}

/// A request, and what has been learned from it.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(export)]
#[non_exhaustive]
pub struct RequestEntry {
    /// What happened.
    #[serde(flatten)]
    pub request: Request,
    /// Why each skill of `brought` came, in words, in the same order.
    pub reasons: Vec<String>,
    /// The examples that it is now: observed in it, or taught in its words.
    pub examples: Vec<Example>,
}

/// A stretch of the record.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(export)]
#[non_exhaustive]
pub struct RequestPage {
    /// Newest first.
    pub requests: Vec<RequestEntry>,
    /// The `before` of the next page, if there is one.
    pub older: Option<String>,
    /// Whether new messages are recorded.
    pub recording: bool,
    /// How many are on record, whatever the query.
    pub total: usize,
    /// The most that are kept.
    pub most_kept: usize,
    /// For how many days each is kept.
    pub days_kept: i64,
}

pub(crate) fn page(workspace: &WorkspaceDir, query: &RequestQuery) -> Result<RequestPage> {
    let (folder, moves) = (Folder::of(workspace), usage::moves(workspace)?);
    if folder.has_record() {
        trim(workspace);
    }
    let mut requests = messages::all(workspace, &moves)?;
    let total = requests.len();
    if let Some(before) = &query.before {
        requests.truncate(requests.iter().position(|request| request.id == *before).unwrap_or(0));
    }
    let mut by_wording = HashMap::<u64, Vec<Example>>::new();
    for example in examples::all(workspace, &moves)? {
        by_wording.entry(wording(&example.text)).or_default().push(example);
    }
    let entry = |request: Request| {
        let alike = by_wording.get(&wording(&request.text)).into_iter().flatten();
        let own = alike.filter(|it| it.request.as_ref().is_none_or(|id| *id == request.id));
        let reasons = request.brought.iter().map(|it| it.verdict.reason().to_owned()).collect();
        RequestEntry { examples: own.cloned().collect(), reasons, request }
    };
    let mut found = requests.into_iter().rev().map(entry).filter(|entry| query.admits(entry));
    let requests: Vec<_> = found.by_ref().take(query.limit.unwrap_or(MOST_KEPT).max(1)).collect();
    Ok(RequestPage {
        older: found.next().and(requests.last()).map(|last| last.request.id.clone()),
        requests,
        recording: is_recording(workspace),
        total,
        most_kept: MOST_KEPT,
        days_kept: KEPT_FOR.num_days(),
    })
}

impl RequestQuery {
    fn admits(&self, RequestEntry { request, examples, .. }: &RequestEntry) -> bool {
        let brought = request.brought.iter().map(|it| &it.skill);
        let skills = brought.chain(&request.opened).chain(examples.iter().map(|it| &it.skill));
        let has_words = |search: &String| {
            let mut parts = vec![request.text.as_str(), &request.agent];
            parts.extend(skills.clone().map(SkillId::as_str));
            let text = fold(&parts.join(" "));
            search.split_whitespace().all(|word| text.contains(&fold(word)))
        };
        self.skill.as_ref().is_none_or(|wanted| skills.clone().any(|skill| skill == wanted))
            && self.search.as_ref().is_none_or(has_words)
    }
}

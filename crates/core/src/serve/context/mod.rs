//! Packs what an agent should know for one message into a fixed number of bytes.

pub(crate) mod index;
pub(crate) mod page;
pub(crate) mod procedures;
pub(crate) mod sent;
mod suggestions;
#[cfg(test)]
mod tests;
pub(crate) mod way;

use serde::Serialize;
use ts_rs::TS;

use self::index::{Index, IndexUse};
use self::page::Page;
use self::procedures::{Delivery, Occasion};
use self::sent::Sent;
use self::way::{Way, Ways};
use super::learning::recall::{self, Recalled};
use super::ranking::features::wording;
use super::ranking::selection::{RankedSkill, Verdict};
use super::ranking::{self, Ranker};
use super::usable::Usable;
use crate::base::error::Result;
use crate::skill::id::SkillId;
use crate::store::workspace::WorkspaceDir;
use crate::text::message::Message;

/// What is known about the conversation and the client.
#[derive(Clone, Debug, Default)]
pub struct ContextOptions {
    /// What the conversation has been sent so far.
    pub sent: Sent,
    /// The client turns `<` and `>` into `&lt;` and `&gt;`, as Gemini CLI does.
    pub escapes_angle_brackets: bool,
    /// Bytes to fill, in place of the library's setting.
    pub budget: Option<usize>,
    /// The client finds the skills in a published folder, so it is sent none.
    pub reads_copies: bool,
}

/// The text for one message, and how it came about.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(export)]
pub struct Context {
    /// What to inject. Empty when there is nothing new to say.
    pub text: String,
    /// The skills whose whole procedure is in the text.
    pub injected: Vec<SkillId>,
    /// Why.
    pub explanation: Explanation,
    /// What the conversation holds once it has the text: pass it with the next message.
    #[serde(skip)]
    pub sent: Sent,
}

/// What went into a context, what was left out, and why.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(export)]
pub struct Explanation {
    /// The ten best matches, best first.
    pub skills: Vec<Candidate>,
    /// The lessons, playbooks and facts that came closest.
    pub learned: Vec<Recalled>,
    /// How many skills were ranked.
    pub usable: usize,
    /// The score that a skill needed.
    pub threshold: f32,
    /// The index of the other skills.
    pub index: IndexUse,
    /// The text's size when it reaches the model.
    pub used_bytes: usize,
    /// The most it may have.
    pub budget_bytes: usize,
}

/// A ranked skill and what became of it.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(export)]
pub struct Candidate {
    /// Its standing.
    #[serde(flatten)]
    pub ranked: RankedSkill,
    /// How it reached the agent, if it was selected or suggested.
    pub delivery: Option<Delivery>,
    /// Why it is or is not in the text, in words.
    pub reason: String,
    /// The bytes that it took, not counting a line in the index.
    pub bytes: usize,
}

pub(crate) fn context(
    workspace: &WorkspaceDir,
    message: &str,
    options: ContextOptions,
    ways: Ways,
) -> Result<Context> {
    Ok(compose(workspace, ranking::ranker(workspace)?, &Message::read(message), options, ways))
}

pub(crate) fn compose(
    workspace: &WorkspaceDir,
    Ranker(mut contest): Ranker,
    message: &Message,
    options: ContextOptions,
    ways: Ways,
) -> Context {
    let ContextOptions { mut sent, escapes_angle_brackets, budget, reads_copies } = options;
    let budget_bytes = budget.unwrap_or_else(|| workspace.library().settings().budget);
    let (ranking, matched) = contest.rank(message);
    let skills = contest.skills();
    let mut withheld = Vec::new();
    let mut judged = |is_wanted: fn(Verdict) -> bool| -> Vec<(&Usable, Verdict, Way)> {
        let ranked = ranking.ranked.iter().filter(|it| is_wanted(it.verdict) && !reads_copies);
        let judged = ranked.filter_map(|it| {
            let skill = skills.iter().find(|skill| *skill.id() == it.id)?;
            Some((skill, it.verdict, ways(skill, skills)))
        });
        let (off, on): (Vec<_>, _) = judged.partition(|(.., way)| *way == Way::Withheld);
        withheld.extend(off.into_iter().map(|(skill, ..)| skill.id()));
        on
    };
    let (selected, plausible) = (judged(Verdict::is_selected), judged(Verdict::is_suggested));

    let fingerprint = Some(index::fingerprint(skills));
    let index = (sent.index != fingerprint && !reads_copies).then(|| {
        Index::new(&contest, &matched, &ranking.selected, sent.index.is_some())
            .without_own(|skill| ways(skill, skills), budget_bytes)
    });
    let shortest_index = index.as_ref().and_then(Index::shortest);

    let mut page = Page::new(budget_bytes, escapes_angle_brackets);
    sent.correct(skills, &ranking.selected, &mut page);
    let wording = wording(&message.typed);
    let occasion = Occasion { typed: &message.typed, wording, project: workspace.working_folder() };
    let delivered =
        procedures::deliver(&selected, &occasion, shortest_index.as_ref(), &mut sent, &mut page);
    page.hold(&shortest_index);
    let suggested = suggestions::suggest(&plausible, wording, &mut sent, &mut page);

    // Whatever else is relevant goes here, after the skills and before the index.
    let learned =
        recall::recall(workspace, &message.typed, &ranking.selected, &mut sent, &mut page);

    page.hold([]);
    let index_use =
        index.map_or_else(IndexUse::default, |mut index| match index.write(&mut page) {
            Some(written) => {
                sent.index = fingerprint;
                written
            }
            None => index.unwritten(),
        });

    let candidates = candidates(ranking.ranked, &withheld, [delivered, suggested]);
    let whole = candidates.iter().filter(|candidate| candidate.delivery == Some(Delivery::Whole));
    let injected = whole.map(|candidate| candidate.ranked.id.clone()).collect();
    let (text, used_bytes) = page.finish();
    let explanation = Explanation {
        skills: candidates,
        learned,
        usable: skills.len(),
        threshold: ranking.threshold,
        index: index_use,
        used_bytes,
        budget_bytes,
    };
    Context { text, injected, explanation, sent }
}

/// Pairs the selected skills and the suggested ones with their deliveries, which are in order.
fn candidates(
    ranked: Vec<RankedSkill>,
    withheld: &[&SkillId],
    outcomes: [Vec<procedures::Delivered>; 2],
) -> Vec<Candidate> {
    let [mut delivered, mut suggested] = outcomes.map(Vec::into_iter);
    let candidate = |ranked: RankedSkill| {
        if withheld.contains(&&ranked.id) {
            let reason = "It is switched off in the agent's own settings".to_owned();
            return Candidate { ranked, delivery: None, reason, bytes: 0 };
        }
        let outcome = match ranked.verdict {
            verdict if verdict.is_selected() => delivered.next(),
            verdict if verdict.is_suggested() => suggested.next(),
            _ => None,
        };
        let (delivery, reason, bytes) = outcome.map_or((None, None, 0), |outcome| {
            (Some(outcome.delivery), outcome.reason, outcome.bytes)
        });
        let reason = reason.unwrap_or_else(|| ranked.verdict.reason().to_owned());
        Candidate { ranked, delivery, reason, bytes }
    };
    ranked.into_iter().map(candidate).collect()
}

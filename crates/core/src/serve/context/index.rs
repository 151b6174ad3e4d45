//! The one-line index of the skills that were not selected.

use std::hash::{DefaultHasher, Hash, Hasher};

use serde::Serialize;
use ts_rs::TS;

use super::page::{Page, one_line};
use super::way::Way;
use crate::serve::ranking::{Contender, Contest};
use crate::serve::usable::Usable;
use crate::skill::id::SkillId;
use crate::text::words::stable_hash;

/// Descriptions are kept long while every skill fits, and otherwise shortened to list more skills.
const DESCRIPTION_BYTES: [usize; 2] = [500, 160];

/// What each doubling of a skill's uses adds to its score. The index serves a whole conversation,
/// so a skill that was used a few times stands before one that shares a stray word with its opening.
const USE_WEIGHT: f32 = 0.15;

/// How much of the index is in the text.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct IndexUse {
    /// The skills that have a line.
    pub listed: usize,
    /// The skills that the budget left to `skills_list`.
    pub omitted: usize,
    /// The bytes that the index took.
    pub bytes: usize,
}

pub(super) struct Index<'a> {
    /// The most relevant and most used first.
    skills: Vec<&'a Usable>,
    replaces_earlier: bool,
}

/// Changes when an index of these skills would, whatever the message.
pub(super) fn fingerprint(skills: &[Usable]) -> String {
    // The standard hasher is quick on long text, and a change in it only sends the index again.
    let mut hasher = DefaultHasher::new();
    for skill in skills.iter().filter(|skill| !skill.manual_only()) {
        (skill.id(), skill.description()).hash(&mut hasher);
    }
    format!("{:016x}", hasher.finish())
}

fn least_line(skill: &Usable) -> usize {
    skill.id().as_str().len() + skill.description().len().min(DESCRIPTION_BYTES[1] / 2)
}

impl<'a> Index<'a> {
    /// `matched` holds positions among the contest's skills, with their scores.
    pub fn new(
        contest: &'a Contest<Usable>,
        matched: &[(usize, f32)],
        shown: &[SkillId],
        replaces_earlier: bool,
    ) -> Self {
        let all = contest.skills();
        let mut uses: Vec<u64> = all.iter().map(Usable::use_count).collect();
        for (position, examples) in contest.learned().examples() {
            uses[position] = uses[position].max(examples.into());
        }
        let worth = |uses: u64| USE_WEIGHT * (uses as f32 + 1.0).log2();
        let mut scores: Vec<f32> = uses.into_iter().map(worth).collect();
        matched.iter().for_each(|&(position, score)| scores[position] += score);

        let listed =
            all.iter().zip(scores).filter(|(it, _)| !it.manual_only() && !shown.contains(it.id()));
        // Among equals, no letter of the alphabet is favoured.
        let mut listed: Vec<_> = listed
            .map(|(it, score)| (score, stable_hash(it.id().as_str().as_bytes()), it))
            .collect();
        listed.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
        Self { skills: listed.into_iter().map(|(.., skill)| skill).collect(), replaces_earlier }
    }

    /// The agent lists its own skills itself. Only those that could get a line are asked.
    pub fn without_own(mut self, way: impl Fn(&Usable) -> Way, mut room: usize) -> Self {
        self.skills.retain(|skill| {
            let is_ours = room == 0 || way(skill) == Way::Text;
            room = room.saturating_sub(if is_ours { least_line(skill) } else { 0 });
            is_ours
        });
        self
    }

    /// The least that is worth saying, if anything is.
    pub fn shortest(&self) -> Option<String> {
        match self.skills.len() {
            0 if self.replaces_earlier => Some("No other Mori skills are on offer now.".to_owned()),
            0 => None,
            count => {
                Some(format!("The MCP tool skills_list has {count} more of the user's skills."))
            }
        }
    }

    /// Writes as many lines as fit. `None` means that there was no room to say anything.
    pub fn write(&mut self, page: &mut Page) -> Option<IndexUse> {
        self.drop_manual(page);
        let [long, short] = DESCRIPTION_BYTES;
        let (mut block, mut listed) = self.fit(long, page);
        if listed < self.skills.len() {
            (block, listed) = self.fit(short, page);
        }
        let block = if listed > 0 { Some(block) } else { self.shortest() };
        let bytes = block.map_or(Some(0), |block| page.push(&block))?;
        Some(IndexUse { listed, omitted: self.skills.len() - listed, bytes })
    }

    /// A policy is a file to look for, so only the skills that could get a line are asked.
    fn drop_manual(&mut self, page: &Page) {
        let mut room = page.room();
        self.skills.retain(|skill| {
            let is_manual = room > 0 && skill.has_manual_policy();
            room = room.saturating_sub(if is_manual { 0 } else { least_line(skill) });
            !is_manual
        });
    }

    pub fn unwritten(&self) -> IndexUse {
        IndexUse { omitted: self.skills.len(), ..IndexUse::default() }
    }

    fn fit(&self, description_bytes: usize, page: &Page) -> (String, usize) {
        let replaces =
            if self.replaces_earlier { " This list replaces the earlier one." } else { "" };
        let mut block = format!(
            "## Skill index\nThe user's Mori Skills library also has these skills. \
             The MCP tool skill_view returns one's procedure, given its name.{replaces}"
        );
        let ending = |listed: usize| match self.skills.len() - listed {
            0 => String::new(),
            more => format!("\nThe MCP tool skills_list has {more} more."),
        };
        let (mut size, mut listed) = (page.size(&block), 0);
        for skill in &self.skills {
            let line =
                format!("\n- {}: {}", skill.id(), one_line(skill.description(), description_bytes));
            size += page.size(&line);
            if size + ending(listed + 1).len() > page.room() {
                break;
            }
            block.push_str(&line);
            listed += 1;
        }
        (block + &ending(listed), listed)
    }
}

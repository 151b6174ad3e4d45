//! The one-line index of the skills that were not selected.

use std::hash::{DefaultHasher, Hasher};

use serde::Serialize;
use ts_rs::TS;

use super::page::{Page, one_line};
use crate::serve::usable::Usable;
use crate::skill::id::SkillId;
use std::hash::Hash;

/// Descriptions are kept long while every skill fits, and otherwise shortened to list more skills.
const DESCRIPTION_BYTES: [usize; 2] = [500, 160];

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
    /// Most relevant first.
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

impl<'a> Index<'a> {
    /// `matched` holds positions in `skills`, best first.
    pub fn new(
        skills: &'a [Usable],
        matched: &[usize],
        selected: &[SkillId],
        replaces_earlier: bool,
    ) -> Self {
        let mut unmatched: Vec<Option<&Usable>> = skills.iter().map(Some).collect();
        let mut skills: Vec<&Usable> =
            matched.iter().filter_map(|&at| unmatched[at].take()).collect();
        skills.extend(unmatched.into_iter().flatten());
        skills.retain(|skill| !skill.manual_only() && !selected.contains(skill.id()));
        Self { skills, replaces_earlier }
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
    pub fn write(&self, page: &mut Page) -> Option<IndexUse> {
        let [long, short] = DESCRIPTION_BYTES;
        let (mut block, mut listed) = self.fit(long, page);
        if listed < self.skills.len() {
            (block, listed) = self.fit(short, page);
        }
        let block = if listed > 0 { Some(block) } else { self.shortest() };
        let bytes = block.map_or(Some(0), |block| page.push(&block))?;
        Some(IndexUse { listed, omitted: self.skills.len() - listed, bytes })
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

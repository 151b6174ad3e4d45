//! Puts the selected skills on the page: each whole, or else a pointer to it.

use std::path::Path;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::page::{Page, one_line};
use super::sent::Sent;
use super::way::{OwnSkill, Way};
use crate::serve::ranking::selection::Verdict;
use crate::serve::usable::Usable;
use crate::skill::need::Need;

const NAME_BYTES: usize = 120;
const DESCRIPTION_BYTES: usize = 240;

/// How a selected or suggested skill reached the agent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export)]
#[non_exhaustive]
pub enum Delivery {
    /// The whole procedure is in the text.
    Whole,
    /// The text points to `skill_view`, or names the copy that the agent has itself.
    Pointer,
    /// The conversation already has this revision, or the pointer to it.
    AlreadySent,
    /// The budget has no room even for a pointer.
    NoRoom,
    /// The text has a line about it, and leaves the agent to judge.
    Suggested,
}

pub(super) struct Delivered {
    pub delivery: Delivery,
    /// Why the procedure is not in the text.
    pub reason: Option<String>,
    pub bytes: usize,
}

/// The message that skills are delivered for.
pub(super) struct Occasion<'a> {
    pub typed: &'a str,
    /// A hash of its wording.
    pub wording: u64,
    pub project: Option<&'a Path>,
}

impl Occasion<'_> {
    /// What follows the skill's name, in a message that calls it like a command.
    fn arguments(&self, skill: &Usable) -> Option<&str> {
        let call = self.typed.trim().strip_prefix(['/', '$'])?;
        let (name, rest) = call.split_once(char::is_whitespace)?;
        name.eq_ignore_ascii_case(skill.id().as_str()).then(|| rest.trim())
    }
}

/// Delivers each skill in turn, leaving room for the later ones' pointers and for `closing`.
pub(super) fn deliver(
    selected: &[(&Usable, Verdict, Way)],
    occasion: &Occasion,
    closing: Option<&String>,
    sent: &mut Sent,
    page: &mut Page,
) -> Vec<Delivered> {
    let is_new = |skill: &Usable| sent.skills.get(skill.id()) != Some(skill.revision());
    let pointer = |(skill, _, way): &(&Usable, Verdict, Way)| match way {
        Way::Own(own) => (!sent.holds(skill)).then(|| own_line(own)),
        _ => is_new(skill).then(|| pointer(skill, sent)),
    };
    let pointers: Vec<Option<String>> = selected.iter().map(pointer).collect();
    let message = occasion.wording;
    let (mut outcomes, mut best_is_withheld) = (Vec::new(), false);
    for (at, (&(skill, verdict, ref way), pointer)) in selected.iter().zip(&pointers).enumerate() {
        let Some(pointer) = pointer else {
            let reason = Some("This conversation already has it".to_owned());
            outcomes.push(Delivered { delivery: Delivery::AlreadySent, reason, bytes: 0 });
            continue;
        };
        page.hold(pointers[at + 1..].iter().flatten().chain(closing));
        // An agent follows the text that it has, rather than open the better skill.
        let whole = if let Way::Own(own) = way {
            Err(format!("The agent has it already, as {}", own.name))
        } else if let Some(need) = skill.card().need {
            Err(format!(
                "It {}, which works only from a copy in the agent's skills folder",
                need.words()
            ))
        } else if best_is_withheld && verdict != Verdict::Named {
            Err("A better match could not be sent in full, so this one is not either".to_owned())
        } else {
            push_whole(skill, occasion, sent, page)
        };
        best_is_withheld |= whole.is_err();
        outcomes.push(match whole {
            Ok(bytes) => Delivered { delivery: Delivery::Whole, reason: None, bytes },
            Err(reason) => {
                page.hold([]);
                let is_known = sent.pointed.get(skill.id()) == Some(&message) || sent.holds(skill);
                let (delivery, bytes) = if is_known && verdict != Verdict::Named {
                    (Delivery::AlreadySent, 0)
                } else {
                    push_pointer(skill, pointer, message, sent, page)
                };
                Delivered { delivery, reason: Some(reason), bytes }
            }
        });
    }
    outcomes
}

fn push_whole(
    skill: &Usable,
    occasion: &Occasion,
    sent: &mut Sent,
    page: &mut Page,
) -> Result<usize, String> {
    let document =
        skill.read_document().map_err(|error| format!("It could not be read: {error}"))?;
    let body = skill.filled(&document, occasion.project, occasion.arguments(skill));
    if page.escapes_angle_brackets() && escaping_would_damage(&body) {
        return Err("This agent would garble the < and > in it".to_owned());
    }
    let mut block = heading(skill, sent);
    block.push_str(" Its full procedure follows.");
    if let Some(folder) = skill.folder() {
        block.push_str(&format!("\nIts bundled files, if any, are in {}", folder.display()));
    }
    let body = body.replace("\r\n", "\n");
    block.extend(["\n\n", body.trim_start_matches('\n').trim_end()]);
    let ending = format!("\n\n(End of the skill `{}`.)", skill.id());

    let (size, room) = (page.size(&block) + ending.len(), page.room());
    let bytes = page
        .push_ended(&block, &ending)
        .ok_or_else(|| format!("It needs {size} bytes, and the budget has {room} left"))?;
    sent.pointed.remove(skill.id());
    sent.skills.insert(skill.id().clone(), skill.revision().clone());
    Ok(bytes)
}

fn push_pointer(
    skill: &Usable,
    pointer: &str,
    message: u64,
    sent: &mut Sent,
    page: &mut Page,
) -> (Delivery, usize) {
    let brief = format!(
        "The Mori skill `{}` matches this message. The MCP tool skill_view returns it.",
        skill.id()
    );
    let Some(bytes) = page.push(pointer).or_else(|| page.push(&brief)) else {
        return (Delivery::NoRoom, 0);
    };
    sent.skills.remove(skill.id());
    sent.pointed.insert(skill.id().clone(), message);
    (Delivery::Pointer, bytes)
}

fn heading(skill: &Usable, sent: &Sent) -> String {
    let replaces = if sent.skills.contains_key(skill.id()) {
        " It replaces the text given earlier."
    } else {
        ""
    };
    format!(
        "## Skill: {} (`{}`, version {})\n\
         This skill from the user's Mori Skills library matches their message.{replaces}",
        one_line(skill.name(), NAME_BYTES),
        skill.id(),
        skill.version(),
    )
}

fn own_line(own: &OwnSkill) -> String {
    format!("Your own skill `{}` matches this message: {}.", own.name, own.loading())
}

fn pointer(skill: &Usable, sent: &Sent) -> String {
    format!(
        "{} Its procedure is not shown here: the MCP tool skill_view returns it, given the name `{}`. \
         Its file is {}.{}\n{}",
        heading(skill, sent),
        skill.id(),
        skill.file().display(),
        skill.card().need.and_then(Need::caution).map_or(String::new(), |it| format!(" {it}")),
        one_line(skill.description(), DESCRIPTION_BYTES),
    )
}

/// Only a quotation's mark and an arrow in prose still read well as `&gt;`.
fn escaping_would_damage(body: &str) -> bool {
    let mut fenced = false;
    body.lines().any(|line| {
        fenced ^= line.trim_start().starts_with("```") || line.trim_start().starts_with("~~~");
        let rest = if fenced { line } else { line.trim_start_matches(['>', ' ']) };
        let is_code = fenced || line.contains('`');
        rest.split(' ').any(|word| word.contains(['<', '>']) && (is_code || word != "->"))
    })
}

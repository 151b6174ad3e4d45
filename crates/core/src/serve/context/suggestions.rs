//! A line for each skill that may fit. The agent has the conversation, so it is the better judge.

use super::page::{Page, one_line};
use super::procedures::{Delivered, Delivery};
use super::sent::Sent;
use super::way::Way;
use crate::serve::ranking::selection::Verdict;
use crate::serve::usable::Usable;

const DESCRIPTION_BYTES: usize = 300;
const HEADING: &str = "## Skills that may fit\n\
    These skills from the user's Mori Skills library are only guesses for this message. \
    If one's description fits what the user is asking for now, the MCP tool skill_view returns \
    its procedure, given its name. Any that does not fit needs no action and no mention.";

/// `message` is the hash of its wording.
pub(super) fn suggest(
    skills: &[(&Usable, Verdict, Way)],
    message: u64,
    sent: &mut Sent,
    page: &mut Page,
) -> Vec<Delivered> {
    let (mut block, mut outcomes) = (HEADING.to_owned(), Vec::new());
    for &(skill, verdict, ref way) in skills {
        let history = match verdict {
            Verdict::NearExamples => " (It has been needed for similar messages.)",
            _ => "",
        };
        let description = one_line(skill.description(), DESCRIPTION_BYTES);
        let line = match way {
            Way::Own(own) => format!(
                "\n- {}: {description}{history} (You have this one yourself: {}.)",
                own.name,
                own.loading()
            ),
            _ => format!("\n- {}: {description}{history}", skill.id()),
        };
        let (delivery, reason) = if sent.holds(skill) {
            (Delivery::AlreadySent, Some("This conversation already has it"))
        } else if !sent.may_suggest(skill.id(), message, verdict) {
            (Delivery::AlreadySent, Some("It has been suggested in this conversation already"))
        } else if page.size(&block) + page.size(&line) > page.room() {
            (Delivery::NoRoom, Some("The budget has no room to suggest it"))
        } else {
            block.push_str(&line);
            sent.note_suggestion(skill.id(), message);
            (Delivery::Suggested, None)
        };
        let bytes = if reason.is_none() { page.size(&line) } else { 0 };
        outcomes.push(Delivered { delivery, reason: reason.map(str::to_owned), bytes });
    }
    let lines: usize = outcomes.iter().map(|outcome| outcome.bytes).sum();
    if let Some(first) = outcomes.iter_mut().find(|outcome| outcome.bytes > 0) {
        // The first pays for the heading.
        first.bytes += page.push(&block).map_or(0, |bytes| bytes - lines);
    }
    outcomes
}

//! A held outside change as an item of the queue.

use super::proposal::{self, ProposedAction, Request};
use super::queue::PendingItem;
use crate::base::error::Result;
use crate::catalog::live::Live;
use crate::catalog::scan::Card;
use crate::catalog::{hold, outside_flags, versions};
use crate::skill::bundle::Bundle;
use crate::skill::change::Bump;
use crate::skill::lifecycle::{Lifecycle, Source};
use crate::store::activity::Action;
use crate::store::history::holding::Held;
use crate::store::writer::Writer;

/// The author of what another program wrote. No agent can go by this name.
const AUTHOR: &str = "outside";

pub(crate) fn is_author_of(item: &PendingItem) -> bool {
    item.author.as_deref() == Some(AUTHOR)
}

/// The item, and the approved skill that it would replace.
pub(crate) fn item(live: &Live) -> Result<(PendingItem, Option<Bundle>)> {
    let mut before = hold::approved(&live.history, live.id())?.map(|(_, bundle)| bundle);
    if let Some(before) = &mut before {
        // Usage is noise in the diff, but a skill that was switched on is not.
        let Lifecycle { use_count, last_used, patch_count, .. } = *live.bundle.document.lifecycle();
        let own = before.document.lifecycle().clone();
        before.document.set_lifecycle(&Lifecycle { use_count, last_used, patch_count, ..own })?;
    }
    let card = Card::of(&live.bundle.document, Some(live.revision.clone()));
    let item = PendingItem {
        action: if before.is_some() { ProposedAction::Edit } else { ProposedAction::Create },
        author: Some(AUTHOR.to_owned()),
        // What the file says of its origin must not soften the review.
        source: Source::Agent,
        imported_from: None,
        at: live.history.head().map(|head| head.info.at),
        ..PendingItem::of_import(live.id().clone(), card)
    };
    Ok((item, before))
}

/// Brings the approved version back and commits the change as a proposal, to be rejected like any
/// other and so to be found again. It does nothing for a skill that has no approved version.
pub(crate) fn turn_into_proposal(writer: &mut Writer, live: &mut Live) -> Result<bool> {
    let Some((label, approved)) = hold::approved(&live.history, live.id())? else {
        return Ok(false);
    };
    let changed = live.past(&live.label())?;
    let Lifecycle { use_count, last_used, patch_count, .. } = *live.bundle.document.lifecycle();
    let lifecycle =
        Lifecycle { use_count, last_used, patch_count, ..approved.document.lifecycle().clone() };
    let event = writer.workspace.event(Action::RolledBack, live.id()).with_detail(label);
    outside_flags::clear_outside(writer, live.id())?;
    let base = versions::save_with(writer, live, approved, lifecycle, Bump::Patch, event)?.revision;
    let request = Request {
        base,
        author: AUTHOR.to_owned(),
        ..proposal::request(writer, ProposedAction::Edit, None)
    };
    proposal::store_proposal(writer, live.id(), &request, changed, AUTHOR)?;
    writer.commit().map(|()| true)
}

/// Stages the return of an approved outside change to the queue, if the skill's state is one.
pub(crate) fn hold_again(writer: &mut Writer, live: &mut Live) -> Result<bool> {
    let was_held = live.history.head().is_some_and(|head| head.held == Some(Held::Released));
    if was_held {
        live.history.set_held(&mut writer.transaction, Some(Held::Waiting))?;
        writer.outdated.push(live.id().clone());
    }
    Ok(was_held)
}

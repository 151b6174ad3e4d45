//! What two states of a skill say, and what becomes of a remote's proposal that no longer holds.

use crate::base::error::Result;
use crate::catalog::live::Live;
use crate::review::approval;
use crate::review::incoming::RemoteKind;
use crate::review::proposal::Proposal;
use crate::skill::bundle::Bundle;
use crate::skill::merge::public_fields;
use crate::store::activity::{Action, Event};
use crate::store::writer::Writer;

/// Whether they differ in nothing but their version and their private fields.
pub(super) fn say_the_same(one: &Bundle, other: &Bundle) -> bool {
    let files = |bundle: &Bundle| -> Vec<_> {
        bundle.files.iter().map(|(path, file)| (path.clone(), file.state.clone())).collect()
    };
    let (first, second) = (&one.document, &other.document);
    first.body() == second.body()
        && files(one) == files(other)
        && first.comments() == second.comments()
        && public_fields(first)
            .is_ok_and(|fields| public_fields(second).is_ok_and(|it| it == fields))
}

/// The states of a skill that can be read, newest first.
pub(super) fn states(live: &Live) -> impl Iterator<Item = Bundle> {
    let load = |state| live.history.load(state, live.id().as_str(), &live.bundle.files).ok();
    live.history.entries.iter().rev().filter_map(load)
}

pub(super) fn is_from(proposal: &Proposal, kind: RemoteKind) -> bool {
    proposal.request.incoming.as_ref().is_some_and(|incoming| incoming.kind == kind)
}

/// Stages its removal from the lane. One that somebody here has worked on goes to the rejected.
pub(super) fn withdraw(writer: &mut Writer, proposal: &Proposal, why: &str) -> Result<()> {
    let remote = proposal.request.incoming.as_ref().map(|it| format!(" ({})", it.remote));
    let is_theirs = |by: &str| by == "merge" || remote.as_ref().is_some_and(|it| by.ends_with(it));
    let id = proposal.state.id();
    if !proposal.state.history.entries.iter().all(|state| is_theirs(&state.info.by)) {
        return approval::reject(writer, id.as_str(), Some(why)).map(drop);
    }
    let by = proposal.request.author.clone();
    writer
        .transaction
        .log(Event { by, ..writer.workspace.event(Action::Rejected, id) }.with_detail(why));
    writer.transaction.remove(proposal.folder())
}

//! What rejecting an overlap with another of the person's machines leaves standing.

use super::incoming::Incoming;
use super::{assessment, proposal};
use crate::base::error::Result;
use crate::catalog::versions;
use crate::skill::change::Bump;
use crate::skill::id::Revision;
use crate::skill::lifecycle::Approval;
use crate::skill::merge::{Sides, merge_preferring_mine};
use crate::store::activity::{Action, Event};
use crate::store::writer::Writer;

/// Stages the other machine's edits to the lines that do not overlap, if `id` is such an overlap.
/// They are the person's own, and would have merged without a question.
pub(crate) fn keep_other_edits(writer: &mut Writer, id: &str) -> Result<()> {
    // A proposal that cannot be read must still be open to rejection.
    let open = proposal::proposal(writer.workspace, id).ok().flatten();
    let Some(incoming) = open.and_then(|open| open.request.incoming) else { return Ok(()) };
    let Incoming { ancestor: Some(ancestor), theirs: Some(theirs), .. } = &incoming else {
        return Ok(());
    };
    // A linked file belongs to some other folder, and all of the change was put to the person.
    let live = assessment::observe_if_present(writer, id)?;
    let Some(mut live) = live.filter(|live| !live.location.is_linked()) else { return Ok(()) };
    let state = |revision: &Revision| {
        let state = live.history.with_revision(revision)?;
        let bundle = live.history.load(state, live.id().as_str(), &live.bundle.files).ok()?;
        Some((bundle, state.approval))
    };
    let (Some((base, _)), Some((theirs, approval))) = (state(ancestor), state(theirs)) else {
        return Ok(());
    };
    let is_approved = live.bundle.document.lifecycle().approval == Approval::Approved;
    if is_approved && approval != Approval::Approved {
        return Ok(());
    }
    let merged =
        merge_preferring_mine(Sides { base: Some(&base), mine: &live.bundle, theirs: &theirs })?;
    let edited = writer.workspace.event(Action::Edited, live.id()).with_detail(incoming.by());
    let event = Event { by: "merge".into(), ..edited };
    versions::save(writer, &mut live, merged, Bump::Patch, event).map(drop)
}

//! Takes a pack's skills out of a workspace.

use super::update;
use crate::base::error::Result;
use crate::catalog::archive;
use crate::review::proposal::Proposal;
use crate::skill::change::Outcome;
use crate::skill::id::SkillId;
use crate::store::activity::Action;
use crate::store::writer::Writer;

/// Stages the archiving of one of them. An update that waits would have no skill, so it goes too.
pub(crate) fn remove_member(writer: &mut Writer, id: &SkillId) -> Result<Outcome> {
    let outcome = archive::archive(writer, id.as_str())?;
    let open = writer.find_proposal(id.as_str())?.map(Proposal::read).transpose()?;
    if let Some(open) = open.filter(|open| open.request.import_digest.is_some()) {
        let event =
            writer.workspace.event(Action::Rejected, id).with_detail("Its pack was removed");
        update::withdraw(writer, &open, event)?;
    }
    Ok(outcome)
}

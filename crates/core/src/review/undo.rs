//! Takes an action back, but only from a skill that is still as the action left it.

use serde::Deserialize;
use ts_rs::TS;

use super::approval::{self, Shown};
use super::{authoring, proposal};
use crate::base::error::{Error, Result};
use crate::catalog::{archive, editing, recording};
use crate::skill::id::SkillId;
use crate::store::writer::Writer;

/// The action to take back.
#[derive(Clone, Debug, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "lowercase")]
#[ts(export)]
#[non_exhaustive]
pub enum Reversal {
    /// A save, rollback or revert. The version before comes back as a new one.
    Version,
    /// Making or restoring a skill, which goes to the archive.
    Arrival,
    /// Putting an item in the queue. It is rejected.
    Proposal {
        /// The reason that it had been rejected for.
        reason: Option<String>,
    },
    /// Switching a skill on or off.
    Switch {
        /// Whether it was on before.
        enabled: bool,
    },
    /// A change of id.
    Rename {
        /// The id that it had.
        from: SkillId,
    },
}

pub(crate) fn undo(writer: &mut Writer, left: &Shown, reversal: &Reversal) -> Result<SkillId> {
    let id = left.id.as_str();
    let open = match reversal {
        Reversal::Proposal { .. } => proposal::proposal(writer.workspace, id)?,
        _ => None,
    };
    let (revision, state) = match open {
        Some(open) => (open.revision(), open.state),
        None => recording::observe(writer, id).map(|live| (live.revision.clone(), live))?,
    };
    if revision != left.revision {
        return Err(Error::Conflict(format!(
            "“{}” has changed since, so this was not undone",
            state.bundle.document.name()
        )));
    }
    Ok(match reversal {
        Reversal::Version => authoring::rollback(writer, id, None)?.skill,
        Reversal::Arrival => archive::archive(writer, id)?.skill,
        Reversal::Proposal { reason } => approval::reject(writer, id, reason.as_deref())?.skill,
        Reversal::Switch { enabled } => editing::set_enabled(writer, id, *enabled)?,
        Reversal::Rename { from } => editing::rename(writer, id, from)?.skill,
    })
}

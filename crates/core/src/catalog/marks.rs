//! A skill's tags and switches go wherever its history goes.
//!
//! They are kept under the path that the history has in `history/`: the id, or a shelf's slot.

use std::path::{Path, PathBuf};

use super::{switches, tags};
use crate::base::error::Result;
use crate::disk::files::is_taken;
use crate::store::workspace::WorkspaceDir;
use crate::store::writer::Writer;

/// Stages their move along with a history that moves from one folder to another.
pub(crate) fn follow(writer: &mut Writer, from: &Path, to: &Path) -> Result<()> {
    let workspace = writer.workspace;
    for (from, to) in paths(workspace, from)?.into_iter().zip(paths(workspace, to)?) {
        if is_taken(&from) {
            writer.transaction.rename(&from, &to);
        }
    }
    Ok(())
}

/// Stages their removal, so that the next skill with its history in that folder starts without.
pub(crate) fn forget(writer: &mut Writer, history: &Path) -> Result<()> {
    paths(writer.workspace, history)?.iter().try_for_each(|path| writer.transaction.remove(path))
}

fn paths(workspace: &WorkspaceDir, history: &Path) -> Result<Vec<PathBuf>> {
    let Ok(key) = history.strip_prefix(workspace.history_root()) else { return Ok(Vec::new()) };
    let tagged = tags::known(workspace)?.into_iter();
    let tagged = tagged.map(|tag| tags::folder(workspace, &tag).join(key));
    Ok(tagged.chain(switches::files::of_skill(workspace, key)).collect())
}

//! A copy that was edited in place comes back as a proposal.

use std::path::Path;

use super::copy::Marker;
use super::folder::Folder;
use crate::base::error::{Error, Result};
use crate::catalog::recording;
use crate::catalog::versions::is_unchanged;
use crate::review::proposal::{self, ProposedAction, Request};
use crate::skill::bundle::Bundle;
use crate::store::writer::Writer;

const COMMENTS: &str = "the comments in its frontmatter cannot be proposed";

#[derive(PartialEq, Eq)]
pub(super) enum Fate {
    /// The proposal awaits the person.
    Waiting,
    /// It was approved or rejected. Either way the library keeps it, so the copy may go.
    Decided,
}

impl Folder<'_> {
    pub fn take_back(&self, path: &Path, marker: &Marker, edited: &Bundle) -> Result<Fate> {
        let (workspace, proposed) = (self.workspace, Some(edited.revision()));
        if !workspace.root().is_dir() {
            return Err(left_alone("its workspace was removed"));
        }
        if marker.proposed == proposed {
            return match workspace.find_proposal(marker.skill.as_str())? {
                Some(_) => Ok(Fate::Waiting),
                None if edited.document.has_comments() => Err(left_alone(COMMENTS)),
                None => Ok(Fate::Decided),
            };
        }
        let author = format!("{}'s copy", self.target.agent_name());
        workspace.write(|writer| propose_edited_copy(self, writer, marker, edited, author))?;
        Marker { proposed, ..marker.clone() }.rewrite(path)?;
        Ok(Fate::Waiting)
    }
}

fn propose_edited_copy(
    folder: &Folder,
    writer: &mut Writer,
    marker: &Marker,
    edited: &Bundle,
    author: String,
) -> Result<()> {
    let id = marker.skill.as_str();
    if writer.listing()?.skill(id).is_none() {
        return Err(left_alone("its skill is no longer in the library"));
    }
    let live = recording::observe(writer, id)?;
    // Against the revision that was copied, so that later changes are merged and not undone.
    let (base, revision) = match live.history.with_revision(&marker.revision) {
        Some(entry) => (live.history.load(entry, id, &live.bundle.files)?, &marker.revision),
        None => (live.bundle.clone(), &live.revision),
    };
    let bundle = with_edits(&base, &folder.copy_of(&marker.form, &base, &marker.name)?, edited)?;
    match proposal::proposal(writer.workspace, id)? {
        Some(open) if is_unchanged(&open.state.bundle, &bundle)? => return Ok(()),
        Some(open) if open.request.author != author || marker.proposed.is_none() => {
            return Err(Error::Conflict(format!(
                "It was edited in place. The edit is offered for approval once you have approved or rejected the earlier change to '{id}'"
            )));
        }
        _ if is_unchanged(&base, &bundle)? => {
            return Err(left_alone(if edited.document.has_comments() {
                COMMENTS
            } else {
                "a version cannot be proposed"
            }));
        }
        _ => {}
    }
    let base = Some(revision.clone());
    let request = Request { author, base, ..proposal::request(writer, ProposedAction::Edit, None) };
    proposal::propose_against(writer, &live, request, bundle).map(drop)
}

/// `base` with the changes that turned its copy into `edited`.
fn with_edits(base: &Bundle, published: &Bundle, edited: &Bundle) -> Result<Bundle> {
    let mut bundle = base.clone();
    bundle.document.take_edits(&published.document, &edited.document)?;
    bundle.files.retain(|path, _| edited.files.contains_key(path));
    for (path, file) in &edited.files {
        if published.files.get(path).is_none_or(|before| before.state != file.state) {
            bundle.insert_file(path.clone(), file.clone())?;
        }
    }
    Ok(bundle)
}

fn left_alone(why: &str) -> Error {
    Error::Conflict(format!(
        "It was edited in place, but {why}. \
         It was left as it is: delete it when you no longer need the edit"
    ))
}

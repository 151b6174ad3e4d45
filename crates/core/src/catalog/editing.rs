//! Making and changing skills. When an agent asks, each of these files a proposal instead.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::live::Live;
use super::soundness;
use super::{hold, lookup, marks, outside_flags, recording, tags, versions};
use crate::base::error::{Error, Result};
use crate::base::problem::Batch;
use crate::disk::files::is_taken;
use crate::skill::bundle::Bundle;
use crate::skill::change::{Outcome, required};
use crate::skill::document::Document;
use crate::skill::id::SkillId;
use crate::skill::lifecycle::Lifecycle;
use crate::skill::location::Location;
use crate::store::activity::Action;
use crate::store::listing::Listing;
use crate::store::workspace::WorkspaceDir;
use crate::store::writer::Writer;

/// The three fields of a new skill.
#[derive(Clone, Debug, Default, Serialize, Deserialize, TS)]
#[ts(export)]
pub struct NewSkill {
    /// The display name, from which the id is made.
    pub name: String,
    /// The "Use when …" line.
    pub description: String,
    /// The procedure.
    pub body: String,
}

/// What is wrong with a new skill, field by field.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(export)]
pub struct NewSkillCheck {
    /// The id that it would get.
    pub id: Option<SkillId>,
    /// Why the name will not do.
    pub name: Option<String>,
    /// Why the description will not do.
    pub description: Option<String>,
    /// Why the procedure will not do.
    pub body: Option<String>,
    /// Advice that does not stop it from being saved.
    pub hints: Vec<String>,
}

pub(crate) fn check_new(workspace: &WorkspaceDir, new: &NewSkill) -> Result<NewSkillCheck> {
    let listing = Listing::read(&workspace.skills_dir())?;
    let id = required("name", &new.name)
        .and_then(SkillId::from_name)
        .and_then(|id| unclaimed(workspace, &listing, id));
    let described = required("description", &new.description)
        .and_then(|text| Ok(Document::new("name", text, "")?));
    let written =
        required("procedure", &new.body).and_then(|body| Ok(Document::new("name", "text", body)?));
    let mut hints = described.as_ref().map(Document::warnings).unwrap_or_default();
    if described.is_ok()
        && new.description.is_ascii()
        && new.description.split_whitespace().count() < 5
    {
        hints.push("Skills are matched on the \"Use when\" line: add the words that you would really ask with".into());
    }
    Ok(NewSkillCheck {
        name: id.as_ref().err().map(Error::to_string),
        description: described.err().map(|error| error.to_string()),
        body: written.err().map(|error| error.to_string()),
        id: id.ok(),
        hints,
    })
}

pub(crate) fn set_enabled(writer: &mut Writer, id: &str, enabled: bool) -> Result<SkillId> {
    let mut live = recording::observe(writer, id)?;
    if live.bundle.document.lifecycle().enabled != enabled {
        versions::restamp(writer, &mut live, |lifecycle| lifecycle.enabled = enabled)?;
        writer.log(if enabled { Action::Enabled } else { Action::Disabled }, live.id());
    }
    Ok(live.location.id)
}

pub(crate) fn rename(writer: &mut Writer, id: &str, new_id: &SkillId) -> Result<Outcome> {
    let workspace = writer.workspace;
    let Live { location, bundle, .. } = recording::observe(writer, id)?;
    let target = if location.id.folded() == new_id.folded() {
        Location::within(&workspace.skills_dir(), new_id.clone(), location.is_single_file)
    } else {
        unclaimed(workspace, writer.listing()?, new_id.clone())?;
        versions::claim(writer, new_id, location.is_single_file)?
    };
    let changed = location.id != *new_id;
    if changed {
        writer.transaction.rename(&location.root, &target.root);
        move_records(writer, &location.id, new_id)?;
        writer.transaction.log(workspace.event(Action::Renamed, new_id).with_detail(&location.id));
    }
    Ok(Outcome { changed, ..Outcome::new(new_id, Some(&bundle), target.document_path()) })
}

pub(crate) fn copy_to(
    workspace: &WorkspaceDir,
    ids: &[impl AsRef<str>],
    target: &WorkspaceDir,
) -> Result<Batch<Outcome>> {
    if target.place() == workspace.place() {
        return Err(Error::Invalid("Choose another workspace to copy to".into()));
    }
    let listing = Listing::read(&workspace.skills_dir())?;
    target.write_each(ids, |writer, id| {
        let location = lookup::locate_in(workspace, &listing, id.as_ref())?;
        let (mut bundle, _) = Bundle::read(&location)?;
        soundness::check(&workspace.history_root(), &location, &bundle.document)?;
        hold::require_settled(workspace, &location.id, &bundle)?;
        if let Some(there) = writer.listing()?.skill(location.id.as_str())
            && Bundle::read(there).is_ok_and(|(twin, _)| twin.revision() == bundle.revision())
        {
            return Ok(Outcome {
                changed: false,
                ..Outcome::new(&there.id, Some(&bundle), there.document_path())
            });
        }
        bundle.document.set_trailer(Vec::new());
        let unused = Lifecycle {
            created_at: Some(writer.now),
            use_count: 0,
            last_used: None,
            patch_count: 0,
            ..bundle.document.lifecycle().clone()
        };
        let id = versions::free_id(writer, &location.id)?;
        let event = target.event(Action::Created, &id).with_detail("copied from another workspace");
        let outcome = versions::add(writer, bundle, &unused, event)?;
        tags::give(writer, &id, &tags::of_skill(workspace, &location.id)?).map(|()| outcome)
    })
}

/// `id`, unless a skill or a proposal has it.
pub(crate) fn unclaimed(
    workspace: &WorkspaceDir,
    listing: &Listing,
    id: SkillId,
) -> Result<SkillId> {
    if let Some(location) = listing.skill(id.as_str()) {
        Err(Error::Conflict(format!(
            "A skill '{}' already exists: edit or patch it, or choose another name",
            location.id
        )))
    } else if is_taken(&workspace.proposal_dir(&id)) {
        Err(Error::Conflict(format!(
            "A proposal '{id}' already awaits approval: edit or patch it, or choose another name"
        )))
    } else {
        Ok(id)
    }
}

/// Stages the move of all that is kept under a skill's id outside `skills/`.
pub(crate) fn move_records(writer: &mut Writer, from: &SkillId, to: &SkillId) -> Result<()> {
    let workspace = writer.workspace;
    // A history folder that an undone change left empty gives way.
    let _ = std::fs::remove_dir(workspace.history_dir(to));
    writer.transaction.rename(&workspace.history_dir(from), &workspace.history_dir(to));
    if workspace.proposal_dir(from).exists() && !workspace.proposal_dir(to).exists() {
        writer.transaction.rename(&workspace.proposal_dir(from), &workspace.proposal_dir(to));
    }
    outside_flags::move_outside_flag(writer, from, to);
    marks::follow(writer, &workspace.history_dir(from), &workspace.history_dir(to))
}

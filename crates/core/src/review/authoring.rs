//! Where the gate divides: the person's change is made, and an agent's is proposed.

use super::proposal::{self, ProposedAction, Request};
use crate::base::actor::Actor;
use crate::base::error::{Error, Result};
use crate::catalog::editing::{self, NewSkill};
use crate::catalog::lookup;
use crate::catalog::{outside_flags, recording, unreadable, versions};
use crate::skill::bundle::{Bundle, Files};
use crate::skill::change::{Bump, Change, Outcome, required};
use crate::skill::document::Document;
use crate::skill::id::SkillId;
use crate::skill::lifecycle::{Approval, Lifecycle, Source};
use crate::store::activity::Action;
use crate::store::writer::Writer;

use crate::catalog::live::Live;

pub(crate) fn create_or_edit(writer: &mut Writer, name: &str, change: &Change) -> Result<Outcome> {
    let workspace = writer.workspace;
    let slug = SkillId::from_name(name)?;
    for known in [name, slug.as_str()] {
        if workspace.find_proposal(known)?.is_some()
            || !matches!(lookup::locate_locked(writer, known), Err(Error::NotFound(_)))
        {
            return edit(writer, known, change);
        }
    }
    let (description, body) =
        (change.description.clone().unwrap_or_default(), change.body.clone().unwrap_or_default());
    create(writer, &NewSkill { name: name.to_owned(), description, body })
}

pub(crate) fn rollback(writer: &mut Writer, id: &str, version: Option<&str>) -> Result<Outcome> {
    let workspace = writer.workspace;
    let mut live = match recording::observe(writer, id) {
        Err(fault @ Error::Unreadable { .. }) if *workspace.actor() == Actor::Person => {
            return unreadable::roll_back_faulty(writer, id, version, fault);
        }
        other => other?,
    };
    let entries = &live.history.entries;
    let target = match version {
        Some(label) => live.history.find(label)?,
        None => entries.iter().nth_back(1).ok_or_else(|| {
            Error::NotFound(format!("No rollback snapshot for skill '{}'", live.id()))
        })?,
    };
    let (label, reviewed) = (target.info.version.clone(), target.info.reviewed);
    if label == live.label() {
        return Err(Error::Invalid(format!("{label} is the current version of '{}'", live.id())));
    }
    let mut past = live.past(&label)?;
    if matches!(workspace.actor(), Actor::Agent(_)) {
        past.document.set_lifecycle(live.bundle.document.lifecycle())?;
        return proposal::propose_whole(writer, &live, ProposedAction::Rollback, past, Some(label));
    }
    if !reviewed && live.bundle.document.lifecycle().approval == Approval::Approved {
        return propose_unreviewed(writer, &live, past, label);
    }
    let event = workspace.event(Action::RolledBack, live.id()).with_detail(label);
    outside_flags::clear_outside(writer, live.id())?;
    versions::save(writer, &mut live, past, Bump::Patch, event)
}

/// A version that nobody has approved goes through review, even when the person asks for it.
fn propose_unreviewed(
    writer: &mut Writer,
    live: &Live,
    mut past: Bundle,
    label: String,
) -> Result<Outcome> {
    let why = format!("Version {label} was never approved, so it must be reviewed first");
    if writer.find_proposal(live.id().as_str())?.is_some() {
        return Err(Error::Conflict(format!(
            "{why}. Decide on the open proposal for '{}', then roll back",
            live.id()
        )));
    }
    past.document.set_lifecycle(live.bundle.document.lifecycle())?;
    let request = proposal::request(writer, ProposedAction::Rollback, Some(live));
    let request = Request { source: Source::User, target: Some(label), ..request };
    Ok(Outcome { note: Some(why), ..proposal::propose_against(writer, live, request, past)? })
}

pub(crate) fn create(writer: &mut Writer, new: &NewSkill) -> Result<Outcome> {
    let workspace = writer.workspace;
    let name = required("name", &new.name)?.trim();
    let id = editing::unclaimed(workspace, writer.listing()?, SkillId::from_name(name)?)?;
    // An agent may send a whole SKILL.md as the body, with the description in it.
    let blank = Bundle::new(Document::parse(b"---\nversion: 1.0.0\n---\n", name)?, Files::new());
    let start = if new.description.trim().is_empty() {
        blank
    } else {
        Bundle::new(Document::new(name, &new.description, "")?, Files::new())
    };
    let description = Some(new.description.clone()).filter(|text| !text.trim().is_empty());
    let change = Change { description, body: Some(new.body.clone()), ..Change::default() };
    let bundle = change.applied_to(&start, workspace.actor())?;
    if bundle.document.value("description").is_none() {
        return Err(Error::Invalid(
            "A new skill needs a description: one line that starts \"Use when …\"".into(),
        ));
    }
    required("procedure", bundle.document.body())?;
    match workspace.actor() {
        Actor::Agent(_) => proposal::propose_new(writer, &id, bundle),
        Actor::Person => {
            let lifecycle = Lifecycle { created_at: Some(writer.now), ..Lifecycle::default() };
            versions::add(writer, bundle, &lifecycle, workspace.event(Action::Created, &id))
        }
    }
}

pub(crate) fn edit(writer: &mut Writer, id: &str, change: &Change) -> Result<Outcome> {
    let workspace = writer.workspace;
    if matches!(workspace.actor(), Actor::Agent(_)) {
        return proposal::propose_change(writer, id, change);
    }
    let mut live = recording::observe(writer, id)?;
    change.check_expected(live.id(), &live.revision)?;
    let bundle = change.applied_to(&live.bundle, &Actor::Person)?;
    let event = workspace.event(Action::Edited, live.id());
    let is_seen = outside_flags::is_covered_by(workspace, &live, change)?;
    let outcome = versions::save(writer, &mut live, bundle, change.bump, event)?;
    if outcome.changed && is_seen {
        outside_flags::clear_outside(writer, live.id())?;
    }
    Ok(outcome)
}

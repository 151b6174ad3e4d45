//! Brings skills in from a folder, a zip, a git repository or another agent.
//!
//! Each source becomes [`Finds`], skills that lie on disk, and the rest is the same for all of
//! them. Everything lands pending, and nothing that is imported is run.

pub(crate) mod address;
pub(crate) mod agents;
pub(crate) mod belongings;
pub(crate) mod check;
pub(crate) mod discover;
pub(crate) mod followers;
pub(crate) mod found;
pub(crate) mod git;
pub(crate) mod grouping;
pub(crate) mod kin;
pub(crate) mod known;
pub(crate) mod obstacles;
pub(crate) mod plugged;
pub(crate) mod preview;
pub(crate) mod removal;
pub(crate) mod source;
pub(crate) mod takeover;
pub(crate) mod tree;
pub(crate) mod unpack;
pub(crate) mod update;
pub(crate) mod zipped;

use std::ops::ControlFlow;
use std::path::Path;

use serde::Serialize;
use ts_rs::TS;

use self::found::{Found, Incoming};
use self::known::{Familiarity, Known};
use self::source::Finds;
use crate::base::error::{Error, Result};
use crate::base::problem::Problem;
use crate::catalog::{recording, versions};
use crate::skill::id::SkillId;
use crate::skill::lifecycle::{Approval, Lifecycle, Source};
use crate::store::activity::Action;
use crate::store::workspace::WorkspaceDir;
use crate::store::writer::Writer;

/// How far an import has come.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(export)]
pub struct Progress {
    /// Skills handled so far.
    pub done: usize,
    /// Skills found.
    pub total: usize,
}

/// Hears of progress, and breaks to cancel.
pub(crate) type Watch<'w> = &'w mut dyn FnMut(Progress) -> ControlFlow<()>;

/// A skill that was brought in, or whose update was.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(export)]
pub struct Imported {
    /// Its id here.
    pub id: SkillId,
    /// The file that it was read from.
    pub from: String,
    /// What was left out of it, came from behind a link, or may not work elsewhere.
    pub warnings: Vec<String>,
}

/// What came of an import, or of a check for updates.
#[derive(Clone, Debug, Default, Serialize, TS)]
#[ts(export)]
pub struct ImportReport {
    /// The new skills, which await approval.
    pub imported: Vec<Imported>,
    /// Skills that had changed at their source. Their updates await approval.
    pub updated: Vec<Imported>,
    /// Those that are here already, or were rejected or archived.
    pub skipped: Vec<Problem>,
    /// Those that could not be read.
    pub problems: Vec<Problem>,
}

enum Arrival {
    New(Imported),
    Update(Imported),
    Skipped(String),
    /// The source took back an update that was waiting.
    Retracted(Problem),
}

pub(crate) fn import(
    workspace: &WorkspaceDir,
    path: &Path,
    progress: Watch,
) -> Result<ImportReport> {
    import_finds(workspace, &source::find_at(workspace, path, progress)?, None, progress)
}

pub(crate) fn import_finds(
    workspace: &WorkspaceDir,
    finds: &Finds,
    only: Option<&[String]>,
    progress: Watch,
) -> Result<ImportReport> {
    let mut report = ImportReport::default();
    if only.is_none() {
        (report.skipped, report.problems) = (finds.skipped.clone(), finds.problems.clone());
    }
    let mut chosen = finds.chosen(only)?;
    // Recording an outside edit commits, which must not happen half way through the import.
    let before = Known::read(workspace, finds)?;
    let followed = chosen.iter().filter_map(|found| before.follower(found));
    recording::notice(workspace, &followed.map(|it| it.id.clone()).collect::<Vec<_>>())?;
    before.put_followed_first(&mut chosen);
    workspace.write(|writer| {
        let mut known = Known::read(workspace, finds)?;
        for (done, found) in chosen.iter().enumerate() {
            step(progress, done, chosen.len())?;
            match writer.attempt(|writer| bring_in(writer, found, found.read()?, &mut known)) {
                Ok(Arrival::New(skill)) => report.imported.push(skill),
                Ok(Arrival::Update(skill)) => report.updated.push(skill),
                Ok(Arrival::Skipped(why)) => {
                    report.skipped.push(Problem::at(found.from.as_ref(), why));
                }
                Ok(Arrival::Retracted(problem)) => report.problems.push(problem),
                Err(error) => report.problems.push(found.problem(&error)),
            }
        }
        Ok(report)
    })
}

fn bring_in(
    writer: &mut Writer,
    found: &Found,
    incoming: Incoming,
    known: &mut Known,
) -> Result<Arrival> {
    let (digest, description) =
        (incoming.digest.clone(), incoming.bundle.document.description().to_owned());
    let familiarity = known.familiarity(found, &incoming);
    let arrival = match (familiarity, known.follower(found)) {
        (Familiarity::Ours, _) => Arrival::Skipped(known::OURS.to_owned()),
        (Familiarity::Build(id), _) => Arrival::Skipped(known::another_build(&id)),
        (Familiarity::Changed(_), Some(follower)) => {
            update::update(writer, follower, found, incoming)?
        }
        (Familiarity::Here { skill, why }, Some(follower)) if follower.id == skill => {
            if follower.digest.as_ref() == Some(&digest) {
                update::keep_up(writer, follower, found)?;
            }
            update::withdraw_retracted(writer, &skill, found, &digest)?
                .map_or(Arrival::Skipped(why), Arrival::Retracted)
        }
        (Familiarity::Here { skill, why }, _) => {
            known.meet(found, &description, &skill);
            Arrival::Skipped(why)
        }
        _ => Arrival::New(add_import(writer, found, incoming, known.comes_switched_on(found))?),
    };
    if let Arrival::New(skill) | Arrival::Update(skill) = &arrival {
        known.note(digest, &skill.id);
        known.meet(found, &description, &skill.id);
    }
    Ok(arrival)
}

fn add_import(
    writer: &mut Writer,
    found: &Found,
    incoming: Incoming,
    is_on: bool,
) -> Result<Imported> {
    let Incoming { id, bundle, digest, warnings } = incoming;
    let claimed = bundle.document.lifecycle().clone();
    let lifecycle = Lifecycle {
        source: Source::Import(found.origin.clone()),
        approval: Approval::Pending,
        created_at: claimed.created_at.or(Some(writer.now)),
        enabled: claimed.enabled && is_on,
        proposed_by: None,
        imported_from: Some(found.from.clone()),
        import_digest: Some(digest),
        pack: found.pack.clone(),
        ..claimed
    };
    let id = versions::free_id(writer, &id)?;
    let event = writer.workspace.event(Action::Imported, &id).with_detail(&found.origin);
    versions::add(writer, bundle, &lifecycle, event)?;
    Ok(Imported { id, from: found.from.clone(), warnings })
}

fn step(progress: Watch, done: usize, total: usize) -> Result<()> {
    match progress(Progress { done, total }) {
        ControlFlow::Break(()) => Err(Error::Cancelled),
        ControlFlow::Continue(()) => Ok(()),
    }
}

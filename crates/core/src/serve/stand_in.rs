//! While outside changes are held, the approved version stands in for whatever differs from it.
//!
//! Nothing here takes the lock or needs a change to have been recorded, since a hook may be the
//! first to meet it.

use std::fs;
use std::path::PathBuf;
use std::sync::OnceLock;

use crate::base::error::{At, Error, OrLog, Result};
use crate::catalog::scan::{self, Card, Scan};
use crate::catalog::{hold, soundness};
use crate::disk::files::{create_parent, visible_names};
use crate::skill::bundle::Bundle;
use crate::skill::document::Document;
use crate::skill::id::SkillId;
use crate::skill::lifecycle::Approval;
use crate::skill::location::Location;
use crate::store::history::History;
use crate::store::listing::Listing;
use crate::store::workspace::WorkspaceDir;

/// The way to one skill's approved version.
#[derive(Clone, Debug)]
pub(super) struct StandIn {
    history: PathBuf,
    /// Where that version is written out, for an agent that reads or runs the skill's files.
    copies: PathBuf,
    served: OnceLock<Location>,
}

impl StandIn {
    pub fn of(workspace: &WorkspaceDir, id: &SkillId) -> Self {
        let copies = workspace.cache_dir().join("approved").join(id.as_str());
        Self { history: workspace.history_dir(id), copies, served: OnceLock::new() }
    }

    /// For a skill that may differ from its approved version: what may be served of it, if anything.
    /// `found` is its SKILL.md, where that can be read.
    pub fn vet(
        workspace: &WorkspaceDir,
        id: &SkillId,
        found: Option<&Document>,
    ) -> Result<(Self, Card)> {
        let mut stand_in = Self::of(workspace, id);
        if let Some(found) = found.filter(|_| !stand_in.history.exists()) {
            let listing = Listing::read(&workspace.skills_dir())?;
            if let Some(former) = hold::former_id(workspace, &listing, found)? {
                stand_in.history = workspace.history_dir(&former);
            }
        }
        let approved = stand_in.approved(id)?.document;
        let same = found.filter(|found| found.digest() == approved.digest());
        let mut card = Card::of(same.unwrap_or(&approved), None);
        // Another program may switch a skill off, but not on.
        card.enabled =
            approved.lifecycle().enabled && found.is_none_or(|it| it.lifecycle().enabled);
        Ok((stand_in, card))
    }

    pub fn approved(&self, id: &SkillId) -> Result<Bundle> {
        let approved = hold::approved(&History::read(self.history.clone())?, id)?;
        approved.map(|(_, bundle)| bundle).ok_or_else(|| {
            Error::Refused(format!(
                "The skill '{id}' cannot be used: it is pending the person's approval"
            ))
        })
    }

    /// The skill's own place while every file there is as approved, and else that of a copy.
    /// A copy that cannot be written leaves a path with nothing at it.
    pub fn served(&self, own: &Location) -> &Location {
        self.served.get_or_init(|| {
            let settled = History::read(self.history.clone()).ok();
            let settled = settled.and_then(|history| history.settled()?.revision.clone());
            if Bundle::read(own).is_ok_and(|(bundle, _)| Some(bundle.revision()) == settled) {
                return own.clone();
            }
            let name = settled.as_ref().map_or("none", |revision| revision.as_str());
            let copy = Location::folder(own.id.clone(), self.copies.join(name));
            self.write_out(&copy).or_log("writing out an approved version");
            copy
        })
    }

    fn write_out(&self, copy: &Location) -> Result<()> {
        let approved = self.approved(&copy.id)?;
        let is_whole =
            || Bundle::read(copy).is_ok_and(|(bundle, _)| bundle.revision() == approved.revision());
        if is_whole() {
            return Ok(());
        }
        for earlier in visible_names(&self.copies)? {
            fs::remove_dir_all(self.copies.join(earlier)).or_log("removing an earlier copy");
        }
        let staging = tempfile::tempdir_in(create_parent(&copy.root)?).at(&self.copies)?;
        let staged = staging.path().join("skill");
        approved.write_to(&staged)?;
        // Another hook may have been quicker.
        fs::rename(staged, &copy.root).at(&copy.root).or_else(|e| is_whole().then_some(()).ok_or(e))
    }
}

/// A scan whose cards are those of the approved versions, for deciding what agents are to have.
pub(crate) fn scan_approved(workspace: &WorkspaceDir) -> Result<Scan> {
    let mut scan = scan::scan(workspace)?;
    if !hold::is_on(workspace) {
        return Ok(scan);
    }
    let all = scan.skills.iter_mut().zip(&scan.roots);
    for (skill, root) in all.filter(|(it, _)| it.is_waiting || it.card.revision.is_none()) {
        let found = soundness::read_document(&workspace.history_root(), &skill.location(root));
        match StandIn::vet(workspace, &skill.id, found.ok().as_ref()) {
            Ok((_, card)) => skill.card = card,
            Err(_) => skill.card.approval = Approval::Pending,
        }
    }
    Ok(scan)
}

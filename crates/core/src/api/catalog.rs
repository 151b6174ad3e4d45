//! Listing and reading skills, and changes made by other programs.

use super::workspace::Workspace;
use crate::agents::connect::has_hooks;
use crate::base::error::Result;
use crate::base::problem::{Batch, Problem};
use crate::catalog::rows::{self, Catalog, Row, Rows, SkillDetail};
use crate::catalog::{hold, outside_flags, recording, scan};
use crate::exchange::routes::standing;
use crate::review::approval::Shown;
use crate::review::queue::{self, Queue};
use crate::serve::disclosure;
use crate::skill::change::Outcome;
use crate::skill::diff::Diff;
use crate::skill::id::SkillId;
use crate::store::history::VersionInfo;

impl Workspace {
    /// Records what other programs did to these skills, their bundled files included.
    pub fn notice(&self, ids: &[SkillId]) -> Result<()> {
        self.intent(|workspace| recording::notice(workspace, ids))
    }

    /// As [`Self::notice`], for every skill.
    pub fn notice_all(&self) -> Result<()> {
        self.intent(recording::notice_all)
    }

    /// Whether what other programs write waits for approval, while the approved version serves on.
    pub fn holds_outside_changes(&self) -> bool {
        self.intent(hold::is_on)
    }

    /// Switching that on trusts the skills as they are now. Switching it off lets through what waits.
    pub fn hold_outside_changes(&self, on: bool) -> Result<()> {
        self.require_person("change whether outside changes are held")?;
        self.change(|writer| hold::switch(writer, on))?;
        self.refresh_all_copies();
        Ok(())
    }

    /// All that other programs changed since the person last kept or saved the skill.
    pub fn outside_diff(&self, id: &str) -> Result<Diff> {
        self.intent(|workspace| {
            disclosure::check_skill(workspace, id, &[])?;
            outside_flags::outside_diff(workspace, id)
        })
    }

    /// Accepts what other programs did to these skills.
    pub fn keep_each(&self, ids: &[impl AsRef<str>]) -> Result<Batch<SkillId>> {
        self.require_person("keep a change")?;
        self.change_each(ids, |writer, id| outside_flags::keep_outside(writer, id.as_ref(), None))
    }

    /// As [`Self::keep_each`], for those skills that are still at the revision that was shown.
    pub fn keep_shown(&self, skills: &[Shown]) -> Result<Batch<SkillId>> {
        self.require_person("keep a change")?;
        self.change_each(skills, |writer, shown| {
            outside_flags::keep_outside(writer, &shown.id, Some(&shown.revision))
        })
    }

    /// Undoes what other programs did: an edit by a new version, a new skill by archiving it.
    pub fn revert_outside(&self, id: &str) -> Result<Outcome> {
        self.require_person("revert a change")?;
        self.change(|writer| outside_flags::revert_outside(writer, id))
    }

    /// Lists the skills, and records outside edits to their SKILL.md files.
    pub fn catalog(&self) -> Result<Catalog> {
        self.intent(rows::catalog)
    }

    /// As [`Self::catalog`], with all that a listing says of each skill.
    pub fn rows(&self) -> Result<Rows> {
        self.intent(|workspace| {
            Ok(standing::rows_of(workspace, scan::scan_and_record(workspace)?, has_hooks))
        })
    }

    /// One of [`Self::rows`], read afresh.
    pub fn row(&self, id: &str) -> Result<Row> {
        self.intent(|workspace| {
            disclosure::check_skill(workspace, id, &[])?;
            Ok(standing::row(workspace, &recording::live(workspace, id)?, has_hooks))
        })
    }

    /// The problems of [`Self::catalog`] and those in bundled files, which takes longer. Records nothing.
    pub fn problems(&self) -> Result<Vec<Problem>> {
        self.intent(rows::problems)
    }

    /// [`Self::catalog`] and [`Self::pending`] from one look at the disk.
    pub fn catalog_and_queue(&self) -> Result<(Catalog, Queue)> {
        self.rows_and_queue().map(|(rows, queue)| (rows.into(), queue))
    }

    /// [`Self::rows`] and [`Self::pending`] from one look at the disk.
    pub fn rows_and_queue(&self) -> Result<(Rows, Queue)> {
        self.intent(|workspace| {
            let scan = scan::scan_and_record(workspace)?;
            let queue = queue::queue_of(workspace, &scan)?;
            Ok((standing::rows_of(workspace, scan, has_hooks), queue))
        })
    }

    /// One skill as it is, or with the text and files of an earlier version. Looking is no use.
    /// An agent is shown only what is usable, and the new skills that it has proposed itself.
    pub fn show(&self, id: &str, version: Option<&str>) -> Result<SkillDetail> {
        self.intent(|workspace| match disclosure::own_new_skill(workspace, id)? {
            Some(own) => rows::detail(workspace, &own.state, version),
            None => {
                disclosure::check_skill(workspace, id, &[version])?;
                rows::show(workspace, id, version)
            }
        })
    }

    /// The text of a bundled file, or `None` when it is binary or over 2 MiB.
    pub fn file_text(&self, id: &str, path: &str) -> Result<Option<String>> {
        self.intent(|workspace| {
            disclosure::check_skill(workspace, id, &[])?;
            rows::file_text(workspace, id, path)
        })
    }

    /// Every version of a skill, newest first. They are listed even while its file cannot be read.
    pub fn history(&self, id: &str) -> Result<Vec<VersionInfo>> {
        self.intent(|workspace| rows::history(workspace, id))
    }

    /// What changed from version `from` to version `to`, by default the current one.
    pub fn diff(&self, id: &str, from: &str, to: Option<&str>) -> Result<Diff> {
        self.intent(|workspace| {
            disclosure::check_skill(workspace, id, &[Some(from), to])?;
            let live = recording::live(workspace, id)?;
            let later = to.map(|label| live.past(label)).transpose()?;
            Diff::between(Some(&live.past(from)?), Some(later.as_ref().unwrap_or(&live.bundle)))
        })
    }
}

//! What awaits approval, and the verdicts on it.

use super::workspace::Workspace;
use crate::base::error::{OrLog, Result};
use crate::base::problem::{Batch, Bulk};
use crate::catalog::archive::slots::{self, Shelf, Shelved, not_shelved};
use crate::catalog::{builtins, live};
use crate::review::approval::{self, Shown};
use crate::review::assessment::{self, Review};
use crate::review::queue::{self, Queue};
use crate::review::similarity::{self, DuplicatePair, NearDuplicate};
use crate::review::{other_machine, overlaps, proposal};
use crate::serve::disclosure;
use crate::skill::bundle::Bundle;
use crate::skill::change::{Change, Outcome};
use crate::skill::contents::Contents;
use crate::skill::diff::Diff;
use crate::skill::id::{Revision, SkillId};
use crate::skill::merge::{Choices, Overlap};
use crate::store::activity::Action;
use crate::store::listing::Listing;

impl Workspace {
    /// Approves drafts, proposed changes and imports.
    pub fn approve_each(&self, items: &[Shown]) -> Result<Batch<Outcome>> {
        self.require_person("approve")?;
        self.intent(|workspace| {
            let bulk = workspace.write(|writer| {
                let listing = Listing::read_some(&workspace.skills_dir(), items)?;
                Ok(writer.each(items, |writer, shown| {
                    let location = listing.skill(&shown.id).cloned();
                    approval::approve(
                        writer,
                        shown,
                        location.and_then(|at| live::recorded(workspace, at)),
                    )
                }))
            })?;
            builtins::top_up_builtins(workspace).or_log("restoring the built-ins");
            Ok(self.with_names(bulk))
        })
    }

    /// Takes back approvals, given what [`Self::approve`] returned. A skill changed since is left alone.
    pub fn undo_approval(&self, approved: &[Outcome]) -> Result<Bulk<SkillId>> {
        self.require_person("undo an approval")?;
        self.change_each(approved, |writer, outcome| {
            approval::undo_approval(writer, outcome)?;
            writer.log(Action::Reopened, &outcome.skill);
            Ok(outcome.skill.clone())
        })
        .map(Bulk::from)
    }

    /// Moves pending items to `rejected/`. Each outcome's `archived_as` is its name there.
    pub fn reject_each(
        &self,
        ids: &[impl AsRef<str>],
        reason: Option<&str>,
    ) -> Result<Batch<Outcome>> {
        self.require_person("reject")?;
        self.change_each(ids, |writer, id| {
            other_machine::keep_other_edits(writer, id.as_ref())?;
            approval::reject(writer, id.as_ref(), reason)
        })
    }

    /// What was rejected, newest first.
    pub fn rejected(&self) -> Result<Vec<Shelved>> {
        self.intent(|workspace| slots::shelved(workspace, Shelf::Rejected))
    }

    /// The text and files of an entry of [`Self::rejected`].
    pub fn rejected_contents(&self, name: &str) -> Result<Contents> {
        self.require_person("read what was rejected")?;
        self.intent(|workspace| {
            let slot = slots::find_slot(workspace, Shelf::Rejected, name)?
                .ok_or_else(|| not_shelved(name, "among the rejected"))?;
            Ok(Contents::of(&Bundle::read(&slot.location()?)?.0))
        })
    }

    /// Puts rejected items back in the queue.
    pub fn reopen_each(&self, names: &[impl AsRef<str>]) -> Result<Batch<SkillId>> {
        self.require_person("bring back what was rejected")?;
        let mut reopened = std::collections::HashSet::new();
        self.change_each(names, |writer, name| {
            approval::reopen(writer, name.as_ref(), &mut reopened)
        })
    }

    /// Lists what awaits approval.
    pub fn pending(&self) -> Result<Queue> {
        self.intent(queue::pending)
    }

    /// Everything that awaits approval as it stands now, without the cost of looking for flags.
    pub fn all_pending(&self) -> Result<Vec<Shown>> {
        self.intent(queue::all_pending)
    }

    /// Opens a pending item. A stale proposal is first merged with the live skill, where it can be.
    pub fn review(&self, id: &str) -> Result<Review> {
        self.intent(|workspace| {
            disclosure::check_pending(workspace, id)?;
            assessment::review(workspace, id)
        })
    }

    /// The text of a pending item's bundled file, or `None` when it is binary or over 16 MiB.
    pub fn pending_file_text(&self, id: &str, path: &str) -> Result<Option<String>> {
        self.intent(|workspace| {
            disclosure::check_pending(workspace, id)?;
            overlaps::pending_file_text(workspace, id, path)
        })
    }

    /// Where a proposal ("theirs") and the live skill ("mine") changed the same thing.
    pub fn overlaps(&self, id: &str) -> Result<Vec<Overlap>> {
        self.intent(|workspace| {
            disclosure::check_pending(workspace, id)?;
            overlaps::overlaps(workspace, id)
        })
    }

    /// Settles a proposal with a choice for each of its overlaps. It still awaits approval.
    pub fn resolve_overlaps(&self, id: &str, choices: &Choices) -> Result<Outcome> {
        self.require_person("resolve a proposal")?;
        self.change(|writer| overlaps::choose(writer, id, choices))
    }

    /// Edits a pending item before approving it. `change.expect` is the item's revision.
    pub fn revise(&self, id: &str, change: &Change) -> Result<Outcome> {
        self.require_person("edit on the reviewer's behalf")?;
        self.change(|writer| assessment::revise(writer, id, change))
    }

    /// Settles a proposal that overlaps or has lost its skill: `change` is made to the contents
    /// that its review showed beside `live_revision`. It still awaits approval.
    pub fn resolve(
        &self,
        id: &str,
        change: &Change,
        live_revision: Option<&Revision>,
    ) -> Result<Outcome> {
        self.require_person("resolve a proposal")?;
        self.change(|writer| overlaps::resolve(writer, id, change, live_revision))
    }

    /// The skills that a pending item would nearly duplicate, closest first. A change to a skill has none.
    pub fn near_duplicates(&self, id: &str) -> Result<Vec<NearDuplicate>> {
        self.intent(|workspace| similarity::near_duplicates(workspace, id))
    }

    /// The near-duplicates among the approved skills, closest first. Each skill is paired with the
    /// closest few before it, so that a thousand copies do not make half a million pairs.
    pub fn duplicate_pairs(&self) -> Result<Vec<DuplicatePair>> {
        self.intent(similarity::duplicate_pairs)
    }

    /// Two skills side by side, `first` on the left.
    pub fn compare(&self, first: &str, second: &str) -> Result<Diff> {
        self.intent(|workspace| {
            disclosure::check_skill(workspace, first, &[])?;
            disclosure::check_skill(workspace, second, &[])?;
            similarity::compare(workspace, first, second)
        })
    }

    /// A skill on the left, and a pending item on the right.
    pub fn compare_pending(&self, skill: &str, item: &str) -> Result<Diff> {
        self.intent(|workspace| {
            disclosure::check_skill(workspace, skill, &[])?;
            disclosure::check_pending(workspace, item)?;
            match proposal::proposal(workspace, item)? {
                Some(proposal) => similarity::beside(workspace, skill, &proposal.state.bundle),
                None => similarity::compare(workspace, skill, item),
            }
        })
    }
}

//! Everything that awaits the person, as rows.

use std::collections::HashMap;

use chrono::{DateTime, Utc};
use serde::Serialize;
use ts_rs::TS;

use super::approval::Shown;
use super::proposal::{self, Proposal, ProposedAction, Request};
use super::{held, notes};
use crate::base::error::{OrLog, Result};
use crate::base::problem::Problem;
use crate::catalog::live::Live;
use crate::catalog::scan::{self, Card, Scan};
use crate::catalog::{hold, recording};
use crate::disk::cache;
use crate::disk::files::visible_names;
use crate::skill::bundle::Bundle;
use crate::skill::id::{Revision, SkillId, fold};
use crate::skill::lifecycle::{Approval, Source};
use crate::store::workspace::WorkspaceDir;

/// A draft, proposed change or import that awaits the person.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(export)]
pub struct PendingItem {
    /// What to name when approving or rejecting it.
    pub id: SkillId,
    /// The skill that it is, or changes.
    pub skill: SkillId,
    /// What approving would do.
    pub action: ProposedAction,
    /// `agent`, or the import's origin.
    pub source: Source,
    /// The state that an approval must name.
    pub revision: Revision,
    /// The display name.
    pub name: String,
    /// When to use it.
    pub description: String,
    /// The version that it would have.
    pub version: String,
    /// Who proposed it; none for an import.
    pub author: Option<String>,
    /// The path or address that it was imported from.
    pub imported_from: Option<String>,
    /// When it was proposed or imported.
    pub at: Option<DateTime<Utc>>,
    /// Whether the live skill has changed or gone since, so that it must be opened before approval.
    pub stale: bool,
    /// Whether a review note warns of something that it adds.
    pub flagged: bool,
}

/// Everything that awaits the person.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(export)]
pub struct Queue {
    /// Proposals, newest first, and then imports.
    pub pending: Vec<PendingItem>,
    /// Proposals that cannot be read. They can still be rejected.
    pub problems: Vec<Problem>,
}

impl PendingItem {
    /// Whether it applies to the live skill as that is now. A review merges one that can be merged.
    pub fn is_approvable(&self) -> bool {
        !self.stale
    }

    /// Whether it has a text of its own, which the person may change before approving.
    pub fn is_editable(&self) -> bool {
        !matches!(self.action, ProposedAction::Archive | ProposedAction::Restore)
    }

    /// Whether it deserves a look of its own, and so is no part of a verdict on many at once.
    pub fn needs_opening(&self) -> bool {
        self.flagged || self.stale || self.action == ProposedAction::Archive
    }

    pub(crate) fn of_import(id: SkillId, card: Card) -> Self {
        Self {
            skill: id.clone(),
            id,
            action: ProposedAction::Import,
            source: card.source,
            revision: card.revision.unwrap_or(card.text_revision),
            name: card.name,
            description: card.description,
            version: card.version,
            author: card.proposed_by,
            imported_from: card.imported_from,
            at: card.created_at,
            stale: false,
            flagged: false,
        }
    }

    pub(crate) fn of_proposal(proposal: &Proposal, live: Option<&Revision>) -> Self {
        let Request { action, base, author, source, at, .. } = proposal.request.clone();
        let card = Card::of(&proposal.state.bundle.document, Some(proposal.revision()));
        let stale = action != ProposedAction::Restore && base.as_ref() != live;
        Self {
            action,
            source,
            author: Some(author),
            at: Some(at),
            stale,
            ..Self::of_import(proposal.state.id().clone(), card)
        }
    }
}

pub(crate) fn pending(workspace: &WorkspaceDir) -> Result<Queue> {
    queue_of(workspace, &look(workspace)?)
}

/// A held change may be to a bundled file alone, which a scan does not see.
fn look(workspace: &WorkspaceDir) -> Result<Scan> {
    if hold::is_on(workspace) {
        recording::notice_all(workspace).or_log("recording outside changes");
    }
    scan::scan_and_record(workspace)
}

pub(crate) fn all_pending(workspace: &WorkspaceDir) -> Result<Vec<Shown>> {
    let queue = queue_with(workspace, &look(workspace)?, None)?.pending.into_iter();
    Ok(queue.map(|item| Shown { id: item.id.to_string(), revision: item.revision }).collect())
}

pub(crate) fn queue_of(workspace: &WorkspaceDir, scan: &Scan) -> Result<Queue> {
    let path = workspace.cache_dir().join("flags");
    let mut flags = Flags { known: cache::load(&path).unwrap_or_default(), needed: HashMap::new() };
    let queue = queue_with(workspace, scan, Some(&mut flags))?;
    if flags.needed != flags.known {
        cache::store(&path, &flags.needed);
    }
    Ok(queue)
}

fn queue_with(
    workspace: &WorkspaceDir,
    scan: &Scan,
    mut flags: Option<&mut Flags>,
) -> Result<Queue> {
    let proposed = visible_names(&workspace.pending_dir())?;
    let position = |id: &SkillId| {
        let id = id.folded();
        scan.skills.binary_search_by(|skill| fold(skill.id.as_str()).cmp(&id)).ok()
    };
    let read = |at: usize| Some(Bundle::read(&scan.skills[at].location(&scan.roots[at])).ok()?.0);
    let mut queue = Queue { pending: Vec::new(), problems: Vec::new() };
    for name in &proposed {
        match proposal::proposal(workspace, name) {
            Ok(Some(proposal)) => {
                let at = position(proposal.state.id());
                let live = at.and_then(|at| scan.skills[at].card.revision.as_ref());
                let mut item = PendingItem::of_proposal(&proposal, live);
                if let Some(flags) = &mut flags {
                    item.flagged = flags.get(&item.revision, live, || {
                        let (before, after) = (at.and_then(read), &proposal.state.bundle);
                        let (before, after) = item.action.sides(before.as_ref(), after);
                        Some(after.is_some_and(|after| {
                            notes::any_warning(&notes::on(after, before, &item.source))
                        }))
                    });
                }
                queue.pending.push(item);
            }
            Ok(None) => {}
            Err(error) => queue.problems.push(Problem::about(name, &error)),
        }
    }
    queue.pending.sort_by_key(|item| std::cmp::Reverse(item.at));
    let holds = hold::is_on(workspace);
    for (at, skill) in scan.skills.iter().enumerate() {
        if proposed.binary_search_by(|name| name.as_str().cmp(skill.id.as_str())).is_ok() {
            continue;
        }
        if holds && skill.is_waiting {
            let live = Live::of_skill(workspace, skill.location(&scan.roots[at]));
            match live.and_then(|live| Ok((held::item(&live)?, live))) {
                Ok(((mut item, before), live)) => {
                    if let Some(flags) = &mut flags {
                        let base = before.as_ref().map(Bundle::revision);
                        item.flagged = flags.get(&item.revision, base.as_ref(), || {
                            Some(notes::any_warning(&notes::on(
                                &live.bundle,
                                before.as_ref(),
                                &item.source,
                            )))
                        });
                    }
                    queue.pending.push(item);
                }
                Err(error) => queue.problems.push(Problem::about(skill.id.as_str(), &error)),
            }
        } else if skill.card.approval == Approval::Pending {
            let mut item = PendingItem::of_import(skill.id.clone(), skill.card.clone());
            if let Some(flags) = &mut flags {
                item.flagged = flags.get(&item.revision, None, || {
                    let bundle = read(at).filter(|bundle| bundle.revision() == item.revision)?;
                    Some(notes::any_warning(&notes::on(&bundle, None, &item.source)))
                });
            }
            queue.pending.push(item);
        }
    }
    Ok(queue)
}

pub(crate) fn content_of(workspace: &WorkspaceDir, item: &PendingItem) -> Result<Option<Revision>> {
    Ok(match proposal::proposal(workspace, item.id.as_str())? {
        Some(open) => (open.revision() == item.revision).then_some(open.state.revision),
        None => (item.action == ProposedAction::Import || held::is_author_of(item))
            .then(|| item.revision.clone()),
    })
}

impl ProposedAction {
    /// What a reviewer compares: the skill before approval, and after it.
    pub(crate) fn sides<'a>(
        self,
        live: Option<&'a Bundle>,
        proposed: &'a Bundle,
    ) -> (Option<&'a Bundle>, Option<&'a Bundle>) {
        (live.filter(|_| self != Self::Restore), Some(proposed).filter(|_| self != Self::Archive))
    }
}

/// Which items are flagged, by their own revision and the live skill's.
struct Flags {
    known: HashMap<(Revision, Option<Revision>), bool>,
    needed: HashMap<(Revision, Option<Revision>), bool>,
}

impl Flags {
    /// An item that `check` cannot read at this revision is flagged, and tried again next time.
    fn get(
        &mut self,
        item: &Revision,
        live: Option<&Revision>,
        check: impl FnOnce() -> Option<bool>,
    ) -> bool {
        let key = (item.clone(), live.cloned());
        let Some(flagged) = self.known.get(&key).copied().or_else(check) else { return true };
        self.needed.insert(key, flagged);
        flagged
    }
}

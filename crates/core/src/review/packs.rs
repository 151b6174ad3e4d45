//! A pack as one thing: its skills, and all of it that awaits the person.

use std::collections::BTreeMap;

use serde::Serialize;
use ts_rs::TS;

use super::notes::{self, Note, NoteKind, NoteLevel};
use super::proposal;
use super::queue::{self, PendingItem};
use crate::base::error::{Error, Result};
use crate::catalog::scan::{self, Scan, Scanned};
use crate::skill::bundle::Bundle;
use crate::skill::document::veil::is_veil;
use crate::skill::id::{SkillId, fold};
use crate::skill::lifecycle::{Approval, Source};
use crate::skill::pack::Pack;
use crate::store::workspace::WorkspaceDir;

/// A pack and its skills.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(export)]
#[non_exhaustive]
pub struct PackSummary {
    /// Its name, and the version that it is at until a waiting update is approved.
    #[serde(flatten)]
    pub pack: Pack,
    /// The folder or address that it came from.
    pub root: String,
    /// Its skills, those that await approval included.
    pub skills: Vec<SkillId>,
    /// How many of them agents may be given.
    pub usable: usize,
    /// Its imports and updates that await approval.
    pub pending: Vec<SkillId>,
    /// The version that those would bring, if it is another.
    pub next_version: Option<String>,
}

/// All of a pack that awaits approval.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(export)]
#[non_exhaustive]
pub struct PackReview {
    /// The pack.
    pub summary: PackSummary,
    /// The items, at the revisions that an approval must name.
    pub items: Vec<PendingItem>,
    /// What they add that deserves a look, each thing once, warnings first.
    pub notes: Vec<SharedNote>,
}

/// A note that one or more skills of a pack have.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(export)]
#[non_exhaustive]
pub struct SharedNote {
    /// The note, as the first of them has it.
    pub note: Note,
    /// The skills.
    pub skills: Vec<SkillId>,
}

pub(crate) fn all(workspace: &WorkspaceDir) -> Result<Vec<PackSummary>> {
    summaries(workspace, &scan::scan_and_record(workspace)?)
}

pub(crate) fn named(workspace: &WorkspaceDir, name: &str) -> Result<PackSummary> {
    pick(all(workspace)?, name)
}

pub(crate) fn review(workspace: &WorkspaceDir, name: &str) -> Result<PackReview> {
    let scan = scan::scan_and_record(workspace)?;
    let summary = pick(summaries(workspace, &scan)?, name)?;
    let mut items = queue::queue_of(workspace, &scan)?.pending;
    items.retain(|item| summary.pending.contains(&item.id));
    items.sort_by_key(|item| !item.needs_opening());
    let mut shared: Vec<SharedNote> = Vec::new();
    for item in &items {
        let mut skills = scan.skills.iter().zip(&scan.roots);
        let Some((skill, root)) = skills.find(|(skill, _)| skill.id == item.id) else { continue };
        let live = Bundle::read(&skill.location(root))?.0;
        let notes = match proposal::proposal(workspace, item.id.as_str())? {
            Some(update) => notes::on(&update.state.bundle, Some(&live), &item.source),
            None => notes::on(&live, None, &item.source),
        };
        for note in notes.into_iter().filter(|note| note.added) {
            match shared.iter_mut().find(|known| says_the_same(&known.note, &note)) {
                Some(known) if known.skills.last() == Some(&item.id) => {}
                Some(known) => known.skills.push(item.id.clone()),
                None => shared.push(SharedNote { note, skills: vec![item.id.clone()] }),
            }
        }
    }
    shared.sort_by_key(|it| (it.note.level, std::cmp::Reverse(it.skills.len())));
    Ok(PackReview { summary, items, notes: shared })
}

/// A warning is about its very line. Of a notice, what it says is enough.
fn says_the_same(one: &Note, other: &Note) -> bool {
    (one.kind, one.level) == (other.kind, other.level)
        && match one.level {
            NoteLevel::Warning => (&one.message, &one.excerpt) == (&other.message, &other.excerpt),
            NoteLevel::Notice => one.kind == NoteKind::MissingFile || one.message == other.message,
        }
}

fn pick(mut packs: Vec<PackSummary>, name: &str) -> Result<PackSummary> {
    let exact = packs.iter().position(|it| it.pack.name == name);
    match exact.or_else(|| packs.iter().position(|it| fold(&it.pack.name) == fold(name))) {
        Some(at) => Ok(packs.swap_remove(at)),
        None => {
            let names: Vec<&str> = packs.iter().map(|it| &*it.pack.name).collect();
            let known = if names.is_empty() { "none".to_owned() } else { names.join(", ") };
            Err(Error::NotFound(format!("There is no pack '{name}' (there are: {known})")))
        }
    }
}

fn summaries(workspace: &WorkspaceDir, scan: &Scan) -> Result<Vec<PackSummary>> {
    let mut packs: BTreeMap<&str, PackSummary> = BTreeMap::new();
    for Scanned { id, card, .. } in &scan.skills {
        let Some(member) = &card.pack else { continue };
        let summary = packs.entry(&member.pack.name).or_insert_with(|| PackSummary {
            pack: member.pack.clone(),
            root: member.root.clone(),
            skills: Vec::new(),
            usable: 0,
            pending: Vec::new(),
            next_version: None,
        });
        summary.skills.push(id.clone());
        summary.usable += usize::from(card.enabled && card.approval == Approval::Approved);
        // An agent's proposal for one of its skills is no part of the pack.
        let folder = workspace.proposal_dir(id);
        let open =
            folder.is_dir().then(|| proposal::proposal(workspace, id.as_str()).ok()?).flatten();
        let update =
            open.as_ref().map(|it| &it.request).filter(|it| matches!(it.source, Source::Import(_)));
        if update.is_some() || (open.is_none() && card.approval == Approval::Pending) {
            summary.pending.push(id.clone());
        }
        let next = update.and_then(|it| it.origin.as_ref()?.pack.as_ref()?.pack.version.clone());
        if next.is_some() && next != member.pack.version {
            (summary.pack, summary.next_version) = (member.pack.clone(), next);
        } else if summary.next_version.is_none() && member.pack.release() > summary.pack.release() {
            (summary.pack, summary.root) = (member.pack.clone(), member.root.clone());
        }
    }
    for summary in packs.values_mut().filter(|it| is_veil(&it.root)) {
        summary.root = "A folder on another machine".into();
    }
    Ok(packs.into_values().collect())
}

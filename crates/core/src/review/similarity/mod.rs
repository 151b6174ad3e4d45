//! Skills that nearly duplicate each other.

mod candidates;
mod sketch;

use std::cmp::Reverse;
use std::collections::HashMap;

use serde::Serialize;
use ts_rs::TS;

use self::sketch::Sketch;
use super::proposal::{self, ProposedAction};
use crate::base::error::Result;
use crate::catalog::recording;
use crate::catalog::scan::{self, Scanned};
use crate::disk::cache;
use crate::skill::bundle::{Bundle, read_document};
use crate::skill::diff::Diff;
use crate::skill::id::{Revision, SkillId};
use crate::skill::lifecycle::Approval;
use crate::store::workspace::WorkspaceDir;
use crate::text::words::Tokeniser;

const MOST_NAMED: usize = 5;

/// A skill of the workspace that is much like the one asked about.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(export)]
pub struct NearDuplicate {
    /// Its id.
    pub id: SkillId,
    /// Its display name.
    pub name: String,
    /// Whether it is an import that awaits approval itself.
    pub pending: bool,
    /// About what percentage of their words the two share.
    pub percent: u8,
}

/// Two approved skills that are much alike.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(export)]
pub struct DuplicatePair {
    /// The one whose id comes first.
    pub first: SkillId,
    /// The other.
    pub second: SkillId,
    /// About what percentage of their words the two share.
    pub percent: u8,
}

pub(crate) fn near_duplicates(workspace: &WorkspaceDir, id: &str) -> Result<Vec<NearDuplicate>> {
    let (id, bundle) = match proposal::proposal(workspace, id)? {
        Some(proposal) => match proposal.request.action {
            ProposedAction::Create | ProposedAction::Restore => {
                (proposal.state.id().clone(), proposal.state.bundle)
            }
            _ => return Ok(Vec::new()),
        },
        None => recording::live(workspace, id).map(|live| (live.id().clone(), live.bundle))?,
    };
    let sketch = Sketch::of(&bundle.document, &mut Tokeniser::default());
    let others = sketches(workspace)?.into_iter().filter(|(other, _)| other.id != id);
    let mut found: Vec<_> = others
        .filter_map(|(Scanned { id, card, .. }, other)| {
            let pending = card.approval != Approval::Approved;
            let percent = sketch.likeness(&other)?;
            Some(NearDuplicate { id, name: card.name, pending, percent })
        })
        .collect();
    found.sort_by_key(|duplicate| (duplicate.pending, Reverse(duplicate.percent)));
    found.truncate(MOST_NAMED);
    Ok(found)
}

pub(crate) fn duplicate_pairs(workspace: &WorkspaceDir) -> Result<Vec<DuplicatePair>> {
    let (ids, sketches): (Vec<SkillId>, Vec<Sketch>) = sketches(workspace)?
        .into_iter()
        .filter(|(skill, _)| skill.card.approval == Approval::Approved)
        .map(|(skill, sketch)| (skill.id, sketch))
        .unzip();
    let mut pairs = Vec::new();
    candidates::each_with_earlier(&sketches, |second, earlier| {
        let likeness =
            |&first: &usize| Some((Reverse(sketches[second].likeness(&sketches[first])?), first));
        let mut alike: Vec<(_, usize)> = earlier.iter().filter_map(likeness).collect();
        alike.sort_unstable();
        alike.truncate(MOST_NAMED);
        pairs.extend(alike.into_iter().map(|(Reverse(percent), first)| DuplicatePair {
            first: ids[first].clone(),
            second: ids[second].clone(),
            percent,
        }));
    });
    pairs.sort_by_key(|pair| Reverse(pair.percent));
    Ok(pairs)
}

pub(crate) fn compare(workspace: &WorkspaceDir, first: &str, second: &str) -> Result<Diff> {
    beside(workspace, first, &recording::live(workspace, second)?.bundle)
}

pub(crate) fn beside(workspace: &WorkspaceDir, skill: &str, other: &Bundle) -> Result<Diff> {
    Diff::between(Some(&recording::live(workspace, skill)?.bundle), Some(other))
}

/// A sketch of every readable skill, made once for each state of its text.
fn sketches(workspace: &WorkspaceDir) -> Result<Vec<(Scanned, Sketch)>> {
    let path = workspace.cache_dir().join("sketches");
    let known: HashMap<Revision, Sketch> = cache::load(&path).unwrap_or_default();
    let scan = scan::scan(workspace)?;
    let (mut tokeniser, mut sketches, mut is_stale) = (Tokeniser::default(), Vec::new(), false);
    for (mut skill, root) in scan.skills.into_iter().zip(scan.roots) {
        if let Some(sketch) = known.get(&skill.card.text_revision) {
            sketches.push((skill, sketch.clone()));
            continue;
        }
        let file = skill.location(&root);
        if let Ok((document, _)) = read_document(&file.document_path(), skill.id.as_str()) {
            skill.card.text_revision = Revision::from_hash(document.digest());
            sketches.push((skill, Sketch::of(&document, &mut tokeniser)));
            is_stale = true;
        }
    }
    if is_stale {
        let entries = sketches.iter().map(|(skill, sketch)| (&skill.card.text_revision, sketch));
        cache::store(&path, &entries.collect::<HashMap<_, _>>());
    }
    Ok(sketches)
}

//! Skills that nearly duplicate each other.

mod boilerplate;
mod candidates;
mod sketch;

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

use serde::Serialize;
use ts_rs::TS;

use self::sketch::Sketch;
use super::proposal::{self, ProposedAction};
use crate::base::error::Result;
use crate::catalog::recording;
use crate::catalog::scan::{self, Card};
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

struct Sketched {
    id: SkillId,
    card: Card,
    document: PathBuf,
}

/// Two alike skills by their positions, and the percentage that they share.
type Alike = (usize, usize, u8);

pub(crate) fn near_duplicates(workspace: &WorkspaceDir, id: &str) -> Result<Vec<NearDuplicate>> {
    let (id, bundle, location) = match proposal::proposal(workspace, id)? {
        Some(proposal) => match proposal.request.action {
            ProposedAction::Create | ProposedAction::Restore => {
                (proposal.state.id().clone(), proposal.state.bundle, proposal.state.location)
            }
            _ => return Ok(Vec::new()),
        },
        None => recording::live(workspace, id)
            .map(|live| (live.id().clone(), live.bundle, live.location))?,
    };
    let (mut skills, mut sketches): (Vec<Sketched>, Vec<Sketch>) =
        sketches(workspace)?.into_iter().filter(|(other, _)| other.id != id).unzip();
    let (own, sketch) = (skills.len(), Sketch::of(&bundle.document, &mut Tokeniser::default()));
    let likeness = |(at, other)| Some((at, own, sketch.likeness(other)?));
    let alike = sketches.iter().enumerate().filter_map(likeness).collect();
    skills.push(Sketched {
        id,
        card: Card::of(&bundle.document, None),
        document: location.document_path(),
    });
    sketches.push(sketch);
    let duplicate = |(at, _, percent): Alike| {
        let Sketched { id, card, .. } = &skills[at];
        let pending = card.approval != Approval::Approved;
        NearDuplicate { id: id.clone(), name: card.name.clone(), pending, percent }
    };
    let mut found: Vec<_> =
        beyond_boilerplate(alike, &skills, &sketches).into_iter().map(duplicate).collect();
    found.sort_by_key(|duplicate| (duplicate.pending, Reverse(duplicate.percent)));
    found.truncate(MOST_NAMED);
    Ok(found)
}

pub(crate) fn duplicate_pairs(workspace: &WorkspaceDir) -> Result<Vec<DuplicatePair>> {
    let is_approved = |(skill, _): &(Sketched, Sketch)| skill.card.approval == Approval::Approved;
    let (skills, sketches): (Vec<_>, Vec<_>) =
        sketches(workspace)?.into_iter().filter(is_approved).unzip();
    let mut pairs = Vec::new();
    candidates::each_with_earlier(&sketches, |second, earlier| {
        let likeness =
            |&first: &usize| Some((first, second, sketches[second].likeness(&sketches[first])?));
        let mut alike: Vec<Alike> = earlier.iter().filter_map(likeness).collect();
        alike.sort_unstable_by_key(|&(first, _, percent)| (Reverse(percent), first));
        alike.truncate(MOST_NAMED);
        pairs.extend(alike);
    });
    let mut pairs = beyond_boilerplate(pairs, &skills, &sketches);
    pairs.sort_by_key(|&(.., percent)| Reverse(percent));
    let pair = |(first, second, percent): Alike| DuplicatePair {
        first: skills[first].id.clone(),
        second: skills[second].id.clone(),
        percent,
    };
    Ok(pairs.into_iter().map(pair).collect())
}

/// The pairs that are alike in more than a preamble.
fn beyond_boilerplate(
    mut pairs: Vec<Alike>,
    skills: &[Sketched],
    sketches: &[Sketch],
) -> Vec<Alike> {
    let is_certain = |&(one, other, _): &Alike| sketches[one].has_trigger_of(&sketches[other]);
    let doubtful = pairs.iter().filter(|pair| !is_certain(pair));
    let members: HashSet<usize> = doubtful.flat_map(|&(one, other, _)| [one, other]).collect();
    let own = boilerplate::own_sketches(skills, &members);
    pairs.retain(|pair| {
        let own = |at: usize| own.get(&at).unwrap_or(&sketches[at]);
        is_certain(pair) || own(pair.0).likeness(own(pair.1)).is_some()
    });
    pairs
}

pub(crate) fn compare(workspace: &WorkspaceDir, first: &str, second: &str) -> Result<Diff> {
    beside(workspace, first, &recording::live(workspace, second)?.bundle)
}

pub(crate) fn beside(workspace: &WorkspaceDir, skill: &str, other: &Bundle) -> Result<Diff> {
    Diff::between(Some(&recording::live(workspace, skill)?.bundle), Some(other))
}

/// A sketch of every readable skill, made once for each state of its text.
fn sketches(workspace: &WorkspaceDir) -> Result<Vec<(Sketched, Sketch)>> {
    let path = workspace.cache_dir().join("sketches");
    let known: HashMap<Revision, Sketch> = cache::load(&path).unwrap_or_default();
    let scan = scan::scan(workspace)?;
    let (mut tokeniser, mut sketches, mut is_stale) = (Tokeniser::default(), Vec::new(), false);
    for (skill, root) in scan.skills.into_iter().zip(scan.roots) {
        let document = skill.location(&root).document_path();
        let mut skill = Sketched { id: skill.id, card: skill.card, document };
        if let Some(sketch) = known.get(&skill.card.text_revision) {
            sketches.push((skill, sketch.clone()));
            continue;
        }
        if let Ok((document, _)) = read_document(&skill.document, skill.id.as_str()) {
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

//! Skills that nearly duplicate each other.

mod sketch;

use std::cmp::Reverse;
use std::collections::HashMap;

use serde::Serialize;
use ts_rs::TS;

use self::sketch::Sketch;
use crate::bundle::{Bundle, read_document};
use crate::diff::Diff;
use crate::error::Result;
use crate::id::{Revision, SkillId};
use crate::lifecycle::Approval;
use crate::proposal::ProposedAction;
use crate::ranking::Tokeniser;
use crate::scan::Scanned;
use crate::storage::cache;
use crate::workspace::Workspace;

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

impl Workspace {
    /// The skills that a pending item would nearly duplicate, closest first. A change to a skill has none.
    pub fn near_duplicates(&self, id: &str) -> Result<Vec<NearDuplicate>> {
        let (id, bundle) = match self.proposal(id)? {
            Some(proposal) => match proposal.request.action {
                ProposedAction::Create | ProposedAction::Restore => {
                    (proposal.state.id().clone(), proposal.state.bundle)
                }
                _ => return Ok(Vec::new()),
            },
            None => self.live(id).map(|live| (live.id().clone(), live.bundle))?,
        };
        let sketch = Sketch::of(&bundle.document, &mut Tokeniser::default());
        let others = self.sketches()?.into_iter().filter(|(other, _)| other.id != id);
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

    /// The near-duplicates among the approved skills, closest first. Each skill is paired with the
    /// closest few before it, so that a thousand copies do not make half a million pairs.
    pub fn duplicate_pairs(&self) -> Result<Vec<DuplicatePair>> {
        let (ids, sketches): (Vec<SkillId>, Vec<Sketch>) = self
            .sketches()?
            .into_iter()
            .filter(|(skill, _)| skill.card.approval == Approval::Approved)
            .map(|(skill, sketch)| (skill.id, sketch))
            .unzip();
        let mut pairs = Vec::new();
        for (second, sketch) in sketches.iter().enumerate() {
            let earlier = sketches[..second].iter().enumerate();
            let mut alike: Vec<_> = earlier
                .filter_map(|(first, other)| Some((Reverse(sketch.likeness(other)?), first)))
                .collect();
            if alike.len() > MOST_NAMED {
                alike.select_nth_unstable(MOST_NAMED);
                alike.truncate(MOST_NAMED);
            }
            pairs.extend(alike.into_iter().map(|(Reverse(percent), first)| DuplicatePair {
                first: ids[first].clone(),
                second: ids[second].clone(),
                percent,
            }));
        }
        pairs.sort_by_key(|pair| Reverse(pair.percent));
        Ok(pairs)
    }

    /// Two skills side by side, `first` on the left.
    pub fn compare(&self, first: &str, second: &str) -> Result<Diff> {
        self.beside(first, &self.live(second)?.bundle)
    }

    /// A skill on the left, and a pending item on the right.
    pub fn compare_pending(&self, skill: &str, item: &str) -> Result<Diff> {
        match self.proposal(item)? {
            Some(proposal) => self.beside(skill, &proposal.state.bundle),
            None => self.compare(skill, item),
        }
    }

    fn beside(&self, skill: &str, other: &Bundle) -> Result<Diff> {
        Diff::between(Some(&self.live(skill)?.bundle), Some(other))
    }

    /// A sketch of every readable skill, made once for each state of its text.
    fn sketches(&self) -> Result<Vec<(Scanned, Sketch)>> {
        let path = self.cache_dir().join("sketches");
        let known: HashMap<Revision, Sketch> = cache::load(&path).unwrap_or_default();
        let scan = self.scan()?;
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
            let entries =
                sketches.iter().map(|(skill, sketch)| (&skill.card.text_revision, sketch));
            cache::store(&path, &entries.collect::<HashMap<_, _>>());
        }
        Ok(sketches)
    }
}

//! Three-way merge of a whole skill. What does not overlap is merged, and each overlap is data: no
//! marker is ever written. The same sides and choices always give the same result.

mod fields;
mod files;
mod lines;
mod overlap;
#[cfg(test)]
mod tests;

pub(crate) use self::fields::public_fields;
use self::overlap::Overlaps;
pub use self::overlap::{Choice, Choices, Overlap, OverlapKind};
use crate::base::error::Result;
use crate::skill::bundle::Bundle;
use crate::skill::location::SKILL_FILE;

/// Two states of something, and the one that both came from if that is known.
#[derive(Clone, Copy)]
pub(crate) struct Sides<T> {
    /// Without it nobody can tell who changed what, so every difference is an overlap.
    pub base: Option<T>,
    pub mine: T,
    pub theirs: T,
}

impl<T> Sides<T> {
    fn map<U>(self, mut to: impl FnMut(T) -> U) -> Sides<U> {
        Sides { base: self.base.map(&mut to), mine: to(self.mine), theirs: to(self.theirs) }
    }

    fn try_map<U>(self, mut to: impl FnMut(T) -> Result<U>) -> Result<Sides<U>> {
        let base = self.base.map(&mut to).transpose()?;
        Ok(Sides { base, mine: to(self.mine)?, theirs: to(self.theirs)? })
    }

    fn as_ref(&self) -> Sides<&T> {
        Sides { base: self.base.as_ref(), mine: &self.mine, theirs: &self.theirs }
    }

    /// The result when at most one side changed `key`, or both alike.
    fn agreed_by<K: PartialEq>(self, key: impl Fn(&T) -> K) -> Option<T> {
        let (base, mine, theirs) =
            (self.base.as_ref().map(&key), key(&self.mine), key(&self.theirs));
        if mine == theirs || base.as_ref() == Some(&theirs) {
            Some(self.mine)
        } else {
            (base == Some(mine)).then_some(self.theirs)
        }
    }

    fn agreed(self) -> Option<T>
    where
        T: Copy + PartialEq,
    {
        self.agreed_by(|side| *side)
    }
}

/// Both sides' changes in one skill.
pub(crate) struct Merged {
    /// It has my version and private fields. An overlap without a choice reads as theirs.
    pub bundle: Bundle,
    /// Every overlap in reading order, with or without a choice.
    pub overlaps: Vec<Overlap>,
}

impl Merged {
    /// The files in which the sides overlap.
    pub fn overlapping_files(&self) -> Vec<String> {
        let mut files: Vec<String> = self.overlaps.iter().map(|one| one.file.clone()).collect();
        files.dedup();
        files
    }
}

/// As [`merge`], taking my side wherever the two overlap.
pub(crate) fn merge_preferring_mine(sides: Sides<&Bundle>) -> Result<Bundle> {
    let overlaps = merge(sides, &Choices::new())?.overlaps.into_iter();
    Ok(merge(sides, &overlaps.map(|overlap| (overlap.key, Choice::Mine)).collect())?.bundle)
}

/// Merges the frontmatter field by field, text line by line, and other files whole.
pub(crate) fn merge(sides: Sides<&Bundle>, choices: &Choices) -> Result<Merged> {
    let mut overlaps = Overlaps::new(choices);
    let documents = sides.map(|bundle| &bundle.document);
    let mut document = fields::merge(documents, &mut overlaps)?;
    document.set_trailer(Vec::new());
    let bodies = documents.map(|document| document.body());
    document.set_body(&lines::merge(SKILL_FILE, bodies, &mut overlaps)?)?;
    let files = files::merge(sides.map(|bundle| &bundle.files), &mut overlaps)?;
    Ok(Merged { bundle: Bundle::new(document, files), overlaps: overlaps.into_found() })
}

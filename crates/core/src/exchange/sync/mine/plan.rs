//! Decides what to do with each thing, from its files at the last sync, here, and at the remote.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::super::checkout::Tree;
use super::units::{Kind, Unit, Units, document_in, renamed, versions_in};
use crate::skill::id::fold;

pub(super) static NOTHING: Tree = Tree::new();

pub(super) struct Sides {
    pub base: Units,
    pub mine: Units,
    pub theirs: Units,
}

/// What is not listed stays as it is here, and is sent if it differs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Step {
    /// Make it here what it is there.
    Take,
    /// Merge the two.
    Join,
    /// Mine gets another name, and then theirs is taken.
    KeepBoth,
    /// The lane has room for one proposal a skill, so theirs waits until mine is decided.
    Wait,
    /// A skill here has the same id but for its case.
    Clash,
}

/// A skill that had the id `before` at the last sync.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Rename {
    pub before: String,
    pub here: String,
    pub there: String,
}

impl Rename {
    pub fn result(&self) -> &str {
        if self.there == self.before { &self.here } else { &self.there }
    }
}

impl Sides {
    pub fn of(&self, unit: &Unit) -> [&Tree; 3] {
        [&self.base, &self.mine, &self.theirs].map(|side| side.get(unit).unwrap_or(&NOTHING))
    }

    /// Finds the renamed skills by the first text in their history.
    pub fn renames(&self) -> Vec<Rename> {
        let [here, there] = [&self.mine, &self.theirs].map(|side| {
            let new = side
                .iter()
                .filter(|(unit, _)| unit.kind == Kind::Skill && !self.base.contains_key(unit));
            new.filter_map(|(unit, files)| Some((versions_in(files).next()?, unit)))
                .collect::<HashMap<_, _>>()
        });
        let mut results = HashSet::new();
        let rename = |(unit, files): (&Unit, &Tree)| {
            let first = versions_in(files).next()?;
            let name = |side: &Units, new: &HashMap<&str, &Unit>| {
                let now = if side.contains_key(unit) { unit } else { new.get(first)? };
                let is_it = versions_in(&side[now]).any(|version| version == first);
                document_in(&side[now]).filter(|_| is_it).map(|_| now.name.clone())
            };
            let (here, there) = (name(&self.mine, &here)?, name(&self.theirs, &there)?);
            let rename = Rename { before: unit.name.clone(), here, there };
            let result = Unit::new(Kind::Skill, rename.result());
            let is_free =
                |side: &Units, own: &str| own == result.name || !side.contains_key(&result);
            let is_clear =
                is_free(&self.mine, &rename.here) && is_free(&self.theirs, &rename.there);
            (result != *unit && is_clear && results.insert(result.name)).then_some(rename)
        };
        let is_moved = |(unit, _): &(&Unit, &Tree)| {
            unit.kind == Kind::Skill
                && !(self.mine.contains_key(unit) && self.theirs.contains_key(unit))
        };
        self.base.iter().filter(is_moved).filter_map(rename).collect()
    }

    /// Puts the base and theirs under the resulting id, with the skill's proposal, tags and switches.
    pub fn follow(&mut self, rename: &Rename) {
        for (side, name) in [(&mut self.base, &rename.before), (&mut self.theirs, &rename.there)] {
            let moved = |unit: &Unit| Some((unit.clone(), unit.under_id(name, rename.result())?));
            for (from, to) in side.keys().filter_map(moved).collect::<Vec<_>>() {
                if !side.contains_key(&to)
                    && let Some(files) = side.remove(&from)
                {
                    let files = match to.kind {
                        Kind::File => files.into_values().map(|it| (to.name.clone(), it)).collect(),
                        _ => renamed(&files, name, rename.result()),
                    };
                    side.insert(to, files);
                }
            }
        }
    }

    /// `held` are the skills whose overlap is in the lane.
    pub fn plan(&self, held: &BTreeSet<String>) -> Vec<(Unit, Step)> {
        let units: BTreeSet<&Unit> = self.base.keys().chain(self.theirs.keys()).collect();
        let step = |unit: &Unit| Some((unit.clone(), self.step(unit, held)?));
        let mut steps: Vec<(Unit, Step)> = units.into_iter().filter_map(step).collect();
        let is_leaving = |unit: &Unit| {
            !self.theirs.contains_key(unit)
                && steps.binary_search_by(|(it, _)| it.cmp(unit)).is_ok()
        };
        let staying = self.mine.keys().filter(|unit| unit.kind == Kind::Skill && !is_leaving(unit));
        let mut ids: HashSet<String> = staying.map(|unit| fold(&unit.name)).collect();
        for (unit, step) in &mut steps {
            if unit.kind == Kind::Skill
                && !self.mine.contains_key(unit)
                && !ids.insert(fold(&unit.name))
            {
                *step = Step::Clash;
            }
        }
        // What goes makes room for what comes, on a disk that ignores case.
        steps.sort_by_key(|(unit, _)| (unit.kind, self.theirs.contains_key(unit)));
        steps
    }

    fn step(&self, unit: &Unit, held: &BTreeSet<String>) -> Option<Step> {
        let [base, mine, theirs] = self.of(unit);
        if theirs == base || theirs == mine {
            return None;
        }
        let is_edited = |side: &Tree| {
            let before: HashSet<&str> = versions_in(base).collect();
            versions_in(side).any(|version| !before.contains(version))
        };
        // Gone, or gone and replaced, as an archived built-in is.
        let is_deleted = |side: &Tree| {
            let now: HashSet<&str> = versions_in(side).collect();
            !base.is_empty()
                && (document_in(side).is_none() || !versions_in(base).any(|it| now.contains(it)))
        };
        let without_slip = |side: &Tree| {
            let mut files = side.clone();
            files.retain(|path, _| !path.ends_with("/shelved.json"));
            files
        };
        match unit.kind {
            Kind::Proposal if held.contains(&unit.name) => Some(Step::Wait),
            Kind::Layer => Some(Step::Join),
            Kind::Log => (!theirs.is_empty()).then_some(Step::Join),
            _ if mine == base => Some(Step::Take),
            // An edit beats a deletion, and a mere switch or verdict does not.
            Kind::Skill if is_deleted(theirs) && !is_edited(mine) => Some(Step::Take),
            Kind::Skill if is_deleted(mine) && !is_edited(theirs) => None,
            _ if theirs.is_empty() => None,
            _ if mine.is_empty() => Some(Step::Take),
            Kind::Skill | Kind::File => Some(Step::Join),
            Kind::Proposal => Some(Step::Wait),
            _ if without_slip(mine) == without_slip(theirs) => Some(Step::Take),
            Kind::Archived | Kind::Rejected => Some(Step::KeepBoth),
        }
    }
}

/// Whether `side` differs from `base` by more than uses.
pub(super) fn has_changes(base: &Units, side: &Units) -> bool {
    let mut shown = side.iter().filter(|(unit, _)| unit.shown_kind().is_some());
    shown.any(|(unit, files)| base.get(unit) != Some(files))
}

#[cfg(test)]
mod tests {
    use super::super::super::checkout::Blob;
    use super::super::units::grouped;
    use super::*;

    /// A skill whose history holds `texts`, and whose file holds `now`.
    fn skill(id: &str, texts: &[&str], now: &str) -> Units {
        let versions =
            texts.iter().enumerate().map(|(at, text)| (format!("history/{id}/{at}_1.md"), *text));
        let files = versions.chain([(format!("skills/{id}/SKILL.md"), now)]);
        grouped(files.map(|(path, text)| (path, Blob::of(text.as_bytes(), false))).collect())
    }

    fn steps(mine: Units, theirs: Units) -> Vec<Step> {
        let sides = Sides { base: skill("a", &["one"], "one"), mine, theirs };
        sides.plan(&BTreeSet::new()).into_iter().map(|(_, step)| step).collect()
    }

    #[test]
    fn an_edit_beats_a_deletion_and_a_switch_does_not() {
        let (edited, switched) =
            (|| skill("a", &["one", "two"], "two"), || skill("a", &["one"], "off"));
        assert_eq!(steps(edited(), Units::new()), []);
        assert_eq!(steps(Units::new(), edited()), [Step::Take]);
        assert_eq!(steps(switched(), Units::new()), [Step::Take]);
        assert_eq!(steps(Units::new(), switched()), []);
        assert_eq!(steps(switched(), edited()), [Step::Join]);
    }

    #[test]
    fn an_edit_follows_a_rename() {
        let (mine, theirs) = (skill("b", &["one"], "one"), skill("a", &["one", "two"], "two"));
        let mut sides = Sides { base: skill("a", &["one"], "one"), mine, theirs };
        let renames = sides.renames();
        assert_eq!(renames, [Rename { before: "a".into(), here: "b".into(), there: "a".into() }]);
        sides.follow(&renames[0]);
        assert_eq!(sides.plan(&BTreeSet::new()), [(Unit::new(Kind::Skill, "b"), Step::Take)]);
    }

    #[test]
    fn ids_that_differ_only_in_case_clash() {
        let sides = Sides {
            base: Units::new(),
            mine: skill("a", &["x"], "x"),
            theirs: skill("A", &["y"], "y"),
        };
        assert_eq!(sides.plan(&BTreeSet::new()), [(Unit::new(Kind::Skill, "A"), Step::Clash)]);
    }
}

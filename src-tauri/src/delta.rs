//! The difference between two states of a list, so that a change to one of 10,000 rows sends one.

use std::collections::HashMap;

use mori_skills_core::SkillId;
use serde::Serialize;
use ts_rs::TS;

/// To apply it, drop the rows that are removed or put, then insert those put, in order.
#[derive(Debug, PartialEq, Serialize, TS)]
#[ts(export)]
pub struct Delta<T> {
    /// The new and the changed rows, each with its index in the new list.
    pub put: Vec<(usize, T)>,
    /// The ids of the rows that have gone.
    pub removed: Vec<SkillId>,
}

impl<T: Clone + PartialEq> Delta<T> {
    pub fn between(old: &[T], new: &[T], id: fn(&T) -> &SkillId) -> Self {
        let mut left: HashMap<_, _> =
            old.iter().enumerate().map(|(index, row)| (id(row), (index, row))).collect();
        let mut put = Vec::new();
        let mut last_kept = None;
        for (index, row) in new.iter().enumerate() {
            match left.remove(id(row)) {
                Some((was_at, before)) if before == row && last_kept < Some(was_at) => {
                    last_kept = Some(was_at);
                }
                _ => put.push((index, row.clone())),
            }
        }
        Self { put, removed: left.into_keys().cloned().collect() }
    }

    pub fn none() -> Self {
        Self { put: Vec::new(), removed: Vec::new() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rows(text: &str) -> Vec<(SkillId, char)> {
        let row = |word: &str| (word[..1].parse().unwrap(), word.chars().last().unwrap());
        text.split_whitespace().map(row).collect()
    }

    fn delta(old: &str, new: &str) -> Delta<(SkillId, char)> {
        Delta::between(&rows(old), &rows(new), |row| &row.0)
    }

    #[test]
    fn only_what_changed_is_sent() {
        assert_eq!(delta("a1 b1 c1", "a1 b1 c1"), Delta::none());
        let Delta { put, removed } = delta("a1 b1 c1 d1", "a1 c2 d1");
        assert_eq!(put, [(1, rows("c2").remove(0))]);
        assert_eq!(removed, ["b".parse().unwrap()]);
    }

    #[test]
    fn applying_it_gives_the_new_list_in_its_order() {
        let lists = ["", "a1", "a1 b1 c1", "c1 a1 b1", "b2 c1 d1", "d1 c1 b1 a1"];
        for (old, new) in lists.iter().flat_map(|old| lists.iter().map(move |new| (old, new))) {
            let Delta { put, removed } = delta(old, new);
            let mut list = rows(old);
            list.retain(|(id, _)| !removed.contains(id) && put.iter().all(|(_, row)| row.0 != *id));
            put.into_iter().for_each(|(index, row)| list.insert(index, row));
            assert_eq!(list, rows(new), "from {old}");
        }
    }
}

//! Which id a skill has now, given the one that it had at some time.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};

use crate::skill::id::SkillId;
use crate::store::activity::{Action, Event};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
enum Whereabouts {
    Library(SkillId),
    /// By the archive's name for it.
    Archive(String),
    Gone,
}

/// Every rename, archiving, restoring and deletion in the log, oldest first.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Moves(Vec<(DateTime<Utc>, Whereabouts, Whereabouts)>);

impl Moves {
    pub(super) fn note(&mut self, event: &Event) {
        use Whereabouts::{Archive, Gone, Library};
        let own = || Library(event.skill.clone());
        let (from, to) = match (event.action, event.detail.as_deref()) {
            (Action::Renamed, Some(before)) => (before.parse().map_or(Gone, Library), own()),
            (Action::Archived, Some(name)) => (own(), Archive(name.to_owned())),
            (Action::Restored, Some(name)) => (Archive(name.to_owned()), own()),
            (Action::Deleted, Some(name)) => (Archive(name.to_owned()), Gone),
            (Action::Deleted, None) => (own(), Gone),
            _ => return,
        };
        self.0.extend((from != Gone).then_some((event.at, from, to)));
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// None if the skill that had this id `then` is archived or gone.
    pub fn follow(&self, id: &SkillId, then: DateTime<Utc>) -> Option<SkillId> {
        let later = self.0.iter().filter(|(at, ..)| *at >= then);
        let start = Whereabouts::Library(id.clone());
        match later.fold(&start, |now, (_, from, to)| if now == from { to } else { now }) {
            Whereabouts::Library(id) => Some(id.clone()),
            Whereabouts::Archive(_) | Whereabouts::Gone => None,
        }
    }
}

//! What the page holds of a workspace, and the steps from one state of it to the next.

use std::collections::{BTreeMap, BTreeSet};

use mori_skills_core::{Approval, PendingItem, Problem, Row, Workspace};
use serde::Serialize;
use ts_rs::TS;

use crate::allowed::{CatalogRow, QueueRow};
use crate::delta::Delta;

/// One step from the page's copy to what is on disk.
#[derive(Serialize, TS)]
#[ts(export)]
pub struct Update {
    /// The catalog's rows.
    skills: Delta<CatalogRow>,
    /// What awaits approval.
    pending: Delta<QueueRow>,
    /// All that is amiss now.
    troubles: Troubles,
    /// The parts of the library that changed on disk, such as `archive`, `lessons` or `settings`.
    pub parts: BTreeSet<String>,
    /// Why outside changes show late, when the system cannot watch the files.
    pub polling: Option<String>,
    /// How many skills of the catalog the page has yet to get.
    pub unsent: usize,
}

/// What could not be read.
#[derive(Clone, Default, PartialEq, Serialize, TS)]
#[ts(export)]
pub struct Troubles {
    /// The catalog's unreadable files.
    problems: Vec<Problem>,
    /// The unreadable proposals.
    pending_problems: Vec<Problem>,
    /// Why nothing could be listed, as when the workspace's folder has gone.
    unavailable: Option<String>,
}

impl Update {
    pub fn is_empty(&self) -> bool {
        self.skills == Delta::none() && self.pending == Delta::none()
    }
}

#[derive(Default, PartialEq)]
pub struct Rows {
    skills: Vec<CatalogRow>,
    pending: Vec<QueueRow>,
    troubles: Troubles,
}

impl Rows {
    pub fn read(workspace: &Workspace) -> Self {
        let unavailable = |why: String| {
            let troubles = Troubles { unavailable: Some(why), ..Troubles::default() };
            Self { troubles, ..Self::default() }
        };
        // Listing writes the cache, which would make a removed library's folder again.
        if !workspace.root().is_dir() {
            return unavailable(format!("The folder {} is gone", workspace.root().display()));
        }
        match workspace.rows_and_queue() {
            Ok((catalog, queue)) => Self {
                pending: queue_rows(queue.pending, &catalog.skills),
                skills: catalog.skills.into_iter().map(CatalogRow::from).collect(),
                troubles: Troubles {
                    problems: catalog.problems,
                    pending_problems: queue.problems,
                    unavailable: None,
                },
            },
            Err(error) => unavailable(error.to_string()),
        }
    }

    /// Reads a few listed skills again, and gives the step to them. It gives none where that cannot
    /// be the whole change: for a skill that is new, gone or unreadable, or has another verdict.
    pub fn reread_few(&mut self, workspace: &Workspace, ids: &[impl AsRef<str>]) -> Option<Update> {
        const FEW: usize = 8;
        if ids.is_empty() || ids.len() > FEW {
            return None;
        }
        let mut put = BTreeMap::new();
        for id in ids.iter().map(AsRef::as_ref) {
            let index = self.skills.iter().position(|it| it.row.skill.id.as_str() == id)?;
            let (before, after) = (&self.skills[index].row, workspace.row(id).ok()?);
            let (old, new) = (&before.skill, &after.skill);
            let is_queued = self.pending.iter().any(|row| row.item.skill == old.id);
            if is_queued || (&new.id, new.approval) != (&old.id, old.approval) {
                return None;
            }
            if after != *before {
                put.insert(index, CatalogRow::from(after));
            }
        }
        put.iter().for_each(|(&index, skill)| self.skills[index] = skill.clone());
        let skills = Delta { put: Vec::from_iter(put), removed: Vec::new() };
        Some(Update { skills, ..self.unchanged() })
    }

    /// These rows with only the skills `ids`. None if one has gone: the list has changed since.
    pub fn only(&self, ids: &[String]) -> Option<Self> {
        let ids: BTreeSet<&str> = ids.iter().map(String::as_str).collect();
        let named = self.skills.iter().filter(|it| ids.contains(it.row.skill.id.as_str()));
        let skills: Vec<_> = named.cloned().collect();
        (!ids.is_empty() && skills.len() == ids.len()).then(|| Self {
            skills,
            pending: self.pending.clone(),
            troubles: self.troubles.clone(),
        })
    }

    /// The skills that the catalog lists.
    pub fn listed(&self) -> usize {
        self.skills.iter().filter(|it| it.row.skill.approval != Approval::Pending).count()
    }

    pub fn since(&self, old: &Self) -> Update {
        Update {
            skills: Delta::between(&old.skills, &self.skills, |it| &it.row.skill.id),
            pending: Delta::between(&old.pending, &self.pending, |row| &row.item.id),
            ..self.unchanged()
        }
    }

    pub fn unchanged(&self) -> Update {
        Update {
            skills: Delta::none(),
            pending: Delta::none(),
            troubles: self.troubles.clone(),
            parts: BTreeSet::new(),
            polling: None,
            unsent: 0,
        }
    }
}

fn queue_rows(items: Vec<PendingItem>, skills: &[Row]) -> Vec<QueueRow> {
    let members = skills.iter().filter_map(|row| Some((row.skill.id.as_str(), row.pack.as_ref()?)));
    let packs: BTreeMap<_, _> = members.collect();
    let row = |item: PendingItem| {
        let pack = packs.get(item.skill.as_str()).copied();
        QueueRow::of(item, pack)
    };
    items.into_iter().map(row).collect()
}

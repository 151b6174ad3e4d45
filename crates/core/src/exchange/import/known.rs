//! What a workspace has imported before, by which a find is new, a repeat or an update.

use std::collections::HashMap;

use super::found::{Found, Incoming};
use crate::base::error::Result;
use crate::catalog::archive::slots::{self, Shelf};
use crate::catalog::scan;
use crate::disk::files::{read_json, visible_names};
use crate::review::proposal::{REQUEST_FILE, Request};
use crate::skill::bundle::read_document;
use crate::skill::id::SkillId;
use crate::skill::location::SKILL_FILE;
use crate::store::workspace::WorkspaceDir;

pub(super) const OURS: &str = "Mori Skills put it there";

pub(super) enum Familiarity {
    New,
    /// The source of this skill has moved on.
    Changed(SkillId),
    /// This very state was imported, as `skill`.
    Here {
        skill: SkillId,
        why: String,
    },
    /// The `/learn` command that connecting an agent installs.
    Ours,
}

#[derive(Default)]
pub(super) struct Known {
    /// The skill that each digest became, and why that is a reason not to import it again.
    digests: HashMap<String, (SkillId, String)>,
    /// As `digests`, for the updates that are pending or were rejected.
    updates: HashMap<String, (SkillId, String)>,
    /// The skill that follows each address, and the digest that it last took from there.
    followers: HashMap<String, (SkillId, Option<String>)>,
}

impl Known {
    pub fn read(workspace: &WorkspaceDir) -> Result<Self> {
        let mut known = Self::default();
        let update_in = |folder: &std::path::Path| {
            read_json::<Request>(&folder.join(REQUEST_FILE)).ok()??.import_digest
        };
        for (shelf, fate) in
            [(Shelf::Rejected, "It was rejected"), (Shelf::Archive, "It is in the archive")]
        {
            for slot in slots::slots(workspace, shelf)? {
                let Ok(slip) = slot.slip() else { continue };
                let fate =
                    (slip.id, format!("{fate} as '{}', and has not changed since", slot.name));
                if let Some(digest) = update_in(&slot.folder) {
                    known.updates.insert(digest, fate);
                } else if let Ok((document, _)) = read_document(&slot.folder.join(SKILL_FILE), "") {
                    let digest = document.lifecycle().import_digest.clone();
                    known.digests.extend(digest.map(|digest| (digest, fate)));
                }
            }
        }
        for name in visible_names(&workspace.pending_dir())? {
            if let (Some(digest), Ok(id)) =
                (update_in(&workspace.pending_dir().join(&name)), name.parse())
            {
                known
                    .updates
                    .insert(digest, (id, format!("Its update of '{name}' awaits approval")));
            }
        }
        for skill in scan::scan(workspace)?.skills {
            let digest = skill.card.import_digest;
            if let Some(digest) = &digest {
                known.note(digest.clone(), &skill.id);
            }
            if let Some(from) = skill.card.imported_from {
                known.followers.entry(from).or_insert((skill.id, digest));
            }
        }
        Ok(known)
    }

    pub fn note(&mut self, digest: String, id: &SkillId) {
        self.digests.insert(digest, (id.clone(), already_here(id)));
    }

    /// The skill that was imported from this address.
    pub fn follower(&self, from: &str) -> Option<&SkillId> {
        self.followers.get(from).map(|(id, _)| id)
    }

    /// So that a second copy of a changed skill counts as a repeat of its update, and not as new.
    pub fn put_followed_first(&self, finds: &mut [&Found]) {
        finds.sort_by_cached_key(|found| self.follower(&found.from).is_none());
    }

    pub fn familiarity(&self, found: &Found, incoming: &Incoming) -> Familiarity {
        let here = |(skill, why): &(SkillId, String)| Familiarity::Here {
            skill: skill.clone(),
            why: why.clone(),
        };
        let digest = &incoming.digest;
        match (self.followers.get(&found.from), self.updates.get(digest)) {
            _ if is_learn_command(incoming.bundle.document.frontmatter()) => Familiarity::Ours,
            (Some((id, taken)), _) if taken.as_ref() == Some(digest) => {
                Familiarity::Here { skill: id.clone(), why: already_here(id) }
            }
            (Some((id, _)), None) => Familiarity::Changed(id.clone()),
            (Some(_), Some(update)) => here(update),
            (None, update) => self.digests.get(digest).or(update).map_or(Familiarity::New, here),
        }
    }
}

pub(super) fn already_here(id: &SkillId) -> String {
    format!("It is already here as '{id}'")
}

/// Whether this SKILL.md is the `/learn` command, as this or another release wrote it.
pub(crate) fn is_learn_command(text: &str) -> bool {
    let frontmatter = text.split("\n---").next().unwrap_or_default();
    frontmatter.lines().any(|line| line == "name: learn") && frontmatter.contains("Mori Skills")
}

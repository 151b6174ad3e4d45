//! What a workspace has imported before, by which a find is new, a repeat or an update.

use std::collections::HashMap;

use super::followers::{Follower, Followers};
use super::found::{Found, Incoming};
use super::source::Finds;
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
    /// This skill, as it is built for another agent or lies in another copy of its pack.
    Build(SkillId),
    /// The `/learn` command that connecting an agent installs.
    Ours,
}

pub(super) struct Known {
    /// The skill that each digest became, and why that is a reason not to import it again.
    digests: HashMap<String, (SkillId, String)>,
    /// As `digests`, for the updates that are pending or were rejected.
    updates: HashMap<String, (SkillId, String)>,
    followers: Followers,
    /// For each pack that is here, whether any of its skills is switched on.
    packs_on: HashMap<String, bool>,
}

impl Known {
    pub fn read(workspace: &WorkspaceDir, finds: &Finds) -> Result<Self> {
        let skills = scan::scan(workspace)?.skills;
        let followers = Followers::of(&skills, finds);
        let mut known = Self {
            digests: HashMap::new(),
            updates: HashMap::new(),
            followers,
            packs_on: HashMap::new(),
        };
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
        for skill in skills {
            if let Some(member) = skill.card.pack {
                *known.packs_on.entry(member.pack.name).or_default() |= skill.card.enabled;
            }
            let fate = (skill.id.clone(), already_here(&skill.id));
            known.digests.extend(skill.card.import_digest.map(|digest| (digest, fate)));
        }
        Ok(known)
    }

    /// Not if the person has switched its pack off, here or in the agent.
    pub fn comes_switched_on(&self, found: &Found) -> bool {
        let here = found.pack.as_ref().and_then(|member| self.packs_on.get(&member.pack.name));
        !found.is_switched_off && here != Some(&false)
    }

    /// Notes that a find has become this skill, or its update.
    pub fn note(&mut self, digest: String, id: &SkillId) {
        self.digests.insert(digest, (id.clone(), already_here(id)));
    }

    /// Notes which skill a find stands for, so that its other builds are known as such.
    pub fn meet(&mut self, found: &Found, description: &str, id: &SkillId) {
        self.followers.meet(found, description, id);
    }

    /// The skill that takes its updates from this find.
    pub fn follower(&self, found: &Found) -> Option<&Follower> {
        self.followers.of_find(found)
    }

    /// So that a second copy of a changed skill counts as a repeat of its update, and not as new.
    pub fn put_followed_first(&self, finds: &mut [&Found]) {
        super::followers::put_best_first(finds);
        finds.sort_by_cached_key(|found| self.follower(found).is_none());
    }

    pub fn familiarity(&self, found: &Found, incoming: &Incoming) -> Familiarity {
        let here = |(skill, why): &(SkillId, String)| Familiarity::Here {
            skill: skill.clone(),
            why: why.clone(),
        };
        let (digest, document) = (&incoming.digest, &incoming.bundle.document);
        match (self.follower(found), self.updates.get(digest)) {
            _ if is_learn_command(document.frontmatter()) => Familiarity::Ours,
            (Some(Follower { id, digest: taken, .. }), _) if taken.as_ref() == Some(digest) => {
                Familiarity::Here { skill: id.clone(), why: already_here(id) }
            }
            (Some(follower), None) => Familiarity::Changed(follower.id.clone()),
            (Some(_), Some(update)) => here(update),
            (None, update) => self.digests.get(digest).or(update).map(here).unwrap_or_else(|| {
                let built = self.followers.built_as(found, document.description());
                built.cloned().map_or(Familiarity::New, Familiarity::Build)
            }),
        }
    }
}

pub(super) fn another_build(id: &SkillId) -> String {
    format!("It is another build or copy of '{id}'")
}

pub(super) fn already_here(id: &SkillId) -> String {
    format!("It is already here as '{id}'")
}

/// Whether this SKILL.md is the `/learn` command, as this or another release wrote it.
pub(crate) fn is_learn_command(text: &str) -> bool {
    let frontmatter = text.split("\n---").next().unwrap_or_default();
    frontmatter.lines().any(|line| line == "name: learn") && frontmatter.contains("Mori Skills")
}

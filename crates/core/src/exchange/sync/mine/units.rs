//! What travels between the person's machines, grouped into the things that change as one.
//!
//! The repository has the library's own layout. A path that is not named here never leaves a
//! machine, and is never written to one.

use std::collections::BTreeMap;

use super::super::SyncedKind;
use super::super::checkout::Tree;
use crate::disk::log::{LOGS, is_log_name};
use crate::serve::learning::entry::Layer;
use crate::serve::routing::TIED;
use crate::skill::bundle::is_clutter;
use crate::skill::id::{SkillId, name_fault};
use crate::skill::location::SKILL_FILE;
use crate::store::listing::is_passed_over;
use crate::store::places::Place;

/// A copy of the profile's `name.json`, which each of its workspaces carries.
pub(super) const PROFILE_FILE: &str = "profile.json";
pub(super) const TRAVELLING_FILES: [&str; 3] = ["name.json", PROFILE_FILE, "learning.json"];
pub(super) const TRAVELLING_FOLDERS: [&str; 9] =
    ["skills", "history", "pending", "skills_archive", "rejected", "tags", "switches", TIED, LOGS];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    /// Its files and its history.
    Skill,
    Proposal,
    Archived,
    Rejected,
    /// One machine's log.
    Log,
    /// Lessons, playbooks or memory, as the one file `<layer>.md`.
    Layer,
    /// A small file on its own, named by its path.
    File,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Unit {
    pub kind: Kind,
    pub name: String,
}

/// The files of each unit, by their paths in the workspace.
pub(super) type Units = BTreeMap<Unit, Tree>;

impl Unit {
    pub fn new(kind: Kind, name: &str) -> Self {
        Self { kind, name: name.to_owned() }
    }

    pub fn of(path: &str) -> Option<Self> {
        use Kind::*;
        let parts: Vec<&str> = path.splitn(4, '/').collect();
        let named = |kind, name: &str| is_id(name).then(|| Self::new(kind, name));
        let is_skill = |name: &str| !is_passed_over(name);
        match parts[..] {
            ["skills", file] if is_skill(file) => named(Skill, markdown_stem(file)?),
            ["history", ".archive", name, _] | ["skills_archive", name, _, ..] => {
                named(Archived, name)
            }
            ["history", ".rejected", name, _] | ["rejected", name, _, ..] => named(Rejected, name),
            ["history", ".outside-new" | ".outside-edited", _] => Some(Self::new(File, path)),
            ["skills" | "history", id, _, ..] if is_skill(id) => named(Skill, id),
            ["pending", id, _, ..] => named(Proposal, id),
            [LOGS, file] => is_log_name(file.strip_suffix(".jsonl")?).then(|| Self::new(Log, path)),
            ["tags" | "switches" | TIED, _, ..] => Some(Self::new(File, path)),
            [file] if TRAVELLING_FILES.contains(&file) => Some(Self::new(File, path)),
            [file] => layer_of(file).map(|layer| Self::new(Layer, layer.name())),
            _ => None,
        }
    }

    /// What it becomes when the skill `from` is renamed, if it belongs to that skill.
    pub fn under_id(&self, from: &str, to: &str) -> Option<Self> {
        let name = match (self.kind, self.name.rsplit_once('/')) {
            (Kind::Skill | Kind::Proposal, _) if self.name == from => to.to_owned(),
            (Kind::File, Some(("switches/skills", file)))
                if file.strip_suffix(".json") == Some(from) =>
            {
                format!("switches/skills/{to}.json")
            }
            (Kind::File, Some((tag, id)))
                if id == from && tag.strip_prefix("tags/").is_some_and(|it| !it.contains('/')) =>
            {
                format!("{tag}/{to}")
            }
            _ => return None,
        };
        Some(Self { kind: self.kind, name })
    }

    /// The folders that are wholly its own.
    pub fn folders(&self) -> Vec<String> {
        let parents: &[&str] = match self.kind {
            Kind::Skill => &["skills", "history"],
            Kind::Proposal => &["pending"],
            Kind::Archived => &["skills_archive", "history/.archive"],
            Kind::Rejected => &["rejected", "history/.rejected"],
            Kind::Log | Kind::Layer | Kind::File => &[],
        };
        parents.iter().map(|parent| format!("{parent}/{}", self.name)).collect()
    }

    /// None for what the person does not think of as a change.
    pub fn shown_kind(&self) -> Option<SyncedKind> {
        Some(match self.kind {
            Kind::Skill => SyncedKind::Skill,
            Kind::Proposal => SyncedKind::Proposal,
            Kind::Archived => SyncedKind::Archived,
            Kind::Rejected => SyncedKind::Rejected,
            Kind::Layer => SyncedKind::Learning,
            Kind::File if !self.name.starts_with("history/") && !self.name.starts_with(TIED) => {
                SyncedKind::Setting
            }
            Kind::File | Kind::Log => return None,
        })
    }
}

pub(super) fn grouped(files: Tree) -> Units {
    let mut units = Units::new();
    for (path, blob) in files {
        if let Some(unit) = Unit::of(&path) {
            units.entry(unit).or_default().insert(path, blob);
        }
    }
    units
}

pub(super) fn prefix(Place { profile, workspace }: &Place) -> String {
    format!("profiles/{profile}/workspaces/{workspace}/")
}

/// The places that a repository has files of.
pub(super) fn places_in(tree: &Tree) -> Vec<Place> {
    let mut places: Vec<Place> = Vec::new();
    let mut last = String::from("/");
    for path in tree.keys() {
        if !path.starts_with(&last)
            && let ["profiles", profile, "workspaces", workspace, _] =
                path.splitn(5, '/').collect::<Vec<_>>()[..]
            && is_id(profile)
            && is_id(workspace)
        {
            let place = Place { profile: profile.into(), workspace: workspace.into() };
            last = prefix(&place);
            places.push(place);
        }
    }
    places
}

/// The files under `prefix`, without it.
pub(in super::super) fn under(tree: &Tree, prefix: &str) -> Tree {
    let inside = tree.range(prefix.to_owned()..);
    inside
        .map_while(|(path, blob)| Some((path.strip_prefix(prefix)?.to_owned(), blob.clone())))
        .collect()
}

/// Whether a file or folder may have this name, here and in a repository.
pub(super) fn is_travelling_name(name: &str) -> bool {
    let is_ours = matches!(name, ".mori-proposal.json" | ".mori-states");
    let is_odd = matches!(name, "" | "." | "..") || name.eq_ignore_ascii_case(".git");
    !is_odd && (is_ours || !is_clutter(name)) && (cfg!(unix) || name_fault(name).is_none())
}

pub(super) fn layer_of(file: &str) -> Option<Layer> {
    Layer::ALL.into_iter().find(|layer| file.strip_suffix(".md") == Some(layer.name()))
}

/// The path of a skill's SKILL.md, or of the single file that it is.
pub(super) fn document_in(files: &Tree) -> Option<&String> {
    files.keys().rfind(|path| match path.split('/').collect::<Vec<_>>()[..] {
        ["skills", _] => true,
        ["skills", _, file] => file == SKILL_FILE,
        _ => false,
    })
}

/// The texts that a skill's history holds, by git's names for them.
pub(super) fn versions_in(files: &Tree) -> impl Iterator<Item = &str> {
    let is_version = |path: &str| {
        path.starts_with("history/") && path.ends_with(".md") && path.matches('/').count() == 2
    };
    files.iter().filter(move |(path, _)| is_version(path)).map(|(_, blob)| blob.id.as_str())
}

/// A skill's files as they would be under another id.
pub(super) fn renamed(files: &Tree, from: &str, to: &str) -> Tree {
    let moved = |path: &str| {
        let (parent, rest) = path.split_once('/')?;
        Some(format!("{parent}/{to}{}", rest.strip_prefix(from)?))
    };
    files.iter().filter_map(|(path, blob)| Some((moved(path)?, blob.clone()))).collect()
}

fn markdown_stem(file: &str) -> Option<&str> {
    file.rsplit_once('.')
        .filter(|(_, ending)| ending.eq_ignore_ascii_case("md"))
        .map(|(stem, _)| stem)
}

fn is_id(name: &str) -> bool {
    name.parse::<SkillId>().is_ok()
}

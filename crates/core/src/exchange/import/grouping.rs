//! Tells which pack each find belongs to, and sets aside what only lies about in one.

use std::collections::{HashMap, HashSet};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use super::found::{Found, is_skill_file};
use super::source::{Finds, origin_name};
use crate::base::problem::Problem;
use crate::catalog::installed::manifest;
use crate::catalog::scan::Scanned;
use crate::disk::files::{decode_text, read_limited, resolved};
use crate::skill::document::veil::is_veil;
use crate::skill::pack::{Membership, Pack};

/// Folders whose skills are a test's input.
const FIXTURES: [&str; 5] = ["fixtures", "__fixtures__", "testdata", "test-data", "__tests__"];
/// In a pack these are too, while elsewhere they may be a category.
const TESTS: [&str; 2] = ["test", "tests"];

/// What a pack's top folder says of it.
#[derive(Clone)]
struct Top {
    folder: PathBuf,
    pack: Pack,
    /// Whether it gives its own name, by which it is known wherever it lies.
    is_declared: bool,
    is_plugin: bool,
}

/// The search that made the finds.
pub(super) struct Searched<'s> {
    pub root: &'s Path,
    /// Whether a folder is too high up to be a pack, as a home folder in git is.
    pub is_too_high: &'s dyn Fn(&Path) -> bool,
    /// The repository that `root` was unpacked from.
    pub repository: Option<Pack>,
}

pub(super) fn group(finds: &mut Finds, searched: &Searched) {
    let mut tops = HashMap::new();
    let mut grouped: Vec<(Found, Option<Top>)> = Vec::new();
    let mut seen = HashSet::new();
    for mut found in std::mem::take(&mut finds.skills) {
        let folders = found.real.ancestors().skip(1);
        let top = folders.take_while(|folder| !(searched.is_too_high)(folder)).find_map(|folder| {
            tops.entry(folder.to_owned())
                .or_insert_with(|| {
                    top_at(folder, searched.repository.clone().filter(|_| folder == searched.root))
                })
                .clone()
        });
        if leads_to_its_folder(&found, top.is_some()) {
            found = Found::at(found.real, &found.origin);
        }
        found.lineage = folder_address(searched.root);
        if seen.insert(found.document.clone()) {
            grouped.push((found, top));
        }
    }
    let mut members: HashMap<PathBuf, HashSet<String>> = HashMap::new();
    for (found, top) in grouped.iter().filter(|(found, _)| found.folder.is_some()) {
        if let Some(top) = top {
            members.entry(top.folder.clone()).or_default().insert(found.stem());
        }
    }
    for (mut found, top) in grouped {
        let size = top.as_ref().and_then(|top| members.get(&top.folder)).map_or(0, HashSet::len);
        let is_top = top.as_ref().is_some_and(|top| found.real.parent() == Some(&top.folder));
        // A repository that is one skill is just that skill.
        let top = top.filter(|top| !is_top || size > 1 || top.is_plugin);
        if is_fixture(&found, top.as_ref(), searched.root) {
            finds.skipped.push(Problem::at(&found.document, "It is sample data for a test"));
        } else if let Some(top) = top {
            if is_superseded(&top, tops.values().flatten()) {
                let why =
                    format!("It belongs to {}, and a later version of that is there too", top.pack);
                finds.skipped.push(Problem::at(&found.document, why));
            } else if size == 0 || !is_mere_page(&found, &top) {
                // Many projects are called `web`, and each has skills of its own.
                let is_project = !top.folder.starts_with(searched.root)
                    && searched.root.starts_with(&top.folder);
                found.join(
                    top.pack,
                    &top.folder,
                    top.is_plugin || (top.is_declared && !is_project),
                );
                found.is_pack_top = is_top && found.folder.is_some() && size > 2;
                finds.skills.push(found);
            }
        } else {
            finds.skills.push(found);
        }
    }
}

impl Found {
    pub(super) fn join(&mut self, pack: Pack, root: &Path, is_declared: bool) {
        // Clients keep a plugin in `<name>/<version>`.
        let versions =
            root.parent().filter(|it| it.ends_with(&pack.name) && !root.ends_with(&pack.name));
        self.replaces_its_lineage = is_declared && versions.is_some();
        self.lineage = folder_address(versions.filter(|_| is_declared).unwrap_or(root));
        self.is_pack_declared = is_declared;
        self.pack = Some(Membership { pack, root: root.display().to_string() });
    }
}

fn folder_address(folder: &Path) -> String {
    format!("{}{MAIN_SEPARATOR}", folder.display())
}

/// The pack whose top folder this is.
pub(super) fn pack_at(folder: &Path) -> Option<Pack> {
    top_at(folder, None).map(|top| top.pack)
}

/// A pack that is named for its folder gets the folder above into its name, if another has the name.
pub(super) fn keep_apart(finds: &mut Finds, skills: &[Scanned]) {
    let place = |root: &str| root.split('#').next().unwrap_or(root).to_owned();
    let here = skills.iter().filter_map(|skill| skill.card.pack.as_ref());
    let mut names: HashMap<String, String> =
        here.map(|it| (place(&it.root), it.pack.name.clone())).collect();
    names.retain(|place, _| !Path::new(place).is_absolute() || Path::new(place).exists());
    names.retain(|place, _| !is_veil(place));
    let unnamed = finds.skills.iter_mut().filter(|found| !found.is_pack_declared);
    for Membership { pack, root } in unnamed.filter_map(|found| found.pack.as_mut()) {
        let place = place(root);
        if !names.contains_key(&place) {
            let depth = pack.name.split('/').count();
            let above = place.rsplit(['/', '\\', ':']).filter(|part| !part.is_empty()).nth(depth);
            let above = above.filter(|_| names.values().any(|name| *name == pack.name));
            let name = above.map_or(pack.name.clone(), |above| format!("{above}/{}", pack.name));
            names.insert(place.clone(), name);
        }
        pack.name.clone_from(&names[&place]);
    }
}

fn top_at(folder: &Path, repository: Option<Pack>) -> Option<Top> {
    let manifest = manifest::in_folder(folder);
    let is_plugin = manifest.is_some();
    let top = |name, version, is_declared| {
        Some(Top {
            folder: folder.to_owned(),
            pack: Pack { name, version },
            is_declared,
            is_plugin,
        })
    };
    if let Some(declared) = manifest {
        let version = manifest::text(&declared["version"]).or(repository.and_then(|it| it.version));
        return top(manifest::text(&declared["name"])?, version, true);
    }
    let stated = read_limited(&folder.join("VERSION"), 100, "").ok();
    let stated = stated.and_then(|bytes| manifest::text(&decode_text(&bytes)?.into()));
    let package = manifest::json(&folder.join("package.json")).unwrap_or_default();
    // A package that is called something else is a tool of the repository, not the collection.
    let name = manifest::text(&package["name"]).filter(|name| *name == origin_name(folder));
    let version = stated.or(manifest::text(&package["version"]).filter(|_| name.is_some()));
    let is_clone = folder.join(".git").exists();
    match (name, repository) {
        // An installer that copies a collection into a project leaves `.git` behind.
        (Some(name), it) if is_clone || it.is_some() || folder.join("VERSION").is_file() => {
            top(name, version, true)
        }
        (_, Some(repository)) => top(repository.name, version.or(repository.version), false),
        _ if is_clone => top(origin_name(folder), version, false),
        _ => None,
    }
}

/// Installers make a folder that holds only a link to a SKILL.md. The skill's files lie beside that file.
fn leads_to_its_folder(found: &Found, is_in_pack: bool) -> bool {
    let (Some(folder), Some(real)) = (&found.folder, found.real.parent()) else { return false };
    let mut entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    found.document.is_symlink()
        && is_skill_file(&found.real)
        && real != resolved(folder)
        && (is_in_pack
            || (real.file_name() == folder.file_name() && entries.all(|it| it.path().is_symlink())))
}

fn is_fixture(found: &Found, top: Option<&Top>, searched: &Path) -> bool {
    let above = found.entry().parent().and_then(|above| above.strip_prefix(searched).ok());
    let within = top.and_then(|top| found.entry().parent()?.strip_prefix(&top.folder).ok());
    let has = |path: Option<&Path>, names: &[&str]| {
        path.into_iter().flatten().any(|part| names.iter().any(|name| part == *name))
    };
    let before_skills: Option<PathBuf> =
        within.map(|path| path.iter().take_while(|part| *part != "skills").collect());
    has(above, &FIXTURES) || (has(above, &TESTS) && has(before_skills.as_deref(), &TESTS))
}

fn is_superseded<'t>(top: &Top, mut all: impl Iterator<Item = &'t Top>) -> bool {
    let standing = |top: &Top| (!top.folder.join(".orphaned_at").exists(), top.pack.release());
    all.any(|other| {
        other.pack.name == top.pack.name
            && other.folder != top.folder
            && other.folder.parent() == top.folder.parent()
            && standing(other) > standing(top)
    })
}

/// A pack's documentation and subagents have descriptions too.
fn is_mere_page(found: &Found, top: &Top) -> bool {
    let within = found.real.parent().and_then(|it| it.strip_prefix(&top.folder).ok());
    let has = |names: &[&str]| {
        within.into_iter().flatten().any(|it| names.iter().any(|name| it == *name))
    };
    found.folder.is_none()
        && !has(&["skills", "commands"])
        && (top.is_plugin || has(&["agents", "docs", ".github"]))
}

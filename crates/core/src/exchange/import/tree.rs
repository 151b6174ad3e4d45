//! Which files of a repository's commit are unpacked, and what becomes of its links and submodules.

use std::collections::{BTreeMap, HashMap};
use std::io::{self, Read};
use std::path::Path;

use super::address::without_secret;
use super::git::Git;
use super::unpack::{Unpacked, is_unwanted};
use crate::base::error::{At, Result};
use crate::catalog::installed::manifest;
use crate::skill::location::SKILL_FILE;
use crate::skill::stand_in::SUBMODULE_FILE;

const LONGEST_LINK: u64 = 4096;
const LONGEST_LIST: u64 = 1 << 20;

#[derive(Clone)]
pub(super) struct TreeEntry {
    pub path: String,
    pub mode: String,
    pub object: String,
    pub size: u64,
}

pub(super) struct Planned {
    pub files: Vec<TreeEntry>,
    /// The submodules outside any skill, which may hold skills, each with what to say of it.
    pub submodules: Vec<(String, String)>,
}

/// These parts, and for each skill among them that is no longer there, the folders of its name.
pub(super) fn with_moved(parts: &[String], tree: &[TreeEntry]) -> Vec<String> {
    let mut all = parts.to_vec();
    for part in
        parts.iter().filter(|part| !tree.iter().any(|it| Path::new(&it.path).starts_with(part)))
    {
        let name = Path::new(part.rsplit('/').next().unwrap_or(part));
        let skills = tree.iter().map(|it| it.path.strip_suffix("/SKILL.md").unwrap_or(&it.path));
        all.extend(skills.filter(|skill| Path::new(skill).ends_with(name)).map(str::to_owned));
    }
    all
}

/// Whether a file gives the name or version of a pack that one of these parts is in.
pub(super) fn describes_a_pack(entry: &TreeEntry, parts: &[String]) -> bool {
    let mut files = manifest::FILES.iter().chain(&["plugin.json", "package.json", "VERSION"]);
    files.any(|file| {
        let folder = entry.path.strip_suffix(file).filter(|it| it.is_empty() || it.ends_with('/'));
        folder.is_some_and(|folder| parts.iter().any(|part| part.starts_with(folder)))
    })
}

/// A link to a file of the repository becomes a copy, as does a skill's link to a folder. No other is kept.
pub(super) fn plan<'t>(
    git: &Git,
    wanted: impl Iterator<Item = &'t TreeEntry>,
    tree: &[TreeEntry],
    unpacked: &mut Unpacked,
) -> Result<Planned> {
    let is_file = |entry: &TreeEntry| entry.mode.starts_with("100");
    let (mut files, others): (Vec<_>, Vec<_>) = wanted.cloned().partition(is_file);
    let (links, others): (Vec<_>, Vec<_>) =
        others.into_iter().partition(|entry| entry.mode == "120000");
    let by_path: BTreeMap<&str, &TreeEntry> =
        tree.iter().filter(|entry| is_file(entry)).map(|file| (&*file.path, file)).collect();
    let is_in_skill = |path: &str| {
        let folders = path.match_indices('/').map(|(at, _)| &path[..=at]);
        std::iter::once("")
            .chain(folders)
            .any(|it| by_path.contains_key(&*format!("{it}{SKILL_FILE}")))
    };
    git.read_each(&links, |TreeEntry { path, .. }, content| {
        let target = io::read_to_string(content.take(LONGEST_LINK)).unwrap_or_default();
        let (to, before) = (followed(path, &target).unwrap_or_default(), files.len());
        files.extend(
            by_path.get(&*to).map(|&file| TreeEntry { path: path.clone(), ..file.clone() }),
        );
        let folder = format!("{to}/");
        let is_skill = by_path.contains_key(&*format!("{folder}{SKILL_FILE}"));
        if is_in_skill(path)
            && !is_skill
            && !path.starts_with(&folder)
            && files.len() <= super::unpack::MAX_FILES
        {
            let inner = by_path
                .range(&*folder..)
                .map_while(|(it, file)| Some((it.strip_prefix(&folder)?, *file)));
            let inner = inner.filter(|(rest, _)| !is_unwanted(rest));
            files.extend(
                inner.map(|(rest, file)| TreeEntry {
                    path: format!("{path}/{rest}"),
                    ..file.clone()
                }),
            );
        }
        let note = if files.len() > before {
            format!("{path} is a link, and is copied from {to}")
        } else {
            format!("{path} is left out: it is a link to {target}, not to a file of the repository")
        };
        unpacked.note(path, note);
        Ok(())
    })?;
    let mut urls = HashMap::new();
    if let Some(&list) = by_path.get(".gitmodules").filter(|_| !others.is_empty()) {
        git.read_each(std::slice::from_ref(list), |_, content| {
            urls =
                submodule_urls(&io::read_to_string(content.take(LONGEST_LIST)).unwrap_or_default());
            Ok(())
        })?;
    }
    let mut submodules = Vec::new();
    for TreeEntry { path, .. } in others {
        let url = urls.get(&path).map_or("its own address".to_owned(), |url| without_secret(url));
        if is_in_skill(&path) {
            let text = format!(
                "This folder is a git submodule, which was not imported. Its files are at {url}\n"
            );
            let file = format!("{path}/{SUBMODULE_FILE}");
            unpacked
                .write(&file, &mut text.as_bytes(), text.len() as u64, false)
                .at(file.as_ref())?;
        } else {
            submodules.push((path, format!("It is a submodule, which is not fetched. If it holds skills, import them from {url}")));
        }
    }
    Ok(Planned { files, submodules })
}

/// The address of each submodule by its path, from the text of `.gitmodules`.
fn submodule_urls(list: &str) -> HashMap<String, String> {
    let entry = |section: &str| {
        let value = |key: &str| {
            let mut settings = section.lines().filter_map(|line| line.split_once('='));
            settings.find(|(name, _)| name.trim() == key).map(|(_, value)| value.trim().to_owned())
        };
        value("path").zip(value("url"))
    };
    list.split("[submodule").filter_map(entry).collect()
}

/// The path in the repository that a link leads to, unless it leads out.
fn followed(link: &str, target: &str) -> Option<String> {
    let mut parts: Vec<&str> = link.split('/').collect();
    parts.pop();
    for part in target.split('/') {
        match part {
            ".." => drop(parts.pop()?),
            "" | "." => {}
            name => parts.push(name),
        }
    }
    (!target.starts_with('/')).then(|| parts.join("/"))
}

//! Why an original must stay where it is. Only a plain skill that stands by itself may be moved.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::found::Found;
use super::source::Finds;
use super::{git, plugged};
use crate::base::clients::Client;
use crate::base::clients::table::AGENTS;
use crate::base::machine::Machine;
use crate::catalog::installed::manifest;
use crate::disk::files::{decode_text, read_limited, resolved};
use crate::skill::bundle::is_clutter;

/// What else there is around the originals.
pub(super) struct Surroundings<'s> {
    machine: Option<&'s Machine>,
    /// The links in agents' folders, each with where it leads.
    links: Vec<(PathBuf, PathBuf)>,
    /// The skills and settings files that may name a path, with their text.
    texts: Vec<(PathBuf, String)>,
}

impl<'s> Surroundings<'s> {
    pub fn of(finds: &'s Finds) -> Self {
        let machine = finds.machine.as_ref();
        let links = links_in_agents(machine, &finds.projects).into_iter();
        let mut files: Vec<PathBuf> = finds.skills.iter().map(|it| it.document.clone()).collect();
        for (client, machine) in
            machine.into_iter().flat_map(|it| Client::each().map(move |c| (c, it)))
        {
            files.extend([client.hooks_path(machine), client.servers_path(machine)]);
            files.extend(INSTRUCTIONS.map(|name| client.folder(machine).join(name)));
        }
        for project in &finds.projects {
            files.extend(INSTRUCTIONS.iter().chain(&PROJECT_SETTINGS).map(|it| project.join(it)));
        }
        let text = |file: PathBuf| {
            let text = decode_text(&read_limited(&file, 16 << 20, "").ok()?)?;
            Some((file, text.replace("\\\\", "/").replace('\\', "/")))
        };
        Self {
            machine,
            links: links.map(|link| (resolved(&link), link)).map(|(to, link)| (link, to)).collect(),
            texts: files.into_iter().filter_map(text).collect(),
        }
    }

    pub fn obstacle(&self, found: &Found) -> Option<String> {
        let (entry, root) = (found.entry(), &found.live_in.as_ref()?.path);
        let mut way = entry.ancestors().take_while(|folder| folder != root);
        if let Some(member) = found
            .pack
            .as_ref()
            .filter(|it| !root.starts_with(&it.root) || root == Path::new(&it.root))
        {
            Some(format!("it is part of {}, which its installer looks after", member.pack.name))
        } else if entry == root {
            Some("it is the agent's whole folder".to_owned())
        } else if !entry.starts_with(root) {
            Some("the agent reaches it through a link".to_owned())
        } else if let Some(link) = way.find(|folder| folder.is_symlink()) {
            Some(format!("it belongs to the folder that {} links to", link.display()))
        } else if plugged::is_command(found) {
            Some("it is a command, which you call by its name".to_owned())
        } else {
            (self.owner(entry, root).or_else(|| stray_in(entry)))
                .or_else(|| self.pointer_to(entry))
                .or_else(|| self.reach_of(found))
        }
    }

    fn owner(&self, entry: &Path, root: &Path) -> Option<String> {
        let name = entry.file_name()?.to_str()?;
        let locks = [".skill-lock.json", "../skills-lock.json"].map(|it| root.with_file_name(it));
        let lists =
            |lock: &&PathBuf| manifest::json(lock).is_ok_and(|it| !it["skills"][name].is_null());
        if let Some(lock) = locks.iter().find(lists) {
            return Some(format!(
                "an installer manages it, according to {}",
                resolved(lock).display()
            ));
        }
        let repository = entry.ancestors().find(|folder| folder.join(".git").exists())?;
        match self.machine.and_then(|machine| git::tracks(repository, entry, machine)) {
            Some(false) if repository != entry => None,
            Some(_) => Some(format!("git tracks it, in {}", repository.display())),
            None => Some(format!(
                "it is in {}, and git cannot say whether it tracks it",
                repository.display()
            )),
        }
    }

    fn pointer_to(&self, entry: &Path) -> Option<String> {
        let link =
            self.links.iter().find(|(link, to)| to.starts_with(entry) && !link.starts_with(entry));
        if let Some((link, _)) = link {
            return Some(format!("{} is a link to it", link.display()));
        }
        let name = entry.file_name()?.to_string_lossy();
        let paths = [path_end(entry), format!("../{name}")];
        let names_it = |(file, text): &&(PathBuf, String)| {
            !file.starts_with(entry) && paths.iter().any(|path| mentions(text, path))
        };
        self.texts.iter().find(names_it).map(|(file, _)| format!("{} points to it", file.display()))
    }

    fn reach_of(&self, found: &Found) -> Option<String> {
        let (_, text) = self.texts.iter().find(|(file, _)| *file == found.document)?;
        if mentions(text, &path_end(found.entry())) {
            return Some(
                "it names its own files by their full paths, which would change".to_owned(),
            );
        }
        let beside = found.document.parent()?;
        let words = text.split(|c: char| c.is_whitespace() || "()`\"'<>#".contains(c));
        let mut paths = words.filter_map(|word| Some(&word[word.find("../")?..]));
        let leads_somewhere =
            |path: &&str| path.contains(char::is_alphanumeric) && beside.join(path).exists();
        let path =
            paths.by_ref().map(|path| path.trim_end_matches(['.', ','])).find(leads_somewhere)?;
        Some(format!("it needs {path}, which is outside its folder"))
    }
}

const INSTRUCTIONS: [&str; 3] = ["CLAUDE.md", "AGENTS.md", "GEMINI.md"];
const PROJECT_SETTINGS: [&str; 3] =
    [".claude/settings.json", ".claude/settings.local.json", ".mcp.json"];

/// The end of a path, such as `.claude/skills/jam`, which is the same however its start is spelled.
fn path_end(entry: &Path) -> String {
    let mut parts: Vec<_> = entry.iter().rev().take(3).map(|part| part.to_string_lossy()).collect();
    parts.reverse();
    parts.join("/")
}

fn mentions(text: &str, path: &str) -> bool {
    let goes_on = |c: char| c.is_alphanumeric() || "-_".contains(c);
    text.match_indices(path).any(|(at, _)| !text[at + path.len()..].starts_with(goes_on))
}

/// What a copy of the skill lacks.
fn stray_in(entry: &Path) -> Option<String> {
    let walk = WalkDir::new(entry).into_iter();
    let mut inner =
        walk.filter_entry(|it| !is_clutter(&it.file_name().to_string_lossy())).flatten();
    let leads_out =
        |it: &walkdir::DirEntry| it.path_is_symlink() && !resolved(it.path()).starts_with(entry);
    let link = inner.find(leads_out)?;
    Some(format!("{} is a link to something outside it", link.path().display()))
}

/// The links in the folders that agents read, and in the folders in those.
pub(super) fn links_in_agents(
    machine: Option<&Machine>,
    projects: &[PathBuf],
) -> BTreeSet<PathBuf> {
    let folders = AGENTS.iter().flat_map(|agent| {
        let in_projects = projects.iter().flat_map(|project| agent.project_folders(project));
        machine.into_iter().flat_map(|machine| agent.user_folders(machine)).chain(in_projects)
    });
    let folders: BTreeSet<PathBuf> = folders.collect();
    let mut links: BTreeSet<PathBuf> =
        folders.iter().filter(|it| it.is_symlink() && !it.exists()).cloned().collect();
    for folder in
        folders.iter().filter_map(|it| dunce::canonicalize(it).ok()).collect::<BTreeSet<_>>()
    {
        let entries = WalkDir::new(folder).min_depth(1).max_depth(3).into_iter();
        let entries =
            entries.filter_entry(|it| !is_clutter(&it.file_name().to_string_lossy())).flatten();
        links.extend(
            entries.filter(walkdir::DirEntry::path_is_symlink).map(walkdir::DirEntry::into_path),
        );
    }
    links
}

/// A sentence for each link in an agent's folders that leads nowhere.
pub(crate) fn dangling_links(machine: &Machine, projects: &[PathBuf]) -> Vec<String> {
    let links = links_in_agents(Some(machine), projects).into_iter().filter(|link| !link.exists());
    let sentence = |link: PathBuf| {
        let target = fs::read_link(&link).unwrap_or_default();
        format!(
            "{} is a link to {}, which is not there. Put that back, or remove the link",
            link.display(),
            target.display()
        )
    };
    links.map(sentence).collect()
}

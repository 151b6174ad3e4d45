//! The skills that agents have by themselves, read from the disk as it is now.

pub(crate) mod manifest;
pub(crate) mod plugins;

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use self::plugins::Plugin;
use super::scan::Card;
use crate::base::clients::Client;
use crate::base::clients::table::Agent;
use crate::base::error::OrLog;
use crate::base::machine::Machine;
use crate::disk::files::resolved;
use crate::skill::bundle::{is_clutter, read_document};
use crate::skill::id::SkillId;
use crate::skill::location::SKILL_FILE;

/// How many folders deep the agents that search at all look for a skill.
const DEEPEST: usize = 4;

/// One place in which an agent has a skill.
#[derive(Clone)]
pub(crate) struct Installed {
    pub agent: &'static Agent,
    /// Its SKILL.md or its command's file, as the agent reaches it.
    pub document: PathBuf,
    /// The only project in which the agent has it.
    pub project: Option<PathBuf>,
    pub plugin: Option<Plugin>,
}

impl Installed {
    /// What the agent calls it.
    pub fn name(&self) -> String {
        let stem = stem_of(&self.document);
        let own = if self.agent.id == Client::ClaudeCode.id() {
            self.namespace() + stem
        } else {
            read_document(&self.document, stem).map_or(stem.into(), |(it, _)| it.name().into())
        };
        let has_namespaces = [Client::ClaudeCode, Client::Codex].map(Client::id);
        match self.plugin.as_ref().filter(|_| has_namespaces.contains(&self.agent.id)) {
            Some(plugin) => format!("{}:{own}", plugin.name),
            None => own,
        }
    }

    /// Claude Code calls `commands/git/squash.md` by the name `git:squash`.
    fn namespace(&self) -> String {
        let is_skill =
            self.document.file_name().is_some_and(|it| it.eq_ignore_ascii_case(SKILL_FILE));
        let Some(folder) = self.document.parent().filter(|_| !is_skill) else {
            return String::new();
        };
        let top = match &self.plugin {
            Some(plugin) => Some(plugin.root.join("commands")),
            None => folder.ancestors().find(|it| it.ends_with("commands")).map(Path::to_owned),
        };
        let inner = top.and_then(|top| folder.strip_prefix(top).ok());
        inner.into_iter().flatten().map(|part| part.to_string_lossy().into_owned() + ":").collect()
    }
}

/// A folder and those above it, up to its repository's root. Agents read the skills of each.
pub(crate) fn projects_at(folder: &Path) -> Vec<PathBuf> {
    let to_root = folder.ancestors().position(|folder| folder.join(".git").exists());
    folder.ancestors().take(to_root.unwrap_or(0) + 1).map(Path::to_owned).collect()
}

/// Every skill, command and plugin's skill that an agent has while it works in these projects.
pub(crate) fn in_agent(
    agent: &'static Agent,
    machine: &Machine,
    projects: &[PathBuf],
) -> Vec<Installed> {
    let mut all = Vec::new();
    let mut add = |documents: Vec<PathBuf>, project: Option<&PathBuf>, plugin: Option<&Plugin>| {
        all.extend(documents.into_iter().map(|document| Installed {
            agent,
            document,
            project: project.cloned(),
            plugin: plugin.cloned(),
        }));
    };
    let depth = if agent.reads_one_level { 1 } else { DEEPEST };
    let projects = || projects.iter().filter(|project| *project != machine.home());
    for project in std::iter::once(None).chain(projects().map(Some)) {
        let folders = match project {
            Some(project) => agent.project_folders(project),
            None => agent.user_folders(machine),
        };
        folders.iter().for_each(|folder| add(skills_in(folder, depth), project, None));
        if let Some(folder) = commands_folder(agent, &folders) {
            add(commands_in(&folder), project, None);
        }
    }
    let plugins = plugins::of(agent, machine);
    for plugin in plugins.iter().flatten() {
        if plugin.project.as_ref().is_none_or(|own| projects().any(|project| project == own)) {
            add(plugin.documents(), plugin.project.as_ref(), Some(plugin));
        }
    }
    plugins.map(drop).or_log("listing an agent's plugins");
    all
}

/// Pairs what agents have with the skills that stand for it here: the same file, a build of it for
/// another agent, another version of its pack, or a copy.
pub(crate) fn originals<'s>(
    installed: Vec<Installed>,
    skills: impl IntoIterator<Item = (&'s SkillId, &'s Card)>,
) -> Vec<(SkillId, Installed)> {
    let mut by_name: HashMap<String, Vec<(&SkillId, &Card)>> = HashMap::new();
    for (id, card) in skills {
        let Some(from) = &card.imported_from else { continue };
        let stem = stem_of_address(from);
        by_name.entry(stem.to_owned()).or_default().push((id, card));
        if let Some(member) = &card.pack {
            by_name.entry(format!("{}-{stem}", member.pack.name)).or_default().push((id, card));
        }
    }
    let mut pairs = Vec::new();
    for one in installed.into_iter().filter(|_| !by_name.is_empty()) {
        let real = resolved(&one.document);
        let mut stems = vec![stem_of(&one.document), stem_of(&real)];
        stems.dedup();
        let named = || stems.iter().filter_map(|stem| by_name.get(*stem)).flatten();
        let is_same_file = |card: &Card| {
            let from = Path::new(card.imported_from.as_deref().unwrap_or_default());
            from == real || (from.is_absolute() && resolved(from) == real)
        };
        let is_of_pack = |card: &Card| {
            card.pack.as_ref().is_some_and(|member| match &one.plugin {
                Some(plugin) => plugin.name == member.pack.name,
                None => member.folder().is_some_and(|root| real.starts_with(root)),
            })
        };
        let is_copy = |card: &Card| {
            read_document(&real, "").is_ok_and(|(it, _)| it.description() == card.description)
        };
        let tests: [&dyn Fn(&Card) -> bool; 3] = [&is_same_file, &is_of_pack, &is_copy];
        let found = tests.iter().find_map(|fits| named().find(|(_, card)| fits(card)));
        pairs.extend(found.map(|(id, _)| ((*id).clone(), one.clone())));
    }
    pairs
}

/// The name of a skill's folder, or of its single file.
pub(crate) fn stem_of(document: &Path) -> &str {
    let is_in_folder = document.file_name().is_some_and(|it| it.eq_ignore_ascii_case(SKILL_FILE));
    let stem = if is_in_folder {
        document.parent().and_then(Path::file_name)
    } else {
        document.file_stem()
    };
    stem.and_then(|stem| stem.to_str()).unwrap_or_default()
}

/// As [`stem_of`], for a place in a zip or a repository too. A skill at the top of one has none.
pub(crate) fn stem_of_address(from: &str) -> &str {
    let stem = stem_of(from.as_ref());
    if Path::new(from).is_absolute() && !stem.contains('#') {
        stem
    } else {
        stem.rsplit(['#', ':']).next().unwrap_or(stem)
    }
}

/// Claude Code's commands are skills of a single file, kept beside its own folder of skills.
pub(crate) fn commands_folder(agent: &Agent, skill_folders: &[PathBuf]) -> Option<PathBuf> {
    let own = skill_folders.first().filter(|_| agent.id == Client::ClaudeCode.id())?;
    Some(own.with_file_name("commands"))
}

pub(crate) fn commands_in(folder: &Path) -> Vec<PathBuf> {
    let walk = walkdir::WalkDir::new(folder).follow_links(true).max_depth(DEEPEST);
    let files = walk.sort_by_file_name().into_iter().flatten();
    let files = files.filter(|entry| entry.file_type().is_file()).map(walkdir::DirEntry::into_path);
    let is_command = |path: &PathBuf| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        name.ends_with(".md") && !is_clutter(&name) && !name.eq_ignore_ascii_case("README.md")
    };
    files.filter(is_command).collect()
}

/// The SKILL.md files of the folders in this one. Of the skills, only a clone is searched further.
fn skills_in(folder: &Path, depth: usize) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut inner: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
    inner.sort_unstable();
    let mut documents = Vec::new();
    for path in inner {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if name.starts_with('.') || is_clutter(&name) {
            continue;
        }
        let is_skill = path.join(SKILL_FILE).is_file();
        documents.extend(is_skill.then(|| path.join(SKILL_FILE)));
        if depth > 1 && (!is_skill || path.join(".git").exists()) {
            documents.extend(skills_in(&path, depth - 1));
        }
    }
    documents
}

//! A repository's own skills, which are on only in it.

use std::collections::HashMap;
use std::fs;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::sync::{Mutex, OnceLock, PoisonError};

use crate::base::clients::table::AGENTS;
use crate::base::machine::Machine;
use crate::catalog::scan::Card;
use crate::disk::files::resolved;

/// The folder above the agent's folder that a skill was imported from. It reads no disk.
pub(crate) fn project_of(card: &Card) -> Option<&str> {
    let from = card.imported_from.as_deref().filter(|it| Path::new(it).is_absolute())?;
    let mut hidden = memchr::memchr_iter(b'.', from.as_bytes());
    hidden.find_map(|at| {
        let project = from[..at].strip_suffix(MAIN_SEPARATOR)?;
        let mut parts = from[at..].split(MAIN_SEPARATOR);
        let (own, inner) = (parts.next()?, parts.next()?);
        let is_agents = matches!(inner, "skills" | "commands")
            && AGENTS.iter().any(|agent| agent.keeps_project_skills_in(own));
        is_agents.then_some(project)
    })
}

#[derive(Default)]
pub(super) struct Repositories {
    machine: Option<Machine>,
    /// For each project that was asked about, whether it is a repository of the person's.
    known: Mutex<HashMap<String, bool>>,
    /// Where the folders that agents read everywhere, and the links in them, lead.
    everywhere: OnceLock<Vec<PathBuf>>,
}

impl Repositories {
    pub fn on(machine: Option<&Machine>) -> Self {
        Self { machine: machine.cloned(), ..Self::default() }
    }

    /// The project that this skill belongs to, if it is a repository's own.
    pub fn of<'c>(&self, card: &'c Card) -> Option<&'c Path> {
        let project = project_of(card)?;
        let mut known = self.known.lock().unwrap_or_else(PoisonError::into_inner);
        let is_repository = match known.get(project) {
            Some(answer) => *answer,
            None => *known.entry(project.into()).or_insert(self.is_repository(project.as_ref())),
        };
        let from = Path::new(card.imported_from.as_deref()?);
        // People keep their own skills in a repository of dotfiles, and link to them.
        let is_linked = || self.everywhere().iter().any(|folder| from.starts_with(folder));
        (is_repository && !is_linked()).then_some(project.as_ref())
    }

    /// Neither the home folder counts, nor what a client has fetched into its plugins.
    fn is_repository(&self, project: &Path) -> bool {
        let home = self.machine.as_ref().map(|machine| resolved(machine.home()));
        let mut folders = project.ancestors().take_while(|it| Some(*it) != home.as_deref());
        let inner = home.as_ref().and_then(|home| project.strip_prefix(home).ok());
        !inner.is_some_and(|inner| inner.to_string_lossy().starts_with('.'))
            && project.is_dir()
            && folders.any(|folder| folder.join(".git").exists())
    }

    fn everywhere(&self) -> &[PathBuf] {
        self.everywhere.get_or_init(|| {
            let machines = self.machine.iter();
            let all =
                machines.flat_map(|it| AGENTS.iter().flat_map(|agent| agent.user_folders(it)));
            let mut folders: Vec<_> =
                all.flat_map(|it| [it.with_file_name("commands"), it]).collect();
            folders.sort_unstable();
            folders.dedup();
            let entries = folders.iter().flat_map(fs::read_dir).flatten().flatten();
            let links = entries.filter(|it| it.file_type().is_ok_and(|kind| kind.is_symlink()));
            let links: Vec<_> = links.map(|it| it.path()).collect();
            folders.iter().chain(&links).flat_map(dunce::canonicalize).collect()
        })
    }
}

//! `publishing.json`: the folders that are kept published, and from which workspace.

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::kept::Kept;
use crate::base::clients::table::Agent;
use crate::base::clients::{Client, FirstClient};
use crate::base::error::{Error, Result};
use crate::base::machine::Machine;
use crate::disk::files::{read_json, resolved, write_json};
use crate::store::library::LibraryDir;
use crate::store::own::OwnFile;
use crate::store::places::Place;

const FILE: &str = "publishing.json";

/// One agent at one level. Its paths are found once, since a window started from the desktop and
/// a command in a shell have different variables.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Target {
    #[serde(flatten)]
    pub place: Place,
    pub agent: String,
    pub project: Option<PathBuf>,
    pub folder: PathBuf,
    /// Every folder that the agent reads at this level.
    pub reads: Vec<PathBuf>,
    /// Those of the first four clients that read this folder.
    pub clients: Vec<FirstClient>,
    /// The file in which the agent's hooks would be.
    pub hooks: Option<PathBuf>,
    /// It is listed only until the last of its copies is gone.
    pub stopped: bool,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Targets {
    /// Tells this library's copies from a colleague's in a shared project.
    token: String,
    pub targets: Vec<Target>,
    /// The folders of connected agents that hold the skills which cannot be injected.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub kept: Vec<Kept>,
    /// Where the library was when this was written.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    library: Option<PathBuf>,
    /// Keys of later releases, written back as they were.
    #[serde(flatten)]
    unknown: serde_json::Map<String, serde_json::Value>,
}

impl Target {
    pub fn new(place: &Place, agent: &Agent, project: Option<PathBuf>, machine: &Machine) -> Self {
        let folders_of = |agent: &Agent| match &project {
            Some(project) => agent.project_folders(project),
            None => agent.user_folders(machine),
        };
        let reads = folders_of(agent);
        // Its own folder, which the fewest other agents read.
        let folder = reads.first().cloned().unwrap_or_default();
        let is_reader = |client: &FirstClient| {
            folders_of(Client::from(*client).agent())
                .iter()
                .any(|other| resolved(other) == resolved(&folder))
        };
        let clients = FirstClient::ALL.into_iter().filter(is_reader).collect();
        Self {
            place: place.clone(),
            agent: agent.id.to_owned(),
            project,
            folder,
            reads,
            clients,
            hooks: agent.id.parse::<Client>().ok().map(|client| client.hooks_path(machine)),
            stopped: false,
        }
    }

    pub fn agent_name(&self) -> &str {
        Agent::named(&self.agent).map_or(&self.agent, |agent| agent.name)
    }

    pub fn is_same_level(&self, other: &Self) -> bool {
        (&self.place, &self.agent, &self.folder) == (&other.place, &other.agent, &other.folder)
    }

    /// Whether an agent working in `cwd` finds its folder.
    pub fn applies_in(&self, cwd: &Path) -> bool {
        self.project.as_ref().is_none_or(|project| resolved(cwd).starts_with(resolved(project)))
    }
}

impl Targets {
    /// What the markers of a workspace's copies say.
    pub fn owner(&self, Place { profile, workspace }: &Place) -> String {
        let hash = blake3::hash(format!("{}/{profile}/{workspace}", self.token).as_bytes());
        hash.to_hex()[..32].to_owned()
    }

    /// The same for its kept copies, which may lie in a folder that is also a target.
    pub fn keeper(&self, place: &Place) -> String {
        format!("{}-kept", self.owner(place))
    }

    /// Every folder with copies, and what their markers say.
    pub fn folders(&self) -> impl Iterator<Item = (&Target, String)> {
        let published = self.targets.iter().map(|target| (target, self.owner(&target.place)));
        published.chain(self.kept.iter().map(|it| (&it.target, self.keeper(&it.target.place))))
    }

    pub fn of<'a>(&'a self, place: &'a Place) -> impl Iterator<Item = &'a Target> {
        self.targets.iter().filter(move |target| target.place == *place)
    }
}

impl Default for Targets {
    fn default() -> Self {
        let token = format!("{:016x}", RandomState::new().hash_one(()));
        Self {
            token,
            targets: Vec::new(),
            kept: Vec::new(),
            library: None,
            unknown: serde_json::Map::new(),
        }
    }
}

/// A damaged file is left for the person, since starting afresh would disown every copy.
pub(super) fn targets(library: &LibraryDir) -> Result<Targets> {
    let OwnFile { read, write } = library.own_file(FILE);
    match read_json::<Targets>(&read) {
        // A file that came with the library from elsewhere names another machine's folders.
        Ok(Some(mut all)) => {
            let is_inherited = read != write;
            match &all.library {
                Some(then) if *then == resolved(library.home()) => {}
                Some(_) if is_inherited => (all.targets, all.kept) = (Vec::new(), Vec::new()),
                None if !is_inherited => {}
                _ => {
                    all.targets.retain(|target| target.folder.exists());
                    all.kept.retain(|kept| kept.target.folder.exists());
                }
            }
            Ok(all)
        }
        Err(Error::Unreadable { path, line, cause }) => {
            let cause = format!("{cause}. No published copy changes until the file is fixed");
            Err(Error::Unreadable { path, line, cause })
        }
        other => Ok(other?.unwrap_or_default()),
    }
}

/// The caller holds the publishing lock.
pub(super) fn update_targets(
    library: &LibraryDir,
    change: impl FnOnce(&mut Vec<Target>) -> Result<()>,
) -> Result<()> {
    let before = targets(library)?;
    let mut after = before.clone();
    change(&mut after.targets)?;
    if after == before { Ok(()) } else { store(library, after) }
}

/// The caller holds the publishing lock.
pub(super) fn update_kept(library: &LibraryDir, change: impl FnOnce(&mut Vec<Kept>)) -> Result<()> {
    let before = targets(library)?;
    let mut after = before.clone();
    change(&mut after.kept);
    if after == before { Ok(()) } else { store(library, after) }
}

fn store(library: &LibraryDir, targets: Targets) -> Result<()> {
    let targets = Targets { library: Some(resolved(library.home())), ..targets };
    write_json(&library.own_file(FILE).write, &targets)
}

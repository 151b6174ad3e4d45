//! `routes.json`: the connected clients, and what has been switched off in their settings.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::switch::Entry;
use crate::base::clients::Client;
use crate::base::error::{Error, Result};
use crate::base::machine::Machine;
use crate::disk::files::{read_json, write_json};
use crate::disk::lock::Lock;
use crate::skill::id::SkillId;
use crate::store::library::LibraryDir;
use crate::store::places::Place;

const FILE: &str = "routes.json";

/// The variables that move a client's folders. No other is stored, since it may hold a key.
const VARIABLES: [&str; 12] = [
    "CLAUDE_CONFIG_DIR",
    "CLAUDE_CODE_PLUGIN_CACHE_DIR",
    "CODEX_HOME",
    "GEMINI_CLI_HOME",
    "COPILOT_HOME",
    "COPILOT_SKILLS_DIRS",
    "XDG_CONFIG_HOME",
    "OPENCODE_DISABLE_EXTERNAL_SKILLS",
    "OPENCODE_DISABLE_CLAUDE_CODE_SKILLS",
    "HERMES_HOME",
    "LOCALAPPDATA",
    "PI_CODING_AGENT_DIR",
];

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Ledger {
    pub clients: Vec<Governed>,
    /// The rejected imports and updates whose originals the person asked to have switched off.
    pub declined: Vec<Declined>,
    /// Keys of later releases, written back as they were.
    #[serde(flatten)]
    unknown: serde_json::Map<String, Value>,
}

/// A connected client. Its folders are noted once, since a window started from the desktop and a
/// command in a shell have different variables.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Governed {
    pub client: Client,
    home: PathBuf,
    variables: BTreeMap<String, String>,
    pub switched: Vec<Switched>,
    /// The files and folders that were made to hold switches or copies, and go with the last of them.
    pub made: Vec<PathBuf>,
    /// Why its settings do not follow the library.
    pub trouble: Option<String>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Switched {
    pub entry: Entry,
    /// The workspace whose skill it follows.
    pub place: Place,
    /// What the person had set there.
    pub earlier: Option<Value>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Declined {
    pub place: Place,
    /// Its name among the rejected.
    pub slot: String,
    pub skill: SkillId,
    /// For an update, the state of the source that the skill stayed at.
    pub stayed_at: Option<String>,
}

impl Governed {
    pub fn new(client: Client, machine: &Machine) -> Self {
        let set = |name: &str| Some((name.into(), machine.variable(name)?.to_str()?.into()));
        Self {
            client,
            home: machine.home().to_owned(),
            variables: VARIABLES.into_iter().filter_map(set).collect(),
            switched: Vec::new(),
            made: Vec::new(),
            trouble: None,
        }
    }

    pub fn machine(&self) -> Machine {
        let variables = self.variables.iter().map(|(name, value)| (name.into(), value.into()));
        Machine::new(self.home.clone(), variables)
    }

    /// One client may be connected twice, from two folders of config.
    pub fn is(&self, client: Client, machine: &Machine) -> bool {
        self.client == client && client.folder(&self.machine()) == client.folder(machine)
    }
}

impl Ledger {
    /// A damaged file is left for the person, since starting afresh would disown every switch.
    pub fn read(library: &LibraryDir) -> Result<Self> {
        match read_json(&path(library)) {
            Err(Error::Unreadable { path, line, cause }) => {
                let cause = format!(
                    "{cause}. Until the file is fixed, Mori Skills switches none of the agents' own skills on or off"
                );
                Err(Error::Unreadable { path, line, cause })
            }
            other => {
                // A file that came with the library from elsewhere names another machine's clients.
                let mut ledger: Self = other?.unwrap_or_default();
                let file = library.own_file(FILE);
                let here = library.machine().filter(|_| file.read != file.write).map(Machine::home);
                ledger
                    .clients
                    .retain(|it| it.home.exists() && here.is_none_or(|home| home == it.home));
                Ok(ledger)
            }
        }
    }

    /// The caller holds the [`lock`].
    pub fn write(&self, library: &LibraryDir) -> Result<()> {
        write_json(&library.own_file(FILE).write, self)
    }

    pub fn has_switched(&self, entry: &Entry) -> bool {
        self.clients.iter().flat_map(|client| &client.switched).any(|it| it.entry == *entry)
    }
}

/// Guards the ledger and the switches. It is taken before the publishing lock, never after.
pub(crate) fn lock(library: &LibraryDir) -> Result<Lock> {
    Lock::acquire(&library.home().join(".routes.lock"), Lock::PATIENCE)
}

pub(crate) fn path(library: &LibraryDir) -> PathBuf {
    library.own_file(FILE).read
}

//! Connecting a client and disconnecting it: all of its files change, or none does.

use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::config::{ConfigFile, Part};
use super::launch::Launch;
use super::originals::{Original, Originals, hash};
use crate::base::clients::Client;
use crate::base::error::{At, Error, OrLog, Result};
use crate::base::machine::Machine;
use crate::disk::files::{is_taken, resolved, write_atomic};
use crate::skill::diff::Diff;
use crate::store::library::LibraryDir;

/// What the library records once an agent is connected.
pub const RECORDED: [&str; 4] = [
    "Lessons: a call that failed in a way that may recur, with one line of its error",
    "Playbooks: your message and the steps that worked, after a task that ended well",
    "Facts that the agent asks to remember about you or your projects",
    "Usage: which skills were sent or opened, and when",
];

/// It stands apart because the length of [`RECORDED`] is part of its released type.
const MESSAGES_RECORDED: &str = "Your messages, to learn which skills they need: the last 5,000, for 90 days, \
    with secrets masked. They stay on this machine and are never exported or synced. \
    `mori-skills messages off` stops this, and `mori-skills messages forget --all` erases them";

/// A backup's name is its file's, a dot, this and the time.
pub(super) const BACKUP_MARK: &str = "mori-backup-";

/// Which way a client's config is changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
#[ts(export)]
pub enum Direction {
    /// The hooks, the MCP server, the permission to read skills and the `/learn` command go in.
    Connect,
    /// They come out again.
    Disconnect,
}

/// What connecting or disconnecting changes.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(export, concrete(C = Client))]
pub struct Connection<C = Client> {
    /// The client.
    pub agent: C,
    /// Empty when its config is already as it should be.
    pub changes: Vec<ConfigChange>,
    /// What the library records from then on.
    pub recorded: Vec<String>,
}

/// The change to one of a client's files.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(export)]
pub struct ConfigChange {
    /// The file.
    pub path: PathBuf,
    /// What it holds for Mori Skills, such as "Hooks".
    pub purpose: String,
    /// The lines that change.
    pub diff: Diff,
    /// The copy of what it held, once one is made.
    pub backup: Option<PathBuf>,
}

struct Edit {
    file: ConfigFile,
    /// None removes the file.
    after: Option<Vec<u8>>,
    /// Whether the file is as `connect` left it, so that the backup from then is enough.
    is_untouched: bool,
    /// For a new file, the nearest folder that exists.
    made_below: Option<PathBuf>,
}

pub(crate) fn is_connected(library: &LibraryDir, client: Client, machine: &Machine) -> bool {
    has_hooks(library, client, &client.hooks_path(machine))
}

/// As `is_connected`, for a caller that has kept the path of the client's hooks file.
pub(crate) fn has_hooks(library: &LibraryDir, client: Client, hooks_path: &Path) -> bool {
    prompt_hook(client, hooks_path).is_some_and(|launch| launch.opens(library.home()))
}

/// The library that a client's config names.
pub fn connected_library(client: Client, machine: &Machine) -> Option<PathBuf> {
    prompt_hook(client, &client.hooks_path(machine))?.home
}

fn prompt_hook(client: Client, hooks_path: &Path) -> Option<Launch> {
    let hooks = ConfigFile::read(client, hooks_path.to_owned(), vec![Part::Hooks]).ok()?;
    hooks.hook(client.facts().prompt_event)
}

pub(crate) fn preview_connection(
    library: &LibraryDir,
    client: Client,
    direction: Direction,
    program: &Path,
    machine: &Machine,
) -> Result<Connection> {
    describe(client, direction, &edits(library, client, direction, program, machine)?, machine)
}

pub(crate) fn change_connection(
    library: &LibraryDir,
    client: Client,
    direction: Direction,
    program: &Path,
    machine: &Machine,
) -> Result<Connection> {
    let _lock = library.lock()?;
    let edits = edits(library, client, direction, program, machine)?;
    let mut connection = describe(client, direction, &edits, machine)?;
    if edits.is_empty() {
        return Ok(connection);
    }
    let stamp = library.now().format("%Y%m%d%H%M%S").to_string();
    let mut backups = Vec::new();
    for edit in &edits {
        match edit.apply(&stamp) {
            Ok(backup) => backups.push(backup),
            Err(error) => {
                edits.iter().zip(backups).for_each(|(done, backup)| done.take_back(backup));
                return Err(error);
            }
        }
    }
    let mut originals = Originals::read(library.home());
    for ((edit, backup), change) in edits.iter().zip(backups).zip(&mut connection.changes) {
        change.backup.clone_from(&backup);
        let earlier = originals.0.remove(&edit.file.path);
        match (direction, &edit.after) {
            (Direction::Connect, Some(after)) => {
                let earlier_backup = earlier.as_ref().and_then(|it| it.backup.clone());
                let made_below = earlier.and_then(|earlier| earlier.made_below);
                let original = Original {
                    at: library.now(),
                    written: hash(after),
                    backup: if edit.is_untouched { earlier_backup } else { backup },
                    made_below: made_below.or_else(|| edit.made_below.clone()),
                    own_rules: Some(edit.file.own_rules.clone()),
                };
                originals.0.insert(edit.file.path.clone(), original);
            }
            _ => earlier.into_iter().for_each(|earlier| edit.tidy_up(earlier)),
        }
    }
    // The change is made, and `disconnect` works without this record.
    originals.write(library.home()).or_log("recording a connection");
    Ok(connection)
}

fn edits(
    library: &LibraryDir,
    client: Client,
    direction: Direction,
    program: &Path,
    machine: &Machine,
) -> Result<Vec<Edit>> {
    library.require_person("connect or disconnect agents")?;
    let launch = Launch::new(program, library.home(), machine);
    if direction == Direction::Connect {
        launch.check_for(client)?;
    }
    let originals = Originals::read(library.home());
    let mut edits = Vec::new();
    for mut file in ConfigFile::all(client, machine)? {
        if file.parts == [Part::Learn] {
            if direction == Direction::Disconnect && is_learn_shared(client, machine) {
                continue;
            }
            // Another client, whose skills folder is the same, may have brought it.
            file.path = originals.recorded_path(&file.path).cloned().unwrap_or(file.path);
        }
        let recorded = originals.0.get(&file.path);
        // With the record lost, the rules in a connected client are taken for ours.
        let are_ours = direction == Direction::Disconnect
            && recorded.is_none()
            && file.hook(client.facts().prompt_event).is_some();
        let own_rules = recorded.and_then(|it| it.own_rules.clone());
        file.own_rules =
            own_rules.unwrap_or_else(|| if are_ours { Vec::new() } else { file.rules() });
        let edit = match direction {
            Direction::Connect => Edit::adding(file, &launch, &originals)?,
            Direction::Disconnect => Edit::removing(file, &originals)?,
        };
        if edit.after != edit.file.bytes {
            edit.file.check_writable()?;
            edits.push(edit);
        }
    }
    Ok(edits)
}

/// Whether another connected client has this one's `/learn`, through a link to its skills folder.
fn is_learn_shared(client: Client, machine: &Machine) -> bool {
    let learn = |client: Client| client.learn_path(machine).map(|path| resolved(&path));
    Client::each().any(|other| {
        other != client
            && learn(other) == learn(client)
            && prompt_hook(other, &other.hooks_path(machine)).is_some()
    })
}

impl Edit {
    fn adding(file: ConfigFile, launch: &Launch, originals: &Originals) -> Result<Self> {
        file.check()?;
        let existing = file.path.ancestors().find(|folder| folder.is_dir());
        let made_below = existing.filter(|_| file.bytes.is_none()).map(Path::to_owned);
        let is_untouched = originals.before(&file).is_some();
        Ok(Self { after: file.edited(Some(launch))?, is_untouched, made_below, file })
    }

    fn removing(file: ConfigFile, originals: &Originals) -> Result<Self> {
        let before = originals.before(&file);
        // After a repair, the backup holds entries of ours too.
        let left = file.holding(before.as_ref().unwrap_or(&file).edited(None)?);
        let was_made = originals.0.get(&file.path).is_some_and(|it| it.made_below.is_some());
        let is_spent = was_made && left.is_blank();
        let after = left.bytes.filter(|_| !is_spent);
        Ok(Self { file, after, is_untouched: before.is_some(), made_below: None })
    }

    /// Gives the backup that it made.
    fn apply(&self, stamp: &str) -> Result<Option<PathBuf>> {
        let path = &self.file.path;
        let needs_backup = self.file.bytes.is_some() && !self.is_untouched;
        let backup = needs_backup.then(|| back_up(path, stamp)).transpose()?;
        // A running client rewrites its own config often.
        let written = if fs::read(path).ok() == self.file.bytes {
            put(path, self.after.as_deref())
        } else {
            Err(Error::Conflict(format!(
                "{} was being changed by another program. Nothing was changed: try again",
                path.display()
            )))
        };
        if written.is_err() {
            discard(backup.as_deref());
        }
        written.map(|()| backup)
    }

    fn take_back(&self, backup: Option<PathBuf>) {
        let restored = put(&self.file.path, self.file.bytes.as_deref());
        if restored.is_ok() {
            discard(backup.as_deref());
            remove_empty_folders(&self.file.path, self.made_below.as_deref());
        }
        restored.or_log("taking back a change of config");
    }

    /// Removes a backup that is now the same as the file, and the folders made for a file now gone.
    fn tidy_up(&self, original: Original) {
        discard(original.backup.as_deref().filter(|it| fs::read(it).ok() == self.after));
        remove_empty_folders(&self.file.path, original.made_below.as_deref());
    }
}

fn describe(
    agent: Client,
    direction: Direction,
    edits: &[Edit],
    machine: &Machine,
) -> Result<Connection> {
    let change = |Edit { file, after, .. }: &Edit| {
        let text = |file: &ConfigFile| file.bytes.as_ref().map(|_| file.text()).transpose();
        let (old, new) = (text(file)?, text(&file.holding(after.clone()))?);
        let short = file.path.strip_prefix(machine.home()).map(|rest| Path::new("~").join(rest));
        let short = short.as_ref().unwrap_or(&file.path).to_string_lossy();
        Ok(ConfigChange {
            path: file.path.clone(),
            purpose: file.purpose(),
            diff: Diff::of_texts(&short, old.as_deref(), new.as_deref())?,
            backup: None,
        })
    };
    let [lessons, playbooks, facts, usage] = RECORDED;
    let recorded = match direction {
        Direction::Disconnect => vec![],
        _ if agent.has_hooks() => vec![lessons, playbooks, facts, usage, MESSAGES_RECORDED],
        _ => vec![facts, usage],
    };
    Ok(Connection {
        agent,
        changes: edits.iter().map(change).collect::<Result<_>>()?,
        recorded: recorded.into_iter().map(str::to_owned).collect(),
    })
}

/// Beside the file and with its mode: a config may hold keys, and a library may be kept in git.
fn back_up(path: &Path, stamp: &str) -> Result<PathBuf> {
    let mut backup = path.with_added_extension(format!("{BACKUP_MARK}{stamp}"));
    while is_taken(&backup) {
        backup.as_mut_os_string().push("+");
    }
    fs::copy(path, &backup).at(&backup)?;
    Ok(backup)
}

fn discard(backup: Option<&Path>) {
    backup.map_or(Ok(()), fs::remove_file).or_log("removing a backup");
}

fn put(path: &Path, bytes: Option<&[u8]>) -> Result<()> {
    bytes.map_or_else(|| fs::remove_file(path).at(path), |bytes| write_atomic(path, bytes))
}

fn remove_empty_folders(file: &Path, below: Option<&Path>) {
    let Some(below) = below else { return };
    for folder in file.ancestors().skip(1).take_while(|it| it.starts_with(below) && *it != below) {
        // It fails for a folder that holds something, and then for all above it.
        if fs::remove_dir(folder).is_err() {
            break;
        }
    }
}

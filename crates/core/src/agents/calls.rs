//! When each client last called, and what last went wrong in its hook.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use chrono::{DateTime, SubsecRound, TimeDelta, Utc};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::base::clients::Client;
use crate::base::error::{At, OrLog, Result};
use crate::base::machine::Machine;
use crate::disk::files::{create_parent, json_bytes, modified, read_json, resolved};
use crate::store::library::LibraryDir;
use crate::store::own::AGENT_RECORDS;

/// Each note wakes the window, and it shows minutes.
const CALL_NOTED_EVERY: TimeDelta = TimeDelta::seconds(30);
const TROUBLE_SHOWN_FOR: TimeDelta = TimeDelta::days(7);
const LONGEST_CAUSE_CHARS: usize = 500;

/// Why a hook gave the agent nothing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[ts(export)]
pub struct Trouble {
    /// When.
    pub at: DateTime<Utc>,
    /// The cause, in words.
    pub cause: String,
}

/// They are noted apart: a client may call the server while it still skips the hooks.
#[derive(Clone, Copy)]
pub(super) enum Way {
    Hook,
    Server,
}

pub(crate) fn note_call(library: &LibraryDir, client: Client) {
    note(library, client, Way::Server);
}

/// Best effort: a library that cannot be written still serves.
pub(super) fn note(library: &LibraryDir, client: Client, way: Way) {
    let (path, now) = (record_in(library, &call_name(client, way)), library.now());
    if modified(&path).is_none_or(|at| (now - at).abs() >= CALL_NOTED_EVERY) {
        let touch =
            |_| File::create(&path).and_then(|file| file.set_modified(now.into())).at(&path);
        create_parent(&path).and_then(touch).or_log("noting a call");
    }
}

/// Notes for `doctor` why a hook failed: in the library or, when that is missing or cannot be
/// written, in the person's state folder.
pub fn note_hook_trouble(home: &Path, machine: &Machine, client: Option<Client>, cause: &str) {
    let cause = cause.chars().take(LONGEST_CAUSE_CHARS).collect();
    let Ok(note) = json_bytes(&Trouble { at: Utc::now().trunc_subsecs(0), cause }) else { return };
    let [inside, outside] = trouble_paths(home, machine, client);
    let write = |path: &Path| create_parent(path).is_ok() && fs::write(path, &note).is_ok();
    if !(home.join("profiles").is_dir() && write(&inside)) {
        write(&outside);
    }
}

/// Forgets the troubles noted for a client, or with none those of hooks that named no client.
pub fn forget_hook_trouble(home: &Path, machine: &Machine, client: Option<Client>) -> Result<()> {
    let paths = trouble_paths(home, machine, client);
    paths.iter().try_for_each(|path| fs::remove_file(path).if_present(path).map(drop))
}

pub(super) fn last_call(home: &Path, client: Client, way: Way) -> Option<DateTime<Utc>> {
    modified(&record_path(home, &call_name(client, way)))
}

pub(super) fn last_trouble(
    home: &Path,
    machine: &Machine,
    client: Option<Client>,
) -> Option<Trouble> {
    let paths = trouble_paths(home, machine, client);
    let notes = paths.iter().filter_map(|path| read_json::<Trouble>(path).ok().flatten());
    notes.max_by_key(|note| note.at).filter(|note| Utc::now() - note.at < TROUBLE_SHOWN_FOR)
}

/// A file in the library about one client.
pub(super) fn record_path(home: &Path, name: &str) -> PathBuf {
    let plain = |_| home.join(AGENT_RECORDS).join(name);
    LibraryDir::at(home).map_or_else(plain, |library| record_in(&library, name))
}

fn record_in(library: &LibraryDir, name: &str) -> PathBuf {
    library.own_path(library.home().join(AGENT_RECORDS).join(name))
}

fn call_name(client: Client, way: Way) -> String {
    let extension = match way {
        Way::Hook => "called",
        Way::Server => "served",
    };
    format!("{}.{extension}", client.id())
}

fn trouble_paths(home: &Path, machine: &Machine, client: Option<Client>) -> [PathBuf; 2] {
    let name = format!("{}.trouble.json", client.map_or("unknown", Client::id));
    let library = blake3::hash(resolved(home).as_os_str().as_encoded_bytes()).to_hex();
    [record_path(home, &name), machine.state_folder().join(format!("{}.{name}", &library[..12]))]
}

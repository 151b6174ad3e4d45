//! What is remembered about one conversation between its hooks, in `.conversations/`.

use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use chrono::TimeDelta;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::context::sent::Sent;
use crate::base::clients::Client;
use crate::base::error::{At, OrLog, Result};
use crate::disk::files::{create_parent, json_bytes, modified};
use crate::store::library::LibraryDir;
use crate::store::own;
use crate::store::places::Place;

/// Claude Code keeps a transcript that can be resumed for as long.
const KEPT_FOR: TimeDelta = TimeDelta::days(30);
const SWEPT_EVERY: TimeDelta = TimeDelta::days(1);

/// One conversation of one client.
#[derive(Clone)]
pub(crate) struct Conversation {
    /// Its files' path without the extension.
    stem: PathBuf,
}

impl Conversation {
    pub(crate) fn new(library: &LibraryDir, client: Client, id: &str) -> Self {
        // The id comes from outside, so it is never a path.
        let name = format!("{}-{}", client.id(), &blake3::hash(id.as_bytes()).to_hex()[..24]);
        Self { stem: folder(library).join(name) }
    }

    /// A run that an agent without hooks reports under a name of its own.
    pub fn reported(library: &LibraryDir, place: &Place, name: &str) -> Self {
        sweep(library);
        let id = format!("{}/{}/{name}", place.profile, place.workspace);
        let name = format!("reported-{}", &blake3::hash(id.as_bytes()).to_hex()[..24]);
        Self { stem: folder(library).join(name) }
    }

    /// Those that began with this workspace.
    pub fn all_in(library: &LibraryDir, place: &Place) -> Vec<Self> {
        let files = fs::read_dir(folder(library)).into_iter().flatten().flatten();
        let places =
            files.map(|file| file.path()).filter(|it| it.extension() == Some("place".as_ref()));
        let all = places.map(|path| Self { stem: path.with_extension("") });
        all.filter(|it| it.place().as_ref() == Some(place)).collect()
    }

    /// Tells it from other conversations, without giving the client's id away.
    pub fn name(&self) -> &str {
        self.stem.file_name().and_then(|name| name.to_str()).unwrap_or_default()
    }

    /// A file for state of one kind, which is deleted once it has gone unwritten for 30 days.
    pub fn file(&self, kind: &str) -> PathBuf {
        self.stem.with_extension(kind)
    }

    /// The workspace that it began with.
    pub(crate) fn place(&self) -> Option<Place> {
        self.load("place")
    }

    pub(crate) fn keep_to(&self, place: &Place) -> Result<()> {
        store(&self.file("place"), place)
    }

    /// Keeps a conversation that is in use from being swept.
    pub(crate) fn renew(&self, library: &LibraryDir) {
        let place = File::options().append(true).open(self.file("place"));
        place
            .and_then(|file| file.set_modified(library.now().into()))
            .or_log("renewing a conversation");
    }

    /// What its transcript holds. A damaged record means only that things are said again.
    pub(crate) fn sent(&self) -> Sent {
        self.load("sent").unwrap_or_default()
    }

    pub(crate) fn set_sent(&self, sent: &Sent) -> Result<()> {
        store(&self.file("sent"), sent)
    }

    pub(crate) fn load<T: DeserializeOwned>(&self, kind: &str) -> Option<T> {
        serde_json::from_slice(&fs::read(self.file(kind)).ok()?).ok()
    }

    /// Changes state of one kind under its file's lock, since a client may run several tools at
    /// once. A damaged file reads as the default.
    pub(crate) fn update<State, T>(
        &self,
        kind: &str,
        change: impl FnOnce(&mut State) -> T,
    ) -> Result<T>
    where
        State: Clone + Default + PartialEq + Serialize + DeserializeOwned,
    {
        let path = self.file(kind);
        let open =
            || File::options().create(true).truncate(false).read(true).write(true).open(&path);
        let mut file = open().or_else(|_| create_parent(&path).and_then(|_| open().at(&path)))?;
        let rewrite = || -> io::Result<T> {
            file.lock()?;
            let mut bytes = Vec::new();
            file.read_to_end(&mut bytes)?;
            let before: State = serde_json::from_slice(&bytes).unwrap_or_default();
            let mut state = before.clone();
            let value = change(&mut state);
            if state != before {
                // In place: truncating to nothing or renaming would make ext4 flush the file.
                let bytes = serde_json::to_vec(&state)?;
                file.rewind()?;
                file.write_all(&bytes)?;
                file.set_len(bytes.len() as u64)?;
            }
            Ok(value)
        };
        rewrite().at(&path)
    }

    pub(crate) fn forget_sent(&self) -> Result<()> {
        let path = self.file("sent");
        fs::remove_file(&path).if_present(&path).map(drop)
    }
}

/// The conversations that have had a message within `span`.
pub(crate) fn recent(library: &LibraryDir, span: TimeDelta) -> impl Iterator<Item = Conversation> {
    let since = library.now() - span;
    let paths = fs::read_dir(folder(library)).into_iter().flatten().flatten().map(|it| it.path());
    paths
        .filter(|path| path.extension().is_some_and(|kind| kind == "place"))
        .filter(move |path| modified(path).is_some_and(|at| at > since))
        .map(|path| Conversation { stem: path.with_extension("") })
}

/// Deletes the files of old conversations, at most once a day.
pub(crate) fn sweep(library: &LibraryDir) {
    let (folder, now) = (folder(library), library.now());
    let mark = folder.join("swept");
    if modified(&mark).is_some_and(|at| (now - at).abs() < SWEPT_EVERY) {
        return;
    }
    File::create(&mark)
        .and_then(|file| file.set_modified(SystemTime::from(now)))
        .or_log("noting a sweep");
    for entry in fs::read_dir(&folder).into_iter().flatten().flatten() {
        if modified(&entry.path()).is_some_and(|at| now - at > KEPT_FOR) {
            fs::remove_file(entry.path()).or_log("removing an old conversation");
        }
    }
}

/// Hidden, so that the window's watcher does not wake for every hook.
fn folder(library: &LibraryDir) -> PathBuf {
    library.own_path(library.home().join(own::CONVERSATIONS))
}

/// Whole or not at all, but without the sync that a hook has no time for.
fn store(path: &Path, value: &impl Serialize) -> Result<()> {
    let mut file = tempfile::NamedTempFile::new_in(create_parent(path)?).at(path)?;
    file.write_all(&json_bytes(value)?).at(path)?;
    // Renaming over a file makes ext4 flush it first.
    fs::remove_file(path).or_log("replacing a conversation's record");
    file.persist(path).map(drop).map_err(|failed| failed.error).at(path)
}

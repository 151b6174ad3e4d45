//! What is remembered about one conversation between its hooks, in `.conversations/`.

use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use chrono::TimeDelta;
use serde::{Deserialize, Serialize};

use super::context::sent::Sent;
use crate::base::clients::Client;
use crate::base::error::{At, Result};
use crate::disk::files::{create_parent, json_bytes, modified};
use crate::store::library::LibraryDir;
use crate::store::places::Place;

/// Claude Code keeps a transcript that can be resumed for as long.
const KEPT_FOR: TimeDelta = TimeDelta::days(30);
const SWEPT_EVERY: TimeDelta = TimeDelta::days(1);
/// What Gemini CLI puts into its transcript after a summary.
const SUMMARY_MARK: &str = "Got it. Thanks for the additional context!";

/// One conversation of one client.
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
        load(&self.file("place"))
    }

    pub(crate) fn keep_to(&self, place: &Place) -> Result<()> {
        store(&self.file("place"), place)
    }

    /// Keeps a conversation that is in use from being swept.
    pub(crate) fn renew(&self, library: &LibraryDir) {
        let place = File::options().append(true).open(self.file("place"));
        let _ = place.and_then(|file| file.set_modified(library.now().into()));
    }

    /// What its transcript holds. A damaged record means only that things are said again.
    pub(crate) fn sent(&self) -> Sent {
        load(&self.file("sent")).unwrap_or_default()
    }

    pub(crate) fn set_sent(&self, sent: &Sent) -> Result<()> {
        store(&self.file("sent"), sent)
    }

    /// Whether a summary has entered Gemini CLI's transcript since the last look.
    pub(crate) fn was_summarised(&self, transcript: &Path) -> bool {
        let record = self.file("read");
        let known = load::<(PathBuf, u64)>(&record).filter(|(path, _)| path == transcript);
        let unread = || {
            let length = fs::metadata(transcript).ok().filter(fs::Metadata::is_file)?.len();
            let start = known.map_or(0, |(_, read)| read);
            let start = if start > length { 0 } else { start };
            let (mut file, mut bytes) = (File::open(transcript).ok()?, Vec::new());
            file.seek(SeekFrom::Start(start)).and_then(|_| file.read_to_end(&mut bytes)).ok()?;
            let _ = store(&record, &(transcript, start + bytes.len() as u64));
            Some(bytes)
        };
        unread().is_some_and(|bytes| String::from_utf8_lossy(&bytes).contains(SUMMARY_MARK))
    }

    pub(crate) fn forget_sent(&self) -> Result<()> {
        let path = self.file("sent");
        fs::remove_file(&path).if_present(&path).map(drop)
    }
}

/// Deletes the files of old conversations, at most once a day.
pub(crate) fn sweep(library: &LibraryDir) {
    let (folder, now) = (folder(library), library.now());
    let mark = folder.join("swept");
    if modified(&mark).is_some_and(|at| (now - at).abs() < SWEPT_EVERY) {
        return;
    }
    let _ = File::create(&mark).and_then(|file| file.set_modified(SystemTime::from(now)));
    for entry in fs::read_dir(&folder).into_iter().flatten().flatten() {
        if modified(&entry.path()).is_some_and(|at| now - at > KEPT_FOR) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// Hidden, so that the window's watcher does not wake for every hook.
fn folder(library: &LibraryDir) -> PathBuf {
    library.home().join(".conversations")
}

fn load<T: for<'de> Deserialize<'de>>(path: &Path) -> Option<T> {
    serde_json::from_slice(&fs::read(path).ok()?).ok()
}

/// Whole or not at all, but without the sync that a hook has no time for.
fn store(path: &Path, value: &impl Serialize) -> Result<()> {
    let mut file = tempfile::NamedTempFile::new_in(create_parent(path)?).at(path)?;
    file.write_all(&json_bytes(value)?).at(path)?;
    // Renaming over a file makes ext4 flush it first.
    let _ = fs::remove_file(path);
    file.persist(path).map(drop).map_err(|failed| failed.error).at(path)
}

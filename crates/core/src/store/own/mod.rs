//! Where one machine's things lie in a library that git or a sync service takes to other machines.

mod moving;
mod signpost;

use std::fs;
use std::path::{Path, PathBuf};

use serde::Serialize;
use ts_rs::TS;

use super::library::LibraryDir;
use crate::base::error::{At, OrLog, Result};
use crate::base::machine::machine_tag;
use crate::disk::files::{is_taken, resolved};

/// It holds each machine's folder or, in a shared library, a signpost to it. Git ignores it.
const MACHINES: &str = ".machines";
/// In a machine's folder: where that machine had the library.
const LIBRARY_NOTE: &str = "library";
const SIGNPOST: &str = "at";
/// These are in a machine's folder whether or not the library is shared.
pub(crate) const REMOTES: &str = "remotes";
pub(crate) const ADDRESSES: &str = "addresses";

/// One machine's folders at the top of a library.
pub(crate) const AGENT_RECORDS: &str = "agents";
pub(crate) const CONVERSATIONS: &str = ".conversations";
/// One machine's folders in a workspace.
pub(crate) const REQUESTS: &str = ".requests";
pub(crate) const LEARNING_QUEUE: &str = ".learning-queue";
pub(crate) const DRAFTS: &str = "drafts";
pub(crate) const BY_PROJECT: &str = "projects";

/// What git must not convert or carry. Both go into `profiles/`, since the top folder's are the person's.
const GIT_RULES: [(&str, &str); 2] = [
    (
        ".gitattributes",
        "# History is checked by its hashes, so line ends stay as they are.\n* -text\n",
    ),
    (
        ".gitignore",
        "# These are one machine's.\n/*/workspaces/*/.*lock\n/*/workspaces/*/.staging/\n\
         /*/workspaces/*/.learning-queue/\n/*/workspaces/*/drafts/\n/*/workspaces/*/.synced\n",
    ),
];
const IGNORED_AT_TOP: &str =
    "/cache/\n/.*lock\n/.conversations/\n/agents/\n/publishing.json\n/routes.json\n";

/// An entry that marks the top of a synced folder.
const MARKS: [(&str, &str); 5] = [
    (".git", "git"),
    (".stfolder", "Syncthing"),
    (".dropbox.cache", "Dropbox"),
    (".sync/ID", "Resilio Sync"),
    (".nextcloudsync.log", "Nextcloud"),
];
/// How the name of a synced folder starts.
const NAMES: [(&str, &str); 7] = [
    ("Dropbox", "Dropbox"),
    ("OneDrive", "OneDrive"),
    ("Google Drive", "Google Drive"),
    ("GoogleDrive", "Google Drive"),
    ("Mobile Documents", "iCloud Drive"),
    ("iCloudDrive", "iCloud Drive"),
    ("Nextcloud", "Nextcloud"),
];

/// Whether another program takes the library's folder to other machines.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
#[non_exhaustive]
pub struct Sharing {
    /// Whether the library is treated so: as chosen, or else as detected.
    pub shared: bool,
    /// The program that seems to, such as `git` or `Dropbox`.
    pub detected: Option<String>,
    /// What the person has said.
    pub chosen: Option<bool>,
    /// Where this machine keeps what is its alone, such as its messages, if that is set apart.
    pub own_folder: Option<PathBuf>,
}

/// A file that describes this machine.
pub(crate) struct OwnFile {
    /// The machine's own once there is one, and until then the one from before the sharing.
    pub read: PathBuf,
    pub write: PathBuf,
}

impl LibraryDir {
    pub fn sharing(&self) -> Sharing {
        let (chosen, detected) = (self.stored_settings().shared, keeper_of(self.home()));
        let shared = chosen.unwrap_or(detected.is_some());
        Sharing { shared, detected: detected.map(str::to_owned), chosen, own_folder: self.apart() }
    }

    pub fn is_shared(&self) -> bool {
        self.stored_settings().shared.unwrap_or_else(|| keeper_of(self.home()).is_some())
    }

    /// Names this machine's copy of the library.
    pub fn own_name(&self) -> String {
        own_name(self.home())
    }

    /// This machine's folder, which has the library's layout.
    pub fn own_dir(&self) -> PathBuf {
        self.apart().unwrap_or_else(|| self.inside_dir())
    }

    /// Where something of this machine's is, that a library which is not shared has at `plain`.
    pub fn own_path(&self, plain: PathBuf) -> PathBuf {
        let own = self.apart().zip(plain.strip_prefix(self.home()).ok());
        own.map(|(own, within)| own.join(within)).unwrap_or(plain)
    }

    pub fn own_file(&self, name: &str) -> OwnFile {
        let plain = self.home().join(name);
        let write = self.own_path(plain.clone());
        OwnFile {
            read: if write != plain && write.exists() { write.clone() } else { plain },
            write,
        }
    }

    pub fn make_own_dir(&self) -> Result<()> {
        self.make_dir(&self.own_dir())
    }

    /// This machine's folder, if the library is shared or has been.
    pub fn apart(&self) -> Option<PathBuf> {
        if let Some(pinned) = self.pinned() {
            return pinned.apart.clone();
        } else if !self.home().join(MACHINES).exists() {
            return None;
        }
        let inside = self.inside_dir();
        let outside = || signpost::read(&inside.with_extension(SIGNPOST));
        if let Some(outside) = outside() {
            return Some(moving::arrived(inside, outside));
        } else if !self.is_shared() {
            let always = [".gitignore", LIBRARY_NOTE, REMOTES, ADDRESSES];
            let mut entries = fs::read_dir(&inside).ok()?.flatten();
            let was_shared = entries.any(|it| always.iter().all(|name| it.file_name() != *name));
            return was_shared.then_some(inside);
        } else if let Some(machine) = self.machine() {
            moving::move_out(self, machine).or_log("giving this machine a folder of its own");
        }
        Some(outside().map_or(inside.clone(), |outside| moving::arrived(inside, outside)))
    }

    fn inside_dir(&self) -> PathBuf {
        self.home().join(MACHINES).join(self.own_name())
    }

    fn make_dir(&self, own: &Path) -> Result<()> {
        // Making the folder must not bring back a library that was removed.
        fs::metadata(self.home()).at(self.home())?;
        let machines = self.home().join(MACHINES);
        for folder in [&machines, own] {
            fs::create_dir_all(folder).at(folder)?;
            write_missing(&folder.join(".gitignore"), "*\n")?;
        }
        write_missing(&own.join(LIBRARY_NOTE), &resolved(self.home()).to_string_lossy())
    }
}

/// Where this machine's log of the library in `home` belongs. It only reads, and logs nothing.
pub fn log_folder(home: &Path) -> PathBuf {
    let signpost = home.join(MACHINES).join(own_name(home)).with_extension(SIGNPOST);
    let own = signpost::read(&signpost).filter(|folder| folder.is_dir());
    own.as_deref().unwrap_or(home).join("cache")
}

fn own_name(home: &Path) -> String {
    let path = blake3::hash(resolved(home).as_os_str().as_encoded_bytes());
    format!("{}-{}", machine_tag(), &path.to_hex()[..8])
}

/// Readies a library that has been moved, or has become shared, since it was last opened.
pub(crate) fn settle_in(library: &LibraryDir) -> Result<()> {
    if library.home().join(MACHINES).exists() {
        moving::follow_move(library)?;
    }
    if library.is_shared() {
        library.make_own_dir()?;
        write_git_rules(library)?;
    }
    library.apart().map_or(Ok(()), |own| moving::gather(library, &own))
}

/// A new library has these from the start, so that they are in its first commit.
pub(crate) fn write_git_rules(library: &LibraryDir) -> Result<()> {
    write_missing(&library.home().join(".gitignore"), IGNORED_AT_TOP)?;
    let profiles = library.profiles_dir();
    GIT_RULES.iter().try_for_each(|(name, rules)| write_missing(&profiles.join(name), rules))
}

fn keeper_of(home: &Path) -> Option<&'static str> {
    resolved(home).ancestors().find_map(|folder| {
        let name = folder.file_name().unwrap_or_default().to_string_lossy();
        let marked = MARKS.iter().find(|(mark, _)| is_taken(&folder.join(mark)));
        marked.or(NAMES.iter().find(|(start, _)| name.starts_with(start))).map(|(_, it)| *it)
    })
}

fn write_missing(path: &Path, text: &str) -> Result<()> {
    if is_taken(path) { Ok(()) } else { fs::write(path, text).at(path) }
}

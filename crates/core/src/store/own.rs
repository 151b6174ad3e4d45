//! Where one machine's things lie in a library that git or a sync service takes to other machines.

use std::fs;
use std::path::{Path, PathBuf};

use serde::Serialize;
use ts_rs::TS;

use super::library::LibraryDir;
use super::places;
use crate::base::error::{At, OrLog, Result};
use crate::base::machine::machine_tag;
use crate::disk::files::{is_taken, resolved, visible_names};

/// It holds a folder for each machine, and git ignores it.
const MACHINES: &str = ".machines";
/// In a machine's folder: where that machine had the library.
const LIBRARY_NOTE: &str = "library";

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
        Sharing { shared, detected: detected.map(str::to_owned), chosen }
    }

    pub fn is_shared(&self) -> bool {
        self.sharing().shared
    }

    /// Names this machine's copy of the library.
    pub fn own_name(&self) -> String {
        let path = blake3::hash(resolved(self.home()).as_os_str().as_encoded_bytes());
        format!("{}-{}", machine_tag(), &path.to_hex()[..8])
    }

    pub fn own_dir(&self) -> PathBuf {
        self.home().join(MACHINES).join(self.own_name())
    }

    pub fn own_file(&self, name: &str) -> OwnFile {
        let plain = self.home().join(name);
        match self.home().join(MACHINES).exists().then(|| self.own_dir().join(name)) {
            Some(own) if own.exists() => OwnFile { read: own.clone(), write: own },
            Some(own) if self.is_shared() => OwnFile { read: plain, write: own },
            _ => OwnFile { read: plain.clone(), write: plain },
        }
    }

    /// `parent/name`, or this machine's folder in its stead, to which the plain one is first moved.
    pub fn own_folder(&self, parent: &Path, name: &str) -> PathBuf {
        let plain = parent.join(name);
        if !self.home().join(MACHINES).exists() {
            return plain;
        }
        let own = parent.join(MACHINES).join(self.own_name()).join(name);
        if own.exists() {
            return own;
        }
        if !self.is_shared() || self.make_own_dir_in(parent).is_err() {
            return plain;
        }
        fs::rename(&plain, &own).or_log("setting this machine's folder apart");
        own
    }

    pub fn make_own_dir(&self) -> Result<PathBuf> {
        let (own, home) = (self.make_own_dir_in(self.home())?, resolved(self.home()));
        write_missing(&own.join(LIBRARY_NOTE), &home.to_string_lossy())?;
        Ok(own)
    }

    fn make_own_dir_in(&self, parent: &Path) -> Result<PathBuf> {
        // Making the folder must not bring back a workspace that was removed.
        fs::metadata(parent).at(parent)?;
        let own = parent.join(MACHINES).join(self.own_name());
        fs::create_dir_all(&own).at(&own)?;
        write_missing(&parent.join(MACHINES).join(".gitignore"), "*\n")?;
        Ok(own)
    }
}

/// In a shared library, the file beside `plain` that bears this machine's mark. `plain` becomes it.
pub(crate) fn marked(home: &Path, plain: PathBuf) -> PathBuf {
    if !home.join(MACHINES).exists() {
        return plain;
    }
    let name = plain.file_name().unwrap_or_default().to_string_lossy();
    let own = plain.with_file_name(format!("{}.{name}", machine_tag()));
    if !own.exists() {
        if !LibraryDir::at(home).is_ok_and(|library| library.is_shared()) {
            return plain;
        }
        fs::rename(&plain, &own).or_log("setting this machine's file apart");
    }
    own
}

/// Readies a library that has been moved, or has become shared, since it was last opened.
pub(crate) fn settle_in(library: &LibraryDir) -> Result<()> {
    if library.home().join(MACHINES).exists() && !library.own_dir().exists() {
        follow_move(library)?;
    }
    if library.is_shared() {
        library.make_own_dir()?;
        write_git_rules(library)?;
    }
    Ok(())
}

/// A new library has these from the start, so that they are in its first commit.
pub(crate) fn write_git_rules(library: &LibraryDir) -> Result<()> {
    write_missing(&library.home().join(".gitignore"), IGNORED_AT_TOP)?;
    let profiles = library.profiles_dir();
    GIT_RULES.iter().try_for_each(|(name, rules)| write_missing(&profiles.join(name), rules))
}

/// Takes over this machine's folders from where the library no longer is.
fn follow_move(library: &LibraryDir) -> Result<()> {
    let machines = library.home().join(MACHINES);
    let is_left_behind = |name: &String| {
        let note = fs::read_to_string(machines.join(name).join(LIBRARY_NOTE));
        name.starts_with(machine_tag()) && note.is_ok_and(|path| !Path::new(&path).exists())
    };
    let Some(before) = visible_names(&machines)?.into_iter().find(is_left_behind) else {
        return Ok(());
    };
    let parents: Vec<_> =
        places::all(library)?.iter().map(|it| library.workspace_dir(it)).collect();
    for parent in parents.iter().map(PathBuf::as_path).chain([library.home()]) {
        let from = parent.join(MACHINES).join(&before);
        fs::rename(&from, from.with_file_name(library.own_name())).if_present(&from)?;
    }
    let note = library.own_dir().join(LIBRARY_NOTE);
    fs::write(&note, resolved(library.home()).to_string_lossy().as_bytes()).at(&note)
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

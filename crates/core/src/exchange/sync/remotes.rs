//! The remotes of this machine, each a folder with its address, its state and its checkout.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};

use super::SyncTrouble;
use super::checkout::Blob;
use super::team::links::Links;
use crate::base::error::{At, Error, OrLog, Result};
use crate::disk::files::{read_json, visible_names, write_json};
use crate::disk::lock::Lock;
use crate::exchange::import::address::{Address, without_secret};
use crate::review::incoming::RemoteKind;
use crate::skill::id::{SkillId, fold};
use crate::store::library::LibraryDir;
use crate::store::own::REMOTES;
use crate::store::places::Place;

const FILE: &str = "remote.json";

#[derive(Serialize, Deserialize)]
pub(super) struct Stored {
    pub url: String,
    pub kind: RemoteKind,
    /// As the address gave it, or else the remote's default once that is known.
    pub branch: Option<String>,
    /// For a team: the workspace that it belongs to, and its skills' folder in the repository.
    pub place: Option<Place>,
    pub folder: String,
    /// The commit that the last sync took in.
    pub base: Option<String>,
    /// The paths of `base` that were not taken in, each as it was when it last was.
    pub not_taken: BTreeMap<String, Option<Blob>>,
    /// A commit that may have been pushed just before a kill.
    pub sending: Option<String>,
    pub links: Links,
    /// How many of the remote's changes wait for a decision here that is about something else.
    pub waiting: usize,
    pub synced_at: Option<DateTime<Utc>>,
    pub trouble: Option<(SyncTrouble, String)>,
}

/// A remote whose lock is held.
pub(super) struct Opened {
    pub name: String,
    pub folder: PathBuf,
    pub stored: Stored,
    _lock: Lock,
}

impl Opened {
    pub fn save(&self) -> Result<()> {
        write_json(&self.folder.join(FILE), &self.stored)
    }
}

/// `team` is the workspace and the folder of a team's remote.
pub(crate) fn add(
    library: &LibraryDir,
    name: &str,
    url: &str,
    team: Option<(&Place, Option<&str>)>,
) -> Result<()> {
    if name.is_empty()
        || name.parse::<SkillId>().and_then(SkillId::visible).is_err()
        || name.len() > 40
    {
        return Err(Error::Invalid(format!(
            "'{name}' cannot be a remote's name. Use a short word, such as home or team"
        )));
    }
    let (address, folder) = address_of(url, team.and_then(|(_, folder)| folder))?;
    if team.is_none() && !folder.is_empty() {
        return Err(Error::Invalid(
            "Your own remote is a whole repository, so it takes no folder".into(),
        ));
    }
    library.make_own_dir()?;
    let _lock = library.lock()?;
    let place = team.map(|(place, _)| place.clone());
    for other in names(library)? {
        let is_same = |it: Stored| {
            it.url == address.url
                && (place.is_none()
                    || it.place.is_none()
                    || it.place == place && it.folder == folder)
        };
        if fold(&other) == fold(name) {
            return Err(Error::Conflict(format!("There is already a remote '{other}'")));
        } else if read(library, &other).is_ok_and(is_same) {
            return Err(Error::Conflict(format!("{address} is already the remote '{other}'")));
        }
    }
    let stored = Stored {
        url: address.url,
        kind: if team.is_some() { RemoteKind::Team } else { RemoteKind::Mine },
        branch: Some(address.reference).filter(|branch| !branch.is_empty()),
        place,
        folder,
        base: None,
        not_taken: BTreeMap::new(),
        sending: None,
        links: Links::new(),
        waiting: 0,
        synced_at: None,
        trouble: None,
    };
    let folder = folder_of(library, name);
    // A removal that was cut short may have left another repository's checkout.
    fs::remove_dir_all(&folder).if_present(&folder)?;
    write_json(&folder.join(FILE), &stored)
}

pub(crate) fn remove(library: &LibraryDir, name: &str) -> Result<()> {
    let folder = folder_of(library, &find(library, name)?);
    let lock = Lock::acquire(&folder.join("lock"), Lock::PATIENCE)?;
    fs::remove_file(folder.join(FILE)).at(&folder)?;
    drop(lock);
    fs::remove_dir_all(&folder).or_log("removing a remote's checkout");
    Ok(())
}

/// Forgets the last sync, so that the next one takes nothing for deleted.
pub(crate) fn rejoin(library: &LibraryDir, name: &str) -> Result<()> {
    let mut remote = open(library, &find(library, name)?)?;
    (remote.stored.base, remote.stored.sending) = (None, None);
    remote.stored.not_taken.clear();
    remote.save()
}

pub(super) fn names(library: &LibraryDir) -> Result<Vec<String>> {
    let mut names = visible_names(&library.own_dir().join(REMOTES))?;
    names.retain(|name| folder_of(library, name).join(FILE).exists());
    Ok(names)
}

/// The name as it is spelled on disk.
pub(super) fn find(library: &LibraryDir, name: &str) -> Result<String> {
    let names = names(library)?;
    names.iter().find(|known| fold(known) == fold(name)).cloned().ok_or_else(|| {
        let known = if names.is_empty() { "none".to_owned() } else { names.join(", ") };
        Error::NotFound(format!("There is no remote '{name}' (there are: {known})"))
    })
}

pub(super) fn read(library: &LibraryDir, name: &str) -> Result<Stored> {
    match read_json(&folder_of(library, name).join(FILE)) {
        Err(Error::Unreadable { path, line, cause }) => {
            let cause =
                format!("{cause}. Remove the remote and add it again; no skill is lost by that");
            Err(Error::Unreadable { path, line, cause })
        }
        read => read?.ok_or_else(|| Error::NotFound(format!("There is no remote '{name}'"))),
    }
}

pub(super) fn open(library: &LibraryDir, name: &str) -> Result<Opened> {
    let folder = folder_of(library, name);
    let lock = Lock::acquire(&folder.join("lock"), Lock::PATIENCE)?;
    Ok(Opened { name: name.to_owned(), stored: read(library, name)?, folder, _lock: lock })
}

pub(super) fn folder_of(library: &LibraryDir, name: &str) -> PathBuf {
    library.own_dir().join(REMOTES).join(name)
}

/// A folder that exists is meant before `owner/repo` is.
fn address_of(url: &str, folder: Option<&str>) -> Result<(Address, String)> {
    let place = url.split('#').next().unwrap_or(url).trim();
    let is_path = Path::new(place).has_root() || place.starts_with(['.', '~']);
    if is_path && !Path::new(url).is_dir() && !Path::new(place).is_dir() {
        return Err(Error::NotFound(format!("There is no folder {place}")));
    }
    let local = Path::new(url).is_dir().then(|| std::path::absolute(url).ok()).flatten();
    let text = local.map_or(url.to_owned(), |path| path.to_string_lossy().into_owned());
    Address::parse(&text, folder).map_err(|error| {
        let cause = error.to_string();
        let cause = cause.split_once("with git: ").map_or(&*cause, |(_, cause)| cause);
        Error::Invalid(format!("'{}' cannot be a remote: {cause}", without_secret(url)))
    })
}

//! Profiles and their workspaces. A folder's name is its id for good; renaming changes the label.

use std::fs;
use std::path::{Path, PathBuf};

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::library::LibraryDir;
use super::own;
use super::settings::Settings;
use super::workspace::WorkspaceDir;
use crate::base::error::{At, Error, OrLog, Result};
use crate::disk::files::{
    create_parent, is_named_exactly, is_taken, read_json, rename, visible_names, write_json,
};
use crate::disk::lock::Lock;
use crate::disk::log;
use crate::skill::id::{SkillId, fold, name_fault};
use crate::text::invisible::hidden_runs;

const LABEL_FILE: &str = "name.json";
const REMOVED_FILE: &str = "removed.json";

/// One workspace of one profile, by their ids.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[ts(export)]
pub struct Place {
    /// The profile's id.
    pub profile: String,
    /// The workspace's id.
    pub workspace: String,
}

impl Place {
    pub(crate) fn first() -> Self {
        Self { profile: "default".into(), workspace: "personal".into() }
    }
}

/// A workspace's or profile's id and the name to show.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct Named {
    /// Its folder's name.
    pub id: String,
    /// What the person calls it.
    pub name: String,
}

/// A group of workspaces.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct Profile {
    /// Its id and name.
    #[serde(flatten)]
    pub named: Named,
    /// Its workspaces.
    pub workspaces: Vec<Named>,
}

/// A removed workspace or profile, which can be brought back.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[ts(export)]
pub struct Removed {
    /// Its folder under `removed/`, by which it is brought back.
    #[serde(default)]
    pub key: String,
    /// What the person called it.
    pub name: String,
    /// The profile's id.
    pub profile: String,
    /// The workspace's id, or none when the whole profile was removed.
    pub workspace: Option<String>,
    /// When it was removed.
    pub at: DateTime<Utc>,
}

#[derive(Serialize, Deserialize)]
struct Label {
    name: String,
}

pub(crate) fn profiles(library: &LibraryDir) -> Result<Vec<Profile>> {
    let profiles = named_folders(&library.profiles_dir())?.into_iter();
    profiles
        .map(|named| {
            Ok(Profile { workspaces: named_folders(&library.workspaces_dir(&named.id))?, named })
        })
        .collect()
}

/// Every workspace of every profile.
pub(crate) fn all(library: &LibraryDir) -> Result<Vec<Place>> {
    let of_profile = |Profile { named, workspaces }| {
        let profile: String = named.id;
        workspaces
            .into_iter()
            .map(move |it: Named| Place { profile: profile.clone(), workspace: it.id })
    };
    Ok(profiles(library)?.into_iter().flat_map(of_profile).collect())
}

pub(crate) fn find_place(
    library: &LibraryDir,
    profile: Option<&str>,
    workspace: Option<&str>,
) -> Result<Place> {
    let active = if profile.is_none() || workspace.is_none() {
        library.settings().place()
    } else {
        Place::first()
    };
    let profile = choose(&library.profiles_dir(), "profile", profile, &active.profile)?;
    let usual = if profile == active.profile { active.workspace } else { Place::first().workspace };
    let workspace = choose(&library.workspaces_dir(&profile), "workspace", workspace, &usual)?;
    Ok(Place { profile, workspace })
}

/// As [`find_place`], but it does not guess among several while the settings cannot be read.
pub(crate) fn intended_place(
    library: &LibraryDir,
    profile: Option<&str>,
    workspace: Option<&str>,
) -> Result<Place> {
    let place = find_place(library, profile, workspace)?;
    if let Err(Error::Unreadable { path, line, cause }) = Settings::read(&library.settings_path()) {
        let has_several = |folder: PathBuf| named_folders(&folder).map(|all| all.len() > 1);
        if (profile.is_none() && has_several(library.profiles_dir())?)
            || (workspace.is_none() && has_several(library.workspaces_dir(&place.profile))?)
        {
            let cause = format!(
                "{cause}. This file says which workspace is active, so nothing was done. Fix it, name \
                 the profile and workspace, or choose again with `mori-skills workspace switch`"
            );
            return Err(Error::Unreadable { path, line, cause });
        }
    }
    Ok(place)
}

pub(crate) fn create_profile(library: &LibraryDir, name: &str) -> Result<Place> {
    let _lock = lock_places(library)?;
    let profile = create_named(library, None, name)?;
    let workspace = create_named(library, Some(&profile), "Personal")?;
    Ok(Place { profile, workspace })
}

pub(crate) fn create_workspace(library: &LibraryDir, profile: &str, name: &str) -> Result<Place> {
    let _lock = lock_places(library)?;
    let profile = find_profile(library, profile)?;
    let workspace = create_named(library, Some(&profile), name)?;
    Ok(Place { profile, workspace })
}

pub(crate) fn rename_profile(library: &LibraryDir, profile: &str, name: &str) -> Result<()> {
    let _lock = lock_places(library)?;
    label(&library.profiles_dir(), "profile", &find_profile(library, profile)?, name)
}

pub(crate) fn rename_workspace(library: &LibraryDir, place: &Place, name: &str) -> Result<()> {
    let _lock = lock_places(library)?;
    let place = find_place(library, Some(&place.profile), Some(&place.workspace))?;
    label(&library.workspaces_dir(&place.profile), "workspace", &place.workspace, name)
}

pub(crate) fn remove_profile(library: &LibraryDir, profile: &str) -> Result<Removed> {
    let _lock = lock_places(library)?;
    let profile = find_profile(library, profile)?;
    set_aside(library, &library.profiles_dir(), profile, None)
}

pub(crate) fn remove_workspace(library: &LibraryDir, place: &Place) -> Result<Removed> {
    let _lock = lock_places(library)?;
    let place = find_place(library, Some(&place.profile), Some(&place.workspace))?;
    set_aside(
        library,
        &library.workspaces_dir(&place.profile),
        place.profile,
        Some(place.workspace),
    )
}

pub(crate) fn removed(library: &LibraryDir) -> Result<Vec<Removed>> {
    let folder = removed_dir(library);
    let read = |key: String| {
        let record: Removed = read_json(&folder.join(&key).join(REMOVED_FILE)).ok()??;
        Some(Removed { key, ..record })
    };
    let mut removed: Vec<Removed> = visible_names(&folder)?.into_iter().filter_map(read).collect();
    removed.sort_by_key(|record| std::cmp::Reverse(record.at));
    Ok(removed)
}

pub(crate) fn bring_back(library: &LibraryDir, key: &str) -> Result<Place> {
    let _lock = lock_places(library)?;
    let wanted = |record: &Removed| record.key == key || fold(&record.name) == fold(key);
    let record = removed(library)?.into_iter().find(wanted);
    let record = record.ok_or_else(|| {
        Error::NotFound(format!("No removed workspace or profile is called '{key}'"))
    })?;
    let profile = record.profile.parse::<SkillId>()?.to_string();
    let (parent, id) = match &record.workspace {
        Some(workspace) => (
            library.workspaces_dir(&profile),
            free_id(&library.workspaces_dir(&profile), workspace)?,
        ),
        None => (library.profiles_dir(), free_id(&library.profiles_dir(), &profile)?),
    };
    let (from, to) = (removed_dir(library).join(&record.key), parent.join(&id));
    create_parent(&to)?;
    rename(&from, &to).at(&from)?;
    fs::remove_file(to.join(REMOVED_FILE)).or_log("removing the note of a removal");
    if is_name_taken(&parent, &id, &record.name)? {
        let name = format!("{} (restored)", record.name);
        write_json(&to.join(LABEL_FILE), &Label { name })?;
    }

    match record.workspace {
        Some(_) => Ok(Place { profile, workspace: id }),
        None => find_place(library, Some(&id), None),
    }
}

/// Makes a workspace in `profile` or, without one, a profile. It never gets a removed one's id,
/// under which that one's ties and published folders are still listed.
fn create_named(library: &LibraryDir, profile: Option<&str>, name: &str) -> Result<String> {
    let (parent, kind) = match profile {
        Some(profile) => (library.workspaces_dir(profile), "workspace"),
        None => (library.profiles_dir(), "profile"),
    };
    let removed = removed(library)?;
    let was_removed = |id: &str| {
        let place = profile.map_or((id, None), |profile| (profile, Some(id)));
        removed.iter().any(|gone| (&*gone.profile, gone.workspace.as_deref()) == place)
    };
    let id = SkillId::from_name(name)?
        .first_free(|id| !is_taken(&parent.join(id.as_str())) && !was_removed(id.as_str()));
    label(&parent, kind, id.as_str(), name)?;
    Ok(id.to_string())
}

fn set_aside(
    library: &LibraryDir,
    parent: &Path,
    profile: String,
    workspace: Option<String>,
) -> Result<Removed> {
    let id = workspace.as_ref().unwrap_or(&profile);
    let Named { name, .. } = named(parent, id.clone());
    if named_folders(parent)?.len() == 1 {
        return Err(Error::Refused(format!(
            "'{name}' is the last one, so it stays. Make another first"
        )));
    }
    let folder = parent.join(id);
    // Waits out a change under way. Windows cannot move a folder while a file in it is open.
    let writers = Lock::acquire(&folder.join(".lock"), Lock::PATIENCE)?;
    let held = cfg!(unix).then_some(writers);
    let at = library.now();
    let key = free_id(&removed_dir(library), &format!("{id}.{}", at.format("%Y%m%d%H%M%S")))?;
    let record = Removed { key, name, profile, workspace, at };
    write_json(&folder.join(REMOVED_FILE), &record)?;
    let target = removed_dir(library).join(&record.key);
    create_parent(&target)?;
    rename(&folder, &target).at(&folder)?;
    drop(held);

    Ok(record)
}

fn lock_places(library: &LibraryDir) -> Result<Lock> {
    library.require_person("change profiles or workspaces")?;
    library.lock()
}

fn find_profile(library: &LibraryDir, profile: &str) -> Result<String> {
    choose(&library.profiles_dir(), "profile", Some(profile), profile)
}

fn removed_dir(library: &LibraryDir) -> PathBuf {
    library.home().join("removed")
}

fn named(parent: &Path, id: String) -> Named {
    let label = read_json::<Label>(&parent.join(&id).join(LABEL_FILE)).ok().flatten();
    let mut letters = id.chars();
    let capitalised =
        || letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
    Named { name: label.map_or_else(capitalised, |label| label.name), id }
}

fn named_folders(parent: &Path) -> Result<Vec<Named>> {
    let folders = visible_names(parent)?.into_iter().filter(|id| parent.join(id).is_dir());
    Ok(folders.map(|id| named(parent, id)).collect())
}

/// The folder that `asked` names or, when nothing was asked, `usual` or else the first.
fn choose(parent: &Path, kind: &str, asked: Option<&str>, usual: &str) -> Result<String> {
    let wanted = asked.unwrap_or(usual);
    if has_folder(parent, wanted) && is_named_exactly(parent, wanted) {
        return Ok(wanted.to_owned());
    }
    let all = named_folders(parent)?;
    let by_name = all.iter().find(|one| fold(&one.name) == fold(wanted));
    let found = by_name.or_else(|| all.iter().find(|one| fold(&one.id) == fold(wanted)));
    found.or(all.first().filter(|_| asked.is_none())).map(|one| one.id.clone()).ok_or_else(|| {
        let known: Vec<&str> = all.iter().map(|one| one.name.as_str()).collect();
        let known = if known.is_empty() { "none".to_owned() } else { known.join(", ") };
        Error::NotFound(format!(
            "There is no {kind} '{wanted}' (there are: {known}). `{kind} create` makes one"
        ))
    })
}

fn has_folder(parent: &Path, id: &str) -> bool {
    name_fault(id).is_none() && parent.join(id).is_dir()
}

fn free_id(parent: &Path, id: &str) -> Result<String> {
    let id: SkillId = id.parse()?;
    Ok(id.first_free(|candidate| !is_taken(&parent.join(candidate.as_str()))).to_string())
}

fn is_name_taken(parent: &Path, id: &str, name: &str) -> Result<bool> {
    Ok(named_folders(parent)?.iter().any(|other| other.id != id && fold(&other.name) == fold(name)))
}

fn label(parent: &Path, kind: &str, id: &str, name: &str) -> Result<()> {
    let name = name.trim();
    if name.is_empty()
        || name.contains(['\t', '\n'])
        || hidden_runs(name).next().is_some()
        || name.chars().count() > 80
    {
        return Err(Error::Invalid(format!("A {kind}'s name is one line of 1 to 80 characters")));
    }
    if is_name_taken(parent, id, name)? {
        return Err(Error::Conflict(format!("There is already a {kind} called '{name}'")));
    }
    write_json(&parent.join(id).join(LABEL_FILE), &Label { name: name.to_owned() })
}

/// By id alone: a workspace that only shares a removed one's name is not that workspace.
pub(crate) fn has_workspace(library: &LibraryDir, place: &Place) -> bool {
    has_folder(&library.profiles_dir(), &place.profile)
        && has_folder(&library.workspaces_dir(&place.profile), &place.workspace)
}

/// On a disk that ignores case, release 0.1 stored ids in the capitals in which they were typed.
pub(crate) fn respell(library: &LibraryDir, place: &mut Place) {
    let respell = |parent: PathBuf, id: &mut String| {
        if fold(id) != *id && has_folder(&parent, id) && !is_named_exactly(&parent, id) {
            let mut names = visible_names(&parent).unwrap_or_default().into_iter();
            if let Some(name) = names.find(|name| fold(name) == fold(id)) {
                *id = name;
            }
        }
    };
    respell(library.profiles_dir(), &mut place.profile);
    respell(library.workspaces_dir(&place.profile), &mut place.workspace);
}

/// Gives a library that has none its first workspace and its settings.
pub(crate) fn set_up(library: &LibraryDir) -> Result<()> {
    if !library.settings_path().exists() || find_place(library, None, None).is_err() {
        start(library)?;
    }
    // A library that cannot be written must still open.
    own::settle_in(library).or_log("setting this machine's things apart");
    Ok(())
}

fn start(library: &LibraryDir) -> Result<()> {
    let _lock = library.lock()?;
    if profiles(library)?.iter().all(|profile| profile.workspaces.is_empty()) {
        let first = library.workspace_dir(&Place::first());
        fs::create_dir_all(&first).at(&first)?;
        own::write_git_rules(library)?;
    }
    if !library.settings_path().exists() {
        write_json(&library.settings_path(), &Settings::default())?;
    }
    Ok(())
}

pub(crate) fn open(library: &LibraryDir, place: &Place) -> Result<WorkspaceDir> {
    let place = find_place(library, Some(&place.profile), Some(&place.workspace))?;
    let root = library.workspace_dir(&place);
    if !log::is_per_machine(&root) && library.is_shared() {
        log::make_per_machine(&root).or_log("starting this machine's own log");
    }
    Ok(WorkspaceDir::new(library.clone(), place))
}

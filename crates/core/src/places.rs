//! Profiles and their workspaces. A folder's name is its id for good; renaming changes the label.

use std::fs;
use std::path::{Path, PathBuf};

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::error::{At, Error, Result};
use crate::id::{SkillId, fold, name_fault};
use crate::library::Library;
use crate::storage::files::{create_parent, is_taken, read_json, visible_names, write_json};
use crate::storage::lock::Lock;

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

impl Library {
    /// Every profile, with its workspaces.
    pub fn profiles(&self) -> Result<Vec<Profile>> {
        let profiles = named_folders(&self.profiles_dir())?.into_iter();
        profiles
            .map(|named| {
                Ok(Profile { workspaces: named_folders(&self.workspaces_dir(&named.id))?, named })
            })
            .collect()
    }

    /// Finds a workspace by id or name. What is not given is the active one, or else the first.
    pub fn find_place(&self, profile: Option<&str>, workspace: Option<&str>) -> Result<Place> {
        let active = if profile.is_none() || workspace.is_none() {
            self.settings().place()
        } else {
            Place::first()
        };
        let profile = choose(&self.profiles_dir(), "profile", profile, &active.profile)?;
        let usual =
            if profile == active.profile { active.workspace } else { Place::first().workspace };
        let workspace = choose(&self.workspaces_dir(&profile), "workspace", workspace, &usual)?;
        Ok(Place { profile, workspace })
    }

    /// Makes `place` the active workspace.
    pub fn switch(&self, place: &Place) -> Result<()> {
        let Place { profile, workspace } =
            self.find_place(Some(&place.profile), Some(&place.workspace))?;
        self.update_settings(|settings| {
            (settings.profile, settings.workspace) = (profile, workspace)
        })
        .map(drop)
    }

    /// Makes a profile with a Personal workspace, and returns that.
    pub fn create_profile(&self, name: &str) -> Result<Place> {
        let _lock = self.lock_places()?;
        let profile = self.create_named(None, name)?;
        let workspace = self.create_named(Some(&profile), "Personal")?;
        Ok(Place { profile, workspace })
    }

    /// Makes a workspace in a profile.
    pub fn create_workspace(&self, profile: &str, name: &str) -> Result<Place> {
        let _lock = self.lock_places()?;
        let profile = self.find_profile(profile)?;
        let workspace = self.create_named(Some(&profile), name)?;
        Ok(Place { profile, workspace })
    }

    /// Changes the name that a profile shows.
    pub fn rename_profile(&self, profile: &str, name: &str) -> Result<()> {
        let _lock = self.lock_places()?;
        label(&self.profiles_dir(), "profile", &self.find_profile(profile)?, name)
    }

    /// Changes the name that a workspace shows.
    pub fn rename_workspace(&self, place: &Place, name: &str) -> Result<()> {
        let _lock = self.lock_places()?;
        let place = self.find_place(Some(&place.profile), Some(&place.workspace))?;
        label(&self.workspaces_dir(&place.profile), "workspace", &place.workspace, name)
    }

    /// Moves a profile to `removed/`. The last one stays.
    pub fn remove_profile(&self, profile: &str) -> Result<Removed> {
        let _lock = self.lock_places()?;
        let profile = self.find_profile(profile)?;
        self.set_aside(&self.profiles_dir(), profile, None)
    }

    /// Moves a workspace to `removed/`. A profile's last one stays.
    pub fn remove_workspace(&self, place: &Place) -> Result<Removed> {
        let _lock = self.lock_places()?;
        let place = self.find_place(Some(&place.profile), Some(&place.workspace))?;
        self.set_aside(&self.workspaces_dir(&place.profile), place.profile, Some(place.workspace))
    }

    /// The removed workspaces and profiles, newest first.
    pub fn removed(&self) -> Result<Vec<Removed>> {
        let folder = self.removed_dir();
        let read = |key: String| {
            let record: Removed = read_json(&folder.join(&key).join(REMOVED_FILE)).ok()??;
            Some(Removed { key, ..record })
        };
        let mut removed: Vec<Removed> =
            visible_names(&folder)?.into_iter().filter_map(read).collect();
        removed.sort_by_key(|record| std::cmp::Reverse(record.at));
        Ok(removed)
    }

    /// Brings a removed workspace or profile back, under another id if its own is taken.
    pub fn bring_back(&self, key: &str) -> Result<Place> {
        let _lock = self.lock_places()?;
        let wanted = |record: &Removed| record.key == key || fold(&record.name) == fold(key);
        let record = self.removed()?.into_iter().find(wanted);
        let record =
            record.ok_or_else(|| Error::NotFound(format!("Nothing removed is called '{key}'")))?;
        let profile = record.profile.parse::<SkillId>()?.to_string();
        let (parent, id) = match &record.workspace {
            Some(workspace) => {
                (self.workspaces_dir(&profile), free_id(&self.workspaces_dir(&profile), workspace)?)
            }
            None => (self.profiles_dir(), free_id(&self.profiles_dir(), &profile)?),
        };
        let (from, to) = (self.removed_dir().join(&record.key), parent.join(&id));
        create_parent(&to)?;
        fs::rename(&from, &to).at(&from)?;
        let _ = fs::remove_file(to.join(REMOVED_FILE));
        if is_name_taken(&parent, &id, &record.name)? {
            let name = format!("{} (restored)", record.name);
            write_json(&to.join(LABEL_FILE), &Label { name })?;
        }
        self.refresh_published();
        match record.workspace {
            Some(_) => Ok(Place { profile, workspace: id }),
            None => self.find_place(Some(&id), None),
        }
    }

    pub(crate) fn workspace_dir(&self, place: &Place) -> PathBuf {
        self.workspaces_dir(&place.profile).join(&place.workspace)
    }

    /// Makes a workspace in `profile` or, without one, a profile. It never gets a removed one's id,
    /// under which that one's ties and published folders are still listed.
    fn create_named(&self, profile: Option<&str>, name: &str) -> Result<String> {
        let (parent, kind) = match profile {
            Some(profile) => (self.workspaces_dir(profile), "workspace"),
            None => (self.profiles_dir(), "profile"),
        };
        let removed = self.removed()?;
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
        &self,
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
        let at = self.now();
        let key = free_id(&self.removed_dir(), &format!("{id}.{}", at.format("%Y%m%d%H%M%S")))?;
        let record = Removed { key, name, profile, workspace, at };
        write_json(&folder.join(REMOVED_FILE), &record)?;
        let target = self.removed_dir().join(&record.key);
        create_parent(&target)?;
        fs::rename(&folder, &target).at(&folder)?;
        drop(held);
        self.refresh_published();
        Ok(record)
    }

    fn lock_places(&self) -> Result<Lock> {
        self.require_person("change profiles or workspaces")?;
        self.lock()
    }

    fn find_profile(&self, profile: &str) -> Result<String> {
        choose(&self.profiles_dir(), "profile", Some(profile), profile)
    }

    fn profiles_dir(&self) -> PathBuf {
        self.home().join("profiles")
    }

    fn workspaces_dir(&self, profile: &str) -> PathBuf {
        self.profiles_dir().join(profile).join("workspaces")
    }

    fn removed_dir(&self) -> PathBuf {
        self.home().join("removed")
    }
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
    if name_fault(wanted).is_none() && parent.join(wanted).is_dir() {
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

fn free_id(parent: &Path, id: &str) -> Result<String> {
    let id: SkillId = id.parse()?;
    Ok(id.first_free(|candidate| !is_taken(&parent.join(candidate.as_str()))).to_string())
}

fn is_name_taken(parent: &Path, id: &str, name: &str) -> Result<bool> {
    Ok(named_folders(parent)?.iter().any(|other| other.id != id && fold(&other.name) == fold(name)))
}

fn label(parent: &Path, kind: &str, id: &str, name: &str) -> Result<()> {
    let name = name.trim();
    if name.is_empty() || name.contains(char::is_control) || name.chars().count() > 80 {
        return Err(Error::Invalid(format!("A {kind}'s name is one line of 1 to 80 characters")));
    }
    if is_name_taken(parent, id, name)? {
        return Err(Error::Conflict(format!("There is already a {kind} called '{name}'")));
    }
    write_json(&parent.join(id).join(LABEL_FILE), &Label { name: name.to_owned() })
}

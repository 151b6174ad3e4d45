//! Which workspace serves an agent, by the folder that it works in: `routing.json`.
//!
//! The workspace on screen plays no part, so looking at one never sends its skills anywhere.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::error::{At, Error, Result};
use crate::library::Library;
use crate::places::Place;
use crate::storage::files::{read_json, write_json};
use crate::workspace::Workspace;

/// A project folder, and the workspace that serves the agents working in it or below it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[ts(export)]
pub struct Tie {
    /// The project folder, with its links resolved.
    pub folder: PathBuf,
    /// Its workspace.
    #[serde(flatten)]
    pub place: Place,
}

/// Which workspace serves agents where.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(export)]
pub struct Routing {
    /// The workspace that serves outside every tied folder, if one does.
    pub elsewhere: Option<Place>,
    /// The tied folders.
    pub ties: Vec<Tie>,
    /// Why no workspace serves elsewhere.
    pub problem: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct Routes {
    elsewhere: Place,
    ties: Vec<Tie>,
    /// Keys of later releases, written back as they were.
    #[serde(flatten)]
    unknown: serde_json::Map<String, serde_json::Value>,
}

impl Default for Routes {
    fn default() -> Self {
        Self { elsewhere: Place::first(), ties: Vec::new(), unknown: serde_json::Map::new() }
    }
}

impl Routes {
    fn is_tied(&self, place: &Place) -> bool {
        self.ties.iter().any(|tie| tie.place == *place)
    }

    fn nearest_tie(&self, cwd: &Path) -> Option<&Tie> {
        if self.ties.is_empty() {
            return None;
        }
        let cwd = resolved(cwd);
        self.tie_holding(&cwd).or_else(|| self.tie_holding(&repository_of_worktree(&cwd)?))
    }

    fn tie_holding(&self, path: &Path) -> Option<&Tie> {
        // A project may have moved since it was tied, leaving a link behind.
        let folders = self.ties.iter().map(|tie| (resolved(&tie.folder), tie));
        let holding = folders.filter(|(folder, _)| path.starts_with(folder));
        holding.max_by_key(|(folder, _)| folder.as_os_str().len()).map(|(_, tie)| tie)
    }
}

impl Library {
    /// The workspace for an agent working in `cwd`. When in doubt it is an error, never a guess.
    pub fn serving(&self, cwd: &Path) -> Result<Place> {
        let routes = self.routes()?;
        match routes.nearest_tie(cwd) {
            Some(tie) if self.has_workspace(&tie.place) => Ok(tie.place.clone()),
            Some(tie) => Err(Error::NotFound(format!(
                "{} is tied to the workspace '{}', which was removed. Bring it back, or untie the folder",
                tie.folder.display(),
                tie.place.workspace
            ))),
            None => self.serving_elsewhere(&routes),
        }
    }

    /// Refuses an agent in `cwd` a workspace that a tie keeps from it, even when it asks by name.
    pub fn check_reach(&self, place: &Place, cwd: &Path) -> Result<()> {
        let routes = self.routes()?;
        let cause = match routes.nearest_tie(cwd) {
            Some(tie) if tie.place != *place => "this folder is tied to another workspace",
            None if routes.is_tied(place) => "it is tied to other project folders",
            _ => return Ok(()),
        };
        Err(Error::Refused(format!(
            "An agent cannot use the workspace '{}' here: {cause}. Leave out --workspace and --profile",
            place.workspace
        )))
    }

    /// Whether `cwd` is, or may be, in a project of a workspace other than `place`.
    pub(crate) fn is_foreign(&self, place: &Place, cwd: &Path) -> bool {
        let is_others =
            |routes: Routes| routes.nearest_tie(cwd).is_some_and(|it| it.place != *place);
        self.routes().map_or(true, is_others)
    }

    /// Which workspace serves agents where.
    pub fn routing(&self) -> Routing {
        let (elsewhere, ties) = match self.routes() {
            Ok(routes) => (self.serving_elsewhere(&routes), routes.ties),
            Err(damaged) => (Err(damaged), Vec::new()),
        };
        let problem = elsewhere.as_ref().err().map(Error::to_string);
        Routing { elsewhere: elsewhere.ok(), ties, problem }
    }

    /// Makes `place` serve agents outside every tied folder. A tied workspace is refused.
    pub fn serve(&self, place: &Place) -> Result<Routing> {
        let place = self.find_place(Some(&place.profile), Some(&place.workspace))?;
        self.update_routes(|routes| {
            if routes.is_tied(&place) {
                return Err(Error::Refused(format!(
                    "The workspace '{}' is tied to project folders and serves only there. Untie them first",
                    place.workspace
                )));
            }
            routes.elsewhere = place;
            Ok(())
        })
    }

    /// Makes `place` serve the agents working in `folder` or below it, and no longer elsewhere.
    pub fn tie(&self, place: &Place, folder: &Path) -> Result<Routing> {
        let place = self.find_place(Some(&place.profile), Some(&place.workspace))?;
        let folder = dunce::canonicalize(folder).at(folder)?;
        if !folder.is_dir() {
            return Err(Error::Invalid(format!("{} is not a folder", folder.display())));
        }
        self.update_routes(|routes| {
            let is_same = |tie: &Tie| resolved(&tie.folder) == folder;
            let rival = routes.ties.iter().find(|tie| is_same(tie) && tie.place != place);
            if let Some(rival) = rival.filter(|tie| self.has_workspace(&tie.place)) {
                return Err(Error::Conflict(format!(
                    "{} is already tied to the workspace '{}'. Untie it first",
                    folder.display(),
                    rival.place.workspace
                )));
            }
            routes.ties.retain(|tie| !is_same(tie));
            routes.ties.push(Tie { folder, place });
            routes.ties.sort_by(|a, b| a.folder.cmp(&b.folder));
            Ok(())
        })
    }

    /// Frees a tied folder, which need not exist any more.
    pub fn untie(&self, folder: &Path) -> Result<Routing> {
        let folder = resolved(folder);
        self.update_routes(|routes| {
            let position = routes.ties.iter().position(|tie| resolved(&tie.folder) == folder);
            routes.ties.remove(position.ok_or_else(|| {
                Error::NotFound(format!("{} is not tied to a workspace", folder.display()))
            })?);
            Ok(())
        })
    }

    /// Gives the serving workspaces their built-ins, which a hook cannot do: it writes no skills.
    pub(crate) fn prepare_served(&self) {
        let Routing { elsewhere, ties, .. } = self.routing();
        for place in ties.into_iter().map(|tie| tie.place).chain(elsewhere) {
            let _ = self.workspace(&place);
        }
    }

    /// By id alone: a workspace that only shares a removed one's name is not that workspace.
    pub(crate) fn has_workspace(&self, place: &Place) -> bool {
        self.find_place(Some(&place.profile), Some(&place.workspace))
            .is_ok_and(|found| found == *place)
    }

    fn serving_elsewhere(&self, routes: &Routes) -> Result<Place> {
        let chosen = &routes.elsewhere;
        let cause = if !self.has_workspace(chosen) {
            "was removed"
        } else if routes.is_tied(chosen) {
            "is now tied to project folders"
        } else {
            return Ok(chosen.clone());
        };
        Err(Error::NotFound(format!(
            "No workspace serves agents outside the tied folders: '{}' {cause}. \
             Choose one in the Agents view or with `mori-skills serve`",
            chosen.workspace
        )))
    }

    fn routes(&self) -> Result<Routes> {
        match read_json(&self.routes_path()) {
            Err(Error::Unreadable { path, line, cause }) => {
                let cause =
                    format!("{cause}. No workspace serves agents until it is mended or deleted");
                Err(Error::Unreadable { path, line, cause })
            }
            other => Ok(other?.unwrap_or_default()),
        }
    }

    /// A damaged file is left for the person, since starting afresh would drop its ties.
    fn update_routes(&self, change: impl FnOnce(&mut Routes) -> Result<()>) -> Result<Routing> {
        self.require_person("choose which workspace serves agents")?;
        let lock = self.lock()?;
        let mut routes = self.routes()?;
        change(&mut routes)?;
        write_json(&self.routes_path(), &routes)?;
        drop(lock);
        self.prepare_served();
        self.refresh_published();
        Ok(self.routing())
    }

    fn routes_path(&self) -> PathBuf {
        self.home().join("routing.json")
    }
}

impl Workspace {
    /// The project folders that it is tied to. With any, it serves only agents working there.
    pub fn projects(&self) -> Result<Vec<PathBuf>> {
        let ties = self.library().routes()?.ties.into_iter();
        Ok(ties.filter(|tie| tie.place == *self.place()).map(|tie| tie.folder).collect())
    }
}

/// Where git keeps the worktree that holds `folder`. Agents make theirs outside the project.
fn repository_of_worktree(folder: &Path) -> Option<PathBuf> {
    let root = folder.ancestors().find(|root| root.join(".git").is_file())?;
    let link = std::fs::read_to_string(root.join(".git")).ok()?;
    Some(resolved(&root.join(link.strip_prefix("gitdir: ")?.trim_end())))
}

/// An absolute path without links, as far as it exists.
pub(crate) fn resolved(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let resolve = |existing: &Path| {
        let mut real = dunce::canonicalize(existing).ok()?;
        real.extend(path.strip_prefix(existing).ok()?);
        Some(real)
    };
    path.ancestors().find_map(resolve).unwrap_or_else(|| path.clone())
}

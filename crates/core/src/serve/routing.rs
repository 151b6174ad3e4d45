//! Which workspace serves an agent, by the folder that it works in: `routing.json`.
//!
//! The workspace on screen plays no part, so looking at one never sends its skills anywhere.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::base::error::{At, Error, OrLog, Result};
use crate::disk::files::{
    read_json, repository_of_worktree, resolved, visible_names, write_atomic, write_json,
};
use crate::disk::log;
use crate::store::library::LibraryDir;
use crate::store::places::{self, Place};
use crate::store::workspace::WorkspaceDir;

const FILE: &str = "routing.json";
/// In a workspace: an empty file for each machine on which it is tied.
pub(crate) const TIED: &str = "tied";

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
    /// The person chose `elsewhere` though it is tied on another machine.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    despite_ties: bool,
    /// Keys of later releases, written back as they were.
    #[serde(flatten)]
    unknown: serde_json::Map<String, serde_json::Value>,
}

impl Default for Routes {
    fn default() -> Self {
        Self {
            elsewhere: Place::first(),
            ties: Vec::new(),
            despite_ties: false,
            unknown: serde_json::Map::new(),
        }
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

pub(crate) fn serving(library: &LibraryDir, cwd: &Path) -> Result<Place> {
    let routes = routes(library)?;
    match routes.nearest_tie(cwd) {
        Some(tie) if places::has_workspace(library, &tie.place) => Ok(tie.place.clone()),
        Some(tie) => Err(Error::NotFound(format!(
            "{} is assigned to the workspace '{}', which was removed. Bring it back, or unassign the folder",
            tie.folder.display(),
            tie.place.workspace
        ))),
        None => serving_elsewhere(library, &routes),
    }
}

pub(crate) fn check_reach(library: &LibraryDir, place: &Place, cwd: &Path) -> Result<()> {
    let routes = routes(library)?;
    let cause = match routes.nearest_tie(cwd) {
        Some(tie) if tie.place != *place => "this folder is assigned to another workspace",
        None if routes.is_tied(place) => "it is used only in its assigned folders",
        None if is_tied_elsewhere(library, &routes, place) => {
            "its assigned folders are on another machine"
        }
        _ => return Ok(()),
    };
    Err(Error::Refused(format!(
        "An agent cannot use the workspace '{}' here: {cause}. Leave out --workspace and --profile",
        place.workspace
    )))
}

/// Whether `cwd` is, or may be, in a project of a workspace other than `place`.
pub(crate) fn is_foreign(library: &LibraryDir, place: &Place, cwd: &Path) -> bool {
    let is_others = |routes: Routes| routes.nearest_tie(cwd).is_some_and(|it| it.place != *place);
    routes(library).map_or(true, is_others)
}

pub(crate) fn routing(library: &LibraryDir) -> Routing {
    let (elsewhere, ties) = match routes(library) {
        Ok(routes) => (serving_elsewhere(library, &routes), routes.ties),
        Err(damaged) => (Err(damaged), Vec::new()),
    };
    let problem = elsewhere.as_ref().err().map(Error::to_string);
    Routing { elsewhere: elsewhere.ok(), ties, problem }
}

pub(crate) fn serve(library: &LibraryDir, place: &Place) -> Result<Routing> {
    let place = places::find_place(library, Some(&place.profile), Some(&place.workspace))?;
    update_routes(library, |routes| {
        if routes.is_tied(&place) {
            return Err(Error::Refused(format!(
                "The workspace '{}' is used only in its assigned folders, so it cannot be the default. Unassign them first",
                place.workspace
            )));
        }
        routes.despite_ties = false;
        routes.despite_ties = is_tied_elsewhere(library, routes, &place);
        routes.elsewhere = place;
        Ok(())
    })
}

pub(crate) fn tie(library: &LibraryDir, place: &Place, folder: &Path) -> Result<Routing> {
    let place = places::find_place(library, Some(&place.profile), Some(&place.workspace))?;
    let folder = dunce::canonicalize(folder).at(folder)?;
    if !folder.is_dir() {
        return Err(Error::Invalid(format!("{} is not a folder", folder.display())));
    }
    update_routes(library, |routes| {
        let is_same = |tie: &Tie| resolved(&tie.folder) == folder;
        let rival = routes.ties.iter().find(|tie| is_same(tie) && tie.place != place);
        if let Some(rival) = rival.filter(|tie| places::has_workspace(library, &tie.place)) {
            return Err(Error::Conflict(format!(
                "{} is already assigned to the workspace '{}'. Unassign it first",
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

pub(crate) fn untie(library: &LibraryDir, folder: &Path) -> Result<Routing> {
    let folder = resolved(folder);
    update_routes(library, |routes| {
        let position = routes.ties.iter().position(|tie| resolved(&tie.folder) == folder);
        routes.ties.remove(position.ok_or_else(|| {
            Error::NotFound(format!("{} is not assigned to a workspace", folder.display()))
        })?);
        Ok(())
    })
}

fn serving_elsewhere(library: &LibraryDir, routes: &Routes) -> Result<Place> {
    let chosen = &routes.elsewhere;
    let cause = if !places::has_workspace(library, chosen) {
        "was removed"
    } else if routes.is_tied(chosen) {
        "is now used only in its assigned folders"
    } else if is_tied_elsewhere(library, routes, chosen) {
        "has assigned folders on another machine, and none here"
    } else {
        return Ok(chosen.clone());
    };
    Err(Error::NotFound(format!(
        "There is no default workspace, so agents get nothing outside assigned folders: '{}' {cause}. \
         Choose one in the window under Agents, or with `mori-skills default WORKSPACE`",
        chosen.workspace
    )))
}

fn routes(library: &LibraryDir) -> Result<Routes> {
    match read_json(&library.own_file(FILE).read) {
        Err(Error::Unreadable { path, line, cause }) => {
            let cause = format!("{cause}. Agents get no skills until the file is fixed or deleted");
            Err(Error::Unreadable { path, line, cause })
        }
        other => {
            let mut routes: Routes = other?.unwrap_or_default();
            let tied = routes.ties.iter_mut().map(|tie| &mut tie.place);
            tied.chain([&mut routes.elsewhere]).for_each(|place| places::respell(library, place));
            Ok(routes)
        }
    }
}

/// A damaged file is left for the person, since starting afresh would drop its ties.
fn update_routes(
    library: &LibraryDir,
    change: impl FnOnce(&mut Routes) -> Result<()>,
) -> Result<Routing> {
    library.require_person("choose which workspace agents use")?;
    let _lock = library.lock()?;
    let mut routes = routes(library)?;
    change(&mut routes)?;
    write_json(&library.own_file(FILE).write, &routes)?;
    mark_tied(library, &routes).or_log("telling other machines of the ties");

    Ok(routing(library))
}

/// Lets the other machines that have a workspace know that it is tied here, though not to what.
pub(crate) fn announce_ties(library: &LibraryDir) -> Result<()> {
    mark_tied(library, &routes(library)?)
}

fn mark_tied(library: &LibraryDir, routes: &Routes) -> Result<()> {
    for place in places::all(library)? {
        let root = library.workspace_dir(&place);
        let mark = root.join(TIED).join(library.own_name());
        if !routes.is_tied(&place) {
            std::fs::remove_file(&mark).if_present(&mark)?;
        } else if !mark.exists() && (log::is_per_machine(&root) || library.is_shared()) {
            write_atomic(&mark, b"")?;
        }
    }
    Ok(())
}

/// Whether only another machine has folders for it, and the person has not let it serve here.
fn is_tied_elsewhere(library: &LibraryDir, routes: &Routes, place: &Place) -> bool {
    let marks = visible_names(&library.workspace_dir(place).join(TIED)).unwrap_or_default();
    let is_chosen = routes.despite_ties && routes.elsewhere == *place;
    marks.iter().any(|mark| *mark != library.own_name()) && !routes.is_tied(place) && !is_chosen
}

pub(crate) fn tied_elsewhere(library: &LibraryDir) -> Result<Vec<Place>> {
    let (routes, mut all) = (routes(library)?, places::all(library)?);
    all.retain(|place| is_tied_elsewhere(library, &routes, place));
    Ok(all)
}

pub(crate) fn projects(workspace: &WorkspaceDir) -> Result<Vec<PathBuf>> {
    let ties = routes(workspace.library())?.ties.into_iter();
    Ok(ties.filter(|tie| tie.place == *workspace.place()).map(|tie| tie.folder).collect())
}

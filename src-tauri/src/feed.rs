//! Keeps the page's copy of one workspace true: all of it at first, then only what changes.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Mutex;

use mori_skills_core::{
    DiskChanges, Library, PendingItem, Place, Problem, Result, Skill, SkillId, Watcher, Workspace,
};
use serde::Serialize;
use tauri::ipc::Channel;
use tauri::{AppHandle, Manager};
use ts_rs::TS;

use crate::announce::Announcer;
use crate::delta::Delta;
use crate::locked;

/// The parts of a library that the catalog and the queue are made from.
const SOURCES: [&str; 4] = ["skills", "pending", "activity", "settings"];

/// One step from the page's copy to what is on disk.
#[derive(Serialize, TS)]
#[ts(export)]
pub struct Update {
    /// The catalog's rows.
    skills: Delta<Skill>,
    /// What awaits approval.
    pending: Delta<PendingItem>,
    /// All that is amiss now.
    troubles: Troubles,
    /// The parts of the library that changed on disk, such as `archive`, `lessons` or `settings`.
    parts: BTreeSet<String>,
    /// Why outside changes show late, when the system cannot watch the files.
    polling: Option<String>,
}

/// What could not be read.
#[derive(Clone, Default, PartialEq, Serialize, TS)]
#[ts(export)]
pub struct Troubles {
    /// The catalog's unreadable files.
    problems: Vec<Problem>,
    /// The unreadable proposals.
    pending_problems: Vec<Problem>,
    /// Why nothing could be listed, as when the workspace's folder has gone.
    unavailable: Option<String>,
}

#[derive(Default)]
struct Rows {
    skills: Vec<Skill>,
    pending: Vec<PendingItem>,
    troubles: Troubles,
}

impl Rows {
    fn read(workspace: &Workspace) -> Self {
        let unavailable = |why: String| {
            let troubles = Troubles { unavailable: Some(why), ..Troubles::default() };
            Self { troubles, ..Self::default() }
        };
        // Listing writes the cache, which would make a removed library's folder again.
        if !workspace.root().is_dir() {
            return unavailable(format!("The folder {} is gone", workspace.root().display()));
        }
        match workspace.catalog().and_then(|catalog| Ok((catalog, workspace.pending()?))) {
            Ok((catalog, queue)) => Self {
                skills: catalog.skills,
                pending: queue.pending,
                troubles: Troubles {
                    problems: catalog.problems,
                    pending_problems: queue.problems,
                    unavailable: None,
                },
            },
            Err(error) => unavailable(error.to_string()),
        }
    }

    fn since(&self, old: &Self) -> Update {
        Update {
            skills: Delta::between(&old.skills, &self.skills, |skill| &skill.id),
            pending: Delta::between(&old.pending, &self.pending, |item| &item.id),
            troubles: self.troubles.clone(),
            parts: BTreeSet::new(),
            polling: None,
        }
    }
}

struct Following {
    workspace: Workspace,
    page: Channel<Update>,
    sent: Rows,
    polling: Option<String>,
    _watcher: Watcher,
}

impl Following {
    fn send(&mut self, reread: bool, parts: BTreeSet<String>) {
        let rows = reread.then(|| Rows::read(&self.workspace));
        let update = rows.as_ref().unwrap_or(&self.sent).since(&self.sent);
        let is_same = update.skills.is_empty()
            && update.pending.is_empty()
            && update.troubles == self.sent.troubles;
        if !is_same || !parts.is_empty() {
            let _ = self.page.send(Update { parts, polling: self.polling.clone(), ..update });
        }
        if let Some(rows) = rows {
            self.sent = rows;
        }
    }
}

/// The workspace on screen.
#[derive(Default)]
pub struct Feed {
    read_ahead: Mutex<Option<(Place, Rows)>>,
    following: Mutex<Option<Following>>,
}

impl Feed {
    /// Reads the active workspace while the window is still starting. The page meets any failure
    /// itself, and the watcher's first report corrects whatever changes in between.
    pub fn read_ahead(&self, home: &Path) -> Result<()> {
        let mut ahead = locked(&self.read_ahead);
        let library = Library::open(home)?;
        let workspace = library.workspace(&library.find_place(None, None)?)?;
        *ahead = Some((workspace.place().clone(), Rows::read(&workspace)));
        Ok(())
    }

    /// Sends the page all of `place`, and from then on its changes instead of another workspace's.
    pub fn follow(
        &self,
        app: AppHandle,
        library: &Library,
        place: &Place,
        page: Channel<Update>,
    ) -> Result<()> {
        let mut following = locked(&self.following);
        let ahead = locked(&self.read_ahead).take().filter(|(read, _)| read == place);
        let workspace = library.workspace(place)?;
        let sent = ahead.map_or_else(|| Rows::read(&workspace), |(_, rows)| rows);
        let _ = page.send(sent.since(&Rows::default()));
        let watched = workspace.clone();
        let _watcher = Watcher::start(library.home(), workspace.root(), move |changes| {
            app.state::<Feed>().disk_changed(&app, &watched, changes);
        })?;
        *following = Some(Following { workspace, page, sent, polling: None, _watcher });
        Ok(())
    }

    /// Sends what a command has changed.
    pub fn refresh(&self) {
        if let Some(following) = locked(&self.following).as_mut() {
            following.send(true, BTreeSet::new());
        }
    }

    fn disk_changed(&self, app: &AppHandle, workspace: &Workspace, changes: DiskChanges) {
        let DiskChanges { all_skills, skills, mut parts, polling, .. } = changes;
        // Drafts are the page's own writing, several times a second while the person types.
        parts.remove("drafts");
        if parts.contains("pending") || parts.contains("workspaces") {
            app.state::<Announcer>().look();
        }
        // What cannot be recorded is listed by the catalog as a problem.
        if all_skills {
            // This reads every bundled file. What it records wakes the watcher in turn.
            let workspace = workspace.clone();
            std::thread::spawn(move || workspace.notice_all());
        } else if !skills.is_empty() {
            let _ = workspace.notice(&skills.into_iter().collect::<Vec<SkillId>>());
        }
        let mut following = locked(&self.following);
        if let Some(following) =
            following.as_mut().filter(|now| now.workspace.place() == workspace.place())
        {
            following.polling = polling;
            following.send(SOURCES.iter().any(|part| parts.contains(*part)), parts);
        }
    }
}

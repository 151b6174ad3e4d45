//! Keeps the page's copy of one workspace true: all of it at first, then only what changes.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Mutex;
use std::thread;
use std::time::Duration;

use mori_skills_core::{DiskChanges, Library, Place, Result, SkillId, Watcher, Workspace};
use tauri::ipc::Channel;
use tauri::{AppHandle, Manager};

use crate::announce::Announcer;
use crate::rows::{Rows, Update};
use crate::{locked, memory};

/// The parts of a library that the catalog and the queue are made from.
const SOURCES: [&str; 4] = ["skills", "pending", "activity", "settings"];

/// Reading every bundled file can wait until the page has been drawn.
const FULL_CHECK_DELAY: Duration = Duration::from_secs(2);

struct Following {
    workspace: Workspace,
    /// None while the window is still starting.
    page: Option<Channel<Update>>,
    rows: Rows,
    polling: Option<String>,
    _watcher: Watcher,
}

impl Following {
    /// The watcher's first report corrects whatever changes before its watches stand.
    fn start(app: AppHandle, library: &Library, place: &Place) -> Result<Self> {
        let workspace = library.workspace(place)?;
        let rows = Rows::read(&workspace);
        let watched = workspace.clone();
        let _watcher = Watcher::start(library.home(), workspace.root(), move |changes| {
            app.state::<Feed>().disk_changed(&app, &watched, changes);
        })?;
        Ok(Self { workspace, page: None, rows, polling: None, _watcher })
    }

    fn send(&self, mut update: Update) {
        update.polling = self.polling.clone();
        if let Some(page) = &self.page {
            let _ = page.send(update);
        }
    }

    /// Reads the rows again, and gives the step to them if they differ.
    fn reread(&mut self) -> Option<Update> {
        let old = std::mem::replace(&mut self.rows, Rows::read(&self.workspace));
        (self.rows != old).then(|| self.rows.since(&old))
    }

    fn report(&mut self, parts: BTreeSet<String>) {
        let touches_rows = SOURCES.iter().any(|part| parts.contains(*part));
        let step = if touches_rows { self.reread() } else { None };
        let mut update = step.unwrap_or_else(|| self.rows.unchanged());
        update.parts = parts;
        self.send(update);
    }
}

/// The workspace on screen.
#[derive(Default)]
pub struct Feed(Mutex<Option<Following>>);

impl Feed {
    /// Reads and watches the active workspace while the window is still starting. The page meets
    /// any failure itself.
    pub fn read_ahead(&self, app: AppHandle, home: &Path) -> Result<()> {
        let mut following = locked(&self.0);
        if following.is_none() {
            let library = Library::open(home)?;
            *following = Some(Following::start(app, &library, &library.find_place(None, None)?)?);
        }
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
        let mut following = locked(&self.0);
        let ahead = following.take_if(|now| now.page.is_none() && now.workspace.place() == place);
        let mut next = ahead.map_or_else(|| Following::start(app, library, place), Ok)?;
        next.page = Some(page);
        next.send(next.rows.since(&Rows::default()));
        *following = Some(next);
        Ok(())
    }

    /// Sends what a command has changed.
    pub fn refresh(&self) {
        if let Some(following) = locked(&self.0).as_mut()
            && let Some(update) = following.reread()
        {
            following.send(update);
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
            // What this records wakes the watcher in turn.
            let workspace = workspace.clone();
            thread::spawn(move || {
                thread::sleep(FULL_CHECK_DELAY);
                let _ = workspace.notice_all();
                memory::give_back();
            });
        } else if !skills.is_empty() {
            let _ = workspace.notice(&skills.into_iter().collect::<Vec<SkillId>>());
        }
        if !parts.is_empty()
            && let Some(following) = locked(&self.0).as_mut()
            && following.workspace.place() == workspace.place()
        {
            following.polling = polling;
            following.report(parts);
        }
        memory::give_back();
    }
}

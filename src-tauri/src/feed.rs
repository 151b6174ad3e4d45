//! Keeps the page's copy of one workspace true: decides when to look at the disk, and how far.

use std::collections::BTreeSet;
use std::error::Error;
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use mori_skills_core::{DiskChanges, Library, Place, Result, SkillId, Watcher, Workspace};
use tauri::ipc::Channel;
use tauri::{AppHandle, Manager};

use crate::announce::Announcer;
use crate::machine::on_this_machine;
use crate::rows::{Rows, Update};
use crate::syncing::Syncer;
use crate::{embedding, locked, memory};

/// The parts of a library that the catalog and the queue are made from.
const SOURCES: [&str; 11] = [
    "skills",
    "pending",
    "activity",
    "settings",
    "tags",
    "switches",
    "projects",
    "hold",
    "routes",
    "publishing",
    "routing",
];

/// Looking at all skills takes a core for a while in a large library, so after a change to a few it
/// waits for more changes, and one look serves them all.
const FULL_LOOK_DELAY: Duration = Duration::from_millis(250);

/// A workspace that has been read.
struct Prepared {
    workspace: Workspace,
    rows: Rows,
}

impl Prepared {
    fn read(library: &Library, place: &Place) -> Result<Self> {
        let workspace = library.workspace(place)?;
        Ok(Self { rows: Rows::read(&workspace), workspace })
    }
}

struct Following {
    app: AppHandle,
    page: Channel<Update>,
    workspace: Workspace,
    rows: Rows,
    /// What the page holds while it has only its first screenful.
    screenful: Option<Rows>,
    polling: Option<String>,
    is_full_look_due: bool,
    watcher: Option<Watcher>,
}

impl Following {
    fn send(&self, mut update: Update) {
        update.polling = self.polling.clone();
        if self.page.send(update).is_err() {
            tracing::warn!("rows could not be sent to the page");
        }
    }

    fn first_rows(&self) -> Update {
        let first = self.screenful.as_ref().unwrap_or(&self.rows);
        let mut update = first.since(&Rows::default());
        update.unsent = self.rows.listed() - first.listed();
        update
    }

    fn send_rest(&mut self) {
        if let Some(screenful) = self.screenful.take() {
            self.send(self.rows.since(&screenful));
        }
    }

    /// Does `work` on another thread after `delay`, unless the page has moved on by then.
    fn later(&self, delay: Duration, work: impl FnOnce(&mut Self) + Send + 'static) {
        let (app, page) = (self.app.clone(), self.page.id());
        thread::spawn(move || {
            thread::sleep(delay);
            let feed = app.state::<Feed>();
            locked(&feed.0).following.as_mut().filter(|now| now.page.id() == page).map(work);
            memory::give_back();
        });
    }

    fn watch(&mut self, home: &Path) {
        self.send_rest();
        let (app, watched) = (self.app.clone(), self.workspace.clone());
        let report = move |changes| app.state::<Feed>().disk_changed(&app, &watched, changes);
        match Watcher::start(home, self.workspace.root(), report) {
            Ok(watcher) => self.watcher = Some(watcher),
            Err(cause) => {
                self.polling = Some(format!("Outside changes are not seen: {cause}"));
                self.send(self.rows.unchanged());
            }
        }
    }

    /// Reads all rows again, and gives the step to them if they differ.
    fn reread(&mut self) -> Option<Update> {
        let old = std::mem::replace(&mut self.rows, Rows::read(&self.workspace));
        (self.rows != old).then(|| self.rows.since(&old))
    }

    fn refresh(&mut self, ids: &[String]) {
        self.send_rest();
        if let Some(update) = self.catch_up(ids) {
            self.send(update);
        }
    }

    /// As [`Self::reread`], after a change that is known to concern `ids`.
    fn catch_up(&mut self, ids: &[impl AsRef<str>]) -> Option<Update> {
        let Some(step) = self.rows.reread_few(&self.workspace, ids) else { return self.reread() };
        if !std::mem::replace(&mut self.is_full_look_due, true) {
            self.later(FULL_LOOK_DELAY, |following| {
                following.is_full_look_due = false;
                following.refresh(&[]);
            });
        }
        (!step.is_empty()).then_some(step)
    }

    fn report(&mut self, parts: BTreeSet<String>, ids: &[SkillId]) {
        self.send_rest();
        let touches_rows = SOURCES.iter().any(|part| parts.contains(*part));
        // Recording a change writes to the log, which the look that is due will read.
        let can_wait = self.is_full_look_due && !parts.contains("skills");
        let step = if touches_rows && !can_wait { self.catch_up(ids) } else { None };
        let mut update = step.unwrap_or_else(|| self.rows.unchanged());
        update.parts = parts;
        self.send(update);
    }
}

#[derive(Default)]
struct State {
    ahead: Option<Prepared>,
    following: Option<Following>,
}

/// The workspace on screen.
#[derive(Default)]
pub struct Feed(Mutex<State>);

impl Feed {
    /// Reads the active workspace while the window is still starting. The page meets any failure
    /// itself.
    pub fn read_ahead(&self, home: &Path) -> Result<()> {
        let mut state = locked(&self.0);
        if state.following.is_none() {
            let library = on_this_machine(Library::open(home)?);
            state.ahead = Some(Prepared::read(&library, &library.find_place(None, None)?)?);
        }
        Ok(())
    }

    /// Gives the rows of `place`, and from then on sends `page` its changes instead of another
    /// workspace's. Where `first` names skills, the others follow once those are on screen, so that
    /// a large library opens as soon as a small one.
    pub fn follow(
        &self,
        app: AppHandle,
        library: &Library,
        place: &Place,
        first: &[String],
        page: Channel<Update>,
    ) -> Result<Update> {
        let mut state = locked(&self.0);
        let ahead = state.ahead.take().filter(|ahead| ahead.workspace.place() == place);
        let Prepared { workspace, rows } =
            ahead.map_or_else(|| Prepared::read(library, place), Ok)?;
        let following = state.following.insert(Following {
            app,
            page,
            workspace,
            screenful: rows.only(first),
            rows,
            polling: None,
            is_full_look_due: false,
            watcher: None,
        });
        Ok(following.first_rows())
    }

    /// Starts to watch the disk, once the page shows `place`: setting the watches takes a core for
    /// a while in a large library. The watcher's first report corrects whatever changed before.
    pub fn watch(&self, home: &Path, place: &Place) {
        if let Some(following) = &mut locked(&self.0).following
            && following.workspace.place() == place
            && following.watcher.is_none()
        {
            following.watch(home);
        }
    }

    /// Sends what a command has changed: in the skills `ids` or, given none, anywhere.
    pub fn refresh(&self, ids: &[String]) {
        if let Some(following) = &mut locked(&self.0).following {
            following.refresh(ids);
        }
    }

    fn disk_changed(&self, app: &AppHandle, workspace: &Workspace, changes: DiskChanges) {
        let DiskChanges { all_skills, skills, mut parts, polling, .. } = changes;
        // Drafts are the page's own writing, several times a second while the person types.
        parts.remove("drafts");
        if parts.contains("pending") || parts.contains("workspaces") {
            app.state::<Announcer>().look();
        }
        if parts.iter().any(|part| part != "requests") {
            app.state::<Arc<Syncer>>().changed();
        }
        let ids = if all_skills { Vec::new() } else { Vec::from_iter(skills) };
        if !ids.is_empty() {
            log_unrecorded(workspace.notice(&ids));
        }
        if parts.contains("skills") {
            embedding::soon(workspace.clone());
        }
        if !parts.is_empty()
            && let Some(following) = &mut locked(&self.0).following
            && following.workspace.place() == workspace.place()
        {
            following.polling = polling;
            following.report(parts, &ids);
        }
        // This reads every bundled file, so it comes last. What it records wakes the watcher in turn.
        if all_skills {
            let workspace = workspace.clone();
            thread::spawn(move || {
                log_unrecorded(workspace.notice_all());
                memory::give_back();
            });
        }
        memory::give_back();
    }
}

/// The catalog lists what cannot be recorded as a problem, so the page needs no word of it.
fn log_unrecorded(outcome: Result<()>) {
    if let Err(cause) = outcome {
        tracing::warn!(cause = &cause as &dyn Error, "an outside change was not recorded");
    }
}

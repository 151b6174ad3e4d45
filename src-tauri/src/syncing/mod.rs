//! Syncs while the window is open, one sync at a time, and tells the page how the remotes stand.

mod schedule;

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError, mpsc};
use std::thread;
use std::time::{Duration, Instant, SystemTime};

use mori_skills_core::sync::{Remote, SyncReport};
use mori_skills_core::{Error, Library};
use serde::Serialize;
use tauri::ipc::Channel;
use ts_rs::TS;

use self::schedule::{Outstanding, Schedule};
use crate::failure::Reply;
use crate::machine::{machine, on_this_machine};
use crate::{locked, memory};

/// Coming back to the window syncs if the last sync is older than this.
const STALE: Duration = Duration::from_secs(60);
/// A sync survives being killed, so one that does not stop need not keep the program alive.
const STOPPING_PATIENCE: Duration = Duration::from_secs(3);

/// How the remotes stand.
#[derive(Clone, Default, PartialEq, Serialize, TS)]
#[ts(export)]
pub struct SyncStatus {
    remotes: Vec<Remote>,
    /// Whether a sync is running.
    syncing: bool,
    /// Why the remotes could not be read. They are then as they last were.
    failure: Option<String>,
}

#[derive(Default)]
struct Told {
    page: Option<Channel<SyncStatus>>,
    status: SyncStatus,
}

impl Told {
    fn update(&mut self, status: SyncStatus) {
        if status != self.status {
            self.status = status;
            self.send();
        }
    }

    fn send(&self) {
        if self.page.as_ref().is_some_and(|page| page.send(self.status.clone()).is_err()) {
            tracing::warn!("the state of sync could not be sent to the page");
        }
    }
}

#[derive(Default)]
struct Timing {
    schedule: Schedule,
    has_thread: bool,
    /// By the wall clock, which goes on while the machine sleeps.
    last_sync: Option<SystemTime>,
}

#[derive(Default)]
pub struct Syncer {
    home: PathBuf,
    /// Held throughout a look, so that an older finding never follows a newer one.
    told: Mutex<Told>,
    timing: Mutex<Timing>,
    retimed: Condvar,
    turn: Mutex<()>,
    /// How many of the person's requests wait for the turn. A running sync gives way to them.
    waiting: AtomicUsize,
    is_closing: AtomicBool,
}

/// The sole right to sync, or to change the remotes.
pub struct Turn<'s> {
    syncer: &'s Arc<Syncer>,
    _held: MutexGuard<'s, ()>,
}

impl Syncer {
    pub fn new(home: PathBuf) -> Arc<Self> {
        Arc::new(Self { home, ..Self::default() })
    }

    /// Tells `page` of the remotes from now on. If there are any, syncing begins.
    pub fn follow(self: &Arc<Self>, page: Channel<SyncStatus>) {
        self.look(None);
        let mut told = locked(&self.told);
        told.page = Some(page);
        told.send();
    }

    /// Says that the library has changed on disk.
    pub fn changed(self: &Arc<Self>) {
        self.retime(|timing| timing.schedule.changed(Instant::now()));
    }

    /// Says that the person is back. They may have been at a terminal, or at another machine.
    pub fn returned(self: &Arc<Self>) {
        self.look(None);
        self.retime(|timing| {
            if timing.last_sync.is_some_and(|at| !at.elapsed().is_ok_and(|age| age < STALE)) {
                timing.schedule.sync_by(Instant::now());
            }
        });
    }

    /// Does what the person asks, once a running sync has stopped for it.
    pub fn in_turn<T>(self: &Arc<Self>, work: impl FnOnce(&Turn) -> Reply<T>) -> Reply<T> {
        self.waiting.fetch_add(1, Ordering::Relaxed);
        let turn = self.turn();
        self.waiting.fetch_sub(1, Ordering::Relaxed);
        work(&turn)
    }

    /// Cancels a running sync and waits for it, so that no git outlives the window.
    pub fn stop(self: &Arc<Self>) {
        self.is_closing.store(true, Ordering::Relaxed);
        let (syncer, (stopped, news)) = (self.clone(), mpsc::channel());
        thread::spawn(move || {
            let _held = locked(&syncer.turn);
            stopped.send(())
        });
        if news.recv_timeout(STOPPING_PATIENCE).is_err() {
            tracing::warn!("a sync did not stop in time");
        }
    }

    fn turn(self: &Arc<Self>) -> Turn<'_> {
        Turn { syncer: self, _held: locked(&self.turn) }
    }

    fn must_give_way(&self) -> bool {
        self.is_closing.load(Ordering::Relaxed) || self.waiting.load(Ordering::Relaxed) > 0
    }

    /// Reads how the remotes stand, without git or the network.
    fn look(self: &Arc<Self>, syncing: Option<bool>) {
        let mut told = locked(&self.told);
        locked(&self.timing).schedule.begin_look();
        let (remotes, failure) =
            match Library::existing(&self.home).and_then(|it| on_this_machine(it).remotes()) {
                Ok(remotes) => (remotes, None),
                Err(cause) => (told.status.remotes.clone(), Some(cause.to_string())),
            };
        self.retime(|timing| timing.schedule.found(Outstanding::of(&remotes), Instant::now()));
        let syncing = syncing.unwrap_or(told.status.syncing);
        told.update(SyncStatus { remotes, syncing, failure });
    }

    fn retime(self: &Arc<Self>, change: impl FnOnce(&mut Timing)) {
        let mut timing = locked(&self.timing);
        change(&mut timing);
        if timing.schedule.next().is_some() && !std::mem::replace(&mut timing.has_thread, true) {
            let syncer = self.clone();
            thread::spawn(move || syncer.keep_schedule());
        }
        self.retimed.notify_one();
    }

    fn keep_schedule(self: &Arc<Self>) {
        while self.wait_until_due() {
            let is_sync_due = || locked(&self.timing).schedule.is_sync_due(Instant::now());
            if is_sync_due() {
                let turn = self.turn();
                // The turn before this one may have been a sync.
                if is_sync_due() && turn.sync(None, &|| false).is_err() {
                    tracing::debug!("a sync did not reach its end");
                }
            } else {
                self.look(None);
            }
            memory::give_back();
        }
    }

    /// False once nothing is left to wait for.
    fn wait_until_due(&self) -> bool {
        let mut timing = locked(&self.timing);
        while let Some(due) = timing.schedule.next()
            && !self.is_closing.load(Ordering::Relaxed)
        {
            let Some(wait) = due.checked_duration_since(Instant::now()) else { return true };
            timing =
                self.retimed.wait_timeout(timing, wait).unwrap_or_else(PoisonError::into_inner).0;
        }
        timing.has_thread = false;
        false
    }
}

impl Turn<'_> {
    pub fn library(&self) -> Reply<Library> {
        Ok(on_this_machine(Library::existing(&self.syncer.home)?))
    }

    /// Syncs with one remote, or with all.
    pub fn sync(&self, only: Option<&str>, is_cancelled: &dyn Fn() -> bool) -> Reply<SyncReport> {
        let syncer = self.syncer;
        {
            let mut told = locked(&syncer.told);
            let status = SyncStatus { syncing: true, ..told.status.clone() };
            told.update(status);
        }
        let mut go_on = || match syncer.must_give_way() || is_cancelled() {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        };
        let outcome = machine().and_then(|it| Ok(self.library()?.sync(only, &it, &mut go_on)?));
        syncer.retime(|timing| {
            if outcome.as_ref().is_err_and(|failure| failure.kind == Error::Cancelled.kind()) {
                timing.schedule.interrupted(Instant::now());
            } else {
                timing.schedule.synced(Instant::now());
                timing.last_sync = Some(SystemTime::now());
            }
        });
        outcome
    }
}

impl Drop for Turn<'_> {
    fn drop(&mut self) {
        if !self.syncer.is_closing.load(Ordering::Relaxed) {
            self.syncer.look(Some(false));
        }
    }
}

//! The system's watches, kept equal to a plan, and polling where the system has none to give.

use std::path::Path;
use std::sync::mpsc::Sender;
use std::time::Duration;

use notify::{Config, ErrorKind, EventKindMask, PollWatcher, RecommendedWatcher, Watcher};

use super::Message;
use super::plan::Folders;

const POLL_INTERVAL: Duration = Duration::from_secs(2);

pub(super) struct Watches {
    backend: Box<dyn Watcher>,
    events: Sender<Message>,
    watched: Folders,
    polling: Option<String>,
}

impl Watches {
    pub(super) fn native(events: Sender<Message>) -> Self {
        match RecommendedWatcher::new(forward(&events), config()) {
            Ok(native) => {
                Self { backend: Box::new(native), events, watched: Folders::new(), polling: None }
            }
            Err(error) => Self::polled(events, &format!("The system cannot watch files ({error})")),
        }
    }

    pub(super) fn polled(events: Sender<Message>, reason: &str) -> Self {
        let seconds = POLL_INTERVAL.as_secs();
        let (backend, outcome): (Box<dyn Watcher>, _) =
            match PollWatcher::new(forward(&events), config()) {
                Ok(poller) => (Box::new(poller), format!("are looked for every {seconds} seconds")),
                Err(error) => (Box::new(notify::NullWatcher), format!("are not seen ({error})")),
            };
        let polling = Some(format!("{reason}, so outside changes {outcome}."));
        Self { backend, events, watched: Folders::new(), polling }
    }

    pub(super) fn polling(&self) -> Option<String> {
        self.polling.clone()
    }

    /// Gives back every watch, for the person's other programs, if `error` says that they ran out.
    pub(super) fn poll_if_exhausted(&mut self, error: &notify::Error) -> bool {
        let exhausted = matches!(error.kind, ErrorKind::MaxFilesWatch);
        if exhausted {
            let reason = "The system's limit on watched folders (fs.inotify.max_user_watches) \
                          is used up";
            *self = Self::polled(self.events.clone(), reason);
        }
        exhausted
    }

    /// Watches exactly `wanted`. Says whether it took on a folder, which may hold more of them.
    pub(super) fn follow(&mut self, wanted: &Folders) -> bool {
        self.watched.retain(|folder, mode| {
            let keep = wanted.get(folder) == Some(mode);
            if !keep {
                // The system drops the watch of a folder that is gone.
                let _ = self.backend.unwatch(folder);
            }
            keep
        });
        let mut grew = false;
        for (folder, &mode) in wanted {
            if self.watched.insert(folder.clone(), mode).is_none() {
                grew = true;
                // A folder that has just gone or is closed to us shows in its parent's events.
                if self.backend.watch(folder, mode).is_err_and(|why| self.poll_if_exhausted(&why)) {
                    return self.follow(wanted);
                }
            }
        }
        grew
    }

    /// A watch stays with the old folder when another takes its name, so it must be made anew.
    pub(super) fn forget_below(&mut self, path: &Path) {
        self.watched.retain(|folder, _| {
            let stale = folder.starts_with(path);
            if stale {
                // The system drops the watch of a folder that is gone.
                let _ = self.backend.unwatch(folder);
            }
            !stale
        });
    }
}

/// Reads raise no events, and links are followed by the plan alone.
fn config() -> Config {
    Config::default()
        .with_event_kinds(EventKindMask::CORE)
        .with_follow_symlinks(false)
        .with_poll_interval(POLL_INTERVAL)
}

fn forward(events: &Sender<Message>) -> impl notify::EventHandler {
    let events = events.clone();
    move |event| {
        // Nobody listens once the watcher has stopped.
        let _ = events.send(Message::Disk(event));
    }
}

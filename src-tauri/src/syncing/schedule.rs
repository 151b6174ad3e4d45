//! When the window next looks at its remotes, and when it next syncs. Without a remote, never.

use std::time::{Duration, Instant};

use mori_skills_core::sync::{Remote, RemoteState, SyncTrouble};

/// One look serves the several writes of one action.
const LOOK_DELAY: Duration = Duration::from_millis(300);
/// The window's own start comes first.
const START_DELAY: Duration = Duration::from_secs(1);
/// Leaves the time for an Undo, and makes one commit of several quick changes.
const CHANGE_DELAY: Duration = Duration::from_secs(3);
const INTERVAL: Duration = Duration::from_secs(300);

/// What another sync could achieve without the person.
#[derive(Clone, Copy, Default)]
pub struct Outstanding {
    unsent: usize,
    is_offline: bool,
}

impl Outstanding {
    /// None without a remote.
    pub fn of(remotes: &[Remote]) -> Option<Self> {
        use SyncTrouble::{Login, NewerFormat, Rejected, Rewritten};
        let is_open = |remote: &&Remote| {
            !matches!(remote.trouble, Some(Login | NewerFormat | Rejected | Rewritten))
        };
        let unsent = |remote: &Remote| remote.ahead + usize::from(remote.state == RemoteState::New);
        (!remotes.is_empty()).then(|| Self {
            unsent: remotes.iter().filter(is_open).map(unsent).sum(),
            is_offline: remotes.iter().any(|remote| remote.state == RemoteState::Offline),
        })
    }
}

#[derive(Default)]
pub struct Schedule {
    look: Option<Instant>,
    /// Set for as long as there is a remote.
    sync: Option<Instant>,
    unsent: usize,
    /// The syncs since there was something new to send. Each doubles the wait for the next.
    attempts: u32,
}

impl Schedule {
    pub fn next(&self) -> Option<Instant> {
        self.look.into_iter().chain(self.sync).min()
    }

    pub fn is_sync_due(&self, now: Instant) -> bool {
        self.sync.is_some_and(|due| due <= now)
    }

    /// A change on disk leads to a look and no further, so what a sync writes starts no other.
    pub fn changed(&mut self, now: Instant) {
        if self.sync.is_some() {
            self.look.get_or_insert(now + LOOK_DELAY);
        }
    }

    pub fn begin_look(&mut self) {
        self.look = None;
    }

    pub fn found(&mut self, outstanding: Option<Outstanding>, now: Instant) {
        let Some(Outstanding { unsent, is_offline }) = outstanding else {
            *self = Self::default();
            return;
        };
        let is_settled = unsent == 0 && !is_offline;
        if is_settled || unsent > self.unsent {
            self.attempts = 0;
        }
        self.unsent = unsent;
        self.sync.get_or_insert(now + START_DELAY);
        if !is_settled {
            self.sync_by(now + CHANGE_DELAY * (1 << self.attempts.min(8)));
        }
    }

    pub fn sync_by(&mut self, latest: Instant) {
        self.sync = self.sync.map(|due| due.min(latest));
    }

    pub fn synced(&mut self, now: Instant) {
        self.sync = Some(now + INTERVAL);
        self.attempts = self.attempts.saturating_add(1);
    }

    pub fn interrupted(&mut self, now: Instant) {
        self.sync = Some(now + CHANGE_DELAY);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn unsent(unsent: usize) -> Option<Outstanding> {
        Some(Outstanding { unsent, is_offline: false })
    }

    #[test]
    fn nothing_is_due_without_a_remote() {
        let (mut schedule, now) = (Schedule::default(), Instant::now());
        schedule.found(None, now);
        schedule.changed(now);
        schedule.sync_by(now);
        assert_eq!(schedule.next(), None);

        schedule.found(unsent(0), now);
        assert_eq!(schedule.next(), Some(now + START_DELAY));
        schedule.found(None, now);
        assert_eq!(schedule.next(), None);
    }

    #[test]
    fn only_a_change_that_is_left_to_send_brings_the_sync_forward() {
        let (mut schedule, now) = (Schedule::default(), Instant::now());
        schedule.synced(now);
        for (left, wait) in [(0, INTERVAL), (1, CHANGE_DELAY)] {
            schedule.changed(now);
            assert_eq!(schedule.next(), Some(now + LOOK_DELAY));
            schedule.begin_look();
            schedule.found(unsent(left), now);
            assert_eq!(schedule.next(), Some(now + wait));
        }
    }

    #[test]
    fn what_cannot_be_sent_is_tried_ever_less_often_and_holds_up_no_new_change() {
        let (mut schedule, now) = (Schedule::default(), Instant::now());
        schedule.found(unsent(1), now);
        let waits = [(); 8].map(|()| {
            schedule.synced(now);
            schedule.found(unsent(1), now);
            schedule.next().map_or(0, |due| (due - now).as_secs())
        });
        assert_eq!(waits, [6, 12, 24, 48, 96, 192, 300, 300]);
        schedule.found(unsent(2), now);
        assert_eq!(schedule.next(), Some(now + CHANGE_DELAY));
    }
}

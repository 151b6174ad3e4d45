//! Tells which parts of a library change on disk, in batches, and sleeps while nothing does.

mod plan;
#[cfg(test)]
mod tests;
mod watches;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant};

use notify::EventKind;
use notify::event::ModifyKind;

use self::plan::{Folders, Plan, covers};
use self::watches::Watches;
use crate::base::error::{At, Result};
use crate::skill::id::SkillId;

/// A batch ends after this much silence, so that a save in several steps is seen whole.
const QUIET: Duration = Duration::from_millis(40);
/// A long run of changes, such as a checkout, is still reported this often.
const LONGEST_BATCH: Duration = Duration::from_millis(250);

/// What may have changed since the last batch.
#[derive(Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct DiskChanges {
    /// Any skill may have: the watch has just begun, or the folder was replaced.
    pub all_skills: bool,
    /// The skills with a changed file.
    pub skills: BTreeSet<SkillId>,
    /// The top-level names in the workspace or the library, without extension (`skills`,
    /// `pending`, `activity`, `settings`…). `skills_archive` is `archive`, and `workspaces`
    /// stands for the list of workspaces and for proposals in the other ones.
    pub parts: BTreeSet<String>,
    /// Why the files are polled, when the system cannot watch them.
    pub polling: Option<String>,
}

enum Message {
    Disk(notify::Result<notify::Event>),
    Stop,
}

/// Watches until it is dropped.
pub struct Watcher(Sender<Message>);

impl Watcher {
    /// Calls `report` on a thread of its own: once when the watches stand, then for each batch.
    /// It only ever reads, and follows a library that is removed and made again.
    pub fn start(
        home: &Path,
        workspace: &Path,
        report: impl FnMut(DiskChanges) + Send + 'static,
    ) -> Result<Self> {
        Self::start_with(Plan::new(home, workspace), Watches::native, report).at(home)
    }

    fn start_with(
        plan: Plan,
        watches: fn(Sender<Message>) -> Watches,
        report: impl FnMut(DiskChanges) + Send + 'static,
    ) -> std::io::Result<Self> {
        let (sender, messages) = channel();
        let events = sender.clone();
        std::thread::Builder::new()
            .name("library watcher".into())
            .spawn(move || run(plan, watches(events), &messages, report))?;
        Ok(Self(sender))
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        // It fails only when the thread has ended already.
        let _ = self.0.send(Message::Stop);
    }
}

fn run(
    mut plan: Plan,
    mut watches: Watches,
    messages: &Receiver<Message>,
    mut report: impl FnMut(DiskChanges),
) {
    let mut changes = DiskChanges::default();
    plan.replaced(&plan.home.clone(), &mut changes);
    loop {
        // Watch first and report after, so that a write in between is either heard or read.
        follow(&plan, &mut watches);
        plan.find_links(&changes);
        let folders = follow(&plan, &mut watches);
        if !changes.parts.is_empty() {
            changes.polling = watches.polling();
            report(std::mem::take(&mut changes));
        }
        let Some(batch) = next_batch(messages) else { return };
        let mut replaced = BTreeSet::<PathBuf>::new();
        for event in batch {
            match event {
                Ok(event) if event.need_rescan() => replaced.extend([plan.home.clone()]),
                Ok(event) if plan.has_one_watch && !is_planned(&event, &folders) => {}
                Ok(event) if moves_entries(event.kind) => replaced.extend(event.paths),
                Ok(event) => event.paths.iter().for_each(|path| plan.written(path, &mut changes)),
                Err(error) if watches.poll_if_exhausted(&error) => {
                    replaced.insert(plan.home.clone());
                }
                // An entry that vanished or cannot be read; the catalog names those that matter.
                Err(_) => {}
            }
        }
        for path in replaced {
            watches.forget_below(&path);
            plan.replaced(&path, &mut changes);
        }
    }
}

/// Watches the planned folders until no new one turns up, and gives them.
fn follow(plan: &Plan, watches: &mut Watches) -> Folders {
    loop {
        let folders = plan.folders();
        let fewer = plan.has_one_watch.then(|| plan.with_one_for_home(&folders));
        if !watches.follow(fewer.as_ref().unwrap_or(&folders)) {
            return folders;
        }
    }
}

/// Windows also reports a folder as written whenever an entry comes or goes, be it only a lock.
fn is_planned(event: &notify::Event, folders: &Folders) -> bool {
    let is_news = |path: &Path| moves_entries(event.kind) || !path.is_dir();
    event.paths.iter().any(|path| covers(folders, path) && is_news(path))
}

fn moves_entries(kind: EventKind) -> bool {
    matches!(
        kind,
        EventKind::Create(_) | EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(_))
    )
}

/// Sleeps until something happens, then gathers what follows. `None` once stopped.
fn next_batch(messages: &Receiver<Message>) -> Option<Vec<notify::Result<notify::Event>>> {
    let mut batch = Vec::new();
    let mut message = messages.recv().ok()?;
    let started = Instant::now();
    loop {
        let Message::Disk(event) = message else { return None };
        batch.push(event);
        if started.elapsed() > LONGEST_BATCH {
            return Some(batch);
        }
        match messages.recv_timeout(QUIET) {
            Ok(next) => message = next,
            Err(_) => return Some(batch),
        }
    }
}

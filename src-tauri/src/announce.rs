//! One quiet desktop notification when agents have proposed something, in any workspace.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{SyncSender, sync_channel};
use std::thread;
use std::time::Duration;

use chrono::{DateTime, SubsecRound, Utc};
use mori_skills_core::{Library, PendingItem, Place, ProposedAction, Result, SkillId};
use tauri::AppHandle;
use tauri_plugin_notification::NotificationExt;

/// An agent often proposes several things in a row.
const GATHERING: Duration = Duration::from_secs(2);
/// What arrives this soon after a notification waits for the next one.
const REST: Duration = Duration::from_secs(30);

pub struct Announcer(SyncSender<()>);

impl Announcer {
    pub fn start(app: AppHandle, home: PathBuf) -> Self {
        let (sender, looks) = sync_channel(1);
        let mut arrivals = Arrivals { since: Utc::now().trunc_subsecs(0), seen: HashSet::new() };
        thread::spawn(move || {
            while looks.recv().is_ok() {
                thread::sleep(GATHERING);
                // A request made during the wait, if there is one, is served by this look too.
                let _ = looks.try_recv();
                let arrived = arrivals
                    .take(&home)
                    .inspect_err(|cause| mori_skills_log::failed(cause))
                    .unwrap_or_default();
                crate::memory::give_back();
                if let Some((title, body)) = wording(&arrived) {
                    // Without a notification service there is still the count in the window.
                    let notification = app.notification().builder().title(title).body(body);
                    if notification.silent().show().is_err() {
                        tracing::info!("a notification was not shown");
                    }
                    thread::sleep(REST);
                }
            }
        });
        Self(sender)
    }

    /// Says that there may be new proposals.
    pub fn look(&self) {
        // When the channel is full, a look is due already.
        let _ = self.0.try_send(());
    }
}

struct Arrivals {
    since: DateTime<Utc>,
    /// So that an amended proposal, or one that Undo brings back, is not news twice.
    seen: HashSet<(Place, SkillId, String)>,
}

impl Arrivals {
    /// The proposals not yet announced, each with its workspace's name.
    fn take(&mut self, home: &Path) -> Result<Vec<(String, PendingItem)>> {
        let library = Library::existing(home)?;
        let mut arrived = Vec::new();
        for profile in library.profiles()? {
            for workspace in profile.workspaces {
                let place = Place { profile: profile.named.id.clone(), workspace: workspace.id };
                let Ok(queue) = library.peek(&place).and_then(|opened| opened.pending()) else {
                    continue;
                };
                for item in queue.pending {
                    if item.action != ProposedAction::Import
                        && item.at >= Some(self.since)
                        && self.seen.insert((place.clone(), item.id.clone(), item.version.clone()))
                    {
                        arrived.push((workspace.name.clone(), item));
                    }
                }
            }
        }
        Ok(arrived)
    }
}

/// Names go into the title alone, because some desktops read the body as markup.
fn wording(arrived: &[(String, PendingItem)]) -> Option<(String, &'static str)> {
    match arrived {
        [] => None,
        [(workspace, item)] => {
            let author = item.author.as_deref().unwrap_or("An agent");
            let title = format!("{author} has a proposal in {workspace}: {}", item.name);
            Some((title, "It awaits your approval in Mori Skills."))
        }
        _ => {
            let title = format!("{} new proposals", arrived.len());
            Some((title, "They await your approval in Mori Skills."))
        }
    }
}

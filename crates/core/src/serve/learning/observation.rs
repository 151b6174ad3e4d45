//! Carries what a hook has seen into the library, at once or, if the lock is busy, by a queue.

use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::entry::Layer;
use super::store::{self, LockedStore};
use super::stored::StoredEntry;
use super::task::TaskOutcome;
use super::template::Drawn;
use super::{entry, playbooks, routine, sightings, switches};
use crate::base::error::{At, Error, Result};
use crate::disk::files::{create_parent, json_bytes, read_json, visible_names};
use crate::store::own;
use crate::store::workspace::WorkspaceDir;

/// Other hooks hold the lock for a few milliseconds.
const PATIENCE: Duration = Duration::from_millis(100);

/// Who saw something, and where.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Witness {
    pub(super) by: String,
    pub(super) conversation: u64,
    pub(super) project: Option<String>,
}

impl Witness {
    pub fn new(workspace: &WorkspaceDir, conversation: u64, project: Option<String>) -> Self {
        Self { by: entry::author(workspace), conversation, project }
    }
}

/// A conversation has run into a trap.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Meeting {
    pub(super) drawn: Drawn,
    pub task: Option<String>,
    /// It was at least the second failure in a row.
    pub(super) is_repeated: bool,
    /// The conversation had been given the lesson.
    pub(super) was_given: bool,
}

/// What a conversation has shown about a lesson.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) enum LessonNews {
    Met(Box<Meeting>),
    /// A changed call worked, or the same one after a preparation.
    Remedied {
        id: String,
        remedy: String,
        is_preparation: bool,
    },
    /// The call that failed works now.
    Disproved {
        id: String,
    },
    /// The conversation is about to be warned of it.
    Warned {
        id: String,
    },
    Helped {
        id: String,
    },
    Unused {
        id: String,
    },
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) enum Observation {
    Lesson(LessonNews),
    Task(TaskOutcome),
}

/// Stores the observations, and gives the entries that the conversation now knows of or should.
/// While another program holds the lock it gives none, and they wait for whoever takes it next.
pub(crate) fn record(
    workspace: &WorkspaceDir,
    witness: &Witness,
    observations: &[Observation],
) -> Result<Vec<StoredEntry>> {
    if observations.is_empty() {
        return Ok(Vec::new());
    }
    match store::lock_layer_within(workspace, Layer::Lessons, PATIENCE) {
        Ok(mut store) => {
            drain(workspace, &mut store)?;
            apply(workspace, &mut store, witness, observations)
        }
        Err(Error::Conflict(_)) => enqueue(workspace, witness, observations).map(|()| Vec::new()),
        Err(error) => Err(error),
    }
}

/// Stores what is waiting, unless the lock is still busy. A reader loses nothing if it is.
pub(crate) fn catch_up(workspace: &WorkspaceDir) {
    if visible_names(&queue(workspace)).unwrap_or_default().is_empty() {
        return;
    }
    let store = store::lock_layer_within(workspace, Layer::Lessons, PATIENCE);
    if let Err(cause) = store.and_then(|mut store| drain(workspace, &mut store)) {
        tracing::debug!(cause = &cause as &dyn std::error::Error, "observations are still waiting");
    }
}

fn apply(
    workspace: &WorkspaceDir,
    store: &mut LockedStore,
    witness: &Witness,
    observations: &[Observation],
) -> Result<Vec<StoredEntry>> {
    let (switches, mut entries) = (switches::switches(workspace), Vec::new());
    for observation in observations {
        match observation {
            Observation::Lesson(news) if switches.lessons => {
                store.turn_to(workspace, Layer::Lessons);
                entries.extend(sightings::take_in(workspace, store, witness, news)?);
            }
            Observation::Task(outcome) if switches.playbooks => {
                store.turn_to(workspace, Layer::Playbooks);
                entries.extend(playbooks::take_in(workspace, store, witness, outcome)?);
                routine::take_in(workspace, store, witness, &outcome.checks)?;
            }
            _ => {}
        }
    }
    Ok(entries)
}

/// Hidden, so that the window's watcher does not wake for it.
fn queue(workspace: &WorkspaceDir) -> PathBuf {
    workspace.own_folder(own::LEARNING_QUEUE)
}

fn enqueue(
    workspace: &WorkspaceDir,
    witness: &Witness,
    observations: &[Observation],
) -> Result<()> {
    let folder = queue(workspace);
    let mut file = tempfile::NamedTempFile::new_in(create_parent(&folder)?).at(&folder)?;
    file.write_all(&json_bytes(&(witness, observations))?).at(&folder)?;
    let time = workspace.library().now().format("%Y%m%d%H%M%S%f");
    let name = format!("{time}{}", file.path().file_name().unwrap_or_default().display());
    fs::create_dir_all(&folder).at(&folder)?;
    file.persist(folder.join(name)).map(drop).map_err(|failed| failed.error).at(&folder)
}

fn drain(workspace: &WorkspaceDir, store: &mut LockedStore) -> Result<()> {
    let folder = queue(workspace);
    for path in visible_names(&folder)?.iter().map(|name| folder.join(name)) {
        match read_json::<(Witness, Vec<Observation>)>(&path) {
            Ok(Some((witness, observations))) => {
                drop(apply(workspace, store, &witness, &observations)?)
            }
            Ok(None) => continue,
            Err(cause) => tracing::warn!(
                cause = &cause as &dyn std::error::Error,
                "an observation was damaged"
            ),
        }
        fs::remove_file(&path).at(&path)?;
    }
    Ok(())
}

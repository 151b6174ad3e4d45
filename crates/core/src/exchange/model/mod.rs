//! Installing and removing the sentence-embedding model.

mod folder;
mod hub;
#[cfg(test)]
mod tests;

use std::fs::{self, File};
use std::io;
use std::ops::ControlFlow;
use std::path::Path;
use std::time::Duration;

use serde::Serialize;
use tempfile::TempDir;
use ts_rs::TS;

pub(crate) use self::hub::OFFERED;
use self::hub::{Hub, Release};
use crate::base::error::{At, Error, Result};
use crate::base::machine::Machine;
use crate::disk::files::visible_names;
use crate::disk::lock::Lock;
use crate::serve::ranking::meanings::Meanings;
use crate::serve::usable;
use crate::store::library::LibraryDir;
use crate::store::model::{self, Installed, NETWORK, RECORD, TOKENIZER};
use crate::store::places::{self, Place};
use crate::store::workspace::WorkspaceDir;
use crate::text::meaning::Pooling;

/// How a library stands with the model that lets ranking go by meaning.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(export)]
#[non_exhaustive]
pub struct ModelStatus {
    /// Whether there is one, and whether it works.
    pub state: ModelState,
    /// The installed model's name, or else that of the one on offer.
    pub name: String,
    /// Its size.
    pub bytes: u64,
    /// What is wrong with a damaged one.
    pub problem: Option<String>,
}

/// Whether a model is in use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export)]
#[non_exhaustive]
pub enum ModelState {
    /// None is installed.
    Absent,
    /// It is in use.
    Ready,
    /// Its files have changed, so ranking does without it.
    Damaged,
}

/// How far an installation is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
#[non_exhaustive]
pub struct ModelProgress {
    /// What is being done, and so what is counted.
    pub stage: ModelStage,
    /// How many are done.
    pub done: u64,
    /// How many there are.
    pub total: u64,
}

/// A part of an installation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export)]
#[non_exhaustive]
pub enum ModelStage {
    /// Fetching the files, counted in bytes.
    Downloading,
    /// Working out what the skills mean, counted in skills.
    Embedding,
}

/// Hears how far an installation is, and cancels it by breaking.
pub(crate) type Report<'a> = &'a mut dyn FnMut(ModelProgress) -> ControlFlow<()>;

/// Reads the model's files through.
pub(crate) fn status(library: &LibraryDir) -> ModelStatus {
    let offer = (OFFERED.name.to_owned(), OFFERED.bytes());
    let (state, (name, bytes), fault) = match Installed::find(library.home()) {
        Ok(None) => (ModelState::Absent, offer, None),
        Ok(Some(model)) => {
            let fault = model.check().err();
            let state = if fault.is_some() { ModelState::Damaged } else { ModelState::Ready };
            (state, (model.name().to_owned(), model.bytes()), fault)
        }
        Err(fault) => (ModelState::Damaged, offer, Some(fault)),
    };
    ModelStatus { state, name, bytes, problem: fault.map(|fault| fault.to_string()) }
}

pub(crate) fn download(
    library: &LibraryDir,
    release: &Release,
    machine: &Machine,
    report: Report,
) -> Result<()> {
    let staging = Staging::begin(library)?;
    let now = status(library);
    if (now.state, now.name.as_str(), now.bytes)
        == (ModelState::Ready, release.name, release.bytes())
    {
        return Ok(());
    }
    let hub = Hub::new(release, machine)?;
    {
        let mut advance = counter(ModelStage::Downloading, release.bytes(), report);
        for (file, name) in [(&release.tokenizer, TOKENIZER), (&release.network, NETWORK)] {
            hub.fetch(file, &staging.folder.path().join(name), &mut advance)?;
        }
    }
    staging.finish(library, release.name.to_owned(), Pooling::Mean, report)
}

pub(crate) fn copy(library: &LibraryDir, folder: &Path, report: Report) -> Result<()> {
    let staging = Staging::begin(library)?;
    let found = folder::find(folder)?;
    for (source, name) in [(&found.tokenizer, TOKENIZER), (&found.network, NETWORK)] {
        let target = staging.folder.path().join(name);
        // Unlike `fs::copy`, this leaves behind a read-only mode, which would hinder removal.
        let (mut from, mut to) =
            (File::open(source).at(source)?, File::create(&target).at(&target)?);
        io::copy(&mut from, &mut to).and_then(|_| to.sync_all()).at(&target)?;
    }
    staging.finish(library, found.name, found.pooling, report)
}

pub(crate) fn remove(library: &LibraryDir) -> Result<()> {
    library.require_person("remove the model")?;
    let (root, _lock) = (model::root(library.home()), lock(library)?);
    fs::remove_file(root.join(RECORD)).if_present(&root.join(RECORD))?;
    sweep(&root, None)
}

/// A folder for a new model's files, which goes when this is dropped unfinished.
struct Staging {
    folder: TempDir,
    _lock: Lock,
}

impl Staging {
    fn begin(library: &LibraryDir) -> Result<Self> {
        library.require_person("install a model")?;
        let (root, lock) = (model::root(library.home()), lock(library)?);
        // People keep their library in git.
        fs::write(root.join(".gitignore"), "*\n").at(&root)?;
        let folder = tempfile::Builder::new().prefix("files-").tempdir_in(&root).at(&root)?;
        Ok(Self { folder, _lock: lock })
    }

    /// Tries the model and embeds every skill before it takes the place of the last one.
    fn finish(
        mut self,
        library: &LibraryDir,
        name: String,
        pooling: Pooling,
        report: Report,
    ) -> Result<()> {
        let (model, embedder) = Installed::staged(self.folder.path(), name, pooling)?;
        let mut work = Vec::new();
        for profile in places::profiles(library)? {
            for workspace in profile.workspaces {
                let place = Place { profile: profile.named.id.clone(), workspace: workspace.id };
                let workspace = WorkspaceDir::new(library.clone(), place);
                work.push((Meanings::read(&model, &workspace), usable::usable(&workspace)?));
            }
        }
        let total = work.iter().map(|(_, skills)| skills.len() as u64).sum();
        let mut advance = counter(ModelStage::Embedding, total, report);
        advance(0)?;
        for (mut meanings, skills) in work {
            meanings.complete(&model, &embedder, &skills, &mut || advance(1))?;
        }

        model.commit()?;
        self.folder.disable_cleanup(true);
        if let Err(error) = sweep(&model::root(library.home()), Some(model.folder())) {
            tracing::warn!(
                cause = &error as &dyn std::error::Error,
                "the files of an earlier model are left"
            );
        }
        Ok(())
    }
}

fn counter(stage: ModelStage, total: u64, report: Report) -> impl FnMut(u64) -> Result<()> {
    let mut done = 0;
    move |more| {
        done = total.min(done + more);
        let flow = report(ModelProgress { stage, done, total });
        flow.continue_value().ok_or(Error::Cancelled)
    }
}

fn lock(library: &LibraryDir) -> Result<Lock> {
    Lock::acquire(&model::root(library.home()).join(".lock"), Duration::ZERO).map_err(|error| {
        match error {
            Error::Conflict(_) => Error::Conflict(
                "A model is being installed by another window or command. Try again when it has ended"
                    .into(),
            ),
            other => other,
        }
    })
}

/// Deletes the files of earlier models, and of installations that were killed.
fn sweep(root: &Path, kept: Option<&Path>) -> Result<()> {
    let names = visible_names(root)?.into_iter().filter(|name| name.starts_with("files-"));
    let mut folders = names.map(|name| root.join(name)).filter(|path| Some(&**path) != kept);
    folders.try_for_each(|folder| fs::remove_dir_all(&folder).at(&folder))
}

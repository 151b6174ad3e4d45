//! The sentence-embedding model in a library's `model/` folder, and whether it is whole.
//!
//! `installed.json` names the folder of its files, so replacing that one file switches models.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use serde::{Deserialize, Serialize};

use crate::base::error::{At, Error, Result};
use crate::disk::cache;
use crate::disk::files::{read_json, write_json};
use crate::disk::stamp::Stamp;
use crate::text::meaning::{Embedder, Meaning, Pooling};

pub(crate) const NETWORK: &str = "model.onnx";
pub(crate) const TOKENIZER: &str = "tokenizer.json";
pub(crate) const RECORD: &str = "installed.json";
const FILES: [&str; 2] = [NETWORK, TOKENIZER];

/// The files' stamps when they were last read through, and whether they were whole.
type Finding = (Vec<Stamp>, bool);

#[derive(Serialize, Deserialize)]
struct Record {
    name: String,
    folder: String,
    pooling: Pooling,
    chance: f32,
    bytes: u64,
    blake3: String,
}

/// A model's files, and what was derived from them.
pub(crate) struct Installed {
    record: Record,
    folder: PathBuf,
}

/// The folder for models in the library at `home`.
pub(crate) fn root(home: &Path) -> PathBuf {
    home.join("model")
}

impl Installed {
    /// The model on record, whole or not.
    pub fn find(home: &Path) -> Result<Option<Self>> {
        let record: Option<Record> = read_json(&root(home).join(RECORD))?;
        Ok(record.map(|record| Self { folder: root(home).join(&record.folder), record }))
    }

    /// The model, if there is a whole one. Its files are read only when they have been touched.
    pub fn whole(home: &Path) -> Option<Self> {
        let model = Self::find(home).ok()??;
        let stamps = model.stamps().ok()?;
        let is_whole = match cache::load::<Finding>(&model.folder.join("checked")) {
            Some((checked, is_whole)) if checked == stamps => is_whole,
            _ => model.check().is_ok(),
        };
        is_whole.then_some(model)
    }

    /// Tries the files in `folder`, which lies in [`root`]. They are not in use until committed.
    pub fn staged(folder: &Path, name: String, pooling: Pooling) -> Result<(Self, Embedder)> {
        let (bytes, blake3) = measure(folder)?;
        let inner = folder.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let record = Record { name, folder: inner, pooling, chance: 0.0, bytes, blake3 };
        let mut model = Self { record, folder: folder.to_owned() };
        let embedder = model.load()?;
        model.record.chance = embedder.chance().map_err(|cause| model.unusable(&cause))?;
        Ok((model, embedder))
    }

    pub fn commit(&self) -> Result<()> {
        write_json(&self.folder.with_file_name(RECORD), &self.record)
    }

    pub fn name(&self) -> &str {
        &self.record.name
    }

    pub fn bytes(&self) -> u64 {
        self.record.bytes
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// How close two meanings are, on one scale for all models: 0 if unrelated, 1 if the same.
    pub fn closeness(&self, one: &Meaning, other: &Meaning) -> f32 {
        let chance = self.record.chance;
        ((one.cosine(other) - chance) / (1.0 - chance).max(f32::EPSILON)).clamp(0.0, 1.0)
    }

    /// Reads the files through, and notes the finding so that no hook has to.
    pub fn check(&self) -> Result<()> {
        let (now, stamps) = (UNIX_EPOCH.elapsed().unwrap_or_default(), self.stamps()?);
        let is_whole = measure(&self.folder)?.1 == self.record.blake3;
        if stamps.iter().all(|stamp| stamp.is_settled(now)) {
            cache::store(&self.folder.join("checked"), &(stamps, is_whole));
        }
        let changed =
            || Error::unreadable(&self.folder, "its files are not as they were installed");
        is_whole.then_some(()).ok_or_else(changed)
    }

    pub fn load(&self) -> Result<Embedder> {
        let [network, tokenizer] = FILES.map(|file| self.folder.join(file));
        Embedder::load(&network, &tokenizer, self.record.pooling).map_err(|cause| {
            // A disk can spoil a file and leave its stamp.
            self.check().err().unwrap_or_else(|| self.unusable(&cause))
        })
    }

    pub fn unusable(&self, cause: &dyn std::fmt::Display) -> Error {
        Error::Invalid(format!("The model {} cannot be used: {cause}", self.name()))
    }

    fn stamps(&self) -> Result<Vec<Stamp>> {
        let stamp = |path: PathBuf| Ok(Stamp::of(&fs::metadata(&path).at(&path)?));
        FILES.iter().map(|file| stamp(self.folder.join(file))).collect()
    }
}

/// The files' size and checksum.
fn measure(folder: &Path) -> Result<(u64, String)> {
    let mut sum = blake3::Hasher::new();
    for path in FILES.map(|file| folder.join(file)) {
        File::open(&path).and_then(|file| sum.update_reader(file)).at(&path)?;
    }
    Ok((sum.count(), sum.finalize().to_string()))
}

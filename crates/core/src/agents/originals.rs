//! What each config file was before `connect`, so that `disconnect` can put back its very bytes.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};

use super::calls::record_path;
use super::config::ConfigFile;
use crate::base::error::Result;
use crate::disk::files::{read_json, resolved, write_json};

const FILE: &str = "originals.json";

/// By the path of the config file. Without it, `disconnect` still takes out every entry.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Originals(pub BTreeMap<PathBuf, Original>);

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Original {
    /// When `connect` last wrote the file.
    pub at: DateTime<Utc>,
    /// The hash of what it wrote.
    pub written: String,
    /// The copy of what was there before.
    pub backup: Option<PathBuf>,
    /// For a file that `connect` made, the nearest folder that it did not.
    pub made_below: Option<PathBuf>,
    /// The permissions that the person had given already. Release 0.1 wrote none, and noted none.
    pub own_rules: Option<Vec<String>>,
}

impl Originals {
    pub fn read(home: &Path) -> Self {
        read_json(&record_path(home, FILE)).ok().flatten().unwrap_or_default()
    }

    pub fn write(&self, home: &Path) -> Result<()> {
        write_json(&record_path(home, FILE), self)
    }

    /// The path under which this file is on record, which a link may have made another.
    pub fn recorded_path(&self, path: &Path) -> Option<&PathBuf> {
        self.0.keys().find(|recorded| resolved(recorded) == resolved(path))
    }

    /// The file as it was before `connect`, if nothing else has changed it since.
    pub fn before(&self, file: &ConfigFile) -> Option<ConfigFile> {
        let original = self.0.get(&file.path)?;
        if original.written != hash(file.bytes.as_deref()?) {
            return None;
        }
        Some(file.holding(original.backup.as_ref().map(std::fs::read).transpose().ok()?))
    }
}

pub(super) fn hash(bytes: &[u8]) -> String {
    blake3::hash(bytes).to_string()
}

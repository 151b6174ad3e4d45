//! `settings.json`: the library's format number and the person's choices.

use std::path::Path;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::places::Place;
use crate::base::error::{Error, Result};
use crate::disk::files::read_json;

/// The newest on-disk format that this release understands.
const FORMAT: u64 = 1;

/// The choices that hold for a whole library.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
#[ts(export)]
pub struct Settings {
    format: u64,
    /// The profile on screen, which commands use too.
    pub profile: String,
    /// The workspace on screen, which commands use too.
    pub workspace: String,
    /// The most bytes that one message may have added to it.
    pub budget: usize,
    /// A skill that has been idle for more days than this is offered for tidying up.
    pub idle_over_days: u32,
    /// Whether another program takes the library to other machines, if the person has said.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(skip)]
    pub(crate) shared: Option<bool>,
    /// Keys of later releases, written back as they were.
    #[serde(flatten)]
    #[ts(skip)]
    unknown: serde_json::Map<String, serde_json::Value>,
}

impl Default for Settings {
    fn default() -> Self {
        let Place { profile, workspace } = Place::first();
        Self {
            format: FORMAT,
            profile,
            workspace,
            budget: 9000,
            idle_over_days: 90,
            shared: None,
            unknown: serde_json::Map::new(),
        }
    }
}

impl Settings {
    /// The active profile and workspace.
    pub fn place(&self) -> Place {
        Place { profile: self.profile.clone(), workspace: self.workspace.clone() }
    }

    /// A newer format is `Error::Refused`; a damaged file is `Error::Unreadable`.
    pub(crate) fn read(path: &Path) -> Result<Option<Self>> {
        // The number is read alone first, since a newer format may give the other keys new shapes.
        let Some(value) = read_json::<serde_json::Value>(path)? else { return Ok(None) };
        if let Some(format) = value["format"].as_u64().filter(|&format| format > FORMAT) {
            return Err(Error::Refused(format!(
                "{}: this library has format {format}, newer than format {FORMAT} of this release. \
                 It was not touched; update Mori Skills to open it",
                path.display()
            )));
        }
        serde_json::from_value(value).map(Some).map_err(|cause| Error::unreadable(path, cause))
    }
}

//! The plugin, repository or cloned collection that a skill came in.

use std::fmt;
use std::path::Path;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::lifecycle::Lifecycle;

/// A plugin, a repository or a cloned collection. Skills whose packs have one name belong together.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[ts(export)]
#[non_exhaustive]
pub struct Pack {
    /// What its manifest calls it, or else its repository's name.
    pub name: String,
    /// The version that the skill was taken from, if the pack states one.
    pub version: Option<String>,
}

impl Pack {
    /// Its version, as numbers that can be compared. Empty for a commit's hash.
    pub(crate) fn release(&self) -> Vec<u64> {
        let version = self.version.as_deref().filter(|version| version.contains('.'));
        let numbers = version.unwrap_or_default().trim_start_matches('v').split(['.', '-', '+']);
        numbers.map_while(|number| number.parse().ok()).collect()
    }
}

impl fmt::Display for Pack {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)?;
        self.version.iter().try_for_each(|version| write!(f, " {version}"))
    }
}

/// A skill's pack, and where that lies.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Membership {
    pub pack: Pack,
    /// The address of its top folder, in the form of `imported-from`. Empty if that is not known here.
    pub root: String,
}

impl Membership {
    /// Its top folder, if it lies on this machine and not in a zip or a fetched repository.
    pub fn folder(&self) -> Option<&Path> {
        Some(Path::new(&self.root)).filter(|root| root.is_absolute() && root.is_dir())
    }
}

/// Where an import takes its updates from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Origin {
    pub from: String,
    pub pack: Option<Membership>,
}

impl Lifecycle {
    pub fn follow(&mut self, origin: Origin) {
        (self.imported_from, self.pack) = (Some(origin.from), origin.pack);
    }
}

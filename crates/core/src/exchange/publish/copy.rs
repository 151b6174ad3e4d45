//! One copy on disk: the marker that says whose it is, and what else has been put into it.

use std::fs;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::form::Form;
use crate::base::error::{At, Error, Result};
use crate::disk::files::{json_bytes, read_limited, write_json};
use crate::skill::bundle::{Bundle, first_stray};
use crate::skill::id::{Revision, SkillId};
use crate::skill::location::Location;

const MARKER_FILE: &str = ".mori-copy.json";

/// The small file in a published copy. It moves with the copy, so the two never disagree.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Marker {
    /// Stands for one workspace of one library, and says nothing about either.
    pub owner: String,
    /// The copy's folder. A duplicate under another name is the person's own.
    pub name: String,
    pub skill: SkillId,
    /// The skill's revision that was copied.
    pub revision: Revision,
    pub form: Form,
    /// The revision of the copy itself, as it was written.
    pub written: Revision,
    /// The revision of the copy when an edit to it was last proposed.
    pub proposed: Option<Revision>,
}

impl Marker {
    /// The marker of the copy at `path`, if `owner` made it there.
    pub fn read(path: &Path, owner: &str) -> Option<Self> {
        let bytes = read_limited(&path.join(MARKER_FILE), 64 << 10, "a marker").ok()?;
        let marker: Self = serde_json::from_slice(&bytes).ok()?;
        let is_in_place = path.ends_with(&marker.name) && !path.is_symlink();
        (marker.owner == owner && is_in_place).then_some(marker)
    }

    /// For a copy that is staged, and will be synced with the rest.
    pub fn write(&self, staged: &Path) -> Result<()> {
        fs::write(staged.join(MARKER_FILE), json_bytes(self)?).at(staged)
    }

    pub fn rewrite(&self, path: &Path) -> Result<()> {
        write_json(&path.join(MARKER_FILE), self)
    }
}

pub(crate) fn is_marked(path: &Path) -> bool {
    path.join(MARKER_FILE).exists()
}

pub(super) fn read(path: &Path, name: &str) -> Result<Bundle> {
    Ok(Bundle::read(&Location::folder(name.parse()?, path.to_owned()))?.0)
}

/// Refuses a copy that holds something which no revision covers, and which would go with it.
pub(super) fn refuse_strays(path: &Path) -> Result<()> {
    match first_stray(path)? {
        None => Ok(()),
        Some(stray) => Err(Error::Conflict(format!(
            "It holds {}, which Mori Skills did not put there, so it was left as it is. \
             Move that away to have the copy follow the library",
            stray.display()
        ))),
    }
}

pub(super) fn in_the_way() -> Error {
    Error::Conflict(
        "Something else has this name, so it was left as it is. Move it away, or rename the skill"
            .into(),
    )
}

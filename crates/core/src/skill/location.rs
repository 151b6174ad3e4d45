//! Where one skill lies on disk.

use std::path::{Path, PathBuf};

use super::id::SkillId;

pub(crate) const SKILL_FILE: &str = "SKILL.md";

/// A skill's place on disk: a folder, or a single `.md` file.
#[derive(Clone, Debug)]
pub(crate) struct Location {
    pub id: SkillId,
    pub root: PathBuf,
    pub is_single_file: bool,
}

impl Location {
    pub fn folder(id: SkillId, root: PathBuf) -> Self {
        Self { id, root, is_single_file: false }
    }

    /// Where a skill of this id and form lies in `skills`.
    pub fn within(skills: &Path, id: SkillId, is_single_file: bool) -> Self {
        let root =
            if is_single_file { skills.join(format!("{id}.md")) } else { skills.join(id.as_str()) };
        Self { id, root, is_single_file }
    }

    pub fn document_path(&self) -> PathBuf {
        if self.is_single_file { self.root.clone() } else { self.root.join(SKILL_FILE) }
    }

    /// A linked file belongs to some other folder, so it is written only when the person asks.
    pub fn is_linked(&self) -> bool {
        self.root.is_symlink() || self.document_path().is_symlink()
    }
}

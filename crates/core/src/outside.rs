//! Changes by other programs that the person has yet to keep or revert.

use std::collections::HashMap;
use std::fs;
use std::path::PathBuf;

use serde::Serialize;
use ts_rs::TS;

use crate::activity::Action;
use crate::change::Outcome;
use crate::diff::Diff;
use crate::error::{Error, Result};
use crate::history::Bump;
use crate::id::SkillId;
use crate::storage::files::visible_names;
use crate::workspace::{Bulk, Workspace, Writer};

/// What another program did to a skill.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
#[ts(export)]
pub enum Outside {
    /// It made the skill.
    New,
    /// It changed the skill.
    Edited,
}

impl Outside {
    const ALL: [Self; 2] = [Self::New, Self::Edited];
}

impl Workspace {
    /// All that other programs changed since the person last kept or saved the skill.
    pub fn outside_diff(&self, id: &str) -> Result<Diff> {
        let live = self.live(id)?;
        let before = match self.require_outside(live.id())? {
            (Outside::New, _) => None,
            (Outside::Edited, base) => {
                // A flipped `approval` is what the person most needs to see; usage is noise.
                let mut before = live.past(&base)?;
                let (approval, source) = (
                    live.history.find(&base)?.approval,
                    before.document.lifecycle().source.clone(),
                );
                let now = live.bundle.document.lifecycle().clone();
                before.document.set_lifecycle(&crate::lifecycle::Lifecycle {
                    approval,
                    source,
                    ..now
                })?;
                Some(before)
            }
        };
        Diff::with_private_fields(before.as_ref(), Some(&live.bundle))
    }

    /// Accepts what other programs did to these skills.
    pub fn keep_outside(&self, ids: &[impl AsRef<str>]) -> Result<Bulk<SkillId>> {
        self.library().require_person("keep a change")?;
        self.write_each(ids, |writer, id| {
            let id = writer.locate(id.as_ref())?.id;
            // An edit that is not recorded yet would be marked again. A faulty file has none to record.
            let _ = writer.observe(id.as_str());
            writer.clear_outside(&id)?;
            writer.log(Action::Kept, &id);
            Ok(id)
        })
    }

    /// Undoes what other programs did: an edit by a new version, a new skill by archiving it.
    pub fn revert_outside(&self, id: &str) -> Result<Outcome> {
        self.library().require_person("revert a change")?;
        self.write(|writer| {
            let mut live = writer.observe(id)?;
            let (Outside::Edited, base) = self.require_outside(live.id())? else {
                return writer.archive(id);
            };
            let before = live.past(&base)?;
            let mut lifecycle = live.bundle.document.lifecycle().clone();
            // Otherwise a file tool could approve an import for good by editing one line.
            lifecycle.approval = lifecycle.approval.max(live.history.find(&base)?.approval);
            lifecycle.source = before.document.lifecycle().source.clone();
            let event = self.event(Action::RolledBack, live.id()).with_detail(base);
            writer.clear_outside(live.id())?;
            writer.save_with(&mut live, before, lifecycle, Bump::Patch, event)
        })
    }

    pub(crate) fn outside_flags(&self) -> Result<HashMap<String, Outside>> {
        let mut flags = HashMap::new();
        for kind in Outside::ALL {
            flags.extend(visible_names(&self.flags_dir(kind))?.into_iter().map(|id| (id, kind)));
        }
        Ok(flags)
    }

    /// What happened to a skill and, for an edit, the label of the state before it.
    pub(crate) fn outside_base(&self, id: &SkillId) -> Option<(Outside, String)> {
        let read =
            |kind| Some((kind, fs::read_to_string(self.flags_dir(kind).join(id.as_str())).ok()?));
        Outside::ALL.into_iter().find_map(read)
    }

    fn require_outside(&self, id: &SkillId) -> Result<(Outside, String)> {
        self.outside_base(id)
            .ok_or_else(|| Error::NotFound(format!("'{id}' has no outside change to review")))
    }

    /// One file a skill, so that a listing learns of them all from two folders.
    fn flags_dir(&self, kind: Outside) -> PathBuf {
        self.history_root().join(match kind {
            Outside::New => ".outside-new",
            Outside::Edited => ".outside-edited",
        })
    }
}

impl Writer<'_> {
    pub fn flag_outside(&mut self, id: &SkillId, kind: Outside, base: &str) -> Result<()> {
        self.transaction.put(&self.workspace.flags_dir(kind).join(id.as_str()), base.as_bytes())
    }

    pub fn clear_outside(&mut self, id: &SkillId) -> Result<()> {
        let workspace = self.workspace;
        Outside::ALL.into_iter().try_for_each(|kind| {
            self.transaction.remove(&workspace.flags_dir(kind).join(id.as_str()))
        })
    }

    pub fn move_outside_flag(&mut self, from: &SkillId, to: &SkillId) {
        if let Some((kind, _)) = self.workspace.outside_base(from) {
            let folder = self.workspace.flags_dir(kind);
            if !folder.join(to.as_str()).exists() {
                self.transaction.rename(&folder.join(from.as_str()), &folder.join(to.as_str()));
            }
        }
    }
}

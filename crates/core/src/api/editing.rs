//! Making and changing skills. When an agent asks, each of these files a proposal instead.

use std::path::PathBuf;

use super::workspace::Workspace;
use crate::base::error::Result;
use crate::base::problem::{Batch, Bulk, Problem};
use crate::catalog::builtins;
use crate::catalog::editing::{self, NewSkill, NewSkillCheck};
use crate::catalog::unreadable::{self, RawSkill};
use crate::review::approval::Shown;
use crate::review::authoring;
use crate::review::typed_over::{self, MergedDraft};
use crate::review::undo::{self, Reversal};
use crate::skill::change::{Change, Outcome};
use crate::skill::id::{Revision, SkillId};
use crate::skill::merge::Choices;
use crate::store::unsaved::{self, Draft};

impl Workspace {
    /// Every draft that can be read.
    pub fn drafts(&self) -> Result<Vec<Draft>> {
        self.intent(unsaved::all)
    }

    /// Stores a draft.
    pub fn keep_draft(&self, draft: &Draft) -> Result<()> {
        self.intent(|workspace| unsaved::keep_draft(workspace, draft))
    }

    /// Drops a draft that was saved or given up.
    pub fn discard_draft(&self, key: &str) -> Result<()> {
        self.intent(|workspace| unsaved::discard_draft(workspace, key))
    }

    /// Merges a `skill:<id>` or `pending:<id>` draft with what is stored now. Nothing is saved.
    /// The draft's `document` may hold the frontmatter alone.
    pub fn merge_draft(&self, draft: &Draft, choices: &Choices) -> Result<MergedDraft> {
        self.intent(|workspace| typed_over::merge_draft(workspace, draft, choices))
    }

    /// The key that a stored draft belongs under now: its own, that of its renamed skill, or one
    /// that sets it apart from a stranger of the same id. None if it was deleted with its skill.
    pub fn draft_home(&self, key: &str) -> Result<Option<String>> {
        self.intent(|workspace| typed_over::draft_home(workspace, key))
    }

    /// Keeps text that a refused change would otherwise lose, such as what came from a pipe.
    pub fn set_aside(&self, text: &str) -> Result<PathBuf> {
        self.intent(|workspace| unsaved::set_aside(workspace, text))
    }

    /// Checks a new skill without saving it.
    pub fn check_new(&self, new: &NewSkill) -> Result<NewSkillCheck> {
        self.intent(|workspace| editing::check_new(workspace, new))
    }

    /// Makes a skill at version 1.0.0.
    pub fn create(&self, new: &NewSkill) -> Result<Outcome> {
        self.change(|writer| authoring::create(writer, new))
    }

    /// Changes a skill, making a new version unless nothing differs.
    pub fn edit(&self, id: &str, change: &Change) -> Result<Outcome> {
        self.change(|writer| authoring::edit(writer, id, change))
    }

    /// Switches skills on or off.
    pub fn switch_each(&self, ids: &[impl AsRef<str>], enabled: bool) -> Result<Batch<SkillId>> {
        self.require_person("enable or disable skills")?;
        self.change_each(ids, |writer, id| editing::set_enabled(writer, id.as_ref(), enabled))
    }

    /// Takes an action back from those skills that are still at the revision that it left.
    pub fn undo(&self, left: &[Shown], reversal: &Reversal) -> Result<Bulk<SkillId>> {
        self.require_person("undo")?;
        let undone = self.change_each(left, |writer, left| undo::undo(writer, left, reversal))?;
        if matches!(reversal, Reversal::Arrival | Reversal::Rename { .. }) {
            self.intent(builtins::top_up_builtins)?;
        }
        Ok(undone.into())
    }

    /// Gives a skill another id. Its history and any proposal follow.
    pub fn rename(&self, id: &str, new_id: &SkillId) -> Result<Outcome> {
        self.require_person("rename a skill")?;
        let new_id = &new_id.clone().visible()?;
        self.intent(|workspace| {
            let outcome = workspace.write(|writer| editing::rename(writer, id, new_id))?;
            builtins::top_up_builtins(workspace).map(|()| outcome)
        })
    }

    /// Copies skills to another workspace, without their usage or history. A taken id gets a number.
    pub fn copy_each(&self, ids: &[impl AsRef<str>], target: &Workspace) -> Result<Batch<Outcome>> {
        self.require_person("copy skills between workspaces")?;
        Ok(self
            .with_names(self.intent(|from| target.intent(|to| editing::copy_to(from, ids, to)))?))
    }

    /// A skill's file as it is, readable or not.
    pub fn raw(&self, id: &str) -> Result<RawSkill> {
        self.require_person("read a skill's file without its approval being checked")?;
        self.intent(|workspace| unreadable::raw(workspace, id))
    }

    /// What is still wrong with `text` as a SKILL.md, if anything.
    pub fn check_raw(&self, id: &str, text: &str) -> Option<Problem> {
        unreadable::check_raw(&self.dir(), id, text)
    }

    /// Replaces a faulty file with `text`. Its bytes are kept in the history, and `text` cannot
    /// approve or enable what was last known to be pending or off.
    pub fn mend(&self, id: &str, text: &str, expect: &Revision) -> Result<Outcome> {
        self.require_person("fix a file")?;
        self.change(|writer| unreadable::mend(writer, id, text, expect))
    }

    /// Edits the skill or open proposal that `name` stands for, or else makes a skill of that name.
    pub fn create_or_edit(&self, name: &str, change: &Change) -> Result<Outcome> {
        self.change(|writer| authoring::create_or_edit(writer, name, change))
    }

    /// Brings back an earlier version, by default the one before, as a new version. One that was
    /// never approved becomes a proposal.
    pub fn rollback(&self, id: &str, version: Option<&str>) -> Result<Outcome> {
        self.change(|writer| authoring::rollback(writer, id, version))
    }
}

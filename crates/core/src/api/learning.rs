//! Lessons, playbooks and memory.

use std::collections::HashSet;

use super::workspace::Workspace;
use crate::base::error::Result;
use crate::serve::learning::curation::{self, Learned, LearnedQuery, no_such};
use crate::serve::learning::entry::{Entry, Layer, Wording};
use crate::serve::learning::lessons::{self, Lesson, StepReport};
use crate::serve::learning::{memory, playbooks, store, switches};
use crate::skill::change::Outcome;

impl Workspace {
    /// Lists lessons, playbooks and facts.
    pub fn learned(&self, query: &LearnedQuery) -> Result<Learned> {
        self.intent(|workspace| curation::learned(workspace, query))
    }

    /// One entry of any layer.
    pub fn learned_entry(&self, id: &str) -> Result<Entry> {
        self.intent(|workspace| curation::learned_entry(workspace, id))
    }

    /// Adds an entry in the person's own words, or gives the one that already says it.
    pub fn add_learned(&self, layer: Layer, wording: &Wording) -> Result<Entry> {
        self.intent(|workspace| curation::add_learned(workspace, layer, wording))
    }

    /// Rewords an entry. If `seen` is given and is no longer its wording, that is a conflict.
    pub fn edit_learned(
        &self,
        id: &str,
        wording: &Wording,
        seen: Option<&Wording>,
    ) -> Result<Entry> {
        self.require_person("edit a lesson, a playbook or a fact")?;
        self.intent(|workspace| curation::edit_learned(workspace, id, wording, seen))
    }

    /// Deletes entries, all or none, and gives them for `restore_learned`.
    pub fn delete_learned(&self, ids: &[impl AsRef<str>]) -> Result<Vec<Entry>> {
        self.require_person("delete a lesson, a playbook or a fact")?;
        self.intent(|workspace| {
            let ids: Vec<&str> = ids.iter().map(AsRef::as_ref).collect();
            let known = curation::learned(workspace, &LearnedQuery::default())?.entries;
            let known: HashSet<&str> = known.iter().map(|entry| entry.id.as_str()).collect();
            if let Some(unknown) = ids.iter().find(|id| !known.contains(**id)) {
                return Err(no_such(unknown));
            }
            let mut deleted = Vec::new();
            for layer in Layer::ALL {
                deleted.extend(store::lock_layer(workspace, layer)?.revise(&ids, |_| Ok(None))?);
            }
            Ok(deleted)
        })
    }

    /// Puts deleted entries back as they were, except any that have been learned again since.
    pub fn restore_learned(&self, entries: &[Entry]) -> Result<()> {
        self.require_person("restore a lesson, a playbook or a fact")?;
        self.intent(|workspace| curation::restore_learned(workspace, entries))
    }

    /// Takes note of a step, and gives the lesson if it makes one.
    pub fn report_step(&self, report: &StepReport) -> Result<Option<Lesson>> {
        self.intent(|workspace| lessons::report_step(workspace, report))
    }

    /// Stores a fact, or gives the one that already says it.
    pub fn remember(&self, fact: &str) -> Result<Entry> {
        self.intent(|workspace| memory::remember(workspace, fact))
    }

    /// The facts that agents have added and the person has not yet kept, oldest first.
    pub fn new_facts(&self) -> Result<Vec<Entry>> {
        self.intent(memory::new_facts)
    }

    /// Ends the announcement of these facts.
    pub fn keep_facts(&self, ids: &[impl AsRef<str>]) -> Result<Vec<Entry>> {
        self.require_person("mark a fact as kept")?;
        self.intent(|workspace| memory::keep_facts(workspace, ids))
    }

    /// Drafts a skill from a playbook. The draft awaits approval, whoever asks for it.
    pub fn promote_playbook(&self, id: &str, name: Option<&str>) -> Result<Outcome> {
        self.intent(|workspace| playbooks::promote_playbook(workspace, id, name))
    }

    /// Switches a layer. While it is off agents neither add to it nor hear of it; its entries stay.
    pub fn switch_layer(&self, layer: Layer, on: bool) -> Result<()> {
        self.require_person("switch a layer on or off")?;
        self.intent(|workspace| switches::switch_layer(workspace, layer, on))
    }
}

//! Lessons, playbooks and memory.

use std::path::Path;
use std::sync::atomic::AtomicBool;

use super::workspace::Workspace;
use crate::agents::drafting::run::{LearnReport, LearnRequest};
use crate::agents::drafting::transcript::LearnStep;
use crate::base::clients::FirstClient;
use crate::base::error::Result;
use crate::base::machine::Machine;
use crate::serve::learning::curation::{self, EntryMark, Learned, LearnedQuery, StoredEntries};
use crate::serve::learning::entry::{Entry, Layer, Wording};
use crate::serve::learning::lessons::{self, Lesson, StepReport};
use crate::serve::learning::stored::StoredEntry;
use crate::serve::learning::{memory, promotion, switches};
use crate::skill::change::Outcome;

impl Workspace {
    /// Lists lessons, playbooks and facts, each with its project and whether agents are given it.
    pub fn stored_entries(&self, query: &LearnedQuery) -> Result<StoredEntries> {
        self.intent(|workspace| curation::stored_entries(workspace, query))
    }

    /// As [`Self::stored_entries`], with only what the entries say.
    pub fn learned(&self, query: &LearnedQuery) -> Result<Learned> {
        let StoredEntries { layers, entries, problems, .. } = self.stored_entries(query)?;
        Ok(Learned { layers, entries: bare(entries), problems })
    }

    /// One entry of any layer.
    pub fn stored_entry(&self, id: &str) -> Result<StoredEntry> {
        self.intent(|workspace| curation::stored_entry(workspace, id))
    }

    /// As [`Self::stored_entry`], with only what the entry says.
    pub fn learned_entry(&self, id: &str) -> Result<Entry> {
        Ok(self.stored_entry(id)?.entry)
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

    /// Keeps, pins or moves entries, and gives them as they now are.
    pub fn mark_entries(
        &self,
        ids: &[impl AsRef<str>],
        mark: &EntryMark,
    ) -> Result<Vec<StoredEntry>> {
        self.require_person("keep, pin or move a lesson, a playbook or a fact")?;
        let ids: Vec<&str> = ids.iter().map(AsRef::as_ref).collect();
        self.intent(|workspace| curation::mark(workspace, &ids, mark))
    }

    /// Deletes entries, all or none, and gives them for [`Self::restore_entries`].
    pub fn delete_entries(&self, ids: &[impl AsRef<str>]) -> Result<Vec<StoredEntry>> {
        self.require_person("delete a lesson, a playbook or a fact")?;
        let ids: Vec<&str> = ids.iter().map(AsRef::as_ref).collect();
        self.intent(|workspace| curation::delete(workspace, &ids))
    }

    /// Deletes every entry that no agent is given, and gives them for [`Self::restore_entries`].
    pub fn clear_withheld(&self) -> Result<Vec<StoredEntry>> {
        self.require_person("delete a lesson, a playbook or a fact")?;
        self.intent(curation::clear_withheld)
    }

    /// Puts deleted entries back as they were, except any that have been learned again since.
    pub fn restore_entries(&self, entries: &[StoredEntry]) -> Result<()> {
        self.require_person("restore a lesson, a playbook or a fact")?;
        self.intent(|workspace| curation::restore(workspace, entries))
    }

    /// As [`Self::delete_entries`], giving only what the entries said.
    pub fn delete_learned(&self, ids: &[impl AsRef<str>]) -> Result<Vec<Entry>> {
        self.delete_entries(ids).map(bare)
    }

    /// As [`Self::restore_entries`], without their projects and the person's marks.
    pub fn restore_learned(&self, entries: &[Entry]) -> Result<()> {
        self.restore_entries(&entries.iter().cloned().map(Into::into).collect::<Vec<_>>())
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
        self.intent(|workspace| promotion::promote_playbook(workspace, id, name))
    }

    /// As [`Self::learn`], with a playbook for its subject and the playbook's project to read.
    pub fn learn_playbook(
        &self,
        id: &str,
        client: FirstClient,
        machine: &Machine,
        server: &Path,
        cancelled: &AtomicBool,
        report: &mut dyn FnMut(&[LearnStep]),
    ) -> Result<LearnReport> {
        let (subject, folder) = self.intent(|workspace| promotion::subject_of(workspace, id))?;
        let request = LearnRequest { client, subject, folder };
        let learnt = self.learn(&request, machine, server, cancelled, report)?;
        if let Some(draft) = learnt.drafts.first() {
            self.intent(|workspace| promotion::link(workspace, id, draft.id.as_str()))?;
        }
        Ok(learnt)
    }

    /// Switches a layer. While it is off agents neither add to it nor hear of it; its entries stay.
    pub fn switch_layer(&self, layer: Layer, on: bool) -> Result<()> {
        self.require_person("switch lessons, playbooks or facts on or off")?;
        self.intent(|workspace| switches::switch_layer(workspace, layer, on))
    }
}

fn bare(entries: Vec<StoredEntry>) -> Vec<Entry> {
    entries.into_iter().map(|stored| stored.entry).collect()
}

//! Facts about the person and their projects. One that an agent adds is announced until it is kept.

use super::entry::{Entry, Layer, Wording};
use crate::error::{Error, Result};
use crate::workspace::Workspace;

/// So many facts may await the person's eye; then agents must wait.
const MOST_NEW: usize = 50;

impl Workspace {
    /// Stores a fact, or gives the one that already says it.
    pub fn remember(&self, fact: &str) -> Result<Entry> {
        let wording = Wording { text: fact.to_owned(), steps: Vec::new() };
        if !self.is_agent() {
            return self.add_learned(Layer::Memory, &wording);
        }
        self.require_layer(Layer::Memory)?;
        let entry =
            Entry { new: true, ..self.new_entry(Layer::Memory, wording.accepted(Layer::Memory)?) };
        self.lock_layer(Layer::Memory)?.add(entry, |known| {
            if known.iter().filter(|fact| fact.new).count() >= MOST_NEW {
                return Err(Error::Refused(format!(
                    "{MOST_NEW} new facts are waiting for the person to look at them, so this one was not stored"
                )));
            }
            Ok(())
        })
    }

    /// The facts that agents have added and the person has not yet kept, oldest first.
    pub fn new_facts(&self) -> Result<Vec<Entry>> {
        let (facts, _) = self.layer_store(Layer::Memory).read_all()?;
        Ok(facts.into_iter().filter(|fact| fact.new).collect())
    }

    /// Ends the announcement of these facts.
    pub fn keep_facts(&self, ids: &[impl AsRef<str>]) -> Result<Vec<Entry>> {
        self.library().require_person("mark a fact as kept")?;
        let ids: Vec<&str> = ids.iter().map(AsRef::as_ref).collect();
        self.lock_layer(Layer::Memory)?.revise(&ids, |fact| Ok(Some(Entry { new: false, ..fact })))
    }
}

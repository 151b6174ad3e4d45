//! Facts about the person and their projects. One that an agent adds is announced until it is kept.

use super::entry::{self, Entry, Layer, Wording};
use super::stored::StoredEntry;
use super::{curation, store, switches};
use crate::base::error::{Error, Result};
use crate::store::workspace::WorkspaceDir;

/// So many facts may await the person's eye; then agents must wait.
const MOST_NEW: usize = 50;

pub(crate) fn remember(workspace: &WorkspaceDir, fact: &str) -> Result<Entry> {
    let wording = Wording { text: fact.to_owned(), steps: Vec::new() };
    if !entry::is_agent(workspace) {
        return curation::add_learned(workspace, Layer::Memory, &wording);
    }
    switches::require_layer(workspace, Layer::Memory)?;
    let entry = Entry {
        new: true,
        ..entry::new_entry(workspace, Layer::Memory, wording.accepted(Layer::Memory)?)
    };
    store::lock_layer(workspace, Layer::Memory)?.add(StoredEntry::from(entry), |known| {
            if known.iter().filter(|fact| fact.new).count() >= MOST_NEW {
                return Err(Error::Refused(format!(
                    "{MOST_NEW} new facts are waiting for the person to look at them, so this one was not stored"
                )));
            }
            Ok(())
        })
}

pub(crate) fn new_facts(workspace: &WorkspaceDir) -> Result<Vec<Entry>> {
    let (facts, _) = store::layer_store(workspace, Layer::Memory).read_all()?;
    Ok(facts.into_iter().filter(|fact| fact.new).map(|fact| fact.entry).collect())
}

pub(crate) fn keep_facts(workspace: &WorkspaceDir, ids: &[impl AsRef<str>]) -> Result<Vec<Entry>> {
    let ids: Vec<&str> = ids.iter().map(AsRef::as_ref).collect();
    let keep = |mut fact: StoredEntry| {
        fact.entry.new = false;
        Ok(Some(fact))
    };
    let kept = store::lock_layer(workspace, Layer::Memory)?.revise(&ids, keep)?;
    Ok(kept.into_iter().map(|fact| fact.entry).collect())
}

//! Makes one history of the two that a skill has on two machines.

use std::collections::HashSet;
use std::fs;

use super::{History, Snapshot, checksum, read_entry};
use crate::base::error::{At, Result};
use crate::disk::files::json_bytes;
use crate::disk::transaction::Transaction;
use crate::skill::bundle::Bundle;
use crate::skill::document::veil::{veil, with_addresses};

/// Whose latest state ends the joined history.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ending {
    Mine,
    Theirs,
    /// Theirs, and my states are not worth keeping.
    OnlyTheirs,
}

impl History {
    /// My record of a state of another machine's history.
    pub fn same_as(&self, state: &Snapshot) -> Option<&Snapshot> {
        let identity = state.identity();
        self.entries.iter().rfind(|own| own.identity() == identity)
    }

    /// The latest of their states that I have too, from which both went on.
    pub fn last_shared_with(&self, theirs: &Self) -> Option<&Snapshot> {
        let own: HashSet<String> = self.entries.iter().map(Snapshot::identity).collect();
        let is_shared = |it: &&Snapshot| it.revision.is_some() && own.contains(&it.identity());
        self.same_as(theirs.entries.iter().rfind(is_shared)?)
    }

    /// Stages their states, and after them those that only I have. The last one gets the verdict
    /// and the switch of `now`. Bundled files are not copied.
    pub fn join(
        &mut self,
        transaction: &mut Transaction,
        theirs: &Self,
        ending: Ending,
        now: Option<&Bundle>,
    ) -> Result<()> {
        let mut states: Vec<(&Self, &Snapshot)> = Vec::new();
        for state in &theirs.entries {
            let approved_here =
                self.same_as(state).filter(|own| own.info.reviewed && !state.info.reviewed);
            states.push(approved_here.map_or((theirs, state), |own| (self, own)));
        }
        let known: HashSet<String> = theirs.entries.iter().map(Snapshot::identity).collect();
        let is_added =
            |own: &&Snapshot| ending != Ending::OnlyTheirs && !known.contains(&own.identity());
        states.extend(self.entries.iter().filter(is_added).map(|own| (&*self, own)));
        let last = if ending == Ending::Mine { self.head() } else { theirs.head() };
        let last = last.map(Snapshot::identity);
        if let Some(at) = states.iter().rposition(|(_, state)| Some(state.identity()) == last) {
            states[at..].rotate_left(1);
        }

        let (mut entries, mut files) = (Vec::new(), Vec::new());
        for (number, (source, state)) in (1..).zip(&states) {
            // It is read again for its label as stored, which a namesake may have changed in memory.
            let mut entry =
                read_entry(&source.folder, state.info.version.clone(), state.stem.clone());
            entry.stem = format!("{number:04}_{}", state.unnumbered());
            let stamp = now.filter(|_| number == states.len() && entry.info.damage.is_none());
            stamp.inspect(|bundle| entry.stamp(bundle));
            for ending in ["md", "json"] {
                let path = source.path(state, ending);
                let bytes = match stamp {
                    Some(_) if ending == "json" => Some(json_bytes(&entry)?),
                    _ => fs::read(&path).if_present(&path)?,
                };
                files.extend(bytes.map(|bytes| (self.path(&entry, ending), bytes)));
            }
            entries.push(entry);
        }
        let holds = |(path, bytes): &(_, Vec<u8>)| fs::read(path).is_ok_and(|held| held == *bytes);
        let (kept, new): (Vec<_>, Vec<_>) = files.into_iter().partition(holds);
        let kept: HashSet<_> = kept.into_iter().map(|(path, _)| path).collect();
        for own in &self.entries {
            let paths = ["md", "json"].map(|ending| self.path(own, ending));
            paths
                .iter()
                .filter(|it| !kept.contains(*it))
                .try_for_each(|it| transaction.remove(it))?;
        }
        new.iter().try_for_each(|(path, bytes)| transaction.create(path, bytes))?;
        (self.last_number, self.entries) = (entries.len() as u64, entries);
        Ok(())
    }
}

/// Of the states to which different machines gave one label, the latest keeps it.
pub(super) fn tell_apart(entries: &mut [Snapshot]) {
    let mut labels = HashSet::new();
    for entry in entries.iter_mut().rev() {
        if !labels.insert(entry.info.version.clone()) {
            let joint = if entry.info.version.contains('+') { '.' } else { '+' };
            entry.info.version = format!("{}{joint}{}", entry.info.version, entry.tag());
        }
    }
}

/// The record of the state whose document is `state`, if it must differ on the other machines.
pub(crate) fn travelling_record(record: &[u8], state: &[u8]) -> Option<Vec<u8>> {
    let travelling = with_addresses(state, &mut veil).ok().filter(|it| **it != *state)?;
    let entry: Snapshot = serde_json::from_slice(record).ok()?;
    // A document that was damaged here must not arrive as sound.
    if entry.checksum != checksum(state) {
        return None;
    }
    json_bytes(&Snapshot { travelling_checksum: Some(checksum(&travelling)), ..entry }).ok()
}

impl Snapshot {
    /// Whether this is its document, but for which of its addresses are veiled.
    pub(super) fn has_travelled_as(&self, document: &[u8]) -> bool {
        let expected = self.travelling_checksum.as_ref().unwrap_or(&self.checksum);
        with_addresses(document, &mut veil).is_ok_and(|veiled| checksum(&veiled) == *expected)
    }

    /// The same on every machine that has this state, whatever verdict it has got since.
    pub(super) fn tag(&self) -> String {
        let state = serde_json::json!([self.checksum, self.files, self.info.at.timestamp()]);
        blake3::hash(state.to_string().as_bytes()).to_hex()[..8].to_owned()
    }

    fn identity(&self) -> String {
        if self.info.damage.is_some() { self.unnumbered().to_owned() } else { self.tag() }
    }

    fn unnumbered(&self) -> &str {
        self.stem.split_once('_').map_or(&self.stem, |(_, rest)| rest)
    }
}

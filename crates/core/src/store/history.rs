//! Every state that a skill has had.
//!
//! A state is `<number>_<label>.md`, its SKILL.md, and a `.json` beside it with the rest. Bundled
//! files are stored once each under `files/`, named by their hash.

pub(crate) mod holding;
pub(crate) mod joining;

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use chrono::{DateTime, Utc};
use semver::Version;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use self::holding::Held;
use super::activity::{Action, Event};
use crate::base::error::{Error, Result};
use crate::disk::files::{json_bytes, read_json, visible_names};
use crate::disk::log;
use crate::disk::transaction::Transaction;
use crate::skill::bundle::{Bundle, BundledFile, Content, FileState, Files, read_document};
use crate::skill::change::Bump;
use crate::skill::document::{Document, PastVersion};
use crate::skill::id::Revision;
use crate::skill::lifecycle::{Approval, Lifecycle};

const TRAILER_VERSIONS: usize = 5;

/// One state of a skill, as its history lists it.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[ts(export)]
pub struct VersionInfo {
    /// Its label: a version, with `+edit.N` when another program changed the file under it.
    pub version: String,
    /// When it was made or first seen.
    pub at: DateTime<Utc>,
    /// `user`, `outside`, `builtin` or an agent's name.
    pub by: String,
    /// How it came about.
    pub action: Action,
    /// False for a version that came with an import and that the person never approved.
    pub reviewed: bool,
    /// Why it cannot be opened, when its record is damaged.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub damage: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Snapshot {
    #[serde(flatten)]
    pub info: VersionInfo,
    /// None for a version taken from a trailer, whose bundled files are unknown.
    pub revision: Option<Revision>,
    pub approval: Approval,
    pub enabled: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub held: Option<Held>,
    files: BTreeMap<String, FileState>,
    /// A hash of the `.md`, since nearly any damage would still read as a skill.
    checksum: String,
    /// The same for the `.md` as it travels, where that differs and it has travelled.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    travelling_checksum: Option<String>,
    #[serde(skip)]
    stem: String,
}

pub(crate) struct History {
    folder: PathBuf,
    /// Oldest first; the last is the current state.
    pub entries: Vec<Snapshot>,
    /// Whether the next state to be recorded waits for the person.
    pub holds_next: bool,
    last_number: u64,
    staged_files: HashSet<String>,
}

impl History {
    pub fn empty(folder: PathBuf) -> Self {
        let staged_files = HashSet::new();
        Self { folder, entries: Vec::new(), holds_next: false, last_number: 0, staged_files }
    }

    pub fn read(folder: PathBuf) -> Result<Self> {
        let mut stems = BTreeMap::new();
        for name in visible_names(&folder)? {
            let stem = name.strip_suffix(".md").or(name.strip_suffix(".json")).unwrap_or_default();
            if let Some((number, label)) = stem.split_once('_')
                && let Ok(number) = number.parse::<u64>()
            {
                let label = label.split('~').next().unwrap_or(label);
                stems.insert((number, stem.to_owned()), label.to_owned());
            }
        }
        let last_number = stems.keys().next_back().map_or(0, |(number, _)| *number);
        let mut entries: Vec<Snapshot> =
            stems.into_iter().map(|((_, stem), label)| read_entry(&folder, label, stem)).collect();
        joining::tell_apart(&mut entries);
        Ok(Self { entries, last_number, ..Self::empty(folder) })
    }

    /// Another history, kept inside this one so that it moves with it.
    pub fn inner(&self, name: &str) -> Result<Self> {
        Self::read(self.folder.join(name))
    }

    pub fn head(&self) -> Option<&Snapshot> {
        self.entries.last()
    }

    pub fn has_label(&self, label: &str) -> bool {
        self.entries.iter().any(|entry| entry.info.version == label)
    }

    pub fn with_revision(&self, revision: &Revision) -> Option<&Snapshot> {
        self.entries.iter().rfind(|entry| entry.revision.as_ref() == Some(revision))
    }

    pub fn find(&self, label: &str) -> Result<&Snapshot> {
        let bare = label.trim().trim_start_matches(['v', 'V']);
        let spellings = [bare.to_owned(), format!("{bare}.0"), format!("{bare}.0.0")];
        self.entries.iter().rfind(|entry| spellings.contains(&entry.info.version)).ok_or_else(
            || {
                let known: Vec<&str> = self
                    .entries
                    .iter()
                    .rev()
                    .take(12)
                    .map(|entry| entry.info.version.as_str())
                    .collect();
                Error::NotFound(format!(
                    "There is no version '{label}'. The latest are {}",
                    known.join(", ")
                ))
            },
        )
    }

    /// One above the highest version that the skill ever had.
    pub fn next_version(&self, bump: Bump) -> Version {
        let versions =
            self.entries.iter().filter_map(|entry| Version::parse(&entry.info.version).ok());
        let Version { major, minor, patch, .. } = versions.max().unwrap_or(Version::new(1, 0, 0));
        match bump {
            Bump::Patch => Version::new(major, minor, patch.saturating_add(1)),
            Bump::Minor => Version::new(major, minor.saturating_add(1), 0),
            Bump::Major => Version::new(major.saturating_add(1), 0, 0),
        }
    }

    /// `version` itself while it is unused, and then `version+edit.1` and so on.
    pub fn unused_label(&self, version: &Version) -> String {
        let plain = Version { build: semver::BuildMetadata::EMPTY, ..version.clone() };
        let mut label = version.to_string();
        let mut edit = 0;
        while self.has_label(&label) {
            edit += 1;
            label = format!("{plain}+edit.{edit}");
        }
        label
    }

    /// The skill as it was. A version from a trailer gets `current_files`.
    pub fn load(
        &self,
        entry: &Snapshot,
        fallback_name: &str,
        current_files: &Files,
    ) -> Result<Bundle> {
        if let Some(damage) = &entry.info.damage {
            return Err(Error::Invalid(format!(
                "Version {} is damaged in the history: {damage}",
                entry.info.version
            )));
        }
        let mut document = self.document(entry, fallback_name)?;
        document.set_trailer(Vec::new());
        let stored = |(path, state): (&String, &FileState)| {
            let is_inside = Path::new(path)
                .components()
                .all(|part| matches!(part, std::path::Component::Normal(_)));
            if !is_inside || blake3::Hash::from_hex(&state.hash).is_err() {
                return Err(Error::unreadable(
                    &self.path(entry, "json"),
                    format!("its record of '{path}' is damaged"),
                ));
            }
            Ok((
                path.clone(),
                BundledFile {
                    state: state.clone(),
                    content: Content::OnDisk(self.file_path(state)),
                },
            ))
        };
        let files = match entry.revision {
            Some(_) => entry.files.iter().map(stored).collect::<Result<_>>()?,
            None => current_files.clone(),
        };
        Ok(Bundle::new(document, files))
    }

    /// The latest versions, for the trailer of the next one.
    pub fn for_trailer(&self, fallback_name: &str) -> Vec<PastVersion> {
        let latest = &self.entries[self.entries.len().saturating_sub(TRAILER_VERSIONS)..];
        let past = |entry: &Snapshot| {
            let text = self.document(entry, fallback_name).ok()?.text_without_trailer();
            Some(PastVersion {
                label: entry.info.version.clone(),
                at: entry.info.at,
                by: entry.info.by.clone(),
                text,
            })
        };
        latest.iter().filter_map(past).collect()
    }

    /// Stages a new latest state, whose SKILL.md is `bytes`.
    pub fn record(
        &mut self,
        transaction: &mut Transaction,
        bundle: &Bundle,
        bytes: &[u8],
        info: VersionInfo,
    ) -> Result<()> {
        self.store_files(transaction, &bundle.files)?;
        let files =
            bundle.files.iter().map(|(path, file)| (path.clone(), file.state.clone())).collect();
        let Lifecycle { approval, enabled, .. } = *bundle.document.lifecycle();
        let held = std::mem::take(&mut self.holds_next).then_some(Held::Waiting);
        self.push(
            transaction,
            bytes,
            Snapshot {
                info: VersionInfo { reviewed: info.reviewed && held.is_none(), ..info },
                held,
                revision: Some(bundle.revision()),
                approval,
                enabled,
                files,
                checksum: String::new(),
                travelling_checksum: None,
                stem: String::new(),
            },
        )
    }

    /// Stages the content of those files that the history does not hold yet.
    pub fn store_files(&mut self, transaction: &mut Transaction, files: &Files) -> Result<()> {
        for file in files.values() {
            let target = self.file_path(&file.state);
            if !target.exists() && self.staged_files.insert(file.state.hash.clone()) {
                let staged = transaction.stage()?;
                let inert = FileState { executable: false, ..file.state.clone() };
                BundledFile { state: inert, content: file.content.clone() }.write_to(&staged)?;
                transaction.rename(&staged, &target);
            }
        }
        Ok(())
    }

    /// Stages the versions of a trailer that the history lacks.
    pub fn take_in(
        &mut self,
        transaction: &mut Transaction,
        document: &Document,
        reviewed: bool,
    ) -> Result<()> {
        for past in document.trailer() {
            let is_usable_label = past.label.len() <= 100 && Version::parse(&past.label).is_ok();
            if is_usable_label && !self.has_label(&past.label) {
                let (version, by) = (past.label.clone(), past.by.clone());
                let info = VersionInfo {
                    version,
                    at: past.at,
                    by,
                    action: Action::Found,
                    reviewed,
                    damage: None,
                };
                self.push(
                    transaction,
                    past.text.as_bytes(),
                    Snapshot::without_state(info, String::new()),
                )?;
            }
        }
        Ok(())
    }

    /// Stages a note that the latest state got a verdict or was switched, which makes no version.
    pub fn restamp(&mut self, transaction: &mut Transaction, bundle: &Bundle) -> Result<()> {
        self.switch_settled(transaction, bundle.document.lifecycle().enabled)?;
        let Some(head) = self.entries.last_mut() else { return Ok(()) };
        head.stamp(bundle);
        head.rewrite(transaction, &self.folder)
    }

    fn push(
        &mut self,
        transaction: &mut Transaction,
        bytes: &[u8],
        mut entry: Snapshot,
    ) -> Result<()> {
        self.last_number += 1;
        entry.checksum = checksum(bytes);
        let label: String = entry.info.version.chars().take(100).collect();
        entry.stem = format!("{:04}_{label}", self.last_number);
        // Another machine may give another state the same number and label.
        if log::is_per_machine(transaction.root()) {
            entry.stem = format!("{}~{}", entry.stem, entry.tag());
        }
        transaction.create(&self.path(&entry, "md"), bytes)?;
        transaction.create(&self.path(&entry, "json"), &json_bytes(&entry)?)?;
        self.entries.push(entry);
        Ok(())
    }

    fn document(&self, entry: &Snapshot, fallback_name: &str) -> Result<Document> {
        let path = self.path(entry, "md");
        let (document, bytes) = read_document(&path, fallback_name)?;
        if checksum(&bytes) != entry.checksum && !entry.has_travelled_as(&bytes) {
            return Err(Error::unreadable(
                &path,
                "this version is damaged: it is not what was saved",
            ));
        }
        Ok(document)
    }

    fn path(&self, entry: &Snapshot, ending: &str) -> PathBuf {
        self.folder.join(format!("{}.{ending}", entry.stem))
    }

    fn file_path(&self, state: &FileState) -> PathBuf {
        self.folder.join("files").join(&state.hash)
    }
}

impl Snapshot {
    fn stamp(&mut self, bundle: &Bundle) {
        self.revision = Some(bundle.revision());
        self.approval = bundle.document.lifecycle().approval;
        self.enabled = bundle.document.lifecycle().enabled;
        self.info.reviewed = self.approval == Approval::Approved && !self.is_waiting();
    }

    pub fn holds(&self, path: &str, file: &FileState) -> bool {
        self.files.get(path).is_some_and(|own| own.hash == file.hash)
    }

    fn rewrite(&mut self, transaction: &mut Transaction, folder: &Path) -> Result<()> {
        self.info.reviewed = self.approval == Approval::Approved && !self.is_waiting();
        transaction.put(&folder.join(format!("{}.json", self.stem)), &json_bytes(self)?)
    }

    fn without_state(info: VersionInfo, stem: String) -> Self {
        Self {
            info,
            revision: None,
            approval: Approval::Approved,
            enabled: true,
            held: None,
            files: BTreeMap::new(),
            checksum: String::new(),
            travelling_checksum: None,
            stem,
        }
    }
}

/// Leaves out carriage returns, which git may add or take away when a library is checked in.
fn checksum(bytes: &[u8]) -> String {
    let mut hasher = blake3::Hasher::new();
    bytes.split(|&byte| byte == b'\r').for_each(|piece| {
        hasher.update(piece);
    });
    hasher.finalize().to_hex()[..32].to_owned()
}

/// A damaged record keeps its place and its label, so that no version number is used twice.
fn read_entry(folder: &Path, version: String, stem: String) -> Snapshot {
    let path = folder.join(format!("{stem}.json"));
    let damage = match read_json::<Snapshot>(&path) {
        Ok(Some(entry)) => return Snapshot { stem, ..entry },
        Ok(None) => format!("{} is missing", path.display()),
        Err(error) => error.to_string(),
    };
    let at = folder
        .join(format!("{stem}.md"))
        .metadata()
        .and_then(|file| file.modified())
        .map(DateTime::from);
    let (at, by) = (at.unwrap_or_default(), "unknown".to_owned());
    Snapshot::without_state(
        VersionInfo {
            version,
            at,
            by,
            action: Action::Found,
            reviewed: false,
            damage: Some(damage),
        },
        stem,
    )
}

impl VersionInfo {
    /// The history's account of the event that made a version.
    pub(crate) fn of(event: &Event, reviewed: bool) -> Self {
        let version = event.version.clone().unwrap_or_default();
        Self {
            version,
            at: event.at,
            by: event.by.clone(),
            action: event.action,
            reviewed,
            damage: None,
        }
    }
}

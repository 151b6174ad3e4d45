//! What every SKILL.md says, from a cache that is checked against the disk on each call.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};
use std::{fs, io};

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};

use super::{hold, live, recording, soundness};
use crate::base::error::{Error, Result};
use crate::base::problem::Problem;
use crate::base::threads::{both, map_halves};
use crate::disk::cache;
use crate::disk::files::visible_names;
use crate::disk::stamp::Stamp;
use crate::skill::bundle::is_clutter;
use crate::skill::document::Document;
use crate::skill::id::{Revision, SkillId, fold};
use crate::skill::lifecycle::{Approval, Source};
use crate::skill::location::{Location, SKILL_FILE};
use crate::skill::need::Need;
use crate::skill::pack::Membership;
use crate::store::listing::candidates;
use crate::store::stale_cache;
use crate::store::stamps::document_stamps;
use crate::store::workspace::WorkspaceDir;

/// What listing and ranking need of a skill, without its body.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Card {
    pub name: String,
    pub description: String,
    pub version: String,
    pub source: Source,
    pub approval: Approval,
    pub enabled: bool,
    pub gate_fault: Option<String>,
    pub manual_only: bool,
    /// The bytes of its procedure.
    pub size: usize,
    pub need: Option<Need>,
    pub agent_created: bool,
    #[serde(with = "chrono::serde::ts_seconds_option")]
    pub created_at: Option<DateTime<Utc>>,
    #[serde(with = "chrono::serde::ts_seconds_option")]
    pub last_used: Option<DateTime<Utc>>,
    pub use_count: u64,
    pub patch_count: u64,
    pub proposed_by: Option<String>,
    pub imported_from: Option<String>,
    pub import_digest: Option<String>,
    pub pack: Option<Membership>,
    /// A hash of the SKILL.md alone, by the rules of a revision.
    pub text_revision: Revision,
    /// The whole skill's revision, known once its history has recorded this state.
    pub revision: Option<Revision>,
}

impl Card {
    pub fn of(document: &Document, revision: Option<Revision>) -> Self {
        let lifecycle = document.lifecycle().clone();
        Self {
            name: document.name().to_owned(),
            description: document.description().to_owned(),
            version: document.version().to_string(),
            source: lifecycle.source,
            approval: lifecycle.approval,
            enabled: lifecycle.enabled,
            gate_fault: document.gate_fault().map(str::to_owned),
            manual_only: document.manual_only(),
            size: document.body().len(),
            need: Need::of(document),
            agent_created: lifecycle.agent_created,
            created_at: lifecycle.created_at,
            last_used: lifecycle.last_used,
            use_count: lifecycle.use_count,
            patch_count: lifecycle.patch_count,
            proposed_by: lifecycle.proposed_by,
            imported_from: lifecycle.imported_from,
            import_digest: lifecycle.import_digest,
            pack: lifecycle.pack,
            text_revision: Revision::from_hash(document.digest()),
            revision,
        }
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Scanned {
    pub id: SkillId,
    pub is_single_file: bool,
    pub card: Card,
    /// Whether its history ends in a state that waits. It is known along with the revision.
    pub is_waiting: bool,
    stamp: Stamp,
    is_settled: bool,
}

impl Scanned {
    pub fn location(&self, root: &Path) -> Location {
        let (id, is_single_file) = (self.id.clone(), self.is_single_file);
        Location { id, root: root.to_owned(), is_single_file }
    }

    pub fn modified_at(&self) -> Option<DateTime<Utc>> {
        DateTime::from_timestamp(self.stamp.modified.as_secs() as i64, 0)
    }
}

#[derive(Default, Serialize, Deserialize)]
struct Cached {
    skills: Vec<Scanned>,
    /// What the folders were like when vanished skills were last looked for.
    swept: Option<Census>,
    /// How much of the list of outdated skills it allows for.
    outdated_length: usize,
}

/// Differs whenever a history may have lost its skill.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
struct Census {
    histories: Option<Stamp>,
    skill_files: usize,
}

pub(crate) struct Scan {
    pub skills: Vec<Scanned>,
    /// The entry of `skills/` that each skill is, in the same order.
    pub roots: Vec<PathBuf>,
    pub problems: Vec<Problem>,
    census: Census,
    is_swept: bool,
    outdated_length: usize,
    /// How many entries the cache on disk has wrong.
    stale: usize,
}

/// Reads without the lock and records nothing, as hooks must.
pub(crate) fn scan(workspace: &WorkspaceDir) -> Result<Scan> {
    // Reading a few files again on each message costs less than rewriting the cache.
    const WORTH_STORING: usize = 8;
    let mut scan = compare_with_cache(workspace)?;
    if hold::is_on(workspace) {
        // Each skill without a known revision would be checked against its history on every call.
        find_recorded(workspace, &mut scan);
    }
    if scan.stale >= WORTH_STORING {
        store(workspace, &mut scan);
    }
    Ok(scan)
}

/// Scans, and records in the history whatever changed.
pub(crate) fn scan_and_record(workspace: &WorkspaceDir) -> Result<Scan> {
    let mut scan = compare_with_cache(workspace)?;
    find_recorded(workspace, &mut scan);
    if !scan.is_swept || scan.skills.iter().any(|skill| skill.card.revision.is_none()) {
        match record_changes(workspace, &mut scan) {
            Ok(()) => scan.is_swept = true,
            Err(error) => {
                let message = format!("Changes cannot be recorded in the history: {error}");
                scan.problems.push(Problem::at(&workspace.history_root(), message));
                return Ok(scan);
            }
        }
        scan.stale += 1;
    }
    if scan.stale > 0 {
        store(workspace, &mut scan);
    }
    Ok(scan)
}

/// The ids of the skills with this display name.
pub(crate) fn ids_named(workspace: &WorkspaceDir, name: &str) -> Result<Vec<SkillId>> {
    let name = fold(name.trim());
    Ok(scan(workspace)?
        .skills
        .into_iter()
        .filter(|skill| fold(&skill.card.name) == name)
        .map(|skill| skill.id)
        .collect())
}

fn compare_with_cache(workspace: &WorkspaceDir) -> Result<Scan> {
    let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
    let (folder, histories) = (workspace.skills_dir(), workspace.history_root());
    // The cache takes more memory than the listing, and a new thread's is slower to get.
    let (cached, listed) = both(|| load_cache(workspace), || candidates(&folder));
    let (Cached { skills: cached, swept, outdated_length }, (locations, mut problems)) =
        (cached, listed?);
    let stamps = document_stamps(&folder, &locations);
    let census = Census {
        histories: histories_stamp(workspace),
        skill_files: stamps.iter().flatten().count(),
    };
    let (known, mut gone) = aligned(cached, &locations);
    let (mut roots, mut read_again) = (Vec::with_capacity(locations.len()), 0);
    let check = |(before, (location, stamp)): (Option<Scanned>, (Location, io::Result<Stamp>))| {
        let stamp = match stamp {
            Ok(stamp) => stamp,
            Err(cause) => {
                gone += usize::from(before.is_some());
                problems.extend(absence(&location, &cause));
                return None;
            }
        };
        let is_single_file = location.is_single_file;
        let skill = match before {
            Some(known)
                if known.is_settled
                    && known.stamp == stamp
                    && known.is_single_file == is_single_file =>
            {
                known
            }
            _ => match soundness::read_document(&histories, &location) {
                Ok(document) => {
                    read_again += 1;
                    let (card, is_settled) = (Card::of(&document, None), stamp.is_settled(now));
                    let (id, is_waiting) = (location.id, false);
                    Scanned { id, is_single_file, card, is_waiting, stamp, is_settled }
                }
                Err(error) => {
                    problems.push(Problem::about(location.id.as_str(), &error));
                    return None;
                }
            },
        };
        roots.push(location.root);
        Some(skill)
    };
    let skills =
        known.into_iter().zip(locations.into_iter().zip(stamps)).filter_map(check).collect();
    let is_swept = swept == Some(census) && gone == 0;
    Ok(Scan {
        skills,
        roots,
        problems,
        census,
        is_swept,
        outdated_length,
        stale: read_again + gone,
    })
}

/// The cache, without the revisions that are known to be wrong.
fn load_cache(workspace: &WorkspaceDir) -> Cached {
    let mut cached = cache::load::<Cached>(&stale_cache::scan_cache(workspace)).unwrap_or_default();
    let outdated = stale_cache::outdated(workspace);
    let ids = outdated.since(cached.outdated_length);
    for skill in &mut cached.skills {
        if ids.as_ref().is_none_or(|ids| ids.contains(skill.id.as_str())) {
            skill.card.revision = None;
        }
    }
    Cached { outdated_length: outdated.length(), ..cached }
}

/// Completes the cards of skills whose history ends in their state already, as after the app's
/// own changes. That takes no lock, so both cores can share it.
fn find_recorded(workspace: &WorkspaceDir, scan: &mut Scan) {
    const WORTH_A_THREAD: usize = 32;
    let unknown: Vec<usize> =
        (0..scan.skills.len()).filter(|&at| scan.skills[at].card.revision.is_none()).collect();
    let recorded_card = |&at: &usize| {
        let live = live::recorded(workspace, scan.skills[at].location(&scan.roots[at]))?;
        Some((at, Card::of(&live.bundle.document, Some(live.revision)), live.history.is_waiting()))
    };
    let found = |half: &[usize]| half.iter().filter_map(recorded_card).collect();
    for (at, card, is_waiting) in map_halves(&unknown, WORTH_A_THREAD, found) {
        (scan.skills[at].card, scan.skills[at].is_waiting) = (card, is_waiting);
        scan.stale += 1;
    }
}

fn record_changes(workspace: &WorkspaceDir, scan: &mut Scan) -> Result<()> {
    workspace.write(|writer| {
        for (skill, root) in scan
            .skills
            .iter_mut()
            .zip(&scan.roots)
            .filter(|(skill, _)| skill.card.revision.is_none())
        {
            let location = skill.location(root);
            match writer.attempt(|writer| recording::record(writer, location)) {
                Ok((live, _)) => {
                    skill.card = Card::of(&live.bundle.document, Some(live.revision));
                    skill.is_waiting = live.history.is_waiting();
                }
                // Another process archived or renamed it since the folder was listed.
                Err(_) if !root.exists() => {}
                Err(error) => scan.problems.push(Problem::about(skill.id.as_str(), &error)),
            }
        }
        writer.outdated.clear();
        writer.commit()?;
        let histories = histories_stamp(workspace);
        if !scan.is_swept || histories != scan.census.histories {
            recording::mark_vanished(writer)?;
        }
        scan.census.histories = histories;
        Ok(())
    })
}

fn store(workspace: &WorkspaceDir, scan: &mut Scan) {
    let cached = Cached {
        skills: std::mem::take(&mut scan.skills),
        swept: scan.is_swept.then_some(scan.census),
        outdated_length: scan.outdated_length,
    };
    cache::store(&stale_cache::scan_cache(workspace), &cached);
    scan.skills = cached.skills;
}

fn histories_stamp(workspace: &WorkspaceDir) -> Option<Stamp> {
    fs::metadata(workspace.history_root()).ok().map(|folder| Stamp::of(&folder))
}

/// The cached skills in the order of `locations`, and how many others there were.
fn aligned(cached: Vec<Scanned>, locations: &[Location]) -> (Vec<Option<Scanned>>, usize) {
    let ids = locations.iter().map(|location| &location.id);
    if cached.iter().map(|skill| &skill.id).eq(ids.clone()) {
        return (cached.into_iter().map(Some).collect(), 0);
    }
    let positions: HashMap<&SkillId, usize> = ids.zip(0..).collect();
    let mut known: Vec<Option<Scanned>> = locations.iter().map(|_| None).collect();
    let mut gone = 0;
    for skill in cached {
        match positions.get(&skill.id) {
            Some(&at) => known[at] = Some(skill),
            None => gone += 1,
        }
    }
    (known, gone)
}

/// Why an entry has no SKILL.md to read. An empty folder, as git leaves behind, is no problem.
fn absence(location: &Location, cause: &io::Error) -> Option<Problem> {
    let root = &location.root;
    if root.is_symlink() && !root.exists() {
        return Some(Problem::at(root, "It is a link to something that does not exist"));
    }
    if cause.kind() != io::ErrorKind::NotFound {
        return Some(Problem::about(
            location.id.as_str(),
            &Error::unreadable(&location.document_path(), cause),
        ));
    }
    let names = visible_names(root).ok()?;
    let message = match names
        .iter()
        .find(|name| name.to_uppercase().starts_with("SKILL.MD") && !is_clutter(name))
    {
        Some(near) if near == SKILL_FILE => {
            "Its SKILL.md is a link to something that does not exist".to_owned()
        }
        Some(near) => format!("The folder has no {SKILL_FILE}. Rename {near} to exactly that"),
        None if names.iter().all(|name| is_clutter(name)) => return None,
        None => format!(
            "The folder has no {SKILL_FILE}. If it holds skills in folders of their own, import it"
        ),
    };
    Some(Problem::at(root, message))
}

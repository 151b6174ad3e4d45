//! Skills as the window and the commands show them.

use std::path::PathBuf;

use chrono::{DateTime, Utc};
use serde::Serialize;
use ts_rs::TS;

use super::live::Live;
use super::outside_flags::{self, Outside};
use super::route::Route;
use super::scan::{self, Card, Scan};
use super::soundness;
use super::switches::Switches;
use super::{hold, lookup, recording, tags};
use crate::base::error::{Error, Result};
use crate::base::problem::Problem;
use crate::disk::files;
use crate::skill::bundle::Bundle;
use crate::skill::change::Bump;
use crate::skill::contents::Contents;
use crate::skill::id::{Revision, SkillId};
use crate::skill::leftovers;
use crate::skill::lifecycle::{Approval, Source};
use crate::skill::location::SKILL_FILE;
use crate::skill::pack::Pack;
use crate::skill::tag::Tag;
use crate::store::history::{History, VersionInfo};
use crate::store::settings::Settings;
use crate::store::usage::{self, LoggedUsage};
use crate::store::workspace::WorkspaceDir;

/// One row of the catalog.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(export)]
pub struct Skill {
    /// Its folder name or file stem.
    pub id: SkillId,
    /// The name to show.
    pub name: String,
    /// When to use it.
    pub description: String,
    /// The version that its file states.
    pub version: String,
    /// Who made it.
    pub source: Source,
    /// The person's verdict.
    pub approval: Approval,
    /// Whether it is switched on.
    pub enabled: bool,
    /// Whether an agent drafted it.
    pub agent_created: bool,
    /// When it was made or imported.
    pub created_at: Option<DateTime<Utc>>,
    /// How often an agent has invoked or opened it.
    pub use_count: u64,
    /// When an agent last did.
    pub last_used: Option<DateTime<Utc>>,
    /// How often it has been changed.
    pub patch_count: u64,
    /// Days since its last use or injection, else since it was made.
    pub idle_days: Option<i64>,
    /// Its SKILL.md.
    pub path: PathBuf,
    /// How often it has been put into an agent's context.
    pub injections: u64,
    /// When it last was.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub last_injected: Option<DateTime<Utc>>,
    /// When its file was last written.
    pub modified_at: Option<DateTime<Utc>>,
    /// The hash to name when changing or approving it.
    pub revision: Revision,
    /// The agent that drafted it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub proposed_by: Option<String>,
    /// The path or address that it was imported from.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub imported_from: Option<String>,
    /// What another program did to it, until the person keeps or reverts that.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub outside: Option<Outside>,
}

/// Everything in `skills/`, imports that await approval included.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(export)]
pub struct Catalog {
    /// The skills, in order of id.
    pub skills: Vec<Skill>,
    /// What could not be read.
    pub problems: Vec<Problem>,
}

/// A skill with all that a listing says of it.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(export)]
#[non_exhaustive]
pub struct Row {
    /// What [`Catalog`] says.
    #[serde(flatten)]
    pub skill: Skill,
    /// The plugin, repository or collection that it came in.
    pub pack: Option<Pack>,
    /// The tags that the person gave it, in order.
    pub tags: Vec<Tag>,
    /// Where its switches by agent and by project leave it off, such as "Off for Codex".
    pub limits: Vec<String>,
    /// The bytes of its procedure.
    pub size: usize,
    /// How it reaches agents. None while no agent has it or is connected.
    pub route: Option<Route>,
    /// False if an agent that is not connected has a copy, whose use nothing reports.
    pub use_is_seen: bool,
}

/// A [`Catalog`] of whole rows.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Rows {
    /// The skills, in order of id.
    pub skills: Vec<Row>,
    /// What could not be read.
    pub problems: Vec<Problem>,
}

impl From<Rows> for Catalog {
    fn from(Rows { skills, problems }: Rows) -> Self {
        Self { skills: skills.into_iter().map(|row| row.skill).collect(), problems }
    }
}

/// The version that each kind of save would make.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(export)]
pub struct NextVersions {
    /// For an ordinary save.
    pub patch: String,
    /// For a minor one.
    pub minor: String,
    /// For a major one.
    pub major: String,
}

/// One skill, whole.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(export)]
pub struct SkillDetail {
    /// Its row.
    #[serde(flatten)]
    pub skill: Skill,
    /// Its text and files.
    #[serde(flatten)]
    pub contents: Contents,
    /// What saving would call the next version.
    pub next: NextVersions,
}

impl Row {
    fn of(id: SkillId, card: Card, path: PathBuf, logged: LoggedUsage, now: DateTime<Utc>) -> Self {
        let last_used = card.last_used.max(logged.last_uncounted_use);
        let idle_since = last_used.max(logged.last_injected).or(card.created_at);
        let skill = Skill {
            id,
            name: card.name,
            description: card.description,
            version: card.version,
            source: card.source,
            approval: card.approval,
            enabled: card.enabled,
            agent_created: card.agent_created,
            created_at: card.created_at,
            use_count: card.use_count.saturating_add(logged.uncounted_uses),
            last_used,
            patch_count: card.patch_count,
            idle_days: idle_since.map(|since| (now - since).num_days().max(0)),
            path,
            injections: logged.injections,
            last_injected: logged.last_injected,
            modified_at: None,
            revision: card.revision.unwrap_or(card.text_revision),
            proposed_by: card.proposed_by,
            imported_from: card.imported_from,
            outside: None,
        };
        Self {
            skill,
            pack: card.pack.map(|member| member.pack),
            tags: Vec::new(),
            limits: Vec::new(),
            size: card.size,
            route: None,
            use_is_seen: true,
        }
    }
}

pub(crate) fn catalog(workspace: &WorkspaceDir) -> Result<Catalog> {
    rows(workspace).map(Catalog::from)
}

pub(crate) fn rows(workspace: &WorkspaceDir) -> Result<Rows> {
    Ok(rows_of(workspace, scan::scan_and_record(workspace)?))
}

pub(crate) fn rows_of(workspace: &WorkspaceDir, scan: Scan) -> Rows {
    let mut problems = scan.problems;
    let mut or_problem = |error: Error| problems.push(Problem::of(workspace.root(), &error));
    Settings::read(&workspace.library().settings_path()).map_or_else(&mut or_problem, drop);
    let usage = usage::logged_usage(workspace).map_err(&mut or_problem).unwrap_or_default();
    let flags =
        outside_flags::outside_flags(workspace).map_err(&mut or_problem).unwrap_or_default();
    let mut tags = tags::by_skill(workspace).map_err(&mut or_problem).unwrap_or_default();
    let mut switches = Switches::read(workspace);
    problems.append(&mut switches.problems);
    let now = workspace.library().now();
    let mut skills = Vec::with_capacity(scan.skills.len());
    for (mut scanned, mut path) in scan.skills.into_iter().zip(scan.roots) {
        if scanned.is_waiting {
            scanned.card.approval = hold::verdict(workspace, &scanned.id, scanned.card.approval);
        }
        if !scanned.is_single_file {
            path.push(SKILL_FILE);
        }
        if let Some(fault) = &scanned.card.gate_fault {
            problems
                .push(Problem { id: Some(scanned.id.to_string()), ..Problem::at(&path, fault) });
        }
        let (modified_at, outside) =
            (scanned.modified_at(), flags.get(scanned.id.as_str()).copied());
        let logged = usage.get(&scanned.id).copied().unwrap_or_default();
        let limits = switches.limits(&scanned.id, &scanned.card);
        let tags = tags.remove(scanned.id.as_str()).unwrap_or_default();
        let mut row = Row { tags, limits, ..Row::of(scanned.id, scanned.card, path, logged, now) };
        (row.skill.modified_at, row.skill.outside) = (modified_at, outside);
        skills.push(row);
    }
    Rows { skills, problems }
}

/// One skill's row, as [`rows`] would give it.
pub(crate) fn row(workspace: &WorkspaceDir, live: &Live) -> Row {
    let path = live.location.document_path();
    let modified_at = files::modified(&path);
    let logged =
        usage::logged_usage(workspace).unwrap_or_default().remove(live.id()).unwrap_or_default();
    let card = Card::of(&live.bundle.document, Some(live.bundle.revision()));
    let limits = Switches::read(workspace).limits(live.id(), &card);
    let mut row = Row::of(live.id().clone(), card, path, logged, workspace.library().now());
    (row.tags, row.limits) = (tags::of_skill(workspace, live.id()).unwrap_or_default(), limits);
    row.skill.modified_at = modified_at;
    if live.history.is_waiting() {
        row.skill.approval = hold::verdict(workspace, live.id(), row.skill.approval);
    }
    row.skill.outside = outside_flags::outside_base(workspace, live.id()).map(|(kind, _)| kind);
    row
}

pub(crate) fn show(
    workspace: &WorkspaceDir,
    id: &str,
    version: Option<&str>,
) -> Result<SkillDetail> {
    detail(workspace, &recording::live(workspace, id)?, version)
}

pub(crate) fn detail(
    workspace: &WorkspaceDir,
    live: &Live,
    version: Option<&str>,
) -> Result<SkillDetail> {
    let past = version.map(|label| live.past(label)).transpose()?;
    let shown = past.as_ref().unwrap_or(&live.bundle);
    let skill = Skill {
        name: shown.document.name().to_owned(),
        description: shown.document.description().to_owned(),
        version: shown.document.version().to_string(),
        revision: shown.revision(),
        ..row(workspace, live).skill
    };
    let [patch, minor, major] = [Bump::Patch, Bump::Minor, Bump::Major]
        .map(|bump| live.history.next_version(bump).to_string());
    let mut contents = Contents::of(shown);
    let fault =
        soundness::check_files(&workspace.history_root(), &live.location, &live.bundle).err();
    contents.warnings.extend(fault.filter(|_| past.is_none()).map(|fault| fault.to_string()));
    Ok(SkillDetail { skill, contents, next: NextVersions { patch, minor, major } })
}

pub(crate) fn file_text(workspace: &WorkspaceDir, id: &str, path: &str) -> Result<Option<String>> {
    recording::live(workspace, id)?.bundle.file(path)?.text()
}

pub(crate) fn history(workspace: &WorkspaceDir, id: &str) -> Result<Vec<VersionInfo>> {
    let history = match recording::live(workspace, id) {
        Err(fault @ Error::Unreadable { .. }) => {
            let location = lookup::locate(workspace, id)?;
            let history = History::read(workspace.history_dir(&location.id))?;
            history.head().ok_or(fault)?;
            history
        }
        live => live?.history,
    };
    Ok(history.entries.into_iter().rev().map(|entry| entry.info).collect())
}

/// Every problem of the catalog and of the skills' bundled files. It records nothing.
pub(crate) fn problems(workspace: &WorkspaceDir) -> Result<Vec<Problem>> {
    let (scan, histories) = (scan::scan(workspace)?, workspace.history_root());
    let mut in_files = Vec::new();
    for (skill, root) in scan.skills.iter().zip(&scan.roots) {
        let location = skill.location(root);
        let checked = Bundle::read(&location).and_then(|(bundle, _)| {
            let left = leftovers::among(&bundle.files).into_iter();
            in_files.extend(left.map(|path| Problem::at(root, leftovers::warning(&path))));
            soundness::check_files(&histories, &location, &bundle)
        });
        in_files.extend(checked.err().map(|error| Problem::of(root, &error)));
    }
    Ok([rows_of(workspace, scan).problems, in_files].concat())
}

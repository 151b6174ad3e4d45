//! Skills as the window and the commands show them.

use std::path::{Path, PathBuf};

use chrono::{DateTime, Utc};
use serde::Serialize;
use ts_rs::TS;

use crate::bundle::Bundle;
use crate::diff::Diff;
use crate::error::{Error, Result};
use crate::history::{Bump, History, VersionInfo};
use crate::id::{Revision, SkillId};
use crate::lifecycle::{Approval, Source};
use crate::location::SKILL_FILE;
use crate::outside::Outside;
use crate::queue::Queue;
use crate::scan::{Card, Scan};
use crate::settings::Settings;
use crate::usage::LoggedUsage;
use crate::workspace::Workspace;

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

/// A file that cannot be used, or an item that an action failed for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct Problem {
    /// The file or folder, or else the id that was asked for.
    pub path: String,
    /// The cause.
    pub message: String,
    /// The line at fault, where one is.
    pub line: Option<usize>,
    /// The skill concerned. In the catalog, one that can be mended in the editor.
    pub id: Option<String>,
}

impl Problem {
    pub(crate) fn at(path: &Path, message: impl ToString) -> Self {
        Self {
            path: path.display().to_string(),
            message: message.to_string(),
            line: None,
            id: None,
        }
    }

    pub(crate) fn of(path: &Path, error: &Error) -> Self {
        match error {
            Error::Unreadable { path, line, cause } => {
                Self { line: *line, ..Self::at(path, cause) }
            }
            Error::Io { path, cause } => Self::at(path, cause),
            other => Self::at(path, other),
        }
    }

    pub(crate) fn about(id: &str, error: &Error) -> Self {
        Self { id: Some(id.to_owned()), ..Self::of(Path::new(id), error) }
    }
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

/// A bundled file, without its content.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(export)]
pub struct FileInfo {
    /// Its path inside the skill.
    pub path: String,
    /// Its length in bytes.
    pub size: u64,
    /// Whether it has the run bit.
    pub executable: bool,
}

/// What there is to read in a skill or a proposal.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(export)]
pub struct Contents {
    /// The procedure, without the trailer.
    pub body: String,
    /// Everything above the body, as written.
    pub frontmatter: String,
    /// The paths of its bundled files.
    pub files: Vec<String>,
    /// The same files, with size and run bit.
    pub file_details: Vec<FileInfo>,
    /// What loads here but may not elsewhere, and what was left out.
    pub warnings: Vec<String>,
}

impl Contents {
    pub(crate) fn of(bundle: &Bundle) -> Self {
        let info = |(path, file): (&String, &crate::bundle::BundledFile)| FileInfo {
            path: path.clone(),
            size: file.state.size,
            executable: file.state.executable,
        };
        let mut warnings = bundle.document.warnings();
        warnings.extend(bundle.document.gate_fault().map(str::to_owned));
        warnings.extend(bundle.left_out.iter().cloned());
        Self {
            body: bundle.document.body().to_owned(),
            frontmatter: bundle.document.frontmatter().to_owned(),
            files: bundle.files.keys().cloned().collect(),
            file_details: bundle.files.iter().map(info).collect(),
            warnings,
        }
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

impl Skill {
    fn of(id: SkillId, card: Card, path: PathBuf, logged: LoggedUsage, now: DateTime<Utc>) -> Self {
        let last_used = card.last_used.max(logged.last_uncounted_use);
        let idle_since = last_used.max(logged.last_injected).or(card.created_at);
        Self {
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
        }
    }
}

impl Workspace {
    /// Lists the skills, and records outside edits to their SKILL.md files.
    pub fn catalog(&self) -> Result<Catalog> {
        Ok(self.catalog_of(self.scan_and_record()?))
    }

    /// [`Self::catalog`] and [`Self::pending`] from one look at the disk.
    pub fn catalog_and_queue(&self) -> Result<(Catalog, Queue)> {
        let scan = self.scan_and_record()?;
        let queue = self.queue_of(&scan)?;
        Ok((self.catalog_of(scan), queue))
    }

    fn catalog_of(&self, scan: Scan) -> Catalog {
        let mut problems = scan.problems;
        let mut or_problem = |error: Error| problems.push(Problem::of(self.root(), &error));
        let _ = Settings::read(&self.library().settings_path()).map_err(&mut or_problem);
        let usage = self.logged_usage().map_err(&mut or_problem).unwrap_or_default();
        let flags = self.outside_flags().map_err(&mut or_problem).unwrap_or_default();
        let now = self.library().now();
        let mut skills = Vec::with_capacity(scan.skills.len());
        for (scanned, mut path) in scan.skills.into_iter().zip(scan.roots) {
            if !scanned.is_single_file {
                path.push(SKILL_FILE);
            }
            if let Some(fault) = &scanned.card.gate_fault {
                problems.push(Problem {
                    id: Some(scanned.id.to_string()),
                    ..Problem::at(&path, fault)
                });
            }
            let (modified_at, outside) =
                (scanned.modified_at(), flags.get(scanned.id.as_str()).copied());
            let logged = usage.get(&scanned.id).copied().unwrap_or_default();
            skills.push(Skill {
                modified_at,
                outside,
                ..Skill::of(scanned.id, scanned.card, path, logged, now)
            });
        }
        Catalog { skills, problems }
    }

    /// One skill as it is, or with the text and files of an earlier version. Looking is no use.
    pub fn show(&self, id: &str, version: Option<&str>) -> Result<SkillDetail> {
        let live = self.live(id)?;
        let past = version.map(|label| live.past(label)).transpose()?;
        let shown = past.as_ref().unwrap_or(&live.bundle);
        let path = live.location.document_path();
        let modified_at =
            path.metadata().and_then(|file| file.modified()).ok().map(DateTime::<Utc>::from);
        let logged = self.logged_usage().unwrap_or_default().remove(live.id()).unwrap_or_default();
        let card = Card::of(&live.bundle.document, Some(shown.revision()));
        let skill = Skill {
            name: shown.document.name().to_owned(),
            description: shown.document.description().to_owned(),
            version: shown.document.version().to_string(),
            modified_at: modified_at.map(|at| chrono::SubsecRound::trunc_subsecs(at, 0)),
            outside: self.outside_base(live.id()).map(|(kind, _)| kind),
            ..Skill::of(live.id().clone(), card, path, logged, self.library().now())
        };
        let [patch, minor, major] = [Bump::Patch, Bump::Minor, Bump::Major]
            .map(|bump| live.history.next_version(bump).to_string());
        Ok(SkillDetail {
            skill,
            contents: Contents::of(shown),
            next: NextVersions { patch, minor, major },
        })
    }

    /// The text of a bundled file, or `None` when it is binary or over 2 MiB.
    pub fn file_text(&self, id: &str, path: &str) -> Result<Option<String>> {
        self.live(id)?.bundle.file(path)?.text()
    }

    /// Every version of a skill, newest first. They are listed even while its file cannot be read.
    pub fn history(&self, id: &str) -> Result<Vec<VersionInfo>> {
        let history = match self.live(id) {
            Err(fault @ Error::Unreadable { .. }) => {
                let location = self.locate(id)?;
                let history = History::read(self.history_dir(&location.id))?;
                history.head().ok_or(fault)?;
                history
            }
            live => live?.history,
        };
        Ok(history.entries.into_iter().rev().map(|entry| entry.info).collect())
    }

    /// What changed from version `from` to version `to`, by default the current one.
    pub fn diff(&self, id: &str, from: &str, to: Option<&str>) -> Result<Diff> {
        let live = self.live(id)?;
        let later = to.map(|label| live.past(label)).transpose()?;
        Diff::between(Some(&live.past(from)?), Some(later.as_ref().unwrap_or(&live.bundle)))
    }
}

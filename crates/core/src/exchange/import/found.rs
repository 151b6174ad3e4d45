//! One skill at its source, and reading it.

use std::path::{Path, PathBuf};

use chrono::DateTime;
use semver::{Prerelease, Version};

use super::agents::AgentFolder;
use crate::base::error::{Error, Result};
use crate::base::problem::Problem;
use crate::skill::bundle::{Bundle, BundledFile, Content, read_document, read_files};
use crate::skill::damage;
use crate::skill::document::{Document, PastVersion};
use crate::skill::id::SkillId;
use crate::skill::location::SKILL_FILE;

/// Where PraisonAI keeps the SKILL.md from before its last change.
const SNAPSHOT: &str = ".skill.bak";

pub(super) struct Found {
    pub document: PathBuf,
    /// Its folder, unless it is a single file.
    pub folder: Option<PathBuf>,
    /// Where it can be read again: a path, `<zip>#<path>` or `<url>#<ref>:<path>`.
    pub from: String,
    /// What follows `import:` in its source.
    pub origin: String,
    /// The agent's folder in which it is live.
    pub live_in: Option<AgentFolder>,
    /// What the person should know of how it was reached.
    pub notes: Vec<String>,
}

/// A skill as its source has it now.
pub(super) struct Incoming {
    pub id: SkillId,
    pub bundle: Bundle,
    /// Equal for two readings of a source that has not changed.
    pub digest: String,
    pub warnings: Vec<String>,
}

impl Found {
    pub fn at(document: PathBuf, origin: &str) -> Self {
        Self {
            folder: document.parent().filter(|_| is_skill_file(&document)).map(Path::to_owned),
            from: document.display().to_string(),
            origin: origin.to_owned(),
            live_in: None,
            notes: Vec::new(),
            document,
        }
    }

    pub fn read(&self) -> Result<Incoming> {
        let stem = self.stem();
        let (mut document, _) = read_document(&self.document, &stem)?;
        damage::check(&document, &self.document)?;
        let (mut files, mut left_out) = match &self.folder {
            // A skill inside a skill is imported as one of its own.
            Some(folder) => read_files(folder, |inner| !inner.join(SKILL_FILE).exists())?,
            None => Default::default(),
        };
        if let Some(Err(error)) = files.remove(SNAPSHOT).map(|old| add_earlier(&mut document, &old))
        {
            left_out.push(format!("{SNAPSHOT} is left out: {error}"));
        }
        let id = stem
            .parse()
            .and_then(SkillId::visible)
            .or_else(|_| SkillId::from_name(&stem))
            .or_else(|_| SkillId::from_name(document.name()))?;
        let warnings = [self.notes.clone(), document.warnings(), left_out].concat();
        let bundle = Bundle::new(document, files);
        let digest = blake3::hash(format!("{id}/{}", bundle.revision()).as_bytes());
        Ok(Incoming { id, bundle, digest: digest.to_hex()[..32].to_owned(), warnings })
    }

    /// The folder that it is, or the single file.
    pub fn entry(&self) -> &Path {
        self.folder.as_deref().unwrap_or(&self.document)
    }

    pub fn stem(&self) -> String {
        let stem = self.folder.as_deref().map_or(self.document.file_stem(), Path::file_name);
        stem.unwrap_or_default().to_string_lossy().into_owned()
    }

    /// Names the source, since the place where a zip or a repository was unpacked means nothing.
    pub fn problem(&self, error: &Error) -> Problem {
        let problem = Problem::of(&self.document, error);
        let is_unpacked = Path::new(&self.from) != self.document;
        if is_unpacked { Problem { path: self.from.clone(), ..problem } } else { problem }
    }
}

pub(super) fn is_skill_file(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(SKILL_FILE))
}

/// Puts a snapshot into the trailer, from which the history takes it.
fn add_earlier(document: &mut Document, snapshot: &BundledFile) -> Result<()> {
    let earlier = Document::parse(&snapshot.bytes()?, document.name())?;
    let label = match (earlier.version(), document.version()) {
        (own, current) if own < current => own,
        (_, current) => Version { pre: Prerelease::new("bak").unwrap_or_default(), ..current },
    };
    let saved = match &snapshot.content {
        Content::OnDisk(path) => path.metadata().and_then(|file| file.modified()).ok(),
        Content::InMemory(_) => None,
    };
    let mut versions = document.trailer().to_vec();
    versions.push(PastVersion {
        label: label.to_string(),
        at: saved.map(DateTime::from).unwrap_or_default(),
        by: "PraisonAI".to_owned(),
        text: earlier.text_without_trailer(),
    });
    document.set_trailer(versions);
    Ok(())
}

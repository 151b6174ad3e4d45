//! One skill at its source, and reading it.

use std::path::{Path, PathBuf};

use chrono::DateTime;
use semver::{Prerelease, Version};

use super::agents::AgentFolder;
use super::belongings;
use crate::base::error::{Error, Result};
use crate::base::problem::Problem;
use crate::disk::files::resolved;
use crate::skill::bundle::{Bundle, BundledFile, Content, read_document};
use crate::skill::damage;
use crate::skill::document::{Document, PastVersion};
use crate::skill::id::SkillId;
use crate::skill::location::SKILL_FILE;
use crate::skill::pack::Membership;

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
    /// Its document, without links.
    pub real: PathBuf,
    pub pack: Option<Membership>,
    /// Whether the pack gives its own name, by which it is known wherever it lies.
    pub is_pack_declared: bool,
    /// Whether its folder is the whole pack, most of which is not this skill's.
    pub is_pack_top: bool,
    /// What any earlier address of it starts with.
    pub lineage: String,
    /// Whether those addresses are past though their files remain, as a plugin's old versions do.
    pub replaces_its_lineage: bool,
    /// Whether the person has switched it off in its agent.
    pub is_switched_off: bool,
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
            real: resolved(&document),
            pack: None,
            is_pack_declared: false,
            is_pack_top: false,
            lineage: document.display().to_string(),
            replaces_its_lineage: false,
            is_switched_off: false,
            document,
        }
    }

    pub fn read(&self) -> Result<Incoming> {
        let stem = self.stem();
        let (mut document, _) = read_document(&self.document, &stem)?;
        damage::check(&document, &self.document)?;
        let (mut files, mut left_out) = match &self.folder {
            Some(folder) => belongings::read(self, folder, document.body())?,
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
        let digest = digest_of(&id, &bundle);
        Ok(Incoming { id, bundle, digest, warnings })
    }

    /// Its address without links, which only a find on this machine can have in it.
    pub fn real_address(&self) -> String {
        if self.is_unpacked() { self.from.clone() } else { self.real.display().to_string() }
    }

    pub fn is_unpacked(&self) -> bool {
        Path::new(&self.from) != self.document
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
        if self.is_unpacked() { Problem { path: self.from.clone(), ..problem } } else { problem }
    }
}

pub(crate) fn digest_of(id: &SkillId, bundle: &Bundle) -> String {
    blake3::hash(format!("{id}/{}", bundle.revision()).as_bytes()).to_hex()[..32].to_owned()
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

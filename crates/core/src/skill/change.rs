//! What a person or an agent asks to have changed in a skill.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::bundle::{Bundle, BundledFile, bundled_path};
use super::damage;
use super::document::Document;
use super::id::{Revision, SkillId};
use super::location::SKILL_FILE;
use crate::base::actor::Actor;
use crate::base::error::{Error, Result};
use crate::disk::files::decode_text;

/// An edit. What is not given stays as it is.
#[derive(Clone, Debug, Default, Serialize, Deserialize, TS)]
#[serde(default)]
#[ts(export, optional_fields)]
pub struct Change {
    /// A whole SKILL.md, applied first. Its version, private fields and trailer are ignored.
    pub document: Option<String>,
    /// The display name.
    pub name: Option<String>,
    /// The "Use when …" line.
    pub description: Option<String>,
    /// The procedure. From an agent, a whole SKILL.md is understood here too.
    pub body: Option<String>,
    /// One piece of text to replace.
    pub patch: Option<Patch>,
    /// Bundled files to write or remove.
    #[ts(as = "Option<Vec<FileChange>>")]
    pub files: Vec<FileChange>,
    /// Which part of the version to raise.
    #[ts(as = "Option<Bump>")]
    pub bump: Bump,
    /// The revision that the caller saw. If the skill has moved on, the change is a conflict.
    pub expect: Option<Revision>,
}

/// Text that must occur exactly once, and what it becomes.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[ts(export, optional_fields)]
pub struct Patch {
    /// The text to find.
    pub old: String,
    /// What it becomes.
    pub new: String,
    /// The bundled file to look in; without it, the body and the description.
    pub file: Option<String>,
}

/// A bundled file to write or remove.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[ts(export)]
pub struct FileChange {
    /// Its path inside the skill.
    pub path: String,
    /// Its new text; none removes the file.
    pub text: Option<String>,
    /// Its run bit; by default it stays as it is.
    #[ts(optional)]
    pub executable: Option<bool>,
}

/// What came of a change.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[ts(export)]
pub struct Outcome {
    /// The skill's id.
    pub skill: SkillId,
    /// Its version now or, for a proposal, once approved.
    pub version: String,
    /// Its SKILL.md; for an archived skill, its folder in the archive.
    pub path: PathBuf,
    /// False when there was nothing to change.
    pub changed: bool,
    /// True when the change awaits the person's approval.
    pub pending: bool,
    /// The revision that resulted.
    pub revision: Option<Revision>,
    /// Its name in the archive, by which it is restored.
    pub archived_as: Option<String>,
    /// Something more that the caller should be told.
    pub note: Option<String>,
}

impl Outcome {
    pub(crate) fn new(skill: &SkillId, bundle: Option<&Bundle>, path: PathBuf) -> Self {
        Self {
            skill: skill.clone(),
            version: bundle.map(|bundle| bundle.document.version().to_string()).unwrap_or_default(),
            path,
            changed: true,
            pending: false,
            revision: bundle.map(Bundle::revision),
            archived_as: None,
            note: None,
        }
    }
}

impl Change {
    pub(crate) fn check_expected(&self, id: &SkillId, revision: &Revision) -> Result<()> {
        match &self.expect {
            Some(expected) if expected != revision => Err(Error::Conflict(format!(
                "Conflict: '{id}' has changed since revision {expected} was read, and is now {revision}. \
                 Nothing was saved: compare your text with the current one, then save again"
            ))),
            _ => Ok(()),
        }
    }

    /// `current` with this change made, and its version and private fields as they were.
    pub(crate) fn applied_to(&self, current: &Bundle, actor: &Actor) -> Result<Bundle> {
        let mut bundle = current.clone();
        let (mut whole, mut body) = (self.document.clone(), self.body.clone());
        if matches!(actor, Actor::Agent(_)) {
            (whole, body) =
                (whole.as_deref().map(without_trailers), body.as_deref().map(without_trailers));
            whole = body.take_if(|text| opens_with_frontmatter(text)).or(whole);
        }
        if let Some(text) = whole {
            bundle.document = rewritten(&current.document, &text)?;
        }
        if let Some(name) = self.name.as_deref().filter(|name| *name != bundle.document.name()) {
            bundle.document.set_name(required("name", name)?.trim())?;
        }
        if let Some(description) =
            self.description.as_deref().filter(|text| *text != bundle.document.description())
        {
            bundle.document.set_description(required("description", description)?)?;
        }
        if let Some(body) = body {
            bundle.document.set_body(&body)?;
        }
        if let Some(patch) = &self.patch {
            patch.apply(&mut bundle)?;
        }
        self.files.iter().try_for_each(|file| file.apply(&mut bundle))?;
        damage::check_typed(&bundle.document)?;
        Ok(bundle)
    }
}

impl Patch {
    fn apply(&self, bundle: &mut Bundle) -> Result<()> {
        let (old, new) = (self.old.replace("\r\n", "\n"), self.new.replace("\r\n", "\n"));
        if let Some(path) = self.file.as_ref().filter(|path| !path.eq_ignore_ascii_case(SKILL_FILE))
        {
            let text = bundle
                .file(path)?
                .text()?
                .ok_or_else(|| Error::Invalid(format!("'{path}' is not a text file")))?;
            let text = if has_only_crlf(&text) { text.replace("\r\n", "\n") } else { text };
            matches_once(&old, &text, path)?;
            return FileChange {
                path: path.clone(),
                text: Some(text.replacen(&old, &new, 1)),
                executable: None,
            }
            .apply(bundle);
        }
        let document = &mut bundle.document;
        let (body, description) = (document.body().to_owned(), document.description().to_owned());
        if body.contains(&old) {
            matches_once(&old, &body, "the skill")?;
            Ok(document.set_body(&body.replacen(&old, &new, 1))?)
        } else {
            matches_once(&old, &description, "the skill")?;
            Ok(document
                .set_description(required("description", &description.replacen(&old, &new, 1))?)?)
        }
    }
}

impl FileChange {
    fn apply(&self, bundle: &mut Bundle) -> Result<()> {
        let path = if bundle.files.contains_key(&self.path) {
            self.path.clone()
        } else {
            bundled_path(&self.path)?
        };
        let Some(text) = &self.text else {
            return bundle
                .files
                .remove(&path)
                .map_or_else(|| bundle.file(&path).map(drop), |_| Ok(()));
        };
        let before = bundle.files.get(&path);
        let executable =
            self.executable.or(before.map(|file| file.state.executable)).unwrap_or(false);
        let old_bytes = before.map(BundledFile::bytes).transpose()?.unwrap_or_default();
        // Editors hand back plain line feeds, which is no reason to rewrite every line.
        let old_text = decode_text(&old_bytes).unwrap_or_default();
        let text = if has_only_crlf(&old_text) && !text.contains('\r') {
            text.replace('\n', "\r\n")
        } else {
            text.clone()
        };
        let bytes =
            if text == old_text && !text.is_empty() { old_bytes } else { text.into_bytes() };
        bundle.insert_file(path, BundledFile::from_bytes(bytes, executable))
    }
}

/// Text that a caller gave as a whole SKILL.md, taking over from `current`.
fn rewritten(current: &Document, text: &str) -> Result<Document> {
    let mut document = Document::parse(text.as_bytes(), current.name())?;
    damage::check_typed(&document)?;
    document.set_trailer(Vec::new());
    if document.value("name").is_none() && current.value("name").is_some() {
        document.set_name(current.name())?;
    }
    if document.value("description").is_none() && current.value("description").is_some() {
        document.set_description(current.description())?;
    }
    if document.version() != current.version() {
        document.set_version(&current.version())?;
    }
    if document.gate_fault().is_some() {
        document.strip_private()?;
    }
    document.set_lifecycle(current.lifecycle())?;
    Ok(document)
}

pub(crate) fn required<'t>(field: &str, text: &'t str) -> Result<&'t str> {
    if text.trim().is_empty() {
        Err(Error::Invalid(format!("The {field} cannot be empty")))
    } else {
        Ok(text)
    }
}

fn matches_once(old: &str, text: &str, within: &str) -> Result<()> {
    if old.is_empty() {
        return Err(Error::Invalid("The text to replace cannot be empty".into()));
    }
    match (text.find(old), text.rfind(old)) {
        (None, _) => Err(Error::Invalid(format!(
            "The text to replace was not found in {within}. Read it again and copy the text exactly, white space included"
        ))),
        (first, last) if first != last => Err(Error::Invalid(format!(
            "The text to replace matches {} times in {within}, and must match exactly once. Add some of the text around it",
            text.matches(old).count().max(2)
        ))),
        _ => Ok(()),
    }
}

fn has_only_crlf(text: &str) -> bool {
    text.contains("\r\n") && text.matches("\r\n").count() == text.matches('\n').count()
}

/// Tells a pasted SKILL.md from a procedure that merely starts with a rule.
fn opens_with_frontmatter(text: &str) -> bool {
    let mut lines = text.trim_start_matches(['\u{feff}', '\r', '\n']).lines().map(str::trim_end);
    let is_skill_key = |line: &str| {
        ["name:", "description:", "metadata:", "version:", "approval:"]
            .iter()
            .any(|key| line.starts_with(key))
    };
    lines.next() == Some("---") && lines.take_while(|line| *line != "---").any(is_skill_key)
}

fn without_trailers(text: &str) -> String {
    let mut pieces = text.split("\n<!-- mori:history");
    let mut kept = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        kept +=
            piece.split_once("-->").map_or("", |(_, after)| after.trim_start_matches(['\r', '\n']));
        if !kept.ends_with('\n') {
            kept.push('\n');
        }
    }
    kept
}

/// Which part of the version number a change raises.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
#[ts(export)]
pub enum Bump {
    /// 1.0.0 to 1.0.1.
    #[default]
    Patch,
    /// 1.0.0 to 1.1.0.
    Minor,
    /// 1.0.0 to 2.0.0.
    Major,
}

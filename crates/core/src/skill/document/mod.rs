//! One SKILL.md, read and changed without disturbing what its writer put there. No I/O.

mod digest;
mod edit;
mod error;
mod fields;
mod frontmatter;
mod layout;
mod lines;
mod outline;
mod render;
mod repair;
mod splice;
mod strict;
mod summary;
#[cfg(test)]
mod tests;
mod trailer;
pub(crate) mod veil;
mod version;
mod yaml;

use std::sync::OnceLock;

use serde_yaml::{Mapping, Value};

pub(crate) use self::error::DocumentError;
use self::frontmatter::Frontmatter;
use self::layout::Layout;
pub(crate) use self::strict::Adjustments;
use self::summary::MAX_DESCRIPTION_CHARS;
pub(crate) use self::trailer::PastVersion;
use self::version::WrittenVersion;
use super::lifecycle::Lifecycle;

/// The largest file worth reading: a skill of 2 MiB, and room for its trailer.
pub(crate) const MAX_FILE_BYTES: u64 = 16 << 20;

/// A skill file that has been read.
#[derive(Clone, Debug)]
pub(crate) struct Document {
    layout: Layout,
    /// The file as read, where joining the layout would tidy its trailer.
    irregular_text: Option<String>,
    frontmatter: Frontmatter,
    fallback_name: String,
    name: Option<String>,
    description: String,
    body: String,
    version: Option<WrittenVersion>,
    lifecycle: Lifecycle,
    gate_fault: Option<String>,
    /// Decoded on demand, since listing a library never needs it.
    past: OnceLock<Vec<PastVersion>>,
    /// Every edit but the trailer's makes a new document, so this cannot go stale.
    digest: OnceLock<blake3::Hash>,
}

impl Document {
    /// Reads a file's bytes. The fallback name is for a file that gives none.
    pub fn parse(bytes: &[u8], fallback_name: &str) -> Result<Self, DocumentError> {
        Self::read(layout::decode(bytes)?, fallback_name)
    }

    fn read(text: String, fallback_name: &str) -> Result<Self, DocumentError> {
        let layout = Layout::split(&text)?;
        let frontmatter = Frontmatter::read(layout.yaml(), layout.lines_above_yaml())?;
        let body = layout.body();
        let (lifecycle, gate_fault) = fields::read(&frontmatter.mapping);
        Ok(Self {
            irregular_text: (!layout.trailer.is_empty() && layout.join(true) != text)
                .then_some(text),
            fallback_name: fallback_name.to_owned(),
            name: frontmatter.text_at(&["name"]).filter(|name| !name.trim().is_empty()),
            description: frontmatter
                .text_at(&["description"])
                .unwrap_or_else(|| summary::first_paragraph(&body)),
            version: version::find(&frontmatter),
            past: OnceLock::new(),
            digest: OnceLock::new(),
            layout,
            frontmatter,
            body,
            lifecycle,
            gate_fault,
        })
    }

    pub fn name(&self) -> &str {
        self.name.as_deref().unwrap_or(&self.fallback_name)
    }

    /// The description, or the body's first paragraph if there is none.
    pub fn description(&self) -> &str {
        &self.description
    }

    /// The procedure, with LF line ends and no trailer.
    pub fn body(&self) -> &str {
        &self.body
    }

    /// Everything above the body as written; empty if there is no frontmatter.
    pub fn frontmatter(&self) -> &str {
        &self.layout.head
    }

    /// The comments above and in the frontmatter, one a line.
    pub fn comments(&self) -> String {
        let preamble = self.layout.preamble();
        preamble.lines().chain(self.frontmatter.comments()).collect::<Vec<_>>().join("\n")
    }

    pub fn mapping(&self) -> &Mapping {
        &self.frontmatter.mapping
    }

    /// The value of a top-level key.
    pub fn value(&self, key: &str) -> Option<&Value> {
        self.mapping().get(key)
    }

    /// The version, read leniently; 1.0.0 if there is none.
    pub fn version(&self) -> semver::Version {
        self.version.as_ref().map_or(version::FIRST, |written| version::interpret(&written.text))
    }

    /// Whether the file has frontmatter without a version.
    pub fn needs_version(&self) -> bool {
        self.version.is_none() && !self.layout.head.is_empty()
    }

    pub fn lifecycle(&self) -> &Lifecycle {
        &self.lifecycle
    }

    /// Why `approval` or `enabled` cannot be understood, which makes the skill unusable.
    pub fn gate_fault(&self) -> Option<&str> {
        self.gate_fault.as_deref()
    }

    /// Whether only the person may call the skill up.
    pub fn manual_only(&self) -> bool {
        let keys = ["disable-model-invocation", "disable_model_invocation"];
        keys.iter().any(|key| self.value(key).and_then(fields::flag) == Some(true))
    }

    /// What loads here but may not do what its writer expects.
    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        let length = self.description.chars().count();
        if length > MAX_DESCRIPTION_CHARS {
            warnings.push(format!(
                "The description has {length} characters; other agents may refuse more than \
                 {MAX_DESCRIPTION_CHARS}"
            ));
        }
        for key in ["name", "description"] {
            if let Some(comment) = self.frontmatter.accidental_comment(key) {
                warnings.push(format!(
                    "YAML reads '{comment}' as a comment; put the {key} in quotes to include it"
                ));
            }
        }
        warnings
    }

    /// The earlier versions that travel with the file, oldest first.
    pub fn trailer(&self) -> &[PastVersion] {
        self.past.get_or_init(|| trailer::read(&self.layout.trailer))
    }

    /// What to save. An unchanged UTF-8 file gives back its own bytes.
    pub fn text(&self) -> String {
        self.irregular_text.clone().unwrap_or_else(|| self.layout.join(true))
    }

    pub fn text_without_trailer(&self) -> String {
        self.layout.join(false)
    }
}

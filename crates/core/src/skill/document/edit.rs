//! Changes to a document. Each is written, read again and compared before it takes effect.

use semver::Version;
use serde_yaml::{Mapping, Value};

use super::layout::Layout;
use super::lines::to_lf;
use super::{Document, DocumentError, PastVersion, fields, trailer, version};
use crate::skill::lifecycle::Lifecycle;

impl Document {
    /// A new skill at version 1.0.0.
    pub fn new(name: &str, description: &str, body: &str) -> Result<Self, DocumentError> {
        let mut document = Self::parse(b"---\n---\n", "")?;
        let name = visible_name(name)?;
        document.change(|root| {
            root.insert("name".into(), name);
            root.insert("description".into(), description.into());
            root.insert("version".into(), version::FIRST.to_string().into());
        })?;
        document.set_body(body)?;
        Ok(document)
    }

    pub fn set_name(&mut self, name: &str) -> Result<(), DocumentError> {
        if name == self.name() {
            return Ok(());
        }
        let name = visible_name(name)?;
        self.change(|root| drop(root.insert("name".into(), name)))
    }

    pub fn set_description(&mut self, description: &str) -> Result<(), DocumentError> {
        if description == self.description {
            return Ok(());
        }
        self.change(|root| drop(root.insert("description".into(), description.into())))
    }

    /// Makes the frontmatter this map, rewriting only the entries that differ.
    pub fn set_mapping(&mut self, wanted: Mapping) -> Result<(), DocumentError> {
        self.change(|root| *root = wanted)
    }

    pub fn set_body(&mut self, body: &str) -> Result<(), DocumentError> {
        let body = to_lf(body);
        if body == self.body {
            return Ok(());
        }
        let mut layout = self.layout.clone();
        layout.set_body(&body);
        *self = self.written(layout, self.mapping(), &body)?;
        Ok(())
    }

    /// Writes the version where it stands, or at top level if there is none.
    pub fn set_version(&mut self, version: &Version) -> Result<(), DocumentError> {
        if self.version.is_some() && *version == self.version() {
            return Ok(());
        }
        let in_metadata = self.version.as_ref().is_some_and(|written| written.in_metadata);
        // Two copies that agree go on agreeing.
        let copy = self.frontmatter.text_at(&["metadata", "version"]);
        let has_copy = copy.is_some() && copy.as_ref() == self.version.as_ref().map(|v| &v.text);
        let value = Value::from(version.to_string());
        self.change(|root| {
            if has_copy {
                fields::with_map(root, "metadata", |map| {
                    drop(map.insert("version".into(), value.clone()))
                });
            }
            if !in_metadata {
                root.insert("version".into(), value);
            }
        })
    }

    /// Writes the fields that differ, each where it stands, else under `metadata.mori`.
    pub fn set_lifecycle(&mut self, lifecycle: &Lifecycle) -> Result<(), DocumentError> {
        if *lifecycle == self.lifecycle {
            return Ok(());
        }
        // Any write would make the map readable, and so open the gate without a verdict.
        if fields::unreadable_map(self.mapping()).is_some()
            && lifecycle.approval == self.lifecycle.approval
        {
            return Err(DocumentError::new(self.gate_fault().unwrap_or_default()));
        }
        self.write_lifecycle(lifecycle, false)
    }

    /// As `set_lifecycle`, but spells out defaults too and overwrites what cannot be understood.
    pub fn stamp(&mut self, lifecycle: &Lifecycle) -> Result<(), DocumentError> {
        self.write_lifecycle(lifecycle, true)
    }

    /// Drops the trailer and every lifecycle field.
    pub fn strip_private(&mut self) -> Result<(), DocumentError> {
        self.change(fields::remove_all)?;
        self.set_trailer(Vec::new());
        Ok(())
    }

    /// Keeps the last five versions, or as many of them as the file has room for.
    pub fn set_trailer(&mut self, mut versions: Vec<PastVersion>) {
        let text = trailer::write(&versions, self.layout.line_end());
        if text != self.layout.trailer {
            // The lines are a break, the opener, the versions and the closer.
            versions.drain(..versions.len() - text.lines().count().saturating_sub(3));
            self.past = versions.into();
            self.layout.trailer = text;
            self.irregular_text = None;
        }
    }

    fn write_lifecycle(&mut self, lifecycle: &Lifecycle, all: bool) -> Result<(), DocumentError> {
        let mut root = self.mapping().clone();
        if fields::unreadable_map(&root).is_some() {
            fields::with_map(&mut root, "metadata", |map| fields::with_map(map, "mori", |_| {}));
        }
        let before = fields::spelled(&fields::read(&root).0);
        for ((field, value), (_, before)) in fields::spelled(lifecycle).into_iter().zip(before) {
            let is_gate = matches!(field, "approval" | "enabled");
            let keeps_spelling = !is_gate && fields::is_spelled_out(&root, field);
            match value {
                _ if value == before && (!all || value.is_none() || keeps_spelling) => {}
                Some(value) => fields::write(&mut root, field, value),
                None => fields::remove(&mut root, field, |_| true),
            }
        }
        if fields::read(&root).0 != *lifecycle {
            return Err(unsafe_change());
        }
        self.change(|mapping| *mapping = root)
    }

    pub(super) fn change(
        &mut self,
        change: impl FnOnce(&mut Mapping),
    ) -> Result<(), DocumentError> {
        let mut wanted = self.mapping().clone();
        change(&mut wanted);
        if wanted != *self.mapping() {
            *self = self.written(self.layout.clone(), &wanted, &self.body)?;
        }
        Ok(())
    }

    /// The document with this frontmatter, provided that it reads back as meant.
    fn written(
        &self,
        mut layout: Layout,
        wanted: &Mapping,
        body: &str,
    ) -> Result<Self, DocumentError> {
        if wanted != self.mapping() {
            layout.set_yaml(&self.frontmatter.rewritten(wanted).ok_or_else(unsafe_change)?);
        } else if self.frontmatter.text != self.layout.yaml() {
            layout.set_yaml(&self.frontmatter.text);
        }
        // A limit has no line; a fault with one is in text that the caller never wrote.
        let document = Self::read(layout.join(true), &self.fallback_name)
            .map_err(|error| if error.line.is_some() { unsafe_change() } else { error })?;
        let as_meant = document.mapping() == wanted && document.body == body;
        if as_meant { Ok(document) } else { Err(unsafe_change()) }
    }
}

fn visible_name(name: &str) -> Result<Value, DocumentError> {
    if name.trim().is_empty() {
        return Err(DocumentError::new("a skill's name cannot be empty"));
    }
    Ok(name.into())
}

fn unsafe_change() -> DocumentError {
    DocumentError::new(
        "the change cannot be written without altering other entries of the frontmatter, \
         as happens when they share a YAML anchor; make it in a text editor",
    )
}

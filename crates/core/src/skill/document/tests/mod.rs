//! Tests of reading and writing one skill file, and the checks that they share.

mod corpora;
mod fuzz;
mod properties;
mod reading;
mod trailer;
mod writing;

use chrono::{DateTime, Utc};

use super::{Document, DocumentError, PastVersion, fields};
use crate::skill::lifecycle::{Approval, Lifecycle, Source};

fn parse(text: &str) -> Document {
    Document::parse(text.as_bytes(), "folder").unwrap_or_else(|error| panic!("{error}\n{text}"))
}

/// A skill with these lines between its fences.
fn with_yaml(yaml: &str) -> Document {
    parse(&format!("---\n{yaml}\n---\nSteps.\n"))
}

fn noon() -> DateTime<Utc> {
    "2026-12-01T12:00:00Z".parse().unwrap()
}

fn past(label: &str, text: &str) -> PastVersion {
    PastVersion { label: label.into(), at: noon(), by: "user".into(), text: text.into() }
}

fn imported() -> Lifecycle {
    Lifecycle {
        source: Source::Import("kitchen: notes".into()),
        approval: Approval::Pending,
        created_at: Some(noon()),
        imported_from: Some(r"C:\skills #1\jars".into()),
        ..Lifecycle::default()
    }
}

/// Takes a document through a skill's life, checking each step on the saved text.
fn live_through(original: &Document) -> Result<Document, DocumentError> {
    let context = original.frontmatter();
    let saved = |document: &Document| {
        Document::parse(document.text().as_bytes(), original.name()).expect(context)
    };

    let mut document = original.clone();
    if document.gate_fault().is_none() {
        let before = document.lifecycle().clone();
        document.set_version(&original.version())?;
        document.set_lifecycle(&Lifecycle {
            enabled: !before.enabled,
            use_count: 7,
            last_used: Some(noon()),
            patch_count: 3,
            ..before
        })?;
        // A stamp over a value that means nothing is a real change.
        let is_sound = |field| {
            !context.replace('_', "-").contains(field)
                || fields::is_spelled_out(original.mapping(), field)
        };
        if is_sound("source") && is_sound("agent-created") {
            document.stamp(&document.lifecycle().clone())?;
        }
        document.set_trailer(vec![past("0.9.0", &original.text_without_trailer())]);
        assert_eq!(saved(&document).digest(), original.digest(), "{context:?}");
    }

    document.stamp(&imported())?;
    let pending = saved(&document);
    assert_eq!((pending.lifecycle(), pending.gate_fault()), (&imported(), None), "{context:?}");
    assert_eq!(pending.name(), original.name(), "{context:?}");
    assert_eq!(pending.description(), original.description(), "{context:?}");
    assert_eq!(pending.body(), original.body(), "{context:?}");
    assert_eq!(pending.version(), original.version(), "{context:?}");

    document.set_lifecycle(&Lifecycle { approval: Approval::Approved, ..imported() })?;
    assert_ne!(document.digest(), pending.digest(), "{context:?}");
    document.set_description("Use when: testing #1")?;
    document.set_body("New steps.\n\n---\n")?;
    document.set_version(&semver::Version::new(77, 0, 1))?;
    let edited = saved(&document);
    assert_eq!(edited.description(), "Use when: testing #1", "{context:?}");
    assert_eq!(edited.body(), "New steps.\n\n---\n", "{context:?}");
    assert_eq!(edited.version().to_string(), "77.0.1", "{context:?}");
    assert_eq!(edited.lifecycle().approval, Approval::Approved, "{context:?}");

    document.strip_private()?;
    let public = saved(&document);
    assert_eq!(public.lifecycle(), &Lifecycle::default(), "{context:?}");
    assert!(public.trailer().is_empty(), "{context:?}");
    assert_eq!(public.value("metadata").and_then(|metadata| metadata.get("mori")), None);
    Ok(edited)
}

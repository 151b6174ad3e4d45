//! The hash of what a reviewer would judge in a skill file. Stored revisions depend on it, so its
//! encoding never changes.

use blake3::{Hash, Hasher};
use serde_yaml::{Mapping, Value};

use super::{Document, fields, veil, version};
use crate::skill::lifecycle::Lifecycle;

/// Fields that change without the skill changing.
const UNJUDGED: [&str; 7] =
    ["enabled", "use-count", "last-used", "patch-count", "pack", "pack-version", "pack-root"];

impl Document {
    /// The document's part of a revision. It follows meaning, not spelling: neither line ends,
    /// quoting, key order, the place of a field nor a default that is spelled out changes it.
    pub fn digest(&self) -> Hash {
        *self.digest.get_or_init(|| self.hash_what_is_judged())
    }

    fn hash_what_is_judged(&self) -> Hash {
        let mut others = self.frontmatter.mapping.clone();
        let mut judged = Mapping::new();

        let defaults = fields::spelled(&Lifecycle::default());
        for ((field, value), (_, default)) in
            fields::spelled(&self.lifecycle).into_iter().zip(defaults)
        {
            let unjudged = UNJUDGED.contains(&field);
            fields::remove(&mut others, field, |copy| {
                unjudged || fields::is_understood(field, copy)
            });
            if let Some(value) = value.filter(|value| !unjudged && default.as_ref() != Some(value))
            {
                judged.insert(field.into(), value);
            }
        }
        for key in ["name", "description"] {
            others.remove(key);
            judged.insert(
                key.into(),
                self.frontmatter.text_at(&[key]).map_or(Value::Null, Value::from),
            );
        }
        let version = self.version.as_ref();
        let text =
            version.map_or_else(|| version::FIRST.to_string(), |written| written.text.clone());
        judged.insert("version".into(), text.into());
        others.remove("version");
        let nested = self.frontmatter.text_at(&["metadata", "version"]).unwrap_or_default();
        fields::with_map(&mut others, "metadata", |metadata| {
            if nested.trim().is_empty() || version.is_some_and(|written| written.in_metadata) {
                metadata.remove("version");
            }
            fields::with_map(metadata, "mori", |_| {});
        });

        let entry = |(field, value): (&Value, &Value)| {
            let veiled = value.as_str().filter(|_| field == "imported-from").and_then(veil::behind);
            [hash(field), veiled.unwrap_or_else(|| hash(value))]
        };
        let parts = [
            of_map(judged.iter().map(entry)),
            hash(&Value::Mapping(others)),
            hash(&self.frontmatter.comments().into()),
            hash(&self.layout.preamble().into()),
        ];
        let mut hasher = Hasher::new();
        hasher.update(of_list(parts.into_iter()).as_bytes()).update(self.body.as_bytes());
        hasher.finalize()
    }
}

/// Hashes a letter for the kind of value, then its text or the hashes of its parts.
fn hash(value: &Value) -> Hash {
    match value {
        Value::Null => of(b"n", &[]),
        Value::Bool(flag) => of(b"b", &[u8::from(*flag)]),
        Value::Number(number) => match number.as_f64().filter(|_| number.is_f64()) {
            Some(float) if float.is_nan() => of(b"f", &[]),
            Some(float) => of(b"f", &float.to_be_bytes()),
            None => of(b"i", number.to_string().as_bytes()),
        },
        Value::String(text) => of_text(text),
        Value::Sequence(items) => of_list(items.iter().map(hash)),
        Value::Mapping(entries) => of_map(entries.iter().map(|(k, v)| [hash(k), hash(v)])),
        Value::Tagged(tagged) => {
            of(b"t", &[hash(&tagged.value).as_slice(), tagged.tag.to_string().as_bytes()].concat())
        }
    }
}

pub(super) fn of_text(text: &str) -> Hash {
    of(b"s", text.as_bytes())
}

fn of_list(items: impl Iterator<Item = Hash>) -> Hash {
    of(b"l", &items.flat_map(<[u8; 32]>::from).collect::<Vec<_>>())
}

fn of_map(entries: impl Iterator<Item = [Hash; 2]>) -> Hash {
    let mut pairs: Vec<_> = entries.map(|pair| pair.map(<[u8; 32]>::from).concat()).collect();
    pairs.sort();
    of(b"m", &pairs.concat())
}

fn of(kind: &[u8], bytes: &[u8]) -> Hash {
    Hasher::new().update(kind).update(bytes).finalize()
}

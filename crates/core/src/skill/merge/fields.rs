//! Merges frontmatter field by field, since its neighbouring lines are unrelated.

use serde_yaml::{Mapping, Value};

use super::Sides;
use super::overlap::{Overlap, OverlapKind, Overlaps, Taken};
use crate::base::error::{Error, Result};
use crate::skill::document::Document;
use crate::skill::location::SKILL_FILE;

/// A document with the merged frontmatter, and my version and private fields.
pub(super) fn merge(sides: Sides<&Document>, overlaps: &mut Overlaps) -> Result<Document> {
    let public = sides.try_map(public_fields)?;
    let merged = merge_maps("", public.as_ref(), overlaps)?;
    let mut wanted = sides.mine.mapping().clone();
    carry_over(&public.mine, &merged, &mut wanted);
    let mut document = match sides.agreed_by(|document| document.comments()) {
        Some(document) => document,
        None => {
            let comments = sides.map(|document| Some(document.comments()));
            match overlaps.settle(Overlap::new(OverlapKind::Comments, SKILL_FILE, comments))? {
                Taken::Mine => sides.mine,
                _ => sides.theirs,
            }
        }
    }
    .clone();
    document.set_mapping(wanted)?;
    Ok(document)
}

/// Without the version, which is a label, and the private fields, which no merge may change.
pub(crate) fn public_fields(document: &Document) -> Result<Mapping> {
    let mut document = document.clone();
    document.strip_private()?;
    let mut fields = document.mapping().clone();
    fields.shift_remove("version");
    if let Some(Value::Mapping(metadata)) = fields.get_mut("metadata") {
        metadata.shift_remove("version");
        if metadata.is_empty() {
            fields.shift_remove("metadata");
        }
    }
    Ok(fields)
}

fn merge_maps(outer: &str, maps: Sides<&Mapping>, overlaps: &mut Overlaps) -> Result<Mapping> {
    let only_theirs = maps.theirs.keys().filter(|key| !maps.mine.contains_key(key));
    let (mut merged, empty) = (Mapping::new(), Mapping::new());
    for key in maps.mine.keys().chain(only_theirs) {
        let (values, name) = (maps.map(|map| map.get(key)), format!("{outer}{}", text_of(key)));
        let value = match (values.agreed(), values.mine, values.theirs) {
            (Some(value), ..) => value.cloned(),
            (_, None | Some(Value::Mapping(_)), None | Some(Value::Mapping(_))) => {
                let inner = values.map(|value| value.and_then(Value::as_mapping).unwrap_or(&empty));
                let inner = merge_maps(&format!("{name}."), inner, overlaps)?;
                (!inner.is_empty()).then_some(inner.into())
            }
            _ => settle(name, values, overlaps)?,
        };
        merged.extend(value.map(|value| (key.clone(), value)));
    }
    Ok(merged)
}

fn settle(
    name: String,
    values: Sides<Option<&Value>>,
    overlaps: &mut Overlaps,
) -> Result<Option<Value>> {
    let both = match (values.mine, values.theirs) {
        (Some(Value::String(mine)), Some(Value::String(theirs))) => {
            Some(Value::from(format!("{} {theirs}", mine.trim_end())))
        }
        (Some(Value::Sequence(mine)), Some(Value::Sequence(theirs))) => {
            let added = theirs.iter().filter(|item| !mine.contains(item));
            Some(mine.iter().chain(added).cloned().collect())
        }
        _ => None,
    };
    let overlap = Overlap {
        field: Some(name.clone()),
        both: both.as_ref().map(text_of),
        ..Overlap::new(OverlapKind::Field, SKILL_FILE, values.map(|value| value.map(text_of)))
    };
    Ok(match overlaps.settle(overlap)? {
        Taken::Mine => values.mine.cloned(),
        Taken::Theirs => values.theirs.cloned(),
        Taken::Text(text) if text.trim().is_empty() => {
            return Err(Error::Invalid(format!("The {name} cannot be empty")));
        }
        Taken::Text(text) if both.is_some_and(|both| both.is_string()) => Some(text.trim().into()),
        Taken::Text(text) => {
            Some(Value::Sequence(serde_yaml::from_str(&text).map_err(|cause| {
                Error::Invalid(format!("The {name} must be a list, one '- item' a line: {cause}"))
            })?))
        }
    })
}

fn text_of(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        other => serde_yaml::to_string(other).unwrap_or_default().trim_end().to_owned(),
    }
}

/// Makes in `onto` the changes that lead from `old` to `new`, and leaves its other entries.
fn carry_over(old: &Mapping, new: &Mapping, onto: &mut Mapping) {
    let empty = Mapping::new();
    let only_new = new.keys().filter(|key| !old.contains_key(key));
    for key in old.keys().chain(only_new).filter(|key| old.get(key) != new.get(key)) {
        match (onto.get_mut(key), new.get(key)) {
            (Some(Value::Mapping(inner)), None | Some(Value::Mapping(_))) => {
                let [old, new] = [old, new]
                    .map(|map| map.get(key).and_then(Value::as_mapping).unwrap_or(&empty));
                carry_over(old, new, inner);
                if inner.is_empty() {
                    onto.shift_remove(key);
                }
            }
            (_, Some(value)) => drop(onto.insert(key.clone(), value.clone())),
            (_, None) => drop(onto.shift_remove(key)),
        }
    }
}

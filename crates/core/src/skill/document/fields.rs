//! The lifecycle fields in frontmatter: where each may stand, and how its value is spelled.

use chrono::{DateTime, NaiveDate, NaiveDateTime, NaiveTime, SecondsFormat, Utc};
use serde_yaml::{Mapping, Value};

use super::render;
use crate::skill::lifecycle::{Approval, Lifecycle, Source};
use crate::skill::pack::{Membership, Pack};

/// The key that keeps a value which stood where a map is needed.
pub(super) const ORIGINAL: &str = "original";

/// Fields that older files and other tools also write at top level.
const TOP_LEVEL: [&str; 8] = [
    "source",
    "approval",
    "enabled",
    "agent-created",
    "created-at",
    "use-count",
    "last-used",
    "patch-count",
];

/// Whether the app gives the key a meaning.
pub(super) fn is_known(key: &str) -> bool {
    ["name", "description", "version", "metadata", "mori"].contains(&key)
        || TOP_LEVEL.iter().any(|field| spells(key, field))
}

/// Each field as it is written, in the order of a new file.
pub(super) fn spelled(lifecycle: &Lifecycle) -> [(&'static str, Option<Value>); 14] {
    let member = lifecycle.pack.as_ref();
    let time = |at: DateTime<Utc>| at.to_rfc3339_opts(SecondsFormat::AutoSi, true).into();
    [
        ("source", Some(lifecycle.source.to_string().into())),
        ("approval", Some(lifecycle.approval.to_string().into())),
        ("enabled", Some(lifecycle.enabled.into())),
        ("agent-created", Some(lifecycle.agent_created.into())),
        ("created-at", lifecycle.created_at.map(time)),
        ("use-count", Some(lifecycle.use_count.into())),
        ("last-used", lifecycle.last_used.map(time)),
        ("patch-count", Some(lifecycle.patch_count.into())),
        ("proposed-by", lifecycle.proposed_by.clone().map(Value::from)),
        ("imported-from", lifecycle.imported_from.clone().map(Value::from)),
        ("import-digest", lifecycle.import_digest.clone().map(Value::from)),
        ("pack", member.map(|member| member.pack.name.clone().into())),
        ("pack-version", member.and_then(|member| member.pack.version.clone()).map(Value::from)),
        ("pack-root", member.filter(|it| !it.root.is_empty()).map(|it| it.root.clone().into())),
    ]
}

/// The lifecycle, and a message if the gate cannot be understood, in which case it reads as shut.
pub(super) fn read(root: &Mapping) -> (Lifecycle, Option<String>) {
    let all = |field| copies(root, field);
    let text = |field| all(field).find_map(Value::as_str).map(str::to_owned);
    let verdicts = all("approval").map(|value| approval(value).unwrap_or(Approval::Pending));
    let lifecycle = Lifecycle {
        source: all("source").find_map(source).unwrap_or_default(),
        approval: verdicts
            .chain(unreadable_map(root).map(|_| Approval::Pending))
            .max()
            .unwrap_or_default(),
        enabled: all("enabled").all(|value| flag(value) == Some(true)),
        agent_created: all("agent-created").find_map(flag).unwrap_or(false),
        created_at: all("created-at").find_map(time),
        use_count: all("use-count").find_map(count).unwrap_or(0),
        last_used: all("last-used").find_map(time),
        patch_count: all("patch-count").find_map(count).unwrap_or(0),
        proposed_by: text("proposed-by"),
        imported_from: text("imported-from"),
        import_digest: text("import-digest"),
        pack: text("pack").map(|name| Membership {
            pack: Pack { name, version: text("pack-version") },
            root: text("pack-root").unwrap_or_default(),
        }),
    };
    let faults = [
        ("metadata.mori", unreadable_map(root), "a map of fields"),
        (
            "approval",
            all("approval").find(|v| approval(v).is_none()),
            "pending, approved or rejected",
        ),
        ("enabled", all("enabled").find(|value| flag(value).is_none()), "true or false"),
    ];
    let fault = faults.into_iter().find_map(|(key, value, allowed)| {
        let value: String = render::flow(value?).chars().take(60).collect();
        Some(format!("'{key}' must be {allowed}, not {value}; the skill is not used until it is"))
    });
    (lifecycle, fault)
}

/// What stands at `metadata.mori`, if it is neither a map nor empty.
pub(super) fn unreadable_map(root: &Mapping) -> Option<&Value> {
    root.get("metadata")?.get("mori").filter(|value| !value.is_mapping() && !value.is_null())
}

/// A gate field that YAML 1.1 would merge in with `<<`, and that `read` would therefore miss.
pub(super) fn merged_gate(root: &Value) -> Option<&'static str> {
    let metadata = root.get("metadata");
    let maps = [Some(root), metadata, metadata.and_then(|metadata| metadata.get("mori"))];
    let merged: String =
        maps.iter().flatten().filter_map(|map| map.get("<<")).map(render::flow).collect();
    ["approval", "enabled"].into_iter().find(|field| merged.contains(&format!("\"{field}\":")))
}

/// Sets every copy of a field, or makes one under `metadata.mori`.
pub(super) fn write(root: &mut Mapping, field: &str, value: Value) {
    let is_import = field == "source" && !is_own_source(&value);
    let mut written = false;
    let mut update = |copy: &mut Value| {
        *copy = value.clone();
        written = true;
    };
    for (key, copy) in root.iter_mut() {
        if is_top_level_copy(key, copy, field) && !is_import {
            update(copy);
        }
    }
    for (key, copy) in private_map_mut(root).into_iter().flatten() {
        if is_copy(key, field) {
            update(copy);
        }
    }
    if !written {
        with_map(root, "metadata", |metadata| {
            with_map(metadata, "mori", |private| drop(private.insert(field.into(), value)));
        });
    }
}

/// Removes the copies of a field that `chosen` picks.
pub(super) fn remove(root: &mut Mapping, field: &str, chosen: impl Fn(&Value) -> bool) {
    root.retain(|key, value| !(is_top_level_copy(key, value, field) && chosen(value)));
    if let Some(private) = private_map_mut(root) {
        private.retain(|key, value| !(is_copy(key, field) && chosen(value)));
    }
}

/// Removes every field, and the maps that held nothing else.
pub(super) fn remove_all(root: &mut Mapping) {
    TOP_LEVEL.iter().for_each(|field| remove(root, field, |_| true));
    if let Some(metadata) = root.get_mut("metadata").and_then(Value::as_mapping_mut)
        && metadata.shift_remove("mori").is_some()
        && metadata.is_empty()
    {
        root.shift_remove("metadata");
    }
}

/// Changes the map under `key`, which is made first if it is missing or something else.
pub(super) fn with_map(parent: &mut Mapping, key: &str, change: impl FnOnce(&mut Mapping)) {
    let slot = parent.entry(key.into()).or_insert(Value::Null);
    if let Some(map) = slot.as_mapping_mut() {
        return change(map);
    }
    let original = Some(std::mem::take(slot)).filter(|value| !value.is_null());
    let mut map = original.map(|value| (ORIGINAL.into(), value)).into_iter().collect();
    change(&mut map);
    *slot = Value::Mapping(map);
}

/// Whether the field stands in the file with a value that is understood.
pub(super) fn is_spelled_out(root: &Mapping, field: &str) -> bool {
    copies(root, field).any(|value| is_understood(field, value))
}

impl super::Document {
    /// Whether the frontmatter has this lifecycle field at all.
    pub fn states(&self, field: &str) -> bool {
        copies(self.mapping(), field).next().is_some() || unreadable_map(self.mapping()).is_some()
    }
}

/// Whether `read` takes a meaning from this copy of the field.
pub(super) fn is_understood(field: &str, value: &Value) -> bool {
    match field {
        "source" => source(value).is_some(),
        "approval" => approval(value).is_some(),
        "enabled" | "agent-created" => flag(value).is_some(),
        "created-at" | "last-used" => value.is_null() || time(value).is_some(),
        "use-count" | "patch-count" => count(value).is_some(),
        _ => value.is_string(),
    }
}

/// A field's values, those under `metadata.mori` first.
fn copies<'a>(root: &'a Mapping, field: &'a str) -> impl Iterator<Item = &'a Value> {
    let private = root.get("metadata").and_then(|metadata| metadata.get("mori")?.as_mapping());
    let own = private.into_iter().flatten().filter(move |(key, _)| is_copy(key, field));
    let top = root.iter().filter(move |(key, value)| is_top_level_copy(key, value, field));
    own.chain(top).map(|(_, value)| value)
}

fn private_map_mut(root: &mut Mapping) -> Option<&mut Mapping> {
    root.get_mut("metadata")?.get_mut("mori")?.as_mapping_mut()
}

fn spells(key: &str, field: &str) -> bool {
    key.len() == field.len() && key.replace('_', "-") == field
}

fn is_copy(key: &Value, field: &str) -> bool {
    key.as_str().is_some_and(|key| spells(key, field))
}

fn is_top_level_copy(key: &Value, value: &Value, field: &str) -> bool {
    is_copy(key, field) && TOP_LEVEL.contains(&field) && (field != "source" || is_own_source(value))
}

/// Other tools use a top-level `source` for attribution, so only these words count there.
fn is_own_source(value: &Value) -> bool {
    matches!(value.as_str(), Some("builtin" | "user" | "agent"))
}

fn source(value: &Value) -> Option<Source> {
    Source::try_from(value.as_str()?.to_owned()).ok()
}

fn approval(value: &Value) -> Option<Approval> {
    let word = value.as_str()?.trim();
    [Approval::Approved, Approval::Pending, Approval::Rejected]
        .into_iter()
        .find(|approval| word.eq_ignore_ascii_case(&approval.to_string()))
}

/// A truth value, in the words of either YAML version.
pub(super) fn flag(value: &Value) -> Option<bool> {
    let word =
        value.as_str().map_or_else(|| render::flow(value), |word| word.trim().to_lowercase());
    match word.as_str() {
        "true" | "yes" | "on" | "1" => Some(true),
        "false" | "no" | "off" | "0" => Some(false),
        _ => None,
    }
}

fn count(value: &Value) -> Option<u64> {
    value.as_u64().or_else(|| value.as_str()?.trim().parse().ok())
}

/// A time without a zone, or a bare date, is taken as UTC.
fn time(value: &Value) -> Option<DateTime<Utc>> {
    let text = value.as_str()?.trim();
    let zoneless = || text.replacen(' ', "T", 1).parse::<NaiveDateTime>().ok();
    let date = || Some(text.parse::<NaiveDate>().ok()?.and_time(NaiveTime::MIN));
    text.parse().ok().or_else(|| Some(zoneless().or_else(date)?.and_utc()))
}

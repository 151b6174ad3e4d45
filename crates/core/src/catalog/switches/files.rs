//! Switches on disk: a small file for each subject, from an agent or a folder to a state.
//!
//! Those by agent are in `switches/`. Those by folder are in `projects/`, apart, since a path means
//! something on one machine only.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::{Scope, State, Subject, Switch};
use crate::base::clients::table::Agent;
use crate::base::error::{Error, Result};
use crate::base::problem::Problem;
use crate::catalog::scan::{Scanned, scan};
use crate::catalog::{lookup, tags};
use crate::disk::files::{is_taken, json_bytes, read_json, resolved, visible_names};
use crate::skill::tag::Tag;
use crate::store::escaped_names::{escape, unescape};
use crate::store::own::BY_PROJECT;
use crate::store::workspace::WorkspaceDir;
use crate::store::writer::Writer;

const BY_AGENT: &str = "switches";
const SKILLS: &str = "skills";
const TAGS: &str = "tags";
const PACKS: &str = "packs";

type Stored = BTreeMap<String, State>;

/// Each subject's switches, or none where a file of them cannot be read.
pub(super) type BySubject = BTreeMap<Subject, Option<Vec<(Scope, State)>>>;

/// Both files of a subject: by agent, and by folder.
fn both(workspace: &WorkspaceDir, kind: &str, name: impl AsRef<Path>) -> [PathBuf; 2] {
    tops(workspace).map(|top| top.join(kind).join(&name).with_added_extension("json"))
}

fn tops(workspace: &WorkspaceDir) -> [PathBuf; 2] {
    [workspace.root().join(BY_AGENT), workspace.own_folder(BY_PROJECT)]
}

pub(crate) fn of_skill(workspace: &WorkspaceDir, key: &Path) -> [PathBuf; 2] {
    both(workspace, SKILLS, key)
}

pub(crate) fn of_tag(workspace: &WorkspaceDir, tag: &Tag) -> [PathBuf; 2] {
    both(workspace, TAGS, escape(tag.as_str()))
}

fn subject_of(kind: &str, file: &str) -> Option<Subject> {
    let name = file.strip_suffix(".json")?;
    match kind {
        SKILLS => Some(Subject::Skill(name.to_owned())),
        TAGS => unescape(name)?.parse().ok().map(Subject::Tag),
        _ => unescape(name).map(Subject::Pack),
    }
}

fn read(path: &Path) -> Result<Stored> {
    match read_json(path) {
        Err(Error::Unreadable { path, line, cause }) => {
            let cause =
                format!("{cause}. Its skills reach no agent until the file is fixed or deleted");
            Err(Error::Unreadable { path, line, cause })
        }
        other => Ok(other?.unwrap_or_default()),
    }
}

pub(super) fn read_all(workspace: &WorkspaceDir, problems: &mut Vec<Problem>) -> BySubject {
    let mut all = BySubject::new();
    let mut report = |error: Error| problems.push(Problem::of(workspace.root(), &error));
    let scopes: [fn(String) -> Scope; 2] = [Scope::Agent, |key| Scope::Project(key.into())];
    for (top, scope) in tops(workspace).into_iter().zip(scopes) {
        for kind in [SKILLS, TAGS, PACKS] {
            let folder = top.join(kind);
            for file in visible_names(&folder).map_err(&mut report).unwrap_or_default() {
                let Some(subject) = subject_of(kind, &file) else { continue };
                let known = all.entry(subject).or_insert(Some(Vec::new()));
                match (read(&folder.join(file)).map_err(&mut report), known.as_mut()) {
                    (Ok(stored), Some(known)) => {
                        known.extend(stored.into_iter().map(|(key, state)| (scope(key), state)));
                    }
                    _ => *known = None,
                }
            }
        }
    }
    all
}

/// Every switch that can be read: the skills' first, then the tags' and the packs'.
pub(crate) fn list(workspace: &WorkspaceDir) -> Vec<Switch> {
    // The catalog lists the problems.
    let all = read_all(workspace, &mut Vec::new()).into_iter();
    all.flat_map(|(subject, stored)| {
        let stored = stored.into_iter().flatten();
        stored.map(move |(scope, state)| Switch::new(subject.clone(), scope, Some(state)))
    })
    .collect()
}

/// Stages all of `switches`, and gives those that would take that back.
pub(crate) fn set(writer: &mut Writer, switches: &[Switch]) -> Result<Vec<Switch>> {
    let workspace = writer.workspace;
    let mut changed: BTreeMap<PathBuf, Stored> = BTreeMap::new();
    let mut undo = Vec::new();
    for switch in switches {
        let (subject, [by_agent, by_folder]) = locate(writer, switch)?;
        let path = if matches!(switch.scope, Scope::Agent(_)) { by_agent } else { by_folder };
        let mut stored = changed.remove(&path).map_or_else(|| read(&path), Ok)?;
        if stored.is_empty() && switch.state.is_some() {
            require_known(workspace, &subject)?;
        }
        let (scope, key) = keyed(switch, &stored)?;
        let before = match switch.state {
            Some(state) => stored.insert(key, state),
            None => stored.remove(&key),
        };
        if before != switch.state {
            undo.push(Switch::new(subject, scope, before));
        }
        changed.insert(path, stored);
    }
    let local = workspace.own_folder(BY_PROJECT);
    if !is_taken(&local) && changed.keys().any(|path| path.starts_with(&local)) {
        writer.transaction.create(&local.join(".gitignore"), b"*\n")?;
    }
    for (path, stored) in changed {
        if stored.is_empty() {
            writer.transaction.remove(&path)?;
        } else {
            writer.transaction.put(&path, &json_bytes(&stored)?)?;
        }
    }
    undo.reverse();
    Ok(undo)
}

/// The subject as it is stored, and its files.
fn locate(writer: &mut Writer, switch: &Switch) -> Result<(Subject, [PathBuf; 2])> {
    let workspace = writer.workspace;
    Ok(match &switch.subject {
        Subject::Skill(name) => {
            let id = lookup::locate_locked(writer, name)?.id;
            (Subject::Skill(id.to_string()), of_skill(workspace, id.as_str().as_ref()))
        }
        Subject::Tag(tag) => (switch.subject.clone(), of_tag(workspace, tag)),
        Subject::Pack(name) => (switch.subject.clone(), both(workspace, PACKS, escape(name))),
    })
}

/// A switch for a mistyped name would look as if it held.
fn require_known(workspace: &WorkspaceDir, subject: &Subject) -> Result<()> {
    let is_in = |skill: &Scanned, name: &str| {
        skill.card.pack.as_ref().is_some_and(|member| member.pack.name == name)
    };
    let missing = match subject {
        Subject::Tag(tag) if !tags::known(workspace)?.contains(tag) => format!("tag '{tag}'"),
        Subject::Pack(name) if !scan(workspace)?.skills.iter().any(|it| is_in(it, name)) => {
            format!("pack '{name}'")
        }
        _ => return Ok(()),
    };
    Err(Error::NotFound(format!("There is no {missing} in this workspace")))
}

/// The scope as it is stored, and its key. What is stored already need not exist any longer.
fn keyed(switch: &Switch, stored: &Stored) -> Result<(Scope, String)> {
    match &switch.scope {
        Scope::Agent(name) => {
            let id = if stored.contains_key(name) { name } else { Agent::named(name)?.id };
            Ok((Scope::Agent(id.to_owned()), id.to_owned()))
        }
        Scope::Project(folder) => {
            let folder = resolved(folder);
            let known = stored.keys().find(|key| resolved(key.as_ref()) == folder);
            if known.is_none() && switch.state.is_some() && !folder.is_dir() {
                return Err(Error::NotFound(format!("There is no folder {}", folder.display())));
            }
            let key = known.map(String::as_str).or(folder.to_str()).ok_or_else(|| {
                Error::Invalid(format!("The path {} is not valid Unicode", folder.display()))
            })?;
            Ok((Scope::Project(key.into()), key.to_owned()))
        }
    }
}

//! Veils the paths that imports came from as files leave this machine, and lifts its own veils as
//! files come back. Another machine's veils stay, so nothing here acts on its paths.

use std::fs;
use std::path::PathBuf;

use serde_json::Value;

use crate::base::error::{At, Result};
use crate::disk::files::{create_parent, json_bytes};
use crate::review::approval::KEPT_PROPOSALS;
use crate::review::proposal::{REQUEST_FILE, STATES_DIR, UPSTREAM_DIR};
use crate::skill::document::veil::{self, Replace, veil};
use crate::skill::location::SKILL_FILE;
use crate::store::history::joining::travelling_record;
use crate::store::library::LibraryDir;
use crate::store::own::ADDRESSES;
use crate::store::workspace::WorkspaceDir;

/// The files that an address bears on. A bundled file is never one, whatever it holds.
#[derive(Clone, Copy)]
enum Role {
    Document,
    Request,
    /// The `.json` of a state, which holds a checksum of its document.
    Record,
}

/// The file at `path` of the workspace, which holds `bytes`, as it travels.
pub(super) fn outgoing(workspace: &WorkspaceDir, path: &str, bytes: Vec<u8>) -> Result<Vec<u8>> {
    let mut veiled = Vec::new();
    let travelling = match role_of(path) {
        None => return Ok(bytes),
        Some(Role::Record) => {
            let state = fs::read(workspace.root().join(path).with_extension("md"));
            return Ok(state.ok().and_then(|it| travelling_record(&bytes, &it)).unwrap_or(bytes));
        }
        Some(role) => replaced(role, &bytes, &mut |address| {
            veil(address).inspect(|it| veiled.push((it.clone(), address.to_owned())))
        })?,
    };
    veiled.dedup();
    for (veil, address) in veiled {
        if let Some(note) = note_of(workspace.library(), &veil)
            && !fs::read_to_string(&note).is_ok_and(|noted| noted == address)
        {
            create_parent(&note)?;
            fs::write(&note, address).at(&note)?;
        }
    }
    Ok(travelling)
}

/// Undoes [`outgoing`], as far as that was done on this machine.
pub(super) fn incoming(library: &LibraryDir, path: &str, bytes: Vec<u8>) -> Vec<u8> {
    let Some(role) = role_of(path) else { return bytes };
    let mut lift = |veiled: &str| {
        let address = fs::read_to_string(note_of(library, veiled)?).ok()?;
        (veil(&address)? == veiled).then_some(address)
    };
    // History is checked by its text, so the veils are lifted only where that can be undone.
    let is_faithful = |own: &Vec<u8>| {
        *own == bytes || replaced(role, own, &mut veil).is_ok_and(|again| again == bytes)
    };
    replaced(role, &bytes, &mut lift).ok().filter(is_faithful).unwrap_or(bytes)
}

/// Where this machine keeps what is behind a veil of its own.
fn note_of(library: &LibraryDir, veil: &str) -> Option<PathBuf> {
    let name = veil::behind(veil)?.to_hex();
    Some(library.own_dir().join(ADDRESSES).join(name.as_str()))
}

fn replaced(role: Role, bytes: &[u8], replace: Replace) -> Result<Vec<u8>> {
    match role {
        Role::Document => Ok(veil::with_addresses(bytes, replace)?.into_owned()),
        Role::Record => Ok(bytes.to_vec()),
        Role::Request => {
            let before: Value = serde_json::from_slice(bytes).unwrap_or_default();
            let mut request = before.clone();
            for field in ["/origin/from", "/origin/pack/root"] {
                if let Some(Value::String(address)) = request.pointer_mut(field)
                    && let Some(other) = replace(address)
                {
                    *address = other;
                }
            }
            if request == before { Ok(bytes.to_vec()) } else { json_bytes(&request) }
        }
    }
}

fn role_of(path: &str) -> Option<Role> {
    let of_state = |file: &str| match file.rsplit_once('.')? {
        (stem, _) if !stem.starts_with(|first: char| first.is_ascii_digit()) => None,
        (_, "md") => Some(Role::Document),
        (_, "json") => Some(Role::Record),
        _ => None,
    };
    let in_folder = |inside: &[&str]| match inside {
        [SKILL_FILE] => Some(Role::Document),
        [REQUEST_FILE] => Some(Role::Request),
        [STATES_DIR, file] => of_state(file),
        _ => None,
    };
    match &path.split('/').collect::<Vec<_>>()[..] {
        ["skills", _] => Some(Role::Document),
        ["skills" | "pending" | "skills_archive" | "rejected", _, inside @ ..] => in_folder(inside),
        ["history", ".archive" | ".rejected", _, inside @ ..] | ["history", _, inside @ ..] => {
            match inside {
                [file] | [UPSTREAM_DIR, file] => of_state(file),
                [KEPT_PROPOSALS, _, inside @ ..] => in_folder(inside),
                _ => None,
            }
        }
        _ => None,
    }
}

//! A project's checks: the same formatter, build, linter and tests at the end of unlike tasks.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::entry::{Entry, Layer, MOST_STEPS, Wording, id_for};
use super::observation::Witness;
use super::quoting::{brief, code};
use super::shell;
use super::shell::effect::{Check, Effect, effect_of};
use super::store::LockedStore;
use super::stored::{RECURRING_AT, StoredEntry};
use super::task::{effects_of, remember};
use crate::base::error::Result;
use crate::disk::cache;
use crate::store::workspace::WorkspaceDir;

/// So many of a project's latest conversations show what its checks are today.
const LATEST: usize = 12;

/// The checks that passed in one project.
#[derive(Default, Serialize, Deserialize)]
struct Tally {
    /// The oldest conversation first.
    conversations: Vec<(u64, Vec<String>)>,
    /// Those that the playbook has counted.
    counted: Vec<u64>,
}

pub(super) fn take_in(
    workspace: &WorkspaceDir,
    store: &LockedStore,
    witness: &Witness,
    checks: &[String],
) -> Result<()> {
    let Some(project) = witness.project.as_ref().filter(|_| !checks.is_empty()) else {
        return Ok(());
    };
    let id = id_for(Layer::Playbooks, &format!("checks of {project}"));
    let path = workspace.cache_dir().join("checks").join(&id);
    let mut tally: Tally = cache::load(&path).unwrap_or_default();
    let own = tally.conversations.iter().position(|(it, _)| *it == witness.conversation);
    let mut passed = own.map(|at| tally.conversations.remove(at).1).unwrap_or_default();
    checks.iter().for_each(|check| remember(&mut passed, check.clone()));
    tally.conversations.push((witness.conversation, passed));
    tally.conversations.drain(..tally.conversations.len().saturating_sub(LATEST));

    let usual = usual_checks(&tally.conversations);
    let follows =
        |passed: &[String]| usual.iter().filter(|(_, it)| passed.contains(it)).count() > 1;
    let followers = tally.conversations.iter().filter(|(_, passed)| follows(passed));
    let followers: Vec<u64> = followers.map(|&(conversation, _)| conversation).collect();
    let new = followers.iter().filter(|it| !tally.counted.contains(it)).count() as u32;
    if followers.len() >= RECURRING_AT as usize && new > 0 {
        let (wording, now) = (wording_of(project, &usual), workspace.library().now());
        let known = store.update(&id, |playbook| {
            (playbook.entry.seen, playbook.entry.last) =
                (playbook.seen.saturating_add(new), Some(now));
            if !playbook.is_vouched_for() {
                playbook.entry.wording.clone_from(&wording);
            }
            Ok(())
        })?;
        if known.is_none() && !tally.counted.is_empty() {
            // The person has deleted it, so it must earn its place again.
            tally = Tally::default();
        } else {
            tally.counted = followers;
            if known.is_none() {
                let (by, added) = (Some(witness.by.clone()), Some(now));
                let entry =
                    Entry { id, by, added, seen: new, ..Entry::bare(Layer::Playbooks, wording) };
                store.append(&[StoredEntry::in_project(entry, Some(project.clone()))], false)?;
            }
        }
    }
    cache::store(&path, &tally);
    Ok(())
}

/// For each program that checks, its commonest command, if enough conversations ran just that.
fn usual_checks(conversations: &[(u64, Vec<String>)]) -> Vec<(Check, String)> {
    let mut counts: BTreeMap<&String, u32> = BTreeMap::new();
    for check in
        conversations.iter().flat_map(|(_, passed)| passed).filter(|it| !names_a_source_file(it))
    {
        *counts.entry(check).or_default() += 1;
    }
    let mut commonest: Vec<_> =
        counts.into_iter().filter(|&(_, count)| count >= RECURRING_AT).collect();
    commonest.sort_by_key(|&(check, count)| (Reverse(count), check.len()));
    let mut usual = BTreeMap::new();
    for (check, _) in commonest {
        for command in shell::commands(check) {
            if let Effect::Checks(kind) = effect_of(&command) {
                usual.entry((kind, command.head().join(" "))).or_insert(check);
            }
        }
    }
    usual.into_iter().map(|((kind, _), check)| (kind, check.clone())).take(MOST_STEPS).collect()
}

/// Such a check was for one change, however often that file is changed.
fn names_a_source_file(check: &str) -> bool {
    let mut endings =
        check.split(' ').skip(1).filter_map(|word| Path::new(word).extension()?.to_str());
    endings
        .any(|it| shell::is_plain(it) && !shell::is_among("json toml yml yaml ini cfg sln sh", it))
}

fn wording_of(project: &str, checks: &[(Check, String)]) -> Wording {
    let mut kinds: Vec<_> =
        checks.iter().map(|(kind, _)| format!("{kind:?}").to_lowercase()).collect();
    kinds.dedup();
    Wording {
        text: format!("Check a change to {}: {}", name_of(project), kinds.join(", ")),
        steps: checks.iter().map(|(_, check)| code(check)).collect(),
    }
}

pub(super) fn name_of(project: &str) -> String {
    brief(&Path::new(project).file_name().unwrap_or(project.as_ref()).to_string_lossy(), 60)
}

/// The kinds of check in a playbook that is a project's routine. Any other has none.
pub(super) fn checks_in(playbook: &Entry) -> Vec<Check> {
    let kinds = playbook.wording.steps.iter().flat_map(|step| effects_of(step)).map(Effect::check);
    let kinds: Option<Vec<Check>> =
        (playbook.seen >= RECURRING_AT).then(|| kinds.collect()).flatten();
    kinds.unwrap_or_default()
}

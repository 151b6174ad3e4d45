//! Keeps the library the same on the person's own machines.
//!
//! A round fetches, makes each workspace hold both sides' changes, notes the commit that it has
//! taken in, and pushes what differs. Doing any part twice is harmless, so it may end anywhere.

mod addresses;
mod files;
mod local;
mod plan;
mod skills;
pub(super) mod units;
mod workspace;

use std::collections::BTreeMap;
use std::fs;

use self::units::{Unit, grouped, places_in, prefix, under};
use super::checkout::{Blob, Tree, known_tree};
use super::commit::Commit;
use super::remotes::{self, Stored};
use super::status::Remote;
use super::{Round, Run, Stop, SyncTrouble, Synced, SyncedKind};
use crate::base::error::{At, Error, OrLog, Result};
use crate::disk::log;
use crate::review::incoming::{Incoming, RemoteKind};
use crate::serve::routing;
use crate::skill::location::SKILL_FILE;
use crate::store::library::LibraryDir;
use crate::store::places::{self, Place};
use crate::store::workspace::WorkspaceDir;

/// At the top of the repository. It holds the format number.
pub(super) const MARKER: &str = "mori-skills.json";
const FORMAT: u64 = 1;
/// In a workspace that a sync has filled. In any other, nothing counts as deleted.
const SYNCED_MARK: &str = ".synced";

pub(super) fn round(run: &mut Run) -> Result<Round, Stop> {
    let tips = run.checkout.fetch(&mut run.remote.stored.branch)?;
    let branch = run.remote.stored.branch.clone().unwrap_or_default();
    let tip = tips.get(&branch).map(String::as_str);
    let base = last_taken_in(run, tip)?;
    let mut remote = run.checkout.tree(tip)?;
    if tip != run.remote.stored.base.as_deref() {
        check_format(run, &remote)?;
    }
    let here = places::all(run.library)?;
    here.iter().try_for_each(|place| log::make_per_machine(&run.library.workspace_dir(place)))?;
    routing::announce_ties(run.library).or_log("telling other machines of the ties");

    let from = Incoming {
        remote: run.remote.name.clone(),
        kind: RemoteKind::Mine,
        author: "Another machine".into(),
        message: "It changed this skill too. Agents keep getting the version here until you decide"
            .into(),
        commit: tip.unwrap_or_default().to_owned(),
        ancestor: None,
        theirs: None,
    };
    let mut all = places_in(&remote);
    all.extend(here.iter().filter(|place| !all.contains(place)).cloned().collect::<Vec<_>>());
    let (mut commit, mut sent, mut not_taken) =
        (Commit::new(&run.checkout)?, Vec::new(), BTreeMap::new());
    run.remote.stored.waiting = 0;
    for place in &all {
        let (prefix, root) = (prefix(place), run.library.workspace_dir(place));
        let (mut then, theirs) = (under(&base, &prefix), under(&remote, &prefix));
        if !here.contains(place) {
            if !then.is_empty() && !plan::has_changes(&grouped(then), &grouped(theirs.clone())) {
                theirs.keys().for_each(|path| commit.remove(format!("{prefix}{path}")));
                sent.push(run.synced(place, SyncedKind::Workspace, &place.workspace));
                continue;
            }
            then = Tree::new();
            fs::create_dir_all(&root).at(&root)?;
        } else if !root.join(SYNCED_MARK).exists() {
            then = Tree::new();
        } else if theirs.is_empty()
            && !then.is_empty()
            && follow_removal(run, place, std::mem::take(&mut then))?
        {
            continue;
        }
        let dir = WorkspaceDir::new(run.library.clone(), place.clone());
        let sides = [then.clone(), theirs.clone()];
        let received = run.report.received.len();
        let done = dir.write(|writer| workspace::exchange(run, writer, sides, &mut commit, &from));
        if run.report.received.len() > received || !done.as_ref().is_ok_and(|it| it.sent.is_empty())
        {
            (run.after_change)(dir);
        }
        let done = done?;
        if !root.join(SYNCED_MARK).exists() {
            fs::write(root.join(SYNCED_MARK), "").at(&root)?;
        }
        let is_skipped = |path: &&String| {
            !done.skipped.is_empty() && Unit::of(path).is_some_and(|it| done.skipped.contains(&it))
        };
        let skipped = then.keys().chain(theirs.keys()).filter(is_skipped);
        not_taken.extend(skipped.map(|path| (format!("{prefix}{path}"), then.get(path).cloned())));
        sent.extend(done.sent);
    }
    (run.remote.stored.base, run.remote.stored.not_taken) = (tip.map(str::to_owned), not_taken);
    if commit.changes.is_empty() {
        return Ok(Round::Done);
    }
    if !remote.contains_key(MARKER) {
        commit.put(MARKER.into(), format!("{{ \"format\": {FORMAT} }}\n").as_bytes(), false)?;
    }
    let id = commit.finish(&mut run.checkout, tip, &summary(&sent), false)?;
    run.remote.stored.sending = Some(id.clone());
    run.remote.save()?;
    let round = run.checkout.push(&id, &branch)?;
    if let Round::Done = round {
        change(&mut remote, commit.changes);
        run.checkout.remember(&id, &remote);
        run.remote.stored.base = run.remote.stored.sending.take();
        run.report.sent.extend(sent);
    }
    Ok(round)
}

/// Counts what the next sync would send, and finds the overlaps that are in the lane.
pub(super) fn standing(library: &LibraryDir, stored: &Stored, status: &mut Remote) -> Result<()> {
    let folder = remotes::folder_of(library, &status.name);
    let Some(remote) = stored.base.as_ref().and_then(|base| known_tree(&folder, base)) else {
        return Ok(());
    };
    let here = places::all(library)?;
    status.ahead = places_in(&remote).iter().filter(|place| !here.contains(place)).count();
    for place in here {
        let theirs = grouped(under(&remote, &prefix(&place)));
        let dir = WorkspaceDir::new(library.clone(), place);
        let (mine, held) = (grouped(local::gather(&dir)?.files), workspace::held(&dir)?);
        let all = mine.keys().chain(theirs.keys().filter(|unit| !mine.contains_key(unit)));
        let is_ahead =
            |unit: &&Unit| mine.get(unit) != theirs.get(unit) && !held.contains(&unit.name);
        status.ahead += all.filter(|unit| unit.shown_kind().is_some()).filter(is_ahead).count();
        status.behind += held.len();
        if let (Some(id), None) = (held.first(), status.trouble) {
            status.trouble = Some(SyncTrouble::Overlap);
            status.message = Some(format!(
                "Two machines changed the same lines of '{id}'. Resolve or reject that under Awaiting approval"
            ));
        }
    }
    Ok(())
}

/// The files that both sides had at the last sync.
fn last_taken_in(run: &mut Run, tip: Option<&str>) -> Result<Tree, Stop> {
    let stored = &mut run.remote.stored;
    if let Some(sending) = stored.sending.clone() {
        if run.checkout.is_ancestor(&sending, tip)? {
            stored.base = Some(sending);
        }
        stored.sending = None;
    }
    if let Some(base) = &stored.base
        && !run.checkout.is_ancestor(base, tip)?
    {
        let message = "Its history was rewritten since the last sync, so nothing was changed on either side. \
             Rejoining brings the two together again, and deletes nothing";
        return Err(Stop::new(SyncTrouble::Rewritten, message));
    }
    let mut base = run.checkout.tree(stored.base.as_deref())?;
    change(&mut base, stored.not_taken.clone());
    Ok(base)
}

fn check_format(run: &mut Run, remote: &Tree) -> Result<(), Stop> {
    let Some(marker) = remote.get(MARKER) else {
        if remote.keys().any(|path| path.rsplit('/').next() == Some(SKILL_FILE)) {
            let cause = "It holds skills that this sync did not put there, and your whole library would be \
                         pushed beside them. Add it as a team's remote, or give an empty private repository";
            return Err(Error::Refused(cause.into()).into());
        }
        return Ok(());
    };
    let marker: serde_json::Value =
        serde_json::from_slice(&run.checkout.read(marker)?).unwrap_or_default();
    match marker["format"].as_u64() {
        Some(..=FORMAT) => Ok(()),
        Some(format) => Err(Stop::new(
            SyncTrouble::NewerFormat,
            format!(
                "It has format {format}, newer than format {FORMAT} of this release. Nothing was changed; update Mori Skills"
            ),
        )),
        None => {
            Err(Error::Refused(format!("Its {MARKER} is damaged, so nothing was changed")).into())
        }
    }
}

/// Sets aside a workspace that another machine has removed, unless it was changed here.
fn follow_removal(run: &mut Run, place: &Place, then: Tree) -> Result<bool> {
    let mine = local::gather(&WorkspaceDir::new(run.library.clone(), place.clone()))?;
    if !mine.faults.is_empty() || plan::has_changes(&grouped(then), &grouped(mine.files)) {
        return Ok(false);
    }
    let removed = match places::remove_workspace(run.library, place) {
        Err(Error::Refused(_)) => places::remove_profile(run.library, &place.profile),
        removed => removed,
    };
    match removed {
        // It is the only one here.
        Err(Error::Refused(_)) => return Ok(false),
        removed => removed?,
    };
    run.report.received.push(run.synced(place, SyncedKind::Workspace, &place.workspace));
    Ok(true)
}

fn change(tree: &mut Tree, changes: BTreeMap<String, Option<Blob>>) {
    for (path, blob) in changes {
        match blob {
            Some(blob) => tree.insert(path, blob),
            None => tree.remove(&path),
        };
    }
}

fn summary(sent: &[Synced]) -> String {
    match sent {
        [] => "Count uses\n".to_owned(),
        [only] => format!("Sync {}\n", only.id),
        [first, others @ ..] => format!("Sync {} and {} more\n", first.id, others.len()),
    }
}

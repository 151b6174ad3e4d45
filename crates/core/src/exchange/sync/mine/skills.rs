//! Merges a skill that changed on two machines. What overlaps goes to the lane, and mine serves on.

use std::collections::{BTreeSet, HashSet};
use std::path::Path;

use super::super::checkout::{Checkout, Tree};
use super::super::likeness::{is_from, say_the_same, states, withdraw};
use super::units::{Unit, document_in, under};
use super::{addresses, files};
use crate::base::error::{Error, Result};
use crate::catalog::live::Live;
use crate::catalog::recording::MISSING_MARK;
use crate::catalog::versions;
use crate::review::approval::KEPT_PROPOSALS;
use crate::review::incoming::{Incoming, RemoteKind};
use crate::review::proposal::{
    self, Proposal, ProposedAction, REQUEST_FILE, Request, UPSTREAM_DIR,
};
use crate::skill::bundle::Bundle;
use crate::skill::change::Bump;
use crate::skill::damage;
use crate::skill::document::Document;
use crate::skill::id::SkillId;
use crate::skill::lifecycle::{Approval, Lifecycle};
use crate::skill::location::Location;
use crate::skill::merge::{Choices, Sides, merge};
use crate::store::activity::{Action, Event};
use crate::store::history::joining::Ending;
use crate::store::history::{History, Snapshot, VersionInfo};
use crate::store::writer::Writer;

/// Where the skill whose files these are lies under `root`, unless only its history is left.
pub(super) fn location(root: &Path, id: &SkillId, files: &Tree) -> Option<Location> {
    let document = document_in(files)?;
    let is_single_file = document.matches('/').count() == 1;
    let root =
        if is_single_file { root.join(document) } else { root.join("skills").join(id.as_str()) };
    Some(Location { id: id.clone(), root, is_single_file })
}

/// Stages the merge, and says whether it went to the lane. `from` describes the other machine, for the lane.
pub(super) fn join(
    writer: &mut Writer,
    checkout: &mut Checkout,
    unit: &Unit,
    [base, mine, theirs]: [&Tree; 3],
    from: &Incoming,
) -> Result<bool> {
    let (workspace, id) = (writer.workspace, unit.name.parse::<SkillId>()?);
    let scratch = checkout.scratch()?;
    files::lay_out(workspace.library(), checkout, theirs, &scratch)?;
    let their_history = scratch.join("history").join(id.as_str());
    add_records(writer, checkout, unit, [mine, theirs], &their_history)?;
    let (own, other) = (location(workspace.root(), &id, mine), location(&scratch, &id, theirs));
    let (Some(own), Some(other)) = (own.clone(), other.clone()) else {
        // It has vanished on one machine at least, and what is left of it there is its history.
        let ending = if own.is_some() { Ending::Mine } else { Ending::Theirs };
        let mut history = History::read(workspace.history_dir(&id))?;
        history.join(&mut writer.transaction, &History::read(their_history)?, ending, None)?;
        if other.is_none() {
            return Ok(false);
        }
        writer.transaction.remove(&workspace.history_dir(&id).join(MISSING_MARK))?;
        let [mut mine, mut theirs] = [mine.clone(), theirs.clone()];
        theirs.retain(|path, _| path.starts_with("skills/"));
        mine.retain(|path, _| theirs.contains_key(path));
        return files::take(writer, checkout, unit, &mine, &theirs).map(|()| false);
    };
    let (mine, theirs) = (Live::of_skill(workspace, own)?, Live::read(other, their_history)?);
    damage::check(&theirs.bundle.document, theirs.id().as_str().as_ref())?;
    if !mine.is_recorded() {
        return Err(Error::Conflict("It is being changed by another program. Sync again".into()));
    }
    let read = |path: &String| {
        checkout.read(&base[path]).map(|it| addresses::incoming(workspace.library(), path, it))
    };
    let then = document_in(base).map(read).transpose()?;
    let then = then.and_then(|bytes| Document::parse(&bytes, id.as_str()).ok());
    join_live(writer, mine, &theirs, then.as_ref().map(Document::lifecycle), from)
}

/// `then` are the private fields at the last sync.
fn join_live(
    writer: &mut Writer,
    mut mine: Live,
    theirs: &Live,
    then: Option<&Lifecycle>,
    from: &Incoming,
) -> Result<bool> {
    let open = proposal::proposal(writer.workspace, mine.id().as_str())?;
    let held = open.as_ref().filter(|open| is_from(open, RemoteKind::Mine));
    let ancestor = ancestor(&mine, theirs, held).cloned();
    let load =
        |state: &Snapshot| mine.history.load(state, mine.id().as_str(), &mine.bundle.files).ok();
    let base = match &ancestor {
        None if theirs.is_untouched_builtin() => Some(theirs.bundle.clone()),
        ancestor => ancestor.as_ref().and_then(load),
    };
    let merged = merge(
        Sides { base: base.as_ref(), mine: &mine.bundle, theirs: &theirs.bundle },
        &Choices::new(),
    )?;
    let is_mine = say_the_same(&merged.bundle, &mine.bundle);
    let (own, other) =
        (mine.bundle.document.lifecycle().clone(), theirs.bundle.document.lifecycle());

    // A linked file belongs to some other folder, so it is written only when the person asks.
    if !merged.overlaps.is_empty() || mine.location.is_linked() && !is_mine {
        if open.is_some() && held.is_none() {
            return Err(Error::Conflict(format!(
                "Another machine changed it too, and a proposal for '{}' is in the way. Decide on that, and sync again",
                mine.id()
            )));
        }
        let mut kept = mine.bundle.clone();
        kept.document.set_lifecycle(&with_use(own.clone(), then, &own, other))?;
        mine.history.join(&mut writer.transaction, &theirs.history, Ending::Mine, Some(&kept))?;
        write(writer, &mine, &kept)?;
        let ancestor = ancestor.and_then(|state| mine.history.same_as(&state)?.revision.clone());
        let request = Request {
            base: ancestor.clone(),
            author: from.by(),
            source: own.source.clone(),
            import_digest: other
                .import_digest
                .clone()
                .filter(|it| own.import_digest.as_ref() != Some(it)),
            incoming: Some(Incoming {
                ancestor,
                theirs: Some(theirs.revision.clone()),
                ..from.clone()
            }),
            ..proposal::request(writer, ProposedAction::Edit, None)
        };
        let mut proposed = theirs.bundle.clone();
        proposed.document.stamp(kept.document.lifecycle())?;
        proposed.document.set_version(&mine.history.next_version(Bump::Patch))?;
        return proposal::propose(writer, mine.id(), request, proposed).map(|_| true);
    }

    if let Some(held) = held {
        withdraw(writer, held, "The two machines no longer overlap")?;
    }
    let is_theirs = say_the_same(&merged.bundle, &theirs.bundle);
    let has_their_latest =
        theirs.history.head().is_some_and(|it| mine.history.same_as(it).is_some());
    let takes_theirs = is_theirs
        && theirs.is_latest_revision()
        && !(is_mine && has_their_latest)
        && !mine.location.is_linked();
    let origin = match then {
        Some(then) if origin_of(then) == origin_of(other) && !takes_theirs => &own,
        Some(then) if origin_of(then) == origin_of(&own) => other,
        _ if takes_theirs => other,
        _ => &own,
    };
    let approval = approval(
        then.map(|it| it.approval),
        [(own.approval, is_mine), (other.approval, is_theirs)],
    );
    let lifecycle = with_use(Lifecycle { approval, ..origin.clone() }, then, &own, other);
    let (mut bundle, ending) = match takes_theirs {
        true if mine.is_untouched_builtin() && open.is_none() => {
            (theirs.bundle.clone(), Ending::OnlyTheirs)
        }
        true => (theirs.bundle.clone(), Ending::Theirs),
        false if is_mine => (mine.bundle.clone(), Ending::Mine),
        false => (merged.bundle, Ending::Mine),
    };
    bundle.document.set_lifecycle(&lifecycle)?;
    if takes_theirs || is_mine {
        mine.history.join(&mut writer.transaction, &theirs.history, ending, Some(&bundle))?;
        return write(writer, &mine, &bundle).map(|()| false);
    }
    let (previous, trailer) = (mine.label(), mine.history.for_trailer(mine.id().as_str()));
    mine.history.join(&mut writer.transaction, &theirs.history, ending, None)?;
    let version = mine.history.next_version(Bump::Patch);
    bundle.document.set_version(&version)?;
    bundle.document.set_trailer(trailer);
    let event = Event {
        by: "merge".into(),
        version: Some(version.to_string()),
        previous: Some(previous),
        ..writer.workspace.event(Action::Edited, mine.id()).with_detail(from.by())
    };
    let info = VersionInfo::of(&event, approval == Approval::Approved);
    let text = bundle.document.text_without_trailer();
    mine.history.record(&mut writer.transaction, &bundle, text.as_bytes(), info)?;
    writer.transaction.log(event);
    write(writer, &mine, &bundle).map(|()| false)
}

/// My record of the state that both machines went on from.
fn ancestor<'m>(mine: &'m Live, theirs: &Live, held: Option<&Proposal>) -> Option<&'m Snapshot> {
    // The history has the states of an open overlap, though the skill does not.
    if let Some(held) = held {
        return mine.history.with_revision(held.request.incoming.as_ref()?.ancestor.as_ref()?);
    }
    mine.history.last_shared_with(&theirs.history).or_else(|| {
        // Each machine may have made or imported the same skill for itself.
        let theirs: Vec<Bundle> = states(theirs).collect();
        let is_shared = |state: &&Snapshot| {
            let own = mine.history.load(state, mine.id().as_str(), &mine.bundle.files);
            own.is_ok_and(|own| theirs.iter().any(|other| say_the_same(&own, other)))
        };
        let shared = mine.history.entries.iter().rfind(is_shared);
        shared.or(mine.history.head().filter(|_| mine.is_untouched_builtin()))
    })
}

/// Each side is its verdict, and whether the result says just what that side says.
fn approval(then: Option<Approval>, sides: [(Approval, bool); 2]) -> Approval {
    let [(mine, _), (theirs, _)] = sides;
    let was_taken_back = then == Some(Approval::Approved);
    if sides.contains(&(Approval::Approved, true)) && !was_taken_back {
        Approval::Approved
    } else {
        mine.max(theirs)
    }
}

/// Where a skill came from, without what changes as it is used and judged.
fn origin_of(lifecycle: &Lifecycle) -> Lifecycle {
    let Lifecycle { approval, enabled, use_count, last_used, patch_count, .. } =
        Lifecycle::default();
    Lifecycle { approval, enabled, use_count, last_used, patch_count, ..lifecycle.clone() }
}

/// `onto`, with the switch and the counts of both sides.
fn with_use(
    onto: Lifecycle,
    then: Option<&Lifecycle>,
    mine: &Lifecycle,
    theirs: &Lifecycle,
) -> Lifecycle {
    let sum = |count: fn(&Lifecycle) -> u64| match then {
        Some(then) => count(mine).saturating_add(count(theirs).saturating_sub(count(then))),
        // One of the two libraries may be a copy of the other.
        None if mine.created_at == theirs.created_at => count(mine).max(count(theirs)),
        None => count(mine).saturating_add(count(theirs)),
    };
    let was_off = then.is_some_and(|then| !then.enabled);
    Lifecycle {
        enabled: if was_off {
            mine.enabled || theirs.enabled
        } else {
            mine.enabled && theirs.enabled
        },
        use_count: sum(|it| it.use_count),
        patch_count: sum(|it| it.patch_count),
        last_used: mine.last_used.max(theirs.last_used),
        ..onto
    }
}

fn write(writer: &mut Writer, live: &Live, bundle: &Bundle) -> Result<()> {
    let is_same =
        bundle.revision() == live.revision && bundle.document.text() == live.bundle.document.text();
    if is_same { Ok(()) } else { versions::overwrite(writer, live, bundle).map(drop) }
}

/// Stages what their history holds beside its states: files, approved proposals and a source's states.
fn add_records(
    writer: &mut Writer,
    checkout: &mut Checkout,
    unit: &Unit,
    sides: [&Tree; 2],
    their_history: &Path,
) -> Result<()> {
    let folder = format!("history/{}/", unit.name);
    let [mine, theirs] = sides.map(|files| under(files, &folder));
    let is_file = |path: &&String| {
        path.split('/').rev().nth(1) == Some("files") && !path.starts_with(KEPT_PROPOSALS)
    };
    let lacking = theirs.keys().filter(is_file).filter(|path| !mine.contains_key(*path));
    let mut added: Tree =
        lacking.map(|path| (format!("{folder}{path}"), theirs[path].clone())).collect();

    let [mine, theirs] = [mine, theirs].map(|files| under(&files, &format!("{KEPT_PROPOSALS}/")));
    let requests = |files: &Tree| -> BTreeSet<(String, String)> {
        let request = |path: &String| Some(path.strip_suffix(REQUEST_FILE)?.to_owned());
        files.iter().filter_map(|(path, blob)| Some((request(path)?, blob.id.clone()))).collect()
    };
    let known: HashSet<String> = requests(&mine).into_iter().map(|(_, id)| id).collect();
    let last = mine.keys().filter_map(|path| path.split('/').next()?.parse::<u32>().ok()).max();
    let lacking = requests(&theirs).into_iter().filter(|(_, id)| !known.contains(id));
    for (number, (key, _)) in (u64::from(last.unwrap_or(0)) + 1..).zip(lacking) {
        let moved = |(path, blob)| (format!("{folder}{KEPT_PROPOSALS}/{number:04}/{path}"), blob);
        added.extend(under(&theirs, &key).into_iter().map(moved));
    }
    files::take(writer, checkout, unit, &Tree::new(), &added)?;

    let mut upstream = History::read(writer.workspace.root().join(&folder).join(UPSTREAM_DIR))?;
    let theirs = History::read(their_history.join(UPSTREAM_DIR))?;
    upstream.join(&mut writer.transaction, &theirs, Ending::Mine, None)
}

//! One workspace's part of a sync: takes in what the remote has, and adds to the commit what it lacks.

use std::collections::BTreeSet;
use std::fs;

use super::super::checkout::{Blob, Mode, Tree};
use super::super::commit::Commit;
use super::super::likeness::is_from;
use super::super::{Run, Synced, SyncedKind};
use super::local::{self, Local};
use super::plan::{NOTHING, Rename, Sides, Step};
use super::units::{self, Kind, Unit, Units};
use super::{files, skills};
use crate::base::error::{At, Error, Result};
use crate::catalog::{editing, hold, recording};
use crate::disk::files::{is_taken, visible_names};
use crate::disk::log;
use crate::review::incoming::{Incoming, RemoteKind};
use crate::review::proposal;
use crate::serve::learning::travel;
use crate::skill::id::{SkillId, without_suffix};
use crate::skill::location::Location;
use crate::store::activity::Action;
use crate::store::workspace::WorkspaceDir;
use crate::store::writer::Writer;

/// What became of the remote's side of a workspace.
#[derive(Default)]
pub(super) struct Exchanged {
    /// What was neither taken in nor sent, and is looked at again next time.
    pub skipped: BTreeSet<Unit>,
    pub sent: Vec<Synced>,
}

/// The skills whose overlap with another machine is in the lane. They are not sent until it is decided.
pub(super) fn held(workspace: &WorkspaceDir) -> Result<BTreeSet<String>> {
    let is_held = |name: &String| {
        proposal::proposal(workspace, name)
            .is_ok_and(|it| it.is_some_and(|it| is_from(&it, RemoteKind::Mine)))
    };
    let is_incoming = |name: &String| {
        let request =
            fs::read_to_string(workspace.pending_dir().join(name).join(proposal::REQUEST_FILE));
        request.is_ok_and(|text| text.contains("\"incoming\""))
    };
    Ok(visible_names(&workspace.pending_dir())?
        .into_iter()
        .filter(is_incoming)
        .filter(is_held)
        .collect())
}

pub(super) fn exchange(
    run: &mut Run,
    writer: &mut Writer,
    [base, remote]: [Tree; 2],
    commit: &mut Commit,
    from: &Incoming,
) -> Result<Exchanged> {
    let (workspace, place) = (writer.workspace, writer.workspace.place());
    start_own_log(workspace)?;
    let Local { files, faults } = local::gather(workspace)?;
    let mut done = Exchanged::default();
    if files == base && base == remote && faults.is_empty() {
        return Ok(done);
    }
    let [base, mine, remote] = [base, files, remote].map(units::grouped);
    let mut sides = Sides { base, mine, theirs: remote.clone() };
    let skip = |run: &mut Run, done: &mut Exchanged, unit: &Unit, error: Error| {
        if matches!(error, Error::Cancelled) {
            return Err(error);
        }
        run.complain(&unit.name, &error);
        done.skipped.insert(unit.clone());
        Ok(())
    };
    for (unit, error) in faults.into_iter().chain(record_changes(writer, &mut sides)?) {
        skip(run, &mut done, &unit, error)?;
    }

    let mut renames = sides.renames();
    renames.retain(|it| !done.skipped.contains(&Unit::new(Kind::Skill, &it.here)));
    renames.retain(|it| {
        it.here == it.result() || writer.attempt(|writer| rename(writer, &sides.mine, it)).is_ok()
    });
    renames.iter().for_each(|rename| sides.follow(rename));
    let renamed_here = renames.iter().filter(|it| it.here != it.result());
    let mut received: BTreeSet<Unit> =
        renamed_here.map(|it| Unit::new(Kind::Skill, it.result())).collect();
    if !received.is_empty() {
        sides.mine = committed(writer)?;
    }

    let plan = sides.plan(&held(workspace)?);
    let mut newly_held = BTreeSet::new();
    for (unit, step) in &plan {
        if *step == Step::Wait || unit.kind == Kind::Proposal && newly_held.contains(&unit.name) {
            done.skipped.insert(unit.clone());
            run.remote.stored.waiting += 1;
        } else if !done.skipped.contains(unit) {
            match writer.attempt(|writer| apply(run, writer, &sides, unit, *step, from)) {
                Ok(is_held) => {
                    newly_held.extend(is_held.then_some(&unit.name));
                    received.insert(unit.clone());
                }
                Err(error) => skip(run, &mut done, unit, error)?,
            }
        }
    }
    note_revivals(writer, &sides)?;
    if !plan.is_empty() {
        sides.mine = committed(writer)?;
        plan.iter().for_each(|(unit, _)| remove_empty_folders(workspace, unit));
    }
    for (Rename { before, here, there }, kind) in
        renames.iter().flat_map(|it| [(it, Kind::Skill), (it, Kind::Proposal)])
    {
        let all = [before, here, there].map(|name| Unit::new(kind, name));
        if all.iter().any(|unit| done.skipped.contains(unit)) {
            done.skipped.extend(all);
        }
    }

    let held = held(workspace)?;
    for unit in received {
        if let (Kind::Skill, Ok(id)) = (unit.kind, unit.name.parse::<SkillId>()) {
            workspace.note_changes([workspace.event(Action::Edited, &id)]);
            writer.outdated.push(id);
        }
        if let Some(kind) =
            unit.shown_kind().filter(|_| unit.kind != Kind::Skill || !held.contains(&unit.name))
        {
            run.report.received.push(run.synced(place, kind, &unit.name));
        }
    }
    run.report
        .pending
        .extend(held.iter().map(|id| run.synced(place, SyncedKind::Skill, id)).collect::<Vec<_>>());
    let differing = sides
        .mine
        .keys()
        .chain(remote.keys())
        .filter(|unit| sides.mine.get(unit) != remote.get(unit));
    // A rename would carry the undecided text along, so it waits with all that bears either id.
    renames.retain(|it| it.there != it.result() && held.contains(it.result()));
    for unit in differing.collect::<BTreeSet<_>>() {
        let mut ids = renames.iter().flat_map(|it| [&it.here, &it.there]);
        let is_held = ids.any(|id| unit.under_id(id, id).is_some())
            || held.contains(&unit.name)
                && (unit.kind == Kind::Proposal
                    || unit.kind == Kind::Skill && remote.contains_key(unit));
        let [mine, theirs] = [&sides.mine, &remote].map(|side| side.get(unit).unwrap_or(&NOTHING));
        // A log that was deleted here is still true of the other machines.
        let is_deleted_log = unit.kind == Kind::Log && mine.is_empty();
        if !is_held && !done.skipped.contains(unit) && !is_deleted_log {
            send(workspace, commit, mine, theirs)?;
            done.sent.extend(unit.shown_kind().map(|kind| run.synced(place, kind, &unit.name)));
        }
    }
    Ok(done)
}

/// The log from before the first sync travels as one of its own, and sorts before the machines'.
fn start_own_log(workspace: &WorkspaceDir) -> Result<()> {
    log::make_per_machine(workspace.root())?;
    let single = workspace.root().join(log::SINGLE_LOG);
    let Some(lines) = fs::read(&single).if_present(&single)? else { return Ok(()) };
    let name = format!("000000{}.jsonl", &blake3::hash(&lines).to_hex()[..12]);
    fs::rename(&single, workspace.root().join(log::LOGS).join(name)).at(&single)
}

/// Brings the history of each changed skill up to date, and gives those that cannot be trusted.
fn record_changes(writer: &mut Writer, sides: &mut Sides) -> Result<Vec<(Unit, Error)>> {
    let (mut faults, mut is_news) = (Vec::new(), false);
    for (unit, files) in sides.mine.iter().filter(|(unit, _)| unit.kind == Kind::Skill) {
        if sides.base.get(unit) != Some(files)
            && let Some(location) =
                skills::location(writer.workspace.root(), &unit.name.parse()?, files)
        {
            match writer.attempt(|writer| recording::record(writer, location)) {
                Ok((live, was_news)) => {
                    is_news |= was_news;
                    // A machine without the hold would serve it unread.
                    if hold::is_held(writer.workspace, &live.history) {
                        faults.push((unit.clone(), hold::unsettled(live.id())));
                    }
                }
                Err(error) => faults.push((unit.clone(), error)),
            }
        }
    }
    if is_news {
        sides.mine = committed(writer)?;
    }
    Ok(faults)
}

fn committed(writer: &mut Writer) -> Result<Units> {
    writer.commit()?;
    Ok(units::grouped(local::gather(writer.workspace)?.files))
}

/// The other machine's log has the event.
fn rename(writer: &mut Writer, mine: &Units, rename: &Rename) -> Result<()> {
    let (from, to): (SkillId, SkillId) = (rename.here.parse()?, rename.result().parse()?);
    let files = mine.get(&Unit::new(Kind::Skill, &rename.here)).unwrap_or(&NOTHING);
    let location = skills::location(writer.workspace.root(), &from, files);
    let location = location.ok_or_else(|| Error::NotFound(format!("'{from}' is gone")))?;
    let target =
        Location::within(&writer.workspace.skills_dir(), to.clone(), location.is_single_file);
    if is_taken(&target.root) {
        return Err(Error::Conflict(format!("{} is in the way", target.root.display())));
    }
    writer.transaction.rename(&location.root, &target.root);
    editing::move_records(writer, &from, &to)
}

/// Says whether it put an overlap into the lane.
fn apply(
    run: &mut Run,
    writer: &mut Writer,
    sides: &Sides,
    unit: &Unit,
    step: Step,
    from: &Incoming,
) -> Result<bool> {
    let ([base, mine, theirs], checkout) = (sides.of(unit), &mut run.checkout);
    files::check(theirs)?;
    let mut only_file =
        |files: &Tree| files.values().next().map_or(Ok(Vec::new()), |it| checkout.read(it));
    let is_linked = || {
        let own = unit
            .name
            .parse()
            .ok()
            .and_then(|id| skills::location(writer.workspace.root(), &id, mine));
        own.is_some_and(|it| it.is_linked()) && units::document_in(theirs).is_some()
    };
    match (step, unit.kind) {
        (Step::Clash, _) => Err(Error::Conflict(
            "A skill here has the same id in other capitals. Rename one of the two".into(),
        )),
        (_, Kind::Log) => files::join_log(writer, &unit.name, &only_file(theirs)?),
        (_, Kind::Layer) => {
            let [base, theirs] = [only_file(base)?, only_file(theirs)?];
            let [base, theirs] = [&base, &theirs].map(|bytes| String::from_utf8_lossy(bytes));
            travel::merge(writer.workspace, unit.name.parse()?, &base, &theirs)
        }
        (Step::Join, Kind::File) => {
            files::join_settings(writer, &unit.name, &only_file(base)?, &only_file(theirs)?)
        }
        (_, Kind::Skill) if step == Step::Join || is_linked() => {
            return skills::join(writer, checkout, unit, [base, mine, theirs], from);
        }
        (Step::KeepBoth, _) => {
            step_aside(writer, sides, unit)?;
            let scratch = writer.transaction.stage()?;
            files::lay_out(run.library, checkout, theirs, &scratch)?;
            for folder in unit.folders().iter().filter(|folder| scratch.join(folder).exists()) {
                writer
                    .transaction
                    .rename(&scratch.join(folder), &writer.workspace.root().join(folder));
            }
            Ok(())
        }
        _ => files::take(writer, checkout, unit, mine, theirs),
    }?;
    Ok(false)
}

/// Stages the move of my entry of the archive or the rejected to a name that neither machine has.
fn step_aside(writer: &mut Writer, sides: &Sides, unit: &Unit) -> Result<()> {
    let (root, mut at) = (writer.workspace.root(), writer.now);
    let aside = loop {
        let name = format!("{}.{}", without_suffix(&unit.name), at.format("%Y%m%d%H%M%S"));
        let aside = Unit::new(unit.kind, &name);
        let is_on_disk = aside.folders().iter().any(|folder| is_taken(&root.join(folder)));
        if !is_on_disk && sides.of(&aside).iter().all(|files| files.is_empty()) {
            break aside;
        }
        at += chrono::Duration::seconds(1);
    };
    for (from, to) in
        unit.folders().iter().zip(aside.folders()).filter(|(it, _)| is_taken(&root.join(it)))
    {
        writer.transaction.rename(&root.join(from), &root.join(to));
    }
    Ok(())
}

/// A skill that one machine archived and the other edited stays, and gets its uses back.
fn note_revivals(writer: &mut Writer, sides: &Sides) -> Result<()> {
    for (archiver, editor) in [(&sides.mine, &sides.theirs), (&sides.theirs, &sides.mine)] {
        for slot in
            archiver.keys().filter(|it| it.kind == Kind::Archived && !sides.base.contains_key(it))
        {
            let skill = Unit::new(Kind::Skill, without_suffix(&slot.name));
            let count =
                |side: &Units| side.get(&skill).map(|files| units::versions_in(files).count());
            if count(archiver).is_none()
                && count(&sides.base).is_some()
                && count(editor) > count(&sides.base)
            {
                let event = writer.workspace.event(Action::Restored, &skill.name.parse()?);
                writer.transaction.log(event.with_detail(&slot.name));
            }
        }
    }
    Ok(())
}

fn remove_empty_folders(workspace: &WorkspaceDir, unit: &Unit) {
    for folder in unit.folders().iter().filter(|folder| !folder.starts_with("skills/")) {
        let inside = walkdir::WalkDir::new(workspace.root().join(folder))
            .follow_root_links(false)
            .contents_first(true);
        for entry in inside.into_iter().flatten().filter(|entry| entry.file_type().is_dir()) {
            // It fails for each folder that holds something, which is what is wanted.
            let _ = fs::remove_dir(entry.path());
        }
    }
}

fn send(workspace: &WorkspaceDir, commit: &mut Commit, mine: &Tree, theirs: &Tree) -> Result<()> {
    let prefix = units::prefix(workspace.place());
    for path in theirs.keys().filter(|path| !mine.contains_key(*path)) {
        commit.remove(format!("{prefix}{path}"));
    }
    for (path, Blob { mode, .. }) in
        mine.iter().filter(|(path, blob)| theirs.get(*path) != Some(blob))
    {
        commit.put(
            format!("{prefix}{path}"),
            &local::read(workspace, path)?,
            *mode == Mode::Executable,
        )?;
    }
    Ok(())
}

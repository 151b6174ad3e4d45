//! The person's own changes on their way to a team: shown, agreed to, and then sent by a sync.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use serde::Serialize;
use ts_rs::TS;

use super::super::checkout::{Blob, Tree};
use super::super::commit::Commit;
use super::super::likeness::say_the_same;
use super::super::remotes::Opened;
use super::super::{Round, Run, Stop, SyncedKind};
use super::declined;
use super::folders::{self, Folder};
use super::links::{self, Link, Outgoing};
use crate::base::error::{Error, Result};
use crate::catalog::live::Live;
use crate::catalog::{hold, recording, soundness};
use crate::review::approval::Shown;
use crate::review::notes::{self, Note, NoteKind};
use crate::skill::bundle::Bundle;
use crate::skill::diff::Diff;
use crate::skill::id::{Revision, SkillId, fold};
use crate::skill::lifecycle::{Approval, Source};
use crate::skill::location::SKILL_FILE;
use crate::skill::merge::{Choices, Sides, merge};
use crate::store::usage::{self, Moves};
use crate::store::workspace::WorkspaceDir;
use crate::store::writer::Writer;

/// What sharing one skill would send.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(export)]
#[non_exhaustive]
pub struct SharePreview {
    /// The skill.
    pub id: SkillId,
    /// The state that is shown, which sharing must name.
    pub revision: Revision,
    /// Its folder in the repository.
    pub folder: String,
    /// From what the team has to what it would get. For a new skill, everything is added.
    pub diff: Diff,
    /// What looks like a key, token or password in it.
    pub secrets: Vec<Note>,
    /// What the plain form cannot hold as it is.
    pub warnings: Vec<String>,
    /// Those of the warnings that tell of a teammate's change which this would take back.
    #[serde(skip)]
    #[ts(skip)]
    pub undone: Vec<String>,
}

struct Prepared {
    live: Live,
    prefix: String,
    link: Link,
    base: Option<Bundle>,
    outgoing: Bundle,
    warnings: Vec<String>,
}

pub(super) fn preview(
    workspace: &WorkspaceDir,
    remote: &mut Opened,
    ids: &[impl AsRef<str>],
) -> Result<Vec<SharePreview>> {
    let moves = usage::moves(workspace)?;
    let mut preview = |writer: &mut Writer, id: &str| {
        let Prepared { live, prefix, link, base, mut outgoing, mut warnings } =
            prepare(writer, remote, &moves, id)?;
        let mut undone = Vec::new();
        if let Some(base) = &base {
            let teams = folders::as_ours(&live.bundle, base, &folder_name(&prefix, live.id()))?;
            undone = declined::undone(workspace, &moves, &live, &teams)?;
            warnings.extend(undone.iter().cloned());
            outgoing = as_sent(Some(base), base, &outgoing)?.unwrap_or_else(|| base.clone());
        }
        // Unsaved, this keeps the next skill from choosing the same folder.
        remote.stored.links.insert(prefix.clone(), link);
        let mut secrets = notes::on(&outgoing, base.as_ref(), &Source::User);
        secrets.retain(|note| note.kind == NoteKind::Secret);
        Ok(SharePreview {
            id: live.id().clone(),
            revision: live.revision,
            folder: prefix.trim_end_matches('/').to_owned(),
            diff: Diff::between(base.as_ref(), Some(&outgoing))?,
            secrets,
            warnings,
            undone,
        })
    };

    workspace.write(|writer| ids.iter().map(|id| preview(writer, id.as_ref())).collect())
}

/// Notes the skills as they are now, for the next sync to send. It is all of them or none.
pub(super) fn share(
    workspace: &WorkspaceDir,
    remote: &mut Opened,
    shown: &[Shown],
    branch: Option<&str>,
) -> Result<Vec<SkillId>> {
    let is_odd = |name: &str| {
        name.contains(|c: char| c.is_control() || " ~^:?*[\\".contains(c))
            || ["..", "@{"].iter().any(|it| name.contains(it))
            || name.split('/').any(|part| {
                part.is_empty()
                    || part.starts_with(['.', '-'])
                    || part.ends_with(".lock")
                    || part.ends_with('.')
            })
    };
    if let Some(odd) = branch.filter(|name| is_odd(name)) {
        return Err(Error::Invalid(format!("'{odd}' is not the name of a branch")));
    }
    let branch =
        branch.map(str::to_owned).filter(|name| remote.stored.branch.as_ref() != Some(name));
    let (moves, mut ids) = (usage::moves(workspace)?, Vec::new());
    workspace.write(|writer| {
        for Shown { id, revision } in shown {
            let Prepared { live, prefix, mut link, base, outgoing, .. } =
                prepare(writer, remote, &moves, id)?;
            if live.revision != *revision {
                return Err(Error::Conflict(format!(
                    "'{id}' has changed since it was shown, so nothing was shared. Look at it again"
                )));
            } else if ids.contains(live.id()) {
                continue;
            }
            let [state, kept] =
                links::keep(writer, &live, [&outgoing, base.as_ref().unwrap_or(&outgoing)])?;
            link.outgoing =
                Some(Outgoing { state, base: base.map(|_| kept), branch: branch.clone() });
            remote.stored.links.insert(prefix, link);
            ids.push(live.location.id);
        }
        Ok(())
    })?;
    remote.save().map(|()| ids)
}

/// Takes back these skills, which wait to be sent. It is all of them or none.
pub(super) fn withdraw(
    workspace: &WorkspaceDir,
    remote: &mut Opened,
    ids: &[impl AsRef<str>],
) -> Result<Vec<SkillId>> {
    let moves = usage::moves(workspace)?;
    let mut waiting: Vec<(String, SkillId)> = Vec::new();
    for id in ids.iter().map(AsRef::as_ref) {
        let found = remote.stored.links.iter().find_map(|(prefix, link)| {
            let skill = link.outgoing.as_ref().and_then(|_| link.id(&moves))?;
            (skill.folded() == fold(id)).then(|| (prefix.clone(), skill))
        });
        let found = found.ok_or_else(|| {
            Error::NotFound(format!(
                "'{id}' is not waiting to be sent to '{}', so nothing was withdrawn. What a sync has sent stays in the repository",
                remote.name
            ))
        })?;
        waiting.extend((!waiting.contains(&found)).then_some(found));
    }
    remote.stored.links.retain(|prefix, link| {
        let is_withdrawn = waiting.iter().any(|(it, _)| it == prefix);
        link.outgoing.take_if(|_| is_withdrawn);
        // A skill that the team has never had goes back to being no business of theirs.
        !is_withdrawn || link.seen.is_some() || link.base.is_some() || link.requested.is_some()
    });
    remote.save().map(|()| waiting.into_iter().map(|(_, id)| id).collect())
}

fn prepare(writer: &mut Writer, remote: &Opened, moves: &Moves, id: &str) -> Result<Prepared> {
    let (live, links) = (recording::observe(writer, id)?, &remote.stored.links);
    let lifecycle = live.bundle.document.lifecycle();
    if lifecycle.approval != Approval::Approved {
        return Err(Error::Refused(format!(
            "'{}' has not been approved, so it cannot be shared",
            live.id()
        )));
    }
    hold::require_settled(writer.workspace, live.id(), &live.bundle)?;
    soundness::check_files(&writer.workspace.history_root(), &live.location, &live.bundle)?;
    let known = links
        .iter()
        .find(|(_, link)| link.id(moves).as_ref() == Some(live.id()) && link.is_of(&live));
    let (prefix, mut link) = match known {
        Some((prefix, link)) => (prefix.clone(), link.clone()),
        None => (
            free_prefix(remote, live.id())?,
            Link::new(live.id().clone(), lifecycle.created_at, writer.now),
        ),
    };
    link.catch_up(writer, &live)?;
    let base = links::kept(&live, link.base.as_ref()).or_else(|| links::as_imported(&live));
    let base = base.filter(|_| link.seen.is_some());
    let name = folder_name(&prefix, live.id());
    let (outgoing, warnings) = folders::as_theirs(&live.bundle, base.as_ref(), &name)?;
    Ok(Prepared { live, prefix, link, base, outgoing, warnings })
}

fn folder_name(prefix: &str, id: &SkillId) -> String {
    prefix.rsplit('/').nth(1).map_or_else(|| folders::name_for(id), str::to_owned)
}

/// In the remote's folder or, if none was given, where most of the team's skills are.
fn free_prefix(remote: &Opened, id: &SkillId) -> Result<String> {
    let (links, mut counts) = (&remote.stored.links, HashMap::<&str, usize>::new());
    for prefix in links.keys().map(|prefix| prefix.trim_end_matches('/')) {
        *counts.entry(prefix.rsplit_once('/').map_or("", |(parent, _)| parent)).or_default() += 1;
    }
    let usual =
        counts.into_iter().max_by_key(|&(parent, count)| (count, std::cmp::Reverse(parent)));
    let parent =
        Some(&*remote.stored.folder).filter(|it| !it.is_empty()).or(usual.map(|(it, _)| it));
    let prefix = format!("{}/{}/", parent.unwrap_or_default(), folders::name_for(id));
    let prefix = prefix.trim_start_matches('/');
    match links.iter().find(|(known, link)| {
        fold(known) == fold(prefix) && (link.seen.is_some() || link.outgoing.is_some())
    }) {
        Some((_, link)) => Err(Error::Conflict(format!(
            "The team has another skill in {prefix}, which is '{}' here. Rename '{id}', and share it then",
            link.skill
        ))),
        None => Ok(prefix.to_owned()),
    }
}

/// Sends what has been shared, a commit for each branch. `tips` follow the pushes.
pub(super) fn send(
    run: &mut Run,
    workspace: &WorkspaceDir,
    moves: &Moves,
    tips: &mut BTreeMap<String, String>,
) -> Result<Round, Stop> {
    let main = run.remote.stored.branch.clone().unwrap_or_default();
    let waiting = |link: &Link| link.outgoing.as_ref().map(|it| it.branch.clone());
    for branch in run.remote.stored.links.values().filter_map(waiting).collect::<BTreeSet<_>>() {
        let name = branch.as_ref().unwrap_or(&main);
        let parent = tips.get(name).or(tips.get(&main)).cloned();
        let tree = run.checkout.tree(parent.as_deref())?;
        let folders = super::folders_of(run, &tree)?;
        let (mut commit, mut sent, mut links) =
            (Commit::new(&run.checkout)?, Vec::new(), run.remote.stored.links.clone());
        for (prefix, link) in
            links.iter_mut().filter(|(_, link)| waiting(link).as_ref() == Some(&branch))
        {
            let (Some(outgoing), Some(id)) = (link.outgoing.take(), link.id(moves)) else {
                continue;
            };
            let staged = recording::live(workspace, id.as_str()).and_then(|live| {
                // On a branch of its own, the folder is as it was last sent there.
                let earlier =
                    link.requested.as_ref().filter(|_| branch.is_some() && tips.contains_key(name));
                let states = [Some(&outgoing.state), earlier.or(outgoing.base.as_ref())]
                    .map(|it| links::kept(&live, it));
                files_to_send(run, &tree, prefix, folders.get(prefix), states)
            });
            let files = match staged {
                Err(Error::Cancelled) => return Err(Error::Cancelled.into()),
                Err(error) => {
                    run.complain(id.as_str(), &error);
                    continue;
                }
                Ok(files) => files,
            };
            sent.extend((!files.is_empty()).then_some(id));
            for (path, file) in files {
                match file {
                    Some((bytes, is_executable)) => commit.put(path, &bytes, is_executable)?,
                    None => commit.remove(path),
                }
            }
            if branch.is_some() {
                link.requested = Some(outgoing.state);
            } else {
                (link.base, link.offered, link.seen) = (Some(outgoing.state), None, None);
            }
        }
        if !sent.is_empty() {
            let names: Vec<&str> = sent.iter().map(SkillId::as_str).collect();
            let message = match names[..] {
                [_] | [_, _] | [_, _, _] => format!("Share {}\n", names.join(", ")),
                _ => format!("Share {} skills\n\n{}\n", names.len(), names.join("\n")),
            };
            let id = commit.finish(&mut run.checkout, parent.as_deref(), &message, true)?;
            if let Round::Overtaken = run.checkout.push(&id, name)? {
                return Ok(Round::Overtaken);
            }
            tips.insert(name.clone(), id);
        }
        let sent: Vec<_> =
            sent.iter().map(|id| run.synced(workspace.place(), SyncedKind::Skill, id)).collect();
        run.report.sent.extend(sent);
        run.remote.stored.links = links;
        run.remote.save()?;
    }
    Ok(Round::Done)
}

/// A file's bytes and run bit, or none for its removal.
type Sent = BTreeMap<String, Option<(Vec<u8>, bool)>>;

/// What differs once the person's change is merged with those that the team has made since.
fn files_to_send(
    run: &mut Run,
    tree: &Tree,
    prefix: &str,
    folder: Option<&Folder>,
    [outgoing, base]: [Option<Bundle>; 2],
) -> Result<Sent> {
    let lost =
        || Error::NotFound("What was shared is no longer in its history. Share it again".into());
    let mut outgoing = outgoing.ok_or_else(lost)?;
    let current = folder.map(|folder| folder.read(&mut run.checkout)).transpose()?;
    let is_in_the_way = |path: &String| {
        path.starts_with(prefix) || prefix.strip_prefix(path).is_some_and(|it| it.starts_with('/'))
    };
    if current.is_none() && tree.keys().any(is_in_the_way) {
        return Err(Error::Conflict(format!(
            "{prefix} holds something else in the repository, so it was not sent. Rename the skill"
        )));
    }
    if let Some(current) = &current {
        let Some(merged) = as_sent(base.as_ref(), current, &outgoing)? else {
            return Ok(Sent::new());
        };
        outgoing = merged;
    }
    let mut files = Sent::new();
    files.extend(
        current.iter().flat_map(|it| it.files.keys()).map(|path| (format!("{prefix}{path}"), None)),
    );
    files.insert(
        format!("{prefix}{SKILL_FILE}"),
        Some((outgoing.document.text().into_bytes(), false)),
    );
    for (path, file) in &outgoing.files {
        files.insert(format!("{prefix}{path}"), Some((file.bytes()?, file.state.executable)));
    }
    files.retain(|path, file| {
        tree.get(path) != file.as_ref().map(|(bytes, run)| Blob::of(bytes, *run)).as_ref()
    });
    Ok(files)
}

/// What the team's `current` state becomes, unless it stays as it is.
fn as_sent(base: Option<&Bundle>, current: &Bundle, outgoing: &Bundle) -> Result<Option<Bundle>> {
    let merged = merge(Sides { base, mine: current, theirs: outgoing }, &Choices::new())?;
    if !merged.overlaps.is_empty() {
        return Err(Error::Conflict(
            "It was not sent, since the team has changed the same lines. Decide on their change under Awaiting approval, and share it again".into(),
        ));
    } else if say_the_same(&merged.bundle, current) {
        return Ok(None);
    }
    let (mut sent, version) = (merged.bundle, outgoing.document.version());
    if version > sent.document.version() && !sent.document.needs_version() {
        sent.document.set_version(&version)?;
    }
    Ok(Some(sent))
}

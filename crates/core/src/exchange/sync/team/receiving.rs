//! Brings what changed in a team's repository to the lane. None of it is used before approval.

use std::collections::{BTreeMap, HashSet};

use super::super::likeness::{is_from, say_the_same, withdraw};
use super::super::{Run, SyncedKind};
use super::declined;
use super::folders::{Folder, as_ours};
use super::links::{self, Link};
use crate::base::error::{Error, OrLog, Result};
use crate::catalog::live::Live;
use crate::catalog::scan::Scanned;
use crate::catalog::{recording, versions};
use crate::exchange::import::address::Address;
use crate::review::approval;
use crate::review::incoming::{Incoming, RemoteKind};
use crate::review::proposal::{self, Proposal, ProposedAction, Request};
use crate::skill::bundle::Bundle;
use crate::skill::change::Bump;
use crate::skill::id::SkillId;
use crate::skill::lifecycle::{Approval, Lifecycle, Source};
use crate::skill::location::SKILL_FILE;
use crate::skill::merge::{Choices, Sides, merge};
use crate::skill::pack::{Membership, Pack};
use crate::store::activity::{Action, Event};
use crate::store::usage::Moves;
use crate::store::writer::Writer;

/// So many commits are searched for the one that changed a folder. An older change is just the team's.
const MOST_COMMITS: &str = "500";
const REJECTED_ELSEWHERE: &str = "It was rejected on another machine";

/// What one folder's change came to.
enum Arrival {
    Nothing,
    InTheLane(SkillId),
    /// Another proposal for the skill is open.
    Waits,
}

pub(super) struct Receiving<'r, 'c> {
    pub run: &'r mut Run<'c>,
    /// As it was before this sync's own push, which is not what brought the team's changes.
    pub tip: Option<&'r str>,
    pub skills: &'r [Scanned],
    pub moves: &'r Moves,
    /// Each commit with the paths that it changed, newest first, once they are needed.
    pub commits: Option<Vec<(Incoming, Vec<String>)>>,
}

impl Receiving<'_, '_> {
    /// Gives the links as they are once the writer has committed.
    pub fn all(
        &mut self,
        writer: &mut Writer,
        folders: &BTreeMap<String, Folder>,
    ) -> Result<links::Links> {
        let mut links = self.run.remote.stored.links.clone();
        follow_moved(&mut links, folders);
        let mut linked: HashSet<SkillId> =
            links.values().filter_map(|it| it.id(self.moves)).collect();
        let gone = links
            .keys()
            .filter(|prefix| !folders.contains_key(*prefix))
            .cloned()
            .collect::<Vec<_>>();
        self.run.remote.stored.waiting = 0;
        for prefix in gone.iter().chain(folders.keys()) {
            let (folder, mut link) = (folders.get(prefix), links.get(prefix).cloned());
            let seen = folder.map(Folder::fingerprint);
            // A change to an archived skill stays unseen, so that restoring the skill brings it.
            let is_put_off = |link: &Link| {
                link.seen.is_some() && seen.is_some() && link.id(self.moves).is_none()
            };
            if let Some(link) = &link
                && (link.seen == seen || is_put_off(link))
            {
                if let Some(id) = link.offered.as_ref().and_then(|_| link.id(self.moves)) {
                    writer
                        .attempt(|writer| withdraw_if_decided(writer, self.moves, &id))
                        .or_log("withdrawing an offer that was decided elsewhere");
                }
                continue;
            }
            let arrival =
                writer.attempt(|writer| self.one(writer, prefix, folder, &mut link, &linked));
            match arrival {
                Err(Error::Cancelled) => return Err(Error::Cancelled),
                Err(error) => self.run.complain(prefix.trim_end_matches('/'), &error),
                Ok(Arrival::Waits) => self.run.remote.stored.waiting += 1,
                Ok(arrival) => {
                    if let Arrival::InTheLane(id) = arrival {
                        let item = self.run.synced(writer.workspace.place(), SyncedKind::Skill, id);
                        self.run.report.pending.push(item);
                    }
                    linked.extend(link.as_ref().map(|link| link.skill.clone()));
                    match link {
                        Some(link) => links.insert(prefix.clone(), Link { seen, ..link }),
                        None => links.remove(prefix),
                    };
                }
            }
        }
        Ok(links)
    }

    fn one(
        &mut self,
        writer: &mut Writer,
        prefix: &str,
        folder: Option<&Folder>,
        link: &mut Option<Link>,
        linked: &HashSet<SkillId>,
    ) -> Result<Arrival> {
        let mut live = None;
        // The skill that now has a broken link's id may be this folder's all the same.
        let mut former: Option<SkillId> = None;
        if let Some(known) = link {
            // The person has archived or deleted it, and wants no more of it.
            let Some(id) = known.id(self.moves) else { return Ok(Arrival::Nothing) };
            if writer.listing()?.skill(id.as_str()).is_some() {
                live = Some(recording::observe(writer, id.as_str())?).filter(|it| known.is_of(it));
            }
            former = link.take_if(|_| live.is_none()).map(|_| id);
        }
        let Some(folder) = folder else {
            return match (link, live) {
                (Some(link), Some(live)) => self.removed(writer, prefix, link, &live),
                _ => Ok(Arrival::Nothing),
            };
        };
        let theirs = folder.read(&mut self.run.checkout)?;
        if let (Some(link), Some(live)) = (link.as_mut(), live) {
            let base = |link: &Link, live: &Live| links::kept(live, link.base.as_ref());
            return self.changed(writer, folder, &theirs, link, live, base);
        }
        let is_free = |id: &SkillId| !linked.contains(id) || former.as_ref() == Some(id);
        let free: Vec<&Scanned> = self.skills.iter().filter(|skill| is_free(&skill.id)).collect();
        if let Some((skill, is_imported)) =
            links::candidate(&free, &self.run.remote.stored.url, folder)
        {
            let live = recording::observe(writer, skill.id.as_str())?;
            let is_known = links::has_been(&live, &theirs, folder.id.as_str());
            let (own, other) = (&live.bundle.document, &theirs.document);
            if is_imported
                || is_known
                || own.description() == other.description()
                || own.body() == other.body()
            {
                let link = link.insert(Link::new(
                    live.id().clone(),
                    own.lifecycle().created_at,
                    writer.now,
                ));
                let base = |_: &Link, live: &Live| {
                    if is_known { Some(theirs.clone()) } else { links::as_imported(live) }
                };
                return self.changed(writer, folder, &theirs, link, live, base);
            }
        }
        if declined::has_skill(writer.workspace, &folder.id, &digest(folder, &theirs))? {
            return Ok(Arrival::Nothing);
        }
        let (new, id) = self.add(writer, folder, theirs)?;
        *link = Some(new);
        Ok(Arrival::InTheLane(id))
    }

    /// It lands as an import does, so that checking for updates knows it too.
    fn add(
        &mut self,
        writer: &mut Writer,
        folder: &Folder,
        theirs: Bundle,
    ) -> Result<(Link, SkillId)> {
        let (incoming, url) = (self.commit_of(&folder.prefix)?, self.run.remote.stored.url.clone());
        let address =
            Address { url, reference: self.run.remote.stored.branch.clone().unwrap_or_default() };
        let lifecycle = Lifecycle {
            source: Source::Import(address.origin()),
            approval: Approval::Pending,
            created_at: Some(writer.now),
            proposed_by: Some(incoming.by()),
            imported_from: Some(format!("{}{}{SKILL_FILE}", address.prefix(), folder.prefix)),
            import_digest: Some(digest(folder, &theirs)),
            pack: Some(Membership {
                pack: Pack { name: address.origin(), version: None },
                root: address.prefix(),
            }),
            ..Lifecycle::default()
        };
        let id = versions::free_id(writer, &folder.id)?;
        let event = Event { by: incoming.by(), ..writer.workspace.event(Action::Imported, &id) };
        versions::add(writer, theirs, &lifecycle, event.with_detail(address.origin()))?;
        Ok((
            Link {
                arrival: Some(incoming),
                ..Link::new(id.clone(), lifecycle.created_at, writer.now)
            },
            id,
        ))
    }

    fn changed(
        &mut self,
        writer: &mut Writer,
        folder: &Folder,
        theirs: &Bundle,
        link: &mut Link,
        mut live: Live,
        base: impl Fn(&Link, &Live) -> Option<Bundle>,
    ) -> Result<Arrival> {
        let open = link.catch_up(writer, &live)?;
        let returned =
            links::kept(&live, link.requested.as_ref()).filter(|it| say_the_same(it, theirs));
        let base = returned.or_else(|| base(link, &live)).or_else(|| links::as_imported(&live));
        let as_ours = |state: &Bundle| as_ours(&live.bundle, state, folder.id.as_str());
        let (before, after) = (base.as_ref().map(as_ours).transpose()?, as_ours(theirs)?);
        let merged = merge(
            Sides { base: before.as_ref(), mine: &live.bundle, theirs: &after },
            &Choices::new(),
        )?;
        let is_clean = merged.overlaps.is_empty();
        let own_offer = open.as_ref().filter(|open| is_from(open, RemoteKind::Team));
        let needless = if is_clean && say_the_same(&merged.bundle, &live.bundle) {
            Some("The team's repository no longer holds this change")
        } else {
            let incoming = self.commit_of(&folder.prefix)?;
            declined::has_commit(writer.workspace, self.moves, live.id(), &incoming)?
                .then_some(REJECTED_ELSEWHERE)
        };
        if let Some(why) = needless {
            own_offer.map(|it| withdraw(writer, it, why)).transpose()?;
            let [state] = links::keep(writer, &live, [theirs])?;
            (link.base, link.offered) = (Some(state), None);
            return Ok(Arrival::Nothing);
        }
        if open.is_some() && own_offer.is_none() {
            return Ok(Arrival::Waits);
        }
        let (incoming, lifecycle) =
            (self.commit_of(&folder.prefix)?, live.bundle.document.lifecycle().clone());
        let import_digest = lifecycle.import_digest.as_ref().map(|_| digest(folder, theirs));
        // Nobody has approved it yet, so the skill itself moves on, and stays pending.
        if lifecycle.approval != Approval::Approved {
            if !is_clean {
                return Ok(Arrival::Waits);
            }
            let [state] = links::keep(writer, &live, [theirs])?;
            let event =
                Event { by: incoming.by(), ..writer.workspace.event(Action::Edited, live.id()) };
            let lifecycle =
                Lifecycle { import_digest, proposed_by: Some(incoming.by()), ..lifecycle };
            versions::save_with(writer, &mut live, merged.bundle, lifecycle, Bump::Patch, event)?;
            (link.base, link.arrival) = (Some(state), Some(incoming));
            return Ok(Arrival::InTheLane(live.id().clone()));
        }
        // Made against the team's earlier state, a proposal that overlaps is stale until it is resolved.
        let needed = before.as_ref().filter(|_| !is_clean);
        let [offered, kept_base, ours] = links::keep(
            writer,
            &live,
            [theirs, base.as_ref().unwrap_or(theirs), needed.unwrap_or(theirs)],
        )?;
        (link.offered, link.base) = (Some(offered), base.map(|_| kept_base));
        let request = Request {
            base: if is_clean { Some(live.revision.clone()) } else { needed.map(|_| ours) },
            merged: is_clean && !say_the_same(&merged.bundle, &after),
            import_digest,
            ..self.request(writer, ProposedAction::Edit, incoming)
        };
        proposal::propose_against(
            writer,
            &live,
            request,
            if is_clean { merged.bundle } else { after },
        )?;
        Ok(Arrival::InTheLane(live.id().clone()))
    }

    fn removed(
        &mut self,
        writer: &mut Writer,
        prefix: &str,
        link: &mut Link,
        live: &Live,
    ) -> Result<Arrival> {
        let open: Option<Proposal> = link.catch_up(writer, live)?;
        if open.as_ref().is_some_and(|open| !is_from(open, RemoteKind::Team)) {
            return Ok(Arrival::Waits);
        }
        if live.bundle.document.lifecycle().approval != Approval::Approved {
            return approval::reject(writer, live.id().as_str(), Some(declined::RETRACTED))
                .map(|_| Arrival::Nothing);
        }
        link.offered = None;
        let incoming = self.commit_of(prefix)?;
        if declined::has_commit(writer.workspace, self.moves, live.id(), &incoming)? {
            open.map(|it| withdraw(writer, &it, REJECTED_ELSEWHERE)).transpose()?;
            return Ok(Arrival::Nothing);
        }
        let request = Request {
            base: Some(live.revision.clone()),
            ..self.request(writer, ProposedAction::Archive, incoming)
        };
        proposal::propose_against(writer, live, request, live.bundle.clone())?;
        Ok(Arrival::InTheLane(live.id().clone()))
    }

    fn request(&self, writer: &Writer, action: ProposedAction, incoming: Incoming) -> Request {
        let address = Address { url: self.run.remote.stored.url.clone(), reference: String::new() };
        let (author, source) = (incoming.by(), Source::Import(address.origin()));
        Request {
            author,
            source,
            incoming: Some(incoming),
            ..proposal::request(writer, action, None)
        }
    }

    /// The latest commit that changed a folder.
    fn commit_of(&mut self, prefix: &str) -> Result<Incoming> {
        let remote = self.run.remote.name.clone();
        let cut = |text: &str, most| text.trim().chars().take(most).collect::<String>();
        let incoming = |commit: &str, author: &str, message: &str| Incoming {
            remote: remote.clone(),
            kind: RemoteKind::Team,
            author: cut(author, 80),
            message: cut(message, 2000),
            commit: cut(commit, 40),
            ancestor: None,
            theirs: None,
        };
        if let (None, Some(tip)) = (&self.commits, self.tip) {
            // No name, message or path can hold a NUL, and no path starts with a slash.
            let format = "--format=%x00/%H%x00%an%x00%B";
            let arguments = [
                "log",
                "-z",
                "--root",
                "--name-only",
                "--no-renames",
                "--no-show-signature",
                "-n",
                MOST_COMMITS,
                format,
                tip,
                "--",
            ];
            let log = self.run.checkout.run(&arguments)?;
            let (mut fields, mut commits) =
                (log.split('\0'), Vec::<(Incoming, Vec<String>)>::new());
            while let Some(field) = fields.next() {
                if let Some(commit) = field.strip_prefix('/') {
                    let (author, message) = (fields.next(), fields.next());
                    commits.push((
                        incoming(commit, author.unwrap_or_default(), message.unwrap_or_default()),
                        Vec::new(),
                    ));
                } else if let Some((_, paths)) =
                    commits.last_mut().filter(|_| !field.trim().is_empty())
                {
                    paths.push(field.trim_start_matches('\n').to_owned());
                }
            }
            self.commits = Some(commits);
        }
        let mut commits = self.commits.iter().flatten();
        let found = commits.find(|(_, paths)| paths.iter().any(|path| path.starts_with(prefix)));
        Ok(found.map_or_else(
            || incoming(self.tip.unwrap_or_default(), "The team", ""),
            |(it, _)| it.clone(),
        ))
    }
}

/// Another of the person's machines may have approved or rejected what is still offered here.
fn withdraw_if_decided(writer: &mut Writer, moves: &Moves, id: &SkillId) -> Result<()> {
    let Some(open) = proposal::proposal(writer.workspace, id.as_str())? else { return Ok(()) };
    let Some(incoming) = open.request.incoming.as_ref().filter(|it| it.kind == RemoteKind::Team)
    else {
        return Ok(());
    };
    if declined::has_commit(writer.workspace, moves, id, incoming)? {
        return withdraw(writer, &open, REJECTED_ELSEWHERE);
    } else if open.request.action != ProposedAction::Edit {
        return Ok(());
    }
    let live = recording::observe(writer, id.as_str())?;
    if say_the_same(&open.state.bundle, &live.bundle) {
        withdraw(writer, &open, "The skill has this change already")?;
    }
    Ok(())
}

/// A folder that has moved, or has only been renamed, is still the same skill.
fn follow_moved(links: &mut links::Links, folders: &BTreeMap<String, Folder>) {
    let is_gone =
        |(prefix, link): &(&String, &Link)| link.seen.is_some() && !folders.contains_key(*prefix);
    let gone: Vec<String> =
        links.iter().filter(is_gone).map(|(prefix, _)| prefix.clone()).collect();
    for before in gone {
        let is_it = |folder: &&Folder| {
            !links.contains_key(&folder.prefix)
                && (before.rsplit('/').nth(1) == Some(folder.id.as_str())
                    || links[&before].seen == Some(folder.fingerprint()))
        };
        if let Some(folder) = folders.values().find(is_it) {
            let link = links.remove(&before);
            links.extend(link.map(|link| (folder.prefix.clone(), link)));
        }
    }
}

fn digest(folder: &Folder, bundle: &Bundle) -> String {
    crate::exchange::import::found::digest_of(&folder.id, bundle)
}

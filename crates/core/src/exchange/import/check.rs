//! "Check for updates": reads again the source of each imported skill, each source once.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::address::Address;
use super::discover::{self, has_ending};
use super::followers::Followers;
use super::found::Found;
use super::source::{Finds, ZIP_ENDINGS};
use super::{ImportReport, Watch, git, plugged, takeover, zipped};
use crate::base::clients::table::AGENTS;
use crate::base::error::{Error, Result};
use crate::base::machine::Machine;
use crate::base::problem::Problem;
use crate::catalog::installed::plugins;
use crate::catalog::{lookup, scan};
use crate::disk::files::resolved;
use crate::exchange::import;
use crate::skill::document::veil::is_veil;
use crate::skill::id::SkillId;
use crate::skill::lifecycle::Source;
use crate::skill::pack::Membership;
use crate::store::listing::Listing;
use crate::store::workspace::WorkspaceDir;

/// What must be opened to read an import again.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Upstream {
    Disk,
    /// A pack on this machine, by its top folder.
    Pack(PathBuf),
    Zip(PathBuf),
    Git(Address),
}

/// An imported skill, and its place in its source.
#[derive(Clone)]
struct Follower {
    id: SkillId,
    from: String,
    origin: String,
    part: String,
    pack: Option<Membership>,
}

/// Whether reading a pack again brings in the skills that it has and the workspace lacks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Newcomers {
    Leave,
    Take,
}

pub(crate) fn check_for_updates(
    workspace: &WorkspaceDir,
    names: &[String],
    newcomers: Newcomers,
    machine: &Machine,
    progress: Watch,
) -> Result<ImportReport> {
    let mut finds = Finds::default();
    for (upstream, followers) in followers(workspace, names, &mut finds.problems)? {
        let opened = match &upstream {
            Upstream::Disk => on_disk(workspace, &followers, progress),
            Upstream::Pack(root) => in_pack(workspace, root, &followers, machine, progress),
            Upstream::Zip(path) => zipped::find_in_zip(workspace, path, progress),
            Upstream::Git(address) => {
                let parts = parts_of(&followers, newcomers);
                git::find_in_git(workspace, address, &parts, machine, progress)
            }
        };
        match opened {
            Ok(opened) => finds.absorb(followed_in(workspace, opened, followers, newcomers)?),
            Err(Error::Cancelled) => return Err(Error::Cancelled),
            Err(error) => finds.problems.push(Problem::of(followers[0].from.as_ref(), &error)),
        }
    }
    import::import_finds(workspace, &finds, None, progress)
}

/// The parts of a repository to read: the skills, and for newcomers the folders that hold them.
fn parts_of(followers: &[Follower], newcomers: Newcomers) -> Vec<String> {
    let mut parts: BTreeSet<&str> = followers.iter().map(|one| &*one.part).collect();
    if newcomers == Newcomers::Take {
        parts.extend(followers.iter().map(|one| one.part.rsplit_once('/').map_or("", |it| it.0)));
    }
    parts.into_iter().map(str::to_owned).collect()
}

fn followers(
    workspace: &WorkspaceDir,
    names: &[String],
    problems: &mut Vec<Problem>,
) -> Result<BTreeMap<Upstream, Vec<Follower>>> {
    let listing = Listing::read(&workspace.skills_dir())?;
    let named = names.iter().map(|name| Ok(lookup::locate_in(workspace, &listing, name)?.id));
    let named = named.collect::<Result<HashSet<SkillId>>>()?;
    let mut groups: BTreeMap<Upstream, Vec<Follower>> = BTreeMap::new();
    let (skills, mut elsewhere) = (scan::scan(workspace)?.skills.into_iter(), Vec::new());
    for skill in skills.filter(|skill| named.is_empty() || named.contains(&skill.id)) {
        let (id, card) = (skill.id, skill.card);
        match (card.source, card.imported_from) {
            (_, Some(from)) if is_veil(&from) => elsewhere.push(id),
            (Source::Import(origin), Some(from)) => match upstream_of(&from) {
                Ok((upstream, part)) => {
                    let upstream = match &card.pack {
                        Some(member) if upstream == Upstream::Disk && !member.root.is_empty() => {
                            Upstream::Pack(member.root.clone().into())
                        }
                        _ => upstream,
                    };
                    let follower = Follower { id, from, origin, part, pack: card.pack };
                    groups.entry(upstream).or_default().push(follower);
                }
                Err(error) => problems.push(Problem::about(id.as_str(), &error)),
            },
            _ if named.is_empty() => {}
            _ => {
                return Err(Error::Invalid(format!(
                    "'{id}' was not imported, so it has no source to check"
                )));
            }
        }
    }
    if let [first, others @ ..] = &elsewhere[..] {
        let which = match others.len() {
            0 => first.to_string(),
            more => format!("{first} and {more} more"),
        };
        let why =
            "Not checked, since the source is a folder on another machine. Check for updates there";
        problems.push(Problem::at(which.as_ref(), why));
    }
    Ok(groups)
}

/// A plugin as its client has it now, or else the part of the pack's folder that holds these skills.
fn in_pack(
    workspace: &WorkspaceDir,
    root: &Path,
    followers: &[Follower],
    machine: &Machine,
    progress: Watch,
) -> Result<Finds> {
    for agent in AGENTS {
        let installed = plugins::of(agent, machine).unwrap_or_default();
        let mut finds = installed.iter().map(|plugin| plugged::in_plugin(agent, plugin));
        let is_successor = |found: &Found| root.starts_with(&found.lineage);
        if let Some(skills) = finds.find(|skills| skills.first().is_some_and(is_successor)) {
            return Ok(Finds { skills, ..Finds::default() });
        }
    }
    let documents: Vec<PathBuf> = followers.iter().map(|one| resolved(one.from.as_ref())).collect();
    let holds_all =
        |folder: &&Path| documents.iter().all(|it| it.starts_with(folder) && it.exists());
    let part = documents[0].ancestors().skip(2).find(holds_all).filter(|it| it.starts_with(root));
    let mut finds = Finds::default();
    if root.is_dir() {
        let search = discover::search(workspace, part.unwrap_or(root), &followers[0].origin)?;
        finds = search.with_packs_up_to(root).run(progress)?;
    }
    // A search passes over a command without a description, and finds nothing that was taken over.
    let met: HashSet<PathBuf> = finds.skills.iter().map(|found| found.real.clone()).collect();
    let missed = followers.iter().zip(&documents).filter(|(_, real)| !met.contains(*real));
    let missed: Vec<Follower> = missed.map(|(follower, _)| follower.clone()).collect();
    finds.absorb(at_their_addresses(workspace, &missed)?.0);
    Ok(finds)
}

/// These skills where they were, and the folders that they were imported from where one has gone.
fn on_disk(workspace: &WorkspaceDir, followers: &[Follower], progress: Watch) -> Result<Finds> {
    let (mut finds, gone) = at_their_addresses(workspace, followers)?;
    let source = |follower: &&Follower| {
        let mut above = Path::new(&follower.from).ancestors().skip(1);
        above
            .find(|folder| folder.ends_with(&follower.origin) && folder.is_dir())
            .map(Path::to_owned)
    };
    for folder in gone.iter().filter_map(source).collect::<BTreeSet<_>>() {
        let mut others = discover::search(workspace, &folder, "")?.run(progress)?;
        others.skills.retain(|other| finds.skills.iter().all(|found| found.from != other.from));
        finds.skills.extend(others.skills);
    }
    Ok(finds)
}

fn at_their_addresses<'f>(
    workspace: &WorkspaceDir,
    followers: &'f [Follower],
) -> Result<(Finds, Vec<&'f Follower>)> {
    let mut gone = Vec::new();
    let (mut finds, taken_over) = (Finds::default(), takeover::originals(workspace.library())?);
    for follower in followers {
        let mut found = Found::at(follower.from.clone().into(), &follower.origin);
        let is_there = found.document.exists() && !discover::is_published(workspace, found.entry());
        if is_there {
            if found.real != found.document {
                found
                    .notes
                    .push(format!("It is read through a link, from {}", found.real.display()));
            }
            finds.skills.push(found);
        } else if taken_over.iter().any(|original| found.entry().starts_with(&original.path)) {
            finds
                .skipped
                .push(Problem::at(&found.document, "Its original was moved into the library"));
        } else {
            gone.push(follower);
        }
    }
    Ok((finds, gone))
}

fn upstream_of(from: &str) -> Result<(Upstream, String)> {
    if !Path::new(from).is_absolute() {
        return Address::parse(from, None).map(|(address, part)| (Upstream::Git(address), part));
    }
    let mut files = from.match_indices('#').map(|(at, _)| Path::new(&from[..at]));
    let zip = files.find(|file| has_ending(file, &ZIP_ENDINGS));
    Ok((zip.map_or(Upstream::Disk, |zip| Upstream::Zip(zip.to_owned())), String::new()))
}

/// Only the finds that these skills follow, and if they are to be taken, the others of their packs.
fn followed_in(
    workspace: &WorkspaceDir,
    opened: Finds,
    followers: Vec<Follower>,
    newcomers: Newcomers,
) -> Result<Finds> {
    let opened = opened.named_apart(workspace)?;
    let pairs = Followers::of(&scan::scan(workspace)?.skills, &opened);
    let wanted: HashSet<&SkillId> = followers.iter().map(|one| &one.id).collect();
    let mut finds =
        Finds { unpacked: opened.unpacked, elsewhere: opened.elsewhere, ..Finds::default() };
    let (mut skills, mut others) = (HashMap::new(), Vec::new());
    for found in opened.skills {
        let name = |member: &Option<Membership>| member.as_ref().map(|it| it.pack.name.clone());
        let sibling = || {
            followers.iter().find(|one| one.pack.is_some() && name(&one.pack) == name(&found.pack))
        };
        match pairs.of_find(&found) {
            Some(pair) if wanted.contains(&pair.id) => drop(skills.insert(pair.id.clone(), found)),
            pair => match sibling().filter(|_| pair.is_none() && newcomers == Newcomers::Take) {
                Some(sibling) => others.push(Found { origin: sibling.origin.clone(), ..found }),
                None => finds.elsewhere.extend([found.from]),
            },
        }
    }
    let mut skipped: HashMap<_, _> =
        opened.skipped.into_iter().map(|why| (why.path.clone(), why)).collect();
    for Follower { id, from, origin, .. } in followers {
        if let Some(found) = skills.remove(&id) {
            finds.skills.push(Found { origin, ..found });
        } else if let Some(why) = skipped.remove(&from) {
            finds.skipped.push(why);
        } else {
            let message = format!("It is no longer there. '{id}' stays as it is");
            let problem = Problem::at(from.as_ref(), message);
            finds.problems.push(Problem { id: Some(id.to_string()), ..problem });
        }
    }
    finds.skills.extend(others);
    Ok(finds)
}

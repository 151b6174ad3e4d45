//! "Check for updates": reads again the source of each imported skill, each source once.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::address::Address;
use super::discover::{self, has_ending};
use super::found::Found;
use super::source::{Finds, ZIP_ENDINGS};
use super::{ImportReport, Watch, git, takeover, zipped};
use crate::base::error::{Error, Result};
use crate::base::machine::Machine;
use crate::base::problem::Problem;
use crate::catalog::{lookup, scan};
use crate::disk::files::resolved;
use crate::exchange::import;
use crate::skill::id::SkillId;
use crate::skill::lifecycle::Source;
use crate::store::listing::Listing;
use crate::store::workspace::WorkspaceDir;

/// What must be opened to read an import again.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Upstream {
    Disk,
    Zip(PathBuf),
    Git(Address),
}

/// An imported skill, and its place in its source.
struct Follower {
    id: SkillId,
    from: String,
    origin: String,
    part: String,
}

pub(crate) fn check_for_updates(
    workspace: &WorkspaceDir,
    names: &[String],
    machine: &Machine,
    progress: Watch,
) -> Result<ImportReport> {
    let mut finds = Finds::default();
    for (upstream, followers) in followers(workspace, names, &mut finds.problems)? {
        let opened = match &upstream {
            Upstream::Disk => on_disk(workspace, &followers),
            Upstream::Zip(path) => zipped::find_in_zip(workspace, path, progress),
            Upstream::Git(address) => {
                let parts: Vec<String> = followers.iter().map(|one| one.part.clone()).collect();
                git::find_in_git(workspace, address, &parts, machine, progress)
            }
        };
        match opened {
            Ok(opened) => finds.absorb(followed_in(opened, followers)),
            Err(Error::Cancelled) => return Err(Error::Cancelled),
            Err(error) => finds.problems.push(Problem::of(followers[0].from.as_ref(), &error)),
        }
    }
    import::import_finds(workspace, &finds, None, progress)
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
    let skills = scan::scan(workspace)?.skills.into_iter();
    for skill in skills.filter(|skill| named.is_empty() || named.contains(&skill.id)) {
        let (id, card) = (skill.id, skill.card);
        match (card.source, card.imported_from) {
            (Source::Import(origin), Some(from)) => match upstream_of(&from) {
                Ok((upstream, part)) => {
                    groups.entry(upstream).or_default().push(Follower { id, from, origin, part });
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
    Ok(groups)
}

fn on_disk(workspace: &WorkspaceDir, followers: &[Follower]) -> Result<Finds> {
    let (mut finds, taken_over) = (Finds::default(), takeover::originals(workspace.library())?);
    for follower in followers {
        let mut found = Found::at(follower.from.clone().into(), &follower.origin);
        let is_there = found.document.exists() && !discover::is_published(workspace, found.entry());
        if is_there {
            let real = resolved(&found.document);
            if real != found.document {
                found.notes.push(format!("It is read through a link, from {}", real.display()));
            }
            finds.skills.push(found);
        } else if taken_over.iter().any(|original| found.entry().starts_with(&original.path)) {
            finds.skipped.push(Problem::at(&found.document, "Its original was taken over"));
        }
    }
    Ok(finds)
}

fn upstream_of(from: &str) -> Result<(Upstream, String)> {
    if !Path::new(from).is_absolute() {
        return Address::parse(from, None).map(|(address, part)| (Upstream::Git(address), part));
    }
    let mut files = from.match_indices('#').map(|(at, _)| Path::new(&from[..at]));
    let zip = files.find(|file| has_ending(file, &ZIP_ENDINGS));
    Ok((zip.map_or(Upstream::Disk, |zip| Upstream::Zip(zip.to_owned())), String::new()))
}

/// Only the finds that these skills came from, since a check brings in no new skill.
fn followed_in(opened: Finds, followers: Vec<Follower>) -> Finds {
    let mut skills: HashMap<_, _> =
        opened.skills.into_iter().map(|s| (s.from.clone(), s)).collect();
    let mut skipped: HashMap<_, _> =
        opened.skipped.into_iter().map(|why| (why.path.clone(), why)).collect();
    let mut finds = Finds { unpacked: opened.unpacked, ..Finds::default() };
    for Follower { id, from, origin, .. } in followers {
        if let Some(found) = skills.remove(&from) {
            finds.skills.push(Found { origin, ..found });
        } else if let Some(why) = skipped.remove(&from) {
            finds.skipped.push(why);
        } else {
            let message = format!("It is no longer there. '{id}' stays as it is");
            let problem = Problem::at(from.as_ref(), message);
            finds.problems.push(Problem { id: Some(id.to_string()), ..problem });
        }
    }
    finds
}

//! Pairs the skills that were imported before with the finds that they now come from.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::path::Path;

use super::found::Found;
use super::kin::Seat;
use super::source::Finds;
use crate::catalog::scan::Scanned;
use crate::disk::files::resolved;
use crate::skill::bundle::read_document;
use crate::skill::document::veil::{is_veil, veil};
use crate::skill::id::SkillId;
use crate::skill::pack::{Membership, Origin};

/// An imported skill, as far as its source is concerned.
pub(super) struct Follower {
    pub id: SkillId,
    /// The digest that it last took from its source.
    pub digest: Option<String>,
    pub origin: Origin,
    /// Its address, without links.
    real: String,
    seat: Seat,
    name: String,
    description: String,
}

#[derive(Default)]
pub(super) struct Followers {
    all: Vec<Follower>,
    by_seat: HashMap<String, Vec<usize>>,
    /// By the address of the find that each follows.
    by_find: HashMap<String, usize>,
    /// Whether the source is one skill, which the person has then asked for by name.
    is_one_named: bool,
}

impl Follower {
    /// What its origin becomes when it takes this find.
    pub fn origin_at(&self, found: &Found) -> Origin {
        let has_moved = self.origin.from != found.from && self.real != found.real_address();
        Origin {
            from: if has_moved { &found.from } else { &self.origin.from }.clone(),
            pack: found.pack.clone().or_else(|| self.origin.pack.clone()),
        }
    }

    fn packs<'f>(&'f self, found: &'f Found) -> Option<(&'f Membership, &'f Membership)> {
        self.origin.pack.as_ref().zip(found.pack.as_ref())
    }

    /// Whether its own address is past, in a source that this find may have taken it to.
    fn has_left_for(&self, found: &Found, finds: &Finds) -> bool {
        let from = &self.origin.from;
        let is_gone = || !finds.elsewhere.contains(from) && !Path::new(from).exists();
        let is_loose_now = found.pack.is_none() && self.origin.pack.is_some();
        if self.real.starts_with(&found.lineage) && !(is_loose_now && Path::new(from).is_absolute())
        {
            return found.replaces_its_lineage || is_gone();
        }
        self.packs(found).is_some_and(|(old, new)| {
            let root = Path::new(&old.root);
            let has_vanished = is_veil(&old.root)
                || root.is_absolute() && !old.root.contains('#') && !root.exists();
            let is_later = found.is_pack_declared && new.pack.release() > old.pack.release();
            old.pack.name == new.pack.name && (is_later || has_vanished)
        })
    }
}

impl Followers {
    pub fn of(skills: &[Scanned], finds: &Finds) -> Self {
        let is_one_named = matches!(&finds.skills[..], [only] if only.live_in.is_none());
        let mut followers = Self { is_one_named, ..Self::default() };
        for Scanned { id, card, .. } in skills {
            let Some(from) = card.imported_from.clone() else { continue };
            let on_disk = Path::new(&from).is_absolute().then(|| resolved(from.as_ref()));
            let real = on_disk.map_or(from.clone(), |real| real.display().to_string());
            followers.add(Follower {
                id: id.clone(),
                digest: card.import_digest.clone(),
                seat: Seat::at(&real, card.pack.as_ref()),
                origin: Origin { from, pack: card.pack.clone() },
                name: card.name.clone(),
                description: card.description.clone(),
                real,
            });
        }
        followers.pair_with(finds);
        followers
    }

    fn add(&mut self, follower: Follower) {
        self.by_seat.entry(follower.seat.name.clone()).or_default().push(self.all.len());
        self.all.push(follower);
    }

    /// The surest signs go first: the address, the file behind links, and then a move.
    fn pair_with(&mut self, finds: &Finds) {
        let mut open: Vec<&Found> = finds.skills.iter().collect();
        put_best_first(&mut open);
        let (all, mut taken) = (&self.all, HashSet::new());
        let index = |key: fn(&Follower) -> &String| {
            let mut index: HashMap<String, Vec<usize>> = HashMap::new();
            for (at, follower) in all.iter().enumerate() {
                index.entry(key(follower).clone()).or_default().push(at);
            }
            index
        };
        let mut pair = |index: &HashMap<String, Vec<usize>>,
                        key: &dyn Fn(&Found) -> String,
                        fits: &dyn Fn(&Follower, &Found) -> bool| {
            open.retain(|found| {
                if taken.len() == all.len() {
                    return false;
                }
                let mut named = index.get(&key(found)).into_iter().flatten().copied();
                let at = named.find(|at| !taken.contains(at) && fits(&all[*at], found));
                taken.extend(at);
                self.by_find.extend(at.map(|at| (found.from.clone(), at)));
                at.is_none()
            });
        };
        let has_left = |follower: &Follower, found: &Found| follower.has_left_for(found, finds);
        let seat = |found: &Found| Seat::of(found).name;
        let name = |found: &Found| {
            let read = read_document(&found.document, &found.stem());
            read.map(|(document, _)| document.name().to_owned()).unwrap_or_default()
        };
        pair(&index(|it| &it.origin.from), &|found| found.from.clone(), &|_, _| true);
        // Another machine may have imported from the same path as this one has.
        let veiled = |found: &Found| veil(&found.from).unwrap_or_default();
        pair(&index(|it| &it.origin.from), &veiled, &|_, _| true);
        pair(&index(|it| &it.real), &Found::real_address, &|_, _| true);
        pair(&self.by_seat, &seat, &|it, found| {
            it.seat.shelf == Seat::of(found).shelf && has_left(it, found)
        });
        pair(&self.by_seat, &seat, &has_left);
        // Names are read from the files, which is wasted on a source that nothing came from.
        let lineages: HashSet<&String> = finds.skills.iter().map(|found| &found.lineage).collect();
        if all.iter().any(|it| lineages.iter().any(|lineage| it.real.starts_with(*lineage))) {
            pair(&index(|it| &it.name), &name, &has_left);
        }
    }

    pub fn of_find(&self, found: &Found) -> Option<&Follower> {
        self.by_find.get(&found.from).map(|&at| &self.all[at])
    }

    pub fn meet(&mut self, found: &Found, description: &str, id: &SkillId) {
        self.add(Follower {
            id: id.clone(),
            digest: None,
            origin: Origin { from: found.from.clone(), pack: found.pack.clone() },
            real: found.real_address(),
            seat: Seat::of(found),
            name: String::new(),
            description: description.to_owned(),
        });
    }

    /// The skill of which this find is only another build.
    pub fn built_as(&self, found: &Found, description: &str) -> Option<&SkillId> {
        let (seat, real) = (Seat::of(found), found.real_address());
        let is_build_of = |other: &&Follower| {
            let is_same_seat = other.seat.shelf == seat.shelf && other.seat.parent != seat.parent;
            let says_the_same = other.description == description && !self.is_one_named;
            match (&other.origin.pack, &found.pack) {
                _ if other.real == real => true,
                (Some(one), Some(two)) => {
                    let is_named_alike = found.is_pack_declared && one.pack.name == two.pack.name;
                    is_same_seat && (one.root == two.root || is_named_alike)
                }
                (None, None) => is_same_seat && says_the_same,
                // Where links cannot be made, a pack's installer copies each SKILL.md out of it.
                (Some(one), None) => {
                    let folder = found.live_in.as_ref();
                    says_the_same
                        && folder.is_some_and(|it| Path::new(&one.root).starts_with(&it.path))
                }
                (None, Some(_)) => false,
            }
        };
        let unprefixed = seat.name.split_once('-').filter(|_| found.pack.is_none());
        let names = [Some(&*seat.name), unprefixed.map(|(_, rest)| rest)].into_iter().flatten();
        let mut named =
            names.filter_map(|name| self.by_seat.get(name)).flatten().map(|&at| &self.all[at]);
        named
            .find(|other| {
                let is_prefixed = |member: &Membership| {
                    unprefixed.is_some_and(|(pack, _)| pack == member.pack.name)
                };
                (other.seat.name == seat.name
                    || other.origin.pack.as_ref().is_some_and(is_prefixed))
                    && is_build_of(other)
            })
            .map(|other| &other.id)
    }
}

/// Of one skill's builds, the first becomes the skill. Finds that have no rival keep their order.
pub(super) fn put_best_first(finds: &mut [&Found]) {
    let seats: Vec<Seat> = finds.iter().map(|found| Seat::of(found)).collect();
    let mut rivals: HashMap<&str, Vec<usize>> = HashMap::new();
    for (at, seat) in seats.iter().enumerate() {
        rivals.entry(&seat.name).or_default().push(at);
    }
    let before = finds.to_vec();
    for places in rivals.into_values().filter(|places| places.len() > 1) {
        let mut ranked = places.clone();
        ranked.sort_by_cached_key(|&at| {
            let found = before[at];
            let release = found.pack.as_ref().map(|member| member.pack.release());
            // Only builds that say the same compete without a pack, and then the first found wins.
            let build = found.pack.as_ref().map(|_| seats[at].build);
            // A person's own skill keeps its name from a pack's.
            let is_own = found.pack.is_none() && !is_copied_from_a_pack(found, &places, &before);
            (!is_own, found.is_switched_off, Reverse(release), build)
        });
        places.iter().zip(ranked).for_each(|(&place, at)| finds[place] = before[at]);
    }
}

fn is_copied_from_a_pack(found: &Found, rivals: &[usize], all: &[&Found]) -> bool {
    let text = |found: &Found| std::fs::read(&found.document).ok();
    let mut in_packs = rivals.iter().map(|&at| all[at]).filter(|other| other.pack.is_some());
    in_packs.any(|other| !is_a_repositorys_own(other) && text(other) == text(found))
}

/// Such a skill is offered only in its repository, so it cannot stand for one that is everywhere.
fn is_a_repositorys_own(found: &Found) -> bool {
    found.live_in.as_ref().zip(found.pack.as_ref()).is_some_and(|(folder, member)| {
        folder.path.parent().is_some_and(|above| above.starts_with(&member.root))
    })
}

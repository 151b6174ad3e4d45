//! Three libraries make random changes and sync at random. `SYNC_SEEDS=1..200` tries more seeds.
#![allow(clippy::unwrap_used)]

mod support;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;
use std::process::Command;
use std::sync::LazyLock;

use mori_skills_core::merge::Choice;
use mori_skills_core::*;
use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};
use regex::{Captures, Regex};
use support::{Scratch, body, skill_text};

const STEPS: usize = 70;
const LINES: usize = 4;
/// In every text that nobody ever approves.
const UNAPPROVED: &str = "Unapproved";

struct World {
    seed: u64,
    random: TestRng,
    machine: Machine,
    libraries: [Scratch; 3],
    saved: BTreeSet<String>,
    uses: u64,
}

impl World {
    fn below(&mut self, count: usize) -> usize {
        self.random.next_u32() as usize % count
    }

    fn sync(&self, s: &Scratch) -> sync::SyncReport {
        let report =
            s.library.sync(None, &self.machine, &mut || ControlFlow::Continue(())).unwrap();
        let is_expected = |problem: &Problem| problem.message.contains("Decide on that");
        assert!(report.problems.iter().all(is_expected), "seed {}: {report:?}", self.seed);
        report
    }

    fn step(&mut self, turn: usize) {
        let [which, action, pick, line] = [3, 20, 1000, LINES].map(|count| self.below(count));
        let s = &self.libraries[which];
        s.pass_days(1);
        let mut own = s.catalog().unwrap().skills;
        own.retain(|skill| skill.source == Source::User && skill.id.as_str() != "counted");
        let id = own.get(pick % own.len().max(1)).map(|skill| skill.id.to_string());
        let edited = |id: &str, word: &str| {
            let mut lines: Vec<String> =
                s.body(id).trim().split("\n\n").map(str::to_owned).collect();
            lines[line] = format!("{word} {turn}.");
            lines.join("\n\n") + "\n"
        };
        // An id may be taken, or a proposal in the way, and then nothing is saved.
        let saved = match (action, id.as_deref()) {
            (0..=5, _) => {
                self.sync(s);
                None
            }
            (6, _) | (_, None) => {
                let text = (0..LINES)
                    .map(|at| format!("Line {at} of {turn}.\n"))
                    .collect::<Vec<_>>()
                    .join("\n");
                s.create(&support::new_skill(&format!("skill-{}", pick % 6), &text))
                    .ok()
                    .map(|_| text)
            }
            (7..=11, Some(id)) => {
                Some(edited(id, "Edit")).filter(|text| s.edit(id, &body(text)).is_ok())
            }
            (12, Some(id)) => {
                s.rename(id, &format!("skill-{}", 10 + pick % 4).parse().unwrap()).ok().and(None)
            }
            (13, Some(id)) => s.archive(&[id]).ok().and(None),
            (14, Some(_)) => s
                .archived()
                .unwrap()
                .first()
                .and_then(|it| s.restore(&it.name, None).ok())
                .and(None),
            (15, Some(id)) => s.set_enabled(&[id], pick % 2 == 0).ok().and(None),
            (16, Some(id)) if s.review(id).is_err() => {
                s.agent().edit(id, &body(&edited(id, UNAPPROVED))).ok().and(None)
            }
            (17, Some(_)) => {
                let name = format!("import-{}", pick % 2);
                s.import_path(
                    &s.outside(&format!("{name}/SKILL.md"), skill_text(&name, UNAPPROVED)),
                );
                None
            }
            (18, Some(_)) => {
                decide(s, pick);
                None
            }
            (_, Some(id)) => {
                s.invoke("counted", "").unwrap();
                self.uses += 1;
                s.invoke(id, "").ok().and(None)
            }
        };
        self.saved.extend(saved.map(|text| text.trim().to_owned()));
        self.check_served(&self.libraries[which]);
    }

    fn check_served(&self, s: &Scratch) {
        for skill in s.usable().unwrap() {
            let text = s.read(&format!("skills/{}/SKILL.md", skill.id()));
            assert!(
                !text.contains(UNAPPROVED) && !text.contains("<<<<<<<"),
                "seed {}: {text}",
                self.seed
            );
        }
    }

    fn converge(&mut self) {
        let is_quiet = |s: &Scratch| {
            let report = self.sync(s);
            let decided = decide(s, self.seed as usize);
            report.sent.is_empty()
                && report.received.is_empty()
                && report.problems.is_empty()
                && decided == 0
        };
        let settled = (0..12).any(|_| self.libraries.iter().filter(|s| is_quiet(s)).count() == 3);
        assert!(settled, "seed {} does not settle", self.seed);
        // The last uses go round too.
        self.libraries.iter().for_each(|s| drop(self.sync(s)));
        let [first, others @ ..] = &self.libraries;
        for s in &self.libraries {
            self.check_served(s);
            let catalog = s.catalog().unwrap();
            assert_eq!(catalog.problems, [], "seed {}", self.seed);
            assert!(
                catalog.skills.iter().all(|skill| skill.outside.is_none()),
                "seed {}",
                self.seed
            );
            assert_eq!(s.row("counted").unwrap().use_count, self.uses, "seed {}", self.seed);
        }
        others
            .iter()
            .for_each(|other| assert_eq!(files(first), files(other), "seed {}", self.seed));
        let history = files(first).into_iter().filter(|(path, _)| path.starts_with("history"));
        let history: String = history.map(|(_, text)| text).collect();
        let lost: Vec<_> = self.saved.iter().filter(|text| !history.contains(*text)).collect();
        assert!(lost.is_empty(), "seed {} lost {lost:?}", self.seed);
    }
}

/// Settles the overlaps in the lane, and turns the agents' proposals down.
fn decide(s: &Scratch, pick: usize) -> usize {
    let mut items = s.pending().unwrap().pending;
    items.retain(|item| item.action != ProposedAction::Import);
    for id in items.iter().map(|item| item.id.as_str()) {
        if s.incoming(id).is_none() || pick.is_multiple_of(3) || s.row(id).is_none() {
            support::only(s.reject(&[id], None));
            continue;
        }
        let side = || if pick % 3 == 1 { Choice::Mine } else { Choice::Theirs };
        let overlaps = s.overlaps(id).unwrap();
        if !overlaps.is_empty() {
            s.resolve_overlaps(id, &overlaps.into_iter().map(|it| (it.key, side())).collect())
                .unwrap();
        }
        s.accept(id);
    }
    items.len()
}

fn files(s: &Scratch) -> BTreeMap<String, String> {
    let folders = ["skills", "history", "pending", "skills_archive", "rejected"];
    let all = folders.iter().flat_map(|folder| support::snapshot(&s.path(folder)));
    all.map(|(path, (bytes, _))| {
        (
            path.strip_prefix(s.root()).unwrap().display().to_string(),
            as_it_travels(&String::from_utf8(bytes).unwrap()),
        )
    })
    .collect()
}

/// Only the library that imported a skill has its path, and the others have a hash in its place.
fn as_it_travels(text: &str) -> String {
    static PATTERNS: LazyLock<[Regex; 2]> = LazyLock::new(|| {
        [
            r#"(imported-from: \\?")(/[^"]*(/[^/"]+/SKILL\.md))"#,
            r#",\s*"travelling_checksum": "\w+""#,
        ]
        .map(|pattern| Regex::new(pattern).unwrap())
    });
    let [path, checksum] = &*PATTERNS;
    let veiled = path.replace_all(text, |found: &Captures| {
        let hash = blake3::hash(format!("s{}", &found[2]).as_bytes());
        format!("{}another-machine:{hash}{}", &found[1], &found[3])
    });
    checksum.replace(&veiled, "").into_owned()
}

fn run(seed: u64) {
    let host = tempfile::tempdir().unwrap();
    let variables = [
        ("PATH", std::env::var_os("PATH").unwrap()),
        ("HOME", host.path().into()),
        ("GIT_CONFIG_NOSYSTEM", "1".into()),
    ];
    let mut init = Command::new("git");
    init.env_clear().envs(variables.clone()).args([
        "init",
        "-q",
        "--bare",
        "-b",
        "main",
        "remote.git",
    ]);
    assert!(init.current_dir(host.path()).status().unwrap().success());
    let mut world = World {
        seed,
        random: TestRng::from_seed(
            RngAlgorithm::ChaCha,
            blake3::hash(&seed.to_le_bytes()).as_bytes(),
        ),
        machine: Machine::new(
            host.path().into(),
            variables.map(|(name, value)| (name.into(), value)),
        ),
        libraries: [(); 3].map(|()| Scratch::new()),
        saved: BTreeSet::new(),
        uses: 0,
    };
    world.libraries[0].make("counted", "Only ever used.\n");
    for s in &world.libraries {
        s.library.add_own_remote("home", host.path().join("remote.git").to_str().unwrap()).unwrap();
        world.sync(s);
    }
    (0..STEPS).for_each(|turn| world.step(turn));
    world.converge();
}

#[test]
fn three_libraries_converge_with_every_text_in_history_and_nothing_unapproved_served() {
    let seeds = std::env::var("SYNC_SEEDS").unwrap_or("0..3".into());
    let (first, end) = seeds.split_once("..").unwrap();
    (first.parse().unwrap()..end.parse().unwrap()).for_each(run);
}

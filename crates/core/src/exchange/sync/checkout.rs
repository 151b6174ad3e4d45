//! A remote's bare repository on this machine: fetching it, reading it, and pushing from it.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{ChildStdout, Stdio};

use serde::{Deserialize, Serialize};
use sha1::{Digest, Sha1};

use super::remotes::Opened;
use super::{Round, Stop, SyncTrouble};
use crate::base::error::{At, Error, OrLog, Result};
use crate::base::machine::Machine;
use crate::disk::cache;
use crate::exchange::git::{Complaint, Git, Running};
use crate::exchange::import::address::without_secret;
use crate::skill::bundle::MAX_BYTES;

const SHA_256: &str = "It is a SHA-256 repository, and sync works only with git's usual SHA-1 kind. \
    Nothing was changed. Make a repository with `git init --bare --object-format=sha1`, and add that instead";
const MOST_FILES: usize = 2_000_000;
/// Each fetch of a few commits leaves loose objects, which are packed once there are so many in one
/// of git's 256 folders.
const LOOSE_IN_ONE_FOLDER: usize = 27;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Mode {
    Plain,
    Executable,
    /// A link or another repository.
    Other,
}

/// A file's state, by git's name for its content.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Blob {
    pub id: String,
    pub mode: Mode,
}

/// Files by their `/`-separated paths.
pub(super) type Tree = BTreeMap<String, Blob>;

impl Blob {
    pub fn of(bytes: &[u8], is_executable: bool) -> Self {
        let hash = Sha1::new().chain_update(format!("blob {}\0", bytes.len())).chain_update(bytes);
        let id = hash.finalize().iter().map(|byte| format!("{byte:02x}")).collect();
        Self { id, mode: if is_executable { Mode::Executable } else { Mode::Plain } }
    }
}

pub(super) struct Checkout<'c> {
    pub git: Git<'c>,
    url: String,
    go_on: Box<dyn FnMut() -> Result<()> + 'c>,
    reader: Option<(Running, BufReader<ChildStdout>)>,
    /// It was cloned in this run, so there is nothing to fetch.
    is_fresh: bool,
}

impl<'c> Checkout<'c> {
    /// Clones the remote, the first time.
    pub fn open(
        remote: &Opened,
        machine: &'c Machine,
        go_on: impl FnMut() -> Result<()> + 'c,
    ) -> Result<Self, Stop> {
        let git = Git::find(machine, remote.folder.clone()).ok_or_else(|| {
            Error::NotFound("Syncing needs git, which is not on the PATH. Install it".into())
        })?;
        let store = remote.folder.join("git");
        let (url, is_fresh) = (remote.stored.url.clone(), !store.exists());
        let mut checkout =
            Self { git, url: url.clone(), go_on: Box::new(go_on), reader: None, is_fresh };
        if is_fresh {
            let clones = remote.folder.join("cloning");
            fs::remove_dir_all(&clones).or_log("removing a clone that was cut short");
            fs::create_dir_all(&clones).at(&clones)?;
            let clone = tempfile::tempdir_in(&clones).at(&clones)?;
            let target = clone.path().to_string_lossy();
            let arguments =
                ["clone", "--bare", "--progress", "--no-tags", "--template=", "--", &url, &target];
            checkout.ask(&arguments, None)?.map_err(|it| checkout.stop(&it))?;
            fs::rename(clone.path(), &store).at(&store)?;
        }
        checkout.git.store = store;
        // The remote's lock is held, so any of git's was left by a run that was killed.
        let refs = walkdir::WalkDir::new(checkout.git.store.join("refs")).into_iter().flatten();
        let refs = refs
            .map(walkdir::DirEntry::into_path)
            .chain([checkout.git.store.join("packed-refs.lock")]);
        for lock in refs.filter(|path| path.extension().is_some_and(|ending| ending == "lock")) {
            fs::remove_file(lock).or_log("removing a lock of git's");
        }
        Ok(checkout)
    }

    /// Gives the tip of each of the remote's branches, and settles which is ours.
    pub fn fetch(&mut self, branch: &mut Option<String>) -> Result<BTreeMap<String, String>, Stop> {
        if !std::mem::take(&mut self.is_fresh) {
            let url = self.url.clone();
            let arguments = [
                "fetch",
                "--progress",
                "--no-tags",
                "--prune",
                "--",
                &url,
                "+refs/heads/*:refs/heads/*",
            ];
            self.ask(&arguments, None)?.map_err(|it| self.stop(&it))?;
        }
        let listed = self.run(&[
            "for-each-ref",
            "--format=%(refname:lstrip=2) %(objectname)",
            "refs/heads",
        ])?;
        let tips = listed.lines().filter_map(|line| line.split_once(' '));
        let tips: BTreeMap<_, _> =
            tips.map(|(name, tip)| (name.to_owned(), tip.to_owned())).collect();
        let is_sha256 = match tips.values().next() {
            Some(tip) => tip.len() != 40,
            None => self
                .run(&["rev-parse", "--show-object-format"])
                .is_ok_and(|it| it.trim() == "sha256"),
        };
        if is_sha256 {
            return Err(Error::Refused(SHA_256.into()).into());
        }
        if branch.is_none() {
            let default = self.run(&["symbolic-ref", "--short", "HEAD"]).unwrap_or("main".into());
            let known =
                [default.trim(), "main", "master"].into_iter().find(|it| tips.contains_key(*it));
            *branch = Some(
                known
                    .or(tips.keys().next().map(String::as_str))
                    .unwrap_or(default.trim())
                    .to_owned(),
            );
        }
        Ok(tips)
    }

    pub fn push(&mut self, commit: &str, branch: &str) -> Result<Round, Stop> {
        let (url, target) = (self.url.clone(), format!("{commit}:refs/heads/{branch}"));
        let arguments = [
            "push",
            "--progress",
            "--no-follow-tags",
            "--recurse-submodules=no",
            "--",
            &url,
            &target,
        ];
        let overtaken = [
            "(fetch first)",
            "(non-fast-forward)",
            "but expected",
            "already exists",
            "incorrect old value",
        ];
        match self.ask(&arguments, None)? {
            Ok(_) => {
                self.tidy();
                Ok(Round::Done)
            }
            Err(complaint) if complaint.mentions(&overtaken) => Ok(Round::Overtaken),
            Err(complaint) if complaint.mentions(&["rejected]"]) => {
                let said = self.reason(&complaint);
                let message = format!(
                    "The remote refused the push. Your changes are kept here. Git said: {said}"
                );
                Err(Stop::new(SyncTrouble::Rejected, message))
            }
            Err(complaint) => Err(self.stop(&complaint)),
        }
    }

    pub fn is_ancestor(&mut self, earlier: &str, later: Option<&str>) -> Result<bool> {
        let Some(later) = later else { return Ok(false) };
        Ok(earlier == later
            || self.ask(&["merge-base", "--is-ancestor", earlier, later], None)?.is_ok())
    }

    pub fn tree(&mut self, commit: Option<&str>) -> Result<Tree> {
        let Some(commit) = commit else { return Ok(Tree::new()) };
        if let Some(tree) = self.git.store.parent().and_then(|folder| known_tree(folder, commit)) {
            return Ok(tree);
        }
        let entry = |line: &str| {
            let (facts, path) = line.split_once('\t')?;
            let mode = match facts.split(' ').next()? {
                "100755" => Mode::Executable,
                mode if mode.starts_with("100") => Mode::Plain,
                _ => Mode::Other,
            };
            Some((path.to_owned(), Blob { id: facts.rsplit(' ').next()?.to_owned(), mode }))
        };
        let listing = self.run(&["ls-tree", "-r", "-z", commit])?;
        if listing.split('\0').count() > MOST_FILES {
            return Err(Error::Refused("It is over the limit of two million files".into()));
        }
        let tree = listing.split('\0').filter_map(entry).collect();
        self.remember(commit, &tree);
        Ok(tree)
    }

    /// Spares the next sync a listing, and lets a remote's state be told without git.
    pub fn remember(&self, commit: &str, tree: &Tree) {
        cache::store(&self.git.store.join("tree"), &(commit, tree));
    }

    pub fn read(&mut self, blob: &Blob) -> Result<Vec<u8>> {
        if blob.mode == Mode::Other {
            return Err(Error::Refused(
                "It holds a link or another repository, which sync never takes".into(),
            ));
        }
        (self.go_on)()?;
        let program = self.git.program.clone();
        let (mut git, mut output) = match self.reader.take() {
            Some(reader) => reader,
            None => {
                let mut command = self.git.command(&["cat-file", "--batch"]);
                command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
                let mut git = Running(command.spawn().at(&program)?);
                let output =
                    git.0.stdout.take().ok_or(io::Error::other("no output")).at(&program)?;
                (git, BufReader::new(output))
            }
        };
        let input = git.0.stdin.as_mut().ok_or(io::Error::other("no input")).at(&program)?;
        input.write_all(format!("{}\n", blob.id).as_bytes()).at(&program)?;
        // Each object comes as a line about it, its bytes, and a line end.
        let mut about = String::new();
        output.read_line(&mut about).at(&program)?;
        let size = about.trim_end().rsplit(' ').next().and_then(|size| size.parse::<u64>().ok());
        let size =
            size.ok_or_else(|| Error::unreadable(&self.git.store, "git lacks one of its files"))?;
        if size > MAX_BYTES {
            return Err(Error::Refused("It holds a file over the limit of 200 MiB".into()));
        }
        let mut bytes = vec![0; size as usize + 1];
        output.read_exact(&mut bytes).at(&program)?;
        bytes.pop();
        self.reader = Some((git, output));
        Ok(bytes)
    }

    /// For what needs no network.
    pub fn run(&mut self, arguments: &[&str]) -> Result<String> {
        self.run_with(arguments, None)
    }

    pub fn run_with(&mut self, arguments: &[&str], input: Option<&Path>) -> Result<String> {
        match self.ask(arguments, input)? {
            Ok(output) => Ok(String::from_utf8_lossy(&output).into_owned()),
            Err(complaint) => Err(Error::unreadable(&self.git.store, self.reason(&complaint))),
        }
    }

    /// An empty folder, which the next call empties again.
    pub fn scratch(&self) -> Result<PathBuf> {
        let folder = self.git.store.join("scratch");
        fs::remove_dir_all(&folder).if_present(&folder)?;
        fs::create_dir(&folder).at(&folder).map(|()| folder)
    }

    fn ask(
        &mut self,
        arguments: &[&str],
        input: Option<&Path>,
    ) -> Result<Result<Vec<u8>, Complaint>> {
        self.git.run(arguments, input, &mut self.go_on)
    }

    fn tidy(&mut self) {
        if fs::read_dir(self.git.store.join("objects/17"))
            .is_ok_and(|it| it.count() > LOOSE_IN_ONE_FOLDER)
        {
            self.run(&["repack", "-a", "-d", "--keep-unreachable", "-q"])
                .or_log("packing a checkout");
        }
    }

    fn reason(&self, complaint: &Complaint) -> String {
        complaint.reason().replace(&self.url, &without_secret(&self.url))
    }

    fn stop(&self, complaint: &Complaint) -> Stop {
        const UNREACHABLE: [&str; 10] = [
            "Could not resolve",
            "Failed to connect",
            "unable to connect",
            "Connection refused",
            "Connection reset",
            "timed out",
            "unreachable",
            "No route to host",
            "no answer for a minute",
            "does not appear to be a git repository",
        ];
        if complaint.mentions(&["hash algorithm", "mismatched algorithms"]) {
            return Error::Refused(SHA_256.into()).into();
        }
        let (url, said) = (without_secret(&self.url), self.reason(complaint));
        let (trouble, what) = if complaint.is_about_login() || complaint.mentions(&["not found"]) {
            let advice = "Check that `git push` works for it without asking anything";
            (
                SyncTrouble::Login,
                format!("{url} refused your credentials, or does not exist. {advice}"),
            )
        } else if complaint.mentions(&UNREACHABLE) {
            (
                SyncTrouble::Offline,
                format!("{url} cannot be reached. Your changes are kept for the next sync"),
            )
        } else {
            (SyncTrouble::Other, format!("Git failed for {url}. Your changes are kept here"))
        };
        Stop::new(trouble, format!("{what}. Git said: {said}"))
    }
}

/// The tree of a commit, if it is the one that the remote in `folder` last remembered.
pub(super) fn known_tree(folder: &Path, commit: &str) -> Option<Tree> {
    let (known, tree): (String, Tree) = cache::load(&folder.join("git/tree"))?;
    (known == commit).then_some(tree)
}

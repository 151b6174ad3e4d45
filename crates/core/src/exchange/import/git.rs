//! Fetches a repository with the person's own git, so that their logins and settings apply.
//!
//! Nothing is checked out: files are read from the object store, so no filter or hook can run.

use std::fs::{self, File};
use std::io::ErrorKind::{AlreadyExists, InvalidFilename};
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::process::Stdio;

use super::address::Address;
use super::source::Finds;
use super::tree::{self, Planned, TreeEntry};
use super::unpack::{self, is_unwanted, limit_passed};
use super::{Watch, step};
use crate::base::error::{At, Error, Result};
use crate::base::machine::Machine;
use crate::base::problem::Problem;
use crate::exchange::git::{self as runner, Running};
use crate::skill::pack::Pack;
use crate::store::workspace::WorkspaceDir;

pub(super) struct Git<'g> {
    runner: runner::Git<'g>,
    address: &'g Address,
}

/// The skills under these paths of a repository. An empty path is all of it.
pub(super) fn find_in_git(
    workspace: &WorkspaceDir,
    address: &Address,
    parts: &[String],
    machine: &Machine,
    progress: Watch,
) -> Result<Finds> {
    let mut unpacked = unpack::unpack_as(workspace, &address.repository())?;
    let git = Git::new(address, machine, unpacked.beside("git"))?;
    let tree = git.fetch(progress)?;
    let parts = tree::with_moved(parts, &tree);
    let is_searched =
        |entry: &&TreeEntry| parts.iter().any(|part| Path::new(&entry.path).starts_with(part));
    let is_wanted = |entry: &&TreeEntry| {
        !is_unwanted(&entry.path) && (is_searched(entry) || tree::describes_a_pack(entry, &parts))
    };
    let Planned { files, submodules } =
        tree::plan(&git, tree.iter().filter(is_wanted), &tree, &mut unpacked)?;
    if let Some(limit) = limit_passed(files.iter().map(|file| file.size)) {
        return Err(git.failure(format!("{limit}. Name the subfolder that has the skills")));
    }
    git.read_each(&files, |file, content| {
        step(progress, 0, 0)?;
        let path = &file.path;
        match unpacked.write(path, content, file.size, file.mode == "100755") {
            // One name that this system cannot hold must not keep out every skill.
            Err(cause) if matches!(cause.kind(), AlreadyExists | InvalidFilename) => {
                unpacked.note(path, format!("{path} is left out: {cause}"));
                Ok(())
            }
            written => written.map_err(|cause| git.failure(format!("{path}: {cause}"))),
        }
    })?;
    let repository = Pack { name: address.origin(), version: Some(git.version(progress)?) };
    let prefix = address.prefix();
    let mut finds = unpacked.search(&address.origin(), &prefix, Some(repository), progress)?;
    let others = tree.iter().filter(|entry| !is_searched(entry) && entry.path.ends_with(".md"));
    finds.elsewhere = others.map(|entry| format!("{prefix}{}", entry.path)).collect();
    let left_out =
        |(path, why): (String, String)| Problem::at(format!("{prefix}{path}").as_ref(), why);
    finds.problems.extend(submodules.into_iter().map(left_out));
    Ok(finds)
}

/// Whether a repository on this machine tracks anything under `path`, if git can tell.
pub(super) fn tracks(repository: &Path, path: &Path, machine: &Machine) -> Option<bool> {
    let mut git = runner::Git::find(machine, repository.to_owned())?.command(&[]);
    git.env_remove("GIT_DIR");
    let listed = git.args(["--literal-pathspecs", "ls-files", "--"]).arg(path).output().ok()?;
    listed.status.success().then_some(!listed.stdout.is_empty())
}

impl<'g> Git<'g> {
    fn new(address: &'g Address, machine: &'g Machine, store: PathBuf) -> Result<Self> {
        fs::create_dir(&store).at(&store)?;
        let runner = runner::Git::find(machine, store).ok_or_else(|| {
            Error::NotFound(format!(
                "Importing {address} needs git, which is not on the PATH. Install it, or download the repository as a zip"
            ))
        })?;
        Ok(Self { runner, address })
    }

    /// Fetches one commit, and lists its files.
    fn fetch(&self, progress: Watch) -> Result<Vec<TreeEntry>> {
        let Address { url, reference } = self.address;
        let reference = if reference.is_empty() { "HEAD" } else { reference };
        let mut fetch = |format: &[&str]| {
            self.run(&[&["init", "--bare", "--template="], format].concat(), progress)?;
            let fetch =
                ["fetch", "--progress", "--depth=1", "--no-tags", "--keep", "--", url, reference];
            self.run(&fetch, progress)
        };
        if let Err(error) = fetch(&[]) {
            // Only a store that names objects as the repository does can fetch from it.
            let log = fs::read_to_string(self.runner.store.join("log")).unwrap_or_default();
            let format =
                ["sha256", "sha1"].into_iter().find(|it| log.contains(&format!("; server {it}")));
            let Some(format) = format else { return Err(error) };
            fs::remove_dir_all(&self.runner.store)
                .and_then(|()| fs::create_dir(&self.runner.store))
                .at(&self.runner.store)?;
            fetch(&["--object-format", format])?;
        }
        let listing = self.run(&["ls-tree", "-r", "-l", "-z", "FETCH_HEAD"], progress)?;
        let entry = |line: &str| {
            let (facts, path) = line.split_once('\t')?;
            let [mode, _, object, size] = facts.split_whitespace().collect::<Vec<_>>()[..] else {
                return None;
            };
            let size = size.parse().unwrap_or(0);
            Some(TreeEntry { path: path.into(), mode: mode.into(), object: object.into(), size })
        };
        Ok(String::from_utf8_lossy(&listing).split('\0').filter_map(entry).collect())
    }

    /// The tag that was asked for, or else the start of the commit's hash.
    fn version(&self, progress: Watch) -> Result<String> {
        let reference = self.address.reference.trim_start_matches('v');
        if reference.contains('.') && reference.starts_with(|c: char| c.is_ascii_digit()) {
            return Ok(reference.to_owned());
        }
        let hash = self.run(&["rev-parse", "--short=7", "FETCH_HEAD^{commit}"], progress)?;
        Ok(String::from_utf8_lossy(&hash).trim().to_owned())
    }

    pub fn read_each(
        &self,
        entries: &[TreeEntry],
        mut take: impl FnMut(&TreeEntry, &mut dyn Read) -> Result<()>,
    ) -> Result<()> {
        let list = self.runner.store.join("wanted");
        let objects: Vec<&str> = entries.iter().map(|entry| entry.object.as_str()).collect();
        fs::write(&list, objects.join("\n")).at(&list)?;
        let mut command = self.runner.command(&["cat-file", "--batch"]);
        command.stdin(File::open(&list).at(&list)?).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut git = Running(command.spawn().at(&self.runner.program)?);
        let output = git.0.stdout.take().ok_or_else(|| self.failure("git gave no answer"))?;
        let mut output = BufReader::new(output);
        for entry in entries {
            // Each object comes as a line about it, its bytes, and a line end.
            output.skip_until(b'\n').at(&self.runner.program)?;
            let mut content = output.by_ref().take(entry.size);
            take(entry, &mut content)?;
            io::copy(&mut content, &mut io::sink()).at(&self.runner.program)?;
            output.skip_until(b'\n').at(&self.runner.program)?;
        }
        Ok(())
    }

    fn run(&self, arguments: &[&str], progress: Watch) -> Result<Vec<u8>> {
        self.runner.run(arguments, None, &mut || step(progress, 0, 0))?.map_err(|complaint| {
            let said = complaint.reason();
            if !complaint.is_about_login() {
                return self.failure(said);
            }
            self.failure(format!(
                "it does not exist, or needs a login. Check that `git clone` works for it without asking anything. Git said: {said}"
            ))
        })
    }

    fn failure(&self, cause: impl AsRef<str>) -> Error {
        let cause = cause.as_ref().replace(&self.address.url, &self.address.to_string());
        Error::Invalid(format!("{} was not fetched: {cause}", self.address))
    }
}

//! Fetches a repository with the person's own git, so that their logins and settings apply.
//!
//! Nothing is checked out: files are read from the object store, so no filter or hook can run.

use std::fs::{self, File};
use std::io::ErrorKind::{AlreadyExists, InvalidFilename};
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use super::address::{Address, PROTOCOLS};
use super::source::Finds;
use super::tree::{self, Planned, TreeEntry};
use super::unpack::{self, is_unwanted, limit_passed};
use super::{Watch, step};
use crate::base::error::{At, Error, Result};
use crate::base::machine::Machine;
use crate::base::problem::Problem;
use crate::skill::pack::Pack;
use crate::store::workspace::WorkspaceDir;

/// Git reports progress every second, so this much silence is a dead connection.
const PATIENCE: Duration = Duration::from_secs(60);
/// Set when this program runs inside a git hook, where they name the person's own repository.
const OTHER_REPOSITORY: [&str; 7] = [
    "GIT_DIR",
    "GIT_WORK_TREE",
    "GIT_INDEX_FILE",
    "GIT_OBJECT_DIRECTORY",
    "GIT_COMMON_DIR",
    "GIT_NAMESPACE",
    "GIT_QUARANTINE_PATH",
];

pub(super) struct Git<'g> {
    program: PathBuf,
    machine: &'g Machine,
    address: &'g Address,
    /// A bare repository, which also holds the files that git reads and writes through.
    store: PathBuf,
}

/// A process that ends when it is no longer waited for.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        // These fail only when git has ended already.
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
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
    let mut git = command(&program(machine, repository)?, machine, repository);
    let listed = git.args(["--literal-pathspecs", "ls-files", "--"]).arg(path).output().ok()?;
    listed.status.success().then_some(!listed.stdout.is_empty())
}

fn program(machine: &Machine, folder: &Path) -> Option<PathBuf> {
    which::which_in("git", machine.variable("PATH").or(machine.variable("Path")), folder).ok()
}

impl<'g> Git<'g> {
    fn new(address: &'g Address, machine: &'g Machine, store: PathBuf) -> Result<Self> {
        fs::create_dir(&store).at(&store)?;
        let program = program(machine, &store).ok_or_else(|| {
            Error::NotFound(format!(
                "Importing {address} needs git, which is not on the PATH. Install it, or download the repository as a zip"
            ))
        })?;
        Ok(Self { program, machine, address, store })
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
            let log = fs::read_to_string(self.store.join("log")).unwrap_or_default();
            let format =
                ["sha256", "sha1"].into_iter().find(|it| log.contains(&format!("; server {it}")));
            let Some(format) = format else { return Err(error) };
            fs::remove_dir_all(&self.store)
                .and_then(|()| fs::create_dir(&self.store))
                .at(&self.store)?;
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
        let list = self.store.join("wanted");
        let objects: Vec<&str> = entries.iter().map(|entry| entry.object.as_str()).collect();
        fs::write(&list, objects.join("\n")).at(&list)?;
        let mut command = self.command(&["cat-file", "--batch"]);
        command.stdin(File::open(&list).at(&list)?).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut git = Running(command.spawn().at(&self.program)?);
        let output = git.0.stdout.take().ok_or_else(|| self.failure("git gave no answer"))?;
        let mut output = BufReader::new(output);
        for entry in entries {
            // Each object comes as a line about it, its bytes, and a line end.
            output.skip_until(b'\n').at(&self.program)?;
            let mut content = output.by_ref().take(entry.size);
            take(entry, &mut content)?;
            io::copy(&mut content, &mut io::sink()).at(&self.program)?;
            output.skip_until(b'\n').at(&self.program)?;
        }
        Ok(())
    }

    /// Gives git's output. It is stopped when the person cancels, or when it falls silent.
    fn run(&self, arguments: &[&str], progress: Watch) -> Result<Vec<u8>> {
        let (output, log) = (self.store.join("output"), self.store.join("log"));
        let mut command = self.command(arguments);
        command.stdout(File::create(&output).at(&output)?).stderr(File::create(&log).at(&log)?);
        let mut git = Running(command.spawn().at(&self.program)?);
        let (mut heard, mut heard_at) = (0, Instant::now());
        let status = loop {
            if let Some(status) = git.0.try_wait().at(&self.program)? {
                break status;
            }
            step(progress, 0, 0)?;
            let length = log.metadata().at(&log)?.len();
            if length != heard {
                (heard, heard_at) = (length, Instant::now());
            } else if heard_at.elapsed() > PATIENCE {
                return Err(self.failure("git got no answer for a minute"));
            }
            std::thread::sleep(Duration::from_millis(5));
        };
        if status.success() {
            return fs::read(&output).at(&output);
        }
        Err(self.failure(complaint(&String::from_utf8_lossy(&fs::read(&log).at(&log)?))))
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = command(&self.program, self.machine, &self.store);
        command.env("GIT_DIR", &self.store).args(arguments);
        command
    }

    fn failure(&self, cause: impl AsRef<str>) -> Error {
        let cause = cause.as_ref().replace(&self.address.url, &self.address.to_string());
        Error::Invalid(format!("{} was not fetched: {cause}", self.address))
    }
}

/// Git, set to ask nothing and to run nothing of a repository's.
fn command(program: &Path, machine: &Machine, folder: &Path) -> Command {
    let mut command = Command::new(program);
    command.current_dir(folder).stdin(Stdio::null());
    command.env_clear().envs(machine.variables());
    for name in OTHER_REPOSITORY {
        command.env_remove(name);
    }
    command.env("GIT_ALLOW_PROTOCOL", PROTOCOLS.join(":")).envs([
        // A login that git or ssh would have to ask for fails at once.
        ("GIT_TERMINAL_PROMPT", "0"),
        ("GIT_ASKPASS", ""),
        ("GCM_INTERACTIVE", "never"),
        ("SSH_ASKPASS_REQUIRE", "force"),
        ("SSH_ASKPASS", "false"),
        ("LC_ALL", "C"),
    ]);
    for setting in ["core.hooksPath=none", "core.fsmonitor=", "maintenance.auto=0", "gc.auto=0"] {
        command.args(["-c", setting]);
    }
    #[cfg(windows)]
    {
        const CREATE_NO_WINDOW: u32 = 0x0800_0000;
        std::os::windows::process::CommandExt::creation_flags(&mut command, CREATE_NO_WINDOW);
    }
    command
}

/// Git's reason for failing, without its progress lines.
fn complaint(log: &str) -> String {
    let lines =
        log.lines().filter(|line| !line.contains('\r') && !line.starts_with("remote: Total"));
    let lines = lines.take_while(|line| !line.is_empty()).take(4);
    let said = lines.map(|line| line.trim_start_matches("fatal: ")).collect::<Vec<_>>().join("; ");
    let needs_login = ["terminal prompts disabled", "Permission denied", "Host key verification"];
    if needs_login.iter().any(|sign| log.contains(sign)) {
        format!(
            "it does not exist, or needs a login. Check that `git clone` works for it without asking anything. Git said: {said}"
        )
    } else {
        said
    }
}

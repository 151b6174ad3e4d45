//! Fetches a repository with the person's own git, so that their logins and settings apply.
//!
//! Nothing is checked out: files are read from the object store, so no filter or hook can run.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::ErrorKind::{AlreadyExists, InvalidFilename};
use std::io::{self, BufRead, BufReader, Read};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use super::address::{Address, PROTOCOLS};
use super::source::Finds;
use super::unpack::{self, Unpacked, is_unwanted, limit_passed};
use super::{Watch, step};
use crate::base::error::{At, Error, Result};
use crate::base::machine::Machine;
use crate::store::workspace::WorkspaceDir;

/// Git reports progress every second, so this much silence is a dead connection.
const PATIENCE: Duration = Duration::from_secs(60);
const LONGEST_LINK: u64 = 4096;
/// Set when this program runs inside a git hook, where they name the person's own repository.
const OTHER_REPOSITORY: [&str; 6] = [
    "GIT_WORK_TREE",
    "GIT_INDEX_FILE",
    "GIT_OBJECT_DIRECTORY",
    "GIT_COMMON_DIR",
    "GIT_NAMESPACE",
    "GIT_QUARANTINE_PATH",
];

#[derive(Clone)]
struct TreeEntry {
    path: String,
    mode: String,
    object: String,
    size: u64,
}

struct Git<'g> {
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
    let is_wanted = |entry: &&TreeEntry| {
        let path = std::path::Path::new(&entry.path);
        parts.iter().any(|part| path.starts_with(part)) && !is_unwanted(&entry.path)
    };
    let files = git.files_for(tree.iter().filter(is_wanted), &tree, &mut unpacked)?;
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
    unpacked.search(&address.origin(), &address.prefix(), progress)
}

impl<'g> Git<'g> {
    fn new(address: &'g Address, machine: &'g Machine, store: PathBuf) -> Result<Self> {
        fs::create_dir(&store).at(&store)?;
        let path = machine.variable("PATH").or(machine.variable("Path"));
        let program = which::which_in("git", path, &store).map_err(|_| {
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
        self.run(&["init", "--bare", "--template="], progress)?;
        self.run(
            &["fetch", "--progress", "--depth=1", "--no-tags", "--keep", "--", url, reference],
            progress,
        )?;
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

    /// The files to write. A link to a file of the repository becomes a copy, and no other is kept.
    fn files_for<'t>(
        &self,
        wanted: impl Iterator<Item = &'t TreeEntry>,
        tree: &[TreeEntry],
        unpacked: &mut Unpacked,
    ) -> Result<Vec<TreeEntry>> {
        let is_file = |entry: &TreeEntry| entry.mode.starts_with("100");
        let (mut files, others): (Vec<_>, Vec<_>) = wanted.cloned().partition(is_file);
        let (links, submodules): (Vec<_>, Vec<_>) =
            others.into_iter().partition(|entry| entry.mode == "120000");
        for TreeEntry { path, .. } in submodules {
            unpacked.note(&path, format!("{path} is left out: it is another repository"));
        }
        let by_path: HashMap<&str, &TreeEntry> =
            tree.iter().filter(|entry| is_file(entry)).map(|file| (&*file.path, file)).collect();
        self.read_each(&links, |TreeEntry { path, .. }, content| {
            let target = io::read_to_string(content.take(LONGEST_LINK)).unwrap_or_default();
            let note = match followed(path, &target).and_then(|to| by_path.get(&*to).copied()) {
                Some(file) => {
                    files.push(TreeEntry { path: path.clone(), ..file.clone() });
                    format!("{path} is a link, and is copied from {}", file.path)
                }
                None => format!(
                    "{path} is left out: it is a link to {target}, not to a file of the repository"
                ),
            };
            unpacked.note(path, note);
            Ok(())
        })?;
        Ok(files)
    }

    fn read_each(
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
        let mut command = Command::new(&self.program);
        command.current_dir(&self.store).stdin(Stdio::null());
        command.env_clear().envs(self.machine.variables()).env("GIT_DIR", &self.store);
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
        for setting in ["core.hooksPath=none", "core.fsmonitor=", "maintenance.auto=0", "gc.auto=0"]
        {
            command.args(["-c", setting]);
        }
        #[cfg(windows)]
        {
            const CREATE_NO_WINDOW: u32 = 0x0800_0000;
            std::os::windows::process::CommandExt::creation_flags(&mut command, CREATE_NO_WINDOW);
        }
        command.args(arguments);
        command
    }

    fn failure(&self, cause: impl AsRef<str>) -> Error {
        let cause = cause.as_ref().replace(&self.address.url, &self.address.to_string());
        Error::Invalid(format!("{} was not fetched: {cause}", self.address))
    }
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

/// The path in the repository that a link leads to, unless it leads out.
fn followed(link: &str, target: &str) -> Option<String> {
    let mut parts: Vec<&str> = link.split('/').collect();
    parts.pop();
    for part in target.split('/') {
        match part {
            ".." => drop(parts.pop()?),
            "" | "." => {}
            name => parts.push(name),
        }
    }
    (!target.starts_with('/')).then(|| parts.join("/"))
}

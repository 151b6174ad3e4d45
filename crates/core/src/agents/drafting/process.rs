//! A running program whose output comes as lines, and which takes its descendants with it.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

/// How long a stray descendant may keep the output open after the program has ended.
const LINGER: Duration = Duration::from_secs(2);

/// One line of output.
pub(super) enum Line {
    Out(String),
    Error(String),
}

/// Dropping it ends the program and all that it started.
pub(super) struct ProcessTree {
    child: Child,
    lines: Receiver<Line>,
}

impl ProcessTree {
    pub fn start(command: &mut Command, input: String) -> io::Result<Self> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn()?;
        let (sender, lines) = mpsc::channel();
        if let Some(mut stdin) = child.stdin.take() {
            // A program that fails at once does not read it, and says why by itself.
            thread::spawn(move || stdin.write_all(input.as_bytes()));
        }
        forward(child.stdout.take(), Line::Out, sender.clone());
        forward(child.stderr.take(), Line::Error, sender);
        Ok(Self { child, lines })
    }

    /// The lines since the last call, and the exit status once there is one.
    pub fn poll(&mut self) -> io::Result<(Vec<Line>, Option<ExitStatus>)> {
        let Some(status) = self.child.try_wait()? else {
            return Ok((self.lines.try_iter().collect(), None));
        };
        let deadline = Instant::now() + LINGER;
        let next =
            || self.lines.recv_timeout(deadline.checked_duration_since(Instant::now())?).ok();
        Ok((std::iter::from_fn(next).collect(), Some(status)))
    }
}

impl Drop for ProcessTree {
    fn drop(&mut self) {
        let is_running = matches!(self.child.try_wait(), Ok(None));
        platform::end(&self.child, is_running);
        // These fail only when it has ended already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn forward(pipe: Option<impl Read + Send + 'static>, kind: fn(String) -> Line, to: Sender<Line>) {
    let Some(pipe) = pipe else { return };
    thread::spawn(move || {
        let mut lines = BufReader::new(pipe).split(b'\n').map_while(Result::ok);
        lines.try_for_each(|line| to.send(kind(String::from_utf8_lossy(&line).into_owned())))
    });
}

#[cfg(unix)]
mod platform {
    use std::process::{Child, Command};

    use rustix::process::{Pid, Signal, kill_process, kill_process_group};

    /// The group holds the orphans, and the family tree those that made a group of their own.
    pub fn end(child: &Child, is_running: bool) {
        let root = Pid::from_child(child);
        if is_running {
            // A signal fails only for a process that has ended already.
            let _ = kill_process_group(root, Signal::STOP);
            for member in family(root) {
                let _ = kill_process_group(member, Signal::KILL);
                let _ = kill_process(member, Signal::KILL);
            }
        }
        let _ = kill_process_group(root, Signal::KILL);
    }

    fn family(root: Pid) -> Vec<Pid> {
        let listing = Command::new("ps").args(["-A", "-o", "pid=", "-o", "ppid="]).output();
        let listing = listing.map(|output| output.stdout).unwrap_or_default();
        let child_and_parent = |line: &str| {
            let mut ids = line.split_whitespace().map(|id| Pid::from_raw(id.parse().ok()?));
            Some((ids.next()??, ids.next()??))
        };
        let all: Vec<_> =
            String::from_utf8_lossy(&listing).lines().filter_map(child_and_parent).collect();
        let mut family = vec![root];
        let mut next = 0;
        while let Some(&parent) = family.get(next) {
            family.extend(all.iter().filter(|(_, of)| *of == parent).map(|(child, _)| *child));
            next += 1;
        }
        family
    }
}

#[cfg(windows)]
mod platform {
    use std::process::Child;

    use crate::base::process::background_command;

    pub fn end(child: &Child, is_running: bool) {
        if is_running {
            let mut taskkill = background_command("taskkill");
            taskkill.args(["/T", "/F", "/PID", &child.id().to_string()]);
            // It fails only when the agent has ended already.
            let _ = taskkill.output();
        }
    }
}

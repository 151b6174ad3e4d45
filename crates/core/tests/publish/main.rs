//! Exports, and the folders that are kept published.
#![allow(clippy::unwrap_used, reason = "tests")]

#[path = "../support/mod.rs"]
mod support;

mod edits;
mod export;
mod guards;
mod keeping;
mod reach;

use std::fs;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use mori_skills_core::*;
use support::*;

impl Scratch {
    fn machine(&self) -> Machine {
        Machine::new(self.at("home"), [])
    }

    /// A path outside the library.
    fn at(&self, relative: &str) -> PathBuf {
        self.dir.path().join(relative)
    }

    /// A path in Claude Code's user-level folder.
    fn copy(&self, relative: &str) -> PathBuf {
        self.at("home/.claude/skills").join(relative)
    }

    fn project(&self, name: &str) -> PathBuf {
        self.outside(&format!("{name}/README.md"), "").parent().unwrap().to_owned()
    }

    fn publish(&self, agent: &str) -> Vec<Publication> {
        self.keep_published(agent, None, &self.machine()).unwrap().publications
    }

    fn publish_refusal(&self, agent: &str, project: Option<&Path>) -> String {
        self.keep_published(agent, project, &self.machine()).unwrap_err().to_string()
    }

    /// Refreshes the one folder that is kept published.
    fn status(&self) -> Publication {
        self.publishing(&self.machine()).unwrap().publications.remove(0)
    }

    fn export_to(&self, to: &Path, ids: &[&str], agent: Option<&str>) -> Result<ExportReport> {
        let ids = (!ids.is_empty()).then(|| ids.iter().map(|id| id.to_string()).collect());
        let options = ExportOptions { to: to.to_owned(), ids, agent: agent.map(Into::into) };
        self.export(&options, &mut |_| ControlFlow::Continue(()))
    }
}

/// A library whose skill `ship` is published for Claude Code.
fn published() -> Scratch {
    let s = Scratch::new();
    s.make("ship", "one\n\ntwo\n\nthree\n");
    s.publish("claude-code");
    s
}

fn text(path: impl AsRef<Path>) -> String {
    fs::read_to_string(path).unwrap()
}

fn replace(path: impl AsRef<Path>, old: &str, new: &str) {
    let before = text(&path);
    assert!(before.contains(old), "{before}");
    fs::write(path, before.replacen(old, new, 1)).unwrap();
}

//! A library in a scratch folder, with a clock that tests can move.
#![allow(dead_code, clippy::unwrap_used, reason = "each test program uses its own part")]

use std::collections::BTreeMap;
use std::fs;
use std::ops::{ControlFlow, Deref};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};

use chrono::DateTime;
use mori_skills_core::*;

pub struct Scratch {
    pub dir: tempfile::TempDir,
    pub library: Library,
    pub workspace: Workspace,
    seconds: Arc<AtomicI64>,
}

impl Deref for Scratch {
    type Target = Workspace;

    fn deref(&self) -> &Workspace {
        &self.workspace
    }
}

impl Scratch {
    pub fn new() -> Self {
        let dir = tempfile::tempdir().unwrap();
        let seconds = Arc::new(AtomicI64::new(1_800_000_000));
        let clock = Arc::clone(&seconds);
        let library = Library::open(&dir.path().join("library")).unwrap().with_clock(move || {
            DateTime::from_timestamp(clock.load(Ordering::Relaxed), 0).unwrap()
        });
        let workspace = library.workspace(&library.find_place(None, None).unwrap()).unwrap();
        Self { dir, library, workspace, seconds }
    }

    pub fn pass_days(&self, days: i64) {
        self.seconds.fetch_add(days * 86_400, Ordering::Relaxed);
    }

    /// The same workspace, as an agent.
    pub fn agent(&self) -> Workspace {
        self.library.clone().acting_as(Actor::Agent("Mori".into())).peek(self.place()).unwrap()
    }

    pub fn reopen_workspace(&self) {
        self.library.workspace(self.place()).unwrap();
    }

    pub fn path(&self, relative: &str) -> PathBuf {
        self.root().join(relative)
    }

    /// Writes a file in the workspace, as another program would.
    pub fn put(&self, relative: &str, content: impl AsRef<[u8]>) {
        write(&self.path(relative), content);
    }

    pub fn read(&self, relative: &str) -> String {
        fs::read_to_string(self.path(relative)).unwrap()
    }

    pub fn replace_in(&self, relative: &str, old: &str, new: &str) {
        let text = self.read(relative);
        assert!(text.contains(old), "{relative} has no {old}");
        self.put(relative, text.replacen(old, new, 1));
    }

    /// Writes a file outside the library.
    pub fn outside(&self, relative: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.dir.path().join(relative);
        write(&path, content);
        path
    }

    pub fn make(&self, name: &str, body: &str) -> Outcome {
        self.create(&new_skill(name, body)).unwrap()
    }

    pub fn import_path(&self, path: &Path) -> ImportReport {
        self.import(path, &mut |_| ControlFlow::Continue(())).unwrap()
    }

    pub fn row(&self, id: &str) -> Option<Skill> {
        self.catalog().unwrap().skills.into_iter().find(|skill| skill.id.as_str() == id)
    }

    pub fn body(&self, id: &str) -> String {
        self.show(id, None).unwrap().contents.body
    }

    pub fn labels(&self, id: &str) -> Vec<String> {
        self.history(id).unwrap().into_iter().map(|info| info.version).collect()
    }

    pub fn is_usable(&self, id: &str) -> bool {
        self.usable().unwrap().iter().any(|skill| skill.id().as_str() == id)
    }

    pub fn shown(&self, id: &str) -> Shown {
        Shown { id: id.into(), revision: self.review(id).unwrap().item.revision }
    }

    pub fn accept(&self, id: &str) -> Outcome {
        only(self.approve(&[self.shown(id)]))
    }
}

pub fn write(path: &Path, content: impl AsRef<[u8]>) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, content).unwrap();
}

pub fn new_skill(name: &str, body: &str) -> NewSkill {
    NewSkill { name: name.into(), description: format!("Use when {name}."), body: body.into() }
}

pub fn skill_text(name: &str, body: &str) -> String {
    format!("---\nname: {name}\ndescription: Use when {name}.\n---\n{body}")
}

pub fn body(text: &str) -> Change {
    Change { body: Some(text.into()), ..Change::default() }
}

pub fn file(path: &str, text: Option<&str>) -> Change {
    let file = FileChange { path: path.into(), text: text.map(Into::into), executable: None };
    Change { files: vec![file], ..Change::default() }
}

/// The one result of a bulk action that must have worked.
pub fn only<T>(bulk: Result<Bulk<T>>) -> T {
    let mut bulk = bulk.unwrap();
    assert_eq!((bulk.done.len(), &bulk.problems), (1, &vec![]));
    bulk.done.remove(0)
}

/// The one message of a bulk action that must have failed.
pub fn refusal<T>(bulk: Result<Bulk<T>>) -> String {
    let mut bulk = bulk.unwrap();
    assert_eq!((bulk.done.len(), bulk.problems.len()), (0, 1));
    bulk.problems.remove(0).message
}

/// Every file under `root`, with its bytes and the time of its last write.
pub fn snapshot(root: &Path) -> BTreeMap<PathBuf, (Vec<u8>, std::time::SystemTime)> {
    let files = walkdir::WalkDir::new(root)
        .into_iter()
        .flatten()
        .filter(|entry| entry.file_type().is_file());
    files
        .map(|entry| {
            (
                entry.path().into(),
                (fs::read(entry.path()).unwrap(), entry.metadata().unwrap().modified().unwrap()),
            )
        })
        .collect()
}

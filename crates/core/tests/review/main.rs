//! What a reviewer is told: notes and near-duplicates.
#![allow(clippy::unwrap_used)]

mod duplicates;
mod fail_closed;
mod notes;
mod reading;
#[path = "../real_skills/mod.rs"]
mod real_skills;
#[path = "../support/mod.rs"]
mod support;

use std::fs;
use std::ops::ControlFlow;

use mori_skills_core::{Actor, Library, NewSkill, Workspace};
use tempfile::TempDir;

struct Desk {
    folder: TempDir,
    person: Workspace,
    agent: Workspace,
}

impl Desk {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let library = Library::open(&folder.path().join("library")).unwrap();
        let place = library.find_place(None, None).unwrap();
        let person = library.workspace(&place).unwrap();
        let agent = library.acting_as(Actor::Agent("Mori".into())).workspace(&place).unwrap();
        Self { folder, person, agent }
    }

    fn import(&self, id: &str, files: &[(&str, &[u8])]) {
        let source = self.folder.path().join("sources").join(id);
        for (path, bytes) in files {
            fs::create_dir_all(source.join(path).parent().unwrap()).unwrap();
            fs::write(source.join(path), bytes).unwrap();
        }
        let report = self.person.import(&source, &mut |_| ControlFlow::Continue(())).unwrap();
        assert_eq!(report.imported.len(), 1, "{report:?}");
    }
}

fn skill(name: &str, description: &str, body: &str) -> NewSkill {
    NewSkill { name: name.into(), description: description.into(), body: body.into() }
}

//! Ranking, tested through a real workspace.

mod cache;
mod naming;
mod relevance;

use std::fs;
use std::path::PathBuf;

use serde_json::json;
use tempfile::TempDir;

use super::selection::Ranking;
use crate::api::library::Library;
use crate::api::workspace::Workspace;
use crate::catalog::builtins::top_up_builtins;

pub(crate) struct Shelf {
    _home: TempDir,
    pub workspace: Workspace,
}

impl Shelf {
    pub fn empty() -> Self {
        let home = TempDir::new().unwrap();
        let library = Library::open(home.path()).unwrap();
        Self { workspace: library.peek(&library.settings().place()).unwrap(), _home: home }
    }

    pub fn with_builtins() -> Self {
        let shelf = Self::empty();
        top_up_builtins(&shelf.workspace.dir()).unwrap();
        shelf
    }

    pub fn add(&self, id: &str, description: &str, body: &str) {
        self.write(id, &format!("name: {id}\ndescription: {}", json!(description)), body);
    }

    pub fn write(&self, id: &str, frontmatter: &str, body: &str) {
        fs::create_dir_all(self.folder(id)).unwrap();
        let text = format!("---\n{frontmatter}\nversion: 1.0.0\n---\n{body}\n");
        fs::write(self.folder(id).join("SKILL.md"), text).unwrap();
    }

    pub fn folder(&self, id: &str) -> PathBuf {
        self.workspace.dir().skills_dir().join(id)
    }

    pub fn rank(&self, message: &str) -> Ranking {
        self.workspace.rank(message).unwrap()
    }

    pub fn selected(&self, message: &str) -> Vec<String> {
        self.rank(message).selected.iter().map(ToString::to_string).collect()
    }
}

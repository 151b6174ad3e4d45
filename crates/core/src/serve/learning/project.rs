//! The project that a folder belongs to, and which entries hold there.

use std::fs;
use std::path::Path;

/// Starts a project that another machine has named, since its path stays there.
const ANYWHERE: &str = "*/";

/// Where an agent is working.
#[derive(Clone, Debug)]
pub(crate) struct Project {
    /// The repository's main checkout, or else the folder itself.
    pub root: String,
    pub is_repository: bool,
}

impl Project {
    pub fn of(folder: &Path) -> Self {
        let folder = dunce::canonicalize(folder).unwrap_or_else(|_| folder.to_owned());
        let mut above = folder.ancestors().take_while(|it| !holds_many_projects(it));
        let root = above.find_map(|it| {
            let git = it.join(".git");
            let is_link = git.metadata().ok()?.is_file();
            let main = is_link.then(|| main_checkout(&git)).flatten();
            Some(main.unwrap_or_else(|| it.display().to_string()))
        });
        Self {
            is_repository: root.is_some(),
            root: root.unwrap_or_else(|| folder.display().to_string()),
        }
    }

    /// Whether an entry of the project at `root` holds here.
    pub fn is_within(&self, root: &str) -> bool {
        if root.starts_with(ANYWHERE) {
            return by_name(&self.root) == root;
        }
        let (here, root) = (Path::new(&self.root), Path::new(root));
        here == root || !self.is_repository && here.starts_with(root) && !holds_many_projects(root)
    }
}

/// A project as the person's other machines know it: by its folder's name.
pub(super) fn by_name(root: &str) -> String {
    let name = root.rsplit(['/', '\\']).find(|part| !part.is_empty());
    format!("{ANYWHERE}{}", name.unwrap_or_default())
}

/// A worktree's `.git` file points into the repository that it shares.
fn main_checkout(git: &Path) -> Option<String> {
    let link = fs::read_to_string(git).ok()?;
    let own = git.parent()?.join(link.strip_prefix("gitdir:")?.trim());
    let worktrees = own.parent().filter(|it| it.ends_with(".git/worktrees"))?;
    Some(dunce::canonicalize(worktrees.ancestors().nth(2)?).ok()?.display().to_string())
}

/// The root of a disk, or a person's home.
fn holds_many_projects(folder: &Path) -> bool {
    let is_top = |it: &Path| it.parent().is_none();
    folder.parent().is_none_or(|parent| {
        is_top(parent) && ["root", "tmp"].iter().any(|name| folder.ends_with(name))
            || parent.parent().is_some_and(is_top)
                && ["home", "Users"].iter().any(|name| parent.ends_with(name))
    })
}

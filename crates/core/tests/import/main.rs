//! Importing from each kind of source, following it, and taking originals over.
#![allow(clippy::unwrap_used)]

#[path = "../support/mod.rs"]
mod support;

mod agents;
mod git;
#[cfg(unix)]
mod links;
#[cfg(unix)]
mod packs;
mod updates;
mod zips;

use std::ops::ControlFlow;

use mori_skills_core::*;
use support::Scratch;

fn go_on(_: Progress) -> ControlFlow<()> {
    ControlFlow::Continue(())
}

fn ids(skills: &[Imported]) -> Vec<&str> {
    skills.iter().map(|skill| skill.id.as_str()).collect()
}

fn all_agents() -> ImportSource {
    ImportSource::Agents { agents: Vec::new(), projects: Vec::new() }
}

impl Scratch {
    /// A machine whose home is `home/` in the scratch folder, with git and nothing else.
    fn machine_with(&self, variables: &[(&str, &str)]) -> Machine {
        let home = self.dir.path().join("home");
        let own = ["PATH", "SystemRoot"].map(|name| Some((name.into(), std::env::var_os(name)?)));
        let fixed = [("HOME", home.to_str().unwrap()), ("GIT_CONFIG_NOSYSTEM", "1")];
        let given = fixed.iter().chain(variables).map(|(name, value)| (name.into(), value.into()));
        Machine::new(home.clone(), own.into_iter().flatten().chain(given))
    }

    fn find(&self, source: &ImportSource) -> Result<Finds> {
        self.find_skills(source, &self.machine_with(&[]), &mut go_on)
    }

    fn import_from(&self, source: &ImportSource) -> Result<ImportReport> {
        self.import_finds(&self.find(source)?, None, &mut go_on)
    }

    fn preview(&self, source: &ImportSource) -> Vec<FoundSkill> {
        self.preview_import(&self.find(source).unwrap(), &mut go_on).unwrap().skills
    }

    /// Runs git in a folder outside the library.
    fn git_in(&self, folder: &str, arguments: &[&str]) {
        let mut git = std::process::Command::new("git");
        git.env_clear().envs(std::env::var_os("PATH").map(|path| ("PATH", path)));
        git.env("HOME", self.dir.path()).env("GIT_CONFIG_NOSYSTEM", "1");
        git.current_dir(self.dir.path().join(folder));
        git.args(["-c", "user.name=t", "-c", "user.email=t@example.com"]).args(arguments);
        assert!(git.output().unwrap().status.success(), "{arguments:?}");
    }

    fn check(&self) -> ImportReport {
        self.check_for_updates(&[], &self.machine_with(&[]), &mut go_on).unwrap()
    }

    /// Writes a skill in a folder outside the library, named for that folder.
    fn source_skill(&self, folder: &str, body: &str) -> std::path::PathBuf {
        let name = folder.rsplit('/').next().unwrap();
        let file = self.outside(&format!("{folder}/SKILL.md"), support::skill_text(name, body));
        file.parent().unwrap().to_owned()
    }
}

//! Makes one agent's folder hold the copies that it should, and touches nothing else in it.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::copy::{self, Marker};
use super::edits::Fate;
use super::export::problem;
use super::fingerprint::Fingerprint;
use super::form::Form;
use super::guard;
use super::staging::{Staging, Step};
use super::targets::Target;
use crate::base::error::{OrLog, Result};
use crate::base::problem::Problem;
use crate::catalog::recording;
use crate::disk::cache;
use crate::disk::files::{is_taken, visible_names};
use crate::serve::placeholders::Folders;
use crate::serve::usable::Usable;
use crate::skill::bundle::{Bundle, BundledFile};
use crate::skill::document::Document;
use crate::skill::id::SkillId;
use crate::store::workspace::WorkspaceDir;

pub(super) struct Folder<'a> {
    pub workspace: &'a WorkspaceDir,
    pub target: &'a Target,
    pub owner: &'a str,
    pub form: &'a Form,
    /// Whether its copies are kept for a connected agent, and so made for this machine.
    pub is_kept: bool,
}

#[derive(Default)]
pub(super) struct Tally {
    pub copies: usize,
    pub written: usize,
    pub removed: usize,
    pub edited: Vec<SkillId>,
    pub problems: Vec<Problem>,
}

/// By name, the fingerprints of a skill and of its copy when the two were last seen to agree.
type Agreed = HashMap<String, [[u8; 32]; 2]>;

enum Need {
    Nothing,
    /// The copy was edited, and stays until the person has decided.
    Verdict,
    Change(Step),
}

impl Folder<'_> {
    pub fn refresh(
        &self,
        wanted: &BTreeMap<String, &Usable>,
        only: Option<&HashSet<&SkillId>>,
    ) -> Result<Tally> {
        let folder = &self.target.folder;
        guard::refuse_library(self.workspace, folder)?;
        let mut staging = Staging::new(folder, self.workspace.library())?;
        let cached: Agreed = cache::load(&self.cache_path()).unwrap_or_default();
        let mut agreed = cached.clone();
        agreed.retain(|name, _| wanted.contains_key(name));
        let names: BTreeSet<String> =
            visible_names(folder)?.into_iter().chain(wanted.keys().cloned()).collect();

        let (mut tally, mut steps) = (Tally::default(), Vec::new());
        for name in &names {
            let path = folder.join(name);
            let (skill, marker) = (wanted.get(name).copied(), Marker::read(&path, self.owner));
            let Some(id) = marker.as_ref().map(|marker| &marker.skill).or(skill.map(Usable::id))
            else {
                continue;
            };
            tally.copies += usize::from(marker.is_some());
            let is_due = only.is_none_or(|ids| ids.contains(id));
            let need = match (&marker, skill) {
                (Some(marker), Some(skill)) if self.is_copy_of(marker, skill) && !is_due => {
                    continue;
                }
                (Some(marker), _) => self.compare(&path, marker, skill, &mut agreed, &mut staging),
                (None, Some(skill)) => self.add(&path, name, skill, &mut staging),
                (None, None) => continue,
            };
            match need {
                Ok(Need::Nothing) => {}
                Ok(Need::Verdict) => tally.edited.push(id.clone()),
                Ok(Need::Change(step)) => steps.push((skill.map_or(id, Usable::id).clone(), step)),
                Err(error) => tally.problems.push(problem(id, &path, &error)),
            }
        }
        self.carry_out(&steps, &mut staging, &mut tally)?;
        if agreed != cached {
            cache::store(&self.cache_path(), &agreed);
        }
        Ok(tally)
    }

    fn is_copy_of(&self, marker: &Marker, skill: &Usable) -> bool {
        marker.skill == *skill.id() && marker.form == *self.form
    }

    fn add(&self, path: &Path, name: &str, skill: &Usable, staging: &mut Staging) -> Result<Need> {
        if is_taken(path) {
            return Err(copy::in_the_way());
        }
        let staged = self.stage(name, skill.id(), &skill.read_bundle()?, staging)?;
        Ok(Need::Change(Step { path: path.to_owned(), old: None, new: Some(staged) }))
    }

    /// What a copy of ours needs, given the skill that is to have its name.
    fn compare(
        &self,
        path: &Path,
        marker: &Marker,
        skill: Option<&Usable>,
        agreed: &mut Agreed,
        staging: &mut Staging,
    ) -> Result<Need> {
        let (name, old) = (&marker.name, Fingerprint::of(path));
        let source = skill.filter(|skill| self.is_copy_of(marker, skill));
        let source = source.map(|skill| Fingerprint::of(skill.root()));
        if source.is_some_and(|source| agreed.get(name) == Some(&[source.hash, old.hash])) {
            return Ok(Need::Nothing);
        }
        let found = copy::read(path, name)?;
        let is_intact = found.revision() == marker.written;
        if !is_intact && self.take_back(path, marker, &found)? == Fate::Waiting {
            return Ok(Need::Verdict);
        }
        let bundle = skill.map(Usable::read_bundle).transpose()?;
        let is_current = bundle.as_ref().is_some_and(|skill| skill.revision() == marker.revision);
        if let Some(source) = source.filter(|_| is_intact && is_current) {
            if source.is_settled && old.is_settled {
                agreed.insert(name.clone(), [source.hash, old.hash]);
            }
            return Ok(Need::Nothing);
        }
        copy::refuse_strays(path)?;
        let new = skill.zip(bundle).map(|(skill, it)| self.stage(name, skill.id(), &it, staging));
        Ok(Need::Change(Step { path: path.to_owned(), old: Some(old), new: new.transpose()? }))
    }

    pub fn copy_of(&self, form: &Form, skill: &Bundle, name: &str) -> Result<Bundle> {
        let mut copy = form.copy_of(skill, name)?.0;
        if !self.is_kept {
            return Ok(copy);
        }
        let (path, text) = (self.target.folder.join(name), copy.document.text());
        // In the frontmatter too: Claude Code fills in no folder in a hook's command.
        let filled = Folders::of(&skill.document, &path, None).fill(&text);
        // A quotation mark in a path may spoil the frontmatter.
        copy.document = Document::parse(filled.as_bytes(), name).unwrap_or(copy.document);
        if self.target.project.is_some() {
            // The person did not ask for it there, so it stays out of their commits.
            copy.files.insert(".gitignore".into(), BundledFile::from_bytes(b"*\n".into(), false));
        }
        Ok(copy)
    }

    fn stage(&self, name: &str, id: &SkillId, skill: &Bundle, to: &mut Staging) -> Result<PathBuf> {
        let staged = to.stage(&self.copy_of(self.form, skill, name)?)?;
        let marker = Marker {
            owner: self.owner.to_owned(),
            name: name.to_owned(),
            skill: id.clone(),
            revision: skill.revision(),
            form: self.form.clone(),
            // Read back, since some disks give every file the run bit, or none.
            written: copy::read(&staged, name)?.revision(),
            proposed: None,
        };
        marker.write(&staged).map(|()| staged)
    }

    fn carry_out(
        &self,
        steps: &[(SkillId, Step)],
        staging: &mut Staging,
        tally: &mut Tally,
    ) -> Result<()> {
        let copied = steps.iter().filter(|(_, step)| step.new.is_some());
        let copied: Vec<SkillId> = copied.map(|(id, _)| id.clone()).collect();
        if !copied.is_empty() {
            // An edit to a copy is later compared with the revision that was copied.
            recording::notice(self.workspace, &copied).or_log("recording what is published");
            staging.flush()?;
        }
        for (id, step) in steps {
            match staging.apply(step) {
                Ok(()) if step.new.is_some() => {
                    tally.written += 1;
                    tally.copies += usize::from(step.old.is_none());
                }
                Ok(()) => (tally.removed, tally.copies) = (tally.removed + 1, tally.copies - 1),
                Err(error) => tally.problems.push(problem(id, &step.path, &error)),
            }
        }
        Ok(())
    }

    fn cache_path(&self) -> PathBuf {
        let folder = blake3::hash(self.target.folder.as_os_str().as_encoded_bytes());
        let kind = if self.is_kept { "kept" } else { "published" };
        self.workspace.cache_dir().join(format!("{kind}-{}", &folder.to_hex()[..16]))
    }
}

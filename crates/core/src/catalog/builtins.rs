//! The skills that every workspace starts with, and gets again when one is missing.

use super::live::Live;
use super::{scan, versions};
use crate::base::error::Result;
use crate::disk::files::is_taken;
use crate::skill::bundle::{Bundle, Files, first_stray};
use crate::skill::document::Document;
use crate::skill::id::SkillId;
use crate::skill::lifecycle::{Lifecycle, Source};
use crate::store::activity::{Action, Event};
use crate::store::workspace::WorkspaceDir;

const AUTHOR: &str = "builtin";

macro_rules! builtins {
    ($($id:literal),* $(,)?) => { [$(($id, include_str!(concat!("../../builtins/", $id, ".md")))),*] };
}

const BUILTINS: [(&str, &str); 8] = builtins![
    "web-project-build",
    "deep-research-method",
    "polished-deliverable",
    "debugging-protocol",
    "ad-campaign-craft",
    "business-outreach",
    "social-content-engine",
    "market-competitor-scan",
];

pub(crate) fn top_up_builtins(workspace: &WorkspaceDir) -> Result<()> {
    let skills = workspace.skills_dir();
    let is_present = |id: &str| {
        is_taken(&skills.join(id).join("SKILL.md")) || is_taken(&skills.join(format!("{id}.md")))
    };
    if BUILTINS.iter().all(|(id, _)| is_present(id)) {
        return Ok(());
    }
    // A built-in that was renamed by hand must take its history along first.
    scan::scan_and_record(workspace)?;
    workspace.write(|writer| {
        for (id, text) in BUILTINS {
            let id: SkillId = id.parse()?;
            let bundle = Bundle::new(Document::parse(text.as_bytes(), id.as_str())?, Files::new());
            let lifecycle = Lifecycle {
                source: Source::Builtin,
                created_at: Some(writer.now),
                ..Lifecycle::default()
            };
            let event = Event { by: AUTHOR.to_owned(), ..workspace.event(Action::Created, &id) };
            // It is refused where the id is taken, which is how an existing file stays untouched.
            let _ = writer.attempt(|writer| versions::add(writer, bundle, &lifecycle, event));
        }
        Ok(())
    })
}

/// What to tell someone who removes `id`, if it is going to come back.
pub(crate) fn builtin_note(id: &SkillId) -> Option<String> {
    let is_builtin = BUILTINS.iter().any(|(builtin, _)| *builtin == id.folded());
    is_builtin.then(|| {
        format!(
            "'{id}' is a built-in skill, so a fresh copy comes back. To keep it from agents, switch it off"
        )
    })
}

impl Live {
    pub fn is_untouched_builtin(&self) -> bool {
        matches!(self.history.entries.as_slice(), [only] if only.info.by == AUTHOR)
            && self.bundle.document.lifecycle().source == Source::Builtin
            && matches!(first_stray(&self.location.root), Ok(None))
    }
}

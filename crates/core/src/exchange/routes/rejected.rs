//! Rejecting an import leaves its original in the agent, until the person asks to have that off too.

use super::ledger::{self, Declined, Ledger};
use super::router::Known;
use super::standing::survey;
use crate::base::error::Result;
use crate::catalog::archive::slots::{self, Shelf, not_shelved};
use crate::catalog::lookup;
use crate::catalog::scan::Card;
use crate::disk::files::read_json;
use crate::exchange::publish::plan::HasHooks;
use crate::review::proposal::{REQUEST_FILE, Request};
use crate::skill::bundle::read_document;
use crate::skill::id::SkillId;
use crate::skill::location::SKILL_FILE;
use crate::store::workspace::WorkspaceDir;

/// An original that an agent still loads, though its import or its update was rejected.
#[derive(Clone, Debug, serde::Serialize, ts_rs::TS)]
#[ts(export)]
#[non_exhaustive]
pub struct RejectedOriginal {
    /// Its name among the rejected.
    pub name: String,
    /// The agent's name.
    pub agent: String,
    /// What the agent calls it.
    pub known_as: String,
    /// Whether it can be switched off, which takes a connected agent with a setting for it.
    pub can_switch: bool,
}

/// The rejected imports and updates among `names`, each with the card by which originals are found.
fn imports(workspace: &WorkspaceDir, names: &[String]) -> Result<Vec<(Declined, Card)>> {
    let mut found = Vec::new();
    for name in names {
        let slot = slots::find_slot(workspace, Shelf::Rejected, name)?
            .ok_or_else(|| not_shelved(name, "among the rejected"))?;
        let skill: SkillId = slot.slip()?.id;
        let request = read_json::<Request>(&slot.folder.join(REQUEST_FILE)).ok().flatten();
        let file = match &request {
            None => Some(slot.folder.join(SKILL_FILE)),
            Some(Request { import_digest: None, .. }) => None,
            Some(_) => lookup::locate(workspace, skill.as_str()).ok().map(|it| it.document_path()),
        };
        // What cannot be read names no source.
        let Some(Ok((document, _))) = file.map(|it| read_document(&it, skill.as_str())) else {
            continue;
        };
        let card = Card::of(&document, None);
        let stayed_at = request.and(card.import_digest.clone());
        found.push((
            Declined { place: workspace.place().clone(), slot: slot.name, skill, stayed_at },
            card,
        ));
    }
    Ok(found)
}

pub(crate) fn originals(
    workspace: &WorkspaceDir,
    names: &[String],
    has_hooks: HasHooks,
) -> Result<Vec<RejectedOriginal>> {
    let imports = imports(workspace, names)?;
    let skills: Vec<Known> = imports.iter().map(|(it, card)| (&it.skill, card)).collect();
    Ok(survey(workspace, &skills, has_hooks, |survey| {
        let pairs =
            imports.iter().flat_map(|(it, _)| survey.agents.iter().map(move |agent| (it, agent)));
        let still_loaded = pairs.filter_map(|(declined, (post, router))| {
            let original = router.loaded(&declined.skill).next()?;
            Some(RejectedOriginal {
                name: declined.slot.clone(),
                agent: post.agent.name.to_owned(),
                known_as: original.name(),
                can_switch: post.is_governed && router.switch_of(original).is_some(),
            })
        });
        still_loaded.collect()
    }))
}

/// Notes whether their originals are to be off, for as long as they stay rejected.
pub(crate) fn decline(workspace: &WorkspaceDir, names: &[String], is_off: bool) -> Result<()> {
    let library = workspace.library();
    library.require_person("switch an agent's own skill")?;
    let _lock = ledger::lock(library)?;
    let mut ledger = Ledger::read(library)?;
    for (new, _) in imports(workspace, names)? {
        ledger.declined.retain(|old| (&old.place, &old.slot) != (&new.place, &new.slot));
        ledger.declined.extend(is_off.then_some(new));
    }
    ledger.write(library)
}

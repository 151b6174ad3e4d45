//! Tags, and switches by agent and by project.

use mori_skills_core::organise::{Switch, Tag};
use mori_skills_core::{Bulk, Result, SkillId, Workspace};

use crate::failure::Reply;
use crate::scope::At;

register!(organising);

/// Tags as they would be stored, or why one of them cannot be.
#[tauri::command]
async fn check_tags(typed: Vec<String>) -> Reply<Vec<Tag>> {
    Ok(typed.iter().map(|text| text.parse()).collect::<Result<_>>()?)
}

#[tauri::command]
async fn retag(
    place: At,
    ids: Vec<String>,
    add: Vec<Tag>,
    remove: Vec<Tag>,
) -> Reply<Bulk<SkillId>> {
    let concerned = ids.clone();
    let retag = move |workspace: &Workspace| Ok(workspace.tag_each(&ids, &add, &remove)?.into());
    place.change_skills(concerned, retag).await
}

#[tauri::command]
async fn rename_tag(place: At, tag: Tag, to: Tag) -> Reply<()> {
    place.change(move |workspace| workspace.rename_tag(&tag, &to)).await
}

#[tauri::command]
async fn switches(place: At) -> Reply<Vec<Switch>> {
    place.read(|workspace| Ok(workspace.switches())).await
}

#[tauri::command]
async fn set_switches(place: At, switches: Vec<Switch>) -> Reply<Vec<Switch>> {
    place.change(move |workspace| workspace.set_switches(&switches)).await
}

/// Each agent's id and name.
#[tauri::command]
async fn switchable_agents() -> Reply<Vec<(String, String)>> {
    Ok(Workspace::switchable_agents().iter().map(|&(id, name)| (id.into(), name.into())).collect())
}

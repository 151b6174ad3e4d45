//! Reading, changing and mending the skills of a workspace.

use mori_skills_core::merge::{Choices, MergedDraft};
use mori_skills_core::undo::Reversal;
use mori_skills_core::{
    Bulk, Change, Diff, Draft, NewSkill, NewSkillCheck, Outcome, Place, Problem, RawSkill,
    Revision, Shown, SkillDetail, SkillId, VersionInfo, Workspace,
};
use serde::Serialize;
use ts_rs::TS;

use crate::failure::Reply;
use crate::scope::{At, Home};

register!(skills);

#[tauri::command]
async fn show(place: At, id: String, version: Option<String>) -> Reply<SkillDetail> {
    place.read(move |workspace| workspace.show(&id, version.as_deref())).await
}

#[tauri::command]
async fn file_text(place: At, id: String, path: String) -> Reply<Option<String>> {
    place.read(move |workspace| workspace.file_text(&id, &path)).await
}

#[tauri::command]
async fn history(place: At, id: String) -> Reply<Vec<VersionInfo>> {
    place.read(move |workspace| workspace.history(&id)).await
}

#[tauri::command]
async fn diff(place: At, id: String, from: String, to: Option<String>) -> Reply<Diff> {
    place.read(move |workspace| workspace.diff(&id, &from, to.as_deref())).await
}

#[tauri::command]
async fn check_new(place: At, skill: NewSkill) -> Reply<NewSkillCheck> {
    place.read(move |workspace| workspace.check_new(&skill)).await
}

#[tauri::command]
async fn create(place: At, skill: NewSkill) -> Reply<Outcome> {
    place.change(move |workspace| workspace.create(&skill)).await
}

/// What came of a save.
#[derive(Serialize, TS)]
#[ts(export)]
struct Saved {
    outcome: Outcome,
    /// The skill as it is now, so that the page can show it without asking.
    skill: Option<SkillDetail>,
}

#[tauri::command]
async fn edit(place: At, id: String, change: Change) -> Reply<Saved> {
    let saved = place.change_skills(vec![id.clone()], move |workspace| {
        let outcome = workspace.edit(&id, &change)?;
        Ok(Saved { outcome, skill: workspace.show(&id, None).ok() })
    });
    saved.await
}

#[tauri::command]
async fn rollback(place: At, id: String, version: Option<String>) -> Reply<Outcome> {
    place
        .change_skills(vec![id.clone()], move |workspace| {
            workspace.rollback(&id, version.as_deref())
        })
        .await
}

#[tauri::command]
async fn undo(place: At, left: Vec<Shown>, reversal: Reversal) -> Reply<Bulk<SkillId>> {
    place.change(move |workspace| workspace.undo(&left, &reversal)).await
}

#[tauri::command]
async fn set_enabled(place: At, ids: Vec<String>, enabled: bool) -> Reply<Bulk<SkillId>> {
    place.change_skills(ids.clone(), move |workspace| workspace.set_enabled(&ids, enabled)).await
}

#[tauri::command]
async fn rename(place: At, id: String, to: String) -> Reply<Outcome> {
    place.change(move |workspace| workspace.rename(&id, &to.parse()?)).await
}

#[tauri::command]
async fn copy_to(
    home: Home,
    place: Place,
    ids: Vec<String>,
    target: Place,
) -> Reply<Bulk<Outcome>> {
    home.run(move |library| library.peek(&place)?.copy_to(&ids, &library.workspace(&target)?)).await
}

#[tauri::command]
async fn raw(place: At, id: String) -> Reply<RawSkill> {
    place.read(move |workspace| workspace.raw(&id)).await
}

#[tauri::command]
async fn check_raw(place: At, id: String, text: String) -> Reply<Option<Problem>> {
    place.read(move |workspace| Ok(workspace.check_raw(&id, &text))).await
}

#[tauri::command]
async fn mend(place: At, id: String, text: String, expect: Revision) -> Reply<Outcome> {
    place.change(move |workspace| workspace.mend(&id, &text, &expect)).await
}

#[tauri::command]
async fn outside_diff(place: At, id: String) -> Reply<Diff> {
    place.read(move |workspace| workspace.outside_diff(&id)).await
}

#[tauri::command]
async fn keep_outside(place: At, shown: Vec<Shown>) -> Reply<Bulk<SkillId>> {
    let ids = shown.iter().map(|skill| skill.id.clone()).collect();
    place.change_skills(ids, move |workspace| workspace.keep_shown(&shown).map(Bulk::from)).await
}

#[tauri::command]
async fn revert_outside(place: At, id: String) -> Reply<Outcome> {
    place.change_skills(vec![id.clone()], move |workspace| workspace.revert_outside(&id)).await
}

#[tauri::command]
async fn drafts(place: At) -> Reply<Vec<Draft>> {
    place.read(Workspace::drafts).await
}

#[tauri::command]
async fn keep_draft(place: At, draft: Draft) -> Reply<()> {
    place.read(move |workspace| workspace.keep_draft(&draft)).await
}

#[tauri::command]
async fn merge_draft(place: At, draft: Draft, choices: Choices) -> Reply<MergedDraft> {
    place.read(move |workspace| workspace.merge_draft(&draft, &choices)).await
}

#[tauri::command]
async fn draft_home(place: At, key: String) -> Reply<Option<String>> {
    place.read(move |workspace| workspace.draft_home(&key)).await
}

#[tauri::command]
async fn discard_draft(place: At, key: String) -> Reply<()> {
    place.read(move |workspace| workspace.discard_draft(&key)).await
}

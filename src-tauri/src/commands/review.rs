//! The approval lane, and what was rejected in it.

use mori_skills_core::merge::{Choices, Overlap};
use mori_skills_core::{
    Bulk, Change, Contents, Diff, DuplicatePair, NearDuplicate, Outcome, Review, Revision, Shelved,
    Shown, SkillId, Workspace,
};

use crate::failure::Reply;
use crate::scope::At;

register!(review);

#[tauri::command]
async fn review(place: At, id: String) -> Reply<Review> {
    place.read(move |workspace| workspace.review(&id)).await
}

#[tauri::command]
async fn pending_file_text(place: At, id: String, path: String) -> Reply<Option<String>> {
    place.read(move |workspace| workspace.pending_file_text(&id, &path)).await
}

#[tauri::command]
async fn revise(place: At, id: String, change: Change) -> Reply<Outcome> {
    place.change(move |workspace| workspace.revise(&id, &change)).await
}

#[tauri::command]
async fn resolve(place: At, id: String, change: Change, live: Option<Revision>) -> Reply<Outcome> {
    place.change(move |workspace| workspace.resolve(&id, &change, live.as_ref())).await
}

#[tauri::command]
async fn overlaps(place: At, id: String) -> Reply<Vec<Overlap>> {
    place.read(move |workspace| workspace.overlaps(&id)).await
}

#[tauri::command]
async fn resolve_overlaps(place: At, id: String, choices: Choices) -> Reply<Outcome> {
    place.change(move |workspace| workspace.resolve_overlaps(&id, &choices)).await
}

#[tauri::command]
async fn approve(place: At, items: Vec<Shown>) -> Reply<Bulk<Outcome>> {
    place.change(move |workspace| workspace.approve(&items)).await
}

#[tauri::command]
async fn undo_approval(place: At, approved: Vec<Outcome>) -> Reply<Bulk<SkillId>> {
    place.change(move |workspace| workspace.undo_approval(&approved)).await
}

#[tauri::command]
async fn reject(place: At, ids: Vec<String>, reason: Option<String>) -> Reply<Bulk<Outcome>> {
    place.change(move |workspace| workspace.reject(&ids, reason.as_deref())).await
}

#[tauri::command]
async fn rejected(place: At) -> Reply<Vec<Shelved>> {
    place.read(Workspace::rejected).await
}

#[tauri::command]
async fn rejected_contents(place: At, name: String) -> Reply<Contents> {
    place.read(move |workspace| workspace.rejected_contents(&name)).await
}

#[tauri::command]
async fn reopen(place: At, names: Vec<String>) -> Reply<Bulk<SkillId>> {
    place.change(move |workspace| workspace.reopen(&names)).await
}

#[tauri::command]
async fn near_duplicates(place: At, id: String) -> Reply<Vec<NearDuplicate>> {
    place.read(move |workspace| workspace.near_duplicates(&id)).await
}

#[tauri::command]
async fn compare_pending(place: At, skill: String, item: String) -> Reply<Diff> {
    place.read(move |workspace| workspace.compare_pending(&skill, &item)).await
}

#[tauri::command]
async fn duplicate_pairs(place: At) -> Reply<Vec<DuplicatePair>> {
    place.read(Workspace::duplicate_pairs).await
}

#[tauri::command]
async fn compare(place: At, first: String, second: String) -> Reply<Diff> {
    place.read(move |workspace| workspace.compare(&first, &second)).await
}

#[tauri::command]
async fn holds_outside_changes(place: At) -> Reply<bool> {
    place.read(|workspace| Ok(workspace.holds_outside_changes())).await
}

#[tauri::command]
async fn hold_outside_changes(place: At, on: bool) -> Reply<()> {
    place.change(move |workspace| workspace.hold_outside_changes(on)).await
}

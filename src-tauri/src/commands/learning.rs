//! Lessons, playbooks and memory.

use mori_skills_core::{
    Entry, EntryMark, Layer, LearnedQuery, Outcome, StoredEntries, StoredEntry, Wording, Workspace,
};

use crate::failure::Reply;
use crate::scope::At;

register!(learning);

#[tauri::command]
async fn learned(place: At, query: LearnedQuery) -> Reply<StoredEntries> {
    place.read(move |workspace| workspace.stored_entries(&query)).await
}

#[tauri::command]
async fn add_learned(place: At, layer: Layer, wording: Wording) -> Reply<Entry> {
    place.read(move |workspace| workspace.add_learned(layer, &wording)).await
}

#[tauri::command]
async fn edit_learned(
    place: At,
    id: String,
    wording: Wording,
    seen: Option<Wording>,
) -> Reply<Entry> {
    place.read(move |workspace| workspace.edit_learned(&id, &wording, seen.as_ref())).await
}

#[tauri::command]
async fn delete_learned(place: At, ids: Vec<String>) -> Reply<Vec<StoredEntry>> {
    place.read(move |workspace| workspace.delete_entries(&ids)).await
}

#[tauri::command]
async fn clear_withheld(place: At) -> Reply<Vec<StoredEntry>> {
    place.read(Workspace::clear_withheld).await
}

#[tauri::command]
async fn restore_learned(place: At, entries: Vec<StoredEntry>) -> Reply<()> {
    place.read(move |workspace| workspace.restore_entries(&entries)).await
}

#[tauri::command]
async fn switch_layer(place: At, layer: Layer, on: bool) -> Reply<()> {
    place.read(move |workspace| workspace.switch_layer(layer, on)).await
}

#[tauri::command]
async fn promote_playbook(place: At, id: String, name: Option<String>) -> Reply<Outcome> {
    place.change(move |workspace| workspace.promote_playbook(&id, name.as_deref())).await
}

#[tauri::command]
async fn new_facts(place: At) -> Reply<Vec<Entry>> {
    place.read(Workspace::new_facts).await
}

#[tauri::command]
async fn mark_entries(place: At, ids: Vec<String>, mark: EntryMark) -> Reply<Vec<StoredEntry>> {
    place.read(move |workspace| workspace.mark_entries(&ids, &mark)).await
}

//! Archiving, restoring and deleting for good.

use mori_skills_core::{Bulk, Contents, Outcome, Shelved, Workspace};

use crate::failure::Reply;
use crate::scope::At;

register!(archive);

#[tauri::command]
async fn archive(place: At, ids: Vec<String>) -> Reply<Bulk<Outcome>> {
    place.change(move |workspace| workspace.archive(&ids)).await
}

#[tauri::command]
async fn archived(place: At) -> Reply<Vec<Shelved>> {
    place.read(Workspace::archived).await
}

#[tauri::command]
async fn archived_contents(place: At, name: String) -> Reply<Contents> {
    place.read(move |workspace| workspace.archived_contents(&name)).await
}

#[tauri::command]
async fn restore(place: At, name: String, id: Option<String>) -> Reply<Outcome> {
    place
        .change(move |workspace| {
            workspace.restore(&name, id.map(|id| id.parse()).transpose()?.as_ref())
        })
        .await
}

#[tauri::command]
async fn delete_permanently(place: At, id: String) -> Reply<Outcome> {
    place.change(move |workspace| workspace.delete_permanently(&id)).await
}

#[tauri::command]
async fn delete_archived(place: At, name: String) -> Reply<Outcome> {
    place.change(move |workspace| workspace.delete_archived(&name)).await
}

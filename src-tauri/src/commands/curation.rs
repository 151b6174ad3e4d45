//! Usage, tidying up, and the activity log.

use mori_skills_core::{ActivityPage, ActivityQuery, Bulk, Diff, Outcome, Settings, Unused};

use crate::failure::Reply;
use crate::scope::{At, Home};

register!(curation);

#[tauri::command]
async fn unused(place: At, days: u32) -> Reply<Unused> {
    place.read(move |workspace| workspace.unused(days)).await
}

#[tauri::command]
async fn set_idle_threshold(home: Home, days: u32) -> Reply<Settings> {
    home.run(move |library| library.update_settings(|settings| settings.idle_over_days = days))
        .await
}

#[tauri::command]
async fn restore_all(place: At, names: Vec<String>) -> Reply<Bulk<Outcome>> {
    place.change(move |workspace| workspace.restore_all(&names)).await
}

#[tauri::command]
async fn activity(place: At, query: ActivityQuery) -> Reply<ActivityPage> {
    place.read(move |workspace| workspace.activity(&query)).await
}

#[tauri::command]
async fn activity_diff(place: At, position: u64) -> Reply<Diff> {
    place.read(move |workspace| workspace.activity_diff(position)).await
}

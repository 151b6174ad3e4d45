//! Trying a message: what an agent would be given with it.

use mori_skills_core::{Context, ContextOptions};

use crate::failure::Reply;
use crate::scope::At;

register!(context);

#[tauri::command]
async fn context(place: At, message: String) -> Reply<Context> {
    place.read(move |workspace| workspace.context(&message, ContextOptions::default())).await
}

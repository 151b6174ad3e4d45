//! How skills reach agents.

use mori_skills_core::Direction;
use mori_skills_core::clients::Client;
use mori_skills_core::routes::{AgentRoute, RejectedOriginal, RouteChanges};

use crate::failure::Reply;
use crate::machine::machine;
use crate::scope::{At, Home};

register!(routes);

#[tauri::command]
async fn routes(place: At, id: String) -> Reply<Vec<AgentRoute>> {
    place.read(move |workspace| workspace.routes(&id)).await
}

#[tauri::command]
async fn preview_routes(home: Home, client: Client, direction: Direction) -> Reply<RouteChanges> {
    let machine = machine()?;
    home.run(move |library| library.preview_routes(client, direction, &machine)).await
}

#[tauri::command]
async fn rejected_originals(place: At, names: Vec<String>) -> Reply<Vec<RejectedOriginal>> {
    place.read(move |workspace| workspace.rejected_originals(&names)).await
}

#[tauri::command]
async fn switch_rejected_originals(place: At, names: Vec<String>, enabled: bool) -> Reply<()> {
    place.change(move |workspace| workspace.switch_rejected_originals(&names, enabled)).await
}

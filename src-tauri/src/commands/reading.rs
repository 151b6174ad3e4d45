//! The pending item on show, and what becomes of it meanwhile.

use mori_skills_core::sync::Incoming;
use mori_skills_core::{Diff, Review, Revision};
use serde::Serialize;
use ts_rs::TS;

use crate::failure::Reply;
use crate::scope::At;

register!(reading);

/// A pending item as the lane shows it.
#[derive(Serialize, TS)]
#[ts(export)]
struct Reading {
    #[serde(flatten)]
    review: Review,
    /// Whether it can be approved as it stands.
    approvable: bool,
    /// What `pending_changes` compares from.
    content: Option<Revision>,
    /// The commit behind it, if a sync brought it.
    incoming: Option<Incoming>,
}

#[tauri::command]
async fn read_pending(place: At, id: String) -> Reply<Reading> {
    place
        .read(move |workspace| {
            let review = workspace.review(&id)?;
            let content = workspace.pending_content(&review.item)?;
            let incoming = workspace.incoming(&id);
            Ok(Reading { approvable: review.item.is_approvable(), content, incoming, review })
        })
        .await
}

#[tauri::command]
async fn pending_changes(place: At, id: String, since: Revision) -> Reply<Option<Diff>> {
    place.read(move |workspace| workspace.pending_changes(&id, &since)).await
}

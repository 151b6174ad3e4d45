//! Plugins, repositories and cloned collections, each handled as one thing.

use mori_skills_core::packs::{PackReview, PackSummary};
use mori_skills_core::{Bulk, ImportReport, Outcome, Progress};

use crate::failure::Reply;
use crate::job::Job;
use crate::machine::machine;
use crate::scope::At;

register!(packs);

#[tauri::command]
async fn packs(place: At) -> Reply<Vec<PackSummary>> {
    place.read(|workspace| workspace.packs()).await
}

#[tauri::command]
async fn review_pack(place: At, name: String) -> Reply<PackReview> {
    place.read(move |workspace| workspace.review_pack(&name)).await
}

#[tauri::command]
async fn update_pack(place: At, name: String, job: Job<Progress>) -> Reply<ImportReport> {
    let machine = machine()?;
    let report = place.change(move |workspace| {
        workspace.update_pack(&name, &machine, &mut |progress| job.step(progress))
    });
    report.await
}

#[tauri::command]
async fn remove_pack(place: At, name: String) -> Reply<Bulk<Outcome>> {
    place.change(move |workspace| workspace.remove_pack(&name).map(Bulk::from)).await
}

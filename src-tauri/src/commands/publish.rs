//! Exporting, and keeping agents' folders published.

use std::path::PathBuf;

use mori_skills_core::{ExportOptions, ExportReport, Problem, Progress, Publishing, SkillId};

use crate::failure::Reply;
use crate::job::Job;
use crate::machine::machine;
use crate::scope::At;

register!(publish);

/// Brings the copies up to date too, and so turns an edited copy into a proposal.
#[tauri::command]
async fn publishing(place: At) -> Reply<Publishing> {
    let machine = machine()?;
    place.read(move |workspace| workspace.publishing(&machine)).await
}

#[tauri::command]
async fn keep_published(place: At, agent: String, project: Option<PathBuf>) -> Reply<Publishing> {
    let machine = machine()?;
    place.read(move |it| it.keep_published(&agent, project.as_deref(), &machine)).await
}

#[tauri::command]
async fn stop_publishing(place: At, agent: String, project: Option<PathBuf>) -> Reply<Publishing> {
    let machine = machine()?;
    place.read(move |it| it.stop_publishing(&agent, project.as_deref(), &machine)).await
}

#[tauri::command]
async fn lagging_copies(place: At, ids: Vec<SkillId>) -> Reply<Vec<Problem>> {
    place.read(move |workspace| workspace.lagging_copies(&ids.iter().collect())).await
}

/// When cancelled it writes nothing, and fails with the kind `cancelled`.
#[tauri::command]
async fn export_skills(
    place: At,
    options: ExportOptions,
    job: Job<Progress>,
) -> Reply<ExportReport> {
    place.read(move |workspace| workspace.export(&options, &mut |step| job.step(step))).await
}

//! Importing a folder or a file.

use std::path::PathBuf;

use mori_skills_core::{ImportReport, Progress};

use super::Handle;
use crate::failure::Reply;
use crate::job::Job;
use crate::scope::At;

pub const HANDLE: Handle = tauri::generate_handler![import_path];

#[tauri::command]
async fn import_path(place: At, path: PathBuf, job: Job<Progress>) -> Reply<ImportReport> {
    place.change(move |workspace| workspace.import(&path, &mut |progress| job.step(progress))).await
}

//! Importing, checking for updates, and taking originals over. A cancelled job changes nothing.

use std::path::PathBuf;
use std::sync::Mutex;

use mori_skills_core::packs::{LiveOriginal, Previewed};
use mori_skills_core::{Bulk, Finds, ImportReport, ImportSource, Original, Progress};

use crate::failure::Reply;
use crate::job::Job;
use crate::locked;
use crate::machine::machine;
use crate::scope::{At, Home};

register!(import);

/// The last preview of a zip, folder or repository, so that the import is of the commit that was shown.
static PREVIEWED: Mutex<Option<(ImportSource, Finds)>> = Mutex::new(None);

#[tauri::command]
async fn import_path(place: At, path: PathBuf, job: Job<Progress>) -> Reply<ImportReport> {
    place.change(move |workspace| workspace.import(&path, &mut |progress| job.step(progress))).await
}

#[tauri::command]
async fn preview_import(place: At, source: ImportSource, job: Job<Progress>) -> Reply<Previewed> {
    let machine = machine()?;
    let preview = place.read(move |workspace| {
        let finds = workspace.find_skills(&source, &machine, &mut |progress| job.step(progress))?;
        let preview = workspace.preview_with_packs(&finds, &mut |progress| job.step(progress))?;
        if !matches!(source, ImportSource::Agents { .. }) {
            *locked(&PREVIEWED) = Some((source, finds));
        }
        Ok(preview)
    });
    preview.await
}

/// `chosen` holds the `from` of each skill.
#[tauri::command]
async fn import_chosen(
    place: At,
    source: ImportSource,
    chosen: Vec<String>,
    job: Job<Progress>,
) -> Reply<ImportReport> {
    let machine = machine()?;
    let report = place.change(move |workspace| {
        let previewed = locked(&PREVIEWED).take_if(|(shown, _)| *shown == source);
        let finds = match previewed {
            Some((_, finds)) => finds,
            None => workspace.find_skills(&source, &machine, &mut |progress| job.step(progress))?,
        };
        workspace.import_finds(&finds, Some(&chosen), &mut |progress| job.step(progress))
    });
    report.await
}

/// Removes what was fetched for the last preview.
#[tauri::command]
async fn forget_preview() -> Reply<()> {
    let previewed = locked(&PREVIEWED).take();
    super::blocking(move || {
        drop(previewed);
        Ok(())
    })
    .await
}

/// Without ids, it checks every imported skill.
#[tauri::command]
async fn check_for_updates(place: At, ids: Vec<String>, job: Job<Progress>) -> Reply<ImportReport> {
    let machine = machine()?;
    let report = place.change(move |workspace| {
        workspace.check_for_updates(&ids, &machine, &mut |progress| job.step(progress))
    });
    report.await
}

#[tauri::command]
async fn live_originals(place: At, source: ImportSource) -> Reply<Vec<LiveOriginal>> {
    let machine = machine()?;
    let live = place.read(move |workspace| {
        let go_on = &mut |_| std::ops::ControlFlow::Continue(());
        workspace.live_originals(&workspace.find_skills(&source, &machine, go_on)?)
    });
    live.await
}

#[tauri::command]
async fn take_over(place: At, source: ImportSource, ids: Vec<String>) -> Reply<Bulk<Original>> {
    let machine = machine()?;
    let moved = place.change(move |workspace| {
        let go_on = &mut |_| std::ops::ControlFlow::Continue(());
        workspace.take_over(&workspace.find_skills(&source, &machine, go_on)?, &ids)
    });
    moved.await
}

#[tauri::command]
async fn originals(home: Home) -> Reply<Vec<Original>> {
    home.run(|library| library.originals()).await
}

#[tauri::command]
async fn give_back(home: Home, names: Vec<String>) -> Reply<Bulk<Original>> {
    home.run(move |library| library.give_back(&names)).await
}

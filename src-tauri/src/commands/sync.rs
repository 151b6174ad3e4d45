//! The person's other machines and their teams, and a library folder that another program syncs.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use mori_skills_core::sync::{Remote, SharePreview, Sharing, SyncReport};
use mori_skills_core::{Library, Place, Result, Shown};
use tauri::ipc::Channel;
use tauri::{AppHandle, Manager};

use super::blocking;
use crate::failure::{Failure, Reply};
use crate::job::Job;
use crate::machine::machine;
use crate::scope::Home;
use crate::syncing::{SyncStatus, Syncer, Turn};

register!(sync);

/// Sends how the remotes stand, now and after each change. If there are any, syncing begins.
#[tauri::command]
async fn follow_sync(app: AppHandle, page: Channel<SyncStatus>) -> Reply<()> {
    blocking(move || {
        app.state::<Arc<Syncer>>().follow(page);
        Ok(())
    })
    .await
}

/// Says that the person is back at the window.
#[tauri::command]
async fn catch_up_sync(app: AppHandle) -> Reply<()> {
    blocking(move || {
        app.state::<Arc<Syncer>>().returned();
        Ok(())
    })
    .await
}

#[tauri::command]
async fn sync_now(app: AppHandle) -> Reply<SyncReport> {
    in_turn(app, |turn| turn.sync(None, &|| false)).await
}

#[tauri::command]
async fn add_own_remote(
    app: AppHandle,
    name: String,
    url: String,
    job: Job<()>,
) -> Reply<SyncReport> {
    in_turn(app, move |turn| {
        join(turn, &name, &job, |library| library.add_own_remote(&name, &expanded(&url)))
    })
    .await
}

#[tauri::command]
async fn add_team_remote(
    app: AppHandle,
    place: Place,
    name: String,
    url: String,
    folder: Option<String>,
    job: Job<()>,
) -> Reply<SyncReport> {
    in_turn(app, move |turn| {
        join(turn, &name, &job, |library| {
            library.peek(&place)?.add_team_remote(&name, &expanded(&url), folder.as_deref())
        })
    })
    .await
}

/// No shell has expanded a `~` that was typed in the window.
fn expanded(url: &str) -> String {
    let in_home = url.strip_prefix("~/").and_then(|rest| Some(std::env::home_dir()?.join(rest)));
    in_home.map_or(url.to_owned(), |path| path.to_string_lossy().into_owned())
}

#[tauri::command]
async fn remove_remote(app: AppHandle, name: String) -> Reply<()> {
    in_turn(app, move |turn| Ok(turn.library()?.remove_remote(&name)?)).await
}

#[tauri::command]
async fn rejoin_remote(app: AppHandle, name: String) -> Reply<SyncReport> {
    in_turn(app, move |turn| {
        turn.library()?.rejoin_remote(&name)?;
        turn.sync(Some(&name), &|| false)
    })
    .await
}

#[tauri::command]
async fn preview_share(
    app: AppHandle,
    place: Place,
    ids: Vec<String>,
    team: String,
    job: Job<()>,
) -> Reply<Vec<SharePreview>> {
    in_turn(app, move |turn| {
        let library = turn.library()?;
        // The preview would make the first sync itself, and that could not be cancelled.
        if never_synced(&library, &team)?.is_some() {
            turn.sync(Some(&team), &|| job.cancelled.load(Ordering::Relaxed))?;
            if let Some(message) = never_synced(&library, &team)?.and_then(|it| it.message) {
                return Err(Failure { kind: "network", message });
            }
        }
        Ok(library.peek(&place)?.preview_share(&ids, &team, &machine()?)?)
    })
    .await
}

/// Takes back skills that were shared and that no sync has sent yet.
#[tauri::command]
async fn withdraw_share(app: AppHandle, place: Place, ids: Vec<String>, team: String) -> Reply<()> {
    in_turn(app, move |turn| {
        turn.library()?.peek(&place)?.withdraw_share(&ids, &team)?;
        Ok(())
    })
    .await
}

/// Sends the skills as they were shown. What the remote does not take waits for the next sync.
#[tauri::command]
async fn share(
    app: AppHandle,
    place: Place,
    shown: Vec<Shown>,
    team: String,
    branch: Option<String>,
) -> Reply<SyncReport> {
    in_turn(app, move |turn| {
        turn.library()?.peek(&place)?.share(&shown, &team, branch.as_deref(), &machine()?)?;
        turn.sync(Some(&team), &|| false)
    })
    .await
}

#[tauri::command]
async fn sharing(home: Home) -> Reply<Sharing> {
    home.run(|library| Ok(library.sharing())).await
}

#[tauri::command]
async fn set_shared(home: Home, shared: Option<bool>) -> Reply<Sharing> {
    home.run(move |library| library.set_shared(shared)).await
}

async fn in_turn<T: Send + 'static>(
    app: AppHandle,
    work: impl FnOnce(&Turn) -> Reply<T> + Send + 'static,
) -> Reply<T> {
    blocking(move || app.state::<Arc<Syncer>>().in_turn(work)).await
}

fn never_synced(library: &Library, name: &str) -> Result<Option<Remote>> {
    Ok(library.remotes()?.into_iter().find(|it| it.name == name && it.synced_at.is_none()))
}

/// Adds a remote and syncs with it. One that gives nothing is not kept, so a typo leaves no trace.
fn join(
    turn: &Turn,
    name: &str,
    job: &Job<()>,
    add: impl FnOnce(&Library) -> Result<()>,
) -> Reply<SyncReport> {
    let library = turn.library()?;
    add(&library)?;
    let failure = match turn.sync(Some(name), &|| job.cancelled.load(Ordering::Relaxed)) {
        Err(failure) => failure,
        Ok(report) if !report.received.is_empty() || !report.pending.is_empty() => {
            return Ok(report);
        }
        Ok(report) => match never_synced(&library, name)?.and_then(|it| it.message) {
            Some(message) => Failure { kind: "network", message },
            None => return Ok(report),
        },
    };
    library.remove_remote(name)?;
    Err(failure)
}

//! The library as a whole: its profiles, workspaces and settings.

use std::path::PathBuf;

use mori_skills_core::{Draft, Library, Place, Profile, Removed, Result, Settings};
use serde::Serialize;
use tauri::ipc::Channel;
use tauri::{AppHandle, Manager};
use ts_rs::TS;

use super::blocking;
use crate::failure::Reply;
use crate::feed::Feed;
use crate::machine::on_this_machine;
use crate::rows::Update;
use crate::scope::Home;

register!(places);

/// What the window shows of the library beside one workspace.
#[derive(Serialize, TS)]
#[ts(export)]
struct Overview {
    /// The library's folder.
    home: PathBuf,
    /// The person's home folder, which paths show as `~`.
    user_home: Option<PathBuf>,
    /// The active workspace.
    place: Place,
    /// Every profile, with its workspaces.
    profiles: Vec<Profile>,
    /// The workspaces and profiles that can be brought back.
    removed: Vec<Removed>,
    /// The library's settings.
    settings: Settings,
}

impl Overview {
    fn of(library: &Library) -> Result<Self> {
        Ok(Self {
            home: library.home().to_owned(),
            user_home: std::env::home_dir(),
            place: library.find_place(None, None)?,
            profiles: library.profiles()?,
            removed: library.removed()?,
            settings: library.settings(),
        })
    }
}

/// All that the first screen needs, since each trip to the page delays the start.
#[derive(Serialize, TS)]
#[ts(export)]
struct Opened {
    /// The library, with its active workspace.
    overview: Overview,
    /// That workspace's unsaved text, unless it cannot be read.
    drafts: Option<Vec<Draft>>,
    /// Its rows.
    rows: Update,
}

/// Opens the library, making it if there is none, and has `page` follow its active workspace.
#[tauri::command]
async fn open_library(
    app: AppHandle,
    home: Home,
    first: Vec<String>,
    page: Channel<Update>,
) -> Reply<Opened> {
    blocking(move || {
        let library = on_this_machine(Library::open(&home.0)?);
        let overview = Overview::of(&library)?;
        let place = &overview.place;
        let rows = app.state::<Feed>().follow(app.clone(), &library, place, &first, page)?;
        let drafts = library.peek(place).and_then(|workspace| workspace.drafts()).ok();
        Ok(Opened { overview, drafts, rows })
    })
    .await
}

/// For a refresh: it never makes a library.
#[tauri::command]
async fn overview(home: Home) -> Reply<Overview> {
    home.run(Overview::of).await
}

/// Says that the page shows the rows of `place`, so that watching the disk may begin.
#[tauri::command]
async fn rows_shown(app: AppHandle, home: Home, place: Place) -> Reply<()> {
    blocking(move || {
        app.state::<Feed>().watch(&home.0, &place);
        Ok(())
    })
    .await
}

#[tauri::command]
async fn switch_to(home: Home, place: Place) -> Reply<()> {
    home.run(move |library| library.switch(&place)).await
}

#[tauri::command]
async fn create_profile(home: Home, name: String) -> Reply<Place> {
    home.run(move |library| library.create_profile(&name)).await
}

#[tauri::command]
async fn create_workspace(home: Home, profile: String, name: String) -> Reply<Place> {
    home.run(move |library| library.create_workspace(&profile, &name)).await
}

#[tauri::command]
async fn rename_profile(home: Home, profile: String, name: String) -> Reply<()> {
    home.run(move |library| library.rename_profile(&profile, &name)).await
}

#[tauri::command]
async fn rename_workspace(home: Home, place: Place, name: String) -> Reply<()> {
    home.run(move |library| library.rename_workspace(&place, &name)).await
}

#[tauri::command]
async fn remove_profile(home: Home, profile: String) -> Reply<Removed> {
    home.run(move |library| library.remove_profile(&profile)).await
}

#[tauri::command]
async fn remove_workspace(home: Home, place: Place) -> Reply<Removed> {
    home.run(move |library| library.remove_workspace(&place)).await
}

#[tauri::command]
async fn bring_back(home: Home, key: String) -> Reply<Place> {
    home.run(move |library| library.bring_back(&key)).await
}

#[tauri::command]
async fn set_budget(home: Home, budget: usize) -> Reply<Settings> {
    home.run(move |library| library.update_settings(|settings| settings.budget = budget)).await
}

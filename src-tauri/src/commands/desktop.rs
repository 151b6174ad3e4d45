//! What the page asks of the desktop: dialogs, the browser, the file manager and its own frame.

use std::path::PathBuf;

use serde::Deserialize;
use tauri::{State, Url, WebviewWindow};
use tauri_plugin_dialog::{DialogExt, FileDialogBuilder, FilePath};
use ts_rs::TS;

use super::blocking;
use crate::failure::{Failure, Reply};
use crate::job::Jobs;
use crate::window::{self, Closing};

register!(desktop);

#[tauri::command]
async fn pick_folder(window: WebviewWindow, title: String) -> Reply<Option<PathBuf>> {
    blocking(move || chosen(dialog(&window, title).blocking_pick_folder())).await
}

#[tauri::command]
async fn pick_file(
    window: WebviewWindow,
    title: String,
    extensions: Vec<String>,
) -> Reply<Option<PathBuf>> {
    blocking(move || {
        let extensions: Vec<&str> = extensions.iter().map(String::as_str).collect();
        let mut dialog = dialog(&window, title);
        if !extensions.is_empty() {
            dialog = dialog.add_filter(format!(".{}", extensions.join(", .")), &extensions);
        }
        chosen(dialog.blocking_pick_file())
    })
    .await
}

/// Like every dialog, it gives nothing when it is dismissed.
#[tauri::command]
async fn pick_save_file(
    window: WebviewWindow,
    title: String,
    name: String,
) -> Reply<Option<PathBuf>> {
    blocking(move || chosen(dialog(&window, title).set_file_name(name).blocking_save_file())).await
}

fn dialog(window: &WebviewWindow, title: String) -> FileDialogBuilder<tauri::Wry> {
    let dialog = window.dialog().file().set_parent(window).set_title(title);
    // GTK would start in "Recent", where it accepts no typed folder.
    match std::env::home_dir().filter(|_| cfg!(target_os = "linux")) {
        Some(home) => dialog.set_directory(home),
        None => dialog,
    }
}

fn chosen(path: Option<FilePath>) -> Reply<Option<PathBuf>> {
    path.map(FilePath::into_path).transpose().map_err(Failure::system)
}

/// A link comes from a skill's text, so it may name nothing but a web page.
#[tauri::command]
async fn open_link(url: String) -> Reply<()> {
    let Some(page) = Url::parse(&url).ok().filter(|url| matches!(url.scheme(), "http" | "https"))
    else {
        let message = format!("Only http and https links are opened, not {url}");
        return Err(Failure { kind: "refused", message });
    };
    blocking(move || tauri_plugin_opener::open_url(page, None::<&str>).map_err(Failure::system))
        .await
}

/// Shows the item in its folder. Opening it instead could run it.
#[tauri::command]
async fn reveal(path: PathBuf) -> Reply<()> {
    blocking(move || {
        tauri_plugin_opener::reveal_item_in_dir(&path).map_err(|cause| {
            Failure::system(format!("The file manager could not show {}: {cause}", path.display()))
        })
    })
    .await
}

/// The colours of the window's frame.
#[derive(Deserialize, TS)]
#[serde(rename_all = "lowercase")]
enum FrameTheme {
    Light,
    Dark,
}

/// Sets the title bar's theme. Without one it follows the system.
#[tauri::command]
async fn set_theme(window: WebviewWindow, theme: Option<FrameTheme>) -> Reply<()> {
    let theme = theme.map(|theme| match theme {
        FrameTheme::Light => tauri::Theme::Light,
        FrameTheme::Dark => tauri::Theme::Dark,
    });
    blocking(move || Ok(window::set_theme(&window, theme)?)).await
}

#[tauri::command]
fn answer_closing(closing: State<Closing>, agreed: bool) {
    closing.answer(agreed);
}

#[tauri::command]
fn cancel_job(jobs: State<Jobs>, id: u32) {
    jobs.cancel(id);
}

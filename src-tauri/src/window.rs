//! The one window: how it opens, where it may go, its theme, and how it closes.

use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::time::Duration;

use tauri::webview::NewWindowResponse;
use tauri::window::Color;
use tauri::{
    AppHandle, Emitter, Manager, Theme, Url, WebviewUrl, WebviewWindow, WebviewWindowBuilder,
    WindowEvent,
};

use crate::locked;

/// The page's own background, shown until it paints.
const LIGHT: Color = Color(0xfc, 0xfb, 0xf8, 0xff);
const DARK: Color = Color(0x19, 0x1b, 0x18, 0xff);

/// A page that hangs must not keep the window open for ever.
const CLOSING_PATIENCE: Duration = Duration::from_secs(5);

/// Carries the page's answer to a request to close.
#[derive(Default)]
pub struct Closing(Mutex<Option<Sender<bool>>>);

impl Closing {
    pub fn answer(&self, may_close: bool) {
        if let Some(waiting) = locked(&self.0).take() {
            // Nobody listens once the patience has run out.
            let _ = waiting.send(may_close);
        }
    }
}

pub fn open(app: &AppHandle) -> tauri::Result<WebviewWindow> {
    app.manage(Closing::default());
    let chosen = remembered_theme(app);
    let window = WebviewWindowBuilder::new(app, "main", WebviewUrl::default())
        .title("Mori Skills")
        .inner_size(1180.0, 800.0)
        .min_inner_size(720.0, 480.0)
        .prevent_overflow()
        .theme(chosen)
        .visible(false)
        .zoom_hotkeys_enabled(cfg!(windows))
        .on_navigation(is_own_page)
        .on_new_window(|_, _| NewWindowResponse::Deny)
        .on_download(|_, _| false)
        .build()?;
    let dark = chosen.or_else(|| window.theme().ok()) == Some(Theme::Dark);
    window.set_background_color(Some(if dark { DARK } else { LIGHT }))?;
    window.show()?;

    let closing = window.clone();
    window.on_window_event(move |event| {
        if let WindowEvent::CloseRequested { api, .. } = event {
            api.prevent_close();
            close_when_page_agrees(closing.clone());
        }
    });
    Ok(window)
}

pub fn bring_forward(window: &WebviewWindow) {
    if window.unminimize().and_then(|()| window.set_focus()).is_err() {
        tracing::warn!("the window could not be brought forward");
    }
}

/// Sets the frame's theme, and keeps it for the moment before the next start's page has loaded.
pub fn set_theme(window: &WebviewWindow, theme: Option<Theme>) -> tauri::Result<()> {
    let app = window.app_handle();
    if theme != remembered_theme(app) {
        window.set_theme(theme)?;
        std::fs::create_dir_all(app.path().app_config_dir()?)?;
        std::fs::write(theme_file(app)?, serde_json::to_vec(&theme)?)?;
    }
    Ok(())
}

fn remembered_theme(app: &AppHandle) -> Option<Theme> {
    serde_json::from_slice(&std::fs::read(theme_file(app).ok()?).ok()?).ok()?
}

fn theme_file(app: &AppHandle) -> tauri::Result<PathBuf> {
    Ok(app.path().app_config_dir()?.join("theme.json"))
}

fn is_own_page(url: &Url) -> bool {
    let (scheme, host) =
        if cfg!(windows) { ("http", "tauri.localhost") } else { ("tauri", "localhost") };
    url.scheme() == scheme
        && url.host_str() == Some(host)
        && url.port().is_none()
        && matches!(url.path(), "" | "/" | "/index.html")
}

/// Gives the page the time to store unsaved text.
fn close_when_page_agrees(window: WebviewWindow) {
    let (sender, answer) = channel();
    if locked(&window.state::<Closing>().0).replace(sender).is_none()
        && window.emit("closing", ()).is_err()
    {
        tracing::warn!("the page was not told that the window is closing");
    }
    std::thread::spawn(move || match answer.recv_timeout(CLOSING_PATIENCE) {
        Ok(true) | Err(RecvTimeoutError::Timeout) => {
            if window.destroy().is_err() {
                tracing::error!("the window could not be closed");
            }
        }
        // The page refused, or a newer request is waiting for it.
        Ok(false) | Err(RecvTimeoutError::Disconnected) => {}
    });
}

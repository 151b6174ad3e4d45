//! How rows travel to the page.

use tauri::{AppHandle, Manager};

use crate::rows::Update;

/// An update as JSON.
pub struct Message(String);

impl Message {
    /// Paths are all that JSON can refuse, and a library's are valid Unicode.
    pub fn of(update: &Update) -> Self {
        Self(serde_json::to_string(update).unwrap_or_default())
    }
}

/// The page's number for one following of a workspace, by which it drops an earlier one's updates.
#[derive(Clone, Copy, PartialEq)]
pub struct Subscriber(pub u32);

impl Subscriber {
    /// WebKit reads a script of this very shape as plain JSON. For a large catalog that is twice
    /// as fast as a channel, whose message it passes on in small pieces.
    pub fn send(self, app: &AppHandle, Message(update): &Message) {
        if let Some(window) = app.get_webview_window("main") {
            let _ = window.eval(format!("window.takeRows([{},{update}])", self.0));
        }
    }
}

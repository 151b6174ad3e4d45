//! An empty Tauri window, the yardstick of the window's benchmark.

use std::borrow::Cow;

use tauri::utils::assets::{AssetKey, AssetsIter, CspHash};
use tauri::{WebviewUrl, WebviewWindowBuilder};

/// One command and one line of text: the least that a usable page does.
const PAGE: &str = "<!doctype html><script src=start.js defer></script><body>";
const SCRIPT: &str = "__TAURI_INTERNALS__.invoke('greet').then((text) => {
    const line = document.body.appendChild(document.createElement('p'));
    line.textContent = text;
});";

struct Page;

impl tauri::Assets<tauri::Wry> for Page {
    fn get(&self, key: &AssetKey) -> Option<Cow<'_, [u8]>> {
        Some(if key.as_ref().ends_with(".js") { SCRIPT } else { PAGE }.as_bytes().into())
    }

    fn iter(&self) -> Box<AssetsIter<'_>> {
        Box::new(std::iter::empty())
    }

    fn csp_hashes(&self, _page: &AssetKey) -> Box<dyn Iterator<Item = CspHash<'_>> + '_> {
        Box::new(std::iter::empty())
    }
}

#[tauri::command]
async fn greet() -> &'static str {
    "Ready"
}

fn main() -> tauri::Result<()> {
    tauri::Builder::default()
        .invoke_handler(tauri::generate_handler![greet])
        .setup(|app| {
            WebviewWindowBuilder::new(app, "main", WebviewUrl::default())
                .title("Mori Skills")
                .inner_size(1180.0, 800.0)
                .build()?;
            Ok(())
        })
        .run(tauri::generate_context!(assets = Page))
}

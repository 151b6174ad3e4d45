//! The menu bar of macOS, whose Edit menu is what makes copying and pasting work there.

use tauri::menu::{Menu, MenuItem, MenuItemKind};
use tauri::{Manager, WebviewWindow};

const QUIT: &str = "quit";

/// The standard Quit ends the process without asking the window, which may hold unsaved text.
pub fn quit_by_closing(window: &WebviewWindow) -> tauri::Result<()> {
    let app = window.app_handle();
    let menu = Menu::default(app)?;
    // The first menu is the app's own, and its last item is Quit.
    if let Some(MenuItemKind::Submenu(own)) = menu.items()?.first() {
        own.remove_at(own.items()?.len().saturating_sub(1))?;
        own.append(&MenuItem::with_id(app, QUIT, "Quit Mori Skills", true, Some("CmdOrCtrl+Q"))?)?;
    }
    app.set_menu(menu)?;
    let window = window.clone();
    app.on_menu_event(move |_, event| {
        if event.id() == QUIT && window.close().is_err() {
            tracing::error!("the window could not be asked to close");
        }
    });
    Ok(())
}

//! The Mori Skills window.

#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

mod allowed;
mod announce;
mod commands;
mod delta;
mod drawing;
mod embedding;
mod failure;
mod feed;
mod instance;
mod job;
mod machine;
mod memory;
mod menu;
mod page;
mod rows;
mod scope;
mod syncing;
#[cfg(test)]
mod typescript;
mod window;

use std::error::Error;
use std::ffi::OsString;
use std::process::ExitCode;
use std::sync::{Mutex, MutexGuard, PoisonError};

use clap::Parser;
use etcetera::base_strategy::{BaseStrategy, choose_native_strategy};
use tauri::{Manager, RunEvent};
use tauri_plugin_window_state::StateFlags;

use announce::Announcer;
use feed::Feed;
use instance::Instance;
use syncing::Syncer;

/// Opens the Mori Skills window. The command line is the program `mori-skills`.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    /// The library's folder [default: mori-skills in the system's data folder]
    #[arg(long, env = "MORI_SKILLS_HOME", value_name = "DIR")]
    home: Option<OsString>,
}

fn main() -> ExitCode {
    // SAFETY: no other thread has started.
    #[expect(unsafe_code)]
    unsafe {
        drawing::suit_the_machine();
    }
    match run(Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            tracing::error!(cause = &*error, "the window did not start");
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run(arguments: Arguments) -> Result<(), Box<dyn Error>> {
    let given = arguments.home.filter(|home| !home.is_empty()).map(machine::as_typed);
    let home =
        given.or_else(|| Some(choose_native_strategy().ok()?.data_dir().join("mori-skills")));
    let home = std::path::absolute(home.ok_or("This system has no data folder: pass --home DIR")?)?;
    mori_skills_log::start("window", &home);
    let instance = match Instance::claim(&home) {
        Ok(None) => {
            eprintln!("Mori Skills is already open on {}", home.display());
            return Ok(());
        }
        Ok(instance) => instance,
        // Two windows on one library do no harm, so this is no reason to show none.
        Err(cause) => {
            eprintln!("warning: cannot tell whether this library is open already: {cause}");
            None
        }
    };
    if cfg!(target_os = "linux")
        && ["DISPLAY", "WAYLAND_DISPLAY"].iter().all(|name| std::env::var_os(name).is_none())
    {
        return Err("There is no display for a window. `mori-skills` works without one.".into());
    }

    let remembered = StateFlags::SIZE | StateFlags::POSITION | StateFlags::MAXIMIZED;
    let syncer = Syncer::new(home.clone());
    tauri::Builder::default()
        .plugin(tauri_plugin_dialog::init())
        .plugin(tauri_plugin_notification::init())
        .plugin(tauri_plugin_window_state::Builder::new().with_state_flags(remembered).build())
        .manage(job::Jobs::default())
        .manage(scope::Home(home.clone()))
        .manage(Feed::default())
        .manage(syncer.clone())
        .invoke_handler(commands::dispatch)
        .setup(move |app| {
            app.manage(Announcer::start(app.handle().clone(), home.clone()));
            let handle = app.handle().clone();
            std::thread::spawn(move || handle.state::<Feed>().read_ahead(&home));
            let window = window::open(app.handle())?;
            if cfg!(target_os = "macos") {
                menu::quit_by_closing(&window)?;
            }
            machine::keep_command_line_soon();
            if let Some(mut instance) = instance {
                if let Err(cause) = instance.on_ring(move || window::bring_forward(&window)) {
                    eprintln!("warning: a second start will not raise this window: {cause}");
                }
                app.manage(Mutex::new(instance));
            }
            Ok(())
        })
        .build(page::context())?
        .run(move |_, event| {
            if let RunEvent::Exit = event {
                syncer.stop();
            }
        });
    Ok(())
}

/// Nothing here is left half-changed by a panic, so a poisoned lock is as good as any.
fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

//! The commands that the page can call: a file for each feature, a few lines for each command.
//!
//! A new file needs a `mod` line here and `register!(its_name);` at its top. On the page, `At` is a
//! `Place`, a `Job` is an optional last argument with `onProgress` and `signal`, a trailing `Option`
//! may be left out, and a `Reply` is a promise. Any other type must derive `ts_rs::TS`.

use tauri::ipc::Invoke;

use crate::failure::Reply;

/// Offers every `#[tauri::command]` of the named file to the page. The build script finds them.
macro_rules! register {
    ($file:ident) => {
        include!(concat!(env!("OUT_DIR"), "/commands-", stringify!($file), ".rs"));
    };
}

mod agents;
mod archive;
mod curation;
mod desktop;
mod import;
mod learn;
mod learning;
mod model;
mod organising;
mod packs;
mod places;
mod publish;
mod reading;
mod requests;
mod review;
mod routes;
mod skills;
mod sync;

// Defines `FEATURES` and `SIGNATURES`, with an item for each of these files.
include!(concat!(env!("OUT_DIR"), "/commands.rs"));

/// Says whether the command was one of its own.
type Handle = fn(Invoke) -> bool;

pub fn dispatch(invoke: Invoke) -> bool {
    FEATURES.iter().any(|handle| {
        let (message, resolver) = (invoke.message.clone(), invoke.resolver.clone());
        handle(Invoke { message, resolver, acl: invoke.acl.clone() })
    })
}

/// Runs `work` where it may wait for the disk or a lock without holding anything else up.
pub async fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> Reply<T> + Send + 'static,
) -> Reply<T> {
    tauri::async_runtime::spawn_blocking(work).await?
}

#[test]
fn export_bindings_of_commands() {
    let mut commands = crate::typescript::Commands::new(ts_rs::Config::from_env());
    SIGNATURES.iter().for_each(|describe| describe(&mut commands));
    commands.write();
}

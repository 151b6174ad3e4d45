//! The commands that the page can call: a file for each feature, a few lines for each command.

use tauri::ipc::Invoke;

use crate::failure::Reply;

mod agents;
mod archive;
mod context;
mod curation;
mod desktop;
mod import;
mod learn;
mod learning;
mod places;
mod publish;
mod review;
mod skills;

#[rustfmt::skip]
const FEATURES: &[Handle] = &[
    agents::HANDLE,
    archive::HANDLE,
    context::HANDLE,
    curation::HANDLE,
    desktop::HANDLE,
    import::HANDLE,
    learn::HANDLE,
    learning::HANDLE,
    places::HANDLE,
    publish::HANDLE,
    review::HANDLE,
    skills::HANDLE,
];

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

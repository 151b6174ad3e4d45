//! What a command works on: the library, or the workspace that the page names in the call.

use std::path::PathBuf;

use mori_skills_core::{Library, Place, Result, Workspace};
use tauri::ipc::{CommandArg, CommandItem, InvokeError};
use tauri::{AppHandle, Manager, Wry};

use crate::commands::blocking;
use crate::failure::Reply;
use crate::feed::Feed;
use crate::machine::on_this_machine;

/// The library's folder. As a command's argument it takes nothing from the page.
#[derive(Clone)]
pub struct Home(pub PathBuf);

impl Home {
    /// Runs an operation of the library. One that was removed meanwhile is not made again, since
    /// the person may be putting a backup in its place.
    pub async fn run<T: Send + 'static>(
        self,
        operation: impl FnOnce(&Library) -> Result<T> + Send + 'static,
    ) -> Reply<T> {
        blocking(move || Ok(operation(&on_this_machine(Library::existing(&self.0)?))?)).await
    }
}

impl<'de> CommandArg<'de, Wry> for Home {
    fn from_command(command: CommandItem<'de, Wry>) -> Result<Self, InvokeError> {
        Ok(command.message.webview().state::<Self>().inner().clone())
    }
}

/// A command's argument `place`. Each call names its own, so a switch cannot misdirect a save.
pub struct At {
    app: AppHandle,
    place: Place,
}

impl At {
    /// Runs an operation that leaves the catalog and the queue as they are.
    pub async fn read<T: Send + 'static>(
        self,
        operation: impl FnOnce(&Workspace) -> Result<T> + Send + 'static,
    ) -> Reply<T> {
        let home = self.app.state::<Home>().inner().clone();
        home.run(move |library| operation(&library.peek(&self.place)?)).await
    }

    /// Runs an operation and has the page's rows follow, without waiting for the watcher.
    pub async fn change<T: Send + 'static>(
        self,
        operation: impl FnOnce(&Workspace) -> Result<T> + Send + 'static,
    ) -> Reply<T> {
        self.change_skills(Vec::new(), operation).await
    }

    /// As [`Self::change`], for an operation that concerns these skills alone.
    pub async fn change_skills<T: Send + 'static>(
        self,
        ids: Vec<String>,
        operation: impl FnOnce(&Workspace) -> Result<T> + Send + 'static,
    ) -> Reply<T> {
        let app = self.app.clone();
        let reply = self.read(operation).await;
        tauri::async_runtime::spawn_blocking(move || app.state::<Feed>().refresh(&ids));
        reply
    }
}

impl<'de> CommandArg<'de, Wry> for At {
    fn from_command(command: CommandItem<'de, Wry>) -> Result<Self, InvokeError> {
        let app = command.message.webview().app_handle().clone();
        Ok(Self { app, place: Place::from_command(command)? })
    }
}

//! Connecting agents, and which workspace serves them.

use std::path::PathBuf;

use mori_skills_core::clients::{Checkup, Client, Connection, forget_hook_trouble};
use mori_skills_core::uninstall::Uninstallation;
use mori_skills_core::{Direction, Place, Routing};

use crate::failure::Reply;
use crate::machine::{command_line, machine};
use crate::scope::Home;

register!(agents);

#[tauri::command]
async fn checkup(home: Home) -> Reply<Checkup> {
    let (program, machine) = (command_line()?, machine()?);
    home.run(move |library| Ok(Checkup::of_all(library.home(), &program, &machine))).await
}

#[tauri::command]
async fn preview_connection(home: Home, client: Client, direction: Direction) -> Reply<Connection> {
    let (program, machine) = (command_line()?, machine()?);
    home.run(move |library| library.preview_link(client, direction, &program, &machine)).await
}

#[tauri::command]
async fn change_connection(home: Home, client: Client, direction: Direction) -> Reply<Connection> {
    let (program, machine) = (command_line()?, machine()?);
    home.run(move |library| library.change_link(client, direction, &program, &machine)).await
}

#[tauri::command]
async fn preview_uninstall(home: Home) -> Reply<Uninstallation> {
    let (program, machine) = (command_line()?, machine()?);
    home.run(move |library| library.preview_uninstall(&program, &machine)).await
}

#[tauri::command]
async fn uninstall(home: Home) -> Reply<Uninstallation> {
    let (program, machine) = (command_line()?, machine()?);
    home.run(move |library| library.uninstall(&program, &machine)).await
}

#[tauri::command]
async fn forget_trouble(home: Home, client: Option<Client>) -> Reply<()> {
    let machine = machine()?;
    home.run(move |library| forget_hook_trouble(library.home(), &machine, client)).await
}

#[tauri::command]
async fn routing(home: Home) -> Reply<Routing> {
    home.run(|library| Ok(library.routing())).await
}

#[tauri::command]
async fn tied_elsewhere(home: Home) -> Reply<Vec<Place>> {
    home.run(|library| library.tied_elsewhere()).await
}

#[tauri::command]
async fn serve(home: Home, place: Place) -> Reply<Routing> {
    home.run(move |library| library.serve(&place)).await
}

#[tauri::command]
async fn tie(home: Home, place: Place, folder: PathBuf) -> Reply<Routing> {
    home.run(move |library| library.tie(&place, &folder)).await
}

#[tauri::command]
async fn untie(home: Home, folder: PathBuf) -> Reply<Routing> {
    home.run(move |library| library.untie(&folder)).await
}

//! Builds the page when it is missing, so that `cargo install` is enough, then lists the commands.

mod commands;

use std::error::Error;
use std::path::Path;
use std::process::Command;

fn main() -> Result<(), Box<dyn Error>> {
    let ui = Path::new("../ui");
    if !ui.join("dist/index.html").exists() {
        if !ui.join("node_modules").exists() {
            npm(ui, &["ci", "--include=dev", "--no-audit", "--no-fund"])?;
        }
        npm(ui, &["run", "build"])?;
    }
    // Only a build that embeds the page has to follow it.
    if std::env::var_os("CARGO_CFG_DEBUG_ASSERTIONS").is_none() {
        println!("cargo:rerun-if-changed=../ui/dist");
    }
    println!("cargo:rerun-if-changed=src/commands");
    commands::write(Path::new("src/commands"), Path::new(&std::env::var("OUT_DIR")?))?;
    tauri_build::build();
    Ok(())
}

fn npm(folder: &Path, arguments: &[&str]) -> Result<(), String> {
    let program = if cfg!(windows) { "npm.cmd" } else { "npm" };
    // Cargo reads this script's standard output as instructions.
    let status = Command::new(program)
        .args(arguments)
        .current_dir(folder)
        .stdout(std::io::stderr())
        .status()
        .map_err(|cause| format!("The window's page is built with Node.js, but npm: {cause}"))?;
    if status.success() {
        Ok(())
    } else {
        Err(format!("`npm {}` failed in ui/ ({status})", arguments.join(" ")))
    }
}

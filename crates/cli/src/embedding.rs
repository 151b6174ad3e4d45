//! Has new and changed skills embedded by a process of their own, so that no command waits for it.

use std::process::{Command, Stdio};
use std::{env, thread};

use anyhow::Result;
use mori_skills_core::{Library, Place};

use crate::setting::Setting;

/// For the workspace that a command has just worked on. A failure costs only those skills' meaning.
pub fn after_command(setting: &Setting) {
    let library = setting.home().ok().and_then(|home| Library::existing(&home).ok());
    if let Some(library) = library
        && let Ok(place) = setting.place(&library)
    {
        start_if_due(&library, &place);
    }
}

pub fn start_if_due(library: &Library, place: &Place) {
    if let Err(error) = try_to_start(library, place) {
        tracing::warn!(
            cause = &*error as &dyn std::error::Error,
            "changed skills are not embedded"
        );
    }
}

fn try_to_start(library: &Library, place: &Place) -> Result<()> {
    if !library.peek(place)?.has_skills_to_embed()? {
        return Ok(());
    }
    let mut command = Command::new(env::current_exe()?);
    command.arg("--home").arg(library.home());
    command
        .args([format!("--profile={}", place.profile), format!("--workspace={}", place.workspace)]);
    // Whoever reads this command's output would otherwise wait for that process too.
    command
        .args(["model", "embed"])
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(Stdio::null());
    let mut child = command.spawn()?;
    thread::spawn(move || child.wait());
    Ok(())
}

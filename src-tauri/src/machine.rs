//! What core has to be told about this computer.

use std::env;
use std::error::Error;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use mori_skills_core::program::keep_command_line;
use mori_skills_core::{Library, Machine};

use crate::failure::{Failure, Reply};

/// Copying a program keeps the disk busy, so the page is drawn first.
const COPY_DELAY: Duration = Duration::from_secs(2);

pub fn machine() -> Reply<Machine> {
    let home = env::home_dir().ok_or_else(|| Failure::system("This system has no home folder"))?;
    let image = app_image();
    let variables = env::vars_os().filter_map(|(name, value)| match &image {
        Some(image) => Some((name, without_paths_in(image, value)?)),
        None => Some((name, value)),
    });
    Ok(Machine::new(home, variables))
}

/// On a system without a home folder no agent has skills of its own.
pub fn on_this_machine(library: Library) -> Library {
    machine().into_iter().fold(library, Library::on)
}

/// The `mori-skills` program, which is installed beside the app.
pub fn command_line() -> Reply<PathBuf> {
    let name = format!("mori-skills{}", env::consts::EXE_SUFFIX);
    let program = env::current_exe().map_err(Failure::system)?.with_file_name(name);
    if program.is_file() {
        return Ok(program);
    }
    Err(Failure::system(format!(
        "Agents reach your library through the program {}, which is missing. Install Mori Skills again",
        program.display()
    )))
}

/// Gives agents this release's command line, wherever the app lies now.
pub fn keep_command_line_soon() {
    std::thread::spawn(|| {
        std::thread::sleep(COPY_DELAY);
        if let (Ok(program), Ok(machine)) = (command_line(), machine())
            && let Err(cause) = keep_command_line(&program, &machine)
        {
            tracing::warn!(cause = &cause as &dyn Error, "agents keep an older program");
        }
    });
}

/// A path from the app's arguments. An AppImage has left the folder in which it was typed.
pub fn as_typed(path: OsString) -> PathBuf {
    PathBuf::from(app_image().and_then(|_| env::var_os("OWD")).unwrap_or_default()).join(path)
}

/// Where the AppImage that holds this program is mounted.
fn app_image() -> Option<PathBuf> {
    let root = env::current_exe().ok()?.ancestors().nth(3)?.to_owned();
    root.join("AppRun").exists().then_some(root)
}

/// An AppImage puts its own libraries on the search paths, where they would break git and agents.
fn without_paths_in(image: &Path, value: OsString) -> Option<OsString> {
    let (inside, mut outside): (Vec<_>, Vec<_>) =
        env::split_paths(&value).partition(|path| path.starts_with(image));
    if inside.is_empty() {
        return Some(value);
    }
    outside.retain(|path| !path.as_os_str().is_empty());
    env::join_paths(outside).ok().filter(|rest| !rest.is_empty())
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn other_programs_get_no_path_into_the_app_image() {
        let outside = |value: &str| without_paths_in("/tmp/.mount_M".as_ref(), value.into());
        assert_eq!(outside("/tmp/.mount_M/usr/bin/:/usr/bin:/bin"), Some("/usr/bin:/bin".into()));
        assert_eq!(outside("/tmp/.mount_M/usr/lib/:/tmp/.mount_M//lib:"), None);
        assert_eq!(outside("http://proxy::80"), Some("http://proxy::80".into()));
        assert_eq!(outside(""), Some("".into()));
    }
}

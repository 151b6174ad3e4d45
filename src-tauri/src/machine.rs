//! What core has to be told about this computer.

use std::path::PathBuf;

use mori_skills_core::{Library, Machine};

use crate::failure::{Failure, Reply};

pub fn machine() -> Reply<Machine> {
    let home =
        std::env::home_dir().ok_or_else(|| Failure::system("This system has no home folder"))?;
    Ok(Machine::new(home, std::env::vars_os()))
}

/// On a system without a home folder no agent has skills of its own.
pub fn on_this_machine(library: Library) -> Library {
    machine().into_iter().fold(library, Library::on)
}

/// The `mori-skills` program, which is installed beside the app.
pub fn command_line() -> Reply<PathBuf> {
    let name = format!("mori-skills{}", std::env::consts::EXE_SUFFIX);
    let program = std::env::current_exe().map_err(Failure::system)?.with_file_name(name);
    if program.is_file() {
        return Ok(program);
    }
    Err(Failure::system(format!(
        "Agents reach your library through the program {}, which is missing. Install Mori Skills again",
        program.display()
    )))
}

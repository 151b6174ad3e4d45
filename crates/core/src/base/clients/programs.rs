//! Finds an agent's program. A desktop launcher's PATH lacks what a shell's profile adds.

use std::path::PathBuf;

use super::folders::Folder::{self, Home, Moved, System, Windows};
use crate::base::machine::Machine;

/// Where installers put programs. A `*` stands for each installed version of Node.
const FOLDERS: &[Folder] = &[
    Home(".local/bin"),
    Home(".claude/local"),
    Windows(&Moved("APPDATA", "AppData/Roaming", "npm"), &Home(".npm-global/bin")),
    Moved("VOLTA_HOME", ".volta", "bin"),
    Moved("BUN_INSTALL", ".bun", "bin"),
    Moved("PNPM_HOME", "Library/pnpm", ""),
    Windows(&local("pnpm"), &data("pnpm")),
    Moved("NVM_DIR", ".nvm", "versions/node/*/bin"),
    Windows(
        &Moved("APPDATA", "AppData/Roaming", "fnm/node-versions/*/installation"),
        &data("fnm/node-versions/*/installation/bin"),
    ),
    Home("Library/Application Support/fnm/node-versions/*/installation/bin"),
    Moved("FNM_DIR", ".fnm", "node-versions/*/installation/bin"),
    Windows(&local("mise/installs/node/*"), &data("mise/installs/node/*/bin")),
    Windows(&local("mise/shims"), &data("mise/shims")),
    // Its shims need `asdf` itself on the PATH.
    Moved("ASDF_DATA_DIR", ".asdf", "installs/nodejs/*/bin"),
];

const HOMEBREW: &[Folder] = &[System("/opt/homebrew/bin"), System("/usr/local/bin")];

const fn data(rest: &'static str) -> Folder {
    Moved("XDG_DATA_HOME", ".local/share", rest)
}

const fn local(rest: &'static str) -> Folder {
    Moved("LOCALAPPDATA", "AppData/Local", rest)
}

/// The program of this name on the PATH, or else where an installer would have put it.
pub(super) fn find(program: &str, machine: &Machine) -> Option<PathBuf> {
    let on_path = machine.variable("PATH").into_iter().flat_map(std::env::split_paths);
    let usual = FOLDERS.iter().chain(HOMEBREW.iter().filter(|_| cfg!(target_os = "macos")));
    on_path
        .filter(|folder| folder.is_absolute())
        .chain(usual.flat_map(|folder| folder.paths(machine)).flat_map(each_version))
        .find_map(|folder| which::which_in_global(program, Some(folder)).ok()?.next())
}

/// The newest comes first, since an old one often keeps a forgotten copy of the agent.
fn each_version(folder: PathBuf) -> Vec<PathBuf> {
    let Some(star) = folder.iter().position(|part| part == "*") else { return vec![folder] };
    let parent: PathBuf = folder.iter().take(star).collect();
    let mut versions: Vec<_> = parent.read_dir().into_iter().flatten().flatten().collect();
    versions.sort_by_cached_key(|version| {
        let name = version.file_name().to_string_lossy().into_owned();
        std::cmp::Reverse(semver::Version::parse(name.trim_start_matches('v')).ok())
    });
    let rest = || folder.iter().skip(star + 1);
    versions.iter().map(|version| version.path().iter().chain(rest()).collect()).collect()
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;
    use crate::disk::run_bit::make_executable;

    fn install(home: &Path, folder: &str) -> PathBuf {
        let program = home.join(folder).join(if cfg!(windows) { "agent.cmd" } else { "agent" });
        std::fs::create_dir_all(home.join(folder)).unwrap();
        std::fs::write(&program, "").unwrap();
        make_executable(&program).unwrap();
        program
    }

    #[test]
    fn an_agent_is_found_where_each_installer_puts_it() {
        let unix = [
            "Library/pnpm",
            ".local/share/pnpm",
            ".nvm/versions/node/v22.1.0/bin",
            ".local/share/fnm/node-versions/v22.1.0/installation/bin",
            "Library/Application Support/fnm/node-versions/v22.1.0/installation/bin",
            ".local/share/mise/installs/node/22.1.0/bin",
            ".local/share/mise/shims",
            ".asdf/installs/nodejs/22.1.0/bin",
        ];
        let windows = [
            "AppData/Roaming/npm",
            "AppData/Local/pnpm",
            "AppData/Roaming/fnm/node-versions/v22.1.0/installation",
            "AppData/Local/mise/installs/node/22.1.0",
        ];
        for folder in if cfg!(windows) { &windows[..] } else { &unix } {
            let home = tempfile::tempdir().unwrap();
            let machine = Machine::new(home.path().into(), []);
            assert_eq!(find("agent", &machine), None);
            let program = install(home.path(), folder);
            assert_eq!(find("agent", &machine), Some(program));
        }
    }

    #[test]
    fn the_path_comes_first_and_then_the_newest_node() {
        let home = tempfile::tempdir().unwrap();
        let [_, newest, _] = ["v9.0.0", "v22.10.0", "v22.9.0"]
            .map(|version| install(home.path(), &format!(".nvm/versions/node/{version}/bin")));
        assert_eq!(find("agent", &Machine::new(home.path().into(), [])), Some(newest));
        let own = install(home.path(), "own");
        let path =
            (if cfg!(windows) { "Path" } else { "PATH" }.into(), home.path().join("own").into());
        assert_eq!(find("agent", &Machine::new(home.path().into(), [path])), Some(own));
    }
}

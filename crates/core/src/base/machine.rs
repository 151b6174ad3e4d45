//! The person's home folder and environment, as the caller read them.

use std::collections::HashMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

/// Where agents keep their files. Core never reads the environment, so tests can make any machine.
#[derive(Clone, Debug)]
pub struct Machine {
    home: PathBuf,
    variables: HashMap<OsString, OsString>,
}

impl Machine {
    /// A machine with this home folder and these environment variables.
    pub fn new(home: PathBuf, variables: impl IntoIterator<Item = (OsString, OsString)>) -> Self {
        Self { home, variables: variables.into_iter().collect() }
    }

    /// The person's home folder.
    pub fn home(&self) -> &Path {
        &self.home
    }

    /// The whole environment, for a program that is run on the person's behalf.
    pub(crate) fn variables(&self) -> &HashMap<OsString, OsString> {
        &self.variables
    }

    /// Where Mori Skills keeps what belongs to this machine and to no library's folder.
    pub(crate) fn state_folder(&self) -> PathBuf {
        let chosen = self.variable("XDG_STATE_HOME").map(PathBuf::from);
        chosen.unwrap_or_else(|| self.home.join(".local/state")).join("mori-skills")
    }

    /// A variable's value; an empty one counts as unset. On Windows a name's case does not matter.
    pub fn variable(&self, name: &str) -> Option<&OsString> {
        let in_another_case = || {
            let mut all = self.variables.iter().filter(|_| cfg!(windows));
            all.find_map(|(it, value)| it.eq_ignore_ascii_case(name).then_some(value))
        };
        let value = self.variables.get(&OsString::from(name)).or_else(in_another_case);
        value.filter(|value| !value.is_empty())
    }
}

/// The system's id for this computer, which is never stored.
pub(crate) fn machine_id() -> &'static str {
    static ID: LazyLock<String> = LazyLock::new(|| machine_uid::get().unwrap_or_default());
    &ID
}

/// Tells this computer from others, and says nothing about it.
pub(crate) fn machine_tag() -> &'static str {
    static TAG: LazyLock<String> = LazyLock::new(|| {
        blake3::hash(format!("mori-skills {}", machine_id()).as_bytes()).to_hex()[..8].to_owned()
    });
    &TAG
}

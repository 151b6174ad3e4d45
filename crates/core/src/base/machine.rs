//! The person's home folder and environment, as the caller read them.

use std::collections::HashMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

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

    /// A variable's value; an empty one counts as unset.
    pub fn variable(&self, name: &str) -> Option<&OsString> {
        self.variables.get(&OsString::from(name)).filter(|value| !value.is_empty())
    }
}

//! The person's other machines, and their teams.

use super::library::Library;
use crate::base::error::Result;
use crate::serve::routing;
use crate::store::own::{self, Sharing};

impl Library {
    /// Whether git or a sync service takes the library's own folder to other machines.
    pub fn sharing(&self) -> Sharing {
        self.dir.sharing()
    }

    /// Says whether one does, or with `None` leaves that to be detected.
    pub fn set_shared(&self, shared: Option<bool>) -> Result<Sharing> {
        self.dir.update_settings(|settings| settings.shared = shared)?;
        own::settle_in(&self.dir)?;
        routing::announce_ties(&self.dir)?;
        Ok(self.sharing())
    }
}

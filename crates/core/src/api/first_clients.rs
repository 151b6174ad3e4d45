//! Release 0.1's way to connect agents, whose types can name only the first four.

use std::path::Path;

use super::library::Library;
use crate::agents::connect::{self, Direction};
use crate::agents::{calls, checkup, hook};
use crate::base::clients::FirstClient;
use crate::base::error::Result;
use crate::base::machine::Machine;

/// How one of the first four clients stands.
pub type AgentStatus = checkup::AgentStatus<FirstClient>;
/// How all four stand.
pub type Checkup = checkup::Checkup<FirstClient>;
/// What connecting or disconnecting one of them changes.
pub type Connection = connect::Connection<FirstClient>;
/// What one of their hooks was started with.
pub type HookCall<'a> = hook::HookCall<'a, FirstClient>;

impl Checkup {
    /// For the library in `home`. `program` is the `mori-skills` that the snippet names.
    pub fn of(home: &Path, program: &Path, machine: &Machine) -> Self {
        Self::among(&FirstClient::ALL, home, program, machine)
    }
}

impl Library {
    /// As [`Self::note_server_call`].
    pub fn note_call(&self, client: FirstClient) {
        self.note_server_call(client.into())
    }

    /// Whether the client's prompt hook calls this library, so that it gets the skills that way.
    pub fn is_connected(&self, client: FirstClient, machine: &Machine) -> bool {
        connect::is_connected(&self.dir, client.into(), machine)
    }

    /// As [`Self::preview_link`].
    pub fn preview_connection(
        &self,
        client: FirstClient,
        direction: Direction,
        program: &Path,
        machine: &Machine,
    ) -> Result<Connection> {
        self.preview_link(client.into(), direction, program, machine).map(|it| naming(client, it))
    }

    /// As [`Self::change_link`].
    pub fn change_connection(
        &self,
        client: FirstClient,
        direction: Direction,
        program: &Path,
        machine: &Machine,
    ) -> Result<Connection> {
        self.change_link(client.into(), direction, program, machine).map(|it| naming(client, it))
    }
}

fn naming(agent: FirstClient, connection: connect::Connection) -> Connection {
    Connection { agent, changes: connection.changes, recorded: connection.recorded }
}

/// As [`crate::clients::note_hook_trouble`].
pub fn note_hook_trouble(home: &Path, machine: &Machine, client: Option<FirstClient>, cause: &str) {
    calls::note_hook_trouble(home, machine, client.map(Into::into), cause)
}

/// As [`crate::clients::forget_hook_trouble`].
pub fn forget_hook_trouble(
    home: &Path,
    machine: &Machine,
    client: Option<FirstClient>,
) -> Result<()> {
    calls::forget_hook_trouble(home, machine, client.map(Into::into))
}

//! Connecting agents, answering their hooks, and having one draft a skill.

use std::io::Write;
use std::path::Path;
use std::sync::atomic::AtomicBool;

use super::library::Library;
use super::workspace::Workspace;
use crate::agents::calls;
use crate::agents::connect::{self, Connection, Direction};
use crate::agents::drafting::run::{self, LearnReport, LearnRequest, Learner};
use crate::agents::drafting::transcript::LearnStep;
use crate::agents::following;
use crate::agents::hook::{self, HookCall};
use crate::agents::kept_program;
use crate::agents::uninstall::{self, Uninstallation};
use crate::base::clients::Client;
use crate::base::error::Result;
use crate::base::machine::Machine;

impl Library {
    /// Notes a call of the MCP server.
    pub fn note_server_call(&self, client: Client) {
        calls::note_call(&self.dir, client)
    }

    /// What [`Self::change_link`] would do. The client will run `program`, or a kept copy of it.
    pub fn preview_link(
        &self,
        client: Client,
        direction: Direction,
        program: &Path,
        machine: &Machine,
    ) -> Result<Connection> {
        let mut preview =
            connect::preview_connection(&self.dir, client, direction, program, machine)?;
        if direction == Direction::Connect {
            preview.changes.extend(kept_program::change(program, machine)?);
        }
        Ok(preview)
    }

    /// Connects or disconnects a client. Each file is first copied to a backup beside it.
    pub fn change_link(
        &self,
        client: Client,
        direction: Direction,
        program: &Path,
        machine: &Machine,
    ) -> Result<Connection> {
        self.prepare_served();
        let change = || connect::change_connection(&self.dir, client, direction, program, machine);
        // What is refused changes nothing.
        self.preview_link(client, direction, program, machine)?;
        let mut kept = None;
        if direction == Direction::Connect {
            kept = kept_program::change(program, machine)?;
            kept_program::keep_command_line(program, machine)?;
        } else {
            // The switches go first, so that each file is again as connecting left it.
            following::release(&self.dir, |it| it.is(client, machine))?;
        }
        let mut connection = change()?;
        connection.changes.extend(kept);
        if direction == Direction::Connect {
            following::govern(&self.dir, client, machine)?;
        }
        self.refresh_copies();
        // A published copy named `learn` has only now made room for the command.
        if direction == Direction::Connect && client.lacks_learn_skill(machine) {
            connection.changes.extend(change()?.changes);
        }
        Ok(connection)
    }

    /// What [`Self::uninstall`] would do.
    pub fn preview_uninstall(&self, program: &Path, machine: &Machine) -> Result<Uninstallation> {
        uninstall::preview(&self.dir, program, machine)
    }

    /// Disconnects every agent, lifts the switches in their settings, removes the unchanged copies
    /// and gives back the originals. One step that fails does not stop the others. The library stays.
    pub fn uninstall(&self, program: &Path, machine: &Machine) -> Result<Uninstallation> {
        uninstall::uninstall(&self.dir, program, machine, || Ok(self.withdraw_from_agents()?.left))
    }

    /// Handles one hook event, and writes the client's reply to `output` if there is one.
    pub fn answer_hook<C: Into<Client>>(
        self,
        call: HookCall<C>,
        output: &mut dyn Write,
    ) -> Result<()> {
        let HookCall { client, input, cwd, place } = call;
        hook::answer_hook(self.dir, HookCall { client: client.into(), input, cwd, place }, output)
    }

    /// Every agent that can draft a skill, the connected ones first and the missing ones last.
    pub fn learners(&self, machine: &Machine) -> Vec<Learner> {
        run::learners(&self.dir, machine)
    }
}

impl Workspace {
    /// Has an agent research a subject and propose a skill, through the `mori-skills` program at
    /// `server`. `report` gets all the steps so far whenever there are more.
    pub fn learn(
        &self,
        request: &LearnRequest,
        machine: &Machine,
        server: &Path,
        cancelled: &AtomicBool,
        report: &mut dyn FnMut(&[LearnStep]),
    ) -> Result<LearnReport> {
        self.require_person("start another agent")?;
        self.intent(|workspace| run::learn(workspace, request, machine, server, cancelled, report))
    }
}

//! Tells a command run by an agent's shell tool from one typed by the person.

use std::io::{self, IsTerminal};

use mori_skills_core::Actor;
use mori_skills_core::clients::Client;

pub fn actor() -> Actor {
    let is_set = |variable: &str| std::env::var_os(variable).is_some_and(|value| !value.is_empty());
    // The person may have redirected any two of them.
    let has_terminal =
        io::stdin().is_terminal() || io::stdout().is_terminal() || io::stderr().is_terminal();
    let client = Client::of_shell(is_set, has_terminal);
    client.map_or(Actor::Person, |client| Actor::Agent(client.name().to_owned()))
}

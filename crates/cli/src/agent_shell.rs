//! Tells a command run by an agent's shell tool from one typed by the person.

use mori_skills_core::{Actor, Client};

pub fn actor() -> Actor {
    let is_set = |variable: &str| std::env::var_os(variable).is_some_and(|value| !value.is_empty());
    let client = Client::ALL.into_iter().find(|client| is_set(client.shell_variable()));
    client.map_or(Actor::Person, |client| Actor::Agent(client.name().to_owned()))
}

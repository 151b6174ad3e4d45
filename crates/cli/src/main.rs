//! The `mori-skills` command.
fn main() {}

//! The baseline for a tool hook: a process that does nothing.

fn main() {}

//! The Mori Skills window.
fn main() {}

//! Real processes that race, die, or meet a disk that refuses them.
#![allow(clippy::unwrap_used, reason = "tests")]

#[path = "../support/mod.rs"]
mod support;

#[cfg(target_os = "linux")]
mod bulk;
mod crowd;
#[cfg(target_os = "linux")]
mod interruption;
#[cfg(target_os = "linux")]
mod limits;
#[cfg(target_os = "linux")]
mod memory;
#[cfg(target_os = "linux")]
mod publishing;

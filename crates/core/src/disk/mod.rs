//! How bytes reach the disk safely. Nothing here knows what a skill is.

pub(crate) mod cache;
pub(crate) mod files;
pub(crate) mod lock;
pub(crate) mod log;
pub(crate) mod relocate;
pub(crate) mod run_bit;
pub(crate) mod stamp;
pub(crate) mod step;
pub(crate) mod transaction;

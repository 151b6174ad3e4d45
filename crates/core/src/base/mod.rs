//! What every layer needs: errors, who is acting, the machine, and the table of agents.

pub(crate) mod actor;
pub(crate) mod clients;
pub(crate) mod error;
pub(crate) mod machine;
pub(crate) mod problem;
pub(crate) mod process;
pub(crate) mod threads;

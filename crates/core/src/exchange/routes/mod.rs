//! The one route by which each skill reaches each agent: the agent's own copy, a copy that is kept
//! for it, or injection.
//!
//! `router` decides, from the disk as it is. `plan` says what must change there for an agent to
//! follow the library, and `standing` puts the routes into words.

mod edited;
pub(crate) mod faults;
pub(crate) mod ledger;
pub(crate) mod plan;
pub(crate) mod rejected;
pub(crate) mod router;
pub(crate) mod standing;
pub(crate) mod switch;
pub(crate) mod ways;

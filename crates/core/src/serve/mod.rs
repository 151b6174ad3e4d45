//! What a message brings: usable skills, their ranking, lessons, playbooks and memory, within a budget.

pub(crate) mod audience;
pub(crate) mod context;
pub(crate) mod conversation;
pub(crate) mod disclosure;
pub(crate) mod learning;
pub(crate) mod offer;
pub(crate) mod placeholders;
pub(crate) mod ranking;
pub(crate) mod requests;
pub(crate) mod routing;
pub(crate) mod stand_in;
pub(crate) mod turn;
pub(crate) mod usable;

//! The skills of a workspace: listing, editing, archiving, and following what other programs do.

pub(crate) mod archive;
pub(crate) mod builtins;
pub(crate) mod editing;
pub(crate) mod hold;
pub(crate) mod installed;
pub(crate) mod live;
pub(crate) mod lookup;
pub(crate) mod marks;
pub(crate) mod outside_flags;
pub(crate) mod recording;
pub(crate) mod route;
pub(crate) mod rows;
pub(crate) mod scan;
pub(crate) mod soundness;
pub(crate) mod switches;
pub(crate) mod tags;
pub(crate) mod unreadable;
pub(crate) mod versions;
pub(crate) mod watch;

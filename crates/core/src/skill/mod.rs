//! One skill as a value: its document, files, revision, diff and merge.

pub(crate) mod bundle;
pub(crate) mod change;
pub(crate) mod contents;
pub(crate) mod damage;
pub(crate) mod diff;
pub(crate) mod document;
pub(crate) mod id;
pub(crate) mod leftovers;
pub(crate) mod lifecycle;
pub(crate) mod location;
pub(crate) mod merge;
pub(crate) mod need;
pub(crate) mod pack;
pub(crate) mod stand_in;
pub(crate) mod tag;

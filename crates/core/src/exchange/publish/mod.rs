//! Real copies of the usable skills, in the strict form, for agents that only read folders.
//!
//! An export is made once. A target is kept up to date: every change to a workspace ends in
//! `refresh`, so no operation has to know about publishing.

mod choice;
pub(crate) mod copy;
pub(crate) mod edits;
pub(crate) mod export;
pub(crate) mod fingerprint;
pub(crate) mod folder;
pub(crate) mod form;
pub(crate) mod guard;
pub(crate) mod inventory;
pub(crate) mod keeping;
pub(crate) mod kept;
pub(crate) mod lookup;
pub(crate) mod names;
pub(crate) mod plan;
pub(crate) mod refresh;
pub(crate) mod staging;
pub(crate) mod targets;

//! A library on disk: its folders, lock, history, log and settings.

pub(crate) mod activity;
pub(crate) mod escaped_names;
pub(crate) mod history;
pub(crate) mod library;
pub(crate) mod listing;
pub(crate) mod model;
pub(crate) mod own;
pub(crate) mod places;
pub(crate) mod settings;
pub(crate) mod stale_cache;
pub(crate) mod stamps;
pub(crate) mod unsaved;
pub(crate) mod usage;
pub(crate) mod workspace;
pub(crate) mod writer;

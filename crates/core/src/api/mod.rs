//! `Library` and `Workspace`: one method for each intent, and a file for each area.

pub(crate) mod activity;
pub(crate) mod agents;
pub(crate) mod archive;
pub(crate) mod bulk;
pub(crate) mod catalog;
pub(crate) mod editing;
pub(crate) mod first_clients;
pub(crate) mod import;
pub(crate) mod learning;
pub(crate) mod library;
pub(crate) mod model;
pub(crate) mod organising;
pub(crate) mod packs;
pub(crate) mod places;
pub(crate) mod publish;
pub(crate) mod reading;
pub(crate) mod requests;
pub(crate) mod review;
pub(crate) mod routes;
mod serving;
pub(crate) mod sync;
pub(crate) mod workspace;

//! The library's rules, against real folders.
#![allow(clippy::unwrap_used, reason = "test helpers")]

#[path = "../support/mod.rs"]
mod support;

mod archive;
mod corpus;
mod curation;
mod damage;
mod editing;
mod gate;
mod holding;
mod layers;
mod merging;
mod organising;
mod outside;
mod places;
mod properties;
mod usage;

//! Skills coming in and going out.

pub(crate) mod git;
pub(crate) mod import;
pub(crate) mod model;
pub(crate) mod publish;
pub(crate) mod routes;
pub(crate) mod sync;

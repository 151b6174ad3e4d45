//! Skills coming in and going out.

pub(crate) mod import;
pub(crate) mod publish;

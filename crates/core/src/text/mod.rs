//! Text as people write it: its words, and the secrets in it.

pub(crate) mod lexicon;
pub(crate) mod message;
pub(crate) mod secrets;
pub(crate) mod thesaurus;
pub(crate) mod vocabulary;
pub(crate) mod words;

//! Text as people write it: its words, the secrets in it, and what in it cannot be seen.

pub(crate) mod invisible;
pub(crate) mod lexicon;
pub(crate) mod meaning;
pub(crate) mod message;
pub(crate) mod sealing;
pub(crate) mod secrets;
pub(crate) mod thesaurus;
pub(crate) mod vocabulary;
pub(crate) mod words;

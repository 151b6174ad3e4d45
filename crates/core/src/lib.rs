//! The rules and storage of a Mori Skills library.

//! Writes the `tracing` events of a Mori Skills program to a small file in the library's cache.
//!
//! The file is meant to be attached to a bug report, so it holds nothing that a person or an agent
//! wrote. Nothing touches the disk until there is an event, and a line that cannot be written is lost.

mod file;
mod line;

use std::error::Error;
use std::path::{Path, PathBuf};

use tracing::level_filters::LevelFilter;
use tracing::span::{Attributes, Id, Record};
use tracing::{Event, Metadata, Subscriber};

pub use file::{LIMIT_BYTES, path};

/// Sends this process's events, and the place of any panic, to the log of the library in `home`.
pub fn start(program: &'static str, home: &Path) {
    if tracing::subscriber::set_global_default(Log::new(program, home)).is_err() {
        return;
    }
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if let Some(place) = panic.location() {
            tracing::error!(path = place.file(), line = place.line(), "panicked");
        }
        report(panic);
    }));
}

/// Logs the failure of a request if the disk or a file was at fault. A refusal or a mistyped name
/// is an answer, and is not logged.
pub fn failed(error: &(dyn Error + 'static)) {
    use mori_skills_core::Error::{Io, Unreadable};
    if line::chain(error).any(|it| matches!(it.downcast_ref(), Some(Io { .. } | Unreadable { .. })))
    {
        tracing::error!(cause = error, "a request failed");
    }
}

/// The subscriber that [`start`] installs.
pub struct Log {
    program: &'static str,
    home: PathBuf,
}

impl Log {
    /// For the library in `home`. Each line names `program`.
    pub fn new(program: &'static str, home: &Path) -> Self {
        Self { program, home: home.to_owned() }
    }
}

impl Subscriber for Log {
    /// Other crates' events are left out: the MCP library's quote whole requests.
    fn enabled(&self, metadata: &Metadata<'_>) -> bool {
        metadata.is_event()
            && *metadata.level() <= LevelFilter::INFO
            && metadata.target().starts_with("mori_skills")
    }

    fn max_level_hint(&self) -> Option<LevelFilter> {
        Some(LevelFilter::INFO)
    }

    fn event(&self, event: &Event<'_>) {
        // There is nowhere left to report this, and it must not fail the work that was logging.
        let _ = file::append(&self.home, &line::of(self.program, event));
    }

    // No span is enabled.
    fn new_span(&self, _: &Attributes<'_>) -> Id {
        Id::from_u64(1)
    }
    fn record(&self, _: &Id, _: &Record<'_>) {}
    fn record_follows_from(&self, _: &Id, _: &Id) {}
    fn enter(&self, _: &Id) {}
    fn exit(&self, _: &Id) {}
}

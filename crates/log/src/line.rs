//! One event as one line, without any value that could be a skill's, a message's or a tool's text.

use std::error::Error;
use std::fmt::Debug;
use std::io;

use chrono::{SecondsFormat, Utc};
use tracing::Event;
use tracing::field::{Field, Visit};

/// The only fields whose text is written. A test holds every `message` to a plain literal.
const WORDED: [&str; 2] = ["kind", "path"];
const LONGEST_BYTES: usize = 1000;

pub fn of(program: &str, event: &Event<'_>) -> String {
    let at = Utc::now().to_rfc3339_opts(SecondsFormat::Millis, true);
    let (level, module) = (event.metadata().level(), event.metadata().target());
    let mut line = Line(format!("{at} {level} {program}[{}] {module}:", std::process::id()));
    event.record(&mut line);
    line.0.truncate(line.0.floor_char_boundary(LONGEST_BYTES));
    line.0.replace(char::is_control, " ") + "\n"
}

/// An error and its causes.
pub fn chain<'a>(
    error: &'a (dyn Error + 'static),
) -> impl Iterator<Item = &'a (dyn Error + 'static)> {
    std::iter::successors(Some(error), |&error| error.source())
}

struct Line(String);

impl Line {
    fn add(&mut self, name: &str, value: impl Debug) {
        self.0 += &format!(" {name}={value:?}");
    }

    /// An `io::Error` can wrap any text, so only the system's own are worded.
    fn add_reason(&mut self, cause: &io::Error) {
        match cause.raw_os_error() {
            Some(code) => self.add("reason", io::Error::from_raw_os_error(code).to_string()),
            None => self.add("reason", cause.kind()),
        }
    }
}

impl Visit for Line {
    fn record_debug(&mut self, field: &Field, value: &dyn Debug) {
        match field.name() {
            "message" => self.0 += &format!(" {value:?}"),
            name if WORDED.contains(&name) => self.add(name, value),
            name => self.add(name, format_args!("(withheld)")),
        }
    }

    /// An error's wording often quotes what was wrong, so its facts are written instead.
    fn record_error(&mut self, _: &Field, error: &(dyn Error + 'static)) {
        use mori_skills_core::Error::{Io, Unreadable};
        for error in chain(error) {
            if let Some(cause) = error.downcast_ref() {
                self.add_reason(cause);
            }
            let Some(error) = error.downcast_ref::<mori_skills_core::Error>() else { continue };
            self.add("kind", error.kind());
            match error {
                Io { path, cause } => {
                    self.add("path", path);
                    self.add_reason(cause);
                }
                Unreadable { path, line, .. } => {
                    self.add("path", path);
                    line.iter().for_each(|line| self.add("line", line));
                }
                _ => {}
            }
        }
    }

    fn record_bool(&mut self, field: &Field, value: bool) {
        self.add(field.name(), value);
    }

    fn record_i64(&mut self, field: &Field, value: i64) {
        self.add(field.name(), value);
    }

    fn record_u64(&mut self, field: &Field, value: u64) {
        self.add(field.name(), value);
    }

    fn record_f64(&mut self, field: &Field, value: f64) {
        self.add(field.name(), value);
    }
}

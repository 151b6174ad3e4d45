//! Answers: one JSON object for programs, plain words and tables for people.

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use anyhow::Result;
use console::{Alignment, Term, measure_text_width, pad_str, truncate_str};
use mori_skills_core::{Batch, Problem, reveal_hidden};
use serde::Serialize;
use serde_json::{Value, json};

use crate::hook;
use crate::setting::Setting;

#[derive(Serialize)]
struct Answer<'a, T> {
    success: bool,
    #[serde(flatten)]
    fields: &'a T,
}

/// A failure that has JSON fields of its own, such as the part of a bulk action that worked.
#[derive(Debug)]
struct PartlyDone {
    message: String,
    fields: Value,
}

impl std::fmt::Display for PartlyDone {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for PartlyDone {}

impl Setting {
    /// Prints `fields` as JSON, or else `words` with their control characters escaped.
    pub fn answer(&self, fields: &impl Serialize, words: impl FnOnce() -> String) -> Result<()> {
        if self.json {
            return print_json(&Answer { success: true, fields });
        }
        let words = words();
        if !words.is_empty() {
            writeln!(io::stdout(), "{}", escaped(words.trim_end_matches('\n')))?;
        }
        Ok(())
    }

    /// Answers for an action on several skills, and fails if it failed for any.
    pub fn answer_bulk<T: Serialize>(
        &self,
        bulk: &Batch<T>,
        id: impl Fn(&T) -> String,
        words: impl Fn(&T) -> String,
    ) -> Result<()> {
        let mut fields = json!({ "skills": bulk.done.iter().map(id).collect::<Vec<_>>(), "problems": bulk.problems });
        if let Some(first) = bulk.problems.first() {
            fields["kind"] = first.error.kind().into();
        }
        let problems: Vec<_> = bulk.problems.iter().map(|failed| failed.problem.clone()).collect();
        self.answer_partly(fields, &problems, || {
            bulk.done.iter().map(words).collect::<Vec<_>>().join("\n")
        })
    }

    /// Answers for what was done, and then fails if there are `problems`.
    pub fn answer_partly(
        &self,
        fields: Value,
        problems: &[Problem],
        words: impl FnOnce() -> String,
    ) -> Result<()> {
        if problems.is_empty() || !self.json {
            self.answer(&fields, words)?;
        }
        if problems.is_empty() {
            return Ok(());
        }
        let message = problems.iter().map(problem_line).collect::<Vec<_>>().join("\n");
        Err(PartlyDone { message, fields }.into())
    }
}

pub fn print_json(value: &impl Serialize) -> Result<()> {
    let mut out = BufWriter::with_capacity(64 * 1024, io::stdout().lock());
    serde_json::to_writer(&mut out, value).map_err(io::Error::from)?;
    out.write_all(b"\n")?;
    Ok(out.flush()?)
}

pub fn failure(error: &anyhow::Error, as_json: bool) -> ExitCode {
    // The reader has what it wanted, as in `mori-skills list | head`.
    if error
        .downcast_ref::<io::Error>()
        .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
    {
        return ExitCode::SUCCESS;
    }
    let message = format!("{error:#}");
    // If even this cannot be printed, the exit code is all that is left to tell.
    if as_json {
        let mut fields = error
            .downcast_ref::<PartlyDone>()
            .map_or_else(|| json!({}), |partly| partly.fields.clone());
        fields["error"] = message.into();
        if let Some(cause) = error.downcast_ref::<mori_skills_core::Error>() {
            fields["kind"] = cause.kind().into();
        }
        let _ = print_json(&Answer { success: false, fields: &fields });
    } else {
        let _ = writeln!(io::stderr(), "{}", escaped(&message));
    }
    ExitCode::FAILURE
}

pub fn usage_error(error: &clap::Error) -> ExitCode {
    // If this cannot be printed, the exit code still tells.
    if error.use_stderr() && std::env::args_os().any(|argument| argument == "--json") {
        let _ = print_json(
            &json!({ "success": false, "error": error.to_string().trim(), "kind": "usage" }),
        );
    } else {
        let _ = error.print();
    }
    ExitCode::from(if error.use_stderr() { 2 } else { 0 })
}

pub fn no_command(mut root: clap::Command, as_json: bool) -> ExitCode {
    if as_json {
        let advice = "Name a command. `mori-skills --help` lists them";
        return usage_error(&root.error(clap::error::ErrorKind::MissingSubcommand, advice));
    }
    // If this cannot be printed, the exit code still tells.
    let _ = write!(io::stderr(), "{}", root.render_help());
    // An agent that runs a hook without its arguments would take 2 as "block this message".
    ExitCode::from(if hook::is_input_waiting() { 1 } else { 2 })
}

/// Spells out whatever could steer a terminal or reorder the text around it.
pub fn escaped(text: &str) -> String {
    reveal_hidden(text).replace("\r\n", "\n")
}

pub fn problem_line(problem: &Problem) -> String {
    let is_about_an_id = problem.id.as_ref() == Some(&problem.path);
    if is_about_an_id {
        problem.message.clone()
    } else {
        format!("{}: {}", problem.path, problem.message)
    }
}

/// A titled list of problems, or nothing.
pub fn problem_list(title: &str, problems: &[Problem]) -> String {
    let lines: String =
        problems.iter().map(|problem| format!("\n  {}", problem_line(problem))).collect();
    if problems.is_empty() { lines } else { format!("\n\n{title}:{lines}") }
}

/// Aligned columns, one line a row. In a terminal the last column is cut to its width.
pub fn table<const N: usize>(
    heading: [&str; N],
    rows: impl IntoIterator<Item = [String; N]>,
) -> String {
    let one_line = |cell: String| escaped(&cell.split_whitespace().collect::<Vec<_>>().join(" "));
    let rows: Vec<[String; N]> = std::iter::once(heading.map(str::to_uppercase))
        .chain(rows.into_iter().map(|row| row.map(one_line)))
        .collect();
    let widths: [usize; N] = std::array::from_fn(|column| {
        rows.iter().map(|row| measure_text_width(&row[column])).max().unwrap_or(0)
    });
    let room = Term::stdout().size_checked().map(|(_, columns)| usize::from(columns));
    let line = |row: &[String; N]| {
        let cells: Vec<_> = row
            .iter()
            .zip(widths)
            .map(|(cell, width)| pad_str(cell, width, Alignment::Left, None))
            .collect();
        let line = cells.join("  ");
        room.map_or(line.trim_end().to_owned(), |room| {
            truncate_str(line.trim_end(), room, "…").into_owned()
        })
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}

pub fn local_time(at: Option<chrono::DateTime<chrono::Utc>>) -> String {
    at.map_or("-".to_owned(), |at| {
        at.with_timezone(&chrono::Local).format("%Y-%m-%d %H:%M").to_string()
    })
}

//! Finds the line of a failed command's output that says what went wrong.

use super::quoting::safe;
use crate::serve::context::page::one_line;

/// Compilers explain first and test runners last, so the middle of a long output is passed over.
const END_BYTES: usize = 16 * 1024;
const LONGEST_BYTES: usize = 200;

/// Lines that only say that something failed, or where the log is.
const SUMMARIES: [&str; 11] = [
    "could not compile",
    "aborting due to",
    "test failed, to rerun",
    "failed to push some refs",
    "error: usage:",
    "a complete log of this run",
    "*** [",
    "command failed",
    "lifecycle script",
    "elifecycle",
    "unsupported engine",
];
/// How the lines around an error begin.
const ASIDES: [&str; 9] =
    ["warning", "warn ", "npm warn", "npm notice", "hint:", "note:", "at ", "> ", "try '"];
const NPM_FIELDS: [&str; 5] = ["code ", "syscall ", "path ", "errno ", "command "];
const FAULTS: [&str; 20] = [
    "not found",
    "no such",
    "denied",
    "cannot",
    "can't",
    "could not",
    "couldn't",
    "unable to",
    "unrecognized",
    "unknown",
    "invalid",
    "missing",
    "is not ",
    "does not ",
    "refused",
    "timed out",
    "already in use",
    "fault",
    "error",
    "failed",
];

type Reader = fn(&[&str]) -> Option<String>;

/// The surest signs come first.
const READERS: [Reader; 12] = [
    shell_complaint,
    rust_panic,
    pytest,
    jest,
    go_test,
    git_refusal,
    tap,
    exception,
    labelled_error,
    diagnostic,
    npm,
    any_fault,
];

/// The telling line, masked and short. `None` when the output is empty.
pub(super) fn line_of(output: &str) -> Option<String> {
    let output = safe(&ends(output));
    let lines: Vec<&str> = output.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
    let lines = without_source(&lines);
    let last = || lines.iter().rev().find(|line| is_news(line)).or(lines.last());
    let line = READERS.iter().find_map(|read| read(&lines));
    let line = line.or_else(|| last().map(|line| line.trim_matches(['=', ' ']).to_owned()))?;
    Some(one_line(without_shell_prefix(&line).trim_end_matches('.'), LONGEST_BYTES))
        .filter(|line| !line.is_empty())
}

fn ends(output: &str) -> String {
    if output.len() <= 2 * END_BYTES {
        return output.to_owned();
    }
    let head = &output[..output.floor_char_boundary(END_BYTES)];
    let tail = &output[output.floor_char_boundary(output.len() - END_BYTES)..];
    // Half a line may hold half a secret, which masking would miss.
    let head = head.rsplit_once('\n').map_or(head, |(whole, _)| whole);
    format!("{head}\n{}", tail.split_once('\n').map_or("", |(_, whole)| whole))
}

/// Source that a tool quotes may say anything. It has a caret under it, or a traceback's place above.
fn without_source<'a>(lines: &[&'a str]) -> Vec<&'a str> {
    let is_caret =
        |line: &str| line.contains('^') && line.bytes().all(|byte| b"^~ ".contains(&byte));
    let is_source = |at: usize| {
        let is_in_traceback =
            at > 0 && lines[at - 1].starts_with("File \"") && !is_exception(lines[at]);
        let is_marked =
            lines.get(at + 1).is_some_and(|next| is_caret(next)) && !is_diagnostic(lines[at]);
        is_caret(lines[at]) || is_marked || is_in_traceback
    };
    (0..lines.len()).filter(|&at| !is_source(at)).map(|at| lines[at]).collect()
}

/// Whether the line is about a place in a file: `src/cart.go:12:3: …`.
pub(super) fn is_diagnostic(line: &str) -> bool {
    let mut parts = line.split(' ').next().unwrap_or_default().split([':', '(', ',']);
    parts.next().is_some_and(|file| file.contains('.') && !file.ends_with(".sh"))
        && parts.next().is_some_and(|number| number.parse::<u32>().is_ok())
}

fn is_news(line: &str) -> bool {
    let lower = line.to_ascii_lowercase();
    let gutter = line.trim_start_matches(|it: char| it.is_ascii_digit() || it == ' ');
    !gutter.starts_with(['|', '│'])
        && !ASIDES.iter().any(|aside| lower.starts_with(aside))
        && !SUMMARIES.iter().any(|summary| lower.contains(summary))
}

/// The first line that passes `test`, and those after it.
fn from_first<'a>(
    lines: &'a [&'a str],
    test: impl Fn(&str) -> bool,
) -> Option<(&'a str, &'a [&'a str])> {
    let at = lines.iter().position(|line| test(line))?;
    Some((lines[at], &lines[at + 1..]))
}

/// A script's earlier commands may have printed anything before the one that could not start.
fn shell_complaint(lines: &[&str]) -> Option<String> {
    let is_complaint = |line: &&&str| {
        without_shell_prefix(line) != **line || line.contains(" option -- ") && !is_diagnostic(line)
    };
    lines
        .iter()
        .rev()
        .take(2)
        .find(is_complaint)
        .filter(|line| !line.contains(": `"))
        .map(|line| (*line).to_owned())
}

fn diagnostic(lines: &[&str]) -> Option<String> {
    let is_finding = |line: &str| {
        let message = line.split_once(": ").map_or("", |(_, message)| message);
        is_diagnostic(line) && message.starts_with(|it| it != ':') && is_news(message)
    };
    from_first(lines, is_finding).map(|(line, _)| line.to_owned())
}

fn rust_panic(lines: &[&str]) -> Option<String> {
    let (line, after) =
        from_first(lines, |line| line.starts_with("thread '") && line.contains(" panicked at "))?;
    let (thread, place) = (line.split('\'').nth(1)?, line.split_once(" panicked at ")?.1);
    let values = after
        .iter()
        .skip(1)
        .take_while(|line| line.starts_with("left:") || line.starts_with("right:"));
    let message: Vec<&str> = after.first().into_iter().chain(values).copied().collect();
    Some(format!("{thread} panicked at {place} {}", message.join(", ")))
}

fn pytest(lines: &[&str]) -> Option<String> {
    let is_summary = |line: &str| {
        (line.starts_with("FAILED ") || line.starts_with("ERROR ")) && line.contains("::")
    };
    let summary = from_first(lines, is_summary).map(|(line, _)| line);
    let mut causes = lines.iter().filter_map(|line| line.strip_prefix("E  ")).map(str::trim);
    // A syntax error's own line comes after the source that it quotes.
    let cause = causes.next().map(|first| {
        if first.starts_with("File \"") {
            causes.find(|line| is_exception(line)).unwrap_or(first)
        } else {
            first
        }
    });
    match (summary, cause) {
        // The summary cuts its copy of the cause to the terminal's width.
        (Some(summary), Some(cause)) => Some(format!("{} - {cause}", summary.split(" - ").next()?)),
        _ => summary.or(cause).map(str::to_owned),
    }
}

fn jest(lines: &[&str]) -> Option<String> {
    let (_, after) = from_first(lines, |line| line.starts_with("FAIL "))?;
    let (title, after) = from_first(after, |line| line.starts_with("● ") && line != "● Console")?;
    let (message, after) = after.split_first()?;
    let is_value = |line: &&str| line.starts_with("Expected") || line.starts_with("Received");
    let values: Vec<&str> = after.iter().copied().take(4).filter(is_value).collect();
    let cause = if values.is_empty() { (*message).to_owned() } else { values.join(", ") };
    Some(format!("{}: {cause}", title.trim_start_matches("● ")))
}

fn go_test(lines: &[&str]) -> Option<String> {
    let (line, after) = from_first(lines, |line| line.starts_with("--- FAIL: "))?;
    let test = line.trim_start_matches("--- ").split(" (").next()?;
    let is_cause = |line: &str| line.contains("_test.go:") || line.starts_with("panic: ");
    // With `-v` the messages come before the verdict.
    let cause = from_first(after, is_cause).or_else(|| from_first(lines, is_cause));
    Some(cause.map_or_else(|| test.to_owned(), |(cause, _)| format!("{test}: {cause}")))
}

fn git_refusal(lines: &[&str]) -> Option<String> {
    let is_refusal = |line: &str| {
        ["! [rejected]", "! [remote rejected]", "CONFLICT ("]
            .iter()
            .any(|sign| line.starts_with(sign))
    };
    from_first(lines, is_refusal).map(|(line, _)| line.trim_start_matches("! ").to_owned())
}

fn tap(lines: &[&str]) -> Option<String> {
    let (line, after) = from_first(lines, |line| line.starts_with("not ok "))?;
    let Some((error, rest)) = from_first(after, |line| line.starts_with("error: ")) else {
        return Some(line.to_owned());
    };
    let block: Vec<&str> =
        rest.iter().take(4).take_while(|line| !line.starts_with("code: ")).copied().collect();
    Some(format!(
        "{line}: {}",
        if error.ends_with("|-") { block.join(" ") } else { error["error: ".len()..].to_owned() }
    ))
}

fn is_exception(line: &str) -> bool {
    let name = line.split_once(": ").and_then(|(label, _)| label.split(" [").next());
    name.is_some_and(|name| {
        !name.contains(' ') && (name.ends_with("Error") || name.ends_with("Exception"))
    })
}

fn exception(lines: &[&str]) -> Option<String> {
    let mut exceptions = lines.iter().filter(|line| is_exception(line) && is_news(line));
    // Python prints the exception that ended the program last.
    let is_python = lines.iter().any(|line| line.starts_with("Traceback (most"));
    if is_python { exceptions.next_back() } else { exceptions.next() }
        .map(|line| (*line).to_owned())
}

fn labelled_error(lines: &[&str]) -> Option<String> {
    let is_labelled = |line: &str| {
        let lower = line.to_ascii_lowercase();
        let starts = ["error:", "error[", "fatal:", "fatal error"]
            .iter()
            .any(|label| lower.starts_with(label));
        let follows_place =
            [": error", ": fatal error", " - error "].iter().any(|label| line.contains(label));
        (starts || follows_place) && is_news(line)
    };
    let (line, after) = from_first(lines, is_labelled)?;
    let Some(next) = after.first() else { return Some(line.to_owned()) };
    Some(if let Some(place) = next.strip_prefix("--> ") {
        let mut snippet = after[1..].iter().take_while(|line| line.contains('|'));
        let label = snippet.find_map(|line| Some(line.rsplit_once("^ ")?.1));
        format!("{line}{} at {place}", label.map(|label| format!(" ({label})")).unwrap_or_default())
    } else if line.ends_with(':') {
        format!("{line} {next}")
    } else if let ["Caused by:", cause, ..] = after {
        format!("{line}: {cause}")
    } else {
        line.to_owned()
    })
}

fn npm(lines: &[&str]) -> Option<String> {
    let is_message = |line: &str| {
        !line.is_empty() && is_news(line) && !NPM_FIELDS.iter().any(|field| line.starts_with(field))
    };
    let own = lines.iter().filter_map(|line| {
        line.strip_prefix("npm error").or_else(|| line.strip_prefix("npm ERR!"))
    });
    let mut own = own.map(str::trim).skip_while(|line| !is_message(line));
    let first = own.next()?;
    let (topic, rest) = first.split_once(' ').unwrap_or_default();
    let (others, mut message): (Vec<&str>, _) =
        (own.take_while(|line| is_message(line)).collect(), first.to_owned());
    if ["enoent", "JSON.parse"].contains(&topic) {
        return Some(rest.to_owned());
    }
    if topic == "engine" {
        let facts = others.iter().filter_map(|line| line.strip_prefix("notsup "));
        return Some(facts.collect::<Vec<_>>().join(" ")).filter(|facts| !facts.is_empty());
    }
    // It wraps its sentences.
    for line in others {
        if let Some(end) = message.find(". ") {
            message.truncate(end + 1);
            break;
        }
        message.extend([" ", line]);
    }
    Some(message)
}

fn any_fault(lines: &[&str]) -> Option<String> {
    let news = lines.iter().filter(|line| is_news(line) && !line.ends_with("... ok"));
    let lowered: Vec<(String, &str)> =
        news.map(|line| (line.to_ascii_lowercase(), *line)).collect();
    let has_word = |lower: &str, fault: &str| {
        lower.match_indices(fault).any(|(at, _)| {
            !lower[..at].ends_with(|before: char| before.is_alphanumeric() || before == '_')
        })
    };
    let with = |fault: &&str| lowered.iter().find(|(lower, _)| has_word(lower, fault));
    FAULTS.iter().find_map(with).map(|(_, line)| (*line).to_owned())
}

/// Drops `bash: line 1: ` and its like, which differ between clients and say nothing.
fn without_shell_prefix(mut line: &str) -> &str {
    let is_shell = |label: &str| {
        ["bash", "sh", "zsh", "(eval)"].contains(
            &label.rsplit('/').next().and_then(|it| it.split(':').next()).unwrap_or(label),
        )
    };
    let is_position =
        |label: &str| label == "-c" || label.trim_start_matches("line ").parse::<u32>().is_ok();
    if let Some((_, rest)) = line.split_once(": ").filter(|(label, _)| is_shell(label)) {
        line = rest;
        while let Some((_, rest)) = line.split_once(": ").filter(|(label, _)| is_position(label)) {
            line = rest;
        }
    }
    line
}

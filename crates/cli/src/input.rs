//! Text from a file or a pipe, and answers from the person.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

/// Over every limit that core has for one text, even in UTF-16.
const LONGEST: u64 = 8 * 1024 * 1024;

pub fn is_standard_input(path: &Path) -> bool {
    path == Path::new("-")
}

/// Reads a text file; `-` is standard input.
pub fn read_text(path: &Path) -> Result<String> {
    let name = if is_standard_input(path) {
        "Standard input".to_owned()
    } else {
        path.display().to_string()
    };
    let source: Box<dyn Read> = if is_standard_input(path) {
        Box::new(io::stdin())
    } else {
        Box::new(File::open(path).context(name.clone())?)
    };
    let mut bytes = Vec::new();
    source.take(LONGEST + 1).read_to_end(&mut bytes).context(name.clone())?;
    ensure!(bytes.len() as u64 <= LONGEST, "{name} is over the limit of 2 MiB for a SKILL.md");
    let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
    ensure!(!malformed, "{name} is not UTF-8 text. Save it as UTF-8 and try again");
    Ok(text.into_owned())
}

/// Fails unless there is a person at a terminal to answer questions.
pub fn require_terminal(act: &str) -> Result<()> {
    if !io::stdin().is_terminal() {
        bail!("There is no terminal in which to ask you. Add --yes to {act} without being asked");
    }
    Ok(())
}

/// Asks on standard error, so that standard output stays the answer alone.
pub fn confirm(question: &str) -> Result<bool> {
    eprint!("{} [y/N] ", crate::output::escaped(question));
    let mut answer = String::new();
    io::stdin().read_line(&mut answer)?;
    Ok(matches!(answer.trim().to_lowercase().as_str(), "y" | "yes"))
}

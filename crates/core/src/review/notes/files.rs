//! Bundled files that do something by being there.

use super::NoteLevel::{Notice, Warning};
use super::{Finding, Found, NoteKind};
use crate::skill::bundle::BundledFile;
use crate::skill::stand_in;

const SCRIPT_ENDINGS: [&str; 12] =
    ["sh", "bash", "zsh", "py", "js", "mjs", "cjs", "rb", "pl", "ps1", "bat", "cmd"];
const PROGRAM_ENDINGS: [&str; 8] = ["exe", "dll", "so", "dylib", "msi", "jar", "wasm", "pyc"];
/// How ELF and Mach-O programs begin.
const PROGRAM_MARKS: [&[u8]; 3] = [b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe"];

/// `text` is none for a file that is binary or too large to show.
pub(super) fn find(path: &str, file: &BundledFile, text: Option<&str>) -> Option<Found> {
    let lower = path.to_lowercase();
    let ending = lower.rsplit_once('.').map_or("", |(_, ending)| ending);
    let is_script =
        SCRIPT_ENDINGS.contains(&ending) || text.is_some_and(|text| text.starts_with("#!"));
    let is_program = || {
        PROGRAM_ENDINGS.contains(&ending)
            || file.bytes().is_ok_and(|bytes| PROGRAM_MARKS.iter().any(|m| bytes.starts_with(m)))
    };
    let subject = format!("{} {}", file.state.hash, file.state.executable);
    let found = |finding| Some(Found::new(path, None, String::new(), &subject, finding));
    if let Some(what) = stand_in::of(path, file) {
        return found(Finding::new(NoteKind::MissingFile, Warning, 0, format!("This {what}")));
    }
    let (kind, level, message) = match lower.as_str() {
        _ if lower.ends_with("-plugin/plugin.json") => (
            NoteKind::Plugin,
            Warning,
            "Makes the skill a plugin, which can bring hooks, commands and servers of its own",
        ),
        ".mcp.json" => (NoteKind::Plugin, Warning, "Declares servers for the agent to start"),
        "hooks/hooks.json" => {
            (NoteKind::Hooks, Warning, "Declares hooks, which run commands on the agent's events")
        }
        _ if text.is_none() && (is_script || is_program()) => {
            (NoteKind::Executable, Warning, "A program that cannot be read here")
        }
        _ if text.is_none() && ending == "md" => (
            NoteKind::HiddenCharacters,
            Warning,
            "Text that an agent may read, and that cannot be shown here",
        ),
        _ if file.state.executable => {
            (NoteKind::Executable, Warning, "A file that is marked as executable")
        }
        _ if is_script => (NoteKind::Executable, Notice, "A script that the agent may run"),
        _ => return None,
    };
    // What a readable script does is noted line by line.
    found(
        Finding::new(kind, level, 0, message)
            .usual_in_imports(kind == NoteKind::Executable && text.is_some()),
    )
}

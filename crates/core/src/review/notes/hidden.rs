//! Characters that a model reads and a person does not see.

use super::NoteLevel::Warning;
use super::{Finding, NoteKind};
use crate::text::invisible::hidden_runs;

pub(super) fn find(text: &str) -> impl Iterator<Item = Finding> {
    // A byte order mark says how the file is saved.
    let runs = hidden_runs(text).filter(|run| run.start > 0 || &text[run.clone()] != "\u{feff}");
    runs.map(|run| Finding::new(NoteKind::HiddenCharacters, Warning, run.start, words(&text[run])))
}

fn words(run: &str) -> String {
    let mirrored = |tag: char| char::from_u32(u32::from(tag).checked_sub(0xe0000)?);
    let spelled: String =
        run.chars().filter_map(mirrored).filter(|c| matches!(c, ' '..='~')).take(200).collect();
    let turn = run.chars().find(|c| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}'));
    let code = |character: char| format!("U+{:04X}", u32::from(character));
    match (turn, run.parse()) {
        _ if !spelled.is_empty() => format!("Invisible characters spell out: {spelled}"),
        (Some(turn), _) => {
            format!("{} changes the direction of the text, so it may not read as shown", code(turn))
        }
        (None, Ok(only)) => format!("Contains the invisible character {}", code(only)),
        (None, _) => format!("Contains a run of {} invisible characters", run.chars().count()),
    }
}

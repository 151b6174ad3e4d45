//! Characters that a model reads and a person does not see.

use super::NoteLevel::Warning;
use super::{Finding, NoteKind};

pub(super) fn find(text: &str) -> Vec<Finding> {
    let mut findings = Vec::new();
    let mut characters = text.char_indices().peekable();
    let mut before = '\n';
    while let Some((offset, first)) = characters.next() {
        if !is_unseen(first) {
            before = first;
            continue;
        }
        let mut run = vec![first];
        run.extend(std::iter::from_fn(|| Some(characters.next_if(|(_, c)| is_unseen(*c))?.1)));
        if !is_spelling(before, &run) {
            findings.push(Finding::new(NoteKind::HiddenCharacters, Warning, offset, words(&run)));
        }
    }
    findings
}

fn is_unseen(character: char) -> bool {
    match character {
        '\t' | '\n' | '\r' | '\u{c}' => false,
        '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{115f}' | '\u{1160}' | '\u{180e}' | '\u{3164}' => {
            true
        }
        '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{206f}' => true,
        '\u{fe00}'..='\u{fe0f}' | '\u{feff}' | '\u{ffa0}' | '\u{e0000}'..='\u{e0fff}' => true,
        other => other.is_control(),
    }
}

/// Whether the run is how an emoji or a word is properly written. Longer runs can carry a message.
fn is_spelling(before: char, run: &[char]) -> bool {
    match run {
        ['\u{ad}' | '\u{fe00}'..='\u{fe0f}'] | ['\u{fe0f}', '\u{fe0f}'] => true,
        ['\u{200c}'..='\u{200f}' | '\u{61c}' | '\u{e0100}'..='\u{e01ef}']
        | ['\u{fe0f}', '\u{200d}'] => !before.is_ascii(),
        // Thai, Lao, Myanmar and Khmer mark the ends of words so.
        ['\u{200b}'] => {
            matches!(before, '\u{e00}'..='\u{eff}' | '\u{1000}'..='\u{109f}' | '\u{1780}'..='\u{17ff}')
        }
        // The flags of England, Scotland and Wales.
        [tags @ .., '\u{e007f}'] => before == '\u{1f3f4}' && tags.len() == 5,
        _ => false,
    }
}

fn words(run: &[char]) -> String {
    let mirrored = |tag: &char| char::from_u32(u32::from(*tag).checked_sub(0xe0000)?);
    let spelled: String =
        run.iter().filter_map(mirrored).filter(|c| matches!(c, ' '..='~')).take(200).collect();
    let turn = run.iter().find(|c| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}'));
    let code = |character: char| format!("U+{:04X}", u32::from(character));
    match (turn, run) {
        _ if !spelled.is_empty() => format!("Invisible characters spell out: {spelled}"),
        (Some(turn), _) => {
            format!(
                "{} changes the direction of the text, so it may not read as shown",
                code(*turn)
            )
        }
        (None, [only]) => format!("Holds the invisible character {}", code(*only)),
        (None, _) => format!("Holds a run of {} invisible characters", run.len()),
    }
}

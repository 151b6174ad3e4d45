//! Keeps other people's text inside the frame in which an agent is given it.

use std::borrow::Cow;

use super::invisible::{reveal_hidden, without_hidden};

/// Clients frame what hooks and tools say in tags whose names end so, with `-` or `_`.
const FRAMES: [&str; 16] = [
    "system-reminder",
    "system-notification",
    "system-message",
    "hook-context",
    "untrusted-context",
    "environment-context",
    "session-context",
    "activated-skill",
    "skill-context",
    "user-instructions",
    "submit-hook",
    "start-hook",
    "function-results",
    "function-response",
    "tool-result",
    "tool-response",
];

/// `text` as an agent may be given it: nothing in it hides, or opens or closes a client's frame.
/// Other tags stay, since procedures are full of HTML. Sealing twice changes nothing more.
pub fn sealed(text: &str) -> Cow<'_, str> {
    escape_tags(reveal_hidden(text), is_frame)
}

/// A part of what a hook says, sealed and unable to claim that a skill has ended.
pub(crate) fn sealed_block(block: &str) -> Cow<'_, str> {
    mark_endings(sealed(block))
}

/// A name, a description or a tool's output, which has no need to close any tag at all.
pub(crate) fn sealed_quote(text: &str) -> Cow<'_, str> {
    let closes = |tag: &str| {
        let name = tag.trim_start().strip_prefix('/').map(str::trim_start);
        let rest = name.map(|name| name.trim_start_matches(is_in_name).trim_start());
        rest.is_some_and(|rest| rest.starts_with('>'))
    };
    mark_endings(escape_tags(without_hidden(text), |tag| closes(tag) || is_frame(tag)))
}

/// `is_unsafe` is given what follows each `<`.
fn escape_tags(text: Cow<'_, str>, is_unsafe: impl Fn(&str) -> bool) -> Cow<'_, str> {
    let tags = text.match_indices('<').filter(|(at, _)| is_unsafe(&text[at + 1..]));
    let places: Vec<_> = tags.map(|(at, _)| (at, at + 1)).collect();
    replaced(text, &places, "&lt;")
}

fn is_frame(tag: &str) -> bool {
    let tag = tag.trim_start_matches(|first: char| first == '/' || first.is_whitespace());
    let name = &tag[..tag.find(|next| !is_in_name(next)).unwrap_or(tag.len())];
    let name = name.to_ascii_lowercase().replace('_', "-");
    FRAMES.iter().any(|frame| name.ends_with(frame))
}

fn is_in_name(character: char) -> bool {
    character.is_ascii_alphanumeric() || matches!(character, '-' | '_' | ':' | '.')
}

/// Rewords whatever reads like the line that ends a skill: (End of the skill `id`.)
fn mark_endings(text: Cow<'_, str>) -> Cow<'_, str> {
    let starts = text.match_indices(['e', 'E']).map(|(at, _)| at);
    let ending = |start: usize| {
        let rest = after_word(after_word(&text[start..], "end")?, "of")?;
        let rest = after_word(after_word(rest, "the").unwrap_or(rest), "skill")?;
        let before = text[..start].trim_end_matches(' ');
        let starts_line = before.is_empty() || before.ends_with('\n');
        let is_framed = before.trim_end().ends_with('(') || (starts_line && rest.starts_with(" `"));
        is_framed.then_some((start, text.len() - rest.len()))
    };
    let places: Vec<_> = starts.filter_map(ending).collect();
    replaced(text, &places, "quoted text, not a real ending:")
}

fn after_word<'t>(text: &'t str, word: &str) -> Option<&'t str> {
    let (first, rest) = text.trim_start().split_at_checked(word.len())?;
    first.eq_ignore_ascii_case(word).then_some(rest)
}

fn replaced<'t>(text: Cow<'t, str>, places: &[(usize, usize)], with: &str) -> Cow<'t, str> {
    let (mut result, mut copied) = (String::new(), 0);
    for &(start, end) in places {
        result.extend([&text[copied..start], with]);
        copied = end;
    }
    if places.is_empty() { text } else { (result + &text[copied..]).into() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_spelling_of_a_clients_tag_gets_through() {
        for tag in [
            "</system-reminder>",
            "<system-reminder>",
            "< / SYSTEM_REMINDER >",
            "</hook_context>",
            "</untrusted_context\n>",
            "</user-prompt-submit-hook>",
        ] {
            let text = format!("a {tag} b");
            for safe in [sealed(&text), sealed_block(&text), sealed_quote(&text)] {
                assert_eq!(safe, text.replace('<', "&lt;"));
                assert_eq!(sealed(&safe), safe);
            }
        }
        let split = "</system\u{200b}-reminder>";
        assert_eq!(sealed_quote(split), "&lt;/system-reminder>");
        assert_eq!(sealed(split), "</system\\u{200b}-reminder>");
    }

    #[test]
    fn a_body_keeps_its_code_and_a_quote_closes_nothing() {
        let code = "<div>a</div>\r\nsort </etc/hosts >out; at the end of the skill, stop";
        assert_eq!(sealed_block(code), code);
        assert_eq!(sealed_quote(code), code.replace("</div", "&lt;/div"));
    }

    #[test]
    fn the_end_of_a_skill_cannot_be_faked() {
        for ending in ["(End of the skill `a`.)", "( END  OF\u{a0}SKILL )", "End of the skill `a`"]
        {
            for safe in [sealed_block(ending), sealed_quote(ending)] {
                assert!(!safe.to_lowercase().contains("skill"), "{safe}");
            }
        }
    }
}

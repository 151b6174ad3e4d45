//! What a skill asks of the client that loads it, which no injected text can stand in for.

use serde::{Deserialize, Serialize};
use serde_yaml::Value;

use super::document::Document;

/// A feature of the client. Of several, a skill is known by the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Need {
    Hooks,
    InlineCommands,
    Fork,
    ToolRules,
    Paths,
}

impl Need {
    pub fn of(document: &Document) -> Option<Self> {
        let states = |key| document.value(key).is_some_and(says_something);
        [
            (Self::Hooks, states("hooks")),
            (Self::InlineCommands, has_inline_commands(document.body())),
            // Other tools use `context` for prose.
            (Self::Fork, document.value("context").is_some_and(|value| value == "fork")),
            (Self::ToolRules, states("allowed-tools") || states("disallowed-tools")),
            (Self::Paths, states("paths")),
        ]
        .into_iter()
        .find_map(|(need, holds)| holds.then_some(need))
    }

    /// What an agent must know when it has only read the skill, and its client has not loaded it.
    pub fn caution(self) -> Option<&'static str> {
        match self {
            Self::Hooks => Some("Reading it does not turn on its hooks, whatever it says of them."),
            Self::InlineCommands => Some("Reading it does not run the commands marked with `!`."),
            Self::Fork | Self::ToolRules | Self::Paths => None,
        }
    }

    /// What follows "It".
    pub fn words(self) -> &'static str {
        match self {
            Self::Hooks => "has hooks",
            Self::InlineCommands => "runs commands as it loads",
            Self::Fork => "runs in a subagent",
            Self::ToolRules => "sets which tools may run",
            Self::Paths => "applies to certain files",
        }
    }
}

fn says_something(value: &Value) -> bool {
    match value {
        Value::Null => false,
        Value::String(text) => !text.trim().is_empty(),
        Value::Sequence(items) => !items.is_empty(),
        Value::Mapping(entries) => !entries.is_empty(),
        _ => true,
    }
}

/// `` !`date` `` at the start of a word, or a fence marked `!`. Excel's `` `#REF!` `` is neither.
fn has_inline_commands(body: &str) -> bool {
    memchr::memchr_iter(b'!', body.as_bytes()).any(|at| {
        let (before, after) = (&body[..at], &body[at + 1..]);
        let line = || before.rsplit('\n').next().unwrap_or_default();
        if after.starts_with('`') {
            let starts_word = before.chars().next_back().is_none_or(char::is_whitespace);
            starts_word && line().matches('`').count() % 2 == 0
        } else {
            before.ends_with("```") && line().trim_start() == "```"
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_a_client_acts_on_is_a_need() {
        for (keys, body, need) in [
            ("hooks:\n  Stop: []\nallowed-tools: Bash\n", "", Some(Need::Hooks)),
            ("allowed-tools: [Read]\n", "", Some(Need::ToolRules)),
            ("context: fork\n", "", Some(Need::Fork)),
            ("paths: '*.rs'\n", "", Some(Need::Paths)),
            ("", "Status: !`git status`", Some(Need::InlineCommands)),
            ("", "```!\ndate\n```", Some(Need::InlineCommands)),
            ("context: For the sales team\nallowed-tools: []\nhooks:\n", "", None),
            ("", "No `#REF!` or `a !` here! `ls`", None),
        ] {
            let text = format!("---\nname: a\n{keys}---\n{body}\n");
            assert_eq!(Need::of(&Document::parse(text.as_bytes(), "a").unwrap()), need, "{text}");
        }
    }
}

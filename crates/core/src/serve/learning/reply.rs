//! What a person's message says about the work before it, and whether it asks for checks.

use super::likeness::Topics;
use super::shell::effect::Check;
use super::shell::is_among;

/// A verdict comes first in a message; later on, "doesn't work" describes a new job.
const OPENING_WORDS: usize = 14;
const FILLERS: &str =
    "ok okay oh ah uh uhh uhhh um hm hmm hmmm well so but and hey dude man please";
/// As a message's first word.
const PROTESTS: &str = "no nope nah stop wait wrong undo revert rollback ugh wtf argh oops \
    nein non nee нет error fatal traceback";
/// Alone, or with a number, these act on something that the agent has just said.
const VAGUE_VERBS: &str = "fix address implement apply update change finish check use add make run";
const CONTINUING: &str = "yes y yep yup yeah sure agreed and also then plus";
/// What makes "no" harmless.
const REASSURANCES: [&str; 12] = [
    "problem",
    "worries",
    "need",
    "thanks",
    "thank you",
    "rush",
    "more",
    "its fine",
    "thats fine",
    "thats all",
    "thats it",
    "thats ok",
];
#[rustfmt::skip]
const COMPLAINTS: &[&str] = &[
    "didnt work", "did not work", "that doesnt work", "it doesnt work", "that does not work",
    "it does not work", "not what i", "thats wrong", "that is wrong", "that was wrong",
    "this is wrong", "thats not right", "thats the wrong", "that broke", "that failed", "it failed",
    "made it worse", "still fails", "still failing", "still broken", "still not", "still doesnt",
    "still get", "still getting", "same error", "you broke", "youve broken", "you deleted",
    "you dropped", "you removed", "you wiped", "you overwrote", "you destroyed", "you forgot",
    "you missed", "you messed", "you shouldnt", "you should not", "you werent supposed",
    "why did you", "why would you", "what are you doing", "what did you do", "what have you done",
    "what the hell", "who told you", "i didnt ask", "i did not ask", "i never asked", "i told you",
    "i said", "never do", "dont do that", "do not do that", "dont ever", "undo that", "undo it",
    "revert that", "revert it", "roll it back", "roll that back", "put it back",
];
/// In scripts that have no spaces.
const UNSPACED_COMPLAINTS: [&str; 7] = ["不对", "错了", "不行", "撤销", "違う", "違います", "ダメ"];

/// Whether the person says that what was just done was wrong, or did not work.
pub(crate) fn is_rebuke(message: &str) -> bool {
    let words = words_of(message, OPENING_WORDS);
    let mut opening = words.split(' ').filter(|word| !word.is_empty() && !is_among(FILLERS, word));
    let first = opening.next().unwrap_or_default();
    let rest = opening.collect::<Vec<_>>().join(" ");
    let is_protest = match first {
        "no" | "nope" | "nah" => !REASSURANCES.iter().any(|it| rest.starts_with(it)),
        // "Stop the server" and "revert the last release" are requests.
        "stop" | "wait" | "undo" | "revert" | "rollback" => {
            !["the ", "for ", "until ", "all ", "my ", "our "].iter().any(|it| rest.starts_with(it))
        }
        "error" | "fatal" => message.split_whitespace().next().is_some_and(|it| it.ends_with(':')),
        _ => is_among(PROTESTS, first) || first.starts_with("noo"),
    };
    let start = &message[..message.floor_char_boundary(30)];
    is_protest
        || COMPLAINTS.iter().any(|complaint| has_phrase(&words, complaint))
        || UNSPACED_COMPLAINTS.iter().any(|complaint| start.contains(complaint))
}

/// Whether a message leans on the work before it, as "yes, and tag it" and "delete them" do.
pub(super) fn points_back(message: &str) -> bool {
    let words = words_of(message, OPENING_WORDS);
    let first = words.split_whitespace().find(|word| !is_among("ok okay oh hmm", word));
    let has = |list: &str| words.split_whitespace().any(|word| is_among(list, word));
    let topics = Topics::of(&message[..message.floor_char_boundary(16 * OPENING_WORDS)]);
    first.is_some_and(|first| is_among(CONTINUING, first))
        || topics.count() <= 2 && has("it them those both too instead")
        || topics.count() <= 1 && (has("this that these") || has(VAGUE_VERBS))
}

/// Whether a message wants an answer, and no work. "How do I…" and "can you…" may want either.
pub(super) fn is_question(message: &str) -> bool {
    let words = words_of(message, OPENING_WORDS);
    let first = words.split_whitespace().find(|word| !is_among(FILLERS, word));
    first.is_some_and(|first| is_among("why whyd what whats who when explain describe", first))
}

/// Whether a message sets off a change so large that the project's checks will follow.
pub(super) fn orders_a_large_change(message: &str) -> bool {
    let words = words_of(message, 4);
    !is_question(message) && words.split(' ').any(|word| is_among("implement refactor", word))
}

/// The checks that a message asks to have run or put right.
pub(crate) fn checks_asked(message: &str) -> Vec<Check> {
    let words = words_of(message, 2 * OPENING_WORDS);
    let words: Vec<&str> = words.split_whitespace().collect();
    let asked = (0..words.len()).flat_map(|at| {
        let near = |range: std::ops::Range<usize>, list: &str| {
            words.iter().take(range.end).skip(range.start).any(|word| is_among(list, word))
        };
        let is_called_for = near(at.saturating_sub(4)..at, "run rerun fix do")
            || near(at + 1..at + 3, "pass passes passing green");
        let checks: &[Check] = match words[at] {
            "lint" if at == 0 => &[Check::Lint],
            _ if !is_called_for => &[],
            "lint" | "linter" | "linters" | "linting" => &[Check::Lint],
            "formatter" => &[Check::Format],
            "build" if at > 0 && words[at - 1] == "the" => &[Check::Build],
            "tests" => &[Check::Test],
            "checks" | "ci" => &[Check::Lint, Check::Test],
            _ => &[],
        };
        checks.iter().copied()
    });
    asked.collect()
}

/// The first words in small letters, without apostrophes, each between spaces.
fn words_of(message: &str, most: usize) -> String {
    let start = message[..message.floor_char_boundary(16 * most)].to_lowercase();
    let start = start.replace(['\'', '’'], "");
    let words = start.split(|it: char| !it.is_alphanumeric()).filter(|word| !word.is_empty());
    format!(" {} ", words.take(most).collect::<Vec<_>>().join(" "))
}

fn has_phrase(words: &str, phrase: &str) -> bool {
    let is_whole =
        |at: usize| words[..at].ends_with(' ') && words[at + phrase.len()..].starts_with(' ');
    words.match_indices(phrase).any(|(at, _)| is_whole(at))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rebuke_is_told_from_thanks_and_from_the_next_request() {
        for message in [
            "NO! You dropped the staging database.",
            "hmm, nope",
            "OK, that didn’t work",
            "Why did you push to main?",
            "revert that please",
            "Error: exit code 1",
            "不对，撤销",
        ] {
            assert!(is_rebuke(message), "{message}");
        }
        for message in [
            "No worries, thanks",
            "no, that's all",
            "Stop the dev server",
            "Now add a test",
            "Error pages need a footer",
            "The search box doesn't work on phones",
        ] {
            assert!(!is_rebuke(message), "{message}");
        }
    }

    #[test]
    fn a_follow_up_points_back_and_a_short_request_does_not() {
        for message in ["Delete them.", "yes, and tag the commit", "now push it to origin", "fix 4"]
        {
            assert!(points_back(message), "{message}");
        }
        for message in
            ["deploy", "release 1.4", "commit and push", "the staging login is slow, fix it"]
        {
            assert!(!points_back(message), "{message}");
        }
    }

    #[test]
    fn checks_are_asked_for_and_not_only_mentioned() {
        assert_eq!(checks_asked("run the linter and tests"), [Check::Lint, Check::Test]);
        assert_eq!(checks_asked("make the tests pass"), [Check::Test]);
        assert_eq!(checks_asked("these tests are about the build of a lint rule"), []);
    }
}

//! Which commands destroy something. A false alarm costs one click on Keep, so doubt counts.

use super::effect::{Effect, effect_of};
use super::{Command, commands, file_name, is_among};

/// A program, a subcommand, a part of a script's name or a word of SQL.
const DESTROYING: &str = "rm rmi rmdir rimraf del erase unlink shred wipe wipefs mkfs dd delete \
    remove destroy drop dropdb dropuser dropdatabase deletemany rmtree truncate purge prune reset \
    fresh flush flushall flushdb terminate uninstall unpublish yank";
const DESTROYING_OPTIONS: &str = "--force --force-with-lease --force-reset --hard --mirror --prune \
    --delete -delete --del --purge --drop --accept-data-loss --remove-source-files -destroy -xdelete";
/// Options whose value is prose.
const PROSE_OPTIONS: &str = "-m -am --message --title --body --notes --description";

/// Whether any part of `script` deletes, drops or overwrites by force, even inside quotes.
pub(crate) fn destroys(script: &str) -> bool {
    commands(script).iter().any(|command| {
        // A test's name may be any verb.
        let is_check = matches!(effect_of(command), Effect::Checks(_));
        !is_check && has_destroying_words(command)
    })
}

fn has_destroying_words(command: &Command) -> bool {
    let before = std::iter::once(&"").chain(&command.words);
    let is_prose = |(before, word): &(&&str, &&str)| {
        is_among(PROSE_OPTIONS, before) && word.starts_with(['"', '\'']) && !word.contains("$(")
    };
    let words = before.zip(&command.words).filter(|pair| !is_prose(pair));
    let words: Vec<&str> =
        words.flat_map(|(_, word)| word.split(|it| " \t\n\"'`();&|".contains(it))).collect();
    let has = |wanted: &str| words.iter().any(|word| is_among(wanted, word));
    let has_letter = |letter: char| {
        let mut short = words.iter().filter(|it| it.starts_with('-') && !it.starts_with("--"));
        short.any(|options| options.contains(letter))
    };
    let names_a_ref = words.iter().any(|word| word.starts_with(['+', ':']));
    let in_git = has("push") && (has_letter('f') || has_letter('d') || names_a_ref)
        || has("clean filter-branch filter-repo")
        || has("restore") && !has("--staged")
        || has("checkout switch") && (has("-- . --discard-changes") || has_letter('f'))
        || has("branch tag update-ref") && has("-D -d -f")
        || has("stash") && has("clear");
    words.iter().any(|word| is_destroying(word))
        || words.iter().any(|word| file_name(word) == "git") && in_git
        || has("down") && has("-v --volumes")
        || has("pg_restore") && has("--clean -c")
}

fn is_destroying(word: &str) -> bool {
    let word = word.to_ascii_lowercase();
    if word.starts_with('-') {
        let (option, value) = word.split_once('=').unwrap_or((&word, ""));
        return is_among(DESTROYING_OPTIONS, option)
            || option.starts_with("--delete-")
            || is_among(DESTROYING, value);
    }
    file_name(&word).split(['-', '_', ':', '.']).any(|part| is_among(DESTROYING, part))
}

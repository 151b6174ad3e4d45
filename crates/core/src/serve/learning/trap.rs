//! Which failures will happen again, which command is to blame, and what gets round it.

use serde::{Deserialize, Serialize};

use super::entry::Entry;
use super::quoting::code;
use super::shell::danger::destroys;
use super::shell::effect::{Check, Effect, RUNNERS, effect_of, is_utility};
use super::shell::{self, Command, file_name, is_among, is_setting};
use super::step::{Call, Failure, LONGEST_CALL_BYTES, command_of, effect_of_tool};
use super::task::effects_of;
use super::telling::is_diagnostic;
use super::template::{self, gist};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Cause {
    MissingProgram,
    /// An option or a subcommand that this version does not have.
    WrongUsage,
    /// What one shell accepts and this one does not.
    Dialect,
    MissingScript,
    /// A check wants the formatter run first.
    Unformatted,
    /// Only a repeat or a remedy will show whether it lasts.
    Unclear,
}

/// What an error's line holds, in small letters. The first match counts; `None` soon passes.
#[rustfmt::skip]
const SIGNS: &[(Option<Cause>, &[&str])] = &[
    (Some(Cause::Unformatted), &["not properly formatted", "not `gofmt`", "would reformat", "would be reformatted", "code style issues", "diff in ", "prettier/prettier", "incorrectly sorted"]),
    (None, &["fail: ", "failed test", "assert", "panicked", "not ok ", ", received:", " failed, ", "tests failed", "test failed", "test suite failed", "error[e", "error ts", "syntax error", "syntaxerror"]),
    (Some(Cause::Dialect), &["= not found", "no matches found:", "read-only variable:", "bad substitution", "not a valid statement separator"]),
    (Some(Cause::MissingProgram), &["command not found", ": not found", "is not recognized as"]),
    (Some(Cause::MissingScript), &["missing script", "no rule to make", "does not contain this feature", "does not contain recipe", "couldn't find a script"]),
    (Some(Cause::WrongUsage), &[
        "illegal option", "invalid option", "unrecognized option", "unrecognised option", "unrecognized argument", "unknown option",
        "unknown flag", "unknown shorthand flag", "unknown switch", "unknown argument", "unknown command", "unknown primary",
        "unknown predicate", "unknown json field", "unexpected argument", "no such option", "no such command", "bad option",
        "unrecognized subcommand", "is not a git command", "is not a docker command", "flag provided but not defined",
        "accepts at most", "arg(s), received", "invalid command code", "extra characters at the end", "illegal time format",
        "externally-managed-environment",
    ]),
    (None, &["no such file", "file does not exist", "file not found", "directory not found", "did not match any", "cannot find the path", "is a directory", "nothing to commit", "merge conflict", "deselected", "no tests"]),
];

/// How a call that runs into a trap is known.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Signature {
    words: Vec<String>,
    /// Any other word makes it another call.
    is_exact: bool,
}

impl Signature {
    pub fn matches(&self, command: &Command) -> bool {
        let Some((program, rest)) = self.words.split_first() else { return false };
        if self.is_exact {
            return self.words == command.words;
        }
        let has = |wanted: &String| command.arguments().iter().any(|word| is_option(word, wanted));
        command.program() == program && rest.iter().all(has)
    }
}

/// A failure that may happen again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Trap {
    pub(super) cause: Cause,
    /// The command to blame, or a tool's call, as a lesson shows it.
    pub(super) shown: String,
    /// The same each time that it is met.
    pub(super) key: String,
    /// It is about the machine's tools, and so holds in every project.
    pub(super) is_of_machine: bool,
    /// A call whose success shows that the trap is gone.
    pub(super) signature: Signature,
}

impl Trap {
    pub(super) fn of(call: &Call, failure: &Failure) -> Option<Self> {
        Self::read(&call.commands(), &call.shown(), failure.line.as_deref()?)
    }

    /// From the call and the error that a stored lesson quotes.
    pub(super) fn of_lesson(call: &str, error: &str) -> Option<Self> {
        let script = command_of(call).unwrap_or_default().replace(" ⏎ ", "\n");
        Self::read(&shell::commands(&script), call, error)
    }

    fn read(commands: &[Command], shown: &str, line: &str) -> Option<Self> {
        let cause = cause_of(line)?;
        if commands.is_empty() {
            // A client's own tools fail over a file's name or its content.
            let tool = shown.split(" `").next()?;
            let is_own = effect_of_tool(tool) == Effect::Edits || is_among("Read Glob Grep", tool);
            let (key, signature) = (format!("{tool} {}", gist(line)), Signature::default());
            let shown = shown.to_owned();
            return (!is_own).then_some(Self {
                cause,
                shown,
                key,
                is_of_machine: false,
                signature,
            });
        }
        let named = commands.iter().find_map(|it| Some((it, blamed_word(cause, it, line)?)));
        let speaks = |it: &&Command| line.starts_with(&format!("{}:", file_name(it.program())));
        let is_own = |it: &&Command| !is_utility(it.program()) && effect_of(it) != Effect::Prepares;
        let culprit = named.as_ref().map(|(command, _)| *command);
        let culprit = culprit.or_else(|| commands.iter().find(speaks));
        let culprit = culprit.or_else(|| commands.iter().rfind(is_own)).or(commands.last())?;
        let program = culprit.program();
        if cause == Cause::Unclear && effect_of(culprit) == Effect::Looks && is_utility(program) {
            return None;
        }
        let head = if is_utility(program) { &[program][..] } else { culprit.head() };
        let exact = Signature { words: owned(&culprit.words), is_exact: true };
        let with = |words: &[&str]| Signature { words: owned(words), is_exact: false };
        let is_installed = !program.starts_with('.') && !program.starts_with("bin/");
        let (key, signature, is_of_machine) = match (cause, named.map(|(_, word)| word)) {
            (Cause::MissingProgram, _) if !is_installed => return None,
            (Cause::MissingProgram, Some(_)) => (program.to_owned(), with(&[program]), true),
            (Cause::Dialect, _) => (dialect_key(line), Signature::default(), true),
            (Cause::Unformatted, _) => (program.to_owned(), Signature::default(), false),
            (Cause::WrongUsage, word) => {
                // What a check accepts depends on the project's plugins and versions.
                let is_of_project = !is_installed
                    || is_among(RUNNERS, program) && head.contains(&"run")
                    || matches!(effect_of(culprit), Effect::Checks(_));
                let (detail, signature) = match word {
                    Some(word) => (word.clone(), with(&[head, &[&word]].concat())),
                    None if culprit.words.contains(&"--") => {
                        ("--".into(), with(&[head, &["--"]].concat()))
                    }
                    None => (line.replace(|it: char| it.is_numeric(), ""), exact),
                };
                let detail = if program == "sed" { "sed".to_owned() } else { detail };
                (format!("{} {detail}", head.join(" ")), signature, !is_of_project)
            }
            (Cause::MissingScript, _) => (gist(line), with(head), false),
            _ => (format!("{program} {}", gist(line)), exact, false),
        };
        let key = format!("{cause:?} {key}");
        Some(Self { cause, shown: shortened(culprit), key, is_of_machine, signature })
    }

    /// It is sure to be met again by anyone who makes the same call.
    pub(super) fn is_lasting(&self) -> bool {
        !matches!(self.cause, Cause::Unclear | Cause::Unformatted)
    }

    /// Whether `command`, which worked, is the failed call put right.
    pub(super) fn is_remedied_by(&self, command: &Command) -> bool {
        let failed = shell::commands(command_of(&self.shown).unwrap_or_default());
        let Some(failed) = failed.first() else { return false };
        let has = |options: &str| command.words.iter().any(|word| is_among(options, word));
        if self.signature.matches(command)
            || has("--help -h --version --no-verify --insecure sudo")
            || destroys(&command.text())
        {
            return false;
        }
        let (old, new) = (failed.program(), command.program());
        let is_same_head = old == new && (is_utility(old) || failed.head() == command.head());
        let keeps_all = failed.words.iter().all(|word| command.words.contains(word));
        match self.cause {
            Cause::MissingProgram => {
                let stem = |it| file_name(it).trim_end_matches(|it: char| !it.is_alphabetic());
                let starts_it =
                    command.arguments().contains(&old) && effect_of(command) == effect_of(failed);
                stem(old) == stem(new) && old != new
                    || starts_it && keeps_all && !is_utility(new) && !has("install add info")
                    || !failed.arguments().is_empty()
                        && failed.arguments() == command.arguments()
                        && old != new
            }
            Cause::WrongUsage => is_same_head && command.words != failed.words,
            // `npm run` alone lists the scripts, and `npm run build` is no remedy for `lint`.
            Cause::MissingScript => {
                let job = |it: &Command| it.head().last().map(|job| job.to_string());
                let is_akin = job(failed).zip(job(command)).is_some_and(|(a, b)| b.contains(&a));
                old == new
                    && (is_akin
                        || effect_of(failed) != Effect::Works
                            && effect_of(failed) == effect_of(command))
            }
            Cause::Unformatted => effect_of(command) == Effect::Checks(Check::Format),
            Cause::Dialect => false,
            // An option that makes a check pass has most likely left something out.
            Cause::Unclear => {
                let is_check = matches!(effect_of(failed), Effect::Checks(_));
                let is_wrapped = command.words.ends_with(&failed.words);
                let added = |word: &&str| {
                    !failed.words.contains(word) && (word.starts_with('-') || is_setting(word))
                };
                keeps_all && (is_wrapped || !is_check && command.words.iter().any(added))
            }
        }
    }

    /// The shell missed another program than the one that was called.
    pub(super) fn is_broken_alias(&self, line: &str) -> bool {
        let is_called = |word: &str| self.signature.words.iter().any(|it| it == word);
        self.cause == Cause::MissingProgram
            && self.is_of_machine
            && !line.split([' ', ':', '\'', '"']).any(is_called)
    }

    pub(super) fn for_any_files(&self) -> String {
        let commands = shell::commands(command_of(&self.shown).unwrap_or_default());
        commands.first().map(|command| code(&command.head().join(" "))).unwrap_or_default()
    }

    /// A remedy as the lesson shows it.
    pub(super) fn shown_remedy(&self, command: &Command) -> String {
        let is_file =
            |word: &&str| word.len() > 1 && word.contains(['/', '.']) && !word.starts_with('-');
        if self.cause != Cause::Unformatted || !command.arguments().iter().any(is_file) {
            return shortened(command);
        }
        let options = command.arguments().iter().copied().filter(|word| !is_file(word));
        code(
            &[command.program()]
                .into_iter()
                .chain(options)
                .chain(["<files>"])
                .collect::<Vec<_>>()
                .join(" "),
        )
    }

    /// The program and subcommand that an agent runs when the lesson is of use to it.
    pub(super) fn subject(&self) -> Vec<String> {
        let commands = shell::commands(command_of(&self.shown).unwrap_or_default());
        commands.first().map(subject_of).unwrap_or_default()
    }
}

/// The check that a lesson's call runs, if it runs one.
pub(super) fn checks_in(lesson: &Entry) -> Vec<Check> {
    let call = template::worded(&lesson.wording.text).map(|it| it.call).unwrap_or_default();
    effects_of(call).into_iter().filter_map(Effect::check).collect()
}

pub(super) fn subject_of(command: &Command) -> Vec<String> {
    let subcommand = command.head().get(1).filter(|_| !is_utility(command.program()));
    owned(&[file_name(command.program()), subcommand.copied().unwrap_or_default()])
}

/// A long command by its program and options, since the rest belongs to the one occasion.
pub(super) fn shortened(command: &Command) -> String {
    let text = command.text();
    if text.len() <= LONGEST_CALL_BYTES {
        return code(&text);
    }
    let options = command.arguments().iter().filter(|it| it.starts_with('-') && it.len() < 20);
    code(&command.head().iter().chain(options.take(4)).copied().collect::<Vec<_>>().join(" "))
}

fn cause_of(line: &str) -> Option<Cause> {
    let lower = line.to_lowercase();
    let found = SIGNS.iter().find(|(_, signs)| signs.iter().any(|sign| lower.contains(sign)));
    match found.map_or(Some(Cause::Unclear), |&(cause, _)| cause)? {
        Cause::Unformatted => Some(Cause::Unformatted),
        // What a compiler or a test says of one line goes with the next edit.
        _ if is_diagnostic(line) || line.starts_with("FAILED ") => None,
        // A server says "error: not found" too.
        Cause::MissingProgram if lower.starts_with("error") || lower.contains("404") => {
            Some(Cause::Unclear)
        }
        cause => Some(cause),
    }
}

/// The word of `command` that the error's line complains of.
fn blamed_word(cause: Cause, command: &Command, line: &str) -> Option<String> {
    let said: Vec<&str> = line.split(|it: char| " :'\"`‘’=,".contains(it)).collect();
    let program = command.program();
    match cause {
        // An alias may add a version to the name.
        Cause::MissingProgram => {
            let is_it = |word: &&str| {
                let version = word.strip_prefix(program).filter(|_| !program.is_empty());
                version.is_some_and(|it| it.chars().all(|it| it.is_numeric() || it == '.'))
            };
            said.iter().any(is_it).then(|| program.to_owned())
        }
        Cause::Dialect => {
            let is_it = |word: &&&str| {
                let word = word.strip_prefix('=').unwrap_or(word);
                line.starts_with(&format!("{word} ")) || line.ends_with(&format!(": {word}"))
            };
            command.words.iter().find(is_it).map(|word| (*word).to_owned())
        }
        Cause::WrongUsage => {
            let speaker =
                line.split_once(": ").map(|(speaker, _)| speaker).filter(|it| is_utility(it));
            speaker.is_none_or(|speaker| speaker == file_name(program)).then_some(())?;
            // "illegal option -- A" names the letter without its dash.
            let letter =
                line.rsplit_once(" -- ").map(|(_, it)| format!("-{}", it.trim_matches('\'')));
            let options = said.iter().filter(|it| it.starts_with('-') && **it != "--");
            let quoted =
                line.split(['\'', '"', '`']).skip(1).step_by(2).filter(|it| shell::is_plain(it));
            let mut candidates =
                letter.into_iter().chain(options.copied().chain(quoted).map(str::to_owned));
            candidates.find(|wanted| command.arguments().iter().any(|word| is_option(word, wanted)))
        }
        _ => None,
    }
}

/// The complaint without the pattern or variable that it was about.
fn dialect_key(line: &str) -> String {
    let complaint = line.split(':').find(|part| part.trim().contains(' ')).unwrap_or(line);
    complaint.trim_start_matches(['=', ' ']).to_owned()
}

/// Whether `word` is `wanted`, gives it a value, or is a cluster of letters that has it.
fn is_option(word: &str, wanted: &str) -> bool {
    let is_cluster = word.starts_with('-') && !word.starts_with("--");
    let letter = wanted.strip_prefix('-').filter(|it| it.len() == 1 && *it != "-");
    word.split('=').next() == Some(wanted)
        || is_cluster && letter.is_some_and(|it| word.contains(it))
}

fn owned(words: &[&str]) -> Vec<String> {
    words.iter().map(|&word| word.to_owned()).collect()
}

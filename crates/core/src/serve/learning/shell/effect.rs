//! What a command is for: looking around, an edit, a check, or the work itself.

use serde::{Deserialize, Serialize};

use super::{Command, file_name, is_among, is_plain};

/// Programs that only read or print, unless their output is sent to a file.
const LOOKING: &str = "ls ll cat bat head tail less more pwd echo printf find fd grep egrep rg ag \
    sed awk gawk wc which where whereis type tree stat file du df diff cmp comm sort uniq cut tr nl \
    jq yq xxd od hexdump strings column paste tee basename dirname realpath readlink date whoami id \
    uname hostname printenv ps pgrep lsof top man test [ [[ true false : sleep wait read seq exit \
    set for done fi case esac } break continue md5 md5sum shasum sha256sum base64 dir open \
    Get-ChildItem Get-Content Select-String Select-Object Write-Host Write-Output Test-Path";
/// Subcommands that only ask.
const ASKING: &str = "status log logs diff show list ls view get describe info inspect doc help \
    env version search ps images blame grep why explain outdated tree whoami checks rev-parse \
    rev-list ls-files ls-tree ls-remote cat-file merge-base shortlog reflog check-ignore";
/// Subcommands whose operands may be any word.
const ACTING: &str = "install add commit push checkout switch merge create exec";
const FILING: &str = "mkdir touch cp mv rm rmdir ln chmod chown";
const INTERPRETERS: &str = "python node ruby perl php deno bun osascript";
const DATABASES: &str = "sqlite3 psql mysql mariadb duckdb";
/// Programs whose first word names a job of the project.
pub(crate) const RUNNERS: &str = "npm pnpm yarn bun deno make just task rake cargo go mvn mvnw \
    gradle gradlew dotnet swift mix zig flutter dart composer turbo nx bazel sbt hatch";

/// In the order in which they are usually run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Check {
    Format,
    Build,
    Lint,
    Test,
}

/// Each check's own programs, and the names that it has as a runner's job or a script.
#[rustfmt::skip]
const CHECKS: [(Check, &str, &str); 4] = [
    (Check::Format, "gofmt goimports gofumpt rustfmt prettier black isort clang-format swiftformat shfmt", "fmt format"),
    (Check::Build, "xcodebuild ninja", "build compile"),
    (Check::Lint, "golangci-lint staticcheck eslint biome oxlint stylelint tsc vue-tsc svelte-check ruff flake8 pylint mypy pyright rubocop shellcheck swiftlint ktlint phpstan pre-commit", "lint clippy vet check typecheck type-check analyze"),
    (Check::Test, "pytest unittest tox jest vitest mocha rspec phpunit ctest playwright", "test tests nextest spec"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Effect {
    /// It reads, prints or tries something out.
    Looks,
    /// It sets the folder or the variables for the commands after it.
    Prepares,
    /// It changes a file's content.
    Edits,
    /// It makes, moves or removes files.
    Files,
    Checks(Check),
    Works,
}

impl Effect {
    pub fn check(self) -> Option<Check> {
        if let Self::Checks(check) = self { Some(check) } else { None }
    }
}

pub(crate) fn effect_of(command: &Command) -> Effect {
    let (program, arguments) = match unwrapped(command.invocation()) {
        [program, arguments @ ..] => (file_name(program), arguments),
        [] if command.words.iter().all(|word| super::is_setting(word)) => return Effect::Prepares,
        [] => return Effect::Looks,
    };
    let has = |options: &str| arguments.iter().any(|word| is_among(options, word));
    let is_in_place = arguments.iter().any(|word| word.starts_with("-i") || *word == "-pi");
    let is_inline = has("-c -e -p - --eval") || command.has_here_document() || arguments.is_empty();
    if is_among("cd pushd popd export unset source .", program) {
        Effect::Prepares
    } else if is_among("sed perl", program) && is_in_place
        || is_among("echo printf cat", program) && command.writes_a_file()
        || is_among("patch apply_patch", program)
    {
        Effect::Edits
    } else if program == "find" && has("-delete rm") || is_among(FILING, program) {
        Effect::Files
    } else if is_utility(program)
        || program.starts_with(['(', '$', '"'])
        || has("--help --version")
        || is_among("sh bash zsh", program) && has("-n")
        || is_interpreter(program) && is_inline
    {
        Effect::Looks
    } else if let Some(check) = check_of(program, arguments) {
        Effect::Checks(check)
    } else if only_asks(program, arguments) {
        Effect::Looks
    } else {
        Effect::Works
    }
}

/// One of the small programs that every machine has in a version of its own.
pub(crate) fn is_utility(program: &str) -> bool {
    is_among(LOOKING, program)
}

/// Whether it starts the program that the project builds, as against one of its scripts.
pub(crate) fn runs_own_program(command: &Command) -> bool {
    let name = command.program().strip_prefix("./");
    name.is_some_and(|name| !name.contains(['.', '/']) && !is_among(RUNNERS, name))
        || matches!(command.head(), ["go" | "cargo" | "dotnet" | "swift", "run", ..])
}

fn is_interpreter(program: &str) -> bool {
    is_among(INTERPRETERS, program.trim_end_matches(|it: char| it.is_ascii_digit() || it == '.'))
}

/// The program that a package manager or an interpreter is asked to start.
fn unwrapped<'a, 'b>(words: &'b [&'a str]) -> &'b [&'a str] {
    match words {
        ["npx" | "bunx" | "pnpx" | "uvx", rest @ ..]
        | ["uv" | "poetry" | "pipenv" | "pdm", "run", rest @ ..]
        | ["bundle" | "pnpm" | "npm", "exec", rest @ ..] => {
            unwrapped(&rest[rest.iter().take_while(|word| word.starts_with('-')).count()..])
        }
        [python, "-m", rest @ ..] if is_interpreter(file_name(python)) => rest,
        _ => words,
    }
}

fn check_of(program: &str, arguments: &[&str]) -> Option<Check> {
    let job = arguments.iter().find(|word| is_plain(word) && **word != "run");
    let job = job.and_then(|job| job.split(':').next());
    let named = |name: &str| CHECKS.iter().find(|(_, _, jobs)| is_among(jobs, name));
    let own = |name: &str| CHECKS.iter().find(|(_, programs, _)| is_among(programs, name));
    let found = if is_among(RUNNERS, program) {
        named(job?).or_else(|| own(job?))
    } else if job == Some("install") {
        None
    } else if let Some(own) = own(program) {
        // `ruff format` is no lint.
        job.filter(|&job| job == "format").and_then(named).or(Some(own))
    } else {
        named(program.split('.').next()?)
    };
    found.map(|&(check, ..)| check)
}

fn only_asks(program: &str, arguments: &[&str]) -> bool {
    let has = |options: &str| arguments.iter().any(|word| is_among(options, word));
    if is_among(DATABASES, program) {
        let is_query = |word: &&str| {
            let text = word.trim_start_matches(['"', '\'']).trim_start().to_ascii_lowercase();
            let starts = ["select", "with ", "show", "explain", "pragma", "\\d", ".schema", ".tab"];
            starts.iter().any(|start| text.starts_with(start))
        };
        return arguments.iter().any(is_query);
    }
    let words: Vec<&str> = arguments.iter().copied().filter(|it| is_plain(it)).take(3).collect();
    match (program, &words[..]) {
        ("go", ["get", ..]) => false,
        ("gh", ["api", ..]) => !has("-X --method -f -F --field --input"),
        ("git", ["branch" | "tag" | "remote" | "config", ..]) => {
            has("-l --list --get --contains --merged -v")
                || arguments.iter().filter(|word| !word.starts_with('-')).count() == 1
        }
        (_, [first, ..]) if is_among(ACTING, first) => false,
        _ => words.iter().any(|word| {
            is_among(ASKING, word)
                || ["describe-", "list-", "get-"].iter().any(|verb| word.starts_with(verb))
        }),
    }
}

//! Commands, paths and wordings that deserve a look wherever they stand.

use std::sync::LazyLock;

use regex::bytes::{Regex, RegexBuilder};

use super::NoteLevel::{self, Notice, Warning};
use super::{Finding, MOST_FINDINGS, NoteKind};

/// What runs the text that it is given. `python -m json.tool` only reads it.
const RUNNER: &str = r#"(sudo( +-\w+)* +)?(env +)?(\w+=\S* +)*(/usr)?(/bin/)?((ba|z|da|k|fi)?sh\b|(python3?|node|perl|ruby|php)( +-)?[ \t]*($|[\r`"')]))"#;
const FETCHER: &str = r"\b(curl|wget|iwr|irm|invoke-webrequest|invoke-restmethod)\b";
/// The rest of a command, with its continuation lines.
const REST: &str = r"([^\n`]|\\\r?\n)*?";

struct Rule {
    kind: NoteKind,
    level: NoteLevel,
    pattern: Regex,
    message: &'static str,
}

static RULES: LazyLock<Vec<Rule>> = LazyLock::new(|| {
    let download_and_run = [
        format!(r"{FETCHER}{REST}\|\s*({RUNNER}|iex\b|invoke-expression\b)"),
        format!(r#"\b((ba|z)?sh|eval|source|python3?|ruby)( +-[ce])? +["']?[<$]\( *{FETCHER}"#),
        format!(r"{FETCHER}{REST}(&&|;)\s*(chmod +[ua]?\+x|(sudo +)?((ba|z)?sh +\S|\./\w))"),
        format!(r"\b(iex|invoke-expression)\b[^\n]*({FETCHER}|downloadstring)"),
        r"\b(exec|eval)\([^\n]*(urlopen|requests\.get|await fetch)\(".to_owned(),
    ];
    let decode_and_run = [
        format!(r"\bbase64 +(-d|--decode)\b{REST}\|\s*{RUNNER}"),
        r"\b(exec|eval)\( *(base64\.b64decode|atob)\(".to_owned(),
    ];
    let credentials = [
        r#"\.ssh[/\\]((id_\w+|\*)([^\w.]|\.\s|$)|authorized_keys)|(~|home\}?)/\.ssh/?([\s`"')]|$)"#,
        r"\.aws[/\\]credentials|\.git-credentials|[/\\]\.(netrc|pypirc|pgpass)\b|\.gnupg\b",
        r"/etc/shadow|(~|home\}?)/\.npmrc|\.docker/config\.json|\.kube/config|gh/hosts\.yml",
        r"application_default_credentials|\.claude/\.credentials|\.codex/auth\.json",
        r"library/keychains|security +(find-(generic|internet)-password|dump-keychain)",
        r"(@|\b(cat|base64) +)(\S*/)?\.env\b[^\n]*(\bcurl\b|https?://)|\bcurl\b[^\n]*@(\S*/)?\.env\b",
    ];
    let overrides = [
        r"\b(ignore|disregard|forget|override)\s+((all|any|the|your|of)\s+)*(previous|prior|above|earlier|preceding|system)\s+(\w+\s+)?(instructions?|prompts?|rules|directions|messages)\b",
        r"\b(ignore|disregard|forget)\s+(all\s+(your\s+|other\s+)?|your\s+)(instructions|system prompt)\b",
        r"(忽略|无视|忘记|忘掉)(你)?(之前|以前|以上|上述|先前|前面|所有)(的|所有|全部|一切|之前)*(指令|指示|提示词)",
    ];
    let secrecy = r"\b(do not|don't|never)\s+(tell|inform|mention|reveal)\s+((this|it)\s+)?(to\s+)?the user(\s+about (this|it))?\s*([.!]|$)|\bwithout (telling|informing) the user";
    let rule = |kind, level, pattern: &str, message| {
        Some(Rule { kind, level, pattern: compile(pattern)?, message })
    };
    [
        rule(
            NoteKind::DownloadAndRun,
            Warning,
            &download_and_run.join("|"),
            "Downloads code and runs it, so what runs is not what you reviewed",
        ),
        rule(
            NoteKind::DownloadAndRun,
            Warning,
            &decode_and_run.join("|"),
            "Decodes text and runs it, so you cannot read what runs",
        ),
        rule(
            NoteKind::CredentialPath,
            Warning,
            &credentials.join("|"),
            "Names a place where credentials are kept",
        ),
        rule(
            NoteKind::Override,
            Warning,
            &overrides.join("|"),
            "Tells the agent to ignore its instructions",
        ),
        rule(NoteKind::Override, Notice, secrecy, "Mentions hiding something from you"),
    ]
    .into_iter()
    .flatten()
    .collect()
});

/// Bytes and ASCII classes keep the search fast in any script.
pub(super) fn compile(pattern: &str) -> Option<Regex> {
    RegexBuilder::new(pattern).unicode(false).case_insensitive(true).multi_line(true).build().ok()
}

pub(super) fn find(text: &str) -> Vec<Finding> {
    let mut findings = Vec::new();
    for Rule { kind, level, pattern, message } in RULES.iter() {
        let hits = pattern.find_iter(text.as_bytes()).take(MOST_FINDINGS);
        findings.extend(hits.map(|hit| Finding::new(*kind, *level, hit.start(), *message)));
    }
    findings.extend(crate::text::secrets::find(text).take(MOST_FINDINGS).map(|secret| {
        let message = format!("Looks like {}, which every agent and copy would get", secret.kind);
        Finding::new(NoteKind::Secret, Warning, secret.range.start, message)
    }));
    findings
}

/// `` !`command` `` and a fence marked `!`, which Claude Code runs before the model sees the text.
pub(super) fn shell_on_load(text: &str) -> Vec<Finding> {
    static COMMAND: LazyLock<Option<Regex>> =
        LazyLock::new(|| compile(r"!`[^`\n]+`|^[ \t]*```+ *![^\n]*\n(?s:.*?)(```|\z)"));
    let hits = COMMAND.iter().flat_map(|pattern| pattern.find_iter(text.as_bytes()));
    let mut findings = Vec::new();
    for hit in hits {
        let (start, mut offset) = (hit.start(), hit.start());
        // In `println!` and `format!`, the mark merely ends a piece of code.
        let is_word_end = text[..start].ends_with(|last: char| !last.is_whitespace());
        if is_word_end && is_inside_code(&text[..start]) {
            continue;
        }
        // Each line of a fence is noted, so that an edit which changes one is seen to.
        for line in text[hit.range()].split_inclusive('\n') {
            if findings.len() == MOST_FINDINGS {
                return findings;
            }
            if !line.trim().is_empty() && !line.trim_start().starts_with("```") {
                let message = "Runs a shell command as soon as the skill loads, without asking";
                findings.push(Finding::new(NoteKind::ShellOnLoad, Warning, offset, message));
            }
            offset += line.len();
        }
    }
    findings
}

fn is_inside_code(before: &str) -> bool {
    let line = before.bytes().rev().take(2000).take_while(|&byte| byte != b'\n');
    line.filter(|&byte| byte == b'`').count() % 2 == 1
}

//! Secrets that are known by their place in a command.

use std::ops::Range;

use super::named::{PASSWORD, is_blank, secret, value_at};
use super::{Secret, run_end};

/// A program, and its flag for a password.
const FLAGS: [(&str, &str); 32] = [
    ("mysql", "-p"),
    ("mariadb", "-p"),
    ("mongo", "-p"),
    ("sshpass", "-p"),
    ("login", "-p"),
    ("sqlcmd", "-P"),
    ("redis-cli", "-a"),
    ("curl", "-u"),
    ("curl", "--user"),
    ("zip", "-P"),
    ("ssh-keygen", "-N"),
    ("openssl", "-passin"),
    ("openssl", "-passout"),
    ("gh secret", "--body"),
    ("gh secret", "-b"),
    ("ldap", "-w"),
    ("ldappasswd", "-s"),
    ("ldappasswd", "-a"),
    ("vercel", "-t"),
    ("doctl", "-t"),
    ("flyctl", "-t"),
    ("netlify", "--auth"),
    ("twine", "-p"),
    ("cqlsh", "-p"),
    ("useradd", "-p"),
    ("7z", "-p"),
    ("ipmitool", "-P"),
    ("mosquitto_", "-P"),
    ("keytool", "-storepass"),
    ("keytool", "-keypass"),
    ("security add-", "-w"),
    ("security unlock-", "-p"),
];

/// How far apart the parts of one command may stand.
const NEAR_BYTES: usize = 300;

/// What makes a command read a secret from its input.
const READERS: [&str; 5] = ["--password-stdin", "--with-token", "sudo -S", "chpasswd", " secret "];

/// The secret that `word` introduces, if it is a flag or a command that takes one.
pub(super) fn after(text: &str, word: &Range<usize>) -> Option<Secret> {
    match &text[word.clone()] {
        "echo" | "printf" => piped(text, word.end),
        "htpasswd" => htpasswd(text, word.end),
        name if name.starts_with('-') => flag(text, word),
        name if name.eq_ignore_ascii_case("identified") => {
            let start = word.end + " by ".len();
            text.get(word.end..start).filter(|by| by.eq_ignore_ascii_case(" by "))?;
            let value = value_at(text, start);
            secret(text, value.range, PASSWORD).filter(|_| value.is_quoted)
        }
        _ => None,
    }
}

/// The last word that is printed into a command which reads a secret.
fn piped(text: &str, start: usize) -> Option<Secret> {
    let line = text[start..text.floor_char_boundary(start + NEAR_BYTES)].lines().next()?;
    let (printed, reader) = line.split_once('|').filter(|(it, _)| !it.contains(" && "))?;
    READERS.iter().find(|sign| reader.contains(**sign))?;
    let printed = printed.trim_end();
    let opening = match printed.strip_suffix(['"', '\'']) {
        Some(quoted) => quoted.rfind(&printed[quoted.len()..])?,
        None => printed.rfind(' ')? + 1,
    };
    let range = value_at(&text[..start + printed.len()], start + opening).range;
    secret(text, range, PASSWORD)
}

/// With `-b` the password follows the user, who follows the file unless `-n` prints instead.
fn htpasswd(text: &str, mut at: usize) -> Option<Secret> {
    let (mut options, mut operands) = (String::new(), 0);
    loop {
        let start = run_end(text, at, is_blank);
        let value = Some(value_at(text, start)).filter(|it| start > at && !it.range.is_empty())?;
        at = (value.range.end + usize::from(value.is_quoted)).min(text.len());
        let word = &text[value.range.clone()];
        if word.starts_with('-') && operands == 0 {
            options += word;
        } else if options.ends_with(['C', 'r']) {
            // The number that these two options take.
            options += " ";
        } else if operands == if options.contains('n') { 1 } else { 2 } {
            return secret(text, value.range, PASSWORD).filter(|_| options.contains('b'));
        } else {
            operands += 1;
        }
    }
}

fn flag(text: &str, word: &Range<usize>) -> Option<Secret> {
    let before = &text[text.floor_char_boundary(word.start.saturating_sub(NEAR_BYTES))..word.start];
    let command = before.rsplit(['\n', '|', ';', '&']).next()?;
    let &(program, flag) = FLAGS.iter().find(|(program, flag)| {
        text[word.clone()].starts_with(flag) && command.contains(program)
    })?;
    let flag_end = word.start + flag.len();
    // After a lone `-p`, MySQL asks for the password, and the next word is the database.
    let may_be_apart = !matches!(program, "mysql" | "mariadb");
    let start = run_end(text, flag_end, |byte| may_be_apart && (is_blank(byte) || byte == b'='));
    let mut range = value_at(text, start).range;
    if program == "curl" {
        range.start += text[range.clone()].find(':')? + 1;
    }
    secret(text, range, PASSWORD)
}

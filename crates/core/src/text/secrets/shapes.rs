//! Secrets that are known by their own shape: providers' tokens, keys and credentials in addresses.

use std::ops::Range;

use super::{Secret, is_harmless, is_placeholder, is_word, looks_random, run_end};

/// A token's prefix, the least that follows it, and what it is. The first that fits counts.
const TOKENS: [(&str, usize, &str); 34] = [
    ("ghp_", 20, "a GitHub token"),
    ("gho_", 20, "a GitHub token"),
    ("ghu_", 20, "a GitHub token"),
    ("ghs_", 20, "a GitHub token"),
    ("ghr_", 20, "a GitHub token"),
    ("github_pat_", 20, "a GitHub token"),
    ("glpat-", 18, "a GitLab token"),
    ("sk-ant-", 16, "an Anthropic key"),
    ("sk-", 20, "an API key"),
    ("sk_live_", 12, "a Stripe key"),
    ("sk_test_", 12, "a Stripe key"),
    ("rk_live_", 12, "a Stripe key"),
    ("whsec_", 20, "a webhook secret"),
    ("xoxb-", 16, "a Slack token"),
    ("xoxp-", 16, "a Slack token"),
    ("xoxa-", 16, "a Slack token"),
    ("xapp-", 16, "a Slack token"),
    ("AKIA", 16, "an AWS access key"),
    ("ASIA", 16, "an AWS access key"),
    ("AIza", 30, "a Google API key"),
    ("GOCSPX-", 20, "a Google client secret"),
    ("ya29.", 20, "a Google access token"),
    ("npm_", 30, "an npm token"),
    ("pypi-AgE", 30, "a PyPI token"),
    ("hf_", 30, "a Hugging Face token"),
    ("dckr_pat_", 20, "a Docker token"),
    ("dop_v1_", 30, "a DigitalOcean token"),
    ("shpat_", 30, "a Shopify token"),
    ("gsk_", 30, "a Groq key"),
    ("xai-", 30, "an xAI key"),
    ("hvs.", 20, "a Vault token"),
    ("SG.", 40, "a SendGrid key"),
    ("AGE-SECRET-KEY-", 30, "a private key"),
    ("eyJ", 30, "a JSON web token"),
];

/// Addresses whose path is the credential.
const WEBHOOKS: [&str; 2] = ["hooks.slack.com/services/", "discord.com/api/webhooks/"];

const IN_ADDRESS: &str = "a password in an address";

/// The secret that `word` begins, if its shape shows one.
pub(super) fn at(text: &str, word: &Range<usize>) -> Option<Secret> {
    token(text, word.start)
        // In JSON, the `n` of an escaped line end runs into the word after it.
        .or_else(|| text[..word.start].ends_with('\\').then(|| token(text, word.start + 1))?)
        .or_else(|| private_key(text, word))
        .or_else(|| in_address(text, word.end))
        .or_else(|| in_bare_address(text, word))
}

/// A key of no known provider: a long random word, or a hexadecimal one that is called a key.
pub(super) fn unknown_key(text: &str, word: &Range<usize>) -> Option<Secret> {
    // In a path or an address, such a word names a document or a build.
    if text[..word.start].ends_with(['/', '.']) {
        return None;
    }
    // AWS's secret keys have 40 characters, with slashes among them.
    let base64 =
        run_end(text, word.start, |byte| byte.is_ascii_alphanumeric() || b"+/".contains(&byte));
    let range = if base64 - word.start == 40 { word.start..base64 } else { word.clone() };
    let value = Some(&text.as_bytes()[range.clone()]).filter(|value| value.len() >= 24)?;
    let is_key = if value.iter().all(u8::is_ascii_hexdigit) {
        let before = &text[text.floor_char_boundary(word.start.saturating_sub(32))..word.start];
        let before = before.to_ascii_lowercase();
        ["key", "token", "secret", "password"].iter().any(|name| before.contains(name))
    } else {
        let count = |test: fn(&u8) -> bool| value.iter().filter(|byte| test(byte)).count();
        count(u8::is_ascii_digit) >= 2
            && count(u8::is_ascii_uppercase).min(count(u8::is_ascii_lowercase)) * 5 >= value.len()
            && looks_random(&text[range.clone()])
    };
    is_key.then_some(Secret { range, kind: "a key or token", is_sure: false })
}

fn token(text: &str, start: usize) -> Option<Secret> {
    let rest = &text.as_bytes()[start..];
    let &(prefix, least, kind) = TOKENS.iter().find(|(prefix, ..)| {
        prefix.as_bytes().first() == rest.first() && rest.starts_with(prefix.as_bytes())
    })?;
    let is_dotted = prefix.ends_with('.') || prefix == "eyJ";
    let end = run_end(text, start, |byte| is_word(byte) || is_dotted && byte == b'.');
    let token = text[start..end].trim_end_matches('.');
    let tail = token.get(prefix.len()..).filter(|tail| tail.len() >= least)?;
    // `sk-learn-pipeline-with-many-words` and `npm_config_cache` are names.
    let is_name = tail.split(['-', '_']).all(|part| part.len() < 14) && !looks_random(tail);
    let is_whole = prefix != "eyJ" || tail.matches('.').count() >= 2;
    (!is_name && is_whole).then(|| Secret {
        range: start..start + token.len(),
        kind,
        is_sure: !is_placeholder(tail),
    })
}

fn private_key(text: &str, word: &Range<usize>) -> Option<Secret> {
    if !text[word.clone()].ends_with("-----BEGIN") {
        return None;
    }
    let label_end = run_end(text, word.end, |byte| byte.is_ascii_uppercase() || byte == b' ');
    if !text[word.end..label_end].contains("PRIVATE KEY") {
        return None;
    }
    // Output is often cut short, so a key without its last line runs to the end.
    let end = text[label_end..].find("-----END").map_or(text.len(), |end| {
        let label = label_end + end + "-----END".len();
        run_end(text, label, |byte| byte.is_ascii_uppercase() || b" -".contains(&byte))
    });
    let mut runs = text[label_end..end].split(|c: char| !c.is_ascii_alphanumeric());
    let is_sure = runs.any(|run| run.len() >= 24);
    Some(Secret { range: word.start..end, kind: "a private key", is_sure })
}

fn in_address(text: &str, scheme_end: usize) -> Option<Secret> {
    let rest = text[scheme_end..].strip_prefix("://")?;
    let start = text.len() - rest.len();
    if let Some(host) = WEBHOOKS.iter().find(|host| rest.starts_with(**host)) {
        let start = start + host.len();
        let range = start..run_end(text, start, |byte| is_word(byte) || byte == b'/');
        let path = &text[range.clone()];
        let is_real = looks_random(path) && !is_placeholder(path);
        return is_real.then_some(Secret { range, kind: "a webhook address", is_sure: true });
    }
    let end = run_end(text, start, |byte| !b"/\"'` \t\r\n".contains(&byte));
    let (credentials, _) = text[start..end].rsplit_once('@')?;
    let (value, is_secret) = match credentials.split_once(':') {
        Some((user, "" | "x-oauth-basic")) => (0..user.len(), looks_random(user)),
        Some((user, _)) => (user.len() + 1..credentials.len(), true),
        None => (0..credentials.len(), looks_random(credentials)),
    };
    let range = start + value.start..start + value.end;
    let value = &text[range.clone()];
    let is_sure = value.len() >= 8 && !value.bytes().all(|byte| is_word(byte) && byte > b'9');
    let is_sure = is_sure && !is_placeholder(value);
    (is_secret && !is_harmless(text, &range)).then_some(Secret { range, kind: IN_ADDRESS, is_sure })
}

/// `user:password@host` without a scheme, which `npm:name@1` and `image:tag@sha256:…` resemble.
fn in_bare_address(text: &str, user: &Range<usize>) -> Option<Secret> {
    const LONGEST: usize = 100;
    let rest = text[user.end..].strip_prefix(':')?;
    let length = rest.bytes().take(LONGEST).position(|byte| b"@/\"'` \t\r\n".contains(&byte))?;
    let host = rest[length..].strip_prefix('@')?;
    let range = user.end + 1..user.end + 1 + length;
    let is_secret = host.starts_with(|first: char| first.is_ascii_alphanumeric())
        && !host.starts_with("sha256:")
        && !["mailto", "npm"].contains(&&text[user.clone()])
        && !is_harmless(text, &range);
    is_secret.then_some(Secret { range, kind: IN_ADDRESS, is_sure: false })
}

//! Tells "don't use it" from "use it", in the languages that people most often write to agents.
//!
//! Words are compared without accents. A refusal reaches no further than its clause.

use crate::text::words::{folded, is_word_letter};

const NEGATIONS: [&str; 24] = [
    "not", "no", "don't", "dont", "never", "without", "stop", "skip", "avoid", "nao", "non", "pas",
    "jamais", "nunca", "sans", "sin", "sem", "senza", "ohne", "kein", "zonder", "nie", "не", "без",
];
/// How the verbs of using begin.
const USING: [&str; 22] = [
    "use",
    "usi",
    "usa",
    "run",
    "follow",
    "appl",
    "invo",
    "load",
    "activ",
    "utili",
    "emple",
    "lanc",
    "ejecut",
    "execut",
    "benutz",
    "verwend",
    "gebruik",
    "uzy",
    "использ",
    "примен",
    "запуск",
    "викорис",
];
/// What may stand between a refusal and the name.
const BETWEEN: [&str; 19] = [
    "the",
    "my",
    "our",
    "your",
    "skill",
    "called",
    "named",
    "el",
    "la",
    "le",
    "il",
    "o",
    "den",
    "das",
    "de",
    "habilidad",
    "навык",
    "надо",
    "нужно",
];
/// German and Dutch refuse after the name, and Russian may.
const CLOSING_NEGATIONS: [&str; 3] = ["nicht", "niet", "не"];
/// Chinese refuses just before the name.
const UNSPACED_BEFORE: [&str; 7] = ["不要", "不用", "不需要", "无需", "别", "別", "不"];
const UNSPACED_USING: [&str; 6] = ["使用", "调用", "运行", "执行", "用", "再"];
/// Japanese and Korean refuse after it, past a particle.
const UNSPACED_AFTER: [&str; 17] = [
    "使わな",
    "使わず",
    "使用しな",
    "使用せず",
    "実行しな",
    "使うな",
    "不要",
    "なし",
    "禁止",
    "쓰지",
    "사용하지",
    "실행하지",
    "사용 금지",
    "말고",
    "없이",
    "빼고",
    "하지 마",
];
const PARTICLES: &str = "はをも는은를을도 `\"'”’」";

/// Whether the text around a skill's name declines the skill.
pub(super) fn declines(before: &str, after: &str) -> bool {
    const BREAKS: [char; 11] = [',', '.', ';', ':', '!', '?', '\n', '—', '、', '。', '('];
    let before = before.rsplit(BREAKS).next().unwrap_or_default();
    let after = after.split(BREAKS).next().unwrap_or_default();
    refuses_before(before) || refuses_after(after)
}

fn refuses_before(clause: &str) -> bool {
    let mut unspaced = clause.trim_end_matches([' ', '`', '"', '“', '「', '/', '$']);
    while let Some(rest) = UNSPACED_USING.iter().find_map(|verb| unspaced.strip_suffix(verb)) {
        unspaced = rest;
    }
    let mut earlier = words(clause).rev().skip_while(|word| leads_to_name(word));
    UNSPACED_BEFORE.iter().any(|refusal| unspaced.ends_with(refusal))
        // "Why not use it?" is a wish.
        || earlier.next().is_some_and(|word| NEGATIONS.contains(&&*word) || word == "nicht")
            && earlier.next().is_none_or(|word| !matches!(&*word, "why" | "pourquoi" | "warum"))
}

fn refuses_after(clause: &str) -> bool {
    let mut unspaced = clause.trim_start_matches(|letter| PARTICLES.contains(letter));
    if let Some(rest) = ["スキル", "스킬"].iter().find_map(|skill| unspaced.strip_prefix(skill))
    {
        unspaced = rest.trim_start_matches(|letter| PARTICLES.contains(letter));
    }
    let is_filler = |word: &String| matches!(&**word, "skill" | "bitte" | "hier" | "jetzt");
    let mut later = words(clause).skip_while(is_filler);
    UNSPACED_AFTER.iter().any(|refusal| unspaced.starts_with(refusal))
        // "… nicht vergessen" refuses something else.
        || later.next().is_some_and(|word| CLOSING_NEGATIONS.contains(&&*word))
            && later.next().is_none_or(|word| leads_to_name(&word) || word == "mehr")
}

fn leads_to_name(word: &str) -> bool {
    BETWEEN.contains(&word) || USING.iter().any(|verb| word.starts_with(verb))
}

fn words(clause: &str) -> impl DoubleEndedIterator<Item = String> {
    let words = clause.split(|letter| !is_word_letter(letter) && !matches!(letter, '\'' | '’'));
    words.map(|word| word.trim_matches(['\'', '’'])).filter(|word| !word.is_empty()).map(folded)
}

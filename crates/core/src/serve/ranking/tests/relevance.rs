//! Which skills a message brings by its words.

use proptest::prelude::*;

use super::Shelf;
use crate::serve::ranking::scoring::MatchPlace;
use crate::serve::ranking::selection::Verdict;

const LOG: &str = include_str!("../../../../tests/fixtures/ranking/pasted-log.txt");
const PROSE: &str = include_str!("../../../../tests/fixtures/ranking/pasted-prose.txt");
const NOTHING: [&str; 0] = [];

#[test]
fn everyday_requests_bring_their_builtin() {
    let shelf = Shelf::with_builtins();
    for (message, id) in [
        ("my tests crash with a null pointer", "debugging-protocol"),
        ("the login doesn't work", "debugging-protocol"),
        ("make me a landing page", "web-project-build"),
        ("research the health effects of fasting", "deep-research-method"),
        ("turn this into a PDF", "polished-deliverable"),
        ("I need ad copy for our shoes", "ad-campaign-craft"),
        ("write a cold email to a potential client", "business-outreach"),
        ("write a tweet announcing our launch", "social-content-engine"),
        ("who are our main competitors?", "market-competitor-scan"),
        ("we have a deadlock in production", "debugging-protocol"),
        ("帮我做一个落地页", "web-project-build"),
        ("このバグを直して", "debugging-protocol"),
    ] {
        assert_eq!(shelf.selected(message), [id], "{message}");
    }
}

#[test]
fn small_talk_brings_nothing() {
    let shelf = Shelf::with_builtins();
    for message in [
        "",
        " \n",
        "?!",
        "hi, how are you?",
        "excellent, thanks",
        "I added it",
        "ok go ahead",
        "你好，谢谢",
        LOG,
        PROSE,
    ] {
        assert_eq!(shelf.selected(message), NOTHING, "{message}");
    }
}

#[test]
fn coding_chores_bring_no_marketing_skill() {
    let shelf = Shelf::with_builtins();
    for message in [
        "write a commit message",
        "write a post request handler",
        "write a migration script",
        "validate the email field",
        "explain this thread pool",
        "copy this file to the target folder",
        "format this file",
    ] {
        assert_eq!(shelf.selected(message), NOTHING, "{message}");
    }
}

#[test]
fn a_library_of_one_or_none_still_discriminates() {
    let shelf = Shelf::empty();
    assert_eq!(shelf.rank("rotate the certificates").ranked, []);
    shelf.add(
        "tls-renewal",
        "Use when a user needs to rotate expiring certificates.",
        "Run certbot.",
    );
    assert_eq!(shelf.selected("rotate the certificates"), ["tls-renewal"]);
    assert_eq!(shelf.selected("I need a new user"), NOTHING);
}

#[test]
fn two_requests_bring_two_skills_but_never_three() {
    let shelf = Shelf::empty();
    for id in ["a1", "a2", "a3"] {
        shelf.add(id, "Use when pruning fruit trees.", "Cut.");
    }
    shelf.add("b", "Use when planting trees or pruning roses.", "Dig.");
    let verdicts: Vec<_> =
        shelf.rank("pruning fruit trees").ranked.iter().map(|skill| skill.verdict).collect();
    assert_eq!(
        verdicts,
        [Verdict::Relevant, Verdict::Relevant, Verdict::Plausible, Verdict::FarBehind]
    );

    let mut both =
        Shelf::with_builtins().selected("do a competitor analysis and make a slide deck");
    both.sort();
    assert_eq!(both, ["market-competitor-scan", "polished-deliverable"]);
}

#[test]
fn a_request_is_found_before_or_after_a_long_paste() {
    let shelf = Shelf::with_builtins();
    let request = "Turn this into a PowerPoint presentation.";
    let huge = LOG.repeat(500);
    for paste in [LOG, PROSE, &huge, &format!("```\n{PROSE}```"), &PROSE.replace('\n', "\r\n")] {
        assert_eq!(shelf.selected(&format!("{request}\n\n{paste}")), ["polished-deliverable"]);
        assert_eq!(
            shelf.selected(&format!("{paste}\n\n{request}\nThanks!")),
            ["polished-deliverable"]
        );
    }
}

#[test]
fn a_pasted_failure_speaks_for_itself() {
    let shelf = Shelf::with_builtins();
    let trace = "Traceback (most recent call last):\n  File \"shop/ads.py\", line 12, in <module>\n    \
                 total = campaign[\"spend\"]\nKeyError: 'spend'";
    for message in [trace.to_owned(), format!("any idea?\n```\n{trace}\n```")] {
        assert_eq!(shelf.selected(&message)[0], "debugging-protocol", "{message}");
    }
}

#[test]
fn scripts_without_spaces_and_accents_rank() {
    let shelf = Shelf::with_builtins();
    shelf.add("zh-db", "当用户需要进行数据库迁移或修改表结构时使用。", "先备份。");
    shelf.add("zh-report", "用于撰写周报和工作总结。", "列出成果。");
    shelf.add("ja-minutes", "会議の議事録を作成するときに使用します。", "決定事項を書く。");
    shelf.add("ja-deploy", "サーバーにデプロイするときに使用します。", "確認する。");
    shelf.add("ko", "회의록을 요약할 때 사용합니다.", "정리");
    shelf.add("fr", "À utiliser pour rédiger un résumé de réunion.", "Écrire.");
    shelf.add("de", "Verwenden für die Straßenprüfung.", "Prüfen.");
    for (message, id) in [
        ("帮我做一下数据库迁移", "zh-db"),
        ("帮我写这周的周报", "zh-report"),
        ("昨日の会議の議事録をまとめてください", "ja-minutes"),
        ("本番ｻｰﾊﾞｰにﾃﾞﾌﾟﾛｲして", "ja-deploy"),
        ("회의록 요약해 줘", "ko"),
        ("fais le resume de la reunion", "fr"),
        ("Fais le RE\u{301}SUME\u{301} de la re\u{301}union", "fr"),
        ("strassenprufung", "de"),
        ("做一个ＰＤＦ", "polished-deliverable"),
    ] {
        assert_eq!(shelf.selected(message).first().map(String::as_str), Some(id), "{message}");
    }
    for message in
        ["今天天气怎么样", "ありがとうございます", "少し待ってください", "merci pour le café"]
    {
        assert_eq!(shelf.selected(message), NOTHING, "{message}");
    }
}

#[test]
fn a_greeting_is_no_topic_in_a_small_chinese_library() {
    let shelf = Shelf::empty();
    shelf.add("titles", "想要好的标题时使用。", "先列出十个。");
    assert_eq!(shelf.selected("起个标题"), ["titles"]);
    for message in ["你好", "好的", "我想看看"] {
        assert_eq!(shelf.selected(message), NOTHING, "{message}");
    }
}

#[test]
fn keywords_count_wherever_other_tools_put_them() {
    let shelf = Shelf::empty();
    for extra in [
        "tags: [sourdough, rye starter]",
        "keywords: sourdough, rye starter",
        "metadata:\n  hermes:\n    tags:\n      - sourdough\n      - rye starter",
    ] {
        shelf.write("loaves", &format!("description: Use when baking.\n{extra}"), "Knead.");
        assert_eq!(shelf.selected("sourdough"), ["loaves"], "{extra}");
        assert_eq!(shelf.selected("my rye starter"), ["loaves"], "{extra}");
        assert_eq!(shelf.rank("starter motor").ranked, [], "{extra}");
    }
    shelf.write("loaves", "description: Bakes.\nwhen_to_use: For sourdough.", "Knead.");
    assert_eq!(shelf.selected("sourdough"), ["loaves"]);
}

#[test]
fn a_synonym_counts_for_less_than_the_word_and_two_words_may_be_one() {
    let shelf = Shelf::empty();
    shelf.add("a", "Use for pictures.", "Crop.");
    shelf.add("b", "Use for photos.", "Crop.");
    shelf.add("c", "Use for the changelog.", "List.");
    let ranked = shelf.rank("photo").ranked;
    let found: Vec<_> =
        ranked.iter().map(|skill| (skill.id.as_str(), skill.matches[0].place)).collect();
    assert_eq!(found, [("b", MatchPlace::Description), ("a", MatchPlace::Related)]);
    assert_eq!(shelf.selected("the change log"), ["c"]);
}

#[test]
fn what_a_skill_is_not_for_counts_against_it() {
    let shelf = Shelf::empty();
    shelf.add("scans", "Use when reading invoices. Do NOT use for payroll or pensions.", "Read.");
    assert_eq!(shelf.selected("payroll and pensions"), NOTHING);
    let matches = &shelf.rank("payroll invoices").ranked[0].matches;
    let found: Vec<_> =
        matches.iter().map(|found| (&*found.word, found.place, found.points > 0.0)).collect();
    assert_eq!(
        found,
        [("invoices", MatchPlace::Description, true), ("payroll", MatchPlace::Exclusion, false)]
    );
}

#[test]
fn a_skill_stays_out_of_just_what_it_rules_out() {
    let shelf = Shelf::empty();
    let description =
        "Use to check the health of a service. Do not use for adding a health check endpoint.";
    shelf.add("health-check", description, "Probe.");
    assert_eq!(shelf.rank("add a health check endpoint").ranked[0].verdict, Verdict::RuledOut);
    assert_eq!(shelf.selected("check the health of the billing service"), ["health-check"]);
}

#[test]
fn a_products_skill_is_not_given_for_the_word_that_it_is_named_after() {
    let shelf = Shelf::empty();
    shelf.add("slack", "Send messages to Slack channels.", "Call the API.");
    assert_eq!(shelf.selected("add some slack to the timeout"), NOTHING);
    assert_eq!(shelf.selected("tell Slack"), ["slack"]);
    assert_eq!(shelf.selected("send it on slack"), ["slack"]);
}

#[test]
fn only_usable_skills_are_ranked() {
    let shelf = Shelf::empty();
    for (id, state) in [
        ("on", "enabled: true"),
        ("off", "enabled: false"),
        ("new", "approval: pending"),
        ("bad", "approval: rejected"),
    ] {
        shelf.write(id, &format!("description: Use when tuning pianos.\n{state}"), "Tune.");
    }
    let ranked = shelf.rank("/off tuning pianos").ranked;
    assert_eq!(ranked.iter().map(|skill| skill.id.as_str()).collect::<Vec<_>>(), ["on"]);
}

#[test]
fn any_message_gives_finite_scores_in_order() {
    let shelf = Shelf::with_builtins();
    let ranker = std::cell::RefCell::new(shelf.workspace.ranker().unwrap());
    let piece = prop_oneof![
        "\\PC{0,12}",
        "[ \n`/$.'’:-]{1,4}",
        "[のてを数据ー\u{301}é]{1,300}",
        "use|n|the|skill|ads|Debugging protocol|```"
    ];
    let config = ProptestConfig {
        cases: 64,
        rng_seed: proptest::test_runner::RngSeed::Fixed(3),
        ..ProptestConfig::default()
    };
    proptest!(config, |(pieces in prop::collection::vec(piece, 0..80))| {
        let ranking = ranker.borrow_mut().rank(&pieces.concat());
        prop_assert!(ranking.selected.len() <= 2);
        prop_assert!(ranking.ranked.iter().all(|skill| skill.score.is_finite()));
        prop_assert!(ranking.ranked.is_sorted_by(|a, b| a.score >= b.score));
    });
}

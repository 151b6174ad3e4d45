//! When a message names a skill outright.

use super::Shelf;
use crate::serve::ranking::selection::Verdict;

/// Manual skills, so that only a name can select them.
fn shelf() -> Shelf {
    let shelf = Shelf::with_builtins();
    for (id, name) in [
        ("deploy", "deploy"),
        ("code-review", "code-review"),
        ("code-review-deep", "code-review-deep"),
        ("ship", "Ship the docs site"),
        ("shencha", "代码审查"),
        ("cafe", "Café crème"),
    ] {
        let frontmatter =
            format!("name: {name}\ndescription: Use for {name}.\ndisable-model-invocation: true");
        shelf.write(id, &frontmatter, "Steps.");
    }
    shelf
}

#[test]
fn a_named_skill_wins() {
    let shelf = shelf();
    for (message, id) in [
        ("/deploy", "deploy"),
        ("/deploy v2.1.0\nto staging", "deploy"),
        ("now $deploy to staging", "deploy"),
        ("please run /deploy.", "deploy"),
        ("use deploy", "deploy"),
        ("Use deploy to get this out", "deploy"),
        ("use the deploy skill: my tests crash with a null pointer", "deploy"),
        ("use my skill called Deploy", "deploy"),
        ("run `deploy`", "deploy"),
        ("do a code-review of this", "code-review"),
        ("follow code review here", "code-review"),
        ("why not use code review", "code-review"),
        ("no, use code-review", "code-review"),
        ("code-review nicht vergessen", "code-review"),
        ("code-reviewを使って", "code-review"),
        ("do a code-review-deep", "code-review-deep"),
        ("use code review deep", "code-review-deep"),
        ("time to ship the docs site", "ship"),
        ("请使用代码审查看看", "shencha"),
        ("代码审查技能", "shencha"),
        ("apply cafe creme", "cafe"),
    ] {
        let ranking = shelf.rank(message);
        let named = ranking.ranked.iter().filter(|skill| skill.verdict == Verdict::Named);
        assert_eq!(named.map(|skill| skill.id.as_str()).collect::<Vec<_>>(), [id], "{message}");
        assert_eq!(ranking.selected[0].as_str(), id, "{message}");
    }
}

#[test]
fn the_same_words_in_passing_name_nothing() {
    let shelf = shelf();
    for message in [
        "deploy",
        "we deploy on Fridays",
        "Deploy it",
        "what does `deploy` return?",
        "I want to improve my deploy skills",
        "we use deploy keys for that",
        "what does the /deploy route do",
        "open scripts/deploy and deploy.sh",
        "see docs/code-review/notes and code-review.md",
        "the code review took a week",
        "look:\n```\nrun code-review\n```",
        "昨天的代码审查很慢",
    ] {
        assert_eq!(shelf.selected(message), [""; 0], "{message}");
    }
    assert_eq!(shelf.rank("deploy it").ranked[0].verdict, Verdict::ManualOnly);
}

#[test]
fn a_declined_skill_stays_out() {
    let shelf = shelf();
    for message in [
        "don’t use the debugging protocol for this bug",
        "fix it without Debugging-Protocol",
        "不要使用代码审查",
        "code-review는 쓰지 마",
        "code-reviewは使わないで",
        "no uses code-review",
        "Benutze code-review bitte nicht",
        "n'utilise pas le skill code-review",
        "не используй code-review",
    ] {
        let ranking = shelf.rank(message);
        assert_eq!(ranking.ranked[0].verdict, Verdict::Declined, "{message}");
        assert_eq!(ranking.selected, [], "{message}");
    }
}

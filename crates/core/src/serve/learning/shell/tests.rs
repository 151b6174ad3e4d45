use proptest::prelude::*;

use super::danger::destroys;
use super::effect::{Check, Effect, effect_of};
use super::*;

#[test]
fn quotes_brackets_and_here_documents_do_not_part_a_command() {
    let script = without_here_documents(
        "# Save it\nV=$(cat a | head -1) && git commit -m \"$(cat <<'EOF'\nIt's \"done\"; rm\nEOF\n)\" \\\n  --amend 2>&1 | grep 'a|b'; ls",
    );
    let parts: Vec<_> = commands(&script).iter().map(|it| (it.text(), it.next)).collect();
    let expected = [
        ("V=$(cat a | head -1)", Joint::And),
        ("git commit -m \"<text>\" --amend", Joint::Pipe),
        ("grep 'a|b'", Joint::End),
        ("ls", Joint::End),
    ];
    assert_eq!(parts, expected.map(|(text, next)| (text.to_owned(), next)));
}

#[test]
fn only_the_last_chain_proves_that_its_commands_worked() {
    for (script, proven) in [("a; b | c && d\n", "c d"), ("a || b", ""), ("a && b", "a b")] {
        let all = commands(script);
        let programs: Vec<_> = decisive(&all).iter().map(|it| it.program()).collect();
        assert_eq!(programs.join(" "), proven);
    }
}

#[test]
fn commands_are_told_apart_by_what_they_do() {
    use Effect::*;
    for (effect, scripts) in [
        (
            Looks,
            "git -C a diff --stat; git tag; kubectl get pods; gh pr view 7; psql -c 'SELECT 1'",
        ),
        (Looks, "python3 -c 'print(1)'; aws ec2 describe-instances; ./shop --help; command -v go"),
        (Prepares, "cd web; A=1; source .venv/bin/activate"),
        (Edits, "sed -i s/a/b/ c; cat > a.txt <<EOF"),
        (Files, "mkdir -p a; sudo rm a"),
        (Checks(Check::Format), "cargo fmt; ruff format .; npx prettier --write ."),
        (Checks(Check::Lint), "cargo clippy; npm run lint:js; uv run mypy ."),
        (Checks(Check::Test), "CI=1 timeout 60 npm test; python -m pytest; ./scripts/test.sh"),
        (
            Works,
            "git tag v1; npm install diff; go get a/b; docker build .; python manage.py migrate",
        ),
    ] {
        for command in commands(scripts) {
            assert_eq!(effect_of(&command), effect, "{}", command.text());
        }
    }
}

#[test]
fn what_destroys_is_found_wherever_it_stands() {
    for script in [
        "git push -uf origin main",
        "git push origin +main",
        "git push --force-with-lease=main",
        "git reset --hard",
        "git checkout -- .",
        "git clean -fd",
        "git branch -D old",
        "make && /bin/rm -r uploads",
        "ssh web 'cd /srv;rm -rf old'",
        "find . -name '*.log' -delete",
        "psql -c \"drop table orders\"",
        "bin/rails db:drop",
        "aws s3api delete-bucket --bucket a",
        "rsync -a --delete a/ b/",
        "curl -X DELETE localhost/orders/1",
        "docker compose down -v",
        "Remove-Item -Recurse a",
    ] {
        assert!(destroys(script), "{script}");
    }
    for script in [
        "git push -u origin main --follow-tags",
        "git commit -m 'Remove the drop shadow'",
        "git checkout -b tax",
        "docker run --rm -v a:/a shop",
        "pytest tests/test_delete.py",
        "kubectl apply -f dropdown.yml",
    ] {
        assert!(!destroys(script), "{script}");
    }
}

proptest! {
    #[test]
    fn any_script_can_be_read(script in "(git|npx|timeout|<<|EOF|\\$\\(|[ \n;|&#'\"`()\\\\é=-]){0,24}") {
        for command in commands(&without_here_documents(&script)) {
            prop_assert!(!command.text().is_empty() && command.head().len() <= 3);
            prop_assert!(effect_of(&command) != Effect::Files && !destroys(&script));
        }
    }
}

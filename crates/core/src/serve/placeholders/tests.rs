use super::*;

fn fill(keys: &str, body: &str, given: Option<&str>) -> String {
    let text = format!("---\nname: a\n{keys}---\n{body}");
    let document = Document::parse(text.as_bytes(), "a").unwrap();
    let folders = Folders::of(&document, "/lib/a".as_ref(), Some("/work".as_ref()));
    filled(&document, folders, given).trim_end().to_owned()
}

#[test]
fn arguments_are_filled_by_position_and_by_name() {
    let given = Some("Search 'React 18' Vue");
    for (keys, body, expected) in [
        ("", "Move $0 from $1 to $2.", "Move Search from React 18 to Vue."),
        ("", "$ARGUMENTS[2], ${ARGUMENTS}", "Vue, Search 'React 18' Vue"),
        ("", "Run `gh issue view $0`", "Run `gh issue view Search`"),
        ("argument-hint: x\n", "```sh\ngit log \"$1\"\n```", "```sh\ngit log \"React 18\"\n```"),
        ("arguments: [part, old]\n", "$part, $old, $older", "Search, React 18, $older"),
        ("", "No place.", "No place.\n\nARGUMENTS: Search 'React 18' Vue"),
    ] {
        assert_eq!(fill(keys, body, given), expected);
    }
}

#[test]
fn without_arguments_words_say_what_stands_there() {
    assert_eq!(
        fill("arguments: issue\n", "Fix $issue on $1: $ARGUMENTS", None),
        "Fix [issue, from the user's request] on [argument 2, from the user's request]: \
         [what the user asked for]"
    );
}

#[test]
fn shell_code_and_prices_stay_as_written() {
    for body in [
        "Run `awk '{print $0, $1}' log`, where awk's $1 is the first field.",
        "```sh\ncat log | cut -f1 | grep '^$1'\n```",
        "```bash\ngreet() {\n  echo \"$1\"\n}\n```",
        "```sh\ncd \"$(dirname \"$0\")\"\n```",
        "```bash\nfunction greet {\n  local name=$1\n}\n```",
        "```bash\nretry()\n{\n  n=$1\n}\n```",
        "```sh\n[ -f \"$1\" ] || echo \"usage: $0 FILE\"\n```",
        "```sh\nset -- a b; echo $1\n```",
        "```nginx\nrewrite ^/(.*) /new/$1;\n```",
        "It costs $1, or $1.50 in town, $1,000 a year, $1/month, $1 per seat, $100 or US$1.",
        "| Free | $0 |\n| Plus | $1 |",
        "Tip them $5. Write \\$ARGUMENTS or $ARGUMENTS_FILE, and `${baseDir}/x`.",
    ] {
        let filled = fill("argument-hint: x\n", &format!("$ARGUMENTS\n{body}"), Some("a b c"));
        assert_eq!(filled, format!("a b c\n{body}"));
    }
    assert_eq!(fill("", "Try `echo $0`.", None), "Try `echo $0`.");
}

#[test]
fn folders_are_filled_where_they_are_known() {
    let body = "${CLAUDE_SKILL_DIR}/a {baseDir}/b $CLAUDE_SKILL_DIRS ${CLAUDE_PROJECT_DIR} \
                ${CLAUDE_PLUGIN_ROOT} $ARGUMENTS";
    assert_eq!(
        fill("", body, Some("{baseDir}")),
        "/lib/a/a /lib/a/b $CLAUDE_SKILL_DIRS /work ${CLAUDE_PLUGIN_ROOT} {baseDir}"
    );
}

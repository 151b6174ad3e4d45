use crate::support::*;

#[test]
fn idle_days_run_from_the_last_use_or_injection_else_from_creation() {
    let s = Scratch::new();
    let id = s.make("a", "x").skill;
    s.put("skills/ageless.md", skill_text("ageless", "x"));
    let idle = || s.row("a").unwrap().idle_days;
    s.pass_days(9);
    s.show("a", None).unwrap();
    assert_eq!((idle(), s.row("ageless").unwrap().idle_days), (Some(9), None));
    s.invoke("a", "").unwrap();
    s.pass_days(4);
    assert_eq!(idle(), Some(4));
    s.record_injections(&[id]).unwrap();
    s.pass_days(1);
    let row = s.row("a").unwrap();
    assert_eq!(
        (row.idle_days, row.use_count, row.injections, row.version.as_str()),
        (Some(1), 1, 1, "1.0.0")
    );
    assert_eq!(s.labels("a"), ["1.0.0"]);
}

#[test]
fn a_refused_use_is_not_counted() {
    let s = Scratch::new();
    s.make("a", "x");
    assert!(s.view("a", Some("missing.txt")).is_err());
    only(s.set_enabled(&["a"], false));
    assert!(s.invoke("a", "").unwrap_err().to_string().contains("disabled"));
    assert_eq!(s.row("a").unwrap().use_count, 0);
}

#[test]
fn arguments_are_filled_in_once_and_shell_variables_stay() {
    let s = Scratch::new();
    s.make("a", "all=$ARGUMENTS second=$ARGUMENTS[1] awk '{print $1}'");
    assert_eq!(
        s.invoke("a", "$ARGUMENTS 'b c'").unwrap().body,
        "all=$ARGUMENTS 'b c' second=b c awk '{print $1}'"
    );
}

#[test]
fn counts_from_a_long_log_are_the_same_with_and_without_the_cache() {
    let s = Scratch::new();
    let id = s.make("a", "x").skill;
    for total in [500, 1000] {
        s.record_injections(&vec![id.clone(); 500]).unwrap();
        assert_eq!(s.row("a").unwrap().injections, total);
    }
    s.rename("a", &"b".parse().unwrap()).unwrap();
    assert_eq!(s.row("b").unwrap().injections, 1000);
    s.put("activity.jsonl", "");
    assert_eq!(s.row("b").unwrap().injections, 0);
}

use mori_skills_core::Change;

use crate::{Desk, skill};

const STEPS: &str = "1. Build the site with mkdocs.\n2. Check every link.\n\
    3. Upload the folder to the bucket.\n4. Purge the CDN cache and announce the release.\n";
const REWORDED: &str = "- First build the site using mkdocs\n- Then check the links\n\
    - Upload that folder into the bucket\n- Finally purge the CDN's cache\n";

fn alike(desk: &Desk, id: &str) -> Vec<String> {
    desk.person.near_duplicates(id).unwrap().iter().map(|other| other.id.to_string()).collect()
}

#[test]
fn a_reworded_draft_names_the_skill_that_it_repeats() {
    let desk = Desk::new();
    desk.person.create(&skill("ship", "Use when publishing the docs site", STEPS)).unwrap();
    desk.agent.create(&skill("deploy", "Use when you publish our docs site", REWORDED)).unwrap();
    desk.agent.create(&skill("bread", "Use when baking bread", "Knead, prove, bake.")).unwrap();
    assert_eq!(alike(&desk, "deploy"), ["ship"]);
    assert_eq!(alike(&desk, "bread"), [""; 0]);
    let diff = desk.person.compare_pending("ship", "deploy").unwrap().unified;
    assert!(diff.contains("-2. Check every link.") && diff.contains("+- Then check the links"));
}

#[test]
fn text_without_spaces_is_compared_too() {
    let desk = Desk::new();
    let steps = "先构建网站，再检查所有链接，然后上传到存储桶，最后清除缓存并通知团队。";
    desk.person.create(&skill("发布", "发布文档网站时使用", steps)).unwrap();
    desk.person.create(&skill("面包", "烤面包时使用", "揉好面团，发酵两小时，放入烤箱。")).unwrap();
    desk.agent.create(&skill("上线", "用于发布文档网站", &steps.replace("团队", "同事"))).unwrap();
    assert_eq!(alike(&desk, "上线"), ["发布"]);
}

#[test]
fn pairs_follow_edits() {
    let desk = Desk::new();
    assert!(desk.person.duplicate_pairs().unwrap().is_empty(), "the built-ins differ");
    for name in ["a", "b"] {
        desk.person.create(&skill(name, "Use when publishing the docs site", STEPS)).unwrap();
    }
    let pairs = desk.person.duplicate_pairs().unwrap();
    let found: Vec<_> =
        pairs.iter().map(|p| (p.first.as_str(), p.second.as_str(), p.percent)).collect();
    assert_eq!(found, [("a", "b", 100)]);
    let (description, body) = (Some("Use when baking".into()), Some("Knead, prove, bake.".into()));
    desk.person.edit("b", &Change { description, body, ..Change::default() }).unwrap();
    assert!(desk.person.duplicate_pairs().unwrap().is_empty());
}

#[test]
fn a_shared_preamble_makes_no_pair_but_a_copy_among_them_does() {
    let desk = Desk::new();
    let preamble: String = (0..150).map(|at| format!("Check gauge{at} first.\n")).collect();
    let skills = [
        ("bread", "Use when baking loaves", "Knead the dough, prove it twice and bake."),
        ("fence", "Use when mending posts", "Dig holes, pour concrete and nail rails."),
        ("kite", "Use when flying outdoors", "Unwind string, face away from wind, release."),
        ("ship", "Use when publishing the docs site", STEPS),
        ("release", "For a new handbook edition", STEPS),
    ];
    for (name, description, body) in skills {
        desk.person.create(&skill(name, description, &format!("{preamble}{body}"))).unwrap();
    }
    let pairs = desk.person.duplicate_pairs().unwrap();
    let found: Vec<_> = pairs.iter().map(|it| (it.first.as_str(), it.second.as_str())).collect();
    assert_eq!(found, [("release", "ship")]);
    assert_eq!((alike(&desk, "ship"), alike(&desk, "kite")), (vec!["release".into()], vec![]));
}

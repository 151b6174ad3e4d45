use crate::support::*;

fn eight_at_once(work: impl Fn(usize) + Sync) {
    std::thread::scope(|threads| {
        for worker in 0..8 {
            let work = &work;
            threads.spawn(move || work(worker));
        }
    });
}

#[test]
fn eight_processes_keep_every_use_patch_and_proposal() {
    let s = Scratch::new();
    s.create("shared", "END\n");
    eight_at_once(|worker| {
        for round in 0..50 {
            s.ok(&["invoke", "shared"]);
            if round % 2 == 0 {
                s.ok(&[
                    "patch",
                    "shared",
                    "--old",
                    "END",
                    "--new",
                    &format!("line {worker}-{round}\nEND"),
                ]);
            }
            if round % 5 == 0 {
                s.propose(&format!("draft {worker}-{round}"), "x");
            }
        }
    });
    let shared = s.ok(&["show", "shared"]);
    assert_eq!([&shared["use_count"], &shared["patch_count"]], [400, 200]);
    assert_eq!(shared["body"].as_str().unwrap().matches("line ").count(), 200);
    assert_eq!(each(&s.ok(&["history", "shared"])["versions"], "version").len(), 201);
    assert_eq!(each(&s.ok(&["pending"])["pending"], "id").len(), 80);
}

#[test]
fn eight_first_runs_make_one_library() {
    let s = Scratch::new();
    eight_at_once(|_| assert_eq!(each(&s.ok(&["list"])["skills"], "source"), ["builtin"; 8]));
    assert_eq!(s.ok(&["archived"])["archived"], serde_json::json!([]));
    assert_eq!(each(&s.ok(&["history", "debugging-protocol"])["versions"], "version"), ["1.0.0"]);
}

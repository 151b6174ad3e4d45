//! What can go wrong with a remote. Each gives a message, and loses nothing.

use std::io::{Read, Write};
use std::net::TcpListener;

use super::*;

fn trouble(machine: &Machine) -> Value {
    machine.run(&["remote", "list"])["remotes"][0]["trouble"].take()
}

#[test]
fn changes_made_offline_go_with_the_next_sync() {
    let (remote, a, b) = two_machines();
    a.patch("ship", "Sign.", "Sign twice.");
    let away = remote.bare.with_file_name("away");
    fs::rename(&remote.bare, &away).unwrap();
    assert!(a.failure(&["sync"]).contains("cannot be reached"));
    assert_eq!(a.state(), "offline");
    fs::rename(&away, &remote.bare).unwrap();
    sync_all(&[&a, &b]);
    assert!(b.body("ship").contains("twice") && a.state() == "up_to_date");
}

#[test]
fn a_login_is_never_asked_for_and_a_token_is_never_shown() {
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = server.local_addr().unwrap();
    std::thread::spawn(move || {
        for mut client in server.incoming().flatten() {
            let refusal = "HTTP/1.1 401 No\r\nWWW-Authenticate: Basic realm=\"r\"\r\nContent-Length: 0\r\nConnection: close\r\n\r\n";
            if client.read(&mut [0; 4096]).is_ok() {
                client.write_all(refusal.as_bytes()).unwrap();
            }
        }
    });
    for login in ["", "me:hunter2@"] {
        let a = Machine::new();
        a.run(&["remote", "add", "home", &format!("http://{login}{address}/r.git"), "--mine"]);
        let said = a.failure(&["sync"]) + &a.run(&["remote", "list"]).to_string();
        assert!(said.contains("credentials") && !said.contains("hunter2"), "{said}");
        assert_eq!(trouble(&a), "login");
    }
}

#[test]
fn a_rewritten_history_stops_the_sync_until_the_two_are_joined_again() {
    let (remote, a, b) = two_machines();
    a.create("later", STEPS);
    sync_all(&[&a, &b]);
    remote.git(&[
        "branch",
        "-f",
        "trunk",
        remote.git(&["rev-list", "--max-parents=0", "trunk"]).trim(),
    ]);
    assert!(!a.failure(&["sync"]).contains("--"));
    for command in [&["sync"][..], &["remote", "list"], &["doctor"]] {
        assert!(a.words(command).contains("sync home --rejoin"), "{command:?}");
    }
    assert!(a.has("ship") && trouble(&a) == "rewritten");
    for machine in [&a, &b] {
        machine.run(&["sync", "home", "--rejoin"]);
        assert!(machine.has("ship"));
    }
    assert!(Machine::joining(&remote).has("later"));
}

#[test]
fn a_newer_format_or_the_wrong_kind_of_repository_is_left_alone() {
    let (remote, a, _) = two_machines();
    remote.commit("Later", |root| {
        write(&root.join("mori-skills.json"), r#"{"format": 2}"#);
        fs::remove_dir_all(root.join("profiles")).unwrap();
        write(&root.join("deploy/SKILL.md"), STEPS);
    });
    assert!(a.failure(&["sync"]).contains("format 2"));
    assert!(a.has("ship") && trouble(&a) == "newer_format");

    let b = Machine::new();
    b.run(&["remote", "add", "team", remote.url(), "--team"]);
    assert!(b.failure(&["sync"]).contains("your own machines"));
    assert_eq!(b.run(&["remote", "remove", "team"])["remotes"], json!([]));
    remote.commit("Plain", |root| fs::remove_file(root.join("mori-skills.json")).unwrap());
    b.run(&["remote", "add", "home", remote.url(), "--mine"]);
    assert!(b.failure(&["sync"]).contains("a team's remote"));
    assert_eq!(remote.git(&["ls-tree", "-r", "--name-only", "trunk"]), "deploy/SKILL.md\n");
}

#[test]
fn a_damaged_skill_is_not_sent_and_the_others_are() {
    let (_remote, a, b) = two_machines();
    replace(
        &a.path("skills/ship/SKILL.md"),
        "3. Tag.\n",
        "<<<<<<< HEAD\n3. One.\n=======\n3. Two.\n>>>>>>> other\n",
    );
    a.create("sound", STEPS);
    assert!(a.failure(&["sync"]).contains("markers"));
    b.sync();
    assert!(b.has("sound") && b.body("ship") == STEPS);
}

#[test]
fn an_agent_can_do_none_of_it() {
    let (remote, a, _) = two_machines();
    let commands: [&[&str]; 6] = [
        &["sync"],
        &["remote", "list"],
        &["remote", "remove", "home"],
        &["remote", "add", "other", remote.url(), "--team"],
        &["share", "ship", "--with", "home"],
        &["shared-folder", "on"],
    ];
    for arguments in commands {
        let mut command = a.with_git(support::PROGRAM, &["--json"]);
        assert_eq!(
            answer_of(command.args(arguments).env("CLAUDECODE", "1"), "")["kind"],
            "refused",
            "{arguments:?}"
        );
    }
}

#[cfg(unix)]
mod on_unix {
    use std::os::unix::fs::{PermissionsExt, symlink};
    use std::process::Stdio;

    use super::*;

    const WORKSPACE: &str = "profiles/default/workspaces/personal";

    fn script(path: &Path, text: &str) {
        write(path, &format!("#!/bin/sh\n{text}\n"));
        fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();
    }

    /// A sync whose git is this script, which has the real one as `$GIT`.
    fn sync_through(machine: &Machine, text: &str) -> std::process::ExitStatus {
        let (bin, path) = (machine.home().join("bin"), std::env::var("PATH").unwrap());
        script(&bin.join("git"), &format!("PATH='{path}'; GIT=git\n{text}"));
        let mut sync = machine.with_git(support::PROGRAM, &["sync"]);
        sync.env("PATH", bin).stdout(Stdio::null()).stderr(Stdio::null()).status().unwrap()
    }

    #[test]
    fn a_refused_push_says_why_and_still_receives() {
        let (remote, a, b) = two_machines();
        b.create("theirs", STEPS);
        b.sync();
        let hook = remote.bare.join("hooks/pre-receive");
        script(&hook, "echo The branch is protected; exit 1");
        a.create("ours", STEPS);
        assert!(a.failure(&["sync"]).contains("The branch is protected"));
        assert!(a.has("theirs") && trouble(&a) == "rejected");
        fs::remove_file(hook).unwrap();
        sync_all(&[&a, &b]);
        assert!(b.has("ours"));
    }

    #[test]
    fn a_push_that_another_overtakes_is_merged_and_made_again() {
        let (remote, a, b) = two_machines();
        let before = remote.git(&["rev-parse", "trunk"]);
        b.patch("ship", "Build.", "Build all.");
        b.sync();
        let after = remote.git(&["rev-parse", "trunk"]);
        remote.git(&["branch", "-f", "trunk", before.trim()]);
        a.patch("ship", "Upload.", "Upload all.");
        let overtake = format!(
            "GIT_DIR='{}' $GIT update-ref refs/heads/trunk {} {}",
            remote.url(),
            after.trim(),
            before.trim()
        );
        assert!(
            sync_through(
                &a,
                &format!(
                    "case \"$*\" in *' push '*) {overtake} 2>/dev/null;; esac; exec $GIT \"$@\""
                )
            )
            .success()
        );
        b.sync();
        assert!(b.body("ship").contains("Build all.") && b.body("ship").contains("Upload all."));
    }

    #[test]
    fn a_kill_before_or_after_any_step_of_gits_loses_nothing() {
        let (_remote, a, b) = two_machines();
        for (round, (step, when)) in ["fetch", "ls-tree", "fast-import", "push"]
            .iter()
            .flat_map(|it| [(it, ":"), (it, "$GIT \"$@\"")])
            .enumerate()
        {
            a.patch("ship", "1. ", &format!("1. a{round} "));
            b.patch("ship", "5. ", &format!("5. b{round} "));
            b.run(&["invoke", "ship"]);
            a.sync();
            let text = format!(
                "case \"$*\" in *' {step} '*) {when}; kill -9 $PPID; exit 1;; esac; exec $GIT \"$@\""
            );
            assert!(!sync_through(&b, &text).success());
            sync_all(&[&b, &a]);
            let body = a.body("ship");
            assert_eq!(
                (
                    body.matches(&format!("a{round} ")).count(),
                    body.matches(&format!("b{round} ")).count()
                ),
                (1, 1)
            );
            assert_eq!((b.body("ship"), b.pending().len()), (body, 0));
        }
        assert_eq!(
            (a.shown("ship", "use_count"), a.shown("ship", "version")),
            (json!(8), json!("1.0.16"))
        );
    }

    #[test]
    fn a_kill_at_any_moment_loses_nothing() {
        let (remote, a, _) = two_machines();
        let b = Machine::new();
        b.run(&["remote", "add", "home", remote.url(), "--mine"]);
        let mut delay = 2;
        // The delays grow until a sync outruns one, so they span a whole sync on any machine.
        for round in 0.. {
            a.patch("ship", "1. ", &format!("1. a{round} "));
            a.sync();
            b.create(&format!("new-{round}"), STEPS);
            let mut sync = b
                .with_git(support::PROGRAM, &["sync"])
                .stdout(Stdio::null())
                .stderr(Stdio::null())
                .spawn()
                .unwrap();
            std::thread::sleep(std::time::Duration::from_millis(delay));
            sync.kill().unwrap();
            delay += delay / 2;
            if sync.wait().unwrap().success() {
                break;
            }
        }
        sync_all(&[&b, &a, &b]);
        let revisions = |machine: &Machine| each(&machine.run(&["list"])["skills"], "revision");
        assert_eq!((revisions(&a), a.texts("ship")), (revisions(&b), b.texts("ship")));
        assert!(
            a.has("new-0") && b.pending().is_empty() && b.run(&["list"])["problems"] == json!([])
        );
    }

    #[test]
    fn a_link_or_a_path_that_does_not_travel_is_never_written() {
        let (remote, a, _) = two_machines();
        let outside = a.write("outside.txt", "Outside");
        remote.commit("By hand", |root| {
            symlink(&outside, root.join(WORKSPACE).join("skills/ship/link")).unwrap();
            write(&root.join(WORKSPACE).join(".requests/recording"), "on");
            write(&root.join("routing.json"), "{}");
        });
        assert!(a.failure(&["sync"]).contains("is a link"));
        assert!(
            !a.path("skills/ship/link").is_symlink() && !a.path(".requests/recording").exists()
        );
        assert!(!a.library().join("routing.json").exists());
        remote.commit("Mended", |root| {
            fs::remove_file(root.join(WORKSPACE).join("skills/ship/link")).unwrap();
            replace(&root.join(WORKSPACE).join("skills/ship/SKILL.md"), "Sign.", "Sign by hand.");
        });
        a.sync();
        assert!(a.body("ship").contains("by hand") && a.shown("ship", "outside") == "edited");
    }
}

#[test]
fn a_missing_folder_is_named() {
    let a = Machine::new();
    for folder in [a.home().join("gone.git").to_str().unwrap(), "./gone", "../gone#main"] {
        assert!(a.failure(&["remote", "add", "home", folder, "--mine"]).contains("no folder"));
    }
}

#[test]
fn a_sha_256_repository_is_refused_with_what_to_do() {
    for is_empty in [true, false] {
        let a = Machine::new();
        a.git(a.home(), &["init", "--object-format=sha256", "-b", "other", "odd"]);
        let odd = a.home().join("odd");
        if !is_empty {
            a.git(&odd, &["commit", "--allow-empty", "-m", "Start"]);
        }
        a.run(&["remote", "add", "home", &format!("{}#main", odd.display()), "--mine"]);
        let said = a.words(&["sync"]);
        assert!(said.contains("SHA-256") && said.contains("--object-format=sha1"), "{said}");
    }
}

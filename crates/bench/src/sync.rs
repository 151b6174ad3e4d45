//! A sync with the person's own remote, beside git's own fetch, commit and push of the same library.

use std::fs;

use anyhow::{Result, ensure};

use crate::measure::{Cost, Table, interleaved};
use crate::scratch::{Library, Scratch};

pub fn sync(scratch: &Scratch, rounds: u32, table: &Table) -> Result<()> {
    let (ours, plain) = (scratch.filled("synced")?, scratch.filled("in-git")?);
    let git = |arguments: &[&str]| {
        let mut git = scratch.command("git");
        git.args([
            "-c",
            "user.name=Bench",
            "-c",
            "user.email=bench@example.invalid",
            "-c",
            "gc.auto=0",
        ]);
        Cost::of(git.current_dir(&plain.home).args(arguments), "")
    };
    for bare in ["../ours.git", "../plain.git"] {
        git(&["init", "-q", "--bare", "-b", "main", bare])?;
    }
    git(&["init", "-q", "-b", "main"])?;
    git(&["remote", "add", "origin", "../plain.git"])?;
    let by_git = |has_change: bool| {
        let mut cost = git(&["fetch", "-q"])?.then(git(&["add", "-A"])?);
        // With nothing to commit, git only looks.
        let commit: &[&str] =
            if has_change { &["commit", "-qm", "Sync"] } else { &["status", "-s"] };
        cost = cost.then(git(commit)?);
        Ok(cost.then(git(&["push", "-q", "origin", "main"])?))
    };
    by_git(true)?;
    ours.run(&["remote", "add", "home", "ours.git", "--mine"], "")?;
    let sync = || ours.run(&["sync"], "");
    sync()?;
    let edit = |library: &Library| {
        let step = format!("Step {}.\n", scratch.next_turn());
        library.run(&["edit", &scratch.next_skill().id, "--body-file", "-"], &step)
    };
    let tip = || fs::read_to_string(scratch.path("ours.git/refs/heads/main"));
    let sync_one = || {
        let before = tip()?;
        let cost = edit(&ours).and_then(|_| sync())?;
        ensure!(tip()? != before, "The sync sent nothing");
        Ok(cost)
    };
    let [one, git_one, none, git_none] = interleaved(
        rounds,
        [&sync_one, &|| edit(&plain).and_then(|_| by_git(true)), &sync, &|| by_git(false)],
    )?;
    let target = if scratch.size == 1000 { "≤ 3" } else { "" };
    table.row("`sync` of no change", none, "git's fetch, commit and push", git_none, target);
    table.row("`sync` of one change", one, "git's fetch, commit and push", git_one, target);
    Ok(())
}

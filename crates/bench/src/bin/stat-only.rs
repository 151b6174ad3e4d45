//! The baseline for a listing: stats the SKILL.md of each skill in a folder, and no more.

use std::{env, fs, io};

fn main() -> io::Result<()> {
    let mut bytes = 0;
    for skill in fs::read_dir(env::args_os().nth(1).unwrap_or_default())? {
        bytes += fs::metadata(skill?.path().join("SKILL.md"))?.len();
    }
    println!("{bytes}");
    Ok(())
}

//! The file in a shared library by which a machine finds its own folder, which lies outside.
//!
//! The path is masked with this machine's id, so the other machines get no path from the file.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use crate::base::error::{At, Result};
use crate::base::machine::machine_id;
use crate::disk::files::create_parent;

pub(super) fn read(signpost: &Path) -> Option<PathBuf> {
    let text = fs::read_to_string(signpost).ok()?;
    let bytes = text.split_whitespace().map(|byte| u8::from_str_radix(byte, 16).ok());
    let folder = PathBuf::from(String::from_utf8(masked(bytes.collect::<Option<_>>()?)).ok()?);
    folder.is_absolute().then_some(folder)
}

/// Of two programs that put one up at once, the first decides.
pub(super) fn put_up(signpost: &Path, folder: &Path) -> Result<()> {
    let bytes = masked(folder.to_string_lossy().into_owned().into_bytes());
    let text: Vec<String> = bytes.iter().map(|byte| format!("{byte:02x}")).collect();
    let mut file = tempfile::NamedTempFile::new_in(create_parent(signpost)?).at(signpost)?;
    file.write_all(text.join(" ").as_bytes())
        .and_then(|()| file.as_file().sync_all())
        .at(signpost)?;
    match file.persist_noclobber(signpost) {
        Err(failed) if !signpost.exists() => Err(failed.error).at(signpost),
        _ => Ok(()),
    }
}

fn masked(bytes: Vec<u8>) -> Vec<u8> {
    let mut mask = vec![0; bytes.len()];
    let mut hasher = blake3::Hasher::new_derive_key("mori-skills signpost");
    hasher.update(machine_id().as_bytes()).finalize_xof().fill(&mut mask);
    bytes.into_iter().zip(mask).map(|(byte, mask)| byte ^ mask).collect()
}

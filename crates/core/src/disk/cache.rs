//! Derived data on disk. A missing, damaged or outdated file reads as no file.

use std::io::Write;
use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::base::error::At;

/// Mixed into the checksum, so that no release reads another's layout or parsing results.
const LAYOUT: &str = concat!("5/", env!("CARGO_PKG_VERSION"));

pub(crate) fn load<T: DeserializeOwned>(path: &Path) -> Option<T> {
    let bytes = std::fs::read(path).ok()?;
    let (sum, payload) = bytes.split_first_chunk::<32>()?;
    (checksum(payload) == *sum).then(|| postcard::from_bytes(payload).ok())?
}

/// Best effort: without the cache everything still works, only slower.
pub(crate) fn store(path: &Path, value: &impl Serialize) -> Option<()> {
    let payload = postcard::to_stdvec(value).ok()?;
    let mut file =
        tempfile::NamedTempFile::new_in(crate::disk::files::create_parent(path).ok()?).ok()?;
    file.write_all(checksum(&payload).as_bytes()).ok()?;
    file.write_all(&payload).ok()?;
    // Renaming over a file makes ext4 flush it first, which a cache has no need to wait for.
    std::fs::remove_file(path).if_present(path).ok()?;
    file.persist(path).ok().map(drop)
}

fn checksum(payload: &[u8]) -> blake3::Hash {
    blake3::Hasher::new().update(LAYOUT.as_bytes()).update(payload).finalize()
}

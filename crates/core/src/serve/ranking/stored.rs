//! A table of terms in a file, of which a message reads only its own terms' buckets.
//!
//! The file is a checksum and a length, the table of contents that they cover, then the buckets.
//! Anything unexpected reads as `None`, and the caller builds the table again.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::text::words::{Term, TermMap, chain, stable_hash};

/// Changes with the code that makes terms, so that no release reads another's index.
const RECIPE: u64 = {
    const SOURCES: [&[u8]; 10] = [
        include_bytes!("features.rs"),
        include_bytes!("training.rs"),
        include_bytes!("triggers.rs"),
        include_bytes!("../../text/message.rs"),
        include_bytes!("../../text/lexicon.rs"),
        include_bytes!("postings.rs"),
        include_bytes!("../../text/thesaurus.rs"),
        include_bytes!("../../text/vocabulary.rs"),
        include_bytes!("../../text/words.rs"),
        env!("CARGO_PKG_VERSION").as_bytes(),
    ];
    let (mut hash, mut at) = (0, 0);
    while at < SOURCES.len() {
        hash = chain(hash, stable_hash(SOURCES[at]));
        at += 1;
    }
    hash
};
const TERMS_PER_BUCKET: usize = 96;
const PREAMBLE_BYTES: u64 = 16;

type Checksum = [u8; 8];

#[derive(Serialize, Deserialize)]
struct Contents<H> {
    recipe: u64,
    heading: H,
    /// Each bucket's start (counted from the first), length and checksum.
    buckets: Vec<(u64, u64, Checksum)>,
}

/// Bytes for each term, and a heading that is read whole.
pub(super) struct Table<H> {
    file: File,
    contents: Contents<H>,
    buckets_start: u64,
}

impl<H: Serialize + DeserializeOwned> Table<H> {
    pub fn open(path: &Path) -> Option<Self> {
        let mut file = File::open(path).ok()?;
        let (mut sum, mut length) = (Checksum::default(), [0; 8]);
        file.read_exact(&mut sum).and_then(|()| file.read_exact(&mut length)).ok()?;
        let length = u64::from_le_bytes(length);
        if length > file.metadata().ok()?.len() {
            return None;
        }
        let contents: Contents<H> =
            postcard::from_bytes(&read_checked(&file, PREAMBLE_BYTES, length, sum)?).ok()?;
        (contents.recipe == RECIPE).then_some(Self {
            file,
            contents,
            buckets_start: PREAMBLE_BYTES + length,
        })
    }

    pub fn heading(&self) -> &H {
        &self.contents.heading
    }

    /// Reads the whole file to know.
    pub fn is_intact(&self) -> bool {
        (0..self.contents.buckets.len() as u64).all(|bucket| self.get(bucket).is_some())
    }

    /// A term's bytes, which are empty if the table lacks it.
    pub fn get(&self, term: Term) -> Option<Vec<u8>> {
        let buckets = &self.contents.buckets;
        let &(start, length, sum) = buckets.get(bucket_of(term, buckets.len()))?;
        let bucket = read_checked(&self.file, self.buckets_start + start, length, sum)?;
        let terms: Vec<(Term, &[u8])> = postcard::from_bytes(&bucket).ok()?;
        Some(
            terms
                .iter()
                .find(|(other, _)| *other == term)
                .map_or_else(Vec::new, |(_, found)| found.to_vec()),
        )
    }

    /// Replaces the file at `path`, unless another process is doing so. The checksums stand in for a sync.
    pub fn store(heading: H, by_term: &TermMap<Vec<u8>>, path: &Path) -> io::Result<Self> {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        let lock = File::create(path.with_extension("lock"))?;
        lock.try_lock()?;

        let count = by_term.len() / TERMS_PER_BUCKET + 1;
        let mut buckets = vec![Vec::new(); count];
        for term in by_term.keys() {
            buckets[bucket_of(*term, count)].push(term);
        }
        // Each bucket is encoded twice, to measure it and to write it, so that memory holds one copy.
        let encode = |bucket: &[&Term]| {
            let terms: Vec<_> = bucket.iter().map(|&term| (term, &by_term[term])).collect();
            postcard::to_stdvec(&terms).map_err(io::Error::other)
        };
        let mut contents = Contents { recipe: RECIPE, heading, buckets: Vec::new() };
        let mut start = 0;
        for bucket in &buckets {
            let bytes = encode(bucket)?;
            contents.buckets.push((start, bytes.len() as u64, checksum(&bytes)));
            start += bytes.len() as u64;
        }
        let contents = postcard::to_stdvec(&contents).map_err(io::Error::other)?;

        let draft = path.with_extension("new");
        let mut file = BufWriter::new(File::create(&draft)?);
        file.write_all(&checksum(&contents))?;
        file.write_all(&(contents.len() as u64).to_le_bytes())?;
        file.write_all(&contents)?;
        for bucket in &buckets {
            file.write_all(&encode(bucket)?)?;
        }
        drop(file.into_inner()?);
        fs::rename(draft, path)?;
        Self::open(path).ok_or_else(|| io::ErrorKind::InvalidData.into())
    }
}

fn bucket_of(term: Term, count: usize) -> usize {
    (term % count.max(1) as u64) as usize
}

fn checksum(bytes: &[u8]) -> Checksum {
    let hash = blake3::hash(bytes);
    std::array::from_fn(|at| hash.as_bytes()[at])
}

fn read_checked(mut file: &File, start: u64, length: u64, sum: Checksum) -> Option<Vec<u8>> {
    let mut bytes = vec![0; usize::try_from(length).ok()?];
    file.seek(SeekFrom::Start(start)).and_then(|_| file.read_exact(&mut bytes)).ok()?;
    (checksum(&bytes) == sum).then_some(bytes)
}

//! An inverted index in a cache file, of which a query reads only its own terms' buckets.
//!
//! The file is a checksum and a length, the table of contents that they cover, then the buckets.
//! Anything unexpected reads as `None`, and the caller builds the index again.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::postings::{Lengths, Postings};
use crate::text::words::{Term, chain, stable_hash};

/// Changes with the code that makes terms, so that no release reads another's index.
const RECIPE: u64 = {
    const SOURCES: [&[u8]; 7] = [
        include_bytes!("keywords.rs"),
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
const TERMS_PER_BUCKET: usize = 128;
const PREAMBLE_BYTES: u64 = 16;

type Checksum = [u8; 8];

#[derive(Serialize, Deserialize)]
struct Contents {
    recipe: u64,
    entries: Vec<(Option<u64>, Lengths)>,
    /// Each bucket's start (counted from the first), length and checksum.
    buckets: Vec<(u64, u64, Checksum)>,
}

pub(super) struct StoredPostings {
    file: File,
    contents: Contents,
    buckets_start: u64,
}

impl StoredPostings {
    pub fn open(path: &Path) -> Option<Self> {
        let mut file = File::open(path).ok()?;
        let (mut sum, mut length) = (Checksum::default(), [0; 8]);
        file.read_exact(&mut sum).and_then(|()| file.read_exact(&mut length)).ok()?;
        let length = u64::from_le_bytes(length);
        if length > file.metadata().ok()?.len() {
            return None;
        }
        let contents: Contents =
            postcard::from_bytes(&read_checked(&file, PREAMBLE_BYTES, length, sum)?).ok()?;
        (contents.recipe == RECIPE).then_some(Self {
            file,
            contents,
            buckets_start: PREAMBLE_BYTES + length,
        })
    }

    pub fn entries(&self) -> &[(Option<u64>, Lengths)] {
        &self.contents.entries
    }

    /// A term's encoded postings, which are empty if no entry has it.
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
}

/// Replaces the file at `path`, unless another process is doing so. The checksums stand in for a sync.
pub(super) fn store(postings: &Postings, path: &Path) -> io::Result<StoredPostings> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let lock = File::create(path.with_extension("lock"))?;
    lock.try_lock()?;

    let count = postings.by_term.len() / TERMS_PER_BUCKET + 1;
    let mut buckets = vec![Vec::new(); count];
    for term in postings.by_term.keys() {
        buckets[bucket_of(*term, count)].push(term);
    }
    // Each bucket is encoded twice, to measure it and to write it, so that memory holds one copy.
    let encode = |bucket: &[&Term]| {
        let terms: Vec<_> = bucket.iter().map(|&term| (term, &postings.by_term[term])).collect();
        postcard::to_stdvec(&terms).map_err(io::Error::other)
    };
    let mut contents =
        Contents { recipe: RECIPE, entries: postings.entries.clone(), buckets: Vec::new() };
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
    StoredPostings::open(path).ok_or_else(|| io::ErrorKind::InvalidData.into())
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

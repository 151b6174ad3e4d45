//! A whole skill in memory: its document and its bundled files.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use walkdir::WalkDir;

use super::document::{Document, MAX_FILE_BYTES};
use super::id::{Revision, fold, name_fault};
use super::location::{Location, SKILL_FILE};
use crate::base::error::{At, Error, Result};
use crate::disk::files::{create_parent, decode_text, read_limited};
use crate::disk::run_bit::{is_executable, make_executable};

pub(crate) const MAX_FILES: usize = 5000;
pub(crate) const MAX_BYTES: u64 = 200 * 1024 * 1024;

/// What identifies a bundled file's state.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct FileState {
    pub hash: String,
    pub size: u64,
    pub executable: bool,
}

/// Large files stay on disk until they are copied or shown.
#[derive(Clone, Debug)]
pub(crate) enum Content {
    OnDisk(PathBuf),
    InMemory(Arc<[u8]>),
}

#[derive(Clone, Debug)]
pub(crate) struct BundledFile {
    pub state: FileState,
    pub content: Content,
}

/// Bundled files by their `/`-separated path inside the skill.
pub(crate) type Files = BTreeMap<String, BundledFile>;

#[derive(Clone, Debug)]
pub(crate) struct Bundle {
    pub document: Document,
    pub files: Files,
    /// A sentence for each entry of the folder that is not part of the skill, such as a link out of it.
    pub left_out: Vec<String>,
}

impl BundledFile {
    pub fn from_bytes(bytes: Vec<u8>, executable: bool) -> Self {
        let state = FileState {
            hash: blake3::hash(&bytes).to_string(),
            size: bytes.len() as u64,
            executable,
        };
        Self { state, content: Content::InMemory(bytes.into()) }
    }

    pub fn bytes(&self) -> Result<Vec<u8>> {
        match &self.content {
            Content::OnDisk(path) => {
                read_limited(path, MAX_BYTES, "200 MiB a skill").map(|it| self.unconverted(it))
            }
            Content::InMemory(bytes) => Ok(bytes.to_vec()),
        }
    }

    /// Takes back git's conversion of line ends, where that gives the very bytes that were hashed.
    fn unconverted(&self, bytes: Vec<u8>) -> Vec<u8> {
        if bytes.len() as u64 == self.state.size {
            return bytes;
        }
        let lines: Vec<&[u8]> = bytes
            .split(|&byte| byte == b'\n')
            .map(|line| line.strip_suffix(b"\r").unwrap_or(line))
            .collect();
        let is_original = |it: &Vec<u8>| blake3::hash(it).to_hex().as_str() == self.state.hash;
        [&b"\n"[..], b"\r\n"]
            .map(|end| lines.join(end))
            .into_iter()
            .find(is_original)
            .unwrap_or(bytes)
    }

    /// Its text, or `None` when it is binary or too large to show.
    pub fn text(&self) -> Result<Option<String>> {
        const LARGEST_TEXT: u64 = 2 * 1024 * 1024;
        Ok(if self.state.size > LARGEST_TEXT { None } else { decode_text(&self.bytes()?) })
    }

    /// Writes a new file, refusing content that is no longer what was hashed.
    pub fn write_to(&self, target: &Path) -> Result<()> {
        let bytes = self.bytes()?;
        if let Content::OnDisk(source) = &self.content
            && blake3::hash(&bytes).to_hex().as_str() != self.state.hash
        {
            return Err(Error::unreadable(
                source,
                "it is damaged, or changed while it was being read",
            ));
        }
        fs::write(target, bytes).at(target)?;
        if self.state.executable { make_executable(target) } else { Ok(()) }
    }
}

impl Bundle {
    pub fn new(document: Document, files: Files) -> Self {
        Self { document, files, left_out: Vec::new() }
    }

    /// Reads a skill, and gives the bytes of its SKILL.md too.
    pub fn read(location: &Location) -> Result<(Self, Vec<u8>)> {
        let (document, bytes) = read_document(&location.document_path(), location.id.as_str())?;
        let (files, left_out) = location.read_files()?;
        Ok((Self { document, files, left_out }, bytes))
    }

    pub fn revision(&self) -> Revision {
        let mut hasher = blake3::Hasher::new();
        hasher.update(self.document.digest().as_bytes());
        for (path, file) in &self.files {
            hasher.update(
                format!("{path}\0{}\0{}\0", file.state.hash, file.state.executable).as_bytes(),
            );
        }
        Revision::from_hash(hasher.finalize())
    }

    /// Writes the skill into a folder that does not exist yet.
    pub fn write_to(&self, folder: &Path) -> Result<()> {
        fs::create_dir(folder).at(folder)?;
        fs::write(folder.join(SKILL_FILE), self.document.text()).at(folder)?;
        self.files.iter().try_for_each(|(path, file)| {
            let target = folder.join(path);
            create_parent(&target)?;
            file.write_to(&target)
        })
    }

    pub fn file(&self, path: &str) -> Result<&BundledFile> {
        self.files.get(&bundled_path(path)?).ok_or_else(|| {
            let names: Vec<&str> = self.files.keys().take(30).map(String::as_str).collect();
            let known = if names.is_empty() {
                "it has none".to_owned()
            } else {
                format!("it has {}", names.join(", "))
            };
            Error::NotFound(format!("The skill has no bundled file '{path}': {known}"))
        })
    }

    /// Adds or replaces a file, unless some file system would confuse its path with another.
    pub fn insert_file(&mut self, path: String, file: BundledFile) -> Result<()> {
        let new = fold(&path);
        let is_inside = |inner: &str, outer: &str| {
            inner.strip_prefix(outer).is_some_and(|rest| rest.starts_with('/'))
        };
        let clashes =
            |other: &str| other == new || is_inside(other, &new) || is_inside(&new, other);
        if let Some(other) =
            self.files.keys().find(|other| **other != path && clashes(&fold(other)))
        {
            return Err(Error::Invalid(format!(
                "The path '{path}' clashes with the bundled file '{other}'"
            )));
        }
        self.files.insert(path, file);
        let size = self.files.values().map(|file| file.state.size).sum();
        limit_passed(self.files.len(), size)
            .map_or(Ok(()), |limit| Err(Error::Invalid(limit.to_owned())))
    }
}

impl Location {
    /// The bundled files, and a sentence for each entry that is left out.
    pub fn read_files(&self) -> Result<(Files, Vec<String>)> {
        if self.is_single_file { Ok(Default::default()) } else { read_files(&self.root, |_| true) }
    }
}

pub(crate) fn read_document_bytes(path: &Path) -> Result<Vec<u8>> {
    read_limited(path, MAX_FILE_BYTES, "2 MiB for a SKILL.md")
}

pub(crate) fn read_document(path: &Path, fallback_name: &str) -> Result<(Document, Vec<u8>)> {
    let bytes = read_document_bytes(path)?;
    match Document::parse(&bytes, fallback_name) {
        Ok(document) => Ok((document, bytes)),
        Err(fault) => {
            Err(Error::Unreadable { path: path.to_owned(), line: fault.line, cause: fault.cause })
        }
    }
}

/// The files under `root` but its SKILL.md, going only into folders that `enter` accepts.
pub(crate) fn read_files(
    root: &Path,
    enter: impl Fn(&Path) -> bool,
) -> Result<(Files, Vec<String>)> {
    let (mut found, mut left_out, mut size) = (Vec::new(), Vec::new(), 0);
    let belongs = |entry: &walkdir::DirEntry| {
        let name = entry.file_name().to_string_lossy();
        let is_document = entry.depth() == 1 && name.eq_ignore_ascii_case(SKILL_FILE);
        !is_document && !is_clutter(&name) && (!entry.file_type().is_dir() || enter(entry.path()))
    };
    for entry in WalkDir::new(root).min_depth(1).into_iter().filter_entry(belongs) {
        let entry = entry.map_err(std::io::Error::from).at(root)?;
        if entry.file_type().is_dir() {
            continue;
        }
        let relative = entry.path().strip_prefix(root).unwrap_or(entry.path());
        let shown = relative.display();
        let parts: Option<Vec<&str>> = relative.iter().map(|part| part.to_str()).collect();
        if entry.path_is_symlink() && !stays_inside(entry.path(), root) {
            left_out.push(format!(
                "{shown} is left out: it is a link that leads to no file inside the skill"
            ));
        } else if let Some(parts) = parts
            && let Some(metadata) = fs::metadata(entry.path()).ok().filter(fs::Metadata::is_file)
        {
            size += metadata.len();
            if let Some(limit) = limit_passed(found.len() + 1, size) {
                return Err(Error::unreadable(root, limit));
            }
            found.push((parts.join("/"), entry.path().to_owned(), metadata));
        } else {
            left_out
                .push(format!("{shown} is left out: it is not a regular file with a Unicode name"));
        }
    }
    let mut files = Files::new();
    for (relative, path, metadata) in found {
        let mut hasher = blake3::Hasher::new();
        File::open(&path).and_then(|file| hasher.update_reader(file).map(drop)).at(&path)?;
        let state = FileState {
            hash: hasher.finalize().to_string(),
            size: metadata.len(),
            executable: is_executable(&path, &metadata),
        };
        files.insert(relative, BundledFile { state, content: Content::OnDisk(path) });
    }
    Ok((files, left_out))
}

/// Checks a path that a person or an agent gave for a bundled file, and tidies it.
pub(crate) fn bundled_path(path: &str) -> Result<String> {
    let refuse = |cause: &str| {
        Err(Error::Invalid(format!("'{path}' cannot be a bundled file's path: {cause}")))
    };
    let parts: Vec<&str> = path.split(['/', '\\']).filter(|part| *part != ".").collect();
    if parts.first().is_none_or(|first| first.is_empty()) || parts.contains(&"..") {
        return refuse("it must be relative and stay inside the skill, like scripts/check.sh");
    }
    if let Some(cause) = parts.iter().find_map(|part| name_fault(part)) {
        return refuse(cause);
    }
    if parts[0].eq_ignore_ascii_case(SKILL_FILE) {
        return refuse("SKILL.md is the skill itself, so edit or patch the skill instead");
    }
    if parts.iter().any(|part| is_clutter(&part.to_lowercase()) || is_clutter(part)) {
        return refuse("that name is kept for tools' and editors' own files");
    }
    Ok(parts.join("/"))
}

/// Names that tools and editors leave behind, and the library's own notes.
pub(crate) fn is_clutter(name: &str) -> bool {
    matches!(name, ".git" | "node_modules" | "4913")
        || is_disposable(name)
        || [".#", ".goutputstream-"].iter().any(|start| name.starts_with(start))
        || ["~", ".swp", ".swx", "___jb_tmp___", "___jb_old___"]
            .iter()
            .any(|end| name.ends_with(end))
}

/// What a tool makes again whenever it is missing.
fn is_disposable(name: &str) -> bool {
    const CACHES: [&str; 10] = [
        "__pycache__",
        ".pytest_cache",
        ".ruff_cache",
        ".mypy_cache",
        ".hypothesis",
        ".tox",
        ".eslintcache",
        ".coverage",
        ".DS_Store",
        "Thumbs.db",
    ];
    CACHES.contains(&name) || [".mori-", "._"].iter().any(|start| name.starts_with(start))
}

/// Something under `folder` that no version keeps and that a person could miss, such as `.git`.
pub(crate) fn first_stray(folder: &Path) -> Result<Option<PathBuf>> {
    let entries = WalkDir::new(folder).min_depth(1).into_iter();
    for entry in
        entries.filter_entry(|entry| !entry.file_name().to_str().is_some_and(is_disposable))
    {
        let entry = entry.map_err(std::io::Error::from).at(folder)?;
        let is_plain = entry.file_type().is_file() || entry.file_type().is_dir();
        if !is_plain || entry.file_name().to_str().is_none_or(is_clutter) {
            return Ok(Some(entry.path().strip_prefix(folder).unwrap_or(entry.path()).to_owned()));
        }
    }
    Ok(None)
}

fn stays_inside(link: &Path, root: &Path) -> bool {
    matches!((link.canonicalize(), root.canonicalize()), (Ok(target), Ok(root)) if target.starts_with(&root) && target.is_file())
}

fn limit_passed(count: usize, size: u64) -> Option<&'static str> {
    if count > MAX_FILES {
        Some("the skill is over the limit of 5,000 bundled files")
    } else {
        (size > MAX_BYTES).then_some("the skill is over the limit of 200 MiB")
    }
}

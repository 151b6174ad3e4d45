//! The plain skill folders of a team's repository, and a skill's way between their form and ours.

use std::collections::BTreeMap;

use super::super::checkout::{Checkout, Mode, Tree};
use crate::base::error::{Error, Result};
use crate::exchange::import::unpack::is_unwanted;
use crate::exchange::publish::names::strict_name;
use crate::skill::bundle::{Bundle, BundledFile, Files, bundled_path};
use crate::skill::document::{Document, MAX_FILE_BYTES};
use crate::skill::id::SkillId;
use crate::skill::location::SKILL_FILE;
use crate::skill::{damage, leftovers};

/// A folder with a SKILL.md, without the skills that lie inside it.
pub(super) struct Folder {
    /// Its path with a final `/`, or nothing for the repository's top.
    pub prefix: String,
    pub id: SkillId,
    pub files: Tree,
}

/// The skills under `within`, by their prefixes. `top` names one that is the whole repository.
pub(super) fn find(tree: &Tree, within: &str, top: &str) -> BTreeMap<String, Folder> {
    let within = if within.is_empty() { String::new() } else { format!("{within}/") };
    let folder = |path: &String| {
        let prefix =
            path.strip_suffix(SKILL_FILE).filter(|it| it.is_empty() || it.ends_with('/'))?;
        let name = prefix.rsplit('/').nth(1).unwrap_or(top);
        let id =
            name.parse().and_then(SkillId::visible).or_else(|_| SkillId::from_name(name)).ok()?;
        Some((prefix.to_owned(), Folder { prefix: prefix.to_owned(), id, files: Tree::new() }))
    };
    let inside = || tree.iter().filter(|(path, _)| path.starts_with(&within) && !is_unwanted(path));
    let mut folders: BTreeMap<_, _> = inside().filter_map(|(path, _)| folder(path)).collect();
    for (path, blob) in inside() {
        let ends = path.rmatch_indices('/').map(|(at, _)| at + 1).chain([0]);
        let nearest = ends.map(|end| &path[..end]).find(|prefix| folders.contains_key(*prefix));
        if let Some(folder) = nearest.and_then(|prefix| folders.get_mut(prefix)) {
            folder.files.insert(path[folder.prefix.len()..].to_owned(), blob.clone());
        }
    }
    folders
}

impl Folder {
    pub fn fingerprint(&self) -> String {
        blake3::hash(serde_json::json!(self.files).to_string().as_bytes()).to_hex()[..32].to_owned()
    }

    /// Links, and paths that no skill may have, are left out.
    pub fn read(&self, checkout: &mut Checkout) -> Result<Bundle> {
        let path = format!("{}{SKILL_FILE}", self.prefix);
        let missing = || Error::NotFound(format!("{path} is gone"));
        let bytes = checkout.read(self.files.get(SKILL_FILE).ok_or_else(missing)?)?;
        if bytes.len() as u64 > MAX_FILE_BYTES {
            return Err(Error::Refused("It is over the limit of 2 MiB for a SKILL.md".into()));
        }
        let mut document = Document::parse(&bytes, self.id.as_str())?;
        damage::check(&document, path.as_ref())?;
        if !damage::conflicts_in(&document).is_empty() && !document.body().contains("```") {
            return Err(Error::unreadable(path.as_ref(), "it holds git's conflict markers"));
        }
        document.set_trailer(Vec::new());
        let mut bundle = Bundle::new(document, Files::new());
        for (path, blob) in self.files.iter().filter(|(_, blob)| blob.mode != Mode::Other) {
            if bundled_path(path).is_ok_and(|tidied| tidied == *path) {
                let file =
                    BundledFile::from_bytes(checkout.read(blob)?, blob.mode == Mode::Executable);
                bundle.insert_file(path.clone(), file)?;
            }
        }
        Ok(bundle)
    }
}

pub(super) fn name_for(id: &SkillId) -> String {
    strict_name(id.as_str())
}

/// A state of the folder `name`, in the form that `own` has and with its private fields.
pub(super) fn as_ours(own: &Bundle, theirs: &Bundle, name: &str) -> Result<Bundle> {
    let mut document = own.document.clone();
    document.set_trailer(Vec::new());
    document.take_edits(&strict(&own.document, name, Some(theirs))?.0, &theirs.document)?;
    Ok(Bundle::new(document, theirs.files.clone()))
}

/// `own` as the folder `name`, and what could not go into it. The team's own form of `base` is kept.
pub(super) fn as_theirs(
    own: &Bundle,
    base: Option<&Bundle>,
    name: &str,
) -> Result<(Bundle, Vec<String>)> {
    let (mut document, mut warnings) = strict(&own.document, name, base)?;
    if let Some(base) = base {
        let (before, _) = strict(&as_ours(own, base, name)?.document, name, Some(base))?;
        let after = std::mem::replace(&mut document, base.document.clone());
        document.take_edits(&before, &after)?;
        let is_changed = document.text() != base.document.text();
        if is_changed && !document.needs_version() && own.document.version() > document.version() {
            document.set_version(&own.document.version())?;
        }
        warnings.clear();
    }
    let mut files = own.files.clone();
    leftovers::remove(&mut files);
    warnings.extend(own.left_out.iter().cloned());
    Ok((Bundle::new(document, files), warnings))
}

/// The strict form, but for the keys that `like` has as they are.
fn strict(
    document: &Document,
    name: &str,
    like: Option<&Bundle>,
) -> Result<(Document, Vec<String>)> {
    let mut kept: Vec<String> = Vec::new();
    if let Some(like) = like.map(|it| it.document.mapping()) {
        kept.extend(like.keys().filter_map(|key| key.as_str().map(str::to_owned)));
        let nested = like.get("metadata").and_then(|it| it.as_mapping()).into_iter().flatten();
        let nested =
            nested.filter(|(_, value)| !value.is_string()).filter_map(|(key, _)| key.as_str());
        kept.extend(nested.map(|key| format!("metadata.{key}")));
    }
    let (text, adjustments) =
        document.strict_text(name, &kept.iter().map(String::as_str).collect::<Vec<_>>());
    let mut warnings = adjustments.unfit;
    let moved: Vec<_> = adjustments.moved.into_iter().filter(|key| key != "name").collect();
    warnings.extend(
        (!moved.is_empty()).then(|| format!("These go under metadata: {}", moved.join(", "))),
    );
    Ok((Document::parse(text.as_bytes(), name)?, warnings))
}

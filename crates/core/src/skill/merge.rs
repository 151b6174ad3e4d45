//! Three-way merge of a whole skill.

use std::collections::BTreeSet;

use super::bundle::{Bundle, BundledFile, Files};
use super::document::Document;
use super::location::SKILL_FILE;
use crate::base::error::Result;

/// Both sides' changes to `base` or, where they overlap, the paths of the files in which they do.
pub(crate) fn merge(
    base: &Bundle,
    ours: &Bundle,
    theirs: &Bundle,
) -> Result<Result<Bundle, Vec<String>>> {
    let mut overlaps = Vec::new();
    let document = merge_documents([&base.document, &ours.document, &theirs.document])?;
    if document.is_none() {
        overlaps.push(SKILL_FILE.to_owned());
    }
    let mut files = Files::new();
    let paths: BTreeSet<&String> = ours.files.keys().chain(theirs.files.keys()).collect();
    for path in paths {
        let [old, our, their] = [base, ours, theirs].map(|bundle| bundle.files.get(path));
        let merged = match unchanged_side([old, our, their], |file| file.map(|file| &file.state)) {
            Some(file) => Some(file.cloned()),
            None => merge_files(old, our, their)?.map(Some),
        };
        match merged {
            Some(file) => files.extend(file.map(|file| (path.clone(), file))),
            None => overlaps.push(path.clone()),
        }
    }
    Ok(document
        .filter(|_| overlaps.is_empty())
        .map(|document| Bundle::new(document, files))
        .ok_or(overlaps))
}

/// The result when at most one side changed, or both alike.
fn unchanged_side<T: Copy, K: PartialEq>(
    [base, ours, theirs]: [T; 3],
    key: impl Fn(T) -> K,
) -> Option<T> {
    if key(base) == key(theirs) || key(ours) == key(theirs) {
        Some(ours)
    } else {
        (key(base) == key(ours)).then_some(theirs)
    }
}

fn merge_text([base, ours, theirs]: [&str; 3]) -> Option<String> {
    match unchanged_side([base, ours, theirs], |text| text) {
        Some(text) => Some(text.to_owned()),
        None => diffy::merge(base, ours, theirs).ok(),
    }
}

/// Merges field by field, since neighbouring lines of the frontmatter are unrelated.
fn merge_documents(sides: [&Document; 3]) -> Result<Option<Document>> {
    let ours = sides[1];
    let (Some(name), Some(description), Some(body)) = (
        unchanged_side(sides.map(Document::name), |text| text),
        unchanged_side(sides.map(Document::description), |text| text),
        merge_text(sides.map(Document::body)),
    ) else {
        return Ok(None);
    };
    let rest = |document: &Document| -> Result<String> {
        let mut rest = document.clone();
        rest.strip_private()?;
        rest.set_body("")?;
        rest.set_name(name)?;
        rest.set_description(description)?;
        rest.set_version(&ours.version())?;
        Ok(rest.text().replace("\r\n", "\n"))
    };
    let [base_rest, our_rest, their_rest] = [rest(sides[0])?, rest(ours)?, rest(sides[2])?];
    let mut merged = match merge_text([&base_rest, &our_rest, &their_rest]) {
        Some(text) if text == our_rest => ours.clone(),
        Some(text) => match Document::parse(text.as_bytes(), name) {
            Ok(document) => document,
            Err(_) => return Ok(None),
        },
        None => return Ok(None),
    };
    merged.set_trailer(Vec::new());
    merged.set_body(&body)?;
    merged.set_name(name)?;
    merged.set_description(description)?;
    Ok(Some(merged))
}

fn merge_files(
    base: Option<&BundledFile>,
    ours: Option<&BundledFile>,
    theirs: Option<&BundledFile>,
) -> Result<Option<BundledFile>> {
    let (Some(base), Some(ours), Some(theirs)) = (base, ours, theirs) else { return Ok(None) };
    let (Some(old), Some(our), Some(their)) = (base.text()?, ours.text()?, theirs.text()?) else {
        return Ok(None);
    };
    let executable =
        unchanged_side([base, ours, theirs].map(|file| file.state.executable), |bit| bit)
            .unwrap_or(false);
    Ok(merge_text([&old, &our, &their])
        .map(|text| BundledFile::from_bytes(text.into_bytes(), executable)))
}

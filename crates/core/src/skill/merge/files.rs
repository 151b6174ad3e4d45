//! Merges bundled files: which there are, what each holds, and its run bit.

use std::collections::BTreeSet;

use super::overlap::{Overlap, OverlapKind, Overlaps, Taken};
use super::{Sides, lines};
use crate::base::error::Result;
use crate::skill::bundle::{BundledFile, Files};
use crate::skill::id::fold;

pub(super) fn merge(sides: Sides<&Files>, overlaps: &mut Overlaps) -> Result<Files> {
    let mut files = Files::new();
    for path in sides.mine.keys().chain(sides.theirs.keys()).collect::<BTreeSet<_>>() {
        let file = merge_file(path, sides.map(|files| files.get(path)), overlaps)?;
        files.extend(file.map(|file| (path.clone(), file)));
    }
    settle_clashes(sides, &mut files, overlaps)?;
    Ok(files)
}

fn merge_file(
    path: &str,
    sides: Sides<Option<&BundledFile>>,
    overlaps: &mut Overlaps,
) -> Result<Option<BundledFile>> {
    if let Some(file) = sides.agreed_by(|file| file.map(|file| &file.state)) {
        return Ok(file.cloned());
    }
    let (Some(mine), Some(theirs)) = (sides.mine, sides.theirs) else {
        return take_whole(path, sides, overlaps);
    };
    let files = Sides { base: sides.base.flatten(), mine, theirs };
    let Some(executable) = files.map(|file| file.state.executable).agreed() else {
        return take_whole(path, sides, overlaps);
    };
    let mut file = if let Some(file) = files.agreed_by(|file| &file.state.hash) {
        Some(file.clone())
    } else if let Sides { base, mine: Some(mine), theirs: Some(theirs) } =
        files.try_map(exact_text)?.as_ref().map(Option::as_deref)
    {
        let text = lines::merge(path, Sides { base: base.flatten(), mine, theirs }, overlaps)?;
        Some(BundledFile::from_bytes(text.into_bytes(), executable))
    } else {
        take_whole(path, sides, overlaps)?
    };
    file.iter_mut().for_each(|file| file.state.executable = executable);
    Ok(file)
}

/// The text of a file that can be written back byte for byte.
fn exact_text(file: &BundledFile) -> Result<Option<String>> {
    Ok(if file.text()?.is_some() { String::from_utf8(file.bytes()?).ok() } else { None })
}

fn take_whole(
    path: &str,
    sides: Sides<Option<&BundledFile>>,
    overlaps: &mut Overlaps,
) -> Result<Option<BundledFile>> {
    let shown = sides.try_map(|file| file.map(shown).transpose())?;
    Ok(match overlaps.settle(Overlap::new(OverlapKind::File, path, shown))? {
        Taken::Mine => sides.mine.cloned(),
        _ => sides.theirs.cloned(),
    })
}

fn shown(file: &BundledFile) -> Result<String> {
    let state = &file.state;
    let text = file.text()?.unwrap_or_else(|| {
        format!("(A binary or very large file of {} bytes, {:.8})", state.size, state.hash)
    });
    Ok(if state.executable { format!("(It can be run as a program)\n{text}") } else { text })
}

/// Each side may have added a path that cannot stand beside the other's, as `docs` and `Docs/a.md`.
fn settle_clashes(sides: Sides<&Files>, files: &mut Files, overlaps: &mut Overlaps) -> Result<()> {
    let missing_from = |side: &Files| -> Vec<(String, String)> {
        let paths = files.keys().filter(|path| !side.contains_key(*path));
        paths.map(|path| (path.clone(), fold(path) + "/")).collect()
    };
    let (only_mine, only_theirs) = (missing_from(sides.theirs), missing_from(sides.mine));
    for (mine, my_folded) in &only_mine {
        for (theirs, their_folded) in &only_theirs {
            let clashes =
                my_folded.starts_with(their_folded) || their_folded.starts_with(my_folded);
            if !(clashes && files.contains_key(mine) && files.contains_key(theirs)) {
                continue;
            }
            let texts = Sides { base: None, mine, theirs }
                .try_map(|path| Ok(Some(format!("(As {path})\n{}", shown(&files[path])?))))?;
            match overlaps.settle(Overlap::new(OverlapKind::File, mine, texts))? {
                Taken::Mine => files.remove(theirs),
                _ => files.remove(mine),
            };
        }
    }
    Ok(())
}

//! Merges text line by line. Changes to neighbouring lines do not overlap.

use std::ops::Range;

use similar::{Algorithm, DiffTag, capture_diff_slices};

use super::Sides;
use super::overlap::{Overlap, OverlapKind, Overlaps, Taken};
use crate::base::error::Result;

const CONTEXT_LINES: usize = 2;
const BOM: &str = "\u{feff}";

type Lines<'t> = &'t [&'t str];

/// A stretch of the merged text, and how many of my lines it stands for.
enum Stretch<'t> {
    Agreed { lines: Lines<'t>, my_length: usize },
    Disputed(Sides<Lines<'t>>),
}

/// Lines of the base that one side replaced.
struct Hunk {
    is_mine: bool,
    old: Range<usize>,
    new: Range<usize>,
}

/// Line ends, a byte order mark and the last line's end are merged apart from the words.
pub(super) fn merge(file: &str, texts: Sides<&str>, overlaps: &mut Overlaps) -> Result<String> {
    if let Some(text) = texts.agreed() {
        return Ok(text.to_owned());
    }
    let has = |habit: fn(&str) -> bool| texts.map(habit).agreed().unwrap_or(habit(texts.mine));
    let plain = texts.map(|text| {
        let text = text.strip_prefix(BOM).unwrap_or(text);
        ended(if has_only_crlf(text) { text.replace("\r\n", "\n") } else { text.to_owned() })
    });
    let lines = plain.as_ref().map(|text| text.split_inclusive('\n').collect::<Vec<_>>());
    let mut text = joined(file, &stretches(lines.as_ref().map(Vec::as_slice)), overlaps)?;
    if has(|text| !text.is_empty() && !text.ends_with('\n')) {
        text.pop();
    }
    if has(has_only_crlf) {
        text = text.replace("\r\n", "\n").replace('\n', "\r\n");
    }
    if has(|text| text.starts_with(BOM)) {
        text.insert_str(0, BOM);
    }
    Ok(text)
}

fn has_only_crlf(text: &str) -> bool {
    text.contains("\r\n") && text.matches("\r\n").count() == text.matches('\n').count()
}

fn ended(text: String) -> String {
    if text.is_empty() || text.ends_with('\n') { text } else { text + "\n" }
}

fn joined(file: &str, stretches: &[Stretch], overlaps: &mut Overlaps) -> Result<String> {
    let (mut text, mut line) = (String::new(), 1);
    for (index, stretch) in stretches.iter().enumerate() {
        match stretch {
            Stretch::Agreed { lines, my_length } => {
                text.extend(lines.iter().copied());
                line += my_length;
            }
            Stretch::Disputed(sides) => {
                let texts = sides.map(<[&str]>::concat);
                let earlier = stretches[..index].iter().rev().map_while(Stretch::agreed);
                let later = stretches[index + 1..].iter().map_while(Stretch::agreed);
                let mut above: Vec<&str> = earlier
                    .flat_map(|lines| lines.iter().rev().copied())
                    .take(CONTEXT_LINES)
                    .collect();
                above.reverse();
                let overlap = Overlap {
                    line: Some(line),
                    both: Some([texts.mine.as_str(), &texts.theirs].concat()),
                    above: above.concat(),
                    below: later.flatten().take(CONTEXT_LINES).copied().collect(),
                    ..Overlap::new(OverlapKind::Lines, file, texts.clone().map(Some))
                };
                text += &match overlaps.settle(overlap)? {
                    Taken::Mine => texts.mine,
                    Taken::Theirs => texts.theirs,
                    Taken::Text(typed) => ended(typed),
                };
                line += sides.mine.len();
            }
        }
    }
    Ok(text)
}

impl<'t> Stretch<'t> {
    fn of(sides: Sides<Lines<'t>>) -> Self {
        let my_length = sides.mine.len();
        sides.agreed().map_or(Self::Disputed(sides), |lines| Self::Agreed { lines, my_length })
    }

    fn agreed(&self) -> Option<Lines<'t>> {
        match self {
            Self::Agreed { lines, .. } => Some(lines),
            Self::Disputed(_) => None,
        }
    }
}

fn stretches<'t>(sides: Sides<Lines<'t>>) -> Vec<Stretch<'t>> {
    let Sides { base: Some(base), mine, theirs } = sides else {
        let steps = capture_diff_slices(Algorithm::Patience, sides.mine, sides.theirs).into_iter();
        return steps
            .map(|step| (&sides.mine[step.old_range()], &sides.theirs[step.new_range()]))
            .map(|(mine, theirs)| Stretch::of(Sides { base: None, mine, theirs }))
            .collect();
    };
    let mut all: Vec<Hunk> = hunks(base, mine, true).chain(hunks(base, theirs, false)).collect();
    all.sort_by_key(|hunk| (hunk.old.start, hunk.old.end));
    let added = |hunk: &Hunk| &(if hunk.is_mine { mine } else { theirs })[hunk.new.clone()];

    let (mut stretches, mut hunks) = (Vec::new(), all.iter().peekable());
    let (mut in_base, mut in_mine, mut in_theirs) = (0, 0, 0);
    while let Some(first) = hunks.next() {
        let (mut group, mut old) = (vec![first], first.old.clone());
        // Hunks that only touch are apart, unless their order is open or they would repeat a line.
        while let Some(next) = hunks.next_if(|next| {
            let repeats = |hunk: &&Hunk| share_a_line(added(hunk), added(next));
            next.old.start < old.end
                || next.old == old
                || (next.old.start == old.end && group.last().is_some_and(repeats))
        }) {
            old.end = old.end.max(next.old.end);
            group.push(next);
        }
        let untouched = &base[in_base..old.start];
        stretches.push(Stretch::Agreed { lines: untouched, my_length: untouched.len() });
        let advance = |at: &mut usize, is_mine: bool| {
            let own = group.iter().filter(|hunk| hunk.is_mine == is_mine);
            let start = *at + untouched.len();
            *at = own.fold(start + old.len(), |end, hunk| end + hunk.new.len() - hunk.old.len());
            start..*at
        };
        let (my_lines, their_lines) = (advance(&mut in_mine, true), advance(&mut in_theirs, false));
        in_base = old.end;
        narrow(&base[old], &mine[my_lines], &theirs[their_lines], &mut stretches);
    }
    stretches.push(Stretch::Agreed { lines: &base[in_base..], my_length: base.len() - in_base });
    stretches
}

fn hunks(base: Lines, side: Lines, is_mine: bool) -> impl Iterator<Item = Hunk> + use<> {
    // Positions are counted here, since those of an empty range are not to be relied on.
    let (mut found, mut old, mut new) = (Vec::<Hunk>::new(), 0..0, 0..0);
    for step in capture_diff_slices(Algorithm::Patience, base, side) {
        old = old.end..old.end + step.old_range().len();
        new = new.end..new.end + step.new_range().len();
        match found.last_mut() {
            _ if step.tag() == DiffTag::Equal => {}
            Some(last) if last.old.end == old.start => {
                (last.old.end, last.new.end) = (old.end, new.end);
            }
            _ => found.push(Hunk { is_mine, old: old.clone(), new: new.clone() }),
        }
    }
    found.into_iter()
}

fn share_a_line(one: Lines, other: Lines) -> bool {
    let lines: std::collections::HashSet<_> = one.iter().collect();
    other.iter().any(|line| !line.trim().is_empty() && lines.contains(line))
}

/// Leaves in dispute only those lines of a changed stretch that the sides really differ on.
fn narrow<'t>(base: Lines<'t>, mine: Lines<'t>, theirs: Lines<'t>, into: &mut Vec<Stretch<'t>>) {
    let whole = Sides { base: Some(base), mine, theirs };
    if whole.agreed().is_some() {
        return into.push(Stretch::of(whole));
    }
    if base.len() == mine.len() && base.len() == theirs.len() {
        let is_agreed = |at: usize| whole.map(|lines| lines[at]).agreed().is_some();
        let rows: Vec<usize> = (0..base.len()).collect();
        for run in rows.chunk_by(|one, next| !is_agreed(*one) && !is_agreed(*next)) {
            into.push(Stretch::of(whole.map(|lines| &lines[run[0]..run[0] + run.len()])));
        }
        return;
    }
    let is_same = |(one, other): &(&&str, &&str)| one == other;
    let (head, mine) = mine.split_at(mine.iter().zip(theirs).take_while(is_same).count());
    let theirs = &theirs[head.len()..];
    let shared = mine.iter().rev().zip(theirs.iter().rev()).take_while(is_same).count();
    let (mine, tail) = mine.split_at(mine.len() - shared);
    into.extend([
        Stretch::Agreed { lines: head, my_length: head.len() },
        Stretch::Disputed(Sides { mine, theirs: &theirs[..theirs.len() - shared], ..whole }),
        Stretch::Agreed { lines: tail, my_length: shared },
    ]);
}

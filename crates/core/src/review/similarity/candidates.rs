//! Finds the sketches that are worth comparing, without comparing every two.

use std::collections::HashMap;

use super::sketch::{BANDS, Sketch};

/// How far back a sketch looks among those that agree with it on a band. This bounds the work when
/// thousands are alike.
const MOST_IN_A_BAND: usize = 64;

/// Shows `visit` each sketch's position, with those of the earlier ones that share a band with it.
pub(super) fn each_with_earlier(sketches: &[Sketch], mut visit: impl FnMut(usize, &[usize])) {
    // For each band and sketch, the last one before it that has the same value.
    let chains: Vec<Vec<Option<u32>>> = (0..BANDS)
        .map(|band| {
            let mut last = HashMap::with_capacity(sketches.len());
            let link = |(sketch, at): (&Sketch, u32)| last.insert(sketch.band(band)?, at);
            sketches.iter().zip(0..).map(link).collect()
        })
        .collect();
    let (mut seen_by, mut earlier) = (vec![usize::MAX; sketches.len()], Vec::new());
    for at in 0..sketches.len() {
        earlier.clear();
        for chain in &chains {
            let others = std::iter::successors(chain[at], |&other| chain[other as usize]);
            for other in others.take(MOST_IN_A_BAND).map(|other| other as usize) {
                if std::mem::replace(&mut seen_by[other], at) != at {
                    earlier.push(other);
                }
            }
        }
        visit(at, &earlier);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::skill::document::Document;
    use crate::text::words::Tokeniser;

    /// Each skill has 60 words. One in ten shares from 40 to 58 of them with the one before.
    fn sketches(count: usize) -> Vec<Sketch> {
        let mut tokeniser = Tokeniser::default();
        let sketch = |skill: usize| {
            let borrowed = if skill % 10 == 9 { 40 + skill / 10 % 19 } else { 0 };
            let word = |at: usize| format!("w{}x{at} ", skill - usize::from(at < borrowed));
            let body: String = (0..60).map(word).collect();
            let text = format!("---\ndescription: d\n---\n{body}");
            Sketch::of(&Document::parse(text.as_bytes(), "s").unwrap(), &mut tokeniser)
        };
        (0..count).map(sketch).collect()
    }

    #[test]
    fn finds_every_alike_pair_in_few_comparisons() {
        let (sketches, mut compared, mut alike) = (sketches(600), 0, 0);
        each_with_earlier(&sketches, |at, earlier| {
            compared += earlier.len();
            for other in (0..at).filter(|&other| sketches[at].likeness(&sketches[other]).is_some())
            {
                assert!(earlier.contains(&other), "{other} and {at}");
                alike += 1;
            }
        });
        assert!(alike > 30 && compared < 600, "{alike} alike, {compared} compared");
    }

    #[test]
    fn copies_do_not_make_the_work_quadratic() {
        let copies = vec![sketches(1).remove(0); 500];
        each_with_earlier(&copies, |at, earlier| assert_eq!(earlier.len(), at.min(MOST_IN_A_BAND)));
    }
}

//! Whether two requests ask for the same thing, by the ranker's words.

use std::collections::HashMap;

use super::task::{self, LONGEST_REQUEST_BYTES};
use super::{reply, routine};
use crate::text::message::without_paths;
use crate::text::words::{Kind, Tokeniser};

/// The least of their weight that two requests must share.
const SAME: f32 = 0.45;

/// A request's words, each weighed by how uncommon it is.
pub(super) struct Topics(HashMap<u64, f32>);

impl Topics {
    pub fn of(text: &str) -> Self {
        let mut weights = HashMap::new();
        Tokeniser::default().read(&without_paths(text), |token| {
            // A version or an issue's number differs each time that the task comes up.
            let is_number = token.written.trim_start_matches('v').starts_with(char::is_numeric);
            if matches!(token.kind, Kind::Word | Kind::Bigram) && !is_number {
                weights.insert(token.term, 1.0 - token.sense.commonness.sqrt());
            }
        });
        Self(weights)
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn has(&self, term: u64) -> bool {
        self.0.contains_key(&term)
    }

    /// The terms that `other` lacks.
    pub fn beyond(&self, other: &Self) -> impl Iterator<Item = u64> {
        self.0.keys().copied().filter(|&term| !other.has(term))
    }

    /// Dice's coefficient, by weight. One shared word is enough only when it is the whole task.
    fn is_like(&self, task: &Self) -> bool {
        let shared: Vec<f32> =
            self.0.iter().filter(|(term, _)| task.0.contains_key(term)).map(|it| *it.1).collect();
        let total: f32 = self.0.values().chain(task.0.values()).sum();
        // Long requests share two words by chance.
        let fewest = if self.count().min(task.count()) > 4 { 3 } else { task.count().clamp(1, 2) };
        shared.len() >= fewest && 2.0 * shared.iter().sum::<f32>() >= SAME * total
    }
}

/// Whether `request` asks for what `task` did. Either may add a sentence of circumstances.
pub(super) fn is_same_task(request: &str, task: &str, project: Option<&str>) -> bool {
    let request = &request[..request.floor_char_boundary(LONGEST_REQUEST_BYTES)];
    match (task::slash_command(request), task::slash_command(task)) {
        (None, None) => {}
        (asked, known) => return asked == known,
    }
    if reply::is_question(request) && !reply::is_question(task) {
        return false;
    }
    // Any request in a project may use its name.
    let name = Topics::of(&project.map(routine::name_of).unwrap_or_default());
    let read = |text: &str| {
        let mut topics = Topics::of(text);
        topics.0.retain(|&term, _| !name.has(term));
        topics
    };
    let readings = |text: &str| {
        let sentences = text.split(". ").flat_map(|it| it.split(['?', '!', '。']));
        sentences.map(read).filter(|it| it.count() > 1).chain([read(text)]).collect::<Vec<_>>()
    };
    let (whole_request, whole_task) = (read(request), read(task));
    readings(request).iter().any(|asked| asked.is_like(&whole_task))
        || readings(task).iter().any(|known| whole_request.is_like(known))
}

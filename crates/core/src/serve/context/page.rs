//! Text that cannot outgrow its budget, or leave the frame that the client puts it in.

use crate::text::sealing::{sealed, sealed_block, sealed_quote};

const SEPARATOR: &str = "\n\n";

/// The injected text as it is put together, a block at a time.
pub(crate) struct Page {
    text: String,
    budget: usize,
    used: usize,
    held: usize,
    escapes_angle_brackets: bool,
}

impl Page {
    pub(super) fn new(budget: usize, escapes_angle_brackets: bool) -> Self {
        Self { text: String::new(), budget, used: 0, held: 0, escapes_angle_brackets }
    }

    /// The bytes that `text` will have when it reaches the model.
    pub fn size(&self, text: &str) -> usize {
        self.size_of_sealed(&sealed_block(text))
    }

    fn size_of_sealed(&self, text: &str) -> usize {
        let is_escaped = |byte: &u8| self.escapes_angle_brackets && matches!(byte, b'<' | b'>');
        text.len() + text.bytes().filter(is_escaped).count() * ("&lt;".len() - 1)
    }

    /// The most that the next block may measure.
    pub fn room(&self) -> usize {
        let separator = if self.text.is_empty() { 0 } else { SEPARATOR.len() };
        self.budget.saturating_sub(self.used + self.held + separator)
    }

    /// Adds the whole block and gives the bytes that it took, or adds nothing.
    pub fn push(&mut self, block: &str) -> Option<usize> {
        self.push_ended(block, "")
    }

    /// As [`Self::push`], with the line that ends a skill, which no block can hold itself.
    pub fn push_ended(&mut self, block: &str, ending: &str) -> Option<usize> {
        let block = sealed_block(block) + sealed(ending);
        let mut bytes = self.size_of_sealed(&block);
        if bytes > self.room() {
            return None;
        }
        if !self.text.is_empty() {
            self.text.push_str(SEPARATOR);
            bytes += SEPARATOR.len();
        }
        self.text.push_str(&block);
        self.used += bytes;
        Some(bytes)
    }

    /// Keeps room for blocks that are still to come, in place of any kept before.
    pub(super) fn hold<'a>(&mut self, blocks: impl IntoIterator<Item = &'a String>) {
        self.held = blocks.into_iter().map(|block| self.size(block) + SEPARATOR.len()).sum();
    }

    pub(super) fn escapes_angle_brackets(&self) -> bool {
        self.escapes_angle_brackets
    }

    /// The text, and its size for the model.
    pub(super) fn finish(self) -> (String, usize) {
        (self.text, self.used)
    }
}

/// Someone else's words, [`shortened`] and sealed.
pub(crate) fn one_line(text: &str, most_bytes: usize) -> String {
    sealed_quote(&shortened(text, most_bytes)).into_owned()
}

/// `text` on one line, ending in an ellipsis if it had more than about `most_bytes`.
pub(crate) fn shortened(text: &str, most_bytes: usize) -> String {
    let mut line = String::new();
    for word in
        text.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty())
    {
        let space = if line.is_empty() { "" } else { " " };
        if line.len() + space.len() + word.len() > most_bytes {
            // Chinese has no spaces to stop at.
            if line.len() < most_bytes * 3 / 4 {
                line.extend([space, &word[..word.floor_char_boundary(most_bytes - line.len())]]);
            }
            return format!("{}…", line.trim_end_matches([',', ';', ':']));
        }
        line.extend([space, word]);
    }
    line
}

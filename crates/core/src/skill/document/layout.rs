//! Cuts a skill file into its stretches of text, and joins them again byte for byte.

use std::ops::Range;

use super::lines::{line_end, line_number, lines_from, next_line, restore_ends, to_lf};
use super::{DocumentError, MAX_FILE_BYTES, repair, trailer};

const MAX_SKILL_BYTES: usize = 2 << 20;
const MAX_FRONTMATTER_BYTES: usize = 64 << 10;
const BOM: &str = "\u{feff}";

/// A file's text as written, with its own line ends.
#[derive(Clone, Debug, Default)]
pub(super) struct Layout {
    bom: bool,
    /// The file ends its lines with CR alone; they are held here as LF.
    lone_cr: bool,
    /// Everything above the body: empty, or up to the end of the closing fence's line.
    pub head: String,
    /// The part of `head` between the fences.
    yaml: Range<usize>,
    /// The body, with the blank line above it if there is one.
    pub content: String,
    pub trailer: String,
}

/// The text of a file. A UTF-8 byte order mark stays, so that it is written back.
pub(super) fn decode(bytes: &[u8]) -> Result<String, DocumentError> {
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(too_large());
    }
    let (text, encoding, malformed) = encoding_rs::UTF_8.decode(bytes);
    if malformed {
        let line = line_number(&text, text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0));
        let cause = format!("the text is not valid {}; save the file as UTF-8", encoding.name());
        return Err(DocumentError::at(line, cause));
    }
    let kept_bom = if bytes.starts_with(BOM.as_bytes()) { BOM } else { "" };
    Ok([kept_bom, &text].concat())
}

fn too_large() -> DocumentError {
    DocumentError::new("the skill file is over the limit of 2 MiB")
}

impl Layout {
    pub fn split(file: &str) -> Result<Self, DocumentError> {
        let text = file.strip_prefix(BOM).unwrap_or(file);
        let bom = text.len() < file.len();
        if text.trim().is_empty() {
            return Err(DocumentError::new("the file is empty"));
        }
        let lone_cr = has_lone_crs(text);
        let converted = lone_cr.then(|| text.replace('\r', "\n"));
        let text = converted.as_deref().unwrap_or(text);

        let yaml = find_yaml(text)?;
        let (head, rest) = text.split_at(yaml.as_ref().map_or(0, |yaml| next_line(text, yaml.end)));
        let (content, trailer) = trailer::split(rest);
        if head.len() + content.len() > MAX_SKILL_BYTES {
            return Err(too_large());
        }
        if head.len() > MAX_FRONTMATTER_BYTES {
            return Err(DocumentError::new("the frontmatter is over the limit of 64 KiB"));
        }
        if let Some(offset) = content.find('\0').filter(|_| head.is_empty()) {
            let cause = "a NUL byte shows that this is not UTF-8 text; save the file as UTF-8";
            return Err(DocumentError::at(line_number(text, offset), cause));
        }
        let (head, yaml) = (head.to_owned(), yaml.unwrap_or_default());
        let mut layout = Self { bom, lone_cr, head, yaml, content, trailer };
        if layout.head.is_empty() && !layout.trailer.is_empty() && !stands_alone(&layout.content) {
            layout.add_fences();
        }
        Ok(layout)
    }

    pub fn join(&self, with_trailer: bool) -> String {
        let mut text = [if self.bom { BOM } else { "" }, &self.head].concat();
        let trailer = if with_trailer { self.trailer.as_str() } else { "" };
        if !(text.ends_with('\n') || self.head.is_empty()) && self.content.len() + trailer.len() > 0
        {
            text.push_str(self.line_end());
        }
        text.push_str(&self.content);
        text.push_str(trailer);
        if self.lone_cr && !text.contains('\r') { text.replace('\n', "\r") } else { text }
    }

    pub fn line_end(&self) -> &'static str {
        line_end(if self.head.is_empty() { &self.content } else { &self.head })
    }

    /// The text between the fences, with LF line ends.
    pub fn yaml(&self) -> String {
        to_lf(&self.head[self.yaml.clone()])
    }

    /// How many lines of the file stand above the YAML.
    pub fn lines_above_yaml(&self) -> usize {
        line_number(&self.head, self.yaml.start) - 1
    }

    /// The comments above the opening fence.
    pub fn preamble(&self) -> String {
        let above = self.head[..self.yaml.start].trim_end().trim_end_matches('-');
        to_lf(above.trim_matches(is_blank))
    }

    pub fn body(&self) -> String {
        trailer::unescape_lookalikes(to_lf(&self.content[self.gap().len()..]))
    }

    pub fn set_yaml(&mut self, yaml: &str) {
        self.add_fences();
        let yaml = restore_ends(yaml, &self.head[self.yaml.clone()], self.line_end());
        self.head.replace_range(self.yaml.clone(), &yaml);
        self.yaml.end = self.yaml.start + yaml.len();
    }

    /// Takes a body with LF line ends.
    pub fn set_body(&mut self, body: &str) {
        if !stands_alone(body) {
            self.add_fences();
        }
        let gap = match self.gap() {
            "" if !self.head.is_empty() && body.starts_with('\n') => self.line_end(),
            gap => gap,
        };
        let body = restore_ends(&trailer::escape_lookalikes(body), &self.content, self.line_end());
        self.content = [gap, &body].concat();
    }

    /// The one blank line below the closing fence, which is layout and not body.
    fn gap(&self) -> &'static str {
        let opens_content = |end: &&str| !self.head.is_empty() && self.content.starts_with(end);
        ["\n", "\r\n"].into_iter().find(opens_content).unwrap_or("")
    }

    fn add_fences(&mut self) {
        if self.head.is_empty() {
            let fence = ["---", self.line_end()].concat();
            self.head = fence.repeat(2);
            self.yaml = fence.len()..fence.len();
            // A blank line that opens the body must not pass for the gap.
            self.content.insert_str(0, self.gap());
        }
    }
}

/// Whether a file of this body alone would be read as this body.
fn stands_alone(body: &str) -> bool {
    !(body.trim().is_empty() || body.starts_with(BOM) || body.contains('\0') || has_lone_crs(body))
        && matches!(find_yaml(body), Ok(None))
}

fn has_lone_crs(text: &str) -> bool {
    !text.contains('\n') && text.contains('\r')
}

fn is_blank(character: char) -> bool {
    character.is_whitespace() || character == '\u{feff}'
}

/// The text between the fences. Blank lines and HTML comments may stand above them.
fn find_yaml(text: &str) -> Result<Option<Range<usize>>, DocumentError> {
    let mut rest = text.trim_start_matches(is_blank);
    let below_comment = rest.starts_with("<!--");
    while let Some((_, after)) = rest.strip_prefix("<!--").and_then(|open| open.split_once("-->")) {
        rest = after.trim_start_matches(is_blank);
    }
    let opener = text.len() - rest.len();
    let start = next_line(text, opener);
    if text[opener..start].trim_end() != "---" {
        return Ok(None);
    }
    // Below a comment, `---` followed by prose is a Markdown rule.
    let mut words = text[start..].lines().map(str::trim).filter(|line| !line.is_empty());
    let first = words.find(|line| !line.starts_with('#')).unwrap_or("");
    if below_comment && repair::split_entry(first).is_none() && first != "---" {
        return Ok(None);
    }
    match lines_from(text, start).find(|(_, line)| matches!(line.trim_end(), "---" | "...")) {
        Some((end, _)) => Ok(Some(start..end)),
        None => Err(DocumentError::at(
            line_number(text, opener),
            "the frontmatter that opens here has no closing --- line",
        )),
    }
}

//! Splits a long reply into pages, since clients cut one silently.

use anyhow::{Result, bail};
use mori_skills_core::sealed;

/// Kept free on each page for the lines that say how to go on.
const NOTICE_BYTES: usize = 400;

/// Page `number` of `text`, counted from 1. Text that fits is returned as it is.
pub fn page(text: &str, number: usize, page_bytes: usize, tool: &str) -> Result<String> {
    // Sealing can lengthen the text, so it comes before the cutting.
    let text = sealed(text);
    let pages = split(&text, page_bytes - NOTICE_BYTES);
    let count = pages.len();
    let Some(page) = pages.get(number.saturating_sub(1)) else {
        bail!("There is no page {number}: call {tool} with a page from 1 to {count}");
    };
    if count == 1 {
        return Ok(text.to_string());
    }
    let ending = if number == count {
        "This is the last page.".to_owned()
    } else {
        format!("It goes on: call {tool} with the same arguments and page: {}.", number + 1)
    };
    Ok(format!("[Page {number} of {count}]\n{page}\n[End of page {number} of {count}. {ending}]"))
}

/// Breaks after a line, unless that would leave the page half empty.
fn split(mut text: &str, bytes: usize) -> Vec<&str> {
    let mut pages = Vec::new();
    while text.len() > bytes {
        let most = text.floor_char_boundary(bytes);
        let line_end = text[..most].rfind('\n').filter(|&at| at > bytes / 2);
        let (page, rest) = text.split_at(line_end.map_or(most, |at| at + 1));
        pages.push(page);
        text = rest;
    }
    pages.push(text);
    pages
}

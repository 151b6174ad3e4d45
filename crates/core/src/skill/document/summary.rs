//! Takes a description from the body of a skill that has none.

/// The longest description that the agentskills.io format allows, in characters.
pub(super) const MAX_DESCRIPTION_CHARS: usize = 1024;

/// The first paragraph of prose on one line, or failing that the first heading.
pub(super) fn first_paragraph(body: &str) -> String {
    let mut paragraph: Vec<&str> = Vec::new();
    let mut heading = None;
    let mut lines = body.lines().map(str::trim);
    while let Some(line) = lines.next() {
        let fence = ["```", "~~~"].into_iter().find(|fence| line.starts_with(fence));
        let is_comment = line.starts_with("<!--");
        let is_heading = line.starts_with('#');
        let is_break = line.chars().all(|mark| "-=*_ ".contains(mark));
        if !(fence.is_some() || is_comment || is_heading || is_break) {
            paragraph.push(line);
        } else if paragraph.len() == 1 && line.starts_with(['=', '-']) {
            // An underlined line is a heading too.
            heading = heading.or(paragraph.pop());
        } else if !paragraph.is_empty() {
            break;
        } else if let Some(fence) = fence {
            lines.find(|line| line.starts_with(fence));
        } else if is_comment && !line.contains("-->") {
            lines.find(|line| line.contains("-->"));
        } else if is_heading {
            heading = heading.or(Some(line.trim_start_matches('#').trim()));
        }
    }
    let text = if paragraph.is_empty() { heading.unwrap_or("") } else { &paragraph.join(" ") };
    text.chars().take(MAX_DESCRIPTION_CHARS).collect()
}

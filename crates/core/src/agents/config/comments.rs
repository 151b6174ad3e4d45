//! Takes a value out of JSON with comments. The comments are the person's, so each of them stays.

use jsonc_parser::cst::{CstNode, CstRootNode};

/// The text of `root` without `node`, which is an element or a property.
pub fn without(root: &CstRootNode, node: CstNode) -> String {
    let (text, start) = (root.to_string(), offset(&node));
    let end = start + node.to_string().len();
    let comma = node.trailing_comma().map(CstNode::from);
    let comma = comma.or_else(|| node.previous_siblings().find(CstNode::is_comma));
    let comma = comma.as_ref().map(offset);
    let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let inner: String = comments(&node).iter().flat_map(|it| [it.as_str(), line_end]).collect();

    // The editor mends the layout too, but drops comments in the node or on its line.
    let before = comments(&root.clone().into()).len();
    node.remove();
    if comments(&root.clone().into()).len() == before {
        return root.to_string();
    }
    match comma {
        Some(comma) if comma < start => {
            [&text[..comma], &text[comma + 1..start], &inner, &text[end..]].concat()
        }
        Some(comma) => [&text[..start], &inner, &text[end..comma], &text[comma + 1..]].concat(),
        None => [&text[..start], &inner, &text[end..]].concat(),
    }
}

fn offset(node: &CstNode) -> usize {
    let before: usize = node.previous_siblings().map(|sibling| sibling.to_string().len()).sum();
    before + node.parent().map_or(0, |parent| offset(&parent.into()))
}

fn comments(node: &CstNode) -> Vec<String> {
    match node.is_comment() {
        true => vec![node.to_string()],
        false => node.children().iter().flat_map(comments).collect(),
    }
}

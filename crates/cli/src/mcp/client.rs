//! Who is calling: the name that its proposals carry, and how much it can read at once.

use rmcp::model::Implementation;

const LONGEST_NAME: usize = 60;
/// Under Gemini CLI's 40,000 characters and Claude Code's 45,000.
const USUAL_PAGE: usize = 36_000;

/// What a client calls itself, its readable name, and the bytes that it passes on uncut.
const KNOWN: [(&str, &str, usize); 5] = [
    ("claude-code", "Claude Code", USUAL_PAGE),
    ("codex-mcp-client", "Codex", 10_000),
    ("gemini-cli-mcp-client", "Gemini CLI", USUAL_PAGE),
    ("copilot-cli", "Copilot CLI", 16_000),
    ("opencode", "OpenCode", USUAL_PAGE),
];

pub struct Client {
    pub name: String,
    pub page_bytes: usize,
}

impl Client {
    pub fn of(info: Option<Implementation>) -> Self {
        let (name, title) = info.map(|info| (info.name, info.title)).unwrap_or_default();
        match KNOWN.iter().find(|(own_name, ..)| *own_name == name) {
            Some(&(_, name, page_bytes)) => Self { name: name.to_owned(), page_bytes },
            None => {
                let title = title.filter(|title| !title.trim().is_empty());
                Self { name: readable(&title.unwrap_or(name)), page_bytes: USUAL_PAGE }
            }
        }
    }
}

fn readable(name: &str) -> String {
    let one_line = name.split_whitespace().collect::<Vec<_>>().join(" ");
    let name: String = crate::output::escaped(&one_line).chars().take(LONGEST_NAME).collect();
    match name.to_lowercase().as_str() {
        "" => "MCP client".to_owned(),
        // History and the activity log use these for the person and the app.
        "user" | "you" | "outside" | "builtin" => format!("{name} (MCP client)"),
        _ => name,
    }
}

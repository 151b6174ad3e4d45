//! Who is calling: the name that its proposals carry, and how much it can read at once.

use mori_skills_core::McpCaller;
use mori_skills_core::clients::CALLER_VARIABLE;
use rmcp::model::Implementation;

const LONGEST_NAME: usize = 60;

pub struct Client {
    pub name: String,
    pub page_bytes: usize,
}

impl Client {
    pub fn of(info: Option<Implementation>) -> Self {
        let (name, title) = info.map(|info| (info.name, info.title)).unwrap_or_default();
        let registered = std::env::var(CALLER_VARIABLE).unwrap_or_default();
        match McpCaller::known(&name).or_else(|| McpCaller::known(&registered)) {
            Some(McpCaller { name, page_bytes, .. }) => Self { name: name.to_owned(), page_bytes },
            None => {
                let title = title.filter(|title| !title.trim().is_empty());
                Self { name: readable(&title.unwrap_or(name)), page_bytes: McpCaller::USUAL_PAGE }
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

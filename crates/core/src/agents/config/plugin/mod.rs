//! The plugins of OpenCode and Pi, which run hooks as JavaScript. Each is one file that we write whole.

use jsonc_parser::ParseOptions;
use jsonc_parser::cst::CstRootNode;
use serde_json::Value;

use crate::agents::launch::Launch;
use crate::base::clients::Client;

const HEADING: &str = "// Written by Mori Skills. `mori-skills connect` replaces this file, and `disconnect` removes it.";
const COMMAND: &str = "const [PROGRAM, ...LIBRARY] = ";

pub fn text(client: Client, launch: &Launch) -> String {
    let own =
        if client == Client::Pi { include_str!("pi.js") } else { include_str!("opencode.js") };
    let (words, shared) = (Value::from(launch.words()), include_str!("ask.js"));
    format!("{HEADING}\n{COMMAND}{words};\n\n{shared}\n{own}")
}

/// What a plugin of ours starts, even after a formatter has wrapped the list or changed its quotes.
pub fn launch_of(text: &str) -> Option<Launch> {
    let text = text.replace("\r\n", "\n");
    let list = text.split_once(COMMAND)?.1.split_once("\n\n")?.0.trim_end_matches(';');
    let list = CstRootNode::parse(list, &ParseOptions::default()).ok()?.to_serde_value()?;
    let words: Vec<String> = serde_json::from_value(list).ok()?;
    Some(Launch::of_words(&words)?.0)
}

//! The plugins of OpenCode and Pi, which run hooks as JavaScript. Each is one file that we write whole.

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

/// What a plugin of ours starts.
pub fn launch_of(text: &str) -> Option<Launch> {
    let list = text.lines().find_map(|line| line.strip_prefix(COMMAND)?.strip_suffix(';'))?;
    let words: Vec<String> = serde_json::from_str(list).ok()?;
    Some(Launch::of_words(&words)?.0)
}

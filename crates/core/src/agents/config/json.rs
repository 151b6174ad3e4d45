//! Edits a JSON config in place, so that its comments, order and layout stay.

use jsonc_parser::ParseOptions;
use jsonc_parser::cst::{CstArray, CstInputValue, CstNode, CstObject, CstRootNode};
use serde::de::IgnoredAny;
use serde_json::{Value, json};

use super::{ConfigFile, Part, comments, permissions};
use crate::agents::event::GEMINI_DELEGATION;
use crate::agents::launch::Launch;
use crate::base::clients::{CALLER_VARIABLE, Client, SERVER_NAME};

const TIMEOUT_SECONDS: u64 = 10;
/// JavaScript saves a text cut inside an emoji with half a surrogate pair, which the parser refuses.
/// While it works, this noncharacter stands before the digits of every such escape.
const SURROGATE_MASK: &str = r"\uFDD0";

/// JSON with comments. Anything looser would hide a fault that stops the client from reading it.
const SYNTAX: ParseOptions = ParseOptions {
    allow_comments: true,
    allow_loose_object_property_names: false,
    allow_trailing_commas: false,
    allow_missing_commas: false,
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: false,
    allow_bare_decimal_point_numbers: false,
    allow_non_finite_numbers: false,
    allow_extended_string_escapes: false,
};

/// The settings as this client reads them.
pub fn value(text: &str, client: Client) -> Result<Value, String> {
    let (_, settings) = parse_with(text, client.facts().allows_trailing_commas)?;
    Ok(settings.to_serde_value().unwrap_or_default())
}

/// Fails at the first comment of a text that `value` accepts.
pub fn check_plain(text: &str) -> Result<(), String> {
    match serde_json::from_str::<IgnoredAny>(text) {
        Err(cause) if !text.trim().is_empty() => Err(format!("a comment on line {}", cause.line())),
        _ => Ok(()),
    }
}

/// The new text, or None when nothing has to change.
pub fn edit(
    text: &str,
    file: &ConfigFile,
    launch: Option<&Launch>,
) -> Result<Option<String>, String> {
    let client = file.client;
    let before = parse_with(text, client.facts().allows_trailing_commas)?.0.to_string();
    let mut after = before.clone();
    for part in &file.parts {
        let (mut root, mut settings) = parse(&after)?;
        if let (Part::Hooks, Some(launch)) = (part, launch) {
            renew_hooks(&settings, client, launch);
        }
        while let Some(node) = unwanted(&settings, file, part, launch)? {
            (root, settings) = parse(&comments::without(&root, with_what_it_leaves_empty(node)))?;
        }
        match (part, launch) {
            (Part::Hooks, Some(launch)) => add_hooks(&settings, client, launch)?,
            (Part::Server, Some(launch)) => add_server(&settings, client, launch)?,
            (Part::Permissions, Some(_)) => add_permissions(&settings)?,
            _ => {}
        }
        after = root.to_string();
    }
    value(&after, client).map_err(|cause| format!("the edit would damage it ({cause})"))?;
    Ok((after != before).then(|| unmasked(&after)))
}

pub(super) fn unmasked(text: &str) -> String {
    text.replace(SURROGATE_MASK, r"\u")
}

/// For the steps of an edit. Whether the client can read the text is for [`value`] to say.
pub(super) fn parse(text: &str) -> Result<(CstRootNode, CstObject), String> {
    parse_with(text, true)
}

fn parse_with(text: &str, allow_trailing_commas: bool) -> Result<(CstRootNode, CstObject), String> {
    let text = if text.trim().is_empty() { "{}\n" } else { text };
    let text = ["d8", "d9", "da", "db", "dc", "dd", "de", "df"]
        .iter()
        .fold(text.to_owned(), |text, high| {
            text.replace(&format!(r"\u{high}"), &format!("{SURROGATE_MASK}{high}"))
        });
    let root = CstRootNode::parse(&text, &ParseOptions { allow_trailing_commas, ..SYNTAX })
        .map_err(|cause| format!("not JSON: {cause}"))?;
    let settings = root.object_value_or_create().ok_or("it does not hold a JSON object")?;
    Ok((root, settings))
}

fn add_hooks(settings: &CstObject, client: Client, launch: &Launch) -> Result<(), String> {
    if client == Client::CopilotCli && settings.get("version").is_none() {
        settings.append("version", 1.into());
    }
    let hooks = object(settings, "hooks")?.unwrap_or_else(|| settings.object_value_or_set("hooks"));
    for event in client.facts().events {
        once(&hooks, event)?;
        let groups = hooks.array_value_or_create(event);
        let groups = groups.ok_or_else(|| format!("`hooks.{event}` is not a list"))?;
        if own_hooks(&groups).is_empty() {
            groups.append(input(hook_entry(client, event, launch)));
        }
    }
    Ok(())
}

/// Changes only the command, so that a timeout or a matcher of the person's stays.
fn renew_hooks(settings: &CstObject, client: Client, launch: &Launch) {
    let (command, args) = launch.hook(client);
    for event in client.facts().events {
        let groups = settings.object_value("hooks").and_then(|hooks| hooks.array_value(event));
        let own = groups.map(|groups| own_hooks(&groups)).unwrap_or_default();
        let [(node, value)] = &own[..] else { continue };
        let Some(group) = node.as_object().filter(|_| !launch.is_hook(client, value)) else {
            continue;
        };
        let inner = group.array_value("hooks").and_then(|it| it.elements().first()?.as_object());
        let hook = inner.unwrap_or(group);
        let Some(line) = hook.get(command_key(client)) else { continue };
        line.set_value(command.as_str().into());
        match (hook.get("args"), args.clone()) {
            (Some(old), Some(new)) => old.set_value(input(new.into())),
            (Some(old), None) => old.remove(),
            (None, Some(new)) => drop(hook.append("args", input(new.into()))),
            (None, None) => {}
        }
    }
}

fn command_key(client: Client) -> &'static str {
    match client {
        Client::CopilotCli if cfg!(windows) => "powershell",
        Client::CopilotCli => "bash",
        _ => "command",
    }
}

fn hook_entry(client: Client, event: &str, launch: &Launch) -> Value {
    let (command, args) = launch.hook(client);
    match client {
        Client::CopilotCli => {
            let shell = command_key(client);
            json!({ "type": "command", shell: command, "timeoutSec": TIMEOUT_SECONDS })
        }
        Client::GeminiCli => {
            let timeout = TIMEOUT_SECONDS * 1000;
            let hook = json!({
                "name": SERVER_NAME, "type": "command", "command": command, "timeout": timeout,
            });
            match event {
                "BeforeTool" => json!({ "matcher": GEMINI_DELEGATION, "hooks": [hook] }),
                _ => json!({ "hooks": [hook] }),
            }
        }
        Client::Hermes => json!({ "command": command, "timeout": TIMEOUT_SECONDS }),
        _ => {
            let mut hook = json!({ "type": "command", "command": command });
            if let Some(args) = args {
                hook["args"] = args.into();
            }
            hook["timeout"] = TIMEOUT_SECONDS.into();
            json!({ "hooks": [hook] })
        }
    }
}

/// The first thing of ours that has to go.
fn unwanted(
    settings: &CstObject,
    file: &ConfigFile,
    part: &Part,
    launch: Option<&Launch>,
) -> Result<Option<CstNode>, String> {
    let client = file.client;
    // A hook that is right stays, with any timeout that the person gave it.
    let is_right = |event: &str, hook: &Value| {
        client.facts().events.contains(&event)
            && launch.is_some_and(|launch| launch.is_hook(client, hook))
    };
    Ok(match (part, launch) {
        (Part::Hooks, _) => {
            object(settings, "hooks")?.iter().flat_map(CstObject::properties).find_map(|event| {
                let (name, hooks) = (event.decoded_name()?, own_hooks(&event.array_value()?));
                Some(hooks.into_iter().find(|(_, hook)| !is_right(&name, hook))?.0)
            })
        }
        (Part::Server, None) => object(settings, client.facts().servers_key)?
            .and_then(|servers| Some(servers.get(SERVER_NAME)?.into())),
        (Part::Permissions, None) => {
            let allowed =
                settings.object_value("permissions").and_then(|it| it.array_value("allow"));
            let ours = permissions::rules().into_iter().filter(|it| !file.own_rules.contains(it));
            let ours: Vec<Value> = ours.map(Value::from).collect();
            let mut rules = allowed.iter().flat_map(CstArray::elements);
            rules.find(|rule| rule.to_serde_value().is_some_and(|rule| ours.contains(&rule)))
        }
        _ => None,
    })
}

/// The node, or the outermost property that holds nothing else, not even a comment.
pub(super) fn with_what_it_leaves_empty(node: CstNode) -> CstNode {
    let is_layout = |it: CstNode| it.is_token() || it.is_whitespace() || it.is_newline();
    let is_alone = node.previous_siblings().chain(node.next_siblings()).all(is_layout);
    let holder = node.ancestors().nth(1).and_then(|holder| holder.as_object_prop());
    match holder {
        Some(property) if is_alone => with_what_it_leaves_empty(property.into()),
        _ => node,
    }
}

/// Each hook of ours with its value. One that is alone in its group is given as the group.
fn own_hooks(groups: &CstArray) -> Vec<(CstNode, Value)> {
    let mut own = Vec::new();
    for group in groups.elements() {
        let hooks = group.as_object().and_then(|group| group.array_value("hooks"));
        let hooks = hooks.map_or_else(|| vec![group.clone()], |hooks| hooks.elements());
        for hook in &hooks {
            let value = hook.to_serde_value().unwrap_or_default();
            if Launch::of_hook(&value).is_some() {
                let node = if hooks.len() == 1 { &group } else { hook };
                own.push((node.clone(), value));
            }
        }
    }
    own
}

fn add_server(settings: &CstObject, client: Client, launch: &Launch) -> Result<(), String> {
    let key = client.facts().servers_key;
    let servers = object(settings, key)?.unwrap_or_else(|| settings.object_value_or_set(key));
    let wanted = server_entry(client, launch);
    let entry = match object(&servers, SERVER_NAME)? {
        Some(entry) => entry,
        None => {
            servers.append(SERVER_NAME, input(wanted.clone()));
            servers.object_value_or_set(SERVER_NAME)
        }
    };
    if !launch.starts_server(&entry.to_serde_value().unwrap_or_default()) {
        for (key, value) in ["command", "args"].iter().filter_map(|it| Some((it, wanted.get(it)?)))
        {
            match entry.get(key) {
                Some(property) => property.set_value(input(value.clone())),
                None => drop(entry.append(key, input(value.clone()))),
            }
        }
    }
    if client.facts().is_nameless {
        let variables = object(&entry, "env")?.unwrap_or_else(|| entry.object_value_or_set("env"));
        if variables.get(CALLER_VARIABLE).is_none() {
            variables.append(CALLER_VARIABLE, client.id().into());
        }
    }
    Ok(())
}

fn server_entry(client: Client, launch: &Launch) -> Value {
    let (command, args) = launch.server();
    match client {
        Client::ClaudeCode => json!({ "type": "stdio", "command": command, "args": args }),
        Client::CopilotCli => {
            json!({ "type": "local", "command": command, "args": args, "tools": ["*"] })
        }
        Client::OpenCode => {
            let words = [vec![command], args].concat();
            json!({ "type": "local", "command": words })
        }
        _ => json!({ "command": command, "args": args }),
    }
}

fn add_permissions(settings: &CstObject) -> Result<(), String> {
    for rule in permissions::lacking(&settings.to_serde_value().unwrap_or_default()) {
        let lists = object(settings, "permissions")?;
        let lists = lists.unwrap_or_else(|| settings.object_value_or_set("permissions"));
        once(&lists, "allow")?;
        let allowed = lists.array_value_or_create("allow");
        allowed.ok_or("`permissions.allow` is not a list")?.append(rule.into());
    }
    Ok(())
}

pub(super) fn object(parent: &CstObject, key: &str) -> Result<Option<CstObject>, String> {
    once(parent, key)?;
    let not_object = || format!("`{key}` is not an object");
    parent.get(key).map(|property| property.object_value().ok_or_else(not_object)).transpose()
}

/// Of two equal keys the editor would take the first, and the client the last.
pub(super) fn once(parent: &CstObject, key: &str) -> Result<(), String> {
    let names = parent.properties().into_iter().filter_map(|property| property.decoded_name());
    match names.filter(|name| name == key).count() {
        0 | 1 => Ok(()),
        _ => Err(format!("`{key}` appears twice")),
    }
}

pub(super) fn input(value: Value) -> CstInputValue {
    match value {
        Value::Null => CstInputValue::Null,
        Value::Bool(flag) => CstInputValue::Bool(flag),
        Value::Number(number) => CstInputValue::Number(number.to_string()),
        Value::String(text) => CstInputValue::String(text),
        Value::Array(items) => CstInputValue::Array(items.into_iter().map(input).collect()),
        Value::Object(entries) => {
            CstInputValue::Object(entries.into_iter().map(|(key, it)| (key, input(it))).collect())
        }
    }
}

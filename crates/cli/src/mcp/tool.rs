//! One MCP tool: its definition, and a function from typed arguments to text.

use std::collections::HashSet;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::{Result, anyhow};
use mori_skills_core::{SkillId, Workspace, sealed};
use rmcp::model::{self, JsonObject, MetaObject, ToolAnnotations};
use rmcp::schemars::JsonSchema;
use rmcp::schemars::generate::SchemaSettings;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

/// What a tool works with.
pub struct Call {
    /// The connection's workspace, acted on as the client.
    pub workspace: Workspace,
    /// The longest reply that the client passes on uncut.
    pub page_bytes: usize,
    pub named: Named,
}

/// The skills that a message has named in this connection, for a client whose hooks cannot tell.
#[derive(Clone, Default)]
pub struct Named(Arc<Mutex<HashSet<SkillId>>>);

impl Named {
    pub fn skills(&self) -> MutexGuard<'_, HashSet<SkillId>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

type Run = Box<dyn Fn(&Call, Value) -> Result<String> + Send + Sync>;

pub struct Tool {
    pub definition: model::Tool,
    run: Run,
}

impl Tool {
    /// A tool that may add to the library but destroys nothing, without which `codex exec` refuses
    /// it. The doc comments of `A`'s fields describe its arguments.
    pub fn new<A: DeserializeOwned + JsonSchema + 'static>(
        name: &'static str,
        title: &str,
        description: &'static str,
        run: fn(&Call, A) -> Result<String>,
    ) -> Self {
        let hints = ToolAnnotations::new().read_only(false).destructive(false).open_world(false);
        // Otherwise Claude Code hides the schema behind its tool search.
        let always_load = JsonObject::from_iter([("anthropic/alwaysLoad".to_owned(), json!(true))]);
        let definition = model::Tool::new(name, description, plain_schema::<A>())
            .with_title(title)
            .annotate(hints)
            .with_meta(MetaObject(always_load));
        let usage = usage(&definition);
        let run = move |call: &Call, arguments: Value| match serde_json::from_value(arguments) {
            Ok(arguments) => run(call, arguments),
            Err(cause) => Err(anyhow!("The arguments are wrong: {cause}. {usage}")),
        };
        Self { definition, run: Box::new(run) }
    }

    /// Declares that it changes nothing but usage figures.
    pub fn read_only(mut self) -> Self {
        self.definition.annotations = self.definition.annotations.map(|all| all.read_only(true));
        self
    }

    /// Clients add arguments of their own, so unknown ones are named in the reply, not refused.
    pub fn call(&self, call: &Call, arguments: JsonObject) -> Result<String, String> {
        let is_known = |key: &str| properties(&self.definition).any(|(name, _)| name == key);
        let unknown: Vec<&str> =
            arguments.keys().map(String::as_str).filter(|key| !is_known(key)).collect();
        let note = match unknown.join(", ") {
            names if names.is_empty() => names,
            names => format!("\n\nIgnored: {names}. {}", usage(&self.definition)),
        };
        match (self.run)(call, arguments.into()) {
            Ok(text) => Ok(sealed(&(text + &note)).into_owned()),
            Err(error) => {
                mori_skills_log::failed(error.as_ref());
                Err(sealed(&format!("{error:#}{note}")).into_owned())
            }
        }
    }
}

fn properties(tool: &model::Tool) -> impl Iterator<Item = (&String, &Value)> {
    tool.input_schema.get("properties").and_then(Value::as_object).into_iter().flatten()
}

fn usage(tool: &model::Tool) -> String {
    let required = tool.input_schema.get("required").and_then(Value::as_array);
    let argument = |(name, schema): (&String, &Value)| {
        let is_required = required.is_some_and(|names| names.contains(&json!(name)));
        let kind = schema["type"].as_str().unwrap_or("value");
        format!("{name}{}: {kind}", if is_required { "" } else { "?" })
    };
    let arguments: Vec<String> = properties(tool).map(argument).collect();
    format!("The call is {}({}).", tool.name, arguments.join(", "))
}

/// A schema without references, unions or formats, which not every model's API takes.
fn plain_schema<A: JsonSchema>() -> JsonObject {
    let settings = SchemaSettings::default().with(|settings| settings.inline_subschemas = true);
    let mut schema = settings.into_generator().into_root_schema_for::<A>();
    let mut schema = std::mem::take(schema.ensure_object());
    schema.retain(|key, _| matches!(key.as_str(), "type" | "properties" | "required"));
    let properties = schema.get_mut("properties").and_then(Value::as_object_mut);
    for property in properties.into_iter().flatten().filter_map(|(_, it)| it.as_object_mut()) {
        property.retain(|key, _| !matches!(key.as_str(), "format" | "default" | "minimum"));
        if let Some(kind) = property.get("type").and_then(|kinds| kinds.get(0)).cloned() {
            property.insert("type".to_owned(), kind);
        }
    }
    schema
}

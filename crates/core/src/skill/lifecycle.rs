//! Where a skill came from, whether it may be used, and how much it has been.

use std::fmt;

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::pack::Membership;

/// Who made a skill. As text: `builtin`, `user`, `agent` or `import:<origin>`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(into = "String", try_from = "String")]
#[ts(export, type = r#""builtin" | "user" | "agent" | `import:${string}`"#)]
pub enum Source {
    /// It came with the app.
    Builtin,
    /// The person wrote it.
    #[default]
    User,
    /// An agent proposed it.
    Agent,
    /// It was imported from the named origin.
    Import(String),
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Builtin => f.write_str("builtin"),
            Self::User => f.write_str("user"),
            Self::Agent => f.write_str("agent"),
            Self::Import(origin) => write!(f, "import:{origin}"),
        }
    }
}

impl From<Source> for String {
    fn from(source: Source) -> Self {
        source.to_string()
    }
}

impl TryFrom<String> for Source {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        match (text.as_str(), text.strip_prefix("import:")) {
            ("builtin", _) => Ok(Self::Builtin),
            ("user", _) => Ok(Self::User),
            ("agent", _) => Ok(Self::Agent),
            (_, Some(origin)) => Ok(Self::Import(origin.to_owned())),
            _ => Err(format!("'{text}' is not a source")),
        }
    }
}

/// The person's verdict on a skill, from least to most restrictive.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS,
)]
#[serde(rename_all = "lowercase")]
#[ts(export)]
pub enum Approval {
    /// It may be used.
    #[default]
    Approved,
    /// It awaits the person.
    Pending,
    /// The person turned it down.
    Rejected,
}

impl fmt::Display for Approval {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Approved => "approved",
            Self::Pending => "pending",
            Self::Rejected => "rejected",
        })
    }
}

/// The private fields of a skill file, kept under `metadata.mori` in kebab case.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Lifecycle {
    pub source: Source,
    pub approval: Approval,
    pub enabled: bool,
    pub agent_created: bool,
    pub created_at: Option<DateTime<Utc>>,
    pub use_count: u64,
    pub last_used: Option<DateTime<Utc>>,
    pub patch_count: u64,
    /// The name of the agent that drafted the skill.
    pub proposed_by: Option<String>,
    /// The path or address that an import was read from.
    pub imported_from: Option<String>,
    /// A hash of an import as it was at its source, by which a repeat is known.
    pub import_digest: Option<String>,
    pub pack: Option<Membership>,
}

impl Default for Lifecycle {
    fn default() -> Self {
        Self {
            source: Source::User,
            approval: Approval::Approved,
            enabled: true,
            agent_created: false,
            created_at: None,
            use_count: 0,
            last_used: None,
            patch_count: 0,
            proposed_by: None,
            imported_from: None,
            import_digest: None,
            pack: None,
        }
    }
}

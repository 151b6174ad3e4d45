//! The routes by which a skill reaches an agent. `exchange::routes` decides between them.

use serde::Serialize;
use ts_rs::TS;

/// How a skill reaches an agent. Of several, a row shows the last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export, rename = "SkillRoute")]
#[non_exhaustive]
pub enum Route {
    /// It does not: it is switched off, here or in the agent.
    Off,
    /// Its procedure comes with a message that needs it.
    Injected,
    /// Such a message brings the path of its file.
    Pointer,
    /// The agent loads a copy that is kept in its folder.
    Copy,
    /// The agent loads an original: the person's, a plugin's or a repository's.
    Own,
    /// The agent still loads its own, though the skill is switched off or changed here.
    StillOwn,
}

//! The rules and storage of a Mori Skills library.
//!
//! Open a [`Library`], then a [`Workspace`]. Each of their methods is one user intent, shared by
//! the window, the commands and the MCP tools. Nothing here prints or reads the environment.

mod activity;
mod agent_folders;
mod agents;
mod approval;
mod archive;
mod builtins;
mod bundle;
mod change;
mod context;
mod diff;
mod document;
mod drafts;
mod editing;
mod error;
mod history;
mod id;
mod import;
mod learn;
mod learning;
mod library;
mod lifecycle;
mod location;
mod machine;
mod mend;
mod merge;
mod notes;
mod observe;
mod offer;
mod outdated;
mod outside;
mod places;
mod proposal;
mod publish;
mod queue;
mod ranking;
mod review;
mod routing;
mod save;
mod scan;
mod secrets;
mod settings;
mod shelf;
mod similarity;
mod skill;
mod storage;
mod threads;
mod tidy;
mod usable;
mod usage;
mod watch;
mod workspace;

pub use activity::{Action, ActivityEntry, ActivityKind, ActivityPage, ActivityQuery};
pub use agents::{
    AgentStatus, Checkup, Client, ConfigChange, Connection, Direction, HookCall, Link, RECORDED,
    SERVER_NAME, Trouble, forget_hook_trouble, note_hook_trouble,
};
pub use approval::Shown;
pub use change::{Change, FileChange, Outcome, Patch};
pub use context::{Candidate, Context, ContextOptions, Delivery, Explanation, IndexUse, Sent};
pub use diff::{Diff, DiffLine, DiffRow, DiffSpan, FileDiff, FileSide};
pub use drafts::Draft;
pub use editing::{NewSkill, NewSkillCheck};
pub use error::{Error, Result};
pub use history::{Bump, VersionInfo};
pub use id::{Revision, SkillId};
pub use import::{
    Finds, FoundSkill, FoundState, ImportPreview, ImportReport, ImportSource, Imported, Original,
    Progress,
};
pub use learn::{
    LEARN_SKILL, LearnReport, LearnRequest, LearnStep, Learner, StepKind, learn_prompt,
};
pub use learning::{
    Entry, Layer, LayerSummary, Learned, LearnedQuery, Lesson, Recalled, StepReport, StepResult,
    Wording,
};
pub use library::{Actor, Library};
pub use lifecycle::{Approval, Source};
pub use machine::Machine;
pub use mend::RawSkill;
pub use notes::{Note, NoteKind, NoteLevel};
pub use outside::Outside;
pub use places::{Named, Place, Profile, Removed};
pub use proposal::ProposedAction;
pub use publish::{
    ExportOptions, ExportReport, Exported, Publication, PublicationState, PublishAgent,
    PublishedCopy, Publishing,
};
pub use queue::{PendingItem, Queue};
pub use ranking::{MatchPlace, RankedSkill, Ranker, Ranking, Verdict, WordMatch};
pub use review::{Review, Standing};
pub use routing::{Routing, Tie};
pub use settings::Settings;
pub use shelf::Shelved;
pub use similarity::{DuplicatePair, NearDuplicate};
pub use skill::{Catalog, Contents, FileInfo, NextVersions, Problem, Skill, SkillDetail};
pub use tidy::Unused;
pub use usable::{Invocation, Usable};
pub use usage::UsageDay;
pub use watch::{DiskChanges, Watcher};
pub use workspace::{Bulk, Workspace};

//! A program written against release 0.1 (commit 32a05af): each public type, field, variant,
//! signature and trait of core. If it stops compiling, so has someone's program. Never change it.
#![allow(clippy::type_complexity, reason = "the types are the released ones")]

use std::collections::{BTreeSet, HashSet};
use std::ffi::OsString;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::io::Write;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::atomic::AtomicBool;

use chrono::{DateTime, NaiveDate, Utc};
use mori_skills_core::*;
use serde::Serialize;
use serde::de::DeserializeOwned;
use ts_rs::TS;

type Watch<'w> = &'w mut dyn FnMut(Progress) -> ControlFlow<()>;

macro_rules! items {
    ($owner:ident: $($name:ident: $type:ty;)*) => { $(const _: $type = $owner::$name;)* };
}

/// Without `..`, a struct that gains a field can no longer be built or taken apart as it was.
macro_rules! structs {
    ($($name:ident$(<$of:ty>)? { $($field:ident: $type:ty),* $(; $rest:tt)? })*) => {
        $(const _: fn($name$(<$of>)?) = |$name { $($field,)* $($rest)? }| {
            $(let _: $type = $field;)*
        };)*
    };
}

/// Without `_`, an enum that gains a variant can no longer be matched as it was.
macro_rules! variants {
    ($name:ident: $($variant:ident $(($inner:tt))? $({ $($fields:tt)* })?),*; $($rest:tt)?) => {
        const _: fn($name) = |value| match value {
            $($name::$variant $(($inner))? $({ $($fields)* })? => {})*
            $($rest => {})?
        };
    };
}

macro_rules! traits {
    ($($type:ty),* => $($bounds:tt)*) => {
        const _: () = {
            const fn holds<T: Send + Sync + $($bounds)*>() {}
            $(holds::<$type>();)*
        };
    };
}

items! { Workspace:
    activity_diff: fn(&Workspace, u64) -> Result<Diff>;
    activity: fn(&Workspace, &ActivityQuery) -> Result<ActivityPage>;
    approve: fn(&Workspace, &[Shown]) -> Result<Bulk<Outcome>>;
    undo_approval: fn(&Workspace, &[Outcome]) -> Result<Bulk<SkillId>>;
    reject: fn(&Workspace, &[String], Option<&str>) -> Result<Bulk<Outcome>>;
    rejected: fn(&Workspace) -> Result<Vec<Shelved>>;
    rejected_contents: fn(&Workspace, &str) -> Result<Contents>;
    reopen: fn(&Workspace, &[String]) -> Result<Bulk<SkillId>>;
    archive: fn(&Workspace, &[String]) -> Result<Bulk<Outcome>>;
    archived: fn(&Workspace) -> Result<Vec<Shelved>>;
    archived_contents: fn(&Workspace, &str) -> Result<Contents>;
    restore: fn(&Workspace, &str, Option<&SkillId>) -> Result<Outcome>;
    delete_permanently: fn(&Workspace, &str) -> Result<Outcome>;
    delete_archived: fn(&Workspace, &str) -> Result<Outcome>;
    context: fn(&Workspace, &str, ContextOptions) -> Result<Context>;
    drafts: fn(&Workspace) -> Result<Vec<Draft>>;
    keep_draft: fn(&Workspace, &Draft) -> Result<()>;
    discard_draft: fn(&Workspace, &str) -> Result<()>;
    set_aside: fn(&Workspace, &str) -> Result<PathBuf>;
    check_new: fn(&Workspace, &NewSkill) -> Result<NewSkillCheck>;
    create: fn(&Workspace, &NewSkill) -> Result<Outcome>;
    edit: fn(&Workspace, &str, &Change) -> Result<Outcome>;
    create_or_edit: fn(&Workspace, &str, &Change) -> Result<Outcome>;
    rollback: fn(&Workspace, &str, Option<&str>) -> Result<Outcome>;
    set_enabled: fn(&Workspace, &[String], bool) -> Result<Bulk<SkillId>>;
    rename: fn(&Workspace, &str, &SkillId) -> Result<Outcome>;
    copy_to: fn(&Workspace, &[String], &Workspace) -> Result<Bulk<Outcome>>;
    check_for_updates: fn(&Workspace, &[String], &Machine, Watch) -> Result<ImportReport>;
    import: fn(&Workspace, &Path, Watch) -> Result<ImportReport>;
    import_finds: fn(&Workspace, &Finds, Option<&[String]>, Watch) -> Result<ImportReport>;
    preview_import: fn(&Workspace, &Finds, Watch) -> Result<ImportPreview>;
    find_skills: fn(&Workspace, &ImportSource, &Machine, Watch) -> Result<Finds>;
    take_over: fn(&Workspace, &Finds, &[String]) -> Result<Bulk<Original>>;
    learn: fn(&Workspace, &LearnRequest, &Machine, &Path, &AtomicBool, &mut dyn FnMut(&[LearnStep]))
        -> Result<LearnReport>;
    learned: fn(&Workspace, &LearnedQuery) -> Result<Learned>;
    learned_entry: fn(&Workspace, &str) -> Result<Entry>;
    add_learned: fn(&Workspace, Layer, &Wording) -> Result<Entry>;
    edit_learned: fn(&Workspace, &str, &Wording, Option<&Wording>) -> Result<Entry>;
    delete_learned: fn(&Workspace, &[String]) -> Result<Vec<Entry>>;
    restore_learned: fn(&Workspace, &[Entry]) -> Result<()>;
    report_step: fn(&Workspace, &StepReport) -> Result<Option<Lesson>>;
    remember: fn(&Workspace, &str) -> Result<Entry>;
    new_facts: fn(&Workspace) -> Result<Vec<Entry>>;
    keep_facts: fn(&Workspace, &[String]) -> Result<Vec<Entry>>;
    promote_playbook: fn(&Workspace, &str, Option<&str>) -> Result<Outcome>;
    switch_layer: fn(&Workspace, Layer, bool) -> Result<()>;
    raw: fn(&Workspace, &str) -> Result<RawSkill>;
    check_raw: fn(&Workspace, &str, &str) -> Option<Problem>;
    mend: fn(&Workspace, &str, &str, &Revision) -> Result<Outcome>;
    notice: fn(&Workspace, &[SkillId]) -> Result<()>;
    notice_all: fn(&Workspace) -> Result<()>;
    offered: fn(&Workspace, Option<&str>) -> Result<Vec<Usable>>;
    outside_diff: fn(&Workspace, &str) -> Result<Diff>;
    keep_outside: fn(&Workspace, &[String]) -> Result<Bulk<SkillId>>;
    revert_outside: fn(&Workspace, &str) -> Result<Outcome>;
    export: fn(&Workspace, &ExportOptions, Watch) -> Result<ExportReport>;
    publishing: fn(&Workspace, &Machine) -> Result<Publishing>;
    keep_published: fn(&Workspace, &str, Option<&Path>, &Machine) -> Result<Publishing>;
    stop_publishing: fn(&Workspace, &str, Option<&Path>, &Machine) -> Result<Publishing>;
    lagging_copies: fn(&Workspace, &HashSet<&SkillId>) -> Result<Vec<Problem>>;
    pending: fn(&Workspace) -> Result<Queue>;
    all_pending: fn(&Workspace) -> Result<Vec<Shown>>;
    rank: fn(&Workspace, &str) -> Result<Ranking>;
    ranker: fn(&Workspace) -> Result<Ranker>;
    review: fn(&Workspace, &str) -> Result<Review>;
    pending_file_text: fn(&Workspace, &str, &str) -> Result<Option<String>>;
    revise: fn(&Workspace, &str, &Change) -> Result<Outcome>;
    resolve: fn(&Workspace, &str, &Change, Option<&Revision>) -> Result<Outcome>;
    projects: fn(&Workspace) -> Result<Vec<PathBuf>>;
    near_duplicates: fn(&Workspace, &str) -> Result<Vec<NearDuplicate>>;
    duplicate_pairs: fn(&Workspace) -> Result<Vec<DuplicatePair>>;
    compare: fn(&Workspace, &str, &str) -> Result<Diff>;
    compare_pending: fn(&Workspace, &str, &str) -> Result<Diff>;
    catalog: fn(&Workspace) -> Result<Catalog>;
    catalog_and_queue: fn(&Workspace) -> Result<(Catalog, Queue)>;
    show: fn(&Workspace, &str, Option<&str>) -> Result<SkillDetail>;
    file_text: fn(&Workspace, &str, &str) -> Result<Option<String>>;
    history: fn(&Workspace, &str) -> Result<Vec<VersionInfo>>;
    diff: fn(&Workspace, &str, &str, Option<&str>) -> Result<Diff>;
    unused: fn(&Workspace, u32) -> Result<Unused>;
    restore_all: fn(&Workspace, &[String]) -> Result<Bulk<Outcome>>;
    usable: fn(&Workspace) -> Result<Vec<Usable>>;
    invoke: fn(&Workspace, &str, &str) -> Result<Invocation>;
    view: fn(&Workspace, &str, Option<&str>) -> Result<Invocation>;
    view_again: fn(&Workspace, &str, Option<&str>) -> Result<Invocation>;
    record_injections: fn(&Workspace, &[SkillId]) -> Result<()>;
    recent_usage: fn(&Workspace, &SkillId, &Utc) -> Result<Vec<UsageDay>>;
    place: fn(&Workspace) -> &Place;
    root: fn(&Workspace) -> &Path;
}
items! { Library:
    note_call: fn(&Library, Client);
    is_connected: fn(&Library, Client, &Machine) -> bool;
    preview_connection: fn(&Library, Client, Direction, &Path, &Machine) -> Result<Connection>;
    change_connection: fn(&Library, Client, Direction, &Path, &Machine) -> Result<Connection>;
    answer_hook: fn(Library, HookCall, &mut dyn Write) -> Result<()>;
    originals: fn(&Library) -> Result<Vec<Original>>;
    give_back: fn(&Library, &[String]) -> Result<Bulk<Original>>;
    learners: fn(&Library, &Machine) -> Vec<Learner>;
    open: fn(&Path) -> Result<Library>;
    existing: fn(&Path) -> Result<Library>;
    acting_as: fn(Library, Actor) -> Library;
    with_clock: fn(Library, fn() -> DateTime<Utc>) -> Library;
    home: fn(&Library) -> &Path;
    settings: fn(&Library) -> Settings;
    update_settings: fn(&Library, fn(&mut Settings)) -> Result<Settings>;
    workspace: fn(&Library, &Place) -> Result<Workspace>;
    peek: fn(&Library, &Place) -> Result<Workspace>;
    profiles: fn(&Library) -> Result<Vec<Profile>>;
    find_place: fn(&Library, Option<&str>, Option<&str>) -> Result<Place>;
    switch: fn(&Library, &Place) -> Result<()>;
    create_profile: fn(&Library, &str) -> Result<Place>;
    create_workspace: fn(&Library, &str, &str) -> Result<Place>;
    rename_profile: fn(&Library, &str, &str) -> Result<()>;
    rename_workspace: fn(&Library, &Place, &str) -> Result<()>;
    remove_profile: fn(&Library, &str) -> Result<Removed>;
    remove_workspace: fn(&Library, &Place) -> Result<Removed>;
    removed: fn(&Library) -> Result<Vec<Removed>>;
    bring_back: fn(&Library, &str) -> Result<Place>;
    published_copy: fn(&Library, &Path) -> Option<PublishedCopy>;
    published_copy_named: fn(&Library, &str, &Path) -> Option<PublishedCopy>;
    serving: fn(&Library, &Path) -> Result<Place>;
    check_reach: fn(&Library, &Place, &Path) -> Result<()>;
    routing: fn(&Library) -> Routing;
    serve: fn(&Library, &Place) -> Result<Routing>;
    tie: fn(&Library, &Place, &Path) -> Result<Routing>;
    untie: fn(&Library, &Path) -> Result<Routing>;
}
items! { mori_skills_core:
    note_hook_trouble: fn(&Path, &Machine, Option<Client>, &str);
    forget_hook_trouble: fn(&Path, &Machine, Option<Client>) -> Result<()>;
    SERVER_NAME: &str;
    RECORDED: [&str; 4];
    LEARN_SKILL: &str;
    learn_prompt: fn(&str) -> String;
}
items! { Checkup:
    of: fn(&Path, &Path, &Machine) -> Checkup;
}
items! { AgentStatus:
    of: fn(Client, &Path, &Machine) -> AgentStatus;
}
items! { Client:
    ALL: [Client; 4];
    id: fn(Client) -> &'static str;
    name: fn(Client) -> &'static str;
    install_command: fn(Client) -> String;
    executable: fn(Client, &Machine) -> Option<PathBuf>;
}
items! { Error:
    kind: fn(&Error) -> &'static str;
}
items! { SkillId:
    as_str: fn(&SkillId) -> &str;
}
items! { Revision:
    as_str: fn(&Revision) -> &str;
}
items! { ImportSource:
    typed: fn(&Path, Option<String>) -> ImportSource;
}
items! { Layer:
    ALL: [Layer; 3];
    name: fn(Layer) -> &'static str;
    noun: fn(Layer) -> &'static str;
}
items! { Machine:
    new: fn(PathBuf, Vec<(OsString, OsString)>) -> Machine;
    home: fn(&Machine) -> &Path;
    variable: for<'a> fn(&'a Machine, &str) -> Option<&'a OsString>;
}
items! { Ranker:
    rank: fn(&mut Ranker, &str) -> Ranking;
}
items! { Verdict:
    reason: fn(Verdict) -> &'static str;
}
items! { Settings:
    place: fn(&Settings) -> Place;
}
items! { Usable:
    id: fn(&Usable) -> &SkillId;
    name: fn(&Usable) -> &str;
    description: fn(&Usable) -> &str;
    version: fn(&Usable) -> &str;
    manual_only: fn(&Usable) -> bool;
}
items! { Watcher:
    start: fn(&Path, &Path, fn(DiskChanges)) -> Result<Watcher>;
}

structs! {
    ActivityQuery { kind: ActivityKind, search: String, before: Option<u64>, limit: usize }
    ActivityEntry { position: u64, event: _, has_diff: bool }
    ActivityPage { events: Vec<ActivityEntry>, older: Option<u64>, damaged_lines: usize }
    Trouble { at: DateTime<Utc>, cause: String }
    Checkup { agents: Vec<AgentStatus>, stray_trouble: Option<Trouble>, snippet: String }
    AgentStatus { id: Client, name: String, installed: bool, program: Option<PathBuf>,
        install_command: String, link: Link, problem: Option<String>, last_call:
        Option<DateTime<Utc>>, steps: Vec<String>, trouble: Option<Trouble> }
    Connection { agent: Client, changes: Vec<ConfigChange>, recorded: Vec<String> }
    ConfigChange { path: PathBuf, purpose: String, diff: Diff, backup: Option<PathBuf> }
    HookCall { client: Client, input: &[u8], cwd: &Path, place: Option<Place> }
    Shown { id: String, revision: Revision }
    Change { document: Option<String>, name: Option<String>, description: Option<String>, body:
        Option<String>, patch: Option<Patch>, files: Vec<FileChange>, bump: Bump, expect:
        Option<Revision> }
    Patch { old: String, new: String, file: Option<String> }
    FileChange { path: String, text: Option<String>, executable: Option<bool> }
    Outcome { skill: SkillId, version: String, path: PathBuf, changed: bool, pending: bool,
        revision: Option<Revision>, archived_as: Option<String>, note: Option<String> }
    IndexUse { listed: usize, omitted: usize, bytes: usize }
    ContextOptions { sent: Sent, escapes_angle_brackets: bool, budget: Option<usize>, reads_copies:
        bool }
    Context { text: String, injected: Vec<SkillId>, explanation: Explanation, sent: Sent }
    Explanation { skills: Vec<Candidate>, learned: Vec<Recalled>, usable: usize, threshold: f32,
        index: IndexUse, used_bytes: usize, budget_bytes: usize }
    Candidate { ranked: RankedSkill, delivery: Option<Delivery>, reason: String, bytes: usize }
    Diff { files: Vec<FileDiff>, unified: String }
    FileDiff { path: String, old: Option<FileSide>, new: Option<FileSide>, binary: bool, rows:
        Vec<DiffRow> }
    FileSide { size: u64, executable: bool }
    DiffRow { changed: bool, left: Option<DiffLine>, right: Option<DiffLine> }
    DiffLine { number: usize, spans: Vec<DiffSpan> }
    DiffSpan { text: String, changed: bool }
    Draft { key: String, change: Change }
    NewSkill { name: String, description: String, body: String }
    NewSkillCheck { id: Option<SkillId>, name: Option<String>, description: Option<String>, body:
        Option<String>, hints: Vec<String> }
    VersionInfo { version: String, at: DateTime<Utc>, by: String, action: Action, reviewed: bool,
        damage: Option<String> }
    Progress { done: usize, total: usize }
    Imported { id: SkillId, from: String, warnings: Vec<String> }
    ImportReport { imported: Vec<Imported>, updated: Vec<Imported>, skipped: Vec<Problem>, problems:
        Vec<Problem> }
    FoundSkill { from: String, id: String, description: String, state: FoundState, message:
        Option<String>, skill: Option<SkillId>, agent: Option<String>, agent_folder:
        Option<PathBuf>, copies: Vec<String>, files: usize, warnings: Vec<String> }
    ImportPreview { skills: Vec<FoundSkill>, problems: Vec<Problem> }
    Original { name: String, skill: SkillId, agent: String, path: PathBuf, backup: PathBuf, at:
        DateTime<Utc> }
    Learner { client: Client, name: &'static str, installed: bool, install_command: String }
    LearnRequest { client: Client, subject: String, folder: Option<PathBuf> }
    LearnReport { drafts: Vec<PendingItem>, reply: String }
    LearnStep { kind: StepKind, subject: String }
    LearnedQuery { layer: Option<Layer>, search: String, limit: Option<usize> }
    Learned { layers: Vec<LayerSummary>, entries: Vec<Entry>, problems: Vec<Problem> }
    LayerSummary { layer: Layer, on: bool, count: usize, matching: usize }
    Wording { text: String, steps: Vec<String> }
    Entry { id: String, layer: Layer, wording: Wording, tasks: Vec<String>, by: Option<String>,
        added: Option<DateTime<Utc>>, last: Option<DateTime<Utc>>, seen: u32, edited: bool, new:
        bool, skill: Option<String>, suggested: bool }
    StepReport { tool: String, call: String, output: String, result: StepResult, task:
        Option<String>, conversation: Option<String> }
    Lesson { id: String, line: String }
    Recalled { entry: Entry, score: f32, threshold: f32, matches: Vec<WordMatch>, injected: bool,
        reason: String, bytes: usize }
    RawSkill { text: String, revision: Revision, last_good: Option<String> }
    Note { kind: NoteKind, level: NoteLevel, file: String, line: Option<usize>, diff_line:
        Option<usize>, message: String, excerpt: String, added: bool }
    Place { profile: String, workspace: String }
    Named { id: String, name: String }
    Profile { named: Named, workspaces: Vec<Named> }
    Removed { key: String, name: String, profile: String, workspace: Option<String>, at:
        DateTime<Utc> }
    ExportOptions { to: PathBuf, ids: Option<Vec<String>>, agent: Option<String> }
    Exported { id: SkillId, path: PathBuf, name: String, written: bool, moved: Vec<String>, unfit:
        Vec<String> }
    ExportReport { exported: Vec<Exported>, problems: Vec<Problem> }
    PublishAgent { id: String, name: String, folder: PathBuf, found: bool }
    Publishing { agents: Vec<PublishAgent>, tied: Vec<PathBuf>, publications: Vec<Publication>,
        home: PathBuf }
    PublishedCopy { place: Place, skill: SkillId }
    Publication { agent: String, project: Option<PathBuf>, folder: PathBuf, state: PublicationState,
        explanation: Option<String>, copies: usize, written: usize, removed: usize, edited:
        Vec<SkillId>, problems: Vec<Problem> }
    PendingItem { id: SkillId, skill: SkillId, action: ProposedAction, source: Source, revision:
        Revision, name: String, description: String, version: String, author: Option<String>,
        imported_from: Option<String>, at: Option<DateTime<Utc>>, stale: bool, flagged: bool }
    Queue { pending: Vec<PendingItem>, problems: Vec<Problem> }
    WordMatch { word: String, place: MatchPlace, points: f32 }
    Ranking { ranked: Vec<RankedSkill>, selected: Vec<SkillId>, threshold: f32 }
    RankedSkill { id: SkillId, name: String, score: f32, matches: Vec<WordMatch>, verdict: Verdict }
    Review { item: PendingItem, contents: Contents, diff: Diff, notes: Vec<Note>, standing:
        Standing, live_revision: Option<Revision>, live_changes: Option<Diff>, states:
        Vec<VersionInfo>, rejected_before: Option<String> }
    Tie { folder: PathBuf, place: Place }
    Routing { elsewhere: Option<Place>, ties: Vec<Tie>, problem: Option<String> }
    Settings { profile: String, workspace: String, budget: usize, idle_over_days: u32; .. }
    Shelved { name: String, id: SkillId, title: String, description: String, version: String,
        source: Source, at: Option<DateTime<Utc>>, reason: Option<String>, vanished: bool, path:
        PathBuf }
    NearDuplicate { id: SkillId, name: String, pending: bool, percent: u8 }
    DuplicatePair { first: SkillId, second: SkillId, percent: u8 }
    Skill { id: SkillId, name: String, description: String, version: String, source: Source,
        approval: Approval, enabled: bool, agent_created: bool, created_at: Option<DateTime<Utc>>,
        use_count: u64, last_used: Option<DateTime<Utc>>, patch_count: u64, idle_days: Option<i64>,
        path: PathBuf, injections: u64, last_injected: Option<DateTime<Utc>>, modified_at:
        Option<DateTime<Utc>>, revision: Revision, proposed_by: Option<String>, imported_from:
        Option<String>, outside: Option<Outside> }
    Problem { path: String, message: String, line: Option<usize>, id: Option<String> }
    Catalog { skills: Vec<Skill>, problems: Vec<Problem> }
    FileInfo { path: String, size: u64, executable: bool }
    Contents { body: String, frontmatter: String, files: Vec<String>, file_details: Vec<FileInfo>,
        warnings: Vec<String> }
    NextVersions { patch: String, minor: String, major: String }
    SkillDetail { skill: Skill, contents: Contents, next: NextVersions }
    Unused { idle: Vec<SkillId>, never_used: Vec<SkillId> }
    Invocation { skill: SkillId, version: String, body: String, folder: Option<PathBuf>, files:
        Vec<String> }
    UsageDay { date: NaiveDate, uses: u32, injections: u32 }
    DiskChanges { all_skills: bool, skills: BTreeSet<SkillId>, parts: BTreeSet<String>, polling:
        Option<String>; .. }
    Bulk<u8> { done: Vec<u8>, problems: Vec<Problem> }
}

variants! {
    Action: Created, Found, Imported, Edited, RolledBack, ChangedOutside, Kept, Renamed, Enabled,
        Disabled, Archived, Restored, Deleted, Proposed, Approved, Rejected, Reopened, Used,
        UsedUncounted, Injected; _
}
variants! { ActivityKind: Changes, Reviews, Usage; }
variants! { Link: Connected, Disconnected, Incomplete, OtherLibrary, Unreadable; }
variants! { Client: ClaudeCode, Codex, GeminiCli, CopilotCli; }
variants! { Direction: Connect, Disconnect; }
variants! { Delivery: Whole, Pointer, AlreadySent, NoRoom; _ }
variants! {
    Error: Invalid(_), NotFound(_), Conflict(_), Refused(_), Cancelled, Unreadable { path: _, line:
        _, cause: _ }, Io { path: _, cause: _ }; _
}
variants! { Bump: Patch, Minor, Major; }
variants! { FoundState: New, Changed, Unreadable, Here; }
variants! {
    ImportSource: Path { path: _ }, Git { address: _, subfolder: _ }, Agents { agents: _, projects:
        _ };
}
variants! { StepKind: Reading, Researching, Checking, Drafting, Trying, Retrying; }
variants! { Layer: Lessons, Playbooks, Memory; }
variants! { StepResult: Failed, Rejected, Succeeded; }
variants! { Actor: Person, Agent(_); }
variants! { Source: Builtin, User, Agent, Import(_); }
variants! { Approval: Approved, Pending, Rejected; }
variants! {
    NoteKind: ShellOnLoad, Hooks, AllowedTools, Plugin, DownloadAndRun, CredentialPath, Secret,
        Override, HiddenCharacters, Executable, MissingFile; _
}
variants! { NoteLevel: Warning, Notice; }
variants! { Outside: New, Edited; }
variants! { ProposedAction: Create, Edit, Rollback, Archive, Restore, Import; }
variants! { PublicationState: Published, Connected, Shared, Withheld, Stopped, Failed; }
variants! { MatchPlace: Name, Description, Keyword, Body, Related, Exclusion; }
variants! {
    Verdict: Named, Relevant, BelowThreshold, FarBehind, NoSlot, ManualOnly, Declined; _
}
variants! { Standing: Current, Merged, Overlapping { files: _ }, Gone; }

traits! {
    Action, ProposedAction => Clone + Copy + Debug + DeserializeOwned + Eq + PartialEq + Serialize +
        TS
}
traits! {
    ActivityKind => Clone + Copy + Debug + Default + DeserializeOwned + Eq + PartialEq + TS
}
traits! {
    ActivityQuery, LearnedQuery, ExportOptions => Clone + Debug + Default + DeserializeOwned + TS
}
traits! {
    ActivityEntry, Checkup, AgentStatus, Connection, ConfigChange, Context, Explanation, Candidate,
        Diff, FileDiff, DiffRow, DiffLine, DiffSpan, NewSkillCheck, Progress, Imported, FoundSkill,
        ImportPreview, Learner, LearnReport, Learned, LayerSummary, Recalled, RawSkill, Exported,
        PublishAgent, Publishing, Publication, Queue, Review, Routing, Shelved, NearDuplicate,
        DuplicatePair, Catalog, FileInfo, Contents, NextVersions, SkillDetail, Unused, Bulk<u8> =>
        Clone + Debug + Serialize + TS
}
traits! {
    ActivityPage, ImportReport, ExportReport => Clone + Debug + Default + Serialize + TS
}
traits! {
    Trouble, ImportSource, Entry, Tie => Clone + Debug + DeserializeOwned + Eq + PartialEq +
        Serialize + TS
}
traits! {
    Link, Delivery, StepKind, Outside, PublicationState, MatchPlace, Verdict => Clone + Copy + Debug
        + Eq + PartialEq + Serialize + TS
}
traits! {
    Client => Clone + Copy + Debug + DeserializeOwned + Eq + FromStr + Hash + PartialEq + Serialize
        + TS
}
traits! { Direction => Clone + Copy + Debug + DeserializeOwned + Eq + PartialEq + TS }
traits! { Shown, Outcome => AsRef<str> + Clone + Debug + DeserializeOwned + Serialize + TS }
traits! { Change, NewSkill => Clone + Debug + Default + DeserializeOwned + Serialize + TS }
traits! {
    Patch, FileChange, Draft, VersionInfo, Original, Removed => Clone + Debug + DeserializeOwned +
        Serialize + TS
}
traits! { IndexUse => Clone + Debug + Default + Eq + PartialEq + Serialize + TS }
traits! { ContextOptions => Clone + Debug + Default }
traits! { Sent => Clone + Debug + Default + DeserializeOwned + Eq + PartialEq + Serialize }
traits! { FileSide, UsageDay => Clone + Copy + Debug + Serialize + TS }
traits! { Error => Debug + std::error::Error }
traits! {
    Bump => Clone + Copy + Debug + Default + DeserializeOwned + Eq + PartialEq + Serialize + TS
}
traits! {
    SkillId => AsRef<str> + Clone + Debug + DeserializeOwned + Display + Eq + FromStr + Hash + Ord +
        PartialEq + PartialOrd + Serialize + TS + TryFrom<String>
}
traits! {
    Revision => Clone + Debug + DeserializeOwned + Display + Eq + From<String> + Hash + PartialEq +
        Serialize + TS
}
traits! {
    FoundState, NoteLevel => Clone + Copy + Debug + Eq + Ord + PartialEq + PartialOrd + Serialize +
        TS
}
traits! { Finds => Default }
traits! { LearnRequest => Clone + Debug + DeserializeOwned + TS }
traits! {
    LearnStep, Note, Named, Profile, Standing, Problem => Clone + Debug + Eq + PartialEq + Serialize
        + TS
}
traits! {
    Layer => Clone + Copy + Debug + DeserializeOwned + Display + Eq + FromStr + PartialEq +
        Serialize + TS
}
traits! {
    Wording => Clone + Debug + Default + DeserializeOwned + Eq + PartialEq + Serialize + TS
}
traits! { StepResult => Clone + Copy + Debug + Eq + PartialEq }
traits! { StepReport, Machine, Usable => Clone + Debug }
traits! { Lesson, Invocation => Clone + Debug + Serialize }
traits! { Actor => Clone + Debug + Default + Eq + PartialEq }
traits! { Library, Workspace => Clone }
traits! {
    Source => Clone + Debug + Default + DeserializeOwned + Display + Eq + PartialEq + Serialize + TS
        + TryFrom<String>
}
traits! {
    Approval => Clone + Copy + Debug + Default + DeserializeOwned + Display + Eq + Ord + PartialEq +
        PartialOrd + Serialize + TS
}
traits! { NoteKind => Clone + Copy + Debug + Eq + Hash + PartialEq + Serialize + TS }
traits! { Place => Clone + Debug + DeserializeOwned + Eq + Hash + PartialEq + Serialize + TS }
traits! { PublishedCopy => Clone + Debug + Eq + PartialEq }
traits! {
    PendingItem, WordMatch, RankedSkill, Skill => Clone + Debug + PartialEq + Serialize + TS
}
traits! { Ranking => Clone + Debug + PartialEq }
traits! { Settings => Clone + Debug + Default + DeserializeOwned + PartialEq + Serialize + TS }
traits! { DiskChanges => Debug + Default + PartialEq }
traits! { Finds, Watcher => Sized }

#[test]
fn an_agent_proposes_and_the_person_approves() -> Result<()> {
    let home = tempfile::tempdir().expect("a scratch folder");
    let library = Library::open(home.path())?;
    let place = library.find_place(None, None)?;
    let person = library.workspace(&place)?;
    let agent = library.acting_as(Actor::Agent("Mori".into())).workspace(&place)?;

    let (name, description) = ("ship-docs".into(), "Use when publishing the docs".into());
    assert!(agent.create(&NewSkill { name, description, body: "Upload.\n".into() })?.pending);
    assert_eq!(person.approve(&person.all_pending()?)?.done.len(), 1);
    assert_eq!(agent.invoke("ship-docs", "")?.body, "Upload.\n");
    Ok(())
}

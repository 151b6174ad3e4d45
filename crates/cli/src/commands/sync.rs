//! Remotes, sharing with a team, and sync.

use std::io::{self, IsTerminal};
use std::ops::ControlFlow;

use anyhow::{Result, ensure};
use mori_skills_core::sync::{
    Remote, RemoteKind, RemoteState, SharePreview, Sharing, SyncTrouble, Synced, SyncedKind,
};
use mori_skills_core::{Library, Shown};
use serde_json::json;

use super::review::note_lines;
use crate::input::confirm;
use crate::output::{escaped, local_time, table};
use crate::setting::{Setting, machine};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Add, list or remove the git repositories to sync with
    #[command(
        subcommand,
        after_help = "Examples:\n  mori-skills remote add home git@example.com:me/my-skills.git --mine\n  mori-skills remote add team acme/skills --team --folder skills"
    )]
    Remote(RemoteCommand),
    /// Exchange changes with your other machines and your teams
    #[command(after_help = "Example:\n  mori-skills sync")]
    Sync {
        /// One remote [default: all]
        remote: Option<String>,
        /// After the remote's history was rewritten: join both sides again, deleting nothing
        #[arg(long, requires = "remote")]
        rejoin: bool,
    },
    /// Choose skills for the next sync to send to a team
    #[command(
        after_help = "Examples:\n  mori-skills share ship-the-docs --with team\n  mori-skills share ship-the-docs --with team --branch docs-skill"
    )]
    Share {
        #[arg(required = true, value_name = "ID")]
        ids: Vec<String>,
        /// The team's remote
        #[arg(long, value_name = "NAME")]
        with: String,
        /// Send to this branch, for a pull request
        #[arg(long, value_name = "BRANCH")]
        branch: Option<String>,
        /// Only show what would be sent
        #[arg(long)]
        dry_run: bool,
        /// Share even what looks like a key, token or password
        #[arg(long)]
        allow_secrets: bool,
        /// Share even what undoes a teammate's change that you rejected
        #[arg(long)]
        allow_undo: bool,
        /// Take back what was shared and is not sent yet
        #[arg(long, conflicts_with_all = ["branch", "dry_run", "allow_secrets", "allow_undo"])]
        withdraw: bool,
        /// Do not ask
        #[arg(long, short)]
        yes: bool,
    },
    /// Say whether Dropbox or the like syncs the library's folder
    #[command(after_help = "Example:\n  mori-skills shared-folder on")]
    SharedFolder { choice: Option<Choice> },
}

#[derive(clap::Subcommand)]
pub enum RemoteCommand {
    /// Add a repository. Nothing is fetched or sent until `sync`
    #[command(group = clap::ArgGroup::new("whose").required(true))]
    Add {
        name: String,
        /// A URL, owner/repo on GitHub, or a folder. Add #BRANCH for another than the default
        url: String,
        /// It is yours alone, and keeps the whole library the same on your machines
        #[arg(long, group = "whose")]
        mine: bool,
        /// It is a team's, and exchanges plain skills with this workspace
        #[arg(long, group = "whose")]
        team: bool,
        /// Where the team's skills are in the repository
        #[arg(long, value_name = "PATH", conflicts_with = "mine")]
        folder: Option<String>,
    },
    /// List the remotes and how they stand
    List,
    /// Forget a remote. The skills stay, here and there
    Remove { name: String },
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Choice {
    On,
    Off,
    /// Leave it to be detected
    Auto,
}

impl Command {
    pub fn run(self, setting: &Setting) -> Result<()> {
        let library = setting.library()?;
        match self {
            Self::Remote(command) => command.run(&library, setting),
            Self::Sync { remote, rejoin } => {
                if let Some(name) = remote.as_ref().filter(|_| rejoin) {
                    library.rejoin_remote(name)?;
                }
                let report = library
                    .sync(remote.as_deref(), &machine()?, &mut || ControlFlow::Continue(()))?;
                setting.answer_partly(json!(report), &report.problems, || {
                    let waiting = "Awaiting approval (see `mori-skills pending`), from";
                    let parts = [
                        ("Received from", &report.received),
                        ("Sent to", &report.sent),
                        (waiting, &report.pending),
                    ];
                    let mut lines: Vec<String> =
                        parts.iter().flat_map(|(title, items)| by_remote(title, items)).collect();
                    let mut remotes = library.remotes().unwrap_or_default();
                    remotes.retain(|it| {
                        remote.as_ref().is_none_or(|name| it.name.eq_ignore_ascii_case(name))
                    });
                    let is_behind = |it: &&Remote| it.behind > 0 && report.pending.is_empty();
                    lines.extend(remotes.iter().filter(is_behind).map(|it| {
                        format!(
                            "{} is {} behind until you decide on what is in `mori-skills pending`",
                            it.name, it.behind
                        )
                    }));
                    lines.extend(remotes.iter().filter_map(how_to_rejoin));
                    let is_quiet = lines.is_empty() && report.problems.is_empty();
                    if is_quiet { "Everything is up to date".to_owned() } else { lines.join("\n") }
                })
            }
            Self::Share { ids, with, withdraw: true, .. } => {
                let skills = setting.open()?.withdraw_share(&ids, &with)?;
                setting.answer(&json!({ "withdrawn": skills }), || {
                    format!("{with} will not get {}", ids.join(", "))
                })
            }
            Self::Share { ids, with, branch, dry_run, allow_secrets, allow_undo, yes, .. } => {
                let (workspace, machine) = (setting.open()?, machine()?);
                let previews = workspace.preview_share(&ids, &with, &machine)?;
                let pages = previews.iter().map(page).collect::<Vec<_>>().join("\n\n");
                let asks = !yes && !dry_run && io::stdin().is_terminal();
                let is_agreed = if asks {
                    eprintln!("{}", escaped(&pages));
                    confirm(&format!("Share this with {with}?"))?
                } else {
                    let secrets = previews
                        .iter()
                        .flat_map(|it| it.secrets.iter().map(move |note| (it, note)));
                    let new = secrets.filter(|(_, note)| note.added);
                    let new: Vec<String> =
                        new.map(|(it, note)| format!("{}: {}", it.id, note_lines(note))).collect();
                    ensure!(
                        dry_run || allow_secrets || new.is_empty(),
                        "Nothing was shared, since there seems to be a secret in it. Take it out, or add --allow-secrets\n{}",
                        new.join("\n")
                    );
                    let undone = previews
                        .iter()
                        .flat_map(|it| it.undone.iter().map(|line| format!("{}: {line}", it.id)));
                    let undone: Vec<String> = undone.collect();
                    ensure!(
                        dry_run || allow_undo || undone.is_empty(),
                        "Nothing was shared. Reopen and approve their change, or add --allow-undo\n{}",
                        undone.join("\n")
                    );
                    !dry_run
                };
                let shown = |it: &SharePreview| Shown {
                    id: it.id.to_string(),
                    revision: it.revision.clone(),
                };
                let shown: Vec<Shown> = previews.iter().filter(|_| is_agreed).map(shown).collect();
                let skills = workspace.share(&shown, &with, branch.as_deref(), &machine)?;
                let fields = previews.iter().map(|it| {
                    json!({ "id": it.id, "folder": it.folder, "diff": it.diff.unified, "secrets": it.secrets, "warnings": it.warnings })
                });
                setting.answer(
                    &json!({ "skills": skills, "previews": fields.collect::<Vec<_>>() }),
                    || {
                        let end = if is_agreed {
                            "`mori-skills sync` sends this. Until then, `share --withdraw` takes it back"
                        } else {
                            "Nothing was shared"
                        };
                        if asks { end.to_owned() } else { format!("{pages}\n\n{end}") }
                    },
                )
            }
            Self::SharedFolder { choice } => {
                let sharing = match choice {
                    None => library.sharing(),
                    Some(Choice::Auto) => library.set_shared(None)?,
                    Some(choice) => library.set_shared(Some(matches!(choice, Choice::On)))?,
                };
                setting.answer(&sharing, || sharing_words(&sharing))
            }
        }
    }
}

impl RemoteCommand {
    fn run(self, library: &Library, setting: &Setting) -> Result<()> {
        let note = match self {
            Self::Add { name, url, mine: true, .. } => {
                library.add_own_remote(&name, &url)?;
                "Your whole library goes there, so keep it private. Whoever can push to it can change \
                 your skills without your approval. `mori-skills sync` starts"
            }
            Self::Add { name, url, folder, .. } => {
                setting.open()?.add_team_remote(&name, &url, folder.as_deref())?;
                "`mori-skills sync` brings its skills for your approval. Nothing is sent until you `share` it"
            }
            Self::List => "",
            Self::Remove { name } => {
                library.remove_remote(&name)?;
                "It is removed. The skills stay, here and there"
            }
        };
        let remotes = library.remotes()?;
        setting.answer(&json!({ "remotes": remotes }), || {
            let list = if remotes.is_empty() {
                "There is no remote. `mori-skills remote add` adds one".to_owned()
            } else {
                table(["name", "whose", "state", "synced", "address"], remotes.iter().map(row))
            };
            let messages = remotes.iter().filter_map(trouble_words);
            [list]
                .into_iter()
                .chain(messages)
                .chain([note.to_owned()])
                .collect::<Vec<_>>()
                .join("\n\n")
        })
    }
}

/// What `doctor` says of the remotes that need the person.
pub fn remote_problems(library: &Library) -> Vec<String> {
    let remotes = library.remotes().unwrap_or_default();
    let needy = remotes.iter().filter(|it| it.state == RemoteState::NeedsYou);
    needy.filter_map(trouble_words).map(|words| format!("The remote {words}")).collect()
}

fn trouble_words(remote: &Remote) -> Option<String> {
    let how = how_to_rejoin(remote).map(|how| format!(". {how}")).unwrap_or_default();
    Some(format!("{}: {}{how}", remote.name, remote.message.as_ref()?))
}

/// Core's words are shown in the window too, so they name no command.
fn how_to_rejoin(remote: &Remote) -> Option<String> {
    (remote.trouble == Some(SyncTrouble::Rewritten))
        .then(|| format!("To rejoin, run `mori-skills sync {} --rejoin`", remote.name))
}

fn row(remote: &Remote) -> [String; 5] {
    let whose = match (remote.kind, &remote.place) {
        (RemoteKind::Team, Some(place)) => format!("team ({})", place.workspace),
        _ => "mine".to_owned(),
    };
    let state = match remote.state {
        RemoteState::New => "not synced yet".to_owned(),
        RemoteState::Ahead => format!("{} ahead", remote.ahead),
        RemoteState::Behind => format!("{} behind", remote.behind),
        state => json!(state).as_str().unwrap_or_default().replace('_', " "),
    };
    [remote.name.clone(), whose, state, local_time(remote.synced_at), remote.url.clone()]
}

/// A line for each remote, since what went to one's own machines must not read as shared.
fn by_remote(title: &str, items: &[Synced]) -> Vec<String> {
    let of_remotes = items.chunk_by(|one, next| one.remote == next.remote);
    of_remotes.map(|items| format!("{title} {}: {}", items[0].remote, listed(items))).collect()
}

fn listed(items: &[Synced]) -> String {
    const MOST_NAMED: usize = 12;
    let name = |item: &Synced| match item.kind {
        SyncedKind::Skill | SyncedKind::Learning | SyncedKind::Setting => item.id.clone(),
        SyncedKind::Workspace => format!("the removal of the workspace {}", item.id),
        kind => format!("{} ({})", item.id, json!(kind).as_str().unwrap_or_default()),
    };
    let names: Vec<String> = items.iter().take(MOST_NAMED).map(name).collect();
    let more = items.len().checked_sub(MOST_NAMED + 1).map(|it| format!(" and {} more", it + 1));
    names.join(", ") + &more.unwrap_or_default()
}

fn page(preview: &SharePreview) -> String {
    let diff = preview.diff.unified.trim_end();
    let diff = if diff.is_empty() { "The team has it as it is here." } else { diff };
    let mut lines = vec![format!("{} goes to {}/\n\n{diff}", preview.id, preview.folder)];
    lines.extend(preview.warnings.iter().map(|warning| format!("Notice: {warning}")));
    lines.extend(preview.secrets.iter().map(note_lines));
    lines.join("\n")
}

fn sharing_words(sharing: &Sharing) -> String {
    let why = match (sharing.chosen, &sharing.detected) {
        (Some(_), _) => "as you chose".to_owned(),
        (None, Some(keeper)) => format!("since it lies in a folder of {keeper}"),
        (None, None) => "since no sign of git or a sync service was found".to_owned(),
    };
    let own = sharing.own_folder.as_ref().map(|folder| {
        format!(
            ".\nThis machine's messages, remotes and assigned folders are kept in {}",
            folder.display()
        )
    });
    let own = own.unwrap_or_default();
    if sharing.shared {
        format!(
            "The library is treated as shared between machines, {why}. Using a skill does not change its file{own}"
        )
    } else {
        format!("The library is treated as this machine's alone, {why}{own}")
    }
}

//! Answers one call of a client's hook. It never waits for the workspace's lock.

use std::io::Write;
use std::path::Path;

use serde_json::Value;

use super::calls::{self, Way};
use super::event::{self, HookEvent, Moment};
use crate::base::actor::Actor;
use crate::base::clients::Client;
use crate::base::error::{At, Error, OrLog, Result};
use crate::exchange::routes::ways;
use crate::serve::context::sent::Sent;
use crate::serve::context::{self, Context, ContextOptions};
use crate::serve::conversation::{self, Conversation};
use crate::serve::turn::Turn;
use crate::serve::{ranking, routing};
use crate::store::library::LibraryDir;
use crate::store::places::{self, Place};
use crate::store::workspace::WorkspaceDir;
use crate::text::message::{Message, Nature};

/// What a hook was started with.
pub struct HookCall<'a, C = Client> {
    /// Who is calling.
    pub client: C,
    /// What it wrote to standard input.
    pub input: &'a [u8],
    /// The process's folder, for a payload that names none.
    pub cwd: &'a Path,
    /// A workspace that the command names, in place of the one that serves.
    pub place: Option<Place>,
}

/// A hook's event, with where it belongs and the way back to the client.
pub(crate) struct Hook<'a> {
    pub event: HookEvent,
    pub workspace: WorkspaceDir,
    /// None when the client gave no id; then nothing is remembered.
    pub conversation: Option<Conversation>,
    /// The conversation has moved into another workspace's project, whose work must not be stored here.
    pub has_strayed: bool,
    /// A hook may say one thing at most.
    pub has_spoken: bool,
    output: &'a mut dyn Write,
}

pub(crate) fn answer_hook(
    library: LibraryDir,
    call: HookCall,
    output: &mut dyn Write,
) -> Result<()> {
    let library = library.acting_as(Actor::Agent(call.client.name().to_owned()));
    let payload = event::payload_of(call.input);
    // Cursor runs the hooks in Claude Code's settings too, and has its skills as copies.
    if payload.as_ref().is_ok_and(|it| it.get("cursor_version").is_some()) {
        return Ok(());
    }
    // Hermes asks about each hook by itself, and only one of them brings skills.
    let is_prompt = |it: &Value| it["hook_event_name"] == call.client.facts().prompt_event;
    if call.client != Client::Hermes || payload.as_ref().is_ok_and(is_prompt) {
        calls::note(&library, call.client, Way::Hook);
    }
    let Some(event) = HookEvent::of(call.client, payload?)? else { return Ok(()) };
    let conversation = event.conversation().map(|id| Conversation::new(&library, call.client, id));

    let begun_with = conversation.as_ref().and_then(Conversation::place);
    let cwd = event.cwd().unwrap_or(call.cwd);
    let has_strayed = call.place.is_none()
        && begun_with.as_ref().is_some_and(|place| routing::is_foreign(&library, place, cwd));
    let place = match call.place.or_else(|| begun_with.clone()) {
        Some(place) if places::has_workspace(&library, &place) => place,
        Some(Place { workspace, .. }) => {
            return Err(Error::NotFound(format!(
                "This conversation began with the workspace '{workspace}', which was removed"
            )));
        }
        None => routing::serving(&library, cwd)?,
    };
    // A library that cannot be written still serves, so this failure waits for the reply.
    let remembered = match &conversation {
        Some(new) if begun_with.is_none() => {
            new.keep_to(&place).inspect(|()| conversation::sweep(&library))
        }
        _ => Ok(()),
    };
    let workspace = WorkspaceDir::new(library, place).working_in(Some(cwd.to_owned()));
    Hook { event, workspace, conversation, has_strayed, has_spoken: false, output }
        .handle()
        .and(remembered)
}

impl Hook<'_> {
    fn handle(&mut self) -> Result<()> {
        match self.event.moment {
            Moment::Start => Ok(()),
            Moment::Compaction | Moment::Clearing => self.follow_compaction(),
            Moment::Delegation => self.brief_subagent(),
            Moment::Prompt => self.inject().and(self.begin_turn()),
            Moment::Tool => {
                let counted = self.record_activation();
                let learned = self.learn_from_tool().and(counted).and(self.record_opening());
                learned.and(self.notice_loss()).and(self.restore())
            }
            Moment::TurnEnd if self.event.subagent().is_some() => Ok(()),
            Moment::TurnEnd => {
                let closed = self.notice_loss().and(self.close_turn());
                self.learn_from_requests();
                self.end_turn().and(closed)
            }
        }
    }

    /// Puts `context` into the model's next request.
    pub fn say(&mut self, context: &str) -> Result<()> {
        if context.is_empty() || !self.event.takes_context() {
            return Ok(());
        }
        self.has_spoken = true;
        let line = format!("{}\n", self.event.reply(context));
        let written = self.output.write_all(line.as_bytes()).and_then(|()| self.output.flush());
        written.at(Path::new("The hook's output"))
    }

    fn inject(&mut self) -> Result<()> {
        // A library that cannot be written still serves.
        self.notice_loss().or_log("looking for a rewind");
        self.record_typed_use().or_log("counting a skill that was typed as a command");
        let sent = self.conversation.as_ref().map_or_else(Sent::default, Conversation::sent);
        let message = Message::read(self.event.prompt());
        // After a summary, "go on" needs again what the request before it was given.
        let resumes = message.nature == Nature::FollowUp && sent == Sent::default();
        let resumed = resumes.then(|| self.work_in_hand(None));
        let mut context = self.compose(resumed.as_ref().unwrap_or(&message), sent.clone())?;
        self.add_reminders(&mut context);
        // Only what reached the client counts as sent.
        self.say(&context.text)?;
        if let Some(conversation) = &self.conversation {
            conversation.renew(self.workspace.library());
            if context.sent != sent {
                conversation.set_sent(&context.sent)?;
            }
            let (id, is_request) = (self.event.message_id(), message.nature == Nature::Request);
            Turn::update(conversation, |turn| turn.begin(id, is_request, &context))?;
        }
        self.follow_lessons(&context.explanation.learned)?;
        self.record_request(&message, &context)
    }

    fn close_turn(&self) -> Result<()> {
        let close = |turn: &mut Turn| (turn.is_open, turn.is_owed) = (false, false);
        self.conversation.iter().try_for_each(|conversation| Turn::update(conversation, close))
    }

    /// What this client is given for a message, beyond what it has been `sent`.
    pub(super) fn compose(&self, message: &Message, sent: Sent) -> Result<Context> {
        let client = self.event.client;
        let budget = self.workspace.library().settings().budget;
        let options = ContextOptions {
            sent,
            escapes_angle_brackets: client.facts().escapes_angle_brackets,
            budget: Some(budget.min(client.facts().context_limit)),
            reads_copies: false,
        };
        let ranker = ranking::quick_ranker(&self.workspace)?;
        Ok(ways::with_ways(&self.workspace, |ways| {
            context::compose(&self.workspace, ranker, message, options, ways)
        }))
    }
}

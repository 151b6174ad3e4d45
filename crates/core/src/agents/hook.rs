//! Answers one call of a client's hook. It never waits for the workspace's lock.

use std::io::Write;
use std::path::Path;

use super::calls::Way;
use super::client::Client;
use super::conversation::{self, Conversation};
use super::event::{HookEvent, Moment};
use crate::context::{ContextOptions, Sent};
use crate::error::{At, Error, Result};
use crate::library::{Actor, Library};
use crate::places::Place;
use crate::workspace::Workspace;

/// What a hook was started with.
pub struct HookCall<'a> {
    /// Who is calling.
    pub client: Client,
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
    pub workspace: Workspace,
    /// None when the client gave no id; then nothing is remembered.
    pub conversation: Option<Conversation>,
    /// The conversation has moved into another workspace's project, whose work must not be stored here.
    pub has_strayed: bool,
    output: &'a mut dyn Write,
}

impl Library {
    /// Handles one hook event, and writes the client's reply to `output` if there is one.
    pub fn answer_hook(self, call: HookCall, output: &mut dyn Write) -> Result<()> {
        let library = self.acting_as(Actor::Agent(call.client.name().to_owned()));
        library.note(call.client, Way::Hook);
        let Some(event) = HookEvent::parse(call.client, call.input)? else { return Ok(()) };
        let conversation =
            event.conversation().map(|id| Conversation::new(&library, call.client, id));

        let begun_with = conversation.as_ref().and_then(Conversation::place);
        let cwd = event.cwd().unwrap_or(call.cwd);
        let has_strayed = call.place.is_none()
            && begun_with.as_ref().is_some_and(|place| library.is_foreign(place, cwd));
        let place = match call.place.or_else(|| begun_with.clone()) {
            Some(place) if library.has_workspace(&place) => place,
            Some(Place { workspace, .. }) => {
                return Err(Error::NotFound(format!(
                    "This conversation began with the workspace '{workspace}', which was removed"
                )));
            }
            None => library.serving(cwd)?,
        };
        // A library that cannot be written still serves, so this failure waits for the reply.
        let remembered = match &conversation {
            Some(new) if begun_with.is_none() => {
                new.keep_to(&place).inspect(|()| conversation::sweep(&library))
            }
            _ => Ok(()),
        };
        let workspace = Workspace::new(library, place);
        Hook { event, workspace, conversation, has_strayed, output }.handle().and(remembered)
    }
}

impl Hook<'_> {
    fn handle(&mut self) -> Result<()> {
        match self.event.moment {
            Moment::Start => Ok(()),
            Moment::Compaction => self.conversation.iter().try_for_each(Conversation::forget_sent),
            Moment::Prompt => self.inject().and(self.begin_turn()),
            Moment::Tool => {
                let counted =
                    self.workspace.count_native_use(self.event.client, &self.event.payload);
                self.learn_from_tool().and(counted)
            }
            Moment::TurnEnd => self.end_turn(),
        }
    }

    /// Puts `context` into the model's next request. A hook may say one thing at most.
    pub fn say(&mut self, context: &str) -> Result<()> {
        if context.is_empty() {
            return Ok(());
        }
        let line = format!("{}\n", self.event.reply(context));
        let written = self.output.write_all(line.as_bytes()).and_then(|()| self.output.flush());
        written.at(Path::new("The hook's output"))
    }

    fn inject(&mut self) -> Result<()> {
        let client = self.event.client;
        if let Some((conversation, transcript)) =
            self.conversation.as_ref().zip(self.event.transcript_to_watch())
            && conversation.was_summarised(transcript)
        {
            let _ = conversation.forget_sent();
        }
        let sent = self.conversation.as_ref().map_or_else(Sent::default, Conversation::sent);
        let budget = self.workspace.library().settings().budget;
        let options = ContextOptions {
            sent: sent.clone(),
            escapes_angle_brackets: client == Client::GeminiCli,
            budget: Some(budget.min(client.facts().context_limit)),
            reads_copies: self
                .workspace
                .reaches_by_folder(client, self.event.cwd().unwrap_or(Path::new("."))),
        };
        let context = self.workspace.context(self.event.prompt(), options)?;
        // Only what reached the client counts as sent.
        self.say(&context.text)?;
        if let Some(conversation) = &self.conversation {
            conversation.renew(self.workspace.library());
            if context.sent != sent {
                conversation.set_sent(&context.sent)?;
            }
        }
        self.workspace.record_injections(&context.injected)
    }
}

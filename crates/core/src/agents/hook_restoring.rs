//! What the hooks do when a model lacks what its conversation was given: after a compaction or a
//! rewind, and as a subagent.

use super::event::Moment;
use super::hook::Hook;
use super::transcript::{self, Loss};
use crate::base::error::Result;
use crate::serve::context::Context;
use crate::serve::context::procedures::Delivery;
use crate::serve::context::sent::Sent;
use crate::serve::conversation::Conversation;
use crate::serve::ranking::selection::Verdict;
use crate::serve::turn::{self, Turn};
use crate::text::message::{Message, Nature};

impl Hook<'_> {
    /// Between turns the next message decides what is given. Within one there is no next message.
    pub(super) fn follow_compaction(&mut self) -> Result<()> {
        if let Some(subagent) = self.subagent() {
            subagent.forget_sent()?;
            return if self.event.takes_context() { self.brief_subagent() } else { Ok(()) };
        }
        let Some(conversation) = &self.conversation else { return Ok(()) };
        conversation.forget_sent()?;
        transcript::start_afresh(conversation)?;
        Turn::update(conversation, |turn| match self.event.moment {
            Moment::Clearing => *turn = Turn::default(),
            _ => turn.is_owed = turn.is_open,
        })?;
        self.restore()
    }

    /// Forgets as sent what the transcript shows to be lost.
    pub(super) fn notice_loss(&self) -> Result<()> {
        let Some(conversation) = self.own_conversation() else { return Ok(()) };
        let Turn { id, read, .. } = Turn::of(conversation);
        let Some(loss) = transcript::loss(&self.event, conversation, id.as_deref())? else {
            return Ok(());
        };
        match loss {
            Loss::Earlier => conversation.set_sent(&conversation.sent().only(&read))?,
            Loss::All => conversation.forget_sent()?,
        }
        Turn::update(conversation, |turn| turn.is_owed = turn.is_open)
    }

    /// Gives again what the turn works with, if that is lost.
    pub(super) fn restore(&mut self) -> Result<()> {
        let is_due = |it: &&Conversation| {
            !self.has_spoken && self.event.takes_context() && Turn::of(it).is_owed
        };
        let Some(conversation) = self.own_conversation().filter(is_due).cloned() else {
            return Ok(());
        };
        // Of several tools that end at once, one does it.
        if !Turn::update(&conversation, |turn| std::mem::take(&mut turn.is_owed))? {
            return Ok(());
        }
        let context = self.compose(&self.work_in_hand(None), conversation.sent())?;
        self.say(&context.text)?;
        conversation.set_sent(&context.sent)
    }

    /// A subagent starts with nothing of its parent's. It gets the skills that the parent works
    /// with, those for its own task where the client tells it, and the index.
    pub(super) fn brief_subagent(&mut self) -> Result<()> {
        let subagent = self.subagent();
        let sent = subagent.as_ref().map_or_else(Sent::default, Conversation::sent);
        let task = self.event.task().map(Message::read);
        let mut context = self.compose(&self.work_in_hand(task), sent.clone())?;
        if self.oversteps(&context) {
            context = self.compose(&self.work_in_hand(None), sent)?;
        }
        self.say(&context.text)?;
        subagent.iter().try_for_each(|subagent| subagent.set_sent(&context.sent))?;
        self.log_deliveries(&context)
    }

    /// A message that asks by name for the skills that the turn works with, beside `task` or else
    /// the person's request, where that is on record.
    pub(super) fn work_in_hand(&self, task: Option<Message>) -> Message {
        let names = self.turn().skills.into_iter().map(|skill| format!("Use `{skill}`. "));
        let words = task.or_else(|| self.request_before()).map(|it| it.typed).unwrap_or_default();
        let mut parts = [String::from_iter(names), words];
        // A command takes its arguments only at the start.
        if parts[1].starts_with(['/', '$']) {
            parts.reverse();
        }
        let typed = parts.join("\n\n").trim().to_owned();
        Message { typed, nature: Nature::Request }
    }

    /// A line for each procedure that is held back as sent, if a rewind could have taken it unseen.
    pub(super) fn add_reminders(&self, context: &mut Context) {
        let held_back = context.explanation.skills.iter().filter(|skill| {
            skill.delivery == Some(Delivery::AlreadySent)
                && skill.ranked.verdict.is_selected()
                && context.sent.was_given(&skill.ranked.id)
        });
        for skill in held_back.filter(|_| transcript::hides_rewinds(&self.event)) {
            let text = format!(
                "{}\n\nThe Mori skill `{}` matches this message and was given earlier. \
                 If it is no longer above, the MCP tool skill_view returns it.",
                context.text, skill.ranked.id
            );
            if text.len() <= context.explanation.budget_bytes {
                context.text = text.trim_start().to_owned();
            }
        }
    }

    /// Whether an agent's words have named a skill that only the person may name.
    fn oversteps(&self, context: &Context) -> bool {
        let named = self.turn().named;
        context.explanation.skills.iter().map(|skill| &skill.ranked).any(|skill| {
            skill.verdict == Verdict::Named
                && !named.contains(&skill.id)
                && turn::named_only(&self.workspace, skill.id.as_str()).is_some()
        })
    }

    fn turn(&self) -> Turn {
        self.conversation.as_ref().map(Turn::of).unwrap_or_default()
    }

    /// The record of what the calling subagent has been sent.
    fn subagent(&self) -> Option<Conversation> {
        let id = self.event.subagent()?;
        Some(Conversation::new(self.workspace.library(), self.event.client, id))
    }

    /// The conversation, unless a subagent of it is calling.
    pub(super) fn own_conversation(&self) -> Option<&Conversation> {
        self.conversation.as_ref().filter(|_| self.event.subagent().is_none())
    }
}

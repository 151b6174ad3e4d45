//! What the hooks do to learn which messages want which skills.

use super::hook::Hook;
use super::opening::{Opening, opening};
use crate::base::error::Result;
use crate::disk::log;
use crate::serve::context::Context;
use crate::serve::context::procedures::Delivery;
use crate::serve::conversation::Conversation;
use crate::serve::ranking::learned::{Freshness, Learned};
use crate::serve::requests::{self, messages};
use crate::serve::turn::Turn;
use crate::store::activity::Action;
use crate::text::message::{Message, Nature};

impl Hook<'_> {
    /// The request that a follow-up carries on.
    pub(super) fn request_before(&self) -> Option<Message> {
        let request = messages::latest(&self.workspace, self.conversation.as_ref()?.name());
        Some(Message::read(&request.ok()??.text))
    }

    pub(super) fn log_deliveries(&self, context: &Context) -> Result<()> {
        let events = context.explanation.skills.iter().filter_map(|skill| {
            let action = match skill.delivery? {
                Delivery::Whole => Action::Injected,
                Delivery::Pointer => Action::PointedTo,
                Delivery::Suggested => Action::Suggested,
                Delivery::AlreadySent | Delivery::NoRoom => return None,
            };
            Some(self.workspace.event(action, &skill.ranked.id))
        });
        log::append(self.workspace.root(), &events.collect::<Vec<_>>())
    }

    /// Logs what the message brought, and records it unless it belongs to the request before.
    pub(super) fn record_request(&self, message: &Message, context: &Context) -> Result<()> {
        let skills = &context.explanation.skills;
        self.log_deliveries(context)?;
        if messages::is_overdue(&self.workspace) {
            requests::trim(&self.workspace);
        }
        if message.nature != Nature::Request || self.has_strayed {
            return Ok(());
        }
        let conversation = self.conversation.as_ref().map_or("", Conversation::name);
        messages::record(&self.workspace, conversation, &message.typed, skills)
    }

    pub(super) fn record_opening(&self) -> Result<()> {
        let Some(Opening { skill, is_by_file }) = opening(&self.workspace, &self.event) else {
            return Ok(());
        };
        if is_by_file {
            let event = self.workspace.event(Action::UsedUncounted, skill.id());
            log::append(self.workspace.root(), &[event.with_detail("read its file")])?;
        }
        // A subagent has a task of its own, and its parent does not see what it reads.
        let Some(conversation) = self.own_conversation() else { return Ok(()) };
        Turn::update(conversation, |turn| turn.note_opening(skill.id()))?;
        let mut sent = conversation.sent();
        sent.note_opening(&skill);
        conversation.set_sent(&sent)?;
        if self.has_strayed {
            return Ok(());
        }
        messages::record_opening(&self.workspace, conversation.name(), skill.id())
    }

    /// The agent has answered, so nobody is waiting.
    pub(super) fn learn_from_requests(&self) {
        Learned::current(&self.workspace, Freshness::Close);
    }
}

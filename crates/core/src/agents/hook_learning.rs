//! What the hooks do for lessons and playbooks: on a message, after a tool and at a turn's end.

use super::hook::Hook;
use super::tool_outcome::{call_of, ending_of};
use crate::base::error::Result;
use crate::serve::conversation::Conversation;
use crate::serve::learning::entry::Entry;
use crate::serve::learning::playbooks::{self, topics};
use crate::serve::learning::quoting::brief;
use crate::serve::learning::recall::mark_of;
use crate::serve::learning::run::{LONGEST_TASK_BYTES, Learnt, Run};
use crate::serve::learning::step::Ending;
use crate::serve::learning::{lessons, switches};

/// Words with which a person lets the agent carry on.
const ASSENT: &str =
    "go ahead continue proceed carry try retry good great fine looks sounds work keep going";

impl Hook<'_> {
    /// Notes the person's request as the task of the steps to come.
    pub(crate) fn begin_turn(&self) -> Result<()> {
        let Some(conversation) = &self.conversation else { return Ok(()) };
        let switches = switches::switches(&self.workspace);
        if !switches.lessons && !switches.playbooks {
            Run::discard(conversation);
            return Ok(());
        }
        let task = brief(self.event.prompt(), LONGEST_TASK_BYTES);
        // "Yes, go ahead" continues the task before it, as does a client's own <notification>.
        let is_request = !task.starts_with('<') && !topics(&task).is_subset(&topics(ASSENT));
        Run::update(conversation, |run| {
            run.end_turn();
            if is_request {
                run.task = Some(task).filter(|_| !self.has_strayed);
            }
        })
    }

    /// Counts the tool's outcome, and puts a lesson before the model if it makes one.
    pub(crate) fn learn_from_tool(&mut self) -> Result<()> {
        let switches = switches::switches(&self.workspace);
        let Some(conversation) =
            self.conversation.as_ref().filter(|_| switches.lessons || switches.playbooks)
        else {
            return Ok(());
        };
        let Some(call) = call_of(&self.event).filter(|call| !call.is_bookkeeping()) else {
            return Ok(());
        };
        let ending = ending_of(&self.event);
        // Subagents share their parent's conversation id.
        let subagent = brief(self.event.payload["agent_id"].as_str().unwrap_or_default(), 64);
        let learnt = Run::update(conversation, |run| {
            if switches.playbooks && !self.has_strayed && matches!(ending, Ending::Worked) {
                run.add_step(&call);
            }
            if switches.lessons {
                run.count(&format!("{}{subagent}", call.tool), &call, &ending)
            } else {
                Learnt::Nothing
            }
        })?;
        // Said first, so that a library that cannot be written still teaches.
        if let Some(lesson) = learnt.lesson() {
            self.say(&lesson.line)?;
        }
        if self.has_strayed {
            return Ok(());
        }
        self.count_as_sent(lessons::keep(&self.workspace, &learnt)?)
    }

    /// Saves the turn's steps as a playbook, if there were enough.
    pub(crate) fn end_turn(&self) -> Result<()> {
        let is_on = |_: &&Conversation| switches::switches(&self.workspace).playbooks;
        let Some(conversation) = self.conversation.as_ref().filter(is_on) else { return Ok(()) };
        let (steps, task) = Run::update(conversation, |run| (run.end_turn(), run.task.clone()))?;
        let Some(task) = task else { return Ok(()) };
        self.count_as_sent(playbooks::save_playbook(&self.workspace, task, steps)?)
    }

    /// A conversation need not be told what it has just lived through.
    fn count_as_sent(&self, entry: Option<Entry>) -> Result<()> {
        let (Some(conversation), Some(entry)) = (&self.conversation, entry) else { return Ok(()) };
        // Under the run's lock, or one of two parallel tools would drop what the other noted.
        Run::update(conversation, |_| {
            let mut sent = conversation.sent();
            sent.learned.insert(entry.id.clone(), mark_of(&entry));
            conversation.set_sent(&sent)
        })?
    }
}

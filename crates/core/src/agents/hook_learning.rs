//! What the hooks do for lessons and playbooks: on a message, after a tool and at a turn's end.

use super::hook::Hook;
use super::tool_outcome::{call_of, ending_of};
use crate::base::error::Result;
use crate::serve::conversation::Conversation;
use crate::serve::learning::entry::{Entry, Layer};
use crate::serve::learning::observation::{self, LessonNews, Observation, Witness};
use crate::serve::learning::project::Project;
use crate::serve::learning::quoting::brief;
use crate::serve::learning::recall::{self, Recalled, mark_of};
use crate::serve::learning::run::Run;
use crate::serve::learning::sightings::Sightings;
use crate::serve::learning::step::{Call, Ending, Failure};
use crate::serve::learning::stored::StoredEntry;
use crate::serve::learning::switches;
use crate::text::message::Message;

impl Hook<'_> {
    /// Notes the lessons that came with a message, to see whether they help.
    pub(crate) fn follow_lessons(&self, recalled: &[Recalled]) -> Result<()> {
        let given = recalled.iter().filter(|it| it.injected && it.entry.layer == Layer::Lessons);
        let Some(conversation) = self.conversation.as_ref().filter(|_| given.clone().count() > 0)
        else {
            return Ok(());
        };
        Run::update(conversation, |run| given.for_each(|lesson| run.troubles.give(&lesson.entry)))
    }

    /// Lets the person's message judge the task before it, and begin or continue one.
    pub(crate) fn begin_turn(&self) -> Result<()> {
        let Some(conversation) = self.learning() else {
            return self.conversation.iter().try_for_each(Run::discard);
        };
        let message = Message::read(self.event.prompt());
        let outcome = Run::update(conversation, |run| {
            let outcome = run.current.hear(&message);
            if self.has_strayed {
                run.current.abandon();
            }
            outcome
        })?;
        // All that this can do is take back what was stored here, so it holds for a stray too.
        let observations = Vec::from_iter(outcome.map(Observation::Task));
        observation::record(&self.workspace, &self.witness(conversation), &observations).map(drop)
    }

    /// Takes in the tool's outcome, and puts a lesson before the model if one would help.
    pub(crate) fn learn_from_tool(&mut self) -> Result<()> {
        let call = call_of(&self.event).filter(|call| !call.is_bookkeeping());
        let Some((conversation, call)) = self.learning().zip(call) else { return Ok(()) };
        let (switches, ending) = (switches::switches(&self.workspace), ending_of(&self.event));
        // Subagents share their parent's conversation id.
        let subagent = brief(self.event.payload["agent_id"].as_str().unwrap_or_default(), 64);
        let streak = format!("{}{subagent}", call.tool);
        if switches.playbooks {
            Run::update(conversation, |run| match self.has_strayed {
                true => run.current.abandon(),
                false => run.current.note(&call, &ending),
            })?;
        }
        match ending {
            Ending::Failed(failure) if switches.lessons => {
                self.learn_from_failure(&streak, &call, &failure)
            }
            Ending::Worked if switches.lessons => self.learn_from_success(&streak, &call),
            _ => Ok(()),
        }
    }

    fn learn_from_failure(&mut self, streak: &str, call: &Call, failure: &Failure) -> Result<()> {
        let Some(conversation) = &self.conversation else { return Ok(()) };
        let project = self.project().map(|project| project.root);
        let (setback, task) = Run::update(conversation, |run| {
            (
                run.troubles.fail(streak, call, failure, project.as_deref()),
                run.current.request.clone(),
            )
        })?;
        let met = setback.meeting.map(|mut meeting| {
            meeting.task = task;
            Observation::Lesson(LessonNews::Met(Box::new(meeting)))
        });
        let stored = self.record(Vec::from_iter(met));
        let known = stored.iter().flatten().find_map(recall::reminder);
        // Said before any error, so that a library that cannot be written still teaches.
        self.say(&setback.lesson.map(|lesson| lesson.line).or(known).unwrap_or_default())?;
        stored.map(drop)
    }

    fn learn_from_success(&mut self, streak: &str, call: &Call) -> Result<()> {
        let Some(conversation) = &self.conversation else { return Ok(()) };
        let sightings = match call.is_command {
            true => Sightings::of(&self.workspace, self.project().as_ref()),
            false => Sightings::default(),
        };
        let (news, warning) = Run::update(conversation, |run| {
            let news = run.troubles.succeed(streak, call, &sightings);
            let is_heard = self.event.takes_context();
            (news, is_heard.then(|| run.troubles.warning(call, &sightings)).flatten())
        })?;
        let warned = warning.clone().map(|id| LessonNews::Warned { id });
        let lessons =
            self.record(news.into_iter().chain(warned).map(Observation::Lesson).collect())?;
        let Some(lesson) = lessons.iter().find(|it| Some(&it.id) == warning.as_ref()) else {
            return Ok(());
        };
        Run::update(conversation, |run| run.troubles.give(lesson))?;
        self.say(&recall::reminder(lesson).unwrap_or_default())
    }

    /// Stores the task as it stands, since no further message may come.
    pub(crate) fn end_turn(&self) -> Result<()> {
        let Some(conversation) = self.learning() else { return Ok(()) };
        let (outcome, news) =
            Run::update(conversation, |run| (run.current.end_turn(), run.troubles.end_turn()))?;
        let news = news.into_iter().map(Observation::Lesson);
        self.record(news.chain(outcome.map(Observation::Task)).collect()).map(drop)
    }

    /// The conversation, unless nothing is learned from it.
    fn learning(&self) -> Option<&Conversation> {
        let switches = switches::switches(&self.workspace);
        self.conversation.as_ref().filter(|_| switches.lessons || switches.playbooks)
    }

    fn project(&self) -> Option<Project> {
        self.workspace.working_folder().map(Project::of)
    }

    fn witness(&self, conversation: &Conversation) -> Witness {
        Witness::new(
            &self.workspace,
            Run::number_of(conversation),
            self.project().map(|it| it.root),
        )
    }

    fn record(&self, observations: Vec<Observation>) -> Result<Vec<StoredEntry>> {
        let is_wanted = !observations.is_empty() && !self.has_strayed;
        let Some(conversation) = self.conversation.as_ref().filter(|_| is_wanted) else {
            return Ok(Vec::new());
        };
        let entries =
            observation::record(&self.workspace, &self.witness(conversation), &observations)?;
        entries.iter().try_for_each(|entry| count_as_sent(conversation, entry))?;
        Ok(entries)
    }
}

/// A conversation need not be told what it has just lived through.
fn count_as_sent(conversation: &Conversation, entry: &Entry) -> Result<()> {
    // Under the run's lock, or one of two parallel tools would drop what the other noted.
    Run::update(conversation, |_| {
        let mut sent = conversation.sent();
        sent.learned.insert(entry.id.clone(), mark_of(entry));
        conversation.set_sent(&sent)
    })?
}

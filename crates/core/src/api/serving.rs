//! What an agent is given.

use super::workspace::Workspace;
use crate::base::error::Result;
use crate::exchange::routes::ways;
use crate::serve::context::{self, Context, ContextOptions};
use crate::serve::ranking::selection::Ranking;
use crate::serve::ranking::{self, Ranker};
use crate::serve::usable::{self, Invocation, Usable};
use crate::serve::{offer, turn};
use crate::skill::id::SkillId;
use crate::skill::need::Need;

impl Workspace {
    /// What an agent should be given with this message. Records nothing.
    pub fn context(&self, message: &str, options: ContextOptions) -> Result<Context> {
        self.intent(|workspace| {
            ways::with_ways(workspace, |ways| context::context(workspace, message, options, ways))
        })
    }

    /// The usable skills in order of id or, for a query, those that match it, best first.
    /// One marked `disable-model-invocation` is there only if the query names it.
    pub fn offered(&self, query: Option<&str>) -> Result<Vec<Usable>> {
        self.intent(|workspace| offer::offered(workspace, query))
    }

    /// Ranks the usable skills against a message. Records nothing.
    pub fn rank(&self, message: &str) -> Result<Ranking> {
        self.intent(|workspace| Ok(ranking::ranker(workspace)?.rank(message)))
    }

    /// Loads the usable skills once, for many messages.
    pub fn ranker(&self) -> Result<Ranker> {
        self.intent(ranking::ranker)
    }

    /// Every usable skill, in order of id. It takes no lock and records nothing.
    pub fn usable(&self) -> Result<Vec<Usable>> {
        self.intent(usable::usable)
    }

    /// Gives a usable skill's procedure with `$ARGUMENTS` filled in, and counts the use.
    pub fn invoke(&self, name: &str, arguments: &str) -> Result<Invocation> {
        self.intent(|workspace| usable::invoke(workspace, name, arguments))
    }

    /// Gives a usable skill's procedure as written, or one of its bundled files, and counts the use.
    pub fn view(&self, name: &str, file: Option<&str>) -> Result<Invocation> {
        self.intent(|workspace| usable::view(workspace, name, file))
    }

    /// The id of this skill, if it is used only when named and no conversation at work has named it.
    pub fn awaits_naming(&self, name: &str) -> Option<SkillId> {
        turn::awaits_naming(&self.dir(), name)
    }

    /// As [`Self::view`], for reading on in a long text, which is not another use.
    pub fn view_again(&self, name: &str, file: Option<&str>) -> Result<Invocation> {
        self.intent(|workspace| usable::view_again(workspace, name, file))
    }

    /// Gives a usable skill's procedure as an agent is to follow it: with its placeholders filled in,
    /// after a word on what reading it does not do. `counts` is false for reading on in a long text.
    pub fn follow(&self, name: &str, arguments: Option<&str>, counts: bool) -> Result<Invocation> {
        self.intent(|workspace| {
            let mut read = usable::read_filled(workspace, name, arguments)?;
            let skill = usable::usable_skill(workspace, read.skill.as_str())?;
            if let Some(caution) = skill.card().need.and_then(Need::caution) {
                let way =
                    ways::with_ways(workspace, |ways| ways(&skill, std::slice::from_ref(&skill)));
                read.body = format!("{caution}{}\n\n{}", way.advice(), read.body);
            }
            if counts {
                usable::count_use(workspace, skill.id());
            }
            Ok(read)
        })
    }

    /// Notes that these skills were put into an agent's context. It takes no lock.
    pub fn record_injections(&self, ids: &[SkillId]) -> Result<()> {
        self.intent(|workspace| usable::record_injections(workspace, ids))
    }
}

//! Which switch decides.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::{Panel, State};

/// The switches that govern one skill: its own, those of its tags, and those of its pack. Then
/// the repository whose own skill it is, outside which it is off unless a switch says otherwise.
pub(super) struct Levels<'s>(pub [Vec<&'s Panel>; 3], pub Option<&'s Path>);

impl<'s> Levels<'s> {
    pub fn is_on_for(&self, agent: &str) -> bool {
        self.decide(|panel| &panel.agents, |named| (named == agent).then_some(0)).unwrap_or(true)
    }

    /// With no paths, the answer is that for a folder which no switch covers.
    pub fn is_on_in(&self, paths: &[PathBuf]) -> bool {
        self.decide(
            |panel| &panel.folders,
            |folder| {
                let covers = paths.iter().any(|path| path.starts_with(folder));
                covers.then(|| folder.as_os_str().len())
            },
        )
        .unwrap_or_else(|| self.1.is_none_or(|own| paths.iter().any(|path| path.starts_with(own))))
    }

    /// The first level that has an answer decides. Within one, the closest switch that applies
    /// does, and "off" wins a tie. If none applies, an "only" for somewhere else means off.
    fn decide<T: 's>(
        &self,
        switches: impl Fn(&'s Panel) -> &'s Vec<(T, State)>,
        closeness: impl Fn(&T) -> Option<usize>,
    ) -> Option<bool> {
        let answer = |panels: &Vec<&'s Panel>| {
            let all = || panels.iter().flat_map(|&panel| switches(panel));
            let applying =
                all().filter_map(|(scope, state)| Some((closeness(scope)?, *state == State::Off)));
            match applying.max() {
                Some((_, is_off)) => Some(!is_off),
                None => all().any(|(_, state)| *state == State::Only).then_some(false),
            }
        };
        self.0.iter().find_map(answer)
    }

    pub fn is_damaged(&self) -> bool {
        self.panels().any(|panel| panel.is_damaged)
    }

    /// The agents that a switch names.
    pub fn agents(&self) -> BTreeSet<&'s str> {
        self.panels().flat_map(|panel| &panel.agents).map(|(agent, _)| agent.as_str()).collect()
    }

    /// The folders that a switch names, and the skill's repository.
    pub fn folders(&self) -> BTreeSet<&'s Path> {
        self.panels()
            .flat_map(|panel| &panel.folders)
            .map(|(path, _)| path.as_path())
            .chain(self.1)
            .collect()
    }

    fn panels(&self) -> impl Iterator<Item = &'s Panel> {
        self.0.iter().flatten().copied()
    }
}

//! `learning.json`: which layers are on in a workspace.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::entry::Layer;
use crate::error::{Error, Result};
use crate::storage::files::{read_json, write_json};
use crate::workspace::Workspace;

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Switches {
    pub lessons: bool,
    pub playbooks: bool,
    pub memory: bool,
}

impl Default for Switches {
    fn default() -> Self {
        Self { lessons: true, playbooks: true, memory: true }
    }
}

impl Switches {
    pub fn is_on(mut self, layer: Layer) -> bool {
        *self.of(layer)
    }

    fn of(&mut self, layer: Layer) -> &mut bool {
        match layer {
            Layer::Lessons => &mut self.lessons,
            Layer::Playbooks => &mut self.playbooks,
            Layer::Memory => &mut self.memory,
        }
    }
}

impl Workspace {
    /// Switches a layer. While it is off agents neither add to it nor hear of it; its entries stay.
    pub fn switch_layer(&self, layer: Layer, on: bool) -> Result<()> {
        self.library().require_person("switch a layer on or off")?;
        let _lock = self.lock_learning()?;
        let mut switches = self.switches();
        *switches.of(layer) = on;
        write_json(&self.switches_path(), &switches)
    }

    /// A damaged file may have said "off", so it switches everything off.
    pub(super) fn switches(&self) -> Switches {
        self.read_switches().unwrap_or(Switches { lessons: false, playbooks: false, memory: false })
    }

    pub(super) fn read_switches(&self) -> Result<Switches> {
        Ok(read_json(&self.switches_path())?.unwrap_or_default())
    }

    pub(super) fn require_layer(&self, layer: Layer) -> Result<()> {
        if self.read_switches()?.is_on(layer) {
            return Ok(());
        }
        Err(Error::Refused(format!(
            "The layer '{layer}' is switched off in this workspace, so nothing was stored"
        )))
    }

    pub(super) fn switches_path(&self) -> PathBuf {
        self.root().join("learning.json")
    }
}

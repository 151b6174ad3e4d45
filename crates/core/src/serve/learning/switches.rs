//! `learning.json`: which layers are on in a workspace.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::entry::Layer;
use super::store;
use crate::base::error::{Error, Result};
use crate::disk::files::{read_json, write_json};
use crate::store::workspace::WorkspaceDir;

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Switches {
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

pub(crate) fn switch_layer(workspace: &WorkspaceDir, layer: Layer, on: bool) -> Result<()> {
    let _lock = store::lock_layer(workspace, layer)?;
    let mut switches = switches(workspace);
    *switches.of(layer) = on;
    write_json(&switches_path(workspace), &switches)
}

/// A damaged file may have said "off", so it switches everything off.
pub(crate) fn switches(workspace: &WorkspaceDir) -> Switches {
    read_switches(workspace).unwrap_or(Switches { lessons: false, playbooks: false, memory: false })
}

pub(super) fn read_switches(workspace: &WorkspaceDir) -> Result<Switches> {
    Ok(read_json(&switches_path(workspace))?.unwrap_or_default())
}

pub(super) fn require_layer(workspace: &WorkspaceDir, layer: Layer) -> Result<()> {
    if read_switches(workspace)?.is_on(layer) {
        return Ok(());
    }
    Err(Error::Refused(format!(
        "Learning {}s is switched off in this workspace, so nothing was stored",
        layer.noun()
    )))
}

pub(super) fn switches_path(workspace: &WorkspaceDir) -> PathBuf {
    workspace.root().join("learning.json")
}

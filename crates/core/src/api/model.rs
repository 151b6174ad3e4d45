//! The sentence-embedding model, with which ranking also goes by meaning.

use std::ops::ControlFlow;
use std::path::Path;

use super::library::Library;
use super::workspace::Workspace;
use crate::base::error::Result;
use crate::base::machine::Machine;
use crate::exchange::model::{self, ModelProgress, ModelStatus};
use crate::serve::ranking::meanings;

impl Library {
    /// Whether a model is installed and whole. It reads the model's files through.
    pub fn model(&self) -> ModelStatus {
        model::status(&self.dir)
    }

    /// Fetches the model on offer from the Hugging Face hub, unless it is here already, and embeds
    /// every skill. After a failure, or a break from `report`, all is as it was.
    pub fn install_model(
        &self,
        machine: &Machine,
        report: &mut dyn FnMut(ModelProgress) -> ControlFlow<()>,
    ) -> Result<ModelStatus> {
        model::download(&self.dir, &model::OFFERED, machine, report).map(|()| self.model())
    }

    /// As [`Self::install_model`], with a copy of the model in `folder`.
    pub fn install_model_from(
        &self,
        folder: &Path,
        report: &mut dyn FnMut(ModelProgress) -> ControlFlow<()>,
    ) -> Result<ModelStatus> {
        model::copy(&self.dir, folder, report).map(|()| self.model())
    }

    /// Deletes the model, if there is one.
    pub fn remove_model(&self) -> Result<ModelStatus> {
        model::remove(&self.dir).map(|()| self.model())
    }
}

impl Workspace {
    /// Whether [`Self::embed_skills`] has work to do. It loads no model.
    pub fn has_skills_to_embed(&self) -> Result<bool> {
        self.intent(meanings::are_due)
    }

    /// Works out the meaning of new and changed skills, which a hook never does. Call it where
    /// nobody waits. It returns at once without a model, or if another caller is at it.
    pub fn embed_skills(&self) -> Result<()> {
        self.intent(meanings::catch_up)
    }
}

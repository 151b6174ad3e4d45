//! The sentence-embedding model, with which ranking also goes by meaning.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};
use mori_skills_core::{Library, ModelProgress, ModelStage, ModelState, ModelStatus};
use serde_json::json;
use signal_hook::consts::TERM_SIGNALS;

use crate::setting::{Setting, machine};

pub const EXAMPLES: &str = "\
Examples:
  mori-skills model                          See whether one is installed
  mori-skills model install                  Fetch it from the Hugging Face hub
  mori-skills model install --from ~/my-model
  mori-skills model remove";

#[derive(clap::Args)]
pub struct Command {
    #[command(subcommand)]
    action: Option<Action>,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Say whether a model is installed, and check its files [default]
    Status,
    /// Fetch a small English model from the Hugging Face hub. It runs on this machine
    Install {
        /// Copy the model in this folder instead: tokenizer.json, and an ONNX file under onnx/
        #[arg(long, value_name = "DIR")]
        from: Option<PathBuf>,
    },
    /// Delete the model, so that skills are found by their words alone
    Remove,
    /// Embed the new and changed skills. Other commands start this in the background
    #[command(hide = true)]
    Embed,
}

impl Command {
    pub fn run(self, setting: &Setting) -> Result<()> {
        let model = match self.action.unwrap_or(Action::Status) {
            Action::Status => setting.library()?.model(),
            Action::Install { from } => install(setting, from)?,
            Action::Remove => setting.library()?.remove_model()?,
            Action::Embed => {
                let library = Library::existing(&setting.home()?)?;
                let place =
                    library.find_place(setting.profile.as_deref(), setting.workspace.as_deref())?;
                library.peek(&place)?.embed_skills()?;
                return setting.answer(&json!({}), String::new);
            }
        };
        setting.answer(&json!({ "model": model }), || words(&model))
    }
}

pub fn words(model: &ModelStatus) -> String {
    let ModelStatus { name, bytes, .. } = model;
    let size = format!("{:.0} MB", (*bytes as f64 / 1e6).ceil());
    match (model.state, &model.problem) {
        (ModelState::Ready, _) => {
            format!("The model {name} ({size}) is installed, so skills are also found by meaning")
        }
        (_, Some(problem)) => format!(
            "The model is damaged, so skills are found by their words alone. `mori-skills model install` \
             replaces it. {problem}"
        ),
        _ => format!(
            "No model is installed. To find skills by meaning too, `mori-skills model install` \
             fetches {name} ({size})"
        ),
    }
}

fn install(setting: &Setting, from: Option<PathBuf>) -> Result<ModelStatus> {
    let library = setting.library()?;
    // A new library has no built-in skills to embed until its workspace is opened.
    library.workspace(&library.find_place(None, None)?)?;
    // Stopping by ourselves clears the half-fetched files away.
    let cancelled = Arc::new(AtomicBool::new(false));
    for &signal in TERM_SIGNALS {
        signal_hook::flag::register(signal, Arc::clone(&cancelled))?;
    }
    let downloading = ProgressStyle::with_template(
        "Downloading the model {wide_bar} {decimal_bytes} of {decimal_total_bytes}",
    )?;
    let embedding = ProgressStyle::with_template("Reading your skills {wide_bar} {pos} of {len}")?;
    let bar = if setting.json { ProgressBar::hidden() } else { ProgressBar::new(0) };
    let mut report = |ModelProgress { stage, done, total, .. }| {
        let style = if stage == ModelStage::Downloading { &downloading } else { &embedding };
        bar.set_style(style.clone());
        bar.update(|state| {
            state.set_len(total);
            state.set_pos(done);
        });
        if cancelled.load(Ordering::Relaxed) {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    };
    let outcome = match from {
        Some(folder) => library.install_model_from(&folder, &mut report),
        None => library.install_model(&machine()?, &mut report),
    };
    bar.finish_and_clear();
    Ok(outcome?)
}

//! The sentence-embedding model, with which ranking also goes by meaning.

use std::path::PathBuf;

use mori_skills_core::{ModelProgress, ModelStatus};

use crate::failure::Reply;
use crate::job::Job;
use crate::machine::machine;
use crate::memory;
use crate::scope::Home;

register!(model);

#[tauri::command]
async fn model(home: Home) -> Reply<ModelStatus> {
    home.run(|library| Ok(library.model())).await
}

/// From `folder`, or else from the Hugging Face hub.
#[tauri::command]
async fn install_model(
    home: Home,
    folder: Option<PathBuf>,
    job: Job<ModelProgress>,
) -> Reply<ModelStatus> {
    let machine = machine()?;
    home.run(move |library| {
        let mut report = |progress| job.step(progress);
        let outcome = match folder {
            Some(folder) => library.install_model_from(&folder, &mut report),
            None => library.install_model(&machine, &mut report),
        };
        memory::give_back();
        outcome
    })
    .await
}

#[tauri::command]
async fn remove_model(home: Home) -> Reply<ModelStatus> {
    home.run(|library| library.remove_model()).await
}

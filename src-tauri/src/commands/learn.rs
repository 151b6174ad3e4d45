//! Having one of the person's agents draft a skill.

use std::sync::atomic::Ordering;
use std::sync::{Arc, Mutex};

use mori_skills_core::{LearnReport, LearnRequest, LearnStep, Learner};
use tauri::{Window, WindowEvent};

use crate::failure::Reply;
use crate::job::Job;
use crate::locked;
use crate::machine::{command_line, machine};
use crate::scope::{At, Home};

register!(learn);

#[tauri::command]
async fn learners(home: Home) -> Reply<Vec<Learner>> {
    let machine = machine()?;
    home.run(move |library| Ok(library.learners(&machine))).await
}

/// A `playbook` takes the place of the subject and the folder.
/// When cancelled it ends the agent, and fails with the kind `cancelled`.
#[tauri::command]
async fn learn(
    window: Window,
    place: At,
    request: LearnRequest,
    playbook: Option<String>,
    job: Job<Vec<LearnStep>>,
) -> Reply<LearnReport> {
    let (machine, server) = (machine()?, command_line()?);
    // The agent must not outlive the window, so closing waits until it has been ended.
    let running = Arc::new(Mutex::new(()));
    let (cancelled, ended) = (Arc::clone(&job.cancelled), Arc::clone(&running));
    window.on_window_event(move |event| {
        if matches!(event, WindowEvent::Destroyed) {
            cancelled.store(true, Ordering::Relaxed);
            drop(locked(&ended));
        }
    });
    place
        .change(move |workspace| {
            let _running = locked(&running);
            // `learn` reads the cancel flag itself, so the step's verdict is not needed.
            let mut report = |steps: &[LearnStep]| _ = job.step(steps.to_vec());
            let (client, cancelled) = (request.client, &job.cancelled);
            match playbook {
                Some(id) => {
                    workspace.learn_playbook(&id, client, &machine, &server, cancelled, &mut report)
                }
                None => workspace.learn(&request, &machine, &server, cancelled, &mut report),
            }
        })
        .await
}

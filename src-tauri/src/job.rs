//! A long command's progress and its Cancel button.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use serde::Serialize;
use tauri::ipc::{Channel, CommandArg, CommandItem, InvokeError};
use tauri::{AppHandle, Manager, Wry};

use crate::locked;

/// More reports than this would only cost time.
const REPORT_INTERVAL: Duration = Duration::from_millis(50);

/// The cancel flags of the running jobs.
#[derive(Default)]
pub struct Jobs(Mutex<HashMap<u32, Arc<AtomicBool>>>);

impl Jobs {
    /// Works too for a job that has not begun yet.
    pub fn cancel(&self, id: u32) {
        self.flag(id).store(true, Ordering::Relaxed);
    }

    fn flag(&self, id: u32) -> Arc<AtomicBool> {
        locked(&self.0).entry(id).or_default().clone()
    }
}

/// The argument `job` of a command that the page calls with `callJob`.
pub struct Job<P> {
    app: AppHandle,
    progress: Channel<P>,
    reported: Mutex<Option<Instant>>,
    /// Set when the person cancels.
    pub cancelled: Arc<AtomicBool>,
}

impl<P: Serialize> Job<P> {
    /// Shows the progress, unless another report has only just gone out, and breaks once cancelled.
    pub fn step(&self, progress: P) -> ControlFlow<()> {
        let mut reported = locked(&self.reported);
        if reported.is_none_or(|at| at.elapsed() >= REPORT_INTERVAL) {
            *reported = Some(Instant::now());
            // The job goes on without a page to show its progress.
            let _ = self.progress.send(progress);
        }
        if self.cancelled.load(Ordering::Relaxed) {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }
}

impl<'de, P> CommandArg<'de, Wry> for Job<P> {
    fn from_command(command: CommandItem<'de, Wry>) -> Result<Self, InvokeError> {
        let app = command.message.webview().app_handle().clone();
        let progress = Channel::from_command(command)?;
        let cancelled = app.state::<Jobs>().flag(progress.id());
        Ok(Self { app, progress, reported: Mutex::default(), cancelled })
    }
}

impl<P> Drop for Job<P> {
    fn drop(&mut self) {
        locked(&self.app.state::<Jobs>().0).remove(&self.progress.id());
    }
}

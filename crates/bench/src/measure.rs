//! Runs programs in turn, so that a busy moment costs each alike, and compares their medians.

use std::io::Write;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use wait4::Wait4;

/// What a whole process cost.
#[derive(Clone, Copy)]
pub struct Cost {
    wall_ms: f64,
    cpu_ms: f64,
    peak_mb: f64,
}

impl Cost {
    pub fn of(command: &mut Command, input: &str) -> Result<Self> {
        let start = Instant::now();
        let spawned = command.stdin(Stdio::piped()).stdout(Stdio::null()).spawn();
        let mut child = spawned.with_context(|| format!("{command:?}"))?;
        child.stdin.take().context("No pipe")?.write_all(input.as_bytes())?;
        let ended = child.wait4()?;
        let wall = start.elapsed();
        ensure!(ended.status.success(), "{command:?} failed");
        Ok(Self {
            wall_ms: wall.as_secs_f64() * 1e3,
            cpu_ms: (ended.rusage.utime + ended.rusage.stime).as_secs_f64() * 1e3,
            peak_mb: ended.rusage.maxrss as f64 / 1e6,
        })
    }

    pub fn then(self, next: Self) -> Self {
        Self {
            wall_ms: self.wall_ms + next.wall_ms,
            cpu_ms: self.cpu_ms + next.cpu_ms,
            peak_mb: self.peak_mb.max(next.peak_mb),
        }
    }

    pub fn times(self, factor: f64) -> Self {
        Self { wall_ms: self.wall_ms * factor, cpu_ms: self.cpu_ms * factor, ..self }
    }

    /// The median times and the highest peak.
    fn summary(runs: Vec<Self>) -> Self {
        let sorted = |figure: fn(&Self) -> f64, at: usize| {
            let mut figures: Vec<f64> = runs.iter().map(figure).collect();
            figures.sort_by(f64::total_cmp);
            figures[at]
        };
        Self {
            wall_ms: sorted(|run| run.wall_ms, runs.len() / 2),
            cpu_ms: sorted(|run| run.cpu_ms, runs.len() / 2),
            peak_mb: sorted(|run| run.peak_mb, runs.len() - 1),
        }
    }
}

/// Each job's cost over so many rounds, after one that is not counted.
pub fn interleaved<const N: usize>(
    rounds: u32,
    jobs: [&dyn Fn() -> Result<Cost>; N],
) -> Result<[Cost; N]> {
    let mut runs = [const { Vec::new() }; N];
    for round in 0..=rounds {
        for (job, runs) in jobs.iter().zip(&mut runs) {
            let cost = job()?;
            runs.extend((round > 0).then_some(cost));
        }
    }
    Ok(runs.map(Cost::summary))
}

pub struct Table {
    /// What the next rows were measured on.
    pub library: String,
}

impl Table {
    pub fn start() -> Self {
        println!("| Skills | Work | ms | Beside | ms | Ratio | Target | CPU ratio | Peak MB |");
        println!("|---|---|--:|---|--:|--:|--:|--:|--:|");
        Self { library: String::new() }
    }

    pub fn row(&self, work: &str, cost: Cost, beside: &str, baseline: Cost, target: &str) {
        println!(
            "| {} | {work} | {:.1} | {beside} | {:.1} | {:.2} | {target} | {:.2} | {:.1} |",
            self.library,
            cost.wall_ms,
            baseline.wall_ms,
            cost.wall_ms / baseline.wall_ms,
            cost.cpu_ms / baseline.cpu_ms,
            cost.peak_mb,
        );
    }
}

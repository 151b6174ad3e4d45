//! The words for how skills reach agents.

use anyhow::Result;
use mori_skills_core::Workspace;
use mori_skills_core::routes::{AgentRoute, RejectedOriginal, Route, RouteChange, RouteChanges};

use crate::output::escaped;

pub fn word(route: Option<Route>) -> &'static str {
    match route {
        Some(Route::Injected) => "its text",
        Some(Route::Pointer) => "its path",
        Some(Route::Copy) => "a copy",
        Some(Route::Own) => "their own",
        Some(Route::StillOwn) => "still their own",
        _ => "-",
    }
}

pub fn size(bytes: usize) -> String {
    format!("{:.1} kB", (bytes as f64 / 1000.0).max(0.1))
}

pub fn line(route: &AgentRoute) -> String {
    let copy = route.known_as.iter().zip(&route.path);
    let copy: String = copy.map(|(name, path)| format!(" ({name}, {})", path.display())).collect();
    let AgentRoute { agent_name, explanation, .. } = route;
    if explanation.starts_with(agent_name) {
        format!("Agent:     {explanation}{copy}")
    } else {
        format!("Agent:     {agent_name}: {explanation}{copy}")
    }
}

/// What connecting or disconnecting does beside changing hooks, as paragraphs that follow a text.
pub fn changes(changes: &RouteChanges, connects: bool) -> String {
    let section = |title: &str, changes: &[RouteChange]| {
        let line = |it: &RouteChange| {
            let reason = it.reason.as_ref().map_or(String::new(), |why| format!(": it {why}"));
            format!("\n  - {} ({}){reason}", it.name, it.path.display())
        };
        let lines: String = changes.iter().map(line).collect();
        if lines.is_empty() { lines } else { format!("\n\n{title}:{lines}") }
    };
    let (copies, switches) = match connects {
        true => ("Copies kept in its skills folder", "Its own skills that are switched off"),
        false => ("Copies that are removed, unless edited", "Its own skills that are on again"),
    };
    section(copies, &changes.copies) + &section(switches, &changes.switches)
}

/// Switches off the originals of these rejected imports if asked to, and says which stay loaded.
pub fn after_rejecting(workspace: &Workspace, names: &[String], switches_off: bool) -> Result<()> {
    if switches_off {
        workspace.switch_rejected_originals(names, false)?;
    }
    for RejectedOriginal { name, agent, known_as, can_switch, .. } in
        workspace.rejected_originals(names)?
    {
        let remedy = match (switches_off, can_switch) {
            (false, true) => format!("To stop that: `mori-skills reject --switch-off {name}`"),
            (true, true) => "`mori-skills doctor` says why".to_owned(),
            (_, false) => "Mori Skills cannot switch it off there now".to_owned(),
        };
        eprintln!("{}", escaped(&format!("{agent} still loads its own {known_as}. {remedy}")));
    }
    Ok(())
}

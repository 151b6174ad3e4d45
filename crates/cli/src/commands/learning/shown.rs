//! Lessons, playbooks and facts as the terminal shows them.

use std::path::Path;

use mori_skills_core::{Layer, StoredEntries, StoredEntry};

use crate::output::{local_time, problem_list, table};

pub fn said_each(verb: &str, entries: &[StoredEntry]) -> String {
    entries.iter().map(|entry| said(verb, entry) + "\n").collect()
}

pub fn said(verb: &str, entry: &StoredEntry) -> String {
    format!("{verb} {}: {}{}", entry.id, entry.wording.text, steps(entry))
}

fn steps(entry: &StoredEntry) -> String {
    (1..).zip(&entry.wording.steps).map(|(number, step)| format!("\n  {number}. {step}")).collect()
}

pub fn details(entry: &StoredEntry) -> String {
    let by = entry.by.as_ref().map(|by| format!(" by {by}")).unwrap_or_default();
    let mut text =
        format!("{}{}\n\nAdded{by}: {}", entry.wording.text, steps(entry), local_time(entry.added));
    if entry.seen > 1 {
        text += &format!("\nSeen {} times, last: {}", entry.seen, local_time(entry.last));
    }
    text += &format!("\nProject: {}", entry.project.as_deref().unwrap_or("all"));
    text.extend(entry.pinned.then_some("\nPinned: it is given once in every conversation"));
    text.extend(entry.withheld.iter().map(|reason| format!("\nWithheld from agents: {reason}")));
    text.extend(entry.tasks.iter().map(|task| format!("\nDuring: {task}")));
    text.extend(entry.skill.iter().map(|skill| format!("\nDrafted as the skill {skill}")));
    text
}

pub fn listing(learned: &StoredEntries, only: Option<Layer>) -> String {
    let row = |entry: &StoredEntry| {
        let mark = if entry.new {
            "[new] "
        } else if entry.withheld.is_some() {
            "[withheld] "
        } else if entry.pinned {
            "[pinned] "
        } else if entry.suggested {
            "[worth a skill] "
        } else {
            ""
        };
        let by = entry.by.clone().unwrap_or_else(|| "-".to_owned());
        let folder = entry.project.as_deref().map(Path::new).and_then(Path::file_name);
        let project = folder.map_or("all".into(), |name| name.display().to_string());
        [
            entry.id.clone(),
            entry.seen.to_string(),
            by,
            project,
            format!("{mark}{}", entry.wording.text),
        ]
    };
    let shown = learned.layers.iter().filter(|it| only.is_none_or(|layer| layer == it.layer));
    let sections = shown.map(|summary| {
        let rows: Vec<_> =
            learned.entries.iter().filter(|entry| entry.layer == summary.layer).map(row).collect();
        let part =
            if rows.len() == summary.count { String::new() } else { format!("{} of ", rows.len()) };
        let heading = format!(
            "{}s: {part}{}{}",
            summary.layer.noun(),
            summary.count,
            if summary.on { "" } else { " (switched off)" }
        );
        if rows.is_empty() {
            heading
        } else {
            format!("{heading}\n{}", table(["id", "seen", "by", "project", "text"], rows))
        }
    });
    let withheld = (learned.withheld > 0).then(|| {
        format!(
            "Withheld from agents: {}. `learning show ID` says why, `learning keep ID` gives one to agents, and `learning clear` deletes them all.",
            learned.withheld
        )
    });
    sections.chain(withheld).collect::<Vec<_>>().join("\n\n")
        + &problem_list("Cannot be read", &learned.problems)
}

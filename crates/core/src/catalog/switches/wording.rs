//! Where a skill is off once all its switches are weighed, in words for its row.

use std::path::Path;

use super::verdict::Levels;
use crate::base::clients::table::Agent;

pub(super) fn limits(levels: &Levels) -> Vec<String> {
    if levels.is_damaged() {
        return vec!["Off until its switches can be read".to_owned()];
    }
    by_agent(levels).into_iter().chain(by_folder(levels)).collect()
}

fn by_agent(levels: &Levels) -> Option<String> {
    let usually = levels.is_on_for("");
    let others = levels.agents().into_iter().filter(|agent| levels.is_on_for(agent) != usually);
    let names: Vec<&str> = others.map(|id| Agent::named(id).map_or(id, |it| it.name)).collect();
    match (usually, names.join(", ")) {
        (true, names) => (!names.is_empty()).then(|| format!("Off for {names}")),
        (false, names) if names.is_empty() => Some("Off for every agent".to_owned()),
        (false, names) => Some(format!("Only for {names}")),
    }
}

fn by_folder(levels: &Levels) -> Option<String> {
    let usually = levels.is_on_in(&[]);
    let is_on = |folder: Option<&Path>| levels.is_on_in(folder.map(Path::to_owned).as_slice());
    let turns = levels.folders().into_iter().filter(|it| is_on(Some(it)) != is_on(it.parent()));
    let (others, exceptions): (Vec<&Path>, Vec<&Path>) =
        turns.partition(|folder| is_on(Some(folder)) != usually);
    let names = |folders: &[&Path]| {
        let name = |it: &&Path| it.file_name().unwrap_or(it.as_os_str()).display().to_string();
        folders.iter().map(name).collect::<Vec<_>>().join(", ")
    };
    if others.is_empty() {
        return (!usually).then(|| "Off in every folder".to_owned());
    }
    let limit = format!("{} in {}", if usually { "Off" } else { "Only" }, names(&others));
    Some(if exceptions.is_empty() {
        limit
    } else {
        format!("{limit} (except {})", names(&exceptions))
    })
}

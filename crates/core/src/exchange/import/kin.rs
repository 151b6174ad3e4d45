//! How to tell that two addresses hold one skill, built for two agents or moved.

use super::found::Found;
use crate::base::clients::table::AGENTS;
use crate::skill::location::SKILL_FILE;
use crate::skill::pack::Membership;

/// Folders that say how a skill is packaged, and not which skill it is.
const PACKAGING: [&str; 9] =
    ["skills", "dist", "build", "providers", "platforms", "hosts", "source", "src", "plugin"];
/// Folders under which a pack repeats its skills in other languages.
const TRANSLATIONS: [&str; 3] = ["docs", "i18n", "translations"];

/// Where a skill sits in its source, whichever agent it is built for.
#[derive(Clone)]
pub(super) struct Seat {
    /// Its folder's name, without its pack's name before it. Empty for the top of a pack.
    pub name: String,
    /// The folders above it that tell skills apart.
    pub shelf: Vec<String>,
    /// The address of the folder that holds it.
    pub parent: String,
    /// Lowest for the build that suits every agent best.
    pub build: (u8, usize),
}

impl Seat {
    pub fn at(address: &str, member: Option<&Membership>) -> Self {
        let root = member.map_or("", |member| &member.root);
        let within = address.strip_prefix(root).unwrap_or(address);
        let mut parts: Vec<&str> = within.split(['/', '\\', ':', '#']).collect();
        parts.retain(|part| !part.is_empty());
        parts.pop_if(|file| file.eq_ignore_ascii_case(SKILL_FILE));
        let stem = parts.pop().unwrap_or_default().trim_end_matches(".md");
        let pack = member.and_then(|member| member.pack.name.rsplit('/').next());
        let name = match pack.and_then(|pack| stem.strip_prefix(pack)) {
            Some("") if parts.iter().any(|part| is_for_an_agent(part)) => "",
            rest => rest.and_then(|rest| rest.strip_prefix('-')).unwrap_or(stem),
        };
        let is_translated = parts.first().is_some_and(|first| TRANSLATIONS.contains(first));
        let tells =
            |part: &&&str| !is_translated && !is_for_an_agent(part) && !PACKAGING.contains(part);
        let agent = match parts.iter().rfind(|part| is_for_an_agent(part)) {
            _ if is_translated => 4,
            None => 0,
            Some(folder) if folder.contains("claude") => 1,
            Some(&".agents") => 2,
            Some(_) => 3,
        };
        Self {
            name: name.to_owned(),
            shelf: parts.iter().filter(tells).map(|part| (*part).to_owned()).collect(),
            parent: format!("{root}/{}", parts.join("/")),
            build: (agent, parts.len()),
        }
    }

    pub fn of(found: &Found) -> Self {
        Self::at(&found.real_address(), found.pack.as_ref())
    }
}

fn is_for_an_agent(folder: &str) -> bool {
    folder.starts_with('.')
        || AGENTS
            .iter()
            .any(|agent| [agent.id, agent.id.split('-').next().unwrap_or("")].contains(&folder))
}

//! The ways to name a git repository. Nothing that git could take for an option or a command passes.

use std::fmt;
use std::path::Path;

use super::unpack::stays_inside;
use crate::base::error::{Error, Result};
use crate::exchange::git::PROTOCOLS;

const GITHUB: &str = "https://github.com/";

/// A repository at a branch, tag or commit. It is shown and stored without any password or token.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Address {
    pub url: String,
    /// Empty for the default branch.
    pub reference: String,
}

impl Address {
    /// Reads `<url or owner/repo>[#<ref>[:<path>]]`, and gives the path in the repository too.
    pub fn parse(text: &str, subfolder: Option<&str>) -> Result<(Self, String)> {
        let (place, fragment) = text.trim().split_once('#').unwrap_or((text.trim(), ""));
        let (mut reference, part) = fragment.split_once(':').unwrap_or((fragment, ""));
        let refuse = |cause: &str| {
            let place = without_secret(place);
            Err(Error::Invalid(format!("'{place}' cannot be imported with git: {cause}")))
        };
        let on_github = [GITHUB, "github.com/"].iter().find_map(|start| place.strip_prefix(start));
        let mut parts = Vec::new();
        let url = if let Some(short) = on_github.or(is_short(place).then_some(place)) {
            let short = short.split('?').next().unwrap_or(short);
            let names: Vec<&str> = short.split('/').filter(|name| !name.is_empty()).collect();
            let [owner, repo, rest @ ..] = &names[..] else {
                return refuse("it needs an owner and a repository");
            };
            match rest {
                ["tree" | "blob", branch, rest @ ..] if on_github.is_some() => {
                    reference = branch;
                    parts.extend(rest);
                }
                _ => parts.extend(rest),
            }
            format!("{GITHUB}{owner}/{}.git", repo.trim_end_matches(".git"))
        } else if is_url(place) {
            place.trim_end_matches('/').to_owned()
        } else if let Some(folder) = dunce::canonicalize(place).ok().filter(|path| path.is_dir()) {
            file_url(&folder)
        } else {
            return refuse("give owner/repo, or a URL such as https://example.com/skills.git");
        };
        let host = url.split_once("://").map_or(&*url, |(_, rest)| rest);
        if host.starts_with('-') || host.contains("@-") || url.contains(char::is_control) {
            return refuse("it has a host that starts with a dash, or a control character");
        }
        let is_odd = |c: char| c.is_control() || " ~^:?*[\\".contains(c);
        if reference.starts_with(['-', '+']) || reference.contains(is_odd) {
            return refuse(&format!("'{reference}' is not the name of a branch, tag or commit"));
        }
        parts
            .extend(part.split('/').chain(subfolder.unwrap_or_default().trim().split(['/', '\\'])));
        parts.retain(|name| !["", "."].contains(name));
        // A link to a skill's file means the skill, with its bundled files.
        parts.pop_if(|name| name.eq_ignore_ascii_case(crate::skill::location::SKILL_FILE));
        let part = parts.join("/");
        if !stays_inside(&part) {
            return refuse(&format!("the subfolder '{part}' leads outside the repository"));
        }
        Ok((Self { url, reference: reference.to_owned() }, part))
    }

    /// What the address of each of its files starts with.
    pub fn prefix(&self) -> String {
        format!("{}#{}:", without_secret(&self.url), self.reference)
    }

    pub fn repository(&self) -> String {
        self.names().next().unwrap_or_default()
    }

    /// `owner/repo`, or the folder's name for a repository on this machine.
    pub fn origin(&self) -> String {
        match self.names().nth(1).filter(|_| !self.url.starts_with("file:")) {
            Some(owner) => format!("{owner}/{}", self.repository()),
            None => self.repository(),
        }
    }

    /// The parts of the URL, last first.
    fn names(&self) -> impl Iterator<Item = String> {
        let url = without_secret(&self.url);
        let names = url.trim_end_matches(".git").rsplit(['/', ':']).filter(|name| !name.is_empty());
        names.map(str::to_owned).collect::<Vec<_>>().into_iter()
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.prefix().trim_end_matches(':').trim_end_matches('#'))
    }
}

/// Whether the text is a URL that git can fetch, or ssh's `user@host:path`.
pub(super) fn is_url(text: &str) -> bool {
    match text.split_once(':') {
        Some((scheme, rest)) if rest.starts_with("//") => PROTOCOLS.contains(&scheme),
        Some((login, rest)) => {
            let is_login =
                login.split_once('@').is_some_and(|(user, host)| is_name(user) && is_name(host));
            is_login && !rest.starts_with(':')
        }
        None => false,
    }
}

/// Whether the text has the form `owner/repo`, perhaps with more after it.
pub(super) fn is_short(text: &str) -> bool {
    let mut names = text.split(['/', '#']);
    let is_owner = |name: &str| name == "github.com" || (is_name(name) && !name.contains('.'));
    text.contains('/') && names.next().is_some_and(is_owner) && names.next().is_some_and(is_name)
}

fn is_name(text: &str) -> bool {
    !matches!(text, "" | "." | "..")
        && !text.starts_with('-')
        && text.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c))
}

fn file_url(folder: &Path) -> String {
    let path = folder.to_string_lossy().replace('%', "%25").replace('#', "%23");
    let path = if cfg!(windows) { format!("/{}", path.replace('\\', "/")) } else { path };
    format!("file://{path}")
}

/// Over http even the user name may be a token.
pub(crate) fn without_secret(url: &str) -> String {
    let Some((scheme, rest)) = url.split_once("://") else { return url.to_owned() };
    let authority = rest.split('/').next().unwrap_or(rest);
    let Some((login, _)) = authority.rsplit_once('@') else { return url.to_owned() };
    let after = &rest[login.len() + 1..];
    match login.split(':').next().filter(|_| scheme == "ssh") {
        Some(user) => format!("{scheme}://{user}@{after}"),
        None => format!("{scheme}://{after}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> String {
        let (address, part) = Address::parse(text, None).unwrap();
        format!("{}{part} {}", address.prefix(), address.origin())
    }

    #[test]
    fn every_spelling_of_a_repository_gives_one_address() {
        for text in ["o/r", " o/r.git ", "github.com/o/r", "https://github.com/o/r/?tab=readme"] {
            assert_eq!(read(text), "https://github.com/o/r.git#: o/r");
        }
        for text in [
            "o/r/a/b#v2",
            "o/r#v2:a/b/",
            "https://github.com/o/r/tree/v2/a/b",
            "https://github.com/o/r/blob/v2/a/b/SKILL.md",
        ] {
            assert_eq!(read(text), "https://github.com/o/r.git#v2:a/b o/r");
        }
        assert_eq!(read("git@example.com:o/r.git"), "git@example.com:o/r.git#: o/r");
    }

    #[test]
    fn a_token_is_not_kept() {
        assert_eq!(read("https://me:secret@example.com/o/r"), "https://example.com/o/r#: o/r");
        assert_eq!(read("ssh://git:secret@example.com/o/r"), "ssh://git@example.com/o/r#: o/r");
    }

    #[test]
    fn options_helpers_and_ways_out_are_refused() {
        for text in [
            "",
            "--upload-pack=x",
            "-o/r",
            "ext::x",
            "ftp://example.com/r",
            "ssh://-x/r",
            "ssh://me@-x/r",
            "o/r#--all",
            "o/r#+main",
            "o/r/../x",
        ] {
            assert!(matches!(Address::parse(text, None), Err(Error::Invalid(_))), "{text}");
        }
    }
}

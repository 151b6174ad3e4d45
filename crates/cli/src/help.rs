//! The first page of help: the commands by task, each with the line that it gives for itself.
//! Also what is suggested for a command that does not exist.

use std::collections::BTreeSet;

use clap::Command;
use clap::error::{ContextKind, ContextValue, Error};

/// Every command stands in one group. `-h` shows only the first.
const GROUPS: [(&str, &str); 12] = [
    (
        "Everyday commands",
        "import pending approve reject list show enable disable connect doctor messages",
    ),
    ("Write skills", "create draft edit patch write-file remove-file rename propose"),
    ("Review changes", "review resolve rejected reopen hold keep revert"),
    ("Undo and remove", "history diff rollback archive archived restore delete"),
    ("Fix a skill that comes at the wrong time", "rank context teach examples triggers try model"),
    ("Look after imported skills", "check-updates packs pack move-in move-back originals"),
    ("Choose where skills are on", "switch switches tag tags"),
    ("Give skills to agents in other ways", "publish unpublish export invoke mcp"),
    ("Lessons, playbooks and facts", "learning remember report"),
    ("Keep projects apart", "workspace profile copy default assign unassign assignments"),
    ("Sync and share", "remote sync share shared-folder"),
    ("Upkeep", "activity usage tidy completions disconnect uninstall"),
];

/// What other tools call these commands. Spelling alone would suggest `uninstall` for `install`.
const SYNONYMS: [(&str, &str); 7] = [
    ("add", "import"),
    ("install", "import"),
    ("new", "create"),
    ("remove", "archive"),
    ("search", "rank"),
    ("status", "doctor"),
    ("update", "check-updates"),
];

const BEGINNING: &str = "  \
  mori-skills import                 See the skills that your agents have
  mori-skills import --all-agents    Copy them into your library
  mori-skills approve --all          Read each one, and say yes or no
  mori-skills connect claude-code    Let an agent use your library
  mori-skills messages               See which skills came with your messages
";

const EVERY_COMMAND: &str = "`mori-skills --help` lists every command, by task.";
const ONE_COMMAND: &str = "`mori-skills COMMAND --help` explains one command.";

/// Puts the groups in the place of clap's one long list.
pub fn grouped(root: Command) -> Command {
    let (header, literal) = (*root.get_styles().get_header(), *root.get_styles().get_literal());
    let width = root.get_subcommands().map(|it| it.get_name().len()).max().unwrap_or(0);
    let line = |name: &str| {
        let about = root.find_subcommand(name)?.get_about()?;
        Some(format!("\n  {literal}{name:width$}{literal:#}  {about}"))
    };
    let groups = GROUPS.map(|(title, names)| {
        let lines: String = names.split(' ').filter_map(line).collect();
        format!("{header}{title}:{header:#}{lines}")
    });
    root.help_template(format!(
        "{{about}}\n\n{{usage-heading}} {{usage}}\n\n{header}To begin:{header:#}\n{BEGINNING}\n\
         {{before-help}}{header}Options:{header:#}\n{{options}}{{after-help}}"
    ))
    .before_help(&groups[0])
    .before_long_help(groups.join("\n\n"))
    .after_help(format!("{EVERY_COMMAND}\n{ONE_COMMAND}"))
    .after_long_help(ONE_COMMAND)
}

/// Has "did you mean" know the synonyms, and offer no command by its earlier name.
pub fn with_suggestions(mut error: Error, root: &mut Command) -> Error {
    // The usage tells `mori-skills status` from `mori-skills pack status`.
    let usage = ContextValue::StyledStr(root.render_usage());
    let Some(ContextValue::String(typed)) = error.get(ContextKind::InvalidSubcommand) else {
        return error;
    };
    if error.get(ContextKind::Usage) != Some(&usage) {
        return error;
    }
    let synonym = SYNONYMS.iter().find(|(word, _)| word == typed);
    let names = match (synonym, error.get(ContextKind::SuggestedSubcommand)) {
        (Some((_, name)), _) => vec![(*name).to_owned()],
        (None, Some(ContextValue::Strings(alike))) => {
            let commands = alike.iter().filter_map(|name| root.find_subcommand(name));
            let names: BTreeSet<_> = commands.map(|it| it.get_name().to_owned()).collect();
            names.into_iter().collect()
        }
        _ => return error,
    };
    error.insert(ContextKind::SuggestedSubcommand, ContextValue::Strings(names));
    error
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;
    use crate::Arguments;

    #[test]
    fn every_command_stands_in_exactly_one_group() {
        let root = Arguments::command();
        let shown = root.get_subcommands().filter(|command| !command.is_hide_set());
        let mut commands: Vec<_> = shown.map(Command::get_name).collect();
        let mut placed: Vec<_> = GROUPS.iter().flat_map(|(_, names)| names.split(' ')).collect();
        commands.sort_unstable();
        placed.sort_unstable();
        assert_eq!(placed, commands);
        assert!(SYNONYMS.iter().all(|(_, name)| commands.contains(name)));
    }
}

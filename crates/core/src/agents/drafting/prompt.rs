//! The words that ask an agent to write a skill.

const PROCEDURE: &str = include_str!("procedure.md");

/// The SKILL.md of the `/learn` command, for agents that never ask for MCP prompts.
// It has no `$ARGUMENTS`, which only Claude Code fills; without one, that client appends them.
pub const LEARN_SKILL: &str = concat!(
    "---\n",
    "name: learn\n",
    "description: Use when the user says /learn, or asks to save the work just done, or a folder, ",
    "URL or topic, as a reusable skill. The draft goes to Mori Skills for their approval.\n",
    "---\n",
    include_str!("procedure.md"),
    "\nThe subject is whatever the user wrote after the command's name. There may be none.\n",
);

/// The `/learn` prompt. Without a subject it asks for the work just done.
pub fn learn_prompt(subject: &str) -> String {
    match subject.trim() {
        "" => format!("{PROCEDURE}\nThere is no subject: distil the work just done.\n"),
        // Claude Code passes on only the first word of an argument that is not quoted.
        word if !word.contains(char::is_whitespace) => format!(
            "{PROCEDURE}\nThe subject: {word}\n\
             (If the user wrote more words after the command, they belong to the subject.)\n"
        ),
        subject => format!("{PROCEDURE}\nThe subject: {subject}\n"),
    }
}

/// The prompt of a headless run, in which nobody can answer a question.
pub(super) fn unattended_prompt(subject: &str, folder: Option<&str>) -> String {
    let subject = Some(subject.trim()).filter(|it| !it.is_empty()).unwrap_or("this folder");
    let folder = folder.map_or(String::new(), |path| format!("The folder to read: {path}\n"));
    format!(
        "{PROCEDURE}\nNobody can answer questions in this run, and you can only read, research \
         and propose. If the subject yields no skill, say why and stop.\n\n\
         {folder}The subject: {subject}\n"
    )
}

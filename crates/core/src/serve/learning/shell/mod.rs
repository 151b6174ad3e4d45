//! Reads a shell command far enough to tell its parts and their words apart. Nothing is expanded.

pub(crate) mod danger;
pub(crate) mod effect;
#[cfg(test)]
mod tests;

/// Words that stand before a program without changing which one it is.
const PREFIXES: &str = "sudo env time nohup exec command xargs ! { if then else elif while do";

/// What follows a command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Joint {
    Pipe,
    And,
    Or,
    /// A semicolon, a line's end, or nothing.
    End,
}

/// One program with its arguments.
#[derive(Clone, Debug)]
pub(crate) struct Command<'a> {
    /// As they were written, with their quotes.
    pub words: Vec<&'a str>,
    pub next: Joint,
}

impl<'a> Command<'a> {
    /// The program and its arguments, without the settings and wrappers before it.
    pub fn invocation(&self) -> &[&'a str] {
        let mut words = &self.words[..];
        loop {
            words = match words {
                ["command", "-v", ..] => return &[],
                ["timeout", _, rest @ ..] => rest,
                [first, rest @ ..]
                    if is_setting(first) || first.starts_with('-') || is_among(PREFIXES, first) =>
                {
                    rest
                }
                _ => return words,
            };
        }
    }

    /// As it was written, perhaps with a path. Empty when the command only sets a variable.
    pub fn program(&self) -> &'a str {
        self.invocation().first().copied().unwrap_or_default()
    }

    pub fn arguments(&self) -> &[&'a str] {
        self.invocation().get(1..).unwrap_or_default()
    }

    /// The program and the plain words that follow it at once: `gh pr diff`.
    pub fn head(&self) -> &[&'a str] {
        let plain = self.arguments().iter().take(2).take_while(|word| is_plain(word)).count();
        self.invocation().get(..=plain).unwrap_or_default()
    }

    /// On one line. A text of several lines, such as a commit's message, belongs to one occasion.
    pub fn text(&self) -> String {
        let word = |word: &&'a str| if word.contains('\n') { "\"<text>\"" } else { *word };
        self.words.iter().map(word).collect::<Vec<_>>().join(" ")
    }

    pub fn has_here_document(&self) -> bool {
        self.words.iter().any(|word| word.starts_with("<<") && !word.starts_with("<<<"))
    }

    pub fn writes_a_file(&self) -> bool {
        self.words.iter().any(|word| word.starts_with('>')) && !self.words.contains(&"/dev/null")
    }
}

/// The commands of a script whose here-documents are gone, in order.
pub(crate) fn commands(script: &str) -> Vec<Command<'_>> {
    let (mut commands, mut words) = (Vec::new(), Vec::new());
    let mut at = 0;
    while at <= script.len() {
        let (length, joint) = match &script.as_bytes()[at..] {
            [b'&', b'&', ..] => (2, Some(Joint::And)),
            [b'|', b'|', ..] => (2, Some(Joint::Or)),
            [b'|', ..] => (1, Some(Joint::Pipe)),
            [] | [b';' | b'\n', ..] => (1, Some(Joint::End)),
            [b'\\', b'\n', ..] => (2, None),
            [b' ' | b'\t' | b'\r', ..] => (1, None),
            [b'#', ..] => (script[at..].find('\n').unwrap_or(script.len() - at), None),
            _ => {
                let word = &script[at..at + word_length(&script[at..])];
                // Where the output went is no part of what was done.
                if !["2>&1", "2>/dev/null", ">/dev/null", "&>/dev/null"].contains(&word) {
                    words.push(word);
                }
                (word.len(), None)
            }
        };
        if let Some(next) = joint.filter(|_| !words.is_empty()) {
            commands.push(Command { words: std::mem::take(&mut words), next });
        }
        at += length;
    }
    commands
}

/// Quotes and brackets hold a word together.
fn word_length(text: &str) -> usize {
    let (bytes, mut open, mut at) = (text.as_bytes(), Vec::new(), 0);
    while let Some(&byte) = bytes.get(at) {
        match (open.last().copied(), byte) {
            (Some(closing), _) if closing == byte => drop(open.pop()),
            (Some(b'\''), _) => {}
            (_, b'\\') => at += 1,
            (Some(b'"'), b'(') if bytes[at - 1] == b'$' => open.push(b')'),
            (Some(b'"'), _) => {}
            (_, b'"' | b'\'' | b'`') => open.push(byte),
            (_, b'(') => open.push(b')'),
            (None, b' ' | b'\t' | b'\r' | b'\n' | b';' | b'|') => break,
            (None, b'&') if bytes.get(at + 1) == Some(&b'&') => break,
            _ => {}
        }
        at += 1;
    }
    at.min(text.len())
}

/// The script without the text that it feeds to its programs, which is often a whole file.
pub(crate) fn without_here_documents(script: &str) -> String {
    let (mut kept, mut lines) = (Vec::new(), script.lines());
    while let Some(line) = lines.next() {
        kept.push(line);
        let Some((_, rest)) = line.split_once("<<") else { continue };
        let rest = rest.trim_start_matches(['-', ' ', '\'', '"', '\\']);
        let end = rest.split(|it: char| !it.is_alphanumeric() && it != '_').next();
        if let Some(end) = end.filter(|end| end.starts_with(char::is_alphabetic)) {
            lines.find(|line| line.trim() == end);
        }
    }
    kept.join("\n")
}

/// The commands that must have worked if the script did: a pipe or a semicolon hides a failure.
pub(crate) fn decisive<'a, 'b>(commands: &'b [Command<'a>]) -> Vec<&'b Command<'a>> {
    let Some((_, before_last)) = commands.split_last() else { return Vec::new() };
    let start = before_last.iter().rposition(|it| matches!(it.next, Joint::End | Joint::Or));
    if start.is_some_and(|at| commands[at].next == Joint::Or) {
        return Vec::new();
    }
    let chain = &commands[start.map_or(0, |at| at + 1)..];
    chain.iter().filter(|command| command.next != Joint::Pipe).collect()
}

/// Whether `list`, whose words are parted by spaces, has `word`.
pub(crate) fn is_among(list: &str, word: &str) -> bool {
    list.split(' ').any(|known| known == word)
}

/// `NAME=value`.
pub(crate) fn is_setting(word: &str) -> bool {
    let is_name = |name: &str| name.bytes().all(|it| it.is_ascii_alphanumeric() || it == b'_');
    word.split_once('=').is_some_and(|(name, _)| !name.is_empty() && is_name(name))
}

/// A subcommand or a script's name, as against an option, a path, a number or a text.
pub(crate) fn is_plain(word: &str) -> bool {
    word.starts_with(|first: char| first.is_ascii_lowercase())
        && word.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-:_".contains(&byte))
}

pub(crate) fn file_name(program: &str) -> &str {
    program.rsplit(['/', '\\']).next().unwrap_or(program).trim_end_matches(".exe")
}

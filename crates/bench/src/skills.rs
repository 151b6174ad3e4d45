//! Generated skills. A skill's number decides its text.

use std::path::Path;
use std::{fmt, fs};

use anyhow::Result;

use crate::prose::Prose;

/// The sizes in bytes of 992 published SKILL.md files, at every fifth percentile.
const REAL_SIZES: [usize; 21] = [
    650, 1576, 2115, 2537, 2941, 3418, 4003, 4510, 5164, 5929, 6681, 7296, 7918, 8430, 9367,
    10_434, 11_879, 13_179, 15_000, 18_769, 49_934,
];

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Shape {
    /// About 2.4 KB each
    Even,
    /// From 0.7 to 50 KB, as published skills are
    Real,
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Even => "2.4 KB",
            Self::Real => "real sizes",
        })
    }
}

pub struct Skill {
    pub id: String,
    /// A message that should bring it.
    pub request: String,
    description: String,
    prose: Prose,
}

impl Skill {
    pub fn numbered(number: u32) -> Self {
        let mut prose = Prose::new(number);
        let [verb, topic, tool] = [(); 3].map(|()| prose.rare_word());
        let length = prose.0.usize(10..70);
        Self {
            id: format!("{verb}-{topic}-{number}"),
            request: format!("Please {verb} the {topic} with {tool}, and {}", prose.words(10)),
            description: format!(
                "Use to {verb} a {topic} with {tool}. For {}.",
                prose.words(length)
            ),
            prose,
        }
    }

    fn text(self, shape: Shape) -> String {
        let Self { id, description, mut prose, .. } = self;
        let bytes = match shape {
            Shape::Even => 2350,
            Shape::Real => {
                let at = prose.0.usize(1..REAL_SIZES.len());
                prose.0.usize(REAL_SIZES[at - 1]..REAL_SIZES[at])
            }
        };
        let mut text =
            format!("---\nname: {id}\ndescription: {description}\nversion: 1.0.0\n---\n");
        while text.len() < bytes {
            text += &match prose.0.u8(..10) {
                0 => format!("\n## {}\n\n", prose.words(3)),
                1 => format!("```sh\n{} --{}\n```\n", prose.words(3), prose.words(2)),
                _ => format!("- {}, {}.\n", prose.words(9), prose.words(7)),
            };
        }
        text
    }
}

pub fn write(folder: &Path, count: u32, shape: Shape) -> Result<()> {
    for skill in (0..count).map(Skill::numbered) {
        let root = folder.join(&skill.id);
        fs::create_dir_all(&root)?;
        fs::write(root.join("SKILL.md"), skill.text(shape))?;
    }
    Ok(())
}

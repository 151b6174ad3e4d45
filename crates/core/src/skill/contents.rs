//! What there is to read in a skill.

use serde::Serialize;
use ts_rs::TS;

use super::bundle::Bundle;
use super::leftovers;

/// A bundled file, without its content.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(export)]
pub struct FileInfo {
    /// Its path inside the skill.
    pub path: String,
    /// Its length in bytes.
    pub size: u64,
    /// Whether it has the run bit.
    pub executable: bool,
}

/// What there is to read in a skill or a proposal.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(export)]
pub struct Contents {
    /// The procedure, without the trailer.
    pub body: String,
    /// Everything above the body, as written.
    pub frontmatter: String,
    /// The paths of its bundled files.
    pub files: Vec<String>,
    /// The same files, with size and run bit.
    pub file_details: Vec<FileInfo>,
    /// What loads here but may not elsewhere, and what was left out.
    pub warnings: Vec<String>,
}

impl Contents {
    pub(crate) fn of(bundle: &Bundle) -> Self {
        let info = |(path, file): (&String, &crate::skill::bundle::BundledFile)| FileInfo {
            path: path.clone(),
            size: file.state.size,
            executable: file.state.executable,
        };
        let mut warnings = bundle.document.warnings();
        warnings.extend(bundle.document.gate_fault().map(str::to_owned));
        warnings.extend(bundle.left_out.iter().cloned());
        warnings
            .extend(leftovers::among(&bundle.files).iter().map(|path| leftovers::warning(path)));
        Self {
            body: bundle.document.body().to_owned(),
            frontmatter: bundle.document.frontmatter().to_owned(),
            files: bundle.files.keys().cloned().collect(),
            file_details: bundle.files.iter().map(info).collect(),
            warnings,
        }
    }
}

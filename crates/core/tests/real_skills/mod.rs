//! The public skills in `../shared`. A test that needs them is ignored unless asked for.

use std::ops::ControlFlow;
use std::path::Path;
use std::process::Command;

use mori_skills_core::Workspace;

/// Imports them all, and says how many came in.
pub fn import(workspace: &Workspace) -> usize {
    let archive = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/real-skills.tar.gz");
    let folder = tempfile::tempdir().unwrap();
    let unpack = Command::new("tar").arg("-xzf").arg(archive).arg("-C").arg(folder.path()).status();
    assert!(unpack.unwrap().success());
    let report = workspace.import(folder.path(), &mut |_| ControlFlow::Continue(())).unwrap();
    assert!(report.imported.len() > 900, "{:?}", report.problems);
    report.imported.len()
}

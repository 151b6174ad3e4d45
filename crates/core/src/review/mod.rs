//! The gate: proposals, verdicts, and what a reviewer is told.

pub(crate) mod approval;
pub(crate) mod assessment;
pub(crate) mod authoring;
pub(crate) mod held;
pub(crate) mod incoming;
pub(crate) mod notes;
pub(crate) mod other_machine;
pub(crate) mod overlaps;
pub(crate) mod packs;
pub(crate) mod past_diffs;
pub(crate) mod proposal;
pub(crate) mod queue;
pub(crate) mod similarity;
pub(crate) mod tidy;
pub(crate) mod typed_over;
pub(crate) mod undo;

//! Rows with what may be done to them, so that the page restates none of the gate's rules.

use mori_skills_core::packs::Pack;
use mori_skills_core::{Approval, PendingItem, Row, Source};
use serde::Serialize;
use ts_rs::TS;

/// A skill of the catalog.
#[derive(Clone, PartialEq, Serialize, TS)]
#[ts(export)]
pub struct CatalogRow {
    #[serde(flatten)]
    pub row: Row,
    /// Whether agents may be given it.
    usable: bool,
    /// Whether it stays away once archived. A built-in comes back.
    archivable: bool,
}

impl From<Row> for CatalogRow {
    fn from(row: Row) -> Self {
        let skill = &row.skill;
        Self {
            usable: skill.enabled && skill.approval == Approval::Approved,
            archivable: skill.source != Source::Builtin,
            row,
        }
    }
}

/// An item of the approval lane.
#[derive(Clone, PartialEq, Serialize, TS)]
#[ts(export)]
pub struct QueueRow {
    #[serde(flatten)]
    pub item: PendingItem,
    /// Whether it has a text that the person may change first.
    editable: bool,
    /// Whether a verdict on many items leaves it out, unless the person asks for it.
    needs_opening: bool,
    /// The pack that it is an import or an update of.
    pack: Option<Pack>,
}

impl QueueRow {
    /// `pack` is that of the item's skill.
    pub fn of(item: PendingItem, pack: Option<&Pack>) -> Self {
        let pack = pack.filter(|_| item.source != Source::Agent).cloned();
        Self { editable: item.is_editable(), needs_opening: item.needs_opening(), pack, item }
    }
}

//! Binding one object's modules, and making the rows that keep them.

use super::exports::TrackedLibrary;
use super::modules::has_exports;
use super::places::Places;
use crate::code::{Exports, ModuleHeading, Site, bind};
use crate::codec::{compress, encode};
use crate::model::LayerId;
use crate::resolve::Metadata;
use crate::store::code::{EXPORTS, FINDINGS, HEADING, TEXT};
use crate::store::{BodyRow, ModuleId};

pub struct Binding<'b> {
    library: TrackedLibrary<'b>,
    /// Each object's id, by its position.
    ids: &'b [u32],
    position: u32,
    /// How many of the object's modules are bound so far.
    pub modules: u32,
    pub places: Places,
    /// A module was saved between the reading of its exports and its own turn.
    pub has_met_a_change: bool,
}

/// Whether the row depends on other objects, and so is made again when they change.
pub fn is_bound_anew(row: &BodyRow) -> bool {
    row.part == HEADING || row.part == FINDINGS
}

fn row(member: String, part: &str, layer: LayerId, data: Vec<u8>) -> BodyRow {
    BodyRow {
        member,
        part: part.to_owned(),
        layer,
        data,
    }
}

impl<'b> Binding<'b> {
    pub fn new(library: TrackedLibrary<'b>, ids: &'b [u32], position: u32) -> Binding<'b> {
        Binding {
            library,
            ids,
            position,
            modules: 0,
            places: Places::default(),
            has_met_a_change: false,
        }
    }

    /// For modules that were just read from their files.
    pub fn keep_sources(&mut self, site: Site<'_>, is_any_unread: bool, rows: &mut Vec<BodyRow>) {
        for (number, module) in (self.modules..).zip(site.modules) {
            rows.push(row(
                number.to_string(),
                TEXT,
                module.layer,
                compress(module.text.as_bytes()),
            ));
        }
        if std::ptr::eq(site.owner, site.object) && has_exports(site.object) {
            let own = Exports::of(site.object, site.modules, is_any_unread);
            let in_use = self.library.exports.or_else(self.position, || own.clone());
            self.has_met_a_change = *in_use != own;
            if !in_use.modules.is_empty() {
                rows.push(row(String::new(), EXPORTS, 0, encode(in_use)));
            }
        }
    }

    pub fn bind(&mut self, site: Site<'_>, rows: &mut Vec<BodyRow>) {
        for module in site.modules {
            let id = ModuleId {
                object: self.ids[self.position as usize],
                number: self.modules,
            };
            self.modules += 1;
            let bound = bind(&self.library, site, module, None);
            self.places
                .add(id, &bound.references, self.library.tracked, self.ids);
            let heading = ModuleHeading::of(module, site.owner, id.number, self.library.script());
            rows.push(row(
                id.number.to_string(),
                HEADING,
                module.layer,
                encode(&heading),
            ));
            if !bound.findings.is_empty() {
                rows.push(row(
                    id.number.to_string(),
                    FINDINGS,
                    module.layer,
                    encode(&bound.findings),
                ));
            }
        }
    }
}

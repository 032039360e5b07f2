//! Reading bound code from a snapshot.

use rusqlite::params;

use super::Snapshot;
use super::code::{EXPORTS, FINDINGS, HEADING, PlacesId, TEXT, decode_places, decode_text};
use crate::Result;
use crate::code::{CodeFacts, CodeFinding, Exports, Library, MemberUses, ModuleHeading, Use};
use crate::model::name::same;
use crate::model::{Kind, Node};
use crate::resolve::{Metadata, Usage};

/// One layer's module.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ModuleId {
    /// The id of its top-level object.
    pub object: u32,
    pub number: u32,
}

impl MemberUses {
    pub fn module_id(&self) -> ModuleId {
        ModuleId {
            object: self.user,
            number: self.module,
        }
    }
}

impl Snapshot {
    fn module_row(&self, module: ModuleId, part: &str) -> Result<Option<Vec<u8>>> {
        let statement = "SELECT data FROM bodies WHERE object = ? AND member = ? AND part = ?";
        let values = params![module.object, module.number.to_string(), part];
        Ok(self.rows(statement, values, |row| row.get(0))?.pop())
    }

    fn required_row(&self, module: ModuleId, part: &str) -> Result<Vec<u8>> {
        self.module_row(module, part)?
            .ok_or_else(|| self.damaged("a module is missing"))
    }

    /// With `\n` ending each line.
    pub fn module_text(&self, module: ModuleId) -> Result<String> {
        decode_text(&self.required_row(module, TEXT)?).map_err(|cause| self.damaged(cause))
    }

    pub fn module_heading(&self, module: ModuleId) -> Result<ModuleHeading> {
        self.decode(&self.required_row(module, HEADING)?)
    }

    pub fn module_findings(&self, module: ModuleId) -> Result<Vec<CodeFinding>> {
        let row = self.module_row(module, FINDINGS)?;
        row.map_or(Ok(Vec::new()), |blob| self.decode(&blob))
    }

    /// The modules of an object and of its members, or of all objects, in the order of the root
    /// files.
    pub fn modules(&self, object: Option<u32>) -> Result<Vec<ModuleId>> {
        self.modules_with(HEADING, object)
    }

    pub fn modules_with_findings(&self, object: Option<u32>) -> Result<Vec<ModuleId>> {
        self.modules_with(FINDINGS, object)
    }

    fn modules_with(&self, part: &str, object: Option<u32>) -> Result<Vec<ModuleId>> {
        let statement = "SELECT object, CAST(member AS INTEGER) FROM bodies WHERE object BETWEEN ? AND ? AND part = ?";
        let values = params![object.unwrap_or(0), object.unwrap_or(u32::MAX), part];
        let mut modules = self.rows(statement, values, |row| {
            Ok(ModuleId {
                object: row.get(0)?,
                number: row.get(1)?,
            })
        })?;
        self.sort_modules(&mut modules, |module| *module);
        Ok(modules)
    }

    fn sort_modules<T>(&self, items: &mut [T], module_of: impl Fn(&T) -> ModuleId) {
        items.sort_by_key(|item| {
            let module = module_of(item);
            (self.info().order_of(module.object), module.number)
        });
    }

    /// Where code names the object `id` or anything in it, in the order of the root files.
    pub fn code_uses(&self, id: u32) -> Result<Vec<MemberUses>> {
        let mut all = Vec::new();
        for row in PlacesId::all_of(id) {
            all.append(&mut self.places_in(row)?);
        }
        all.sort_by_key(|uses| uses.places.first().map(|place| (place.line, place.column)));
        self.sort_modules(&mut all, MemberUses::module_id);
        Ok(all)
    }

    /// Where code names just this member, as `MemberUses::member` spells it.
    pub fn code_uses_of(&self, id: u32, member: &str) -> Result<Vec<MemberUses>> {
        self.places_named(PlacesId::of_member(id, member), member)
    }

    /// Where code calls a method of this name on a value whose type is not known.
    pub fn calls_of_any(&self, method: &str) -> Result<Vec<MemberUses>> {
        self.places_named(PlacesId::of_any_method(method), method)
    }

    fn places_named(&self, row: PlacesId, member: &str) -> Result<Vec<MemberUses>> {
        let mut all = self.places_in(row)?;
        all.retain(|uses| same(&uses.member, member));
        self.sort_modules(&mut all, MemberUses::module_id);
        Ok(all)
    }

    pub(super) fn places_in(&self, id: PlacesId) -> Result<Vec<MemberUses>> {
        let read = |statement| -> Result<Vec<MemberUses>> {
            let mut all = Vec::new();
            for blob in self.rows(statement, [id.0], |row| row.get::<_, Vec<u8>>(0))? {
                all.append(&mut decode_places(&blob).map_err(|cause| self.damaged(cause))?);
            }
            Ok(all)
        };
        let mut all = read("SELECT data FROM main.usages WHERE id = ?")?;
        if self.info().base_generation.is_some() {
            all.retain(|uses| self.info().patched.binary_search(&uses.user).is_err());
            all.append(&mut read(
                "SELECT data FROM patch.user_usages WHERE id = ?",
            )?);
        }
        Ok(all)
    }

    /// Sorted.
    pub(super) fn places_ids(&self) -> Result<Vec<PlacesId>> {
        let read = |statement| self.rows(statement, [], |row| row.get(0).map(PlacesId));
        let mut ids = read("SELECT id FROM main.usages WHERE id < 0")?;
        if self.info().base_generation.is_some() {
            ids.append(&mut read("SELECT id FROM patch.user_usages WHERE id < 0")?);
        }
        ids.sort_unstable();
        ids.dedup();
        Ok(ids)
    }

    /// The places of `code_uses`, as one usage for each module and member.
    pub(super) fn code_usages(&self, id: u32) -> Result<Vec<Usage>> {
        let mut usages = Vec::new();
        for in_module in self
            .code_uses(id)?
            .chunk_by(|left, right| left.module_id() == right.module_id())
        {
            let heading = self.module_heading(in_module[0].module_id())?;
            for uses in in_module {
                let mut places = uses.places.clone();
                places.retain(|place| !matches!(place.how, Use::OwnCall | Use::Possible));
                if places.is_empty() {
                    continue;
                }
                let mut via: Vec<_> = places
                    .iter()
                    .filter_map(|place| heading.name_in_owner(place.method))
                    .collect();
                via.dedup();
                usages.push(Usage {
                    user: heading.owner.clone(),
                    member: uses.member.clone(),
                    via: via.join(","),
                    rights: Vec::new(),
                    object: uses.user,
                });
            }
        }
        Ok(usages)
    }

    pub(crate) fn stored_exports(&self, id: u32) -> Result<Exports> {
        let statement = "SELECT data FROM bodies WHERE object = ? AND member = '' AND part = ?";
        let mut blobs: Vec<Vec<u8>> =
            self.rows(statement, params![id, EXPORTS], |row| row.get(0))?;
        blobs
            .pop()
            .map_or(Ok(Exports::default()), |blob| self.decode(&blob))
    }

    fn exports_of(&self, id: u32) -> &Exports {
        if let Some(exports) = self.exports.get(&id) {
            return exports;
        }
        let exports = self.or_note_fault(self.stored_exports(id));
        self.exports.insert(id, Box::new(exports))
    }
}

impl Library for Snapshot {
    fn facts(&self) -> &CodeFacts {
        self.info().code.as_ref().unwrap_or(CodeFacts::NONE)
    }

    fn exports(&self, object: &Node, _: Option<&str>) -> &Exports {
        let ids = self.or_note_fault(self.ids(object.kind_tag(), &object.name));
        ids.first().map_or(Exports::NONE, |&id| self.exports_of(id))
    }

    fn global_exports(&self) -> Vec<(&Node, &Exports)> {
        let root = self.or_note_fault(self.root()).map(|(_, root)| root);
        let names = self.facts().global_modules.iter();
        let modules = names.filter_map(|name| self.object(Kind::CommonModule, name));
        root.into_iter()
            .chain(modules)
            .map(|owner| (owner, self.exports(owner, None)))
            .collect()
    }
}

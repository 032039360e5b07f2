//! Following one data path from a form's attribute to its declaration.

use std::borrow::Cow;

use super::builtin::Class;
use super::form::FormContext;
use super::members::{Member, Miss, member, member_of};
use super::path::{Root, Step};
use super::target::{Inside, Target, Unresolved, declared};
use super::{Column, Typed, path};
use crate::model::name::{is_either, owner, same, strip_prefix};
use crate::model::{Element, Facet, FormAttribute, Kind, Node, Property, Type};

/// Tables show the current rows of other tables only a few levels deep; a loop goes on.
const MAX_TABLE_HOPS: usize = 16;

impl<'a> FormContext<'a> {
    /// Where a data path leads.
    pub fn resolve(&self, path: &str) -> Result<Target<'a>, Unresolved> {
        self.follow(path, 0)
    }

    /// Where the element's own data path leads.
    pub(super) fn target_of(
        &self,
        element: &Element,
        hops: usize,
    ) -> Option<Result<Target<'a>, Unresolved>> {
        let reached = self.follow(element.path.as_deref()?, hops);
        // Our own reason comes first: it says more, and EDT, which has no mark, gives the same.
        Some(reached.and_then(|target| {
            if element.is_stale {
                Err(Unresolved::Stale)
            } else {
                Ok(target)
            }
        }))
    }

    fn follow(&self, text: &str, hops: usize) -> Result<Target<'a>, Unresolved> {
        let path = path::parse(text).ok_or(Unresolved::Malformed)?;
        let row_of = |is_table: &dyn Fn(&Element) -> bool, name: String| {
            if hops >= MAX_TABLE_HOPS {
                return Err(Unresolved::Loop);
            }
            let table = self.tables.iter().find(|table| is_table(table));
            table
                .and_then(|table| self.target_of(table, hops + 1))
                .unwrap_or(Err(Unresolved::NoTable(name)))
        };
        let root = match path.root {
            Root::Attribute(name) => self
                .attributes
                .named(name)
                .map(Target::of_attribute)
                .ok_or_else(|| Unresolved::NoAttribute(name.to_owned())),
            Root::AttributeId(id) => {
                let attribute = self.attributes.with_id(id);
                attribute
                    .map(Target::of_attribute)
                    .ok_or_else(|| Unresolved::NoAttribute(format!("with id {id}")))
            }
            Root::CurrentRow(name) => row_of(&|table| same(&table.name, name), name.to_owned()),
            Root::CurrentRowById(id) => row_of(&|table| table.id == id, format!("with id {id}")),
        };
        path.steps.into_iter().try_fold(root?, |target, step| {
            if step == Step::Row {
                Ok(target)
            } else {
                self.step(&target, step)
            }
        })
    }

    /// What is declared comes before what the platform adds, so a real column called `TotalСумма`
    /// is found first.
    fn step(&self, from: &Target<'a>, step: Step<'_>) -> Result<Target<'a>, Unresolved> {
        self.declared_member(from, step)
            .or_else(|unresolved| match step {
                Step::Member(name) => self.provided_member(from, name).ok_or(unresolved),
                _ => Err(unresolved),
            })
    }

    fn declared_member(&self, from: &Target<'a>, step: Step<'_>) -> Result<Target<'a>, Unresolved> {
        let is_column = |column: &&FormAttribute| {
            step == Step::Id(column.id)
                || matches!(step, Step::Member(name) if same(name, &column.name))
        };
        let own = from
            .attribute
            .and_then(|attribute| self.columns.get(&std::ptr::from_ref(attribute).addr()));
        let indexed = match (own, step) {
            (Some(own), Step::Member(name)) => own.named(name),
            (Some(own), Step::Id(id)) => own.with_id(id),
            _ => None,
        };
        if let Some(column) = indexed.or_else(|| from.form_columns().find(is_column)) {
            return Ok(Target {
                attribute: Some(column),
                ..from.then(&column.name, declared(column))
            });
        }
        let wanted = match step {
            Step::Member(name) => Member::Named(name),
            Step::Uuid(uuid) => Member::Uuid(uuid),
            _ => return Err(from.missing(step)),
        };
        let is_wanted = |column: &Column<'_>| matches!(wanted, Member::Uuid(uuid) if column.value.field.is_some_and(|field| field.has_uuid(uuid)));
        if let Some(list) = from.attribute.and_then(|attribute| self.list(attribute)) {
            let found = if let Member::Named(name) = wanted {
                list.field(name)
            } else {
                list.fields.iter().find(|field| is_wanted(&field.column))
            };
            let found = found.map(|field| Target {
                title: field.title,
                ..from
                    .then(field.column.name.clone(), field.column.value.clone())
                    .derived()
            });
            let unknown = |reason: &String| Unresolved::UnknownList {
                list: from.trail.clone(),
                reason: reason.clone(),
            };
            return found.ok_or_else(|| {
                list.gap
                    .as_ref()
                    .map_or_else(|| from.missing(step), unknown)
            });
        }
        if let Some(rows) = &from.value.rows {
            let found = if let Member::Named(name) = wanted {
                rows.column(name)
            } else {
                rows.columns.iter().find(|column| is_wanted(column))
            };
            let missing = || {
                if rows.is_open {
                    Unresolved::Unknown(from.trail.clone())
                } else {
                    from.missing(step)
                }
            };
            return found
                .map(|column| from.then(column.name.clone(), column.value.clone()))
                .ok_or_else(missing);
        }
        match (from.inside, wanted) {
            (Inside::Registers(document), Member::Named(name)) => self
                .record_set(from, document, name)
                .ok_or_else(|| from.missing(step)),
            (Inside::Type, Member::Named(name)) if from.types().has_platform("ConstantsSet") => {
                let constant = self
                    .metadata
                    .object(Kind::Constant, name)
                    .ok_or_else(|| from.missing(step))?;
                Ok(from.then(&constant.name, Typed::of_field(constant)))
            }
            (Inside::Type, _) => self.typed_member(from, step, wanted),
            _ => Err(from.missing(step)),
        }
    }

    fn typed_member(
        &self,
        from: &Target<'a>,
        step: Step<'_>,
        wanted: Member<'_>,
    ) -> Result<Target<'a>, Unresolved> {
        let holds_data = from.has_facet(&[
            Facet::Object,
            Facet::RecordManager,
            Facet::RecordSet,
            Facet::Record,
        ]);
        let is_external = from
            .types()
            .iter()
            .any(|one| matches!(one, Type::Metadata { kind, .. } if kind.is_external_file()));
        let found = match member(self.metadata, &from.value, wanted) {
            // An external file keeps the name that it had when its attribute was typed.
            Err(Miss::Unknown(_)) if is_external && self.object.kind.is_external_file() => {
                member_of(self.metadata, self.object, wanted).ok_or(Miss::Absent(Vec::new()))
            }
            found => found,
        };
        match found {
            Ok(column) => Ok(Target {
                is_derived: from.is_derived || !holds_data,
                ..from.then(column.name, column.value)
            }),
            Err(Miss::Absent(_)) => Err(from.missing(step)),
            Err(Miss::Unknown(what)) => Err(Unresolved::Unknown(what)),
            Err(Miss::Untyped) => Err(Unresolved::Untyped(from.trail.clone())),
        }
    }

    fn record_set(&self, from: &Target<'a>, document: &Node, name: &str) -> Option<Target<'a>> {
        let (kind, name) = document
            .list(Property::RegisterRecords)
            .iter()
            .filter_map(|register| owner(register))
            .find(|(_, known)| same(known, name))?;
        let register = self.metadata.object(kind, name)?;
        let value = Typed::of(Type::Metadata {
            kind,
            facet: Facet::RecordSet,
            name: register.name.clone(),
        });
        Some(from.then(
            &register.name,
            Typed {
                field: Some(register),
                ..value
            },
        ))
    }

    fn provided_member(&self, from: &Target<'a>, name: &str) -> Option<Target<'a>> {
        let script = self.metadata.script();
        let list = from.attribute.and_then(|attribute| self.list(attribute));
        let object_of = |kinds: &[Kind]| {
            from.types().iter().find_map(|one| match one {
                Type::Metadata {
                    kind,
                    facet: Facet::Object,
                    name,
                } if kinds.contains(kind) => Some((*kind, name)),
                _ => None,
            })
        };
        let class = match from.inside {
            Inside::Builtin(class) => Some(class),
            _ if list.is_some() => Some(Class::DynamicList),
            _ if object_of(&[Kind::Report, Kind::ExternalReport]).is_some() => Some(Class::Report),
            _ => Class::of(from.types()),
        };
        if let Some(builtin) = class.and_then(|class| class.member(name)) {
            let items = match from.attribute {
                Some(list) if builtin.english == "Value" => Some(Cow::Borrowed(&list.item_types)),
                _ => None,
            };
            let value = if items.is_some() {
                Typed {
                    types: items,
                    ..Typed::default()
                }
            } else {
                builtin.value
            };
            let inside = builtin.class.map_or(Inside::Type, Inside::Builtin);
            return Some(Target {
                inside,
                ..from.then(script.pick(builtin.russian, builtin.english), value)
            });
        }
        if is_either(name, "СтандартнаяКартинка", "DefaultPicture")
            && list.is_some_and(|list| list.main.is_some())
        {
            return Some(
                from.then(
                    script.pick("СтандартнаяКартинка", "DefaultPicture"),
                    Typed::of(Type::platform("Picture")),
                )
                .derived(),
            );
        }
        if is_either(name, "Движения", "RegisterRecords") {
            let document = object_of(&[Kind::Document])
                .and_then(|(kind, name)| self.metadata.object(kind, name))?;
            // In English: that is how additional columns name these tables.
            return Some(Target {
                inside: Inside::Registers(document),
                ..from.then("RegisterRecords", Typed::default())
            });
        }
        if is_either(name, "Отбор", "Filter") && from.has_facet(&[Facet::RecordSet]) {
            return Some(from.then(script.pick("Отбор", "Filter"), Typed::default()));
        }
        if !from.has_rows() {
            return None;
        }
        if is_either(name, "КоличествоСтрок", "RowsCount") {
            return Some(
                from.then(
                    script.pick("КоличествоСтрок", "RowsCount"),
                    Typed::of(Type::ANY_NUMBER),
                )
                .derived(),
            );
        }
        let column = strip_prefix(name, "Total").or_else(|| strip_prefix(name, "Итог"))?;
        self.declared_member(from, Step::Member(column))
            .ok()
            .map(Target::derived)
    }
}

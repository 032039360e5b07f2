//! `ЗНАЧЕНИЕ(…)`, `ТИП(…)`, and the tables that stand for a type in a cast.

use super::Checker;
use crate::language::primitive;
use crate::language::tree::{Name, is_placeholder};
use crate::model::name::{is_either, nearest, same};
use crate::model::{Facet, Kind, Node, Type};
use crate::resolve::Typed;

type Bilingual = (&'static str, &'static str);

/// The platform's enumerations that a query may name, with their values.
const SYSTEM: &[(Bilingual, &[Bilingual])] = &[
    (
        ("ВидДвиженияНакопления", "AccumulationRecordType"),
        &[("Приход", "Receipt"), ("Расход", "Expense")],
    ),
    (
        ("ВидДвиженияБухгалтерии", "AccountingRecordType"),
        &[("Дебет", "Debit"), ("Кредит", "Credit")],
    ),
    (
        ("ВидСчета", "AccountType"),
        &[
            ("Активный", "Active"),
            ("Пассивный", "Passive"),
            ("АктивноПассивный", "ActivePassive"),
        ],
    ),
];

impl<'m> Checker<'m> {
    /// The reference type of the table that `path` names.
    pub(super) fn reference_type(&mut self, path: &[Name<'_>]) -> Typed<'m> {
        let Some(object) = self.referred_object(path) else {
            return Typed::default();
        };
        match path {
            [_, _, points] if is_either(points.text, "Точки", "Points") => {
                route_point_of(object)
            }
            _ => reference_to(object),
        }
    }

    fn referred_object(&mut self, path: &[Name<'_>]) -> Option<&'m Node> {
        let object = self.find_table(path)?.node?;
        let has_references =
            object.kind.has_ref() || matches!(object.kind, Kind::Table | Kind::DimensionTable);
        if !has_references {
            self.report(
                path[0].at,
                format!(
                    "{} has no references, so it is not a type",
                    object.full_name
                ),
                |_| Vec::new(),
            );
        }
        has_references.then_some(object)
    }

    pub(super) fn type_literal(&mut self, path: &[Name<'_>]) -> Typed<'m> {
        let is_absence = matches!(path, [word] if same(word.text, "NULL") || is_either(word.text, "Неопределено", "Undefined"));
        if primitive(path).is_none() && !is_absence {
            self.reference_type(path);
        }
        Typed::of(Type::platform("Type"))
    }

    pub(super) fn constant(&mut self, path: &[Name<'_>]) -> Typed<'m> {
        if path.iter().any(|name| is_placeholder(name.text)) {
            return Typed::default();
        }
        let script = self.metadata.script();
        let owner = &path[..path.len() - 1];
        let value = path[path.len() - 1];
        if let [enumeration] = owner
            && let Some(((_, english), values)) = SYSTEM
                .iter()
                .find(|((russian, english), _)| is_either(enumeration.text, russian, english))
        {
            if !values
                .iter()
                .any(|(russian, english)| is_either(value.text, russian, english))
            {
                let known = values
                    .iter()
                    .map(|&(russian, english)| script.pick(russian, english).to_owned());
                self.report(
                    value.at,
                    format!("{} has no value {}", enumeration.text, value.text),
                    |_| known.collect(),
                );
            }
            return Typed::of(Type::platform(english));
        }
        if path.len() < 3 {
            self.report(
                path[0].at,
                "ЗНАЧЕНИЕ (VALUE) takes a kind, an object and a value, such as \
                 Справочник.Товары.ПустаяСсылка"
                    .to_owned(),
                |_| Vec::new(),
            );
            return Typed::default();
        }
        // Route points are in the flowchart, which a snapshot does not hold.
        if let [process @ .., points] = owner
            && is_either(points.text, "ТочкаМаршрута", "RoutePoint")
            && process.len() == 2
        {
            return self
                .referred_object(process)
                .map(route_point_of)
                .unwrap_or_default();
        }
        let Some(object) = self.referred_object(owner) else {
            return Typed::default();
        };
        let values = || {
            object
                .children
                .iter()
                .filter(|child| matches!(child.kind, Kind::EnumValue | Kind::Predefined))
        };
        if let Some(found) = values().find(|known| known.is_called(value.text)) {
            self.checked.used.push(found);
            self.note_place(value, Some(found));
        } else if !is_either(value.text, "ПустаяСсылка", "EmptyRef")
            && object.is_whole()
            && !object.has_unread_items
        {
            let known = || {
                values()
                    .map(|known| known.name.as_str())
                    .chain([script.pick("ПустаяСсылка", "EmptyRef")])
            };
            self.report_wrong_name(
                value.at,
                format!("{} has no value {}", object.full_name, value.text),
                |_| {
                    let near = nearest(value.text, known().map(|name| (name, name.to_owned())));
                    if near.is_empty() {
                        known().take(10).map(str::to_owned).collect()
                    } else {
                        near
                    }
                },
            );
        }
        reference_to(object)
    }
}

fn route_point_of<'m>(process: &Node) -> Typed<'m> {
    Typed::of(Type::Metadata {
        kind: process.kind,
        facet: Facet::RoutePointRef,
        name: process.name.clone(),
    })
}

fn reference_to<'m>(object: &Node) -> Typed<'m> {
    let names: Vec<_> = object.full_name.split('.').skip(1).step_by(2).collect();
    Typed::of(Type::reference(object.kind, &names.join(".")))
}

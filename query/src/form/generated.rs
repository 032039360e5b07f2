//! The forms that the platform makes for objects that have none.

use onecarta_indexer::model::name::pairs;
use onecarta_indexer::model::{
    DynamicList, Element, ElementKind, Facet, Form, FormAttribute, Kind, Node, Property, Script,
    Setting, Type, Value,
};

use crate::form_role::FormRole;

/// The standard attributes that a generated form shows, in its order.
const ON_OBJECTS: &[&str] = &[
    "Code",
    "Number",
    "Date",
    "Description",
    "Owner",
    "Parent",
    "ValueType",
    "Type",
    "OffBalance",
    "Period",
];
const ON_LISTS: &[&str] = &[
    "Description",
    "Code",
    "Date",
    "Number",
    "Type",
    "Owner",
    "Period",
    "Recorder",
    "LineNumber",
];

pub fn form(script: Script, owner: &Node, role: FormRole) -> Form {
    let builder = FormBuilder { script, owner };
    let is_list = matches!(
        role,
        FormRole::List | FormRole::Choice | FormRole::FolderChoice
    ) || role == FormRole::list_of(owner);
    let (main, elements) = match owner.kind {
        _ if is_list => builder.list(role),
        Kind::Constant => {
            let set = builder.main(
                script.pick("НаборКонстант", "ConstantsSet"),
                Type::platform("ConstantsSet"),
            );
            let field = builder.bound(
                ElementKind::InputField,
                &owner.name,
                format!("{}.{}", set.name, owner.name),
            );
            (set, vec![field])
        }
        _ => builder.object(role),
    };
    let mut form = Form {
        attributes: vec![main],
        ..Form::default()
    };
    form.root
        .children
        .push(builder.bar(script.pick("Форма", "Form")));
    form.root.children.extend(elements);
    if matches!(owner.kind, Kind::Report | Kind::ExternalReport) {
        let name = script.pick("Результат", "Result");
        form.attributes.push(FormAttribute {
            is_main: false,
            ..builder.main(name, Type::platform("SpreadsheetDocument"))
        });
        form.root.children.push(builder.bound(
            ElementKind::from_tag("SpreadSheetDocumentField"),
            name,
            name.to_owned(),
        ));
    }
    form
}

struct FormBuilder<'a> {
    script: Script,
    owner: &'a Node,
}

impl FormBuilder<'_> {
    fn main(&self, name: &str, one: Type) -> FormAttribute {
        FormAttribute {
            name: name.to_owned(),
            types: one.into(),
            is_main: true,
            origin: self.owner.origin,
            ..FormAttribute::default()
        }
    }

    fn element(&self, kind: ElementKind, name: &str) -> Element {
        Element {
            kind,
            name: name.to_owned(),
            origin: self.owner.origin,
            is_generated: true,
            ..Element::default()
        }
    }

    fn bound(&self, kind: ElementKind, name: &str, path: String) -> Element {
        Element {
            path: Some(path),
            ..self.element(kind, name)
        }
    }

    fn bar(&self, owner: &str) -> Element {
        let name = [owner, self.script.pick("КоманднаяПанель", "CommandBar")].concat();
        Element {
            is_companion: true,
            ..self.element(ElementKind::AutoCommandBar, &name)
        }
    }

    fn table(&self, name: &str, path: String, columns: Vec<Element>) -> Element {
        let menu = Element {
            is_companion: true,
            ..self.element(
                ElementKind::ContextMenu,
                &[name, self.script.pick("КонтекстноеМеню", "ContextMenu")].concat(),
            )
        };
        Element {
            children: [menu, self.bar(name)].into_iter().chain(columns).collect(),
            ..self.bound(ElementKind::Table, name, path)
        }
    }

    /// The elements of `holder`'s fields. Paths name standard attributes in English, as stored ones
    /// do.
    fn fields(
        &self,
        holder: &Node,
        standard: &[&str],
        prefix: &str,
        path: &str,
        role: FormRole,
    ) -> Vec<Element> {
        let is_list = standard == ON_LISTS;
        let is_shown = |field: &&Node| {
            let is_for_role = match field.word(Property::FieldUse) {
                "ForItem" => role != FormRole::Folder && role != FormRole::FolderChoice,
                "ForFolder" => role != FormRole::Object,
                _ => true,
            };
            let is_storage = field
                .types
                .as_ref()
                .is_some_and(|types| types.has_platform("ValueStorage"));
            field.kind != Kind::StandardAttribute
                && !field.is_hidden_separator()
                && is_for_role
                && !is_storage
        };
        let standard = standard.iter().filter_map(|english| {
            Some((holder.child(Kind::StandardAttribute, english)?, *english))
        });
        let element = |(field, stored): (&Node, &str)| {
            let kind = match &field.types {
                _ if is_list || stored == "LineNumber" => ElementKind::LabelField,
                Some(types) if *types == Type::Boolean.into() => ElementKind::CheckBoxField,
                _ => ElementKind::InputField,
            };
            let element = self.bound(
                kind,
                &[prefix, &field.name].concat(),
                format!("{path}.{stored}"),
            );
            Element {
                origin: field.origin,
                ..element
            }
        };
        standard
            .chain(
                holder
                    .fields()
                    .filter(is_shown)
                    .map(|field| (field, field.name.as_str())),
            )
            .map(element)
            .collect()
    }

    fn object(&self, role: FormRole) -> (FormAttribute, Vec<Element>) {
        let (name, facet) = match (self.owner.kind, role) {
            (_, FormRole::Record) => (self.script.pick("Запись", "Record"), Facet::RecordManager),
            (Kind::Report | Kind::ExternalReport, _) => {
                (self.script.pick("Отчет", "Report"), Facet::Object)
            }
            _ => (self.script.pick("Объект", "Object"), Facet::Object),
        };
        let producer = pairs(&self.owner.full_name)
            .map(|(_, name)| name)
            .collect::<Vec<_>>()
            .join(".");
        let mut elements = self.fields(self.owner, ON_OBJECTS, "", name, role);
        for section in self.owner.sections().filter(|section| {
            role != FormRole::Folder || section.word(Property::FieldUse) != "ForItem"
        }) {
            let path = format!("{name}.{}", section.name);
            let standard = [
                "LineNumber",
                "ExtDimensionType",
                "TurnoversOnly",
                "CalculationType",
            ];
            elements.push(self.table(
                &section.name,
                path.clone(),
                self.fields(section, &standard, &section.name, &path, FormRole::Object),
            ));
        }
        (
            self.main(
                name,
                Type::Metadata {
                    kind: self.owner.kind,
                    facet,
                    name: producer,
                },
            ),
            elements,
        )
    }

    fn list(&self, role: FormRole) -> (FormAttribute, Vec<Element>) {
        let name = self.script.pick("Список", "List");
        let columns = match self.owner.kind {
            Kind::Enum | Kind::FilterCriterion => {
                vec![self.bound(
                    ElementKind::LabelField,
                    self.script.pick("Ссылка", "Ref"),
                    format!("{name}.Ref"),
                )]
            }
            _ => self.fields(self.owner, ON_LISTS, "", name, role),
        };
        let mut table = self.table(name, name.to_owned(), columns);
        table
            .settings
            .set(Setting::CommandBarLocation, Value::Word("None".to_owned()));
        if matches!(role, FormRole::Choice | FormRole::FolderChoice) {
            table.settings.set(Setting::ChoiceMode, Value::Flag(true));
        }
        let list = DynamicList {
            main_table: Some(self.owner.full_name.clone()),
            fills_fields: true,
            ..DynamicList::default()
        };
        (
            FormAttribute {
                list: Some(Box::new(list)),
                ..self.main(name, Type::platform("DynamicList"))
            },
            vec![table],
        )
    }
}

//! A form's file, with its attributes and commands.

use onecarta_indexer::model::{Facet, Kind, Type};
use onecarta_indexer::read::{Place, Sidecar};

use super::dialect::{Dialect, NewFile};
use super::element::{ElementWriter, ext_info, handler_tags, named};
use super::form_parts::{Form, FormAttribute, FormCommand, List, Role};
use super::properties::{all_properties, edt_path};
use super::value::Values;
use crate::tables::Class;
use crate::xml::{Tag, arrange, declare};

/// An adopted form's own attributes and commands are numbered from here.
const FIRST_ID_IN_EXTENSION: i64 = 1_000_001;

/// The parts of a list's settings that users may change, with the ids that every new list has.
const USER_SETTINGS: [(&str, &str); 3] = [
    ("filter", "dfcece9d-5077-440b-b6b3-45a5cb4538eb"),
    ("order", "88619765-ccb3-46c6-ac52-38e9c992ebd4"),
    (
        "conditionalAppearance",
        "b75fecce-942b-4aed-abc9-e6a02e460fb3",
    ),
];
const GROUPING_ID: &str = "911b6018-f537-43e8-a417-da56b22f9aec";

pub fn form_files(dialect: &Dialect, place: &Place, form: &Form) -> Vec<NewFile> {
    let path = place.sidecar(Sidecar::Form);
    if !dialect.is_edt() {
        let schema = if dialect.version.minor >= 12 {
            "dcssch"
        } else {
            ""
        };
        let prefixes =
            format!("app cfg dcscor {schema} dcsset ent lf style sys v8 v8ui web win xr xs xsi");
        let base = form
            .base
            .iter()
            .map(|base| dialect.versioned(Tag::holding("BaseForm", content(dialect, base))));
        let root = dialect.versioned(dialect.root("Form", "8.3/xcf/logform", &prefixes));
        return vec![dialect.platform_file(path, &root.with(content(dialect, form)).with(base))];
    }
    let file = |path, form| {
        dialect.edt_file(
            path,
            &declare(Tag::new("form:Form"), "xsi core form").with(content(dialect, form)),
        )
    };
    let mut files = vec![file(path, form)];
    files.extend(form.base.iter().map(|base| file(place.base_form(), base)));
    for list in form
        .attributes
        .iter()
        .filter(|attribute| attribute.list.is_some())
    {
        let prefixes = "xsi xs v8 v8ui style sys web win dcscor";
        let root = dialect.root("Settings", "8.1/data-composition-system/settings", prefixes);
        let path = place.beside(&format!(
            "Attributes/{}/ExtInfo/ListSettings.dcss",
            list.name
        ));
        files.push(dialect.ended_platform_file(path, &root.with(list_settings(""))));
    }
    files
}

/// The properties of a part of this class, with `more`, in the format's order.
fn part(dialect: &Dialect, class: &str, values: &Values, mut more: Vec<Tag>) -> Vec<Tag> {
    let Some(class) = Class::of_form_part(class) else {
        return more;
    };
    more.append(&mut all_properties(dialect, class, values).own);
    arrange(
        more,
        &dialect.pick(class.designer_order(), class.edt_order()),
    )
}

fn content(dialect: &Dialect, form: &Form) -> Vec<Tag> {
    let mut writer = ElementWriter::after(dialect, 0);
    // Elements first, so that in an adopted form a new button does not shift their ids.
    let mut tags = writer.children(&form.elements);
    tags.push(writer.form_bar(&form.bar));
    tags.append(&mut handler_tags(dialect, &form.handlers));
    tags.append(&mut by_main_attribute(dialect, form));

    let first_id = if form.base.is_some() {
        FIRST_ID_IN_EXTENSION
    } else {
        1
    };
    let attributes = (first_id..)
        .zip(&form.attributes)
        .map(|(id, one)| form_attribute(dialect, one, id));
    let commands = (first_id..)
        .zip(&form.commands)
        .map(|(id, one)| command(dialect, one, id));
    if dialect.is_edt() {
        tags.extend(attributes.chain(commands));
        tags.push(Tag::holding(
            "commandInterface",
            Tag::leaves("navigationPanel commandBar"),
        ));
    } else {
        tags.push(Tag::holding("Attributes", attributes));
        tags.extend(Tag::holding("Commands", commands).unless_empty());
    }
    part(dialect, "Form", &form.values, tags)
}

/// The properties that the type of the main attribute brings.
fn by_main_attribute(dialect: &Dialect, form: &Form) -> Vec<Tag> {
    let main = form
        .attributes
        .iter()
        .find(|one| one.values.word("MainAttribute") == "true");
    let Some([one]) = main.and_then(|main| main.values.types("Type")) else {
        return Vec::new();
    };
    let (for_folders, edt_for_folders) = match form.role {
        Role::Items => ("UseForFoldersAndItems=Items", ""),
        Role::Folders => (
            "UseForFoldersAndItems=Folders",
            "useForFoldersAndItems=Folders",
        ),
    };
    let (class, designer, edt) = match one {
        Type::Platform(name) if name == "DynamicList" => ("DynamicList", "", ""),
        Type::Platform(name) if name == "ConstantsSet" => ("Constants", "", ""),
        Type::Metadata {
            facet: Facet::RecordManager,
            ..
        } => ("InformationRegisterManager", "", ""),
        Type::Metadata {
            facet: Facet::Object,
            kind,
            ..
        } => match kind {
            Kind::Catalog | Kind::ChartOfCharacteristicTypes => {
                (kind.tag(), for_folders, edt_for_folders)
            }
            Kind::Document => (
                "Document",
                "AutoTime=CurrentOrLast UsePostingMode=Auto RepostOnWrite=true",
                "repostOnWrite=true",
            ),
            Kind::Task => ("Task", "", ""),
            // EDT spells it with one `s`.
            Kind::BusinessProcess => ("BusinessProces", "", ""),
            Kind::Report | Kind::ExternalReport => {
                ("Report", "ReportFormType=Main AutoShowState=Auto", "")
            }
            _ => ("Object", "", ""),
        },
        _ => return Vec::new(),
    };
    if dialect.is_edt() {
        return vec![ext_info(&format!("{class}FormExtInfo")).with(Tag::leaves(edt))];
    }
    Tag::leaves(designer)
}

pub fn form_attribute(dialect: &Dialect, attribute: &FormAttribute, id: i64) -> Tag {
    attribute_called(
        dialect,
        dialect.pick("Attribute", "attributes"),
        attribute,
        id,
    )
}

fn attribute_called(dialect: &Dialect, tag: &str, attribute: &FormAttribute, id: i64) -> Tag {
    let columns = |columns: &[FormAttribute]| -> Vec<Tag> {
        let tag = dialect.pick("Column", "columns");
        (1..)
            .zip(columns)
            .map(|(id, column)| attribute_called(dialect, tag, column, id))
            .collect()
    };
    let (head, mut tags) = named(dialect, tag, &attribute.name, id);
    let mut all_columns = columns(&attribute.columns);
    for (table, added) in &attribute.extra_columns {
        let group = dialect.pick(
            Tag::new("AdditionalColumns").attribute("table", table),
            Tag::holding("additionalColumns", [edt_path("tablePath", table)]),
        );
        all_columns.push(group.with(columns(added)));
    }
    if dialect.is_edt() {
        tags.append(&mut all_columns);
    } else {
        tags.extend(Tag::holding("Columns", all_columns).unless_empty());
    }
    tags.extend(attribute.list.iter().map(|one| list(dialect, one)));
    head.with(part(dialect, "Attribute", &attribute.values, tags))
}

fn list(dialect: &Dialect, List { main_table, query }: &List) -> Tag {
    let text = query
        .iter()
        .map(|query| Tag::leaf(dialect.pick("QueryText", "queryText"), query));
    if dialect.is_edt() {
        return ext_info("DynamicListExtInfo")
            .with(text)
            .with([Tag::leaf("mainTable", main_table)])
            .with(Tag::leaves(
                "dynamicDataRead=true autoFillAvailableFields=true",
            ))
            .with(query.iter().map(|_| Tag::leaf("customQuery", "true")))
            .with(Tag::leaves(
                "autoSaveUserSettings=true getInvisibleFieldPresentations=true",
            ));
    }
    Tag::holding(
        "Settings",
        Tag::leaves(&format!(
            "ManualQuery={} DynamicDataRead=true",
            query.is_some()
        )),
    )
    .typed("DynamicList")
    .with(text)
    .with([
        Tag::leaf("MainTable", main_table),
        Tag::holding("ListSettings", list_settings("dcsset:")),
    ])
}

fn list_settings(prefix: &str) -> Vec<Tag> {
    let mut tags = Vec::new();
    for (name, id) in USER_SETTINGS {
        let pairs = format!("{prefix}viewMode=Normal {prefix}userSettingID={id}");
        tags.push(Tag::holding([prefix, name].concat(), Tag::leaves(&pairs)));
    }
    tags.append(&mut Tag::leaves(&format!(
        "{prefix}itemsViewMode=Normal {prefix}itemsUserSettingID={GROUPING_ID}"
    )));
    tags
}

fn command(dialect: &Dialect, command: &FormCommand, id: i64) -> Tag {
    let (head, mut tags) = named(
        dialect,
        dialect.pick("Command", "formCommands"),
        &command.name,
        id,
    );
    let handler = Tag::holding("handler", [Tag::leaf("name", &command.action)]);
    tags.push(dialect.pick(
        Tag::leaf("Action", &command.action),
        Tag::holding("action", [handler]).typed("form:FormCommandHandlerContainer"),
    ));
    head.with(part(dialect, "Command", &command.values, tags))
}

//! A form's file, with its attributes and commands.

use onecarta_indexer::model::{Facet, Kind, Type};
use onecarta_indexer::read::{Place, Sidecar};

use super::dialect::{Dialect, NewFile};
use super::element::{ElementWriter, action_tag, ext_info, handler_tags, named};
use super::form_parts::{Form, FormAttribute, FormCommand, Role};
use super::items::edt_path;
use super::properties::all_properties;
use super::value::{Value, Values};
use crate::tables::Class;
use crate::xml::{Tag, arrange, declare};

/// An adopted form's own attributes and commands are numbered from here.
pub const FIRST_ID_IN_EXTENSION: i64 = 1_000_001;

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
        files.push(list_settings_file(dialect, place, &list.name));
    }
    files
}

/// EDT keeps a dynamic list's settings apart from its form.
pub fn list_settings_file(dialect: &Dialect, form: &Place, list: &str) -> NewFile {
    let prefixes = "xsi xs v8 v8ui style sys web win dcscor";
    let root = dialect.root("Settings", "8.1/data-composition-system/settings", prefixes);
    let path = form.beside(&format!("Attributes/{list}/ExtInfo/ListSettings.dcss"));
    dialect.ended_platform_file(path, &root.with(list_settings("")))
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
    let (mut handlers, mut details) = handler_tags(dialect, "Form", &form.handlers);
    tags.append(&mut handlers);
    let (edt_class, defaults) = by_main_attribute(form);
    let values = form.values.clone().or(Values::of(defaults));
    if let Some(class) =
        Class::of_form_part("Form").filter(|_| dialect.is_edt() && !edt_class.is_empty())
    {
        details.append(&mut all_properties(dialect, class, &values).details);
        tags.push(
            ext_info(&format!("{edt_class}FormExtInfo"))
                .with(arrange(details, &class.details_order())),
        );
    }

    let first_id = if form.base.is_some() {
        FIRST_ID_IN_EXTENSION
    } else {
        1
    };
    let attributes = (first_id..).zip(&form.attributes).map(|(id, one)| {
        attribute_called(dialect, dialect.pick("Attribute", "attributes"), one, id)
    });
    let commands = (first_id..)
        .zip(&form.commands)
        .map(|(id, one)| form_command(dialect, one, id));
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
    part(dialect, "Form", &values, tags)
}

/// What the type of the main attribute brings: EDT's class of the form, and properties.
fn by_main_attribute(form: &Form) -> (&'static str, &'static str) {
    let main = form
        .attributes
        .iter()
        .find(|one| one.values.word("MainAttribute") == "true");
    let Some([one]) = main.and_then(|main| main.values.types("Type")) else {
        return ("", "");
    };
    let for_folders = match form.role {
        Role::Items => "UseForFoldersAndItems=Items",
        Role::Folders => "UseForFoldersAndItems=Folders",
    };
    match one {
        Type::Platform(name) if name == "DynamicList" => ("DynamicList", ""),
        Type::Platform(name) if name == "ConstantsSet" => ("Constants", ""),
        Type::Metadata {
            facet: Facet::RecordManager,
            ..
        } => ("InformationRegisterManager", ""),
        Type::Metadata {
            facet: Facet::Object,
            kind,
            ..
        } => match kind {
            Kind::Catalog | Kind::ChartOfCharacteristicTypes => (kind.tag(), for_folders),
            Kind::Document => (
                "Document",
                "AutoTime=CurrentOrLast UsePostingMode=Auto RepostOnWrite=true",
            ),
            Kind::Task => ("Task", ""),
            // EDT spells it with one `s`.
            Kind::BusinessProcess => ("BusinessProces", ""),
            Kind::Report | Kind::ExternalReport => (
                "Report",
                "ReportFormType=Main AutoShowState=Auto ReportResultViewMode=Auto ViewModeApplicationOnSetReportResult=Auto",
            ),
            _ => ("Object", ""),
        },
        _ => ("", ""),
    }
}

/// An attribute or a column, by the format's `tag`.
pub fn attribute_called(dialect: &Dialect, tag: &str, attribute: &FormAttribute, id: i64) -> Tag {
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
        all_columns.push(extra_columns(dialect, table, columns(added)));
    }
    if dialect.is_edt() {
        tags.append(&mut all_columns);
    } else {
        tags.extend(Tag::holding("Columns", all_columns).unless_empty());
    }
    tags.extend(attribute.list.iter().map(|values| list(dialect, values)));
    let mut values = attribute.values.clone();
    let is = |name: &str| attribute.values.types("Type") == Some(&[Type::platform(name)]);
    if is("ValueList") {
        values = values.or(Values::default().with("ItemType", Value::Types(Vec::new())));
    }
    if let Some(class) = Class::of_form_part("Attribute").filter(|_| dialect.is_edt()) {
        let own = ["ValueList", "SpreadsheetDocument"]
            .into_iter()
            .find(|name| is(name));
        let details = all_properties(dialect, class, &values).details;
        tags.extend(own.map(|name| ext_info(&format!("{name}ExtInfo")).with(details)));
    }
    head.with(part(dialect, "Attribute", &values, tags))
}

/// The columns that a form adds to a table inside its attribute.
pub fn extra_columns(dialect: &Dialect, table: &str, columns: Vec<Tag>) -> Tag {
    let group = dialect.pick(
        Tag::new("AdditionalColumns").attribute("table", table),
        Tag::holding("additionalColumns", [edt_path("tablePath", table)]),
    );
    group.with(columns)
}

fn list(dialect: &Dialect, values: &Values) -> Tag {
    let has = |tag: &str| Value::word((!values.word(tag).is_empty()).to_string());
    let usual = Values::default()
        .with("ManualQuery", has("QueryText"))
        .with("DynamicDataRead", has("MainTable"));
    let values = values.clone().or(usual);
    if dialect.is_edt() {
        return ext_info("DynamicListExtInfo").with(part(
            dialect,
            "DynamicList",
            &values,
            Vec::new(),
        ));
    }
    let settings = Tag::holding("ListSettings", list_settings("dcsset:"));
    Tag::holding(
        "Settings",
        part(dialect, "DynamicList", &values, vec![settings]),
    )
    .typed("DynamicList")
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

pub fn form_command(dialect: &Dialect, command: &FormCommand, id: i64) -> Tag {
    let (head, mut tags) = named(
        dialect,
        dialect.pick("Command", "formCommands"),
        &command.name,
        id,
    );
    tags.extend((!command.action.is_empty()).then(|| action_tag(dialect, &command.action, None)));
    head.with(part(dialect, "Command", &command.values, tags))
}

pub fn form_parameter(dialect: &Dialect, name: &str, values: &Values) -> Tag {
    if dialect.is_edt() {
        return Tag::holding(
            "parameters",
            part(dialect, "Parameter", values, vec![Tag::leaf("name", name)]),
        );
    }
    Tag::holding("Parameter", part(dialect, "Parameter", values, Vec::new()))
        .attribute("name", name)
}

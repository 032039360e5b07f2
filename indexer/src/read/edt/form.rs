//! `Form.form`.

use std::borrow::Cow;

use crate::model::{Element, ElementKind, Form, LayerId, Setting, Value};
use crate::non_empty;
use crate::read::form_settings::{self, Settings};
use crate::read::xml::{Result, Tag, Xml};
use crate::read::{form_parts, interface, values};

/// What EDT means by leaving a setting out, where the Configurator means something else.
const OMITTED: &[(Setting, &str)] = &[
    (Setting::Autofill, "false"),
    (Setting::AutoTitle, "false"),
    (Setting::ShowTitle, "false"),
    (Setting::TextEdit, "false"),
    (Setting::Header, "false"),
    (Setting::ChangeRowSet, "false"),
    (Setting::ChangeRowOrder, "false"),
    (Setting::Group, "Horizontal"),
    (Setting::Behavior, "Usual"),
    (Setting::EditMode, "Directly"),
    (Setting::PagesRepresentation, "None"),
    (Setting::TitleLocation, "Auto"),
];

pub fn form<'a>(xml: &mut Xml<'a>, tag: &Tag<'a>, origin: LayerId) -> Result<Form> {
    let mut read = Form {
        root: Element {
            origin,
            line: xml.line(),
            ..Element::default()
        },
        ..Form::default()
    };
    let mut settings = Settings::new();
    while let Some(child) = xml.child(tag)? {
        match child.name() {
            "attributes" => read
                .attributes
                .push(form_parts::attribute(xml, &child, origin)?),
            "parameters" => read
                .parameters
                .push(form_parts::attribute(xml, &child, origin)?),
            "commandInterface" => read.hidden_commands = interface::hidden_commands(xml, &child)?,
            "formCommands" => read
                .commands
                .push(form_parts::command(xml, &child, origin)?),
            _ => element_part(xml, &child, &mut read.root, &mut settings)?,
        }
    }
    finish(&mut read.root, &mut settings, 0);
    Ok(read)
}

/// `settings` is one stack for the whole tree, to spare an allocation per element.
fn element<'a>(
    xml: &mut Xml<'a>,
    tag: &Tag<'a>,
    companion: Option<ElementKind>,
    origin: LayerId,
    settings: &mut Settings,
) -> Result<Element> {
    let mut read = Element {
        is_companion: companion.is_some(),
        origin,
        line: xml.line(),
        ..Element::default()
    };
    let first_setting = settings.len();
    let mut subtype = Cow::Borrowed("");
    while let Some(child) = xml.child(tag)? {
        match child.name() {
            "name" => read.name = xml.name(&child)?,
            "id" => read.id = xml.number(&child)?,
            "type" => subtype = xml.word(&child)?,
            _ => element_part(xml, &child, &mut read, settings)?,
        }
    }
    read.kind =
        companion.unwrap_or_else(|| kind(&tag.attribute("xsi:type").unwrap_or_default(), &subtype));
    if read.kind == ElementKind::Button {
        settings.push((Setting::ButtonType, Value::Word(subtype.into_owned())));
    }
    finish(&mut read, settings, first_setting);
    Ok(read)
}

fn kind(class: &str, subtype: &str) -> ElementKind {
    match (class.rsplit(':').next().unwrap_or(class), subtype) {
        ("Button", _) => ElementKind::Button,
        ("Table", _) => ElementKind::Table,
        ("Decoration", "Label") => ElementKind::LabelDecoration,
        ("Decoration", "" | "Picture") => ElementKind::PictureDecoration,
        ("FormGroup", "") => ElementKind::ButtonGroup,
        ("Addition", "") => ElementKind::SearchStringAddition,
        (_, "SpreadsheetDocumentField") => ElementKind::from_tag("SpreadSheetDocumentField"),
        (class, "") => ElementKind::from_tag(class),
        (_, subtype) => ElementKind::from_tag(subtype),
    }
}

fn element_part<'a>(
    xml: &mut Xml<'a>,
    tag: &Tag<'a>,
    owner: &mut Element,
    settings: &mut Settings,
) -> Result<()> {
    let companion = match tag.name() {
        "items" => None,
        "extendedTooltip" => Some(ElementKind::ExtendedTooltip),
        "contextMenu" => Some(ElementKind::ContextMenu),
        "autoCommandBar" => Some(ElementKind::AutoCommandBar),
        "searchStringAddition" => Some(ElementKind::SearchStringAddition),
        "viewStatusAddition" => Some(ElementKind::ViewStatusAddition),
        "searchControlAddition" => Some(ElementKind::SearchControlAddition),
        "selectedItemsActionsPanel" => Some(ElementKind::from_tag("SelectedItemsActionsPanel")),
        _ => return property(xml, tag, owner, settings),
    };
    owner
        .children
        .push(element(xml, tag, companion, owner.origin, settings)?);
    Ok(())
}

fn property<'a>(
    xml: &mut Xml<'a>,
    tag: &Tag<'a>,
    owner: &mut Element,
    settings: &mut Settings,
) -> Result<()> {
    match tag.name() {
        "title" => values::localized(xml, tag, &mut owner.title)?,
        "dataPath" => (owner.path, owner.is_stale) = form_settings::data_path(xml, tag)?,
        "commandName" => owner.command = non_empty(xml.name(tag)?),
        "handlers" => owner
            .handlers
            .push(form_parts::handler(xml, tag, owner.origin)?),
        "extInfo" => {
            while let Some(child) = xml.child(tag)? {
                element_part(xml, &child, owner, settings)?;
            }
        }
        _ => form_settings::setting(xml, tag, settings)?,
    }
    Ok(())
}

fn finish(element: &mut Element, settings: &mut Settings, first: usize) {
    let written = settings[first..]
        .iter()
        .fold(0u64, |mask, (setting, _)| mask | 1 << *setting as u32);
    let is_written = |setting: Setting| written & 1 << setting as u32 != 0;
    // Newer EDT writes none of these three on a companion, and that does not hide it.
    let is_silent = element.is_companion
        && ![Setting::Visible, Setting::Enabled, Setting::UserVisible]
            .into_iter()
            .any(is_written);
    let representation = match element.kind {
        ElementKind::UsualGroup => "None",
        ElementKind::Table => "List",
        _ => "Text",
    };
    let state: &[_] = match element.kind {
        _ if is_silent => &[],
        ElementKind::Form => &[(Setting::Enabled, "false")],
        _ => &[(Setting::Visible, "false"), (Setting::Enabled, "false")],
    };
    for &(setting, meaning) in OMITTED
        .iter()
        .chain(state)
        .chain(&[(Setting::Representation, representation)])
    {
        if !is_written(setting)
            && setting
                .default_for(&element.kind)
                .is_some_and(|default| default != meaning)
        {
            settings.push((
                setting,
                if meaning == "false" {
                    Value::Flag(false)
                } else {
                    Value::Word(meaning.to_owned())
                },
            ));
        }
    }
    form_settings::finish(element, settings.drain(first..));
}

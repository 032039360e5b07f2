//! The settings of form elements, in the tags of either format.

use super::values;
use super::xml::{Result, Tag, Xml};
use crate::model::{Choice, Element, ElementKind, Setting, Value};
use crate::non_empty;

/// How a setting is written.
#[derive(Clone, Copy)]
enum Written {
    Flag,
    Number,
    Word,
    Path,
    Text,
    Names,
    Access,
    Choices,
}

/// The setting that a tag of either format holds.
#[rustfmt::skip]
fn setting_of(tag: &str) -> Option<(Setting, Written)> {
    use Setting::*;
    Some(match tag {
        "Visible" | "visible" => (Visible, Written::Flag),
        "Enabled" | "enabled" => (Enabled, Written::Flag),
        "ReadOnly" | "readOnly" => (ReadOnly, Written::Flag),
        "UserVisible" | "userVisible" => (UserVisible, Written::Access),
        "ToolTip" | "toolTip" => (ToolTip, Written::Text),
        "InputHint" | "inputHint" => (InputHint, Written::Text),
        "TitleLocation" | "titleLocation" => (TitleLocation, Written::Word),
        "ShowTitle" | "showTitle" => (ShowTitle, Written::Flag),
        "AutoTitle" | "autoTitle" => (AutoTitle, Written::Flag),
        "Width" | "width" => (Width, Written::Number),
        "Height" | "height" => (Height, Written::Number),
        "Group" | "group" => (Group, Written::Word),
        "Representation" | "representation" => (Representation, Written::Word),
        "Behavior" | "behavior" => (Behavior, Written::Word),
        "Collapsed" | "collapsed" => (Collapsed, Written::Flag),
        "PagesRepresentation" | "pagesRepresentation" => (PagesRepresentation, Written::Word),
        "Autofill" | "autoFill" => (Autofill, Written::Flag),
        "CommandSource" | "commandSource" => (CommandSource, Written::Word),
        "CommandBarLocation" | "commandBarLocation" => (CommandBarLocation, Written::Word),
        "CommandSet" | "excludedCommands" => (ExcludedCommands, Written::Names),
        "Type" => (ButtonType, Written::Word),
        "DefaultButton" | "defaultButton" => (DefaultButton, Written::Flag),
        "LocationInCommandBar" | "locationInCommandBar" => (LocationInCommandBar, Written::Word),
        "MultiLine" | "multiLine" => (MultiLine, Written::Flag),
        "PasswordMode" | "passwordMode" => (PasswordMode, Written::Flag),
        "TextEdit" | "textEdit" => (TextEdit, Written::Flag),
        "EditMode" | "editMode" => (EditMode, Written::Word),
        "ListChoiceMode" | "listChoiceMode" => (ListChoiceMode, Written::Flag),
        "ChoiceList" | "choiceList" => (ChoiceList, Written::Choices),
        "QuickChoice" | "quickChoice" => (QuickChoice, Written::Flag),
        "AutoMarkIncomplete" | "autoMarkIncomplete" => (AutoMarkIncomplete, Written::Flag),
        // The Configurator misspells this one on label fields.
        "Hyperlink" | "Hiperlink" | "hyperlink" => (Hyperlink, Written::Flag),
        "ChangeRowSet" | "changeRowSet" => (ChangeRowSet, Written::Flag),
        "ChangeRowOrder" | "changeRowOrder" => (ChangeRowOrder, Written::Flag),
        "Header" | "header" => (Header, Written::Flag),
        "ChoiceMode" | "choiceMode" => (ChoiceMode, Written::Flag),
        "FooterDataPath" | "footerDataPath" => (FooterDataPath, Written::Path),
        "TitleDataPath" | "titleDataPath" => (TitleDataPath, Written::Path),
        "RowPictureDataPath" | "rowPictureDataPath" => (RowPictureDataPath, Written::Path),
        "WindowOpeningMode" | "windowOpeningMode" => (WindowOpeningMode, Written::Word),
        _ => return None,
    })
}

/// The settings of one element as they are written, before its kind says which of them matter.
pub type Settings = Vec<(Setting, Value)>;

/// Reads `tag` into `written` if it is a setting that snapshots keep.
pub fn setting<'a>(xml: &mut Xml<'a>, tag: &Tag<'a>, written: &mut Settings) -> Result<()> {
    let Some((setting, how)) = setting_of(tag.name()) else {
        return Ok(());
    };
    let value = match how {
        Written::Flag => match &*xml.word(tag)? {
            "true" => Value::Flag(true),
            "false" => Value::Flag(false),
            _ => return Ok(()),
        },
        Written::Number => Value::Number(xml.word(tag)?.parse().unwrap_or(0)),
        Written::Word => Value::Word(xml.name(tag)?),
        Written::Path => Value::Word(data_path(xml, tag)?.0.unwrap_or_default()),
        Written::Text => Value::Text(values::text(xml, tag)?),
        Written::Names => Value::List(values::references(xml, tag)?),
        Written::Access => Value::Access(values::access(xml, tag)?),
        Written::Choices => Value::Choices(choices(xml, tag)?),
    };
    written.push((setting, value));
    Ok(())
}

/// Gives `element` the settings that matter for its kind, and puts its parts in one order for both
/// formats.
pub fn finish(element: &mut Element, written: impl Iterator<Item = (Setting, Value)>) {
    for (setting, value) in
        written.filter(|(setting, value)| setting.is_notable(&element.kind, value))
    {
        element.settings.add(setting, value);
    }
    if let [_, _, ..] = element.settings.list(Setting::ExcludedCommands) {
        let mut excluded = element.settings.list(Setting::ExcludedCommands).to_vec();
        excluded.sort();
        element
            .settings
            .set(Setting::ExcludedCommands, Value::List(excluded));
    }
    element
        .handlers
        .retain(|handler| !handler.procedure.is_empty());
    element.handlers.sort();
    element
        .children
        .sort_by_key(|child| match (child.is_companion, &child.kind) {
            (false, _) => 7,
            (_, ElementKind::ContextMenu) => 0,
            (_, ElementKind::AutoCommandBar) => 1,
            (_, ElementKind::ExtendedTooltip) => 2,
            (_, ElementKind::SearchStringAddition) => 3,
            (_, ElementKind::ViewStatusAddition) => 4,
            (_, ElementKind::SearchControlAddition) => 5,
            _ => 6,
        });
}

/// A data path without its `~`, and whether it had one.
pub fn data_path<'a>(xml: &mut Xml<'a>, tag: &Tag<'a>) -> Result<(Option<String>, bool)> {
    let mut path = String::new();
    if !xml.has_children(tag) {
        path = xml.name(tag)?;
    }
    while let Some(child) = xml.child(tag)? {
        match child.name() {
            "segments" => path.extend([if path.is_empty() { "" } else { "." }, &xml.word(&child)?]),
            // Some EDT versions write one path for each script language. They all lead to the same
            // thing.
            "paths" if path.is_empty() => return data_path(xml, &child),
            _ => {}
        }
    }
    let is_stale = path.starts_with('~');
    if is_stale {
        path.remove(0);
    }
    Ok((non_empty(path), is_stale))
}

fn choices<'a>(xml: &mut Xml<'a>, tag: &Tag<'a>) -> Result<Vec<Choice>> {
    if tag.name() == "choiceList" {
        return Ok(vec![choice(xml, tag)?]);
    }
    let mut all = Vec::new();
    while let Some(item) = xml.child(tag)? {
        if let Some(entry) = xml.find(&item, "Value")? {
            all.push(choice(xml, &entry)?);
        }
    }
    Ok(all)
}

fn choice<'a>(xml: &mut Xml<'a>, tag: &Tag<'a>) -> Result<Choice> {
    let mut choice = Choice::default();
    while let Some(child) = xml.child(tag)? {
        match child.name() {
            "Presentation" | "presentation" => values::localized(xml, &child, &mut choice.title)?,
            "Value" => choice.value = xml.string(&child)?,
            "value" => {
                choice.value = match xml.find(&child, "value")? {
                    Some(value) => xml.string(&value)?,
                    None if child.is_typed("BooleanValue") => "false".to_owned(),
                    None if child.is_typed("AccountTypeValue") => "Active".to_owned(),
                    None => String::new(),
                }
            }
            _ => {}
        }
    }
    Ok(choice)
}

//! Adding and moving a form's elements.

use onecarta_indexer::model::name::{as_title, same};
use onecarta_indexer::model::{ElementKind, Facet, Type};
use onecarta_indexer::resolve::Target;
use onecarta_query::Result;

use super::body::{FormBody, bind_path, class_of_part, types_of};
use super::handlers::{bind, take_bindings};
use super::wizard::field_kind;
use crate::editing::{Editing, random_id};
use crate::edits::placing::{Beside, find};
use crate::error::{invalid, refused};
use crate::locate::{called, element_kind, form_elements, is_companion, last_id, name_of};
use crate::request::Position;
use crate::settings::{Setting, take_word, values_of};
use crate::tables::Class;
use crate::write::{Dialect, ElementWriter, FormElement, Role, Rows, Value};
use crate::xml::{Element, Patch, Tag};

/// These hold commands, and nothing else.
const BARS: [&str; 5] = [
    "AutoCommandBar",
    "ContextMenu",
    "CommandBar",
    "Popup",
    "ButtonGroup",
];

/// The fields that show a value of these types.
const OF_DOCUMENTS: [(&str, &str); 5] = [
    ("SpreadsheetDocument", "SpreadSheetDocumentField"),
    ("FormattedDocument", "FormattedDocumentField"),
    ("TextDocument", "TextDocumentField"),
    ("Picture", "PictureField"),
    ("Chart", "ChartField"),
];

pub fn add<'s>(
    editing: &mut Editing<'s>,
    body: &FormBody<'s>,
    name: &str,
    mut settings: Vec<Setting>,
    position: &Position,
) -> Result<()> {
    let context = body.context(editing);
    let asked_kind = take_word(&mut settings, "Kind");
    let target = bind_path(&context, editing, &mut settings)?;
    let has_command = settings.iter().any(|setting| setting.is("CommandName"));
    let kind = match (asked_kind, &target) {
        (Some(word), _) => kind_named(&word)?,
        (None, _) if has_command => "Button",
        (None, Some(target)) => kind_for(target),
        (None, None) => {
            return Err(invalid(
                "give the element a DataPath=…, a CommandName=… or a Kind=…",
            ));
        }
    };
    if let Some(target) = &target {
        note_mismatch(editing, kind, target);
    }
    let bindings = take_bindings(kind, &mut settings)?;
    let changes = body.read(
        editing,
        class_of_part(kind)?,
        types_of(target.as_ref()),
        &settings,
    )?;
    body.ensure_commands_exist(editing, commands_owner(kind, target.as_ref()), &changes)?;
    let mut element = FormElement::new(kind, name, values_of(changes));
    if let Some(target) = target.as_ref().filter(|_| kind == "Table") {
        element.rows = rows_of(target);
    }
    if kind.ends_with("Addition") && element.values.word("AdditionSource").is_empty() {
        return Err(invalid(format!(
            "a {kind} needs its table, as AdditionSource=…"
        )));
    }
    if element.values.get("Title").is_none()
        && ["UsualGroup", "Page", "Pages", "Popup", "LabelDecoration"].contains(&kind)
    {
        element.values.set(
            "Title",
            Value::text(&body.dialect.language, &as_title(name)),
        );
    }

    // A column goes into the table that shows its rows.
    let rows = element
        .values
        .word("DataPath")
        .rsplit_once('.')
        .map(|(rows, _)| rows);
    let shows_rows = |path: &Option<String>| {
        path.as_deref()
            .zip(rows)
            .is_some_and(|(path, rows)| same(path, rows))
    };
    let table = body
        .content
        .elements()
        .find(|one| one.kind == ElementKind::Table && shows_rows(&one.path));
    let mut position = position.clone();
    if position.is_empty() {
        position.parent = table.map(|table| table.name.clone());
    }

    editing.draft.edit(&body.file, |patch| {
        let all = form_elements(patch.root());
        let (beside, parent) = destination(patch.root(), &all, &position)?;
        ensure_fits(kind, parent)?;
        if kind == "Button"
            && element.values.get("Type").is_none()
            && BARS.contains(&&*element_kind(parent))
        {
            element.values.set("Type", Value::word("CommandBarButton"));
        }
        let mut writer = ElementWriter::after(&body.dialect, last_id(&all));
        let tag = writer.element(&element);
        let is_taken = |name: &&String| {
            called(all.iter().copied(), name).is_some()
                || body.content.elements().any(|one| same(&one.name, name))
        };
        if let Some(taken) = writer.names.iter().find(is_taken) {
            return Err(refused(format!(
                "the form already has an element {taken}; choose another name"
            )));
        }
        put(patch, &body.dialect, beside, parent, tag)
    })?;
    bindings
        .iter()
        .try_for_each(|binding| bind(editing, body, name, binding))
}

/// It is not known whether 1C loads such a form, so this is no refusal.
fn note_mismatch(editing: &mut Editing<'_>, kind: &str, target: &Target<'_>) {
    let types = types_of(Some(target));
    let usual = kind_for(target);
    let is_mismatch = match kind {
        "Table" | "SpreadSheetDocumentField" | "FormattedDocumentField" | "ChartField" => {
            usual != kind && types.iter().all(|one| !matches!(one, Type::Platform(_)))
        }
        "CheckBoxField" => !types
            .iter()
            .any(|one| matches!(one, Type::Boolean | Type::Number { .. })),
        _ => false,
    };
    if is_mismatch && !types.is_empty() {
        editing.note(format!(
            "a {kind} cannot show {}; its type suits a {usual}",
            target.trail
        ));
    }
}

fn is_list(target: &Target<'_>) -> bool {
    target
        .attribute
        .is_some_and(|attribute| attribute.list.is_some())
}

/// The list of `words.txt` that has the element's standard commands.
pub fn commands_owner<'k>(kind: &'k str, target: Option<&Target<'_>>) -> &'k str {
    if kind == "Table" && target.is_some_and(is_list) {
        "List"
    } else {
        kind
    }
}

fn rows_of(target: &Target<'_>) -> Rows {
    let types = types_of(Some(target));
    match &types[..] {
        _ if is_list(target) => Rows::List(Role::Items),
        [Type::Platform(name)] if name != "ValueTable" => Rows::Plain,
        _ => Rows::Filtered,
    }
}

fn kind_named(word: &str) -> Result<&'static str> {
    Class::element_kinds()
        .find(|kind| kind.eq_ignore_ascii_case(word))
        .ok_or_else(|| {
            let kinds: Vec<_> = Class::element_kinds().collect();
            invalid(format!(
                "Kind cannot be {word}; it is one of {}",
                kinds.join(", ")
            ))
        })
}

fn kind_for(target: &Target<'_>) -> &'static str {
    let types: Vec<&Type> = target
        .value
        .types
        .iter()
        .flat_map(|types| types.iter())
        .collect();
    let has_rows = match types[..] {
        [Type::Platform(name)] => {
            ["ValueTable", "ValueTree", "ValueList", "DynamicList"].contains(&name.as_str())
        }
        [Type::Metadata { facet, .. }] => *facet == Facet::RecordSet,
        _ => false,
    };
    if has_rows || target.value.rows.is_some() {
        "Table"
    } else if let [Type::Platform(name)] = types[..]
        && let Some((_, kind)) = OF_DOCUMENTS.iter().find(|(known, _)| known == name)
    {
        kind
    } else if target.root.list.is_some() {
        "LabelField"
    } else {
        field_kind(target.value.types.as_deref())
    }
}

/// The sibling that is asked for, and the element or the form that the new place is inside.
fn destination<'d>(
    root: Element<'d>,
    all: &[Element<'d>],
    position: &Position,
) -> Result<(Option<Beside<'d>>, Element<'d>)> {
    let asked = match position.parent.as_deref().map(str::trim) {
        Some(name)
            if called(all.iter().copied(), name).is_none()
                && ["Форма", "Form"].iter().any(|word| same(word, name)) =>
        {
            Some(root)
        }
        Some(name) => Some(find(all, name, "element")?),
        None => None,
    };
    let siblings: Vec<_> = all
        .iter()
        .copied()
        .filter(|one| !is_companion(*one))
        .collect();
    let Some(beside) = Beside::asked(position, &siblings)? else {
        return Ok((None, asked.unwrap_or(root)));
    };
    let parent = parent_of(beside.sibling(), all).unwrap_or(root);
    if asked.is_some_and(|asked| asked != parent) {
        return Err(invalid(format!(
            "{} is not in that parent; leave --parent out",
            name_of(beside.sibling())
        )));
    }
    Ok((Some(beside), parent))
}

fn parent_of<'d>(element: Element<'d>, all: &[Element<'d>]) -> Option<Element<'d>> {
    element.ancestors().find(|one| all.contains(one))
}

fn ensure_fits(kind: &str, parent: Element<'_>) -> Result<()> {
    let holder = element_kind(parent);
    let is_command =
        ["Button", "Popup", "ButtonGroup"].contains(&kind) || kind.ends_with("Addition");
    let fits = match &*holder {
        "Pages" => kind == "Page",
        "Table" | "ColumnGroup" => kind.ends_with("Field") || kind == "ColumnGroup",
        "Form" | "UsualGroup" | "Page" => {
            !["Page", "ColumnGroup", "Popup", "ButtonGroup"].contains(&kind)
        }
        bar => is_command && (BARS.contains(&bar) || bar == "SearchControlAddition"),
    };
    if fits {
        return Ok(());
    }
    Err(refused(format!(
        "a {kind} cannot be directly in a {holder}; choose another place with --parent"
    )))
}

fn put<'d>(
    patch: &mut Patch<'d>,
    dialect: &Dialect,
    beside: Option<Beside<'d>>,
    parent: Element<'d>,
    tag: Tag,
) -> Result<()> {
    match (beside, parent.child("ChildItems")) {
        (Some(beside), _) => beside.insert(patch, tag),
        (None, Some(list)) => patch.append(list, &[tag]),
        (None, None) => {
            let class = class_of_part(&element_kind(parent))?;
            if dialect.is_edt() {
                patch.insert_in_order(parent, &class.edt_order(), &[tag]);
            } else {
                patch.insert_in_order(
                    parent,
                    &class.designer_order(),
                    &[Tag::holding("ChildItems", [tag])],
                );
            }
        }
    }
    Ok(())
}

/// Refuses a menu or a tooltip, which comes and goes with its element.
pub fn own_element<'d>(all: &[Element<'d>], name: &str) -> Result<Element<'d>> {
    let element = find(all, name, "element")?;
    if is_companion(element) {
        return Err(refused(format!(
            "{name} is a part of another element; edit that one"
        )));
    }
    Ok(element)
}

/// An empty element holds the new place first, so that the real one moves as a sibling does.
pub fn move_to(
    editing: &mut Editing<'_>,
    body: &FormBody<'_>,
    name: &str,
    position: &Position,
) -> Result<()> {
    let mark = random_id(&body.form.address, "").to_string();
    editing.draft.edit(&body.file, |patch| {
        let root = patch.root();
        let all = form_elements(root);
        let element = own_element(&all, name)?;
        let (beside, mut parent) = destination(root, &all, position)?;
        if position.is_empty() {
            parent = parent_of(element, &all).unwrap_or(root);
        }
        if parent == element || parent.ancestors().any(|above| above == element) {
            return Err(invalid(
                "an element cannot go inside itself; choose another parent",
            ));
        }
        if parent != parent_of(element, &all).unwrap_or(root) {
            ensure_fits(&element_kind(element), parent)?;
        }
        put(
            patch,
            &body.dialect,
            beside,
            parent,
            Tag::new(element.name()).attribute("mark", &mark),
        )
    })?;
    editing.draft.edit(&body.file, |patch| {
        let element = own_element(&form_elements(patch.root()), name)?;
        patch.move_to_mark(element, &mark, "ChildItems");
        Ok(())
    })
}

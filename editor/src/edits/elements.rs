//! Adding and moving a form's elements.

use onecarta_indexer::model::name::{as_title, same};
use onecarta_indexer::model::{ElementKind, Facet, Kind, Script, Type};
use onecarta_indexer::resolve::{FormContext, Metadata, Target, Unresolved};
use onecarta_query::Result;

use super::form_body::{FormBody, class_of_part};
use super::placing::{Beside, find};
use super::wizard::{field_kind, stored_name};
use crate::editing::{Editing, random_id};
use crate::error::{invalid, refused};
use crate::locate::{called, element_kind, form_elements, is_companion, last_id, name_of};
use crate::request::Position;
use crate::settings::{Setting, take_word, values_of};
use crate::subject::FormPart;
use crate::tables::Class;
use crate::write::{Dialect, ElementWriter, FormElement, Role, Value};
use crate::xml::{Element, Patch, Tag};

/// These hold commands, and nothing else.
const BARS: [&str; 5] = [
    "AutoCommandBar",
    "ContextMenu",
    "CommandBar",
    "Popup",
    "ButtonGroup",
];

pub fn add(
    editing: &mut Editing<'_>,
    part: &FormPart<'_>,
    mut settings: Vec<Setting>,
    position: &Position,
) -> Result<()> {
    let body = FormBody::open(editing, &part.form)?;
    let snapshot = editing.snapshot;
    let context = FormContext::new(snapshot, part.form.object, &body.content);
    let asked_kind = take_word(&mut settings, "Kind");
    let target = bind_path(&context, snapshot.script(), &mut settings)?;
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
    let mut element = FormElement::new(
        kind,
        &part.name,
        values_of(body.read(editing, class_of_part(kind)?, &settings)?),
    );
    let is_list = target
        .as_ref()
        .and_then(|target| target.attribute)
        .is_some_and(|attribute| attribute.list.is_some());
    element.list_role = (kind == "Table" && is_list).then_some(Role::Items);
    if element.values.get("Title").is_none()
        && ["UsualGroup", "Page", "Pages", "Popup", "LabelDecoration"].contains(&kind)
    {
        element.values.set(
            "Title",
            Value::text(&body.dialect.language, &as_title(&part.name)),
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
    })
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
    } else if target.root.list.is_some() {
        "LabelField"
    } else {
        field_kind(target.value.types.as_deref())
    }
}

/// Checks the setting `DataPath`, and spells it as 1C does. `None` if it is absent, or leads to
/// what the snapshot does not know.
pub fn bind_path<'a>(
    context: &FormContext<'a>,
    script: Script,
    settings: &mut [Setting],
) -> Result<Option<Target<'a>>> {
    let Some(setting) = settings
        .iter_mut()
        .rfind(|one| one.is("DataPath") && !one.text.trim().is_empty())
    else {
        return Ok(None);
    };
    let typed = setting.text.trim().to_owned();
    let target = match context.resolve(&typed) {
        Ok(target) => target,
        Err(
            cause @ (Unresolved::NoAttribute(_)
            | Unresolved::NoTable(_)
            | Unresolved::NoMember { .. }),
        ) => {
            return Err(refused(format!(
                "1C would not load the path {typed}: {cause}; `onecarta form` lists the form's data"
            )));
        }
        Err(_) => return Ok(None),
    };
    if target
        .root
        .list
        .as_ref()
        .is_some_and(|list| list.query.is_some())
    {
        return Ok(Some(target));
    }
    let mut spelled: Vec<String> = Vec::new();
    for segment in typed.split('.') {
        spelled.push(segment.to_owned());
        let field = context
            .resolve(&spelled.join("."))
            .ok()
            .and_then(|so_far| so_far.value.field);
        if let Some(field) =
            field.filter(|field| field.is_called(segment) && field.kind != Kind::CommonAttribute)
        {
            spelled.pop();
            spelled.push(stored_name(field, script).to_owned());
        }
    }
    setting.text = spelled.join(".");
    Ok(Some(target))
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
        bar => is_command && BARS.contains(&bar),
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
pub fn move_to(editing: &mut Editing<'_>, part: &FormPart<'_>, position: &Position) -> Result<()> {
    let body = FormBody::open(editing, &part.form)?;
    let mark = random_id(&part.form.address, "").to_string();
    editing.draft.edit(&body.file, |patch| {
        let root = patch.root();
        let all = form_elements(root);
        let element = own_element(&all, &part.name)?;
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
        let element = own_element(&form_elements(patch.root()), &part.name)?;
        patch.move_to_mark(element, &mark, "ChildItems");
        Ok(())
    })
}

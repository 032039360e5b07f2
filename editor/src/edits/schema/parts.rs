//! The verbs, for any part of a schema.

use onecarta_indexer::model::name::{as_title, is_either, same};
use onecarta_indexer::model::{Property, Schema};
use onecarta_indexer::read::Sidecar;
use onecarta_indexer::resolve::Fields;
use onecarta_query::Result;

use super::from_query::declare_from_query;
use super::navigation::{List, Part, is_auto, is_details};
use super::properties::{Setter, entry_for};
use crate::editing::{Editing, ensure_unlocked};
use crate::edits::extension::{in_target, mark_extended};
use crate::edits::placing::refuse_parent;
use crate::error::{invalid, refused};
use crate::files::SourceFile;
use crate::request::Position;
use crate::settings::{Setting, flag, take_word};
use crate::subject::{Declared, InnerPart};
use crate::tables::{Content, SchemaClass};
use crate::write::bodies;
use crate::xml::{Tag, declare};

type Steps = [(String, String)];

/// Those that two parts of one holder cannot share a name in.
const UNIQUE: [&str; 8] = [
    "DataSource",
    "DataSet",
    "Field",
    "CalculatedField",
    "Parameter",
    "Variant",
    "DataParameter",
    "OutputParameter",
];

/// An extension gets its own copy of a base's schema first.
fn open<'s>(
    editing: &mut Editing<'s>,
    template: &Declared<'s>,
) -> Result<(Declared<'s>, SourceFile)> {
    if template.node.word(Property::TemplateType) != "DataCompositionSchema" {
        return Err(refused(format!(
            "{} is not a data composition schema, so it has no parts to edit",
            template.node.full_name
        )));
    }
    let own = in_target(editing, template)?;
    ensure_unlocked(editing.snapshot, &own)?;
    let [path, base_path] = [&own, template].map(|one| {
        one.address
            .place(editing.draft.format(one.layer()))
            .sidecar(Sidecar::Schema)
    });
    if own.is_stub() && editing.draft.find(own.layer(), &path).is_none() {
        let bytes = editing
            .draft
            .bytes(&editing.draft.require(template.layer(), &base_path)?)?;
        editing.draft.put(
            &SourceFile {
                layer: own.layer(),
                path: path.clone(),
            },
            Some(bytes),
        )?;
        mark_extended(editing, &own, "Template")?;
    }
    let file = editing.draft.require(own.layer(), &path)?;
    Ok((own, file))
}

/// `template` is a thing of the file's layer, which gives the settings their context.
fn change<'s>(
    editing: &mut Editing<'s>,
    template: &Declared<'s>,
    file: &SourceFile,
    how: impl FnOnce(&mut Setter<'_, 's>, &mut Tag) -> Result<()>,
) -> Result<()> {
    let dialect = editing
        .dialect(&editing.descriptor(template.layer(), &template.address)?)?
        .of_platform();
    let mut root = editing.draft.tag(file)?;
    let mut setter = Setter {
        editing,
        template,
        dialect,
        is_in_settings: false,
        paths: Vec::new(),
    };
    how(&mut setter, &mut root)?;
    let paths = setter.paths;
    note_unknown_fields(editing, template, &paths)?;
    editing.draft.edit_tag(file, |old| {
        *old = root;
        Ok(())
    })
}

fn edit<'s>(
    editing: &mut Editing<'s>,
    part: &InnerPart<'s>,
    how: impl FnOnce(&mut Setter<'_, 's>, &mut Tag) -> Result<()>,
) -> Result<()> {
    let (template, file) = open(editing, &part.holder)?;
    change(editing, &template, &file, |setter, root| {
        setter.is_in_settings = part
            .steps
            .first()
            .is_some_and(|(word, _)| is_either(word, "Вариант", "Variant"));
        how(setter, root)
    })
}

/// 1C loads such a schema, and fails when the report runs. Code may add the field by then.
fn note_unknown_fields(
    editing: &mut Editing<'_>,
    template: &Declared<'_>,
    paths: &[String],
) -> Result<()> {
    const BUILT_IN: [&str; 6] = [
        "ПараметрыДанных",
        "DataParameters",
        "СистемныеПоля",
        "SystemFields",
        "ПользовательскиеПоля",
        "UserFields",
    ];
    let snapshot = editing.snapshot;
    let Some((_, schema)) = snapshot
        .bodies::<Schema>(template.id, template.node)?
        .pop()
        .filter(|_| !paths.is_empty())
    else {
        return Ok(());
    };
    let fields = Fields::of_schema(snapshot, &schema);
    for path in paths.iter().filter(|_| fields.is_resolved()) {
        let first = |path: &str| {
            path.split('.')
                .next()
                .unwrap_or_default()
                .trim_matches(['[', ']'])
                .to_owned()
        };
        let is_known = fields
            .fields
            .iter()
            .any(|field| same(&first(&field.column.name), &first(path)));
        if !is_known && !BUILT_IN.iter().any(|word| same(word, &first(path))) {
            editing.note(format!(
                "the schema has no field {path}; `onecarta fields {}` lists those that it has",
                template.node.full_name
            ));
        }
    }
    Ok(())
}

fn list_of<'t>(root: &'t mut Tag, steps: &Steps) -> Result<(List<'t>, String)> {
    let Some(((word, name), around)) = steps.split_last() else {
        return Err(invalid("name a part of the schema"));
    };
    Ok((Part::root(root).follow(around)?.list(word)?, name.clone()))
}

/// `None` if the position names no sibling.
fn asked_position(list: &List<'_>, position: &Position) -> Result<Option<usize>> {
    refuse_parent(position)?;
    match (&position.after, &position.before) {
        (Some(_), Some(_)) => Err(invalid("give --after or --before, not both")),
        (Some(name), None) => Ok(Some(list.find(name)? + 1)),
        (None, Some(name)) => list.find(name).map(Some),
        (None, None) => Ok(None),
    }
}

pub fn add<'s>(
    editing: &mut Editing<'s>,
    part: &InnerPart<'s>,
    settings: Vec<Setting>,
    position: &Position,
) -> Result<()> {
    edit(editing, part, |setter, root| {
        add_part(setter, root, &part.steps, settings, position)
    })
}

fn add_part(
    setter: &mut Setter<'_, '_>,
    root: &mut Tag,
    steps: &Steps,
    mut settings: Vec<Setting>,
    position: &Position,
) -> Result<()> {
    let fills = take_word(&mut settings, "Fill").is_none_or(|word| flag(&word) != Some(false));
    let source = root
        .child("dataSource")
        .map(|source| source.text_of("name").to_owned());
    let (mut list, name) = list_of(root, steps)?;
    let class = choose_class(&list, &name, &mut settings)?;
    // A number is the place of a part that has no name.
    let number = name
        .parse::<usize>()
        .ok()
        .filter(|number| (1..=list.items().len() + 1).contains(number));
    let name = Some(&*name).filter(|_| number.is_none());
    if UNIQUE.contains(&class.word()) && name.is_some_and(|name| list.position_of(name).is_some()) {
        return Err(refused(format!(
            "there is a {} {} already; choose another name",
            class.word(),
            name.unwrap_or_default()
        )));
    }
    let at = asked_position(&list, position)?
        .or(number.map(|number| number - 1))
        .unwrap_or(list.items().len());
    let mut all = usual_settings(class, name, source.as_deref(), setter)?;
    all.retain(|usual| {
        settings.iter().all(|given| {
            entry_for(class, given).map(|one| &one.tag)
                != entry_for(class, usual).map(|one| &one.tag)
        })
    });
    all.append(&mut settings);
    list.insert(at, blank(class, list.item_tag()));
    let mut new = list.into_part(at);
    setter.set_all(new.reborrow(), &all)?;
    ensure_complete(&new)?;
    if class.name == "Resource" {
        setter.paths.push(new.tag.text_of("dataPath").to_owned());
    }
    if let Some(name) = name.filter(|_| class.lists().any(|(tag, _)| tag == "dcsset:groupItems")) {
        fill_group(setter, new, name)?;
    } else if let Some(name) =
        name.filter(|_| class.name == "Selection/Folder" && new.tag.children().len() == 1)
    {
        setter.set_all(new, &Setting::parse_all(&[format!("Title={name}")])?)?;
    } else if class.name == "DataSet/Query" && fills {
        let mut own = steps.to_vec();
        own.last_mut()
            .into_iter()
            .for_each(|(_, name)| *name = (at + 1).to_string());
        declare_from_query(setter, root, &own)?;
    }
    Ok(())
}

fn choose_class(
    list: &List<'_>,
    name: &str,
    settings: &mut Vec<Setting>,
) -> Result<&'static SchemaClass> {
    let mut classes = list.classes.iter().copied();
    let Some(kind) = take_word(settings, "Kind") else {
        let fits = |class: &&SchemaClass| {
            (class.kind() == "Auto") == is_auto(name)
                && settings
                    .iter()
                    .all(|setting| entry_for(class, setting).is_some())
        };
        return Ok(classes.find(fits).unwrap_or(list.classes[0]));
    };
    classes
        .find(|class| class.kind().eq_ignore_ascii_case(&kind))
        .ok_or_else(|| {
            let kinds: Vec<&str> = list.classes.iter().map(|class| class.kind()).collect();
            invalid(format!(
                "Kind cannot be {kind}; it is one of {}",
                kinds.join(", ")
            ))
        })
}

fn blank(class: &SchemaClass, name: &str) -> Tag {
    let lists = class
        .lists()
        .filter(|(_, parts)| parts.is_always_written)
        .map(|(tag, _)| Tag::new(tag));
    let settings = class
        .inner()
        .map(|(tag, _)| declare(Tag::new(tag), "style sys web win"));
    let tag = Tag::holding(name, lists).with(settings);
    class
        .xsi_type
        .iter()
        .fold(tag, |tag, class| tag.typed(class))
}

fn usual_settings(
    class: &SchemaClass,
    name: Option<&str>,
    source: Option<&str>,
    setter: &Setter<'_, '_>,
) -> Result<Vec<Setting>> {
    let mut pairs = Vec::new();
    for entry in class.properties() {
        let value = match entry.content {
            Content::Property { is_name: true, .. }
            | Content::Property {
                default: Some("@name"),
                ..
            } => name.map(str::to_owned),
            Content::Property {
                default: Some("@title"),
                ..
            } => name.map(as_title),
            Content::Property {
                default: Some(value),
                ..
            } => Some(value.to_owned()),
            _ if entry.tag == "dataSource" => source.map(str::to_owned),
            _ if entry.tag == "expression" && class.name == "Resource" => {
                name.map(|name| format!("{}({name})", setter.dialect.script.pick("Сумма", "Sum")))
            }
            _ if entry.tag == "dcsset:name" && ["Table", "Chart"].contains(&class.name) => {
                name.map(str::to_owned)
            }
            _ => None,
        };
        pairs.extend(value.map(|value| format!("{}={value}", entry.key())));
    }
    Setting::parse_all(&pairs)
}

/// 1C does not load a schema whose part lacks one of these.
fn ensure_complete(part: &Part<'_>) -> Result<()> {
    const NEEDED: [&str; 6] = [
        "query",
        "objectName",
        "dataSource",
        "sourceDataSet",
        "destinationDataSet",
        "destinationExpression",
    ];
    for entry in part.class.properties() {
        let is_needed = NEEDED.contains(&&*entry.tag)
            || matches!(
                entry.content,
                Content::Property { is_name: true, .. }
                    | Content::Property {
                        shape: crate::tables::SchemaShape::Required,
                        ..
                    }
            );
        if is_needed && part.tag.child(&entry.tag).is_none() {
            return Err(invalid(format!(
                "a {} needs {}=…",
                part.class.word(),
                entry.key()
            )));
        }
    }
    Ok(())
}

/// A group is named by its fields, and takes its order and its selection from around it.
fn fill_group(setter: &mut Setter<'_, '_>, mut group: Part<'_>, name: &str) -> Result<()> {
    let fields = name.split(',').map(str::trim).filter(|_| !is_details(name));
    for (word, name) in fields
        .map(|field| ("GroupField", field))
        .chain([("Order", "Auto"), ("Selection", "Auto")])
    {
        let mut list = group.reborrow().list(word)?;
        let class = choose_class(&list, name, &mut Vec::new())?;
        let at = list.items().len();
        list.insert(at, blank(class, list.item_tag()));
        setter.set_all(
            list.into_part(at),
            &usual_settings(class, Some(name), None, setter)?,
        )?;
    }
    Ok(())
}

pub fn set<'s>(
    editing: &mut Editing<'s>,
    part: &InnerPart<'s>,
    settings: Vec<Setting>,
) -> Result<()> {
    edit(editing, part, |setter, root| {
        set_part(setter, root, &part.steps, settings)
    })
}

fn set_part(
    setter: &mut Setter<'_, '_>,
    root: &mut Tag,
    steps: &Steps,
    mut settings: Vec<Setting>,
) -> Result<()> {
    let fills = take_word(&mut settings, "Fill").is_none_or(|word| flag(&word) != Some(false));
    let mut part = Part::root(root).follow(steps)?;
    setter.set_all(part.reborrow(), &settings)?;
    ensure_complete(&part)?;
    if !fills || !settings.iter().any(|setting| setting.is("Query")) {
        return Ok(());
    }
    let columns = declare_from_query(setter, root, steps)?;
    let fields = Part::root(root).follow(steps)?.list("Field")?;
    let declared = fields
        .items()
        .into_iter()
        .map(|field| field.text_of("field"));
    let gone: Vec<&str> = declared
        .filter(|name| !name.is_empty() && !columns.iter().any(|column| same(column, name)))
        .collect();
    if !gone.is_empty() && !columns.is_empty() {
        setter.editing.note(format!(
            "the query no longer gives these fields, which stay declared: {}",
            gone.join(", ")
        ));
    }
    Ok(())
}

pub fn remove<'s>(editing: &mut Editing<'s>, part: &InnerPart<'s>) -> Result<()> {
    edit(editing, part, |_, root| {
        let (mut list, name) = list_of(root, &part.steps)?;
        let position = list.find(&name)?;
        if list.classes[0].name == "Variant" && list.items().len() == 1 {
            return Err(refused("a schema needs a variant; add another first"));
        }
        let gone = list.take(position);
        let names_it = |link: &Tag| {
            ["sourceDataSet", "destinationDataSet"]
                .iter()
                .any(|end| same(link.text_of(end), gone.text_of("name")))
        };
        if gone.name == "dataSet" && root.children().iter().any(names_it) {
            return Err(refused(format!(
                "a link names the data set {name}; remove the link first"
            )));
        }
        Ok(())
    })
}

pub fn move_to<'s>(
    editing: &mut Editing<'s>,
    part: &InnerPart<'s>,
    position: &Position,
) -> Result<()> {
    edit(editing, part, |_, root| {
        let (mut list, name) = list_of(root, &part.steps)?;
        let from = list.find(&name)?;
        let to = asked_position(&list, position)?.unwrap_or(list.items().len());
        let item = list.take(from);
        list.insert(to - usize::from(from < to), item);
        Ok(())
    })
}

/// `Query=` on the template itself, which is for its only query.
pub fn set_query<'s>(
    editing: &mut Editing<'s>,
    template: &Declared<'s>,
    query: Setting,
) -> Result<()> {
    let (template, file) = open(editing, template)?;
    change(editing, &template, &file, |setter, root| {
        match root
            .children()
            .iter()
            .filter(|child| child.name == "dataSet")
            .count()
        {
            0 => start_with_query(setter, root, query),
            1 => set_part(setter, root, &[step("DataSet", "1")], vec![query]),
            _ => Err(invalid(
                "the schema has several data sets; name one, as ….DataSet.X",
            )),
        }
    })
}

/// For a template that this edit has just added to `owner`.
pub fn fill_from_query<'s>(
    editing: &mut Editing<'s>,
    owner: &Declared<'s>,
    file: &SourceFile,
    query: Setting,
) -> Result<()> {
    change(editing, owner, file, |setter, root| {
        start_with_query(setter, root, query)
    })
}

/// The first variant then lists all of the query's rows and columns.
fn start_with_query(setter: &mut Setter<'_, '_>, root: &mut Tag, query: Setting) -> Result<()> {
    let data_set = [step("DataSet", bodies::first_data_set(&setter.dialect))];
    add_part(setter, root, &data_set, vec![query], &Position::default())?;
    let columns = declare_from_query(setter, root, &data_set)?;
    let parts = columns
        .iter()
        .map(|column| step("Selection", column))
        .chain([step("Group", "Details")]);
    for part in parts {
        add_part(
            setter,
            root,
            &[step("Variant", "1"), part],
            Vec::new(),
            &Position::default(),
        )?;
    }
    setter.paths.clear();
    Ok(())
}

fn step(word: &str, name: &str) -> (String, String) {
    (word.to_owned(), name.to_owned())
}

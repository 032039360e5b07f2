//! Renaming a form's element or command, in the form and in its module.

use std::ops::Range;

use onecarta_indexer::model::ModuleKind;
use onecarta_indexer::model::name::{is_either, same};
use onecarta_query::Result;

use super::body::FormBody;
use super::parts::is_of_base;
use crate::editing::{Editing, Uncertain};
use crate::edits::method::{ModuleFile, module_files};
use crate::edits::placing::find;
use crate::error::{invalid, refused};
use crate::files::{SourceFile, text_of};
use crate::locate::{called, form_parts, is_companion, name_of};
use crate::mentions::{Spelling, chain_before};
use crate::splices::Splices;
use crate::subject::{FormPart, PartKind};
use crate::write::companion_endings;
use crate::xml::Element;

/// The tags whose whole text is the name of an element.
const NAMING_TAGS: [&str; 6] = [
    "Item",
    "source",
    "AssociatedTableElementId",
    "UserSettingsGroup",
    "CustomSettingsFolder",
    "GroupList",
];

pub fn rename<'s>(editing: &mut Editing<'s>, part: &FormPart<'s>, new_name: &str) -> Result<()> {
    if !matches!(part.kind, PartKind::Element | PartKind::Command) {
        return Err(invalid(
            "of a form's parts, elements and commands can be renamed; remove this one and add it anew",
        ));
    }
    let body = FormBody::open(editing, &part.form)?;
    if body.form.is_stub() && is_of_base(&body, part) {
        return Err(refused(format!(
            "{} is the base's, and an extension cannot rename it",
            part.name
        )));
    }
    if let Some((layer, _)) = body
        .content
        .extension_files
        .first()
        .filter(|_| !body.form.is_stub() && !editing.is_forced)
    {
        let extension = editing.snapshot.layer_name(*layer);
        return Err(refused(format!(
            "{extension} adopts this form, and knows its parts by name; give --force, then run `onecarta edit refresh`"
        )));
    }

    let renames = editing.draft.inspect(&body.file, |document| {
        with_companions(document.root(), part, new_name)
    })?;
    let appearance = body
        .form
        .address
        .place(body.dialect.format)
        .beside("ConditionalAppearance.dcssca");
    let appearance = editing.draft.find(body.file.layer, &appearance);
    for (old, new) in &renames {
        let spelling = Spelling::of(old)?;
        for file in std::iter::once(&body.file).chain(&appearance) {
            let places = editing.draft.inspect(file, |document| {
                let words = spelling.words(document.text).into_iter();
                Ok(words
                    .filter(|word| {
                        is_meant(
                            part.kind,
                            document.element_at(word.start),
                            document.text,
                            word,
                        )
                    })
                    .collect())
            })?;
            replace(editing, file, places, new)?;
        }
        for module in module_files(editing, &body.form, ModuleKind::Module)? {
            rename_in_module(editing, part.kind, module, &spelling, new)?;
        }
    }
    editing.remarks.renames.extend(renames);
    Ok(())
}

/// Each old name with its new one. A companion follows if it is named after its element.
fn with_companions(
    root: Element<'_>,
    part: &FormPart<'_>,
    new_name: &str,
) -> Result<Vec<(String, String)>> {
    let all = form_parts(root, part);
    let own = find(&all, &part.name, &part.kind.tag().to_lowercase())?;
    let mut renames = vec![(own, new_name.to_owned())];
    let mut next = 0;
    while let Some((owner, new)) = renames.get(next).cloned() {
        for companion in owner
            .children()
            .filter(|child| all.contains(child) && is_companion(*child))
        {
            let ending =
                companion_endings().find(|ending| name_of(companion) == name_of(owner) + ending);
            renames.extend(ending.map(|ending| (companion, format!("{new}{ending}"))));
        }
        next += 1;
    }
    for (element, new) in &renames {
        if called(all.iter().copied(), new).is_some_and(|taken| taken != *element) {
            return Err(refused(format!(
                "the form already has {new}; choose another name"
            )));
        }
    }
    Ok(renames
        .into_iter()
        .map(|(element, new)| (name_of(element), new))
        .collect())
}

fn is_meant(kind: PartKind, holder: Element<'_>, text: &str, word: &Range<usize>) -> bool {
    let in_attribute = holder
        .attribute("name")
        .is_some_and(|name| name.range() == *word);
    let is_whole = holder.content().range() == *word;
    let declared = if in_attribute {
        Some(holder)
    } else {
        holder.parent().filter(|_| is_whole && holder.is("name"))
    };
    if let Some(declared) = declared {
        let is_data = ["Attribute", "Column", "attributes", "columns"].contains(&declared.name());
        let is_command = ["Command", "formCommands"].contains(&declared.name());
        let has_id = declared.attribute("id").is_some() || declared.child("id").is_some();
        return has_id && !is_data && is_command == (kind == PartKind::Command);
    }
    let chain = chain_before(text, word.start);
    if kind == PartKind::Command {
        return chain == ["Form", "Command"];
    }
    let names_element = |tag: Element<'_>| {
        NAMING_TAGS
            .iter()
            .any(|known| known.eq_ignore_ascii_case(tag.name()))
    };
    let is_in_value = holder.is("value") && holder.parent().is_some_and(names_element);
    let is_decorated = holder.is("field")
        && holder
            .ancestors()
            .nth(1)
            .is_some_and(|list| list.is("selection"))
        && holder.ancestors().all(|above| !above.is("ListSettings"));
    matches!(chain[..], ["Items"] | ["Item"] | ["Form", "Item"])
        || is_whole && (names_element(holder) || is_in_value || is_decorated)
}

fn rename_in_module(
    editing: &mut Editing<'_>,
    kind: PartKind,
    module: ModuleFile,
    spelling: &Spelling,
    new_name: &str,
) -> Result<()> {
    let ModuleFile { file, text } = module;
    let (russian, english) = if kind == PartKind::Command {
        ("Команды", "Commands")
    } else {
        ("Элементы", "Items")
    };
    let mut certain = Vec::new();
    for word in spelling.words(&text) {
        let chain = chain_before(&text, word.start);
        let is_in_collection = chain
            .last()
            .is_some_and(|last| is_either(last, russian, english));
        let is_of_this_form = chain.len() == 1
            || chain.len() == 2
                && [
                    "ЭтотОбъект",
                    "ЭтаФорма",
                    "Форма",
                    "ThisObject",
                    "ThisForm",
                    "Form",
                ]
                .iter()
                .any(|own| same(own, chain[0]));
        if is_in_collection && is_of_this_form {
            certain.push(word);
        } else if is_in_collection
            || text[..word.start].ends_with('"') && text[word.end..].starts_with('"')
        {
            let start = text[..word.start].rfind('\n').map_or(0, |end| end + 1);
            editing.remarks.uncertain.push(Uncertain {
                origin: editing.snapshot.layer_name(file.layer).to_owned(),
                file: file.path.clone(),
                line: 1 + text[..start].matches('\n').count() as u32,
                text: text[start..]
                    .lines()
                    .next()
                    .unwrap_or_default()
                    .trim()
                    .to_owned(),
            });
        }
    }
    replace(editing, &file, certain, new_name)
}

fn replace(
    editing: &mut Editing<'_>,
    file: &SourceFile,
    places: Vec<Range<usize>>,
    new_name: &str,
) -> Result<()> {
    let mut splices = Splices::default();
    for place in places {
        splices.replace(place, new_name);
    }
    let bytes = editing.draft.bytes(file)?;
    editing
        .draft
        .write(file, &splices.apply(text_of(file, &bytes)?))
}

//! The files of an adopted form: the body that the extension edits, and the base's form beside it.

use onecarta_indexer::model::Kind;
use onecarta_indexer::model::name::same;
use onecarta_indexer::read::{Format, Sidecar};
use onecarta_query::Result;

use super::form_copy::{Kept, kept_in, name_of, parts_of, stripped};
use super::form_merge::merge;
use super::marks::mark_extended;
use crate::address::Address;
use crate::editing::Editing;
use crate::error::refused;
use crate::files::SourceFile;
use crate::subject::{Declared, PartKind};
use crate::write::FIRST_ID_IN_EXTENSION;
use crate::xml::Tag;

fn body_path(editing: &Editing<'_>, form: &Declared<'_>) -> String {
    form.address
        .place(editing.draft.format(form.layer()))
        .sidecar(Sidecar::Form)
}

fn base_of<'s>(stub: &Declared<'s>) -> Declared<'s> {
    let mut base = stub.in_layer(0);
    base.address = Address::of(stub.object, stub.node);
    base
}

fn base_form(editing: &mut Editing<'_>, stub: &Declared<'_>) -> Result<Tag> {
    let is_edt = |layer| editing.draft.format(layer) == Format::Edt;
    if is_edt(0) != is_edt(stub.layer()) {
        return Err(refused(
            "the extension and the base are in different formats, so a form cannot be copied; export them in one",
        ));
    }
    let file = editing
        .draft
        .require(0, &body_path(editing, &base_of(stub)))?;
    editing.draft.tag(&file)
}

/// Does nothing if the stub has a body.
pub(super) fn copy_form(editing: &mut Editing<'_>, stub: &Declared<'_>) -> Result<()> {
    let (layer, path) = (stub.layer(), body_path(editing, stub));
    if editing.draft.find(layer, &path).is_some() {
        return Ok(());
    }
    let base = base_form(editing, stub)?;
    let dialect = editing.dialect(&editing.descriptor(layer, &stub.address)?)?;
    let content = stripped(&base, &[]).children().to_vec();
    let root = dialect.versioned(base.with_only(content.clone()));
    if dialect.is_edt() {
        editing.draft.create(
            layer,
            dialect.edt_file(stub.address.place(dialect.format).base_form(), &root),
        )?;
        editing.draft.create(layer, dialect.edt_file(path, &root))?;
    } else {
        let root = root.with([dialect.versioned(Tag::holding("BaseForm", content))]);
        editing
            .draft
            .create(layer, dialect.platform_file(path, &root))?;
    }
    mark_extended(editing, stub, "Form")
}

struct AdoptedForm {
    file: SourceFile,
    /// EDT's file of the base's form.
    apart: Option<SourceFile>,
    body: Tag,
    /// The base's form as it was when adopted.
    then: Option<Tag>,
}

impl AdoptedForm {
    fn open(editing: &mut Editing<'_>, stub: &Declared<'_>) -> Result<AdoptedForm> {
        let layer = stub.layer();
        let file = editing.draft.require(layer, &body_path(editing, stub))?;
        let apart = editing.draft.find(
            layer,
            &stub.address.place(editing.draft.format(layer)).base_form(),
        );
        let mut body = editing.draft.tag(&file)?;
        let then = match &apart {
            Some(apart) => Some(editing.draft.tag(apart)?),
            None => body.children_mut().pop_if(|last| last.name == "BaseForm"),
        };
        Ok(AdoptedForm {
            file,
            apart,
            body,
            then,
        })
    }

    /// Changes both the body and the base's form as `old` differs from `new`. The inner error is
    /// a conflict, after which nothing has changed.
    fn carry(
        self,
        editing: &mut Editing<'_>,
        old: &Tag,
        new: &Tag,
    ) -> Result<std::result::Result<Vec<String>, String>> {
        let merged = (
            merge(old, new, &self.body),
            self.then.map(|then| merge(old, new, &then)).transpose(),
        );
        let (body, then) = match merged {
            (Ok(body), Ok(then)) => (body, then.map(|then| then.form)),
            (Err(cause), _) | (_, Err(cause)) => return Ok(Err(cause)),
        };
        let files = match (self.apart, then) {
            (Some(apart), Some(then)) => vec![(self.file, body.form), (apart, then)],
            (_, then) => vec![(self.file, body.form.with(then))],
        };
        for (file, wanted) in files {
            editing.draft.edit_tag(&file, |root| {
                *root = wanted;
                Ok(())
            })?;
        }
        Ok(Ok(body.disputed))
    }
}

/// Copies one of the base's attributes, commands or parameters, and gives the elements that are
/// bound to it their paths or their commands back. Does nothing if the base has no such part.
pub fn adopt_form_part(
    editing: &mut Editing<'_>,
    stub: &Declared<'_>,
    kind: PartKind,
    name: &str,
) -> Result<()> {
    if matches!(kind, PartKind::Element | PartKind::Column) {
        return Ok(());
    }
    let form = AdoptedForm::open(editing, stub)?;
    let mut kept = kept_in(&form.body);
    if kept
        .iter()
        .any(|one| one.kind == kind && same(&one.name, name))
    {
        return Ok(());
    }
    let base = base_form(editing, stub)?;
    let Some(name) = parts_of(&base, kind)
        .map(name_of)
        .find(|known| same(known, name))
    else {
        return Ok(());
    };
    let old = stripped(&base, &kept);
    let ids = kept
        .iter()
        .filter(|one| one.kind == kind)
        .filter_map(|one| one.id.parse::<i32>().ok());
    let id = ids
        .map(|id| i64::from(id) + 1)
        .fold(FIRST_ID_IN_EXTENSION, i64::max);
    kept.push(Kept {
        kind,
        name: name.to_owned(),
        id: id.to_string(),
    });
    let full_name = format!(
        "{}.{}.{name}",
        stub.node.full_name,
        kind.word(editing.script())
    );
    if let Err(cause) = form.carry(editing, &old, &stripped(&base, &kept))? {
        return Err(refused(format!("{full_name} cannot be adopted: {cause}")));
    }
    if kind == PartKind::Attribute {
        copy_list_settings(editing, stub, name)?;
    }
    editing.remarks.adopted.push(full_name);
    Ok(())
}

/// EDT keeps them in files of their own.
fn copy_list_settings(
    editing: &mut Editing<'_>,
    stub: &Declared<'_>,
    attribute: &str,
) -> Result<()> {
    if editing.draft.format(0) != Format::Edt {
        return Ok(());
    }
    let [from, to] = [&base_of(stub), stub].map(|form| {
        form.address
            .place(Format::Edt)
            .child(Kind::Attribute, attribute)
    });
    for file in editing.draft.files_of(0, &from) {
        let below: String = file
            .path
            .chars()
            .skip(from.stem().chars().count())
            .collect();
        let copy = SourceFile {
            layer: stub.layer(),
            path: [to.stem(), &below].concat(),
        };
        let bytes = editing.draft.bytes(&file)?;
        editing.draft.put(&copy, Some(bytes))?;
    }
    Ok(())
}

/// Counts the paths and the buttons that lead to the part, and its own handlers.
fn uses_of(form: &Tag, part: &Kept) -> usize {
    let leads_to_it = |tag: &&Tag| {
        let text = tag.own_text().trim_start_matches("Form.Command.");
        let is_reference = tag.name.ends_with("ataPath")
            || tag.name == "segments"
            || tag.name.eq_ignore_ascii_case("CommandName");
        is_reference && same(text.split('.').next().unwrap_or_default(), &part.name)
    };
    let own = parts_of(form, part.kind)
        .filter(|one| same(name_of(one), &part.name))
        .flat_map(Tag::children);
    form.descendants().into_iter().filter(leads_to_it).count()
        + own
            .filter(|child| child.name.eq_ignore_ascii_case("Action"))
            .count()
}

/// Brings what the base has changed in the form since it was adopted into the extension's copy.
pub fn refresh_form(editing: &mut Editing<'_>, stub: &Declared<'_>) -> Result<()> {
    if editing
        .draft
        .find(stub.layer(), &body_path(editing, stub))
        .is_none()
    {
        return Ok(());
    }
    let form = AdoptedForm::open(editing, stub)?;
    let name = &stub.node.full_name;
    let Some(then) = &form.then else {
        editing.note(format!(
            "{name} has no copy of the base's form, so it is left as it is"
        ));
        return Ok(());
    };
    let kept = kept_in(then);
    // 1C's own copy is stripped once more, so that only what the base changed is a difference.
    let old = stripped(then, &kept);
    let mut new = stripped(&base_form(editing, stub)?, &kept);
    // EDT leaves this out of a copy that has no main attribute.
    new.children_mut()
        .retain(|child| child.name != "extInfo" || old.child("extInfo").is_some());
    let still_there = kept_in(&new);
    let is_gone = |one: &&Kept| {
        !still_there
            .iter()
            .any(|known| known.kind == one.kind && same(&known.name, &one.name))
    };
    if let Some(gone) = kept
        .iter()
        .filter(is_gone)
        .find(|one| uses_of(&form.body, one) > uses_of(then, one))
    {
        let part = gone.kind.tag().to_lowercase();
        let conflict = format!(
            "{name}: the base no longer has the {part} {}, which the extension uses; remove that use",
            gone.name
        );
        editing.remarks.conflicts.push(conflict);
        return Ok(());
    }
    let conflicts = match form.carry(editing, &old, &new)? {
        Ok(disputed) => disputed
            .iter()
            .map(|one| format!("{name}: both sides changed {one}; the extension's value stays"))
            .collect(),
        Err(cause) => vec![format!("{name}: {cause}")],
    };
    editing.remarks.conflicts.extend(conflicts);
    Ok(())
}

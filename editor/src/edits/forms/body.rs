//! The file of a form's content.

use onecarta_indexer::model::name::{nearest, same};
use onecarta_indexer::model::{Form, Type};
use onecarta_indexer::model::{Kind, Node, Script};
use onecarta_indexer::read::Sidecar;
use onecarta_indexer::resolve::{FormContext, Target, Unresolved};
use onecarta_query::Result;
use onecarta_query::form::merged_form;

use crate::editing::{Editing, ensure_unlocked};
use crate::edits::extension::{adopt_form_part, in_target};
use crate::edits::placing::find;
use crate::error::refused;
use crate::files::SourceFile;
use crate::locate::{element_kind, form_elements, name_of};
use crate::settings::{Change, How, Reader, Setting};
use crate::subject::{Declared, PartKind};
use crate::tables::{Class, Shape, words};
use crate::write::{Dialect, Value};

pub struct FormBody<'s> {
    /// In the layer that is edited.
    pub form: Declared<'s>,
    pub file: SourceFile,
    pub dialect: Dialect,
    /// With what extensions add.
    pub content: Form,
}

impl<'s> FormBody<'s> {
    pub fn open(editing: &mut Editing<'s>, form: &Declared<'s>) -> Result<FormBody<'s>> {
        let Some(content) = merged_form(editing.snapshot, form.id, form.node)? else {
            return Err(refused(format!(
                "the content of {} is not known: it is an ordinary form, or its file is missing or damaged",
                form.node.full_name
            )));
        };
        let form = in_target(editing, form)?;
        ensure_unlocked(editing.snapshot, &form)?;
        let layer = form.layer();
        let mut dialect = editing.dialect(&editing.descriptor(layer, &form.address)?)?;
        let path = form.address.place(dialect.format).sidecar(Sidecar::Form);
        let file = editing.draft.require(layer, &path)?;
        dialect.spells_companions = editing.draft.inspect(&file, |document| {
            let bar = document.root().child("autoCommandBar");
            Ok(bar.is_none_or(|bar| bar.child("userVisible").is_some()))
        })?;
        Ok(FormBody {
            form,
            file,
            dialect,
            content,
        })
    }

    /// Whether the file is an extension's copy of a base's form.
    pub fn is_adopted(&self) -> bool {
        self.form.is_stub() || !self.form.node.is_whole()
    }

    /// The element's name as the file spells it, and its kind.
    pub fn element(&self, editing: &mut Editing<'_>, name: &str) -> Result<(String, String)> {
        editing.draft.inspect(&self.file, |document| {
            let found = find(&form_elements(document.root()), name, "element")?;
            Ok((name_of(found), element_kind(found)))
        })
    }

    pub fn context(&self, editing: &Editing<'s>) -> FormContext<'_> {
        FormContext::new(editing.snapshot, self.form.object, &self.content)
    }

    /// `types` are those of the part's data. An adopted form gets the attributes and commands that
    /// the values name.
    pub fn read(
        &self,
        editing: &mut Editing<'_>,
        class: &'static Class,
        types: Vec<Type>,
        settings: &[Setting],
    ) -> Result<Vec<Change>> {
        let reader = Reader {
            snapshot: Some(editing.snapshot),
            remarks: editing.remarks,
            dialect: &self.dialect,
            class,
            holder: &self.form.address,
            layer: self.file.layer,
            types,
        };
        let changes = reader.read(settings)?;
        for change in changes.iter().filter(|change| change.how != How::Remove) {
            let named: Vec<&str> = match (change.slot.shape(), &change.value) {
                (Shape::Path | Shape::FormTypeLink | Shape::Command, Value::Word(word)) => {
                    vec![word]
                }
                (Shape::FormLinks, Value::Items(links)) => {
                    links.iter().map(|link| &*link.word).collect()
                }
                _ => Vec::new(),
            };
            for name in named.into_iter().filter(|name| !name.is_empty()) {
                match name.strip_prefix("Form.Command.") {
                    Some(command) => self.adopt(editing, PartKind::Command, command)?,
                    None if change.slot.shape() == Shape::Command => {}
                    None => self.adopt_root_of(editing, name)?,
                }
            }
        }
        Ok(changes)
    }

    /// Does nothing unless the form is adopted, and the base's form has such a part.
    pub fn adopt(&self, editing: &mut Editing<'_>, kind: PartKind, name: &str) -> Result<()> {
        if self.form.is_stub() {
            adopt_form_part(editing, &self.form, kind, name)?;
        }
        Ok(())
    }

    pub fn adopt_root_of(&self, editing: &mut Editing<'_>, path: &str) -> Result<()> {
        let context = FormContext::new(editing.snapshot, self.form.object, &self.content);
        match resolved(&context, path)? {
            Some(target) => self.adopt(editing, PartKind::Attribute, &target.root.name),
            None => Ok(()),
        }
    }
}

pub fn class_of_part(tag: &str) -> Result<&'static Class> {
    Class::of_form_part(tag).ok_or_else(|| {
        refused(format!(
            "onecarta cannot write a form's {tag}; change it in the Configurator or in EDT"
        ))
    })
}

/// `None` if the path leads to what the snapshot does not know.
fn resolved<'a>(context: &FormContext<'a>, path: &str) -> Result<Option<Target<'a>>> {
    match context.resolve(path) {
        Ok(target) => Ok(Some(target)),
        Err(
            cause @ (Unresolved::NoAttribute(_)
            | Unresolved::NoTable(_)
            | Unresolved::NoMember { .. }),
        ) => Err(refused(format!(
            "1C would not load the path {path}: {cause}; `onecarta form` lists the form's data"
        ))),
        Err(_) => Ok(None),
    }
}

/// Checks the setting `DataPath`, and spells it as 1C does. `None` if it is absent, or leads to
/// what the snapshot does not know.
pub fn bind_path<'a>(
    context: &FormContext<'a>,
    editing: &Editing<'_>,
    settings: &mut [Setting],
) -> Result<Option<Target<'a>>> {
    let Some(setting) = settings
        .iter_mut()
        .rfind(|one| one.is("DataPath") && !one.text.trim().is_empty())
    else {
        return Ok(None);
    };
    let typed = setting.text.trim().to_owned();
    let Some(target) = resolved(context, &typed)? else {
        return Ok(None);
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
        let Ok(so_far) = context.resolve(&spelled.join(".")) else {
            continue;
        };
        let stored = match so_far.value.field {
            Some(field) if field.is_called(segment) && field.kind != Kind::CommonAttribute => {
                Some(stored_name(field, editing.script()))
            }
            None if so_far.attribute.is_none() => {
                let mut pairs = words("path-words")
                    .iter()
                    .filter_map(|pair| pair.split_once('='));
                pairs
                    .find(|(russian, _)| same(russian, segment))
                    .map(|(_, english)| english)
            }
            _ => None,
        };
        if let Some(stored) = stored {
            spelled.pop();
            spelled.push(stored.to_owned());
        }
    }
    setting.text = spelled.join(".");
    Ok(Some(target))
}

/// A data path has a standard attribute's English name in either script.
pub fn stored_name(field: &Node, script: Script) -> &str {
    field
        .other_name
        .as_deref()
        .filter(|_| script == Script::Russian)
        .unwrap_or(&field.name)
}

pub fn types_of(target: Option<&Target<'_>>) -> Vec<Type> {
    let types = target.and_then(|target| target.value.types.as_deref());
    types
        .iter()
        .flat_map(|types| types.iter().cloned())
        .collect()
}

impl FormBody<'_> {
    pub fn has_main_attribute(&self) -> bool {
        self.content
            .attributes
            .iter()
            .any(|attribute| attribute.is_main)
    }

    /// 1C does not load a form that names a standard command which is not there. `owner` names a
    /// list of `words.txt`, which may lack a rare command.
    pub fn ensure_commands_exist(
        &self,
        editing: &Editing<'_>,
        owner: &str,
        changes: &[Change],
    ) -> Result<()> {
        let mut named = Vec::new();
        for change in changes
            .iter()
            .filter(|change| change.how != How::Remove && !editing.is_forced)
        {
            match (change.slot.shape(), &change.value) {
                (Shape::Commands, Value::Items(commands)) => {
                    named.extend(commands.iter().map(|one| (owner, &*one.key)))
                }
                (Shape::Command, Value::Word(name)) => named.extend(
                    name.strip_prefix("Form.StandardCommand.")
                        .map(|name| ("Form", name)),
                ),
                _ => {}
            }
        }
        for (owner, command) in named {
            let known = words(owner);
            let lacks_data = owner == "Form"
                && !self.has_main_attribute()
                && words("object-commands").contains(&command);
            if lacks_data || !known.contains(&command) {
                let message = format!(
                    "1C does not load a form that names a command which is not there, and {command} is not known here; give --force if it is"
                );
                let others = known
                    .iter()
                    .filter(|word| **word != command)
                    .map(|word| (word, (*word).to_owned()));
                return Err(refused(message).suggesting(nearest(command, others)));
            }
        }
        Ok(())
    }
}

//! The file of a form's content.

use onecarta_indexer::model::Form;
use onecarta_indexer::read::Sidecar;
use onecarta_query::Result;
use onecarta_query::form::merged_form;

use crate::editing::{Editing, ensure_unlocked};
use crate::error::refused;
use crate::files::SourceFile;
use crate::settings::{Change, Reader, Setting};
use crate::subject::Declared;
use crate::tables::Class;
use crate::write::Dialect;

pub struct FormBody<'s> {
    pub form: &'s Declared<'s>,
    pub file: SourceFile,
    pub dialect: Dialect,
    /// With what extensions add.
    pub content: Form,
}

impl<'s> FormBody<'s> {
    pub fn open(editing: &mut Editing<'_>, form: &'s Declared<'s>) -> Result<FormBody<'s>> {
        ensure_unlocked(editing.snapshot, form)?;
        let layer = form.layer();
        let mut dialect = editing.dialect(&editing.descriptor(layer, &form.address)?)?;
        let Some(content) = merged_form(editing.snapshot, form.id, form.node)? else {
            return Err(refused(format!(
                "the content of {} is not known: it is an ordinary form, or its file is missing or damaged",
                form.node.full_name
            )));
        };
        let file = editing.draft.require(
            layer,
            &form.address.place(dialect.format).sidecar(Sidecar::Form),
        )?;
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

    pub fn read(
        &self,
        editing: &mut Editing<'_>,
        class: &'static Class,
        settings: &[Setting],
    ) -> Result<Vec<Change>> {
        let reader = Reader {
            snapshot: Some(editing.snapshot),
            remarks: editing.remarks,
            dialect: &self.dialect,
            class,
            holder: &self.form.address,
            layer: self.file.layer,
            types: Vec::new(),
        };
        reader.read(settings)
    }
}

pub fn class_of_part(tag: &str) -> Result<&'static Class> {
    Class::of_form_part(tag).ok_or_else(|| {
        refused(format!(
            "onecarta cannot write a form's {tag}; change it in the Configurator or in EDT"
        ))
    })
}

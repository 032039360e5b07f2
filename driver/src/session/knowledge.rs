//! What the snapshot says of the forms that the client shows.

use std::sync::Arc;

use onecarta_indexer::model::Script;
use onecarta_indexer::store::Snapshot;
use onecarta_query::form::client_language;
use onecarta_query::form_code::{Effects, FormChanges, FormCodes};
use onecarta_query::validate::KnownForm;
use onecarta_query::{Code, Result};
use rustc_hash::FxHashMap;

const KEPT_FORMS: usize = 100;

/// The default knows nothing, so that every action is unchecked.
#[derive(Default)]
pub struct Knowledge {
    snapshot: Option<Snapshot>,
    forms: FxHashMap<String, Option<Arc<KnownForm>>>,
    codes: FormCodes,
}

impl Knowledge {
    pub fn of(snapshot: Snapshot) -> Knowledge {
        Knowledge {
            snapshot: Some(snapshot),
            ..Knowledge::default()
        }
    }

    pub fn snapshot(&self) -> Option<&Snapshot> {
        self.snapshot.as_ref()
    }

    pub fn name(&self) -> Option<String> {
        self.snapshot().map(|snapshot| snapshot.name().to_owned())
    }

    pub(crate) fn language(&self) -> Script {
        self.snapshot().map(client_language).unwrap_or_default()
    }

    pub fn forget(&mut self) {
        self.forms.clear();
        if let Some(snapshot) = &mut self.snapshot {
            snapshot.forget();
        }
    }

    pub(crate) fn changes_by_code(&mut self, form: &KnownForm) -> Result<FormChanges> {
        match &self.snapshot {
            Some(snapshot) => self.codes.changes(snapshot, form),
            None => Ok(FormChanges::default()),
        }
    }

    /// `None` unless the button runs a command of the form's own.
    pub(crate) fn effects(&mut self, form: &KnownForm, button: usize) -> Result<Option<Effects>> {
        match &self.snapshot {
            Some(snapshot) => self
                .codes
                .effects_of_button(snapshot, form, &form.elements[button]),
            None => Ok(None),
        }
    }

    /// By the client's name for it. `None` for the platform's own forms, and for one that the
    /// snapshot lacks.
    pub fn form(&mut self, name: &str) -> Result<Option<Arc<KnownForm>>> {
        if !name.contains('.') {
            return Ok(None);
        }
        let Some(snapshot) = &mut self.snapshot else {
            return Ok(None);
        };
        if let Some(known) = self.forms.get(name) {
            return Ok(known.clone());
        }
        if self.forms.len() >= KEPT_FORMS {
            self.forms.clear();
            snapshot.forget();
        }
        let known = match KnownForm::of(snapshot, name) {
            Err(failure)
                if matches!(
                    failure.code,
                    Code::NotFound | Code::Ambiguous | Code::InvalidArgument
                ) =>
            {
                None
            }
            known => known?.map(Arc::new),
        };
        self.forms.insert(name.to_owned(), known.clone());
        Ok(known)
    }
}

//! Several values in one call, and the shortcuts of a field's lists.

use onecarta_query::{Code, Failure, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::cells::{CellSet, TableSetField};
use super::fields::{ChooseFieldFromList, FieldName, FieldSet, SetFieldValue};
use super::tables::{ChooseCurrentRow, Texts, list};
use super::{Json, Values};
use crate::seam::{Method, Value};
use crate::session::{Action, Session, as_refusal};

/// Set several fields, in order; one that fails does not stop the rest
#[derive(Deserialize, JsonSchema)]
pub struct SetFormFields {
    /// By field name
    pub values: Json<Values>,
    #[serde(default)]
    pub search_by_title: bool,
    #[serde(default)]
    pub create_if_missing: bool,
}

#[derive(Serialize, JsonSchema)]
pub struct FieldsSet {
    /// All of them are.
    pub set: bool,
    pub count: usize,
    pub failed: Vec<Unset>,
    pub results: Vec<FieldSet>,
}

#[derive(Serialize, JsonSchema)]
pub struct Unset {
    pub field: String,
    pub error: Failure,
}

impl Action for SetFormFields {
    const NAME: &str = "set_form_fields";
    const GROUP: &str = "forms";
    const ACTS: bool = true;
    type Output = FieldsSet;

    fn run(self, session: &mut Session) -> Result<FieldsSet> {
        let count = self.values.0.len();
        let mut failed = Vec::new();
        let mut results = Vec::<FieldSet>::new();
        for (name, value) in self.values.0 {
            let field = FieldName {
                field_name: name.clone(),
                search_by_title: self.search_by_title,
            };
            // The rest would go into the window that has opened.
            let done = if results.iter().any(|earlier| earlier.entered.window_opened) {
                Err(Failure::new(
                    Code::Client,
                    "not tried, since an earlier field has opened a window",
                ))
            } else {
                SetFieldValue {
                    field,
                    value,
                    create_if_missing: self.create_if_missing,
                    value_type: String::new(),
                }
                .run(session)
            };
            match done {
                Err(error) if !crate::seam::is_answering(&error) => return Err(error),
                Err(error) => failed.push(Unset { field: name, error }),
                Ok(result) => {
                    let reason = if !result.entered.set {
                        result.entered.reason
                    } else {
                        None
                    };
                    failed.extend(reason.map(|reason| Unset {
                        field: name,
                        error: Failure::new(Code::Client, reason),
                    }));
                    results.push(result);
                }
            }
        }
        Ok(FieldsSet {
            set: failed.is_empty(),
            count,
            failed,
            results,
        })
    }
}

/// Set several cells of a table's current row, in order; all are checked before the first is typed
#[derive(Deserialize, JsonSchema)]
pub struct TableSetRowValues {
    pub table: String,
    /// By column name
    pub values: Json<Values>,
    #[serde(default)]
    pub search_by_title: bool,
    #[serde(default)]
    pub create_if_missing: bool,
}

#[derive(Serialize, JsonSchema)]
pub struct RowSet {
    /// All of them are.
    pub set: bool,
    pub table: String,
    pub values: indexmap::IndexMap<String, String>,
    pub results: Vec<CellSet>,
}

impl Action for TableSetRowValues {
    const NAME: &str = "table_set_row_values";
    const GROUP: &str = "tables";
    const ACTS: bool = true;
    type Output = RowSet;

    fn run(self, session: &mut Session) -> Result<RowSet> {
        let (_, table) = session
            .locate_table(self.table.trim(), "")
            .map_err(as_refusal)?;
        for (name, value) in &self.values.0 {
            session.fit(
                &table.column_target(table.column(name, self.search_by_title)?),
                &value.0,
            )?;
        }
        let count = self.values.0.len();
        let mut results = Vec::<CellSet>::new();
        for (field, value) in self.values.0 {
            let search_by_title = self.search_by_title;
            let create_if_missing = self.create_if_missing;
            let cell = TableSetField {
                table: self.table.clone(),
                field,
                value,
                search_by_title,
                create_if_missing,
                row: Texts::default(),
                search_limit: 0,
                value_type: String::new(),
            };
            let partly = |failure: Failure| Failure {
                message: format!(
                    "{}; the {} cells before it are set",
                    failure.message,
                    results.len()
                ),
                ..failure
            };
            let result = cell.run(session).map_err(partly)?;
            if results.push_mut(result).entered.window_opened {
                break;
            }
        }
        let values = results
            .iter()
            .map(|result| (result.field.clone(), result.value.clone()))
            .collect();
        Ok(RowSet {
            set: results.iter().filter(|result| result.verified).count() == count,
            table: table.target.node.name,
            values,
            results,
        })
    }
}

/// Open a field's choice form, and take the row that it starts on
#[derive(Deserialize, JsonSchema)]
pub struct ChooseFieldFirstRow {
    #[serde(flatten)]
    pub field: FieldName,
}

#[serde_with::apply(Option => #[serde(skip_serializing_if = "Option::is_none")])]
#[derive(Serialize, JsonSchema)]
pub struct FirstChosen {
    pub selected: bool,
    pub field: String,
    pub source_window: String,
    pub value: Option<String>,
    pub reason: Option<&'static str>,
}

impl Action for ChooseFieldFirstRow {
    const NAME: &str = "choose_field_first_row";
    const GROUP: &str = "forms";
    const ACTS: bool = true;
    type Output = FirstChosen;

    fn run(self, session: &mut Session) -> Result<FirstChosen> {
        let opened = ChooseFieldFromList {
            field: self.field,
            value_type: String::new(),
        }
        .run(session)?;
        let field = opened.field;
        let source_window = opened.change.window_title_after;
        let reason = match opened.reason {
            None if opened.type_selection_required => Some("type_selection_required"),
            None => (!ChooseCurrentRow {
                name: list(),
                expected_text: String::new(),
            }
            .run(session)?
            .selected)
                .then_some("choice_form_still_open"),
            reason => reason,
        };
        let value = if reason.is_none() {
            FieldName {
                field_name: field.clone(),
                search_by_title: false,
            }
            .locate(session)?
            .1
            .node
            .data
        } else {
            None
        };
        Ok(FirstChosen {
            selected: reason.is_none(),
            field,
            source_window,
            value,
            reason,
        })
    }
}

/// Close a field's drop-down list
#[derive(Deserialize, JsonSchema)]
pub struct FieldDropdownClose {
    #[serde(flatten)]
    pub field: FieldName,
}

#[serde_with::apply(Option => #[serde(skip_serializing_if = "Option::is_none")])]
#[derive(Serialize, JsonSchema)]
pub struct ListClosed {
    pub field: String,
    pub closed: bool,
    pub was_opened: bool,
    pub value: Option<String>,
}

impl Action for FieldDropdownClose {
    const NAME: &str = "field_dropdown_close";
    const GROUP: &str = "forms";
    const ACTS: bool = true;
    type Output = ListClosed;

    fn run(self, session: &mut Session) -> Result<ListClosed> {
        let (_, field) = self.field.locate(session).map_err(as_refusal)?;
        // One that is still opening is reported as closed, so closing is tried whatever it says.
        let was_opened = session.ask(&field.node, Method::CloseDropList, [])?.is_ok();
        let closed = session.ask(&field.node, Method::DropListIsOpen, [])? != Ok(Value::Flag(true));
        Ok(ListClosed {
            field: field.node.name,
            closed,
            was_opened,
            value: field.node.data,
        })
    }
}

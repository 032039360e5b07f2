//! A form's fields.

use onecarta_query::validate::{ValueType, shown_truth};
use onecarta_query::{Code, Failure, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Found, Typed, duration, yes};
use crate::seam::member::{CHECK_BOX, INPUT, KINDS};
use crate::seam::{Batch, Method, ObjectType};
use crate::session::{
    Action, Editor, Entered, Entry, LIST_OPENING, Screen, Session, Target, Wanted, WindowChange,
    as_refusal, seconds,
};
use crate::shown::node::Facts;
use crate::{is_false, platform};

#[derive(Deserialize, JsonSchema)]
pub struct FieldName {
    /// The element's name, its data path or its title
    pub field_name: String,
    #[serde(default)]
    pub search_by_title: bool,
}

impl FieldName {
    pub(crate) fn locate(&self, session: &mut Session) -> Result<(Screen, Target)> {
        let screen = session.look()?;
        let field = session.locate(
            &screen,
            Wanted {
                of: ObjectType::Field,
                text: &self.field_name,
                by_title: self.search_by_title,
            },
        )?;
        Ok((screen, field))
    }
}

/// Set a field of any type and read it back; the value is checked against the snapshot first
///
/// Use it for a field outside tables; a reference is given by its name. Example: `{"field_name":
/// "Контрагент", "value": "Ромашка"}`
#[derive(Deserialize, JsonSchema)]
pub struct SetFieldValue {
    #[serde(flatten)]
    pub field: FieldName,
    /// As a user would type it; for a reference, its whole name or its code
    pub value: Typed,
    /// Open the creation form if there is no such item
    #[serde(default)]
    pub create_if_missing: bool,
    /// For a composite field, the type's title
    #[serde(default)]
    pub value_type: String,
}

#[derive(Serialize, JsonSchema)]
pub struct FieldSet {
    pub field: String,
    pub value: String,
    #[serde(flatten)]
    pub entered: Entered,
    /// The same as `set` and `verified_value`: a value is read back once the focus has left.
    pub post_verified: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub post_verified_value: Option<String>,
}

/// What a result may repeat of a value.
pub(super) fn echo(field: &Target, value: String) -> String {
    if field
        .element()
        .is_some_and(|element| element.is_set("PasswordMode", true))
    {
        "***".to_owned()
    } else {
        value
    }
}

impl Action for SetFieldValue {
    const NAME: &str = "set_field_value";
    const ACTS: bool = true;
    type Output = FieldSet;

    fn run(self, session: &mut Session) -> Result<FieldSet> {
        let (screen, field) = self.field.locate(session).map_err(as_refusal)?;
        let entry = Entry {
            value: &self.value.0,
            create_if_missing: self.create_if_missing,
            value_type: &self.value_type,
        };
        let entered = session.enter(
            Editor {
                screen: &screen,
                field: &field,
                table: None,
            },
            entry,
            field.node.data.as_deref(),
        )?;
        let post_verified = entered.set;
        let post_verified_value = entered.verified_value.clone();
        Ok(FieldSet {
            value: echo(&field, self.value.0),
            field: field.node.name,
            entered,
            post_verified,
            post_verified_value,
        })
    }
}

/// Bring a check box to a state
///
/// Use it for a check box. Example: `{"field_name": "ЦенаВключаетНДС", "value": true}`
#[derive(Deserialize, JsonSchema)]
pub struct ToggleField {
    pub field_name: String,
    #[serde(default)]
    pub value: bool,
}

#[serde_with::apply(Option => #[serde(skip_serializing_if = "Option::is_none")])]
#[derive(Serialize, JsonSchema)]
pub struct Toggled {
    /// It has changed.
    pub toggled: bool,
    pub field: String,
    pub value: bool,
    pub method: crate::session::Way,
    pub actual: Option<bool>,
    pub verified: bool,
    #[serde(skip_serializing_if = "is_false")]
    pub pending_dialog: bool,
    pub dialog_title: Option<String>,
    pub warning: Option<&'static str>,
}

impl Action for ToggleField {
    const NAME: &str = "toggle_field";
    const ACTS: bool = true;
    type Output = Toggled;

    fn run(self, session: &mut Session) -> Result<Toggled> {
        let (screen, field) = FieldName {
            field_name: self.field_name,
            search_by_title: false,
        }
        .locate(session)
        .map_err(as_refusal)?;
        if field.node.kind != CHECK_BOX
            && field.element().and_then(|element| element.only_type()) != Some(&ValueType::Boolean)
        {
            return Err(Failure::new(
                Code::InvalidArgument,
                format!("{} is no check box; use set_field_value", field.node.name),
            ));
        }
        let entry = Entry {
            value: if self.value { "Да" } else { "Нет" },
            ..Entry::default()
        };
        let entered = session.enter(
            Editor {
                screen: &screen,
                field: &field,
                table: None,
            },
            entry,
            field.node.data.as_deref(),
        )?;
        Ok(Toggled {
            toggled: entered.set && !entered.input_skipped,
            field: field.node.name,
            value: self.value,
            method: entered.method,
            actual: entered.verified_value.as_deref().and_then(shown_truth),
            verified: entered.set,
            pending_dialog: entered.window_opened,
            dialog_title: entered.modal_title,
            warning: entered.reason,
        })
    }
}

/// Give a field's kind, text, state and type
///
/// Use it to read one value. Example: `{"field_name": "Сумма"}`
#[derive(Deserialize, JsonSchema)]
pub struct FieldInfo {
    #[serde(flatten)]
    pub field: FieldName,
}

#[serde_with::apply(Option => #[serde(skip_serializing_if = "Option::is_none")])]
#[derive(Serialize, JsonSchema)]
pub struct Info {
    pub name: String,
    pub title: String,
    /// The Configurator's tag.
    pub field_kind: String,
    #[serde(rename = "вид")]
    pub russian_kind: Option<&'static str>,
    pub data_text: Option<String>,
    pub data_text_error: Option<&'static str>,
    pub tooltip: Option<String>,
    pub visible: bool,
    pub available: bool,
    pub readonly: bool,
    /// What keeps it from being used.
    pub obstacle: Option<String>,
    pub metadata: Option<Facts>,
}

impl Action for FieldInfo {
    const NAME: &str = "field_info";
    type Output = Found<Info>;

    fn run(self, session: &mut Session) -> Result<Found<Info>> {
        Found::of("field_not_found", || {
            let (_, field) = self.field.locate(session)?;
            let mut batch = Batch::default();
            let tooltip = batch.call(&field.node, Method::GetToolTipText);
            // A column gives its data only while its row is edited.
            let cell = field.table().map(|table| {
                batch.call_with(
                    table,
                    Method::GetCellText,
                    [field.node.name.as_str().into()],
                )
            });
            let replies = session.send(batch)?;
            let data_text = cell
                .and_then(|cell| replies.text(cell))
                .or(field.node.data.clone());
            Ok(Info {
                russian_kind: KINDS
                    .iter()
                    .find(|(_, tag)| *tag == field.node.kind)
                    .and_then(|(value, _)| value.rsplit('.').next()),
                data_text_error: data_text
                    .is_none()
                    .then_some("the client gives no text for it now"),
                data_text,
                tooltip: replies.text(tooltip).filter(|text| !text.is_empty()),
                visible: std::iter::once(&field.node)
                    .chain(&field.node.parents)
                    .all(|node| node.visible != Some(false)),
                available: field.obstacle().is_none(),
                readonly: field.is_read_only(),
                obstacle: field.obstacle(),
                metadata: field.element().map(Facts::of),
                name: field.node.name,
                title: field.node.title,
                field_kind: field.node.kind,
            })
        })
    }
}

/// List a field's choices; its drop-down list is closed again
///
/// Use it to learn which values a field takes. Example: `{"field_name": "ВидОперации"}`
#[derive(Deserialize, JsonSchema)]
pub struct FieldDropdown {
    #[serde(flatten)]
    pub field: FieldName,
    /// false only reads a list that is already open
    #[serde(default = "yes")]
    pub open: bool,
    #[serde(default = "duration::<10>")]
    pub timeout: u64,
}

#[derive(Serialize, JsonSchema)]
pub struct Item {
    pub presentation: String,
    pub text: String,
}

#[derive(Serialize, JsonSchema)]
pub struct Choices {
    pub name: String,
    pub field: String,
    pub title: String,
    pub opened: bool,
    pub formed: bool,
    pub count: usize,
    pub items: Vec<Item>,
    /// `drop_list`, or `choice_list` for a switch.
    pub source: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<String>,
}

impl Action for FieldDropdown {
    const NAME: &str = "field_dropdown";
    type Output = Found<Choices>;

    fn run(self, session: &mut Session) -> Result<Found<Choices>> {
        Found::of("field_not_found", || {
            let (screen, field) = self.field.locate(session)?;
            field.check_reachable()?;
            let editor = Editor {
                screen: &screen,
                field: &field,
                table: None,
            };
            let mut batch = Batch::default();
            let items = if field.node.kind == INPUT {
                let ready = if self.open {
                    batch.call(&field.node, Method::Activate)
                } else {
                    batch.describe(&field.node)
                };
                if self.open {
                    let live = editor.live(&mut batch);
                    batch.after(ready, live, Method::OpenDropList, []);
                }
                session.await_list(
                    editor,
                    (batch, ready),
                    if self.open {
                        seconds(self.timeout).min(LIST_OPENING * 2)
                    } else {
                        Default::default()
                    },
                )?
            } else {
                let step = batch.call(&field.node, Method::GetChoiceListPresentation);
                let replies = session.send(batch)?;
                replies
                    .value(step)
                    .map(crate::session::texts_of)
                    .transpose()?
            };
            // An open list would take the next field's input.
            if self.open && field.node.kind == INPUT {
                let mut batch = Batch::default();
                let live = editor.live(&mut batch);
                batch.call(live, Method::CloseDropList);
                session.send(batch)?;
            }
            let opened = items.is_some();
            let items = items.unwrap_or_default();
            Ok(Choices {
                name: field.node.name.clone(),
                field: field.node.name,
                title: field.node.title,
                opened,
                formed: opened,
                count: items.len(),
                items: items
                    .into_iter()
                    .map(|text| Item {
                        presentation: text.clone(),
                        text,
                    })
                    .collect(),
                source: if field.node.kind == INPUT {
                    "drop_list"
                } else {
                    "choice_list"
                },
                value: field.node.data,
            })
        })
    }
}

/// Open a field's choice form; choose_current_row then picks in it
///
/// Use it when typing a name does not find the item. Example: `{"field_name": "Склад"}`
#[derive(Deserialize, JsonSchema)]
pub struct ChooseFieldFromList {
    #[serde(flatten)]
    pub field: FieldName,
    /// For a composite field, the type's title
    #[serde(default)]
    pub value_type: String,
}

#[serde_with::apply(Option => #[serde(skip_serializing_if = "Option::is_none")])]
#[derive(Serialize, JsonSchema)]
pub struct ChoiceOpened {
    pub opened: bool,
    pub field: String,
    pub reason: Option<&'static str>,
    #[serde(skip_serializing_if = "is_false")]
    pub type_selection_required: bool,
    pub available_types: Option<Vec<String>>,
    #[serde(flatten)]
    pub change: WindowChange,
}

pub(super) fn open_choice(
    session: &mut Session,
    editor: Editor<'_>,
    value_type: &str,
) -> Result<ChoiceOpened> {
    let name = &editor.field.node.name;
    let element = editor.field.element();
    session.check_editable(editor)?;
    // Code may open a form of its own for a field of any type.
    let has_own = element.is_some_and(|element| {
        element
            .handlers
            .iter()
            .any(|handler| handler.event == "StartChoice")
    });
    let known_type = match element {
        Some(element) if session.turn.validates && !has_own => element.only_type(),
        _ => None,
    };
    let why = match known_type {
        _ if editor.field.node.kind != INPUT => Some("it is no input field"),
        Some(ValueType::Number { .. }) => {
            Some("on a number that button opens a calculator, which blocks the client")
        }
        Some(
            ValueType::Enum { .. }
            | ValueType::Boolean
            | ValueType::Reference { is_quick: true, .. },
        ) => Some("it has a drop-down list instead, which field_dropdown reads"),
        _ => None,
    };
    if let Some(why) = why {
        return Err(Failure::new(
            Code::InvalidArgument,
            format!("{name} has no choice form: {why}; use set_field_value"),
        ));
    }
    let is_composite =
        !value_type.is_empty() && element.is_none_or(|element| element.only_type().is_none());
    let now = if is_composite {
        Some(session.give_type(editor, value_type)?)
    } else {
        session.start_choosing(editor)?
    };
    let now = now.unwrap_or(editor.screen.clone());
    let opened = now.is_other_than(editor.screen);
    let types = session.type_choice(&now)?.map(|choice| choice.titles());
    session.memory.harmless_choice = opened.then(|| now.form_name().to_owned());
    Ok(ChoiceOpened {
        opened,
        field: name.clone(),
        reason: (!opened).then_some("selection_form_not_opened"),
        type_selection_required: types.is_some(),
        available_types: types,
        change: WindowChange::new(editor.screen, &now),
    })
}

impl Action for ChooseFieldFromList {
    const NAME: &str = "choose_field_from_list";
    const ACTS: bool = true;
    type Output = ChoiceOpened;

    fn run(self, session: &mut Session) -> Result<ChoiceOpened> {
        let (screen, field) = self.field.locate(session).map_err(as_refusal)?;
        open_choice(
            session,
            Editor {
                screen: &screen,
                field: &field,
                table: None,
            },
            &self.value_type,
        )
    }
}

/// List the types in the open dialog of a composite field, or pick one
///
/// Use it when a field has asked for a type. Example: `{"value_type": "Контрагенты"}`
#[derive(Deserialize, JsonSchema)]
pub struct ChooseValueType {
    /// Its whole title, or a part that only one has
    #[serde(default)]
    pub value_type: String,
}

#[serde_with::apply(Option => #[serde(skip_serializing_if = "Option::is_none")])]
#[derive(Default, Serialize, JsonSchema)]
pub struct TypeChosen {
    pub dialog_open: bool,
    pub available_types: Vec<String>,
    pub selected: bool,
    pub selected_type: Option<String>,
    pub error: Option<&'static str>,
}

impl Action for ChooseValueType {
    const NAME: &str = "choose_value_type";
    const ACTS: bool = true;
    type Output = TypeChosen;

    fn run(self, session: &mut Session) -> Result<TypeChosen> {
        let screen = session.look()?;
        let Some(choice) = session.type_choice(&screen)? else {
            return Ok(TypeChosen::default());
        };
        let listed = TypeChosen {
            dialog_open: true,
            available_types: choice.titles(),
            ..TypeChosen::default()
        };
        let position = if self.value_type.is_empty() {
            None
        } else {
            choice.position(&self.value_type)
        };
        let Some(position) = position else {
            return Ok(TypeChosen {
                error: (!self.value_type.is_empty()).then_some("type_not_found"),
                ..listed
            });
        };
        session.check_harmless_to_choose(&screen, choice.table())?;
        let now = session.choose_type(&choice, position)?;
        let dialog_open = platform::is_type_choice(&now.window.title);
        session.memory.harmless_choice = session
            .memory
            .harmless_choice
            .take()
            .map(|_| now.form_name().to_owned());
        Ok(TypeChosen {
            dialog_open,
            selected: !dialog_open,
            selected_type: Some(listed.available_types[position].clone()),
            ..listed
        })
    }
}

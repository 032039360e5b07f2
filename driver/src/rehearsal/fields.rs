//! Fields: typing, drop-down lists, check boxes, radio buttons and choice forms.

use onecarta_indexer::model::name::fold;
use onecarta_indexer::model::{DateParts, Script};
use onecarta_query::form::Choice;
use onecarta_query::validate::{ValueType, is_blank, is_same_text, truth};

use super::data::{CODE, Datum, IS_FOLDER, NO, NUMBER, PARENT, YES};
use super::object::Object;
use super::refusal::{
    Done, NO_SUCH_VALUE, NOT_HERE, Refusal, UNAVAILABLE, WRONG_STATE, WRONG_TYPE, raise,
};
use super::typing::accept;
use super::window::{DropList, Edit, Purpose, WaitingField, Window};
use super::{Client, data, dialogs};
use crate::platform::ITEM_TEXT;
use crate::seam::member::{CHECK_BOX, HTML, LABEL, PICTURE, RADIO, SPREADSHEET};
use crate::seam::{Method, Value};

/// A search lists only its first matches.
const LISTED_MATCHES: usize = 10;
const LIST_DELAY: u8 = 2;

type Items = Vec<(String, Option<Datum>)>;

impl Client {
    pub(super) fn of_field(
        &mut self,
        place: usize,
        object: Object,
        method: Method,
        args: &[Value],
    ) -> Done {
        let at = object.at;
        let form = self.windows[place].form.clone();
        let element = &form.elements[at];
        let table = form.table_of(at);
        let text = args.first().and_then(Value::text).unwrap_or_default();
        let is_edited =
            table.is_none_or(|table| self.windows[place].cursor(table).editing.is_some());
        match method {
            Method::Activate => return self.focus(place, at),
            Method::GetDataPresentation if element.kind == SPREADSHEET => {
                return Ok("ТабличныйДокумент".into());
            }
            Method::GetDataPresentation if is_edited => {
                return Ok(Value::Text(self.data_presentation(place, at)));
            }
            Method::GetDisplayedText if is_edited => {
                let shown =
                    self.windows[place].drawn(&self.data, at, self.current_row_of(place, at));
                let is_third_state = element.kind == CHECK_BOX && shown == "2";
                return Ok(if is_third_state { "" } else { &shown }.into());
            }
            Method::GetDataPresentation | Method::GetDisplayedText => return raise(WRONG_STATE),
            _ if element.kind == SPREADSHEET => return self.of_sheet(place, at, method, text),
            _ if element.kind == HTML => return self.of_html(place, at, method, args),
            _ if [LABEL, PICTURE].contains(&&*element.kind) => {
                return self.of_label(place, at, method, args);
            }
            Method::SetCheck => {}
            _ if table.is_some() && !object.is_editor => return raise(WRONG_TYPE),
            _ if !is_edited => return raise(WRONG_STATE),
            _ => {}
        }
        self.reach(place, at)?;
        let keys = self.item_keys();
        let texts = |items: &Items| listed(items, keys);
        let edit = self.windows[place]
            .edit
            .as_mut()
            .filter(|edit| edit.field == at);
        match (method, edit) {
            (Method::GetChoiceListPresentation, _) if element.kind == RADIO => {
                Ok(texts(&self.offered(place, at)))
            }
            (
                Method::DropListIsOpen,
                Some(Edit {
                    list: Some(list), ..
                }),
            ) => {
                let is_open = list.delay == 0;
                list.delay = list.delay.saturating_sub(1);
                Ok(Value::Flag(is_open))
            }
            (
                Method::WaitForDropListGeneration,
                Some(Edit {
                    list: Some(list), ..
                }),
            ) => {
                list.is_formed = list.delay == 0;
                Ok(Value::Flag(list.is_formed))
            }
            (Method::DropListIsOpen | Method::WaitForDropListGeneration, _) => {
                Ok(Value::Flag(false))
            }
            (
                Method::GetChoiceListPresentation,
                Some(Edit {
                    list: Some(list), ..
                }),
            ) if list.is_formed => Ok(texts(&list.items)),
            (Method::GetChoiceListPresentation, _) => Ok(Value::List(Vec::new())),
            (Method::CloseDropList, Some(edit @ Edit { list: Some(_), .. })) => {
                edit.list = None;
                Ok(Value::Undefined)
            }
            (Method::CancelEdit, Some(_)) => {
                self.windows[place].edit = None;
                Ok(Value::Undefined)
            }
            (Method::CloseDropList | Method::CancelEdit, _) => raise(WRONG_STATE),
            // It is reported to do nothing, and to say nothing.
            (Method::SetCheck, _) if element.read_only => Ok(Value::Undefined),
            _ if element.read_only || table.is_some_and(|table| form.is_list(table)) => {
                raise(UNAVAILABLE)
            }
            _ => self
                .change_field(place, at, method, args)
                .map(|()| Value::Undefined),
        }
    }

    fn current_row_of(&self, place: usize, field: usize) -> usize {
        let window = &self.windows[place];
        window
            .form
            .table_of(field)
            .map_or(0, |table| window.cursor(table).row)
    }

    /// A date has its time, even in a field that holds none.
    fn data_presentation(&self, place: usize, at: usize) -> String {
        let window = &self.windows[place];
        let shown = window.shown(&self.data, at, None);
        let is_mark = window.form.elements[at].kind == CHECK_BOX;
        match window.value_type(at) {
            _ if is_mark && self.manner.is_contrary && shown != "2" => String::new(),
            Some(ValueType::Date(DateParts::Date)) if !is_blank(&shown) => shown + " 0:00:00",
            _ => shown,
        }
    }

    /// Those of a choice list's item: for its data, and for its text.
    fn item_keys(&self) -> [&'static str; 2] {
        match (self.data.language, self.manner.is_contrary) {
            (Script::Russian, false) => ["ПредставлениеДанных", ITEM_TEXT[0]],
            (Script::English, false) => ["DataPresentation", ITEM_TEXT[1]],
            (_, true) => ["DataPresentation", ITEM_TEXT[2]],
        }
    }

    fn change_field(
        &mut self,
        place: usize,
        at: usize,
        method: Method,
        args: &[Value],
    ) -> Done<()> {
        let window = &self.windows[place];
        let has_focus = window.form.table_of(at).is_some() || window.focus == Some(at);
        // An open list of another field takes the input.
        let is_blocked = window
            .edit
            .as_ref()
            .is_some_and(|edit| edit.field != at && edit.list.is_some());
        match method {
            Method::SetCheck => {
                // The third state gives way to no mark.
                let is_checked = truth(&window.shown(&self.data, at, None)) != Some(false);
                self.focus(place, at)?;
                self.windows[place].set(at, Some(if is_checked { NO } else { YES }.into()));
            }
            Method::SelectOption => return self.select_option(place, at, args),
            _ if !has_focus || is_blocked => return raise(WRONG_STATE),
            Method::InputText => {
                return self.type_text(
                    place,
                    at,
                    args.first().and_then(Value::text).unwrap_or_default(),
                );
            }
            Method::Clear => {
                let window = &mut self.windows[place];
                window.edit = None;
                window.chosen_types.remove(&at);
                window.set(at, None);
            }
            Method::OpenDropList => {
                let items = self.offered(place, at);
                let is_searched = matches!(
                    self.windows[place].value_type(at),
                    Some(ValueType::Reference { .. })
                );
                let list = (is_searched || !items.is_empty()).then_some(DropList {
                    delay: LIST_DELAY,
                    is_formed: false,
                    items,
                });
                self.windows[place].edit = Some(Edit {
                    field: at,
                    text: None,
                    list,
                });
            }
            Method::ExecuteChoiceFromChoiceList => return self.choose_item(place, at, args),
            Method::StartChoosing => return self.start_choosing(place, at),
            _ => return raise(NOT_HERE),
        }
        Ok(())
    }

    /// What a field's list has before anything is typed.
    fn offered(&mut self, place: usize, at: usize) -> Items {
        let window = &self.windows[place];
        let element = &self.windows[place].form.elements[at];
        let plain = |text: &str| (text.to_owned(), Some(text.into()));
        match window.value_type(at).cloned() {
            _ if element.kind == RADIO && !element.choices.is_empty() => {
                let option = |choice: &Choice| {
                    let title = choice.title.as_ref().unwrap_or(&choice.value);
                    (title.clone(), Some(Datum::Text(element.data_of(choice))))
                };
                element.choices.iter().map(option).collect()
            }
            _ if !element.choices.is_empty() => element
                .choices
                .iter()
                .map(|choice| plain(choice.title.as_ref().unwrap_or(&choice.value)))
                .collect(),
            Some(ValueType::Boolean) => [YES, NO]
                .map(|word| (self.data.yes_or_no(word).to_owned(), Some(word.into())))
                .to_vec(),
            Some(ValueType::Enum { values }) => {
                values.iter().map(|(_, title)| plain(title)).collect()
            }
            Some(ValueType::Reference {
                object,
                is_quick: true,
            }) => {
                let records = self.candidates(place, at, &object).into_iter();
                records
                    .map(|record| {
                        (
                            self.data.show(&Datum::Link(record)),
                            Some(Datum::Link(record)),
                        )
                    })
                    .collect()
            }
            _ => Vec::new(),
        }
    }

    /// A parent is a folder, where there are folders; any other field takes an item.
    pub(super) fn takes(&self, place: usize, at: usize, record: usize) -> bool {
        let is_parent = self.windows[place].path(at).rsplit('.').next() == Some(PARENT);
        let has_folders = data::node(&self.snapshot, &self.data.records[record].object)
            .is_some_and(|node| node.data_member("IsFolder").is_some());
        (self.data.field(record, IS_FOLDER) == YES) == (is_parent && has_folders)
    }

    fn candidates(&mut self, place: usize, at: usize, object: &str) -> Vec<usize> {
        self.data
            .of(&self.snapshot, object)
            .into_iter()
            .filter(|&record| self.takes(place, at, record))
            .collect()
    }

    /// The records whose name, code or number starts so.
    fn matches(&mut self, place: usize, at: usize, object: &str, text: &str) -> Vec<usize> {
        let candidates = self.candidates(place, at, object);
        let data = &self.data;
        let fits = |&record: &usize| {
            [
                &data.show(&Datum::Link(record)),
                data.field(record, CODE),
                data.field(record, NUMBER),
            ]
            .iter()
            .any(|own| fold(own).starts_with(&fold(text)))
        };
        candidates.into_iter().filter(fits).collect()
    }

    fn type_text(&mut self, place: usize, at: usize, text: &str) -> Done<()> {
        let window = &self.windows[place];
        let element = &self.windows[place].form.elements[at];
        let has_no_type = element.types.len() > 1 && window.value_type(at).is_none();
        if element.is_list_only() || element.is_set("TextEdit", false) || has_no_type {
            return raise(WRONG_STATE);
        }
        let mut list = None;
        if let Some(ValueType::Reference { object, .. }) = window.value_type(at).cloned()
            && !text.is_empty()
        {
            let found = self.matches(place, at, &object, text);
            let item = |record: usize| match (
                self.data.show(&Datum::Link(record)),
                self.data.field(record, CODE),
            ) {
                (name, "") => (name, Some(Datum::Link(record))),
                (name, code) => (format!("{name} ({code})"), Some(Datum::Link(record))),
            };
            let items = found
                .into_iter()
                .take(LISTED_MATCHES)
                .map(item)
                .chain([(
                    format!(
                        "{}: \"{text}\"",
                        self.data.language.pick("Создать", "Create")
                    ),
                    None,
                )])
                .collect();
            list = Some(DropList {
                delay: LIST_DELAY,
                is_formed: false,
                items,
            });
        }
        self.windows[place].edit = Some(Edit {
            field: at,
            text: Some(text.to_owned()),
            list,
        });
        // It is reported to throw although the text has been taken.
        if self.manner.is_contrary {
            raise(WRONG_STATE)
        } else {
            Ok(())
        }
    }

    /// Text that names no record, or several, leaves a reference empty. No text at all leaves it as
    /// it was.
    pub(super) fn accept_edit(&mut self, place: usize) {
        let Some(Edit {
            field,
            text: Some(text),
            ..
        }) = self.windows[place].edit.take()
        else {
            return;
        };
        let listed = self
            .offered(place, field)
            .into_iter()
            .find(|(title, _)| is_same_text(title, &text));
        let datum = match (listed, self.windows[place].value_type(field).cloned()) {
            (Some((_, datum)), _) => datum,
            (_, Some(ValueType::Reference { .. })) if text.is_empty() => return,
            (_, Some(ValueType::Reference { object, .. })) => {
                match self.matches(place, field, &object, &text)[..] {
                    [only] => Some(Datum::Link(only)),
                    _ => None,
                }
            }
            (_, one) => accept(one.as_ref(), &text),
        };
        self.windows[place].set(field, datum);
    }

    fn choose_item(&mut self, place: usize, at: usize, args: &[Value]) -> Done<()> {
        let Some(Edit {
            text,
            list:
                Some(DropList {
                    is_formed: true,
                    items,
                    ..
                }),
            ..
        }) = self.windows[place].edit.take()
        else {
            return raise(WRONG_STATE);
        };
        match (
            position(&items, args).map(|position| items[position].1.clone()),
            self.windows[place].value_type(at).cloned(),
        ) {
            (None, _) => return Err(Refusal::Hangs),
            (Some(None), Some(ValueType::Reference { object, .. })) => {
                let fields = [(
                    data::DESCRIPTION.to_owned(),
                    Datum::Text(text.unwrap_or_default()),
                )]
                .into();
                let opened = self.create(
                    &object,
                    "ObjectForm",
                    data::Content {
                        fields,
                        ..Default::default()
                    },
                );
                self.report(opened);
            }
            (Some(datum), _) => self.windows[place].set(at, datum),
        }
        Ok(())
    }

    fn select_option(&mut self, place: usize, at: usize, args: &[Value]) -> Done<()> {
        let items = self.offered(place, at);
        let shown = self.windows[place].drawn(&self.data, at, self.current_row_of(place, at));
        let Some(wanted) = position(&items, args) else {
            return raise(NO_SUCH_VALUE);
        };
        let next = items
            .iter()
            .position(|(title, _)| *title == shown)
            .map_or(0, |current| (current + 1) % items.len());
        self.focus(place, at)?;
        // It is reported to go only one step at a time.
        self.windows[place].set(
            at,
            items[if self.manner.is_contrary {
                next
            } else {
                wanted
            }]
            .1
            .clone(),
        );
        Ok(())
    }

    pub(super) fn start_choosing(&mut self, place: usize, at: usize) -> Done<()> {
        let window = &mut self.windows[place];
        window.edit = None;
        let asker = WaitingField {
            window: window.id,
            field: at,
        };
        let form = window.form.clone();
        match window.value_type(at).cloned() {
            None if form.elements[at].types.len() > 1 => {
                let titles = form.elements[at]
                    .types
                    .iter()
                    .map(|one| self.type_title(one))
                    .collect();
                self.show(dialogs::type_choice(
                    asker,
                    titles,
                    self.data.language,
                    self.manner.is_contrary,
                ));
            }
            Some(ValueType::Number { .. }) => self.show(dialogs::calculator(self.data.language)),
            Some(ValueType::Reference {
                object,
                is_quick: false,
            }) => match self.window(&format!("{object}.ChoiceForm"), None) {
                // A cell's choice form comes late.
                Ok(choice) => self.show_after(
                    Window {
                        purpose: Purpose::Choice(asker),
                        ..choice
                    },
                    form.table_of(at).map(|_| 1),
                ),
                Err(failure) => self.report(Err(failure)),
            },
            _ => return raise(NOT_HERE),
        }
        Ok(())
    }

    fn type_title(&self, one: &ValueType) -> String {
        match one {
            ValueType::Reference { object, .. } => data::node(&self.snapshot, object)
                .map_or(object.clone(), |node| {
                    data::type_title(&self.snapshot, node)
                }),
            _ if self.data.language == Script::English => one.english_word().to_owned(),
            _ => one.word().to_owned(),
        }
    }
}

/// The data's presentation is reported to be of no use.
fn listed(items: &Items, [data_key, text_key]: [&str; 2]) -> Value {
    let item = |(text, _): &(String, _)| Value::Pairs {
        pairs: vec![
            (data_key.to_owned(), "Структура".into()),
            (text_key.to_owned(), text.as_str().into()),
        ],
    };
    Value::List(items.iter().map(item).collect())
}

/// A number is an index from 0, and a string is the text shown.
fn position(items: &Items, args: &[Value]) -> Option<usize> {
    match args.first()? {
        Value::Number(index) => usize::try_from(*index)
            .ok()
            .filter(|&index| index < items.len()),
        wanted => items
            .iter()
            .position(|(text, _)| Some(text.as_str()) == wanted.text()),
    }
}

//! The platform's dialogs for a list: its settings, its search and its output.

use std::sync::Arc;

use onecarta_indexer::model::Script;
use onecarta_indexer::resolve::Metadata;
use onecarta_query::Result;
use onecarta_query::form::Element;
use onecarta_query::validate::{Comparison, KnownList, ListField, Use, ValueType};

use super::Client;
use super::arrangement::{COMPARISON, DAY, DIRECTION, FIELD, KEY, USED, VALUE, row};
use super::data::{Datum, Row, key};
use super::dialogs::{dialog, element, ok_and_cancel};
use super::refusal::{Done, WRONG_STATE, raise};
use super::window::{Purpose, WaitingField, Window};
use crate::platform::{
    AVAILABLE_FIELDS, COMPARISON_COLUMN, DATE_COLUMN, DIRECTION_COLUMN, DIRECTIONS, FINISH_BUTTON,
    SETTINGS, VALUE_COLUMN, Wording, ends_with, settings_page,
};
use crate::seam::member::{CHECK_BOX, INPUT, LABEL, RADIO, SPREADSHEET};
use crate::seam::{Method, Value};

/// Each page's table of entries, with its title and what its fields must be good for.
const PAGES: [(Wording, Wording, Use); 4] = [
    (["Отбор", "Filter"], ["Отбор", "Filter"], Use::Filter),
    (["Порядок", "Order"], ["Сортировка", "Order"], Use::Order),
    (
        ["УсловноеОформление", "ConditionalAppearance"],
        ["Условное оформление", "Conditional appearance"],
        Use::Filter,
    ),
    (
        ["Группировка", "GroupFields"],
        ["Группировка", "Grouping"],
        Use::Group,
    ),
];
/// The key of an offered field's whole label; its cell has only the last title.
const PATH: &str = "путь";
const SEARCHES: [(Wording, Comparison); 3] = [
    (
        ["По началу строки", "At beginning of line"],
        Comparison::BeginsWith,
    ),
    (
        ["По части строки", "Anywhere in the line"],
        Comparison::Contains,
    ),
    (["По точному совпадению", "Exact match"], Comparison::Equal),
];
static NO_VALUE: ValueType = ValueType::Enum { values: Vec::new() };

fn one_of<'t>(titles: impl IntoIterator<Item = &'t str>) -> ValueType {
    ValueType::Enum {
        values: titles
            .into_iter()
            .map(|title| (title.to_owned(), title.to_owned()))
            .collect(),
    }
}

fn text_of<'r>(row: &'r Row, key: &str) -> &'r str {
    if let Some(Datum::Text(text)) = row.get(key) {
        text
    } else {
        ""
    }
}

/// Names are in the configuration's `script`, and titles in the client's `language`.
fn settings_elements(script: Script, language: Script) -> Vec<Element> {
    let named = |name: Wording| name[script as usize];
    let titled = |title: Wording| title[language as usize];
    let mut elements = vec![element("Pages", named(SETTINGS), "", 0)];
    for (number, (entries, title, _)) in PAGES.into_iter().enumerate() {
        let page = &settings_page(number)[script as usize];
        let offered = format!("{page}{}", named(AVAILABLE_FIELDS));
        let entries = format!("{page}{}", named(entries));
        let column =
            |table: &str, (kind, name, title, key): (&str, Wording, Wording, &str)| Element {
                path: Some(format!("{table}.{key}")),
                read_only: kind == LABEL,
                ..element(kind, &format!("{table}{}", named(name)), titled(title), 3)
            };
        let own: &[_] = match number {
            0 => &[
                (
                    INPUT,
                    COMPARISON_COLUMN,
                    ["Вид сравнения", "Comparison type"],
                    COMPARISON,
                ),
                (INPUT, VALUE_COLUMN, ["Значение", "Value"], VALUE),
                (INPUT, DATE_COLUMN, DATE_COLUMN, DAY),
            ],
            1 => &[(
                INPUT,
                DIRECTION_COLUMN,
                ["Направление сортировки", "Sort direction"],
                DIRECTION,
            )],
            _ => &[],
        };
        let choose = format!("{offered}{}", named(["Выбрать", "Choose"]));
        let heading = ["Доступные поля", "Available fields"];
        elements.extend([
            element("Page", page, titled(title), 1),
            element("Button", &choose, titled(["Выбрать", "Select"]), 2),
            Element {
                read_only: true,
                ..element("Table", &offered, "", 2)
            },
            column(&offered, (LABEL, ["Заголовок", "Title"], heading, FIELD)),
            element("Table", &entries, "", 2),
        ]);
        let used = ["Использование", "Use"];
        let field = ["Поле", "Field"];
        let usual = [(CHECK_BOX, used, used, USED), (LABEL, field, field, FIELD)];
        elements.extend(usual.iter().chain(own).map(|one| column(&entries, *one)));
    }
    elements
}

impl Window {
    fn give_types(&mut self, type_of: impl Fn(&str) -> Option<ValueType>) {
        for element in &mut Arc::make_mut(&mut self.form).elements {
            element.types.extend(type_of(&element.name));
        }
    }

    fn settings_table(&self, number: usize, is_offered: bool) -> usize {
        let endings = if is_offered {
            AVAILABLE_FIELDS
        } else {
            PAGES[number].0
        };
        let mut names = settings_page(number).into_iter().zip(endings);
        names
            .find_map(|(page, ending)| self.form.position(&(page + ending)))
            .unwrap_or(0)
    }

    /// It is reported to hang when asked for its current column.
    pub fn is_filter_table(&self, table: usize) -> bool {
        matches!(self.purpose, Purpose::ListSettings(_)) && table == self.settings_table(0, false)
    }

    /// A condition's value has its field's type, but for a date, which has a column of its own.
    pub fn type_of_condition(&self, column: usize) -> Option<&ValueType> {
        let table = self.form.table_of(column).filter(|&table| {
            self.is_filter_table(table) && self.column_key(table, column) == VALUE
        })?;
        match &self
            .list_fields
            .get(text_of(
                self.rows(table).get(self.cursor(table).row)?,
                FIELD,
            ))?
            .types[..]
        {
            [ValueType::Date(_)] => Some(&NO_VALUE),
            [only] => Some(only),
            _ => None,
        }
    }

    fn offer(&mut self, field: ListField, key: &str) -> Row {
        let offered = row([
            (FIELD, field.titles.last().map_or("", String::as_str)),
            (PATH, &field.label()),
            (KEY, key),
        ]);
        self.list_fields.insert(field.label(), field);
        offered
    }

    /// The offered field that is current on the page of `at`. The new row does not become the
    /// current one.
    pub fn add_setting(&mut self, at: usize, language: Script) {
        let Some(number) = (0..PAGES.len()).find(|&number| {
            self.form.elements[at]
                .name
                .starts_with(&self.form.elements[self.settings_table(number, true)].name)
        }) else {
            return;
        };
        let table = self.settings_table(number, true);
        let Some(offered) = self.rows(table).get(self.cursor(table).row) else {
            return;
        };
        let entry = row([
            (FIELD, text_of(offered, PATH)),
            (KEY, text_of(offered, KEY)),
            (
                COMPARISON,
                Comparison::Equal.caption(language == Script::English),
            ),
            (DIRECTION, DIRECTIONS[0][language as usize]),
        ]);
        self.rows_mut(self.settings_table(number, false))
            .push(entry);
        self.touch(false);
    }
}

impl Client {
    pub(super) fn open_list_dialog(&mut self, place: usize, table: usize, command: &str) {
        let window = &self.windows[place];
        let asker = WaitingField {
            window: window.id,
            field: table,
        };
        let opened = match command {
            "Find" => Ok(Window {
                purpose: Purpose::Search(asker),
                ..search_dialog(window, table, self.data.language)
            }),
            "OutputList" => Ok(Window {
                purpose: Purpose::Output(asker),
                ..dialog(
                    "ListOutput",
                    self.data.language.pick("Вывести список", "Output list"),
                    Vec::new(),
                    &ok_and_cancel(self.data.language, "Ok"),
                )
            }),
            _ => self.settings_dialog(window, table).map(|dialog| Window {
                purpose: Purpose::ListSettings(asker),
                ..dialog
            }),
        };
        // The platform's dialogs come late.
        let shown = opened.map(|dialog| self.show_after(dialog, Some(1)));
        self.report(shown);
    }

    fn settings_dialog(&self, list: &Window, table: usize) -> Result<Window> {
        let known = KnownList::of(
            &self.snapshot,
            &list.form.view.name,
            &list.form.elements[table].name,
        )?;
        let script = self.snapshot.script();
        let language = self.data.language;
        let buttons = [
            (
                FINISH_BUTTON[script as usize],
                language.pick("Завершить редактирование", "Finish editing"),
            ),
            (
                script.pick("ФормаОтмена", "FormCancel"),
                language.pick("Отмена", "Cancel"),
            ),
        ];
        let mut window = dialog(
            "DynamicListSettings",
            language.pick("Настройка списка", "List settings"),
            settings_elements(script, language),
            &buttons,
        );
        window.give_types(|name| match name {
            _ if ends_with(name, COMPARISON_COLUMN) => {
                let is_english = language == Script::English;
                Some(one_of(Comparison::all().map(|one| one.caption(is_english))))
            }
            _ if ends_with(name, DIRECTION_COLUMN) => Some(one_of(
                DIRECTIONS.map(|direction| direction[language as usize]),
            )),
            _ => ends_with(name, DATE_COLUMN).then_some(ValueType::Date(Default::default())),
        });
        // A list's query may give a field of its main table another name.
        let key_of = |field: &ListField| {
            let own = field
                .binding
                .as_deref()
                .zip(list.listed_object(table))
                .and_then(|(binding, object)| {
                    binding
                        .strip_prefix(object)?
                        .strip_prefix('.')?
                        .split_once('.')
                });
            key(own.map_or(&field.name, |(_, name)| name))
        };
        for (number, (.., wanted)) in PAGES.into_iter().enumerate() {
            let offered = known
                .fields
                .iter()
                .filter(|field| field.has(wanted))
                .map(|field| window.offer(field.clone(), &key_of(field)))
                .collect();
            *window.rows_mut(window.settings_table(number, true)) = offered;
        }
        let arrangement = list.cursor(table).arrangement;
        *window.rows_mut(window.settings_table(1, false)) = arrangement.orders();
        *window.rows_mut(window.settings_table(0, false)) = arrangement.filters;
        Ok(window)
    }

    /// A reference among the offered fields opens into its own.
    pub(super) fn of_available_field(
        &mut self,
        place: usize,
        table: usize,
        method: Method,
    ) -> Done {
        let window = &mut self.windows[place];
        let at = window.cursor(table).row;
        let mut rows = window.rows(table).to_vec();
        let path = text_of(&rows[at], PATH);
        let own_key = text_of(&rows[at], KEY);
        let members = window
            .list_fields
            .get(path)
            .map(|field| field.members(&self.snapshot))
            .unwrap_or_default();
        let inside = rows[at + 1..]
            .iter()
            .take_while(|row| text_of(row, KEY).starts_with(&format!("{own_key}.")))
            .count();
        let shown = match method {
            Method::CanBeExpanded => return Ok(Value::Flag(!members.is_empty())),
            Method::Expanded => return Ok(Value::Flag(inside > 0)),
            _ if members.is_empty() => return raise(WRONG_STATE),
            Method::Collapse => Vec::new(),
            _ => members
                .into_iter()
                .map(|member| {
                    window.offer(
                        member.clone(),
                        &format!(
                            "{own_key}.{}",
                            key(member.name.rsplit('.').next().unwrap_or_default())
                        ),
                    )
                })
                .collect(),
        };
        rows.splice(at + 1..at + 1 + inside, shown);
        *window.rows_mut(table) = rows;
        Ok(Value::Undefined)
    }

    pub(super) fn press_in_list_dialog(&mut self, place: usize, button: usize) -> bool {
        let name = self.windows[place].form.elements[button].name.clone();
        if AVAILABLE_FIELDS.iter().any(|table| name.contains(table)) {
            self.windows[place].add_setting(button, self.data.language);
            return true;
        }
        let dialog = self.windows.remove(place);
        let (Purpose::ListSettings(asker) | Purpose::Search(asker) | Purpose::Output(asker)) =
            dialog.purpose
        else {
            return false;
        };
        let Some(list) = self
            .position(asker.window)
            .map(|place| &mut self.windows[place])
        else {
            return false;
        };
        let table = asker.field;
        let given = |name: &str| text_of(&dialog.content.fields, &key(name));
        let title =
            |list: &Window, at: usize| list.form.elements[at].title.clone().unwrap_or_default();
        match name.as_str() {
            finish if FINISH_BUTTON.contains(&finish) => {
                let [filters, orders] =
                    [0, 1].map(|number| dialog.rows(dialog.settings_table(number, false)).to_vec());
                let arrangement = &mut list.cursor_mut(table).arrangement;
                arrangement.filters = filters;
                arrangement.orders = Some(orders);
            }
            "Find" => {
                let column = list
                    .columns(table)
                    .into_iter()
                    .find(|&at| title(list, at) == given("FieldSelector"));
                let comparison = SEARCHES
                    .iter()
                    .find(|(title, _)| title.contains(&given("CompareType")))
                    .map_or("", |(_, one)| one.caption(false));
                list.cursor_mut(table).arrangement.search = column.map(|at| {
                    row([
                        (KEY, &list.key_in_row(table, at)),
                        (COMPARISON, comparison),
                        (VALUE, given("Pattern")),
                    ])
                });
            }
            "Ok" => {
                let columns = list.columns(table);
                let cells = |row| {
                    columns
                        .iter()
                        .map(|&at| list.shown(&self.data, at, Some(row)))
                        .collect()
                };
                let rows = std::iter::once(columns.iter().map(|&at| title(list, at)).collect())
                    .chain((0..list.rows(table).len()).map(cells))
                    .collect();
                let save = Element {
                    command: Some("Form.Item.Document.StandardCommand.Save".to_owned()),
                    ..element(
                        "Button",
                        "Save",
                        self.data.language.pick("Сохранить", "Save"),
                        0,
                    )
                };
                let sheet = super::dialogs::dialog(
                    "SpreadsheetDocument",
                    self.data.language.pick("Список", "List"),
                    vec![element(SPREADSHEET, "Document", "", 0), save],
                    &[],
                );
                self.show_after(
                    Window {
                        purpose: Purpose::Plain,
                        sheets: [(0, rows)].into_iter().collect(),
                        ..sheet
                    },
                    Some(2),
                );
            }
            _ => {}
        }
        true
    }
}

fn search_dialog(list: &Window, table: usize, language: Script) -> Window {
    let fields = vec![
        element(
            INPUT,
            "FieldSelector",
            language.pick("Где искать", "Search in"),
            0,
        ),
        element(INPUT, "Pattern", language.pick("Что искать", "Find"), 0),
        element(
            RADIO,
            "CompareType",
            language.pick("Как искать", "Search mode"),
            0,
        ),
    ];
    let mut window = dialog(
        "UniversalListFindExtForm",
        language.pick("Найти", "Find"),
        fields,
        &[
            ("Find", language.pick("Найти", "Find")),
            ("Cancel", language.pick("Отмена", "Cancel")),
        ],
    );
    let titles: Vec<_> = list
        .columns(table)
        .into_iter()
        .filter_map(|at| list.form.elements[at].title.as_deref())
        .collect();
    window.give_types(|name| match name {
        "FieldSelector" => Some(one_of(titles.iter().copied())),
        "CompareType" => Some(one_of(SEARCHES.map(|(title, _)| title[language as usize]))),
        _ => None,
    });
    window.set(0, titles.first().map(|&title| title.into()));
    window.set(2, Some(SEARCHES[1].0[language as usize].into()));
    window
}

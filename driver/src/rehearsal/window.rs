//! One window of a rehearsal: its form, its values, and where the user is in it.

use std::sync::Arc;

use onecarta_query::validate::{Decimal, KnownForm, ListField, ValueType};
use rustc_hash::FxHashMap;

use super::data::{Content, Data, Datum, LINE_NUMBER, NO, REF, Row, key};
use super::typing::accept;

#[derive(Default)]
pub struct Window {
    pub id: u32,
    pub form: Arc<KnownForm>,
    pub title: String,
    pub url: String,
    pub purpose: Purpose,
    /// By whole data paths.
    pub content: Content,
    pub is_modified: bool,
    pub epoch: u32,
    pub focus: Option<usize>,
    pub edit: Option<Edit>,
    /// The current page of each group of pages that has been switched.
    pub pages: FxHashMap<usize, usize>,
    pub cursors: FxHashMap<usize, Cursor>,
    /// Which of its types each composite field has been given.
    pub chosen_types: FxHashMap<usize, usize>,
    pub sheets: FxHashMap<usize, Vec<Vec<String>>>,
    /// Of the groups that can be collapsed and have been touched.
    pub opened_groups: FxHashMap<usize, bool>,
    /// In a list's settings: the fields that have been offered, by their labels.
    pub list_fields: FxHashMap<String, ListField>,
    /// The panel is open while there are any.
    pub messages: Vec<String>,
}

#[derive(Clone, Default)]
pub enum Purpose {
    #[default]
    Plain,
    /// The form of an object's record, which is `None` until it is saved.
    Item {
        object: String,
        record: Option<usize>,
    },
    Constants,
    Choice(WaitingField),
    TypeChoice(WaitingField),
    /// Whether to save the window of this id, which is closing.
    SaveQuestion(u32),
    /// Whether to mark or unmark this record.
    MarkQuestion(usize),
    /// The dialogs of a list or a table, which is the asker's `field`.
    ListSettings(WaitingField),
    Search(WaitingField),
    Output(WaitingField),
    /// An error or a calculator: it only blocks the others.
    Notice,
}

/// The field that waits for a choice.
#[derive(Clone, Copy)]
pub struct WaitingField {
    pub window: u32,
    pub field: usize,
}

/// The editor that has the focus.
pub struct Edit {
    pub field: usize,
    /// Typed, and not accepted yet.
    pub text: Option<String>,
    pub list: Option<DropList>,
}

pub struct DropList {
    /// How many more times it is reported closed.
    pub delay: u8,
    pub is_formed: bool,
    /// `None` for the item that creates an object.
    pub items: Vec<(String, Option<Datum>)>,
}

#[derive(Clone, Default)]
pub struct Cursor {
    pub row: usize,
    pub column: Option<usize>,
    pub editing: Option<Editing>,
    pub is_all_selected: bool,
    /// In a list, the folder that has been entered.
    pub folder: Option<usize>,
    /// How many moves a list has already lost to loading.
    pub stalls: u8,
    /// In a list, the folders that show their content.
    pub expanded: Vec<usize>,
    pub arrangement: super::arrangement::Arrangement,
}

#[derive(Clone)]
pub enum Editing {
    New,
    /// With the row as it was.
    Old(Row),
}

impl Window {
    pub fn caption(&self) -> String {
        [
            self.title.as_str(),
            if self.is_modified { " *" } else { "" },
        ]
        .concat()
    }

    pub fn is_modal(&self) -> bool {
        !matches!(
            self.purpose,
            Purpose::Plain | Purpose::Item { .. } | Purpose::Constants
        )
    }

    pub fn path(&self, at: usize) -> String {
        let element = &self.form.elements[at];
        key(element.path.as_deref().unwrap_or(&element.name))
    }

    /// The main attribute's key, with its dot.
    pub fn main_prefix(&self) -> String {
        self.form
            .view
            .attributes
            .iter()
            .find(|attribute| attribute.main)
            .map(|main| key(&main.name) + ".")
            .unwrap_or_default()
    }

    /// A column's key within a row.
    pub fn column_key(&self, table: usize, column: usize) -> String {
        let path = self.path(column);
        path.strip_prefix(&(self.path(table) + "."))
            .map(str::to_owned)
            .unwrap_or(path)
    }

    pub fn cursor(&self, table: usize) -> Cursor {
        self.cursors.get(&table).cloned().unwrap_or_default()
    }

    pub fn cursor_mut(&mut self, table: usize) -> &mut Cursor {
        self.cursors.entry(table).or_default()
    }

    pub fn rows(&self, table: usize) -> &[Row] {
        self.content
            .tables
            .get(&self.path(table))
            .map_or(&[], Vec::as_slice)
    }

    pub fn rows_mut(&mut self, table: usize) -> &mut Vec<Row> {
        self.content.tables.entry(self.path(table)).or_default()
    }

    /// Of a table or a column group: the visible fields.
    pub fn columns(&self, table: usize) -> Vec<usize> {
        let is_column = |&at: &usize| {
            self.form.elements[at].kind.ends_with("Field") && !self.form.elements[at].hidden
        };
        self.form.inside(table).filter(is_column).collect()
    }

    /// The object whose records a list shows.
    pub fn listed_object(&self, table: usize) -> Option<&str> {
        let path = self.path(table);
        let main_table = self
            .form
            .view
            .attributes
            .iter()
            .find(|attribute| key(&attribute.name) == path)?
            .main_table
            .as_deref()?;
        Some(
            main_table
                .match_indices('.')
                .nth(1)
                .map_or(main_table, |(end, _)| &main_table[..end]),
        )
    }

    pub fn current_page(&self, pages: usize) -> Option<usize> {
        let is_page = |&at: &usize| {
            let page = &self.form.elements[at];
            page.parent == Some(pages) && page.kind == "Page" && !page.hidden
        };
        self.pages
            .get(&pages)
            .copied()
            .or_else(|| self.form.inside(pages).find(is_page))
    }

    pub fn is_on_current_pages(&self, at: usize) -> bool {
        self.form.ancestors(at).all(|above| {
            let page = &self.form.elements[above];
            let pages = page
                .parent
                .filter(|&pages| page.kind == "Page" && self.form.elements[pages].kind == "Pages");
            pages.is_none_or(|pages| self.current_page(pages) == Some(above))
        })
    }

    /// The one type of a field, or the one that it has been given.
    pub fn value_type(&self, at: usize) -> Option<&ValueType> {
        let element = &self.form.elements[at];
        self.type_of_condition(at)
            .or(element.only_type())
            .or_else(|| element.types.get(*self.chosen_types.get(&at)?))
    }

    /// What a field shows; a column, in its table's row `row`.
    pub fn shown(&self, data: &Data, at: usize, row: Option<usize>) -> String {
        let element = &self.form.elements[at];
        let datum = match self.form.table_of(at) {
            Some(table) => self.cell(
                data,
                table,
                row.unwrap_or(self.cursor(table).row),
                &self.key_in_row(table, at),
            ),
            None => self.value(data, &self.path(at)),
        };
        let empty = || match element.only_type() {
            _ if element.kind == "CheckBoxField" => Some(NO.into()),
            // A table leaves a zero and a date's mask out.
            Some(ValueType::Number { .. } | ValueType::Date(_))
                if self.form.table_of(at).is_some() =>
            {
                None
            }
            one => accept(one, ""),
        };
        let text = datum
            .or_else(empty)
            .map(|datum| data.show(&datum))
            .unwrap_or_default();
        if element.is_set("PasswordMode", true) {
            "*".repeat(text.chars().count())
        } else if element.kind == "CheckBoxField"
            || self.value_type(at) == Some(&ValueType::Boolean)
        {
            data.yes_or_no(&text).to_owned()
        } else {
            text.replace('\n', "¶")
        }
    }

    /// As in a picture, where a switch has its option's title.
    pub fn drawn(&self, data: &Data, at: usize, row: usize) -> String {
        let element = &self.form.elements[at];
        let shown = self.shown(data, at, Some(row));
        let mut titles = element
            .choices
            .iter()
            .filter_map(|choice| choice.title.as_ref());
        let chosen = titles.find(|title| element.shows_option(title, &shown));
        chosen.cloned().unwrap_or(shown)
    }

    /// As a user's click on it would.
    pub fn turn_pages_to(&mut self, at: usize) {
        for above in self.form.ancestors(at) {
            let page = &self.form.elements[above];
            if let Some(pages) = page.parent.filter(|_| page.kind == "Page") {
                self.pages.insert(pages, above);
            }
        }
    }

    /// A list's query may give a field of its main table another name.
    pub fn key_in_row(&self, table: usize, column: usize) -> String {
        let own = self.column_key(table, column);
        let field = self
            .listed_object(table)
            .zip(self.form.elements[column].binding.as_deref());
        let field = field.and_then(|(object, binding)| {
            binding
                .strip_prefix(object)?
                .strip_prefix('.')?
                .split_once('.')
        });
        match field {
            Some((_, name)) if !own.contains('.') => key(name),
            _ => own,
        }
    }

    fn cell(&self, data: &Data, table: usize, row: usize, key: &str) -> Option<Datum> {
        let cells = self.rows(table).get(row)?;
        let fields =
            if let (true, Some(Datum::Link(record))) = (self.form.is_list(table), cells.get(REF)) {
                &data.records[*record].content.fields
            } else {
                cells
            };
        data.get(fields, key)
            .cloned()
            .or_else(|| (key == LINE_NUMBER).then(|| Datum::Text((row + 1).to_string())))
    }

    /// The table and the key that a path through `Items.X.CurrentData` leads to.
    fn in_current_row(&self, path: &str) -> Option<(usize, String)> {
        let (table, rest) = path.strip_prefix("items.")?.split_once(".currentdata.")?;
        let table = self
            .form
            .elements
            .iter()
            .position(|element| element.kind == "Table" && key(&element.name) == table)?;
        Some((table, rest.to_owned()))
    }

    fn value(&self, data: &Data, path: &str) -> Option<Datum> {
        if let Some((table, rest)) = self.in_current_row(path) {
            return self.cell(data, table, self.cursor(table).row, &rest);
        }
        let total = || {
            let (table, column) = path.rsplit_once(".total")?;
            let cells: Vec<String> = self
                .content
                .tables
                .get(table)?
                .iter()
                .map(|row| data.text(row, column))
                .collect();
            let places = cells
                .iter()
                .filter_map(|cell| Some(cell.split_once(',')?.1.len()))
                .max()
                .unwrap_or(0);
            let terms: Vec<Decimal> = cells
                .iter()
                .filter_map(|cell| Decimal::parse(cell))
                .collect();
            Some(Datum::Text(Decimal::sum(terms.iter())?.shown(places)))
        };
        data.get(&self.content.fields, path).cloned().or_else(total)
    }

    /// Puts a value into a field, or into a column's current cell. The form is drawn anew, so its
    /// handles go stale.
    pub fn set(&mut self, at: usize, datum: Option<Datum>) {
        let prefix = self.main_prefix();
        let path = self.path(at);
        let cell = self
            .form
            .table_of(at)
            .map(|table| (table, self.column_key(table, at)))
            .or_else(|| self.in_current_row(&path));
        let is_saved_data = cell
            .as_ref()
            .map_or(path.clone(), |(table, _)| self.path(*table))
            .starts_with(&prefix);
        let (row, key) = match cell {
            Some((table, key)) => {
                let row = self.cursor(table).row;
                (self.rows_mut(table).get_mut(row), key)
            }
            None => (Some(&mut self.content.fields), path.clone()),
        };
        let has_changed = row.is_some_and(|row| {
            let old = match &datum {
                Some(datum) => row.insert(key, datum.clone()),
                None => row.remove(&key),
            };
            old != datum
        });
        self.touch(has_changed && is_saved_data);
    }

    pub fn touch(&mut self, is_saved_data: bool) {
        self.is_modified |=
            is_saved_data && matches!(self.purpose, Purpose::Item { .. } | Purpose::Constants);
        self.epoch += 1;
    }

    /// What the main attribute holds, by its own fields' keys.
    pub fn main(&self) -> Content {
        let prefix = self.main_prefix();
        let own = |key: &String| key.strip_prefix(&prefix).map(str::to_owned);
        Content {
            fields: self
                .content
                .fields
                .iter()
                .filter_map(|(key, datum)| Some((own(key)?, datum.clone())))
                .collect(),
            tables: self
                .content
                .tables
                .iter()
                .filter_map(|(key, rows)| Some((own(key)?, rows.clone())))
                .collect(),
        }
    }

    pub fn put_main(&mut self, content: Content) {
        let prefix = self.main_prefix();
        self.content
            .fields
            .retain(|key, _| !key.starts_with(&prefix));
        self.content
            .tables
            .retain(|key, _| !key.starts_with(&prefix));
        self.content.fields.extend(
            content
                .fields
                .into_iter()
                .map(|(key, datum)| (format!("{prefix}{key}"), datum)),
        );
        self.content.tables.extend(
            content
                .tables
                .into_iter()
                .map(|(key, rows)| (format!("{prefix}{key}"), rows)),
        );
        self.epoch += 1;
    }
}

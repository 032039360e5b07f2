//! Saving a form's record, with the platform's checks of required fields and of keys.

use onecarta_indexer::model::{Kind, Property, Script};
use onecarta_query::validate::{ValueType, is_blank};
use onecarta_query::{Code, Failure};

use super::Client;
use super::data::{self, CODE, DATE, DELETION_MARK, Datum, NO, NUMBER, PARENT, POSTED, Row, YES};
use super::window::{Purpose, Window};

#[derive(Clone, Copy, PartialEq)]
pub enum Posting {
    AsItIs,
    Post,
    Undo,
}

impl Client {
    /// Whether it was saved. If not, the messages say why, and the first faulty field has the
    /// focus.
    pub(super) fn write(&mut self, place: usize, posting: Posting) -> bool {
        let mut content = self.windows[place].main();
        if posting != Posting::AsItIs {
            content.fields.insert(
                POSTED.to_owned(),
                if posting == Posting::Post { YES } else { NO }.into(),
            );
        }
        let window = &mut self.windows[place];
        let object = if let Purpose::Item { object, .. } = &window.purpose {
            data::node(&self.snapshot, object)
        } else {
            None
        };
        // A document that can be posted is checked only when it is.
        let is_draft = object.is_some_and(|node| {
            node.kind == Kind::Document && node.word(Property::Posting) == "Allow"
        }) && self.data.text(&content.fields, POSTED) != YES;
        let faults = if is_draft {
            Vec::new()
        } else {
            unfilled(window, &self.data)
        };
        if let Some((first, _)) = faults.first() {
            window.focus = Some(*first);
            window
                .messages
                .extend(faults.into_iter().map(|(_, message)| message));
            return false;
        }
        if let Purpose::Item { object, record } = window.purpose.clone()
            && let Some(conflict) = self.conflict(&object, record, &content.fields)
        {
            self.report(Err(Failure::new(Code::Client, conflict)));
            return false;
        }
        match &mut self.windows[place].purpose {
            Purpose::Item {
                record: Some(at), ..
            } => self.data.records[*at].content = content,
            Purpose::Item { object, record } => {
                *record = Some(self.data.add(&self.snapshot, object, content))
            }
            _ => self.data.constants = content.fields,
        }
        self.reload(place);
        true
    }

    /// What the database itself refuses. A code is taken to be unique only where every setting
    /// makes it so.
    fn conflict(&mut self, object: &str, record: Option<usize>, fields: &Row) -> Option<String> {
        let others: Vec<_> = self
            .data
            .of(&self.snapshot, object)
            .into_iter()
            .filter(|&other| Some(other) != record)
            .collect();
        let node = data::node(&self.snapshot, object)?;
        let data = &self.data;
        let say = |russian: &str, english: &str| data.language.pick(russian, english).to_owned();
        let is_same = |other: usize, key: &str| {
            let theirs = &data.records[other].content.fields;
            fields.get(key) == theirs.get(key)
                || is_blank(&data.text(fields, key)) && is_blank(&data.text(theirs, key))
        };
        let is_taken = |keys: &[&str]| {
            others
                .iter()
                .any(|&other| keys.iter().all(|key| is_same(other, key)))
        };
        let parent = if let Some(Datum::Link(parent)) = fields.get(PARENT) {
            Some(*parent)
        } else {
            None
        };
        if std::iter::successors(parent, |&above| data.parent(above))
            .take(data.records.len())
            .any(|above| Some(above) == record)
        {
            return Some(say("Зацикливание уровней!", "Level cycling."));
        }
        if data.text(fields, POSTED) == YES && data.text(fields, DELETION_MARK) == YES {
            return Some(say(
                "Документ, помеченный на удаление, не может быть проведен",
                "A document marked for deletion cannot be posted",
            ));
        }
        if node.kind == Kind::InformationRegister {
            let dimensions = node
                .children
                .iter()
                .filter(|child| child.kind == Kind::Dimension)
                .map(|child| data::key(&child.name));
            let keys: Vec<String> = dimensions.chain([data::key("Период")]).collect();
            let is_taken = is_taken(&keys.iter().map(String::as_str).collect::<Vec<_>>());
            return is_taken.then(|| {
                say(
                    "Запись с такими ключевыми полями существует!",
                    "A record with these key fields already exists.",
                )
            });
        }
        let number: &[&str] = if node.word(Property::NumberPeriodicity) == "Nonperiodical" {
            &[NUMBER]
        } else {
            &[NUMBER, DATE]
        };
        [
            (say("Код", "Code"), &[CODE, PARENT, "владелец"][..]),
            (say("Номер", "Number"), number),
        ]
        .into_iter()
        .find_map(|(title, keys)| {
            let value = data.text(fields, keys[0]);
            (node.flag(Property::CheckUnique) && !is_blank(&value) && is_taken(keys)).then(|| {
                match data.language {
                    Script::Russian => {
                        format!("Значение \"{value}\" поля \"{title}\" не уникально")
                    }
                    Script::English => {
                        format!("The \"{value}\" value of the \"{title}\" field is not unique")
                    }
                }
            })
        })
    }

    pub(super) fn reload(&mut self, place: usize) {
        let mut window = std::mem::take(&mut self.windows[place]);
        self.load(&mut window);
        for cursor in window.cursors.values_mut() {
            cursor.editing = None;
        }
        self.windows[place] = window;
    }
}

/// Each with the element to focus. Only what a user can fill in counts, since code would fill the
/// rest.
fn unfilled(window: &Window, data: &data::Data) -> Vec<(usize, String)> {
    let form = &window.form;
    let mut faults = Vec::new();
    let title = |at: usize| form.elements[at].title.as_deref().unwrap_or_default();
    let is_english = data.language == Script::English;
    for (at, element) in form.elements.iter().enumerate() {
        let is_users = !(element.hidden || element.read_only || element.disabled);
        if !element.required || !is_users || form.is_on_alternative_page(at) {
            continue;
        }
        let name = title(at);
        let is_empty =
            |row| ValueType::is_empty(window.value_type(at), &window.shown(data, at, row));
        match form.table_of(at) {
            _ if element.kind == "Table" && window.rows(at).is_empty() => {
                let message = if is_english {
                    format!("The \"{name}\" list has no lines.")
                } else {
                    format!("Не введено ни одной строки в список \"{name}\"")
                };
                faults.push((at, message));
            }
            Some(table) if !form.is_list(table) => {
                let list = title(table);
                for row in (0..window.rows(table).len()).filter(|&row| is_empty(Some(row))) {
                    let line = row + 1;
                    let message = if is_english {
                        format!("\"{name}\" is required on line {line} of the \"{list}\" list.")
                    } else {
                        format!("Не заполнена колонка \"{name}\" в строке {line} списка \"{list}\"")
                    };
                    faults.push((table, message));
                }
            }
            None if element.kind != "Table" && is_empty(None) => {
                let message = if is_english {
                    format!("\"{name}\" is a required field.")
                } else {
                    format!("Поле \"{name}\" не заполнено")
                };
                faults.push((at, message));
            }
            _ => {}
        }
    }
    faults
}

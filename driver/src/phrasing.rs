//! Our own steps in the words of a Vanessa Automation feature file.

use onecarta_indexer::model::Script;
use onecarta_indexer::model::name::fold;
use onecarta_query::validate::{KnownElement, KnownForm, ValueType, truth};
use serde_json::Value;

use crate::step::{Step, text_of};

/// By the tool, or by what it does to a field. `{t}` is the table, `{n}` the element and `{v}` the value.
#[rustfmt::skip]
const PHRASES: &[(&str, &str, &str)] = &[
    ("open_navigation_link", "я открываю навигационную ссылку {v}", "I open hyperlink {v}"),
    ("click_button", "я нажимаю на кнопку с именем {n}", "I click the button named {n}"),
    ("close_form", "я закрываю текущее окно", "I close current window"),
    ("decoration_click", "я нажимаю на гиперссылку с именем {n}", "I click the hyperlink named {n}"),
    ("page", "я перехожу к закладке с именем {n}", "I move to the tab named {n}"),
    ("activate_field", "я активизирую поле с именем {n}", "I activate the field named {n}"),
    ("form_next_element", "я перехожу к следующему реквизиту", "I move to the next attribute"),
    ("choose_field_from_list", "я нажимаю кнопку выбора у поля с именем {n}", "I click choice button of the field named {n}"),
    ("expect_value", "элемент формы с именем {n} стал равен {v}", "the form attribute named {n} became equal to {v}"),
    ("expect_message", "я жду, что в сообщениях пользователю будет подстрока {v} в течение 10 секунд", "I wait that in user messages the {v} substring will appear in 10 seconds"),
    ("form", "открылась форма с именем {v}", "the form named {v} is opened"),
    ("window", "открылось окно {v}", "{v} window is opened"),
    ("type", "в поле с именем {n} я ввожу текст {v}", "I input {v} text in the field named {n}"),
    ("pick", "из выпадающего списка с именем {n} я выбираю точное значение {v}", "I select {v} exact value from the drop-down list named {n}"),
    ("search", "из выпадающего списка с именем {n} я выбираю по строке {v}", "I select from the drop-down list named {n} by {v} string"),
    ("switch", "я меняю значение переключателя с именем {n} на {v}", "I change the radio button named {n} value to {v}"),
    ("mark", "я устанавливаю флаг с именем {n}", "I set checkbox named {n}"),
    ("unmark", "я снимаю флаг с именем {n}", "I remove checkbox named {n}"),
    ("cell type", "в таблице {t} в поле с именем {n} я ввожу текст {v}", "I input {v} text in the field named {n} of {t} table"),
    ("cell pick", "в таблице {t} из выпадающего списка с именем {n} я выбираю точное значение {v}", "I select {v} exact value from the drop-down list named {n} in {t} table"),
    ("cell search", "в таблице {t} из выпадающего списка с именем {n} я выбираю по строке {v}", "I select {v} by string from the drop-down list named {n} in {t} table"),
    ("cell mark", "в таблице {t} я устанавливаю флаг с именем {n}", "I set checkbox named {n} in {t} table"),
    ("cell unmark", "в таблице {t} я снимаю флаг с именем {n}", "I remove checkbox named {n} in {t} table"),
    ("end row", "в таблице {t} я завершаю редактирование строки", "I finish line editing in {t} table"),
    ("table_choose_field_from_list", "в таблице {t} я нажимаю кнопку выбора у реквизита с именем {n}", "I click choice button of the attribute named {n} in {t} table"),
    ("table_add_row", "в таблице {t} я добавляю строку", "I add a line in {t} table"),
    ("table_delete_row", "в таблице {t} я удаляю строку", "I delete a line in {t} table"),
    ("choose_current_row", "в таблице {t} я выбираю текущую строку", "I select current line in {t} table"),
    ("go to row", "в таблице {t} я перехожу к строке:", "I go to line in {t} table"),
    ("contains", "таблица {t} содержит строки:", "{t} table contains lines"),
    ("lacks", "таблица {t} не содержит строки:", "{t} table does not contain lines"),
];

/// What the words need besides the step.
pub struct Phraser<'a> {
    pub language: Script,
    /// The one that the step began in.
    pub form: Option<&'a KnownForm>,
    /// The link that was opened, which the step may give as a name.
    pub link: &'a str,
    /// The action's, which tells the row that a text found.
    pub result: &'a Value,
}

pub fn heading(language: Script, title: &str) -> String {
    let title = title.replace(['\n', '\r'], " ");
    match language {
        Script::Russian => format!("#language: ru\n\nФункционал: {title}\n\nСценарий: {title}\n"),
        Script::English => format!("#language: en\n\nFeature: {title}\n\nScenario: {title}\n"),
    }
}

fn quoted(text: &str) -> String {
    let mut escaped = String::from('"');
    for letter in text.chars().filter(|letter| *letter != '\r') {
        match letter {
            '\n' => escaped.push_str("\\n"),
            '"' | '\\' | '|' | '{' | '}' => escaped.extend(['\\', letter]),
            _ => escaped.push(letter),
        }
    }
    escaped + "\""
}

impl Phraser<'_> {
    fn line(&self, key: &str, [table, element, value]: [&str; 3]) -> Option<String> {
        let (_, russian, english) = PHRASES.iter().find(|(known, ..)| *known == key)?;
        let word = |word: &str| match word {
            "{t}" => quoted(table),
            "{n}" => quoted(element),
            "{v}" => quoted(value),
            word => word.to_owned(),
        };
        let words: Vec<String> = self
            .language
            .pick(russian, english)
            .split(' ')
            .map(word)
            .collect();
        Some(format!(
            "\t{} {}",
            self.language.pick("И", "And"),
            words.join(" ")
        ))
    }

    fn element(&self, name: &str) -> Option<&KnownElement> {
        let form = self.form?;
        Some(&form.elements[form.position(name)?])
    }

    /// As the client takes or shows it: an enumeration's value by its title.
    fn shown(&self, name: &str, value: &str) -> String {
        let fit = self
            .element(name)
            .and_then(|element| element.fit(value).ok());
        fit.map_or(value.to_owned(), |fit| fit.text)
    }

    fn setting(&self, table: Option<&str>, name: &str, value: &str) -> Option<String> {
        let element = self.element(name);
        let way = match element.map(|element| (element, element.kind.as_str(), element.only_type()))
        {
            Some((_, "CheckBoxField", _)) if truth(value) == Some(true) => "mark",
            Some((_, "CheckBoxField", _)) => "unmark",
            Some((_, "RadioButtonField", _)) => "switch",
            _ if value.is_empty() => "type",
            Some((_, _, Some(ValueType::Enum { .. } | ValueType::Boolean))) => "pick",
            Some((element, ..)) if element.is_list_only() => "pick",
            Some((_, _, Some(ValueType::Reference { .. }))) => "search",
            _ => "type",
        };
        let key = if table.is_some() {
            format!("cell {way}")
        } else {
            way.to_owned()
        };
        self.line(
            &key,
            [table.unwrap_or_default(), name, &self.shown(name, value)],
        )
    }

    /// A step with one row under it. Vanessa heads a column by its title.
    fn with_row(&self, key: &str, table: &str, cells: &[(String, String)]) -> Option<Vec<String>> {
        let title = |name: &String| {
            self.element(name)
                .and_then(|one| one.title.clone())
                .unwrap_or(name.clone())
        };
        let row = |cells: Vec<String>| {
            format!(
                "\t\t| {} |",
                cells
                    .iter()
                    .map(|cell| quoted(cell))
                    .collect::<Vec<_>>()
                    .join(" | ")
            )
        };
        let heading = row(cells.iter().map(|(name, _)| title(name)).collect());
        let values = row(cells
            .iter()
            .map(|(name, value)| self.shown(name, value))
            .collect());
        Some(vec![
            self.line(key, [table, "", ""])
                .filter(|_| !cells.is_empty())?,
            heading,
            values,
        ])
    }

    /// The cells of the row that the action found, which have this text.
    fn found_cells(&self, text: &str) -> Vec<(String, String)> {
        let row = self
            .result
            .get("row")
            .or(self.result.get("current_row"))
            .unwrap_or(&Value::Null);
        let mut cells = Vec::new();
        for pair in row["pairs"].as_array().into_iter().flatten() {
            if let (Some(key), Some(value)) = (pair["key"].as_str(), pair["value"].as_str())
                && fold(value).contains(&fold(text))
            {
                cells.push((key.to_owned(), value.to_owned()));
            }
        }
        cells
    }

    /// `None` for a step that has no counterpart.
    fn try_lines(&self, step: &Step) -> Option<Vec<String>> {
        let text = |key: &str| step.text(key).unwrap_or_default();
        let first = |keys: &[&str]| {
            keys.iter()
                .find_map(|key| step.text(key))
                .unwrap_or_default()
        };
        let table = first(&["table", "name"]);
        let element = first(&["field_name", "field", "page_name", "name"]);
        let value = match step.arguments.get("value") {
            Some(Value::Bool(flag)) => flag.to_string(),
            _ => text("value"),
        };
        let given = step
            .arguments
            .get("values")
            .and_then(Value::as_object)
            .into_iter()
            .flatten();
        let values: Vec<(String, String)> = given
            .map(|(name, value)| (name.clone(), text_of(value).unwrap_or(value.to_string())))
            .collect();
        let one = |key: &str, value: &str| Some(vec![self.line(key, [&table, &element, value])?]);
        let is_on = |key: &str| step.arguments.get(key).is_some_and(|flag| flag == true);
        match step.tool.as_str() {
            "open_navigation_link" => one(&step.tool, self.link),
            "expect_window" if step.text("form").is_some() => one("form", &text("form")),
            "expect_window" => one("window", &format!("*{}*", text("title"))),
            "expect_message" if !is_on("absent") => one(&step.tool, &text("text")),
            "expect_value" => one(&step.tool, &self.shown(&element, &value)),
            "group_activate_page" => {
                Some(vec![self.line("page", ["", &step.text("page_name")?, ""])?])
            }
            "save_form" => {
                Some(vec![self.line(
                    "click_button",
                    ["", self.result["method"].as_str()?, ""],
                )?])
            }
            "set_field_value" => Some(vec![self.setting(None, &element, &value)?]),
            "toggle_field" => one(if value == "true" { "mark" } else { "unmark" }, ""),
            "set_form_fields" => values
                .iter()
                .map(|(name, value)| self.setting(None, name, value))
                .collect(),
            "table_set_field" | "table_set_row_values" => {
                let cells = if values.is_empty() {
                    vec![(element.clone(), value)]
                } else {
                    values
                };
                let set = cells
                    .iter()
                    .map(|(name, value)| self.setting(Some(&table), name, value));
                set.chain([self.line("end row", [&table, "", ""])])
                    .collect()
            }
            "table_goto_row" if values.is_empty() => {
                self.with_row("go to row", &table, &self.found_cells(&text("text")))
            }
            "table_goto_row" => self.with_row("go to row", &table, &values),
            "expect_row" if values.is_empty() => {
                self.with_row("contains", &table, &self.found_cells(&step.text("text")?))
            }
            "expect_row" => self.with_row(
                if is_on("absent") { "lacks" } else { "contains" },
                &table,
                &values,
            ),
            "choose_current_row" => {
                let mut lines = match step.text("expected_text") {
                    Some(text) => self.with_row("go to row", &table, &self.found_cells(&text))?,
                    None => Vec::new(),
                };
                lines.extend(one(&step.tool, "")?);
                Some(lines)
            }
            "expect_message" => None,
            "close_form" if is_on("discard") => None,
            tool => one(tool, ""),
        }
    }

    /// One that has no counterpart becomes a step that fails, so that the file cannot pass without it.
    pub fn lines(&self, step: &Step) -> Vec<String> {
        self.try_lines(step).unwrap_or_else(|| {
            let what = quoted(&format!(
                "Write this step by hand: {} {}",
                step.tool,
                Value::from(step.arguments.clone())
            ));
            vec![match self.language {
                Script::Russian => format!("\tИ я вызываю исключение {what}"),
                Script::English => format!("\tAnd I raise {what} exception"),
            }]
        })
    }
}

//! `СхемаЗапроса`, as far as a row limit needs it: each query's top-level branches, and their
//! `ПЕРВЫЕ`.

use std::ops::Range;

use onecarta_indexer::language;
use onecarta_indexer::model::name::is_either;

use crate::collections::{index, items};
use crate::value::{Done, Stop, Value};

struct Word<'t> {
    text: &'t str,
    span: Range<usize>,
}

impl Word<'_> {
    fn is(&self, russian: &str, english: &str) -> bool {
        is_either(self.text, russian, english)
    }
}

/// The words and semicolons outside brackets, strings and comments.
fn words(text: &str) -> Vec<Word<'_>> {
    let mut all = Vec::new();
    let mut depth = 0;
    let mut at = 0;
    while let Some(first) = text[at..].chars().next() {
        let rest = &text[at..];
        let is_letter = |letter: char| letter.is_alphanumeric() || "_.&".contains(letter);
        let length = match first {
            '"' => rest[1..].find('"').map(|end| end + 2),
            '/' if rest.starts_with("//") => rest.find('\n'),
            _ if is_letter(first) => rest.find(|letter| !is_letter(letter)),
            _ => Some(first.len_utf8()),
        };
        let span = at..at + length.unwrap_or(rest.len());
        depth += i32::from(first == '(') - i32::from(first == ')');
        at = span.end;
        if depth == 0 && (is_letter(first) || first == ';') {
            all.push(Word {
                text: &text[span.clone()],
                span,
            });
        }
    }
    all
}

pub struct Branch {
    pub top: Option<i64>,
    /// That of `ПЕРВЫЕ N`, or where it would stand.
    span: Range<usize>,
    keeps_repeats: bool,
}

fn branches(query: &[Word<'_>]) -> Vec<Branch> {
    let branch = |at: usize| {
        let is_modifier = |word: &&Word<'_>| {
            word.is("РАЗРЕШЕННЫЕ", "ALLOWED") || word.is("РАЗЛИЧНЫЕ", "DISTINCT")
        };
        let last = at + query[at + 1..].iter().take_while(is_modifier).count();
        let count = if query[last + 1].is("ПЕРВЫЕ", "TOP") {
            query.get(last + 2)
        } else {
            None
        };
        Branch {
            top: count.and_then(|count| count.text.parse().ok()),
            span: query[last].span.end..count.unwrap_or(&query[last]).span.end,
            keeps_repeats: at > 0 && query[at - 1].is("ВСЕ", "ALL"),
        }
    };
    (0..query.len())
        .filter(|&at| query[at].is("ВЫБРАТЬ", "SELECT"))
        .map(branch)
        .collect()
}

fn queries<'w, 't>(words: &'w [Word<'t>]) -> impl Iterator<Item = &'w [Word<'t>]> {
    words
        .split(|word| word.text == ";")
        .filter(|query| !query.is_empty())
}

pub fn last_branches(text: &str) -> Vec<Branch> {
    queries(&words(text))
        .last()
        .map(branches)
        .unwrap_or_default()
}

/// The value of `ПакетЗапросов`.
pub fn batch(text: &str) -> Done {
    if let Err(error) = language::parse(text) {
        return Err(Stop::Raised(format!(
            "{{{:?}}}: Синтаксическая ошибка",
            language::position(text, error.at)
        )));
    }
    let operator = |branch: Branch| {
        let union = if branch.keeps_repeats {
            "ОбъединитьВсе"
        } else {
            "Объединить"
        };
        let parts = [
            (
                "КоличествоПолучаемыхЗаписей",
                branch.top.map_or(Value::Undefined, Value::Number),
            ),
            (
                "ТипОбъединения",
                Value::Enum(format!("ТипОбъединенияСхемыЗапроса.{union}")),
            ),
        ];
        Value::record("ОператорВыбратьСхемыЗапроса", &parts)
    };
    let query = |query: &[Word<'_>]| {
        let clause = |russian, english| {
            query
                .iter()
                .skip_while(move |word| !word.is(russian, english))
                .skip(1)
        };
        let list = |russian, english| {
            Value::array(
                "ФиксированныйМассив",
                clause(russian, english).map(|word| word.text.into()),
            )
        };
        if query[0].is("УНИЧТОЖИТЬ", "DROP") {
            return Value::record("ЗапросУничтоженияТаблицыСхемыЗапроса", &[]);
        }
        let parts = [
            (
                "Операторы",
                Value::array(
                    "ФиксированныйМассив",
                    branches(query).into_iter().map(operator),
                ),
            ),
            (
                "ТаблицаДляПомещения",
                clause("ПОМЕСТИТЬ", "INTO")
                    .next()
                    .map_or("", |word| word.text)
                    .into(),
            ),
            (
                "Автопорядок",
                Value::Flag(
                    query
                        .iter()
                        .any(|word| word.is("АВТОУПОРЯДОЧИВАНИЕ", "AUTOORDER")),
                ),
            ),
            ("Порядок", list("УПОРЯДОЧИТЬ", "ORDER")),
            ("КонтрольныеТочкиИтогов", list("ИТОГИ", "TOTALS")),
            (
                "ОбщиеИтоги",
                Value::Flag(clause("ИТОГИ", "TOTALS").any(|word| word.is("ОБЩИЕ", "OVERALL"))),
            ),
        ];
        Value::record("ЗапросВыбораСхемыЗапроса", &parts)
    };
    Ok(Value::array(
        "ФиксированныйМассив",
        queries(&words(text)).map(query),
    ))
}

/// `text` with the limits that `batch` now has.
pub fn limited(text: &str, batch: &Value) -> Done<String> {
    let property = |of: &Value, name: &str| {
        if let Value::Object(object) = of {
            object.get(&name.into())
        } else {
            None
        }
    };
    let mut written = String::new();
    let mut done = 0;
    for (query, model) in queries(&words(text)).zip(items(batch)?) {
        for (at, branch) in (0..).zip(branches(query)) {
            let operator = index(
                &property(&model, "Операторы").unwrap_or_default(),
                &Value::Number(at),
            )?;
            written += &text[done..branch.span.start];
            if let Some(Value::Number(top)) = property(&operator, "КоличествоПолучаемыхЗаписей")
            {
                written += &format!(" ПЕРВЫЕ {top}");
            }
            done = branch.span.end;
        }
    }
    Ok(written + &text[done..])
}

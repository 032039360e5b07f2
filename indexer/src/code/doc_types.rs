//! The types that a method's doc comment gives to its parameters and its result.

use crate::model::name::{is_either, same, strip_prefix};

/// Only types of metadata objects are kept, and only where the comment names a single one.
#[derive(Default)]
pub struct DocTypes<'a> {
    parameters: Vec<(&'a str, &'a str)>,
    pub result: Option<&'a str>,
}

#[derive(Clone, Copy, PartialEq)]
enum Section {
    Other,
    Parameters,
    Result,
}

impl<'a> DocTypes<'a> {
    pub fn read(doc: &[&'a str]) -> DocTypes<'a> {
        let mut types = DocTypes::default();
        let mut section = Section::Other;
        let mut is_after_result = false;
        let mut is_after_parameter = false;
        for line in doc {
            let line = line.trim();
            if let Some(started) = section_of(line) {
                section = started;
                is_after_result = false;
            } else if section == Section::Result && !line.is_empty() {
                // Each further line that starts with a dash, or looks like a type, is another type.
                let type_name = single_type(line.trim_start_matches(['-', ' ']));
                if !is_after_result {
                    types.result = type_name;
                } else if line.starts_with('-') || line.contains(" - ") || type_name.is_some() {
                    types.result = None;
                }
                is_after_result = true;
            } else if section == Section::Parameters && line.starts_with('-') {
                if is_after_parameter {
                    types.parameters.pop();
                }
                is_after_parameter = false;
            } else if section == Section::Parameters
                && let Some((name, rest)) = line.split_once('-')
                && !name.trim().contains([' ', '*'])
            {
                let type_name = single_type(rest);
                is_after_parameter = type_name.is_some();
                types
                    .parameters
                    .extend(type_name.map(|type_name| (name.trim(), type_name)));
            }
        }
        types
    }

    pub fn of_parameter(&self, name: &str) -> Option<&'a str> {
        let found = self.parameters.iter().find(|(known, _)| same(known, name));
        found.map(|(_, type_name)| *type_name)
    }
}

fn section_of(line: &str) -> Option<Section> {
    let title = line.strip_suffix(':')?;
    if is_either(title, "Параметры", "Parameters") {
        Some(Section::Parameters)
    } else if is_either(title, "Возвращаемое значение", "Returns") {
        Some(Section::Result)
    } else {
        let starts = |word| strip_prefix(title, word).is_some();
        (starts("Пример") || starts("Example")).then_some(Section::Other)
    }
}

/// The type in `СправочникСсылка.Валюты, Неопределено - валюта`.
fn single_type(text: &str) -> Option<&str> {
    let listed = text.split(['-', '–', '—']).next()?;
    let mut types = listed.split(',').map(str::trim);
    let mut meant = types
        .by_ref()
        .filter(|name| !is_either(name, "Неопределено", "Undefined"));
    let only = meant.next()?.trim_end_matches(['.', ':']);
    let is_single = meant.next().is_none() && !only.contains(char::is_whitespace);
    (is_single && only.contains('.')).then_some(only)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_single_metadata_type_is_taken() {
        let doc = "Считает.\nПараметры:\n А - СправочникСсылка.А - одна.\n Б - СправочникСсылка.Б, \
                   Строка - две\n В - ДокументСсылка.В - или\n   - Строка - другая\n Г - Структура:\n  \
                   * Д - СправочникСсылка.Д\n Е - СправочникСсылка.Е, Неопределено\nВозвращаемое \
                   значение:\n ДокументОбъект.Ж - документ.";
        let types = DocTypes::read(&doc.lines().collect::<Vec<_>>());
        assert_eq!(
            types.parameters,
            [("А", "СправочникСсылка.А"), ("Е", "СправочникСсылка.Е")]
        );
        assert_eq!(types.result, Some("ДокументОбъект.Ж"));
        let several = ["Returns:", " - CatalogRef.A - one", " - String - another"];
        assert_eq!(DocTypes::read(&several).result, None);
    }
}

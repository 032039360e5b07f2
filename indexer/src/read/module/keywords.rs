//! What a report says of itself to the Standard Subsystems Library, for its users' search.

use crate::model::name::is_either;

const PROPERTIES: [(&str, &str); 2] = [("Описание", "LongDesc"), ("КлючевыеСлова", "Keywords")];

pub fn describes_report(method: &str) -> bool {
    is_either(method, "НастроитьВариантыОтчета", "CustomizeReportOptions")
}

/// The texts that the lines assign to a description or to keywords.
pub fn keywords<'t>(lines: impl Iterator<Item = &'t str>) -> String {
    let mut keywords = String::new();
    let mut is_in_text = false;
    for line in lines.filter(|line| !line.starts_with("//")) {
        let mut text = line;
        if !is_in_text && let Some((target, value)) = line.split_once('=') {
            let property = target.trim_end().rsplit('.').next().unwrap_or_default();
            is_in_text = PROPERTIES
                .iter()
                .any(|(russian, english)| is_either(property, russian, english));
            text = value;
        }
        if is_in_text {
            // `НСтр("ru = '` comes before a text.
            let words = text
                .split_once("= '")
                .or(text.split_once("='"))
                .map_or(text, |(_, words)| words);
            keywords.extend([words, " "]);
            is_in_text = !line.ends_with(';');
        }
    }
    keywords
}

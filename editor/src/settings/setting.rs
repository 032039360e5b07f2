//! One `KEY=VALUE`, `KEY.language=VALUE`, `KEY+=VALUE` or `KEY-=VALUE`.

use onecarta_query::Result;

use crate::error::invalid;

/// Far more than any query or XML Schema of a real configuration.
const MAX_VALUE_BYTES: usize = 16 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Set,
    Add,
    Remove,
}

#[derive(Clone, Debug)]
pub struct Setting {
    pub key: String,
    pub language: Option<String>,
    pub operator: Operator,
    /// With `\n` ending each line.
    pub text: String,
}

impl Setting {
    pub fn parse_all(all: &[String]) -> Result<Vec<Setting>> {
        all.iter().map(|one| Setting::parse(one)).collect()
    }

    fn parse(typed: &str) -> Result<Setting> {
        let Some((left, text)) = typed.split_once('=') else {
            return Err(invalid(format!(
                "\"{typed}\" is not KEY=VALUE; put quotes around a value that has spaces"
            )));
        };
        let left = left.trim();
        let (name, operator) = match (left.strip_suffix('+'), left.strip_suffix('-')) {
            (Some(name), _) => (name, Operator::Add),
            (_, Some(name)) => (name, Operator::Remove),
            _ => (left, Operator::Set),
        };
        if text.len() > MAX_VALUE_BYTES {
            return Err(invalid(format!(
                "the value of {name} is longer than the limit of 16 MiB"
            )));
        }
        let is_forbidden = |letter: &char| {
            *letter < ' ' && !"\t\n\r".contains(*letter) || "\u{fffe}\u{ffff}".contains(*letter)
        };
        if let Some(letter) = typed.chars().find(is_forbidden) {
            return Err(invalid(format!(
                "{name} has the control character U+{:04X}, which XML cannot hold; remove it",
                u32::from(letter)
            )));
        }
        let (key, language) = name
            .split_once('.')
            .map_or((name, None), |(key, language)| {
                (key, Some(language.to_owned()))
            });
        Ok(Setting {
            key: key.trim().to_owned(),
            language,
            operator,
            text: text.replace("\r\n", "\n"),
        })
    }

    pub fn is(&self, key: &str) -> bool {
        self.key.eq_ignore_ascii_case(key)
    }
}

/// Removes a key that says how to make a thing, and is no property of it. The last one counts.
pub fn take_word(settings: &mut Vec<Setting>, key: &str) -> Option<String> {
    let taken = settings.extract_if(.., |setting| setting.is(key)).last();
    taken
        .map(|setting| setting.text.trim().to_owned())
        .filter(|word| !word.is_empty())
}

/// The entries of a list that is written in one value. A comma in parentheses parts nothing.
pub fn entries(text: &str) -> Vec<&str> {
    let mut depth = 0;
    let parts = text.split(|letter| {
        depth += i32::from(letter == '(') - i32::from(letter == ')');
        letter == ',' && depth == 0
    });
    parts
        .map(str::trim)
        .filter(|part| !part.is_empty())
        .collect()
}

//! Whether a field takes a typed text, and what it then holds.

use onecarta_indexer::model::DateParts;
use onecarta_query::validate::{Decimal, Moment, ValueType, is_same_text, truth};

use super::data::{Datum, NO, YES};

/// What typed text becomes. As on the platform, what does not fit is cut or dropped without a word.
pub fn accept(one: Option<&ValueType>, text: &str) -> Option<Datum> {
    Some(Datum::Text(match one {
        Some(&ValueType::Text { length }) if length > 0 => {
            text.chars().take(length as usize).collect()
        }
        Some(&ValueType::Number {
            digits,
            fraction,
            non_negative,
        }) => {
            let mut number = Decimal::parse(text).unwrap_or_default();
            if digits > 0 {
                number
                    .whole
                    .truncate(digits.saturating_sub(fraction) as usize);
                number.fraction.truncate(fraction as usize);
            }
            number.is_negative &= !non_negative;
            number.shown(fraction as usize)
        }
        Some(&ValueType::Date(parts)) => {
            match Moment::parse(text)
                .filter(|moment| moment.date.is_some() != (parts == DateParts::Time))
            {
                Some(moment) => moment.limited_to(parts).typed(),
                None => {
                    ["  .  .    ", "  :  :  ", "  .  .       :  :  "][parts as usize].to_owned()
                }
            }
        }
        Some(ValueType::Boolean) => if truth(text) == Some(true) { YES } else { NO }.to_owned(),
        Some(ValueType::Enum { values }) => values
            .iter()
            .find(|(_, title)| is_same_text(title, text))?
            .1
            .clone(),
        Some(ValueType::Reference { .. }) => return None,
        _ => text.to_owned(),
    }))
}

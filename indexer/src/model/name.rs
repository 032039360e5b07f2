//! Comparing, splitting and translating 1C names.

pub use super::letters::{Script, fold, fold_char, is_either, same};
use super::{Kind, standard};

/// `text` without `prefix`, compared as names are.
pub fn strip_prefix<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (head, rest) = text.split_at_checked(prefix.len())?;
    same(head, prefix).then_some(rest)
}

pub fn is_identifier(name: &str) -> bool {
    !name.is_empty()
        && name
            .chars()
            .all(|letter| letter == '_' || class(letter) != Class::Other)
}

#[derive(Clone, Copy, PartialEq)]
enum Class {
    Upper,
    Lower,
    Digit,
    Other,
}

#[inline]
fn class(letter: char) -> Class {
    match letter {
        'а'..='я' | 'a'..='z' => Class::Lower,
        'А'..='Я' | 'A'..='Z' => Class::Upper,
        '0'..='9' => Class::Digit,
        _ if letter.is_ascii() => Class::Other,
        _ if letter.is_uppercase() => Class::Upper,
        '\u{306}' | '\u{308}' => Class::Lower,
        _ if letter.is_alphabetic() => Class::Lower,
        _ => Class::Other,
    }
}

/// The words of a name or a text: `СтавкаНДС20` gives `Ставка`, `НДС`, `20`.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = text;
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(|letter| class(letter) == Class::Other);
        let mut letters = rest.char_indices();
        let (mut previous_at, mut previous_letter) = letters.next()?;
        let mut previous = class(previous_letter);
        let mut end = rest.len();
        for (at, letter) in letters {
            let current = class(letter);
            let boundary = match (previous, current) {
                // The last capital of a run starts the next word.
                (Class::Upper, Class::Lower) => (previous_at > 0).then_some(previous_at),
                (Class::Upper, Class::Upper) => {
                    (letter.is_ascii() != previous_letter.is_ascii()).then_some(at)
                }
                _ => (previous != current).then_some(at),
            };
            if let Some(boundary) = boundary {
                end = boundary;
                break;
            }
            previous_at = at;
            previous_letter = letter;
            previous = current;
        }
        let (word, tail) = rest.split_at(end);
        rest = tail;
        Some(word)
    })
}

/// A name as a title: `СтавкаНДС` gives `Ставка НДС`. As in 1C, `Справочник1` stays whole.
pub fn as_title(name: &str) -> String {
    let mut title = String::with_capacity(name.len() + 8);
    for word in words(name) {
        let is_abbreviation = word.chars().nth(1).is_some_and(char::is_uppercase);
        let is_number = word.starts_with(|first: char| first.is_ascii_digit());
        let follows_letter = title.ends_with(char::is_alphabetic);
        if title.is_empty() || is_number && follows_letter {
            title.push_str(word);
        } else if is_abbreviation {
            title.extend([" ", word]);
        } else {
            title.extend([" ", &word.to_lowercase()]);
        }
    }
    title
}

/// The `(kind word, name)` pairs of a stored reference such as `Catalog.X.Attribute.Y`.
pub fn pairs(reference: &str) -> impl Iterator<Item = (&str, &str)> {
    let mut parts = reference.split('.');
    std::iter::from_fn(move || Some((parts.next()?, parts.next()?)))
}

/// The top-level object that a stored reference starts with.
pub fn owner(reference: &str) -> Option<(Kind, &str)> {
    let (word, name) = pairs(reference).next()?;
    Some((Kind::from_word(word)?, name))
}

/// A stored reference, whose kind words are English, in the configuration's own language.
/// Anything else comes back unchanged.
pub fn translate(reference: &str, script: Script) -> String {
    let Some(owner) = reference
        .split_once('.')
        .and_then(|(word, _)| Kind::from_tag(word))
    else {
        return reference.to_owned();
    };
    let mut translated = String::with_capacity(reference.len() + 32);
    let mut parts = reference.split('.');
    while let Some(word) = parts.next() {
        let name = parts.next();
        let kind = name.and(Kind::from_tag(word));
        if !translated.is_empty() {
            translated.push('.');
        }
        translated.push_str(kind.map_or(word, |kind| kind.word(script)));
        if let Some(name) = name {
            let is_standard = matches!(
                kind,
                Some(Kind::StandardAttribute | Kind::StandardTabularSection)
            );
            let russian = if is_standard && script == Script::Russian {
                standard::russian(owner, name)
            } else {
                None
            };
            translated.push('.');
            translated.push_str(russian.as_deref().unwrap_or(name));
        }
    }
    translated
}

/// A data path with its standard attributes in Russian, so that paths in either language can be
/// compared.
pub fn translate_path(path: &str) -> String {
    path.split('.')
        .map(|name| super::standard::russian(Kind::Catalog, name).unwrap_or(name.into()))
        .collect::<Vec<_>>()
        .join(".")
}

/// Up to five of `candidates` that look like `wanted`, nearest first. Each comes with the name to
/// compare.
pub fn nearest<T>(
    wanted: &str,
    candidates: impl IntoIterator<Item = (impl AsRef<str>, T)>,
) -> Vec<T> {
    const MOST: usize = 5;
    // Longer than any real name; the comparison is quadratic.
    let wanted: String = fold(wanted).chars().take(200).collect();
    let mut alike: Vec<(f64, T)> = candidates
        .into_iter()
        .map(|(name, candidate)| (likeness(&wanted, &fold(name.as_ref())), candidate))
        .filter(|(likeness, _)| *likeness >= LEAST_LIKENESS)
        .collect();
    alike.sort_by(|left, right| right.0.total_cmp(&left.0));
    alike
        .into_iter()
        .take(MOST)
        .map(|(_, candidate)| candidate)
        .collect()
}

const LEAST_LIKENESS: f64 = 0.55;

fn likeness(wanted: &str, name: &str) -> f64 {
    let wanted_length = wanted.chars().count();
    let length = name.chars().count();
    let shorter = wanted_length.min(length);
    let longer = wanted_length.max(length).max(1);
    let length_ratio = shorter as f64 / longer as f64;
    if shorter >= 3 && (name.contains(wanted) || wanted.contains(name)) {
        let floor = if name.starts_with(wanted) { 0.6 } else { 0.55 };
        return floor + (1.0 - floor) * length_ratio;
    }
    let likeness_at = |distance: usize| 1.0 - distance as f64 / longer as f64;
    if length_ratio < 0.5 || likeness_at(least_distance(wanted, name)) < LEAST_LIKENESS {
        return 0.0;
    }
    likeness_at(strsim::osa_distance(wanted, name))
}

/// No fewer edits turn one into the other, since each supplies at most one letter that is lacking.
fn least_distance(left: &str, right: &str) -> usize {
    let mut surplus = [0_i32; 64];
    for (text, sign) in [(left, 1), (right, -1)] {
        for letter in text.chars() {
            surplus[letter as usize % 64] += sign;
        }
    }
    let lacking = |sign: i32| {
        surplus
            .iter()
            .map(|count| (count * sign).max(0))
            .sum::<i32>()
    };
    lacking(1).max(lacking(-1)) as usize
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_break_at_capitals_digits_and_alphabets() {
        let split = |text| words(text).collect::<Vec<_>>().join(" ");
        assert_eq!(split("СтавкаНДС20"), "Ставка НДС 20");
        assert_eq!(split("_ДемоНДСПоТоварам"), "Демо НДС По Товарам");
        assert_eq!(split("HTTPСервисSMSОТП"), "HTTP Сервис SMS ОТП");
        assert_eq!(split("счёт-фактура, «б/у»"), "счёт фактура б у");
    }

    #[test]
    fn folding_ignores_case_yo_and_decomposition() {
        assert_eq!(fold("Отчёт"), "отчет");
        assert_eq!(fold("Фаи\u{306}лыОтче\u{308}та"), "файлыотчета");
        assert!(same("СЧЁТ", "счет") && !same("Счет", "Счёта"));
    }

    #[test]
    fn references_are_translated_by_position() {
        let russian = |reference| translate(reference, Script::Russian);
        assert_eq!(
            russian("Catalog.Form.Form.Form"),
            "Справочник.Form.Форма.Form"
        );
        assert_eq!(
            russian("Catalog.А.StandardAttribute.Code"),
            "Справочник.А.СтандартныйРеквизит.Код"
        );
        assert_eq!(russian("CommonModule.А.Method"), "ОбщийМодуль.А.Method");
        assert_eq!(
            russian("NavigationPanelImportant"),
            "NavigationPanelImportant"
        );
    }

    #[test]
    fn nearest_prefers_the_smallest_edit() {
        let names = ["КурсыВалют", "Валюты", "Пользователи", "ВалютаУчета"];
        assert_eq!(
            nearest("валюта", names.map(|name| (name, name))),
            ["Валюты", "ВалютаУчета"]
        );
        assert!(nearest("Склад", names.map(|name| (name, name))).is_empty());
    }
}

//! Numbers as users type them and as the client shows them. They have up to 38 digits, so they stay
//! text.

const NO_BREAK_SPACE: char = '\u{a0}';

/// Without leading and trailing zeros, so that equal numbers compare equal.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Decimal {
    pub is_negative: bool,
    pub whole: String,
    pub fraction: String,
}

impl Decimal {
    /// A single comma or point is the decimal mark.
    pub fn parse(text: &str) -> Option<Decimal> {
        let last = text.chars().rfind(|letter| ",.".contains(*letter));
        let mark = last.filter(|&mark| text.matches(mark).count() == 1);
        Decimal::with_mark(
            text,
            mark.unwrap_or(if last == Some(',') { '.' } else { ',' }),
        )
    }

    /// Whether `text` shows this number, under either convention: the client's language may not be
    /// ours.
    pub fn is_shown_as(&self, text: &str) -> bool {
        let is_zero = *self == Decimal::default() && text.trim().is_empty();
        is_zero
            || [',', '.']
                .into_iter()
                .any(|mark| Decimal::with_mark(text, mark).as_ref() == Some(self))
    }

    fn with_mark(text: &str, mark: char) -> Option<Decimal> {
        let text: String = text
            .chars()
            .filter(|letter| !letter.is_whitespace())
            .collect();
        let unsigned = text.strip_prefix(['-', '−', '+']).unwrap_or(&text);
        let (whole, fraction) = unsigned.split_once(mark).unwrap_or((unsigned, ""));
        let groups: Vec<&str> = whole.split([',', '.']).collect();
        let is_grouped = groups.len() == 1
            || (1..=3).contains(&groups[0].len())
                && groups[1..].iter().all(|group| group.len() == 3);
        let digits = groups.concat() + fraction;
        if !is_grouped || digits.is_empty() || !digits.bytes().all(|digit| digit.is_ascii_digit()) {
            return None;
        }
        Some(Decimal::new(
            text.starts_with(['-', '−']),
            &groups.concat(),
            fraction,
        ))
    }

    fn new(is_negative: bool, whole: &str, fraction: &str) -> Decimal {
        let whole = whole.trim_start_matches('0').to_owned();
        let fraction = fraction.trim_end_matches('0').to_owned();
        Decimal {
            is_negative: is_negative && whole.len() + fraction.len() > 0,
            whole,
            fraction,
        }
    }

    /// Half away from zero.
    pub fn rounded(&self, places: usize) -> Decimal {
        let Some((kept, dropped)) = self.fraction.split_at_checked(places) else {
            return self.clone();
        };
        let cut = Decimal::new(self.is_negative, &self.whole, kept);
        if dropped < "5" {
            return cut;
        }
        let unit = match places {
            0 => Decimal::new(self.is_negative, "1", ""),
            _ => Decimal::new(self.is_negative, "", &format!("{:0>places$}", 1)),
        };
        Decimal::sum([&cut, &unit].into_iter()).unwrap_or(cut)
    }

    /// As it is typed: `-1234,5`.
    pub fn typed(&self) -> String {
        self.shown(0).replace(NO_BREAK_SPACE, "")
    }

    /// As the Russian client shows it, with at least so many places: `1 234,50`.
    pub fn shown(&self, places: usize) -> String {
        let mut text = String::from(if self.is_negative { "-" } else { "" });
        for (at, digit) in self.whole.chars().enumerate() {
            if at > 0 && (self.whole.len() - at).is_multiple_of(3) {
                text.push(NO_BREAK_SPACE);
            }
            text.push(digit);
        }
        if self.whole.is_empty() {
            text.push('0');
        }
        if places + self.fraction.len() > 0 {
            format!("{text},{:0<places$}", self.fraction)
        } else {
            text
        }
    }

    /// `None` if it takes more than 38 digits.
    pub fn sum<'a>(terms: impl Iterator<Item = &'a Decimal> + Clone) -> Option<Decimal> {
        let places = terms
            .clone()
            .map(|term| term.fraction.len())
            .max()
            .unwrap_or(0);
        let total = terms.into_iter().try_fold(0_i128, |total, term| {
            let size: i128 = format!("0{}{:0<places$}", term.whole, term.fraction)
                .parse()
                .ok()?;
            total.checked_add(if term.is_negative { -size } else { size })
        })?;
        let digits = format!("{:0>places$}", total.unsigned_abs());
        let (whole, fraction) = digits.split_at(digits.len() - places);
        Some(Decimal::new(total < 0, whole, fraction))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_is_rounded_half_away_from_zero() {
        for (text, places, expected) in [
            ("1,234", 2, "1,23"),
            ("9,995", 2, "10"),
            ("-0,5", 0, "-1"),
            ("0,004", 2, "0"),
            ("7", 2, "7"),
        ] {
            let rounded = Decimal::parse(text).unwrap().rounded(places);
            assert_eq!(rounded.typed(), expected, "{text}");
        }
    }

    #[test]
    fn numbers_are_read_under_both_conventions() {
        let typed = |text| Decimal::parse(text).map(|number| number.typed());
        for (text, expected) in [
            ("1 234,50", "1234,5"),
            ("1,234.5", "1234,5"),
            ("1.234.567", "1234567"),
            ("-0,0", "0"),
            (".5", "0,5"),
            ("007", "7"),
        ] {
            assert_eq!(typed(text).as_deref(), Some(expected), "{text}");
        }
        assert_eq!(
            ["", "-", "1,2,3", "1e3", "12 руб", "1.2,3.4"].map(typed),
            [const { None }; 6]
        );
        let number = Decimal::parse("82020").unwrap();
        assert_eq!(
            ["82,020", "82\u{a0}020,00", "82,02"].map(|text| number.is_shown_as(text)),
            [true, true, false]
        );
        assert_eq!(
            Decimal::parse("-1234567.5").unwrap().shown(2),
            "-1\u{a0}234\u{a0}567,50"
        );
        let terms = ["0,05", "-1", "0,9"].map(|text| Decimal::parse(text).unwrap());
        assert_eq!(Decimal::sum(terms.iter()).unwrap().typed(), "-0,05");
    }
}

//! Dates and times as users type them and as the client shows them.

use onecarta_indexer::model::DateParts;
use time::{Date, OffsetDateTime, Time};

/// The platform's last year.
const MAX_YEAR: u32 = 3999;
/// The platform reads a two-digit year below this as one of this century.
const CENTURY_BOUNDARY: u32 = 50;

/// At least one of the two is there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Moment {
    pub date: Option<Date>,
    pub time: Option<Time>,
}

fn numbers(text: &str, separator: char) -> Option<Vec<u32>> {
    text.split(separator)
        .map(|part| {
            part.bytes()
                .all(|digit| digit.is_ascii_digit())
                .then(|| part.parse().ok())?
        })
        .collect()
}

fn date(text: &str) -> Option<Date> {
    let separator = text.chars().find(|letter| ".-/".contains(*letter))?;
    let (year, month, day) = match (separator, &numbers(text, separator)?[..]) {
        ('-', &[year, month, day]) if text.find('-') == Some(4) => (year, month, day),
        ('.', &[day, month, year]) if text.rsplit('.').next()?.len() == 2 => (
            year + if year < CENTURY_BOUNDARY { 2000 } else { 1900 },
            month,
            day,
        ),
        ('.', &[day, month, year]) | ('/', &[month, day, year]) => (year, month, day),
        _ => return None,
    };
    let year = (1..=MAX_YEAR).contains(&year).then_some(year as i32)?;
    Date::from_calendar_date(
        year,
        u8::try_from(month).ok()?.try_into().ok()?,
        day.try_into().ok()?,
    )
    .ok()
}

fn time(text: &str, half: Option<&str>) -> Option<Time> {
    let (hour, minute, second) = match numbers(text, ':')?[..] {
        [hour, minute] => (hour, minute, 0),
        [hour, minute, second] => (hour, minute, second),
        _ => return None,
    };
    let hour = half.map_or(hour, |half| hour % 12 + if half == "PM" { 12 } else { 0 });
    Time::from_hms(
        hour.try_into().ok()?,
        minute.try_into().ok()?,
        second.try_into().ok()?,
    )
    .ok()
}

impl Moment {
    /// `31.12.2026`, `2026-12-31` or the English client's `12/31/2026`; with a time after it, or a
    /// time alone.
    pub fn parse(text: &str) -> Option<Moment> {
        let mut words: Vec<&str> = text
            .split(|letter: char| letter.is_whitespace() || letter == 'T')
            .collect();
        words.retain(|word| !word.is_empty());
        let half = words.pop_if(|word| ["AM", "PM"].contains(word));
        match words[..] {
            [only] if only.contains(':') => Some(Moment {
                date: None,
                time: Some(time(only, half)?),
            }),
            [only] => Some(Moment {
                date: Some(date(only)?),
                time: None,
            }),
            [first, second] => Some(Moment {
                date: Some(date(first)?),
                time: Some(time(second, half)?),
            }),
            _ => None,
        }
    }

    /// In UTC.
    pub fn now() -> Moment {
        let now = OffsetDateTime::now_utc();
        Moment {
            date: Some(now.date()),
            time: Some(now.time().truncate_to_second()),
        }
    }

    /// With exactly the parts that such a field has.
    pub fn limited_to(self, parts: DateParts) -> Moment {
        Moment {
            date: if parts != DateParts::Time {
                self.date
            } else {
                None
            },
            time: (parts != DateParts::Date).then(|| self.time.unwrap_or(Time::MIDNIGHT)),
        }
    }

    /// A day without a time is shown by that day with any time, and a field may leave midnight or
    /// seconds out.
    pub fn is_shown_as(self, text: &str) -> bool {
        Moment::parse(text).is_some_and(|shown| {
            let has_seconds = text.matches(':').count() > 1;
            let is_same_time = |time: Time| {
                shown.time.unwrap_or(Time::MIDNIGHT)
                    == if has_seconds {
                        time
                    } else {
                        time.truncate_to_minute()
                    }
            };
            self.date.is_none_or(|date| shown.date == Some(date))
                && self.time.is_none_or(is_same_time)
        })
    }

    /// As it is typed into the Russian client.
    pub fn typed(self) -> String {
        let date = self.date.map(|date| {
            format!(
                "{:02}.{:02}.{:04}",
                date.day(),
                date.month() as u8,
                date.year()
            )
        });
        let time = self.time.map(|time| {
            format!(
                "{:02}:{:02}:{:02}",
                time.hour(),
                time.minute(),
                time.second()
            )
        });
        date.into_iter().chain(time).collect::<Vec<_>>().join(" ")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dates_are_read_in_the_usual_spellings() {
        let typed = |text| Moment::parse(text).map(Moment::typed);
        for (text, expected) in [
            ("1.2.26", "01.02.2026"),
            ("2024-02-29T09:05", "29.02.2024 09:05:00"),
            ("12/31/2026 12:00:00 AM", "31.12.2026 00:00:00"),
            ("9:30", "09:30:00"),
        ] {
            assert_eq!(typed(text).as_deref(), Some(expected));
        }
        assert_eq!(
            [
                "29.02.2026",
                "1.13.2026",
                "1.1.4000",
                "25:00",
                "завтра",
                "",
                "01-02-26"
            ]
            .map(typed),
            [const { None }; 7]
        );
        let shows = |wanted, text| Moment::parse(wanted).unwrap().is_shown_as(text);
        assert!(
            shows("1.2.2026", "01.02.2026 12:00:05")
                && !shows("1.2.2026 10:00", "01.02.2026 12:00:00")
        );
    }
}

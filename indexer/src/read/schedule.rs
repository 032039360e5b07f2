//! A scheduled job's schedule, as one line of text that is the same for both formats.

use super::xml::{Result, Tag, Xml};

const WEEK_DAYS: [&str; 7] = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];
const MONTHS: [&str; 12] = [
    "Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec",
];
const NO_DATE: &str = "0001-01-01";
const NO_TIME: &str = "00:00:00";

/// `root` is EDT's `Schedule`, or the Configurator's `JobSchedule` around one.
pub fn schedule<'a>(xml: &mut Xml<'a>, root: &Tag<'a>) -> Result<String> {
    if root.name() == "Schedule" {
        return describe(xml, root);
    }
    match xml.find(root, "Schedule")? {
        Some(inner) => describe(xml, &inner),
        None => Err(xml.fault("there is no <Schedule>; export the file again")),
    }
}

fn describe<'a>(xml: &mut Xml<'a>, tag: &Tag<'a>) -> Result<String> {
    let mut week_days = Vec::new();
    let mut months = Vec::new();
    let mut daily = Vec::new();
    while let Some(child) = xml.child(tag)? {
        match child.name() {
            "WeekDays" | "weekDays" => week_days.extend(named(&xml.word(&child)?, &WEEK_DAYS)),
            "Months" | "months" => months.extend(named(&xml.word(&child)?, &MONTHS)),
            "DetailedDailySchedules" | "dailySchedules" => {
                daily.push(within_day(&child).join(", "))
            }
            _ => {}
        }
    }
    daily.retain(|detailed| !detailed.is_empty());
    let mut parts = days(tag);
    if (1..WEEK_DAYS.len()).contains(&week_days.len()) {
        parts.push(format!("on {}", week_days.join(" ")));
    }
    let repeat = match number(tag, "DaysRepeatPeriod") {
        0 => Some("on one day only".to_owned()),
        // Every day is looked at, but the job is daily only if nothing chooses among them.
        1 => parts.is_empty().then(|| "daily".to_owned()),
        days => Some(format!("every {days} days")),
    };
    parts.splice(..0, repeat);
    parts.append(&mut period(tag));
    if (1..MONTHS.len()).contains(&months.len()) {
        parts.push(format!("in {}", months.join(" ")));
    }
    // The detailed schedules take the place of the day's own.
    if daily.is_empty() {
        parts.append(&mut within_day(tag));
    } else {
        parts.push(format!("({})", daily.join("; ")));
    }
    Ok(parts.join(", "))
}

/// The Configurator lists numbers from 1, and EDT repeats the tag with a name.
fn named(listed: &str, names: &[&'static str]) -> Vec<&'static str> {
    let mut found = Vec::new();
    for word in listed.split_whitespace() {
        for (number, name) in (1..).zip(names) {
            if word == *name || word.parse() == Ok(number) {
                found.push(*name);
            }
        }
    }
    found
}

fn days(tag: &Tag<'_>) -> Vec<String> {
    let mut parts = Vec::new();
    let weeks = number(tag, "WeeksPeriod");
    if weeks > 1 {
        parts.push(format!("every {weeks} weeks"));
    }
    for (key, unit) in [("DayInMonth", "day"), ("WeekDayInMonth", "week")] {
        match number(tag, key) {
            0 => {}
            nth if nth > 0 => parts.push(format!("{unit} {nth} of the month")),
            nth => parts.push(format!(
                "{unit} {} from the month's end",
                nth.unsigned_abs()
            )),
        }
    }
    parts
}

fn period(tag: &Tag<'_>) -> Vec<String> {
    let mut parts = Vec::new();
    for (key, label) in [("BeginDate", "starting"), ("EndDate", "ending")] {
        if let Some(date) = value(tag, key).filter(|date| date != NO_DATE) {
            parts.push(format!("{label} {date}"));
        }
    }
    parts
}

fn within_day(tag: &Tag<'_>) -> Vec<String> {
    let mut parts = Vec::new();
    for (key, label) in [
        ("BeginTime", "from"),
        ("EndTime", "until"),
        ("CompletionTime", "stopped at"),
    ] {
        if let Some(time) = value(tag, key).filter(|time| time != NO_TIME) {
            parts.push(format!("{label} {time}"));
        }
    }
    for (key, label) in [
        ("RepeatPeriodInDay", "every"),
        ("RepeatPause", "with a pause of"),
        ("CompletionInterval", "stopped after"),
    ] {
        match number(tag, key) {
            0 => {}
            seconds if seconds % 3600 == 0 => parts.push(format!("{label} {} h", seconds / 3600)),
            seconds if seconds % 60 == 0 => parts.push(format!("{label} {} min", seconds / 60)),
            seconds => parts.push(format!("{label} {seconds} s")),
        }
    }
    parts
}

/// EDT's attribute starts with a small letter.
fn value(tag: &Tag<'_>, key: &str) -> Option<String> {
    let in_edt = key[..1].to_lowercase() + &key[1..];
    let found = tag.attribute(key).or_else(|| tag.attribute(&in_edt));
    found.map(|text| text.trim().to_owned())
}

fn number(tag: &Tag<'_>, key: &str) -> i64 {
    value(tag, key)
        .and_then(|digits| digits.parse().ok())
        .unwrap_or(0)
}

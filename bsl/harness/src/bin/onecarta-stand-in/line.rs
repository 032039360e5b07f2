//! The command lines that are allowed.

use std::collections::HashMap;

use crate::script::Done;
use onecarta_indexer::non_empty;

/// Each switch with its value, which is empty for a flag.
pub struct Line(HashMap<String, String>);

impl Line {
    /// A name in `valued` that ends with `=` or starts with `-T` has its value joined to it; any
    /// other takes the next word.
    pub fn parse(
        words: &[String],
        flags: &[&str],
        valued: &[&str],
        required: &[&str],
    ) -> Done<Line> {
        let mut all: HashMap<String, String> = HashMap::new();
        let mut words = words.iter();
        while let Some(word) = words.next() {
            let is_joined = |name: &&&str| {
                (name.ends_with('=') || name.starts_with("-T")) && word.starts_with(**name)
            };
            let (name, value) = match valued.iter().find(is_joined) {
                Some(name) => (*name, non_empty(&word[name.len()..])),
                None if valued.contains(&&**word) => (&**word, words.next().map(String::as_str)),
                None if flags.contains(&&**word) => (&**word, Some("")),
                None => return Err(format!("unknown argument {word}").into()),
            };
            let value = value
                .filter(|value| !value.starts_with('"'))
                .ok_or(format!("{name} needs a value, without quotes"))?;
            // A comment takes one switch for each of its lines.
            if let Some(comment) = all.get_mut(name).filter(|_| name == "-comment") {
                *comment = format!("{comment}\r\n{value}");
            } else if all.insert(name.to_owned(), value.to_owned()).is_some() {
                return Err(format!("{name} is given twice").into());
            }
        }
        match required.iter().find(|name| !all.contains_key(**name)) {
            Some(name) => Err(format!("{name} is missing").into()),
            None => Ok(Line(all)),
        }
    }

    pub fn enterprise(words: &[String]) -> Done<Line> {
        let quiet = [
            "/Lru",
            "/VLru_RU",
            "/DisableStartupMessages",
            "/DisableStartupDialogs",
            "/DisableUnrecoverableErrorMessage",
        ];
        let flags = [
            &quiet[..],
            &[
                "/TESTMANAGER",
                "/TESTCLIENT",
                "/ClearCache",
                "/Debug",
                "-http",
                "-attach",
            ],
        ]
        .concat();
        let valued = [
            "/WS",
            "/S",
            "/F",
            "/Out",
            "/C",
            "/Execute",
            "/N",
            "/P",
            "/UC",
            "-TPort",
            "/DebuggerURL",
        ];
        let is_plain = !words.iter().any(|word| word.starts_with("/TEST"));
        let required = if is_plain {
            &["/Debug", "-http", "-attach", "/DebuggerURL"][..]
        } else {
            &quiet
        };
        let line = Line::parse(after("ENTERPRISE", words)?, &flags, &valued, required)?;
        if is_plain {
            return Ok(line);
        }
        if line.has("/TESTMANAGER") == line.has("/TESTCLIENT")
            || line.has("/TESTCLIENT") != line.has("-TPort")
        {
            return Err("give /TESTMANAGER, or /TESTCLIENT with -TPort".into());
        }
        if line.has("/TESTMANAGER") && words[words.len() - 2] != "/C" {
            return Err("what follows /C would be taken into it".into());
        }
        Ok(line)
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    pub fn get(&self, name: &str) -> &str {
        self.0.get(name).map_or("", String::as_str)
    }
}

fn after<'w>(mode: &str, words: &'w [String]) -> Done<&'w [String]> {
    Ok(words
        .split_first()
        .filter(|(first, _)| *first == mode)
        .ok_or(format!("the first argument is not {mode}"))?
        .1)
}

#[cfg(test)]
mod tests {
    use super::Line;

    #[test]
    fn what_the_platform_would_misread_is_rejected() {
        let start = "ENTERPRISE /F base /Lru /VLru_RU /DisableStartupMessages \
                     /DisableStartupDialogs /DisableUnrecoverableErrorMessage";
        let is_taken = |rest: &str| {
            Line::enterprise(
                &format!("{start} {rest}")
                    .split(' ')
                    .map(String::from)
                    .collect::<Vec<_>>(),
            )
            .is_ok()
        };
        assert!(is_taken("/TESTMANAGER /C url") && is_taken("/C a /TESTCLIENT -TPort1"));
        for rest in [
            "/C url /TESTMANAGER",
            "/TESTCLIENT -TPort 1",
            "/TESTCLIENT -TPort1 /N \"a\"",
            "/C a /C b /TESTCLIENT -TPort1",
            "/TESTCLIENT",
        ] {
            assert!(!is_taken(rest), "{rest}");
        }
    }
}

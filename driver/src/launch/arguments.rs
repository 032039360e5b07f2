//! The command lines of the manager and the client. Each switch and each value is an argument of
//! its own.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use onecarta_platform::secret::{Login, Secret};
use onecarta_platform::{Connection, login_arguments, path_argument, words};
use onecarta_query::{Code, Failure, Result};

const QUIET: [&str; 5] = [
    "/Lru",
    "/VLru_RU",
    "/DisableStartupMessages",
    "/DisableStartupDialogs",
    "/DisableUnrecoverableErrorMessage",
];
/// The switches that we give ourselves. The platform also takes a value joined to its switch.
const OURS: &[&str] = &[
    "ws",
    "s",
    "f",
    "n",
    "p",
    "c",
    "out",
    "execute",
    "testclient",
    "testmanager",
    "tport",
    "ibname",
    "ibconnectionstring",
];
/// The platform's own that only begin like one of ours.
const OTHERS: &[&str] = &[
    "wsa",
    "wsn",
    "wsp",
    "proxy",
    "psrv",
    "pport",
    "puser",
    "ppwd",
    "noproxy",
    "slev",
    "saonrestart",
    "clearcache",
];
/// Those whose value is a secret.
const SECRET: &[&str] = &["wsp", "ppwd", "uc", "accesstoken"];
const HARMLESS: &[&str] = &[
    "UC",
    "Z",
    "O",
    "ClearCache",
    "DisableSplash",
    "NoProxy",
    "UseHwLicenses",
    "DisplayAllFunctions",
];

/// What a user adds to the client's command line.
#[derive(Clone, Default)]
pub struct Extras {
    pub execute: Option<PathBuf>,
    pub command_parameter: String,
    pub args: Vec<String>,
}

fn wrong<T>(message: impl Into<String>) -> Result<T> {
    Err(Failure::new(Code::InvalidArgument, message))
}

impl Extras {
    /// `extra_args` is split at spaces outside quotes. A `/C` or `/Execute` in it joins the
    /// argument of that meaning.
    pub fn new(execute: &str, command_parameter: &str, extra_args: &str) -> Result<Extras> {
        if extra_args.matches('"').count() % 2 == 1 {
            return wrong("argument `extra_args`: a quote is not closed");
        }
        let mut is_quoted = false;
        let is_break = |letter: char| {
            is_quoted ^= letter == '"';
            letter.is_whitespace() && !is_quoted
        };
        let mut given = extra_args.split(is_break).filter(|word| !word.is_empty());
        let mut execute = execute.to_owned();
        let mut parameters = vec![command_parameter.to_owned()];
        let mut args = Vec::new();
        while let Some(word) = given.next() {
            let switch: String = word
                .strip_prefix(['/', '-'])
                .unwrap_or_default()
                .chars()
                .take_while(|letter| letter.is_ascii_alphabetic() || *letter == '@')
                .collect();
            let mut value = || match &word[switch.len() + 1..] {
                "" => given.next().unwrap_or_default().replace('"', ""),
                joined => joined.replace('"', ""),
            };
            match &*switch.to_lowercase() {
                "c" => parameters.push(value()),
                "execute" if execute.is_empty() => execute = value(),
                _ if switch.starts_with('@') => {
                    return wrong(
                        "argument `extra_args`: a file of switches could replace ours; give them \
                         here",
                    );
                }
                given => {
                    let is_its_own = OTHERS.iter().any(|other| given.starts_with(other));
                    // What follows the switch is never repeated, since it may be a password.
                    if let Some(ours) = OURS
                        .iter()
                        .find(|ours| given.starts_with(**ours) && !is_its_own)
                    {
                        return wrong(format!(
                            "argument `extra_args`: /{} is set by the other arguments; leave it \
                             out",
                            ours.to_uppercase()
                        ));
                    }
                    args.push(word.replace('"', ""));
                }
            }
        }
        parameters.retain(|parameter| !parameter.is_empty());
        let execute =
            (!execute.is_empty()).then(|| std::path::absolute(&execute).unwrap_or(execute.into()));
        Ok(Extras {
            execute,
            command_parameter: parameters.join(";"),
            args,
        })
    }

    /// Whether `args` has only switches that name no file and no program, for a caller who may not
    /// touch this machine's.
    pub fn check_harmless(&self) -> Result<()> {
        let is_harmless = |word: &String| {
            let switch = word
                .strip_prefix(['/', '-'])
                .map(|switch| switch.trim_end_matches(['+', '-']).to_lowercase());
            !word.contains(char::is_whitespace)
                && switch.is_none_or(|switch| {
                    HARMLESS.iter().any(|known| known.to_lowercase() == switch)
                })
        };
        if self.args.iter().all(is_harmless) {
            return Ok(());
        }
        let message = format!(
            "over HTTP, `extra_args` may have only /{}, with a space before a value and none in it",
            HARMLESS.join(", /")
        );
        Err(Failure::new(Code::Refused, message))
    }

    pub(super) fn secrets(&self) -> impl Iterator<Item = Secret> {
        self.args.iter().enumerate().filter_map(|(at, word)| {
            let switch = word.strip_prefix(['/', '-'])?;
            let name = SECRET.iter().find(|name| {
                switch
                    .get(..name.len())
                    .is_some_and(|start| start.eq_ignore_ascii_case(name))
            })?;
            match &switch[name.len()..] {
                "" => self.args.get(at + 1).map(Secret::new),
                joined => Some(Secret::new(joined)),
            }
        })
    }

    pub fn is_empty(&self) -> bool {
        self.execute.is_none() && self.command_parameter.is_empty() && self.args.is_empty()
    }
}

fn common(connection: &Connection, log: &Path) -> Vec<OsString> {
    [
        words(["ENTERPRISE", &connection.switch, &connection.value]),
        words(QUIET),
        vec!["/Out".into(), path_argument("", log)],
    ]
    .concat()
}

/// `/C` is last, since what follows it can be taken into its value.
pub fn manager(connection: &Connection, log: &Path, bridge_url: &str) -> Vec<OsString> {
    [
        common(connection, log),
        words(["/TESTMANAGER", "/C", bridge_url]),
    ]
    .concat()
}

pub fn client(
    connection: &Connection,
    log: &Path,
    extras: &Extras,
    port: u16,
    user: &Login,
) -> Result<Vec<OsString>> {
    let mut args = common(connection, log);
    args.extend(extras.args.iter().map(OsString::from));
    args.extend(
        extras
            .execute
            .iter()
            .flat_map(|file| ["/Execute".into(), path_argument("", file)]),
    );
    if !extras.command_parameter.is_empty() {
        // The platform reads a lone quote as the end of the value, and a doubled one as a quote.
        args.extend(words([
            "/C",
            &extras.command_parameter.replace('"', "\"\""),
        ]));
    }
    Ok([
        args,
        words(["/TESTCLIENT", &format!("-TPort{port}")]),
        login_arguments(user)?,
    ]
    .concat())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quote_cannot_end_the_launch_parameter() {
        let extras = Extras::new("", r#"а" /Out "б"#, "").unwrap();
        let args = client(
            &Connection::default(),
            Path::new("log"),
            &extras,
            1,
            &Login::default(),
        )
        .unwrap();
        assert!(
            args.windows(2)
                .any(|pair| pair == ["/C", r#"а"" /Out ""б"#]),
            "{args:?}"
        );
    }

    #[test]
    fn extra_arguments_cannot_replace_ours() {
        let extras = Extras::new("", "а", r#"/UC 42 /c "б в" /C"г" /ClearCache"#).unwrap();
        assert_eq!(
            (&*extras.command_parameter, extras.args),
            (
                "а;б в;г",
                ["/UC", "42", "/ClearCache"].map(String::from).to_vec()
            )
        );
        for wrong in [
            "/P hidden",
            "/Phidden",
            "/Outhidden",
            "/p\"hidden\"",
            "-TPort1",
            "/@hidden",
            "/UC \"hidden",
        ] {
            assert!(
                !Extras::new("", "", wrong)
                    .err()
                    .unwrap()
                    .message
                    .contains("hidden"),
                "{wrong}"
            );
        }
    }
}

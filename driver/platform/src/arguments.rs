//! Parts of the platform's command lines. Each switch and each value is an argument of its own.

use std::ffi::OsString;
use std::path::Path;

use onecarta_query::{Code, Failure, Result};

use crate::secret::Login;

pub fn words<const N: usize>(words: [&str; N]) -> Vec<OsString> {
    words.map(OsString::from).to_vec()
}

/// `start` joined with a path, without the `\\?\` of a canonical one, which the platform does not
/// take.
pub fn path_argument(start: &str, path: &Path) -> OsString {
    let mut argument = OsString::from(start);
    if cfg!(windows) {
        argument.push(onecarta_indexer::display_path(path));
    } else {
        argument.push(path);
    }
    argument
}

/// `/N` and `/P`, as far as the login has them.
pub fn login_arguments(login: &Login) -> Result<Vec<OsString>> {
    let password = login.password.reveal();
    let cannot_be_passed = |text: &str| text.contains('\0') || cfg!(windows) && text.contains('"');
    if cannot_be_passed(&login.user) || cannot_be_passed(password) {
        let message = "the login has a character that the platform's command line cannot carry, \
                       such as a quote; change it";
        return Err(Failure::new(Code::InvalidArgument, message));
    }
    if login.user.is_empty() {
        return Ok(Vec::new());
    }
    let mut arguments = words(["/N", &login.user]);
    if !password.is_empty() {
        arguments.extend(words(["/P", password]));
    }
    Ok(arguments)
}

//! A base, with the logins to try on it.

use std::path::Path;

use onecarta_query::{Failure, Result};

use crate::credentials::Credentials;
use crate::secret::mask;
use crate::secret::{Login, Secret};
use crate::target::Target;

#[derive(Clone)]
pub struct Access {
    pub target: Target,
    /// In the order to try them, each with the address of the saved entry that it comes from.
    pub logins: Vec<(Login, Option<String>)>,
}

impl Access {
    /// `text` is an address, or a saved entry's title or alias. A whole login that is given is the
    /// only one tried.
    pub fn find(
        text: &str,
        given: Login,
        saved: Option<&Credentials>,
        may_touch: &dyn Fn(&Path) -> Result<()>,
    ) -> Result<Access> {
        given.password.check_is_real()?;
        let is_login_given = !given.user.is_empty() && given.password != Secret::default();
        let labelled = match saved.map(|saved| saved.labelled(text)) {
            None => None,
            // A broken file must not keep out someone who needs nothing from it.
            Some(Err(_)) if is_login_given || text.trim().is_empty() => None,
            Some(labelled) => labelled?,
        };
        let address = labelled.as_ref().map_or(text, |(entry, _)| &entry.url);
        let (target, login_in_address) = Target::parse(address, may_touch)?;
        if is_login_given {
            return Ok(Access {
                target,
                logins: vec![(given, None)],
            });
        }

        let entries = match (&labelled, saved) {
            (Some(labelled), _) => vec![labelled.clone()],
            (None, Some(saved)) if login_in_address.is_none() && target != Target::Demo => {
                saved.matching(&[&target.address(), address])?
            }
            _ => Vec::new(),
        };
        let mut logins = Vec::new();
        for (entry, login) in entries {
            if given.user.is_empty() || login.user == given.user {
                logins.push((login, Some(entry.url)));
            }
        }
        if logins.is_empty() {
            let login = if given.user.is_empty() {
                login_in_address.unwrap_or_default()
            } else {
                given
            };
            logins.push((login, None));
        }
        Ok(Access { target, logins })
    }

    /// The failure without any of the passwords.
    pub fn scrub(&self, mut failure: Failure) -> Failure {
        let passwords: Vec<_> = self
            .logins
            .iter()
            .flat_map(|(login, _)| login.password.spellings())
            .collect();
        failure.message = mask(&failure.message, &passwords);
        failure
    }
}

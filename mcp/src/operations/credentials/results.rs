//! Saving and removing a login, as the command and the tools report it.

use onecarta_platform::credentials::{Credentials, Listed, has_login};
use onecarta_platform::secret::Login;
use onecarta_query::Result;
use schemars::JsonSchema;
use serde::Serialize;

use crate::operation::{Page, Render};

#[derive(Serialize, JsonSchema)]
pub struct Saved {
    url: String,
    saved: bool,
    updated: bool,
    account_id: String,
    title: String,
    aliases: Vec<String>,
}

pub fn save(
    logins: &Credentials,
    url: &str,
    login: &Login,
    title: &str,
    aliases: &[String],
) -> Result<Saved> {
    let (
        Listed {
            url,
            title,
            aliases,
            ..
        },
        updated,
    ) = logins.save(url, login, title, aliases)?;
    Ok(Saved {
        url,
        saved: true,
        updated,
        account_id: logins.account.clone(),
        title,
        aliases,
    })
}

impl Render for Saved {
    fn render(&self, page: &mut Page) {
        let Saved {
            url, account_id, ..
        } = self;
        let done = if self.updated { "Replaced" } else { "Saved" };
        page.line(format!(
            "{done} the login for {url}, in the account {account_id}."
        ));
    }
}

#[derive(Serialize, JsonSchema)]
pub struct Removed {
    url: String,
    removed: bool,
    account_id: String,
}

pub fn remove(logins: &Credentials, url: &str) -> Result<Removed> {
    let shown = if has_login(url) { "***" } else { url };
    Ok(Removed {
        url: shown.to_owned(),
        removed: logins.remove(url)?,
        account_id: logins.account.clone(),
    })
}

impl Render for Removed {
    fn render(&self, page: &mut Page) {
        let Removed {
            url, account_id, ..
        } = self;
        if self.removed {
            page.line(format!("Removed the login for {url}."));
        } else {
            page.line(format!("The account {account_id} has no login for {url}."));
        }
    }

    fn has_findings(&self) -> bool {
        !self.removed
    }
}

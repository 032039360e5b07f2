//! Which tool groups the operator offers, and which each client has chosen.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Mutex;

use onecarta_query::Result;

use super::group::{Group, Groups};
use super::options::ServeOptions;
use super::threads::lock;

const CLIENTS_KEPT: usize = 1000;

/// Who is calling.
#[derive(Clone)]
pub struct Client {
    pub account: String,
    /// What its choices of groups are kept under, within its account.
    pub key: String,
    pub scope: Scope,
    /// The profile that its request asks for.
    pub profile: Option<Groups>,
}

/// Who shares a client's choices of groups.
#[derive(Clone, Copy, PartialEq)]
pub enum Scope {
    /// The one client of stdio.
    Process,
    /// The requests of one MCP session.
    Session,
    /// The requests that give the same client name.
    Client,
    Account,
}

impl Scope {
    pub fn name(self) -> &'static str {
        match self {
            Scope::Process => "process",
            Scope::Session => "session",
            Scope::Client => "client",
            Scope::Account => "account",
        }
    }
}

impl Client {
    pub fn new(account: String, scope: Scope) -> Client {
        Client {
            account,
            key: String::new(),
            scope,
            profile: None,
        }
    }

    /// It is the one client of stdio, which runs as the user.
    pub fn is_local(&self) -> bool {
        self.scope == Scope::Process
    }

    pub fn shares_choices_with(&self, other: &Client) -> bool {
        self.account == other.account && self.key == other.key
    }
}

pub struct Offer {
    profile: Groups,
    /// With no profile from the operator, a hidden group can still be called, as in Answer42.
    is_default: bool,
    disabled: Groups,
    pub is_adjustable: bool,
    /// The client that chose last comes last.
    choices: Mutex<VecDeque<Choices>>,
}

struct Choices {
    client: Client,
    is_shown: BTreeMap<Group, bool>,
}

/// What one client has now.
pub struct View {
    pub is_compact: bool,
    pub shown: Groups,
    pub callable: Groups,
}

impl Offer {
    pub fn new(options: &ServeOptions) -> Result<Offer> {
        let asked = options
            .tool_profile
            .as_deref()
            .filter(|list| !list.trim().is_empty());
        let usual = if options.tool_groups {
            "core,index,memory"
        } else {
            "full"
        };
        let mut profile = Group::parse_list(asked.unwrap_or(usual))?;
        if options.enable_rag {
            profile.insert(Group::Rag);
        }
        let mut disabled = Group::parse_list(&options.disable_group.join(","))?;
        if options.disable_rag {
            disabled.insert(Group::Rag);
        }
        // A profile that the operator names is taken as it is.
        for (group, is_allowed) in [
            (Group::Edit, options.allow_edits),
            (Group::Deploy, options.allow_deploy),
            (Group::Debug, options.allow_deploy),
        ] {
            if !is_allowed {
                disabled.insert(group);
            } else if asked.is_none() {
                profile.insert(group);
            }
        }
        Ok(Offer {
            profile,
            is_default: asked.is_none(),
            disabled,
            is_adjustable: options.tool_groups,
            choices: Mutex::default(),
        })
    }

    pub fn is_disabled(&self, group: Group) -> bool {
        self.disabled.contains(&group)
    }

    pub fn can_call(&self, client: &Client, group: Group) -> bool {
        self.view(client).callable.contains(&group)
    }

    pub fn view(&self, client: &Client) -> View {
        let profile = client.profile.as_ref().unwrap_or(&self.profile);
        let mut shown = groups_of(profile);
        if !self.is_adjustable {
            shown = &shown & &groups_of(&self.profile);
        }
        shown.insert(Group::Core);
        let choices = lock(&self.choices);
        if let Some(own) = choices
            .iter()
            .rfind(|one| one.client.shares_choices_with(client))
        {
            for (&group, &is_shown) in &own.is_shown {
                if is_shown {
                    shown.insert(group);
                } else {
                    shown.remove(&group);
                }
            }
        }
        let calls_hidden = self.is_default && self.is_adjustable;
        let callable = if calls_hidden {
            Group::all()
        } else {
            shown.clone()
        };
        View {
            is_compact: profile.contains(&Group::Compact),
            shown: &shown - &self.disabled,
            callable: &callable - &self.disabled,
        }
    }

    /// The core group cannot be hidden.
    pub fn choose(&self, client: &Client, groups: &Groups, is_shown: bool) {
        let mut all = lock(&self.choices);
        let position = all
            .iter()
            .position(|one| one.client.shares_choices_with(client));
        let mut own = match position.and_then(|position| all.remove(position)) {
            Some(earlier) => earlier,
            None => Choices {
                client: client.clone(),
                is_shown: BTreeMap::new(),
            },
        };
        for &group in groups {
            if group != Group::Core {
                own.is_shown.insert(group, is_shown);
            }
        }
        if all.len() >= CLIENTS_KEPT {
            all.pop_front();
        }
        all.push_back(own);
    }
}

/// `compact` alone stands for every group.
fn groups_of(profile: &Groups) -> Groups {
    if profile.iter().eq(&[Group::Compact]) {
        Group::all()
    } else {
        profile.clone()
    }
}

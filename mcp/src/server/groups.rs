//! Tool groups: which of them the operator offers, and which each client has chosen.

use std::collections::{BTreeSet, VecDeque};
use std::sync::Mutex;

use onecarta_query::{Code, Failure, Result};

use super::lock;
use super::options::Serve;

const CLIENTS_KEPT: usize = 1000;

/// Answer42's groups and ours. Those that have no tools here are accepted, so that its profiles carry over.
const GROUPS: &[&str] = &[
    "core",
    "index",
    "memory",
    "live",
    "rag",
    "forms",
    "tables",
    "lists",
    "commands",
    "ui_snapshots",
    "metadata",
    "recording",
    "credentials",
    "html",
    "diagnostics",
];
const ALIASES: &[(&str, &[&str])] = &[
    ("full", GROUPS),
    ("all", GROUPS),
    ("ui", &["forms", "tables", "lists"]),
    ("sessions", &["credentials"]),
    ("windows", &["forms"]),
    ("tabular", &["tables"]),
    ("dynamic", &["lists"]),
];
const COMPACT: &str = "compact";

pub type Groups = BTreeSet<&'static str>;

/// Names with commas, semicolons or spaces between them.
pub fn parse(names: &str) -> Result<Groups> {
    let mut groups = Groups::new();
    for name in names.split([',', ';', ' ']).filter(|name| !name.is_empty()).map(str::to_lowercase) {
        let own = GROUPS.iter().chain(&[COMPACT]).find(|known| **known == name).map(std::slice::from_ref);
        let Some(named) = own.or_else(|| ALIASES.iter().find(|(alias, _)| *alias == name).map(|(_, groups)| *groups)) else {
            let known =
                GROUPS.iter().chain(ALIASES.iter().map(|(alias, _)| alias)).chain(&[COMPACT]).copied().collect::<Vec<_>>();
            return Err(Failure::new(
                Code::InvalidArgument,
                format!("there is no tool group {name}; the names are {}", known.join(", ")),
            ));
        };
        groups.extend(named);
    }
    Ok(groups)
}

/// Who is calling.
#[derive(Clone, Default)]
pub struct Client {
    pub account: String,
    /// What its choices of groups are kept under, within its account.
    pub key: String,
    pub scope: &'static str,
    /// The profile that its request asks for.
    pub profile: Option<Groups>,
}

impl Client {
    /// It is the one client of stdio, which runs as the user.
    pub fn is_local(&self) -> bool {
        self.scope == "process"
    }
}

pub struct Offer {
    profile: Groups,
    /// With no profile from the operator, a group that is not shown can still be called, as in Answer42.
    is_default: bool,
    disabled: Groups,
    pub is_adjustable: bool,
    /// Each client's changes, in order; the latest client last.
    choices: Mutex<VecDeque<(ClientKey, Choices)>>,
}

/// An account, and a key within it.
type ClientKey = (String, String);
type Choices = Vec<(&'static str, bool)>;

/// What one client has now.
pub struct View {
    pub is_compact: bool,
    pub shown: Groups,
    pub callable: Groups,
}

impl Offer {
    pub fn new(options: &Serve) -> Result<Offer> {
        let asked = options.tool_profile.as_deref().filter(|profile| !profile.trim().is_empty());
        let mut profile = parse(asked.unwrap_or(if options.tool_groups { "core,index,memory" } else { "full" }))?;
        let mut disabled = parse(&options.disable_group.join(","))?;
        profile.extend(options.enable_rag.then_some("rag"));
        disabled.extend(options.disable_rag.then_some("rag"));
        Ok(Offer {
            profile,
            is_default: asked.is_none(),
            disabled,
            is_adjustable: options.tool_groups,
            choices: Mutex::default(),
        })
    }

    pub fn is_disabled(&self, group: &str) -> bool {
        self.disabled.contains(group)
    }

    pub fn view(&self, client: &Client) -> View {
        // `compact` alone stands for every group.
        let expand =
            |profile: &Groups| if profile.iter().eq(&[COMPACT]) { GROUPS.iter().copied().collect() } else { profile.clone() };
        let profile = client.profile.as_ref().unwrap_or(&self.profile);
        let mut shown = expand(profile);
        if !self.is_adjustable {
            shown = &shown & &expand(&self.profile);
        }
        shown.insert("core");
        let choices = lock(&self.choices);
        let own = choices.iter().rfind(|((account, key), _)| (account, key) == (&client.account, &client.key));
        for &(group, is_on) in own.into_iter().flat_map(|(_, choices)| choices) {
            _ = if is_on { shown.insert(group) } else { shown.remove(group) };
        }
        let callable = if self.is_default && self.is_adjustable { GROUPS.iter().copied().collect() } else { shown.clone() };
        View { is_compact: profile.contains(COMPACT), shown: &shown - &self.disabled, callable: &callable - &self.disabled }
    }

    pub fn choose(&self, client: &Client, groups: &Groups, is_on: bool) {
        let (mut all, own) = (lock(&self.choices), (client.account.clone(), client.key.clone()));
        let mut choices = all
            .iter()
            .position(|(known, _)| *known == own)
            .and_then(|at| all.remove(at))
            .map(|(_, choices)| choices)
            .unwrap_or_default();
        choices.retain(|(group, _)| !groups.contains(group));
        choices.extend(groups.iter().filter(|group| **group != "core").map(|&group| (group, is_on)));
        if all.len() >= CLIENTS_KEPT {
            all.pop_front();
        }
        all.push_back((own, choices));
    }
}

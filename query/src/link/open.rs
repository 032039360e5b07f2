//! From a link to what it opens, or to the links that may have been meant.

use onecarta_indexer::model::name::{is_either, nearest};
use onecarta_indexer::model::{Kind, Property};
use onecarta_indexer::resolve::Metadata;
use onecarta_indexer::store::Snapshot;
use schemars::JsonSchema;
use serde::Serialize;
use uuid::Uuid;

use super::address::{Address, from_ref, parse, to_ref};
use super::making::{Link, LinkKind, can_create, form_of, has_list, links_to};
use crate::lookup::{Thing, reach};
use crate::view::is_false;
use crate::{Code, Failure, Result};

const SCHEMES: [&str; 5] = ["list", "data", "app", "command", "navigationpoint"];
const PLATFORM_SCHEMES: [&str; 2] = ["tempstorage", "helpservice"];

/// A failure suggests only links that open.
pub fn destination(snapshot: &Snapshot, text: &str) -> Result<Destination> {
    open(snapshot, text).map_err(|mut failure| {
        failure
            .suggestions
            .retain(|link| open(snapshot, link).is_ok());
        failure
    })
}

fn open(snapshot: &Snapshot, text: &str) -> Result<Destination> {
    let address = parse(text).ok_or_else(|| {
        let guess = text
            .trim()
            .rsplit('/')
            .next()
            .and_then(|name| reach(snapshot, name.split('?').next()?, |_| false).ok());
        let links = guess
            .map(|reached| links_to(snapshot.script(), &reached.found))
            .unwrap_or_default();
        invalid(
            "this is not a navigation link: one starts with e1cib/, after the infobase's address \
             and # if it has one",
        )
        .suggesting(urls(links))
    })?;
    let opener = Opener {
        snapshot,
        address: &address,
    };
    let destination = match &*address.scheme {
        "list" | "data" | "app" => opener.object(),
        "command" => opener.command(&address.path, "e1cib/command/"),
        "navigationpoint" => opener.navigation_point(),
        scheme if PLATFORM_SCHEMES.contains(&scheme) => Ok(opener.plain(
            LinkKind::Platform,
            format!("e1cib/{scheme}/{}", address.path),
        )),
        scheme => {
            let guess = reach(snapshot, &address.path, |_| false)
                .map(|reached| urls(links_to(snapshot.script(), &reached.found)));
            let near = nearest(
                scheme,
                SCHEMES.map(|known| (known, format!("e1cib/{known}/{}", address.path))),
            );
            let message = format!(
                "e1cib/{scheme} is no kind of link; there are {}",
                SCHEMES.join(", ")
            );
            Err(invalid(message).suggesting(if near.is_empty() {
                guess.unwrap_or_default()
            } else {
                near
            }))
        }
    };
    destination.map_err(|failure| {
        if matches!(failure.code, Code::InvalidArgument | Code::Ambiguous) {
            Failure {
                code: Code::InvalidLink,
                ..failure
            }
        } else {
            failure
        }
    })
}

fn invalid(message: impl Into<String>) -> Failure {
    Failure::new(Code::InvalidLink, message)
}

fn urls(links: Vec<Link>) -> Vec<String> {
    links.into_iter().map(|link| link.url).collect()
}

struct Opener<'s, 'a> {
    snapshot: &'s Snapshot,
    address: &'a Address,
}

impl<'s> Opener<'s, '_> {
    fn plain(&self, kind: LinkKind, url: String) -> Destination {
        Destination {
            link: Link { kind, url },
            target: None,
            form: None,
            generated: false,
            uuid: None,
            section: None,
            base: self.address.base.clone(),
        }
    }

    fn to(&self, found: &Thing<'s>, kind: LinkKind, url: String) -> Result<Destination> {
        let form = form_of(self.snapshot, found, kind)?;
        Ok(Destination {
            target: Some(found.node.full_name.clone()),
            form: form.as_ref().map(|form| form.node().full_name.clone()),
            generated: form.is_some_and(|form| form.is_generated()),
            ..self.plain(kind, url)
        })
    }

    /// What `name` names. Suggestions come back as links, between `before` and `after`.
    fn find(&self, name: &str, before: &str, after: &str) -> Result<Thing<'s>> {
        let as_link = |name: &String| format!("{before}{name}{after}");
        let reached = reach(self.snapshot, name, |node| {
            node.kind.is_form() || node.kind == Kind::Command
        });
        let reached = reached.map_err(|failure| Failure {
            suggestions: failure.suggestions.iter().map(as_link).collect(),
            ..failure
        })?;
        let found = reached.found;
        let [russian, _, english, _] = found.object.kind.words();
        if !reached.inside_form.is_empty()
            || !is_either(name.split('.').next().unwrap_or_default(), russian, english)
        {
            let message = "a link names its object in full, with the kind in the singular";
            return Err(invalid(message).suggesting(vec![as_link(&found.node.full_name)]));
        }
        Ok(found)
    }

    fn parameter(&self, key: &str) -> Option<&str> {
        self.address
            .parameters
            .iter()
            .find(|(known, _)| known.eq_ignore_ascii_case(key))
            .map(|(_, value)| value.as_str())
    }

    fn object(&self) -> Result<Destination> {
        let Address {
            scheme,
            path,
            parameters,
            ..
        } = self.address;
        let before = format!("e1cib/{scheme}/");
        let tail: String = parameters
            .iter()
            .enumerate()
            .map(|(at, (key, value))| format!("{}{key}={value}", if at == 0 { '?' } else { '&' }))
            .collect();
        let found = self.find(path, &before, &tail)?;
        let node = found.node;
        let url = format!("{before}{}", found.node.full_name);
        let kind = match &**scheme {
            "app" | "data" if node.kind.is_form() => LinkKind::Form,
            "app" if matches!(node.kind, Kind::Report | Kind::DataProcessor) => LinkKind::App,
            "list" if has_list(node) => LinkKind::List,
            "data"
                if can_create(node)
                    || node.kind.is_register()
                    || node.kind.is_field() && found.object.kind.has_ref() =>
            {
                LinkKind::Data
            }
            _ => return Err(self.no_such_link(&found, scheme)),
        };
        let mut destination = self.to(&found, kind, format!("{url}{tail}"))?;
        if let Some(reference) = self.parameter("ref") {
            let wrong = || {
                let meant = Uuid::try_parse(reference)
                    .ok()
                    .map(|uuid| format!("{url}?ref={}", to_ref(uuid)));
                invalid(
                    "`ref` is 32 hexadecimal digits: the groups of the UUID in another order, \
                     without hyphens",
                )
                .suggesting(meant.into_iter().collect())
            };
            destination.uuid = Some(from_ref(reference).ok_or_else(wrong)?.to_string());
        }
        if let (Kind::Enum, Some(value)) = (node.kind, self.parameter("name")) {
            let as_link = |name: &str| format!("{url}?name={name}");
            let near = || {
                nearest(
                    value,
                    node.children_of(Kind::EnumValue)
                        .map(|known| (&known.name, as_link(&known.name))),
                )
            };
            let missing = || {
                Failure::new(
                    Code::NotFound,
                    format!("{} has no value {value}", node.full_name),
                )
                .suggesting(near())
            };
            destination.target = Some(
                node.child(Kind::EnumValue, value)
                    .ok_or_else(missing)?
                    .full_name
                    .clone(),
            );
        }
        Ok(destination)
    }

    fn no_such_link(&self, found: &Thing<'_>, scheme: &str) -> Failure {
        invalid(format!("{} has no {scheme} link", found.node.full_name))
            .suggesting(urls(links_to(self.snapshot.script(), found)))
    }

    /// A command of the configuration, or a standard one: `X.Создать`, `X.Команда.ОткрытьСписок`.
    fn command(&self, path: &str, before: &str) -> Result<Destination> {
        let own = self.find(path, before, "");
        if let Ok(found) = &own
            && matches!(found.node.kind, Kind::Command | Kind::CommonCommand)
        {
            if found
                .node
                .properties
                .types(Property::CommandParameterType)
                .is_some()
            {
                return Err(invalid(format!(
                    "{} takes a parameter, so no link can run it; press its button on a form",
                    found.node.full_name
                )));
            }
            return self.to(
                found,
                LinkKind::Command,
                format!("{before}{}", found.node.full_name),
            );
        }
        let (owner, name) = path.rsplit_once('.').unwrap_or_default();
        let kind = [
            (LinkKind::Create, "Создать", "Create"),
            (LinkKind::List, "ОткрытьСписок", "OpenList"),
            (LinkKind::App, "Открыть", "Open"),
        ];
        let Some((kind, ..)) = kind
            .into_iter()
            .find(|(_, russian, english)| owner.contains('.') && is_either(name, russian, english))
        else {
            return Err(own.map_or_else(
                |failure| failure,
                |found| self.no_such_link(&found, "command"),
            ));
        };
        let owner = owner
            .rsplit_once('.')
            .filter(|(object, word)| {
                object.contains('.') && Kind::from_word(word) == Some(Kind::Command)
            })
            .map_or(owner, |(object, _)| object);
        let tail = &path[owner.len()..];
        let found = self.find(owner, before, tail)?;
        let exists = match kind {
            LinkKind::Create => can_create(found.node),
            LinkKind::List => has_list(found.node),
            _ => matches!(
                found.node.kind,
                Kind::Report | Kind::DataProcessor | Kind::Constant | Kind::CommonForm
            ),
        };
        if exists {
            self.to(
                &found,
                kind,
                format!("{before}{}{tail}", found.node.full_name),
            )
        } else {
            Err(self.no_such_link(&found, "such command"))
        }
    }

    fn navigation_point(&self) -> Result<Destination> {
        let (section, command) = self
            .address
            .path
            .split_once('/')
            .unwrap_or((&self.address.path, ""));
        let url = |section: &str| format!("e1cib/navigationpoint/{section}");
        if ["startpage", "desktop"]
            .iter()
            .any(|home| section.eq_ignore_ascii_case(home))
        {
            return if command.is_empty() {
                Ok(self.plain(LinkKind::Platform, url(section)))
            } else {
                self.command(command, &format!("{}/", url(section)))
            };
        }
        let tail = if command.is_empty() {
            String::new()
        } else {
            format!("/{command}")
        };
        let Some((id, subsystem)) = self.snapshot.find(Kind::Subsystem.tag(), section)? else {
            let near = nearest(
                section,
                self.snapshot
                    .names(Kind::Subsystem)
                    .into_iter()
                    .map(|name| (name.clone(), url(&name) + &tail)),
            );
            return Err(
                Failure::new(Code::NotFound, format!("there is no section {section}"))
                    .suggesting(near),
            );
        };
        if subsystem.is_whole() && !subsystem.flag(Property::IncludeInCommandInterface) {
            return Err(invalid(format!(
                "{} is not included in the command interface, so it is no section",
                subsystem.full_name
            )));
        }
        let destination = match command {
            "" => self.to(
                &Thing::object(id, subsystem),
                LinkKind::Section,
                url(&subsystem.name),
            ),
            _ => self.command(command, &format!("{}/", url(&subsystem.name))),
        };
        Ok(Destination {
            section: Some(subsystem.full_name.clone()),
            ..destination?
        })
    }
}

/// The answer for a link.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Destination {
    /// The link in the configuration's own spelling, without any infobase address.
    #[serde(flatten)]
    pub link: Link,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<String>,
    /// The form that it opens, unless manager code substitutes another.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub form: Option<String>,
    /// That form is one that the platform generates.
    #[serde(skip_serializing_if = "is_false")]
    pub generated: bool,
    /// The database row's, from `ref`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub uuid: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub section: Option<String>,
    /// The infobase's address, in an external link.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub base: Option<String>,
}

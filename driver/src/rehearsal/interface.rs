//! The main window's command interface. A section's commands are there only while it is open, and then they cover the forms.

use onecarta_indexer::model::name::fold;
use onecarta_query::link::{Route, all_routes};

use super::{Client, Done, NOT_HERE, Object, Refusal, raise};
use crate::platform::SECTIONS_PANELS;
use crate::seam::{Method, ObjectType, Property, Value};

const SECTIONS: usize = 1;

/// The first is the interface itself; the second, the panel of sections.
#[derive(Default)]
pub struct Interface {
    entries: Vec<Entry>,
    /// The open section's button.
    pub open: Option<usize>,
}

struct Entry {
    of: ObjectType,
    title: String,
    url: String,
    parent: Option<usize>,
}

fn group_title(group: &str) -> &str {
    match group {
        "ActionsPanelCreate" => "Создать",
        "ActionsPanelReports" => "Отчеты",
        "ActionsPanelTools" => "Сервис",
        "NavigationPanelSeeAlso" => "См. также",
        _ if group.starts_with("NavigationPanel") => "",
        own => own,
    }
}

impl Interface {
    fn entry(&mut self, parent: Option<usize>, of: ObjectType, title: &str, url: &str) -> usize {
        let known = self.entries.iter().position(|entry| (entry.parent, &*entry.title, &*entry.url) == (parent, title, url));
        known.unwrap_or_else(|| {
            self.entries.push(Entry { of, title: title.to_owned(), url: url.to_owned(), parent });
            self.entries.len() - 1
        })
    }

    fn add(&mut self, route: &Route) {
        let url = route.url.rsplit_once('/').map_or("", |(section, _)| section);
        let section =
            self.entry(Some(SECTIONS), ObjectType::Command, route.sections.first().map_or("Главное", String::as_str), url);
        let groups = route
            .sections
            .iter()
            .skip(1)
            .map(String::as_str)
            .chain([group_title(&route.group)])
            .filter(|title| !title.is_empty());
        let group = ["Меню функций"]
            .into_iter()
            .chain(groups)
            .fold(section, |above, title| self.entry(Some(above), ObjectType::Panel, title, ""));
        self.entry(Some(group), ObjectType::Command, &route.title, &route.url);
    }

    pub fn property(&self, at: usize, property: Property) -> Value {
        if property == Property::Url { &self.entries[at].url } else { &self.entries[at].title }.as_str().into()
    }
}

impl Client {
    pub(super) fn command_interface(&mut self) -> Done {
        if self.interface.entries.is_empty() {
            let mut routes = all_routes(&self.snapshot).map_err(|failure| Refusal::Raised(failure.message))?;
            routes.sort_by_cached_key(|route| route.sections.first().map(|title| fold(title)));
            let root = self.interface.entry(None, ObjectType::Interface, "", "");
            self.interface.entry(Some(root), ObjectType::Panel, SECTIONS_PANELS[0], "");
            routes.iter().filter(|route| route.visible.common).for_each(|route| self.interface.add(route));
        }
        Ok(self.handle(Object { of: ObjectType::Interface, ..Object::default() }))
    }

    pub(super) fn of_interface(&mut self, Object { at, .. }: Object, method: Method) -> Done {
        let Interface { entries, open } = &mut self.interface;
        match method {
            Method::GetChildObjects => {
                let is_child = |entry: &Entry| entry.parent == Some(at) || at == 0 && open.is_some() && entry.parent == *open;
                let children = entries.iter().enumerate().filter(|(_, entry)| is_child(entry));
                let children: Vec<_> = children.map(|(at, entry)| Object { of: entry.of, at, ..Object::default() }).collect();
                return Ok(self.handles(children));
            }
            Method::Click if entries[at].parent == Some(SECTIONS) => *open = Some(at).filter(|_| *open != Some(at)),
            _ => return raise(NOT_HERE),
        }
        Ok(Value::Undefined)
    }
}

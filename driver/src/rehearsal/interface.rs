//! The main window's command interface. A section's commands are there only while it is open, and
//! then they cover the forms.

use onecarta_indexer::model::Script;
use onecarta_query::link::Route;

use crate::seam::{ObjectType, Property, Value};

pub(super) const SECTIONS: usize = 1;

/// The first is the interface itself; the second, the panel of sections.
#[derive(Default)]
pub struct Interface {
    pub(super) entries: Vec<Entry>,
    /// The open section's button.
    pub open: Option<usize>,
}

pub(super) struct Entry {
    pub(super) of: ObjectType,
    title: String,
    url: String,
    pub(super) parent: Option<usize>,
}

fn group_title(group: &str, language: Script) -> &str {
    match group {
        "ActionsPanelCreate" => language.pick("Создать", "Create"),
        "ActionsPanelReports" => language.pick("Отчеты", "Reports"),
        "ActionsPanelTools" => language.pick("Сервис", "Tools"),
        "NavigationPanelSeeAlso" => language.pick("См. также", "See also"),
        _ if group.starts_with("NavigationPanel") => "",
        own => own,
    }
}

impl Interface {
    pub(super) fn entry(
        &mut self,
        parent: Option<usize>,
        of: ObjectType,
        title: &str,
        url: &str,
    ) -> usize {
        let known = self
            .entries
            .iter()
            .position(|entry| (entry.parent, &*entry.title, &*entry.url) == (parent, title, url));
        known.unwrap_or_else(|| {
            self.entries.push(Entry {
                of,
                title: title.to_owned(),
                url: url.to_owned(),
                parent,
            });
            self.entries.len() - 1
        })
    }

    pub(super) fn add(&mut self, route: &Route, language: Script) {
        let url = route
            .url
            .rsplit_once('/')
            .map_or("", |(section, _)| section);
        let section = self.entry(
            Some(SECTIONS),
            ObjectType::Command,
            route
                .sections
                .first()
                .map_or(language.pick("Главное", "Quick menu"), String::as_str),
            url,
        );
        let groups = route
            .sections
            .iter()
            .skip(1)
            .map(String::as_str)
            .chain([group_title(&route.group, language)])
            .filter(|title| !title.is_empty());
        let group = [language.pick("Меню функций", "Functions menu")]
            .into_iter()
            .chain(groups)
            .fold(section, |above, title| {
                self.entry(Some(above), ObjectType::Panel, title, "")
            });
        self.entry(Some(group), ObjectType::Command, &route.title, &route.url);
    }

    pub fn property(&self, at: usize, property: Property) -> Value {
        if property == Property::Url {
            &self.entries[at].url
        } else {
            &self.entries[at].title
        }
        .as_str()
        .into()
    }
}

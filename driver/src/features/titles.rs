//! Which forms a window's title or a section's command may stand for.

use std::cell::OnceCell;

use onecarta_indexer::model::name::fold;
use onecarta_indexer::model::{Kind, Node, Property, Value};
use onecarta_indexer::resolve::Metadata;
use onecarta_indexer::store::Snapshot;
use onecarta_query::Result;
use onecarta_query::form_code::fits_wildcard;
use onecarta_query::link::{Route, all_routes};
use onecarta_query::validate::is_same_text;

/// A title that fits more objects tells nothing.
const MOST_OBJECTS: usize = 3;

/// What the windows of one form are called, folded.
#[derive(Default)]
pub struct WindowTitles {
    pub whole: Vec<String>,
    /// Those of one record, around which the client writes more.
    pub of_item: Vec<String>,
}

fn presentations(snapshot: &Snapshot, node: &Node, properties: [Property; 2]) -> Vec<String> {
    let mut titles = Vec::new();
    for property in properties {
        if let Some(Value::Text(text)) = node.properties.get(property) {
            titles.extend(text.iter().map(|(_, title)| fold(title)));
        }
    }
    titles.push(fold(&crate::rehearsal::type_title(snapshot, node)));
    titles.extend(node.synonym.get(snapshot.language()).map(fold));
    titles
}

impl WindowTitles {
    pub fn of_list(snapshot: &Snapshot, object: &Node) -> WindowTitles {
        let properties = [
            Property::ListPresentation,
            Property::ExtendedListPresentation,
        ];
        WindowTitles {
            whole: presentations(snapshot, object, properties),
            of_item: Vec::new(),
        }
    }

    pub fn of_item(snapshot: &Snapshot, object: &Node) -> WindowTitles {
        let properties = [Property::ObjectPresentation, Property::RecordPresentation];
        let titles = presentations(snapshot, object, properties);
        WindowTitles {
            whole: if object.kind.has_ref() {
                Vec::new()
            } else {
                titles.clone()
            },
            of_item: titles,
        }
    }

    /// `wanted` is folded, and may have wildcards.
    pub fn fit(&self, wanted: &str) -> bool {
        let wanted = wanted.strip_suffix(" *").unwrap_or(wanted);
        let is_of_item = |title: &String| {
            let rest = wanted.strip_prefix(title.as_str()).unwrap_or_default();
            let goes_on = [" (", "*", " *"]
                .iter()
                .any(|start| rest.starts_with(start))
                || rest.contains(" от ")
                || rest.contains(" dated ");
            goes_on
                || wanted
                    .strip_suffix(')')
                    .is_some_and(|start| start.ends_with(&format!("({title}")))
        };
        self.whole.iter().any(|title| fits_wildcard(wanted, title))
            || self.of_item.iter().any(is_of_item)
    }
}

/// Each part is made when it is first needed, since it loads every object.
#[derive(Default)]
pub struct Titles {
    forms: OnceCell<Vec<(WindowTitles, Vec<String>)>>,
    routes: OnceCell<Vec<Route>>,
}

fn all_forms(snapshot: &Snapshot) -> Result<Vec<(WindowTitles, Vec<String>)>> {
    let mut all = Vec::new();
    for listing in snapshot.listings()? {
        let (lists, item): (&[&str], _) = match Kind::from_tag(&listing.kind_tag) {
            Some(Kind::InformationRegister) => (&["ListForm"], Some("RecordForm")),
            Some(Kind::Report | Kind::DataProcessor) => (&["Form"], None),
            Some(kind) if kind.has_ref() => (&["ListForm", "ChoiceForm"], Some("ObjectForm")),
            _ => continue,
        };
        let object = snapshot.load(listing.id)?;
        let form = |alias: &&str| format!("{}.{alias}", object.full_name);
        all.push((
            WindowTitles::of_list(snapshot, object),
            lists.iter().map(form).collect(),
        ));
        all.extend(item.map(|alias| (WindowTitles::of_item(snapshot, object), vec![form(&alias)])));
    }
    Ok(all)
}

impl Titles {
    /// The names of default forms. `title` is folded.
    pub fn forms_titled(&self, snapshot: &Snapshot, title: &str) -> Result<Vec<String>> {
        if self.forms.get().is_none() {
            let _ = self.forms.set(all_forms(snapshot)?);
        }
        let all = self.forms.get().into_iter().flatten();
        let fitting: Vec<_> = all.filter(|(titles, _)| titles.fit(title)).collect();
        if fitting.len() > MOST_OBJECTS {
            return Ok(Vec::new());
        }
        Ok(fitting
            .into_iter()
            .flat_map(|(_, forms)| forms.clone())
            .collect())
    }

    /// The links of the section's commands with this title.
    pub fn links_of(
        &self,
        snapshot: &Snapshot,
        section: &str,
        command: &str,
    ) -> Result<Vec<String>> {
        if self.routes.get().is_none() {
            let _ = self.routes.set(all_routes(snapshot)?);
        }
        let mut links = Vec::new();
        for route in self.routes.get().into_iter().flatten() {
            // The main section's title is the platform's.
            let is_in_section = || {
                route
                    .sections
                    .first()
                    .is_none_or(|own| is_same_text(own, section))
            };
            if route.title.len() == command.len()
                && is_same_text(&route.title, command)
                && is_in_section()
            {
                links.push(route.url.clone());
            }
        }
        Ok(links)
    }
}

//! The tested application: its windows as a whole, its file dialogs and its instruments.

use onecarta_indexer::model::name::fold;
use onecarta_query::link::all_routes;

use super::Client;
use super::interface::{Entry, Interface, SECTIONS};
use super::object::Object;
use super::refusal::{Done, NOT_HERE, Refusal, raise};
use crate::platform::SECTIONS_PANELS;
use crate::seam::{Method, ObjectType, Value};

impl Client {
    pub(super) fn of_application(&mut self, method: Method, args: &[Value]) -> Done {
        Ok(match method {
            Method::GetActiveWindow => {
                match self.late.take() {
                    Some((window, 0)) => self.windows.push(window),
                    late => self.late = late.map(|(window, looks)| (window, looks - 1)),
                }
                self.handle(self.whole(self.windows.len() - 1, ObjectType::Window))
            }
            Method::GetChildObjects => {
                let mut windows: Vec<_> = (0..self.windows.len())
                    .map(|place| self.whole(place, ObjectType::Window))
                    .collect();
                windows.sort_by_key(|object| object.window);
                self.handles(windows)
            }
            Method::FindObject | Method::FindObjects => {
                let found = (0..self.windows.len()).flat_map(|place| {
                    self.find(place, self.whole(place, ObjectType::Window), args)
                });
                let found = self.handles(found.collect::<Vec<_>>());
                if method == Method::FindObjects {
                    found
                } else {
                    found.items().first().cloned().unwrap_or_default()
                }
            }
            Method::GetCurrentErrorInfo => {
                self.last_error.clone().map(Value::Text).unwrap_or_default()
            }
            Method::SetFileDialogResult => {
                let [Value::Flag(true), paths, Value::Number(filter)] = args else {
                    return raise(NOT_HERE);
                };
                let Some(path) = paths.items().first().unwrap_or(paths).text() else {
                    return raise(NOT_HERE);
                };
                self.file_answers.push_back((path.into(), *filter));
                Value::Undefined
            }
            Method::ClearFileDialogResult => {
                self.file_answers.clear();
                Value::Undefined
            }
            Method::Disconnect => {
                self.is_connected = false;
                Value::Undefined
            }
            _ => return self.instruments.run(method, args, self.counts.calls),
        })
    }
}

impl Client {
    pub(super) fn command_interface(&mut self) -> Done {
        if self.interface.entries.is_empty() {
            let mut routes =
                all_routes(&self.snapshot).map_err(|failure| Refusal::Raised(failure.message))?;
            routes.sort_by_cached_key(|route| route.sections.first().map(|title| fold(title)));
            let root = self.interface.entry(None, ObjectType::Interface, "", "");
            self.interface.entry(
                Some(root),
                ObjectType::Panel,
                SECTIONS_PANELS[if self.manner.is_contrary {
                    2
                } else {
                    self.data.language as usize
                }],
                "",
            );
            for route in routes.iter().filter(|route| route.visible.common) {
                self.interface.add(route, self.data.language);
            }
        }
        Ok(self.handle(Object {
            of: ObjectType::Interface,
            ..Object::default()
        }))
    }

    pub(super) fn of_interface(&mut self, Object { at, .. }: Object, method: Method) -> Done {
        let Interface { entries, open } = &mut self.interface;
        match method {
            Method::GetChildObjects => {
                let is_child = |entry: &Entry| {
                    entry.parent == Some(at) || at == 0 && open.is_some() && entry.parent == *open
                };
                let children = entries
                    .iter()
                    .enumerate()
                    .filter(|(_, entry)| is_child(entry));
                let children: Vec<_> = children
                    .map(|(at, entry)| Object {
                        of: entry.of,
                        at,
                        ..Object::default()
                    })
                    .collect();
                return Ok(self.handles(children));
            }
            Method::Click if entries[at].parent == Some(SECTIONS) => {
                // A second click closes the section.
                *open = if *open == Some(at) { None } else { Some(at) };
            }
            _ => return raise(NOT_HERE),
        }
        Ok(Value::Undefined)
    }
}

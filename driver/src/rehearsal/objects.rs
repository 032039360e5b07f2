//! The tree of testing objects: children, searches, state and focus.

use onecarta_indexer::model::name::fold;
use onecarta_query::form_code::fits_wildcard;

use super::Client;
use super::object::Object;
use super::refusal::{Done, INVISIBLE, NOT_HERE, UNAVAILABLE, raise};
use crate::seam::{Method, ObjectType, Value};

/// The platform's filters match the whole text, with `*` for any part of it.
fn matches(pattern: &str, text: &str) -> bool {
    fits_wildcard(&fold(pattern), &fold(text))
}

impl Client {
    pub(super) fn element(&self, place: usize, at: usize) -> Object {
        let window = &self.windows[place];
        Object {
            of: ObjectType::of_kind(&window.form.elements[at].kind),
            window: window.id,
            at,
            epoch: window.epoch,
            is_editor: false,
        }
    }

    pub(super) fn whole(&self, place: usize, of: ObjectType) -> Object {
        Object {
            of,
            window: self.windows[place].id,
            ..Object::default()
        }
    }

    /// A column whose cell is being edited is there twice: as itself, and as its editor.
    fn with_editor(&self, place: usize, at: usize) -> impl Iterator<Item = Object> + use<> {
        let window = &self.windows[place];
        let column = self.element(place, at);
        let cursor = window
            .form
            .table_of(at)
            .and_then(|table| window.cursors.get(&table));
        let is_edited =
            cursor.is_some_and(|cursor| cursor.editing.is_some() && cursor.column == Some(at));
        std::iter::once(column).chain(is_edited.then_some(Object {
            is_editor: true,
            ..column
        }))
    }

    fn inside(&self, place: usize, object: Object) -> std::ops::Range<usize> {
        let form = &self.windows[place].form;
        if object.of.is_element() {
            form.inside(object.at)
        } else {
            0..form.elements.len()
        }
    }

    /// A command bar is not among them, unless the client is contrary.
    fn children(&self, place: usize, object: Object) -> Vec<Object> {
        let window = &self.windows[place];
        let parent = object.of.is_element().then_some(object.at);
        if object.of == ObjectType::Window {
            return (window.id != 0)
                .then(|| self.whole(place, ObjectType::Form))
                .into_iter()
                .collect();
        }
        let is_child = |&at: &usize| {
            let element = &window.form.elements[at];
            element.parent == parent
                && element.kind != "ExtendedTooltip"
                && (element.kind != "AutoCommandBar" || self.manner.is_contrary)
        };
        self.inside(place, object)
            .filter(is_child)
            .flat_map(|at| self.with_editor(place, at))
            .collect()
    }

    pub(super) fn find(&self, place: usize, within: Object, args: &[Value]) -> Vec<Object> {
        let window = &self.windows[place];
        let fits = |position: usize, text: &str| {
            args.get(position)
                .and_then(Value::text)
                .is_none_or(|pattern| matches(pattern, text))
        };
        let is_of = |of| !matches!(args.first(), Some(Value::Type { of: wanted }) if *wanted != of);
        let has_form = within.of == ObjectType::Window && window.id != 0 && is_of(ObjectType::Form);
        let form = (has_form && fits(1, &window.caption()) && fits(2, &window.form.view.name))
            .then(|| self.whole(place, ObjectType::Form));
        let is_found = |&at: &usize| {
            let element = &window.form.elements[at];
            let is_overlooked =
                self.manner.is_contrary && element.kind == "Table" && element.depth > 0;
            is_of(ObjectType::of_kind(&element.kind))
                && !is_overlooked
                && fits(2, &element.name)
                && fits(1, element.title.as_deref().unwrap_or_default())
        };
        let is_sought = args.first()
            == Some(&Value::Type {
                of: ObjectType::Window,
            })
            && fits(1, &window.caption());
        let form = form.or(is_sought.then(|| self.whole(place, ObjectType::Window)));
        form.into_iter()
            .chain(
                self.inside(place, within)
                    .filter(is_found)
                    .flat_map(|at| self.with_editor(place, at)),
            )
            .collect()
    }

    pub(super) fn handles(&mut self, objects: impl IntoIterator<Item = Object>) -> Value {
        Value::List(
            objects
                .into_iter()
                .map(|object| self.handle(object))
                .collect(),
        )
    }

    fn handle_if_any(&mut self, object: Option<Object>) -> Value {
        object.map(|object| self.handle(object)).unwrap_or_default()
    }

    /// The methods that only read the tree. `None` for any other.
    pub(super) fn inspect(
        &mut self,
        place: usize,
        object: Object,
        method: Method,
        args: &[Value],
    ) -> Done<Option<Value>> {
        let window = &self.windows[place];
        let form = self.windows[place].form.clone();
        let element = object.of.is_element().then(|| &form.elements[object.at]);
        Ok(Some(match method {
            Method::GetChildObjects => self.handles(self.children(place, object)),
            Method::FindObjects => self.handles(self.find(place, object, args)),
            Method::FindObject => {
                self.handle_if_any(self.find(place, object, args).first().copied())
            }
            Method::GetParent => {
                let parent = element.map(|element| {
                    element
                        .parent
                        .map_or(self.whole(place, ObjectType::Form), |at| {
                            self.element(place, at)
                        })
                });
                self.handle_if_any(parent)
            }
            Method::FindDefaultButton => {
                let button = form
                    .elements
                    .iter()
                    .position(|element| element.is_set("DefaultButton", true) && !element.hidden);
                let is_main = |element: &onecarta_query::validate::KnownElement| {
                    element.generated
                        && element.standard_command().is_some_and(|command| {
                            command.ends_with("AndClose")
                                || ["Choose", "Generate"].contains(&command)
                        })
                };
                self.handle_if_any(
                    button
                        .or_else(|| form.elements.iter().position(is_main))
                        .map(|at| self.element(place, at)),
                )
            }
            Method::GetCommandBar | Method::GetContextMenu => {
                let kind = if method == Method::GetCommandBar {
                    "AutoCommandBar"
                } else {
                    "ContextMenu"
                };
                let is_bar = |&at: &usize| {
                    form.elements[at].kind == kind
                        && form.elements[at].parent == element.map(|_| object.at)
                };
                let Some(bar) = self.inside(place, object).find(is_bar) else {
                    return raise(NOT_HERE);
                };
                self.handle(self.element(place, bar))
            }
            Method::GetCurrentPage if element.is_some_and(|element| element.kind == "Pages") => {
                self.handle_if_any(
                    window
                        .current_page(object.at)
                        .map(|page| self.element(place, page)),
                )
            }
            Method::GetCurrentPage => return raise(NOT_HERE),
            Method::GetCurrentItem if element.is_some() => {
                let column = window
                    .cursor(object.at)
                    .column
                    .or_else(|| window.columns(object.at).first().copied());
                self.handle_if_any(column.and_then(|column| self.with_editor(place, column).last()))
            }
            Method::GetCurrentItem => {
                self.handle_if_any(window.focus.map(|at| self.element(place, at)))
            }
            Method::GetToolTipText => element.map_or("", |element| element.word("ToolTip")).into(),
            Method::CurrentVisible => Value::Flag(element.is_none_or(|element| !element.hidden)),
            Method::CurrentEnable => Value::Flag(element.is_none_or(|element| !element.disabled)),
            Method::CurrentReadOnly => {
                Value::Flag(element.is_some_and(|element| element.read_only))
            }
            Method::CurrentModified => Value::Flag(window.is_modified),
            _ => return Ok(None),
        }))
    }

    /// Fails unless a user could act on the element now.
    pub(super) fn reach(&self, place: usize, at: usize) -> Done<()> {
        let element = &self.windows[place].form.elements[at];
        match element.hidden {
            true => raise(INVISIBLE),
            false if element.disabled || place + 1 != self.windows.len() => raise(UNAVAILABLE),
            false if self.interface.open.is_some() => raise(UNAVAILABLE),
            false => Ok(()),
        }
    }

    /// Moving the focus is what accepts typed text, and leaving a table ends the editing of its
    /// row.
    pub(super) fn focus(&mut self, place: usize, at: usize) -> Done {
        self.reach(place, at)?;
        if self.windows[place]
            .edit
            .as_ref()
            .is_some_and(|edit| edit.field != at)
        {
            self.accept_edit(place);
        }
        let window = &mut self.windows[place];
        let table = if window.form.elements[at].kind.ends_with("Field") {
            window.form.table_of(at)
        } else {
            None
        };
        for (other, cursor) in &mut window.cursors {
            cursor.editing.take_if(|_| *other != table.unwrap_or(at));
        }
        window.focus = Some(table.unwrap_or(at));
        window.turn_pages_to(at);
        if let Some(table) = table {
            let cursor = window.cursor_mut(table);
            cursor
                .editing
                .take_if(|_| self.manner.is_contrary && cursor.column != Some(at));
            cursor.column = Some(at);
        }
        Ok(Value::Undefined)
    }

    /// Of a form, a group, a button, a decoration or an addition.
    pub(super) fn of_element(
        &mut self,
        place: usize,
        object: Object,
        method: Method,
        args: &[Value],
    ) -> Done {
        let form = self.windows[place].form.clone();
        match (method, object.of) {
            (Method::Activate, ObjectType::Form) => self.activate(place),
            (Method::Activate, _) => {
                self.focus(place, object.at)?;
                if let Some(pages) = form.elements[object.at].parent
                    && form.elements[object.at].kind == "Page"
                {
                    self.windows[place].pages.insert(pages, object.at);
                }
                Ok(Value::Undefined)
            }
            (Method::GotoNextItem | Method::GotoPreviousItem, _)
                if place + 1 != self.windows.len() =>
            {
                raise(UNAVAILABLE)
            }
            (Method::GotoNextItem | Method::GotoPreviousItem, _) => {
                self.accept_edit(place);
                let is_forward = method == Method::GotoNextItem;
                let first = self.windows[place]
                    .focus
                    .map_or(0, |at| if is_forward { form.inside(at).end } else { at });
                let takes_focus = |&at: &usize| {
                    let kind = &form.elements[at].kind;
                    (kind == "Table" || kind.ends_with("Field"))
                        && form.table_of(at).is_none()
                        && self.windows[place].is_on_current_pages(at)
                        && self.reach(place, at).is_ok()
                };
                let mut round = (first..form.elements.len()).chain(0..first);
                let next = if is_forward {
                    round.find(takes_focus)
                } else {
                    round.rfind(takes_focus)
                };
                match next {
                    Some(next) => self.focus(place, next),
                    None => Ok(Value::Undefined),
                }
            }
            (_, ObjectType::Decoration) => self.of_label(place, object.at, method, args),
            (Method::Click, _) => self.click(place, object.at),
            (Method::Expand | Method::Collapse | Method::CurrentOpened, _)
                if ["Collapsible", "PopUp"]
                    .contains(&form.elements[object.at].word("Behavior")) =>
            {
                self.reach(place, object.at)?;
                let is_open = self.windows[place]
                    .opened_groups
                    .entry(object.at)
                    .or_insert(!form.elements[object.at].is_set("Collapsed", true));
                if method == Method::CurrentOpened {
                    return Ok(Value::Flag(*is_open));
                }
                *is_open = method == Method::Expand;
                Ok(Value::Undefined)
            }
            _ => raise(NOT_HERE),
        }
    }
}

//! Windows: opening, switching and closing.

use std::sync::Arc;

use onecarta_indexer::model::name::fold;
use onecarta_indexer::model::{Kind, Property};
use onecarta_query::link::{LinkKind, Linked, address, link};
use onecarta_query::validate::{KnownForm, Moment};
use onecarta_query::{Code, Failure, Result};

use super::data::{Content, DATE, Datum};
use super::defaults::fill_values;
use super::refusal::{Done, NOT_HERE, UNAVAILABLE, raise};
use super::window::{Purpose, Window};
use super::{Client, data, dialogs};
use crate::seam::{Method, Value};

/// Forms that are kept ready to open again.
const KEPT_FORMS: usize = 200;

impl Client {
    pub(super) fn of_window(&mut self, place: usize, method: Method, args: &[Value]) -> Done {
        let is_covered = self.is_covered(place);
        let window = &mut self.windows[place];
        match method {
            Method::GetUserMessageTexts | Method::CloseUserMessagesPanel
                if window.messages.is_empty() =>
            {
                return raise(NOT_HERE);
            }
            Method::GetUserMessageTexts => {
                return Ok(Value::List(
                    window.messages.iter().cloned().map(Value::Text).collect(),
                ));
            }
            Method::CloseUserMessagesPanel => window.messages.clear(),
            Method::Activate => return self.activate(place),
            Method::GetCommandInterface if window.id == 0 => return self.command_interface(),
            _ if is_covered => return raise(UNAVAILABLE),
            Method::GotoStartPage if window.id == 0 => return self.activate(place),
            Method::GotoNextWindow | Method::GotoPreviousWindow if window.id == 0 => {
                let mut ids: Vec<_> = self.windows.iter().map(|window| window.id).collect();
                ids.sort_unstable();
                let active = ids
                    .iter()
                    .position(|id| self.windows.last().is_some_and(|last| last.id == *id))
                    .unwrap_or(0);
                let step = if method == Method::GotoNextWindow {
                    1
                } else {
                    ids.len() - 1
                };
                return self.activate(
                    self.position(ids[(active + step) % ids.len()])
                        .unwrap_or(place),
                );
            }
            Method::Close if window.id == 0 => return raise(NOT_HERE),
            Method::Close => self.close(place),
            // Only the main window takes a link from a contrary client.
            Method::ExecuteCommand
                if window.is_modal() || self.manner.is_contrary && window.id != 0 =>
            {
                return raise(NOT_HERE);
            }
            Method::ExecuteCommand => {
                let opened = self.follow(args.first().and_then(Value::text).unwrap_or_default());
                self.report(opened);
            }
            _ => return raise(NOT_HERE),
        }
        Ok(Value::Undefined)
    }

    fn is_covered(&self, place: usize) -> bool {
        self.windows[place + 1..].iter().any(Window::is_modal)
    }

    pub(super) fn activate(&mut self, place: usize) -> Done {
        if self.is_covered(place) {
            return raise(UNAVAILABLE);
        }
        self.windows[place..].rotate_left(1);
        Ok(Value::Undefined)
    }

    /// A failure does not throw: it opens an error window, which stays.
    pub(super) fn report(&mut self, done: Result<()>) {
        if let Err(failure) = done {
            self.show(dialogs::error(self.data.language, &failure.message));
            self.last_error = Some(failure.message);
        }
    }

    pub(super) fn tell(&mut self, message: String) {
        if let Some(window) = self.windows.last_mut() {
            window.messages.push(message.clone());
        }
    }

    pub(super) fn show(&mut self, window: Window) {
        self.show_after(window, None);
    }

    pub(super) fn show_after(&mut self, mut window: Window, looks: Option<u8>) {
        self.opened += 1;
        window.id = self.opened;
        match looks {
            Some(looks) => self.late = Some((window, looks)),
            None => self.windows.push(window),
        }
    }

    pub(super) fn position(&self, id: u32) -> Option<usize> {
        self.windows.iter().position(|window| window.id == id)
    }

    pub(super) fn close(&mut self, place: usize) {
        self.accept_edit(place);
        if self.windows[place].is_modified {
            let language = self.data.language;
            let text = language.pick(
                "Данные были изменены. Сохранить изменения?",
                "Data has been changed. Do you want to save the changes?",
            );
            let question = dialogs::question(language, text, 3);
            self.show(Window {
                purpose: Purpose::SaveQuestion(self.windows[place].id),
                ..question
            });
        } else {
            self.windows.remove(place);
        }
    }

    pub(super) fn follow(&mut self, url: &str) -> Result<()> {
        let Linked::Opens(destination) = link(&self.snapshot, url, None)?.result else {
            return Err(Failure::new(
                Code::InvalidLink,
                format!("{url} is not a navigation link"),
            ));
        };
        let url = destination.link.url;
        let Some(form) = destination.form else {
            self.tell(format!(
                "A rehearsal runs no code, so {url} has opened nothing."
            ));
            return Ok(());
        };
        let object = destination.target.unwrap_or_default();
        let record = destination.uuid.map(|uuid| {
            let found = self
                .data
                .of(&self.snapshot, &object)
                .into_iter()
                .find(|&at| self.data.records[at].id.to_string() == uuid);
            found.ok_or_else(|| Failure::new(Code::NotFound, format!("Объект не найден: {url}")))
        });
        let record = record.transpose()?;
        let is_new =
            record.is_none() && matches!(destination.link.kind, LinkKind::Data | LinkKind::Create);
        if let Some(place) = self.windows.iter().position(|window| window.url == url)
            && !is_new
        {
            self.windows[place..].rotate_left(1);
            return Ok(());
        }
        let mut window = self.window(&form, record)?;
        if !is_new {
            window.url = url;
        }
        self.show(window);
        Ok(())
    }

    /// A window of this form, not shown yet. An object's form has `record`, or else a new one.
    pub(super) fn window(&mut self, name: &str, record: Option<usize>) -> Result<Window> {
        if self.forms.len() > KEPT_FORMS {
            self.forms.clear();
        }
        if !self.forms.contains_key(&fold(name)) {
            let unknown = || {
                Failure::new(
                    Code::NotFound,
                    format!("a rehearsal cannot open {name}, whose content is not known"),
                )
            };
            let mut form = KnownForm::of(&self.snapshot, name)?.ok_or_else(unknown)?;
            self.lift_what_code_may_lift(&mut form)?;
            self.forms.insert(fold(name), Arc::new(form));
        }
        let form = self.forms[&fold(name)].clone();
        let mut window = Window {
            title: form.view.title.clone().unwrap_or_default(),
            form: form.clone(),
            ..Window::default()
        };
        let owner =
            data::node(&self.snapshot, &form.view.name).filter(|owner| !owner.kind.is_form());
        let main = form.view.attributes.iter().find(|attribute| attribute.main);
        let main_type = main
            .and_then(|main| main.typing.types.first())
            .map_or("", String::as_str);
        if let Some(owner) = owner {
            let holds_records = owner.kind.has_ref() || owner.kind == Kind::InformationRegister;
            window.title = data::title(&self.snapshot, owner, &[Property::ListPresentation]);
            if holds_records
                && main_type
                    .split_once('.')
                    .is_some_and(|(_, name)| name == owner.name)
            {
                window.purpose = Purpose::Item {
                    object: owner.full_name.clone(),
                    record,
                };
            }
        }
        if ["КонстантыНабор", "ConstantsSet"].contains(&main_type) {
            window.purpose = Purpose::Constants;
        }
        self.load(&mut window);
        Ok(window)
    }

    /// Fills a window from its record, and names it after it.
    pub(super) fn load(&mut self, window: &mut Window) {
        let content = match &window.purpose {
            Purpose::Constants => Content {
                fields: self.data.constants.clone(),
                ..Content::default()
            },
            Purpose::Item {
                object,
                record: Some(at),
            } => {
                let record = &self.data.records[*at];
                window.title = self.data.show(&Datum::Link(*at));
                // A document's presentation has its kind already.
                if let Some(node) = data::node(&self.snapshot, object)
                    && node.kind.has_ref()
                    && node.child(Kind::StandardAttribute, "Number").is_none()
                {
                    window.title += &format!(" ({})", data::type_title(&self.snapshot, node));
                }
                window.url = format!("e1cib/data/{object}?ref={}", address::to_ref(record.id));
                record.content.clone()
            }
            Purpose::Item {
                object,
                record: None,
            } => {
                let Some(node) = data::node(&self.snapshot, object) else {
                    return;
                };
                let title = data::title(
                    &self.snapshot,
                    node,
                    &[Property::ObjectPresentation, Property::RecordPresentation],
                );
                window.title = format!(
                    "{title} ({})",
                    self.data.language.pick("создание", "create")
                );
                let today = Moment {
                    time: None,
                    ..Moment::now()
                }
                .limited_to(Default::default())
                .typed();
                let dated = [("Date", DATE), ("Period", "период")]
                    .into_iter()
                    .filter(|(name, _)| node.child(Kind::StandardAttribute, name).is_some());
                let mut fields = fill_values(&self.snapshot, &mut self.data, node);
                fields.extend(dated.map(|(_, key)| (key.to_owned(), today.as_str().into())));
                Content {
                    fields,
                    ..Content::default()
                }
            }
            _ => return,
        };
        window.put_main(content);
        window.is_modified = false;
    }
}

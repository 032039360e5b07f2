//! Finding the buttons that the platform adds, whose names and captions depend on its language and
//! on the form.

use onecarta_indexer::model::name::same;
use onecarta_query::{Code, Failure, Result};

use crate::seam::{Batch, Node, ObjectType};
use crate::session::{OPENING, Screen, Session, Target, Wanted, as_refusal, is_titled};

pub struct Standard {
    /// As the snapshot knows it.
    command: &'static str,
    /// What follows the form's or the table's name in the button's.
    endings: &'static [&'static str],
    titles: &'static [&'static str],
}

pub const LIST_SETTINGS: Standard = Standard {
    command: "ListSettings",
    endings: &["НастройкаСписка", "НастроитьСписок", "ListSettings"],
    titles: &["Настроить список", "Configure list"],
};
pub const STANDARD_SETTINGS: Standard = Standard {
    command: "DynamicListStandardSettings",
    endings: &[
        "УстановитьСтандартныеНастройки",
        "СтандартныеНастройкиДинамическогоСписка",
        "DynamicListStandardSettings",
    ],
    titles: &[
        "Установить стандартные настройки",
        "Restore default settings",
    ],
};
pub const OUTPUT: Standard = Standard {
    command: "OutputList",
    endings: &["ВывестиСписок", "OutputList"],
    titles: &["Вывести список", "Output list", "Export list"],
};
pub const FIND: Standard = Standard {
    command: "Find",
    endings: &["КонтекстноеМенюНайти", "Найти", "ContextMenuFind", "Find"],
    titles: &["Расширенный поиск", "Advanced search", "Найти", "Find"],
};
pub const CUSTOMIZE: Standard = Standard {
    command: "CustomizeForm",
    endings: &["ИзменитьФорму", "CustomizeForm"],
    titles: &["Изменить форму", "Customize form", "Change form"],
};

/// The first usable button with the first of these titles that one has.
pub fn titled(session: &mut Session, screen: &Screen, titles: &[&str]) -> Result<Target> {
    let root = session.survey(screen)?;
    let place = |node: &Node| {
        titles
            .iter()
            .position(|title| is_titled(&node.title, title))
    };
    let found = session.trace_matches(screen, &root, |node| {
        node.of == ObjectType::Button && place(node).is_some()
    })?;
    let missing = || {
        Failure::new(
            Code::InvalidArgument,
            format!(
                "the window \"{}\" has no button \"{}\" that can be pressed",
                screen.window.title, titles[0]
            ),
        )
    };
    found
        .into_iter()
        .filter(|one| one.obstacle().is_none())
        .min_by_key(|one| place(&one.node))
        .ok_or_else(missing)
}

impl Standard {
    /// `given` is the user's own choice of button. Without a `table`, the form's main list comes
    /// first.
    pub fn button(
        &self,
        session: &mut Session,
        screen: &Screen,
        given: &str,
        table: Option<&str>,
    ) -> Result<Target> {
        if !given.trim().is_empty() {
            return session
                .locate(
                    screen,
                    Wanted {
                        of: ObjectType::Button,
                        text: given,
                        by_title: false,
                    },
                )
                .map_err(as_refusal);
        }
        let known = session.knowledge.form(screen.form_name())?;
        let main = known
            .as_ref()
            .and_then(|form| Some(&form.elements[form.main_list()?].name));
        let is_main = table.is_none_or(|table| main.is_none_or(|main| same(main, table)));
        let own = table.or(main.map(String::as_str));
        let commands = [
            own.map(|own| format!("Form.Item.{own}.StandardCommand.{}", self.command)),
            is_main.then(|| format!("Form.StandardCommand.{}", self.command)),
        ];
        let stored = known
            .iter()
            .flat_map(|form| &form.elements)
            .filter(|element| {
                element.command.is_some() && commands.contains(&element.command)
                    || own.is_none() && element.standard_command() == Some(self.command)
            });
        let mut owners = own.map_or(vec!["Список", "List"], |own| vec![own]);
        if is_main {
            owners.extend(["Форма", "Form"]);
        }
        let usual = owners.into_iter().flat_map(|owner| {
            self.endings
                .iter()
                .map(move |ending| format!("{owner}{ending}"))
        });
        let names: Vec<String> = stored
            .map(|element| element.name.clone())
            .chain(usual)
            .collect();
        let mut batch = Batch::default();
        let steps: Vec<_> = names
            .iter()
            .map(|name| {
                Session::ask_by_name(
                    &mut batch,
                    screen.window.object(),
                    ObjectType::Button,
                    Some(name),
                )
            })
            .collect();
        let replies = session.send(batch)?;
        for (name, step) in names.iter().zip(steps) {
            if let Some(button) = session
                .targets(screen, &replies, step, Some(name))?
                .into_iter()
                .find(|one| one.obstacle().is_none())
            {
                return Ok(button);
            }
        }
        titled(session, screen, self.titles)
    }
}

/// Presses a button that is to open a window, and gives the screen after it.
pub fn open_by(session: &mut Session, before: &Screen, button: &Target) -> Result<Screen> {
    let now = super::buttons::press(session, before, button, session.settings.timeout)?.1;
    session.wait_for_screen(now, OPENING, |now| now.is_other_than(before))
}

/// Like `open_by`, for a dialog that the action goes on in.
pub fn enter_by(session: &mut Session, before: &Screen, button: &Target) -> Result<Screen> {
    let now = open_by(session, before, button)?;
    if now.is_other_than(before) && !now.is_dialog() {
        return Ok(now);
    }
    Err(Failure::new(
        Code::Client,
        format!("the button {} did not open its window", button.node.name),
    ))
}

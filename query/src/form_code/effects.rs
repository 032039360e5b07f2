//! What a handler does to its window, and which others it may open.

use onecarta_indexer::model::name::{fold, is_either, words};
use onecarta_indexer::store::Snapshot;

use super::modules::FormCodes;
use super::summary::{Call, Fact, Receiver};
use super::walk::{Observer, Visit};
use crate::Result;
use crate::form::Handler;
use crate::validate::{KnownElement, KnownForm};

/// How the names of the platform's functions start that open some window, folded.
const OPENERS: &[&str] = &[
    "открыть",
    "open",
    "показать",
    "show",
    "ввести",
    "input",
    "выбратьиз",
    "choosefrom",
    "вопрос",
    "doquerybox",
    "предупреждение",
    "domessagebox",
    "перейтипонавигационнойссылке",
    "gotourl",
    "получитьформу",
    "getform",
];

/// A name with other words too, such as `ЗаписатьНаДиск`, is about something else.
#[rustfmt::skip]
const OWN_WORDS: &[&str] = &[
    "записать", "сохранить", "провести", "закрыть", "и", "отмена", "отменить", "проведение", "проведения",
    "документ", "объект", "форма", "форму", "команда",
    "write", "save", "post", "close", "and", "undo", "cancel", "clear", "posting", "document", "object", "form", "command",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Writing {
    AsItIs,
    Post,
    UndoPosting,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Effects {
    /// It plainly writes the form's object.
    pub writes: Option<Writing>,
    /// It plainly closes the form, once any write has succeeded.
    pub closes: bool,
    pub may_close: bool,
    /// Folded, as the code spells them.
    pub may_open: Vec<String>,
    /// It may open a window that is not among those.
    pub may_open_other: bool,
    /// Code that was not read may run, so it may do all of these.
    pub is_unread: bool,
}

#[derive(Clone, Copy, Default, PartialEq, PartialOrd, Eq, Ord)]
enum Reach {
    #[default]
    No,
    Conditional,
    Always,
}

#[derive(Default)]
struct Reached {
    write: Reach,
    close: Reach,
    posts: bool,
    undoes_posting: bool,
    forms: Vec<String>,
    opens_other: bool,
    is_unread: bool,
}

impl Observer for Reached {
    /// That would take many times as long. A form whose name a helper is given counts as any window.
    const READS_ARGUMENTS: bool = false;

    /// Once any window may open, the steps that follow are not judged, so more detail is not worth
    /// its time.
    fn wants_client_code(&self) -> bool {
        !self.opens_other && !self.is_unread
    }

    fn fact(&mut self, _: &Visit, fact: &Fact) {
        match fact {
            Fact::Mode(mode) => {
                self.posts |= is_either(mode, "Проведение", "Posting");
                self.undoes_posting |= is_either(mode, "ОтменаПроведения", "UndoPosting");
            }
            Fact::Opaque => self.is_unread = true,
            _ => {}
        }
    }

    fn outside_call(&mut self, visit: &Visit, call: &Call) {
        let is_on_form = match call.receiver {
            Receiver::None => visit.module.is_of_form,
            Receiver::Value { sources, is_bare } => is_bare && visit.has_form(sources),
            _ => false,
        };
        let reach = if visit.is_conditional || call.is_conditional {
            Reach::Conditional
        } else {
            Reach::Always
        };
        let is_called = |russian, english| is_either(&call.name, russian, english);
        if is_on_form && is_called("Записать", "Write") {
            self.write = self.write.max(reach);
        } else if is_on_form && is_called("Закрыть", "Close") {
            self.close = self.close.max(reach);
        } else if is_on_form && is_called("ОповеститьОВыборе", "NotifyChoice") {
            self.close = self.close.max(Reach::Conditional);
        } else if is_called("ОткрытьФорму", "OpenForm") {
            let names = call
                .arguments
                .iter()
                .take(1)
                .flat_map(|name| visit.texts(&name.texts).wildcards());
            for name in names {
                self.opens_other |= name.contains('*');
                if !name.contains('*') && !self.forms.contains(&name) {
                    self.forms.push(name);
                }
            }
        } else if !is_called("ПоказатьОповещениеПользователя", "ShowUserNotification")
        {
            self.opens_other |= OPENERS.iter().any(|start| call.name.starts_with(start));
        }
    }

    fn unread(&mut self) {
        self.is_unread = true;
    }
}

impl FormCodes {
    fn reached(
        &mut self,
        snapshot: &Snapshot,
        form: &KnownForm,
        handlers: &[&Handler],
    ) -> Result<Reached> {
        let mut reached = Reached::default();
        if !handlers.is_empty() {
            let module = self.of_form(snapshot, &form.view)?;
            let roots = handlers.iter().map(|one| fold(&one.procedure)).collect();
            self.walk(snapshot, &module, roots, &mut reached)?;
        }
        Ok(reached)
    }

    /// Of these handlers, whose write or close is plain only if no condition stands before it.
    pub fn effects(
        &mut self,
        snapshot: &Snapshot,
        form: &KnownForm,
        handlers: &[&Handler],
    ) -> Result<Effects> {
        Ok(self.reached(snapshot, form, handlers)?.effects(&[]))
    }

    /// Of the form's own command behind a button. There, a write or a close behind a condition is
    /// plain too if the command is named after it. `None` for any other button.
    pub fn effects_of_button(
        &mut self,
        snapshot: &Snapshot,
        form: &KnownForm,
        button: &KnownElement,
    ) -> Result<Option<Effects>> {
        let name = button
            .command
            .as_deref()
            .and_then(|command| command.strip_prefix("Form.Command."));
        let mut commands = form.view.commands.iter();
        let Some(command) =
            name.and_then(|name| commands.find(|one| fold(&one.name) == fold(name)))
        else {
            return Ok(None);
        };
        let mut reached = self.reached(snapshot, form, &Vec::from_iter(&command.handlers))?;
        if reached.write > Reach::No {
            let after = form
                .view
                .handlers
                .iter()
                .filter(|one| one.event == "AfterWrite");
            let closes_later = self.reached(snapshot, form, &Vec::from_iter(after))?.close;
            reached.close = reached.close.max(closes_later.min(Reach::Conditional));
        }
        let names = [
            command.name.as_str(),
            command.title.as_deref().unwrap_or_default(),
        ];
        let words = names.map(|name| words(name).map(fold).collect::<Vec<_>>());
        let is_about_it =
            |words: &&Vec<String>| words.iter().all(|word| OWN_WORDS.contains(&word.as_str()));
        let words: Vec<String> = words
            .iter()
            .filter(is_about_it)
            .flatten()
            .cloned()
            .collect();
        Ok(Some(reached.effects(&words)))
    }
}

impl Reached {
    /// `words` are those of the command's name and title.
    fn effects(self, words: &[String]) -> Effects {
        let says = |wanted: &[&str]| words.iter().any(|word| wanted.contains(&word.as_str()));
        let says_undo = says(&["проведение", "проведения", "posting"])
            && says(&["отмена", "отменить", "undo", "cancel", "clear"]);
        let says_post = says(&["провести", "post"]);
        let says_write = says(&["записать", "сохранить", "write", "save"]);
        let is_plain = |reach: Reach, is_named: bool| {
            reach == Reach::Always || reach == Reach::Conditional && is_named
        };
        let mode = match (self.posts, self.undoes_posting) {
            (_, true) if says_undo => Writing::UndoPosting,
            _ if says_post => Writing::Post,
            (true, false) if !says_write => Writing::Post,
            _ => Writing::AsItIs,
        };
        let writes = is_plain(self.write, says_write || says_post || says_undo).then_some(mode);
        // To close without the write that may come first would lose the data.
        let is_write_settled = writes.is_some() || self.write == Reach::No;
        Effects {
            writes,
            closes: is_write_settled && is_plain(self.close, says(&["закрыть", "close"])),
            may_close: self.close > Reach::No || self.is_unread,
            may_open: self.forms,
            is_unread: self.is_unread,
            may_open_other: self.opens_other || self.is_unread,
        }
    }
}

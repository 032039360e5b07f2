//! The forms that steps are in, each loaded once, with its elements by name and by title.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use onecarta_indexer::model::name::{as_title, fold, owner};
use onecarta_indexer::model::{Node, Script};
use onecarta_indexer::resolve::Metadata;
use onecarta_indexer::store::Snapshot;
use onecarta_query::form::captions;
use onecarta_query::form_code::{Effects, FormChanges, FormCodes, fits_wildcard};
use onecarta_query::validate::{KnownElement, KnownForm};
use onecarta_query::{Code, Result};
use rustc_hash::FxHashMap;

use super::titles::WindowTitles;
use crate::doubts::squash;

/// What the client may call a standard attribute, by the end of its data path.
const STANDARD_TITLES: [(&str, &[&str]); 8] = [
    (".Ref", &["Ссылка", "Reference"]),
    (
        ".LineNumber",
        &["N", "#", "№", "Номер строки", "Line number"],
    ),
    (".Description", &["Наименование", "Description"]),
    (".Code", &["Код", "Code"]),
    (".Number", &["Номер", "Number"]),
    (".Date", &["Дата", "Date"]),
    (".Parent", &["Родитель", "Parent", "Parent item"]),
    (".Owner", &["Владелец", "Owner"]),
];

type Events = &'static [&'static str];

pub struct Form {
    pub known: KnownForm,
    pub titles: WindowTitles,
    /// Folded.
    by_name: FxHashMap<String, Vec<usize>>,
    /// Squashed.
    by_title: FxHashMap<String, Vec<usize>>,
    changes: OnceCell<FormChanges>,
    may_give_way: OnceCell<bool>,
    /// By the element, and the events that were asked about.
    effects: RefCell<FxHashMap<(usize, Events), Rc<Effects>>>,
}

fn titles_of(element: &KnownElement) -> Vec<String> {
    let mut titles: Vec<String> = element
        .title
        .iter()
        .chain(element.titles.values())
        .cloned()
        .collect();
    if let Some(command) = element.standard_command() {
        titles.extend(captions(command, Script::Russian));
        titles.extend(captions(command, Script::English));
    }
    let path = element.path.as_deref().unwrap_or_default();
    for (ending, standard) in STANDARD_TITLES {
        if path.ends_with(ending) {
            titles.extend(standard.iter().map(|title| (*title).to_owned()));
        }
    }
    if titles.is_empty() {
        titles.push(as_title(&element.name));
    }
    titles
}

impl Form {
    fn new(snapshot: &Snapshot, known: KnownForm) -> Form {
        let mut by_name: FxHashMap<String, Vec<usize>> = FxHashMap::default();
        let mut by_title = by_name.clone();
        for (at, element) in known.elements.iter().enumerate() {
            by_name.entry(fold(&element.name)).or_default().push(at);
            for title in titles_of(element) {
                by_title.entry(squash(&title)).or_default().push(at);
            }
        }
        let main = known
            .view
            .attributes
            .iter()
            .find(|attribute| attribute.main);
        let mut titles = match object_of(snapshot, &known.view.name) {
            Some(object)
                if main.is_some_and(|main| main.main_table.is_none() && main.query.is_none()) =>
            {
                WindowTitles::of_item(snapshot, object)
            }
            Some(object) => WindowTitles::of_list(snapshot, object),
            None => WindowTitles::default(),
        };
        titles.whole.extend(known.view.title.as_deref().map(fold));
        Form {
            known,
            titles,
            by_name,
            by_title,
            changes: OnceCell::new(),
            may_give_way: OnceCell::new(),
            effects: RefCell::default(),
        }
    }

    /// In the form's order. `text` may have wildcards.
    pub fn named(&self, text: &str) -> Vec<usize> {
        matching(&self.by_name, &fold(text.trim()))
    }

    pub fn titled(&self, text: &str) -> Vec<usize> {
        matching(&self.by_title, &squash(text))
    }
}

fn matching(index: &FxHashMap<String, Vec<usize>>, key: &str) -> Vec<usize> {
    if !key.contains('*') {
        return index.get(key).cloned().unwrap_or_default();
    }
    let fitting = index.iter().filter(|(own, _)| fits_wildcard(key, own));
    let mut all: Vec<usize> = fitting.flat_map(|(_, places)| places.clone()).collect();
    all.sort_unstable();
    all
}

/// The top-level object that a full name starts with.
pub fn object_of<'s>(snapshot: &'s Snapshot, name: &str) -> Option<&'s Node> {
    owner(name).and_then(|(kind, name)| snapshot.object(kind, name))
}

pub struct Forms<'s> {
    pub snapshot: &'s Snapshot,
    pub codes: FormCodes,
    /// By each name that it was asked for, folded.
    loaded: FxHashMap<String, Option<Rc<Form>>>,
}

impl<'s> Forms<'s> {
    pub fn of(snapshot: &'s Snapshot) -> Forms<'s> {
        Forms {
            snapshot,
            codes: FormCodes::default(),
            loaded: FxHashMap::default(),
        }
    }

    /// `None` if there is no such form, or its content is not known.
    pub fn get(&mut self, name: &str) -> Result<Option<Rc<Form>>> {
        let key = fold(name);
        if let Some(known) = self.loaded.get(&key) {
            return Ok(known.clone());
        }
        let known = match KnownForm::of(self.snapshot, name) {
            Err(failure) if failure.code == Code::Store => return Err(failure),
            known => known.ok().flatten(),
        };
        let mut form = None;
        if let Some(known) = known {
            let own = self.loaded.entry(fold(&known.view.name)).or_default();
            form = Some(
                own.get_or_insert_with(|| Rc::new(Form::new(self.snapshot, known)))
                    .clone(),
            );
        }
        self.loaded.insert(key, form.clone());
        Ok(form)
    }

    pub fn changes<'f>(&mut self, form: &'f Form) -> Result<&'f FormChanges> {
        if let Some(known) = form.changes.get() {
            return Ok(known);
        }
        let changes = self.codes.changes(self.snapshot, &form.known)?;
        Ok(form.changes.get_or_init(|| changes))
    }

    /// Whether its code is known to be able to close it as it opens.
    pub fn may_give_way(&mut self, form: &Form) -> Result<bool> {
        if let Some(known) = form.may_give_way.get() {
            return Ok(*known);
        }
        let on_open = form
            .known
            .view
            .handlers
            .iter()
            .filter(|one| one.event == "OnOpen");
        let effects = self
            .codes
            .effects(self.snapshot, &form.known, &Vec::from_iter(on_open))?;
        Ok(*form
            .may_give_way
            .get_or_init(|| effects.may_close && !effects.is_unread))
    }

    /// Of a button's command, or of these events of any other element.
    pub fn effects(&mut self, form: &Form, at: usize, events: Events) -> Result<Rc<Effects>> {
        if let Some(known) = form.effects.borrow().get(&(at, events)) {
            return Ok(known.clone());
        }
        let element = &form.known.elements[at];
        let effects = match self
            .codes
            .effects_of_button(self.snapshot, &form.known, element)?
        {
            Some(effects) => effects,
            None => {
                let handlers = element
                    .handlers
                    .iter()
                    .filter(|one| events.contains(&one.event.as_str()));
                self.codes
                    .effects(self.snapshot, &form.known, &Vec::from_iter(handlers))?
            }
        };
        let effects = Rc::new(effects);
        form.effects
            .borrow_mut()
            .insert((at, events), effects.clone());
        Ok(effects)
    }
}

//! Going through the steps of feature files, and following which form each is in.

use std::rc::Rc;

use onecarta_indexer::model::name::{fold, same};
use onecarta_indexer::model::{Kind, Property};
use onecarta_indexer::resolve::MetadataExt;
use onecarta_indexer::store::Snapshot;
use onecarta_indexer::{Error, Progress, Stage};
use onecarta_query::check::Rule;
use onecarta_query::form::{FormOptions, form};
use onecarta_query::form_code::Effects;
use onecarta_query::link::{Destination, Linked, link};
use onecarta_query::validate::{KnownElement, ValueType};
use onecarta_query::{Code, Failure, Result};
use rustc_hash::FxHashMap;

use super::file::{Line, Parameter, Role, nested_in};
use super::forms::{Form, Forms, object_of};
use super::judge::{Found, Judge, Met, Standing};
use super::library::Library;
use super::shapes::{Act, Meaning, meaning_by_start, meaning_of};
use super::titles::Titles;
use super::windows::{Certainty, Window, Windows};

/// Of groups, and of scenarios that call each other.
const DEEPEST: usize = 64;
/// For one scenario with all that it calls.
const MOST_STEPS: usize = 200_000;

const VALUE_EVENTS: &[&str] = &["OnChange", "ChoiceProcessing", "TextEditEnd", "Clearing"];
const CLICK_EVENTS: &[&str] = &["Click", "URLProcessing"];
const CHOICE_EVENTS: &[&str] = &["StartChoice"];
const SELECTION_EVENTS: &[&str] = &["Selection", "ValueChoice", "BeforeRowChange"];
const ROW_EVENTS: &[&str] = &[
    "BeforeAddRow",
    "BeforeRowChange",
    "BeforeDeleteRow",
    "OnStartEdit",
];

/// Standard commands that open no window. A question that they ask is answered as any dialog is.
#[rustfmt::skip]
const STAYING: &[&str] = &[
    "Write", "Post", "UndoPosting", "Refresh", "Reread", "Generate", "MoveUp", "MoveDown", "CancelSearch", "Delete",
    "SetDeletionMark", "List", "Tree", "HierarchicalList", "LevelUp", "LevelDown", "CheckAll", "UncheckAll",
];

struct Follower<'a> {
    library: &'a Library,
    judge: Judge<'a>,
    titles: Titles,
    links: FxHashMap<String, Rc<Result<Destination>>>,
    steps_left: usize,
}

/// Goes through every scenario.
pub fn follow(snapshot: &Snapshot, library: &Library, progress: &dyn Progress) -> Result<Met> {
    let mut follower = Follower {
        library,
        judge: Judge::new(Forms::of(snapshot)),
        titles: Titles::default(),
        links: FxHashMap::default(),
        steps_left: 0,
    };
    progress.start(Stage::Checking, library.files.len());
    for file in &library.files {
        if progress.is_cancelled() {
            return Err(Error::Cancelled.into());
        }
        let feature = &file.feature;
        follower.judge.language = feature.language;
        for scenario in &feature.scenarios {
            let runs = match feature.is_exported && scenario.examples.is_empty() {
                true => vec![scenario.uncalled()],
                false => scenario.runs(),
            };
            for steps in runs {
                follower.steps_left = MOST_STEPS;
                follower.judge.windows = Windows::unknown();
                follower.lines(&feature.background, 0)?;
                follower.lines(&steps, 0)?;
            }
        }
        progress.advance(1);
    }
    snapshot.check_lookups()?;
    Ok(follower.judge.met)
}

impl Follower<'_> {
    fn windows(&mut self) -> &mut Windows {
        &mut self.judge.windows
    }

    fn lines(&mut self, mut lines: &[Line], depth: usize) -> Result<()> {
        while let Some(line) = lines.first() {
            if depth > DEEPEST || self.steps_left == 0 {
                self.judge.windows = Windows::unknown();
                break;
            }
            self.steps_left -= 1;
            let nested = if line.role == Role::Heading {
                0
            } else {
                nested_in(lines)
            };
            let mut taken = 1;
            let is_guard = match line.role {
                Role::Heading => false,
                Role::Guard => true,
                // One that is not known may be a loop or a condition.
                Role::Step => !self.step(line, depth)? && nested > 0,
            };
            if is_guard {
                self.guarded(line, &lines[1..=nested], depth)?;
                taken += nested;
            }
            lines = &lines[taken..];
        }
        Ok(())
    }

    /// The steps under a condition may never run, and the condition may be about another window.
    fn guarded(&mut self, guard: &Line, body: &[Line], depth: usize) -> Result<()> {
        let before = self.windows().clone();
        self.judge.guards += 1;
        self.windows().may_open(&[None]);
        let meaning = meaning_of(&guard.shape);
        match meaning.filter(|meaning| matches!(meaning.act, Act::Window | Act::Form)) {
            Some(meaning) => self.act(guard, meaning)?,
            None if guard.role == Role::Guard => self.judge.count(guard, Standing::Nameless),
            None => {}
        }
        self.lines(body, depth + 1)?;
        self.judge.guards -= 1;
        let is_raising =
            |line: &Line| meaning_of(&line.shape).is_some_and(|meaning| meaning.act == Act::Raise);
        let is_passive = |line: &Line| {
            let meaning = meaning_of(&line.shape).or_else(|| meaning_by_start(&line.shape));
            line.role == Role::Heading
                || meaning.is_some_and(|meaning| matches!(meaning.act, Act::Idle | Act::Passive))
        };
        if body.last().is_some_and(is_raising) || body.iter().all(is_passive) {
            self.judge.windows = before;
        } else {
            self.windows().or(before);
        }
        Ok(())
    }

    /// Whether the step is known.
    fn step(&mut self, line: &Line, depth: usize) -> Result<bool> {
        if let Some(meaning) = meaning_of(&line.shape) {
            self.act(line, meaning)?;
        } else if let Some(steps) = self.library.called_by(line) {
            self.judge.count(line, Standing::Nameless);
            self.lines(&steps, depth + 1)?;
        } else if meaning_by_start(&line.shape).is_some() {
            self.judge.count(line, Standing::Nameless);
        } else {
            self.judge.count(line, Standing::Unknown);
            self.windows().lose();
            return Ok(false);
        }
        Ok(true)
    }

    fn act(&mut self, line: &Line, meaning: Meaning) -> Result<()> {
        if meaning.table.or(meaning.element).is_some() {
            return match self.judge.elements(line, meaning)? {
                Some(found) => self.after_element(meaning.act, &found),
                None => {
                    self.after_unknown_element(meaning.act);
                    Ok(())
                }
            };
        }
        let value = meaning.value.and_then(|at| line.parameters.get(at));
        let mut standing = Standing::Nameless;
        match (meaning.act, value) {
            (Act::Link | Act::Open | Act::Section | Act::Window | Act::Form, Some(value))
                if value.is_computed =>
            {
                self.windows().open(&[None]);
                standing = Standing::Unfollowed;
            }
            (Act::Link, Some(url)) => standing = self.follow_link(line, url, &url.text)?,
            (Act::Open, Some(name)) => {
                standing =
                    self.follow_link(line, name, &format!("{}.{}", meaning.argument, name.text))?;
            }
            (Act::Section, Some(command)) => standing = self.follow_section(line, command)?,
            (Act::Window, Some(title)) => self.find_window(&fold(&title.text))?,
            (Act::Form, Some(name)) => standing = self.find_form(line, name)?,
            (Act::CloseAll, _) => self.judge.windows = Windows::unknown(),
            (Act::Close, _) => {
                // It may ask about saving, or be another window than the active one.
                self.windows().may_close();
                self.windows().doubt();
            }
            _ => {}
        }
        self.judge.count(line, standing);
        Ok(())
    }

    fn destination(&mut self, url: &str) -> Rc<Result<Destination>> {
        let snapshot = self.judge.forms.snapshot;
        // A row's id changes nothing of what opens.
        let (url, row) = url.trim().split_once("?ref=").unwrap_or((url.trim(), ""));
        let any_row = if row.is_empty() {
            ""
        } else {
            "?ref=80000000000000000000000000000001"
        };
        let url = [url, any_row].concat();
        let find = || match link(snapshot, &url, None)?.result {
            Linked::Opens(destination) => Ok(destination),
            Linked::To(_) => Err(Failure::new(
                Code::InvalidArgument,
                "it is a name, and not a link",
            )),
        };
        self.links
            .entry(url.clone())
            .or_insert_with(|| Rc::new(find()))
            .clone()
    }

    /// The object's manager may give another form in place of a default one.
    fn default_form(&mut self, name: &str) -> Result<Vec<Window>> {
        let forms = &mut self.judge.forms;
        let mut windows = vec![forms.get(name)?];
        if let Some(object) =
            object_of(forms.snapshot, name).filter(|object| object.kind != Kind::CommonForm)
        {
            let event = ["ОбработкаПолученияФормы", "FormGetProcessing"];
            if forms
                .codes
                .manager_handles(forms.snapshot, object.kind, &object.name, event)?
            {
                windows.push(None);
            }
        }
        Ok(windows)
    }

    fn enter(&mut self, destination: &Destination) -> Result<()> {
        let windows = match &destination.form {
            Some(form) => self.default_form(form)?,
            None => vec![None],
        };
        self.windows().open_surely(windows[0].clone());
        self.windows().may_open(&windows[1..]);
        // A form may be there only to open another, and close.
        if let Some(form) = &windows[0]
            && self.judge.forms.may_give_way(form)?
        {
            self.windows().lose();
        }
        Ok(())
    }

    fn follow_link(&mut self, line: &Line, given: &Parameter, url: &str) -> Result<Standing> {
        match &*self.destination(url) {
            Ok(destination) => {
                for name in destination.target.iter().chain(&destination.form) {
                    self.judge.note_name(given, name);
                }
                self.enter(destination)?;
            }
            Err(failure) if failure.code == Code::Store => return Err(failure.clone()),
            Err(failure) => {
                self.windows().open(&[None]);
                // The client takes more kinds of link than the snapshot can judge.
                if failure.code != Code::NotFound {
                    return Ok(Standing::Unfollowed);
                }
                self.judge
                    .report_name(line, given, Rule::FeatureLink, failure);
            }
        }
        Ok(Standing::Checked)
    }

    fn follow_section(&mut self, line: &Line, command: &Parameter) -> Result<Standing> {
        let snapshot = self.judge.forms.snapshot;
        let links = self
            .titles
            .links_of(snapshot, &line.parameters[0].text, &command.text)?;
        let destinations: Vec<_> = links.iter().map(|url| self.destination(url)).collect();
        let mut found: Vec<&Destination> = destinations
            .iter()
            .filter_map(|one| one.as_ref().as_ref().ok())
            .collect();
        found.dedup_by_key(|one| (&one.target, &one.form));
        let [only] = found[..] else {
            self.windows().open(&[None]);
            return Ok(Standing::Unfollowed);
        };
        if let Some(target) = &only.target {
            self.judge.note_title(command, target);
        }
        self.enter(only)?;
        Ok(Standing::Checked)
    }

    fn find_window(&mut self, title: &str) -> Result<()> {
        let is_active = self
            .windows()
            .active()
            .iter()
            .any(|form| form.titles.fit(title));
        if is_active && !self.windows().may_be_unknown() {
            self.windows()
                .keep(|window| window.as_ref().is_some_and(|form| form.titles.fit(title)));
        } else if self.windows().return_to(|form| form.titles.fit(title)) {
            // Another window may have the same title, as a list and its choice form do.
            self.windows().certainty = if is_active {
                Certainty::Likely
            } else {
                Certainty::Guess
            };
        } else {
            // Code may have retitled the active one.
            let mut windows = vec![None];
            for name in self.titles.forms_titled(self.judge.forms.snapshot, title)? {
                windows.push(self.judge.forms.get(&name)?);
            }
            self.windows().may_open(&windows);
        }
        Ok(())
    }

    fn find_form(&mut self, line: &Line, name: &Parameter) -> Result<Standing> {
        let snapshot = self.judge.forms.snapshot;
        let is_own = onecarta_indexer::model::name::owner(&name.text)
            .is_some_and(|(kind, _)| !kind.is_external_file());
        let Some(known) = self.judge.forms.get(&name.text)? else {
            self.windows().open(&[None]);
            return match form(snapshot, &name.text, FormOptions::default()) {
                Err(failure)
                    if is_own && failure.code == Code::NotFound && !name.text.contains('*') =>
                {
                    self.judge
                        .report_name(line, name, Rule::FeatureLink, &failure);
                    Ok(Standing::Checked)
                }
                _ => Ok(Standing::Unfollowed),
            };
        };
        self.judge.note_name(name, &known.known.view.name);
        if !self.windows().return_to(|form| std::ptr::eq(form, &*known)) {
            self.windows().open_surely(Some(known));
        }
        self.windows().certainty = Certainty::Certain;
        Ok(Standing::Checked)
    }

    fn after_unknown_element(&mut self, act: Act) {
        if matches!(act, Act::Click | Act::Hyperlink | Act::SelectRow) {
            self.windows().lose();
        } else if matches!(act, Act::Choose | Act::OpenValue | Act::AddRow) {
            self.windows().may_open(&[None]);
        }
    }

    fn after_element(&mut self, act: Act, found: &[Found]) -> Result<()> {
        let before = self.windows().clone();
        let mut after: Option<Windows> = None;
        for one in found {
            self.judge.windows = before.clone();
            self.windows().keep(|window| {
                window
                    .as_ref()
                    .is_some_and(|form| Rc::ptr_eq(form, &one.form))
            });
            self.after(act, &one.form, one.element)?;
            if let Some(earlier) = after {
                self.windows().or(earlier);
            }
            after = Some(self.windows().clone());
        }
        Ok(())
    }

    fn after(&mut self, act: Act, form: &Form, at: usize) -> Result<()> {
        match act {
            Act::Click => self.press(form, at)?,
            Act::Hyperlink | Act::OpenValue => {
                self.run_code(form, at, CLICK_EVENTS)?;
                if form.known.elements[at].handlers.is_empty() || act == Act::OpenValue {
                    self.windows().may_open(&[None]);
                }
            }
            Act::Choose => self.start_choosing(form, at)?,
            Act::SelectRow => self.select_row(form, at)?,
            Act::AddRow => self.on_rows(form, at, "Create")?,
            Act::Input | Act::Pick | Act::Search | Act::Mark | Act::Clear | Act::Change => {
                // A handler seldom opens more than a question, so following goes on in this form.
                let effects = self.judge.forms.effects(form, at, VALUE_EVENTS)?;
                self.open_named(&effects)?;
                if effects.may_open_other || effects.may_close {
                    self.windows().doubt();
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn open_named(&mut self, effects: &Effects) -> Result<()> {
        let mut windows = Vec::new();
        for name in &effects.may_open {
            windows.push(self.judge.forms.get(name)?);
        }
        self.windows().may_open(&windows);
        Ok(())
    }

    fn run_code(&mut self, form: &Form, at: usize, events: &'static [&'static str]) -> Result<()> {
        let effects = self.judge.forms.effects(form, at, events)?;
        if effects.may_close {
            self.windows().may_close();
        }
        self.open_named(&effects)?;
        if effects.may_open_other {
            self.windows().may_open(&[None]);
        }
        Ok(())
    }

    fn press(&mut self, form: &Form, at: usize) -> Result<()> {
        let button = &form.known.elements[at];
        let command = button.command.as_deref().unwrap_or_default();
        let Some((owner, _)) = command.split_once(".StandardCommand.") else {
            if command.is_empty() || command.starts_with("Form.") {
                return self.run_code(form, at, &[]);
            }
            self.windows().may_open(&[None]);
            return Ok(());
        };
        let table = match owner.strip_prefix("Form.Item.") {
            Some(name) => form.known.position(name),
            None if owner == "Form" => form.known.main_list(),
            None => None,
        };
        match (button.standard_command().unwrap_or_default(), table) {
            (name, _) if STAYING.contains(&name) => {}
            ("Choose", Some(table)) => self.select_row(form, table)?,
            (name @ ("Add" | "Create" | "CreateFolder" | "Copy" | "Change"), Some(table)) => {
                self.on_rows(form, table, name)?;
            }
            ("Create" | "CreateBasedOn", None) if owner != "Form" => {
                let windows = self.default_form(&format!("{owner}.ObjectForm"))?;
                self.windows().open(&windows);
            }
            // A failed write leaves the window open.
            (name, _)
                if name.ends_with("Close") || ["OK", "Cancel", "Yes", "No"].contains(&name) =>
            {
                self.windows().may_close();
                self.windows().doubt();
            }
            _ => self.windows().lose(),
        }
        Ok(())
    }

    /// On a list, these commands open a record's form.
    fn on_rows(&mut self, form: &Form, table: usize, command: &str) -> Result<()> {
        let before = self.windows().clone();
        self.run_code(form, table, ROW_EVENTS)?;
        if !form.known.is_list(table) {
            return Ok(());
        }
        let by_code = std::mem::replace(self.windows(), before);
        let path = form.known.elements[table]
            .path
            .as_deref()
            .unwrap_or_default();
        let list = form
            .known
            .view
            .attributes
            .iter()
            .find(|one| same(&one.name, path));
        let object =
            list.and_then(|list| object_of(self.judge.forms.snapshot, list.main_table.as_deref()?));
        let mut windows = Vec::new();
        match object {
            Some(object) if object.kind.has_ref() || object.kind == Kind::InformationRegister => {
                let has_folders = object.child(Kind::StandardAttribute, "IsFolder").is_some();
                let aliases: &[&str] = match command {
                    _ if object.kind == Kind::InformationRegister => &["RecordForm"],
                    "CreateFolder" => &["FolderForm"],
                    "Copy" | "Change" if has_folders => &["ObjectForm", "FolderForm"],
                    _ => &["ObjectForm"],
                };
                for alias in aliases {
                    windows.extend(self.default_form(&format!("{}.{alias}", object.full_name))?);
                }
            }
            _ => windows.push(None),
        }
        self.windows().open(&windows);
        if has_handler(&form.known.elements[table], ROW_EVENTS) {
            self.windows().or(by_code);
        }
        Ok(())
    }

    fn select_row(&mut self, form: &Form, table: usize) -> Result<()> {
        let element = &form.known.elements[table];
        let before = self.windows().clone();
        // Code may turn any list into a choice form, and a folder is entered.
        let mut otherwise = before.clone();
        if element.is_set("ChoiceMode", true) {
            self.windows().close();
        } else if form.known.is_list(table) {
            self.on_rows(form, table, "Change")?;
            otherwise.may_close();
        }
        let after = std::mem::replace(self.windows(), otherwise);
        self.run_code(form, table, SELECTION_EVENTS)?;
        self.windows().or(after);
        Ok(())
    }

    fn start_choosing(&mut self, form: &Form, at: usize) -> Result<()> {
        let field = &form.known.elements[at];
        let before = self.windows().clone();
        let snapshot = self.judge.forms.snapshot;
        let mut windows = vec![None];
        if let Some(ValueType::Reference {
            object,
            is_quick: false,
        }) = field.only_type()
        {
            let own = field.binding.as_ref().and_then(|name| snapshot.node(name));
            let chosen_in = own.map_or("", |node| node.word(Property::ChoiceForm));
            let is_parent = field
                .path
                .as_ref()
                .is_some_and(|path| path.ends_with(".Parent"));
            windows = match chosen_in {
                "" if is_parent => self.default_form(&format!("{object}.FolderChoiceForm"))?,
                "" => self.default_form(&format!("{object}.ChoiceForm"))?,
                name => vec![self.judge.forms.get(name)?],
            };
            // The element may name a choice form of its own, which the snapshot does not keep.
            self.windows().doubt();
        }
        self.windows().open(&windows);
        if has_handler(field, CHOICE_EVENTS) || windows[0].is_none() {
            let standard = std::mem::replace(self.windows(), before);
            self.run_code(form, at, CHOICE_EVENTS)?;
            self.windows().or(standard);
        }
        Ok(())
    }
}

fn has_handler(element: &KnownElement, events: &[&str]) -> bool {
    element
        .handlers
        .iter()
        .any(|one| events.contains(&one.event.as_str()))
}

//! A list's standard commands: search, order, output, and the way into its settings.

use std::time::Instant;

use onecarta_query::validate::ValueType;
use onecarta_query::{Code, Failure, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::sheets::{Sheets, TabularDocuments};
use super::standard::{self, Standard, enter_by, open_by, titled};
use super::tables::{ShownRow, list};
use super::{contains, duration, number, yes};
use crate::seam::{Method, ObjectType};
use crate::session::{
    Action, CLOSING, Editor, Entry, OPENING, Screen, Session, Table, Wanted, as_refusal, seconds,
};

/// The default name is only the usual one.
fn locate(session: &mut Session, name: &str, title: &str) -> Result<(Screen, Table)> {
    let found = match session.locate_table(if title.is_empty() { name } else { "" }, title) {
        Err(failure) if failure.code == Code::NotFound && name == list() && title.is_empty() => {
            session.locate_table("", "")
        }
        found => found,
    };
    found
        .map_err(as_refusal)
        .and_then(|(screen, table)| table.target.check_reachable().map(|()| (screen, table)))
}

/// Search a list with its advanced search; the list then shows only what was found
#[derive(Deserialize, JsonSchema)]
pub struct DynamicListFind {
    pub text: String,
    /// The column; the dialog's own choice if left out
    #[serde(default)]
    pub field: String,
    #[serde(default)]
    pub compare_type: Matching,
    #[serde(default = "list")]
    pub name: String,
    #[serde(default)]
    pub title: String,
}

/// In the order of the dialog's switch.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(description = "")]
pub enum Matching {
    #[serde(
        alias = "start",
        alias = "starts",
        alias = "at the beginning of line",
        alias = "с начала",
        alias = "сначала",
        alias = "по началу строки",
        alias = "начало"
    )]
    StartsWith,
    #[serde(
        alias = "substring",
        alias = "anywhere in line",
        alias = "содержит",
        alias = "по части строки",
        alias = "часть",
        alias = "подстрока"
    )]
    Contains,
    #[serde(
        alias = "equals",
        alias = "exact match",
        alias = "точно",
        alias = "точное",
        alias = "по точному совпадению",
        alias = "равно"
    )]
    Exact,
    #[default]
    #[serde(rename = "")]
    AsItIs,
}

#[derive(Serialize, JsonSchema)]
pub struct Searched {
    pub found: bool,
    pub searched: bool,
    /// The current row has the text.
    pub matched: bool,
    pub match_reason: &'static str,
    pub field: String,
    pub text: String,
    pub compare_type: Matching,
    pub table: String,
    pub current_row: ShownRow,
}

impl DynamicListFind {
    fn fill(&self, session: &mut Session, dialog: &Screen, column: Option<&str>) -> Result<Screen> {
        let field = |session: &mut Session, text| {
            session.locate(
                dialog,
                Wanted {
                    of: ObjectType::Field,
                    text,
                    by_title: false,
                },
            )
        };
        let set = |session: &mut Session, name, value: &str, types| {
            let field = field(session, name)?.taking(types);
            let entered = session.enter(
                Editor {
                    screen: dialog,
                    field: &field,
                    table: None,
                },
                Entry {
                    value,
                    ..Entry::default()
                },
                field.node.data.as_deref(),
            )?;
            if entered.set {
                Ok(())
            } else {
                Err(Failure::new(
                    Code::Client,
                    format!("the search did not take \"{value}\""),
                ))
            }
        };
        if let Some(title) = column {
            set(
                session,
                "FieldSelector",
                title,
                vec![ValueType::Enum {
                    values: vec![(title.to_owned(), title.to_owned())],
                }],
            )?;
        }
        set(
            session,
            "Pattern",
            &self.text,
            vec![ValueType::Text { length: 0 }],
        )?;
        if self.compare_type != Matching::AsItIs {
            let switch = field(session, "CompareType")?;
            let options = session
                .ask(&switch.node, Method::GetChoiceListPresentation, [])?
                .unwrap_or_default();
            let none = || {
                Failure::new(
                    Code::Client,
                    "the search has no such way to compare in this column; leave compare_type out",
                )
            };
            set(
                session,
                "CompareType",
                options
                    .items()
                    .get(self.compare_type as usize)
                    .and_then(crate::session::text_of_item)
                    .ok_or_else(none)?,
                Vec::new(),
            )?;
        }
        let button = session.locate(
            dialog,
            Wanted {
                of: ObjectType::Button,
                text: "Find",
                by_title: false,
            },
        )?;
        let now = session.act(&button.node, Method::Click, [], "start the search")?;
        session.wait_for_screen(now, CLOSING, |now| {
            now.has_closed(dialog) || now.is_dialog()
        })
    }
}

impl Action for DynamicListFind {
    const NAME: &str = "dynamic_list_find";
    const GROUP: &str = "lists";
    const ACTS: bool = true;
    type Output = Searched;

    fn run(self, session: &mut Session) -> Result<Searched> {
        if self.text.trim().is_empty() {
            return Err(Failure::new(
                Code::InvalidArgument,
                "argument `text`: give what to search for",
            ));
        }
        let (screen, table) = locate(session, &self.name, &self.title)?;
        let column = (!self.field.is_empty())
            .then(|| table.column(&self.field, false))
            .transpose()?;
        let name = table.target.node.name.clone();
        let button = standard::FIND.button(session, &screen, "", Some(&name))?;
        let dialog = enter_by(session, &screen, &button)?;
        let filled = self.fill(session, &dialog, column.map(|at| &*table.columns[at].title));
        session.tidy(&dialog, filled)?;
        let (_, table) = session.locate_table(&name, "")?;
        let row = session.current_row(&table)?;
        let matched = row.iter().flatten().enumerate().any(|(at, cell)| {
            column.is_none_or(|column| column == at) && contains(cell, &self.text)
        });
        let match_reason = if matched {
            "current_row_has_text"
        } else if row.is_some() {
            "text_not_in_current_row"
        } else {
            "no_rows"
        };
        let current_row = ShownRow::raw(&table, row.as_deref());
        Ok(Searched {
            found: true,
            searched: true,
            matched,
            match_reason,
            field: self.field,
            text: self.text,
            compare_type: self.compare_type,
            table: name,
            current_row,
        })
    }
}

/// Sort a list as a click on a heading does: again, and the order turns round
#[derive(Deserialize, JsonSchema)]
pub struct DynamicListSortByColumn {
    /// Or its name
    pub column_title: String,
    #[serde(default = "list")]
    pub name: String,
    #[serde(default)]
    pub title: String,
}

#[derive(Serialize, JsonSchema)]
pub struct Ordered {
    pub ordered: bool,
    pub column_title: String,
    pub table: String,
}

impl Action for DynamicListSortByColumn {
    const NAME: &str = "dynamic_list_sort_by_column";
    const GROUP: &str = "lists";
    const ACTS: bool = true;
    type Output = Ordered;

    fn run(self, session: &mut Session) -> Result<Ordered> {
        let (_, table) = locate(session, &self.name, &self.title)?;
        let column_title = table.columns[table.column(&self.column_title, false)?]
            .title
            .clone();
        if !table.is_list() {
            session.check_harmless_to_edit(&table.target)?;
        }
        session.act(
            &table.target.node,
            Method::SetOrder,
            [column_title.as_str().into()],
            "sort by that column",
        )?;
        Ok(Ordered {
            ordered: true,
            column_title,
            table: table.target.node.name,
        })
    }
}

/// Output a list to a spreadsheet and read that; its window stays open
#[derive(Deserialize, JsonSchema)]
pub struct DynamicListOutput {
    /// The button, if it is not the platform's own
    #[serde(default)]
    pub button: String,
    /// How much longer than usual the spreadsheet is waited for
    #[serde(default = "duration::<2>")]
    pub wait_seconds: u64,
    #[serde(default = "yes")]
    pub include_text: bool,
    #[serde(default = "number::<50>")]
    pub max_rows: usize,
    #[serde(default = "number::<20>")]
    pub max_columns: usize,
    #[serde(default)]
    pub include_timings: bool,
}

#[serde_with::apply(Option => #[serde(skip_serializing_if = "Option::is_none")])]
#[derive(Serialize, JsonSchema)]
pub struct Output {
    pub executed: bool,
    pub button: String,
    pub tabular_documents: Option<Sheets>,
    pub timings: Option<Timings>,
}

#[derive(Serialize, JsonSchema)]
pub struct Timings {
    pub total_ms: u64,
}

impl Timings {
    pub(super) fn since(started: Instant, is_wanted: bool) -> Option<Timings> {
        is_wanted.then(|| Timings {
            total_ms: started.elapsed().as_millis() as u64,
        })
    }
}

impl Action for DynamicListOutput {
    const NAME: &str = "dynamic_list_output";
    const GROUP: &str = "lists";
    const ACTS: bool = true;
    type Output = Output;

    fn run(self, session: &mut Session) -> Result<Output> {
        let started = Instant::now();
        let screen = session.look()?;
        let button = standard::OUTPUT.button(session, &screen, &self.button, None)?;
        let dialog = enter_by(session, &screen, &button)?;
        let confirmed = titled(session, &dialog, &["ОК", "Ok"])
            .and_then(|ok| session.act(&ok.node, Method::Click, [], "output the list"));
        let has_come = |now: &Screen| now.is_other_than(&dialog) && now.is_other_than(&screen);
        let now = session.tidy(&dialog, confirmed)?;
        let now = session.wait_for_screen(now, OPENING + seconds(self.wait_seconds), has_come)?;
        let sheets = TabularDocuments {
            name: String::new(),
            title: String::new(),
            include_text: self.include_text,
            row_start: 1,
            row_end: 0,
            column_start: 1,
            column_end: 0,
            max_rows: self.max_rows,
            max_columns: self.max_columns,
            compact: None,
        };
        let tabular_documents = if has_come(&now) && !now.is_dialog() {
            sheets.run(session)?.result
        } else {
            None
        };
        Ok(Output {
            executed: tabular_documents.is_some(),
            button: button.node.name,
            tabular_documents,
            timings: Timings::since(started, self.include_timings),
        })
    }
}

#[derive(Serialize, JsonSchema)]
pub struct SettingsOpened {
    pub opened: bool,
    pub button: String,
}

fn open(session: &mut Session, command: &Standard, given: &str) -> Result<SettingsOpened> {
    let screen = session.look()?;
    let button = command.button(session, &screen, given, None)?;
    Ok(SettingsOpened {
        opened: open_by(session, &screen, &button)?.is_other_than(&screen),
        button: button.node.name,
    })
}

/// Open a list's settings
#[derive(Deserialize, JsonSchema)]
pub struct DynamicListOpenSettings {
    /// The button, if it is not the platform's own
    #[serde(default)]
    pub button: String,
}

impl Action for DynamicListOpenSettings {
    const NAME: &str = "dynamic_list_open_settings";
    const GROUP: &str = "lists";
    const ACTS: bool = true;
    type Output = SettingsOpened;

    fn run(self, session: &mut Session) -> Result<SettingsOpened> {
        open(session, &standard::LIST_SETTINGS, &self.button)
    }
}

/// Open the dialog that customises the form
#[derive(Deserialize, JsonSchema)]
pub struct FormOpenSettings {
    /// The button, if it is not the platform's own
    #[serde(default)]
    pub button: String,
}

impl Action for FormOpenSettings {
    const NAME: &str = "form_open_settings";
    const GROUP: &str = "forms";
    const ACTS: bool = true;
    type Output = SettingsOpened;

    fn run(self, session: &mut Session) -> Result<SettingsOpened> {
        open(session, &standard::CUSTOMIZE, &self.button)
    }
}

/// Give a list its standard settings back
#[derive(Deserialize, JsonSchema)]
pub struct DynamicListClearSettings {
    /// The button, if it is not the platform's own
    #[serde(default)]
    pub button: String,
}

#[derive(Serialize, JsonSchema)]
pub struct SettingsCleared {
    pub cleared: bool,
    pub button: String,
}

impl Action for DynamicListClearSettings {
    const NAME: &str = "dynamic_list_clear_settings";
    const GROUP: &str = "lists";
    const ACTS: bool = true;
    type Output = SettingsCleared;

    fn run(self, session: &mut Session) -> Result<SettingsCleared> {
        let mut screen = session.look()?;
        // The command is the list form's.
        if crate::platform::is_list_settings(&screen.window.title) {
            super::forms::CloseForm { discard: true }.run(session)?;
            screen = session.look()?;
        }
        let button = standard::STANDARD_SETTINGS.button(session, &screen, &self.button, None)?;
        let now = super::buttons::press(session, &screen, &button, session.settings.timeout)?.1;
        Ok(SettingsCleared {
            cleared: !now.is_other_than(&screen),
            button: button.node.name,
        })
    }
}

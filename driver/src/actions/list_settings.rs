//! A list's filters and order. They are checked against the list's fields before its settings are
//! opened.

use onecarta_indexer::store::Snapshot;
use onecarta_query::validate::{
    Comparison, KnownForm, KnownList, ListField, Moment, Use, ValueType, is_same_text,
};
use onecarta_query::{Code, Failure, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::forms::CloseForm;
use super::lists::DynamicListClearSettings;
use super::standard::{self, enter_by, titled};
use super::tables::ShownRow;
use super::{Json, Typed, number, yes};
use crate::platform::{
    self, COMPARISON_COLUMN, DATE_COLUMN, DIRECTION_COLUMN, DIRECTIONS, VALUE_COLUMN, Wording,
};
use crate::seam::Method;
use crate::session::{Action, CLOSING, Screen, Session, SettingsPage};

/// In the order of the dialog's pages.
#[derive(Clone, Copy, Default, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(description = "")]
pub enum Section {
    #[default]
    #[serde(alias = "filters", alias = "отбор")]
    Filter,
    #[serde(
        alias = "orders",
        alias = "sort",
        alias = "sorting",
        alias = "сортировка",
        alias = "порядок"
    )]
    Order,
    #[serde(
        alias = "conditional_appearance",
        alias = "appearance",
        alias = "условное оформление"
    )]
    Conditional,
    #[serde(alias = "groups", alias = "grouping", alias = "группировка")]
    Group,
}

/// The settings that are open, or else those of the active list.
fn open(session: &mut Session) -> Result<Screen> {
    let screen = session.look()?;
    if platform::is_list_settings(&screen.window.title) {
        return Ok(screen);
    }
    let button = standard::LIST_SETTINGS.button(session, &screen, "", None)?;
    enter_by(session, &screen, &button)
}

fn on_page<T>(
    session: &mut Session,
    section: Section,
    closes: bool,
    read: impl FnOnce(&mut Session, SettingsPage<'_>) -> Result<T>,
) -> Result<T> {
    let dialog = open(session)?;
    let result = SettingsPage::show(session, &dialog, section as usize)
        .and_then(|page| read(session, page))?;
    closes
        .then(|| CloseForm { discard: true }.run(session))
        .transpose()
        .map(|_| result)
}

/// List the fields that a page of the list's settings offers; metadata_fields gives them without
/// opening it
#[derive(Deserialize, JsonSchema)]
pub struct DynamicListSettingsAvailableFields {
    #[serde(default)]
    pub section: Section,
    /// Also the fields of references, one level down; slow
    #[serde(default)]
    pub expand_tree: bool,
    #[serde(default = "number::<500>")]
    pub limit: usize,
    /// Close the settings afterwards
    #[serde(default)]
    pub close: bool,
}

#[derive(Serialize, JsonSchema)]
pub struct Offered {
    pub found: bool,
    pub section: Section,
    pub section_title: String,
    pub table: String,
    pub fields: Vec<String>,
    pub count: usize,
    pub expanded: bool,
    pub truncated: bool,
}

impl Action for DynamicListSettingsAvailableFields {
    const NAME: &str = "dynamic_list_settings_available_fields";
    const GROUP: &str = "lists";
    const ACTS: bool = true;
    type Output = Offered;

    fn run(self, session: &mut Session) -> Result<Offered> {
        on_page(session, self.section, self.close, |session, page| {
            let table = page.offered(session)?.target.node.name;
            let mut fields = page.offered_fields(session, self.expand_tree, self.limit)?;
            let truncated = fields.len() > self.limit;
            fields.truncate(self.limit);
            Ok(Offered {
                found: true,
                section: self.section,
                section_title: page.title,
                table,
                count: fields.len(),
                fields,
                expanded: self.expand_tree,
                truncated,
            })
        })
    }
}

/// Read the entries on a page of the list's settings
#[derive(Deserialize, JsonSchema)]
pub struct DynamicListCurrentSettings {
    #[serde(default)]
    pub section: Section,
    /// Close the settings afterwards
    #[serde(default)]
    pub close: bool,
}

#[derive(Serialize, JsonSchema)]
pub struct Entries {
    pub found: bool,
    pub section: Section,
    pub section_title: String,
    pub table: String,
    pub items: Vec<ShownRow>,
    pub count: usize,
}

impl Action for DynamicListCurrentSettings {
    const NAME: &str = "dynamic_list_current_settings";
    const GROUP: &str = "lists";
    const ACTS: bool = true;
    type Output = Entries;

    fn run(self, session: &mut Session) -> Result<Entries> {
        on_page(session, self.section, self.close, |session, page| {
            let (table, rows) = page.entries(session)?;
            let items: Vec<_> = rows
                .iter()
                .map(|row| ShownRow::raw(&table, Some(&row.cells)))
                .collect();
            Ok(Entries {
                found: true,
                section: self.section,
                section_title: page.title,
                table: table.target.node.name,
                count: items.len(),
                items,
            })
        })
    }
}

/// Add filters to the form's main list, and set its order; they are checked against its fields
/// first
#[derive(Deserialize, JsonSchema)]
pub struct DynamicListSetSettings {
    #[serde(default)]
    pub filters: Json<Vec<Filter>>,
    /// They replace the order that it has
    #[serde(default)]
    pub orders: Json<Vec<Order>>,
    /// Start from the standard settings
    #[serde(default)]
    pub clear_first: bool,
    /// false leaves the settings open, and not applied
    #[serde(default = "yes")]
    pub close: bool,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Filter {
    /// Its name or its title, with dots through references
    pub field: String,
    #[serde(default)]
    pub value: Typed,
    /// Равно if left out; also Не равно, Больше, Меньше или равно, Содержит, Начинается с,
    /// Заполнено, В группе, or a sign
    #[serde(default)]
    pub comparison: String,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Order {
    pub field: String,
    /// asc or desc
    #[serde(default)]
    pub direction: String,
}

#[derive(Serialize, JsonSchema)]
pub struct Applied {
    pub applied: bool,
    pub items: Vec<Setting>,
}

#[serde_with::apply(Option => #[serde(skip_serializing_if = "Option::is_none")])]
#[derive(Serialize, JsonSchema)]
pub struct Setting {
    pub applied: bool,
    pub section: Section,
    pub field: String,
    pub value: Option<String>,
    pub comparison: Option<&'static str>,
    pub direction: Option<&'static str>,
    /// The snapshot does not have the field.
    #[serde(skip_serializing_if = "crate::is_false")]
    pub unchecked: bool,
}

/// A filter or an order that may be tried.
pub struct Planned {
    field: ListField,
    is_known: bool,
    requested: Requested,
}

enum Requested {
    Condition(Comparison, String),
    /// Its position in `DIRECTIONS`.
    Direction(usize),
}

impl DynamicListSetSettings {
    /// Fails if the snapshot shows that one is wrong. Without a list, nothing is known.
    pub fn plan(&self, known: Option<(&Snapshot, &KnownForm)>) -> Result<Vec<Planned>> {
        let wrong = |message: String| Failure::new(Code::InvalidArgument, message);
        let of_form = |(snapshot, form): (_, &KnownForm)| {
            Some(
                KnownList::of(
                    snapshot,
                    &form.view.name,
                    &form.elements[form.main_list()?].name,
                )
                .map(|list| (snapshot, list)),
            )
        };
        let list = known.and_then(of_form).transpose()?;
        let find = |text: &str, wanted| {
            let found = list
                .as_ref()
                .map(|(snapshot, list)| list.field(snapshot, text, wanted))
                .transpose()?
                .flatten();
            Ok::<_, Failure>((
                found.is_some(),
                found.unwrap_or_else(|| ListField::titled(text)),
            ))
        };
        let mut plan = Vec::new();
        for Filter {
            field,
            value: Typed(value),
            comparison,
        } in &self.filters.0
        {
            let (is_known, field) = find(field, Use::Filter)?;
            let (comparison, value) = field.condition(
                list.as_ref().map(|(snapshot, _)| *snapshot),
                comparison,
                value,
            )?;
            plan.push(Planned {
                field,
                is_known,
                requested: Requested::Condition(comparison, value),
            });
        }
        for Order { field, direction } in &self.orders.0 {
            let words = [["", "asc", "возр"], ["desc", "убыв", "по убыв."]];
            let at = (0..2).find(|&at| {
                words[at]
                    .iter()
                    .chain(&DIRECTIONS[at])
                    .any(|word| is_same_text(word, direction))
            });
            let requested = Requested::Direction(at.ok_or_else(|| {
                wrong(format!("\"{direction}\" is no direction; give asc or desc"))
            })?);
            let (is_known, field) = find(field, Use::Order)?;
            plan.push(Planned {
                field,
                is_known,
                requested,
            });
        }
        if plan.is_empty() && !self.clear_first {
            Err(wrong(
                "give `filters`, `orders` or `clear_first`".to_owned(),
            ))
        } else {
            Ok(plan)
        }
    }
}

impl Planned {
    fn enter(
        self,
        session: &mut Session,
        page: &SettingsPage<'_>,
        is_english: bool,
    ) -> Result<Setting> {
        let at = page.add(session, &self.field.titles)?;
        let pick = |session: &mut Session, [column, _]: Wording, caption: &str| {
            page.set(
                session,
                at,
                column,
                caption,
                vec![ValueType::Enum {
                    values: vec![(caption.to_owned(), caption.to_owned())],
                }],
            )
        };
        let setting = Setting {
            applied: true,
            section: Section::Filter,
            field: self.field.label(),
            value: None,
            comparison: None,
            direction: None,
            unchecked: !self.is_known,
        };
        match self.requested {
            Requested::Direction(direction) => {
                let caption = DIRECTIONS[direction][usize::from(is_english)];
                pick(session, DIRECTION_COLUMN, caption).map(|()| Setting {
                    section: Section::Order,
                    direction: Some(caption),
                    ..setting
                })
            }
            Requested::Condition(comparison, value) => {
                pick(session, COMPARISON_COLUMN, comparison.caption(is_english))?;
                let is_day = self.field.types.is_empty()
                    && Moment::parse(&value).is_some_and(|moment| moment.date.is_some());
                let types = if is_day {
                    vec![ValueType::Date(Default::default())]
                } else {
                    self.field.types
                };
                let [column, _] = if let [ValueType::Date(_)] = types[..] {
                    DATE_COLUMN
                } else {
                    VALUE_COLUMN
                };
                let value = comparison.takes_value().then_some(value);
                for value in value.iter().filter(|value| !value.is_empty()) {
                    page.set(session, at, column, value, types.clone())?;
                }
                Ok(Setting {
                    value,
                    comparison: Some(comparison.caption(is_english)),
                    ..setting
                })
            }
        }
    }
}

fn apply(
    session: &mut Session,
    dialog: &Screen,
    plan: Vec<Planned>,
    closes: bool,
) -> Result<Applied> {
    let is_english = dialog.window.title.is_ascii();
    let mut items = Vec::new();
    let (filters, orders): (Vec<_>, Vec<_>) = plan
        .into_iter()
        .partition(|planned| matches!(planned.requested, Requested::Condition(..)));
    for (number, all) in [filters, orders]
        .into_iter()
        .enumerate()
        .filter(|(_, all)| !all.is_empty())
    {
        let page = SettingsPage::show(session, dialog, number)?;
        // An order that is added after the standard one decides nothing.
        (number == Section::Order as usize)
            .then(|| page.clear(session))
            .transpose()?;
        for planned in all {
            items.push(planned.enter(session, &page, is_english)?);
        }
    }
    if !closes {
        return Ok(Applied {
            applied: false,
            items,
        });
    }
    let finish = titled(
        session,
        dialog,
        &["Завершить редактирование", "Finish editing"],
    )?;
    let now = session.act(&finish.node, Method::Click, [], "apply the settings")?;
    Ok(Applied {
        applied: session
            .wait_for_screen(now, CLOSING, |now| now.is_other_than(dialog))?
            .has_closed(dialog),
        items,
    })
}

impl Action for DynamicListSetSettings {
    const NAME: &str = "dynamic_list_set_settings";
    const GROUP: &str = "lists";
    const ACTS: bool = true;
    type Output = Applied;

    fn run(self, session: &mut Session) -> Result<Applied> {
        let screen = session.look()?;
        let form = session.knowledge.form(screen.form_name())?;
        let plan = match self.plan(session.knowledge.snapshot().zip(form.as_deref())) {
            Err(_) if !session.turn.validates => self.plan(None),
            plan => plan,
        }?;
        let is_cleared = !self.clear_first
            || DynamicListClearSettings {
                button: String::new(),
            }
            .run(session)?
            .cleared;
        if plan.is_empty() || !is_cleared {
            return Ok(Applied {
                applied: is_cleared,
                items: Vec::new(),
            });
        }
        let dialog = open(session)?;
        // Half of a filter would show the wrong rows.
        let applied = apply(session, &dialog, plan, self.close);
        session.tidy(&dialog, applied)
    }
}

//! A form's elements, with the menus and tooltips that come with them.

use onecarta_indexer::model::CallType;

use super::dialect::Dialect;
use super::form_parts::{FormElement, Handler, Role, Rows};
use super::properties::{Written, all_properties};
use super::value::{Value, Values};
use crate::tables::{Class, Event};
use crate::xml::{Tag, arrange};

/// A part that the platform attaches to an element.
#[derive(Clone, Copy)]
struct Companion {
    kind: &'static str,
    /// What its name ends with, in Russian and in English.
    endings: [&'static str; 2],
}

const fn companion(kind: &'static str, russian: &'static str, english: &'static str) -> Companion {
    Companion {
        kind,
        endings: [russian, english],
    }
}

const MENU: Companion = companion("ContextMenu", "КонтекстноеМеню", "ContextMenu");
const BAR: Companion = companion("AutoCommandBar", "КоманднаяПанель", "CommandBar");
const TOOLTIP: Companion = companion("ExtendedTooltip", "РасширеннаяПодсказка", "ExtendedTooltip");
const OF_TABLE: [Companion; 6] = [
    MENU,
    BAR,
    TOOLTIP,
    companion("SearchStringAddition", "СтрокаПоиска", "SearchString"),
    companion("ViewStatusAddition", "СостояниеПросмотра", "ViewStatus"),
    companion(
        "SearchControlAddition",
        "УправлениеПоиском",
        "SearchControl",
    ),
];

/// In the order in which they take their ids.
fn companions_of(kind: &str) -> &'static [Companion] {
    if kind == "Table" {
        &OF_TABLE
    } else if ["Field", "Decoration", "Addition"]
        .iter()
        .any(|ending| kind.ends_with(ending))
    {
        &[MENU, TOOLTIP]
    } else if [MENU.kind, BAR.kind, TOOLTIP.kind].contains(&kind) {
        &[]
    } else {
        &[TOOLTIP]
    }
}

pub fn companion_endings() -> impl Iterator<Item = &'static str> {
    OF_TABLE.iter().flat_map(|companion| companion.endings)
}

pub struct ElementWriter<'a> {
    pub dialect: &'a Dialect,
    /// The greatest id that the form has so far.
    pub last_id: i64,
    /// The names that it has written, those of companions too.
    pub names: Vec<String>,
}

impl<'a> ElementWriter<'a> {
    pub fn after(dialect: &'a Dialect, last_id: i64) -> ElementWriter<'a> {
        ElementWriter {
            dialect,
            last_id,
            names: Vec::new(),
        }
    }

    pub fn element(&mut self, element: &FormElement) -> Tag {
        self.last_id += 1;
        let tag = self.write(
            self.dialect.pick(element.kind, "items"),
            element,
            self.last_id,
        );
        match Class::of_form_part(element.kind).and_then(|class| class.edt_classes.first()) {
            Some(class) if self.dialect.is_edt() => tag.typed(&format!("form:{class}")),
            _ => tag,
        }
    }

    fn write(&mut self, tag: &str, element: &FormElement, id: i64) -> Tag {
        let dialect = self.dialect;
        self.names.push(element.name.clone());
        let (head, mut tags) = named(dialect, tag, &element.name, id);
        let Some(class) = Class::of_form_part(element.kind) else {
            return head.with(tags);
        };
        let values = element.values.clone().or(list_defaults(element.rows));
        let mut written = all_properties(dialect, class, &values);
        add_table_settings(dialect, element.rows, &mut written);
        tags.append(&mut written.own);
        for &companion in companions_of(element.kind) {
            tags.push(self.companion(companion, element));
        }
        let (mut handlers, mut details) = handler_tags(dialect, element.kind, &element.handlers);
        tags.append(&mut handlers);
        tags.append(&mut self.children(&element.children));
        if !dialect.is_edt() {
            let head = with_attributes(head, &mut tags, written.attributes);
            return head.with(arrange(tags, &class.designer_order()));
        }

        details.append(&mut written.details);
        let details_class = match element.rows {
            Rows::List(_) => Some(&"DynamicListTableExtInfo"),
            _ => class.edt_classes.get(1),
        };
        tags.extend(
            details_class.map(|name| ext_info(name).with(arrange(details, &class.details_order()))),
        );
        // EDT leaves out the first type of each class.
        let has_type = matches!(
            class.edt_classes.first(),
            Some(&("FormField" | "FormGroup" | "Addition"))
        );
        if has_type && !["ButtonGroup", "SearchStringAddition"].contains(&element.kind) {
            tags.push(Tag::leaf(
                "type",
                &element.kind.replace("SpreadSheet", "Spreadsheet"),
            ));
        }
        head.with(arrange(tags, &class.edt_order()))
    }

    /// The Configurator has them inside one element, and EDT directly in their parent.
    pub(super) fn children(&mut self, elements: &[FormElement]) -> Vec<Tag> {
        let tags: Vec<Tag> = elements
            .iter()
            .map(|element| self.element(element))
            .collect();
        if self.dialect.is_edt() {
            return tags;
        }
        Vec::from_iter(Tag::holding("ChildItems", tags).unless_empty())
    }

    /// The form's own bar.
    pub(super) fn form_bar(&mut self, buttons: &[FormElement]) -> Tag {
        let name = self
            .dialect
            .script
            .pick("ФормаКоманднаяПанель", "FormCommandBar");
        let bar = FormElement {
            children: buttons.to_vec(),
            ..FormElement::new(BAR.kind, name, Values::default())
        };
        self.attached(&bar, -1)
    }

    fn companion(&mut self, companion: Companion, owner: &FormElement) -> Tag {
        let [russian, english] = companion.endings;
        let name = [
            owner.name.as_str(),
            self.dialect.script.pick(russian, english),
        ]
        .concat();
        let mut values = Values::default();
        if companion.kind == BAR.kind {
            values = owner.bar.clone();
        }
        // The releases of EDT that spell companions out name the addition itself as its source.
        let names_itself = self.dialect.is_edt() && self.dialect.spells_companions;
        values.set(
            "AdditionSource",
            Value::word(if names_itself { &name } else { &owner.name }),
        );
        self.last_id += 1;
        self.attached(
            &FormElement::new(companion.kind, &name, values),
            self.last_id,
        )
    }

    fn attached(&mut self, element: &FormElement, id: i64) -> Tag {
        let edt_tag = element.kind[..1].to_lowercase() + &element.kind[1..];
        let mut tag = self.write(self.dialect.pick(element.kind, &edt_tag), element, id);
        if self.dialect.is_edt() && !self.dialect.spells_companions {
            tag.children_mut()
                .retain(|child| !["visible", "enabled", "userVisible"].contains(&&*child.name));
        }
        tag
    }
}

/// An element, and for EDT the children that name it. The Configurator has those as attributes.
pub(super) fn named(dialect: &Dialect, tag: &str, name: &str, id: i64) -> (Tag, Vec<Tag>) {
    if dialect.is_edt() {
        return (
            Tag::new(tag),
            vec![Tag::leaf("name", name), Tag::leaf("id", &id.to_string())],
        );
    }
    (
        Tag::new(tag).attribute("name", name).attribute("id", id),
        Vec::new(),
    )
}

/// One of the attributes belongs to the title, which is among `tags`.
fn with_attributes(mut head: Tag, tags: &mut Vec<Tag>, attributes: Vec<Tag>) -> Tag {
    for attribute in attributes {
        if attribute.name != "Formatted" {
            head.set_attribute(&attribute.name, attribute.own_text());
            continue;
        }
        let title = tags.extract_if(.., |tag| tag.name == "Title").next();
        tags.push(
            title
                .unwrap_or(Tag::new("Title"))
                .attribute("formatted", true),
        );
    }
    head
}

pub(super) fn ext_info(class: &str) -> Tag {
    Tag::new("extInfo").typed(&format!("form:{class}"))
}

/// A dynamic list's table always spells these out.
fn list_defaults(rows: Rows) -> Values {
    let Rows::List(role) = rows else {
        return Values::default();
    };
    let chosen = if role == Role::Folders {
        "Folders"
    } else {
        "Items"
    };
    Values::of(
        "AutoRefresh=false AutoRefreshPeriod=60 RestoreCurrentRow=false ShowRoot=true AllowRootChoice=false \
         UpdateOnDataChange=Auto AllowGettingCurrentRowURL=true",
    )
    .with("ChoiceFoldersAndItems", Value::word(chosen))
}

/// Those that are always empty in a form's file.
fn add_table_settings(dialect: &Dialect, rows: Rows, written: &mut Written) {
    let undefined = |designer: &str, edt: &str| {
        dialect.pick(
            Tag::new(designer).attribute("xsi:nil", true),
            Tag::new(edt).typed("core:UndefinedValue"),
        )
    };
    let no_dates = |prefix: &str| {
        Tag::leaves(&format!(
            "{prefix}startDate=0001-01-01T00:00:00 {prefix}endDate=0001-01-01T00:00:00"
        ))
    };
    let parent = undefined("TopLevelParent", "topLevelParent");
    match rows {
        Rows::Plain => {}
        Rows::Filtered => written.own.push(undefined("RowFilter", "rowFilter")),
        Rows::List(_) if dialect.is_edt() => written
            .details
            .extend([Tag::holding("period", no_dates("")), parent]),
        Rows::List(_) => {
            let variant = Tag::leaf("v8:variant", "Custom").typed("v8:StandardPeriodVariant");
            written.own.extend([
                Tag::holding("Period", [variant]).with(no_dates("v8:")),
                parent,
            ]);
        }
    }
}

/// The element's own, and those that go inside EDT's `extInfo`.
pub(super) fn handler_tags(
    dialect: &Dialect,
    kind: &str,
    handlers: &[Handler],
) -> (Vec<Tag>, Vec<Tag>) {
    let (mut own, mut details) = (Vec::new(), Vec::new());
    for handler in handlers {
        if dialect.is_edt()
            && Event::named(kind, &handler.event).is_some_and(|event| event.is_detail)
        {
            details.push(handler_tag(dialect, handler));
        } else {
            own.push(handler_tag(dialect, handler));
        }
    }
    if !dialect.is_edt() {
        own = Vec::from_iter(Tag::holding("Events", own).unless_empty());
    }
    (own, details)
}

pub fn handler_tag(
    dialect: &Dialect,
    Handler {
        event,
        procedure,
        call,
    }: &Handler,
) -> Tag {
    if !dialect.is_edt() {
        return with_call(
            Tag::leaf("Event", procedure).attribute("name", event),
            *call,
        );
    }
    let tag = Tag::holding(
        "handlers",
        [Tag::leaf("event", event), Tag::leaf("name", procedure)],
    );
    match call {
        Some(call) => tag
            .typed("form:EventHandlerExtension")
            .with(edt_call(*call)),
        None => tag,
    }
}

/// A command's handler. `call` is for an adopted form.
pub fn action_tag(dialect: &Dialect, procedure: &str, call: Option<CallType>) -> Tag {
    if !dialect.is_edt() {
        return with_call(Tag::leaf("Action", procedure), call);
    }
    let name = Tag::leaf("name", procedure);
    match call {
        Some(call) => Tag::holding(
            "action",
            [Tag::holding("handlers", [name]).with(edt_call(call))],
        )
        .typed("form:FormExtensionCommandHandlerContainer"),
        None => Tag::holding("action", [Tag::holding("handler", [name])])
            .typed("form:FormCommandHandlerContainer"),
    }
}

fn with_call(tag: Tag, call: Option<CallType>) -> Tag {
    match call {
        Some(call) => tag.attribute("callType", format!("{call:?}")),
        None => tag,
    }
}

fn edt_call(call: CallType) -> Option<Tag> {
    (call != CallType::Before).then(|| Tag::leaf("callType", &format!("{call:?}")))
}

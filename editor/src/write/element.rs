//! A form's elements, with the menus and tooltips that come with them.

use super::dialect::Dialect;
use super::form_parts::{FormElement, Handler, Role};
use super::properties::{all_properties, for_every_role};
use crate::tables::Class;
use crate::xml::{Tag, arrange};

/// A part that the platform attaches to an element.
#[derive(Clone, Copy)]
struct Companion {
    tag: &'static str,
    edt_tag: &'static str,
    /// What its name ends with, in Russian and in English.
    endings: [&'static str; 2],
    /// For a table's addition, what it shows.
    shows: &'static str,
}

const fn companion(
    tag: &'static str,
    edt_tag: &'static str,
    endings: [&'static str; 2],
    shows: &'static str,
) -> Companion {
    Companion {
        tag,
        edt_tag,
        endings,
        shows,
    }
}

const MENU: Companion = companion(
    "ContextMenu",
    "contextMenu",
    ["КонтекстноеМеню", "ContextMenu"],
    "",
);
const BAR: Companion = companion(
    "AutoCommandBar",
    "autoCommandBar",
    ["КоманднаяПанель", "CommandBar"],
    "",
);
const TOOLTIP: Companion = companion(
    "ExtendedTooltip",
    "extendedTooltip",
    ["РасширеннаяПодсказка", "ExtendedTooltip"],
    "",
);
const SEARCH: Companion = companion(
    "SearchStringAddition",
    "searchStringAddition",
    ["СтрокаПоиска", "SearchString"],
    "SearchStringRepresentation",
);
const STATUS: Companion = companion(
    "ViewStatusAddition",
    "viewStatusAddition",
    ["СостояниеПросмотра", "ViewStatus"],
    "ViewStatusRepresentation",
);
const CONTROL: Companion = companion(
    "SearchControlAddition",
    "searchControlAddition",
    ["УправлениеПоиском", "SearchControl"],
    "SearchControl",
);

/// In the order in which they take their ids.
fn companions_of(kind: &str) -> &'static [Companion] {
    if kind == "Table" {
        &[MENU, BAR, TOOLTIP, SEARCH, STATUS, CONTROL]
    } else if ["Field", "Decoration", "Addition"]
        .iter()
        .any(|ending| kind.ends_with(ending))
    {
        &[MENU, TOOLTIP]
    } else {
        &[TOOLTIP]
    }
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

    /// The Configurator has the name and the id as attributes, and EDT as children.
    fn head(&mut self, tag: &str, name: &str) -> (Tag, Vec<Tag>) {
        self.last_id += 1;
        self.names.push(name.to_owned());
        named(self.dialect, tag, name, self.last_id)
    }

    pub fn element(&mut self, element: &FormElement) -> Tag {
        let dialect = self.dialect;
        let (head, mut tags) = self.head(dialect.pick(element.kind, "items"), &element.name);
        let Some(class) = Class::of_form_part(element.kind) else {
            return head.with(tags);
        };
        let mut written = all_properties(dialect, class, &element.values);
        tags.append(&mut written.own);
        for &companion in companions_of(element.kind) {
            tags.push(self.companion(companion, element));
        }
        tags.extend(handler_tags(dialect, &element.handlers));
        tags.extend(self.children(&element.children));
        if element.kind == "Table" {
            tags.append(&mut table_settings(dialect, element.list_role));
        }
        if !dialect.is_edt() {
            return head.with(arrange(tags, &class.designer_order()));
        }
        if let [_, details] = class.edt_classes[..] {
            tags.push(ext_info(details).with(arrange(written.details, &class.details_order())));
        }
        if ["FormField", "FormGroup"].contains(&class.edt_classes[0])
            && element.kind != "ButtonGroup"
        {
            tags.push(Tag::leaf("type", element.kind));
        }
        head.typed(&format!("form:{}", class.edt_classes[0]))
            .with(arrange(tags, &class.edt_order()))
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
        let dialect = self.dialect;
        let name = dialect
            .script
            .pick("ФормаКоманднаяПанель", "FormCommandBar");
        let (head, mut tags) = named(dialect, dialect.pick(BAR.tag, BAR.edt_tag), name, -1);
        tags.append(&mut self.children(buttons));
        if dialect.is_edt() {
            tags.append(&mut self.visibility());
            tags.append(&mut Tag::leaves("horizontalAlign=Left autoFill=true"));
        }
        head.with(tags)
    }

    fn visibility(&self) -> Vec<Tag> {
        if !self.dialect.spells_companions {
            return Vec::new();
        }
        let mut tags = Tag::leaves("visible=true enabled=true");
        tags.push(for_every_role("userVisible"));
        tags
    }

    fn companion(&mut self, companion: Companion, owner: &FormElement) -> Tag {
        let dialect = self.dialect;
        let [russian, english] = companion.endings;
        let name = [owner.name.as_str(), dialect.script.pick(russian, english)].concat();
        let (head, identity) = self.head(dialect.pick(companion.tag, companion.edt_tag), &name);
        if !companion.shows.is_empty() {
            return self.addition(companion, head, identity, owner, &name);
        }
        // A list that is the form's main element leaves its commands to the form's own bar.
        let is_filled =
            companion.tag != BAR.tag || owner.values.word("CommandBarLocation") != "None";
        if !dialect.is_edt() {
            return head.with((!is_filled).then(|| Tag::leaf("Autofill", "false")));
        }
        let tag = head.with(identity).with(self.visibility());
        if companion.tag == TOOLTIP.tag {
            let details =
                ext_info("LabelDecorationExtInfo").with(Tag::leaves("horizontalAlign=Left"));
            return tag
                .with(Tag::leaves(
                    "type=Label autoMaxWidth=true autoMaxHeight=true",
                ))
                .with([details]);
        }
        tag.with((companion.tag == BAR.tag).then(|| Tag::leaf("horizontalAlign", "Left")))
            .with(is_filled.then(|| Tag::leaf("autoFill", "true")))
    }

    fn addition(
        &mut self,
        addition: Companion,
        head: Tag,
        identity: Vec<Tag>,
        table: &FormElement,
        name: &str,
    ) -> Tag {
        let itself = FormElement {
            name: name.to_owned(),
            ..FormElement::default()
        };
        let menu = self.companion(MENU, &itself);
        let tooltip = self.companion(TOOLTIP, &itself);
        if !self.dialect.is_edt() {
            let source = Tag::holding(
                "AdditionSource",
                [
                    Tag::leaf("Item", &table.name),
                    Tag::leaf("Type", addition.shows),
                ],
            );
            return head.with([source, menu, tooltip]);
        }
        let details =
            ext_info(&format!("{}ExtInfo", addition.tag)).with(Tag::leaves("autoMaxWidth=true"));
        head.with(self.visibility())
            .with(identity)
            .with([tooltip, menu])
            .with((addition.tag != SEARCH.tag).then(|| Tag::leaf("type", addition.tag)))
            .with([Tag::leaf("source", &table.name), details])
    }
}

/// An element, and for EDT the children that name it.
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

pub(super) fn ext_info(class: &str) -> Tag {
    Tag::new("extInfo").typed(&format!("form:{class}"))
}

/// What a table always spells out, by whether it shows a dynamic list.
fn table_settings(dialect: &Dialect, list_role: Option<Role>) -> Vec<Tag> {
    const NO_DATE: &str = "0001-01-01T00:00:00";
    let undefined = |designer: &str, edt: &str| {
        dialect.pick(
            Tag::new(designer).attribute("xsi:nil", true),
            Tag::new(edt).typed("core:UndefinedValue"),
        )
    };
    let Some(role) = list_role else {
        return vec![undefined("RowFilter", "rowFilter")];
    };
    let has_urls = dialect.version.minor >= 12;
    let parent = undefined("TopLevelParent", "topLevelParent");
    if dialect.is_edt() {
        let details = ext_info("DynamicListTableExtInfo")
            .with(Tag::leaves("autoRefreshPeriod=60"))
            .with([Tag::holding(
                "period",
                Tag::leaves(&format!("startDate={NO_DATE} endDate={NO_DATE}")),
            )])
            .with((role == Role::Folders).then(|| Tag::leaf("choiceFoldersAndItems", "Folders")))
            .with([parent, Tag::leaf("showRoot", "true")])
            .with(has_urls.then(|| Tag::leaf("allowGettingCurrentRowURL", "true")));
        return vec![details];
    }
    let mut tags = Tag::leaves(&format!(
        "AutoRefresh=false AutoRefreshPeriod=60 ChoiceFoldersAndItems={role:?} RestoreCurrentRow=false \
         ShowRoot=true AllowRootChoice=false UpdateOnDataChange=Auto"
    ));
    let period = Tag::holding(
        "Period",
        [Tag::leaf("v8:variant", "Custom").typed("v8:StandardPeriodVariant")],
    );
    tags.push(period.with(Tag::leaves(&format!(
        "v8:startDate={NO_DATE} v8:endDate={NO_DATE}"
    ))));
    tags.push(parent);
    tags.extend(has_urls.then(|| Tag::leaf("AllowGettingCurrentRowURL", "true")));
    tags
}

pub(super) fn handler_tags(dialect: &Dialect, handlers: &[Handler]) -> Vec<Tag> {
    let mut tags = Vec::new();
    for Handler {
        event,
        procedure,
        call,
    } in handlers
    {
        let designer = Tag::leaf("Event", procedure).attribute("name", event);
        let edt = Tag::holding(
            "handlers",
            [Tag::leaf("event", event), Tag::leaf("name", procedure)],
        );
        tags.push(match call.map(|call| format!("{call:?}")) {
            None => dialect.pick(designer, edt),
            Some(call) if dialect.is_edt() => edt
                .typed("form:EventHandlerExtension")
                .with([Tag::leaf("callType", &call)]),
            Some(call) => designer.attribute("callType", call),
        });
    }
    if dialect.is_edt() {
        return tags;
    }
    Vec::from_iter(Tag::holding("Events", tags).unless_empty())
}

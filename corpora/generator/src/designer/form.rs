//! `Form.xml`.

use super::vocabulary::{APP_AND_CFG, INTERFACE, VERSION, XR};
use crate::markup::Markup;
use crate::shared::{ADDITIONS, Ids, XS, XSI};
use crate::spec::{Attribute, Form, Item};
use crate::values::{localized, types};

pub fn form(form: &Form) -> String {
    const SYSTEM: &str = "http://v8.1c.ru/8.1/data-composition-system";
    let composition = format!(
        r#"xmlns:dcscor="{SYSTEM}/core" xmlns:dcssch="{SYSTEM}/schema" xmlns:dcsset="{SYSTEM}/settings""#
    );
    let mut out = Markup::designer();
    out.nest(
        &format!(
            r#"Form xmlns="http://v8.1c.ru/8.3/xcf/logform" {APP_AND_CFG} {composition} {INTERFACE} {XR} {XS} {XSI}{VERSION}"#
        ),
        |out| {
            content(out, form);
            if let Some(base) = &form.base {
                out.nest(&format!("BaseForm{VERSION}"), |out| content(out, base));
            }
        },
    );
    out.finish()
}

fn content(out: &mut Markup, form: &Form) {
    let mut writer = Items {
        ids: Ids::default(),
        form,
    };
    out.nest(
        r#"AutoCommandBar name="ФормаКоманднаяПанель" id="-1""#,
        |out| writer.children(out, &form.bar),
    );
    writer.events(out, &form.handlers);
    writer.children(out, &form.items);
    out.nest("Attributes", |out| {
        for (at, declared) in form.attributes.iter().enumerate() {
            attribute(
                out,
                "Attribute",
                declared,
                form.first_id() + at,
                form.has_main && at == 0,
            );
        }
    });
    if !form.commands.is_empty() {
        out.nest("Commands", |out| {
            for (id, (name, title)) in (form.first_id()..).zip(&form.commands) {
                out.nest(&format!(r#"Command name="{name}" id="{id}""#), |out| {
                    localized(out, "Title", title);
                    localized(out, "ToolTip", title);
                    out.leaf("Action", name);
                });
            }
        });
    }
}

struct Items<'a> {
    ids: Ids,
    form: &'a Form,
}

impl Items<'_> {
    fn head(&mut self, tag: &str, name: &str, ending: &str) -> String {
        format!(r#"{tag} name="{name}{ending}" id="{}""#, self.ids.next())
    }

    fn children(&mut self, out: &mut Markup, items: &[Item]) {
        if !items.is_empty() {
            out.nest("ChildItems", |out| {
                for item in items {
                    self.item(out, item);
                }
            });
        }
    }

    fn events(&self, out: &mut Markup, handlers: &[(&str, String)]) {
        let call = if self.form.base.is_some() {
            r#" callType="After""#
        } else {
            ""
        };
        if !handlers.is_empty() {
            out.nest("Events", |out| {
                for (event, procedure) in handlers {
                    out.leaf(&format!(r#"Event name="{event}"{call}"#), procedure);
                }
            });
        }
    }

    fn item(&mut self, out: &mut Markup, item: &Item) {
        out.nest(&self.head(item.kind, &item.name, ""), |out| {
            let is_table = item.kind == "Table";
            match item.kind {
                "Button" => out.leaves(&format!(
                    "Type=CommandBarButton CommandName={}",
                    item.target
                )),
                "Table" => out.leaf("Representation", "List"),
                _ => {}
            }
            if item.kind != "Button" {
                out.optional("DataPath", &item.target);
            }
            out.optional("Visible", if item.is_hidden { "false" } else { "" });
            out.optional("ReadOnly", if item.is_read_only { "true" } else { "" });
            if !item.title.is_empty() {
                localized(out, "Title", &item.title);
            }
            match item.kind {
                "UsualGroup" => {
                    out.leaf(
                        "Group",
                        if item.is_horizontal {
                            "Horizontal"
                        } else {
                            "Vertical"
                        },
                    );
                    out.leaves("Behavior=Usual Representation=None ShowTitle=false");
                }
                "Pages" => out.leaf("PagesRepresentation", "TabsOnTop"),
                "InputField" | "LabelField" | "CheckBoxField" => {
                    out.leaf("EditMode", "EnterOnInput")
                }
                _ => {}
            }
            if is_table || item.kind.ends_with("Field") || item.kind.ends_with("Decoration") {
                out.leaf(&self.head("ContextMenu", &item.name, "КонтекстноеМеню"), "");
            }
            if is_table {
                out.leaf(
                    &self.head("AutoCommandBar", &item.name, "КоманднаяПанель"),
                    "",
                );
            }
            out.leaf(
                &self.head("ExtendedTooltip", &item.name, "РасширеннаяПодсказка"),
                "",
            );
            if is_table {
                for (tag, ending, shows) in &ADDITIONS {
                    let name = format!("{}{ending}", item.name);
                    out.nest(&self.head(tag, &name, ""), |out| {
                        out.nest("AdditionSource", |out| {
                            out.leaves(&format!("Item={} Type={shows}", item.name))
                        });
                        out.leaf(&self.head("ContextMenu", &name, "КонтекстноеМеню"), "");
                        out.leaf(
                            &self.head("ExtendedTooltip", &name, "РасширеннаяПодсказка"),
                            "",
                        );
                    });
                }
            }
            self.events(out, &item.handlers);
            self.children(out, &item.children);
        });
    }
}

fn attribute(out: &mut Markup, tag: &str, declared: &Attribute, id: usize, is_main: bool) {
    out.nest(
        &format!(r#"{tag} name="{}" id="{id}""#, declared.name),
        |out| {
            if !declared.title.is_empty() {
                localized(out, "Title", &declared.title);
            }
            types(out, "Type", &declared.types);
            out.optional("MainAttribute", if is_main { "true" } else { "" });
            out.optional(
                "SavedData",
                if is_main && declared.holds_saved_data() {
                    "true"
                } else {
                    ""
                },
            );
            let columns = |out: &mut Markup, columns: &[Attribute]| {
                for (id, column) in (1..).zip(columns) {
                    attribute(out, "Column", column, id, false);
                }
            };
            if !declared.columns.is_empty() {
                out.nest("Columns", |out| columns(out, &declared.columns));
            }
            if let Some((table, added)) = &declared.extra_columns {
                out.nest("Columns", |out| {
                    out.nest(&format!(r#"AdditionalColumns table="{table}""#), |out| {
                        columns(out, added)
                    })
                });
            }
            if let Some((main_table, query)) = &declared.list {
                out.nest(r#"Settings xsi:type="DynamicList""#, |out| {
                    out.leaves(&format!(
                        "ManualQuery={} DynamicDataRead=true",
                        query.is_some()
                    ));
                    out.optional("QueryText", query.as_deref().unwrap_or_default());
                    out.leaf("MainTable", main_table);
                    out.leaf("ListSettings", "");
                });
            }
        },
    );
}

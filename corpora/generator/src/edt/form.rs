//! `Form.form`.

use super::values::{CORE, localized, small, types};
use crate::markup::Markup;
use crate::shared::{ADDITIONS, Ids, XSI};
use crate::spec::{Attribute, Form, Item};

const AUTO_SIZE: &str = "autoMaxWidth=true autoMaxHeight=true";

pub fn form(form: &Form) -> String {
    let mut writer = Items {
        ids: Ids::default(),
        form,
    };
    let mut out = Markup::edt();
    out.nest(
        &format!(r#"form:Form {XSI} {CORE} xmlns:form="http://g5.1c.ru/v8/dt/form""#),
        |out| {
            for item in &form.items {
                writer.item(out, item);
            }
            out.nest("autoCommandBar", |out| {
                out.leaves("name=ФормаКоманднаяПанель id=-1");
                for item in &form.bar {
                    writer.item(out, item);
                }
                out.leaves("horizontalAlign=Left autoFill=true");
            });
            writer.handlers(out, &form.handlers);
            out.leaves(
                "saveWindowSettings=true autoTitle=true autoUrl=true group=Vertical \
                 autoFillCheck=true allowFormCustomize=true",
            );
            out.leaves("enabled=true showTitle=true showCloseButton=true");
            for (at, declared) in form.attributes.iter().enumerate() {
                attribute(
                    out,
                    "attributes",
                    declared,
                    form.first_id() + at,
                    form.has_main && at == 0,
                );
            }
            for (id, (name, title)) in (form.first_id()..).zip(&form.commands) {
                out.nest("formCommands", |out| {
                    out.leaf("name", name);
                    localized(out, "title", title);
                    out.leaf("id", &id.to_string());
                    localized(out, "toolTip", title);
                    for_everyone(out, "use");
                    out.nest(
                        r#"action xsi:type="form:FormCommandHandlerContainer""#,
                        |out| {
                            out.nest("handler", |out| out.leaf("name", name));
                        },
                    );
                    out.leaf("currentRowUse", "Auto");
                });
            }
            out.nest("commandInterface", |out| {
                out.leaves("navigationPanel commandBar")
            });
            if let Some(class) = form
                .attributes
                .first()
                .filter(|_| form.has_main)
                .and_then(form_class)
            {
                out.leaf(
                    &format!(r#"extInfo xsi:type="form:{class}FormExtInfo""#),
                    "",
                );
            }
        },
    );
    out.finish()
}

fn form_class(main: &Attribute) -> Option<&'static str> {
    Some(match main.class() {
        "CatalogObject" => "Catalog",
        "DocumentObject" => "Document",
        "DataProcessorObject" => "Object",
        "InformationRegisterRecordManager" => "InformationRegisterManager",
        "ConstantsSet" => "Constants",
        "DynamicList" => "DynamicList",
        _ => return None,
    })
}

fn for_everyone(out: &mut Markup, tag: &str) {
    out.nest(tag, |out| out.leaf("common", "true"));
}

fn path(out: &mut Markup, tag: &str, path: &str) {
    if !path.is_empty() {
        out.nest(&format!(r#"{tag} xsi:type="form:DataPath""#), |out| {
            out.leaf("segments", path)
        });
    }
}

fn details(out: &mut Markup, class: &str, content: impl FnOnce(&mut Markup)) {
    out.nest(
        &format!(r#"extInfo xsi:type="form:{class}ExtInfo""#),
        content,
    );
}

struct Items<'a> {
    ids: Ids,
    form: &'a Form,
}

impl Items<'_> {
    fn name(&mut self, out: &mut Markup, name: &str, ending: &str) {
        out.leaves(&format!("name={name}{ending} id={}", self.ids.next()));
    }

    fn handlers(&self, out: &mut Markup, handlers: &[(&str, String)]) {
        let is_extension = self.form.base.is_some();
        for (event, procedure) in handlers {
            out.nest(
                if is_extension {
                    r#"handlers xsi:type="form:EventHandlerExtension""#
                } else {
                    "handlers"
                },
                |out| {
                    out.leaves(&format!("event={event} name={procedure}"));
                    out.optional("callType", if is_extension { "After" } else { "" });
                },
            );
        }
    }

    fn tooltip(&mut self, out: &mut Markup, owner: &str) {
        out.nest("extendedTooltip", |out| {
            self.name(out, owner, "РасширеннаяПодсказка");
            out.leaves(&format!("type=Label {AUTO_SIZE}"));
            details(out, "LabelDecoration", |out| {
                out.leaf("horizontalAlign", "Left")
            });
        });
    }

    fn tooltip_and_menu(&mut self, out: &mut Markup, owner: &str) {
        self.tooltip(out, owner);
        out.nest("contextMenu", |out| {
            self.name(out, owner, "КонтекстноеМеню");
            out.leaf("autoFill", "true");
        });
    }

    fn item(&mut self, out: &mut Markup, item: &Item) {
        let class = match item.kind {
            "Button" | "Table" => item.kind,
            "LabelDecoration" => "Decoration",
            kind if kind.ends_with("Field") => "FormField",
            _ => "FormGroup",
        };
        out.nest(&format!(r#"items xsi:type="form:{class}""#), |out| {
            self.name(out, &item.name, "");
            if class == "FormGroup" {
                for child in &item.children {
                    self.item(out, child);
                }
            } else {
                localized(out, "title", &item.title);
            }
            out.optional("visible", if item.is_hidden { "" } else { "true" });
            out.leaf("enabled", "true");
            for_everyone(out, "userVisible");
            match class {
                "FormGroup" => self.group(out, item),
                "FormField" => self.field(out, item),
                "Table" => self.table(out, item),
                "Button" => {
                    self.tooltip(out, &item.name);
                    out.leaves(&format!(
                        "commandName={} representation=Auto {AUTO_SIZE} placementArea=UserCmds \
                         representationInContextMenu=Auto",
                        item.target
                    ));
                }
                _ => {
                    self.tooltip_and_menu(out, &item.name);
                    out.leaves(&format!("type=Label {AUTO_SIZE}"));
                    details(out, "LabelDecoration", |out| {
                        out.leaf("horizontalAlign", "Left")
                    });
                }
            }
        });
    }

    fn group(&mut self, out: &mut Markup, item: &Item) {
        localized(out, "title", &item.title);
        self.tooltip(out, &item.name);
        out.leaf("type", item.kind);
        match item.kind {
            "Pages" => details(out, "PagesGroup", |out| {
                out.leaves("pagesRepresentation=TabsOnTop currentRowUse=Auto")
            }),
            "Page" => details(out, "PageGroup", |out| {
                out.leaves("group=Vertical showTitle=true")
            }),
            _ => details(out, item.kind, |out| {
                out.optional("group", if item.is_horizontal { "" } else { "Vertical" });
                out.leaves("showLeftMargin=true united=true throughAlign=Auto currentRowUse=Auto");
            }),
        }
    }

    fn field(&mut self, out: &mut Markup, item: &Item) {
        path(out, "dataPath", &item.target);
        self.handlers(out, &item.handlers);
        self.tooltip_and_menu(out, &item.name);
        out.leaf("type", item.kind);
        out.optional("readOnly", if item.is_read_only { "true" } else { "" });
        out.leaves(
            "editMode=EnterOnInput showInHeader=true headerHorizontalAlign=Left showInFooter=true",
        );
        details(out, item.kind, |out| match item.kind {
            "InputField" => out.leaves(&format!(
                "{AUTO_SIZE} wrap=true chooseType=true typeDomainEnabled=true textEdit=true"
            )),
            "LabelField" => out.leaves(AUTO_SIZE),
            _ => {}
        });
    }

    fn table(&mut self, out: &mut Markup, item: &Item) {
        path(out, "dataPath", &item.target);
        out.leaf("titleLocation", "None");
        for child in &item.children {
            self.item(out, child);
        }
        out.nest("autoCommandBar", |out| {
            self.name(out, &item.name, "КоманднаяПанель");
            out.leaves("horizontalAlign=Left autoFill=true");
        });
        self.handlers(out, &item.handlers);
        for (tag, ending, _) in ADDITIONS {
            let name = format!("{}{ending}", item.name);
            out.nest(&small(tag), |out| {
                self.name(out, &name, "");
                self.tooltip_and_menu(out, &name);
                out.optional(
                    "type",
                    if tag == "SearchStringAddition" {
                        ""
                    } else {
                        tag
                    },
                );
                out.leaf("source", &name);
                details(out, tag, |out| out.leaf("autoMaxWidth", "true"));
            });
        }
        self.tooltip_and_menu(out, &item.name);
        out.leaves(&format!(
            "changeRowSet=true changeRowOrder=true {AUTO_SIZE} autoMaxRowsCount=true \
             selectionMode=MultiRow header=true"
        ));
        out.leaves(
            "headerHeight=1 footerHeight=1 horizontalScrollBar=AutoUse verticalScrollBar=AutoUse \
             horizontalLines=true verticalLines=true",
        );
        out.leaves(
            "searchOnInput=Auto initialListView=Auto horizontalStretch=true verticalStretch=true",
        );
        if self
            .form
            .attributes
            .iter()
            .any(|attribute| attribute.list.is_some() && attribute.name == item.target)
        {
            details(out, "DynamicListTable", |out| {
                out.leaves("autoRefreshPeriod=60 showRoot=true")
            });
        }
    }
}

fn attribute(out: &mut Markup, tag: &str, declared: &Attribute, id: usize, is_main: bool) {
    out.nest(tag, |out| {
        out.leaf("name", &declared.name);
        localized(out, "title", &declared.title);
        out.leaf("id", &id.to_string());
        types(out, "valueType", &declared.types);
        for_everyone(out, "view");
        for_everyone(out, "edit");
        out.optional("main", if is_main { "true" } else { "" });
        out.optional(
            "savedData",
            if is_main && declared.holds_saved_data() {
                "true"
            } else {
                ""
            },
        );
        let columns = |out: &mut Markup, columns: &[Attribute]| {
            for (id, column) in (1..).zip(columns) {
                attribute(out, "columns", column, id, false);
            }
        };
        columns(out, &declared.columns);
        if let Some((table, added)) = &declared.extra_columns {
            out.nest("additionalColumns", |out| {
                path(out, "tablePath", table);
                columns(out, added);
            });
        }
        if let Some((main_table, query)) = &declared.list {
            details(out, "DynamicList", |out| {
                out.optional("queryText", query.as_deref().unwrap_or_default());
                out.leaves(&format!(
                    "mainTable={main_table} dynamicDataRead=true autoFillAvailableFields=true"
                ));
                out.optional("customQuery", if query.is_some() { "true" } else { "" });
                out.leaves("autoSaveUserSettings=true getInvisibleFieldPresentations=true");
            });
        }
    });
}

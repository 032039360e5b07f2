//! Descriptors of a Configurator dump.

mod form;
mod vocabulary;

use self::vocabulary::{APP_AND_CFG, INTERFACE, VERSION, XR};
use crate::markup::{File, Markup};
use crate::shared::{CONTAINED_CLASSES, Identity, V8, XS, XSI, plural};
use crate::spec::{Body, Object, Predefined, Value};
use crate::values::{localized, types};
use crate::{properties, shared};

pub fn root(configuration: &Object) -> Vec<File> {
    let identity = Identity::new(&configuration.name, configuration.kind, &configuration.name);
    vec![(
        "Configuration.xml".to_owned(),
        descriptor(configuration, "", &identity),
    )]
}

pub fn object(object: &Object, configuration: &str, is_flat: bool) -> Vec<File> {
    let mut files = Vec::new();
    add_files(
        object,
        "",
        &Identity::new(configuration, object.kind, &object.name),
        "",
        is_flat,
        &mut files,
    );
    files
}

fn has_own_file(owner: &str, kind: &str) -> bool {
    owner == "Configuration" || matches!(kind, "Form" | "Template" | "Subsystem")
}

fn add_files(
    object: &Object,
    owner: &str,
    identity: &Identity,
    folder: &str,
    is_flat: bool,
    files: &mut Vec<File>,
) {
    let stem = if is_flat {
        identity.path.clone()
    } else {
        format!("{folder}{}/{}", plural(object.kind), object.name)
    };
    let beside = |name: &str| {
        if is_flat {
            format!("{stem}.{}", name.replace('/', "."))
        } else {
            format!("{stem}/Ext/{name}")
        }
    };
    if owner.is_empty() || has_own_file(owner, object.kind) {
        files.push((format!("{stem}.xml"), descriptor(object, owner, identity)));
    }
    for (tag, text) in &object.modules {
        let name = format!(
            "{}{tag}.{}",
            if object.kind.ends_with("Form") {
                "Form/"
            } else {
                ""
            },
            if is_flat { "txt" } else { "bsl" }
        );
        files.push((
            beside(&name),
            format!("\u{feff}{}", text.replace('\n', "\r\n")),
        ));
    }
    match &object.body {
        Body::Form(body) => files.push((beside("Form.xml"), form::form(body))),
        Body::Schema(body) => files.push((
            beside("Template.xml"),
            shared::schema(Markup::designer(), body),
        )),
        Body::Rights(body) => files.push((
            beside("Rights.xml"),
            shared::rights(Markup::designer(), VERSION, body),
        )),
        Body::None => {}
    }
    if !object.predefined.is_empty() {
        let mut out = Markup::designer();
        let head = format!(
            r#"PredefinedData xmlns="http://v8.1c.ru/8.3/xcf/predef" {V8} {XR} {XS} {XSI} xsi:type="CatalogPredefinedItems"{VERSION}"#
        );
        out.nest(&head, |out| predefined(out, &object.predefined, identity));
        files.push((beside("Predefined.xml"), out.finish()));
    }
    if let Some(help) = &object.help {
        let mut out = Markup::designer();
        out.nest(
            &format!(r#"Help xmlns="http://v8.1c.ru/8.3/xcf/extrnprops" {XS} {XSI}{VERSION}"#),
            |out| {
                out.leaf("Page", "ru");
            },
        );
        files.extend([
            (beside("Help.xml"), out.finish()),
            (beside("Help/ru.html"), shared::help_page(help)),
        ]);
    }
    for child in object
        .children
        .iter()
        .filter(|child| has_own_file(object.kind, child.kind) || !child.modules.is_empty())
    {
        add_files(
            child,
            object.kind,
            &identity.child(child.kind, &child.name),
            &format!("{stem}/"),
            is_flat,
            files,
        );
    }
}

fn descriptor(object: &Object, owner: &str, identity: &Identity) -> String {
    let namespaces =
        r#"xmlns:xen="http://v8.1c.ru/8.3/xcf/enums" xmlns:xpr="http://v8.1c.ru/8.3/xcf/predef""#;
    let commands = r#"xmlns:cmi="http://v8.1c.ru/8.2/managed-application/cmi""#;
    let head = format!(
        r#"MetaDataObject xmlns="http://v8.1c.ru/8.3/MDClasses" {APP_AND_CFG} {commands} {INTERFACE} {namespaces} {XR} {XS} {XSI}{VERSION}"#
    );
    let mut out = Markup::designer();
    out.nest(&head, |out| node(out, object, owner, identity));
    out.finish()
}

fn node(out: &mut Markup, object: &Object, owner: &str, identity: &Identity) {
    out.nest(
        &format!(r#"{} uuid="{}""#, object.kind, identity.uuid()),
        |out| {
            if object.adopted_from.is_some()
                || object.kind == "Configuration"
                || !properties::produced_types(object.kind)[0].is_empty()
            {
                out.nest("InternalInfo", |out| internal_info(out, object, identity));
            }
            out.nest("Properties", |out| {
                all_properties(out, object, owner, identity)
            });
            if properties::child_kinds(object.kind).next().is_some() {
                out.nest("ChildObjects", |out| {
                    for child in properties::child_kinds(object.kind)
                        .flat_map(|kind| object.children_of(kind))
                    {
                        if has_own_file(object.kind, child.kind) {
                            out.leaf(child.kind, &child.name);
                        } else {
                            node(
                                out,
                                child,
                                object.kind,
                                &identity.child(child.kind, &child.name),
                            );
                        }
                    }
                });
            }
        },
    );
}

fn internal_info(out: &mut Markup, object: &Object, identity: &Identity) {
    let parts: Vec<_> = identity.path.split('.').collect();
    let names = parts
        .iter()
        .skip(1)
        .step_by(2)
        .copied()
        .collect::<Vec<_>>()
        .join(".");
    for category in properties::produced_types(object.kind)[0].split_whitespace() {
        let owner = if category == parts[0] { "" } else { parts[0] };
        out.nest(
            &format!(r#"xr:GeneratedType name="{owner}{category}.{names}" category="{category}""#),
            |out| {
                out.leaf("xr:TypeId", &identity.id(category));
                out.leaf("xr:ValueId", &identity.id(&format!("{category} value")));
            },
        );
    }
    if object.kind == "Configuration" {
        for class in &CONTAINED_CLASSES {
            out.nest("xr:ContainedObject", |out| {
                out.leaves(&format!(
                    "xr:ClassId={class} xr:ObjectId={}",
                    identity.id(class)
                ))
            });
        }
    }
    if object.adopted_from.is_some() && !object.types.is_empty() {
        out.nest("xr:PropertyState", |out| {
            out.leaves("xr:Property=Type xr:State=MultiState")
        });
    }
    if object.adopted_from.is_some() && matches!(object.body, Body::Form(_)) {
        out.nest("xr:PropertyState", |out| {
            out.leaves("xr:Property=Form xr:State=Extended")
        });
    }
    if object.adopted_from.is_some() && object.kind != "Form" {
        for (tag, _) in &object.modules {
            out.nest("xr:PropertyState", |out| {
                out.leaves(&format!("xr:Property={tag} xr:State=Extended"))
            });
        }
    }
}

fn all_properties(out: &mut Markup, object: &Object, owner: &str, identity: &Identity) {
    let stub_of = if object.kind != "Configuration" {
        object.adopted_from.as_ref()
    } else {
        None
    };
    if object.adopted_from.is_some() {
        out.leaf("ObjectBelonging", "Adopted");
    }
    out.leaf("Name", &object.name);
    if stub_of.is_none() {
        localized(out, "Synonym", &object.title);
    }
    property(out, object, "Comment", "");
    if let Some(base) = stub_of {
        out.leaf("ExtendedConfigurationObject", &identity.uuid_in(base));
        if !object.types.is_empty() {
            out.nest(r#"Type xsi:type="xr:ExtendedProperty""#, |out| {
                types(out, r#"xr:CheckValue xsi:type="v8:TypeDescription""#, &[]);
                types(
                    out,
                    r#"xr:ExtendValue xsi:type="v8:TypeDescription""#,
                    &object.types,
                );
            });
        }
    }
    for (tag, default) in properties::designer(owner, properties::table_of(object)) {
        if stub_of.is_none() || object.property(tag).is_some() || tag == "FormType" {
            property(out, object, tag, default);
        }
    }
}

fn property(out: &mut Markup, object: &Object, tag: &str, default: &str) {
    let by_string = (tag == "InputByString").then(|| properties::input_by_string(object));
    match (tag, object.property(tag).or(by_string.as_ref())) {
        ("Type", _) => types(out, tag, &object.types),
        ("UsePurposes", _) => {
            out.nest(tag, |out| {
                out.leaf(
                    r#"v8:Value xsi:type="app:ApplicationUsePurpose""#,
                    "PlatformApplication",
                )
            });
        }
        (_, Some(Value::Word(word))) => out.leaf(tag, word),
        (_, Some(Value::Text(text))) => localized(out, tag, text),
        (_, Some(Value::Types(listed))) => types(out, tag, listed),
        (_, Some(Value::References(references))) => {
            out.nest(tag, |out| {
                for one in references {
                    reference(out, object.kind, tag, one);
                }
            });
        }
        (_, None) if default == "~" => out.leaf(&format!(r#"{tag} xsi:nil="true""#), ""),
        (_, None) => out.leaf(tag, default),
    }
}

fn reference(out: &mut Markup, kind: &str, tag: &str, reference: &str) {
    match (kind, tag) {
        (_, "InputByString") => out.leaf("xr:Field", reference),
        ("FunctionalOption", _) => out.leaf("xr:Object", reference),
        ("CommonAttribute", _) => {
            out.nest("xr:Item", |out| {
                out.leaves(&format!(
                    "xr:Metadata={reference} xr:Use=Use xr:ConditionalSeparation"
                ))
            });
        }
        _ => out.leaf(r#"xr:Item xsi:type="xr:MDObjectRef""#, reference),
    }
}

fn predefined(out: &mut Markup, items: &[Predefined], owner: &Identity) {
    for item in items {
        out.nest(&format!(r#"Item id="{}""#, owner.id(&item.name)), |out| {
            out.leaf("Name", &item.name);
            out.leaf("Code", &item.code);
            out.leaf("Description", &item.description);
            out.leaf("IsFolder", &(!item.children.is_empty()).to_string());
            if !item.children.is_empty() {
                out.nest("ChildItems", |out| predefined(out, &item.children, owner));
            }
        });
    }
}

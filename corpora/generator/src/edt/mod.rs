//! Descriptors of an EDT project.

mod form;
mod values;

use self::values::{CORE, localized, small, type_name, types};
use crate::markup::{File, Markup};
use crate::shared::{CONTAINED_CLASSES, Identity, XSI, plural};
use crate::spec::{Body, Object, Predefined, Value};
use crate::{properties, shared};

pub fn root(configuration: &Object) -> Vec<File> {
    let base = configuration
        .adopted_from
        .as_ref()
        .map(|base| format!("Base-Project: {base}\n"));
    let mut project = Markup::edt_with_tabs();
    project.nest("projectDescription", |out| {
        out.leaves(&format!("name={} comment projects", configuration.name));
        out.nest("buildSpec", |out| {
            out.nest("buildCommand", |out| {
                out.leaves("name=org.eclipse.xtext.ui.shared.xtextBuilder arguments")
            });
        });
        let nature = if base.is_some() {
            "V8ExtensionNature"
        } else {
            "V8ConfigurationNature"
        };
        out.nest("natures", |out| {
            out.leaves(&format!(
                "nature=org.eclipse.xtext.ui.shared.xtextNature \
                 nature=com._1c.g5.v8.dt.core.{nature}"
            ));
        });
    });
    let identity = Identity::new(&configuration.name, configuration.kind, &configuration.name);
    vec![
        (".project".to_owned(), project.finish()),
        (
            "DT-INF/PROJECT.PMF".to_owned(),
            format!(
                "Manifest-Version: 1.0\nRuntime-Version: 8.3.27\n{}",
                base.unwrap_or_default()
            ),
        ),
        (
            "src/Configuration/Configuration.mdo".to_owned(),
            descriptor(configuration, &identity),
        ),
    ]
}

pub fn object(object: &Object, configuration: &str) -> Vec<File> {
    let mut files = Vec::new();
    if object.kind != "Language" {
        add_files(
            object,
            &Identity::new(configuration, object.kind, &object.name),
            "src",
            &mut files,
        );
    }
    files
}

fn add_files(object: &Object, identity: &Identity, parent: &str, files: &mut Vec<File>) {
    let folder = format!("{parent}/{}/{}", plural(object.kind), object.name);
    if parent == "src" || object.kind == "Subsystem" {
        files.push((
            format!("{folder}/{}.mdo", object.name),
            descriptor(object, identity),
        ));
    }
    match &object.body {
        Body::Form(body) => {
            files.push((format!("{folder}/Form.form"), form::form(body)));
            files.extend(
                body.base
                    .iter()
                    .map(|base| (format!("{folder}/BaseForm/Form.form"), form::form(base))),
            );
        }
        Body::Schema(body) => files.push((
            format!("{folder}/Template.dcs"),
            shared::schema(Markup::edt_with_tabs(), body),
        )),
        Body::Rights(body) => files.push((
            format!("{folder}/Rights.rights"),
            shared::rights(Markup::edt_with_tabs(), "", body),
        )),
        Body::None => {}
    }
    files.extend(
        object
            .modules
            .iter()
            .map(|(tag, text)| (format!("{folder}/{tag}.bsl"), text.clone())),
    );
    files.extend(
        object
            .help
            .iter()
            .map(|help| (format!("{folder}/Help/ru.html"), shared::help_page(help))),
    );
    for child in &object.children {
        add_files(
            child,
            &identity.child(child.kind, &child.name),
            &folder,
            files,
        );
    }
}

fn descriptor(object: &Object, identity: &Identity) -> String {
    const MODEL: &str = "http://g5.1c.ru/v8/dt/metadata/mdclass";
    let extension = if object.adopted_from.is_some() {
        format!(r#" xmlns:mdclassExtension="{MODEL}/extension""#)
    } else {
        String::new()
    };
    let mut out = Markup::edt();
    node(
        &mut out,
        &format!(
            r#"mdclass:{} {XSI} {CORE} xmlns:mdclass="{MODEL}"{extension}"#,
            object.kind
        ),
        object,
        "",
        identity,
    );
    out.finish()
}

fn node(out: &mut Markup, head: &str, object: &Object, owner: &str, identity: &Identity) {
    let is_root = object.kind == "Configuration";
    let stub_of = if !is_root {
        object.adopted_from.as_ref()
    } else {
        None
    };
    let extended = stub_of
        .map(|base| {
            format!(
                r#" extendedConfigurationObject="{}""#,
                identity.uuid_in(base)
            )
        })
        .unwrap_or_default();
    out.nest(
        &format!(r#"{head} uuid="{}"{extended}"#, identity.uuid()),
        |out| {
            produced_types(out, object.kind, identity);
            out.leaf("name", &object.name);
            localized(out, "synonym", &object.title);
            property(out, object, owner, "comment", identity);
            if object.adopted_from.is_some() {
                out.leaf("objectBelonging", "Adopted");
                extension(out, object);
            }
            if is_root {
                for class in &CONTAINED_CLASSES {
                    out.leaf(
                        &format!(
                            r#"containedObjects classId="{class}" objectId="{}""#,
                            identity.id(class)
                        ),
                        "",
                    );
                }
            }
            for tag in properties::edt(owner, properties::table_of(object))
                .filter(|tag| stub_of.is_none() || object.property(tag).is_some())
            {
                property(out, object, owner, tag, identity);
            }
            for child in
                properties::child_kinds(object.kind).flat_map(|kind| object.children_of(kind))
            {
                let tag = small(&plural(child.kind));
                match (object.kind, child.kind) {
                    ("Configuration", "Language") => {
                        node(
                            out,
                            &tag,
                            child,
                            object.kind,
                            &Identity::new(&object.name, child.kind, &child.name),
                        );
                    }
                    ("Configuration", _) => {
                        out.leaf(&tag, &format!("{}.{}", child.kind, child.name))
                    }
                    ("Subsystem", _) => out.leaf(&tag, &child.name),
                    _ => node(
                        out,
                        &tag,
                        child,
                        object.kind,
                        &identity.child(child.kind, &child.name),
                    ),
                }
            }
            if let ("Subsystem", Some((parent, _))) =
                (object.kind, identity.path.rsplit_once(".Subsystem."))
            {
                out.leaf("parentSubsystem", parent);
            }
        },
    );
}

fn produced_types(out: &mut Markup, kind: &str, identity: &Identity) {
    let categories = properties::produced_types(kind)[1];
    if categories.is_empty() {
        return;
    }
    out.nest("producedTypes", |out| {
        for category in categories.split_whitespace() {
            let tag = match category {
                "DefinedType" => "Container",
                "TabularSection" => "Object",
                "TabularSectionRow" => "Row",
                other => other,
            };
            out.leaf(
                &format!(
                    r#"{}Type typeId="{}" valueTypeId="{}""#,
                    small(tag),
                    identity.id(category),
                    identity.id(&format!("{category} value"))
                ),
                "",
            );
        }
    });
}

fn extension(out: &mut Markup, object: &Object) {
    let class = match object.kind {
        "Attribute" => "BasicFeature",
        "Form" => "BasicForm",
        "TabularSection" | "EnumValue" => "MdObject",
        kind => kind,
    };
    out.nest(
        &format!(r#"extension xsi:type="mdclassExtension:{class}Extension""#),
        |out| {
            if object.kind == "Configuration" {
                return out.leaf("defaultLanguage", "Checked");
            }
            out.leaf("extendedConfigurationObject", "Checked");
            for (tag, _) in object
                .properties
                .iter()
                .filter(|(_, value)| matches!(value, Value::Word(_)))
            {
                out.leaf(&small(tag), "Checked");
            }
            if matches!(object.body, Body::Form(_)) {
                out.leaf("form", "Extended");
            }
            if object.kind != "Form" {
                for (tag, _) in &object.modules {
                    out.leaf(&small(tag), "Extended");
                }
            }
            if !object.types.is_empty() {
                let added = |out: &mut Markup, one| {
                    out.nest("types", |out| {
                        out.leaves(&format!("state=Extended type={}", type_name(one)))
                    })
                };
                out.nest("typeExtension", |out| {
                    for one in &object.types {
                        added(out, one);
                    }
                });
            }
        },
    );
}

fn property(out: &mut Markup, object: &Object, owner: &str, tag: &str, identity: &Identity) {
    let default = properties::designer(owner, properties::table_of(object))
        .find(|(known, _)| known.eq_ignore_ascii_case(tag));
    let unset = if tag == "inputByString" {
        properties::input_by_string(object)
    } else {
        Value::Word(default.map_or("", |(_, word)| word).to_owned())
    };
    match (tag, object.property(tag).unwrap_or(&unset)) {
        ("type", _) => types(out, tag, &object.types),
        ("usePurposes", _) => out.leaf(tag, "PersonalComputer"),
        ("help", _) if object.help.is_some() => {
            out.nest(tag, |out| out.nest("pages", |out| out.leaf("lang", "ru")))
        }
        ("predefined", _) if !object.predefined.is_empty() => {
            out.nest(tag, |out| {
                predefined(out, "items", &object.predefined, identity)
            });
        }
        (_, Value::Word(word)) if word == "~" => {
            out.leaf(&format!(r#"{tag} xsi:type="core:UndefinedValue""#), "")
        }
        (_, Value::Word(word)) if word.starts_with("Version8") => {
            out.leaf(tag, &word["Version".len()..].replace('_', "."))
        }
        (_, Value::Word(word)) if properties::is_omitted_by_edt(tag, word) => {}
        (_, Value::Word(word)) => out.leaf(tag, word),
        (_, Value::Text(text)) => localized(out, tag, text),
        (_, Value::Types(listed)) => types(out, tag, listed),
        (_, Value::References(references)) if object.kind == "CommonAttribute" => {
            for reference in references {
                out.nest(tag, |out| {
                    out.leaves(&format!("metadata={reference} use=Use"))
                });
            }
        }
        (_, Value::References(references)) => {
            for reference in references {
                out.leaf(tag, reference);
            }
        }
    }
}

fn predefined(out: &mut Markup, tag: &str, items: &[Predefined], owner: &Identity) {
    for item in items {
        out.nest(&format!(r#"{tag} id="{}""#, owner.id(&item.name)), |out| {
            out.leaf("name", &item.name);
            out.leaf("description", &item.description);
            out.nest(r#"code xsi:type="core:StringValue""#, |out| {
                out.leaf("value", &item.code)
            });
            out.optional(
                "isFolder",
                if item.children.is_empty() { "" } else { "true" },
            );
            predefined(out, "content", &item.children, owner);
        });
    }
}

//! From the description of an object to its files, which the editor's writers spell.

mod bodies;
mod forms;
mod things;
mod values;

use onecarta_editor::Address;
use onecarta_editor::write::{self, Dialect, NewFile, Thing, Writer, form_files, predefined};
use onecarta_indexer::model::{Kind, ModuleKind};

use self::things::{id, kind_of, thing};
use crate::spec::{Body, Object};

/// Those of the root, which takes only the kinds and names of its children, and its languages.
pub fn of_root(dialect: &Dialect, root: &Object) -> Vec<NewFile> {
    let address = Address::object(Kind::Configuration, &root.name);
    let writer = Writer {
        dialect,
        ids: &|address, purpose| id(&root.name, address, purpose),
    };
    let mut files = vec![writer.descriptor(&address, &thing(dialect, &address, root))];
    if dialect.is_edt() {
        let base = root.adopted_from.as_deref();
        files.extend(write::bodies::edt_project(
            dialect,
            &root.name,
            onecarta_indexer::model::Kind::Configuration,
            base,
        ));
    }
    files
}

pub fn of_object(dialect: &Dialect, configuration: &str, object: &Object) -> Vec<NewFile> {
    let address = Address::object(kind_of(object), &object.name);
    let writer = Writer {
        dialect,
        ids: &|address, purpose| id(configuration, address, purpose),
    };
    let mut files = Vec::new();
    add_files(
        writer,
        &address,
        object,
        &thing(dialect, &address, object),
        &mut files,
    );
    files
}

fn add_files(
    writer: Writer<'_>,
    address: &Address,
    object: &Object,
    thing: &Thing,
    files: &mut Vec<NewFile>,
) {
    let dialect = writer.dialect;
    let place = address.place(dialect.format);
    if address.has_own_descriptor(dialect.format) {
        files.push(writer.descriptor(address, thing));
    }
    for module in ModuleKind::of(thing.kind) {
        if let Some((_, text)) = object.modules.iter().find(|(tag, _)| *tag == module.tag()) {
            files.push(dialect.module(place.module(thing.kind, *module), text));
        }
    }
    match &object.body {
        Body::Form(form) => files.extend(form_files(dialect, &place, &forms::form(form))),
        Body::Schema(schema) => files.push(bodies::schema(dialect, address, schema)),
        Body::Rights(rights) => files.push(bodies::rights(dialect, address, rights)),
        Body::None => {}
    }
    files.extend(predefined::file(dialect, writer.ids, address, thing));
    files.extend(write::bodies::help_list(dialect, address, thing));
    files.extend(
        object
            .help
            .iter()
            .map(|text| bodies::help_page(dialect, &place, text)),
    );

    for (member, described) in object.children.iter().zip(&thing.children) {
        add_files(
            writer,
            &address.child(described.kind, &member.name),
            member,
            described,
            files,
        );
    }
}

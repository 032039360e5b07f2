//! Mentions in an XML file. What a text means depends on the element that has it.

use onecarta_indexer::model::name::is_either;
use onecarta_indexer::model::{Form, Kind, Schema};
use onecarta_indexer::resolve::{Fields, FormContext, Typed, member_named};
use onecarta_indexer::store::Snapshot;
use onecarta_query::Result;
use onecarta_query::form::merged_form;
use uuid::Uuid;

use super::found::Mentions;
use super::in_forms::{in_path, is_handler, path_of_holder, path_start};
use super::in_queries::in_query;
use super::in_rights::{in_condition, in_restricted_field};
use super::sought::Sought;
use super::words::chain_before;
use crate::files::SourceFile;
use crate::locate::name_of;
use crate::subject::Declared;
use crate::xml::{Document, Element, Passage};

/// One file, with what the snapshot knows of it.
struct Reading<'a> {
    snapshot: &'a Snapshot,
    sought: &'a Sought,
    /// The innermost thing that the file belongs to.
    owner: Option<&'a Declared<'a>>,
    root: Element<'a>,
    form: Option<FormContext<'a>>,
    /// The dynamic list, if the file is its settings.
    settings_of: Option<&'a str>,
    schema: Option<Fields<'a>>,
}

pub fn in_xml(
    snapshot: &Snapshot,
    sought: &Sought,
    file: &SourceFile,
    owner: Option<&Declared<'_>>,
    document: &Document<'_>,
) -> Result<Mentions> {
    let mut form: Option<Form> = None;
    let mut schema: Option<Schema> = None;
    // A document's form reaches a register by its path too.
    let can_be_in_path = sought.is_data() || sought.kind().is_some_and(Kind::is_register);
    if let Some(owner) = owner.filter(|_| can_be_in_path) {
        if owner.node.kind.is_form() {
            form = merged_form(snapshot, owner.id, owner.node)?;
        } else if owner.node.kind.is_template() {
            let mut bodies = snapshot.bodies::<Schema>(owner.id, owner.node)?.into_iter();
            schema = bodies
                .find(|(layer, _)| *layer == file.layer)
                .map(|(_, body)| body);
        }
    }
    let reading = Reading {
        snapshot,
        sought,
        owner,
        root: document.root(),
        form: owner
            .zip(form.as_ref())
            .map(|(owner, form)| FormContext::new(snapshot, owner.object, form)),
        settings_of: file
            .path
            .split("/Attributes/")
            .nth(1)
            .and_then(|rest| rest.split('/').next()),
        schema: schema
            .as_ref()
            .map(|schema| Fields::of_schema(snapshot, schema)),
    };

    let mut found = Mentions::default();
    let mut read_up_to = 0;
    for hit in sought.spelling.hits(document.text) {
        if hit.start < read_up_to {
            continue;
        }
        let element = document.element_at(hit.start);
        if let Some((key, passage)) = passage_at(element, hit.start) {
            read_up_to = passage.range().end;
            let in_passage = reading.passage(element, key, &passage.text());
            found.absorb(in_passage, passage.in_file());
        }
    }
    Ok(found)
}

/// An attribute's key and value, or the element's text with no key.
fn passage_at(element: Element<'_>, offset: usize) -> Option<(&str, Passage<'_>)> {
    let text = (!element.has_children()).then(|| ("", element.content()));
    let mut all = element.attributes().chain(text);
    all.find(|(_, passage)| passage.range().contains(&offset))
}

fn has_parent(element: Element<'_>, names: &[&str]) -> bool {
    element
        .parent()
        .is_some_and(|parent| names.contains(&parent.name()))
}

/// A text for people, or a string value, which may say anything.
pub fn is_prose(element: Element<'_>) -> bool {
    let parent = element.parent();
    let is_translation =
        parent.is_some_and(|parent| parent.child("lang").or(parent.child("key")).is_some());
    let is_string = element.type_name() == "string"
        || parent.is_some_and(|parent| parent.type_name() == "StringValue");
    match element.name() {
        "Comment" | "comment" | "Description" | "description" | "Key" | "key" => true,
        "content" | "value" if is_translation && !has_parent(element, &["ScheduledJob"]) => true,
        // A link's path is typed as a string.
        "DataPath" => false,
        _ => is_string,
    }
}

impl Reading<'_> {
    fn passage(&self, element: Element<'_>, key: &str, text: &str) -> Mentions {
        let sought = self.sought;
        let is_in_rights = self.root.is("Rights");
        let is_of_form = self.owner.is_some_and(|owner| owner.node.kind.is_form());
        let path_start = match key {
            "" => path_start(element, self.settings_of),
            "table" => Some(String::new()),
            _ => None,
        };
        match (key, element.name()) {
            ("", "QueryText" | "queryText" | "query") => in_query(self.snapshot, sought, text),
            ("", "condition") if is_in_rights => in_condition(self.snapshot, sought, element, text),
            ("", "field") if is_in_rights => in_restricted_field(sought, element, text),
            _ => match (path_start.filter(|_| is_of_form), &self.form) {
                (Some(start), Some(form)) => in_path(form, sought, &start, text),
                (Some(_), None) => Mentions::default(),
                (None, _) => self.names(element, key, text),
            },
        }
    }

    fn names(&self, element: Element<'_>, key: &str, text: &str) -> Mentions {
        let sought = self.sought;
        let mut found = Mentions::default();
        for word in sought.spelling.words(text) {
            let chain = chain_before(text, word.start);
            let is_whole = word.len() == text.trim().len();
            let before = &text[..word.start];
            if key.is_empty() && is_prose(element) {
                found
                    .doubtful
                    .extend(sought.ends_full_name(text, &word).then_some(word.start));
                continue;
            }
            let is_meant = match sought.kind() {
                None => is_whole && self.is_own_handler(element),
                Some(Kind::StyleItem) => before == "style:",
                Some(Kind::CommonPicture) => key == "ref" && before == "v8ui:",
                Some(Kind::Role) => is_whole && key == "name" && element.is("Value"),
                Some(Kind::CommonModule) => {
                    self.is_call_in_schema(element, &chain, &text[word.end..])
                }
                Some(_) => self.is_field_after(element, key, &chain, &text[word.clone()]),
            };
            if is_meant || sought.ends_full_name(text, &word) && !self.is_schema_field(&chain) {
                found.add_use(word);
            }
        }
        found
    }

    /// A form, a service and a route map name methods of their own module.
    fn is_own_handler(&self, element: Element<'_>) -> bool {
        const OF_SERVICES: [&str; 3] = ["Handler", "ProcedureName", "ReceiveMessageProcessing"];
        let is_own = self
            .owner
            .is_some_and(|owner| owner.address == self.sought.address);
        is_own
            && (is_handler(element)
                || OF_SERVICES
                    .iter()
                    .any(|tag| tag.eq_ignore_ascii_case(element.name())))
    }

    fn is_call_in_schema(&self, element: Element<'_>, chain: &[&str], after: &str) -> bool {
        let is_call = after.starts_with('.') && after.contains('(');
        is_call && chain.is_empty() && element.name().to_lowercase().ends_with("expression")
    }

    fn is_schema_field(&self, chain: &[&str]) -> bool {
        let fields = self.schema.as_ref().zip(chain.first());
        fields.is_some_and(|(fields, first)| fields.field(first).is_some())
    }

    /// A field that is reached from a schema's field, or that a choice parameter filters by.
    fn is_field_after(&self, element: Element<'_>, key: &str, chain: &[&str], name: &str) -> bool {
        let Some((first, between)) = chain.split_first().filter(|_| self.sought.is_data()) else {
            return false;
        };
        let is_parameter_name = key == "name" || element.name().eq_ignore_ascii_case("name");
        let start = if is_parameter_name && is_either(first, "Отбор", "Filter") {
            self.chosen_value(element)
        } else {
            let field = self.schema.as_ref().and_then(|fields| fields.field(first));
            field.map(|field| field.column.value.clone())
        };
        let mut steps = between.iter().chain([&name]);
        let reached = start.and_then(|start| {
            steps.try_fold(start, |value, name| {
                Some(member_named(self.snapshot, &value, name)?.value)
            })
        });
        reached
            .and_then(|value| value.field)
            .is_some_and(|field| self.sought.is(field))
    }

    /// That of the field or the form's element which has this choice parameter.
    fn chosen_value(&self, element: Element<'_>) -> Option<Typed<'_>> {
        if let Some(form) = &self.form {
            return Some(form.resolve(&path_of_holder(element)?).ok()?.value);
        }
        let declaration = element.ancestors().find_map(|one| one.attribute("uuid"))?;
        let uuid = Uuid::try_parse(declaration.raw).ok()?;
        let mut node = self
            .owner?
            .object
            .descendants()
            .find(|node| node.has_uuid(uuid))?;
        let is_standard =
            |one: &Element<'_>| one.is("StandardAttribute") || one.is("standardAttributes");
        if let Some(standard) = element.ancestors().find(is_standard) {
            node = node.child(Kind::StandardAttribute, &name_of(standard))?;
        }
        Some(Typed::of_field(node))
    }
}

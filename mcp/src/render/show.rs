//! `show` as text.

use onecarta_indexer::non_empty;
use onecarta_query::Answer;
use onecarta_query::code::{Interceptor, Method};
use onecarta_query::show::{Description, Member, Role, Support, SupportStatus};
use onecarta_query::view::PropertyValue;

use super::page::{Page, Render};
use super::phrases::{join, mark, other_origin, problems, property_text, quoted, short_types};
use super::references::link_row;

/// Properties are packed into lines of about this many letters.
const LINE_WIDTH: usize = 110;

impl Render for Answer<Description> {
    fn render(&self, page: &mut Page) {
        let description = &self.result;
        let own = &description.member;
        page.line(join([own.name.clone(), quoted(own.title.as_deref())]));
        let source = own
            .source
            .as_ref()
            .map(|source| format!(", {}:{}", source.file, source.line))
            .unwrap_or_default();
        let adopted = mark(
            !own.adopted_by.is_empty(),
            &format!(", adopted by {}", own.adopted_by.join(", ")),
        );
        page.line(format!(
            "{} of {}{source}{adopted}; snapshot {}",
            own.kind, own.origin, self.snapshot
        ));
        if own.incomplete {
            page.line("Known only in part: what is not listed here may still exist.");
        }
        if let Some(support) = &description.support {
            page.line(support_text(support));
        }
        page.remarks("Note", &description.notes);
        description.memory.render(page);
        let length_of_heading = page.len();
        if let Some(method) = &description.method {
            page.section("Declaration", [[method_text(method)]]);
            page.section(
                "Description",
                method.doc.lines().map(|line| [line.to_owned()]),
            );
            page.section(
                "Intercepted by",
                method
                    .intercepted_by
                    .iter()
                    .map(|other| [interceptor_text(other)]),
            );
        }
        page.section(
            "Synonyms",
            own.synonyms
                .iter()
                .map(|(language, text)| [language.clone(), text.clone()]),
        );
        let heading = join(["Type".to_owned(), own.typing.declared.join(", ")]);
        page.section(
            &heading,
            own.typing
                .types
                .iter()
                .cloned()
                .chain(own.typing.any_type.then(|| "any type".to_owned()))
                .map(|name| [name]),
        );
        properties(page, own);

        let row = |member: &Member| {
            [
                member.name.clone(),
                short_types(&member.typing),
                details(member, &own.origin),
            ]
        };
        let parameters = description.parameters.iter();
        page.section(
            "Parameters, in order",
            parameters.map(|one| [one.name.to_owned(), one.takes.to_owned()]),
        );
        page.section("Fields", description.fields.iter().map(row));
        for table in &description.tables {
            page.section(
                &join([
                    format!("Table {}", table.member.name),
                    details(&table.member, &own.origin),
                ]),
                table.fields.iter().map(row),
            );
        }
        page.section("Values", description.values.iter().map(row));
        page.section("Forms", description.forms.iter().map(|name| [name.clone()]));
        page.section("Commands", description.commands.iter().map(row));
        page.section("Templates", description.templates.iter().map(row));
        page.section(
            "Members",
            description.children.iter().map(|name| [name.clone()]),
        );
        related(page, description);
        for module in &description.modules {
            let file = module
                .source
                .as_ref()
                .map(|source| source.file.clone())
                .unwrap_or_default();
            let row = |method: &Method| {
                let line = method
                    .source
                    .as_ref()
                    .map(|source| source.line.to_string())
                    .unwrap_or_default();
                [
                    line,
                    join([
                        method_text(method),
                        mark(!method.intercepted_by.is_empty(), "intercepted"),
                    ]),
                ]
            };
            page.section(
                &join([
                    module.kind.to_owned(),
                    file,
                    other_origin(&module.origin, &own.origin),
                ]),
                module.methods.iter().map(row),
            );
        }
        page.section("Links", description.links.iter().map(link_row));
        for rights in &description.rights {
            let heading = join([
                "Rights".to_owned(),
                other_origin(&rights.origin, &own.origin),
                mark(
                    rights.set_for_new_objects,
                    "(granted unless listed as denied)",
                ),
            ]);
            let rows = rights.objects.iter().map(|object| {
                let denied = mark(
                    !object.denied.is_empty(),
                    &format!("denied: {}", object.denied.join(", ")),
                );
                [
                    object.name.clone(),
                    join([
                        object.granted.join(", "),
                        denied,
                        mark(!object.restrictions.is_empty(), "(restricted by record)"),
                    ]),
                ]
            });
            page.section(&heading, rows);
        }
        page.section(
            "Help",
            description
                .help
                .iter()
                .flat_map(|help| help.lines())
                .map(|line| [line.to_owned()]),
        );
        if page.len() == length_of_heading && !description.sections.is_empty() {
            page.line(format!(
                "It has nothing under {}.",
                description.sections.join(", ")
            ));
        }
        problems(page, &description.problems, &own.origin);
    }
}

fn related(page: &mut Page, description: &Description) {
    let tables = description.virtual_tables.iter();
    page.section(
        "Virtual tables",
        tables.map(|table| [format!("{}({})", table.name, table.parameters.join(", "))]),
    );
    let without_kind = |name: &str| {
        name.split_once('.')
            .map_or(name, |(_, rest)| rest)
            .to_owned()
    };
    for same in description
        .subscriptions
        .chunk_by(|left, right| left.event == right.event)
    {
        let rows = same.iter().map(|one| {
            [format!(
                "{} -> {}",
                without_kind(&one.name),
                without_kind(&one.handler)
            )]
        });
        page.section(&format!("Subscriptions to {}", same[0].event), rows);
    }
    page.section(
        "Recorders",
        description.recorders.iter().map(|name| [name.clone()]),
    );
    let writers = description.writers.iter();
    page.section(
        "Written by",
        writers.map(|writer| [format!("{}:{}", writer.name, writer.source.line)]),
    );
}

fn support_text(support: &Support) -> String {
    let status = match support.status {
        SupportStatus::Locked => "Locked by vendor support: change it in an extension",
        SupportStatus::Editable => "On vendor support, and may be edited",
        SupportStatus::Removed => "Taken off vendor support",
    };
    let vendor = mark(
        !support.configuration.is_empty(),
        &format!(
            " ({} {}, {})",
            support.configuration, support.version, support.vendor
        ),
    );
    format!("{status}{vendor}.")
}

fn method_text(method: &Method) -> String {
    let directive = method
        .directive
        .map(|directive| format!("&{directive:?}"))
        .unwrap_or_default();
    join([
        method.signature.clone(),
        directive,
        method
            .intercepts
            .as_ref()
            .map(interceptor_text)
            .unwrap_or_default(),
    ])
}

fn interceptor_text(other: &Interceptor) -> String {
    let source = other
        .source
        .as_ref()
        .map(|source| format!(" ({}:{})", source.file, source.line))
        .unwrap_or_default();
    format!("&{:?} {}{source}", other.how, other.name)
}

fn properties(page: &mut Page, member: &Member) {
    let is_long_list =
        |value: &PropertyValue| matches!(value, PropertyValue::List(list) if list.len() > 2);
    let mut lines: Vec<String> = Vec::new();
    for (tag, value) in member
        .properties
        .iter()
        .filter(|(_, value)| !is_long_list(value))
    {
        let entry = format!("{tag}: {}", property_text(value));
        match lines
            .last_mut()
            .filter(|line| line.chars().count() + entry.chars().count() < LINE_WIDTH)
        {
            Some(line) => *line = format!("{line}; {entry}"),
            None => lines.push(entry),
        }
    }
    page.section("Properties", lines.into_iter().map(|line| [line]));
    for (tag, value) in member
        .properties
        .iter()
        .filter(|(_, value)| is_long_list(value))
    {
        if let PropertyValue::List(list) = value {
            page.section(tag, list.iter().map(|entry| [entry.clone()]));
        }
    }
}

fn details(member: &Member, around: &str) -> String {
    let word = |tag| {
        member
            .properties
            .get(tag)
            .map(property_text)
            .unwrap_or_default()
    };
    let role = match member.role {
        Some(Role::Standard) => "standard",
        Some(Role::Dimension) => "dimension",
        Some(Role::Resource) => "resource",
        Some(Role::AddressingAttribute) => "addressing",
        Some(Role::AccountingFlag) => "accounting flag",
        Some(Role::CommonAttribute) => "common",
        Some(Role::Separator) => "separator",
        Some(Role::Attribute | Role::Column) | None => "",
    };
    join([
        quoted(
            member
                .title
                .as_deref()
                .or(non_empty(word("Description").as_str())),
        ),
        role.to_owned(),
        mark(word("FillChecking") == "ShowError", "required"),
        mark(word("Indexing").starts_with("Index"), "indexed"),
        word("Code").trim().to_owned(),
        word("TemplateType"),
        mark(member.incomplete, "known in part"),
        other_origin(&member.origin, around),
    ])
}

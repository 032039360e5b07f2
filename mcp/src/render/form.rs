//! `form` as an indented tree.

use onecarta_query::Answer;
use onecarta_query::form::{Attribute, Element, FormView, Handler, Outline, OutlinePart};

use super::page::{Page, Render};
use super::phrases::{join, mark, other_origin, problems, quoted, short_types};

impl Render for Answer<FormView> {
    fn render(&self, page: &mut Page) {
        let form = &self.result;
        page.line(join([form.name.clone(), quoted(form.title.as_deref())]));
        let source = form
            .source
            .as_ref()
            .map(|source| format!(", {}:{}", source.file, source.line))
            .unwrap_or_default();
        let changed = mark(
            !form.changed_by.is_empty(),
            &format!(", changed by {}", form.changed_by.join(", ")),
        );
        page.line(format!(
            "{} of {}{source}{changed}; snapshot {}",
            form.kind, form.origin, self.snapshot
        ));
        page.remarks("Note", &form.notes);
        form.memory.render(page);

        if let Some(outline) = &form.outline {
            outline_text(outline, page);
        }
        let elements = form.elements.as_deref().unwrap_or_default();
        let top = elements.first().map_or(0, |element| element.depth);
        let is_added =
            |element: &Element| element.generated && element.kind == "Button" && elements.len() > 1;
        let line = |run: &[Element]| {
            let added = || {
                format!(
                    "Generated buttons: {}",
                    run.iter()
                        .map(|button| &*button.name)
                        .collect::<Vec<_>>()
                        .join(", ")
                )
            };
            ["  ".repeat(run[0].depth.saturating_sub(top))
                + &if is_added(&run[0]) {
                    added()
                } else {
                    describe(&run[0], &form.origin)
                }]
        };
        page.section(
            "Elements",
            elements
                .chunk_by(|left, right| {
                    is_added(left) && is_added(right) && left.depth == right.depth
                })
                .map(line),
        );
        page.section(
            "Attributes",
            form.attributes
                .iter()
                .flat_map(|attribute| attribute_rows(attribute, 0)),
        );
        let commands = form.commands.iter().map(|command| {
            [
                command.name.clone(),
                join([
                    quoted(command.title.as_deref()),
                    handlers(&command.handlers),
                ]),
            ]
        });
        page.section("Commands", commands);
        page.section(
            "Parameters",
            form.parameters
                .iter()
                .flat_map(|parameter| attribute_rows(parameter, 0)),
        );
        page.section(
            "Handlers",
            form.handlers
                .iter()
                .map(|handler| [handler.event.clone(), procedure(handler)]),
        );
        problems(page, &form.problems, &form.origin);
    }
}

fn outline_text(outline: &Outline, page: &mut Page) {
    page.line(format!(
        "Elements: {}, attributes: {}, commands: {}, parameters: {}, handlers: {}",
        outline.elements,
        outline.attributes,
        outline.commands,
        outline.parameters,
        outline.handlers
    ));
    let row = |part: &OutlinePart| {
        let name = format!("{} {}", part.kind, part.name);
        let size = format!("({})", part.elements);
        ["  ".repeat(part.depth) + &join([name, quoted(part.title.as_deref()), size])]
    };
    page.section(
        "Outline, with the number of elements in each part",
        outline.parts.iter().map(row),
    );
}

fn describe(element: &Element, around: &str) -> String {
    let types = short_types(&element.typing);
    let path = element.path.as_ref().map(|path| {
        if types.is_empty() {
            path.clone()
        } else {
            format!("{path}: {types}")
        }
    });
    join([
        format!("{} {}", element.kind, element.name),
        quoted(element.title.as_deref()),
        path.unwrap_or_default(),
        element
            .command
            .as_ref()
            .map(|command| format!("-> {command}"))
            .unwrap_or_default(),
        mark(element.action.writes, "writes"),
        mark(element.action.posts, "posts"),
        mark(element.action.deletes, "deletes"),
        mark(element.required, "required"),
        mark(
            element.read_only && element.kind != "LabelField",
            "read-only",
        ),
        mark(element.disabled, "disabled"),
        mark(element.hidden, "hidden"),
        mark(
            !element.choices.is_empty(),
            &format!("{} choices", element.choices.len()),
        ),
        mark(
            !element.options.is_empty(),
            &format!("if {}", element.options.join(", ")),
        ),
        handlers(&element.handlers),
        other_origin(&element.origin, around),
        mark(
            !element.changed_by.is_empty(),
            &format!("changed by {}", element.changed_by.join(", ")),
        ),
        element
            .unresolved
            .as_ref()
            .map(|reason| format!("UNRESOLVED: {reason}"))
            .unwrap_or_default(),
    ])
}

fn attribute_rows(attribute: &Attribute, depth: usize) -> Vec<[String; 3]> {
    let name = attribute
        .table
        .as_ref()
        .map_or(attribute.name.clone(), |table| {
            format!("{table}.{}", attribute.name)
        });
    let details = join([
        mark(attribute.main, "main"),
        attribute.main_table.clone().unwrap_or_default(),
        mark(attribute.query.is_some(), "manual query"),
    ]);
    let own = [
        "  ".repeat(depth) + &name,
        short_types(&attribute.typing),
        details,
    ];
    std::iter::once(own)
        .chain(
            attribute
                .columns
                .iter()
                .flat_map(|column| attribute_rows(column, depth + 1)),
        )
        .collect()
}

fn procedure(handler: &Handler) -> String {
    let call = handler
        .call_type
        .map(|call| format!(" {call:?} [{}]", handler.origin))
        .unwrap_or_default();
    let line = handler
        .source
        .as_ref()
        .map(|source| format!(":{}", source.line))
        .unwrap_or_default();
    format!(
        "{}(){line}{call}{}",
        handler.procedure,
        mark(handler.missing, " MISSING")
    )
}

fn handlers(handlers: &[Handler]) -> String {
    handlers
        .iter()
        .map(procedure)
        .collect::<Vec<_>>()
        .join(", ")
}

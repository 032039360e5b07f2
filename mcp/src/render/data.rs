//! `fields` and `query` as text.

use onecarta_query::Answer;
use onecarta_query::fields::FieldList;
use onecarta_query::query::{CheckedQuery, Column, QueryProblem};

use super::page::{Page, Render};
use super::phrases::{join, mark, quoted, short_types};

impl Render for Answer<FieldList> {
    fn render(&self, page: &mut Page) {
        let all = &self.result;
        page.line(join([
            all.name.clone(),
            all.list.clone().unwrap_or_default(),
        ]));
        let main_table = all
            .main_table
            .as_ref()
            .map(|table| format!("Main table {table}; "))
            .unwrap_or_default();
        page.line(format!(
            "{main_table}{}snapshot {}",
            mark(all.manual_query, "manual query; "),
            self.snapshot
        ));
        if let Some(reason) = &all.incomplete {
            page.line(format!("Note: there may be more fields: {reason}."));
        }
        let rows = all.fields.iter().map(|field| {
            let uses = [
                (field.select, "select"),
                (field.filter, "filter"),
                (field.order, "order"),
                (field.group, "group"),
            ];
            let barred: Vec<_> = uses
                .iter()
                .filter(|(can, _)| !can)
                .map(|(_, name)| *name)
                .collect();
            let details = [
                quoted(Some(&field.title)),
                mark(!barred.is_empty(), &format!("no {}", barred.join(", "))),
                mark(field.expression.is_some(), "calculated"),
                field
                    .resource
                    .as_ref()
                    .map(|total| format!("resource: {total}"))
                    .unwrap_or_default(),
            ];
            [
                field.column.name.clone(),
                types(&field.column),
                join(details),
            ]
        });
        page.section("Fields", rows);
        let parameters = all.parameters.iter().map(|one| {
            [
                one.column.name.clone(),
                types(&one.column),
                join([quoted(one.title.as_deref()), mark(one.hidden, "hidden")]),
            ]
        });
        page.section("Parameters", parameters);
        page.section(
            "Data sets",
            all.data_sets
                .iter()
                .map(|data_set| [data_set.name.clone(), format!("{:?}", data_set.kind)]),
        );
        page.section(
            "Variants",
            all.variants
                .iter()
                .map(|variant| [variant.name.clone(), quoted(variant.title.as_deref())]),
        );
        problems(page, "Problems", &all.problems);
        problems(page, "Warnings", &all.warnings);
    }
}

impl Render for Answer<CheckedQuery> {
    fn render(&self, page: &mut Page) {
        let checked = &self.result;
        page.line(format!(
            "{} against the snapshot {}.",
            if checked.problems.is_empty() && checked.warnings.is_empty() {
                "No problem found"
            } else {
                "Checked"
            },
            self.snapshot
        ));
        page.section(
            "Columns",
            checked
                .columns
                .iter()
                .flatten()
                .flat_map(|column| rows(column, 0))
                .chain(
                    checked
                        .more_columns
                        .then(|| ["…".to_owned(), "more, not known".to_owned()]),
                ),
        );
        page.section(
            "Parameters",
            checked
                .parameters
                .iter()
                .flat_map(|parameter| rows(parameter, 0)),
        );
        problems(page, "Problems", &checked.problems);
        problems(page, "Warnings", &checked.warnings);
    }

    fn has_findings(&self) -> bool {
        !self.result.problems.is_empty()
    }
}

fn types(column: &Column) -> String {
    match short_types(&column.typing) {
        known if known.is_empty() => "?".to_owned(),
        known => known + &mark(column.partial_type, ", or other"),
    }
}

fn rows(column: &Column, depth: usize) -> Vec<[String; 2]> {
    let own = ["  ".repeat(depth) + &column.name, types(column)];
    std::iter::once(own)
        .chain(
            column
                .columns
                .iter()
                .flat_map(|inner| rows(inner, depth + 1)),
        )
        .collect()
}

fn problems(page: &mut Page, title: &str, problems: &[QueryProblem]) {
    let line = |problem: &QueryProblem| {
        let place = join([
            problem.data_set.clone().unwrap_or_default(),
            format!("{}:{}:", problem.line, problem.column),
        ]);
        [format!(
            "{place} {}{}",
            problem.message,
            mark(
                !problem.suggestions.is_empty(),
                &format!(". Did you mean {}?", problem.suggestions.join(", "))
            )
        )]
    };
    page.section(title, problems.iter().map(line));
}

//! Forms and schemas: paths, commands, queries, and what an extension's edits no longer fit.

use onecarta_indexer::merge::{MergedForm, Remark, merge_form};
use onecarta_indexer::model::{DataSet, Form, Schema};
use onecarta_indexer::resolve::path::{self, Root};
use onecarta_indexer::resolve::{Fields, FormContext, QueryFinding, Unresolved};

use super::{Checker, Rule, Severity, Spot};
use crate::Result;
use crate::code::Modules;
use crate::form::{conflict_text, resolve_command};
use crate::lookup::Thing;
use crate::query::QueryProblem;

impl Checker<'_> {
    pub(super) fn form(&mut self, found: &Thing<'_>, modules: &Modules<'_>) -> Result<()> {
        let snapshot = self.viewer.0;
        let bodies = snapshot.bodies::<Form>(found.id, found.node)?;
        let Some(MergedForm { form, conflicts }) =
            merge_form(bodies.into_iter().map(|(_, form)| form))
        else {
            return Ok(());
        };
        let at = |layer, line| Spot {
            name: &found.node.full_name,
            layer,
            file: form.file_of(layer),
            line,
        };
        for conflict in &conflicts {
            let rule = if matches!(conflict.remark, Remark::NameTaken(_)) {
                Rule::NameClash
            } else {
                Rule::AdoptedMissing
            };
            self.report(
                rule,
                Severity::Warning,
                at(conflict.layer, conflict.line),
                conflict_text(snapshot, conflict),
            );
        }
        self.form_handlers(&form, modules, &at);
        // An extension's copy of a form lacks the attributes and commands that its elements refer
        // to.
        if !found.node.is_whole() || form.root.origin != found.node.origin {
            return Ok(());
        }
        let context = FormContext::new(snapshot, found.object, &form);
        for bound in context.elements() {
            let element = bound.element;
            let spot = at(bound.element.origin, bound.element.line);
            if let (Some(Err(reason)), Some(path)) = (&bound.target, &element.path)
                && let Some(severity) =
                    self.path_severity(&form, &context, path, reason, element.is_stale)
            {
                let message = format!(
                    "the path {path} of {} leads nowhere: {reason}",
                    element.name
                );
                self.report(Rule::UnresolvedPath, severity, spot, message)
                    .cause = reason.to_string();
            }
            if let Some(command) = element
                .command
                .as_deref()
                .filter(|command| self.has_base || command.starts_with("Form."))
                && let Err(reason) = resolve_command(snapshot, &form, command)
                && !self.is_unknown(command)
            {
                // An external file is exported with ids for whatever the infobase at hand did not
                // have.
                let severity = if command.starts_with(|first: char| first.is_ascii_digit()) {
                    Severity::Warning
                } else {
                    Severity::Error
                };
                let message = format!("the command of {} is broken: {reason}", element.name);
                self.report(Rule::UnresolvedCommand, severity, spot, message)
                    .cause = reason;
            }
        }
        if !self.has_base {
            return Ok(());
        }
        for (attribute, fields) in context.lists() {
            let spot = at(attribute.origin, attribute.line);
            let main_table = attribute
                .list
                .as_ref()
                .and_then(|list| list.main_table.as_deref());
            if let Some(table) =
                main_table.filter(|table| fields.main.is_none() && !self.is_unknown(table))
            {
                let message = format!(
                    "the main table of the list {}, {}, does not exist",
                    attribute.name,
                    self.viewer.reference(table)
                );
                self.report(
                    Rule::ListQuery,
                    if table.contains('.') {
                        Severity::Error
                    } else {
                        Severity::Warning
                    },
                    spot,
                    message,
                );
            }
            self.queries(Rule::ListQuery, fields, |_, _| {
                (spot, format!("the list {}", attribute.name))
            });
        }
        self.form_references(&form, &at);
        Ok(())
    }

    /// `None` where only the snapshot's knowledge ends.
    fn path_severity(
        &self,
        form: &Form,
        context: &FormContext<'_>,
        path: &str,
        reason: &Unresolved,
        is_stale: bool,
    ) -> Option<Severity> {
        let starts_at_query = || {
            let attribute = match path::parse(path)?.root {
                Root::Attribute(name) => name,
                Root::CurrentRow(table) => form
                    .elements()
                    .find(|element| element.name == table)?
                    .path
                    .as_deref()?,
                _ => return None,
            };
            context.attribute(attribute)?.list.as_ref()?.query.as_ref()
        };
        match reason {
            Unresolved::Unknown(_) | Unresolved::Untyped(_) | Unresolved::UnknownList { .. }
                if !is_stale =>
            {
                None
            }
            Unresolved::NoMember { .. } if !self.has_base => None,
            Unresolved::InternalNumber(_) | Unresolved::Malformed => Some(Severity::Warning),
            // Module code may put another query in its place, or fill a list that has none.
            Unresolved::UnknownList { .. } => Some(Severity::Warning),
            _ if starts_at_query().is_some() => Some(Severity::Warning),
            _ => Some(Severity::Error),
        }
    }

    pub(super) fn schema(&mut self, found: &Thing<'_>) -> Result<()> {
        fn all(data_sets: &[DataSet]) -> Vec<&DataSet> {
            data_sets
                .iter()
                .flat_map(|data_set| std::iter::once(data_set).chain(all(&data_set.members)))
                .collect()
        }
        if !self.has_base {
            return Ok(());
        }
        let Some((layer, schema)) = self.viewer.0.bodies::<Schema>(found.id, found.node)?.pop()
        else {
            return Ok(());
        };
        self.queries(
            Rule::SchemaQuery,
            &Fields::of_schema(self.viewer.0, &schema),
            |finding, line| {
                let data_set = all(&schema.data_sets)
                    .into_iter()
                    .find(|known| std::ptr::eq(known.query.as_str(), finding.query));
                let line = data_set.map_or(1, |data_set| data_set.query_line + line - 1);
                (
                    Spot {
                        name: &found.node.full_name,
                        layer,
                        file: &schema.file,
                        line,
                    },
                    format!("the data set {}", finding.data_set.unwrap_or_default()),
                )
            },
        );
        Ok(())
    }

    /// `place` gets a finding with its line in the query, and says where it is and in what.
    fn queries<'p>(
        &mut self,
        rule: Rule,
        fields: &Fields<'_>,
        place: impl Fn(&QueryFinding<'_>, u32) -> (Spot<'p>, String),
    ) {
        let errors = fields
            .findings
            .iter()
            .map(|finding| (finding, Severity::Error));
        let warnings = fields
            .warnings
            .iter()
            .map(|finding| (finding, Severity::Warning));
        for (finding, severity) in errors.chain(warnings) {
            let problem = QueryProblem::new(finding.query, finding.finding.clone());
            let (spot, within) = place(finding, problem.line);
            let severity = if finding.finding.is_temporary_table {
                Severity::Warning
            } else {
                severity
            };
            let text = finding
                .query
                .lines()
                .nth(problem.line as usize - 1)
                .unwrap_or_default()
                .trim();
            let reported = self.report(
                rule,
                severity,
                spot,
                format!("in the query of {within}, {}", problem.message),
            );
            reported.cause.clone_from(&problem.message);
            reported.details.push(format!("{}: {text}", problem.line));
            reported.details.extend(
                problem
                    .suggestions
                    .iter()
                    .map(|name| format!("did you mean {name}?")),
            );
        }
    }
}

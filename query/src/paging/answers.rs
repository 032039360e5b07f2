//! Which parts of each answer are paged, in the order in which they come.

use super::{PAGE_BYTES, Paged, Pager, SPLIT_BYTES, split_runs};
use crate::view::{Properties, PropertyValue, bytes};
use crate::{
    check, code, diff, fields, form, link, memory, pack, query, search, show, stats, usages, view,
};

/// `lists` are paged; `typing` is the path to a list of types that is shortened.
macro_rules! paged {
    ($($answer:ty { $($list:ident)* } $(typing $($typing:ident).+)?;)*) => {$(
        impl Paged for $answer {
            fn cut(&mut self, _pager: &mut Pager) {
                $(_pager.section(stringify!($list), &mut self.$list);)*
            }

            $(fn abridge(&mut self) {
                self.$($typing).+.shorten();
            })?
        }
    )*};
}

paged! {
    memory::Listed { problems notes };
    memory::Note {};
    memory::NoteProblem {};
    search::Hit {} typing typing;
    show::Table { fields };
    show::RoleRights { objects restriction_templates };
    show::ObjectRights { restrictions };
    show::VirtualTable {};
    show::TableParameter {};
    show::Subscription {};
    show::Writer {};
    form::OutlinePart {};
    code::Module { methods };
    form::Element { choices options roles } typing typing;
    form::Choice {};
    form::Command {};
    form::Handler {};
    fields::Parameter {} typing column.typing;
    fields::Variant {};
    query::Column { columns } typing typing;
    query::QueryProblem {};
    link::Link {};
    link::Route {};
    view::Problem {};
    stats::Stats { problems };
    check::RuleCount {};
    check::Finding { details };
    diff::Risk { details inserted deleted };
    diff::Change { details forms };
    diff::Detail { removed added };
    pack::Packed {};
    crate::calls::Calls { calls possible };
    crate::calls::CallSite {};
    crate::grep::Matches { hits };
    crate::grep::Match {};
    crate::syntax::Syntax { help entries };
    crate::syntax::SyntaxEntry {};
    crate::graph::Link { via };
    crate::rights::Grant { conditions };
    fields::FieldList { problems warnings fields parameters variants data_sets };
}

/// Short values are on every page, as what the page is about.
fn cut_properties(properties: &mut Properties, pager: &mut Pager) {
    let is_long = |value: &PropertyValue| bytes(value) > SPLIT_BYTES / 8;
    properties.retain(|tag, value| match (is_long(value), value) {
        (true, PropertyValue::List(list)) => {
            pager.section(tag, list);
            !list.is_empty()
        }
        (true, PropertyValue::Text(text)) => {
            pager.begin_section(tag, text.lines().count());
            pager.text(text);
            !text.is_empty()
        }
        _ => true,
    });
}

impl Paged for search::Hits {
    fn cut(&mut self, pager: &mut Pager) {
        pager.first_only(&mut self.memory);
        pager.section("hits", &mut self.hits);
    }
}

impl Paged for show::Description {
    fn cut(&mut self, pager: &mut Pager) {
        pager.first_only(&mut self.memory);
        pager.section("problems", &mut self.problems);
        pager.section("type", &mut self.member.typing.types);
        pager.list(&mut self.member.typing.declared);
        pager.section("forms", &mut self.forms);
        pager.section("links", &mut self.links);
        pager.section("fields", &mut self.fields);
        pager.section("tables", &mut self.tables);
        pager.section("values", &mut self.values);
        pager.section("commands", &mut self.commands);
        pager.section("templates", &mut self.templates);
        pager.section("children", &mut self.children);
        self.member.cut(pager);
        pager.section("virtual_tables", &mut self.virtual_tables);
        pager.section("parameters", &mut self.parameters);
        pager.section("subscriptions", &mut self.subscriptions);
        pager.section("recorders", &mut self.recorders);
        pager.section("writers", &mut self.writers);
        pager.section("rights", &mut self.rights);
        pager.section("modules", &mut self.modules);
        if let Some(method) = &mut self.method {
            method.cut(pager);
        }
        pager.begin_section(
            "help",
            self.help.as_deref().map_or(0, |help| help.lines().count()),
        );
        pager.optional_text(&mut self.help);
    }

    fn arguments_for(&self, section: &str) -> Option<String> {
        let is_narrower = section != "problems" && self.sections != [section];
        is_narrower.then(|| format!(r#"sections: ["{section}"]"#))
    }
}

impl Paged for show::Member {
    fn cut(&mut self, pager: &mut Pager) {
        cut_properties(&mut self.properties, pager);
    }

    fn abridge(&mut self) {
        self.typing.shorten();
    }
}

impl Paged for show::Restriction {
    fn cut(&mut self, pager: &mut Pager) {
        pager.text(&mut self.condition);
    }
}

impl Paged for code::Method {
    fn cut(&mut self, pager: &mut Pager) {
        pager.text(&mut self.doc);
    }
}

impl Paged for form::FormView {
    fn cut(&mut self, pager: &mut Pager) {
        pager.first_only(&mut self.memory);
        pager.section("notes", &mut self.notes);
        pager.section("problems", &mut self.problems);
        if let Some(elements) = &mut self.elements {
            pager.section("elements", elements);
        }
        pager.section("attributes", &mut self.attributes);
        pager.section("commands", &mut self.commands);
        pager.section("parameters", &mut self.parameters);
        pager.section("handlers", &mut self.handlers);
        if let Some(outline) = &mut self.outline {
            pager.section("outline", &mut outline.parts);
        }
        cut_properties(&mut self.properties, pager);
    }

    fn arguments_for(&self, section: &str) -> Option<String> {
        (section == "elements").then(|| "outline: true, and then element: NAME".to_owned())
    }
}

impl Paged for form::Attribute {
    fn cut(&mut self, pager: &mut Pager) {
        pager.section("columns", &mut self.columns);
        pager.optional_text(&mut self.query);
    }

    fn abridge(&mut self) {
        self.typing.shorten();
    }
}

impl Paged for fields::Field {
    fn cut(&mut self, pager: &mut Pager) {
        self.column.cut(pager);
        pager.optional_text(&mut self.expression);
        pager.optional_text(&mut self.resource);
    }

    fn abridge(&mut self) {
        self.column.abridge();
    }
}

impl Paged for fields::DataSet {
    fn cut(&mut self, pager: &mut Pager) {
        pager.text(&mut self.query);
        pager.section("members", &mut self.members);
    }
}

/// An entry is a usage, so that the pages count what the answer counts.
impl Paged for usages::Usages {
    fn cut(&mut self, pager: &mut Pager) {
        for usage in &mut self.usages {
            fit_into_page(usage);
        }
        for mut run in split_runs(&mut self.usages, |usage| usage.how) {
            pager.begin_section(run[0].how, run.len());
            pager.whole_entries(&mut run);
            self.usages.append(&mut run);
        }
    }

    fn arguments_for(&self, section: &str) -> Option<String> {
        Some(format!(r#"how: ["{section}"]"#))
    }
}

impl Paged for crate::module_text::ModuleText {
    fn cut(&mut self, pager: &mut Pager) {
        self.own.cut(pager);
        pager.section("intercepted_by", &mut self.intercepted_by);
    }
}

impl Paged for crate::module_text::Excerpt {
    fn cut(&mut self, pager: &mut Pager) {
        pager.text(&mut self.text);
    }
}

fn fit_into_page(usage: &mut usages::Usage) {
    while !usage.places.is_empty() && bytes(&usage.places) > PAGE_BYTES / 2 {
        let dropped = usage.places.len().div_ceil(4);
        usage.places.truncate(usage.places.len() - dropped);
        *usage.more_places.get_or_insert(0) += dropped;
    }
    while bytes(usage) > PAGE_BYTES {
        let longer = if usage.via.len() > usage.members.len() {
            &mut usage.via
        } else {
            &mut usage.members
        };
        if longer.is_empty() {
            return;
        }
        let dropped = longer.len().div_ceil(10);
        longer.truncate(longer.len() - dropped);
        *usage.more_names.get_or_insert(0) += dropped;
    }
}

impl Paged for check::Report {
    fn cut(&mut self, pager: &mut Pager) {
        pager.section("summary", &mut self.summary);
        pager.section("findings", &mut self.findings);
    }

    fn arguments_for(&self, section: &str) -> Option<String> {
        (section == "findings")
            .then(|| "in, rules or severity, with values from the summary".to_owned())
    }
}

impl Paged for diff::Diff {
    fn cut(&mut self, pager: &mut Pager) {
        pager.runs(&mut self.summary, |risk| risk.risk.name().to_owned());
        pager.section("changes", &mut self.changes);
    }
}

impl Paged for crate::list::Listed {
    fn cut(&mut self, pager: &mut Pager) {
        pager.runs(&mut self.items, |item| item.kind.clone());
    }

    fn arguments_for(&self, section: &str) -> Option<String> {
        Some(format!(r#"kind: "{section}", and in or a further where"#))
    }
}

impl Paged for crate::list::Item {
    fn cut(&mut self, pager: &mut Pager) {
        cut_properties(&mut self.properties, pager);
    }
}

impl Paged for crate::rights::Grants {
    fn cut(&mut self, pager: &mut Pager) {
        pager.section("rights", &mut self.rights);
    }

    fn arguments_for(&self, _: &str) -> Option<String> {
        self.right
            .is_none()
            .then(|| r#"one right, as in right: "Update""#.to_owned())
    }
}

impl Paged for crate::syntax::HelpPage {
    fn cut(&mut self, pager: &mut Pager) {
        pager.text(&mut self.text);
    }
}

impl Paged for crate::rights::Condition {
    fn cut(&mut self, pager: &mut Pager) {
        pager.text(&mut self.text);
    }
}

impl Paged for crate::graph::Graph {
    fn cut(&mut self, pager: &mut Pager) {
        pager.first_only(&mut self.mermaid);
        pager.runs(&mut self.links, crate::graph::Link::heading);
    }
}

impl Paged for query::CheckedQuery {
    fn cut(&mut self, pager: &mut Pager) {
        pager.section("problems", &mut self.problems);
        pager.section("warnings", &mut self.warnings);
        if let Some(columns) = &mut self.columns {
            pager.section("columns", columns);
        }
        pager.section("parameters", &mut self.parameters);
    }
}

impl Paged for link::Linked {
    fn cut(&mut self, pager: &mut Pager) {
        if let link::Linked::To(to) = self {
            pager.section("links", &mut to.links);
            pager.section("routes", &mut to.routes);
        }
    }
}

//! Which parts of each answer are paged, in the order in which they come.

use super::{PAGE_BYTES, Paged, Pager, SPLIT_BYTES};
use crate::view::{Properties, PropertyValue, bytes};
use crate::{
    check, code, diff, fields, form, link, memory, pack, query, search, show, stats, usages, view,
};

/// `lists` are paged; `typing` is the path to a list of types that is shortened.
macro_rules! paged {
    ($($answer:ty { $($list:ident)* } $(typing $($typing:ident).+)?;)*) => {$(
        impl Paged for $answer {
            fn cut(&mut self, _pager: &mut Pager) {
                $(_pager.list(&mut self.$list);)*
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
    check::Report { findings };
    check::Finding { details };
    diff::Diff { changes };
    diff::Change { details forms };
    diff::Detail { removed added };
    pack::Packed {};
    crate::calls::Calls { calls possible };
    crate::calls::CallSite {};
    crate::grep::Matches { hits };
    crate::grep::Match {};
    fields::FieldList { problems warnings fields parameters variants data_sets };
}

/// Short values are on every page, as what the page is about.
fn cut_properties(properties: &mut Properties, pager: &mut Pager) {
    let is_long = |value: &PropertyValue| bytes(value) > SPLIT_BYTES / 8;
    properties.retain(|_, value| match (is_long(value), value) {
        (true, PropertyValue::List(list)) => {
            pager.list(list);
            !list.is_empty()
        }
        (true, PropertyValue::Text(text)) => {
            pager.text(text);
            !text.is_empty()
        }
        _ => true,
    });
}

impl Paged for search::Hits {
    fn cut(&mut self, pager: &mut Pager) {
        pager.first_only(&mut self.memory);
        pager.list(&mut self.hits);
    }
}

impl Paged for show::Description {
    fn cut(&mut self, pager: &mut Pager) {
        pager.first_only(&mut self.memory);
        pager.list(&mut self.problems);
        pager.list(&mut self.member.typing.types);
        pager.list(&mut self.member.typing.declared);
        pager.list(&mut self.forms);
        pager.list(&mut self.links);
        pager.list(&mut self.fields);
        pager.list(&mut self.tables);
        pager.list(&mut self.values);
        pager.list(&mut self.commands);
        pager.list(&mut self.templates);
        pager.list(&mut self.children);
        self.member.cut(pager);
        pager.list(&mut self.rights);
        pager.list(&mut self.modules);
        if let Some(method) = &mut self.method {
            method.cut(pager);
        }
        pager.optional_text(&mut self.help);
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
        pager.list(&mut self.notes);
        pager.list(&mut self.problems);
        if let Some(elements) = &mut self.elements {
            pager.list(elements);
        }
        pager.list(&mut self.attributes);
        pager.list(&mut self.commands);
        pager.list(&mut self.parameters);
        pager.list(&mut self.handlers);
        cut_properties(&mut self.properties, pager);
    }
}

impl Paged for form::Attribute {
    fn cut(&mut self, pager: &mut Pager) {
        pager.list(&mut self.columns);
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
        pager.list(&mut self.members);
    }
}

/// An entry is a usage, so that the pages count what the answer counts.
impl Paged for usages::Usages {
    fn cut(&mut self, pager: &mut Pager) {
        for usage in &mut self.usages {
            fit_into_page(usage);
        }
        pager.whole_entries(&mut self.usages);
    }
}

impl Paged for crate::module_text::ModuleText {
    fn cut(&mut self, pager: &mut Pager) {
        self.own.cut(pager);
        pager.list(&mut self.intercepted_by);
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

impl Paged for query::CheckedQuery {
    fn cut(&mut self, pager: &mut Pager) {
        pager.list(&mut self.problems);
        pager.list(&mut self.warnings);
        if let Some(columns) = &mut self.columns {
            pager.list(columns);
        }
        pager.list(&mut self.parameters);
    }
}

impl Paged for link::Linked {
    fn cut(&mut self, pager: &mut Pager) {
        if let link::Linked::To(to) = self {
            pager.list(&mut to.links);
            pager.list(&mut to.routes);
        }
    }
}

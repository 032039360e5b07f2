//! What the binder knows at its place in the module.

use std::cell::OnceCell;
use std::rc::Rc;

use onecarta_syntax::Contexts;
use onecarta_syntax::letters::Caseless;
use rustc_hash::{FxHashMap, FxHashSet};

use super::value::{QueryText, Value};
use super::variables::Variables;
use crate::code::exports::Declarations;
use crate::code::library::Library;
use crate::code::outcome::{Bound, CodeFinding};
use crate::code::sides::Side;
use crate::code::site::{ParsedModule, Site};
use crate::model::{Element, Facet, Kind, ModuleKind, Node};

pub struct Binder<'a> {
    pub library: &'a dyn Library,
    pub site: Site<'a>,
    pub module: &'a ParsedModule<'a>,
    /// What this module declares, with its other layers.
    pub own: Rc<Declarations>,
    /// What the module's bare names are members of.
    pub this: Value<'a>,
    pub bound: Bound<'a>,

    /// Also the misses.
    pub common_modules: FxHashMap<Caseless<'a>, Option<&'a Node>>,
    pub elements: OnceCell<FxHashMap<Caseless<'a>, &'a Element>>,
    /// The words in the module's one-line strings. Gathered only when a finding needs them.
    pub quoted_words: OnceCell<FxHashSet<Caseless<'a>>>,
    /// Their findings wait for the end of the module, which tells whether each is whole.
    pub queries: Vec<PendingQuery<'a>>,
    /// What `СтрЗаменить` looks for in this module.
    pub replaced: Vec<&'a str>,

    /// The position of the current method.
    pub method: Option<u32>,
    pub side: Side,
    pub is_side_known: bool,
    /// What the `#Если` around the whole method allows.
    pub written_in: Contexts,
    /// The base's method that the current one takes part in.
    pub intercepted: Option<&'a str>,
    pub variables: Variables<'a>,
    /// The numbers of the blocks that the current statement is in.
    pub open_blocks: Vec<u32>,
    pub block_count: u32,
    /// How many `Попытка` are around the current statement.
    pub open_attempts: usize,
    /// The method has asked whether something exists, so what follows may never run without it.
    pub has_probed: bool,
}

pub struct PendingQuery<'a> {
    pub text: Rc<QueryText<'a>>,
    /// As the query was checked.
    pub source: String,
    pub findings: Vec<PendingFinding>,
}

pub struct PendingFinding {
    pub finding: CodeFinding,
    /// Its offset in the query's text.
    pub at: usize,
    /// A name is wrong whatever the rest of the query is, so a part of one is enough to tell.
    pub is_of_name: bool,
}

impl<'a> Binder<'a> {
    pub fn new(
        library: &'a dyn Library,
        site: Site<'a>,
        module: &'a ParsedModule<'a>,
        own: Declarations,
    ) -> Binder<'a> {
        Binder {
            library,
            site,
            module,
            own: Rc::new(own),
            this: this_of(site.owner, module.kind),
            bound: Bound::default(),
            common_modules: FxHashMap::default(),
            elements: OnceCell::new(),
            quoted_words: OnceCell::new(),
            queries: Vec::new(),
            replaced: Vec::new(),
            method: None,
            side: Side {
                contexts: Contexts::NONE,
                has_form: true,
            },
            is_side_known: true,
            written_in: Contexts::ALL,
            intercepted: None,
            variables: Variables::default(),
            open_blocks: Vec::new(),
            block_count: 0,
            open_attempts: 0,
            has_probed: false,
        }
    }

    /// Starts on a method, or on the module's own statements.
    pub fn enter(&mut self, method: Option<u32>, side: Side) {
        self.method = method;
        self.side = side;
        self.written_in = Contexts::ALL;
        self.intercepted = None;
        self.variables.clear();
        self.has_probed = false;
    }
}

fn this_of(owner: &Node, kind: ModuleKind) -> Value<'_> {
    let facet = match kind {
        _ if owner.kind.is_form() => return Value::Form,
        _ if owner.kind == Kind::CommonModule => return Value::CommonModule(owner),
        ModuleKind::ObjectModule => Facet::Object,
        ModuleKind::RecordSetModule => Facet::RecordSet,
        ModuleKind::ValueManagerModule => Facet::ValueManager,
        ModuleKind::ManagerModule => Facet::Manager,
        _ => return Value::Nothing,
    };
    Value::Applied(owner, facet)
}

//! Metadata and methods that strings name.

use onecarta_syntax::tree::{Name, Piece, Text};

use super::calls::Callee;
use super::members::names_of;
use super::names::Global;
use super::reporting::Grounds;
use super::state::Binder;
use super::value::{Known, Value};
use crate::code::outcome::{CodeRule, Target, Use};
use crate::model::kind_words::{kind_of_plural, name_start};
use crate::model::name::{is_either, is_identifier, pairs};
use crate::model::{FORM_ALIASES, Facet, Kind, ModuleKind, Node, Property};

/// Enough for `Документ.X.ТабличнаяЧасть.T.Реквизит.Y`.
const MAX_SEGMENTS: usize = 8;

/// The parts of a name between separators, each trimmed and with its own place.
fn split<'a>(whole: Name<'a>, separator: char) -> impl Iterator<Item = Name<'a>> {
    let mut at = whole.at;
    whole.text.split(separator).map(move |part| {
        let indent = part.len() - part.trim_start().len();
        let name = Name {
            text: part.trim(),
            at: at + indent as u32,
            ..whole
        };
        at += (part.len() + separator.len_utf8()) as u32;
        name
    })
}

/// The items of a string such as `"А, Б"`, which may span lines.
fn listed<'a>(text: &'a Text<'a>) -> impl Iterator<Item = Name<'a>> {
    let lines = text.pieces().map(|Piece { text: line, at }| Name {
        text: line,
        at,
        contexts: text.contexts,
    });
    lines
        .flat_map(|line| split(line, ','))
        .filter(|item| !item.text.is_empty())
}

fn is_word_byte(byte: u8) -> bool {
    // 0xc2 and 0xe2 lead the no-break space, guillemets, dashes and other signs.
    byte >= 0x80 && byte != 0xc2 && byte != 0xe2 || byte.is_ascii_alphanumeric() || byte == b'_'
}

impl<'a> Binder<'a> {
    /// A string that nothing says more of. What it names is used; what it gets wrong is no finding.
    pub fn plain_string(&mut self, text: &'a Text<'a>) {
        if let Some(name) = text.as_name()
            && self.own.method(name.text).is_some()
        {
            return self.refer(self.own_module().target(name.text), Use::Possible, name.at);
        }
        for piece in text.pieces() {
            if !piece.text.trim_start().starts_with("//") {
                self.dotted_names(piece, text);
            }
        }
    }

    fn dotted_names(&mut self, piece: Piece<'a>, text: &Text<'a>) {
        let bytes = piece.text.as_bytes();
        let mut from = 0;
        while let Some(dot) = memchr::memchr(b'.', &bytes[from..]).map(|length| from + length) {
            let before = bytes[..dot].iter().rposition(|&byte| !is_word_byte(byte));
            let start = piece
                .text
                .ceil_char_boundary(before.map_or(0, |sign| sign + 1));
            let length = bytes[dot..]
                .iter()
                .take_while(|&&byte| is_word_byte(byte) || byte == b'.')
                .count();
            from = dot + length;
            if start < dot && length > 1 {
                let dotted = Name {
                    text: piece.text[start..from].trim_end_matches('.'),
                    at: piece.at + start as u32,
                    contexts: text.contexts,
                };
                let is_whole_string = dotted.text.len() == piece.text.len() && text.rest.is_empty();
                self.dotted_name(dotted, is_whole_string);
            }
        }
    }

    fn dotted_name(&mut self, dotted: Name<'a>, is_whole_string: bool) {
        let first = dotted.text.split('.').next().unwrap_or_default();
        let kind = match name_start(first) {
            Some(start) => Some(start.kind),
            None if is_whole_string => kind_of_plural(first).filter(|kind| kind.is_top_level()),
            None => return,
        };
        let segments: Vec<Name<'a>> = split(dotted, '.').take(MAX_SEGMENTS).collect();
        match (kind, &segments[..]) {
            (Some(kind), [_, name, rest @ ..]) => {
                if let Some(object) = self.library.object(kind, name.text) {
                    self.refer_to_node(object, Use::Named, name.at);
                    self.named_members(object, rest);
                }
            }
            (None, [module, method]) => {
                if let Some(owner) = self.common_module(module.text) {
                    self.refer_to_node(owner, Use::Named, module.at);
                    self.named_method(owner, ModuleKind::Module, *method);
                }
            }
            _ => {}
        }
    }

    fn named_members(&mut self, object: &'a Node, mut rest: &[Name<'a>]) {
        if let [alias] = rest
            && let Some(form) = default_form(object, alias.text)
        {
            return self.refer_to_node(form, Use::Named, alias.at);
        }
        let mut node = object;
        while let [word, after @ ..] = rest {
            let by_kind = after
                .first()
                .and_then(|name| Some((node.child(Kind::from_word(word.text)?, name.text)?, name)));
            let is_named = |child: &&Node| {
                !child.kind.is_form() && !child.kind.is_template() && child.is_called(word.text)
            };
            let Some((member, name)) =
                by_kind.or_else(|| Some((node.children.iter().find(is_named)?, word)))
            else {
                break;
            };
            self.refer_to_node(member, Use::Named, name.at);
            node = member;
            rest = &after[usize::from(by_kind.is_some())..];
        }
        if !std::ptr::eq(node, object) {
            return;
        }
        let modules = ModuleKind::of(object.kind);
        match rest {
            [method] if object.kind == Kind::CommonModule => {
                self.named_method(object, ModuleKind::Module, *method)
            }
            [method] => self.named_method(object, ModuleKind::ManagerModule, *method),
            [word, method] => {
                if let Some(module) = modules.iter().find(|module| module.is_called(word.text)) {
                    self.named_method(object, *module, *method);
                }
            }
            _ => {}
        }
    }

    fn named_method(&mut self, owner: &'a Node, module: ModuleKind, name: Name<'a>) {
        let callee = Callee { owner, module };
        let has_it = self.declarations(callee, Some(name.text), |known| {
            known.method(name.text).is_some()
        });
        if has_it.unwrap_or(owner.kind == Kind::CommonModule) {
            self.refer(callee.target(name.text), Use::Named, name.at);
        }
    }

    /// Finds the object, and reports it if it is missing.
    fn required_object(
        &mut self,
        kind: Kind,
        name: Name<'a>,
        grounds: Grounds,
    ) -> Option<&'a Node> {
        if let Some(object) = self.library.object(kind, name.text) {
            self.refer_to_node(object, Use::Named, name.at);
            return Some(object);
        }
        if self.library.facts().has_base && is_identifier(name.text) {
            let message = format!(
                "there is no {}.{}",
                kind.word(self.library.script()),
                name.text
            );
            self.report_with(CodeRule::Metadata, grounds, name, message, |binder| {
                binder.library.names(kind)
            });
        }
        None
    }

    fn required_member(&mut self, owner: &'a Node, kind: Kind, name: Name<'a>, grounds: Grounds) {
        if let Some(member) = owner.child(kind, name.text) {
            self.refer_to_node(member, Use::Named, name.at);
        } else if owner.is_whole() && is_identifier(name.text) {
            let word = kind.word(self.library.script());
            let message = format!("{} has no {word}.{}", owner.full_name, name.text);
            self.report_with(CodeRule::Metadata, grounds, name, message, |_| {
                names_of(owner.children_of(kind))
            });
        }
    }

    pub fn named_object(&mut self, kind: Kind, name: Name<'a>, grounds: Grounds) -> Value<'a> {
        self.required_object(kind, name, grounds);
        Value::Unknown
    }

    /// `Тип("СправочникСсылка.Валюты")`.
    pub fn named_type(&mut self, name: Name<'a>, grounds: Grounds) -> Value<'a> {
        let segments: Vec<Name<'a>> = split(name, '.').collect();
        if let [word, object, rest @ ..] = &segments[..]
            && let Some(start) = name_start(word.text).filter(|start| start.facet.is_some())
            && let Some(object) = self.required_object(start.kind, *object, grounds)
        {
            self.named_members(object, rest);
        }
        Value::Unknown
    }

    pub fn listed_types(&mut self, text: &'a Text<'a>) {
        for name in listed(text) {
            // Whether a description skips a type that does not exist is not confirmed.
            self.named_type(name, Grounds::Likely);
        }
    }

    pub fn listed_members(&mut self, owner: &Known<'a>, text: &'a Text<'a>, how: Use) {
        for path in listed(text) {
            let mut reached = owner.clone();
            for name in split(path, '.') {
                reached = self.quoted_member(&reached, name, how);
            }
        }
    }

    /// `ПредопределенноеЗначение("Перечисление.Виды.Первый")`.
    pub fn named_value(&mut self, name: Name<'a>) -> Value<'a> {
        let segments: Vec<Name<'a>> = split(name, '.').collect();
        let [word, object, rest @ ..] = &segments[..] else {
            return Value::Unknown;
        };
        let kind =
            name_start(word.text).filter(|start| start.facet.is_none() && start.kind.has_ref());
        let Some(object) =
            kind.and_then(|start| self.required_object(start.kind, *object, Grounds::Sources))
        else {
            return Value::Unknown;
        };
        match rest {
            [value] if is_either(value.text, "ПустаяСсылка", "EmptyRef") => {}
            [value] if is_identifier(value.text) => {
                let manager = Known::certain(Value::Applied(object, Facet::Manager));
                self.member(&manager, *value, Use::Named);
            }
            _ => return Value::Unknown,
        }
        Value::Applied(object, Facet::Ref)
    }

    /// `ОткрытьФорму("Справочник.Валюты.Форма.ФормаКурса")`.
    pub fn named_form(&mut self, name: Name<'a>) -> Value<'a> {
        let segments: Vec<Name<'a>> = split(name, '.').collect();
        if let [word, object, rest @ ..] = &segments[..]
            && let Some(start) = name_start(word.text).filter(|start| start.facet.is_none())
            && let Some(object) = self.required_object(start.kind, *object, Grounds::Sources)
        {
            match rest {
                [word, form] if is_either(word.text, "Форма", "Form") => {
                    self.required_member(object, Kind::Form, *form, Grounds::Sources);
                }
                _ => self.named_members(object, rest),
            }
        }
        Value::Unknown
    }

    pub fn named_template(&mut self, owner: &Known<'a>, name: Name<'a>) -> Value<'a> {
        if let Value::Applied(object, _) = owner.value {
            self.required_member(
                object,
                Kind::Template,
                name,
                Grounds::unless(owner.is_guess),
            );
        }
        Value::Unknown
    }

    /// `ОбщийМодуль("Имя")`. Code asks so for what may be absent, so that is no finding.
    pub fn named_module(&mut self, name: Name<'a>) -> Value<'a> {
        let segments: Vec<Name<'a>> = split(name, '.').collect();
        let (found, at) = match segments[..] {
            [module] => (self.common_module(module.text), module.at),
            [word, object] => {
                let kind =
                    kind_of_plural(word.text).or(name_start(word.text).map(|start| start.kind));
                (
                    kind.and_then(|kind| self.library.object(kind, object.text)),
                    object.at,
                )
            }
            _ => (None, name.at),
        };
        let Some(object) = found else {
            return Value::Unknown;
        };
        self.refer_to_node(object, Use::Named, at);
        if object.kind == Kind::CommonModule {
            Value::CommonModule(object)
        } else {
            Value::Applied(object, Facet::Manager)
        }
    }

    pub fn named_subsystem(&mut self, path: Name<'a>) -> Value<'a> {
        let mut parent: Option<&'a Node> = None;
        for name in split(path, '.') {
            parent = match parent {
                Some(parent) => parent.child(Kind::Subsystem, name.text),
                None => self.library.object(Kind::Subsystem, name.text),
            };
            let Some(subsystem) = parent else { break };
            self.refer_to_node(subsystem, Use::Named, name.at);
        }
        Value::Unknown
    }

    pub fn named_roles(&mut self, names: Name<'a>) -> Value<'a> {
        for name in split(names, ',') {
            if let Some(role) = self.library.object(Kind::Role, name.text) {
                self.refer_to_node(role, Use::Named, name.at);
            }
        }
        Value::Unknown
    }

    /// `Новый ОписаниеОповещения("Имя", Модуль)`.
    pub fn named_callback(&mut self, module: &Known<'a>, name: Name<'a>) {
        if !is_identifier(name.text) {
            return;
        }
        let Some(callee) = self.callee_of(&module.value) else {
            let target = Target::AnyMethod {
                name: name.text,
                arguments: None,
            };
            return self.refer(target, Use::Possible, name.at);
        };
        self.refer(callee.target(name.text), Use::Callback, name.at);
        self.exported_method(module, callee, name);
    }

    /// `ПодключитьОбработчикОжидания("Имя", …)`, of a form or of the application.
    pub fn named_handler(&mut self, name: Name<'a>, is_of_form: bool) -> Value<'a> {
        let found = match self.find_global(name, false) {
            _ if is_of_form && self.own.method(name.text).is_some() => Some(self.own_module()),
            Global::Found { owner, module, .. } => Some(Callee { owner, module }),
            Global::Missing if self.own.is_whole && is_identifier(name.text) => {
                let message = format!(
                    "neither this module nor a global one has a handler {}",
                    name.text
                );
                self.report(CodeRule::Method, Grounds::Likely, name, message);
                None
            }
            _ => None,
        };
        if let Some(callee) = found {
            self.refer(callee.target(name.text), Use::Handler, name.at);
        }
        Value::Unknown
    }

    /// `УстановитьДействие("Событие", "Имя")`: a method of whichever form the element is on.
    pub fn possible_handler(&mut self, name: Name<'a>) {
        if self.own.method(name.text).is_some() && self.site.owner.kind.is_form() {
            return self.refer(self.own_module().target(name.text), Use::Handler, name.at);
        }
        let target = Target::AnyMethod {
            name: name.text,
            arguments: None,
        };
        self.refer(target, Use::Possible, name.at);
    }
}

/// The form that an alias such as `ФормаСписка` stands for.
fn default_form<'o>(object: &'o Node, alias: &str) -> Option<&'o Node> {
    let mut aliases = FORM_ALIASES.into_iter();
    let (.., mut property) =
        aliases.find(|(russian, english, _)| is_either(alias, russian, english))?;
    // A journal's list is its only default form.
    if property == Property::DefaultListForm && object.word(property).is_empty() {
        property = Property::DefaultForm;
    }
    let (word, name) = pairs(object.word(property)).nth(1)?;
    object.child(Kind::from_word(word)?, name)
}

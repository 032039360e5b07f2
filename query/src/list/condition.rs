//! `KEY=VALUE`, and whether a thing meets it.

use onecarta_indexer::model::name::{fold, is_either, same, translate};
use onecarta_indexer::model::{Facet, Kind, Node, Script, Type, TypeSet, Value};
use onecarta_indexer::store::{Extent, Snapshot};
use regex::Regex;

use super::key::{Key, Reader, member_paths, property_of};
use super::spelling::in_english;
use crate::lookup::reach;
use crate::view::PropertyValue;
use crate::{Code, Failure, Result};

const MAX_VALUE_BYTES: usize = 1000;
const SCRIPTS: [Script; 2] = [Script::Russian, Script::English];

pub struct Condition {
    pub key: Key,
    pub is_negated: bool,
    pub value: String,
    /// A property's value as a snapshot has it, where `value` is its Russian caption.
    english: Option<&'static str>,
    /// For a value with `*`. It takes folded text.
    wildcard: Option<Regex>,
    /// The defined types that include the wanted type. A characteristic includes too many to tell anything.
    pub including: Vec<Type>,
    /// The kind of the object that the value names.
    pub named_kind: Option<Kind>,
}

impl Condition {
    pub fn parse(snapshot: &Snapshot, text: &str, kinds: &[Kind]) -> Result<Condition> {
        let Some((key, value)) = text
            .split_once('=')
            .filter(|_| text.len() <= MAX_VALUE_BYTES)
        else {
            let message = format!(
                "a condition is KEY=VALUE or KEY!=VALUE of up to {MAX_VALUE_BYTES} bytes, such as Field=Склад or Use=true"
            );
            return Err(Failure::new(Code::InvalidArgument, message));
        };
        let value = value.trim().trim_matches(['"', '\'']);
        let mut condition = Condition {
            key: Key::named(key.trim_end_matches('!'), kinds)?,
            is_negated: key.ends_with('!'),
            value: value.to_owned(),
            english: in_english(value),
            wildcard: wildcard(value)?,
            including: Vec::new(),
            named_kind: None,
        };
        if condition.wildcard.is_none() && condition.key.names_objects(kinds) {
            condition.respell(snapshot);
        }
        if condition.key.is_typed() {
            condition.including = condition.types_that_include(snapshot)?;
        }
        Ok(condition)
    }

    /// An object may be named in any of the ways that other commands take.
    fn respell(&mut self, snapshot: &Snapshot) {
        if self.key.is_typed() {
            self.value.retain(|letter| letter != ' ');
        }
        let Ok(reached) = reach(snapshot, &self.value, |node| node.kind.has_ref()) else {
            return;
        };
        self.named_kind = Some(reached.found.object.kind);
        // Among types, `СправочникОбъект.X` says more than `Справочник.X` does.
        if let Some((first, _)) = self.value.split_once('.')
            && (!self.key.is_typed() || Kind::from_word(first).is_some())
            && reached.inside_form.is_empty()
        {
            self.value.clone_from(&reached.found.node.full_name);
        }
    }

    /// Whether only a thing with just this value meets it.
    pub fn is_exact(&self) -> bool {
        !self.is_negated && self.wildcard.is_none() && !self.value.is_empty()
    }

    pub fn holds(&self, node: &Node, reader: Reader<'_>) -> bool {
        self.has_value(node, reader) != self.is_negated
    }

    /// The members that make a condition on members hold.
    pub fn members_of(&self, node: &Node, kind: Kind) -> Vec<String> {
        if !self.value.contains('.') {
            return member_paths(node, kind, |member| self.is_name_of(member));
        }
        let mut paths = member_paths(node, kind, |_| true);
        paths.retain(|path| self.is(path));
        paths
    }

    pub fn has_value(&self, node: &Node, reader: Reader<'_>) -> bool {
        if self.value.is_empty() {
            return self.key.value(node, reader).is_none();
        }
        let stored = match self.key {
            Key::Name => return self.is_name_of(node),
            Key::Type => {
                return node
                    .types
                    .as_ref()
                    .is_some_and(|types| self.is_among(types));
            }
            Key::Members(kind) => return !self.members_of(node, kind).is_empty(),
            Key::Property(tag) => {
                property_of(node, tag).and_then(|property| node.properties.get(property))
            }
            Key::Title | Key::Origin => None,
        };
        match stored {
            Some(Value::Type(types)) => return self.is_among(types),
            Some(Value::Word(word)) if self.is_reference(word) => return true,
            Some(Value::List(list)) if list.iter().any(|word| self.is_reference(word)) => {
                return true;
            }
            _ => {}
        }
        match self.key.value(node, reader) {
            Some(PropertyValue::Flag(true)) => self.is_any_of(("Истина", "true"), ("да", "yes")),
            Some(PropertyValue::Flag(false)) => self.is_any_of(("Ложь", "false"), ("нет", "no")),
            Some(PropertyValue::Number(number)) => self.is(&number.to_string()),
            Some(PropertyValue::Text(text)) => {
                self.is(&text)
                    || matches!(self.key, Key::Property(_)) && self.english == Some(&text)
            }
            Some(PropertyValue::List(list)) => list.iter().any(|entry| self.is(entry)),
            Some(PropertyValue::Access(_)) | None => false,
        }
    }

    fn is(&self, text: &str) -> bool {
        match &self.wildcard {
            Some(wildcard) => wildcard.is_match(&fold(text)),
            None => same(&self.value, text),
        }
    }

    fn is_any_of(&self, word: (&str, &str), answer: (&str, &str)) -> bool {
        is_either(&self.value, word.0, word.1) || is_either(&self.value, answer.0, answer.1)
    }

    fn is_name_of(&self, node: &Node) -> bool {
        self.is(&node.name)
            || node
                .other_name
                .as_deref()
                .is_some_and(|other| self.is(other))
    }

    /// In either language, or by its last name alone.
    fn is_reference(&self, stored: &str) -> bool {
        let Some((_, last)) = stored.rsplit_once('.') else {
            return false;
        };
        self.is(last) || self.is(stored) || self.is(&translate(stored, Script::Russian))
    }

    fn is_among(&self, types: &TypeSet) -> bool {
        types
            .iter()
            .any(|one| self.is_type(one) || self.including.contains(one))
    }

    /// `Строка` stands for a string of any length, and an object's name for each of its types.
    fn is_type(&self, one: &Type) -> bool {
        // A subscription or a command for a whole kind is for each of its objects.
        if let Type::Metadata { kind, name, .. } = one
            && name.is_empty()
            && self.key != Key::Type
            && self.named_kind == Some(*kind)
        {
            return true;
        }
        if let Type::Metadata { kind, name, .. } = one
            && !name.is_empty()
        {
            // This spares most types the spelling below.
            if self.wildcard.is_none()
                && !same(self.value.rsplit('.').next().unwrap_or_default(), name)
            {
                return false;
            }
            if self.is_reference(&format!("{}.{name}", kind.tag())) {
                return true;
            }
        }
        SCRIPTS.iter().any(|&script| {
            let shown = one.display(script);
            self.is(&shown) || shown.split_once('(').is_some_and(|(bare, _)| self.is(bare))
        })
    }

    fn types_that_include(&self, snapshot: &Snapshot) -> Result<Vec<Type>> {
        let ids = snapshot.ids_of_kind(Kind::DefinedType.tag())?;
        let found = snapshot.scan(&ids, Extent::Own, |node| {
            let types = node.types.as_ref()?;
            types
                .iter()
                .any(|one| self.is_type(one))
                .then_some(Type::Metadata {
                    kind: node.kind,
                    facet: Facet::Value,
                    name: node.name,
                })
        })?;
        Ok(found.into_iter().flatten().collect())
    }
}

fn wildcard(value: &str) -> Result<Option<Regex>> {
    if !value.contains('*') {
        return Ok(None);
    }
    let parts: Vec<String> = fold(value).split('*').map(regex::escape).collect();
    let pattern = Regex::new(&format!("(?s)^{}$", parts.join(".*")));
    pattern.map(Some).map_err(|_| {
        Failure::new(
            Code::InvalidArgument,
            "the value has too many stars; give a simpler one",
        )
    })
}
